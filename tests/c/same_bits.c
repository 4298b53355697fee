// same_bits [THREADS...]: prints one hash over the answers and the crowds of every kind of motion, found on 3 threads,
// after checking that each other thread count gives it. The tests compare it between SIMD paths and platforms.
#include <inttypes.h>

#include "level.h"

// A smaller batch or crowd would not be shared among threads.
enum { ROUNDS = 2, QUERIES = 32, AGENTS = 300, TICKS = 20, MOST_POINTS = 16384 };

typedef struct Tally {
    uint64_t hash;
    uint32_t routes_with_a_turn[LEVEL_PROFILE_COUNT];
} Tally;

// FNV-1a.
static void mix(Tally *tally, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) tally->hash = (tally->hash ^ ((const uint8_t *)data)[i]) * 1099511628211u;
}

// A handle's value depends on what the process did before, but its place in the order of registration does not.
static void mix_handle(Tally *tally, uint64_t handle, const uint64_t *handles, uint32_t count) {
    uint32_t index = 0;
    while (index < count && handles[index] != handle) index++;
    mix(tally, &index, sizeof index);
}

static void mix_routes(Tally *tally, Level *level, uint32_t profile) {
    static NaviRoutePoint points[MOST_POINTS];
    NaviQuery queries[QUERIES];
    NaviVec3 moves[QUERIES];
    NaviRoute routes[QUERIES];
    NaviStepResult steps[QUERIES];
    uint32_t point_count;
    for (uint32_t i = 0; i < QUERIES; i++) {
        queries[i] = level_query(level, profile);
        moves[i] = point_between(&level->random, vec(-2, 0, -2), vec(2, 0, 2));
    }
    OK(navi_route_find_batch(level->world, queries, QUERIES, routes, points, MOST_POINTS, &point_count));
    OK(navi_route_step_batch(level->world, queries, moves, QUERIES, steps));

    mix(tally, routes, sizeof routes);
    for (uint32_t i = 0; i < point_count; i++) {
        mix(tally, &points[i].position, sizeof(NaviVec3));
        mix_handle(tally, points[i].waypoint, level->waypoints, LEVEL_WAYPOINTS);
    }
    for (uint32_t i = 0; i < QUERIES; i++) {
        mix(tally, &steps[i].position, sizeof(NaviVec3));
        mix(tally, &steps[i].next.point, sizeof(NaviVec3));
        mix(tally, &steps[i].next.outcome, sizeof(NaviOutcome));
        tally->routes_with_a_turn[profile] += routes[i].outcome.status == NAVI_ROUTE_FOUND && routes[i].point_count > 2;
    }
}

static void mix_casts(Tally *tally, Level *level) {
    for (uint32_t i = 0; i < 200; i++) {
        NaviVec3 from = level_point(level);
        NaviCast cast = cast_of(from, level_point(level));
        cast.radius = i % 2 ? 0.25f : 0;
        NaviHit hit;
        OK(navi_cast_first(level->world, &cast, &hit));
        mix(tally, &hit.distance, sizeof hit.distance);
        mix_handle(tally, hit.obstacle, level->props, LEVEL_PROPS);
    }
}

// A prop slides through it, and the ticks last long enough for every route to be reviewed.
static void mix_crowd(Tally *tally, Level *level) {
    static NaviAgentSnapshot snapshots[AGENTS];
    NaviAgent agents[AGENTS];
    NaviPose pose = level_pose(level);
    level_add_agents(level, agents, AGENTS);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        pose.position.x += 0.0625f;
        OK(navi_obstacle_move(level->world, level->props[7], &pose));
        OK(navi_world_tick(level->world, 0.03125f));
        OK(navi_agent_get_batch(level->world, agents, AGENTS, snapshots));
        for (uint32_t i = 0; i < AGENTS; i++) snapshots[i].link = snapshots[i].link != 0;
        mix(tally, snapshots, sizeof snapshots);
    }
    uint32_t moving = 0;
    for (uint32_t i = 0; i < AGENTS; i++) moving += !same(snapshots[i].velocity, vec(0, 0, 0));
    CHECK(moving > AGENTS / 2);
}

static uint64_t hash_with(uint32_t threads) {
    Tally tally = {.hash = 14695981039346656037u};
    Level level = new_level(1);
    OK(navi_world_set_threads(level.world, threads));
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t profile = 0; profile < LEVEL_PROFILE_COUNT; profile++) mix_routes(&tally, &level, profile);
        mix_casts(&tally, &level);
        level_move_a_prop(&level);
    }
    mix_crowd(&tally, &level);
    OK(navi_world_destroy(level.world));

    // Answers of "no route" would agree anywhere.
    for (uint32_t profile = 0; profile < LEVEL_PROFILE_COUNT; profile++) CHECK(tally.routes_with_a_turn[profile] > 0);
    return tally.hash;
}

int main(int count, char **arguments) {
    uint64_t hash = hash_with(3);
    for (int i = 1; i < count; i++) CHECK(hash_with((uint32_t)atoi(arguments[i])) == hash);
    printf("%016" PRIx64, hash);
    return 0;
}
