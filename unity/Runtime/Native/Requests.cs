#nullable enable
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.NativeMethods;

// Each struct that a batch takes has the C struct as its only field, so a span of them is passed without a copy.
namespace NaviPathfinding
{
    /// <summary>A start or a goal: a position, or a waypoint, which is then part of the route. Both convert to it.</summary>
    public readonly struct NaviPlace
    {
        // To the library a null id means "use the position", which would hide the mistake.
        const ulong NeverIssued = ulong.MaxValue;

        internal readonly NaviVec3 position;
        internal readonly ulong waypoint;

        /// <summary>Any position.</summary>
        public NaviPlace(Vector3 position)
        {
            this.position = position.ToNative();
            waypoint = 0;
        }

        /// <summary>A waypoint.</summary>
        public NaviPlace(WaypointId waypoint)
        {
            position = default;
            this.waypoint = waypoint.IsNull ? NeverIssued : waypoint.Value;
        }

        /// <summary>The position, which is zero for a waypoint.</summary>
        public Vector3 Position => position.ToUnity();
        /// <summary>The waypoint, which is null for a position.</summary>
        public WaypointId Waypoint => new WaypointId(waypoint);

        /// <summary>Any position.</summary>
        public static implicit operator NaviPlace(Vector3 position) => new NaviPlace(position);
        /// <summary>A position in a 2D game, at z = 0.</summary>
        public static implicit operator NaviPlace(Vector2 position) => new NaviPlace(new Vector3(position.x, position.y, 0));
        /// <summary>A waypoint.</summary>
        public static implicit operator NaviPlace(WaypointId waypoint) => new NaviPlace(waypoint);

        internal static NaviPlace Of(NaviVec3 position, ulong waypoint) =>
            waypoint == 0 ? new NaviPlace(position.ToUnity()) : new NaviPlace(new WaypointId(waypoint));
    }

    /// <summary>A request for a route or its next point. Make it with the constructor: the default value is refused.</summary>
    public readonly struct NaviQuery
    {
        internal readonly Native.NaviQuery raw;

        /// <summary>A request for one kind of agent. With <paramref name="partial"/>, an unreachable goal gives a route that ends near it.</summary>
        public unsafe NaviQuery(NaviPlace from, NaviPlace to, ProfileId profile = default, bool partial = false) => raw = new Native.NaviQuery
        {
            struct_size = (uint)sizeof(Native.NaviQuery),
            flags = partial ? NAVI_QUERY_PARTIAL : 0,
            from = from.position,
            to = to.position,
            from_waypoint = from.waypoint,
            to_waypoint = to.waypoint,
            profile = profile.Value,
        };

        /// <summary>The start.</summary>
        public NaviPlace From => NaviPlace.Of(raw.from, raw.from_waypoint);
        /// <summary>The goal.</summary>
        public NaviPlace To => NaviPlace.Of(raw.to, raw.to_waypoint);
        /// <summary>The kind of agent.</summary>
        public ProfileId Profile => new ProfileId(raw.profile);
        /// <summary>Whether a partial route is allowed.</summary>
        public bool Partial => (raw.flags & NAVI_QUERY_PARTIAL) != 0;
    }

    /// <summary>A line, or a sphere swept along one. Touching an obstacle blocks it, and so does lying inside a solid.</summary>
    public readonly struct NaviCast
    {
        internal readonly Native.NaviCast raw;

        /// <summary>A cast that the layers in the mask <paramref name="layers"/> block.</summary>
        public unsafe NaviCast(Vector3 from, Vector3 to, float radius = 0, int layers = ~0) => raw = new Native.NaviCast
        {
            struct_size = (uint)sizeof(Native.NaviCast),
            from = from.ToNative(),
            to = to.ToNative(),
            radius = radius,
            ignored_layers = (uint)~layers,
        };

        /// <summary>The start.</summary>
        public Vector3 From => raw.from.ToUnity();
        /// <summary>The end.</summary>
        public Vector3 To => raw.to.ToUnity();
        /// <summary>The sphere's radius.</summary>
        public float Radius => raw.radius;
        /// <summary>The mask of layers that block.</summary>
        public int Layers => (int)~raw.ignored_layers;
    }

    /// <summary>One item of <see cref="NaviWorld.MoveObstacles"/>.</summary>
    public readonly struct ObstacleMove
    {
        internal readonly NaviObstacleMove raw;

        /// <summary>A new pose for an obstacle.</summary>
        public unsafe ObstacleMove(ObstacleId obstacle, Vector3 position, Quaternion rotation) => raw = new NaviObstacleMove
        {
            struct_size = (uint)sizeof(NaviObstacleMove),
            pose = Marshalling.Pose(position, rotation),
            obstacle = obstacle.Value,
        };

        /// <summary>The obstacle to move.</summary>
        public ObstacleId Obstacle => new ObstacleId(raw.obstacle);
    }

    /// <summary>One item of <see cref="NaviWorld.MoveWaypoints"/>.</summary>
    public readonly struct WaypointMove
    {
        internal readonly NaviWaypointMove raw;

        /// <summary>A new position for a waypoint.</summary>
        public unsafe WaypointMove(WaypointId waypoint, Vector3 position) => raw = new NaviWaypointMove
        {
            struct_size = (uint)sizeof(NaviWaypointMove),
            position = position.ToNative(),
            waypoint = waypoint.Value,
        };

        /// <summary>The waypoint to move.</summary>
        public WaypointId Waypoint => new WaypointId(raw.waypoint);
    }
}
