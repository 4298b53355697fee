// The whole game, on the tile cache. The agents move by corridors that they keep, as DetourCrowd's do. On some frames,
// a whole query for each agent is timed as well: doing that on all of them would take many minutes.
#pragma once
#include <DetourPathCorridor.h>

#include <numeric>

#include "finder.h"
#include "live_mesh.h"

struct Game {
    float radius, stride;
    std::vector<Flat> starts, wall_halves;
    std::vector<std::vector<Flat>> walls, targets;  // each one's place in each frame

    std::vector<Box> boxes(size_t frame) const {
        std::vector<Box> grown;
        for (size_t i = 0; i < walls.size(); i++)
            grown.emplace_back(walls[i][frame], Flat{wall_halves[i][0] + radius, wall_halves[i][1] + radius});
        return grown;
    }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Game, radius, stride, starts, wall_halves, walls, targets)

class Agent {
public:
    Flat position{};

    Agent() { corridor.init(LONGEST); }

    void chase(Finder& finder, Flat target, float stride) {
        frames_since_search++;
        if (is_broken(finder) || (!is_whole && frames_since_search >= RETRY_FRAMES)) search(finder, target);
        if (corridor.getPathCount() == 0) return;
        if (is_whole) corridor.moveTargetPosition(lift(target).data(), &finder.query, &finder.filter);

        float corners[3 * CORNERS];
        unsigned char flags[CORNERS];
        dtPolyRef polygons[CORNERS];
        if (!corridor.findCorners(corners, flags, polygons, CORNERS, &finder.query, &finder.filter)) return;
        Vec next;
        dtVlerp(next.data(), corridor.getPos(), corners, std::min(1.0f, stride / dtVdist2D(corridor.getPos(), corners)));
        corridor.movePosition(next.data(), &finder.query, &finder.filter);
        position = {corridor.getPos()[0], corridor.getPos()[2]};
    }

private:
    static constexpr int LONGEST = 2048, CORNERS = 4;
    static constexpr int LOOK_AHEAD = 10, RETRY_FRAMES = 60;  // as in DetourCrowd
    dtPathCorridor corridor;
    bool is_whole = false;
    int frames_since_search = 0;

    bool is_broken(Finder& finder) {
        return corridor.getPathCount() == 0 || !corridor.isValid(LOOK_AHEAD, &finder.query, &finder.filter) ||
               !finder.query.isValidPolyRef(corridor.getLastPoly(), &finder.filter);
    }

    void search(Finder& finder, Flat target) {
        is_whole = finder.find_corridor({position, target}), frames_since_search = 0;
        if (finder.corridor_size == 0) return;
        corridor.reset(finder.corridor[0], finder.start.data());
        corridor.setCorridor(finder.goal.data(), finder.corridor.data(), std::min(finder.corridor_size, LONGEST - 1));
    }
};

struct Played {
    std::vector<double> corridor_frames, query_frames;
    size_t queries = 0, solved = 0;
};

inline double mean(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0) / values.size(); }

inline Played play(const Game& game, const Bitmap& map, CachedMesh& live) {
    constexpr size_t TIMED_QUERIES = 20000;
    const size_t frames = game.walls.at(0).size(), agent_count = game.starts.size();
    const size_t interval = std::clamp<size_t>(frames * agent_count / TIMED_QUERIES, 1, frames);
    Finder finder(*live.mesh, map.cell);
    std::vector<Agent> agents(agent_count);
    for (size_t i = 0; i < agent_count; i++) agents[i].position = game.starts[i];

    Played played;
    for (size_t frame = 0; frame < frames; frame++) {
        auto target = [&](size_t agent) { return game.targets[agent % game.targets.size()][frame]; };
        const double update = cpu_seconds([&] { live.place(game.boxes(frame)); });
        if (frame % interval == interval / 2) {
            played.queries += agent_count;
            played.query_frames.push_back(update + cpu_seconds([&] {
                for (size_t i = 0; i < agent_count; i++) played.solved += finder.find({agents[i].position, target(i)}, 2);
            }));
        }
        played.corridor_frames.push_back(update + cpu_seconds([&] {
            for (size_t i = 0; i < agent_count; i++) agents[i].chase(finder, target(i), game.stride);
        }));
    }
    return played;
}

// Each way of asking gets the tile size that suits it.
inline Json time_game(const Json& work) {
    const Bitmap map(work.at("shapes").get<std::vector<Shape>>());
    const Game game = work;
    std::vector<std::pair<int, Played>> runs;
    for (int size : {16, 32, 64})
        if (CachedMesh live(Tiling{map, size, Monotone}); live.mesh) runs.emplace_back(size, play(game, map, live));
    need(!runs.empty(), "no mesh could be built");

    auto best = [&](std::vector<double> Played::*frames) {
        return *std::min_element(runs.begin(), runs.end(), [&](auto& a, auto& b) { return mean(a.second.*frames) < mean(b.second.*frames); });
    };
    const auto [query_size, queries] = best(&Played::query_frames);
    const auto [corridor_size, corridors] = best(&Played::corridor_frames);
    return {{"query_frame", mean(queries.query_frames)},
            {"corridor_frames", corridors.corridor_frames},
            {"note", format("%zu agents; queries: %d-cell tiles, solved %zu of %zu in %zu frames; corridors: %d-cell tiles",
                            game.starts.size(), query_size, queries.solved, queries.queries, queries.query_frames.size(), corridor_size)}};
}
