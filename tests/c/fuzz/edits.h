// Random edits.
#ifndef FUZZ_EDITS_H
#define FUZZ_EDITS_H

#include "shapes.h"

static void add_any_obstacle(Fuzzer *f, NaviWorld world) {
    Text text = {.length = 0};
    NaviShape shape = any_shape(f, &text);
    NaviPose pose = any_pose(f);
    uint32_t layer = any_index(f, 3);
    NaviObstacle obstacle;
    int is_area = one_in(&f->random, 4);
    if (accepted(f, (is_area ? navi_area_add : navi_obstacle_add)(world, shape, OR_NULL(f, &pose), layer, &obstacle))) {
        remember(f, OBSTACLE, obstacle);
        SCRIPT("%s, \"id\": " ID ", \"%s\": %u", text.letters, obstacle, is_area ? "area" : "layer", layer);
        script_move(obstacle, pose);
    }
    accepted(f, navi_shape_destroy(shape));
}

static void change_any_obstacle(Fuzzer *f, NaviWorld world) {
    NaviObstacle obstacle = any_handle(f, OBSTACLE);
    NaviPose pose = any_pose(f);
    uint32_t value = any_index(f, 3);
    switch (below(&f->random, 9)) {
    case 8:
        if (!accepted(f, (one_in(&f->random, 2) ? navi_area_set_tag : navi_obstacle_set_one_way)(world, obstacle, value))) break;
        SCRIPT("\"prepare\", \"note\": \"%" PRIx64 " gets the tag, or one_way, %u\"", obstacle, value);
        break;
    case 0:
        if (accepted(f, navi_obstacle_remove(world, obstacle))) SCRIPT("\"remove\", \"id\": " ID, obstacle);
        break;
    case 1:
        if (!accepted(f, navi_obstacle_enable(world, obstacle, value))) break;
        SCRIPT("\"enable\", \"id\": " ID ", \"on\": %s", obstacle, truth(value));
        break;
    case 2:
        if (!accepted(f, navi_obstacle_set_layer(world, obstacle, value))) break;
        SCRIPT("\"prepare\", \"note\": \"%" PRIx64 " goes to layer %u\"", obstacle, value);
        break;
    case 3: {
        Text text = {.length = 0};
        NaviShape shape = any_shape(f, &text);
        if (accepted(f, navi_obstacle_reshape(world, obstacle, shape)) &&
            accepted(f, navi_obstacle_get_pose(world, obstacle, &pose))) {
            SCRIPT("\"remove\", \"id\": " ID, obstacle);
            SCRIPT("%s, \"id\": " ID, text.letters, obstacle);
            script_move(obstacle, pose);
        }
        accepted(f, navi_shape_destroy(shape));
        break;
    }
    default:
        if (accepted(f, navi_obstacle_move(world, obstacle, OR_NULL(f, &pose)))) script_move(obstacle, pose);
    }
}

static void add_any_waypoint(Fuzzer *f, NaviWorld world) {
    NaviVec3 position = any_point(f);
    uint32_t tag = any_index(f, 3);
    NaviWaypoint waypoint;
    if (!accepted(f, navi_waypoint_add(world, OR_NULL(f, &position), tag, &waypoint))) return;
    remember(f, WAYPOINT, waypoint);
    SCRIPT("\"waypoint\", \"id\": " ID ", \"at\": " POINT ", \"tag\": %u", waypoint, XYZ(position), tag);
}

static void change_any_waypoint(Fuzzer *f, NaviWorld world) {
    NaviWaypoint waypoint = any_handle(f, WAYPOINT);
    NaviVec3 position = any_point(f);
    uint32_t value = any_index(f, 3);
    switch (below(&f->random, 7)) {
    case 0:
        if (accepted(f, navi_waypoint_remove(world, waypoint))) SCRIPT("\"remove\", \"id\": " ID, waypoint);
        break;
    case 1:
        if (!accepted(f, navi_waypoint_enable(world, waypoint, value))) break;
        SCRIPT("\"enable\", \"id\": " ID ", \"on\": %s", waypoint, truth(value));
        break;
    case 2: accepted(f, navi_waypoint_set_tag(world, waypoint, value)); break;
    case 3: accepted(f, navi_waypoint_get_position(world, waypoint, OR_NULL(f, &position))); break;
    default:
        if (!accepted(f, navi_waypoint_move(world, waypoint, &position))) break;
        SCRIPT("\"move\", \"id\": " ID ", \"at\": " POINT, waypoint, XYZ(position));
    }
}

