// Bad input gets a status and a message that name it, and changes nothing.
#include <math.h>
#include <pthread.h>

#include "check.h"

static const NaviVec3 ORIGIN = {0, 0, 0}, ONE = {1, 1, 1};

static void stale_and_foreign_handles(void) {
    NaviWorld world = new_world(), other = new_world();
    NaviObstacle obstacle = add_box(world, ORIGIN, ONE), foreign = add_box(other, ORIGIN, ONE);
    NaviWaypoint waypoint = add_waypoint(world, ONE), removed = add_waypoint(world, ORIGIN);
    NaviProfile profile = add_profile(world, (NaviProfileOptions){.radius = 1});
    NaviShape shape;
    NaviNextPoint next;
    OK(navi_shape_create_sphere(1, &shape));

    uint64_t no_obstacles[] = {0, foreign, waypoint, profile, shape, world, UINT64_MAX};
    for (uint32_t i = 0; i < COUNT(no_obstacles); i++) {
        REFUSED(navi_obstacle_remove(world, no_obstacles[i]), STALE_HANDLE, "obstacle");
    }
    uint64_t no_worlds[] = {0, obstacle, shape, UINT64_MAX};
    for (uint32_t i = 0; i < COUNT(no_worlds); i++) REFUSED(navi_world_destroy(no_worlds[i]), STALE_HANDLE, "world");
    REFUSED(navi_shape_destroy(world), STALE_HANDLE, "shape");

    OK(navi_waypoint_remove(world, removed));
    REFUSED(navi_link_add(world, waypoint, removed, NULL, NULL), STALE_HANDLE, "to");
    REFUSED(navi_link_remove(world, waypoint), STALE_HANDLE, "link");
    REFUSED(navi_route_next(world, &(NaviQuery){sizeof(NaviQuery), .from_waypoint = removed}, &next), STALE_HANDLE, "from");
    OK(navi_profile_remove(world, profile));
    REFUSED(navi_route_next(world, &(NaviQuery){sizeof(NaviQuery), .profile = profile}, &next), STALE_HANDLE, "profile");
    OK(navi_shape_destroy(shape));
    REFUSED(navi_shape_destroy(shape), STALE_HANDLE, "shape");
    REFUSED(navi_obstacle_reshape(world, obstacle, shape), STALE_HANDLE, "shape");

    OK(navi_world_destroy(world));
    NaviWorld in_its_slot = new_world();
    REFUSED(navi_world_prepare(world), STALE_HANDLE, "world");
    REFUSED(navi_world_destroy(world), STALE_HANDLE, "world");
    OK(navi_world_destroy(in_its_slot));
    OK(navi_world_destroy(other));
}

static void null_pointers(NaviWorld world) {
    NaviQuery query = query_of(ORIGIN, ONE, 0);
    NaviRoute route;
    NaviShape shape;
    REFUSED(navi_world_create(NULL), NULL_POINTER, "world");
    REFUSED(navi_shape_create_box(NULL, &shape), NULL_POINTER, "half_extents");
    REFUSED(navi_shape_create_sphere(1, NULL), NULL_POINTER, "shape");
    REFUSED(navi_shape_create_convex(NULL, 4, &shape), NULL_POINTER, "points");
    REFUSED(navi_waypoint_add(world, NULL, 0, NULL), NULL_POINTER, "position");
    REFUSED(navi_profile_add(world, NULL, NULL), NULL_POINTER, "profile");
    REFUSED(navi_route_find(world, NULL, &route, NULL, 0), NULL_POINTER, "query");
    REFUSED(navi_route_find(world, &query, &route, NULL, 1), NULL_POINTER, "points");
    REFUSED(navi_route_next_batch(world, &query, 1, NULL), NULL_POINTER, "results");
}

