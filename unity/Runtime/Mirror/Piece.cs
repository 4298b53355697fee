#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>One native obstacle. A 3D collider has one, and a 2D collider one for each of its shapes.</summary>
    sealed class Piece
    {
        public readonly MirroredCollider Owner;
        readonly ColliderSet set;

        public Piece(MirroredCollider owner, ColliderSet set, Geometry geometry, Vector3 position, Quaternion rotation)
        {
            (Owner, this.set, Geometry, Position, Rotation) = (owner, set, geometry, position, rotation);
            using (NaviShape shape = geometry.CreateShape())
            {
                Id = set.World.AddObstacle(shape, position, rotation, owner.Layer);
            }
            set.Pieces.Add(Id, this);
        }

        /// <summary>Null once removed.</summary>
        public ObstacleId Id { get; private set; }
        public Geometry Geometry { get; private set; }
        public Vector3 Position { get; private set; }
        public Quaternion Rotation { get; private set; }

        public void Reshape(Geometry geometry)
        {
            using (NaviShape shape = geometry.CreateShape()) set.World.ReshapeObstacle(Id, shape);
            Geometry = geometry;
        }

        public void Move(Vector3 position, Quaternion rotation)
        {
            Quaternion old = Rotation;
            if (position.Equals(Position) && rotation.x == old.x && rotation.y == old.y && rotation.z == old.z
                && rotation.w == old.w)
            {
                return;
            }
            (Position, Rotation) = (position, rotation);
            set.QueueMove(this);
        }

        public void Remove()
        {
            set.World.RemoveObstacle(Id);
            set.Pieces.Remove(Id);
            Id = default;
        }
    }
}
