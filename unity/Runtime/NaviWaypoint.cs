#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>A point that routes may turn at, for <c>Navi</c> and for agents.</summary>
    [AddComponentMenu("Navi/Navi Waypoint")]
    [DisallowMultipleComponent]
    public sealed class NaviWaypoint : MonoBehaviour
    {
        /// <summary>From 0 to 31. An agent can close an area, or pay more to enter it.</summary>
        [Tooltip("An agent can close an area, or pay more to enter it."), Range(0, 31)]
        public int area;

        void OnEnable() => Session.Notice(gameObject);
        void OnDisable() => Session.Notice(gameObject);
        void OnDrawGizmos() => MirrorGizmos.DrawWaypoint(transform.position);
    }
}
