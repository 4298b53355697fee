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
        dtVlerp(next.data(), corridor.getPos(), corners,
                std::min(1.0f, stride / dtVdist2D(corridor.getPos(), corners)));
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

inline double mean(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

// Whole queries are timed on enough frames to make about `timed_queries`, and on one at the least.
inline Played play(const Game& game, const Tiling& tiling, size_t frames, size_t timed_queries) {
    CachedMesh live(tiling);
    need(live.mesh != nullptr, "no mesh could be built");
    const size_t agent_count = game.starts.size();
    const size_t interval = std::clamp<size_t>(frames * agent_count / timed_queries, 1, frames);
    Finder finder(*live.mesh, tiling.map.cell);
    std::vector<Agent> agents(agent_count);
    for (size_t i = 0; i < agent_count; i++) agents[i].position = game.starts[i];

    Played played;
    for (size_t frame = 0; frame < frames; frame++) {
        auto target = [&](size_t agent) { return game.targets[agent % game.targets.size()][frame]; };
        const double update = cpu_seconds([&] { live.place(game.boxes(frame)); });
        if (frame % interval == interval / 2) {
            played.queries += agent_count;
            played.query_frames.push_back(update + cpu_seconds([&] {
                                              for (size_t i = 0; i < agent_count; i++)
                                                  played.solved += finder.find({agents[i].position, target(i)}, 2);
                                          }));
        }
        played.corridor_frames.push_back(update + cpu_seconds([&] {
                                             for (size_t i = 0; i < agent_count; i++)
                                                 agents[i].chase(finder, target(i), game.stride);
                                         }));
    }
    return played;
}

// Each way of asking gets the tile size that suits it best in a short trial.
inline Json time_game(const Json& work) {
    constexpr size_t TRIAL_FRAMES = 20, TIMED_QUERIES = 20000;
    const Bitmap map(work.at("shapes").get<std::vector<Shape>>());
    const Game game = work;
    const size_t frames = game.walls.at(0).size();

    std::pair<double, int> best_queries{INFINITY, 0}, best_corridors{INFINITY, 0};
    for (int size : LIVE_TILE_SIZES) {
        const Played trial = play(game, Tiling{map, size, Monotone}, std::min(frames, TRIAL_FRAMES), 1);
        const auto& all = trial.corridor_frames;
        best_queries = std::min(best_queries, {mean(trial.query_frames), size});
        // Every agent searches in the first frame, which weighs little in a whole game.
        best_corridors = std::min(best_corridors, {mean({all.begin() + (all.size() > 1), all.end()}), size});
        if (best_queries.second != size && best_corridors.second != size) break;
    }

    const int query_size = best_queries.second, corridor_size = best_corridors.second;
    const Played queries = play(game, Tiling{map, query_size, Monotone}, frames, TIMED_QUERIES);
    const Played corridors =
        corridor_size == query_size ? queries : play(game, Tiling{map, corridor_size, Monotone}, frames, 1);
    const std::string note = format(
        "%zu agents; queries: %d-cell tiles, solved %zu of %zu in %zu frames; corridors: %d-cell tiles",
        game.starts.size(), query_size, queries.solved, queries.queries, queries.query_frames.size(), corridor_size);
    return {
        {"query_frame", mean(queries.query_frames)}, {"corridor_frames", corridors.corridor_frames}, {"note", note}};
}
