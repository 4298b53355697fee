// Input past each limit is refused at once: this runs under caps on memory and processor time.
// `limits full` also fills a world to its limits on obstacles, waypoints and links, which takes gigabytes.
#define _POSIX_C_SOURCE 200809L
#include <sys/resource.h>

#include "check.h"

static const NaviVec3 ORIGIN = {0, 0, 0};
static const NaviPose AT_ORIGIN = {.position = {0, 0, 0}};

static void cap(int resource, rlim_t most) { CHECK(setrlimit(resource, &(struct rlimit){most, most}) == 0); }

static void values(NaviWorld world) {
    const float far = NAVI_MAX_COORDINATE + 1, wide = NAVI_MAX_RADIUS + 1;
    NaviShape shape;
    NaviProfile profile;
    NaviNextPoint next;
    uint8_t blocked;
    REFUSED(navi_shape_create_box(&(NaviVec3){far, 1, 1}, &shape), LIMIT_EXCEEDED, "half_extents");
    REFUSED(navi_waypoint_add(world, &(NaviVec3){0, -far, 0}, 0, NULL), LIMIT_EXCEEDED, "position");
    REFUSED(navi_route_next(world, &(NaviQuery){sizeof(NaviQuery), .to.z = far}, &next), LIMIT_EXCEEDED, "to");
    REFUSED(navi_cast_any(world, &(NaviCast){sizeof(NaviCast), .radius = wide}, &blocked), LIMIT_EXCEEDED, "radius");
    REFUSED(navi_world_set_threads(world, NAVI_MAX_THREADS + 1), LIMIT_EXCEEDED, "count");

    OK(navi_shape_create_sphere(10, &shape));
    CHECK(navi_obstacle_add(world, shape, &(NaviPose){.position.x = far - 2}, 0, NULL) == NAVI_ERROR_LIMIT_EXCEEDED);
    OK(navi_shape_destroy(shape));

    NaviProfileOptions options = {sizeof options, .radius = wide};
    REFUSED(navi_profile_add(world, &options, &profile), LIMIT_EXCEEDED, "radius");
    options = (NaviProfileOptions){sizeof options, .tag_costs = {2 * NAVI_MAX_COST_FACTOR}};
    REFUSED(navi_profile_add(world, &options, &profile), LIMIT_EXCEEDED, "tag_costs");
    NaviWaypoint waypoint = add_waypoint(world, vec(NAVI_MAX_COORDINATE, 0, 0));
    NaviLinkOptions link = {sizeof link, .cost = 2 * NAVI_MAX_COST};
    REFUSED(navi_link_add(world, waypoint, waypoint, &link, NULL), LIMIT_EXCEEDED, "cost");
}

// Each array is far shorter than its count, so this also shows that none is read.
static void array_counts(NaviWorld world) {
    static const NaviVec2 flat = {1, 1};
    static const uint32_t index = 0;
    static const float height = 0;
    NaviShape shape;
    NaviProfile profile;
    NaviNextPoint next;
    REFUSED(navi_shape_create_convex(&ORIGIN, NAVI_MAX_OUTLINE_POINTS + 1, &shape), LIMIT_EXCEEDED, "points");
    REFUSED(navi_shape_create_polygon(0, &flat, NAVI_MAX_OUTLINE_POINTS + 1, NULL, 0, &shape), LIMIT_EXCEEDED, "points");
    REFUSED(navi_shape_create_chain(0, &flat, UINT32_MAX, 0, &shape), LIMIT_EXCEEDED, "points");
    REFUSED(navi_shape_create_mesh(&ORIGIN, NAVI_MAX_MESH_VERTICES + 1, NULL, 0, &shape), LIMIT_EXCEEDED, "vertices");
    REFUSED(navi_shape_create_mesh(&ORIGIN, 1, &index, 3 * NAVI_MAX_MESH_VERTICES + 3, &shape), LIMIT_EXCEEDED, "triangles");
    REFUSED(navi_shape_create_heightfield(&flat, 2, &height, NAVI_MAX_HEIGHT_SAMPLES + 2, NULL, 0, &shape), LIMIT_EXCEEDED,
            "heights");
    REFUSED(navi_route_next_batch(world, &(NaviQuery){.struct_size = sizeof(NaviQuery)}, NAVI_MAX_BATCH + 1, &next),
            LIMIT_EXCEEDED, "queries");
    NaviProfileOptions options = {sizeof options, .ignored_obstacles = &world, .ignored_obstacle_count = UINT32_MAX};
    REFUSED(navi_profile_add(world, &options, &profile), LIMIT_EXCEEDED, "ignored_obstacles");
}

static void profile_count(NaviWorld world) {
    NaviProfile profile;
    for (int i = 0; i < NAVI_MAX_PROFILES; i++) OK(navi_profile_add(world, NULL, &profile));
    CHECK(navi_profile_add(world, NULL, &profile) == NAVI_ERROR_LIMIT_EXCEEDED);
    OK(navi_profile_remove(world, profile));
    OK(navi_profile_add(world, NULL, &profile));
}

static void world_count(void) {
    static NaviWorld worlds[NAVI_MAX_WORLDS];
    for (int i = 0; i < NAVI_MAX_WORLDS; i++) worlds[i] = new_world();
    REFUSED(navi_world_create(&(NaviWorld){0}), LIMIT_EXCEEDED, "worlds");
    for (int i = 0; i < NAVI_MAX_WORLDS; i++) OK(navi_world_destroy(worlds[i]));
}

static NaviVec3 on_a_grid(int index) { return vec((float)(index % 2048), 0, (float)(index / 2048)); }

static void a_full_world(void) {
    static NaviWaypoint waypoints[NAVI_MAX_WAYPOINTS];
    NaviWorld world = new_world();
    NaviShape ball;
    OK(navi_shape_create_sphere(0.1f, &ball));
    for (int i = 0; i < NAVI_MAX_OBSTACLES; i++) OK(navi_obstacle_add(world, ball, &(NaviPose){.position = on_a_grid(i)}, 0, NULL));
    CHECK(navi_obstacle_add(world, ball, &AT_ORIGIN, 0, NULL) == NAVI_ERROR_LIMIT_EXCEEDED);
    for (int i = 0; i < NAVI_MAX_WAYPOINTS; i++) waypoints[i] = add_waypoint(world, on_a_grid(i));
    CHECK(navi_waypoint_add(world, &ORIGIN, 0, NULL) == NAVI_ERROR_LIMIT_EXCEEDED);
    for (int i = 0; i < NAVI_MAX_LINKS; i++) {
        OK(navi_link_add(world, waypoints[i % NAVI_MAX_WAYPOINTS], waypoints[(i + 1) % NAVI_MAX_WAYPOINTS], NULL, NULL));
    }
    CHECK(navi_link_add(world, waypoints[0], waypoints[1], NULL, NULL) == NAVI_ERROR_LIMIT_EXCEEDED);
    OK(navi_shape_destroy(ball));
    OK(navi_world_destroy(world));
}

int main(int count, char **arguments) {
    int full = count > 1 && strcmp(arguments[1], "full") == 0;
    cap(RLIMIT_AS, full ? (rlim_t)8 << 30 : 256 << 20);
    cap(RLIMIT_CPU, full ? 300 : 10);
    NaviWorld world = new_world();
    values(world);
    array_counts(world);
    profile_count(world);
    OK(navi_world_destroy(world));
    if (full) {
        world_count();
        a_full_world();
    }
    return 0;
}
