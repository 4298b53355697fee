// Random agents, orders and ticks. What a tick reports must be well formed.
#ifndef FUZZ_AGENTS_H
#define FUZZ_AGENTS_H

#include "queries.h"

static NaviAgentOptions any_agent_options(Fuzzer *f) {
    NaviAgentOptions options = {.struct_size = any_struct_size(f, sizeof options)};
    options.flags = one_in(&f->random, 3) ? any_index(f, 128) : 0;
    if (!one_in(&f->random, 8)) options.profile = any_handle(f, PROFILE);
    options.speed = any_size(f, 12);
    options.acceleration = any_size(f, 40);
    options.stopping_distance = one_in(&f->random, 3) ? any_size(f, 3) : 0;
    options.priority = any_index(f, 100);
    options.group = any_index(f, 2);
    options.ignored_groups = below(&f->random, 8) & 2;
    options.lead_time = one_in(&f->random, 4) ? any_number(f, 0, 0.1f) : 0;
    return options;
}

static NaviAgentOrder any_order(Fuzzer *f, NaviAgent agent) {
    NaviAgentOrder order = {.struct_size = any_struct_size(f, sizeof order), .agent = agent};
    order.goal = one_in(&f->random, 2) ? NAVI_GOAL_POINT : any_index(f, 4);
    order.target = any_handle(f, order.goal == NAVI_GOAL_AGENT ? AGENT : WAYPOINT);
    order.point = any_point(f);
    return order;
}

// Now and then a group in one place: enough to keep corridors, or to be shared among threads.
static void add_any_agents(Fuzzer *f, NaviWorld world) {
    NaviAgentOptions options = any_agent_options(f);
    NaviVec3 position = any_point(f);
    NaviAgentOrder order = any_order(f, 0);
    for (uint32_t count = one_in(&f->random, 400) ? 260 : one_in(&f->random, 8) ? 9 : 1; count > 0; count--) {
        if (!accepted(f, navi_agent_add(world, OR_NULL(f, &position), OR_NULL(f, &options), &order.agent))) return;
        remember(f, AGENT, order.agent);
        script_agent(order.agent, position, &options);
        if (accepted(f, navi_agent_send_batch(world, &order, 1))) script_order(&order);
    }
}

static void order_any_agent(Fuzzer *f, NaviWorld world) {
    NaviAgent agent = any_handle(f, AGENT);
    NaviAgentOptions options = any_agent_options(f);
    NaviAgentOrder order = any_order(f, agent);
    NaviVec3 velocity = any_offset(f, 20);
    NaviStatus status;
    switch (below(&f->random, 8)) {
    case 0:
        if (accepted(f, navi_agent_remove(world, agent))) SCRIPT("\"remove\", \"id\": " ID, agent);
        break;
    case 1:
        if (!accepted(f, navi_agent_warp(world, agent, OR_NULL(f, &order.point)))) break;
        SCRIPT("\"move\", \"id\": " ID ", \"at\": " POINT, agent, XYZ(order.point));
        break;
    case 2: accepted(f, navi_agent_update(world, agent, OR_NULL(f, &options))); break;
    case 3: accepted(f, navi_agent_shove(world, agent, OR_NULL(f, &velocity))); break;
    case 4: accepted(f, navi_agent_finish_link(world, agent)); break;
    default:
        status = order.goal == NAVI_GOAL_NONE       ? navi_agent_stop(world, agent)
                 : order.goal == NAVI_GOAL_POINT    ? navi_agent_send(world, agent, OR_NULL(f, &order.point))
                 : order.goal == NAVI_GOAL_WAYPOINT ? navi_agent_follow_waypoint(world, agent, order.target)
                 : order.goal == NAVI_GOAL_AGENT    ? navi_agent_follow_agent(world, agent, order.target)
                                                    : navi_agent_send_batch(world, &order, 1);
        if (accepted(f, status)) script_order(&order);
    }
}

static void check_snapshot(const NaviAgentSnapshot *agent) {
    CHECK(is_finite(agent->position) && is_finite(agent->velocity) && is_finite(agent->next_position));
    CHECK(is_finite(agent->desired_velocity) && is_finite(agent->goal) && is_finite(agent->corner));
    CHECK(isfinite(agent->outcome.length) && agent->outcome.length >= 0 && isfinite(agent->outcome.cost));
    CHECK(agent->state <= NAVI_STATE_NO_ROUTE && (agent->state == NAVI_STATE_LINK) == (agent->link || agent->leap));
    CHECK(agent->state != NAVI_STATE_NO_ROUTE || agent->outcome.reason != NAVI_REASON_NONE);
}

// A few frames, in which the host reports some bodies where they were sent and some anywhere.
static void play_any_frames(Fuzzer *f, NaviWorld world) {
    uint32_t count = below(&f->random, 5);
    NaviAgent *agents = NEW_ARRAY(NaviAgent, count);
    NaviAgentSnapshot *snapshots = NEW_ARRAY(NaviAgentSnapshot, count);
    NaviAgentReport *reports = NEW_ARRAY(NaviAgentReport, count);
    for (uint32_t i = 0; i < count; i++) agents[i] = any_handle(f, AGENT);
    for (uint32_t frames = 1 + below(&f->random, 6); frames > 0; frames--) {
        float dt = one_in(&f->random, 60) ? odd_number(f) : between(&f->random, 0, one_in(&f->random, 30) ? 1 : 0.1f);
        if (isfinite(dt) && dt >= 0 && dt <= NAVI_MAX_TICK) SCRIPT("\"tick\", \"dt\": %.9g", dt);
        accepted(f, navi_world_tick(world, dt));
        if (!accepted(f, navi_agent_get_batch(world, OR_NULL(f, agents), count, OR_NULL(f, snapshots)))) continue;
        for (uint32_t i = 0; i < count; i++) {
            check_snapshot(&snapshots[i]);
            NaviVec3 position = one_in(&f->random, 10) ? any_point(f) : snapshots[i].next_position;
            reports[i] = (NaviAgentReport){any_struct_size(f, sizeof *reports), position, agents[i]};
        }
        accepted(f, navi_agent_report_batch(world, OR_NULL(f, reports), count));
    }
    free(agents);
    free(snapshots);
    free(reports);
}

#endif
