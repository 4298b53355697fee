using System.Collections.Generic;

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

        internal bool IsTrigger => trigger;
        internal virtual bool HasShape => true;

        internal override void ActivityChanged()
        {
            bool present = on && Owner.Active;
            if (present && !listed) InScene.Add(this);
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
    }

    public class SphereCollider : Collider
    {
        Vector3 middle;
        float reach = 0.5f;

        public Vector3 center { get => Read(middle); set => middle = Read(value); }
        public float radius { get => Read(reach); set => reach = Read(value); }
    }

    public class CapsuleCollider : Collider
    {
        (Vector3 Center, float Radius, float Height, int Direction) form = (default, 0.5f, 1, 1);

        public Vector3 center { get => Read(form.Center); set => form.Center = Read(value); }
        public float radius { get => Read(form.Radius); set => form.Radius = Read(value); }
        public float height { get => Read(form.Height); set => form.Height = Read(value); }
        public int direction { get => Read(form.Direction); set => form.Direction = Read(value); }
    }

    public class MeshCollider : Collider
    {
        Mesh mesh;
        bool hull;

        public Mesh sharedMesh { get => Read(mesh); set => mesh = Read(value); }
        public bool convex { get => Read(hull); set => hull = Read(value); }

        internal override bool HasShape => mesh != null;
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
