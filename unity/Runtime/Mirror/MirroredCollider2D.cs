#nullable enable
#if NAVI_PHYSICS_2D
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Any 2D collider, through the shapes that physics has made of it.</summary>
    sealed class MirroredCollider2D : MirroredCollider
    {
        static readonly PhysicsShapeGroup2D Shapes = new PhysicsShapeGroup2D();
        static readonly List<Vector2> Points = new List<Vector2>();

        readonly Collider2D collider;
        Rigidbody2D? body;
        Matrix4x4 settled;
        Vector3 bodyPose;
        uint hash;
#if NAVI_TILEMAP
        readonly UnityEngine.Tilemaps.TilemapCollider2D? tiles;
#endif

        public MirroredCollider2D(Collider2D collider, ColliderSet set) : base(collider, set)
        {
            this.collider = collider;
#if NAVI_TILEMAP
            // It is this collider, or is merged into it.
            collider.TryGetComponent(out tiles);
#endif
        }

        public override bool Is2D => true;

#if NAVI_TILEMAP
        protected override bool CanRest => tiles is null;
#endif

        protected override bool Blocks
        {
            get
            {
                if (!collider.enabled || (collider.isTrigger && !Set.Rules.Triggers2D && !Area.HasValue)) return false;
                body = collider.attachedRigidbody;
                return body == null || body.simulated;
            }
        }

        /// <summary>Applies waiting edits to tiles, and tells whether physics may lag behind the transform.</summary>
        public bool Settle()
        {
            if (collider == null) return false;
#if NAVI_TILEMAP
            if (tiles != null && tiles.hasTilemapChanges) tiles.ProcessTilemapChanges();
#endif
            Matrix4x4 before = settled;
            settled = Transform.localToWorldMatrix;
            return !Maths.Same(before, settled);
        }

        protected override bool ReadProperties()
        {
            SetOneWay(IsPlatform());
            return Store(ref hash, collider.GetShapeHash())
                | Store(ref bodyPose, body != null ? new Vector3(body.position.x, body.position.y, body.rotation) : default);
        }

        // One that has been turned over lets things fall through, and holds up none of them.
        bool IsPlatform() =>
            collider.usedByEffector && collider.TryGetComponent(out PlatformEffector2D platform) && platform.enabled
            && platform.useOneWay && Mathf.Cos(platform.rotationalOffset * Mathf.Deg2Rad) > 0;

        protected override void Place()
        {
            // With no shapes, the group still holds another collider's.
            int count = collider.GetShapes(Shapes);

            // Without a body the vertices are in world space. Taking them into the object's makes a move a mere move.
            Matrix4x4 toWorld = Shapes.localToWorldMatrix, frame = body != null ? toWorld : Matrix;
            var position = new Vector3(frame.m03, frame.m13, 0);
            Quaternion rotation = Quaternion.Euler(0, 0, Mathf.Atan2(frame.m10, frame.m00) * Mathf.Rad2Deg),
                back = Quaternion.Inverse(rotation);
            Matrix4x4 toLocal = body != null
                ? Matrix4x4.identity
                : Matrix4x4.TRS(back * -position, back, Vector3.one) * toWorld;

            if (!HasSameShapes(count, toLocal, tolerance: 2e-5f + 5e-7f * position.magnitude))
            {
                PlaceAll(Outlines(count, toLocal, position, rotation));
            }
            foreach (Piece piece in Pieces) piece.Move(position, rotation);
        }

        static (bool Solid, float Radius) ReadShape(int index, in Matrix4x4 toLocal)
        {
            PhysicsShape2D shape = Shapes.GetShape(index);
            Points.Clear();
            for (int i = 0; i < shape.vertexCount; i++)
            {
                Points.Add(toLocal.MultiplyPoint3x4(Shapes.GetShapeVertex(index, i)));
            }
            return (shape.shapeType == PhysicsShapeType2D.Polygon, shape.radius);
        }

        bool HasSameShapes(int count, in Matrix4x4 toLocal, float tolerance)
        {
            if (count != Pieces.Count) return false;
            for (int i = 0; i < count; i++)
            {
                (bool solid, float radius) = ReadShape(i, toLocal);
                if (!((OutlineGeometry)Pieces[i].Geometry).Matches(Points, solid, radius, tolerance)) return false;
            }
            return true;
        }

        static IEnumerable<(Geometry, Vector3, Quaternion)> Outlines(
            int count, Matrix4x4 toLocal, Vector3 position, Quaternion rotation)
        {
            for (int i = 0; i < count; i++)
            {
                (bool solid, float radius) = ReadShape(i, toLocal);
                yield return (new OutlineGeometry(Points, solid, radius), position, rotation);
            }
        }
    }
}
#endif
