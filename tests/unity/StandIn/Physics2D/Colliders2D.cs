using System;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public class Effector2D : Behaviour { }

    public class PlatformEffector2D : Effector2D
    {
        public bool useOneWay { get; set; } = true;
        public float rotationalOffset { get; set; }
    }

    /// <summary>Its shapes are physics state: they see the transform as it was at the last sync.</summary>
    public class Collider2D : Behaviour
    {
        internal static readonly List<Collider2D> Colliders = new List<Collider2D>();
        static readonly PhysicsShapeGroup2D Scratch = new PhysicsShapeGroup2D();

        Matrix4x4 toBody;

        public Collider2D() => Colliders.Add(this);

        public bool isTrigger { get; set; }
        public bool usedByEffector { get; set; }
        public Vector2 offset { get; set; }
        public Rigidbody2D attachedRigidbody => GetComponentInParent<Rigidbody2D>(false);
        public int shapeCount => Described().shapeCount;

#if UNITY_2023_1_OR_NEWER
        public enum CompositeOperation { None, Merge }

        public CompositeOperation compositeOperation { get => Merged
            ? CompositeOperation.Merge : CompositeOperation.None; set => Merged = value != CompositeOperation.None; }

        [Obsolete("Use compositeOperation.")]
#endif
        public bool usedByComposite { get => Merged; set => Merged = value; }

        internal bool Merged;
        internal Vector2 Scale { get; private set; }

        public uint GetShapeHash()
        {
            var hash = new HashCode();
            foreach (PhysicsShape2D shape in Described().Shapes) hash.Add(shape.radius);
            foreach (Vector2 vertex in Scratch.Vertices) hash.Add(HashCode.Combine(vertex.x, vertex.y));
            return (uint)hash.ToHashCode();
        }

        /// <summary>With no shapes, the group keeps what it held.</summary>
        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup)
        {
            if (shapeCount == 0) return 0;
            physicsShapeGroup.Clear();
            Describe(physicsShapeGroup);
            physicsShapeGroup.localToWorldMatrix = attachedRigidbody is Rigidbody2D body
                ? Matrix4x4.TRS(body.position, Quaternion.Euler(0, 0, body.rotation), Vector3.one)
                : Matrix4x4.identity;
            return physicsShapeGroup.shapeCount;
        }

        internal void Sync()
        {
            (toBody, Scale) =
                (transform.localToWorldMatrix,
                    new Vector2(Mathf.Abs(transform.lossyScale.x), Mathf.Abs(transform.lossyScale.y)));
            if (!(attachedRigidbody is Rigidbody2D body)) return;
            Quaternion back = Quaternion.Inverse(body.transform.rotation);
            toBody = body.Owner == Owner
                ? Matrix4x4.TRS(Vector3.zero, Quaternion.identity, transform.lossyScale)
                : Matrix4x4.TRS(back * -body.transform.position, back, Vector3.one) * toBody;
        }

        internal virtual void Describe(PhysicsShapeGroup2D group) { }

        internal void AddVertex(PhysicsShapeGroup2D group, Vector2 local) =>
            group.Vertices.Add(toBody.MultiplyPoint3x4(local + offset));

        internal void AddShape(PhysicsShapeGroup2D group, PhysicsShapeType2D type, float radius, Vector2[] points)
        {
            group.Begin(type, radius, points.Length);
            foreach (Vector2 point in points) AddVertex(group, point);
        }

        internal void AddBox(PhysicsShapeGroup2D group, Vector2 center, Vector2 size, float radius)
        {
            group.Begin(PhysicsShapeType2D.Polygon, radius, 4);
            for (int i = 0; i < 4; i++)
            {
                AddVertex(
                    group, center + new Vector2(i == 1 || i == 2 ? size.x : -size.x, i < 2 ? -size.y : size.y) * 0.5f);
            }
        }

        internal override void ActivityChanged() => Sync();

        internal override void Die()
        {
            Colliders.Remove(this);
            base.Die();
        }

        PhysicsShapeGroup2D Described()
        {
            long calls = Engine.Calls;
            Scratch.Clear();
            if (isActiveAndEnabled && !Merged && Scale.x * Scale.y > 0) Describe(Scratch);
            Engine.Calls = calls + 1;
            return Scratch;
        }
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = Vector2.one;
        public float edgeRadius { get; set; }

        internal override void Describe(PhysicsShapeGroup2D group) => AddBox(group, Vector2.zero, size, edgeRadius);
    }

    public sealed class CircleCollider2D : Collider2D
    {
        public float radius { get; set; } = 0.5f;

        internal override void Describe(PhysicsShapeGroup2D group)
        {
            group.Begin(PhysicsShapeType2D.Circle, radius * Mathf.Max(Scale.x, Scale.y), 1);
            AddVertex(group, Vector2.zero);
        }
    }

    /// <summary>Always upright.</summary>
    public sealed class CapsuleCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = new Vector2(0.5f, 1);

        internal override void Describe(PhysicsShapeGroup2D group)
        {
            float radius = size.x * Scale.x / 2, half = Mathf.Max(0, size.y / 2 - radius / Scale.y);
            group.Begin(PhysicsShapeType2D.Capsule, radius, 2);
            AddVertex(group, new Vector2(0, -half));
            AddVertex(group, new Vector2(0, half));
        }
    }

    /// <summary>
    /// Unity cuts it into convex parts. This cuts a fan from the first point, which must see all the others.
    /// </summary>
    public sealed class PolygonCollider2D : Collider2D
    {
        public Vector2[] points { get; set; } = new Vector2[0];

        internal override void Describe(PhysicsShapeGroup2D group)
        {
            for (int i = 2; i < points.Length; i++)
            {
                AddShape(group, PhysicsShapeType2D.Polygon, 0, new[] { points[0], points[i - 1], points[i] });
            }
        }
    }

    public sealed class EdgeCollider2D : Collider2D
    {
        public Vector2[] points { get; set; } = { new Vector2(-0.5f, 0), new Vector2(0.5f, 0) };
        public float edgeRadius { get; set; }

        internal override void Describe(PhysicsShapeGroup2D group) =>
            AddShape(group, PhysicsShapeType2D.Edges, edgeRadius, points);
    }

    /// <summary>It takes over the shapes of the colliders merged into it, without fusing them.</summary>
    public sealed class CompositeCollider2D : Collider2D
    {
        readonly PhysicsShapeGroup2D parts = new PhysicsShapeGroup2D();

        public enum GeometryType { Outlines, Polygons }

        public GeometryType geometryType { get; set; }

        internal override void Describe(PhysicsShapeGroup2D group)
        {
            parts.Clear();
            foreach (Collider2D part in Colliders)
            {
                if (part.Merged && part.isActiveAndEnabled && part.attachedRigidbody == attachedRigidbody)
                {
                    part.Describe(parts);
                }
            }
            bool hollow = geometryType == GeometryType.Outlines;
            foreach (PhysicsShape2D shape in parts.Shapes)
            {
                int count = shape.vertexCount + (hollow ? 1 : 0);
                group.Begin(hollow ? PhysicsShapeType2D.Edges : PhysicsShapeType2D.Polygon, 0, count);
                for (int i = 0; i < count; i++)
                {
                    group.Vertices.Add(parts.Vertices[shape.vertexStartIndex + i % shape.vertexCount]);
                }
            }
        }
    }
}
