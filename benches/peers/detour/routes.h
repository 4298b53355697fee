// Routes on a map that does not change. Of the meshes that solve the most trips, the fastest to query gives one time,
// and the fastest to build the other.
#pragma once
#include <optional>

#include "finder.h"
#include "tiling.h"

// How the routes compare with the true shortest.
inline std::string describe_lengths(Finder& finder, const std::vector<Trip>& trips,
                                    const std::vector<double>& shortest) {
    double sum = 0, least = INFINITY, most = 0;
    int count = 0;
    for (size_t i = 0; i < shortest.size(); i++) {
        if (!finder.find(trips[i])) continue;
        Vec last = lift(trips[i].from);
        double length = dtVdist2D(finder.points[finder.point_count - 1].data(), lift(trips[i].to).data());
        for (int k = 0; k < finder.point_count; k++) {
            length += dtVdist2D(last.data(), finder.points[k].data());
            last = finder.points[k];
        }
        const double ratio = length / shortest[i];
        count++, sum += ratio, least = std::min(least, ratio), most = std::max(most, ratio);
    }
    return count ? format("; length over the shortest: least %.3f, mean %.3f, most %.3f", least, sum / count, most)
                 : "";
}

inline Json time_routes(const Json& work) {
    const std::vector<Shape> shapes = work.at("shapes");
    const std::vector<Trip> trips = work.at("trips");
    std::optional<Bitmap> map;
    const double bitmap_seconds = cpu_seconds([&] { map.emplace(shapes); });

    Json best;
    std::pair<int, double> best_score{0, 0}, best_build{0, 0};
    for (int size : {0, 256, 64, 32})
        for (Partition partition : {Watershed, Layers, Monotone}) {
            if (partition == Layers && size != 32) continue;  // on large tiles it takes minutes to triangulate
            Owned<dtNavMesh> mesh(nullptr, dtFreeNavMesh);
            const double build = bitmap_seconds + cpu_seconds([&] { mesh = Tiling{*map, size, partition}.build(); });
            if (!mesh) continue;

            Finder finder(*mesh, map->cell);
            int solved = 0;
            double fastest = INFINITY, spent = 0;
            for (int pass = 0; pass < 3 || spent < 0.1; pass++) {
                const double seconds = cpu_seconds([&] {
                    solved =
                        std::count_if(trips.begin(), trips.end(), [&](const Trip& trip) { return finder.find(trip); });
                });
                fastest = std::min(fastest, seconds), spent += seconds;
            }
            best_build = std::max(best_build, std::pair(solved, -build));
            if (std::pair(solved, -fastest) <= best_score) continue;
            best_score = {solved, -fastest};
            const std::string tiles = size ? format("%d-cell tiles", size) : "one tile";
            const std::string note = format("%g m cells, %s, %s; solved %d of %zu", map->cell, tiles.c_str(),
                                            PARTITION_NAMES[partition], solved, trips.size());
            best = {{"query", fastest / trips.size()},
                    {"note", note + describe_lengths(finder, trips, work.at("lengths"))}};
        }
    need(!best.is_null(), "no mesh could be built");
    best["build"] = -best_build.second;
    return best;
}
