#nullable enable
using System.Collections.Generic;
using System.Linq;
using Unity.Collections;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace NaviPathfinding.Editor
{
    /// <summary>
    /// Physics works on a mesh that has Read/Write off, but a player's scripts cannot read it. This gives each scene
    /// that is
    /// built or played a copy of such collider meshes. The saved scene is not changed.
    /// </summary>
    sealed class MeshCopier : IProcessSceneWithReport
    {
        public int callbackOrder => 0;

        public void OnProcessScene(Scene scene, BuildReport report)
        {
            Mesh[] meshes = scene.GetRootGameObjects().SelectMany(root => ColliderSearch.Shared.Under(root).ToArray())
                .Select(UnreadableMeshOf).OfType<Mesh>().Distinct().ToArray();
            if (meshes.Length == 0) return;
            var host = new GameObject("Navi mesh copies");
            SceneManager.MoveGameObjectToScene(host, scene);
            NaviMeshCopies copies = host.AddComponent<NaviMeshCopies>();
            foreach (Mesh mesh in meshes) copies.Add(mesh, Read(mesh));
        }

        public static string? NoteOn(Component collider) => UnreadableMeshOf(collider) is null ? null
            : "has a mesh that cannot be read in a player. Navi copies it into this scene's build, but in a scene "
            + "without it, as when it is spawned from a prefab, only its bounding box blocks. Tick Read/Write in the "
            + "mesh's import settings";

        [InitializeOnLoadMethod]
        static void ServeEditMode() => MeshLibrary.EditorReader = Read;

        static Mesh? UnreadableMeshOf(Component collider) =>
#if NAVI_PHYSICS
            collider is MeshCollider { sharedMesh: var mesh } && mesh != null && !mesh.isReadable ? mesh :
#endif
            null;

        static MeshSource Read(Mesh mesh)
        {
            using Mesh.MeshDataArray all = MeshUtility.AcquireReadOnlyMeshData(mesh);
            Mesh.MeshData data = all[0];
            var triangles = new List<int>();
            for (int part = 0; part < data.subMeshCount; part++)
            {
                using var indices = new NativeArray<int>(data.GetSubMesh(part).indexCount, Allocator.Temp);
                data.GetIndices(indices, part);
                MeshSource.AddTriangles(triangles, indices.ToArray(), data.GetSubMesh(part).topology);
            }
            using var vertices = new NativeArray<Vector3>(data.vertexCount, Allocator.Temp);
            data.GetVertices(vertices);
            return new MeshSource(vertices.ToArray(), triangles.ToArray());
        }
    }
}
