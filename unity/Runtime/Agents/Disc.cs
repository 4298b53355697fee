#nullable enable
#if NAVI_PHYSICS_2D
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>The circle round a 2D collider.</summary>
    readonly struct Disc
    {
        static readonly PhysicsShapeGroup2D Shapes = new PhysicsShapeGroup2D();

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

        static Disc RoundShapes(Collider2D collider, Vector2 center)
        {
            Physics2D.SyncTransforms();
            (int count, float radius) = (collider.GetShapes(Shapes), 0);
            // A body that is interpolated is drawn a little behind where physics has it.
            Rigidbody2D body = collider.attachedRigidbody;
            Vector2 inPhysics = body != null ? center + body.position - (Vector2)body.transform.position : center;
            for (int index = 0; index < count; index++)
            {
                PhysicsShape2D shape = Shapes.GetShape(index);
                for (int i = 0; i < shape.vertexCount; i++)
                {
                    Vector2 vertex = Shapes.localToWorldMatrix.MultiplyPoint3x4(Shapes.GetShapeVertex(index, i));
                    radius = Mathf.Max(radius, (vertex - inPhysics).magnitude + shape.radius);
                }
            }
            return new Disc(center, radius);
        }
    }
}
#endif
