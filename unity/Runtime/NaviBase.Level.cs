#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    // The calls that NavMesh has. They ask the agents' world, for NaviScene.DefaultAgent unless a filter says otherwise.
    public partial class NaviBase
    {
        /// <summary>The mask of all areas.</summary>
        public const int AllAreas = ~0;

        // The most squares along a side of a triangulation.
        const int TriangulationSide = 128;

        /// <summary>Finds the nearest place where an agent can be, no farther than a distance.</summary>
        public static bool SamplePosition(Vector3 sourcePosition, out NaviHit hit, float maxDistance, int areaMask) =>
            SamplePosition(sourcePosition, out hit, maxDistance, new NaviQueryFilter { areaMask = areaMask });

        /// <summary>The same for the agent and the areas of a filter.</summary>
        public static bool SamplePosition(Vector3 sourcePosition, out NaviHit hit, float maxDistance, NaviQueryFilter filter) =>
            (hit = Inquiry.For(filter)?.Sample(sourcePosition, maxDistance) ?? NaviHit.Nowhere).hit;

        /// <summary>
        /// Goes straight over the ground toward a point. True if a wall, a drop or a closed area comes first.
        /// </summary>
        public static bool Raycast(Vector3 sourcePosition, Vector3 targetPosition, out NaviHit hit, int areaMask) =>
            Raycast(sourcePosition, targetPosition, out hit, new NaviQueryFilter { areaMask = areaMask });

        /// <summary>The same for the agent and the areas of a filter.</summary>
        public static bool Raycast(Vector3 sourcePosition, Vector3 targetPosition, out NaviHit hit, NaviQueryFilter filter) =>
            (hit = Inquiry.For(filter)?.Ray(sourcePosition, targetPosition) ?? NaviHit.Nowhere).hit;

        /// <summary>Finds the nearest place where a wall, a drop or a closed area stops an agent.</summary>
        public static bool FindClosestEdge(Vector3 sourcePosition, out NaviHit hit, int areaMask) =>
            FindClosestEdge(sourcePosition, out hit, new NaviQueryFilter { areaMask = areaMask });

        /// <summary>The same for the agent and the areas of a filter.</summary>
        public static bool FindClosestEdge(Vector3 sourcePosition, out NaviHit hit, NaviQueryFilter filter) =>
            (hit = Inquiry.For(filter)?.Edge(sourcePosition) ?? NaviHit.Nowhere).hit;

        /// <summary>Fills a path with the cheapest route. True if there is one, whole or partial.</summary>
        public static bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, int areaMask, NaviPath path) =>
            CalculatePath(sourcePosition, targetPosition, new NaviQueryFilter { areaMask = areaMask }, path);

        /// <summary>The same for the agent, the areas and the costs of a filter.</summary>
        public static bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, NaviQueryFilter filter, NaviPath path)
        {
            (path ?? throw new ArgumentNullException(nameof(path))).ClearCorners();
            return Inquiry.For(filter)?.Path(sourcePosition, targetPosition, path) ?? false;
        }

        /// <summary>
        /// Samples all of the level's walkable ground on a lattice. That is slow: call it once, and keep the result.
        /// </summary>
        public static NaviTriangulation CalculateTriangulation()
        {
            Session.SearchSoon(Search.Thorough);
            if (!(Inquiry.For(new NaviQueryFilter { areaMask = AllAreas }) is Inquiry inquiry))
            {
                return new NaviTriangulation { vertices = new Vector3[0], indices = new int[0], areas = new int[0] };
            }
            (AgentSize size, Bounds level) =
                (inquiry.Size, inquiry.Mirror.Colliders.Extent(NaviScene.DefaultAgent.obstacleLayers));
            if (size.IsOnFoot) level.extents += Vector3.up * size.Height;
            float spacing = Mathf.Max(Mathf.Max(2 * size.Radius, 0.01f), Maths.Largest(level.size) / TriangulationSide);
            ProfilePool.Lease lease = inquiry.Borrow(level.center);
            return new GroundSurvey(inquiry.Mirror.World, lease.Profile, lease.Id, size, level, spacing).Triangulate();
        }

        /// <summary>The number of the area that <see cref="NaviSettings"/> gives this name, or -1.</summary>
        public static int GetAreaFromName(string areaName) => Areas.Named(areaName);

        /// <summary>The names that areas have, in their order.</summary>
        public static string[] GetAreaNames() => Areas.Names();

        /// <summary>The factor on an area's cost, for agents that have none of their own.</summary>
        public static float GetAreaCost(int areaIndex) => Areas.CostOf(areaIndex);

        /// <summary>Sets that factor, from 0 to a million. It replaces those that enabled agents have of their own.</summary>
        public static void SetAreaCost(int areaIndex, float cost)
        {
            Areas.SetCost(areaIndex, cost);
            foreach (AgentState state in NaviCrowd.Agents) state.Agent.ForgetAreaCost(areaIndex);
        }
    }
}
