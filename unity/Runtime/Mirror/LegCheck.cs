#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Unity has no signal for a new collider. So before a leg is given out, physics is asked what lies along it. If
    /// the mirror lacks any of that, it is taken in and the query is made again.
    /// </summary>
    readonly struct LegCheck
    {
        // The second round takes in every new collider, so later ones only meet those that have just been changed.
        const int MostRounds = 8;

        // Physics rounds in its own way.
        const float Slack = 0.002f;

        static readonly List<RoutePoint> Points = new List<RoutePoint>();

        readonly SceneMirror mirror;
        readonly int layers;
        readonly float radius, rise;
        readonly bool isLine;

        /// <summary>For a point, as <c>Navi</c> routes it.</summary>
        public LegCheck(SceneMirror mirror) => (this.mirror, layers, radius, rise, isLine) = (mirror, ~0, 0, 0, true);

        public LegCheck(SceneMirror mirror, NaviProfile profile)
        {
            (this.mirror, layers, radius, isLine) = (mirror, profile.Layers, profile.Radius, false);
            // The ground stays within a step of a walker's leg.
            rise = profile.Height + (profile.Motion == NaviMotion.Walk || profile.Motion == NaviMotion.Side ? profile.Step : 0);
        }

        public NextPoint Next(in NaviQuery query)
        {
            for (int round = 0; ; round++)
            {
                NextPoint next = mirror.World.Next(query);
                if (!AsksAgain(FindsMore(query.From.Position, next.Point), round)) return next;
            }
        }

        public RouteOutcome Path(in NaviQuery query, List<Vector3> route)
        {
            RouteOutcome outcome = Path(query, Points);
            route.Clear();
            foreach (RoutePoint point in Points) route.Add(point.Position);
            return outcome;
        }

        public RouteOutcome Path(in NaviQuery query, List<RoutePoint> route)
        {
            for (int round = 0; ; round++)
            {
                RouteOutcome outcome = mirror.World.Path(query, route).Outcome;
                bool found = false;
                for (int i = 1; i < route.Count; i++) found |= FindsMore(route[i - 1].Position, route[i].Position);
                if (!AsksAgain(found, round)) return outcome;
            }
        }

        /// <summary>
        /// Whether the world has changed by what physics has along a leg, or within a stride of it.
        /// </summary>
        public bool FindsMore(Vector3 from, Vector3 to, float stride = 0)
        {
            var region = new Region(from, to, radius + stride + Slack, rise);

            // A clear line touches no collider, so one that it does touch is worth reading again.
            return mirror.Colliders.TakeIn(region, layers, recheck: isLine);
        }

        /// <summary>A whole new level must not cost a query for each of its walls.</summary>
        public static bool AsksAgain(SceneMirror mirror, bool foundMore, int round)
        {
            if (foundMore && round == 1) mirror.Colliders.TakeIn(Region.World, ~0, recheck: false);
            return foundMore && round < MostRounds;
        }

        bool AsksAgain(bool foundMore, int round) => AsksAgain(mirror, foundMore, round);
    }
}
