#nullable enable
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.NativeMethods;

// Each struct has the C struct as its only field, which the library writes in place.
#pragma warning disable CS0649
namespace NaviPathfinding
{
    /// <summary>Whether a query reached its goal.</summary>
    public enum RouteStatus
    {
        /// <summary>There is no route.</summary>
        None = (int)NAVI_ROUTE_NONE,
        /// <summary>The route ends at the goal, or at its moved place.</summary>
        Found = (int)NAVI_ROUTE_FOUND,
        /// <summary>The goal cannot be reached, and the route ends near it.</summary>
        Partial = (int)NAVI_ROUTE_PARTIAL,
    }

    /// <summary>Why a goal cannot be reached. More may be added.</summary>
    public enum NoRouteReason
    {
        /// <summary>The goal was reached.</summary>
        None = (int)NAVI_REASON_NONE,
        /// <summary>The start reaches nothing.</summary>
        StartIsolated = (int)NAVI_REASON_START_ISOLATED,
        /// <summary>Nothing reaches the goal.</summary>
        GoalIsolated = (int)NAVI_REASON_GOAL_ISOLATED,
        /// <summary>Each is joined to something, but not to the other.</summary>
        Disconnected = (int)NAVI_REASON_DISCONNECTED,
        /// <summary>A walker's start has no ground near it.</summary>
        StartOffGround = (int)NAVI_REASON_START_OFF_GROUND,
        /// <summary>A walker's goal has no ground near it.</summary>
        GoalOffGround = (int)NAVI_REASON_GOAL_OFF_GROUND,
        /// <summary>The search stopped at its limit of work, so there may be a route all the same, or a cheaper one than was found.</summary>
        SearchLimit = (int)NAVI_REASON_SEARCH_LIMIT,
        /// <summary>The waypoint or the agent that an agent followed has been removed.</summary>
        TargetRemoved = (int)NAVI_REASON_TARGET_REMOVED,
        /// <summary>An agent's profile has been removed.</summary>
        ProfileRemoved = (int)NAVI_REASON_PROFILE_REMOVED,
        /// <summary>An agent has a route, but is held up by something that does not make way.</summary>
        Blocked = (int)NAVI_REASON_BLOCKED,
    }

    /// <summary>A link that a walker has found for itself. More may be added.</summary>
    public enum NaviLeap
    {
        /// <summary>No leap.</summary>
        None = (int)NAVI_LEAP_NONE,

        /// <summary>Across a gap, or up.</summary>
        Jump = (int)NAVI_LEAP_JUMP,

        /// <summary>Down by more than a step.</summary>
        Drop = (int)NAVI_LEAP_DROP,
    }

    /// <summary>What a route and a next point both tell.</summary>
    public readonly struct RouteOutcome
    {
        readonly NaviOutcome raw;

        internal RouteOutcome(NaviOutcome raw) => this.raw = raw;

        /// <summary>Whether the goal was reached.</summary>
        public RouteStatus Status => (RouteStatus)raw.status;
        /// <summary>Why not. A route that was found has none, but for a search for a cheaper one that stopped at its limit.</summary>
        public NoRouteReason Reason => (NoRouteReason)raw.reason;
        /// <summary>The start was inside an obstacle or its margin, and the route first leads out of it.</summary>
        public bool StartMoved => (raw.flags & NAVI_OUTCOME_START_MOVED) != 0;
        /// <summary>The goal was inside an obstacle or its margin, and the nearest free point stands for it.</summary>
        public bool GoalMoved => (raw.flags & NAVI_OUTCOME_GOAL_MOVED) != 0;
        /// <summary>The length of the whole route.</summary>
        public float Length => raw.length;
        /// <summary>The cost of the whole route: its length, unless links or tags say otherwise.</summary>
        public float Cost => raw.cost;
    }

    /// <summary>A whole route, whose points are in the caller's list or buffer.</summary>
    public readonly struct RouteInfo
    {
        readonly NaviRoute raw;

        /// <summary>How the query ended.</summary>
        public RouteOutcome Outcome => new RouteOutcome(raw.outcome);
        /// <summary>In a batch, where its points start in the buffer.</summary>
        public int FirstPoint => (int)raw.first_point;
        /// <summary>How many points it has, start and end included, even if the buffer holds fewer. 0 when there is no route.</summary>
        public int PointCount => (int)raw.point_count;
    }

