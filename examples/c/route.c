// Finds a route round a wall by way of a waypoint, moves the wall, and asks again.
#include <stdio.h>
#include <stdlib.h>

#include <navi.h>

static void check(NaviStatus status) {
    if (status == NAVI_OK) return;
    fprintf(stderr, "%s: %s\n", navi_status_get_name(status), navi_error_get_message());
    exit(1);
}

static void print_route(NaviWorld world) {
    NaviQuery query = {.struct_size = sizeof query, .from = {0, 0, 0}, .to = {10, 0, 0}};
    NaviRoute route;
    NaviRoutePoint points[16];
    check(navi_route_find(world, &query, &route, points, 16));

    printf("%.2f m:", route.outcome.length);
    for (uint32_t i = 0; i < route.point_count; i++) {
        printf(" (%g, %g, %g)", points[i].position.x, points[i].position.y, points[i].position.z);
    }
    printf("\n");
}

int main(void) {
    if (navi_abi_version() < NAVI_ABI_VERSION) {
        fprintf(stderr, "The Navi library is older than its header.\n");
        return 1;
    }

    NaviWorld world;
    check(navi_world_create(&world));

    NaviShape box;
    NaviObstacle wall;
    check(navi_shape_create_box(&(NaviVec3){0.5f, 1, 2}, &box));
    check(navi_obstacle_add(world, box, &(NaviPose){.position = {5, 0, 0}}, 0, &wall));
    check(navi_shape_destroy(box));
    check(navi_waypoint_add(world, &(NaviVec3){5, 0, 4}, 0, NULL));
    print_route(world);

    check(navi_obstacle_move(world, wall, &(NaviPose){.position = {5, 0, -9}}));
    print_route(world);

    check(navi_world_destroy(world));
    return 0;
}
