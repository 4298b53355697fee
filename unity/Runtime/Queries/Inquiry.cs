#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Asks the library about the level for one kind of agent, and gives the answers the form that NavMesh's have. As there,
    /// characters are no part of the level.
    /// </summary>
    readonly struct Inquiry
    {
        // A pivot is this near to the position that a script has read from it.
        const float AtPivot = 0.01f;

        // A target is moved out of a wall's margin, which a walker's ground follows only roughly.
        const float MarginSlack = 0.1f;

        // To the edge of the world.
        const float Anywhere = 4 * Maths.MaxCoordinate;

        static readonly List<Vector3> Route = new List<Vector3>();
        static readonly List<Component> Passed = new List<Component>();

        readonly SceneMirror mirror;
        readonly Gait gait;
        readonly NaviQueryFilter filter;
        readonly NaviAgent? agent;

        /// <summary>With an agent, its costs take the place of the filter's.</summary>
        public Inquiry(SceneMirror mirror, in Gait gait, in NaviQueryFilter filter, NaviAgent? agent = null) =>
            (this.mirror, this.gait, this.filter, this.agent) = (mirror, gait, filter, agent);

        public SceneMirror Mirror => mirror;
        public AgentSize Size => gait.Size;

        /// <summary>For the default physics scene. Null, after one message, if the library cannot be used.</summary>
        public static Inquiry? For(in NaviQueryFilter filter)
        {
            Gait? named = Gait.Of(filter.agentTypeID);
            if (!(Session.ForAgents(named?.Layers ?? NaviScene.DefaultAgent.obstacleLayers) is SceneMirror mirror)) return null;
            Gait gait = named ?? new Gait(NaviScene.DefaultAgent, mirror.Colliders.IsFlat);
            mirror.Colliders.MeasureBy(gait.Size);
            return new Inquiry(mirror, gait, filter);
        }

        public NaviHit Sample(Vector3 at, float within)
        {
            if (!Accepts(at) || !(within >= 0)) return NaviHit.Nowhere;
            NaviFinding found = LookRound(at, Mathf.Min(within, Anywhere), forEdge: false);
            // With no area in the world, the library takes no ground for closed.
            return found.IsFound && Maths.HasBit(filter.areaMask, found.Tag) ? Hit(found, at, isHit: true) : NaviHit.Nowhere;
        }

        public NaviHit Edge(Vector3 at)
        {
            NaviFinding found = Accepts(at) ? LookRound(at, Anywhere, forEdge: true) : default;
            return found.IsFound ? Hit(found, at, isHit: true) : NaviHit.Nowhere;
        }

        public NaviHit Ray(Vector3 from, Vector3 to)
        {
            NaviFinding found = Accepts(from) && Accepts(to) ? TracePastEnds(from, to) : default;
            NaviHit hit = found.IsFound ? Hit(found, from, found.IsBlocked) : NaviHit.Nowhere;
            hit.hit |= !found.IsFound;
            return hit;
        }

        public bool Path(Vector3 from, Vector3 to, NaviPath path)
        {
            path.ClearCorners();
            if (!Accepts(from) || !Accepts(to)) return false;
            // The floors may have been made in this frame.
            Sample(from, gait.Size.Height);
            Sample(to, gait.Size.Height);
            ProfilePool.Lease lease = Borrow(from);
            RouteOutcome outcome =
                new LegCheck(mirror, lease.Profile).Path(new NaviQuery(from, to, lease.Id, partial: true), Route);
            if (outcome.Status == RouteStatus.None || outcome.Reason == NoRouteReason.GoalOffGround) return false;
            for (int i = 0; i < Route.Count; i++) Route[i] = gait.Size.AtLevelOf(from, Route[i]);
            path.Fill(Route, outcome.Status == RouteStatus.Found, to);
            return true;
        }

        /// <summary>Goes along a route for a distance. It is a hit if the route ends first, or enters a closed area.</summary>
        public NaviHit Along(List<RoutePoint> route, float distance)
        {
            (Vector3 at, float gone) = (route[0].Position, 0);
            for (int i = 1; i < route.Count && gone < distance; i++)
            {
                Vector3 end = Vector3.MoveTowards(at, route[i].Position, distance - gone);
                if (!route[i].Link.IsNull)
                {
                    if (mirror.Waypoints.LinkOf(route[i].Link) is NaviLink link && !Maths.HasBit(filter.areaMask, link.area))
                    {
                        break;
                    }
                }
                else if (route[i].Leap == NaviLeap.None
                    && Trace(at, end) is { IsBlocked: true } stop && AreaOf(stop.Obstacle) != 0)
                {
                    NaviHit border = Hit(stop, at, isHit: true);
                    border.distance += gone;
                    return border;
                }
                (at, gone) = (end, end.Equals(route[i].Position) ? gone + Vector3.Distance(at, end) : distance);
            }
            NaviFinding there = LookRound(at, gait.Size.Radius + gait.Size.Step, forEdge: false);
            return new NaviHit { position =
                at, distance = gone, mask = there.IsFound ? 1 << there.Tag : 0, hit = gone < distance };
        }

        /// <summary>The profile, which lasts until several others have been borrowed.</summary>
        /// <exception cref="ArgumentException">A size or a cost cannot be used.</exception>
        public ProfilePool.Lease Borrow(Vector3 at)
        {
            NaviProfile draft = mirror.Profiles.Draft;
            gait.Describe(draft, at, filter.areaMask);
            for (int area = 0; area < Areas.Count; area++)
            {
                draft.TagCosts[area] = agent is null ? filter.GetAreaCost(area) : agent.GetAreaCost(area);
            }
            draft.Ignored.Clear();
            foreach (MirroredCollider character in mirror.Colliders.Characters)
            {
                foreach (Piece piece in character.Pieces) draft.Ignored.Add(piece.Id);
            }
            foreach (Component mover in Passed) mirror.Colliders.CollectObstacles(mover.gameObject, draft.Ignored);
            ProfilePool.Lease lease = mirror.Profiles.Exchange(null);
            mirror.Profiles.Return(lease);
            return lease;
        }

        static bool Accepts(Vector3 point)
        {
            if (!Maths.InWorld(point)) Warnings.Once(null, "a query was given a position that " + Maths.OutOfWorld);
            return Maths.InWorld(point);
        }

        /// <summary>
        /// A new collider can only matter if it is no farther than the answer, so physics is asked for no more.
        /// </summary>
        NaviFinding LookRound(Vector3 at, float within, bool forEdge)
        {
            for (int round = 0; ; round++)
            {
                ProfileId profile = Borrow(at).Id;
                NaviFinding found = mirror.World.Ask(forEdge
                    ? NaviQuestion.Edge(at, within, profile) : NaviQuestion.Sample(at, within, profile));
                float reach = Mathf.Min(Maths.MaxCoordinate,
                    (found.IsFound ? found.Distance : within) + gait.Size.Radius + MarginSlack);
                var region = new Region(at, Vector3.one * reach + Vector3.up * gait.Size.Height);
                if (!LegCheck.AsksAgain(mirror, mirror.Colliders.TakeIn(region, gait.Layers, recheck: false), round))
                {
                    return found;
                }
            }
        }

        /// <summary>Scripts trace from one thing's pivot to another's, and mean neither of them.</summary>
        NaviFinding TracePastEnds(Vector3 from, Vector3 to)
        {
            try
            {
                NaviFinding found = Trace(from, to);
                while (found.IsBlocked && Passed.Count < 2 && MoverAt(found.Obstacle, from, to) is Component mover)
                {
                    Passed.Add(mover);
                    found = Trace(from, to);
                }
                return found.IsBlocked && OutOfMargin(to) is Vector3 free && Trace(from, free) is { IsBlocked: false } clear
                    ? clear : found;
            }
            finally
            {
                Passed.Clear();
            }
        }

        NaviFinding Trace(Vector3 from, Vector3 to)
        {
            for (int round = 0; ; round++)
            {
                ProfilePool.Lease lease = Borrow(from);
                NaviFinding found = mirror.World.Ask(NaviQuestion.Ray(from, to, lease.Id));
                if (!LegCheck.AsksAgain(mirror, new LegCheck(mirror, lease.Profile).FindsMore(from, to), round)) return found;
            }
        }

        Vector3? OutOfMargin(Vector3 point)
        {
            NaviFinding free = LookRound(point, gait.Size.Radius + gait.Size.Height, forEdge: false);
            bool isBeside = free.IsFound && gait.Size.Distance(point, free.Point) <= gait.Size.Radius + MarginSlack;
            return isBeside && AreaOf(Trace(free.Point, point).Obstacle) == 0 ? free.Point : (Vector3?)null;
        }

        /// <summary>The object of a collider that gets about, if its pivot is at one of two points.</summary>
        Component? MoverAt(ObstacleId obstacle, Vector3 one, Vector3 other)
        {
            if (!mirror.Colliders.Pieces.TryGetValue(obstacle, out Piece piece) || piece.Area.HasValue) return null;
            Component collider = piece.Owner.Collider;
            bool getsAbout = collider != null && (piece.Owner.HasEverMoved || piece.Geometry is CapsuleGeometry
                || Clutter.BodyOf(collider) is object);
            for (Transform? above = getsAbout ? piece.Owner.Transform : null; above != null; above = above.parent)
            {
                Vector3 pivot = above.position;
                bool isAtEnd = Mathf.Min(Vector3.Distance(pivot, one), Vector3.Distance(pivot, other)) <= AtPivot;
                if (isAtEnd && gait.Size.Distance(pivot, piece.Position) <= gait.Size.Radius) return above;
            }
            return null;
        }

        /// <summary>The bit of an area, and 0 for an obstacle.</summary>
        int AreaOf(ObstacleId obstacle) =>
            mirror.Colliders.Pieces.TryGetValue(obstacle, out Piece piece) && piece.Area is int area ? 1 << area : 0;

        NaviHit Hit(in NaviFinding found, Vector3 from, bool isHit) => new NaviHit
        {
            position = gait.Size.AtLevelOf(from, found.Point),
            normal = found.Normal,
            distance = found.Distance,
            mask = found.IsBlocked ? AreaOf(found.Obstacle) : 1 << found.Tag,
            hit = isHit,
        };
    }
}
