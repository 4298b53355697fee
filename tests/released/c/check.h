// Assertions and shorthands for the C tests.
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <navi.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == NAVI_OK)
#define REFUSED(call, status, argument) \
    CHECK((call) == NAVI_ERROR_##status && strcmp(navi_error_get_argument(), argument) == 0)

static inline void check(int holds, const char *text, const char *file, int line) {
    if (holds) return;
    fflush(stdout);
    fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, text, navi_error_get_message());
    abort();
}

static inline NaviVec3 vec(float x, float y, float z) { return (NaviVec3){x, y, z}; }

static inline int same(NaviVec3 a, NaviVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline NaviQuery query_of(NaviVec3 from, NaviVec3 to, NaviProfile profile) {
    return (NaviQuery){.struct_size = sizeof(NaviQuery), .from = from, .to = to, .profile = profile};
}

static inline NaviCast cast_of(NaviVec3 from, NaviVec3 to) {
    return (NaviCast){.struct_size = sizeof(NaviCast), .from = from, .to = to};
}

static inline NaviWorld new_world(void) {
    NaviWorld world;
    OK(navi_world_create(&world));
    return world;
}

// Adds an obstacle and frees its shape.
static inline NaviObstacle place(NaviWorld world, NaviShape shape, NaviPose pose) {
    NaviObstacle obstacle;
    OK(navi_obstacle_add(world, shape, &pose, 0, &obstacle));
    OK(navi_shape_destroy(shape));
    return obstacle;
}

static inline NaviObstacle add_box(NaviWorld world, NaviVec3 position, NaviVec3 half_extents) {
    NaviShape box;
    OK(navi_shape_create_box(&half_extents, &box));
    return place(world, box, (NaviPose){.position = position});
}

static inline NaviWaypoint add_waypoint(NaviWorld world, NaviVec3 position) {
    NaviWaypoint waypoint;
    OK(navi_waypoint_add(world, &position, 0, &waypoint));
    return waypoint;
}

static inline NaviProfile add_profile(NaviWorld world, NaviProfileOptions options) {
    NaviProfile profile;
    options.struct_size = sizeof options;
    OK(navi_profile_add(world, &options, &profile));
    return profile;
}

static inline NaviNextPoint next_of(NaviWorld world, NaviQuery query) {
    NaviNextPoint next;
    OK(navi_route_next(world, &query, &next));
    return next;
}

#endif
