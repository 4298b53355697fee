// A program written for ABI version 1, with that version's header. Every later library must run it. Never edit it.
#include <stdio.h>

#include "navi.h"

#define EXPECT(condition) \
    if (!(condition)) return fprintf(stderr, "line %d: %s\n", __LINE__, navi_error_get_message()), 1
#define CALL(call) EXPECT((call) == NAVI_OK)

int main(void) {
    NaviWorld world;
    NaviShape box;
    NaviObstacle wall;
    NaviWaypoint near, far, buried;
    NaviLink link;
    NaviProfile profile;
    EXPECT(navi_abi_version() >= NAVI_ABI_VERSION);
    CALL(navi_world_create(&world));
    CALL(navi_shape_create_box(&(NaviVec3){0.5f, 1, 2}, &box));
    CALL(navi_obstacle_add(world, box, &(NaviPose){.position = {0, 50, 0}}, 4, &wall));
    CALL(navi_shape_destroy(box));
    CALL(navi_waypoint_add(world, &(NaviVec3){0, 0, 0}, 0, &near));
    CALL(navi_waypoint_add(world, &(NaviVec3){0, 0, 0}, 0, &far));
    CALL(navi_waypoint_add(world, &(NaviVec3){5, 0, 0}, 0, &buried));

    // Arrays have two items, so that their strides are tested.
    NaviObstacleMove walls[] = {{40, {.position = {0, 9, 0}}, wall}, {40, {.position = {5, 0, 0}}, wall}};
    NaviWaypointMove moves[] = {{24, {3, 0, 4}, near}, {24, {7, 0, 4}, far}};
    NaviLinkOptions door = {sizeof door, NAVI_LINK_HAS_COST, 1, 2};
    NaviProfileOptions options = {.struct_size = sizeof options, .radius = 0.25f, .max_link = 6, .tag_costs[2] = 2};
    CALL(navi_obstacle_move_batch(world, walls, 2));
    CALL(navi_waypoint_move_batch(world, moves, 2));
    CALL(navi_link_add(world, near, far, &door, &link));
    CALL(navi_profile_add(world, &options, &profile));

    NaviCast casts[] = {{36, {0, 0, 0}, {9, 0, 0}, 0, 0}, {36, {0, 0, 0}, {9, 0, 0}, 0, 1 << 4}};
    NaviHit hit;
    uint8_t blocked[2];
    CALL(navi_cast_first(world, casts, &hit));
    CALL(navi_cast_any_batch(world, casts, 2, blocked));
    EXPECT(hit.obstacle == wall && hit.distance > 4.49f && hit.distance < 4.51f && blocked[0] && !blocked[1]);

    NaviQuery queries[] = {{56, 0, {0, 0, 0}, {10, 0, 0}, 0, 0, profile}, {56, 0, {0, 0, 0}, {0, 0, 0}, near, far, profile}};
    NaviRoute routes[2];
    NaviRoutePoint points[6];
    NaviNextPoint next[2];
    NaviStepResult steps[2];
    uint32_t count;
    CALL(navi_route_find_batch(world, queries, 2, routes, points, 6, &count));
    EXPECT(routes[0].outcome.status == NAVI_ROUTE_FOUND && routes[0].outcome.cost > 11.99f && routes[0].outcome.cost < 12.01f);
    EXPECT(count == 6 && routes[1].first_point == 4 && points[1].waypoint == near && points[2].link == link);
    CALL(navi_route_next_batch(world, queries, 2, next));
    EXPECT(next[0].point.z == 4 && next[1].link == link && next[1].flags & NAVI_NEXT_IS_LAST);
    CALL(navi_route_step_batch(world, queries, (NaviVec3[]){{1, 0, 0}, {0, 0, 1}}, 2, steps));
    EXPECT(steps[0].position.x == 1 && steps[0].next.waypoint == near && steps[1].position.z == 5);

    NaviReached reached[2];
    NaviWaypointProblem problem;
    CALL(navi_waypoint_find_within(world, NULL, near, 3, profile, reached, 2, &count));
    EXPECT(count == 2 && reached[1].waypoint == far);
    CALL(navi_waypoint_find_problems(world, profile, &problem, 1, &count));
    EXPECT(problem.waypoint == buried && problem.obstacle == wall && problem.problem == NAVI_PROBLEM_BURIED);

    CALL(navi_world_destroy(world));
    EXPECT(navi_world_destroy(world) == NAVI_ERROR_STALE_HANDLE);
    return 0;
}
