#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// A way for agents that no obstacle blocks: a door, a ladder, a jump or a teleport. Disable it to shut it.
    /// </summary>
    [AddComponentMenu("Navi/Navi Link")]
    public sealed class NaviLink : MonoBehaviour
    {
        /// <summary>Where it starts. Null means <see cref="startPoint"/>.</summary>
        [Tooltip("Where it starts. None means Start Point.")]
        public Transform? startTransform;

        /// <summary>Where it ends. Null means <see cref="endPoint"/>.</summary>
        [Tooltip("Where it ends. None means End Point.")]
        public Transform? endTransform;

        /// <summary>An end that has no transform, from this object's pivot and along its axes. Scale does not apply.</summary>
        [Tooltip("An end that has no transform, along this object's axes.")]
        public Vector3 startPoint, endPoint;

        /// <summary>A wide one is several side by side, a metre or more apart.</summary>
        [Tooltip("A wide link is several side by side."), Min(0)]
        public float width;

        /// <summary>Whether routes may use it, as long as it is enabled too.</summary>
        [Tooltip("Whether routes may use it.")]
        public bool activated = true;

        /// <summary>Whether it also leads back.</summary>
        [Tooltip("Whether it also leads back.")]
        public bool bidirectional = true;

        /// <summary>Its cost in metres, from 0 up. A negative value means its length.</summary>
        [Tooltip("Its cost in metres. A negative value means its length.")]
        public float costOverride = -1;

        /// <summary>
        /// With no cost in metres: a factor on its length, in place of its area's usual one. Negative means none.
        /// </summary>
        [Tooltip("With no cost in metres: a factor on its length, in place of its area's. A negative value means none.")]
        public float costModifier = -1;

        /// <summary>
        /// The seconds that an agent takes to cross it: 0 for a teleport. A negative value means at the agent's speed.
        /// </summary>
        [Tooltip("The seconds that it takes to cross: 0 for a teleport. A negative value means at the agent's speed.")]
        public float duration = -1;

        /// <summary>From 0 to 31. An agent can close an area, or pay more for its links.</summary>
        [Tooltip("An agent can close an area, or pay more for its links."), Range(0, 31)]
        public int area;

        /// <summary><see cref="bidirectional"/>, as <c>OffMeshLink</c> spells it.</summary>
        public bool biDirectional { get => bidirectional; set => bidirectional = value; }

        /// <summary>Without effect, as is the next: a link always follows its ends.</summary>
        public bool autoUpdate { get; set; } = true;
        public bool autoUpdatePositions { get => autoUpdate; set => autoUpdate = value; }

        /// <summary>An agent is crossing it.</summary>
        public bool occupied
        {
            get
            {
                foreach (AgentState state in NaviCrowd.Agents)
                {
                    if (ReferenceEquals(state.Crossing.Link, this)) return true;
                }
                return false;
            }
        }

        internal Vector3 StartPosition => PositionOf(startTransform, startPoint);
        internal Vector3 EndPosition => PositionOf(endTransform, endPoint);
        internal bool HasEnd => endTransform != null || !endPoint.Equals(default) || !startPoint.Equals(default);

        /// <summary>Makes a change count for the next query, even in this frame. So does the next.</summary>
        public void UpdateLink() => Session.Notice(gameObject);
        public void UpdatePositions() => UpdateLink();

        Vector3 PositionOf(Transform? end, Vector3 point) =>
            end != null
                ? end.position : point.Equals(default) ? transform.position : transform.position + transform.rotation * point;

        void OnEnable() => Session.Notice(gameObject);

        void OnDrawGizmos()
        {
            if (!HasEnd || !enabled) return;
            MirrorGizmos.DrawWaypoint(StartPosition);
            MirrorGizmos.DrawWaypoint(EndPosition);
            MirrorGizmos.DrawLink(StartPosition, EndPosition, bidirectional);
        }
    }
}