static void bad_shapes(void) {
    static const NaviVec2 outline[] = {{0, 0}, {1, 0}, {0, 1}};
    NaviVec3 vertices[] = {ORIGIN, ONE, {1, 0, 0}};
    NaviShape shape = 7;
    REFUSED(navi_shape_create_box(&(NaviVec3){1, -1, 1}, &shape), INVALID_ARGUMENT, "half_extents");
    CHECK(strcmp(navi_error_get_message(), "`half_extents` must not be negative, but is -1") == 0);
    REFUSED(navi_shape_create_sphere(NAN, &shape), INVALID_ARGUMENT, "radius");
    REFUSED(navi_shape_create_capsule(1, INFINITY, &shape), INVALID_ARGUMENT, "half_height");
    REFUSED(navi_shape_create_mesh(vertices, 3, (uint32_t[]){0, 1, 3}, 3, &shape), INVALID_ARGUMENT, "triangles");
    REFUSED(navi_shape_create_mesh(vertices, 3, (uint32_t[]){0, 1, 2, 0}, 4, &shape), INVALID_ARGUMENT, "triangles");
    REFUSED(navi_shape_create_polygon(2, outline, 3, NULL, 0, &shape), INVALID_ARGUMENT, "plane");
    REFUSED(navi_shape_create_polygon(0, outline, 3, (uint32_t[]){4}, 1, &shape), INVALID_ARGUMENT, "ring_sizes");
    REFUSED(navi_shape_create_polygon(0, outline, 2, NULL, 0, &shape), INVALID_ARGUMENT, "points");
    CHECK(shape == 7);
}

static void bad_structs(NaviWorld world) {
    static const struct {
        NaviProfileOptions options;
        const char *argument;
    } profiles[] = {
        {{.flags = 1u << 31}, "flags"},
        {{.motion = 5}, "motion"},
        {{.strategy = 2}, "strategy"},
        {{.motion = NAVI_MOTION_WALK}, "height"},
        {{.slope = 90}, "slope"},
        {{.step = -1}, "step"},
        {{.tag_costs[9] = -1}, "tag_costs"},
    };
    NaviProfile profile;
    for (uint32_t i = 0; i < COUNT(profiles); i++) {
        NaviProfileOptions options = profiles[i].options;
        REFUSED(navi_profile_add(world, &options, &profile), INVALID_ARGUMENT, "struct_size");
        options.struct_size = sizeof options;
        REFUSED(navi_profile_add(world, &options, &profile), INVALID_ARGUMENT, profiles[i].argument);
    }

    NaviWaypoint waypoint = add_waypoint(world, ORIGIN);
    REFUSED(navi_link_add(world, waypoint, waypoint, &(NaviLinkOptions){16, .cost = -1}, NULL), INVALID_ARGUMENT, "cost");
    REFUSED(navi_link_add(world, waypoint, waypoint, &(NaviLinkOptions){16, .tag = 32}, NULL), INVALID_ARGUMENT, "tag");
    struct {
        NaviLinkOptions options;
        uint32_t added;
    } newer = {{.struct_size = sizeof newer}, 1};
    REFUSED(navi_link_add(world, waypoint, waypoint, &newer.options, NULL), INVALID_ARGUMENT, "struct_size");
}

static void one_bad_item_stops_a_whole_batch(NaviWorld world) {
    NaviObstacle obstacle = add_box(world, ORIGIN, ONE);
    NaviObstacleMove moves[] = {
        {sizeof(NaviObstacleMove), {.position = ONE}, obstacle},
        {sizeof(NaviObstacleMove), {.position = {NAN, 0, 0}}, obstacle},
    };
    NaviPose pose;
    REFUSED(navi_obstacle_move_batch(world, moves, 2), INVALID_ARGUMENT, "position");
    CHECK(navi_error_get_item() == 1 && strstr(navi_error_get_message(), "item 1: `position`"));
    OK(navi_obstacle_get_pose(world, obstacle, &pose));
    CHECK(same(pose.position, ORIGIN));

    NaviQuery queries[3] = {query_of(ORIGIN, ONE, 0), query_of(ORIGIN, ONE, 0)};
    NaviNextPoint results[3] = {[0].flags = 99};
    REFUSED(navi_route_next_batch(world, queries, 3, results), INVALID_ARGUMENT, "struct_size");
    CHECK(navi_error_get_item() == 2 && results[0].flags == 99);
    REFUSED(navi_world_prepare(0), STALE_HANDLE, "world");
    CHECK(navi_error_get_item() == -1);
}

