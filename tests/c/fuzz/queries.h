// Random queries. Their answers must be well formed and, while no other thread edits, agree with one another.
#ifndef FUZZ_QUERIES_H
#define FUZZ_QUERIES_H

#include "edits.h"

static int is_finite(NaviVec3 point) { return isfinite(point.x) && isfinite(point.y) && isfinite(point.z); }

static void check_outcome(NaviOutcome outcome) {
    CHECK(outcome.status <= NAVI_ROUTE_PARTIAL);
    // A route that was found has a reason only if the search for a cheaper one stopped.
    CHECK((outcome.status == NAVI_ROUTE_FOUND) == (outcome.reason == NAVI_REASON_NONE) || outcome.reason == NAVI_REASON_SEARCH_LIMIT);
    CHECK(isfinite(outcome.length) && outcome.length >= 0 && isfinite(outcome.cost) && outcome.cost >= 0);
}

static void cast_any_way(Fuzzer *f, NaviWorld world) {
    NaviCast cast = any_cast(f);
    NaviHit hit;
    uint8_t blocked, in_batch;
    SCRIPT("\"cast\", \"from\": " POINT ", \"to\": " POINT ", \"radius\": %.9g", XYZ(cast.from), XYZ(cast.to), cast.radius);
    if (!accepted(f, navi_cast_first(world, OR_NULL(f, &cast), &hit))) return;
    CHECK(isfinite(hit.distance) && hit.distance >= 0);
    if (!accepted(f, navi_cast_any(world, &cast, OR_NULL(f, &blocked)))) return;
    if (!accepted(f, navi_cast_any_batch(world, &cast, 1, &in_batch))) return;
    CHECK(f->episode->is_shared || (blocked == (hit.obstacle != 0) && blocked == in_batch));
}

static void find_any_route(Fuzzer *f, NaviWorld world) {
    NaviQuery query = any_query(f);
    uint32_t capacity = below(&f->random, 12);
    NaviRoutePoint *points = NEW_ARRAY(NaviRoutePoint, capacity);
    NaviRoute route, again;
    NaviNextPoint next;
    script_query(&query);
    if (accepted(f, navi_route_find(world, OR_NULL(f, &query), OR_NULL(f, &route), OR_NULL(f, points), capacity))) {
        check_outcome(route.outcome);
        CHECK((route.outcome.status == NAVI_ROUTE_NONE) == (route.point_count == 0));
        for (uint32_t i = 0; i < route.point_count; i++) CHECK(is_finite(points[i].position));
        tune(f, world);
        if (accepted(f, navi_route_next(world, &query, &next)) && !f->episode->is_shared) {
            CHECK(is_finite(next.point) && next.outcome.status == route.outcome.status);
            CHECK(accepted(f, navi_route_find(world, &query, &again, points, capacity)));
            CHECK(memcmp(&route, &again, sizeof route) == 0);
        }
    }
    free(points);
}

static void step_any_way(Fuzzer *f, NaviWorld world) {
    NaviQuery query = any_query(f);
    NaviVec3 move = any_offset(f, 6);
    NaviStepResult step;
    script_query(&query);
    SCRIPT("\"prepare\", \"note\": \"that query steps by " POINT "\"", XYZ(move));
    if (!accepted(f, navi_route_step(world, &query, OR_NULL(f, &move), &step))) return;
    check_outcome(step.next.outcome);
    CHECK(is_finite(step.position) && is_finite(step.next.point));
}

// Long enough to be shared among threads, of a few queries repeated.
static void ask_many(Fuzzer *f, NaviWorld world) {
    uint32_t count = one_in(&f->random, 8) ? 70 : below(&f->random, 4), capacity = below(&f->random, 20), total;
    NaviQuery *queries = NEW_ARRAY(NaviQuery, count);
    NaviVec3 *moves = NEW_ARRAY(NaviVec3, count);
    NaviRoute *routes = NEW_ARRAY(NaviRoute, count);
    NaviRoutePoint *points = NEW_ARRAY(NaviRoutePoint, capacity);
    NaviNextPoint *next = NEW_ARRAY(NaviNextPoint, count), single;
    NaviStepResult *steps = NEW_ARRAY(NaviStepResult, count);
    for (uint32_t i = 0; i < count; i++) {
        queries[i] = i < 3 ? any_query(f) : queries[i % 3];
        moves[i] = i < 3 ? any_offset(f, 2) : moves[0];
        if (i < 3) script_query(&queries[i]);
    }
    if (one_in(&f->random, 3)) {
        accepted(f, navi_route_find_batch(world, queries, count, routes, points, capacity, OR_NULL(f, &total)));
    } else if (one_in(&f->random, 2)) {
        accepted(f, navi_route_step_batch(world, queries, OR_NULL(f, moves), count, steps));
    } else if (accepted(f, navi_route_next_batch(world, OR_NULL(f, queries), count, next)) && !f->episode->is_shared) {
        for (uint32_t i = 0; i < count && i < 3; i++) {
            CHECK(accepted(f, navi_route_next(world, &queries[i], &single)));
            for (uint32_t repeat = i; repeat < count; repeat += 3) CHECK(memcmp(&single, &next[repeat], sizeof single) == 0);
        }
    }
    void *arrays[] = {queries, moves, routes, points, next, steps};
    for (uint32_t i = 0; i < COUNT(arrays); i++) free(arrays[i]);
}

static void look_anything_up(Fuzzer *f, NaviWorld world) {
    NaviQuery query = any_query(f);
    uint32_t capacity = below(&f->random, 8), count;
    NaviReached *reached = NEW_ARRAY(NaviReached, capacity);
    NaviWaypointProblem *problems = NEW_ARRAY(NaviWaypointProblem, capacity);
    float max_cost = one_in(&f->random, 3) ? FLT_MAX : any_size(f, 30);
    uint64_t found;
    script_query(&query);
    switch (below(&f->random, 4)) {
    case 0: accepted(f, navi_waypoint_find_nearest(world, &query.from, query.profile, OR_NULL(f, &found))); break;
    case 1: accepted(f, navi_obstacle_find_between(world, &query.from, OR_NULL(f, &query.to), query.profile, &found)); break;
    case 2: accepted(f, navi_waypoint_find_problems(world, query.profile, problems, capacity, OR_NULL(f, &count))); break;
    default:
        if (!accepted(f, navi_waypoint_find_within(world, OR_NULL(f, &query.from), query.from_waypoint, max_cost,
                                                   query.profile, reached, capacity, &count))) break;
        for (uint32_t i = 0; i < count; i++) CHECK(isfinite(reached[i].cost) && (i == 0 || reached[i - 1].cost <= reached[i].cost));
    }
    free(reached);
    free(problems);
}

#endif
