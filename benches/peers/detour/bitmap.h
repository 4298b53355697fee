// Which cells have their centre in an obstacle. Recast is fed from this in place of triangles, which spares it its own
// rasterising.
#pragma once
#include <algorithm>
#include <cmath>
#include <vector>

#include "base.h"

using Shape = std::vector<std::vector<std::array<double, 2>>>;

struct Bitmap {
    float cell = 1;      // in metres
    float error = 0.1f;  // how far, in cells, the mesh may stray from the walls
    double x0 = INFINITY, z0 = INFINITY;
    int width, depth;
    std::vector<char> solid;

    explicit Bitmap(const std::vector<Shape>& shapes) {
        double x1 = -INFINITY, z1 = -INFINITY;
        for (auto& shape : shapes)
            for (auto& ring : shape)
                for (auto [x, z] : ring) {
                    x0 = std::min(x0, x), z0 = std::min(z0, z), x1 = std::max(x1, x), z1 = std::max(z1, z);
                    // Cells of 1 m are exact only on a grid map. Elsewhere Recast's usual smoothing hides the stairs.
                    if (x != std::floor(x) || z != std::floor(z)) cell = 0.125f, error = 1.3f;
                }
        width = int(std::lround((x1 - x0) / cell)), depth = int(std::lround((z1 - z0) / cell));
        solid.resize(width * depth);
        for (auto& shape : shapes) fill(shape);
    }

    bool is_open(int x, int z) const { return x >= 0 && z >= 0 && x < width && z < depth && !solid[z * width + x]; }

private:
    int first_cell_past(double offset) const { return int(std::ceil(offset / cell - 0.5)); }

    void fill(const Shape& shape) {
        std::vector<std::pair<int, int>> crossings;
        for (auto& ring : shape)
            for (size_t i = 0; i < ring.size(); i++) {
                auto a = ring[i], b = ring[(i + 1) % ring.size()];
                if (a[1] > b[1]) std::swap(a, b);
                for (int z = first_cell_past(a[1] - z0); z < first_cell_past(b[1] - z0); z++) {
                    double along = (z0 + (z + 0.5) * cell - a[1]) / (b[1] - a[1]);
                    crossings.push_back({z, first_cell_past(a[0] + along * (b[0] - a[0]) - x0)});
                }
            }
        std::sort(crossings.begin(), crossings.end());
        for (size_t i = 0; i < crossings.size(); i += 2)
            for (int x = crossings[i].second; x < crossings[i + 1].second; x++)
                solid[crossings[i].first * width + x] = 1;
    }
};
