#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>One native obstacle or area. Most colliders have one. A 2D shape and a painted tree each have theirs.</summary>
    sealed class Piece
    {
        public readonly MirroredCollider Owner;
        readonly ColliderSet set;

        public Piece(MirroredCollider owner, ColliderSet set, Geometry geometry, Vector3 position, Quaternion rotation)
        {
            (Owner, this.set, Geometry, Position, Rotation) = (owner, set, geometry, position, rotation);
            Register();
        }

        /// <summary>Null once removed.</summary>
        public ObstacleId Id { get; private set; }
        public Geometry Geometry { get; private set; }
        public Vector3 Position { get; private set; }
        public Quaternion Rotation { get; private set; }

        /// <summary>Null for an obstacle.</summary>
        public int? Area => Geometry.Paint ?? Owner.Area;

        /// <summary>Paint lies under every other area.</summary>
        public long Order => Geometry.Paint.HasValue ? long.MinValue : Owner.Order;

        /// <summary>Makes it the newest, which among areas is the one that counts.</summary>
        public void Renew()
        {
            Remove();
            Register();
        }

        public void Reshape(Geometry geometry)
        {
            using (NaviShape shape = geometry.CreateShape()) set.World.ReshapeObstacle(Id, shape);
            Geometry = geometry;
            set.Edits++;
        }

        public void Move(Vector3 position, Quaternion rotation)
        {
            if (position.Equals(Position) && Maths.Same(rotation, Rotation)) return;
            (Position, Rotation) = (position, rotation);
            set.QueueMove(this);
            set.Edits++;
        }

        public void Remove()
        {
            set.World.RemoveObstacle(Id);
            set.Pieces.Remove(Id);
            set.Areas.Remove(this);
            set.Edits++;
            Id = default;
        }

        void Register()
        {
            using (NaviShape shape = Geometry.CreateShape())
            {
                Id = Area is int area
                    ? set.World.AddArea(shape, Position, Rotation, area)
                    : set.World.AddObstacle(shape, Position, Rotation, Owner.Layer);
            }
            if (Owner.IsOneWay) set.World.SetObstacleOneWay(Id, true);
            if (!Owner.IsOn) set.World.EnableObstacle(Id, false);
            if (Area.HasValue) set.AreasAreUnsorted |= set.Areas.Add(this);
            set.Pieces.Add(Id, this);
            set.Edits++;
        }
    }
}
