#nullable enable
#if NAVI_PHYSICS
using UnityEngine;

namespace NaviPathfinding
{
    abstract class MirroredCollider3D : MirroredSolid
    {
        readonly Collider collider;

        protected MirroredCollider3D(Collider collider, ColliderSet set) : base(collider, set) =>
            this.collider = collider;

        protected override bool Blocks => collider.enabled && (Set.Rules.Triggers3D || Area.HasValue || !collider.isTrigger);
    }

    sealed class MirroredBox : MirroredCollider3D
    {
        readonly BoxCollider box;
        Vector3 center, size;

        public MirroredBox(BoxCollider box, ColliderSet set) : base(box, set) => this.box = box;

        protected override bool ReadProperties() => Store(ref center, box.center) | Store(ref size, box.size);
        protected override void Place() => PlaceBox(center, size);
    }

    sealed class MirroredSphere : MirroredCollider3D
    {
        readonly SphereCollider sphere;
        Vector3 center;
        float radius;

        public MirroredSphere(SphereCollider sphere, ColliderSet set) : base(sphere, set) => this.sphere = sphere;

        protected override bool ReadProperties() => Store(ref center, sphere.center) | Store(ref radius, sphere.radius);
        protected override void Place() =>
            PlaceCapsule(center, (Mathf.Abs(radius) * Maths.Largest(Scale), 0), Quaternion.identity);
    }

    sealed class MirroredCapsule : MirroredCollider3D
    {
        public static readonly Quaternion[] FromY =
            { Quaternion.Euler(0, 0, 90), Quaternion.identity, Quaternion.Euler(90, 0, 0) };

        readonly CapsuleCollider capsule;
        Vector3 center;
        float radius, height;
        int axis;

        public MirroredCapsule(CapsuleCollider capsule, ColliderSet set) : base(capsule, set) => this.capsule = capsule;

        protected override bool ReadProperties() =>
            Store(ref center, capsule.center) | Store(ref radius, capsule.radius) | Store(ref height, capsule.height)
                | Store(ref axis, capsule.direction);

        protected override void Place() =>
            PlaceCapsule(center, CapsuleSize(radius, height, axis, Scale), Transform.rotation * FromY[axis]);
    }

    /// <summary>A character controller stays upright however its object turns.</summary>
    sealed class MirroredController : MirroredCollider3D
    {
        readonly CharacterController controller;
        Vector3 center;
        float radius, height;

        public MirroredController(CharacterController controller, ColliderSet set) : base(controller, set) =>
            this.controller = controller;

        protected override bool ReadProperties() =>
            Store(ref center, controller.center) | Store(ref radius, controller.radius)
                | Store(ref height, controller.height);
        protected override void Place() =>
            PlaceCapsule(center, CapsuleSize(radius, height, 1, Scale), Quaternion.identity);
    }
}
#endif
