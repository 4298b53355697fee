// A query that needs more work than a stated limit ends within seconds, and says why. Each runs in a process of its
// own, under caps on memory and processor time.
#define _POSIX_C_SOURCE 200809L
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "check.h"
#include "random.h"

enum { MOST_SECONDS = 30, MOST_MEGABYTES = 1024, MUD = 1, LANE = 2 };

static NaviWorld world;
static Random chance = {1};

static void expect_limit(NaviProfileOptions options, NaviVec3 from, NaviVec3 to, uint32_t status) {
    NaviOutcome outcome = next_of(world, query_of(from, to, add_profile(world, options))).outcome;
    CHECK(outcome.status == status);
    CHECK(outcome.reason == NAVI_REASON_SEARCH_LIMIT);
}

static void add_mud(NaviVec3 position, float half) {
    NaviShape box;
    OK(navi_shape_create_box(&(NaviVec3){half, half, half}, &box));
    OK(navi_area_add(world, box, &(NaviPose){.position = position}, MUD, NULL));
    OK(navi_shape_destroy(box));
}

static NaviProfileOptions with_corners(uint32_t motion, float radius, float height) {
    return (NaviProfileOptions){
        .motion = motion, .flags = NAVI_PROFILE_CORNERS, .radius = radius, .height = height, .tag_costs[MUD] = 5};
}

static void a_walk_along_100_km_of_ledge(void) {
    add_box(world, vec(0, -0.5f, 0), vec(0.4f, 0.5f, 6e4f));
    expect_limit(with_corners(NAVI_MOTION_WALK, 0.1f, 0.8f), vec(0, 0, -5e4f), vec(0, 0, 5e4f), NAVI_ROUTE_NONE);
}

static void a_walk_round_200_km_of_wall(void) {
    add_box(world, vec(0, -0.5f, 0), vec(1.2e5f, 0.5f, 1.2e5f));
    add_box(world, vec(0, 0, 0), vec(0.5f, 1, 1e5f));
    expect_limit(with_corners(NAVI_MOTION_WALK, 0.3f, 1.8f), vec(-5, 0, 0), vec(5, 0, 0), NAVI_ROUTE_NONE);
}

static void a_side_view_200_km_long(void) {
    add_box(world, vec(0, -0.5f, 0), vec(1.2e5f, 0.5f, 1));
    expect_limit(with_corners(NAVI_MOTION_SIDE, 0.3f, 1), vec(-1e5f, 0, 0), vec(1e5f, 0, 0), NAVI_ROUTE_NONE);

    uint32_t count;
    NaviQuestion range = {sizeof range, .profile = add_profile(world, with_corners(NAVI_MOTION_SIDE, 0.3f, 1)), .limit = 1e5f};
    CHECK(navi_ask_range(world, &range, NULL, 0, &count) == NAVI_ERROR_LIMIT_EXCEEDED);
}

// This one is within the limit.
static void a_side_view_with_1000_priced_ladders(void) {
    for (int floor = 0; floor <= 10; floor++) add_box(world, vec(250, 4.0f * (float)floor - 0.5f, 0), vec(250, 0.5f, 1));
    for (int i = 0; i < 1000; i++) {
        NaviWaypoint ends[2];
        float x = between(&chance, 1, 499);
        for (int end = 0; end < 2; end++) {
            OK(navi_waypoint_add(world, &(NaviVec3){x, 4.0f * (float)(i % 10 + end), 0}, MUD, &ends[end]));
        }
        OK(navi_link_add(world, ends[0], ends[1], NULL, NULL));
    }
    NaviProfile profile = add_profile(world, with_corners(NAVI_MOTION_SIDE, 0.3f, 1));
    NaviOutcome outcome = next_of(world, query_of(vec(1, 0, 0), vec(499, 40, 0), profile)).outcome;
    CHECK(outcome.status == NAVI_ROUTE_FOUND && outcome.reason == NAVI_REASON_NONE);
}

// The shortest route is still given.
static void a_route_among_40000_areas(void) {
    for (int i = 0; i < 200 * 200; i++) {
        NaviVec3 corner = vec(5.0f * (float)(i % 200), 0, 5.0f * (float)(i / 200));
        add_mud(point_between(&chance, corner, vec(corner.x + 1.8f, 0, corner.z + 1.8f)), 1.5f);
    }
    expect_limit(with_corners(NAVI_MOTION_XZ, 0, 0), vec(-5, 0, -5), vec(1000, 0, 900), NAVI_ROUTE_FOUND);
}

