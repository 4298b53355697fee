#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// An agent's working state. This part knows its size, its place and its last answer; the other moves it.
    /// </summary>
    sealed partial class Pilot
    {
        public readonly NaviAgent Agent;
        public readonly Transform Transform;
        public AgentSize Size;

        Body? body;
        SceneMirror? mirror;
        ProfilePool.Lease? lease;
        Settings measuredWith;
        bool isMeasured, isRefused;

        // `position` is the routed point: the pivot plus the size's offset.
        Vector3 pivot, position, goal;
        bool isLocated;

        NextPoint next;

        // These are read many times a frame, and Mono copies a struct for each property on the way to them.
        Vector3 nextPoint;
        RouteStatus status;
        float lengthBeyond;
        bool hasAnswer, answerIsOld;

        public Pilot(NaviAgent agent) => (Agent, Transform) = (agent, agent.transform);

        public bool HasGoal { get; private set; }

        /// <summary>These two are valid once it has been located.</summary>
        public NaviQuery Query => new NaviQuery(position, HasGoal ? goal : position, lease!.Id, partial: HasGoal);
        public NaviProfile Profile => lease!.Profile;

        public NaviPathStatus PathStatus => !HasGoal ? NaviPathStatus.PathComplete
            : !HasRoute ? NaviPathStatus.PathInvalid
            : status == RouteStatus.Found ? NaviPathStatus.PathComplete : NaviPathStatus.PathPartial;

        public bool HasPath => HasRoute && !hasArrived;
        public Vector3 SteeringTarget =>
            Crossing.IsUnderWay ? Crossing.End : HasRoute ? Size.AtLevelOf(position, nextPoint) : position;
        public float RemainingDistance =>
            !HasGoal ? 0 : HasRoute ? Size.Distance(position, nextPoint) + lengthBeyond : float.PositiveInfinity;

        bool HasRoute => HasGoal && hasAnswer && status != RouteStatus.None;

        /// <summary>Has its size, its body and its profile worked out again before its next query.</summary>
        public void Remeasure() => isMeasured = false;

        /// <summary>
        /// Brings the agents' mirror and this agent's place up to date. Null if it cannot ask for a route.
        /// </summary>
        public SceneMirror? Locate(bool drawing)
        {
            if (!Application.isPlaying) Remeasure();
            return Session.ForAgents(Agent.obstacleLayers, drawing) is SceneMirror current && Locate(current)
                ? current
                : null;
        }

        /// <summary>
        /// Asks at once if the last answer was for another errand, so that a script never reads a stale one.
        /// </summary>
        public Pilot Answered()
        {
            bool isCurrent = hasAnswer && !answerIsOld && Slot >= 0 && !mirror!.World.IsDisposed;
            if (isCurrent || Crossing.IsUnderWay || Locate(drawing: false) is null) return this;
            Remember(mirror!.World.Next(Query), position);
            return this;
        }

        public NoRoute? Explain() =>
            !HasGoal ? null : isLocated && hasAnswer ? NoRoute.Explain(mirror!, Query, next.Outcome) : default(NoRoute);

        /// <summary>Lets go of the body and the profile, as the agent is switched off.</summary>
        public void Retire()
        {
            body?.Halt();
            mirror?.Profiles.Return(lease);
            (lease, isMeasured, isLocated, hasAnswer, Crossing, events) = (null, false, false, false, default, default);
            steering.Momentum = Velocity = default;
            isInterrupted = true;
        }

        bool Locate(SceneMirror current)
        {
            if (current != mirror) (mirror, lease, isMeasured, hasAnswer) = (current, null, false, false);
            HasGoal = Agent.TryGetGoal(out goal);
            if (!isMeasured || !body!.IsUsable || !measuredWith.AreThoseOf(Agent)) Measure();
            pivot = body!.Position;
            position = pivot + Size.Offset;
            isLocated = !isRefused && Maths.InWorld(position);
            if (!isLocated) hasAnswer = false;
            if (!isLocated && !isRefused)
            {
                Warnings.Once(Agent, "stands still, because its position " + Maths.OutOfWorld);
            }
            return isLocated;
        }

        void Measure()
        {
            (isMeasured, measuredWith) = (true, new Settings(Agent));
            body = Body.For(Agent, Transform, body);
            Size = AgentSize.Of(Agent, Transform, mirror!.Colliders.IsFlat);

            NaviProfile draft = mirror.Profiles.Draft;
            Vector3 at = body.Position + Size.Offset;
            Size.Describe(draft, Maths.InWorld(at) ? at : default);
            (draft.Layers, draft.ClosedTags, draft.Corners) =
                (Agent.obstacleLayers, ~Agent.areaMask, Agent.automaticCorners);
            Array.Fill(draft.TagCosts, 1);
            foreach (AreaCost entry in Agent.AreaCosts) draft.TagCosts[entry.area & 31] = entry.cost;
            draft.Ignored.Clear();
            if (Agent.target != null) mirror.Colliders.CollectObstacles(Agent.target.gameObject, draft.Ignored);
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

        /// <summary>
        /// The length is kept from the next point on, since a body may not be quite where it was answered.
        /// </summary>
        void Remember(in NextPoint answer, in Vector3 from)
        {
            RouteOutcome outcome = answer.Outcome;
            next = answer;
            nextPoint = answer.Point;
            status = outcome.Status;
            lengthBeyond = Mathf.Max(0, outcome.Length - Size.Distance(from, nextPoint));
            (hasAnswer, answerIsOld) = (true, false);
        }

        /// <summary>
        /// The fields that decide its profile and its body. A change to one counts in the same frame.
        /// </summary>
        readonly struct Settings
        {
            readonly (AgentMotion, AgentDrive, bool, bool, int, int) choices;
            readonly (float, float, float, float, float) sizes;
            readonly Transform? target;

            public Settings(NaviAgent a) => (choices, sizes, target) = (
                (a.motion, a.drive, a.sizeFromCollider, a.automaticCorners, a.obstacleLayers.value, a.areaMask),
                (a.radius, a.height, a.baseOffset, a.stepHeight, a.maxSlope),
                a.target);

            public bool AreThoseOf(NaviAgent a) =>
                choices == (a.motion, a.drive, a.sizeFromCollider, a.automaticCorners, a.obstacleLayers.value,
                    a.areaMask)
                && sizes.Item1.Equals(a.radius) && sizes.Item2.Equals(a.height) && sizes.Item3.Equals(a.baseOffset)
                && sizes.Item4.Equals(a.stepHeight) && sizes.Item5.Equals(a.maxSlope)
                && ReferenceEquals(target, a.target);
        }
    }
}
