#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static NaviPathfinding.ScriptWriter;

namespace NaviPathfinding
{
    /// <summary>A mesh's vertices and triangles, and the native shapes that all of its colliders share.</summary>
    sealed class MeshSource : IDisposable
    {
        public readonly Vector3[] Vertices;
        public readonly int[] Triangles;
        NaviShape? surface, hull;

        public MeshSource(Vector3[] vertices, int[] triangles) => (Vertices, Triangles) = (vertices, triangles);

        /// <summary>Appends a submesh as triangles. Lines and points have none.</summary>
        public static void AddTriangles(List<int> triangles, int[] indices, MeshTopology topology)
        {
            if (topology == MeshTopology.Triangles) triangles.AddRange(indices);
            for (int i = 0; topology == MeshTopology.Quads && i + 3 < indices.Length; i += 4)
            {
                triangles.AddRange(
                    new[] { indices[i], indices[i + 1], indices[i + 2], indices[i], indices[i + 2], indices[i + 3] });
            }
        }

        public bool Matches(MeshSource other) =>
            Vertices.SequenceEqual(other.Vertices) && Triangles.SequenceEqual(other.Triangles);

        public NaviShape Shape(bool convex) =>
            convex ? hull ??= NaviShape.Convex(Vertices) : surface ??= NaviShape.Mesh(Vertices, Triangles);

        public void Dispose()
        {
            surface?.Dispose();
            hull?.Dispose();
            (surface, hull) = (null, null);
        }
    }

    /// <summary>A mesh or its hull, stretched so that its axes become <c>X</c>, <c>Y</c> and <c>Z</c>.</summary>
    sealed class MeshGeometry : Geometry
    {
        const int MostTrianglesDrawn = 5000;

        readonly MeshSource source;
        readonly bool convex;
        readonly Vector3 x, y, z;

        public MeshGeometry(MeshSource source, bool convex, Vector3 x, Vector3 y, Vector3 z) =>
            (this.source, this.convex, this.x, this.y, this.z) = (source, convex, x, y, z);

        // The library scales shared data, but a shear needs vertices of its own.
        bool IsSheared =>
            !Maths.Near(x, Vector3.right * x.x) || !Maths.Near(y, Vector3.up * y.y)
                || !Maths.Near(z, Vector3.forward * z.z);
        Vector3 Scale => IsSheared ? Vector3.one : new Vector3(x.x, y.y, z.z);
        Vector3[] Vertices => IsSheared ? Array.ConvertAll(source.Vertices, Stretch) : source.Vertices;

        public bool Matches(MeshSource source, bool convex, Vector3 x, Vector3 y, Vector3 z) =>
            source == this.source && convex == this.convex && Maths.Near(x, this.x) && Maths.Near(y, this.y)
                && Maths.Near(z, this.z);

        public override NaviShape CreateShape()
        {
            if (!IsSheared) return source.Shape(convex).Scaled(Scale);
            return convex ? NaviShape.Convex(Vertices) : NaviShape.Mesh(Vertices, source.Triangles);
        }

        public override void Write(ScriptWriter script)
        {
            int[] corners = source.Triangles;
            script.Op(convex ? "convex" : "mesh").Key("scale", Json(Scale))
                .Key(convex ? "points" : "vertices", List(Vertices, Json));
            if (!convex)
            {
                script.Key("triangles",
                    List(Enumerable.Range(0, corners.Length / 3),
                        i => List(new ArraySegment<int>(corners, 3 * i, 3), Json)));
            }
        }

        /// <summary>
        /// A hull is drawn as the mesh that it wraps, and a dense mesh as an even sample of its triangles.
        /// </summary>
        public override void Draw(Pen pen)
        {
            int[] corners = source.Triangles;
            for (int first = 0; first < corners.Length; first += 3 * (1 + corners.Length / 3 / MostTrianglesDrawn))
            {
                for (int i = 0; i < 3; i++)
                {
                    pen.Line(Stretch(source.Vertices[corners[first + i]]),
                        Stretch(source.Vertices[corners[first + (i + 1) % 3]]));
                }
            }
        }

        public override IEnumerable<Geometry> Coats(int area, Quaternion rotation)
        {
            Vector3[] points = Array.ConvertAll(source.Vertices, vertex => rotation * Stretch(vertex));
            foreach (Geometry coat in MeshCoat.Of(points, convex ? null : source.Triangles, area))
            {
                coat.CoatTurn = Quaternion.Inverse(rotation);
                yield return coat;
            }
        }

        Vector3 Stretch(Vector3 vertex) => x * vertex.x + y * vertex.y + z * vertex.z;
    }
}
