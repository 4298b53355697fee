#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using static NaviPathfinding.ScriptWriter;

namespace NaviPathfinding
{
    /// <summary>
    /// A solid polygon or an open chain in the XY plane, grown by a radius. Equal ones have the same numbers.
    /// </summary>
    sealed class OutlineGeometry : Geometry
    {
        readonly Vector2[] points;
        readonly bool solid;
        readonly float radius;

        public OutlineGeometry(List<Vector2> points, bool solid, float radius) =>
            (this.points, this.solid, this.radius) = (points.ToArray(), solid, radius);

        public bool Matches(IReadOnlyList<Vector2> others, bool solid, float radius, float tolerance)
        {
            if (solid != this.solid || !Maths.Near(radius, this.radius) || others.Count != points.Length) return false;
            for (int i = 0; i < points.Length; i++)
            {
                if (!((others[i] - points[i]).sqrMagnitude <= tolerance * tolerance)) return false;
            }
            return true;
        }

        public override bool Equals(object? other) =>
            other is OutlineGeometry outline && Matches(outline.points, outline.solid, outline.radius, 0);
        public override int GetHashCode() => HashCode.Combine(points[0].x, points[0].y, points.Length);

        public override NaviShape CreateShape()
        {
            NaviShape bare = solid ? NaviShape.Polygon(NaviPlane.XY, points) : NaviShape.Chain(NaviPlane.XY, points);
            if (radius == 0) return bare;
            using (bare) return bare.Rounded(radius);
        }

        public override void Write(ScriptWriter script) =>
            script.Op(solid ? "polygon" : "chain").Key("plane", Json("xy")).Key("rounding", Json(radius))
            .Key(solid ? "rings" : "points", solid ? $"[{List(points, Json)}]" : List(points, Json));

        public override void Draw(Pen pen)
        {
            for (int i = 0; i < points.Length; i++)
            {
                if (radius > 0) pen.Circle(points[i], Vector3.right * radius, Vector3.up * radius);
                if (i + 1 == points.Length && !solid) break;
                Vector3 from = points[i], to = points[(i + 1) % points.Length];
                Vector3 aside = Vector3.Cross(to - from, Vector3.forward).normalized * radius;
                pen.Line(from + aside, to + aside);
                if (radius > 0) pen.Line(from - aside, to - aside);
            }
        }
    }
}
