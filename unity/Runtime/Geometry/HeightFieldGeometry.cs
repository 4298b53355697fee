#nullable enable
using System;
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
                    if (holes[z * cells + x]) continue;
                    pen.Line(Sample(x, z), Sample(x + stride, z));
                    pen.Line(Sample(x, z), Sample(x, z + stride));
                }
            }
        }

        Vector3 Sample(int x, int z) =>
            new Vector3(x * size.x / (side - 1), heights[z * side + x], z * size.y / (side - 1));
    }
}
