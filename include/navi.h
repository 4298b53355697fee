// Navi: shortest routes from live colliders, with no bake.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Generated from src/ffi by scripts/refresh. Do not edit it by hand.
//
// Units    Metres, with Y up.
// Handles  A world, shape, obstacle, waypoint, link, profile or agent is a 64-bit handle, and 0 is null. No handle is
//          given out twice. One that is stale, or of another world or kind, gives NAVI_ERROR_STALE_HANDLE.
// Status   A call that fails changes nothing and writes nothing, unless the status is NAVI_ERROR_BUFFER_TOO_SMALL.
//          navi_error_get_message says what was wrong. "No route" is an answer, not a failure.
// Structs  Zero a struct that starts with `struct_size`, set that to its sizeof, then set what you need: zero means
//          the default. In an array, do so for every item. This lets later versions add fields.
//          Answers keep their size and grow into their `reserved` fields, which are zero today.
// Memory   You own every buffer, and inputs are copied. A pointer may be null only where its count is 0 or its comment
//          says so. Otherwise it must be valid for its count, and no other thread may write there during the call.
//          A buffer that is too small gets the first items, and the count tells the capacity needed.
// Threads  Any thread may make any call at any time. Queries on a world run side by side; an edit waits for them, and
//          the next query sees it. A world's own threads serve only its batches and ticks, and end with it.
// Batches  Every item is checked first. If one is refused, nothing is done, and navi_error_get_item tells which.
// Answers  The same world gives the same bits on every platform, whatever the threads, caches and earlier edits.

#ifndef NAVI_H
#define NAVI_H

#include <stdint.h>

// Items in one batch.
#define NAVI_MAX_BATCH (1 << 22)

// Worlds alive at once.
#define NAVI_MAX_WORLDS (1 << 16)

// The call did its work. "No route" is an answer, and so has this status.
#define NAVI_OK 0

// A value is NaN, infinite, negative or otherwise outside its meaning.
#define NAVI_ERROR_INVALID_ARGUMENT 1

// A pointer that may not be null is null.
#define NAVI_ERROR_NULL_POINTER 2

// A handle is 0, was removed or destroyed, or belongs to another world or kind of thing.
#define NAVI_ERROR_STALE_HANDLE 3

// A value or a count is past one of the `NAVI_MAX_*` limits.
#define NAVI_ERROR_LIMIT_EXCEEDED 4

// The buffer has the first items, and the count says how many there are.
#define NAVI_ERROR_BUFFER_TOO_SMALL 5

// A fault in Navi, which is worth reporting. That world now refuses every call but `navi_world_destroy`.
#define NAVI_ERROR_INTERNAL 6

// The version of this header. It rises when anything is added, and nothing is ever removed or changed.
#define NAVI_ABI_VERSION 3

// The points of a polygon or a chain are (x, z), and it is endless along Y.
#define NAVI_PLANE_XZ 0

// The points of a polygon or a chain are (x, y), and it is endless along Z.
#define NAVI_PLANE_XY 1

// In `NaviLinkOptions.flags`: the link also leads back.
#define NAVI_LINK_BOTH_WAYS 1

// In `NaviLinkOptions.flags`: `cost` counts even if it is 0.
#define NAVI_LINK_HAS_COST 2

// The number of tags.
#define NAVI_TAG_COUNT 32

// The agent moves along straight lines in 3D.
#define NAVI_MOTION_FLY 0

// The agent moves in the level plane y = `level`.
#define NAVI_MOTION_XZ 1

// The agent moves in the upright plane z = `level`, as in a 2D game.
#define NAVI_MOTION_XY 2

// The agent moves on the ground. Points are its feet.
#define NAVI_MOTION_WALK 3

// The agent moves on the ground in the upright plane z = `level`, as in a platformer. Points are its feet.
#define NAVI_MOTION_SIDE 4

// The cheapest route.
#define NAVI_STRATEGY_SHORTEST 0

// Go to the unvisited neighbour nearest the goal, and back out of dead ends. Finish the route before asking again.
#define NAVI_STRATEGY_GREEDY 1

// In `NaviProfileOptions.flags`: place turning points around obstacles automatically, beside any waypoints.
#define NAVI_PROFILE_CORNERS 1

// In `NaviProfileOptions.flags`: only authored links count, and a position stands for the nearest usable waypoint.
#define NAVI_PROFILE_NO_SIGHT 2

// In `NaviProfileOptions.flags`: `step` counts even if it is 0.
#define NAVI_PROFILE_HAS_STEP 4

// In `NaviProfileOptions.flags`: `slope` counts even if it is 0.
#define NAVI_PROFILE_HAS_SLOPE 8

// In `NaviProfileOptions.flags`: `max_link` counts even if it is 0.
#define NAVI_PROFILE_HAS_MAX_LINK 16

// In `NaviQuery.flags`: when the goal cannot be reached, give a route that ends near it.
#define NAVI_QUERY_PARTIAL 1

// There is no route.
#define NAVI_ROUTE_NONE 0

// The route ends at the goal, or at its moved place.
#define NAVI_ROUTE_FOUND 1

// The goal cannot be reached, and the route ends near it.
#define NAVI_ROUTE_PARTIAL 2

// The goal was reached.
#define NAVI_REASON_NONE 0

// The start reaches nothing.
#define NAVI_REASON_START_ISOLATED 1

