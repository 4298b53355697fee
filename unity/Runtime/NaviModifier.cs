#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Hides an object's colliders from agents, or gives an area to their surface, which stays solid.</summary>
    [AddComponentMenu("Navi/Navi Modifier")]
    [DisallowMultipleComponent]
    public sealed class NaviModifier : MonoBehaviour
    {
        [Tooltip("Agents neither stand on these colliders nor go round them.")]
        [SerializeField] bool m_Ignore;

        [Tooltip("Give an area to the surface of these colliders. Not in 2D.")]
        [SerializeField] bool m_OverrideArea;

        [Range(0, 31)]
        [SerializeField] int m_Area;

        [Tooltip("It also counts for the objects under this one, unless they have a modifier of their own.")]
        [SerializeField] bool m_ApplyToChildren = true;

        /// <summary>Agents neither stand on its colliders nor go round them.</summary>
        public bool ignoreFromBuild { get => m_Ignore; set => Change(ref m_Ignore, value); }

        /// <summary>Whether the surface of its 3D colliders has <see cref="area"/>.</summary>
        public bool overrideArea { get => m_OverrideArea; set => Change(ref m_OverrideArea, value); }

        /// <summary>From 0 to 31.</summary>
        public int area { get => m_Area; set => Change(ref m_Area, value); }

        /// <summary>It also counts for the objects under this one, unless they have a modifier of their own.</summary>
        public bool applyToChildren { get => m_ApplyToChildren; set => Change(ref m_ApplyToChildren, value); }

        /// <summary>Always true: it counts for every agent.</summary>
        public bool AffectsAgentType(int agentTypeID) => true;

        /// <summary>The one that counts for an object.</summary>
        internal static NaviModifier? Over(GameObject thing)
        {
            for (NaviModifier found = thing.GetComponentInParent<NaviModifier>(true); found != null;)
            {
                if (found.enabled && (found.m_ApplyToChildren || found.gameObject == thing)) return found;
                Transform above = found.transform.parent;
                if (above == null) break;
                found = above.GetComponentInParent<NaviModifier>(true);
            }
            return null;
        }

        void Change<T>(ref T field, T value)
        {
            field = value;
            Session.Notice(gameObject);
        }

        void OnEnable() => Session.Notice(gameObject);
        void OnDisable() => Session.Notice(gameObject);
        void OnValidate() => Session.Notice(gameObject);

        void OnDrawGizmosSelected() => MirrorGizmos.DrawOwn(this);
    }
}
