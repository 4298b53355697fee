// ABI version 1, as first released and without its comments. Never edit it.
#ifndef NAVI_H
#define NAVI_H
#include <stdint.h>
#define NAVI_MAX_BATCH (1 << 22)
#define NAVI_MAX_WORLDS (1 << 16)
#define NAVI_OK 0
#define NAVI_ERROR_INVALID_ARGUMENT 1
#define NAVI_ERROR_NULL_POINTER 2
#define NAVI_ERROR_STALE_HANDLE 3
#define NAVI_ERROR_LIMIT_EXCEEDED 4
#define NAVI_ERROR_BUFFER_TOO_SMALL 5
#define NAVI_ERROR_INTERNAL 6
#define NAVI_ABI_VERSION 1
#define NAVI_PLANE_XZ 0
#define NAVI_PLANE_XY 1
#define NAVI_LINK_BOTH_WAYS 1
#define NAVI_LINK_HAS_COST 2
#define NAVI_TAG_COUNT 32
#define NAVI_MOTION_FLY 0
#define NAVI_MOTION_XZ 1
#define NAVI_MOTION_XY 2
#define NAVI_MOTION_WALK 3
#define NAVI_STRATEGY_SHORTEST 0
#define NAVI_STRATEGY_GREEDY 1
#define NAVI_PROFILE_CORNERS 1
#define NAVI_PROFILE_NO_SIGHT 2
#define NAVI_PROFILE_HAS_STEP 4
#define NAVI_PROFILE_HAS_SLOPE 8
#define NAVI_PROFILE_HAS_MAX_LINK 16
#define NAVI_QUERY_PARTIAL 1
#define NAVI_ROUTE_NONE 0
#define NAVI_ROUTE_FOUND 1
#define NAVI_ROUTE_PARTIAL 2
#define NAVI_REASON_NONE 0
#define NAVI_REASON_START_ISOLATED 1
#define NAVI_REASON_GOAL_ISOLATED 2
#define NAVI_REASON_DISCONNECTED 3
#define NAVI_REASON_START_OFF_GROUND 4
#define NAVI_REASON_GOAL_OFF_GROUND 5
#define NAVI_OUTCOME_START_MOVED 1
#define NAVI_OUTCOME_GOAL_MOVED 2
#define NAVI_NEXT_IS_LAST 1
#define NAVI_PROBLEM_BURIED 1
#define NAVI_PROBLEM_ISOLATED 2
#define NAVI_MAX_COORDINATE 131072.0
#define NAVI_MAX_RADIUS 1000.0
#define NAVI_MAX_COST 1e9
#define NAVI_MAX_COST_FACTOR 1e6
#define NAVI_MAX_OBSTACLES (1 << 22)
#define NAVI_MAX_WAYPOINTS (1 << 22)
#define NAVI_MAX_LINKS (1 << 24)
#define NAVI_MAX_PROFILES (1 << 12)
#define NAVI_MAX_MESH_VERTICES (1 << 24)
#define NAVI_MAX_OUTLINE_POINTS (1 << 20)
#define NAVI_MAX_HEIGHT_SAMPLES (1 << 25)
#define NAVI_MAX_THREADS 256
typedef int32_t NaviStatus;
typedef uint64_t NaviWorld;
typedef struct NaviVec3 {
    float x;
    float y;
    float z;
} NaviVec3;
typedef uint64_t NaviShape;
typedef struct NaviVec2 {
    float x;
    float y;
} NaviVec2;
typedef struct NaviQuat {
    float x;
    float y;
    float z;
    float w;
} NaviQuat;
typedef struct NaviPose {
    struct NaviVec3 position;
    struct NaviQuat rotation;
} NaviPose;
typedef uint64_t NaviObstacle;
typedef struct NaviObstacleMove {
    uint32_t struct_size;
    struct NaviPose pose;
    NaviObstacle obstacle;
} NaviObstacleMove;
typedef uint64_t NaviWaypoint;
typedef struct NaviWaypointMove {
    uint32_t struct_size;
    struct NaviVec3 position;
    NaviWaypoint waypoint;
} NaviWaypointMove;
typedef struct NaviLinkOptions {
    uint32_t struct_size;
    uint32_t flags;
    float cost;
    uint32_t tag;
} NaviLinkOptions;
typedef uint64_t NaviLink;
typedef struct NaviProfileOptions {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t motion;
    uint32_t strategy;
    float radius;
    float level;
    float height;
    float step;
    float slope;
    float max_link;
    uint32_t ignored_layers;
    uint32_t closed_tags;
    float tag_costs[32];
    uint32_t has_tag_costs;
    uint32_t ignored_obstacle_count;
    const NaviObstacle *ignored_obstacles;
} NaviProfileOptions;
typedef uint64_t NaviProfile;
typedef struct NaviCast {
    uint32_t struct_size;
    struct NaviVec3 from;
    struct NaviVec3 to;
    float radius;
    uint32_t ignored_layers;
} NaviCast;
typedef struct NaviHit {
    NaviObstacle obstacle;
    float distance;
    uint32_t reserved[5];
} NaviHit;
typedef struct NaviQuery {
    uint32_t struct_size;
    uint32_t flags;
    struct NaviVec3 from;
    struct NaviVec3 to;
    NaviWaypoint from_waypoint;
    NaviWaypoint to_waypoint;
    NaviProfile profile;
} NaviQuery;
typedef struct NaviOutcome {
    uint32_t status;
    uint32_t reason;
    uint32_t flags;
    float length;
    float cost;
} NaviOutcome;
typedef struct NaviRoute {
    struct NaviOutcome outcome;
    uint32_t first_point;
    uint32_t point_count;
    uint32_t reserved[3];
} NaviRoute;
typedef struct NaviRoutePoint {
    struct NaviVec3 position;
    uint32_t reserved;
    NaviWaypoint waypoint;
    NaviLink link;
} NaviRoutePoint;
typedef struct NaviNextPoint {
    struct NaviOutcome outcome;
    struct NaviVec3 point;
    NaviWaypoint waypoint;
    NaviLink link;
    uint32_t flags;
    uint32_t reserved[3];
} NaviNextPoint;
typedef struct NaviStepResult {
    struct NaviNextPoint next;
    struct NaviVec3 position;
    uint32_t reserved[5];
} NaviStepResult;
typedef struct NaviReached {
    NaviWaypoint waypoint;
    float cost;
    uint32_t reserved;
} NaviReached;
typedef struct NaviWaypointProblem {
    NaviWaypoint waypoint;
    NaviObstacle obstacle;
    uint32_t problem;
    uint32_t reserved;
} NaviWaypointProblem;
#ifdef __cplusplus
extern "C" {
#endif // __cplusplus
const char *navi_status_get_name(NaviStatus status);
const char *navi_error_get_message(void);
const char *navi_error_get_argument(void);
int64_t navi_error_get_item(void);
uint32_t navi_abi_version(void);
NaviStatus navi_world_create(NaviWorld *world);
NaviStatus navi_world_destroy(NaviWorld world);
NaviStatus navi_world_prepare(NaviWorld world);
NaviStatus navi_world_set_threads(NaviWorld world, uint32_t count);
NaviStatus navi_world_set_cache_budget(NaviWorld world, uint64_t bytes);
NaviStatus navi_world_get_cache_bytes(NaviWorld world, uint64_t *bytes);
NaviStatus navi_shape_create_box(const struct NaviVec3 *half_extents, NaviShape *shape);
NaviStatus navi_shape_create_sphere(float radius, NaviShape *shape);
NaviStatus navi_shape_create_capsule(float radius, float half_height, NaviShape *shape);
NaviStatus navi_shape_create_convex(const struct NaviVec3 *points, uint32_t point_count, NaviShape *shape);
NaviStatus navi_shape_create_mesh(const struct NaviVec3 *vertices,
                                  uint32_t vertex_count,
                                  const uint32_t *triangles,
                                  uint32_t index_count,
                                  NaviShape *shape);
NaviStatus navi_shape_create_heightfield(const struct NaviVec2 *size,
                                         uint32_t columns,
                                         const float *heights,
                                         uint32_t height_count,
                                         const uint8_t *holes,
                                         uint32_t hole_count,
                                         NaviShape *shape);
NaviStatus navi_shape_create_polygon(uint32_t plane,
                                     const struct NaviVec2 *points,
                                     uint32_t point_count,
                                     const uint32_t *ring_sizes,
                                     uint32_t ring_count,
                                     NaviShape *shape);
NaviStatus navi_shape_create_chain(uint32_t plane,
                                   const struct NaviVec2 *points,
                                   uint32_t point_count,
                                   uint32_t closed,
                                   NaviShape *shape);
NaviStatus navi_shape_create_scaled(NaviShape shape, const struct NaviVec3 *scale, NaviShape *scaled);
NaviStatus navi_shape_create_rounded(NaviShape shape, float radius, NaviShape *rounded);
NaviStatus navi_shape_destroy(NaviShape shape);
NaviStatus navi_obstacle_add(NaviWorld world,
                             NaviShape shape,
                             const struct NaviPose *pose,
                             uint32_t layer,
                             NaviObstacle *obstacle);
NaviStatus navi_obstacle_move(NaviWorld world, NaviObstacle obstacle, const struct NaviPose *pose);
NaviStatus navi_obstacle_move_batch(NaviWorld world, const struct NaviObstacleMove *moves, uint32_t count);
NaviStatus navi_obstacle_reshape(NaviWorld world, NaviObstacle obstacle, NaviShape shape);
NaviStatus navi_obstacle_set_layer(NaviWorld world, NaviObstacle obstacle, uint32_t layer);
NaviStatus navi_obstacle_enable(NaviWorld world, NaviObstacle obstacle, uint32_t on);
NaviStatus navi_obstacle_remove(NaviWorld world, NaviObstacle obstacle);
NaviStatus navi_obstacle_get_pose(NaviWorld world, NaviObstacle obstacle, struct NaviPose *pose);
NaviStatus navi_waypoint_add(NaviWorld world, const struct NaviVec3 *position, uint32_t tag, NaviWaypoint *waypoint);
NaviStatus navi_waypoint_move(NaviWorld world, NaviWaypoint waypoint, const struct NaviVec3 *position);
NaviStatus navi_waypoint_move_batch(NaviWorld world, const struct NaviWaypointMove *moves, uint32_t count);
NaviStatus navi_waypoint_set_tag(NaviWorld world, NaviWaypoint waypoint, uint32_t tag);
NaviStatus navi_waypoint_enable(NaviWorld world, NaviWaypoint waypoint, uint32_t on);
NaviStatus navi_waypoint_remove(NaviWorld world, NaviWaypoint waypoint);
NaviStatus navi_waypoint_get_position(NaviWorld world, NaviWaypoint waypoint, struct NaviVec3 *position);
NaviStatus navi_link_add(NaviWorld world,
                         NaviWaypoint from,
                         NaviWaypoint to,
                         const struct NaviLinkOptions *options,
                         NaviLink *link);
NaviStatus navi_link_enable(NaviWorld world, NaviLink link, uint32_t on);
NaviStatus navi_link_remove(NaviWorld world, NaviLink link);
NaviStatus navi_profile_add(NaviWorld world, const struct NaviProfileOptions *options, NaviProfile *profile);
NaviStatus navi_profile_update(NaviWorld world, NaviProfile profile, const struct NaviProfileOptions *options);
NaviStatus navi_profile_remove(NaviWorld world, NaviProfile profile);
NaviStatus navi_cast_any(NaviWorld world, const struct NaviCast *cast, uint8_t *blocked);
NaviStatus navi_cast_first(NaviWorld world, const struct NaviCast *cast, struct NaviHit *hit);
NaviStatus navi_cast_any_batch(NaviWorld world, const struct NaviCast *casts, uint32_t count, uint8_t *blocked);
NaviStatus navi_route_find(NaviWorld world,
                           const struct NaviQuery *query,
                           struct NaviRoute *route,
                           struct NaviRoutePoint *points,
                           uint32_t capacity);
NaviStatus navi_route_next(NaviWorld world, const struct NaviQuery *query, struct NaviNextPoint *next);
NaviStatus navi_route_step(NaviWorld world,
                           const struct NaviQuery *query,
                           const struct NaviVec3 *displacement,
                           struct NaviStepResult *result);
NaviStatus navi_route_find_batch(NaviWorld world,
                                 const struct NaviQuery *queries,
                                 uint32_t count,
                                 struct NaviRoute *routes,
                                 struct NaviRoutePoint *points,
                                 uint32_t capacity,
                                 uint32_t *point_count);
NaviStatus navi_route_next_batch(NaviWorld world,
                                 const struct NaviQuery *queries,
                                 uint32_t count,
                                 struct NaviNextPoint *results);
NaviStatus navi_route_step_batch(NaviWorld world,
                                 const struct NaviQuery *queries,
                                 const struct NaviVec3 *displacements,
                                 uint32_t count,
                                 struct NaviStepResult *results);
NaviStatus navi_waypoint_find_nearest(NaviWorld world,
                                      const struct NaviVec3 *position,
                                      NaviProfile profile,
                                      NaviWaypoint *waypoint);
NaviStatus navi_waypoint_find_within(NaviWorld world,
                                     const struct NaviVec3 *from,
                                     NaviWaypoint from_waypoint,
                                     float max_cost,
                                     NaviProfile profile,
                                     struct NaviReached *reached,
                                     uint32_t capacity,
                                     uint32_t *count);
NaviStatus navi_waypoint_find_problems(NaviWorld world,
                                       NaviProfile profile,
                                       struct NaviWaypointProblem *problems,
                                       uint32_t capacity,
                                       uint32_t *count);
NaviStatus navi_obstacle_find_between(NaviWorld world,
                                      const struct NaviVec3 *from,
                                      const struct NaviVec3 *to,
                                      NaviProfile profile,
                                      NaviObstacle *obstacle);
#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
#endif  /* NAVI_H */
