// Walks on a 3D level: the bake, new walks, and walks after a crate moves. Each time is the least over several meshes.
#pragma once
#include "finder.h"
#include "level_mesh.h"

struct Walk {
    Vec from, to;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Walk, from, to)

struct CrateMove {
    Vec centre;
    Walk walk;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CrateMove, centre, walk)

inline Json time_walks(const Json& work) {
    const Level level = work.at("level");
    const std::vector<Walk> walks = work.at("walks");
    const std::vector<CrateMove> moves = work.at("moves");
    using Best = std::pair<double, std::string>;
    Best build{INFINITY, ""}, query = build, move = build;
    for (int size : {0, 64, 32})
        for (Partition partition : {Watershed, Monotone}) {
            std::optional<LevelMesh> baked;
            const double build_seconds = cpu_seconds([&] { baked.emplace(level, size, partition); });
            if (!baked->mesh) continue;
            Finder finder(*baked->mesh, 0.05f);
            finder.reach[1] = 0.5f;
            auto find = [&](const Walk& walk) {
                return finder.find_corridor(walk.from, walk.to) && finder.pull_string();
            };
            auto solved = [&] { return size_t(std::count_if(walks.begin(), walks.end(), find)); };
            // A broken mesh is quick to search.
            if (solved() * 10 < walks.size() * 9) continue;

            const std::string name =
                (size ? format("%d-cell tiles, ", size) : "one tile, ") + PARTITION_NAMES[partition];
            build = std::min(build, {build_seconds, name});
            for (int pass = 0; pass < 100; pass++)
                query = std::min(query, {cpu_seconds(solved) / walks.size(), name});
            for (int pass = 0; size && pass < 2; pass++) {
                const double seconds = cpu_seconds([&] {
                    for (const CrateMove& step : moves) baked->move_crate(step.centre), find(step.walk);
                });
                move = std::min(move, {seconds / moves.size(), name});
            }
        }
    need(move.first < INFINITY, "no mesh joins the walks' ends");
    const std::string note = "bake: " + build.second + "; query: " + query.second + "; crate: " + move.second;
    return {{"build", build.first}, {"query", query.first}, {"crate_move", move.first}, {"note", note}};
}
