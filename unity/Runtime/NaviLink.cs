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
        /// <summary>Where it starts. Null means this object.</summary>
        [Tooltip("Where it starts. None means this object.")]
        public Transform? startTransform;

        /// <summary>Where it ends.</summary>
        [Tooltip("Where it ends.")]
        public Transform? endTransform;

        /// <summary>Whether it also leads back.</summary>
        [Tooltip("Whether it also leads back.")]
        public bool bidirectional = true;

        /// <summary>Its cost in metres, from 0 up. A negative value means its length.</summary>
        [Tooltip("Its cost in metres. A negative value means its length.")]
        public float costOverride = -1;

        /// <summary>
        /// The seconds that an agent takes to cross it: 0 for a teleport. A negative value means at the agent's speed.
        /// </summary>
        [Tooltip("The seconds that it takes to cross: 0 for a teleport. A negative value means at the agent's speed.")]
        public float duration = -1;

        /// <summary>From 0 to 31. An agent can close an area, or pay more for its links.</summary>
        [Tooltip("An agent can close an area, or pay more for its links."), Range(0, 31)]
        public int area;

        internal Vector3 StartPosition => (startTransform != null ? startTransform : transform).position;

        void OnEnable() => Session.Notice(gameObject);

        void OnDrawGizmos()
        {
            if (endTransform == null || !enabled) return;
            MirrorGizmos.DrawWaypoint(StartPosition);
            MirrorGizmos.DrawWaypoint(endTransform.position);
            MirrorGizmos.DrawLink(StartPosition, endTransform.position, bidirectional);
        }
    }
}
