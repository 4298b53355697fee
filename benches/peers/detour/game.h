// The whole game, on the tile cache, played in two ways: with a whole query for each agent in each frame, and with
// corridors that the agents keep, as DetourCrowd's do.
#pragma once
#include <DetourPathCorridor.h>

#include <numeric>

#include "finder.h"
#include "live_mesh.h"

struct Game {
    float radius, stride;
    std::vector<Flat> starts, wall_halves;
    std::vector<std::vector<Flat>> walls, targets;  // each one's place in each frame

    size_t frames() const { return walls.at(0).size(); }
    Flat target(size_t agent, size_t frame) const { return targets[agent % targets.size()][frame]; }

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

inline double mean(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

// Where an agent is after walking `distance` along its route.
inline Flat walk(Finder& finder, const Trip& trip, float distance) {
    if (!finder.find(trip)) return trip.from;
    Vec at = finder.points[0];
    for (int i = 1; i < finder.point_count && distance > 0; i++) {
        const float leg = dtVdist2D(at.data(), finder.points[i].data());
        dtVlerp(at.data(), at.data(), finder.points[i].data(), std::min(1.0f, distance / leg));
        distance -= leg;
    }
    return {at[0], at[2]};
}

struct QueryFrames {
    std::vector<double> seconds;
    size_t solved = 0;
};

// Times `count` evenly spaced frames, since all of them would take many minutes. Between them the agents walk on.
inline QueryFrames play_with_queries(const Game& game, const Tiling& tiling, size_t count) {
    CachedMesh live(tiling);
    need(live.mesh != nullptr, "no mesh could be built");
    Finder finder(*live.mesh, tiling.map.cell);
    std::vector<Flat> agents = game.starts;
    QueryFrames frames;
    for (size_t sample = 0, last = 0; sample < count; sample++) {
        const size_t frame = (2 * sample + 1) * game.frames() / (2 * count);
        live.place(game.boxes(frame - (frame > 0)));
        for (size_t i = 0; i < agents.size(); i++)
            agents[i] = walk(finder, {agents[i], game.target(i, frame)}, game.stride * (frame - last));
        last = frame;
        frames.seconds.push_back(cpu_seconds([&] {
            live.place(game.boxes(frame));
            for (size_t i = 0; i < agents.size(); i++)
                frames.solved += finder.find({agents[i], game.target(i, frame)}, 2);
        }));
    }
    return frames;
}

// Times each of the first `count` frames.
inline std::vector<double> play_with_corridors(const Game& game, const Tiling& tiling, size_t count) {
    CachedMesh live(tiling);
    need(live.mesh != nullptr, "no mesh could be built");
    Finder finder(*live.mesh, tiling.map.cell);
    std::vector<Agent> agents(game.starts.size());
    for (size_t i = 0; i < agents.size(); i++) agents[i].position = game.starts[i];
    std::vector<double> seconds;
    for (size_t frame = 0; frame < count; frame++)
        seconds.push_back(cpu_seconds([&] {
            live.place(game.boxes(frame));
            for (size_t i = 0; i < agents.size(); i++) agents[i].chase(finder, game.target(i, frame), game.stride);
        }));
    return seconds;
}

// The tiling for which `trial` gives the least time.
template <class Trial> Tiling best_tiling(const Bitmap& map, Trial trial) {
    std::pair<double, int> best{INFINITY, 0};
    for (int size : LIVE_TILE_SIZES) {
        best = std::min(best, {trial(Tiling{map, size, Monotone}), size});
        if (best.second != size) break;
    }
    return {map, best.second, Monotone};
}

inline Json time_game(const Json& work) {
    constexpr size_t TIMED_QUERIES = 20000, TRIAL_FRAMES = 20, MOST_CORRIDORS = 1000;
    const Bitmap map(work.at("shapes").get<std::vector<Shape>>());
    const Game game = work;
    const size_t agents = game.starts.size(), samples = std::clamp<size_t>(TIMED_QUERIES / agents, 1, game.frames());

    const Tiling for_queries = best_tiling(
        map, [&](const Tiling& tiling) { return mean(play_with_queries(game, tiling, (samples + 4) / 5).seconds); });
    const QueryFrames queries = play_with_queries(game, for_queries, samples);
    std::string note = format("%zu agents; queries: %d-cell tiles, solved %zu of %zu in %zu frames", agents,
                              for_queries.size, queries.solved, agents * samples, samples);

    // A game with corridors cannot be sampled, and a large one takes many minutes.
    Json corridor_frames;
    if (agents <= MOST_CORRIDORS) {
        const Tiling for_corridors = best_tiling(map, [&](const Tiling& tiling) {
            const auto seconds = play_with_corridors(game, tiling, std::min(game.frames(), TRIAL_FRAMES));
            // Every agent searches in the first frame, which weighs little in a whole game.
            return std::accumulate(seconds.begin() + 1, seconds.end(), 0.0);
        });
        corridor_frames = play_with_corridors(game, for_corridors, game.frames());
        note += format("; corridors: %d-cell tiles", for_corridors.size);
    }
    return {{"query_frame", mean(queries.seconds)}, {"corridor_frames", corridor_frames}, {"note", note}};
}
