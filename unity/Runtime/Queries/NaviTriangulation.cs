#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Triangles that lie on the walkable ground.</summary>
    public struct NaviTriangulation
    {
        /// <summary>Each is a place where an agent can be.</summary>
        public Vector3[] vertices;

        /// <summary>Three vertices for each triangle.</summary>
        public int[] indices;

        /// <summary>The area at each triangle's first vertex.</summary>
        public int[] areas;
    }
}
