using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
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

    public partial class Physics2D
    {
        public static Vector2 gravity => new Vector2(0, -9.81f);
        public static bool queriesHitTriggers { get; set; } = true;
        public static PhysicsScene2D defaultPhysicsScene => default;

        public static void SyncTransforms()
        {
            long calls = Engine.Calls;
            foreach (Rigidbody2D body in Rigidbody2D.Bodies) body.Sync();
            foreach (Collider2D collider in Collider2D.Colliders) collider.Sync();
            Engine.Calls = calls + 1;
        }
    }
}