// Nothing reaches the goal.
#define NAVI_REASON_GOAL_ISOLATED 2

// Each is joined to something, but not to the other.
#define NAVI_REASON_DISCONNECTED 3

// A walker's start has no ground near it.
#define NAVI_REASON_START_OFF_GROUND 4

// A walker's goal has no ground near it.
#define NAVI_REASON_GOAL_OFF_GROUND 5

// The search stopped at its limit of work, so there may be a route all the same, or a cheaper one than was found.
#define NAVI_REASON_SEARCH_LIMIT 6

// The waypoint or the agent that an agent followed has been removed.
#define NAVI_REASON_TARGET_REMOVED 7

// An agent's profile has been removed.
#define NAVI_REASON_PROFILE_REMOVED 8

// An agent has a route, but is held up by something that does not make way.
#define NAVI_REASON_BLOCKED 9

// In `NaviOutcome.flags`: the start was inside an obstacle or its margin, and the route first leads out of it.
#define NAVI_OUTCOME_START_MOVED 1

// In `NaviOutcome.flags`: the goal was inside an obstacle or its margin, and the nearest free point stands for it.
#define NAVI_OUTCOME_GOAL_MOVED 2

// In `NaviNextPoint.flags`: the point is the end of the route.
#define NAVI_NEXT_IS_LAST 1

// No leap.
#define NAVI_LEAP_NONE 0

// A leap across a gap, or up.
#define NAVI_LEAP_JUMP 1

// A leap down by more than a step.
#define NAVI_LEAP_DROP 2

// The waypoint is inside an obstacle or its margin, or off the ground, so it gets no sight links.
#define NAVI_PROBLEM_BURIED 1

// No link, by sight or authored, joins the waypoint to anything.
#define NAVI_PROBLEM_ISOLATED 2

// The nearest place to `from`, within `limit` metres, where the agent can be.
#define NAVI_ASK_SAMPLE 0

// The nearest place to `from`, within `limit` metres, where a wall, a drop or a closed area stops the agent.
#define NAVI_ASK_EDGE 1

// How far the agent gets by heading straight from `from` for `to`.
#define NAVI_ASK_RAY 2

// Is answered if a route leads from `from` to `to`. As a rule that takes no search.
#define NAVI_ASK_REACH 3

// A place, chosen by `seed`, whose route from `from` costs no more than `limit`.
#define NAVI_ASK_RANDOM 4

// The one of `points` with the cheapest route from `from`.
#define NAVI_ASK_CHEAPEST 5

// A place far from the threats in `points`, whose route costs no more than `limit` and does not lead past one.
#define NAVI_ASK_FLEE 6

// The cheapest place, for no more than `limit`, that none of the threats in `points` sees.
#define NAVI_ASK_HIDE 7

// In `NaviFinding.flags`: the question has an answer. Without it the other fields are 0.
#define NAVI_FINDING_FOUND 1

// In `NaviFinding.flags`: something stops the agent at `point`.
#define NAVI_FINDING_BLOCKED 2

// In `NaviFinding.flags`: some search stopped at its limit of work, so an answer or a better one may have been missed.
#define NAVI_FINDING_SEARCH_LIMIT 4

// In `NaviAgentOptions.flags`: `speed` counts even if it is 0.
#define NAVI_AGENT_HAS_SPEED 1

// In `NaviAgentOptions.flags`: `acceleration` counts even if it is 0.
#define NAVI_AGENT_HAS_ACCELERATION 2

// In `NaviAgentOptions.flags`: `priority` counts even if it is 0.
#define NAVI_AGENT_HAS_PRIORITY 4

// In `NaviAgentOptions.flags`: it does not slow down before it arrives.
#define NAVI_AGENT_NO_BRAKING 8

// In `NaviAgentOptions.flags`: it slows to a halt, and keeps its goal.
#define NAVI_AGENT_PAUSED 16

// In `NaviAgentOptions.flags`: at a link it waits, in `NAVI_STATE_LINK`, for `navi_agent_finish_link`.
#define NAVI_AGENT_MANUAL_LINKS 32

// In `NaviAgentOptions.flags`: you move it. A tick only proposes its `next_position`, and `navi_agent_report_batch`
// says where it really went.
#define NAVI_AGENT_HOST_DRIVEN 64

// The agent has no goal, and slows to a halt.
#define NAVI_GOAL_NONE 0

// The goal is `point`. For a walker, it moves with the floor that it lies on.
#define NAVI_GOAL_POINT 1

// The goal is the waypoint `target`, wherever that goes.
#define NAVI_GOAL_WAYPOINT 2

// The goal is the agent `target`, wherever that goes. Touching it counts as arriving.
#define NAVI_GOAL_AGENT 3

// The agent has no goal.
#define NAVI_STATE_IDLE 0

// It has a goal, and no route to it yet.
#define NAVI_STATE_WAITING 1

// It is following a route, whole or partial.
#define NAVI_STATE_MOVING 2

// It is crossing an authored link.
#define NAVI_STATE_LINK 3

// It is within its stopping distance, or others who have arrived keep it from there.
#define NAVI_STATE_ARRIVED 4

// It is as near as it can get.
#define NAVI_STATE_NO_ROUTE 5

// Every position and size, and every part of a placed obstacle, lies within this many metres of 0 on each axis.
#define NAVI_MAX_COORDINATE 131072.0

