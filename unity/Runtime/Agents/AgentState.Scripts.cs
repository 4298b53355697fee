#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    // What scripts ask of an agent between frames, beside its destination.
    sealed partial class AgentState
    {
        static readonly List<RoutePoint> Ahead = new List<RoutePoint>();

        public Vector3 Pivot => body is SimulatedBody ? body.Position : Transform.position;

        public bool IsOnGround
        {
            get
            {
                if (Locate(drawing: false) is null) return false;
                if (!Size.IsOnFoot || Crossing.IsUnderWay || Around.TrySettle(position, out _)) return true;
                // The floor may have been made in this very frame.
                return Check.FindsMore(position, position) && Around.TrySettle(position, out _);
            }
        }

        /// <summary>The link that it is on, or else the collider under its feet.</summary>
        public Object? Support => Crossing.IsUnderWay ? Crossing.Link
            : Locate(drawing: false) is object && Size.IsOnFoot && Around.TrySettle(position, out Vector3 ground)
                ? Around.Raycast(ground + Vector3.up * (Size.Height / 2), ground + Vector3.down * (Size.Step + Size.Radius),
                    out _)
                : null;

        public NaviLinkData CurrentLink =>
            Crossing.IsUnderWay ? new NaviLinkData(Crossing.Link, Crossing.Leap, Crossing.Start, Crossing.End) : default;

        public NaviLinkData NextLink
        {
            get
            {
                if (!FindRouteAhead()) return default;
                int i = Ahead.FindIndex(point => !point.Link.IsNull || point.Leap != NaviLeap.None);
                return i < 1 ? default : new NaviLinkData(
                    mirror!.Waypoints.LinkOf(Ahead[i].Link), Ahead[i].Leap,
                    Size.AtLevelOf(position, Ahead[i - 1].Position), Size.AtLevelOf(position, Ahead[i].Position));
            }
        }

        public Vector3 PathEnd => FindRouteAhead() ? Size.AtLevelOf(position, Ahead[Ahead.Count - 1].Position) : Pivot;

        public Gait Gait => new Gait(Agent,
            AgentSize.Of(Agent, Transform, SceneIsFlat, climbs: !(body is { IsUsable: true, Climbs: false })));

        public bool SceneIsFlat => Slot >= 0 && Locate(drawing: false) is { Colliders: { IsFlat: true } };

        /// <summary>For questions from where it stands. Null if it cannot ask.</summary>
        public Inquiry? Inquire(int areaMask, out Vector3 from)
        {
            SceneMirror? current = Locate(drawing: false);
            from = position;
            if (current is null) return null;
            return new Inquiry(current, new Gait(Agent, Size), new NaviQueryFilter { areaMask = areaMask }, Agent);
        }

        /// <summary>Its <see cref="NaviAgent.updatePosition"/> has changed.</summary>
        public void Recouple()
        {
            Vector3? simulated = (body as SimulatedBody)?.Position;
            body = Slot < 0 ? null : Body.For(Agent, Transform, body);
            if (simulated.HasValue) body?.Place(simulated.Value);
            (isMeasured, isInterrupted) = (false, true);
        }

        /// <summary>Moves it as far as the ground and the walls allow, or on a link all the way.</summary>
        public void Slide(Vector3 way)
        {
            if (way.Equals(default) || Locate(drawing: false) is null || !Maths.InWorld(position + way)) return;
            if (!Crossing.IsUnderWay)
            {
                Check.FindsMore(position, position, way.magnitude);
                Vector3 end = mirror!.World.Step(new NaviQuery(position, position, lease!.Id), way).Position;
                way = Size.AtLevelOf(position, end) - position;
            }
            body!.Shift(way);
            Place(pivot + way);
            isInterrupted = true;
            // It would step back, as one does that is jostled.
            if (hasArrived && !(Agent.stoppingDistance > 0) && Agent.target == null) Agent.ResetPath();
        }

        public void CopyPath(NaviPath path)
        {
            Route.Clear();
            if (FindRouteAhead() && Crossing.IsUnderWay) Route.Add(position);
            foreach (RoutePoint point in Ahead) Route.Add(Size.AtLevelOf(position, point.Position));
            path.Fill(Route, PathStatus == NaviPathStatus.PathComplete, goal);
        }

        public NaviHit SamplePath(int areaMask, float distance)
        {
            if (!FindRouteAhead() || !(Inquire(areaMask, out Vector3 from) is Inquiry inquiry)) return NaviHit.Nowhere;
            NaviHit hit = inquiry.Along(Ahead, distance);
            hit.position = Size.AtLevelOf(from, hit.position);
            return hit;
        }

        /// <summary>From where it stands, or from the end of its link. With nowhere to go, that is the only point.</summary>
        bool FindRouteAhead()
        {
            Ahead.Clear();
            if (Locate(drawing: false) is null) return false;
            Vector3 from = Crossing.IsUnderWay ? Crossing.End : position;
            bool goesOn = (Answered().HasPath || Crossing.IsUnderWay) && HasGoal && !IsHeld;
            var query = new NaviQuery(from, goesOn ? aim.Point : from, lease!.Id, partial: true);
            Check.Path(query, Ahead);
            return Ahead.Count > 0;
        }
    }
}
