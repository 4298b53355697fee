#nullable enable
using System;
using System.Collections.Generic;
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.Marshalling;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    public sealed unsafe partial class NaviWorld
    {
        /// <summary>Whether anything blocks a cast. Faster than <see cref="Cast"/>.</summary>
        public bool IsBlocked(in NaviCast cast)
        {
            Check((int)QueryHandle.IsBlocked(cast, out bool blocked));
            return blocked;
        }

        /// <summary>Whether anything blocks a cast, and what it meets first.</summary>
        public bool Cast(in NaviCast cast, out CastHit hit)
        {
            Check((int)QueryHandle.Cast(cast, out hit));
            return !hit.Obstacle.IsNull;
        }

        /// <summary>Where to head now.</summary>
        public NextPoint Next(in NaviQuery query)
        {
            Check((int)QueryHandle.Next(query, out NextPoint next));
            return next;
        }

        /// <summary>Where to head now.</summary>
        public NextPoint Next(NaviPlace from, NaviPlace to, ProfileId profile = default, bool partial = false) =>
            Next(new NaviQuery(from, to, profile, partial));

        /// <summary>Moves from the query's start, sliding along walls and keeping a walker on the ground, then tells where to head.</summary>
        public StepResult Step(in NaviQuery query, Vector3 displacement)
        {
            Check((int)QueryHandle.Step(query, displacement, out StepResult result));
            return result;
        }

        /// <summary>Writes a route's points into a span. If <see cref="RouteInfo.PointCount"/> is larger, the span has the first ones.</summary>
        public RouteInfo Path(in NaviQuery query, Span<RoutePoint> points)
        {
            fixed (RoutePoint* p = &First(points))
            {
                CheckUnlessShort((int)QueryHandle.Path(query, p, points.Length, out RouteInfo route));
                return route;
            }
        }

        /// <summary>Replaces a list's contents with a route's points, start and end included.</summary>
        public RouteInfo Path(in NaviQuery query, List<RoutePoint> points)
        {
            if (points == null) throw new ArgumentNullException(nameof(points));
            RouteInfo route = PathInScratch(query, out RoutePoint[] found);
            Refill(points, found, route.PointCount);
            return route;
        }

        /// <summary>Replaces a list's contents with a route's positions, start and end included.</summary>
        public RouteInfo Path(in NaviQuery query, List<Vector3> points)
        {
            if (points == null) throw new ArgumentNullException(nameof(points));
            RouteInfo route = PathInScratch(query, out RoutePoint[] found);
            points.Clear();
            for (int i = 0; i < route.PointCount; i++) points.Add(found[i].Position);
            return route;
        }

        /// <summary>The nearest waypoint that is switched on and not closed to the profile, or a null id.</summary>
        public WaypointId NearestWaypoint(Vector3 position, ProfileId profile = default)
        {
            Check((int)QueryHandle.NearestWaypoint(position, profile, out WaypointId nearest));
            return nearest;
        }

        /// <summary>Replaces a list's contents with the waypoints within a cost, cheapest first. <see cref="float.MaxValue"/> gives all.</summary>
        public void WaypointsWithin(NaviPlace from, float maxCost, List<ReachedWaypoint> reached, ProfileId profile = default)
        {
            if (reached == null) throw new ArgumentNullException(nameof(reached));
            NaviVec3 position = from.position;
            ReachedWaypoint[] found;
            uint count = 0;
            do
            {
                fixed (ReachedWaypoint* f = found = Scratch<ReachedWaypoint>.AtLeast((int)count))
                    CheckUnlessShort(navi_waypoint_find_within(
                        Handle, &position, from.waypoint, maxCost, profile.Value, (NaviReached*)f, (uint)found.Length, &count));
            } while (count > found.Length);
            Refill(reached, found, (int)count);
        }

        /// <summary>Replaces a list's contents with the waypoints that are buried or isolated for a profile.</summary>
        public void WaypointProblems(List<WaypointProblem> problems, ProfileId profile = default)
        {
            if (problems == null) throw new ArgumentNullException(nameof(problems));
            WaypointProblem[] found;
            uint count = 0;
            do
            {
                fixed (WaypointProblem* f = found = Scratch<WaypointProblem>.AtLeast((int)count))
                    CheckUnlessShort(navi_waypoint_find_problems(Handle, profile.Value, (NaviWaypointProblem*)f, (uint)found.Length, &count));
            } while (count > found.Length);
            Refill(problems, found, (int)count);
        }

        /// <summary>The first obstacle in an agent's straight way, or a null id. It helps to explain "no route".</summary>
        public ObstacleId ObstacleBetween(Vector3 from, Vector3 to, ProfileId profile = default)
        {
            ulong obstacle;
            Check(navi_obstacle_find_between(Handle, (NaviVec3*)&from, (NaviVec3*)&to, profile.Value, &obstacle));
            return new ObstacleId(obstacle);
        }

        RouteInfo PathInScratch(in NaviQuery query, out RoutePoint[] points)
        {
            RouteInfo route = default;
            do
            {
                points = Scratch<RoutePoint>.AtLeast(route.PointCount);
                route = Path(query, points);
            } while (route.PointCount > points.Length);
            return route;
        }

        void CheckUnlessShort(int status) => Check(status == NAVI_ERROR_BUFFER_TOO_SMALL ? NAVI_OK : status);

        static void Refill<T>(List<T> list, T[] items, int count)
        {
            list.Clear();
            for (int i = 0; i < count; i++) list.Add(items[i]);
        }
    }
}
