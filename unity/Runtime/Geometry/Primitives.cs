#nullable enable
using System.Collections.Generic;
using UnityEngine;
using static NaviPathfinding.ScriptWriter;

namespace NaviPathfinding
{
    sealed class BoxGeometry : Geometry
    {
        public readonly Vector3 Half;

        public BoxGeometry(Vector3 half) => Half = half;

        public override NaviShape CreateShape() => NaviShape.Box(Half);
        public override void Write(ScriptWriter script) => script.Op("box").Key("half", Json(Half));

        public override void Draw(Pen pen)
        {
            for (int corner = 0; corner < 8; corner++)
            {
                for (int axis = 1; axis < 8; axis *= 2)
                {
                    if ((corner & axis) == 0) pen.Line(Corner(corner), Corner(corner | axis));
                }
            }
        }

        public override IEnumerable<Geometry> Coats(int area, Quaternion rotation) =>
            new[] { new BoxGeometry(Half + Maths.Abs(Quaternion.Inverse(rotation) * Vector3.up) * CoatDepth) { Paint = area } };

        Vector3 Corner(int bits) =>
            Vector3.Scale(Half, new Vector3((bits & 1) * 2 - 1, (bits & 2) - 1, (bits & 4) / 2 - 1));
    }

    /// <summary>Along Y. With no half height it is a sphere.</summary>
    sealed class CapsuleGeometry : Geometry
    {
        public readonly float Radius, HalfHeight;

        public CapsuleGeometry(float radius, float halfHeight) => (Radius, HalfHeight) = (radius, halfHeight);

        public override NaviShape CreateShape() =>
            HalfHeight == 0 ? NaviShape.Sphere(Radius) : NaviShape.Capsule(Radius, HalfHeight);

        public override IEnumerable<Geometry> Coats(int area, Quaternion rotation) =>
            new[] { new CapsuleGeometry(Radius + CoatDepth, HalfHeight) { Paint = area } };

        public override void Write(ScriptWriter script)
        {
            script.Op(HalfHeight == 0 ? "sphere" : "capsule").Key("radius", Json(Radius));
            if (HalfHeight != 0) script.Key("half_height", Json(HalfHeight));
        }

        public override void Draw(Pen pen)
        {
            Vector3 x = Vector3.right * Radius, y = Vector3.up * Radius, z = Vector3.forward * Radius;
            for (int side = -1; side <= 1; side += 2)
            {
                Vector3 end = Vector3.up * (HalfHeight * side);
                pen.Circle(end, x, z);
                pen.Circle(end, x, y);
                pen.Circle(end, z, y);
                pen.Line(end + x * side, x * side - end);
                pen.Line(end + z * side, z * side - end);
            }
        }
    }
}
