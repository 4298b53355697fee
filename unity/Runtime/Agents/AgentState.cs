#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace NaviPathfinding
{
    /// <summary>
    /// An agent's working state. This part knows its size, its place and its last answer.
    /// </summary>
    sealed partial class AgentState
    {
        public readonly NaviAgent Agent;
        public readonly Transform Transform;
        public readonly List<Component> Colliders = new List<Component>();
        public AgentSize Size;

        // A move of this length between two frames, and not by the agent, is a teleport.
        const float Teleport = 2;

        // A destination that moves no more than this is still answered for by the route that it has.
        const float Nudge = 0.25f;

        readonly GameObject owner;
        readonly Aim aim = new Aim();
        Scene scene, home;
        Body? body;
        SceneMirror? mirror;
        ProfilePool.Lease? lease;
        Quarry? quarry;
        Settings measuredWith;
        bool isMeasured, isRefused, reportsOnly, lags, isAimMoved;

        // `position` is the routed point: the pivot plus the size's offset.
        Vector3 pivot, position, goal;
        bool isLocated;

        // The last answer, from the tick or from a query, and where it was for.
        RouteOutcome outcome;
        Vector3 nextPoint, answeredAt;
        bool hasAnswer, answerIsOld, isQueried, isAtRest, isHeld, hasWayOpened;
        int arrivalsSeen;

        public AgentState(NaviAgent agent) => (Agent, Transform, owner) = (agent, agent.transform, agent.gameObject);

        /// <summary>As in <see cref="PhysicsSpace.Home"/>.</summary>
        public Scene Home
        {
            get
            {
                Scene now = owner.scene;
                if (now != scene) (scene, home) = (now, new PhysicsSpace(now).Home);
                return home;
            }
        }

        public bool HasGoal { get; private set; }

        /// <summary>A controller or a rigidbody moves it.</summary>
        public bool HasEngine { get; private set; }

        /// <summary>These two are valid once it has been located.</summary>
        public NaviQuery Query => new NaviQuery(position, HasGoal ? aim.Point : position, lease!.Id, partial: HasGoal);
        public NaviProfile Profile => lease!.Profile;

        public NaviPathStatus PathStatus => !HasGoal ? NaviPathStatus.PathComplete
            : !HasRoute ? NaviPathStatus.PathInvalid
            : outcome.Reason == NoRouteReason.None || EndsAtNearestGround
                ? NaviPathStatus.PathComplete : NaviPathStatus.PathPartial;

        public bool HasPath => HasRoute && !hasArrived && !(isAtRest && EndsAtNearestGround);

        /// <summary>
        /// Scripts that pick points at random count on it that one beside the ground stands for the nearest on it.
        /// </summary>
        bool EndsAtNearestGround => outcome.Reason == NoRouteReason.GoalOffGround && !mirror!.World.IsDisposed
            && Around.ReachesGroundNear(position, aim.Point);

        /// <summary>It has come to the end of a partial route, and may not look for another.</summary>
        bool IsHeld => isHeld && hasAnswer && !Agent.autoRepath;

        public bool IsPathStale => IsHeld && hasWayOpened;

        public Vector3 SteeringTarget
        {
            get
            {
                CheckLeg();
                return Crossing.IsUnderWay ? Crossing.End : HasRoute ? Size.AtLevelOf(position, nextPoint) : position;
            }
        }

        /// <summary>It stops a little early, so at its end this is held down for scripts that poll it.</summary>
        public float RemainingDistance
        {
            get
            {
                if (!HasRoute) return HasGoal ? float.PositiveInfinity : 0;
                float left = RouteLeft;
                if (hasArrived) return Mathf.Min(left, Agent.stoppingDistance > 0 ? Agent.stoppingDistance : 0);
                return isAtRest || (outcome.Status == RouteStatus.Partial && left <= Near) ? 0 : left;
            }
        }

        public Vector3 DesiredVelocity
        {
            get
            {
                CheckLeg();
                float speed = Limited(Agent.speed, MaxSpeed);
                if (Agent.isStopped) return default;
                if (Crossing.IsUnderWay) return (Crossing.End - position).normalized * speed;
                float room = Mathf.Max(0, RouteLeft - (outcome.Status == RouteStatus.Found ? StoppingDistance : 0));
                if (HasPath && Agent.autoBraking)
                {
                    speed = Mathf.Min(speed, Mathf.Sqrt(2 * Limited(Agent.acceleration, MaxAcceleration) * room));
                }
                if (reportsOnly && !isQueried) return Vector3.ClampMagnitude(Size.Flatten(desired), speed);
                return HasPath && room > 0 && !isAtRest ? Size.Flatten(nextPoint - position).normalized * speed : default;
            }
        }

        /// <summary>A body may not be quite where it was answered, so the length is kept from the next point on.</summary>
        float RouteLeft => Size.Distance(position, nextPoint) + aim.Inset
            + Mathf.Max(0, outcome.Length - Size.Distance(answeredAt, nextPoint));
        float StoppingDistance => Mathf.Max(Limited(Agent.stoppingDistance, float.MaxValue), aim.Inset);
        Surroundings Around => new Surroundings(mirror!, lease!, Size);
        LegCheck Check => new LegCheck(mirror!, Profile);
        bool HasRoute => HasGoal && hasAnswer && outcome.Status != RouteStatus.None;

        /// <summary>Has its size, its body and its profile worked out again before its next query.</summary>
        public void Remeasure() => isMeasured = false;

        /// <summary>
        /// Brings the agents' mirror and this agent's place up to date. Null if it cannot ask for a route.
        /// </summary>
        public SceneMirror? Locate(bool drawing)
        {
            if (!Application.isPlaying) Remeasure();
            return Session.ForAgents(Agent.obstacleLayers, drawing, scene: Home) is SceneMirror current
                && Locate(current, Transform.position) ? current : null;
        }

        /// <summary>
        /// Asks at once if the last answer was for another request, so that a script never reads a stale one.
        /// </summary>
        public AgentState Answered()
        {
            bool isCurrent = hasAnswer && !answerIsOld && Slot >= 0 && !mirror!.World.IsDisposed;
            if (isCurrent || IsHeld || Crossing.IsUnderWay || Locate(drawing: false) is null) return this;
            Take(Check.Next(Query), position);
            if (NeedsALook(position)) Reconsider(position);
            return this;
        }

        public NoRoute? Explain() =>
            !HasGoal ? null : isLocated && hasAnswer ? NoRoute.Explain(mirror!, Query, outcome) : default(NoRoute);

        /// <summary>Lets go of the body and the profile, as the agent is switched off.</summary>
        public void Retire()
        {
            body?.Halt();
            LeaveWorld();
            mirror?.Profiles.Return(lease);
            (lease, isMeasured, isLocated, hasAnswer, events) = (null, false, false, false, default);
            (Velocity, desired, shove) = (default, default, null);
            aim.Forget();
            (isInterrupted, hasArrived, reportedNoRoute, isHeld) = (true, false, false, false);
            // One that is switched on again starts from its transform.
            if (body is SimulatedBody) body = null;
        }

        /// <summary>A wall may have been made since the last answer, and another agent may have found it.</summary>
        void CheckLeg()
        {
            if (!HasRoute || Crossing.IsUnderWay) return;
            answerIsOld |= Check.FindsMore(position, nextPoint) || arrivalsSeen != mirror!.Colliders.Arrivals;
            Answered();
        }

        /// <summary>In a pass over all agents, which is counted from 1, each target is read once.</summary>
        bool Locate(SceneMirror current, in Vector3 drawnAt, int pass = 0)
        {
            if (current != mirror)
            {
                LeaveWorld();
                mirror?.Profiles.Return(lease);
                aim.Forget();
                (mirror, lease, isMeasured, hasAnswer) = (current, null, false, false);
            }
            bool isStale = !isMeasured || !measuredWith.AreThoseOf(Agent) || (HasEngine && !body!.IsUsable);
            HasGoal = Agent.TryGetGoal(out goal, isStale || pass == 0 ? null : quarry?.Read(pass));
            if (aim.Followed is object) isStale |= aim.LetGoUnlessFollowing(Size, HasGoal && Agent.target == null, goal);
            if (isStale) Measure();
            if (isStale || HasEngine || !isLocated || drawnAt.x != pivot.x || drawnAt.y != pivot.y || drawnAt.z != pivot.z)
            {
                Place(HasEngine ? body!.Position : drawnAt);
            }
            if (isLocated && HasGoal && (isStale || aim.Differs(goal)))
            {
                aim.Update(Around, goal, quarry is object, again: isStale);
                isAimMoved = true;
            }
            return isLocated;
        }

        void Place(Vector3 now)
        {
            if ((now - pivot).sqrMagnitude > Teleport * Teleport) aim.Forget();
            // Under a parent, a position that is written may read back a hair different.
            isAtProposed &= (now - pivot).sqrMagnitude <= 1e-10f + 1e-13f * now.sqrMagnitude
                && !isRefused && Maths.Same(OnLevel(proposed), proposed) && Maths.Near(pivot + Size.Offset, position);
            (pivot, position) = (now, now + Size.Offset);
            isLocated = !isRefused && Maths.InWorld(position);
            if (isLocated) return;
            hasAnswer = false;
            if (!isRefused) Warnings.Once(Agent, "stands still, because its position " + Maths.OutOfWorld);
        }

        void Measure()
        {
            (isMeasured, measuredWith) = (true, new Settings(Agent));
            body = Body.For(Agent, Transform, body);
            (HasEngine, lags, reportsOnly) = (body.Engine is object, body.Lags, Agent.drive == AgentDrive.ReportOnly);
            quarry = Agent.target != null ? Quarry.Of(Agent.target) : null;
            Size = AgentSize.Of(Agent, Transform, mirror!.Colliders.IsFlat, body.Climbs);
            Colliders.Clear();
            foreach (Component collider in ColliderSearch.Shared.Under(Agent.gameObject)) Colliders.Add(collider);
            mirror.Colliders.MeasureBy(Size);

            NaviProfile draft = mirror.Profiles.Draft;
            new Gait(Agent, Size).Describe(draft, body.Position + Size.Offset, Agent.areaMask);
            for (int area = 0; area < Areas.Count; area++) draft.TagCosts[area] = Areas.CostOf(area);
            foreach (AreaCost entry in Agent.AreaCosts) draft.TagCosts[entry.area & 31] = entry.cost;
            draft.Ignored.Clear();
            Transform? chased = Agent.target != null ? Agent.target : aim.Followed;
            if (chased != null) mirror.Colliders.CollectObstacles(chased.gameObject, draft.Ignored);
            try
            {
                lease = mirror.Profiles.Exchange(lease);
                isRefused = false;
            }
            catch (ArgumentException refusal)
            {
                isRefused = true;
                Warnings.Once(Agent, "stands still, because its NaviAgent has a setting that cannot be used: ",
                    Warnings.Cause(refusal));
            }
        }

        bool NeedsALook(in Vector3 from) =>
            HasGoal && (outcome.Status != RouteStatus.Found || outcome.GoalMoved
                || (Size.IsOnFoot && aim.MayBePerched(Size, from)));

        /// <summary>True if the destination has turned out to be an object and not a place. It then asks again.</summary>
        bool Reconsider(Vector3 from)
        {
            int tries = 0;
            // A side may be lost, then a character found, then what it stands on.
            for (; tries < 3 && NeedsALook(from); tries++)
            {
                Transform? followed = aim.Followed;
                if (!aim.Reconsider(Around, from, outcome, Agent)) break;
                if (!ReferenceEquals(followed, aim.Followed)) Measure();
                aim.Update(Around, goal, quarry is object, again: false);
                Take(mirror!.World.Next(from, aim.Point, lease!.Id, partial: true), from);
                isNewTrip = true;
            }
            return tries > 0;
        }

        void Take(in NextPoint answer, in Vector3 from)
        {
            Remember(answer.Outcome, from, answer.Point);
            (isQueried, isAtRest) = (true, false);
        }

        void Remember(in RouteOutcome ending, in Vector3 from, in Vector3 point)
        {
            outcome = ending;
            answeredAt = from;
            nextPoint = point;
            hasAnswer = true;
            answerIsOld = isQueried = false;
            arrivalsSeen = mirror!.Colliders.Arrivals;
        }

        /// <summary>
        /// The fields that decide its profile and its body. A change to one counts in the same frame.
        /// </summary>
        readonly struct Settings
        {
            readonly (float Jump, float Drop, float Climb, float JumpCost, float DropCost) leaps;
            readonly AgentMotion motion;
            readonly AgentDrive drive;
            readonly bool sizeFromCollider, automaticCorners;
            readonly int layers, areaMask, areaEdits;
            readonly float radius, height, baseOffset, stepHeight, maxSlope;
            readonly Transform? target;

            public Settings(NaviAgent a)
            {
                (motion, drive, sizeFromCollider, automaticCorners) = (a.motion, a.drive, a.sizeFromCollider, a.automaticCorners);
                (radius, height, baseOffset, stepHeight, maxSlope) = (a.radius, a.height, a.baseOffset, a.stepHeight, a.maxSlope);
                (layers, areaMask, areaEdits, target) = (a.obstacleLayers.value, a.areaMask, Areas.Edits, a.target);
                leaps = (a.jumpDistance, a.dropHeight, a.climbHeight, a.jumpCost, a.dropCost);
            }

            public bool AreThoseOf(NaviAgent a) =>
                motion == a.motion && drive == a.drive && sizeFromCollider == a.sizeFromCollider
                && automaticCorners == a.automaticCorners && layers == a.obstacleLayers.value && areaMask == a.areaMask
                && radius == a.radius && height == a.height && baseOffset == a.baseOffset && stepHeight == a.stepHeight
                && maxSlope == a.maxSlope && ReferenceEquals(target, a.target)
                && leaps.Jump == a.jumpDistance && leaps.Drop == a.dropHeight && leaps.Climb == a.climbHeight
                && leaps.JumpCost == a.jumpCost && leaps.DropCost == a.dropCost && areaEdits == Areas.Edits;
        }
    }
}
