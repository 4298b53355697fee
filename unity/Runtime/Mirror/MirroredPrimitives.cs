#nullable enable
#if NAVI_PHYSICS
using UnityEngine;

namespace NaviPathfinding
{
    abstract class MirroredCollider3D : MirroredCollider
    {
        readonly Collider collider;

        protected MirroredCollider3D(Collider collider, ColliderSet set) : base(collider, set) =>
            this.collider = collider;

        protected override bool Blocks => collider.enabled && (Set.Rules.Triggers3D || Area.HasValue || !collider.isTrigger);

        /// <summary>Primitives take this scale, and so never shear.</summary>
        protected Vector3 Scale => Maths.Abs(Transform.lossyScale);

        protected void PlaceBox(Vector3 center, Vector3 size)
        {
            Vector3 half = Vector3.Scale(Maths.Abs(size), Scale) / 2;
            bool same = Current is BoxGeometry box && Maths.Near(box.Half.x, half.x) && Maths.Near(box.Half.y, half.y)
                && Maths.Near(box.Half.z, half.z);
            PlaceOne(same ? Current! : new BoxGeometry(half), Matrix.MultiplyPoint3x4(center), Transform.rotation);
        }

        protected void PlaceCapsule(Vector3 center, (float Radius, float Height) size, Quaternion rotation)
        {
            float half = Mathf.Max(0, size.Height / 2 - size.Radius);
            bool same = Current is CapsuleGeometry old && Maths.Near(old.Radius, size.Radius)
                && Maths.Near(old.Radius + old.HalfHeight, size.Radius + half);
            PlaceOne(
                same ? Current! : new CapsuleGeometry(size.Radius, half), Matrix.MultiplyPoint3x4(center), rotation);
        }

        /// <summary>
        /// A capsule's size in the world, caps included. Its radius takes the larger scale across its axis.
        /// </summary>
        public static (float Radius, float Height) CapsuleSize(float radius, float height, int axis, Vector3 scale)
        {
            float across = Mathf.Abs(radius) * Mathf.Max(scale[(axis + 1) % 3], scale[(axis + 2) % 3]);
            return (across, Mathf.Max(Mathf.Abs(height) * scale[axis], 2 * across));
        }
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