static void add_hall_with_a_wall_across(float side) {
    const float half = side / 2;
    for (int i = 0; i < 3; i++) add_box(world, vec(half * (float)i, half, half), vec(0.1f, half, half));
    for (int i = 0; i < 2; i++) {
        add_box(world, vec(half, side * (float)i, half), vec(half, 0.1f, half));
        add_box(world, vec(half, half, side * (float)i), vec(half, half, 0.1f));
    }
}

static void a_flight_among_27000_boxes_with_no_way(void) {
    add_hall_with_a_wall_across(60);
    for (int i = 0; i < 30 * 30 * 30; i++) {
        NaviShape box;
        NaviVec3 at = vec((float)(i % 30 * 2 + 1), (float)(i / 30 % 30 * 2 + 1), (float)(i / 900 * 2 + 1));
        NaviVec3 turn = point_between(&chance, vec(-1, -1, -1), vec(1, 1, 1));
        OK(navi_shape_create_box(&(NaviVec3){0.3f, 0.3f, 0.3f}, &box));
        place(world, box, (NaviPose){at, {turn.x, turn.y, turn.z, 1}});
    }
    expect_limit(with_corners(NAVI_MOTION_FLY, 0.1f, 0), vec(2, 2, 2), vec(58, 58, 58), NAVI_ROUTE_NONE);
}

// Each pair of them is a flight of its own.
static void a_flight_among_areas_and_5000_priced_waypoints(void) {
    NaviProfileOptions options = with_corners(NAVI_MOTION_FLY, 0.1f, 0);
    options.tag_costs[LANE] = 0.9f;
    for (int i = 0; i < 100; i++) add_mud(point_between(&chance, vec(1, 1, 1), vec(59, 59, 59)), 6);
    for (int i = 0; i < 5000; i++) {
        NaviVec3 at = point_between(&chance, vec(1, 1, 1), vec(59, 59, 59));
        OK(navi_waypoint_add(world, &at, LANE, NULL));
    }
    add_mud(vec(2, 2, 2), 9);
    expect_limit(options, vec(2, 2, 2), vec(58, 58, 58), NAVI_ROUTE_FOUND);

    // A question judges hundreds of such routes.
    NaviFinding finding;
    NaviQuestion flee = {sizeof flee, NAVI_ASK_FLEE, vec(30, 30, 30), .limit = 60, .point_count = 1, .points = &(NaviVec3){28, 30, 30}};
    flee.profile = add_profile(world, options);
    OK(navi_ask(world, &flee, &finding));
    CHECK(finding.distance <= flee.limit && (finding.flags & NAVI_FINDING_SEARCH_LIMIT));
}

static int passes(void (*scene)(void), const char *name) {
    int status;
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        const rlim_t bytes = (rlim_t)MOST_MEGABYTES << 20;
        struct rusage used;
        CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0);
        CHECK(setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS}) == 0);
        world = new_world();
        OK(navi_world_set_threads(world, 1));
        scene();
        CHECK(getrusage(RUSAGE_SELF, &used) == 0);
        printf("%s: %.1f s, %ld MB\n", name, (double)clock() / CLOCKS_PER_SEC, used.ru_maxrss >> 10);
        exit(0);
    }
    CHECK(waitpid(child, &status, 0) == child);
    if (status != 0) fprintf(stderr, "%s failed, with signal %d\n", name, WTERMSIG(status));
    return status == 0;
}

#define PASSES(scene) passes(scene, #scene)

int main(void) {
    int all = PASSES(a_walk_along_100_km_of_ledge);
    all &= PASSES(a_walk_round_200_km_of_wall);
    all &= PASSES(a_side_view_200_km_long);
    all &= PASSES(a_side_view_with_1000_priced_ladders);
    all &= PASSES(a_route_among_40000_areas);
    all &= PASSES(a_flight_among_27000_boxes_with_no_way);
    all &= PASSES(a_flight_among_areas_and_5000_priced_waypoints);
    return !all;
}
