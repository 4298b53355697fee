#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Makes the colliders on this object and its children count as soon as it appears, and can mark them as fixed.
    /// Colliders block without it too.
    /// </summary>
    [AddComponentMenu("Navi/Navi Obstacle")]
    [DisallowMultipleComponent]
    public sealed class NaviObstacle : MonoBehaviour
    {
        [Tooltip("These colliders and waypoints never move or change size, and so cost nothing a frame.")]
        [SerializeField] bool neverMoves;

        /// <summary>The colliders and waypoints here are not compared with the scene on each frame.</summary>
        public bool isFixed
        {
            get => neverMoves;
            set
            {
                neverMoves = value;
                Session.Notice(gameObject);
            }
        }

        internal static bool IsFixed(GameObject thing)
        {
            if (Maths.HasBit(NaviScene.FixedLayers, thing.layer)) return true;
            NaviObstacle mark = thing.GetComponentInParent<NaviObstacle>(true);
            return mark != null && mark.neverMoves && mark.enabled;
        }

        void OnEnable() => Session.Notice(gameObject);
        void OnDisable() => Session.Notice(gameObject);

        void OnDrawGizmosSelected() => MirrorGizmos.DrawOwn(this);
    }
}
