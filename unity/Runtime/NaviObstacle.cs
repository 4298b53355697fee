#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>What a <see cref="NaviObstacle"/> blocks with.</summary>
    public enum NaviObstacleShape
    {
        /// <summary>A capsule of its own, along its Y.</summary>
        Capsule,
        /// <summary>A box of its own.</summary>
        Box,
        /// <summary>The colliders on its object and under it.</summary>
        Colliders,
    }

    /// <summary>
    /// Makes the colliders on this object and its children count as soon as it appears, and can mark them as fixed.
    /// Colliders block without it too. With a shape of its own, agents meet that in their place, while it is enabled.
    /// </summary>
    [AddComponentMenu("Navi/Navi Obstacle")]
    [DisallowMultipleComponent]
    public sealed class NaviObstacle : MonoBehaviour
    {
        [Tooltip("These colliders and waypoints never move or change size, and so cost nothing a frame.")]
        [SerializeField] bool neverMoves;

        [Tooltip("A capsule or a box takes the place of the colliders on this object and under it.")]
        [SerializeField] NaviObstacleShape m_Shape = NaviObstacleShape.Colliders;

        /// <summary>The middle of its own shape, in its object's space.</summary>
        [Tooltip("The middle of its own shape.")]
        public Vector3 center;

        [Tooltip("Of its own shape. A capsule's width is X, and its height Y.")]
        [SerializeField] Vector3 m_Size = Vector3.one;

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

        /// <summary>What it blocks with.</summary>
        public NaviObstacleShape shape
        {
            get => m_Shape;
            set
            {
                if (value != m_Shape) Session.Notice(gameObject);
                m_Shape = value;
            }
        }

        /// <summary>
        /// The size of its own shape, before its object's scale. Setting it gives a box to one that has none.
        /// </summary>
        public Vector3 size
        {
            get => m_Size;
            set => Resize(value, NaviObstacleShape.Box);
        }

        /// <summary>Half of its width. Setting it gives a capsule to one that has no shape.</summary>
        public float radius
        {
            get => m_Size.x / 2;
            set => Resize(new Vector3(2 * value, m_Size.y, 2 * value), NaviObstacleShape.Capsule);
        }

        /// <summary>Its whole height. Setting it gives a capsule to one that has no shape.</summary>
        public float height
        {
            get => m_Size.y;
            set => Resize(new Vector3(m_Size.x, value, m_Size.z), NaviObstacleShape.Capsule);
        }

        /// <summary>Without effect, as are the next four: routes go round every obstacle at once, moving or still.</summary>
        public bool carving { get; set; } = true;
        public bool carveOnlyStationary { get; set; }
        public float carvingMoveThreshold { get; set; }
        public float carvingTimeToStationary { get; set; }
        public Vector3 velocity { get; set; }

        internal bool HasShape => m_Shape != NaviObstacleShape.Colliders;

        /// <summary>The nearest on an object or above it.</summary>
        internal static NaviObstacle? Over(GameObject thing)
        {
            NaviObstacle mark = thing.GetComponentInParent<NaviObstacle>(true);
            return mark != null ? mark : null;
        }

        internal static bool IsFixed(GameObject thing, NaviObstacle? mark) =>
            Maths.HasBit(NaviScene.FixedLayers, thing.layer) || (mark is { neverMoves: true } && mark.enabled);

        void Resize(Vector3 wanted, NaviObstacleShape fallback) => (m_Size, shape) = (wanted, HasShape ? m_Shape : fallback);

        void OnEnable() => Session.Notice(gameObject);
        void OnDisable() => Session.Notice(gameObject);
        void OnDestroy() => Session.Notice(gameObject);
        void OnValidate() => Session.Notice(gameObject);

        void OnDrawGizmosSelected() => MirrorGizmos.DrawOwn(this);
    }
}
