using System;
using System.Collections.Generic;
using UnityEngine;
using UnityStandIn;

namespace UnityEngine
{
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public enum PhysicsShapeType2D { Circle, Capsule, Polygon, Edges }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType { get; set; }
        public float radius { get; set; }
        public int vertexStartIndex { get; set; }
        public int vertexCount { get; set; }
    }

    public class PhysicsShapeGroup2D
    {
        internal readonly List<PhysicsShape2D> Shapes = new List<PhysicsShape2D>();
        internal readonly List<Vector2> Vertices = new List<Vector2>();

        public PhysicsShapeGroup2D(int shapeCapacity = 1, int vertexCapacity = 8) { }

        public int shapeCount => Shapes.Count;
        public Matrix4x4 localToWorldMatrix { get; set; } = Matrix4x4.identity;

        public PhysicsShape2D GetShape(int shapeIndex) => Shapes[shapeIndex];
        public Vector2 GetShapeVertex(int shapeIndex, int vertexIndex) =>
            Vertices[Shapes[shapeIndex].vertexStartIndex + vertexIndex];

        public void Clear()
        {
            Shapes.Clear();
            Vertices.Clear();
        }

        internal void Begin(PhysicsShapeType2D type, float radius, int count) =>
            Shapes.Add(new PhysicsShape2D { shapeType = type, radius = radius, vertexStartIndex = Vertices.Count,
                vertexCount = count });
    }

    public struct ContactFilter2D
    {
        public bool useTriggers, useLayerMask;
        public LayerMask layerMask;
    }

    public class Physics2D
    {
        public static bool queriesHitTriggers { get; set; } = true;

        public static void SyncTransforms()
        {
            long calls = Engine.Calls;
            foreach (Rigidbody2D body in Rigidbody2D.Bodies) body.Sync();
            foreach (Collider2D collider in Collider2D.Colliders) collider.Sync();
            Engine.Calls = calls + 1;
        }

        /// <summary>A collider overlaps when it has shapes and its pivot does.</summary>
        public static int OverlapArea(
            Vector2 pointA, Vector2 pointB, ContactFilter2D contactFilter, List<Collider2D> results)
        {
            long calls = Engine.Calls;
            results.Clear();
            foreach (Collider2D collider in Collider2D.Colliders)
            {
                if (contactFilter.useLayerMask && (contactFilter.layerMask >> collider.Owner.Layer & 1) == 0) continue;
                if ((collider.isTrigger && !contactFilter.useTriggers) || collider.shapeCount == 0) continue;
                Vector3 at = collider.Owner.Place.position;
                if ((at.x - pointA.x) * (at.x - pointB.x) <= 0 && (at.y - pointA.y) * (at.y - pointB.y) <= 0)
                {
                    results.Add(collider);
                }
            }
            Engine.Calls = calls + 1;
            return results.Count;
        }
    }

    /// <summary>It moves only in physics steps, and nothing stops it.</summary>
    public sealed class Rigidbody2D : Component
    {
        internal static readonly List<Rigidbody2D> Bodies = new List<Rigidbody2D>();

        Vector2 at, speed;
        Vector2? wanted;
        Vector3 seen;

        public Rigidbody2D() => Bodies.Add(this);

        public RigidbodyType2D bodyType { get; set; }
        public bool simulated { get; set; } = true;
        public float gravityScale { get; set; } = 1;
        public Vector2 position { get => Read(at); set => (at, wanted) = (Read(value), null); }
        public float rotation { get; set; }

#if UNITY_6000_0_OR_NEWER
        public Vector2 linearVelocity { get => Read(speed); set => speed = Read(value); }

        [Obsolete("Use linearVelocity.")]
#endif
        public Vector2 velocity { get => Read(speed); set => speed = Read(value); }

        public void MovePosition(Vector2 position) => wanted = Read(position);
        public void MoveRotation(float angle) => transform.rotation = Quaternion.Euler(0, 0, angle);

        internal override void ActivityChanged() => Sync();

        internal void Sync()
        {
            if (!seen.Equals(transform.position)) at = seen = transform.position;
            Vector3 right = transform.rotation * Vector3.right;
            rotation = Mathf.Atan2(right.y, right.x) * Mathf.Rad2Deg;
        }

        internal void Simulate(float seconds)
        {
            if (bodyType == RigidbodyType2D.Static || !simulated) return;
            if (bodyType == RigidbodyType2D.Dynamic) speed.y -= 9.81f * gravityScale * seconds;
            position = wanted ?? at + speed * seconds;
            transform.position = seen = new Vector3(at.x, at.y, seen.z);
        }

        internal override void Die()
        {
            Bodies.Remove(this);
            base.Die();
        }
    }
}

namespace UnityStandIn
{
    static partial class Engine
    {
        static partial void Simulate2D()
        {
            Physics2D.SyncTransforms();
            foreach (Rigidbody2D body in Rigidbody2D.Bodies) body.Simulate(DeltaTime);
            Physics2D.SyncTransforms();
        }
    }
}
