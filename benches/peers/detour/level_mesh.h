// Bakes the triangles of a 3D level, and a crate among them, into a navigation mesh for one walker.
#pragma once
#include <cmath>
#include <optional>

#include "tiling.h"

struct Level {
    std::vector<Vec> vertices;
    std::vector<std::array<int, 3>> triangles;
    float radius, height, step, slope;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Level, vertices, triangles, radius, height, step, slope)

class LevelMesh {
public:
    // Null when Recast cannot mesh a tile.
    Owned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};

    // A size of 0 makes one tile.
    LevelMesh(const Level& level, int size, Partition partition, std::vector<Area> areas = {})
        : level(level), partition(partition), marked(std::move(areas)) {
        base.cs = 0.1f, base.ch = 0.05f;
        base.walkableRadius = std::lround(level.radius / base.cs);
        base.walkableHeight = std::lround(level.height / base.ch);
        base.walkableClimb = std::lround(level.step / base.ch);
        base.borderSize = size ? base.walkableRadius + 3 : 0;
        rcCalcBounds(level.vertices[0].data(), level.vertices.size(), base.bmin, base.bmax);
        base.bmax[1] += 2;
        rcCalcGridSize(base.bmin, base.bmax, base.cs, &base.width, &base.height);
        side = size ? std::array{size, size} : std::array{base.width, base.height};
        count = {(base.width + side[0] - 1) / side[0], (base.height + side[1] - 1) / side[1]};

        bins.resize(count[0] * count[1]);
        for (const auto& triangle : level.triangles) {
            Vec low = level.vertices[triangle[0]], high = low;
            for (int corner : triangle) {
                rcVmin(low.data(), level.vertices[corner].data());
                rcVmax(high.data(), level.vertices[corner].data());
            }
            for (int tile : tiles_near(low, high))
                bins[tile].insert(bins[tile].end(), triangle.begin(), triangle.end());
        }
        const int tiles = bins.size();
        const int polygons = std::min(1 << 16, 1 << (22 - dtIlog2(dtNextPow2(tiles))));
        dtNavMeshParams params{
            {base.bmin[0], base.bmin[1], base.bmin[2]}, side[0] * base.cs, side[1] * base.cs, tiles, polygons};
        if (dtStatusFailed(mesh->init(&params))) mesh.reset();
        for (int tile = 0; mesh && tile < tiles; tile++)
            if (!rebuild(tile)) mesh.reset();
    }

    // The crate is a metre cube with this centre. Each tile that it leaves or enters is rebuilt once.
    void move_crate(Vec centre) {
        std::vector<int> tiles = crate_tiles;
        crate = centre;
        crate_tiles = tiles_near(crate_corner(0), crate_corner(7));
        for (int tile : crate_tiles)
            if (!std::count(tiles.begin(), tiles.end(), tile)) tiles.push_back(tile);
        for (int tile : tiles) rebuild(tile);
    }

private:
    const Level& level;
    Partition partition;
    std::vector<Area> marked;
    rcConfig base{};
    std::array<int, 2> side, count;
    std::vector<std::vector<int>> bins;  // by tile, the corners of its triangles
    std::optional<Vec> crate;
    std::vector<int> crate_tiles;

    Vec crate_corner(int bits) const {
        const auto [x, y, z] = *crate;
        return {x + (bits & 1) - 0.5f, y + (bits >> 1 & 1) - 0.5f, z + (bits >> 2) - 0.5f};
    }

    std::vector<int> tiles_near(Vec low, Vec high) const {
        auto index = [&](Vec at, int axis, int border) {
            const float cells = (at[2 * axis] - base.bmin[2 * axis]) / base.cs + border;
            return std::clamp(int(cells / side[axis]), 0, count[axis] - 1);
        };
        std::vector<int> tiles;
        for (int z = index(low, 1, -base.borderSize); z <= index(high, 1, base.borderSize); z++)
            for (int x = index(low, 0, -base.borderSize); x <= index(high, 0, base.borderSize); x++)
                tiles.push_back(z * count[0] + x);
        return tiles;
    }

    void rasterize(const std::vector<Vec>& vertices, const std::vector<int>& corners, rcHeightfield& field) const {
        std::vector<unsigned char> areas(corners.size() / 3);
        const float* points = vertices[0].data();
        rcMarkWalkableTriangles(&context, level.slope, points, vertices.size(), corners.data(), areas.size(),
                                areas.data());
        rcRasterizeTriangles(&context, points, vertices.size(), corners.data(), areas.data(), areas.size(), field,
                             base.walkableClimb);
    }

    Owned<rcCompactHeightfield> ground(const rcConfig& c, int tile) const {
        Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
        need(rcCreateHeightfield(&context, *field, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch), "no height field");
        rasterize(level.vertices, bins[tile], *field);
        if (std::count(crate_tiles.begin(), crate_tiles.end(), tile)) {
            std::vector<Vec> corners;
            for (int bits = 0; bits < 8; bits++) corners.push_back(crate_corner(bits));
            static const std::vector<int> top_and_sides{2, 6, 7, 2, 7, 3, 0, 1, 3, 0, 3, 2, 4, 5, 7,
                                                        4, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
            rasterize(corners, top_and_sides, *field);
        }
        rcFilterLowHangingWalkableObstacles(&context, c.walkableClimb, *field);
        rcFilterLedgeSpans(&context, c.walkableHeight, c.walkableClimb, *field);
        rcFilterWalkableLowHeightSpans(&context, c.walkableHeight, *field);
        Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        need(rcBuildCompactHeightfield(&context, c.walkableHeight, c.walkableClimb, *field, *compact),
             "no compact field");
        rcErodeWalkableArea(&context, c.walkableRadius, *compact);
        mark_areas(marked, *compact);
        return compact;
    }

    bool rebuild(int tile) {
        const std::array<int, 2> place{tile % count[0], tile / count[0]};
        mesh->removeTile(mesh->getTileRefAt(place[0], place[1], 0), nullptr, nullptr);
        if (bins[tile].empty()) return true;
        rcConfig c = base;
        c.width = side[0] + 2 * c.borderSize, c.height = side[1] + 2 * c.borderSize;
        c.maxSimplificationError = 1.3f, c.maxEdgeLen = 60, c.minRegionArea = 64, c.mergeRegionArea = 400;
        c.detailSampleDist = 0.6f, c.detailSampleMaxError = 0.1f;
        for (int axis : {0, 1}) {
            c.bmin[2 * axis] += (place[axis] * side[axis] - c.borderSize) * c.cs;
            c.bmax[2 * axis] = c.bmin[2 * axis] + (side[axis] + 2 * c.borderSize) * c.cs;
        }
        return Tiling::mesh_tile(*mesh, c, *ground(c, tile), partition, place[0], place[1]);
    }
};
