// Every query and tick runs on a stack as small as a job thread's, in a varied level and along a very long chain.
#define _POSIX_C_SOURCE 200809L
#include <float.h>
#include <pthread.h>

#include "level.h"

enum { STACK_BYTES = 256 << 10, CHAIN = 100000 };

static void answered(NaviStatus status) { CHECK(status == NAVI_OK || status == NAVI_ERROR_BUFFER_TOO_SMALL); }

static uint32_t ask_everything(NaviWorld world, NaviQuery query) {
    NaviCast cast = cast_of(query.from, query.to);
    NaviRoute route;
    NaviStepResult step;
    NaviHit hit;
    uint64_t found;
    uint32_t count;
    OK(navi_cast_first(world, &cast, &hit));
    OK(navi_route_step_batch(world, &query, &(NaviVec3){1, 0, 1}, 1, &step));
    OK(navi_waypoint_find_nearest(world, &query.from, query.profile, &found));
    OK(navi_obstacle_find_between(world, &query.from, &query.to, query.profile, &found));
    answered(navi_waypoint_find_within(world, &query.from, 0, FLT_MAX, query.profile, NULL, 0, &count));
    answered(navi_waypoint_find_problems(world, query.profile, NULL, 0, &count));
    answered(navi_route_find(world, &query, &route, NULL, 0));
    return route.point_count;
}

static void in_a_level(void) {
    Level level = new_level(4);
    OK(navi_world_set_threads(level.world, 1));
    for (uint32_t i = 0; i < 4 * LEVEL_PROFILE_COUNT; i++) {
        ask_everything(level.world, level_query(&level, i % LEVEL_PROFILE_COUNT));
        if (i % LEVEL_PROFILE_COUNT == 0) level_move_a_prop(&level);
    }
    NaviAgent agents[4 * LEVEL_PROFILE_COUNT];
    level_add_agents(&level, agents, COUNT(agents));
    for (int tick = 0; tick < 3; tick++) {
        OK(navi_world_tick(level.world, 0.5f));
        level_move_a_prop(&level);
    }
    OK(navi_world_prepare(level.world));
    OK(navi_world_destroy(level.world));
}

// Sorted input is what makes a naive tree, or a recursive search, deep.
static void along_a_chain(void) {
    NaviWorld world = new_world();
    NaviWaypoint previous = 0;
    for (int i = 0; i < CHAIN; i++) {
        NaviWaypoint waypoint = add_waypoint(world, vec((float)i, 0, 0));
        if (previous) OK(navi_link_add(world, previous, waypoint, NULL, NULL));
        if (i % 5 == 0) add_box(world, vec((float)i, 0, 3), vec(1, 1, 1));
        previous = waypoint;
    }
    for (uint32_t strategy = NAVI_STRATEGY_SHORTEST; strategy <= NAVI_STRATEGY_GREEDY; strategy++) {
        NaviProfile profile = add_profile(world, (NaviProfileOptions){.flags = NAVI_PROFILE_NO_SIGHT, .strategy = strategy});
        CHECK(ask_everything(world, query_of(vec(0, 0, 0), vec(CHAIN, 0, 0), profile)) == CHAIN);
    }
    OK(navi_world_destroy(world));
}

static void *run(void *unused) {
    in_a_level();
    along_a_chain();
    return unused;
}

int main(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0);
    CHECK(pthread_create(&thread, &attributes, run, NULL) == 0 && pthread_join(thread, NULL) == 0);
    return 0;
}
