#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Something in 3D, which may be placed as a box or a capsule.</summary>
    abstract class MirroredSolid : MirroredCollider
    {
        protected MirroredSolid(Component source, ColliderSet set) : base(source, set) { }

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
}
