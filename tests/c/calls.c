// Every call of the C API does what the header says.
#include <float.h>

#include "check.h"

static const NaviVec3 START = {0, 0, 0}, GOAL = {10, 0, 0}, BESIDE = {5, 0, 4}, MIDDLE = {5, 0, 0};
static const NaviVec3 WALL = {0.5f, 1, 2};

static int is_blocked(NaviWorld world, NaviCast cast) {
    uint8_t blocked;
    OK(navi_cast_any(world, &cast, &blocked));
    return blocked;
}

static int near(float value, float expected) { return value > expected - 0.01f && value < expected + 0.01f; }

// How far a cast goes before it meets the shape, placed at MIDDLE, or -1.
static float distance_to(NaviShape shape, NaviVec3 from, NaviVec3 to) {
    NaviWorld world = new_world();
    NaviObstacle obstacle = place(world, shape, (NaviPose){.position = MIDDLE});
    NaviCast cast = cast_of(from, to);
    NaviHit hit;
    OK(navi_cast_first(world, &cast, &hit));
    OK(navi_world_destroy(world));
    return hit.obstacle == obstacle ? hit.distance : -1;
}

static void each_shape_is_where_it_was_put(NaviWorld world) {
    (void)world;
    static const NaviVec3 points[] = {{-1, -1, -1}, {-1, -1, 2}, {-1, 2, -1}, {2, 0, 0}};
    static const NaviVec2 rings[] = {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const float heights[] = {0, 0, 0, 0, 0, 0};
    NaviShape shape, derived;

    OK(navi_shape_create_box(&WALL, &shape));
    OK(navi_shape_create_scaled(shape, &(NaviVec3){-4, 1, 1}, &derived));
    CHECK(near(distance_to(shape, START, GOAL), 4.5f) && near(distance_to(derived, START, GOAL), 3));
    OK(navi_shape_create_sphere(2, &shape));
    CHECK(near(distance_to(shape, START, GOAL), 3));
    OK(navi_shape_create_capsule(1, 3, &shape));
    CHECK(near(distance_to(shape, vec(5, 9, 0), MIDDLE), 5));
    OK(navi_shape_create_convex(points, 4, &shape));
    CHECK(near(distance_to(shape, START, GOAL), 4));
    OK(navi_shape_create_mesh(points, 4, (uint32_t[]){0, 1, 2}, 3, &shape));
    CHECK(near(distance_to(shape, GOAL, START), 6));
    for (int x = 0; x < 2; x++) {
        OK(navi_shape_create_heightfield(&(NaviVec2){4, 1}, 3, heights, 6, (uint8_t[]){0, 7}, 2, &shape));
        CHECK(near(distance_to(shape, vec(6 + 2 * x, 3, 0.5f), vec(6 + 2 * x, -3, 0.5f)), x ? -1 : 3));
    }
    OK(navi_shape_create_polygon(NAVI_PLANE_XZ, rings, 8, (uint32_t[]){4, 4}, 2, &shape));
    CHECK(near(distance_to(shape, vec(5, 50, 0), vec(10, 50, 0)), 1));
    OK(navi_shape_create_polygon(NAVI_PLANE_XY, rings, 4, NULL, 0, &shape));
    CHECK(near(distance_to(shape, vec(0, 0, 50), vec(10, 0, 50)), 2));
    for (uint32_t closed = 0; closed < 2; closed++) {
        OK(navi_shape_create_chain(NAVI_PLANE_XZ, rings, 4, closed, &shape));
        OK(navi_shape_create_rounded(shape, 0.5f, &derived));
        CHECK(near(distance_to(shape, START, GOAL), closed ? 2 : 8));
        CHECK(near(distance_to(derived, START, GOAL), closed ? 1.5f : 7.5f));
    }
}

static void obstacle_edits_show_at_once(NaviWorld world) {
    NaviObstacle wall = add_box(world, MIDDLE, WALL), found;
    NaviCast cast = cast_of(START, GOAL);
    cast.ignored_layers = 1 << 3;
    CHECK(is_blocked(world, cast));
    OK(navi_obstacle_find_between(world, &START, &GOAL, 0, &found));
    CHECK(found == wall);
    OK(navi_obstacle_enable(world, wall, 0));
    CHECK(!is_blocked(world, cast));
    OK(navi_obstacle_enable(world, wall, 2));
    OK(navi_obstacle_set_layer(world, wall, 3));
    CHECK(!is_blocked(world, cast) && is_blocked(world, cast_of(START, GOAL)));

    NaviObstacleMove move = {sizeof move, {.position = BESIDE}, wall};
    NaviPose pose;
    OK(navi_obstacle_move_batch(world, &move, 1));
    OK(navi_obstacle_get_pose(world, wall, &pose));
    CHECK(same(pose.position, BESIDE) && pose.rotation.w == 1);
    cast = cast_of(START, GOAL);
    CHECK(!is_blocked(world, cast));
    cast.radius = 2.5f;
    CHECK(is_blocked(world, cast));

    NaviShape ball;
    OK(navi_shape_create_sphere(4.5f, &ball));
    OK(navi_obstacle_reshape(world, wall, ball));
    OK(navi_shape_destroy(ball));
    CHECK(is_blocked(world, cast_of(START, GOAL)));
    OK(navi_obstacle_remove(world, wall));
    OK(navi_obstacle_find_between(world, &START, &GOAL, 0, &found));
    CHECK(found == 0);
}

static void waypoint_edits_show_at_once(NaviWorld world) {
    NaviObstacle wall = add_box(world, MIDDLE, WALL);
    NaviWaypoint waypoint = add_waypoint(world, MIDDLE), nearest;
    NaviQuery query = query_of(START, GOAL, add_profile(world, (NaviProfileOptions){.closed_tags = 1 << 5}));
    NaviWaypointProblem problem;
    uint32_t count;
    OK(navi_waypoint_find_problems(world, 0, &problem, 1, &count));
    CHECK(count == 1 && problem.waypoint == waypoint && problem.problem == NAVI_PROBLEM_BURIED && problem.obstacle == wall);

    NaviWaypointMove move = {sizeof move, BESIDE, waypoint};
    OK(navi_waypoint_move_batch(world, &move, 1));
    NaviNextPoint next = next_of(world, query);
    CHECK(next.outcome.status == NAVI_ROUTE_FOUND && next.waypoint == waypoint && same(next.point, BESIDE) && !next.flags);

    NaviVec3 position;
    OK(navi_waypoint_move(world, waypoint, &(NaviVec3){5, 0, -4}));
    OK(navi_waypoint_get_position(world, waypoint, &position));
    CHECK(position.z == -4);
    OK(navi_waypoint_set_tag(world, waypoint, 5));
    next = next_of(world, query);
    CHECK(next.outcome.status == NAVI_ROUTE_NONE && next.outcome.reason == NAVI_REASON_START_ISOLATED);
    OK(navi_profile_update(world, query.profile, NULL));
    OK(navi_waypoint_find_nearest(world, &START, query.profile, &nearest));
    CHECK(nearest == waypoint);
    OK(navi_waypoint_enable(world, waypoint, 0));
    OK(navi_waypoint_find_nearest(world, &START, 0, &nearest));
    CHECK(nearest == 0);

    query.flags = NAVI_QUERY_PARTIAL;
    CHECK(next_of(world, query).outcome.status == NAVI_ROUTE_PARTIAL);
    CHECK(next_of(world, query_of(vec(4.6f, 0, 0), START, 0)).outcome.flags == NAVI_OUTCOME_START_MOVED);
    CHECK(next_of(world, query_of(START, vec(4.6f, 0, 0), 0)).outcome.flags == NAVI_OUTCOME_GOAL_MOVED);
}

static void zero_is_the_default_unless_a_flag_says_otherwise(NaviWorld world) {
    NaviQuery query = {.struct_size = sizeof query, .from_waypoint = add_waypoint(world, START)};
    query.to_waypoint = add_waypoint(world, GOAL);
    query.profile = add_profile(world, (NaviProfileOptions){.flags = NAVI_PROFILE_NO_SIGHT});
    static const struct {
        NaviLinkOptions options;
        float cost;
    } links[] = {{{16, 0, 0, 0}, 10}, {{16, 0, 3, 0}, 3}, {{16, NAVI_LINK_HAS_COST, 0, 0}, 0}};
    NaviLink link;
    for (uint32_t i = 0; i < COUNT(links); i++) {
        OK(navi_link_add(world, query.from_waypoint, query.to_waypoint, &links[i].options, &link));
        NaviNextPoint next = next_of(world, query);
        CHECK(next.link == link && near(next.outcome.cost, links[i].cost) && next.flags == NAVI_NEXT_IS_LAST);
        OK(navi_link_enable(world, link, 0));
        CHECK(next_of(world, query).outcome.status == NAVI_ROUTE_NONE);
        OK(navi_link_remove(world, link));
    }

    NaviLinkOptions tagged = {sizeof tagged, NAVI_LINK_BOTH_WAYS, 0, 31};
    OK(navi_link_add(world, query.to_waypoint, query.from_waypoint, &tagged, NULL));
    query.profile = add_profile(world, (NaviProfileOptions){.flags = NAVI_PROFILE_NO_SIGHT, .tag_costs[31] = 2});
    CHECK(near(next_of(world, query).outcome.cost, 20));
    query.profile = add_profile(world, (NaviProfileOptions){.has_tag_costs = 1u << 31});
    CHECK(near(next_of(world, query).outcome.cost, 0));

    NaviProfile no_links = add_profile(world, (NaviProfileOptions){.flags = NAVI_PROFILE_HAS_MAX_LINK});
    CHECK(next_of(world, query_of(vec(0, 1, 0), vec(1, 1, 0), no_links)).outcome.status == NAVI_ROUTE_NONE);
}

static void a_walker_can_have_no_step_and_no_slope(NaviWorld world) {
    NaviObstacle floor = add_box(world, vec(5, -1, 0), vec(7, 1, 2));
    NaviObstacle kerb = add_box(world, GOAL, vec(1, 0.2f, 2));
    NaviProfileOptions walker = {.motion = NAVI_MOTION_WALK, .height = 2};
    NaviQuery query = query_of(START, vec(10, 0.2f, 0), add_profile(world, walker));
    CHECK(next_of(world, query).outcome.status == NAVI_ROUTE_FOUND);
    walker.flags = NAVI_PROFILE_HAS_STEP;
    CHECK(next_of(world, query_of(START, query.to, add_profile(world, walker))).outcome.status == NAVI_ROUTE_NONE);

    OK(navi_obstacle_remove(world, kerb));
    OK(navi_obstacle_move(world, floor, &(NaviPose){{5, -1, 0}, {0.1f, 0, 0, 1}}));
    CHECK(next_of(world, query).outcome.status == NAVI_ROUTE_FOUND);
    walker.flags = NAVI_PROFILE_HAS_SLOPE;
    CHECK(next_of(world, query_of(START, query.to, add_profile(world, walker))).outcome.status == NAVI_ROUTE_NONE);
}

static void a_profile_can_ignore_layers_and_obstacles(NaviWorld world) {
    NaviObstacle wall = add_box(world, MIDDLE, WALL);
    NaviProfileOptions ignoring[] = {{.ignored_layers = 1}, {.ignored_obstacles = &wall, .ignored_obstacle_count = 1}};
    for (uint32_t i = 0; i < COUNT(ignoring); i++) {
        CHECK(same(next_of(world, query_of(START, GOAL, add_profile(world, ignoring[i]))).point, GOAL));
    }
    CHECK(same(next_of(world, query_of(START, GOAL, 0)).point, START));
}

static void a_short_buffer_gets_the_first_items_and_the_size_needed(NaviWorld world) {
    add_box(world, MIDDLE, WALL);
    NaviWaypoint waypoint = add_waypoint(world, BESIDE);
    NaviQuery queries[] = {query_of(START, GOAL, 0), query_of(START, vec(1, 0, 0), 0)};
    NaviRoute routes[2];
    NaviRoutePoint points[5] = {[2].leap = 99, [4].leap = 99};
    uint32_t count;

    REFUSED(navi_route_find(world, queries, routes, NULL, 0), BUFFER_TOO_SMALL, "points");
    CHECK(routes[0].point_count == 3);
    REFUSED(navi_route_find(world, queries, routes, points, 2), BUFFER_TOO_SMALL, "points");
    CHECK(points[1].waypoint == waypoint && points[2].leap == 99);
    REFUSED(navi_route_find_batch(world, queries, 2, routes, points, 4, &count), BUFFER_TOO_SMALL, "points");
    CHECK(count == 5 && routes[1].first_point == 3 && routes[1].point_count == 2 && points[4].leap == 99);
    OK(navi_route_find_batch(world, queries, 2, routes, points, count, &count));
    CHECK(same(points[2].position, GOAL) && same(points[4].position, queries[1].to));

    NaviReached reached;
    add_waypoint(world, vec(0, 0, 9));
    REFUSED(navi_waypoint_find_within(world, &START, 0, FLT_MAX, 0, &reached, 1, &count), BUFFER_TOO_SMALL, "reached");
    CHECK(count == 2 && reached.waypoint == waypoint && near(reached.cost, 6.403f));
    OK(navi_waypoint_find_within(world, NULL, waypoint, 1, 0, &reached, 1, &count));
    CHECK(count == 1 && reached.cost == 0);
}

static void batches_answer_as_single_calls_do(NaviWorld world) {
    enum { ITEMS = 300 };
    add_box(world, MIDDLE, WALL);
    add_waypoint(world, BESIDE);
    // As a later header might lay them out.
    static struct {
        NaviQuery query;
        uint64_t added;
    } grown[ITEMS];
    static NaviCast casts[ITEMS];
    static NaviVec3 moves[ITEMS];
    static NaviNextPoint next[ITEMS];
    static NaviStepResult steps[ITEMS];
    static uint8_t blocked[ITEMS];
    for (uint32_t i = 0; i < ITEMS; i++) {
        grown[i].query = query_of(vec(0, 0, (float)i / 20), GOAL, 0);
        grown[i].query.struct_size = sizeof grown[i];
        casts[i] = cast_of(grown[i].query.from, GOAL);
        moves[i] = vec(6, 0, 0);
    }
    OK(navi_world_set_threads(world, 3));
    OK(navi_cast_any_batch(world, casts, ITEMS, blocked));
    OK(navi_route_next_batch(world, &grown->query, ITEMS, next));
    OK(navi_route_step_batch(world, &grown->query, moves, ITEMS, steps));
    for (uint32_t i = 0; i < ITEMS; i++) {
        NaviQuery query = query_of(grown[i].query.from, GOAL, 0);
        NaviNextPoint single = next_of(world, query);
        NaviStepResult step;
        OK(navi_route_step(world, &query, &moves[i], &step));
        CHECK(blocked[i] == is_blocked(world, casts[i]));
        CHECK(memcmp(&single, &next[i], sizeof single) == 0 && memcmp(&step, &steps[i], sizeof step) == 0);
    }
    CHECK(blocked[0] && steps[0].position.x > 0 && steps[0].position.x < 4.5f);
    CHECK(!blocked[ITEMS - 1] && steps[ITEMS - 1].position.x == 6);
    OK(navi_route_next_batch(world, NULL, 0, NULL));
}

static void caches_fill_and_change_no_answer(NaviWorld world) {
    add_box(world, MIDDLE, WALL);
    for (int z = 3; z < 40; z++) add_waypoint(world, vec(5, 0, (float)z));
    OK(navi_world_prepare(world));
    NaviNextPoint warm = next_of(world, query_of(START, GOAL, 0));
    uint64_t bytes;
    OK(navi_world_get_cache_bytes(world, &bytes));
    CHECK(bytes > 0);
    OK(navi_world_set_cache_budget(world, 0));
    NaviNextPoint starved = next_of(world, query_of(START, GOAL, 0));
    CHECK(memcmp(&warm, &starved, sizeof warm) == 0);
}

static NaviAgentSnapshot after_seconds(NaviWorld world, NaviAgent agent, int seconds) {
    for (int tick = 0; tick < 32 * seconds; tick++) OK(navi_world_tick(world, 1.0f / 32));
    return snapshot_of(world, agent);
}

static int has_arrived_at(NaviAgentSnapshot agent, float x) {
    return agent.state == NAVI_STATE_ARRIVED && agent.position.x > x - 0.02f && agent.position.x < x + 0.02f;
}

static void an_agent_obeys_each_order(NaviWorld world) {
    NaviAgent agent = add_agent(world, START, (NaviAgentOptions){0}), other = add_agent(world, vec(-3, 0, 0), (NaviAgentOptions){0});
    OK(navi_agent_send(world, agent, &GOAL));
    CHECK(snapshot_of(world, agent).state == NAVI_STATE_WAITING);
    CHECK(has_arrived_at(after_seconds(world, agent, 4), GOAL.x));
    OK(navi_agent_follow_waypoint(world, agent, add_waypoint(world, MIDDLE)));
    CHECK(has_arrived_at(after_seconds(world, agent, 3), MIDDLE.x));
    OK(navi_agent_follow_agent(world, agent, other));
    CHECK(has_arrived_at(after_seconds(world, agent, 4), -3));
    OK(navi_agent_remove(world, other));
    CHECK(after_seconds(world, agent, 1).outcome.reason == NAVI_REASON_TARGET_REMOVED);
    OK(navi_agent_stop(world, agent));
    OK(navi_agent_warp(world, agent, &START));
    OK(navi_agent_shove(world, agent, &(NaviVec3){0, 0, 4}));
    NaviAgentSnapshot shoved = after_seconds(world, agent, 1);
    CHECK(shoved.state == NAVI_STATE_IDLE && shoved.position.z > 0.9f && shoved.position.z < 1.2f);

    OK(navi_agent_update(world, agent, &(NaviAgentOptions){sizeof(NaviAgentOptions), .flags = NAVI_AGENT_HAS_SPEED}));
    OK(navi_agent_send_batch(world, &(NaviAgentOrder){sizeof(NaviAgentOrder), NAVI_GOAL_POINT, agent, .point = GOAL}, 1));
    NaviAgentSnapshot held = after_seconds(world, agent, 1);
    CHECK(held.state == NAVI_STATE_MOVING && same(held.position, shoved.position) && same(held.goal, GOAL));
}

static void the_host_may_move_an_agent_and_play_its_links(NaviWorld world) {
    NaviLink link;
    add_box(world, MIDDLE, WALL);
    OK(navi_link_add(world, add_waypoint(world, vec(2, 0, 0)), add_waypoint(world, vec(8, 0, 0)), NULL, &link));
    NaviAgent agent = add_agent(world, START, (NaviAgentOptions){.flags = NAVI_AGENT_HOST_DRIVEN | NAVI_AGENT_MANUAL_LINKS});
    OK(navi_agent_send(world, agent, &GOAL));
    NaviAgentSnapshot snapshot = after_seconds(world, agent, 1);
    CHECK(same(snapshot.position, START) && snapshot.next_position.x > 0);
    for (int tick = 0; tick < 64; tick++) {
        OK(navi_agent_report_batch(world, &(NaviAgentReport){sizeof(NaviAgentReport), snapshot.next_position, agent}, 1));
        OK(navi_world_tick(world, 1.0f / 32));
        snapshot = snapshot_of(world, agent);
    }
    CHECK(snapshot.state == NAVI_STATE_LINK && snapshot.link == link && same(snapshot.corner, vec(8, 0, 0)));
    OK(navi_agent_finish_link(world, agent));
    CHECK(same(snapshot_of(world, agent).position, vec(8, 0, 0)));
}

static void an_area_is_priced_and_each_question_is_answered(NaviWorld world) {
    NaviShape strip;
    NaviObstacle mud, wall = add_box(world, vec(-6, 0, 0), vec(1, 1, 50));
    OK(navi_shape_create_box(&(NaviVec3){1, 1, 50}, &strip));
    OK(navi_area_add(world, strip, &(NaviPose){.position = {2, 0, 0}}, 2, &mud));
    OK(navi_shape_destroy(strip));
    NaviProfileOptions options = {.flags = NAVI_PROFILE_CORNERS, .motion = NAVI_MOTION_XZ, .tag_costs[3] = 5};
    NaviVec3 goals[] = {{4, 0, 0}, {0, 0, 6}};
    NaviQuestion asked[2] = {{.struct_size = sizeof *asked, .kind = NAVI_ASK_CHEAPEST, .point_count = 2, .points = goals}};
    asked->profile = add_profile(world, options);
    NaviFinding found[2];
    OK(navi_ask(world, asked, found));
    CHECK(found->flags == NAVI_FINDING_FOUND && found->goal == 0 && found->distance == 4);

    OK(navi_area_set_tag(world, mud, 3));
    REFUSED(navi_area_set_tag(world, wall, 3), STALE_HANDLE, "area");
    float costs[2];
    OK(navi_ask_costs(world, asked, costs));
    CHECK(costs[0] > 11.99f && costs[0] < 12.01f && costs[1] == 6);
    asked[1] = (NaviQuestion){.struct_size = sizeof *asked, .kind = NAVI_ASK_RAY, .to = {-9, 0, 0}, .profile = asked->profile};
    OK(navi_ask_batch(world, asked, 2, found));
    CHECK(found[0].goal == 1 && found[1].flags & NAVI_FINDING_BLOCKED && found[1].obstacle == wall && found[1].normal.x == 1);
    asked[1].to = vec(2, 0, 0);
    OK(navi_ask_batch(world, asked, 2, found));
    CHECK(found[0].tag == 0 && found[1].flags == NAVI_FINDING_FOUND && found[1].tag == 3);

    NaviRingPoint ring[256];
    uint32_t count;
    asked->limit = 0.5f;
    REFUSED(navi_ask_range(world, asked, ring, 2, &count), BUFFER_TOO_SMALL, "points");
    OK(navi_ask_range(world, asked, ring, count, &count));
    CHECK(count > 8 && ring[count - 1].ring == 0);
    asked->point_count = 0;
    REFUSED(navi_ask(world, asked, found), INVALID_ARGUMENT, "goals");
}

static void a_side_view_walker_jumps_up_through_a_platform(NaviWorld world) {
    add_box(world, vec(0, -1, 0), vec(9, 1, 1));
    OK(navi_obstacle_set_one_way(world, add_box(world, vec(0, 0.9f, 0), vec(20, 0.1f, 1)), 1));
    NaviProfileOptions options = {.flags = NAVI_PROFILE_CORNERS, .motion = NAVI_MOTION_SIDE, .height = 1.6f, .climb = 1};
    NaviQuery query = query_of(vec(0, 0, 0), vec(0, 1, 0), add_profile(world, options));
    CHECK(next_of(world, query).leap == NAVI_LEAP_JUMP);
}

int main(void) {
    void (*const tests[])(NaviWorld) = {
        each_shape_is_where_it_was_put,
        obstacle_edits_show_at_once,
        waypoint_edits_show_at_once,
        zero_is_the_default_unless_a_flag_says_otherwise,
        a_walker_can_have_no_step_and_no_slope,
        a_profile_can_ignore_layers_and_obstacles,
        a_short_buffer_gets_the_first_items_and_the_size_needed,
        batches_answer_as_single_calls_do,
        caches_fill_and_change_no_answer,
        an_area_is_priced_and_each_question_is_answered,
        a_side_view_walker_jumps_up_through_a_platform,
        an_agent_obeys_each_order,
        the_host_may_move_an_agent_and_play_its_links,
    };
    CHECK(navi_abi_version() >= NAVI_ABI_VERSION);
    CHECK(strcmp(navi_status_get_name(NAVI_ERROR_STALE_HANDLE), "NAVI_ERROR_STALE_HANDLE") == 0);
    CHECK(strcmp(navi_status_get_name(-7), "unknown status") == 0);
    for (uint32_t i = 0; i < COUNT(tests); i++) {
        NaviWorld world = new_world();
        tests[i](world);
        OK(navi_world_destroy(world));
    }
    return 0;
}
