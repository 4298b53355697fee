#nullable enable
using UnityEngine;
using static NaviPathfinding.Native.Marshalling;
using static NaviPathfinding.Native.NativeMethods;

// The library writes a finding in place.
#pragma warning disable CS0649

namespace NaviPathfinding
{
    /// <summary>A question for <see cref="NaviWorld.Ask"/>. Make it with one of its methods: the default value is refused.</summary>
    public readonly struct NaviQuestion
    {
        readonly Native.NaviQuestion raw;

        unsafe NaviQuestion(uint kind, NaviPlace from, ProfileId profile, float limit = 0, NaviPlace to = default, int seed = 0) =>
            raw = new Native.NaviQuestion
            {
                struct_size = (uint)sizeof(Native.NaviQuestion),
                kind = kind,
                from = from.position,
                to = to.position,
                from_waypoint = from.waypoint,
                to_waypoint = to.waypoint,
                profile = profile.Value,
                seed = (uint)seed,
                limit = limit,
            };

        /// <summary>The nearest place where the agent can be.</summary>
        public static NaviQuestion Sample(Vector3 at, float within, ProfileId profile = default) =>
            new NaviQuestion(NAVI_ASK_SAMPLE, at, profile, within);

        /// <summary>The nearest place where a wall, a drop or a closed area stops the agent.</summary>
        public static NaviQuestion Edge(Vector3 at, float within, ProfileId profile = default) =>
            new NaviQuestion(NAVI_ASK_EDGE, at, profile, within);

        /// <summary>How far the agent gets by heading straight for a point.</summary>
        public static NaviQuestion Ray(Vector3 from, Vector3 to, ProfileId profile = default) =>
            new NaviQuestion(NAVI_ASK_RAY, from, profile, to: to);

        /// <summary>Has an answer if a route leads there. As a rule that takes no search.</summary>
        public static NaviQuestion Reach(NaviPlace from, NaviPlace to, ProfileId profile = default) =>
            new NaviQuestion(NAVI_ASK_REACH, from, profile, to: to);

        /// <summary>A place whose route costs no more than this. Over many seeds they are spread evenly.</summary>
        public static NaviQuestion Random(NaviPlace from, float maxCost, int seed, ProfileId profile = default) =>
            new NaviQuestion(NAVI_ASK_RANDOM, from, profile, maxCost, seed: seed);

        /// <summary>Which of the points that it is asked with has the cheapest route.</summary>
        public static NaviQuestion Cheapest(NaviPlace from, ProfileId profile = default) =>
            new NaviQuestion(NAVI_ASK_CHEAPEST, from, profile);

        /// <summary>A place far from the points that it is asked with, whose route does not lead past one.</summary>
        public static NaviQuestion Flee(NaviPlace from, float maxCost, ProfileId profile = default) =>
            new NaviQuestion(NAVI_ASK_FLEE, from, profile, maxCost);

        /// <summary>The cheapest place that is out of sight from all the points that it is asked with.</summary>
        public static NaviQuestion Hide(NaviPlace from, float maxCost, ProfileId profile = default) =>
            new NaviQuestion(NAVI_ASK_HIDE, from, profile, maxCost);

        internal unsafe Native.NaviQuestion ToNative(Vector3* points, int count)
        {
            Native.NaviQuestion asked = raw;
            asked.points = (Native.NaviVec3*)points;
            asked.point_count = (uint)count;
            return asked;
        }
    }

    /// <summary>The answer to a <see cref="NaviQuestion"/>. What does not apply to it is zero.</summary>
    public readonly struct NaviFinding
    {
        readonly Native.NaviFinding raw;

        /// <summary>The question has an answer.</summary>
        public bool IsFound => (raw.flags & NAVI_FINDING_FOUND) != 0;

        /// <summary>The place.</summary>
        public Vector3 Point => raw.point.ToUnity();

        /// <summary>For a sample, an edge and a ray: how far that is. Otherwise the cost of its route, but for a reach.</summary>
        public float Distance => raw.distance;

        /// <summary>Something stops the agent there.</summary>
        public bool IsBlocked => (raw.flags & NAVI_FINDING_BLOCKED) != 0;

        /// <summary>Some search stopped at its limit of work, so an answer or a better one may have been missed.</summary>
        public bool IsLimitReached => (raw.flags & NAVI_FINDING_SEARCH_LIMIT) != 0;

        /// <summary>Of what stops it: of unit length, and toward the free side.</summary>
        public Vector3 Normal => raw.normal.ToUnity();

        /// <summary>The obstacle or the closed area that does. A drop has a null id.</summary>
        public ObstacleId Obstacle => new ObstacleId(raw.obstacle);

        /// <summary>The index of the cheapest goal.</summary>
        public int Goal => (int)raw.goal;

        /// <summary>The tag of the area that the place is in, which is 0 outside them all.</summary>
        public int Tag => (int)raw.tag;
    }
}
