#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Turns the colliders on this object, 2D or 3D, into an area: they block no agent, and tag what is inside them.
    /// Make them triggers, so that bodies pass too. With a size, it is a box of its own instead.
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

        /// <summary>The middle of its own box, in its object's space.</summary>
        [Tooltip("The middle of its own box.")]
        public Vector3 center;

        [Tooltip("With a size, it is a box of its own, and the colliders on this object are no part of it.")]
        [SerializeField] Vector3 m_Size;

        /// <summary>The size of its own box, before its object's scale. Zero means that it has none.</summary>
        public Vector3 size
        {
            get => m_Size;
            set
            {
                m_Size = value;
                Session.Notice(gameObject);
            }
        }

        internal bool HasShape => m_Size.sqrMagnitude > 0;

        /// <summary>Always true: it counts for every agent.</summary>
        public bool AffectsAgentType(int agentTypeID) => true;

        void OnValidate() => Session.Notice(gameObject);

        void OnEnable() => Session.Notice(gameObject);

        void OnDisable() => Session.Notice(gameObject);

        void OnDrawGizmosSelected() => MirrorGizmos.DrawOwn(this);
    }
}
