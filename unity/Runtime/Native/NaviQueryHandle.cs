#nullable enable
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    /// <summary>A world's queries in a blittable struct, to keep in a job and call from Burst-compiled code.</summary>
    /// <remarks>
    /// It touches nothing managed and never throws: each call returns a status, and a refused one leaves a default answer.
    /// Edits are safe while jobs run. Once the world is disposed, calls return <see cref="NaviStatus.StaleHandle"/>.
    /// </remarks>
    public readonly unsafe struct NaviQueryHandle
    {
        readonly ulong world;

        internal NaviQueryHandle(ulong world) => this.world = world;

        /// <summary>See <see cref="NaviWorld.IsBlocked"/>.</summary>
        public NaviStatus IsBlocked(in NaviCast cast, out bool blocked)
        {
            byte answer = 0;
            int status;
            fixed (NaviCast* c = &cast) status = navi_cast_any(world, (Native.NaviCast*)c, &answer);
            blocked = answer != 0;
            return (NaviStatus)status;
        }

        /// <summary>See <see cref="NaviWorld.Cast"/>.</summary>
        public NaviStatus Cast(in NaviCast cast, out CastHit hit)
        {
            hit = default;
            fixed (NaviCast* c = &cast)
            fixed (CastHit* h = &hit)
                return (NaviStatus)navi_cast_first(world, (Native.NaviCast*)c, (Native.NaviHit*)h);
        }

        /// <summary>See <see cref="NaviWorld.Next(in NaviQuery)"/>.</summary>
        public NaviStatus Next(in NaviQuery query, out NextPoint next)
        {
            next = default;
            fixed (NaviQuery* q = &query)
            fixed (NextPoint* n = &next)
                return (NaviStatus)navi_route_next(world, (Native.NaviQuery*)q, (NaviNextPoint*)n);
        }

        /// <summary>See <see cref="NaviWorld.Step"/>.</summary>
        public NaviStatus Step(in NaviQuery query, Vector3 displacement, out StepResult result)
        {
            result = default;
            fixed (NaviQuery* q = &query)
            fixed (StepResult* r = &result)
                return (NaviStatus)navi_route_step(world, (Native.NaviQuery*)q, (NaviVec3*)&displacement, (NaviStepResult*)r);
        }

        /// <summary>Writes a route's points. With <see cref="NaviStatus.BufferTooSmall"/>, the buffer has the first ones.</summary>
        public NaviStatus Path(in NaviQuery query, RoutePoint* points, int capacity, out RouteInfo route)
        {
            route = default;
            uint room = capacity < 0 ? 0 : (uint)capacity;
            fixed (NaviQuery* q = &query)
            fixed (RouteInfo* r = &route)
                return (NaviStatus)navi_route_find(world, (Native.NaviQuery*)q, (NaviRoute*)r, (NaviRoutePoint*)points, room);
        }

        /// <summary>See <see cref="NaviWorld.NearestWaypoint"/>.</summary>
        public NaviStatus NearestWaypoint(Vector3 position, ProfileId profile, out WaypointId nearest)
        {
            ulong found = 0;
            int status = navi_waypoint_find_nearest(world, (NaviVec3*)&position, profile.Value, &found);
            nearest = new WaypointId(found);
            return (NaviStatus)status;
        }
    }
}
