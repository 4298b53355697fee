// A seeded level with every kind of shape and link, and a profile for every kind of motion and search.
#ifndef LEVEL_H
#define LEVEL_H

#include "check.h"
#include "random.h"

enum { LEVEL_PROPS = 24, LEVEL_WAYPOINTS = 40, LEVEL_SAMPLES = 9 };

static const NaviProfileOptions LEVEL_PROFILES[] = {
    {.motion = NAVI_MOTION_FLY},
    {.motion = NAVI_MOTION_FLY, .radius = 0.3f, .max_link = 20, .tag_costs = {1, 2.5f, 0.5f}},
    {.motion = NAVI_MOTION_FLY, .flags = NAVI_PROFILE_NO_SIGHT},
    {.motion = NAVI_MOTION_FLY, .strategy = NAVI_STRATEGY_GREEDY},
    {.motion = NAVI_MOTION_FLY, .flags = NAVI_PROFILE_CORNERS, .radius = 0.3f},
    {.motion = NAVI_MOTION_XZ, .level = 0.6f, .height = 1},
    {.motion = NAVI_MOTION_XZ, .level = 0.6f, .height = 1, .flags = NAVI_PROFILE_CORNERS},
    {.motion = NAVI_MOTION_XZ, .level = 0.6f, .height = 1, .flags = NAVI_PROFILE_CORNERS, .radius = 0.4f},
    {.motion = NAVI_MOTION_XY, .level = -3, .height = 6, .flags = NAVI_PROFILE_CORNERS, .radius = 0.2f},
    {.motion = NAVI_MOTION_WALK, .height = 1.8f, .radius = 0.3f},
    {.motion = NAVI_MOTION_WALK, .height = 1.8f, .radius = 0.3f, .flags = NAVI_PROFILE_CORNERS},
};

enum { LEVEL_PROFILE_COUNT = sizeof LEVEL_PROFILES / sizeof LEVEL_PROFILES[0] };

typedef struct Level {
    Random random;
    NaviWorld world;
    NaviObstacle props[LEVEL_PROPS];
    NaviWaypoint waypoints[LEVEL_WAYPOINTS];
    NaviProfile profiles[LEVEL_PROFILE_COUNT];
} Level;

// Just above the ground.
static inline NaviVec3 level_point(Level *level) {
    return point_between(&level->random, vec(-15, 0.45f, -15), vec(15, 0.55f, 15));
}

static inline NaviPose level_pose(Level *level) {
    NaviVec3 position = level_point(level);
    NaviVec3 turn = point_between(&level->random, vec(-0.1f, -1, -0.1f), vec(0.1f, 1, 0.1f));
    return (NaviPose){position, {turn.x, turn.y, turn.z, 1}};
}

static inline NaviQuery level_query(Level *level, uint32_t profile) {
    NaviVec3 from = level_point(level);
    NaviQuery query = query_of(from, level_point(level), level->profiles[profile]);
    query.flags = below(&level->random, 2) * NAVI_QUERY_PARTIAL;
    return query;
}

static inline NaviShape level_shape(Level *level, uint32_t kind) {
    static const uint32_t triangles[] = {0, 1, 2, 1, 2, 3, 2, 3, 4, 5, 6, 7};
    NaviVec3 points[8];
    NaviVec2 outline[8];
    for (uint32_t i = 0; i < 8; i++) {
        points[i] = point_between(&level->random, vec(-2, -1, -2), vec(2, 3, 2));
        outline[i] = (NaviVec2){points[i].x, points[i].z};
    }
    float size = between(&level->random, 0.5f, 1.5f);
    NaviShape shape = 0;
    switch (kind % 8) {
    case 0: OK(navi_shape_create_sphere(size, &shape)); break;
    case 1: OK(navi_shape_create_capsule(size, 1, &shape)); break;
    case 2: OK(navi_shape_create_convex(points, 8, &shape)); break;
    case 3: OK(navi_shape_create_mesh(points, 8, triangles, COUNT(triangles), &shape)); break;
    case 4: OK(navi_shape_create_polygon(NAVI_PLANE_XZ, outline, 5, NULL, 0, &shape)); break;
    case 5: OK(navi_shape_create_chain(NAVI_PLANE_XZ, outline, 3, 0, &shape)); break;
    default: OK(navi_shape_create_box(&(NaviVec3){2 * size, 2, 0.2f}, &shape));
    }
    return shape;
}

static inline Level new_level(uint64_t seed) {
    Level level = {.random = {seed}, .world = new_world()};

    float heights[LEVEL_SAMPLES * LEVEL_SAMPLES];
    for (uint32_t i = 0; i < COUNT(heights); i++) heights[i] = between(&level.random, 0, 0.15f);
    NaviShape ground;
    OK(navi_shape_create_heightfield(&(NaviVec2){36, 36}, LEVEL_SAMPLES, heights, COUNT(heights), NULL, 0, &ground));
    place(level.world, ground, (NaviPose){.position = {-18, 0, -18}});

    for (uint32_t i = 0; i < LEVEL_PROPS; i++) {
        NaviShape shape = level_shape(&level, i);
        level.props[i] = place(level.world, shape, level_pose(&level));
    }
    for (uint32_t i = 0; i < LEVEL_WAYPOINTS; i++) {
        NaviVec3 position = level_point(&level);
        OK(navi_waypoint_add(level.world, &position, i % 3, &level.waypoints[i]));
    }
    for (uint32_t i = 1; i < LEVEL_WAYPOINTS; i++) {
        NaviLinkOptions options = {.struct_size = sizeof options, .flags = NAVI_LINK_BOTH_WAYS, .cost = i % 20 ? 0 : 4};
        OK(navi_link_add(level.world, level.waypoints[below(&level.random, i)], level.waypoints[i], &options, NULL));
    }
    for (uint32_t i = 0; i < LEVEL_PROFILE_COUNT; i++) level.profiles[i] = add_profile(level.world, LEVEL_PROFILES[i]);
    return level;
}

static inline void level_move_a_prop(Level *level) {
    NaviPose pose = level_pose(level);
    OK(navi_obstacle_move(level->world, level->props[below(&level->random, LEVEL_PROPS)], &pose));
}

// Of every profile in turn. The first ones go to points, and the rest after those and after waypoints.
static inline void level_add_agents(Level *level, NaviAgent *agents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        NaviAgentOptions options = {.struct_size = sizeof options, .profile = level->profiles[i % LEVEL_PROFILE_COUNT]};
        NaviVec3 from = level_point(level), to = level_point(level);
        options.speed = between(&level->random, 2, 6);
        OK(navi_agent_add(level->world, &from, &options, &agents[i]));
        if (i < 2 * LEVEL_PROFILE_COUNT) OK(navi_agent_send(level->world, agents[i], &to));
        else if (i % 4 == 0) OK(navi_agent_follow_agent(level->world, agents[i], agents[i % LEVEL_PROFILE_COUNT]));
        else OK(navi_agent_follow_waypoint(level->world, agents[i], level->waypoints[i % 3]));
    }
}

#endif
