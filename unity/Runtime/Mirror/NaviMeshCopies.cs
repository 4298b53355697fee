#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Copies of a scene's collider meshes that have Read/Write off. The Editor adds one to each scene that it builds
    /// or plays.
    /// </summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(-32000)]
    sealed class NaviMeshCopies : MonoBehaviour
    {
        static readonly List<NaviMeshCopies> Loaded = new List<NaviMeshCopies>();

        [SerializeField] List<Copy> copies = new List<Copy>();

        /// <summary>Rises whenever there are new copies.</summary>
        public static int Arrivals { get; private set; }

        public static MeshSource? Find(Mesh mesh)
        {
            foreach (NaviMeshCopies scene in Loaded)
            {
                if (scene.copies.Find(candidate => candidate.mesh == mesh) is Copy copy)
                {
                    return new MeshSource(copy.vertices, copy.triangles);
                }
            }
            return null;
        }

        public void Add(Mesh mesh, MeshSource source)
        {
            copies.Add(new Copy { mesh = mesh, vertices = source.Vertices, triangles = source.Triangles });
            Arrivals++;
        }

        void OnEnable()
        {
            Loaded.Add(this);
            Arrivals++;
        }

        void OnDisable() => Loaded.Remove(this);

        [Serializable]
        sealed class Copy
        {
            public Mesh? mesh;
            public Vector3[] vertices = Array.Empty<Vector3>();
            public int[] triangles = Array.Empty<int>();
        }
    }
}