    /// <summary>A point on a route.</summary>
    public readonly struct RoutePoint
    {
        readonly NaviRoutePoint raw;

        /// <summary>Where it is.</summary>
        public Vector3 Position => raw.position.ToUnity();
        /// <summary>The waypoint that it is, or a null id.</summary>
        public WaypointId Waypoint => new WaypointId(raw.waypoint);
        /// <summary>The leap that leads here from the point before.</summary>
        public NaviLeap Leap => (NaviLeap)raw.leap;

        /// <summary>The authored link that leads here from the point before, or a null id.</summary>
        public LinkId Link => new LinkId(raw.link);
    }

    /// <summary>Where to head now.</summary>
    public readonly struct NextPoint
    {
        readonly NaviNextPoint raw;

        internal NextPoint(in NaviNextPoint raw) => this.raw = raw;

        /// <summary>How the query ended.</summary>
        public RouteOutcome Outcome => new RouteOutcome(raw.outcome);
        /// <summary>Short of the route's end, this is never where the agent stands. With no route it is the start.</summary>
        public Vector3 Point => raw.point.ToUnity();
        /// <summary>The waypoint that it is, or a null id.</summary>
        public WaypointId Waypoint => new WaypointId(raw.waypoint);
        /// <summary>The authored link that leads there, or a null id. Finish the link before asking again.</summary>
        public LinkId Link => new LinkId(raw.link);
        /// <summary>The leap that leads there. Finish it before asking again.</summary>
        public NaviLeap Leap => (NaviLeap)raw.leap;

        /// <summary>The point is the end of the route.</summary>
        public bool IsLast => (raw.flags & NAVI_NEXT_IS_LAST) != 0;
    }

    /// <summary>The result of one frame's move.</summary>
    public readonly struct StepResult
    {
        readonly NaviStepResult raw;

        /// <summary>Where the move ended: in the profile's plane or on the ground, and never past an obstacle.</summary>
        public Vector3 Position => raw.position.ToUnity();
        /// <summary>Where to head from there.</summary>
        public NextPoint Next => new NextPoint(raw.next);
    }

    /// <summary>The first obstacle that a cast meets.</summary>
    public readonly struct CastHit
    {
        readonly Native.NaviHit raw;

        /// <summary>A null id when nothing was met. Of two that are met at once, the one added first.</summary>
        public ObstacleId Obstacle => new ObstacleId(raw.obstacle);
        /// <summary>How far the cast went before it touched; 0 if it starts touching.</summary>
        public float Distance => raw.distance;
    }

    /// <summary>A waypoint that can be reached, and at what cost.</summary>
    public readonly struct ReachedWaypoint
    {
        readonly NaviReached raw;

        /// <summary>The waypoint.</summary>
        public WaypointId Waypoint => new WaypointId(raw.waypoint);
        /// <summary>The cost of the cheapest route to it.</summary>
        public float Cost => raw.cost;
    }

    /// <summary>What is wrong with a waypoint. More may be added.</summary>
    public enum WaypointProblemKind
    {
        /// <summary>It is inside an obstacle or its margin, or off the ground, so it gets no sight links.</summary>
        Buried = (int)NAVI_PROBLEM_BURIED,
        /// <summary>No link, by sight or authored, joins it to anything.</summary>
        Isolated = (int)NAVI_PROBLEM_ISOLATED,
    }

    /// <summary>A waypoint that cannot do its job for some profile.</summary>
    public readonly struct WaypointProblem
    {
        readonly NaviWaypointProblem raw;

        /// <summary>The waypoint.</summary>
        public WaypointId Waypoint => new WaypointId(raw.waypoint);
        /// <summary>What is wrong.</summary>
        public WaypointProblemKind Kind => (WaypointProblemKind)raw.problem;
        /// <summary>The obstacle that buries it, or a null id.</summary>
        public ObstacleId Obstacle => new ObstacleId(raw.obstacle);
    }
}
