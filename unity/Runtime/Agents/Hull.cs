#nullable enable
#if NAVI_PHYSICS
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// The upright cylinder and the ball round a 3D collider, from its transform, since its bounds lag until the next
    /// physics step.
    /// </summary>
    readonly struct Hull
    {
        public readonly Vector3 Center;
        public readonly float Radius, Height, BallRadius;

        /// <summary>Round a box with these half axes, grown by <paramref name="rounding"/>.</summary>
        Hull(Vector3 center, Vector3 x, Vector3 y, Vector3 z, float rounding)
        {
            (float across, float corner) = (0, 0);
            for (int signs = 0; signs < 4; signs++)
            {
                Vector3 tip = x + y * ((signs & 1) * 2 - 1) + z * ((signs & 2) - 1);
                (across, corner) =
                    (Mathf.Max(across, new Vector2(tip.x, tip.z).magnitude), Mathf.Max(corner, tip.magnitude));
            }
            (Center, Radius, BallRadius) = (center, across + rounding, corner + rounding);
            Height = 2 * (Mathf.Abs(x.y) + Mathf.Abs(y.y) + Mathf.Abs(z.y) + rounding);
        }

        public static bool TryOf(Collider collider, out Hull hull)
        {
            Transform transform = collider.transform;
            (Vector3 scale, Quaternion rotation) = (Maths.Abs(transform.lossyScale), transform.rotation);
            hull = collider switch
            {
                // It rests, and stops at walls, a skin's width away.
                CharacterController c =>
                    Capsule(c.center, MirroredSolid.CapsuleSize(c.radius, c.height, 1, scale), Vector3.up,
                        c.skinWidth),
                CapsuleCollider c =>
                    Capsule(c.center, MirroredSolid.CapsuleSize(c.radius, c.height, c.direction, scale),
                        rotation * Axis(c.direction), 0),
                SphereCollider c => Capsule(c.center, (Mathf.Abs(c.radius) * Maths.Largest(scale), 0), default, 0),
                BoxCollider c => Box(new Bounds(c.center, c.size)),
                MeshCollider c when c.sharedMesh != null => Box(c.sharedMesh.bounds),
                _ => default,
            };
            return hull.Radius > 0 && hull.Height > 0 && Maths.Largest(scale) > 0;

            Hull Capsule(Vector3 center, (float Radius, float Height) size, Vector3 axis, float skin) =>
                new Hull(transform.TransformPoint(center), axis * (size.Height / 2 - size.Radius), default, default,
                    size.Radius + skin);

            Hull Box(Bounds box)
            {
                Vector3 half = Vector3.Scale(box.extents, scale);
                return new Hull(transform.TransformPoint(box.center), rotation * Axis(0) * half.x,
                    rotation * Axis(1) * half.y, rotation * Axis(2) * half.z, 0);
            }
        }

        static Vector3 Axis(int index) => index == 0 ? Vector3.right : index == 1 ? Vector3.up : Vector3.forward;
    }
}
#endif