// The largest radius, height or step of an agent, and the largest radius of a cast or a rounding, in metres.
#define NAVI_MAX_RADIUS 1000.0

// The widest gap that a walker may be allowed to leap, in metres.
#define NAVI_MAX_JUMP 100.0

// Goals, or threats, in one question.
#define NAVI_MAX_GOALS (1 << 16)

// The largest cost of a link.
#define NAVI_MAX_COST 1e9

// The largest factor on the cost of a tag.
#define NAVI_MAX_COST_FACTOR 1e6

// Obstacles in a world.
#define NAVI_MAX_OBSTACLES (1 << 22)

// Waypoints in a world.
#define NAVI_MAX_WAYPOINTS (1 << 22)

// Authored links in a world.
#define NAVI_MAX_LINKS (1 << 24)

// Profiles in a world.
#define NAVI_MAX_PROFILES (1 << 12)

// Agents in a world.
#define NAVI_MAX_AGENTS (1 << 20)

// The highest speed of an agent, in metres a second.
#define NAVI_MAX_SPEED 1e6

// The highest acceleration of an agent, in metres a second, each second.
#define NAVI_MAX_ACCELERATION 1e12

// The longest tick, in seconds.
#define NAVI_MAX_TICK 3600.0

// Vertices, and likewise triangles, in a mesh.
#define NAVI_MAX_MESH_VERTICES (1 << 24)

// Points of a convex hull, a polygon or a chain.
#define NAVI_MAX_OUTLINE_POINTS (1 << 20)

// Samples in a height field. Unity's largest terrain has about half as many.
#define NAVI_MAX_HEIGHT_SAMPLES (1 << 25)

// Threads of a batch.
#define NAVI_MAX_THREADS 256

// `NAVI_OK` or one of `NAVI_ERROR_*`. Codes may be added: treat any other value as a failure.
typedef int32_t NaviStatus;

// Obstacles, waypoints, links, profiles and agents, and the queries on them.
typedef uint64_t NaviWorld;

// A position or a size in metres, with Y up.
typedef struct NaviVec3 {
    float x;
    float y;
    float z;
} NaviVec3;

// An immutable shape that any number of obstacles, in any worlds, can share.
typedef uint64_t NaviShape;

// A point or a size in a plane, in metres.
typedef struct NaviVec2 {
    float x;
    float y;
} NaviVec2;

// A rotation, as Unity's quaternion. It need not have unit length. All zero means no rotation.
typedef struct NaviQuat {
    float x;
    float y;
    float z;
    float w;
} NaviQuat;

// Where an obstacle is.
typedef struct NaviPose {
    struct NaviVec3 position;
    struct NaviQuat rotation;
} NaviPose;

// A shape with a pose and a layer, in one world.
typedef uint64_t NaviObstacle;

// One item of `navi_obstacle_move_batch`.
typedef struct NaviObstacleMove {
    uint32_t struct_size;
    struct NaviPose pose;
    NaviObstacle obstacle;
} NaviObstacleMove;

// A point that routes may turn at, in one world.
typedef uint64_t NaviWaypoint;

// One item of `navi_waypoint_move_batch`.
typedef struct NaviWaypointMove {
    uint32_t struct_size;
    struct NaviVec3 position;
    NaviWaypoint waypoint;
} NaviWaypointMove;

// The settings of a link.
typedef struct NaviLinkOptions {
    uint32_t struct_size;
    // `NAVI_LINK_*` bits.
    uint32_t flags;
    // 0 means the link's current length, unless `NAVI_LINK_HAS_COST` is set.
    float cost;
    // From 0 to 31.
    uint32_t tag;
} NaviLinkOptions;

// An authored link between two waypoints, such as a door, a ladder or a teleport. No obstacle blocks it.
typedef uint64_t NaviLink;

// The settings of a profile. The defaults are a point that flies between waypoints along lines of sight.
typedef struct NaviProfileOptions {
    uint32_t struct_size;
    // `NAVI_PROFILE_*` bits.
    uint32_t flags;
    // One of `NAVI_MOTION_*`.
    uint32_t motion;
    // One of `NAVI_STRATEGY_*`.
    uint32_t strategy;
    // The clearance kept from obstacles.
    float radius;
    // In a plane: its place along its normal. Points are projected onto it.
    float level;
    // In a plane: what lies from `level` to `level + height` blocks. Walking: the agent's height, above 0.
    float height;
    // Walking: the highest step up or down. 0 means 0.4, unless `NAVI_PROFILE_HAS_STEP` is set.
    float step;
    // Walking: the steepest ground in degrees, under 90. 0 means 45, unless `NAVI_PROFILE_HAS_SLOPE` is set.
    float slope;
    // The longest link made by sight, those from the start and to the goal included.
    // 0 means no limit, unless `NAVI_PROFILE_HAS_MAX_LINK` is set.
    float max_link;
    // A bit for each layer that neither blocks nor is ground.
    uint32_t ignored_layers;
    // A bit for each tag whose waypoints, links and areas are not used.
    uint32_t closed_tags;
    // By tag, the factor on the cost of each metre in an area with it, of an authored link with it, and of a sight link
    // that enters a waypoint with it. 0 means 1, unless the tag's bit is set in `has_tag_costs`.
    float tag_costs[32];
    // A bit for each tag whose factor counts even if it is 0.
    uint32_t has_tag_costs;
    uint32_t ignored_obstacle_count;
    // Obstacles that do not block this profile, whatever their layer. One that was removed is harmless.
    const NaviObstacle *ignored_obstacles;
    // Walking with corners: the widest gap between two edges that it leaps.
    float jump;
    // Walking with corners: how far down it goes at a ledge or in a leap. At 0 it only steps.
    float drop;
    // Walking with corners: how far up it goes at a ledge or in a leap. At 0 it only steps.
    float climb;
    // What a `NAVI_LEAP_JUMP` costs beyond its length.
    float jump_cost;
    // What a `NAVI_LEAP_DROP` costs beyond its length.
    float drop_cost;
    // Must be 0.
    uint32_t reserved;
} NaviProfileOptions;

