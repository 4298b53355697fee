#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Moves a character to a destination or after a target, round whatever colliders the scene has now.
    /// </summary>
    /// <remarks>
    /// Members that mean what <c>NavMeshAgent</c>'s do have the same names. All agents move at the start of LateUpdate.
    /// </remarks>
    [AddComponentMenu("Navi/Navi Agent")]
    [DisallowMultipleComponent]
    public sealed partial class NaviAgent : MonoBehaviour
    {
        Vector3 wantedPoint;
        bool hasWantedPoint, hadTarget, isUncoupled;
        AgentState? state;

        /// <summary>What it follows, or null. Setting it replaces the destination.</summary>
        public Transform? target
        {
            get => m_Target;
            set
            {
                if (ReferenceEquals(value, m_Target)) return;
                (m_Target, hasWantedPoint) = (value, false);
                State.Redirect();
            }
        }

        /// <summary>
        /// Where it is going: its target's position, the last point that was set, or else where it stands.
        /// </summary>
        public Vector3 destination
        {
            get => m_Target != null ? m_Target.position : hasWantedPoint ? wantedPoint : State.Pivot;
            set => SetDestination(value);
        }

        /// <summary>While true it slows to a halt, and keeps its destination.</summary>
        public bool isStopped { get; set; }

        /// <summary>
        /// How it really moved in the last frame. A velocity that is set replaces steering for the next frame, and
        /// then dies away at its acceleration.
        /// </summary>
        public Vector3 velocity
        {
            get => State.Velocity;
            set => State.SetVelocity(value);
        }

        /// <summary>
        /// Whether it moves its object. If not, only <see cref="nextPosition"/> moves, until this is set again.
        /// </summary>
        public bool updatePosition
        {
            get => !isUncoupled;
            set
            {
                if (value == updatePosition) return;
                isUncoupled = !value;
                State.Recouple();
            }
        }

        /// <summary>Whether it comes upright as it turns. If not, it keeps the tilt that it has.</summary>
        public bool updateUpAxis { get; set; } = true;

        /// <summary>Where it has its pivot. Setting it is a <see cref="Move"/> toward there.</summary>
        public Vector3 nextPosition
        {
            get => State.Pivot;
            set => Move(value - State.Pivot);
        }

        /// <summary>It is enabled and can ask for routes, and if it walks it has ground or is on a link.</summary>
        public bool isOnNavMesh => enabled && gameObject.activeInHierarchy && State.IsOnGround;

        /// <summary>The link that it is on, or else the collider that it stands on.</summary>
        public UnityEngine.Object? navMeshOwner => State.Support;

        /// <summary>The velocity that it would like. For one that only reports, that avoids other agents too.</summary>
        public Vector3 desiredVelocity => State.Answered().DesiredVelocity;

        /// <summary>The point that it heads for now: for a walker, on the ground.</summary>
        public Vector3 steeringTarget => State.Answered().SteeringTarget;

        /// <summary>The length of the rest of its route: 0 with no destination, and infinite with no route.</summary>
        public float remainingDistance => State.Answered().RemainingDistance;

        /// <summary>Whether it can reach its destination.</summary>
        public NaviPathStatus pathStatus => State.Answered().PathStatus;

        /// <summary>It has a route, whole or partial, and has not come to the end of a complete one.</summary>
        public bool hasPath => State.Answered().HasPath;

        /// <summary>Always false: a route is known as soon as it is asked for.</summary>
        public bool pathPending => false;

        /// <summary>Whether it is crossing a link or making a leap.</summary>
        public bool isOnOffMeshLink => State.Crossing.IsUnderWay;

        /// <summary>The link that it is crossing, or null.</summary>
        public NaviLink? currentLink => isOnOffMeshLink ? State.Crossing.Link : null;

        /// <summary>The leap that it is making.</summary>
        public NaviLeap currentLeap => State.Crossing.Leap;

        /// <summary>Its profile in <see cref="NaviScene.AgentWorld"/>, for queries of your own in this frame.</summary>
        public ProfileId profile => State.Locate(drawing: false) is null ? default : State.Query.Profile;

        internal AgentState State => state ??= new AgentState(this);

        /// <summary>
        /// Heads for a point, and stops following any target. One that is not a number is refused, with one warning.
        /// </summary>
        public bool SetDestination(Vector3 target)
        {
            if (!Accepts(target, "was given a destination that " + Maths.OutOfWorld)) return false;
            (m_Target, wantedPoint, hasWantedPoint) = (null, target, true);
            State.Redirect();
            return true;
        }

        /// <summary>Drops the destination and the target, and slows to a halt.</summary>
        public void ResetPath()
        {
            (m_Target, hasWantedPoint) = (null, false);
            State.Redirect();
        }

        /// <summary>
        /// Puts its pivot at a position at once, at rest. It keeps its destination, and a walker settles on the ground
        /// there. False, with nothing changed, if a walker would have no ground there.
        /// </summary>
        public bool Warp(Vector3 newPosition) =>
            Accepts(newPosition, "was warped to a position that " + Maths.OutOfWorld) && State.Warp(newPosition);

        /// <summary>
        /// Moves it at once, along the ground and no farther than walls allow. It keeps its route and its velocity.
        /// </summary>
        public void Move(Vector3 offset)
        {
            if (Accepts(offset, "was moved by an offset that " + Maths.OutOfWorld)) State.Slide(offset);
        }

        [Obsolete("Set isStopped to true instead.")]
        public void Stop() => isStopped = true;

        [Obsolete("Set isStopped to false instead.")]
        public void Resume() => isStopped = false;

        /// <summary>Puts it at the end of the link that it is crossing, if any, and goes on.</summary>
        public void CompleteOffMeshLink() => State.CompleteLink();

        /// <summary>Why it cannot reach its destination, or null if it can or has none.</summary>
        public NoRoute? WhyNoRoute() => State.Answered().Explain();

        /// <summary>Writes what it sees, and its query, as a scene script that <c>replay</c> runs.</summary>
        /// <exception cref="InvalidOperationException">Its settings or position cannot be used.</exception>
        public void WriteSceneScript(string path)
        {
            NaviLibrary.Require();
            SceneMirror mirror = State.Locate(drawing: false)
                ?? throw new InvalidOperationException($"'{name}' cannot ask for a route. The console says why.");
            SceneScript.Write(path, mirror, State.Profile, State.Query);
        }

        /// <summary>The agent, on or off, that an object is part of, if any.</summary>
        internal static NaviAgent? Carrying(GameObject thing)
        {
            NaviAgent agent = thing.GetComponentInParent<NaviAgent>(true);
            return agent != null ? agent : null;
        }

        /// <summary>Where it should go now. A target that was destroyed is dropped, with one warning.</summary>
        /// <param name="goal">The place.</param>
        /// <param name="seen">Its target, if that has been read in this pass over all agents.</param>
        internal bool TryGetGoal(out Vector3 goal, Quarry? seen = null)
        {
            if (seen?.IsInWorld ?? m_Target is object && m_Target != null)
            {
                goal = seen is null ? m_Target!.position : seen.Position;
                (hadTarget, hasWantedPoint) = (true, false);
                return seen is object || Accepts(goal, "has a target whose position " + Maths.OutOfWorld);
            }
            if (seen is object) return TryGetGoal(out goal);
            goal = wantedPoint;
            // In the Editor an empty field is not null either, so only a target that was seen alive counts.
            if (hadTarget && m_Target is object) Warnings.Once(this, "lost its target, which was destroyed, and stops");
            hadTarget = false;
            return hasWantedPoint;
        }

        /// <summary>The floor under its destination has moved.</summary>
        internal void CarryDestination(Vector3 shift) => wantedPoint += shift;

        bool Accepts(Vector3 point, string problem)
        {
            if (Maths.InWorld(point)) return true;
            Warnings.Once(this, problem);
            return false;
        }

        void OnEnable()
        {
            Session.Notice(gameObject);
            State.Remeasure();
            NaviCrowd.Join(State);
        }

        void OnDisable()
        {
            Session.Notice(gameObject);
            NaviCrowd.Leave(State);
            State.Retire();
            // A script reload calls this too, on an agent that is still switched on and must keep its trip.
            if (!enabled || !gameObject.activeInHierarchy) (hasWantedPoint, isStopped) = (false, false);
        }

        void OnDestroy() => Session.Notice(gameObject);

        void OnDrawGizmos()
        {
            if (enabled && TryGetGoal(out _) && State.Locate(drawing: true) is SceneMirror mirror)
            {
                MirrorGizmos.DrawRoute(mirror, State.Query);
            }
        }

        void OnDrawGizmosSelected()
        {
            if (Session.ForAgents(obstacleLayers, drawing: true, scene: gameObject.scene) is SceneMirror mirror)
            {
                MirrorGizmos.DrawScene(mirror, obstacleLayers);
            }
        }
    }
}
