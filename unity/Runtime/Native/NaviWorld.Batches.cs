#nullable enable
using System;
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.Marshalling;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    public sealed unsafe partial class NaviWorld
    {
        /// <summary>Tests many casts in one call, on all cores.</summary>
        public void IsBlockedBatch(ReadOnlySpan<NaviCast> casts, Span<bool> blocked)
        {
            RequireLength(blocked.Length, casts.Length, nameof(blocked));
            fixed (NaviCast* c = &First(casts))
            fixed (bool* b = &First(blocked))
                Check(navi_cast_any_batch(Handle, (Native.NaviCast*)c, (uint)casts.Length, (byte*)b));
        }

        /// <summary>Finds many next points in one call, on all cores.</summary>
        public void NextBatch(ReadOnlySpan<NaviQuery> queries, Span<NextPoint> results)
        {
            RequireLength(results.Length, queries.Length, nameof(results));
            fixed (NaviQuery* q = &First(queries))
            fixed (NextPoint* r = &First(results))
                Check(navi_route_next_batch(Handle, (Native.NaviQuery*)q, (uint)queries.Length, (NaviNextPoint*)r));
        }

        /// <summary>Steps many agents in one call, on all cores. Each query has the displacement of the same index.</summary>
        public void StepBatch(ReadOnlySpan<NaviQuery> queries, ReadOnlySpan<Vector3> displacements, Span<StepResult> results)
        {
            RequireLength(displacements.Length, queries.Length, nameof(displacements));
            RequireLength(results.Length, queries.Length, nameof(results));
            fixed (NaviQuery* q = &First(queries))
            fixed (Vector3* d = &First(displacements))
            fixed (StepResult* r = &First(results))
                Check(navi_route_step_batch(Handle, (Native.NaviQuery*)q, (NaviVec3*)d, (uint)queries.Length, (NaviStepResult*)r));
        }

        /// <summary>Finds many routes in one call, on all cores, and writes their points one route after another.</summary>
        /// <returns>The number of points in all routes. If that is more than the span holds, it has the first ones.</returns>
        public int PathBatch(ReadOnlySpan<NaviQuery> queries, Span<RouteInfo> routes, Span<RoutePoint> points)
        {
            RequireLength(routes.Length, queries.Length, nameof(routes));
            uint total;
            fixed (NaviQuery* q = &First(queries))
            fixed (RouteInfo* r = &First(routes))
            fixed (RoutePoint* p = &First(points))
                CheckUnlessShort(navi_route_find_batch(
                    Handle, (Native.NaviQuery*)q, (uint)queries.Length, (NaviRoute*)r, (NaviRoutePoint*)p, (uint)points.Length, &total));
            return (int)total;
        }

        static void RequireLength(int length, int needed, string name)
        {
            if (length < needed) throw new ArgumentException($"`{name}` has {length} items, but the batch has {needed}", name);
        }
    }
}