// How one kind of agent moves, in one world. In a query, 0 is the profile with every default.
typedef uint64_t NaviProfile;

// A line, or a sphere swept along one. Touching an obstacle blocks it, and so does lying inside a solid.
typedef struct NaviCast {
    uint32_t struct_size;
    // The start.
    struct NaviVec3 from;
    // The end, which may be the start.
    struct NaviVec3 to;
    // The sphere's radius.
    float radius;
    // A bit for each layer that does not block.
    uint32_t ignored_layers;
} NaviCast;

// The first obstacle that a cast meets.
typedef struct NaviHit {
    // 0 when nothing was met. Of two that are met at once, the one added first.
    NaviObstacle obstacle;
    // How far the cast went before it touched; 0 if it starts touching or meets nothing.
    float distance;
    uint32_t reserved[5];
} NaviHit;

// A request for a route or its next point.
typedef struct NaviQuery {
    uint32_t struct_size;
    // `NAVI_QUERY_*` bits.
    uint32_t flags;
    // The start.
    struct NaviVec3 from;
    // The goal.
    struct NaviVec3 to;
    // Unless 0, the start is this waypoint and `from` is ignored.
    NaviWaypoint from_waypoint;
    // Unless 0, the goal is this waypoint and `to` is ignored.
    NaviWaypoint to_waypoint;
    // The kind of agent.
    NaviProfile profile;
} NaviQuery;

// What a route and a next point both tell.
typedef struct NaviOutcome {
    // One of `NAVI_ROUTE_*`.
    uint32_t status;
    // One of `NAVI_REASON_*`. More may be added.
    uint32_t reason;
    // `NAVI_OUTCOME_*` bits.
    uint32_t flags;
    // The length of the whole route.
    float length;
    // The cost of the whole route: its length, unless links or tags say otherwise.
    float cost;
} NaviOutcome;

// A whole route, whose points are in the caller's buffer.
typedef struct NaviRoute {
    struct NaviOutcome outcome;
    // The index of its first point in the buffer, which is 0 except in a batch.
    uint32_t first_point;
    // How many points it has, start and end included, even if the buffer holds fewer. 0 when there is no route.
    uint32_t point_count;
    uint32_t reserved[3];
} NaviRoute;

// A point on a route.
typedef struct NaviRoutePoint {
    struct NaviVec3 position;
    // One of `NAVI_LEAP_*`: the leap that leads here from the point before.
    uint32_t leap;
    // The waypoint that it is, or 0.
    NaviWaypoint waypoint;
    // The authored link that leads here from the point before, or 0.
    NaviLink link;
} NaviRoutePoint;

// Where to head now.
typedef struct NaviNextPoint {
    struct NaviOutcome outcome;
    // Short of the route's end, this is never where the agent stands. With no route it is the start.
    struct NaviVec3 point;
    // The waypoint that it is, or 0.
    NaviWaypoint waypoint;
    // The authored link that leads there, or 0. Finish the link before asking again.
    NaviLink link;
    // `NAVI_NEXT_*` bits.
    uint32_t flags;
    // One of `NAVI_LEAP_*`: the leap that leads there. Finish it before asking again.
    uint32_t leap;
    uint32_t reserved[2];
} NaviNextPoint;

// The result of one frame's move.
typedef struct NaviStepResult {
    // Where to head from `position`.
    struct NaviNextPoint next;
    // Where the move ended: in the profile's plane or on the ground, and never past an obstacle.
    struct NaviVec3 position;
    uint32_t reserved[5];
} NaviStepResult;

// A waypoint that can be reached.
typedef struct NaviReached {
    NaviWaypoint waypoint;
    // The cost of the cheapest route to it.
    float cost;
    uint32_t reserved;
} NaviReached;

// A waypoint that cannot do its job for some profile.
typedef struct NaviWaypointProblem {
    NaviWaypoint waypoint;
    // The obstacle that buries it, or 0.
    NaviObstacle obstacle;
    // One of `NAVI_PROBLEM_*`. More may be added.
    uint32_t problem;
    uint32_t reserved;
} NaviWaypointProblem;

// A question. Fields that its kind does not name are ignored.
typedef struct NaviQuestion {
    uint32_t struct_size;
    // One of `NAVI_ASK_*`.
    uint32_t kind;
    struct NaviVec3 from;
    struct NaviVec3 to;
    // Unless 0, a route's start is this waypoint. A sample, an edge and a ray ignore it.
    NaviWaypoint from_waypoint;
    // Unless 0, the goal of `NAVI_ASK_REACH` is this waypoint.
    NaviWaypoint to_waypoint;
    // The kind of agent.
    NaviProfile profile;
    uint64_t seed;
    // A distance or a cost.
    float limit;
    uint32_t point_count;
    // Goals, or threats.
    const struct NaviVec3 *points;
    // Null, or `point_count` waypoints. Each that is not 0 is a goal in place of its point.
    const NaviWaypoint *waypoints;
} NaviQuestion;

