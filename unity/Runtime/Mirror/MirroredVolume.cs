#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>The shape of its own that a <see cref="NaviObstacle"/> or a <see cref="NaviArea"/> may have.</summary>
    sealed class MirroredVolume : MirroredSolid
    {
        readonly Behaviour source;
        (NaviObstacleShape Shape, Vector3 Center, Vector3 Size) form;

        public MirroredVolume(Behaviour source, ColliderSet set) : base(source, set) => this.source = source;

        public override bool IsInPhysics => false;

        protected override bool Blocks => source.enabled && Form.Shape != NaviObstacleShape.Colliders;

        (NaviObstacleShape Shape, Vector3 Center, Vector3 Size) Form => source switch
        {
            NaviObstacle obstacle => (obstacle.shape, obstacle.center, obstacle.size),
            NaviArea { HasShape: true } area => (NaviObstacleShape.Box, area.center, area.size),
            _ => (NaviObstacleShape.Colliders, default, default),
        };

        protected override bool ReadProperties()
        {
            (NaviObstacleShape shape, Vector3 center, Vector3 size) = Form;
            bool changed = Store(ref form.Center, center) | Store(ref form.Size, size) | shape != form.Shape;
            form.Shape = shape;
            return changed;
        }

        protected override void Place()
        {
            if (form.Shape == NaviObstacleShape.Box) PlaceBox(form.Center, form.Size);
            else PlaceCapsule(form.Center, CapsuleSize(form.Size.x / 2, form.Size.y, 1, Scale), Transform.rotation);
        }
    }
}
