#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// A native world of the points that one point leads to, as they are now. It is made for one question, so no edit
    /// to a map can be missed.
    /// </summary>
    sealed class MapGraph : IDisposable
    {
        readonly NaviWorld world = new NaviWorld();
        readonly Dictionary<WorldMapPoint, WaypointId> ids = new Dictionary<WorldMapPoint, WaypointId>();
        readonly Dictionary<WaypointId, WorldMapPoint> points = new Dictionary<WaypointId, WorldMapPoint>();
        readonly Queue<WorldMapPoint> unlinked = new Queue<WorldMapPoint>();
        readonly WaypointId start;

        MapGraph(WorldMapPoint from)
        {
            start = IdOf(from);
            while (unlinked.Count > 0)
            {
                WorldMapPoint point = unlinked.Dequeue();
                // In the order listed, which settles the greedy search's ties.
                foreach (WorldMapPoint next in point.GetGroundPoints())
                {
                    if (next != null && !next.locked && IsPlaced(next)) world.AddLink(ids[point], IdOf(next));
                }
            }
        }

        /// <summary>Null, after one message, when the library or the point cannot be used.</summary>
        public static MapGraph? From(WorldMapPoint? point) =>
            point != null && Session.HasLibrary() && IsPlaced(point) ? new MapGraph(point) : null;

        /// <summary>Adds the route to a list, the start included, and tells whether there is one.</summary>
        public bool Route(WorldMapPoint goal, NaviStrategy strategy, List<WorldMapPoint> route)
        {
            if (!ids.TryGetValue(goal, out WaypointId end)) return false;
            var found = new List<RoutePoint>();
            world.Path(new NaviQuery(start, end, Profile(strategy)), found);
            foreach (RoutePoint point in found) route.Add(points[point.Waypoint]);
            return found.Count > 0;
        }

        public void Within(float distance, List<WorldMapPoint> reachable)
        {
            var found = new List<ReachedWaypoint>();
            world.WaypointsWithin(start, Math.Min(distance, float.MaxValue), found, Profile(NaviStrategy.Shortest));
            foreach (ReachedWaypoint reached in found) reachable.Add(points[reached.Waypoint]);
        }

        public void Dispose() => world.Dispose();

        static bool IsPlaced(WorldMapPoint point)
        {
            if (Maths.InWorld(point.transform.localPosition)) return true;
            Warnings.Once(point, "is left off the map, because its position " + Maths.OutOfWorld);
            return false;
        }

        ProfileId Profile(NaviStrategy strategy) =>
            world.AddProfile(new NaviProfile { Sight = false, Strategy = strategy });

        WaypointId IdOf(WorldMapPoint point)
        {
            if (ids.TryGetValue(point, out WaypointId id)) return id;
            ids[point] = id = world.AddWaypoint(point.transform.localPosition);
            points[id] = point;
            unlinked.Enqueue(point);
            return id;
        }
    }
}
