// What the fuzzer passes: mostly plausible values that often coincide, and now and then an odd one.
#ifndef FUZZ_INPUTS_H
#define FUZZ_INPUTS_H

#include <float.h>
#include <math.h>

#include "../check.h"
#include "../random.h"

typedef enum Kind { WORLD, SHAPE, OBSTACLE, WAYPOINT, LINK, PROFILE, AGENT, KIND_COUNT } Kind;

enum { POOL_SIZE = 32 };

// One run of calls on one world, which several threads may share.
typedef struct Episode {
    uint64_t seed;
    int is_shared;
    // Where the scene lies, how large it is, and whether its numbers are whole, so that things touch exactly.
    float centre, scale;
    int is_on_grid;
    // Recent handles, living or not.
    uint64_t pools[KIND_COUNT][POOL_SIZE];
    uint32_t made[KIND_COUNT];
} Episode;

typedef struct Fuzzer {
    Episode *episode;
    Random random;
    uint64_t calls, refusals;
} Fuzzer;

static void remember(Fuzzer *f, Kind kind, uint64_t handle) {
    uint32_t index = __atomic_fetch_add(&f->episode->made[kind], 1, __ATOMIC_RELAXED);
    __atomic_store_n(&f->episode->pools[kind][kind == WORLD ? 0 : index % POOL_SIZE], handle, __ATOMIC_RELAXED);
}

static uint64_t any_handle(Fuzzer *f, Kind kind) {
    if (one_in(&f->random, 300)) return f->random.state;
    if (one_in(&f->random, 100)) kind = (Kind)below(&f->random, KIND_COUNT);
    uint32_t made = __atomic_load_n(&f->episode->made[kind], __ATOMIC_RELAXED);
    uint32_t index = kind == WORLD ? 0 : below(&f->random, made < POOL_SIZE ? made : POOL_SIZE);
    return __atomic_load_n(&f->episode->pools[kind][index], __ATOMIC_RELAXED);
}

// From 0 to under `count`, or rarely past it.
static uint32_t any_index(Fuzzer *f, uint32_t count) {
    if (one_in(&f->random, 200)) return one_in(&f->random, 2) ? count : UINT32_MAX;
    return below(&f->random, count);
}

static float odd_number(Fuzzer *f) {
    static const float odd[] = {0, 1e-45f, FLT_MIN, 1e-20f, 1e-7f, 1e-4f, 1, 89.99999f, NAVI_MAX_RADIUS, 65536,
                                NAVI_MAX_COORDINATE, NAVI_MAX_COST_FACTOR, NAVI_MAX_COST, FLT_MAX, INFINITY, NAN};
    float value = odd[below(&f->random, COUNT(odd))];
    return one_in(&f->random, 3) ? -value : value;
}

static float any_number(Fuzzer *f, float low, float high) {
    if (one_in(&f->random, 120)) return odd_number(f);
    float value = between(&f->random, low, high);
    return f->episode->is_on_grid ? roundf(value) : value;
}

static float any_size(Fuzzer *f, float most) { return one_in(&f->random, 8) ? 0 : any_number(f, 0, most) * f->episode->scale; }

static NaviVec3 any_offset(Fuzzer *f, float reach) {
    float scale = f->episode->scale;
    float x = any_number(f, -reach, reach), y = any_number(f, -reach / 3, reach / 3), z = any_number(f, -reach, reach);
    return vec(x * scale, y * scale, z * scale);
}

static NaviVec3 any_point(Fuzzer *f) {
    NaviVec3 offset = any_offset(f, 8);
    return vec(f->episode->centre + offset.x, offset.y, offset.z - f->episode->centre);
}

static NaviPose any_pose(Fuzzer *f) {
    NaviPose pose = {any_point(f), {0, 0, 0, 1}};
    if (one_in(&f->random, 2)) pose.rotation.y = any_number(f, -2, 2);
    if (one_in(&f->random, 4)) pose.rotation.x = any_number(f, -2, 2);
    if (one_in(&f->random, 8)) pose.rotation.w = any_number(f, -1, 1);
    return pose;
}

static uint32_t any_struct_size(Fuzzer *f, uint32_t size) { return one_in(&f->random, 400) ? below(&f->random, size) : size; }

static NaviQuery any_query(Fuzzer *f) {
    NaviQuery query = {.struct_size = any_struct_size(f, sizeof query)};
    query.flags = any_index(f, 2);
    query.from = any_point(f);
    query.to = one_in(&f->random, 30) ? query.from : any_point(f);
    if (one_in(&f->random, 8)) query.from_waypoint = any_handle(f, WAYPOINT);
    if (one_in(&f->random, 8)) query.to_waypoint = any_handle(f, WAYPOINT);
    if (!one_in(&f->random, 8)) query.profile = any_handle(f, PROFILE);
    return query;
}

static NaviCast any_cast(Fuzzer *f) {
    NaviCast cast = {.struct_size = any_struct_size(f, sizeof cast)};
    cast.from = any_point(f);
    cast.to = one_in(&f->random, 10) ? cast.from : any_point(f);
    cast.radius = one_in(&f->random, 2) ? 0 : any_size(f, 2);
    cast.ignored_layers = below(&f->random, 4) & 2;
    return cast;
}

static NaviProfileOptions any_profile(Fuzzer *f) {
    NaviProfileOptions options = {.struct_size = any_struct_size(f, sizeof options)};
    options.flags = any_index(f, 16) & ~(one_in(&f->random, 3) ? 0u : NAVI_PROFILE_NO_SIGHT);
    options.motion = any_index(f, 5);
    options.strategy = one_in(&f->random, 3) ? any_index(f, 2) : 0;
    options.radius = one_in(&f->random, 3) ? 0 : any_size(f, 1);
    options.level = any_offset(f, 3).y - (options.motion == NAVI_MOTION_XY || options.motion == NAVI_MOTION_SIDE ? f->episode->centre : 0);
    options.height = any_size(f, 3);
    options.step = any_size(f, 1);
    options.slope = any_number(f, 0, 89);
    options.max_link = one_in(&f->random, 4) ? any_size(f, 12) : 0;
    options.ignored_layers = below(&f->random, 4) & 2;
    options.closed_tags = below(&f->random, 4) & 2;
    options.has_tag_costs = below(&f->random, 2) * 4;
    options.tag_costs[2] = any_number(f, 0, 3);
    if (one_in(&f->random, 3)) {
        options.jump = any_size(f, 3);
        options.drop = any_size(f, 4);
        options.climb = any_size(f, 2);
    }
    return options;
}

// An array of exactly this size on the heap, where a sanitizer sees any step past its end.
#define NEW_ARRAY(type, count) ((type *)calloc((count), sizeof(type)))

#define OR_NULL(f, pointer) (one_in(&(f)->random, 400) ? NULL : (pointer))

// Any refusal is fine, if it is explained. A caught panic is a fault.
static int accepted(Fuzzer *f, NaviStatus status) {
    CHECK(status >= NAVI_OK && status <= NAVI_ERROR_BUFFER_TOO_SMALL);
    CHECK(status == NAVI_OK || strstr(navi_error_get_message(), navi_error_get_argument()));
    f->calls++;
    f->refusals += status != NAVI_OK;
    return status == NAVI_OK;
}

#endif