static void move_many(Fuzzer *f, NaviWorld world) {
    uint32_t count = below(&f->random, 4);
    NaviObstacleMove *obstacles = NEW_ARRAY(NaviObstacleMove, count);
    NaviWaypointMove *waypoints = NEW_ARRAY(NaviWaypointMove, count);
    for (uint32_t i = 0; i < count; i++) {
        obstacles[i] = (NaviObstacleMove){any_struct_size(f, sizeof *obstacles), any_pose(f), any_handle(f, OBSTACLE)};
        waypoints[i] = (NaviWaypointMove){any_struct_size(f, sizeof *waypoints), any_point(f), any_handle(f, WAYPOINT)};
    }
    if (accepted(f, navi_obstacle_move_batch(world, OR_NULL(f, obstacles), count))) {
        for (uint32_t i = 0; i < count; i++) script_move(obstacles[i].obstacle, obstacles[i].pose);
    }
    if (accepted(f, navi_waypoint_move_batch(world, waypoints, count))) {
        for (NaviWaypointMove *move = waypoints; move < waypoints + count; move++) {
            SCRIPT("\"move\", \"id\": " ID ", \"at\": " POINT, move->waypoint, XYZ(move->position));
        }
    }
    free(obstacles);
    free(waypoints);
}

static void edit_any_link(Fuzzer *f, NaviWorld world) {
    NaviLink link = any_handle(f, LINK);
    NaviWaypoint from = any_handle(f, WAYPOINT), to = any_handle(f, WAYPOINT);
    NaviLinkOptions options = {any_struct_size(f, sizeof options), any_index(f, 4), 0, any_index(f, 3)};
    uint32_t on = below(&f->random, 2);
    Text cost = {.length = 0};
    switch (below(&f->random, 6)) {
    case 0:
        if (accepted(f, navi_link_remove(world, link))) SCRIPT("\"remove\", \"id\": " ID, link);
        break;
    case 1:
        if (accepted(f, navi_link_enable(world, link, on))) SCRIPT("\"enable\", \"id\": " ID ", \"on\": %s", link, truth(on));
        break;
    default:
        if (options.flags & NAVI_LINK_HAS_COST) append(&cost, ", \"cost\": %.9g", options.cost = any_size(f, 20));
        if (!accepted(f, navi_link_add(world, from, to, &options, &link))) break;
        remember(f, LINK, link);
        SCRIPT("\"link\", \"id\": " ID ", \"from\": " ID ", \"to\": " ID ", \"both\": %s, \"tag\": %u%s", link, from, to,
               truth(options.flags & NAVI_LINK_BOTH_WAYS), options.tag, cost.letters);
    }
}

static void edit_any_profile(Fuzzer *f, NaviWorld world) {
    NaviProfile profile = any_handle(f, PROFILE);
    NaviObstacle ignored = any_handle(f, OBSTACLE);
    NaviProfileOptions options = any_profile(f);
    options.ignored_obstacle_count = one_in(&f->random, 8);
    options.ignored_obstacles = OR_NULL(f, &ignored);
    switch (below(&f->random, 10)) {
    case 0: accepted(f, navi_profile_remove(world, profile)); break;
    case 1:
    case 2:
        if (accepted(f, navi_profile_update(world, profile, &options))) script_profile(profile, &options);
        break;
    default:
        if (!accepted(f, navi_profile_add(world, &options, OR_NULL(f, &profile)))) break;
        remember(f, PROFILE, profile);
        script_profile(profile, &options);
    }
}

// None of this may change an answer.
static void tune(Fuzzer *f, NaviWorld world) {
    static const uint64_t budgets[] = {0, 2000, 100000, 32 << 20};
    uint64_t bytes;
    switch (below(&f->random, 12)) {
    case 0:
        SCRIPT("%s", "\"prepare\"");
        accepted(f, navi_world_prepare(world));
        break;
    case 1:
    case 2: accepted(f, navi_world_set_threads(world, any_index(f, 4))); break;
    case 3:
    case 4:
    case 5: accepted(f, navi_world_set_cache_budget(world, budgets[below(&f->random, COUNT(budgets))])); break;
    default: accepted(f, navi_world_get_cache_bytes(world, OR_NULL(f, &bytes)));
    }
}

#endif