static void bad_agents_and_ticks(void) {
    NaviWorld world = new_world();
    NaviAgent agent = add_agent(world, ORIGIN, (NaviAgentOptions){0}), removed = add_agent(world, ONE, (NaviAgentOptions){0});
    uint32_t size = sizeof(NaviAgentOptions);
    OK(navi_agent_remove(world, removed));
    OK(navi_agent_send(world, agent, &ONE));
    OK(navi_world_tick(world, 0.1f));
    NaviAgentSnapshot before = snapshot_of(world, agent), after;

    REFUSED(navi_world_tick(world, NAN), INVALID_ARGUMENT, "dt");
    REFUSED(navi_world_tick(world, -1), INVALID_ARGUMENT, "dt");
    REFUSED(navi_world_tick(world, 2 * NAVI_MAX_TICK), LIMIT_EXCEEDED, "dt");
    REFUSED(navi_agent_update(world, agent, &(NaviAgentOptions){size, .speed = -1}), INVALID_ARGUMENT, "speed");
    REFUSED(navi_agent_update(world, agent, &(NaviAgentOptions){size, .priority = 100}), INVALID_ARGUMENT, "priority");
    REFUSED(navi_agent_update(world, agent, &(NaviAgentOptions){size, .flags = 1 << 30}), INVALID_ARGUMENT, "flags");
    REFUSED(navi_agent_follow_agent(world, agent, removed), STALE_HANDLE, "to");
    REFUSED(navi_agent_get_batch(world, &removed, 1, &after), STALE_HANDLE, "agent");
    REFUSED(navi_agent_warp(world, agent, NULL), NULL_POINTER, "position");
    NaviAgentOrder orders[] = {{sizeof orders[0], .agent = agent}, {sizeof orders[0], .agent = removed}};
    REFUSED(navi_agent_send_batch(world, orders, 2), STALE_HANDLE, "agent");
    NaviAgentReport reports[] = {{sizeof reports[0], ONE, agent}, {sizeof reports[0], {NAN, 0, 0}, agent}};
    REFUSED(navi_agent_report_batch(world, reports, 2), INVALID_ARGUMENT, "position");

    after = snapshot_of(world, agent);
    CHECK(memcmp(&before, &after, sizeof before) == 0);
    OK(navi_world_destroy(world));
}

static void *fail_on_another_thread(void *unused) {
    CHECK(navi_error_get_message()[0] == 0);
    REFUSED(navi_shape_destroy(0), STALE_HANDLE, "shape");
    return unused;
}

static void each_thread_has_its_own_last_error(void) {
    pthread_t thread;
    REFUSED(navi_world_destroy(0), STALE_HANDLE, "world");
    CHECK(pthread_create(&thread, NULL, fail_on_another_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CHECK(strcmp(navi_error_get_message(), "`world` is not a living world") == 0);
}

static NaviWorld kept;

// A C++ host's static destructors run here too, after the thread's own storage is gone.
static void calls_still_work_at_exit(void) {
    NaviQuery query = query_of(ORIGIN, ONE, 0);
    NaviNextPoint next;
    OK(navi_route_next_batch(kept, &query, 1, &next));
    OK(navi_world_destroy(kept));
    REFUSED(navi_world_destroy(kept), STALE_HANDLE, "world");
}

int main(void) {
    kept = new_world();
    stale_and_foreign_handles();
    null_pointers(kept);
    bad_shapes();
    bad_structs(kept);
    one_bad_item_stops_a_whole_batch(kept);
    bad_agents_and_ticks();
    each_thread_has_its_own_last_error();
    next_of(kept, query_of(ORIGIN, ONE, 0));
    return atexit(calls_still_work_at_exit);
}
