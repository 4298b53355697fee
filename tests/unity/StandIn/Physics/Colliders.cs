using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public class Collider : Component
    {
        internal static readonly List<Collider> InScene = new List<Collider>();

        bool on = true, trigger, listed;

        public bool enabled
        {
            get => Read(on);
            set
            {
                on = Read(value);
                ActivityChanged();
            }
        }

        public bool isTrigger { get => Read(trigger); set => trigger = Read(value); }
        public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>(false);

        public Bounds bounds
        {
            get
            {
                var box = new OrientedBox(Read(Pose), OwnBounds.center, OwnBounds.extents);
                return listed ? new Bounds(box.Center, 2 * box.Extents) : default;
            }
        }

        internal bool IsTrigger => trigger;
        internal virtual bool HasShape => true;
        internal virtual Bounds OwnBounds => new Bounds(default, new Vector3(1, 2, 1));

        /// <summary>Its transform as it was when it was switched on, or at the last sync.</summary>
        internal Matrix4x4 Pose { get; private set; }

        internal void SyncPose()
        {
            long calls = Engine.Calls;
            Pose = Owner.Place.localToWorldMatrix;
            Engine.Calls = calls;
        }

        internal virtual bool Touches(in OrientedBox box)
        {
            Bounds own = OwnBounds;
            return box.Touches(new OrientedBox(Pose, own.center, own.extents));
        }

        internal override void ActivityChanged()
        {
            bool present = on && Owner.Active;
            if (present && !listed)
            {
                InScene.Add(this);
                SyncPose();
            }
            if (!present && listed) InScene.Remove(this);
            listed = present;
        }

        internal override void Die()
        {
            enabled = false;
            base.Die();
        }
    }

    public class BoxCollider : Collider
    {
        Vector3 middle, extent = Vector3.one;

        public Vector3 center { get => Read(middle); set => middle = Read(value); }
        public Vector3 size { get => Read(extent); set => extent = Read(value); }

        internal override Bounds OwnBounds => new Bounds(middle, extent);
    }

    public class SphereCollider : Collider
    {
        Vector3 middle;
        float reach = 0.5f;

        public Vector3 center { get => Read(middle); set => middle = Read(value); }
        public float radius { get => Read(reach); set => reach = Read(value); }

        internal override Bounds OwnBounds => new Bounds(middle, Vector3.one * (2 * reach));
    }

    public class CapsuleCollider : Collider
    {
        (Vector3 Center, float Radius, float Height, int Direction) form = (default, 0.5f, 1, 1);

        public Vector3 center { get => Read(form.Center); set => form.Center = Read(value); }
        public float radius { get => Read(form.Radius); set => form.Radius = Read(value); }
        public float height { get => Read(form.Height); set => form.Height = Read(value); }
        public int direction { get => Read(form.Direction); set => form.Direction = Read(value); }

        internal override Bounds OwnBounds => new Bounds(form.Center, Vector3.Max(Vector3.one * (2 * form.Radius),
            form.Height * (form.Direction == 0 ? Vector3.right : form.Direction == 1 ? Vector3.up : Vector3.forward)));
    }

    public class MeshCollider : Collider
    {
        Mesh mesh;
        bool hull;

        public Mesh sharedMesh { get => Read(mesh); set => mesh = Read(value); }
        public bool convex { get => Read(hull); set => hull = Read(value); }

        internal override bool HasShape => mesh != null;
        internal override Bounds OwnBounds => mesh.bounds;
    }

    public sealed partial class GameObject
    {
        partial void AddPrimitiveCollider(PrimitiveType type)
        {
            if (type == PrimitiveType.Cube) AddComponent<BoxCollider>();
            else if (type == PrimitiveType.Sphere) AddComponent<SphereCollider>();
            else AddComponent<CapsuleCollider>().height = 2;
        }
    }
}