// The answer to a question. What does not apply to it is 0.
typedef struct NaviFinding {
    // `NAVI_FINDING_*` bits.
    uint32_t flags;
    struct NaviVec3 point;
    // For a sample, an edge and a ray: how far `point` is. Otherwise the cost of its route, but for `NAVI_ASK_REACH`.
    float distance;
    // Of what stops the agent: of unit length, and toward the free side.
    struct NaviVec3 normal;
    // The obstacle or the closed area that does. A drop has none.
    NaviObstacle obstacle;
    // The index of the cheapest goal.
    uint32_t goal;
    // The tag of the area that `point` is in, which is 0 outside them all.
    uint32_t tag;
    uint32_t reserved[4];
} NaviFinding;

// A point on the outline of a range.
typedef struct NaviRingPoint {
    struct NaviVec3 position;
    // The index of its ring. The points of a ring follow one another, and its last is joined to its first.
    uint32_t ring;
} NaviRingPoint;

// How one agent moves.
typedef struct NaviAgentOptions {
    uint32_t struct_size;
    // `NAVI_AGENT_*` bits.
    uint32_t flags;
    // Its motion and its size.
    NaviProfile profile;
    // Its top speed, in metres a second. 0 means 3.5, unless `NAVI_AGENT_HAS_SPEED` is set.
    float speed;
    // In metres a second, each second. 0 means 8, unless `NAVI_AGENT_HAS_ACCELERATION` is set.
    float acceleration;
    // It has arrived when this much of its route is left.
    float stopping_distance;
    // Up to 99, and the higher number gives way. 0 means 50, unless `NAVI_AGENT_HAS_PRIORITY` is set: then it is
    // never pushed.
    uint32_t priority;
    // From 0 to 31.
    uint32_t group;
    // A bit for each group whose agents it passes through.
    uint32_t ignored_groups;
    // With `NAVI_AGENT_HOST_DRIVEN`: the seconds that a proposed move is for, if that is more than the tick's.
    // A wall that runs into it then changes its `position`: put the body there at once.
    float lead_time;
    // Must be 0.
    uint32_t reserved;
} NaviAgentOptions;

// An agent that `navi_world_tick` moves, in one world.
typedef uint64_t NaviAgent;

// One item of `navi_agent_send_batch`.
typedef struct NaviAgentOrder {
    uint32_t struct_size;
    // One of `NAVI_GOAL_*`.
    uint32_t goal;
    NaviAgent agent;
    // A `NaviWaypoint` or a `NaviAgent`.
    uint64_t target;
    struct NaviVec3 point;
    // Must be 0.
    uint32_t reserved;
} NaviAgentOrder;

// One item of `navi_agent_report_batch`.
typedef struct NaviAgentReport {
    uint32_t struct_size;
    struct NaviVec3 position;
    NaviAgent agent;
} NaviAgentReport;

// An agent as the last tick left it.
typedef struct NaviAgentSnapshot {
    struct NaviVec3 position;
    // How it moved in the last tick, apart from being carried by its floor.
    struct NaviVec3 velocity;
    // With `NAVI_AGENT_HOST_DRIVEN`, where to move it, along a straight line that is free. Otherwise `position`.
    struct NaviVec3 next_position;
    // The velocity of that move, apart from being carried. For one that you do not drive it is `velocity`.
    struct NaviVec3 desired_velocity;
    // Where its goal is now. With none it is `position`.
    struct NaviVec3 goal;
    // The point of its route that it heads for. With no route it is `position`.
    struct NaviVec3 corner;
    // One of `NAVI_STATE_*`.
    uint32_t state;
    // How its last search ended. The length and the cost are of what is left, and the reason also says why it stopped.
    struct NaviOutcome outcome;
    // The link that it is crossing, or 0. `corner` is then its far end.
    NaviLink link;
    // One of `NAVI_LEAP_*`: the leap that it is making. `corner` is then where it lands.
    uint32_t leap;
    uint32_t reserved[5];
} NaviAgentSnapshot;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The name of a status, such as "NAVI_OK", as a static string. Never null.
const char *navi_status_get_name(NaviStatus status);

// Explains the last call that failed on this thread, naming the argument at fault. Empty if none has.
// Never null. The text is valid until the thread ends, and its next failure overwrites it.
const char *navi_error_get_message(void);

// The name of the argument or field at fault in that call, or an empty string. Valid as long as the message.
const char *navi_error_get_argument(void);

// The index of the item at fault if that call was a batch, or -1.
int64_t navi_error_get_item(void);

// The library's version. It serves every program whose `NAVI_ABI_VERSION` is this or lower.
uint32_t navi_abi_version(void);

// Makes an empty world.
NaviStatus navi_world_create(NaviWorld *world);

// Waits for the calls that are using a world, then frees it and all that is in it, and ends its threads.
NaviStatus navi_world_destroy(NaviWorld world);

// Builds every profile's indexes now, as during a loading screen. It changes no answer.
NaviStatus navi_world_prepare(NaviWorld world);

