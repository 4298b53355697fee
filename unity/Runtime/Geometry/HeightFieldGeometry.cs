#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static NaviPathfinding.ScriptWriter;

namespace NaviPathfinding
{
    /// <summary>
    /// A square grid of heights in metres, row by row along Z, and a flag for each cell that is a hole.
    /// </summary>
    sealed class HeightFieldGeometry : Geometry
    {
        const int LinesDrawn = 32;

        readonly Vector2 size;
        readonly int side;
        readonly float[] heights;
        readonly bool[] holes;

        public HeightFieldGeometry(Vector2 size, int side, float[] heights, bool[] holes) =>
            (this.size, this.side, this.heights, this.holes) = (size, side, heights, holes);

        public int Cells => side - 1;

        public Geometry Painted(int area, bool[] bare) => new HeightFieldGeometry(size, side, heights, bare) { Paint = area };

        public override IEnumerable<Geometry> Coats(int area, Quaternion rotation) => new[] { Painted(area, holes) };

        public float HeightAt(int x, int z) => heights[z * side + x];
        public bool IsHole(int x, int z) => holes[z * (side - 1) + x];

        /// <summary>The ground is no higher than this within a square round a point.</summary>
        public float HighestNear(Vector3 point, float reach)
        {
            int Cell(float at, float length) => (int)Mathf.Clamp(at / length * (side - 1), 0, side - 2);
            float highest = float.NegativeInfinity;
            for (int z = Cell(point.z - reach, size.y); z <= Cell(point.z + reach, size.y) + 1; z++)
            {
                for (int x = Cell(point.x - reach, size.x); x <= Cell(point.x + reach, size.x) + 1; x++)
                {
                    highest = Math.Max(highest, HeightAt(x, z));
                }
            }
            return highest;
        }

        public override NaviShape CreateShape() => NaviShape.HeightField(size, side, heights, holes);

        public override void Write(ScriptWriter script) => script.Op("heightfield").Key("size", Json(size))
            .Key("heights",
                List(Enumerable.Range(0, side), row => List(new ArraySegment<float>(heights, row * side, side), Json)))
            .Key("holes", List(Enumerable.Range(0, holes.Length).Where(cell => holes[cell]),
                cell => $"[{cell % (side - 1)},{cell / (side - 1)}]"));

        public override void Draw(Pen pen)
        {
            int cells = side - 1, stride = Math.Max(1, cells / LinesDrawn);
            for (int z = 0; z + stride <= cells; z += stride)
            {
                for (int x = 0; x + stride <= cells; x += stride)
                {
                    if (IsHole(x, z)) continue;
                    pen.Line(Sample(x, z), Sample(x + stride, z));
                    pen.Line(Sample(x, z), Sample(x, z + stride));
                }
            }
        }

        Vector3 Sample(int x, int z) =>
            new Vector3(x * size.x / (side - 1), HeightAt(x, z), z * size.y / (side - 1));
    }
}
