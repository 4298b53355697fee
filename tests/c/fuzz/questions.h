// Random questions. Their answers must be well formed and, while no other thread edits, the same in a batch.

#ifndef FUZZ_QUESTIONS_H
#define FUZZ_QUESTIONS_H

#include "queries.h"

static void script_question(const NaviQuestion *asked, const char *op) {
    Text keys = {.length = 0};
    int is_near = op[0] == 's' || op[0] == 'e';
    append(&keys, "\"%s\", \"%s\": " POINT, op, is_near ? "at" : "from", XYZ(asked->from));
    if (!strcmp(op, "ray") || !strcmp(op, "reach")) append(&keys, ", \"to\": " POINT, XYZ(asked->to));
    else if (strcmp(op, "costs")) append(&keys, ", \"%s\": %.9g", is_near ? "within" : "cost", asked->limit);
    if (!strcmp(op, "random")) append(&keys, ", \"seed\": %" PRIu64, asked->seed);
    if (op[0] == 'c' || op[0] == 'f' || op[0] == 'h') {
        append(&keys, ", \"%s\": ", op[0] == 'c' ? "goals" : "threats");
        append_rows(&keys, (const float *)asked->points, 3 * asked->point_count, 3);
    }
    if (asked->profile) append(&keys, ", \"profile\": " ID, asked->profile);
    SCRIPT("%s", keys.letters);
}

static void ask_any_question(Fuzzer *f, NaviWorld world) {
    static const char *const ops[] = {"sample", "edge", "ray", "reach", "random", "costs", "flee", "hide"};
    NaviQuery query = any_query(f);
    uint32_t count = below(&f->random, 5), capacity = below(&f->random, 300), ring_points;
    NaviVec3 *points = NEW_ARRAY(NaviVec3, count);
    float *costs = NEW_ARRAY(float, count);
    NaviRingPoint *rings = NEW_ARRAY(NaviRingPoint, capacity);
    for (uint32_t i = 0; i < count; i++) points[i] = any_point(f);
    NaviQuestion asked = {.struct_size = any_struct_size(f, sizeof asked), .from = query.from, .to = query.to};
    asked.kind = any_index(f, COUNT(ops));
    asked.from_waypoint = query.from_waypoint;
    asked.profile = query.profile;
    asked.seed = below(&f->random, 1000);
    asked.limit = any_size(f, 15);
    asked.point_count = count;
    asked.points = points;

    NaviFinding alone, batched;
    int is_range = one_in(&f->random, 8);
    script_question(&asked, is_range ? "range" : ops[asked.kind % COUNT(ops)]);
    asked.points = OR_NULL(f, points);
    if (is_range) {
        if (!accepted(f, navi_ask_range(world, &asked, OR_NULL(f, rings), capacity, &ring_points))) ring_points = 0;
        for (uint32_t i = 0; i < ring_points; i++) CHECK(is_finite(rings[i].position));
    } else if (accepted(f, navi_ask(world, OR_NULL(f, &asked), OR_NULL(f, &alone)))) {
        CHECK(is_finite(alone.point) && is_finite(alone.normal) && isfinite(alone.distance) && alone.distance >= 0);
        if (accepted(f, navi_ask_batch(world, &asked, 1, &batched)) && !f->episode->is_shared) {
            CHECK(memcmp(&alone, &batched, sizeof alone) == 0);
        }
        if (asked.kind == NAVI_ASK_CHEAPEST && accepted(f, navi_ask_costs(world, &asked, costs)) && !f->episode->is_shared) {
            for (uint32_t i = 0; i < count; i++) CHECK(alone.flags ? alone.distance <= 1.001f * costs[i] : isinf(costs[i]));
        }
    }
    free(points);
    free(costs);
    free(rings);
}

#endif
