#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Turns the colliders on this object, 2D or 3D, into an area: they block no agent, and tag what is inside them.
    /// Make them triggers, so that bodies pass too.
    /// </summary>
    [AddComponentMenu("Navi/Navi Area")]
    [DisallowMultipleComponent]
    public sealed class NaviArea : MonoBehaviour
    {
        /// <summary>From 0 to 31. Each agent has a cost for it, or has it closed. Open ground is 0.</summary>
        [Tooltip("Each agent has a cost for it, or has it closed. Open ground is 0."), Range(0, 31)]
        public int area = 3;

        /// <summary>Where areas overlap, the highest counts, and of equal ones the newest.</summary>
        [Tooltip("Where areas overlap, the highest counts.")]
        public int order;

        void OnEnable() => Session.Notice(gameObject);

        void OnDisable() => Session.Notice(gameObject);

        void OnDrawGizmosSelected() => MirrorGizmos.DrawOwn(this);
    }
}