// Sets how many threads a batch or a tick uses: 0, the default, for all cores, and 1 for the caller alone.
// They start with the first batch. It changes no answer, and a build without threads ignores it.
NaviStatus navi_world_set_threads(NaviWorld world, uint32_t count);

// Sets how many bytes the caches may hold, and empties them. It changes no answer. Unset, it grows with the level.
NaviStatus navi_world_set_cache_budget(NaviWorld world, uint64_t bytes);

// Reads how many bytes the caches hold now.
NaviStatus navi_world_get_cache_bytes(NaviWorld world, uint64_t *bytes);

// Makes a solid box. A half extent may be 0.
NaviStatus navi_shape_create_box(const struct NaviVec3 *half_extents, NaviShape *shape);

// Makes a solid sphere.
NaviStatus navi_shape_create_sphere(float radius, NaviShape *shape);

// Makes a solid capsule along local Y, from `-half_height` to `half_height`, caps not counted.
NaviStatus navi_shape_create_capsule(float radius, float half_height, NaviShape *shape);

// Makes the solid convex hull of the points, which may be flat.
NaviStatus navi_shape_create_convex(const struct NaviVec3 *points, uint32_t point_count, NaviShape *shape);

// Makes a two-sided surface with no inside. `triangles` has `index_count` indices into `vertices`, three for each.
NaviStatus navi_shape_create_mesh(const struct NaviVec3 *vertices,
                                  uint32_t vertex_count,
                                  const uint32_t *triangles,
                                  uint32_t index_count,
                                  NaviShape *shape);

// Makes a two-sided surface from the origin to `size` on X and Z, as Unity lays out a terrain.
// `heights` go row by row along Z, with `columns` in each row. Each cell's diagonal joins its lowest X and Z to its
// highest. `holes` is empty, or has a byte for each cell in the same order, where any but 0 is a hole.
NaviStatus navi_shape_create_heightfield(const struct NaviVec2 *size,
                                         uint32_t columns,
                                         const float *heights,
                                         uint32_t height_count,
                                         const uint8_t *holes,
                                         uint32_t hole_count,
                                         NaviShape *shape);

// Makes a polygon in a `NAVI_PLANE_*`. It is solid by the even-odd rule, so it may be concave or have holes.
// `points` holds one ring after another, and `ring_sizes` the number in each, 3 or more. No sizes means one ring.
NaviStatus navi_shape_create_polygon(uint32_t plane,
                                     const struct NaviVec2 *points,
                                     uint32_t point_count,
                                     const uint32_t *ring_sizes,
                                     uint32_t ring_count,
                                     NaviShape *shape);

// Makes edges with no inside, in a `NAVI_PLANE_*`. Unless `closed` is 0, the last point joins the first.
NaviStatus navi_shape_create_chain(uint32_t plane,
                                   const struct NaviVec2 *points,
                                   uint32_t point_count,
                                   uint32_t closed,
                                   NaviShape *shape);

// Makes a scaled box, hull or mesh that shares the data of `shape`. The scale may be negative or 0.
NaviStatus navi_shape_create_scaled(NaviShape shape, const struct NaviVec3 *scale, NaviShape *scaled);

// Makes a polygon or a chain grown by a radius. A chain of one point gives a circle, and one of two a capsule.
NaviStatus navi_shape_create_rounded(NaviShape shape, float radius, NaviShape *rounded);

// Frees a shape's handle. Obstacles keep what they need, so this may follow `navi_obstacle_add` at once.
NaviStatus navi_shape_destroy(NaviShape shape);

// Adds an obstacle on a layer from 0 to 31. `obstacle` may be null.
NaviStatus navi_obstacle_add(NaviWorld world,
                             NaviShape shape,
                             const struct NaviPose *pose,
                             uint32_t layer,
                             NaviObstacle *obstacle);

// Adds a solid that blocks nothing, and gives a tag from 0 to 31 to the ground, plane or air inside it. Where areas overlap,
// the one added last counts. A height field tags what is within half a metre of it, but for its holes.
// The calls that move, reshape, switch and remove an obstacle take it. `area` may be null.
NaviStatus navi_area_add(NaviWorld world,
                         NaviShape shape,
                         const struct NaviPose *pose,
                         uint32_t tag,
                         NaviObstacle *area);

// Gives an area a tag from 0 to 31.
NaviStatus navi_area_set_tag(NaviWorld world, NaviObstacle area, uint32_t tag);

// Unless `one_way` is 0, makes an obstacle a platform to `NAVI_MOTION_SIDE`: ground from above, and no obstacle from below
// or from the sides. It blocks other motions as before.
NaviStatus navi_obstacle_set_one_way(NaviWorld world,
                                     NaviObstacle obstacle,
                                     uint32_t one_way);

// Gives an obstacle a new pose.
NaviStatus navi_obstacle_move(NaviWorld world, NaviObstacle obstacle, const struct NaviPose *pose);

// Moves many obstacles: all of them, or none if one is refused.
NaviStatus navi_obstacle_move_batch(NaviWorld world, const struct NaviObstacleMove *moves, uint32_t count);

// Gives an obstacle another shape.
NaviStatus navi_obstacle_reshape(NaviWorld world, NaviObstacle obstacle, NaviShape shape);

// Puts an obstacle on a layer from 0 to 31.
NaviStatus navi_obstacle_set_layer(NaviWorld world, NaviObstacle obstacle, uint32_t layer);

