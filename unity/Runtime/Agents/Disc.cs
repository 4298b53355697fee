#nullable enable
#if NAVI_PHYSICS_2D
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>The circle round a 2D collider, or round a corner of one.</summary>
    readonly struct Disc
    {
        static readonly PhysicsShapeGroup2D Shapes = new PhysicsShapeGroup2D();
        static readonly List<Disc> Found = new List<Disc>();

        public readonly Vector2 Center;
        public readonly float Radius;

        Disc(Vector2 center, float radius) => (Center, Radius) = (center, radius);

        /// <summary>
        /// Common shapes are worked out from the transform. Others need physics to catch up with it first.
        /// </summary>
        public static bool TryOf(Collider2D collider, out Disc disc)
        {
            Vector3 scale = Maths.Abs(collider.transform.lossyScale);
            Vector2 center = collider.transform.TransformPoint(collider.offset);
            disc = collider switch
            {
                CircleCollider2D c => new Disc(center, c.radius * Mathf.Max(scale.x, scale.y)),
                CapsuleCollider2D c => new Disc(center, Mathf.Max(c.size.x * scale.x, c.size.y * scale.y) / 2),
                BoxCollider2D c => new Disc(center, Vector3.Scale(c.size, scale).magnitude / 2 + c.edgeRadius),
                _ => RoundShapes(collider, center),
            };
            return disc.Radius > 0;
        }

        /// <summary>The corners of the upright box round it.</summary>
        public static bool TryBounds(Collider2D collider, out Vector2 low, out Vector2 high)
        {
            (low, high) = (Vector2.one * float.MaxValue, Vector2.one * float.MinValue);
            foreach (Disc corner in Corners(collider))
            {
                low = Vector3.Min(low, corner.Center - Vector2.one * corner.Radius);
                high = Vector3.Max(high, corner.Center + Vector2.one * corner.Radius);
            }
            return high.y > low.y;
        }

        static Disc RoundShapes(Collider2D collider, Vector2 center)
        {
            float radius = 0;
            foreach (Disc corner in Corners(collider))
            {
                radius = Mathf.Max(radius, (corner.Center - center).magnitude + corner.Radius);
            }
            return new Disc(center, radius);
        }

        static List<Disc> Corners(Collider2D collider)
        {
            Physics2D.SyncTransforms();
            Found.Clear();
            int count = collider.GetShapes(Shapes);
            // A body that is interpolated is drawn a little behind where physics has it.
            Rigidbody2D body = collider.attachedRigidbody;
            Vector2 lag = body != null ? body.position - (Vector2)body.transform.position : default;
            for (int index = 0; index < count; index++)
            {
                PhysicsShape2D shape = Shapes.GetShape(index);
                for (int i = 0; i < shape.vertexCount; i++)
                {
                    Vector2 vertex = Shapes.localToWorldMatrix.MultiplyPoint3x4(Shapes.GetShapeVertex(index, i));
                    Found.Add(new Disc(vertex - lag, shape.radius));
                }
            }
            return Found;
        }
    }
}
#endif
