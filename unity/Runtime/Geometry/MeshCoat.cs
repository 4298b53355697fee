#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static NaviPathfinding.ScriptWriter;

namespace NaviPathfinding
{
    /// <summary>The areas that hold whoever stands on a mesh, which has no inside to be one itself.</summary>
    static class MeshCoat
    {
        // The cosine of a slope that nobody walks.
        const float Upright = 0.2f;

        // Every area adds to the work of the routes near it.
        const int MostPrisms = 32;

        const float FinestCell = 0.2f;
        const int MostCells = 512;

        /// <summary>The points are along the world's axes. With no triangles, it is their hull.</summary>
        public static IEnumerable<Geometry> Of(Vector3[] points, int[]? triangles, int area)
        {
            if (triangles is null) return new[] { new HullCoat(points, area) };
            var floors = new List<Vector3[]>();
            float covered = 0;
            for (int i = 0; i < triangles.Length; i += 3)
            {
                Vector3 a = points[triangles[i]], b = points[triangles[i + 1]], c = points[triangles[i + 2]];
                Vector3 normal = Vector3.Cross(b - a, c - a);
                if (!(Mathf.Abs(normal.y) > Upright * normal.magnitude)) continue;
                floors.Add(new[] { a, b, c });
                covered += Mathf.Abs(normal.y) / 2;
            }
            Vector3 low = points.Aggregate(Vector3.Min), size = points.Aggregate(Vector3.Max) - low;
            bool isLevelRectangle = size.y < 1e-3f && Mathf.Abs(covered - size.x * size.z) < 1e-3f * covered;
            return isLevelRectangle ? new[] { new HullCoat(points, area) }
                : floors.Count <= MostPrisms ? floors.Select(floor => new HullCoat(floor, area))
                : new[] { Top(floors, low, size, area) };
        }

        /// <summary>The highest surface, as a height field with a hole for each cell that it does not cover.</summary>
        static Geometry Top(List<Vector3[]> floors, Vector3 low, Vector3 size, int area)
        {
            int cells = (int)Mathf.Clamp(Mathf.Max(size.x, size.z) / FinestCell, 4, MostCells), side = cells + 1;
            var scale = new Vector3(cells / size.x, 1, cells / size.z);
            var heights = new float[side * side];
            Array.Fill(heights, -1);
            foreach (Vector3[] floor in floors)
            {
                Raise(heights, side, Array.ConvertAll(floor, corner => Vector3.Scale(corner - low, scale)));
            }
            var holes = new bool[cells * cells];
            for (int cell = 0; cell < holes.Length; cell++)
            {
                int near = cell / cells * side + cell % cells, far = near + side;
                holes[cell] = heights[near] < 0 || heights[near + 1] < 0 || heights[far] < 0 || heights[far + 1] < 0;
            }
            var field = new HeightFieldGeometry(new Vector2(size.x, size.z), side, heights, holes);
            Geometry coat = field.Painted(area, holes);
            coat.CoatOffset = low;
            return coat;
        }

        /// <summary>Lifts the samples under a triangle, whose X and Z count cells, to its height there.</summary>
        static void Raise(float[] heights, int side, Vector3[] corners)
        {
            const float Slack = 1e-3f;
            (Vector3 a, Vector3 ab, Vector3 ac) = (corners[0], corners[1] - corners[0], corners[2] - corners[0]);
            (Vector3 low, Vector3 high) = (corners.Aggregate(Vector3.Min), corners.Aggregate(Vector3.Max));
            float whole = ab.x * ac.z - ab.z * ac.x;
            for (int z = (int)low.z; z <= high.z + Slack && z < side; z++)
            {
                for (int x = (int)low.x; x <= high.x + Slack && x < side; x++)
                {
                    float u = ((x - a.x) * ac.z - (z - a.z) * ac.x) / whole, v = (ab.x * (z - a.z) - ab.z * (x - a.x)) / whole;
                    if (!(u >= -Slack && v >= -Slack && u + v <= 1 + Slack)) continue;
                    heights[z * side + x] = Mathf.Max(heights[z * side + x], Mathf.Max(0, a.y + u * ab.y + v * ac.y));
                }
            }
        }

        /// <summary>The mesh itself shows where it is, so it is not drawn.</summary>
        sealed class HullCoat : Geometry
        {
            readonly Vector3[] points;

            public HullCoat(Vector3[] on, int area)
            {
                points = on.SelectMany(point => new[] { point + Vector3.up * CoatDepth, point + Vector3.down * CoatDepth })
                    .ToArray();
                Paint = area;
            }

            public override NaviShape CreateShape() => NaviShape.Convex(points);
            public override void Write(ScriptWriter script) => script.Op("convex").Key("points", List(points, Json));
            public override void Draw(Pen pen) { }
        }
    }
}