// Switches an obstacle off if `on` is 0, and otherwise on.
NaviStatus navi_obstacle_enable(NaviWorld world, NaviObstacle obstacle, uint32_t on);

// Removes an obstacle.
NaviStatus navi_obstacle_remove(NaviWorld world, NaviObstacle obstacle);

// Reads an obstacle's pose.
NaviStatus navi_obstacle_get_pose(NaviWorld world, NaviObstacle obstacle, struct NaviPose *pose);

// Adds a waypoint with a tag from 0 to 31. `waypoint` may be null.
// Of two routes with equal cost and hops, the one through the waypoint added first is chosen.
NaviStatus navi_waypoint_add(NaviWorld world, const struct NaviVec3 *position, uint32_t tag, NaviWaypoint *waypoint);

// Gives a waypoint a new position.
NaviStatus navi_waypoint_move(NaviWorld world, NaviWaypoint waypoint, const struct NaviVec3 *position);

// Moves many waypoints: all of them, or none if one is refused.
NaviStatus navi_waypoint_move_batch(NaviWorld world, const struct NaviWaypointMove *moves, uint32_t count);

// Gives a waypoint a tag from 0 to 31.
NaviStatus navi_waypoint_set_tag(NaviWorld world, NaviWaypoint waypoint, uint32_t tag);

// Switches a waypoint off if `on` is 0, and otherwise on.
NaviStatus navi_waypoint_enable(NaviWorld world, NaviWaypoint waypoint, uint32_t on);

// Removes a waypoint and its links.
NaviStatus navi_waypoint_remove(NaviWorld world, NaviWaypoint waypoint);

// Reads a waypoint's position.
NaviStatus navi_waypoint_get_position(NaviWorld world, NaviWaypoint waypoint, struct NaviVec3 *position);

// Adds a link, one-way by default. Self-links and doubled links are accepted. `options` and `link` may be null.
NaviStatus navi_link_add(NaviWorld world,
                         NaviWaypoint from,
                         NaviWaypoint to,
                         const struct NaviLinkOptions *options,
                         NaviLink *link);

// Switches a link off if `on` is 0, and otherwise on.
NaviStatus navi_link_enable(NaviWorld world, NaviLink link, uint32_t on);

// Removes a link.
NaviStatus navi_link_remove(NaviWorld world, NaviLink link);

// Adds a kind of agent. Each profile has caches of its own, so share one among like agents. `options` may be null.
NaviStatus navi_profile_add(NaviWorld world, const struct NaviProfileOptions *options, NaviProfile *profile);

// Replaces all of a profile's settings. `options` may be null.
NaviStatus navi_profile_update(NaviWorld world, NaviProfile profile, const struct NaviProfileOptions *options);

// Removes a profile and frees its caches.
NaviStatus navi_profile_remove(NaviWorld world, NaviProfile profile);

// Sets `blocked` to 1 if anything blocks a cast, and otherwise to 0. Faster than `navi_cast_first`.
NaviStatus navi_cast_any(NaviWorld world, const struct NaviCast *cast, uint8_t *blocked);

// Finds the first obstacle that a cast meets.
NaviStatus navi_cast_first(NaviWorld world, const struct NaviCast *cast, struct NaviHit *hit);

// `navi_cast_any` for `count` casts, on all cores. `blocked` has room for `count`.
NaviStatus navi_cast_any_batch(NaviWorld world, const struct NaviCast *casts, uint32_t count, uint8_t *blocked);

// Finds a whole route, and writes up to `capacity` of its points.
// With `NAVI_ERROR_BUFFER_TOO_SMALL`, `route` is written too, and its `point_count` is the capacity needed.
NaviStatus navi_route_find(NaviWorld world,
                           const struct NaviQuery *query,
                           struct NaviRoute *route,
                           struct NaviRoutePoint *points,
                           uint32_t capacity);

// Finds where to head now. An agent may ask every frame, or only on arrival.
NaviStatus navi_route_next(NaviWorld world, const struct NaviQuery *query, struct NaviNextPoint *next);

// Moves an agent from the query's start by `displacement`, sliding along walls and keeping a walker on the ground,
// then finds where to head from there.
NaviStatus navi_route_step(NaviWorld world,
                           const struct NaviQuery *query,
                           const struct NaviVec3 *displacement,
                           struct NaviStepResult *result);

// `navi_route_find` for `count` queries, on all cores. `routes` has room for `count`.
// The points go into `points`, one route after another, and `point_count` is set to the number in all routes.
// With `NAVI_ERROR_BUFFER_TOO_SMALL`, `routes` and `point_count` are written too.
NaviStatus navi_route_find_batch(NaviWorld world,
                                 const struct NaviQuery *queries,
                                 uint32_t count,
                                 struct NaviRoute *routes,
                                 struct NaviRoutePoint *points,
                                 uint32_t capacity,
                                 uint32_t *point_count);

// `navi_route_next` for `count` queries, on all cores. `results` has room for `count`.
NaviStatus navi_route_next_batch(NaviWorld world,
                                 const struct NaviQuery *queries,
                                 uint32_t count,
                                 struct NaviNextPoint *results);

// `navi_route_step` for `count` queries and as many displacements, on all cores. `results` has room for `count`.
NaviStatus navi_route_step_batch(NaviWorld world,
                                 const struct NaviQuery *queries,
                                 const struct NaviVec3 *displacements,
                                 uint32_t count,
                                 struct NaviStepResult *results);

