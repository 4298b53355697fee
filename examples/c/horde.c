// Forty agents go through a door after a player, and pack round where the player stops.
#include <stdio.h>
#include <stdlib.h>

#include <navi.h>

enum { COUNT = 40, FRAMES = 30 * 60 };

static void check(NaviStatus status) {
    if (status == NAVI_OK) return;
    fprintf(stderr, "%s: %s\n", navi_status_get_name(status), navi_error_get_message());
    exit(1);
}

int main(void) {
    NaviWorld world;
    check(navi_world_create(&world));

    NaviShape wall;
    check(navi_shape_create_box(&(NaviVec3){0.2f, 1, 10}, &wall));
    check(navi_obstacle_add(world, wall, &(NaviPose){.position = {0, 0, 11}}, 0, NULL));
    check(navi_obstacle_add(world, wall, &(NaviPose){.position = {0, 0, -11}}, 0, NULL));
    check(navi_shape_destroy(wall));

    NaviProfileOptions size = {
        .struct_size = sizeof size, .motion = NAVI_MOTION_XZ, .flags = NAVI_PROFILE_CORNERS, .radius = 0.4f};
    NaviAgentOptions options = {.struct_size = sizeof options};
    check(navi_profile_add(world, &size, &options.profile));

    // The game moves the player, and with a priority of 0 nobody pushes it.
    NaviAgentOptions driven = options;
    driven.flags = NAVI_AGENT_HOST_DRIVEN | NAVI_AGENT_HAS_PRIORITY;
    NaviAgentReport player = {.struct_size = sizeof player, .position = {8, 0, -4}};
    check(navi_agent_add(world, &player.position, &driven, &player.agent));

    NaviAgent agents[COUNT];
    for (int i = 0; i < COUNT; i++) {
        NaviVec3 position = {(float)(-4 - i / 8), 0, (float)(i % 8 - 4)};
        check(navi_agent_add(world, &position, &options, &agents[i]));
        check(navi_agent_follow_agent(world, agents[i], player.agent));
    }

    NaviAgentSnapshot snapshots[COUNT];
    for (int frame = 0; frame < FRAMES; frame++) {
        if (player.position.z < 4) player.position.z += 2.0f / 60;
        check(navi_agent_report_batch(world, &player, 1));
        check(navi_world_tick(world, 1.0f / 60));
        // A game would draw each at its snapshot's position.
        check(navi_agent_get_batch(world, agents, COUNT, snapshots));
    }

    int arrived = 0;
    for (int i = 0; i < COUNT; i++) arrived += snapshots[i].state == NAVI_STATE_ARRIVED;
    printf("%d of %d agents arrived\n", arrived, COUNT);
    check(navi_world_destroy(world));
    return 0;
}
