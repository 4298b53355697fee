#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>What can be seen of a change to a mesh without reading it. Unity has no signal for one.</summary>
    readonly struct MeshStamp : IEquatable<MeshStamp>
    {
        public readonly int VertexCount;
        public readonly Bounds Bounds;

        public MeshStamp(Mesh mesh) => (VertexCount, Bounds) = (mesh.vertexCount, mesh.bounds);

        public bool Equals(MeshStamp other) =>
            VertexCount == other.VertexCount && Maths.Same(Bounds.center, other.Bounds.center)
                && Maths.Same(Bounds.extents, other.Bounds.extents);
    }

    /// <summary>Reads each mesh once, however many colliders share it.</summary>
    sealed class MeshLibrary
    {
        /// <summary>
        /// Set by the Editor, which can read any mesh. It serves Edit mode only, so that Play mode behaves as a build
        /// will.
        /// </summary>
        public static Func<Mesh, MeshSource>? EditorReader { get; set; }

        readonly Dictionary<Mesh, Entry> entries = new Dictionary<Mesh, Entry>();

        public Entry Borrow(Mesh mesh, MeshStamp stamp)
        {
            if (entries.TryGetValue(mesh, out Entry entry) && (entry.IsRetired || !entry.Stamp.Equals(stamp)))
            {
                Retire(entry);
            }
            if (!entries.TryGetValue(mesh, out entry)) entries[mesh] = entry = new Entry(mesh, stamp, Read(mesh));
            entry.Borrowers++;
            return entry;
        }

        public void Return(Entry entry)
        {
            if (--entry.Borrowers > 0) return;
            Retire(entry);
            entry.Source?.Dispose();
        }

        /// <summary>Has every collider that uses the mesh read it again.</summary>
        public void Retire(Entry entry)
        {
            if (entries.TryGetValue(entry.Mesh, out Entry listed) && listed == entry) entries.Remove(entry.Mesh);
            entry.Retired = true;
        }

        static MeshSource? Read(Mesh mesh)
        {
            if (!mesh.isReadable) return Application.isPlaying ? NaviMeshCopies.Find(mesh) : EditorReader?.Invoke(mesh);
            var triangles = new List<int>();
            for (int part = 0; part < mesh.subMeshCount; part++)
            {
                MeshSource.AddTriangles(triangles, mesh.GetIndices(part), mesh.GetTopology(part));
            }
            return new MeshSource(mesh.vertices, triangles.ToArray());
        }

        public sealed class Entry
        {
            public readonly Mesh Mesh;
            public readonly MeshStamp Stamp;

            /// <summary>Null when the mesh cannot be read.</summary>
            public readonly MeshSource? Source;
            public int Borrowers;
            public bool Retired;
            readonly int copiesSeen = NaviMeshCopies.Arrivals;

            public Entry(Mesh mesh, MeshStamp stamp, MeshSource? source) =>
                (Mesh, Stamp, Source) = (mesh, stamp, source);

            /// <summary>An unreadable mesh is tried again when a scene brings more copies.</summary>
            public bool IsRetired => Retired || (Source == null && copiesSeen != NaviMeshCopies.Arrivals);
        }
    }
}