// Finds the nearest waypoint that is switched on and not closed to the profile, or 0.
NaviStatus navi_waypoint_find_nearest(NaviWorld world,
                                      const struct NaviVec3 *position,
                                      NaviProfile profile,
                                      NaviWaypoint *waypoint);

// Finds the waypoints within a cost of a start, cheapest first, and sets `count` to their number.
// The start is `from_waypoint` unless that is 0; `from` may then be null. A `max_cost` of `FLT_MAX` gives all.
NaviStatus navi_waypoint_find_within(NaviWorld world,
                                     const struct NaviVec3 *from,
                                     NaviWaypoint from_waypoint,
                                     float max_cost,
                                     NaviProfile profile,
                                     struct NaviReached *reached,
                                     uint32_t capacity,
                                     uint32_t *count);

// Finds the waypoints that are buried or isolated for a profile, and sets `count` to their number.
NaviStatus navi_waypoint_find_problems(NaviWorld world,
                                       NaviProfile profile,
                                       struct NaviWaypointProblem *problems,
                                       uint32_t capacity,
                                       uint32_t *count);

// Finds the first obstacle in an agent's straight way, or 0. It helps to explain "no route".
NaviStatus navi_obstacle_find_between(NaviWorld world,
                                      const struct NaviVec3 *from,
                                      const struct NaviVec3 *to,
                                      NaviProfile profile,
                                      NaviObstacle *obstacle);

// Answers a question. Having no answer is no error.
NaviStatus navi_ask(NaviWorld world, const struct NaviQuestion *question, struct NaviFinding *finding);

// `navi_ask` for `count` questions, on all cores. `findings` has room for `count`.
NaviStatus navi_ask_batch(NaviWorld world,
                          const struct NaviQuestion *questions,
                          uint32_t count,
                          struct NaviFinding *findings);

// For a `NAVI_ASK_CHEAPEST` question, writes the cost of the route to each of its goals, or infinity where there is none.
// `costs` has room for its `point_count`. It is refused if a search stops at its limit of work before it can tell.
NaviStatus navi_ask_costs(NaviWorld world,
                          const struct NaviQuestion *question,
                          float *costs);

// Finds the outline of all that a route from the question's start reaches for no more than its `limit`, and sets
// `count` to the number of its points. The question's kind is ignored. A ring has the range on its left. A
// `limit` that takes in more than one search may cover gives `NAVI_ERROR_LIMIT_EXCEEDED`.
NaviStatus navi_ask_range(NaviWorld world,
                          const struct NaviQuestion *question,
                          struct NaviRingPoint *points,
                          uint32_t capacity,
                          uint32_t *count);

// Adds an agent with no goal. Its first tick puts it in its plane or on the ground, and clear of obstacles.
// `options` may be null.
NaviStatus navi_agent_add(NaviWorld world,
                          const struct NaviVec3 *position,
                          const struct NaviAgentOptions *options,
                          NaviAgent *agent);

// Replaces an agent's settings. It keeps its goal and its velocity. `options` may be null.
NaviStatus navi_agent_update(NaviWorld world, NaviAgent agent, const struct NaviAgentOptions *options);

// Removes an agent. Those that followed it stop.
NaviStatus navi_agent_remove(NaviWorld world, NaviAgent agent);

// Sends an agent to a point. One close to the last is taken for that goal, moved on, so it may be given on every frame.
NaviStatus navi_agent_send(NaviWorld world, NaviAgent agent, const struct NaviVec3 *to);

// Sends an agent after a waypoint.
NaviStatus navi_agent_follow_waypoint(NaviWorld world, NaviAgent agent, NaviWaypoint to);

// Sends an agent after another.
NaviStatus navi_agent_follow_agent(NaviWorld world, NaviAgent agent, NaviAgent to);

// Takes an agent's goal away. It slows to a halt.
NaviStatus navi_agent_stop(NaviWorld world, NaviAgent agent);

// Sends or stops many agents: all of them, or none if one is refused.
NaviStatus navi_agent_send_batch(NaviWorld world, const struct NaviAgentOrder *orders, uint32_t count);

// Puts an agent somewhere at once, at rest. It keeps its goal.
NaviStatus navi_agent_warp(NaviWorld world, NaviAgent agent, const struct NaviVec3 *position);

// Says where the bodies of agents really are, after root motion, physics or a player has moved them. They keep their
// routes and their momentum.
NaviStatus navi_agent_report_batch(NaviWorld world, const struct NaviAgentReport *reports, uint32_t count);

// Gives an agent a velocity, as for knockback. It replaces steering for one tick, then dies away at the agent's
// acceleration. Walls still stop it.
NaviStatus navi_agent_shove(NaviWorld world, NaviAgent agent, const struct NaviVec3 *velocity);

// Puts an agent at the far end of the link that it is crossing, if any, and lets it go on.
NaviStatus navi_agent_finish_link(NaviWorld world, NaviAgent agent);

// Moves every agent by `dt` seconds, on all cores. A `dt` of 0 changes nothing. It is an edit, so queries wait for it.
NaviStatus navi_world_tick(NaviWorld world, float dt);

// Reads `count` agents. `snapshots` has room for `count`.
NaviStatus navi_agent_get_batch(NaviWorld world,
                                const NaviAgent *agents,
                                uint32_t count,
                                struct NaviAgentSnapshot *snapshots);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NAVI_H */
