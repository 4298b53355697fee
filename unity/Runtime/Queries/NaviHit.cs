#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>What a call such as <c>Navi.SamplePosition</c> or <c>Navi.Raycast</c> has found.</summary>
    public struct NaviHit
    {
        /// <summary>The place: for a walker, on the ground. It is infinite if there is none.</summary>
        public Vector3 position { get; set; }

        /// <summary>Of an edge: toward the free side.</summary>
        public Vector3 normal { get; set; }

        /// <summary>How far the place is.</summary>
        public float distance { get; set; }

        /// <summary>The bit of the area there. At an edge it is that of the closed area beyond, or else 0.</summary>
        public int mask { get; set; }

        /// <summary>What the call returned.</summary>
        public bool hit { get; set; }

        internal static NaviHit Nowhere =>
            new NaviHit { position = Vector3.one * float.PositiveInfinity, distance = float.PositiveInfinity };
    }
}
