#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>What a collider is to agents. Only <see cref="Solid"/> and <see cref="Character"/> always block.</summary>
    enum Bulk
    {
        Solid,
        /// <summary>It blocks agents, but is no part of the level for calls such as <c>Navi.Raycast</c>.</summary>
        Character,
        /// <summary>It is small and has no body, and blocks unless it is moving.</summary>
        Small,
        /// <summary>It is small and touches nothing, until something is built onto it.</summary>
        Hovering,
        /// <summary>It is part of a ragdoll, or of a small body.</summary>
        Loose,
    }

    /// <summary>Tells bullets, pickups and ragdolls from the level, by their size and by what holds them.</summary>
    static class Clutter
    {
        /// <summary>A small thing is no thicker than this, and no more than twice as long.</summary>
        public const float UsualThickness = 0.5f;

        // So that rounding does not decide for a thing of exactly that size.
        const float Leeway = 1.01f;

        // The player may also be a ship, whose deck is ground.
        const float WidestCharacter = 3;

        // In thicknesses.
        const float Contact = 0.1f, HighestHover = 4;

        static (Component? Body, int Reading, bool IsSmall) lastBody;

        public static Bulk Judge(Component collider, ColliderSet set)
        {
            Component? body = BodyOf(collider);
            if (body is object && IsRagdoll(body)) return Bulk.Loose;
            Vector3 size = SizeOf(collider);
            if (!IsSmall(size, set.Thickness)) return IsCharacter(collider, body, size) ? Bulk.Character : Bulk.Solid;
            if (body is null) return Hovers(collider, Maths.Largest(size), set) ? Bulk.Hovering : Bulk.Small;
            // The colliders of one body come one after another, and there may be thousands.
            if (!ReferenceEquals(lastBody.Body, body) || lastBody.Reading != set.Readings)
            {
                lastBody = (body, set.Readings, IsAllSmall(body, collider.transform.position, set.Thickness));
            }
            return lastBody.IsSmall ? Bulk.Loose : Bulk.Solid;
        }

        public static Component? BodyOf(Component collider)
        {
            Component? body = collider switch
            {
#if NAVI_PHYSICS
                Collider solid => solid.attachedRigidbody,
#endif
#if NAVI_PHYSICS_2D
                Collider2D flat => flat.attachedRigidbody,
#endif
                _ => null,
            };
#if NAVI_PHYSICS_2D
            if (body != null && body is Rigidbody2D { bodyType: RigidbodyType2D.Static }) return null;
#endif
            return body != null ? body : null;
        }

        static bool IsCharacter(Component collider, Component? body, Vector3 size)
        {
#if NAVI_PHYSICS
            if (collider is CharacterController) return true;
            if (collider is CapsuleCollider { direction: 1 } && body is Rigidbody rigidbody
                && (rigidbody.constraints & RigidbodyConstraints.FreezeRotationX) != 0)
            {
                return true;
            }
#endif
            return Mathf.Max(size.x, size.z) <= WidestCharacter && (body ?? collider).gameObject.CompareTag("Player");
        }

        /// <summary>A ragdoll's root has no joint of its own, but others are joined to it.</summary>
        static bool IsRagdoll(Component body)
        {
#if NAVI_PHYSICS
            CharacterJoint joint = body.GetComponentInChildren<CharacterJoint>();
            return joint != null && (joint.gameObject == body.gameObject || joint.connectedBody == body);
#else
            return false;
#endif
        }

        static bool IsSmall(Vector3 size, float thickness)
        {
            float longest = Maths.Largest(size), shortest = -Maths.Largest(-size), most = Leeway * thickness;
            return longest > 0 && longest <= 2 * most && size.x + size.y + size.z - longest - shortest <= most;
        }

        static bool IsAllSmall(Component body, Vector3 near, float thickness)
        {
            foreach (Component part in ColliderSearch.Shared.Under(body.gameObject))
            {
                if (!ReferenceEquals(BodyOf(part), body) || !IsSolid(part)) continue;
                if (!IsSmall(SizeOf(part), thickness) || Vector3.Distance(CenterOf(part), near) > 2 * thickness) return false;
            }
            return true;
        }

        /// <summary>With no floor under it, it may be a post in a plane or a rock in space.</summary>
        static bool Hovers(Component collider, float length, ColliderSet set)
        {
#if NAVI_PHYSICS
            if (!(collider is Collider) || length > Leeway * set.Thickness) return false;
            set.SyncPhysics();
            Vector3 center = CenterOf(collider), half = Vector3.one * (length / 2 + Contact * set.Thickness);
            Vector3 down = Vector3.down * (HighestHover * set.Thickness / 2);
            return !HasOther(new Region(center, half)) && HasOther(new Region(center + down, half - down));

            bool HasOther(in Region region)
            {
                foreach (Component other in ColliderSearch.Shared.InPhysics(set.Space, region, set.Rules, set.Rules.Layers))
                {
                    if (ReferenceEquals(other, collider) || set.IsPassable(other)) continue;
                    if (NaviAgent.Carrying(other.gameObject) is null) return true;
                }
                return false;
            }
#else
            return false;
#endif
        }

        static bool IsSolid(Component collider) => collider switch
        {
#if NAVI_PHYSICS
            Collider solid => solid.enabled && !solid.isTrigger,
#endif
#if NAVI_PHYSICS_2D
            Collider2D flat => flat.enabled && !flat.isTrigger,
#endif
            _ => false,
        };

        static Vector3 CenterOf(Component collider) => collider.transform.TransformPoint(OwnBounds(collider).center);

        /// <summary>Along its own axes, so that turning does not change it.</summary>
        static Vector3 SizeOf(Component collider)
        {
#if NAVI_PHYSICS_2D
            if (collider is Collider2D flat && flat.shapeCount <= 8 && Disc.TryBounds(flat, out Vector2 low, out Vector2 high))
            {
                return high - low;
            }
#endif
            return Maths.Abs(Vector3.Scale(OwnBounds(collider).size, collider.transform.lossyScale));
        }

        static Bounds OwnBounds(Component collider)
        {
#if NAVI_PHYSICS
            switch (collider)
            {
                case BoxCollider box: return new Bounds(box.center, box.size);
                case SphereCollider ball: return new Bounds(ball.center, Vector3.one * (2 * ball.radius));
                case CapsuleCollider capsule:
                    Vector3 axis = MirroredCapsule.FromY[capsule.direction] * Vector3.up * capsule.height;
                    return new Bounds(capsule.center, Vector3.Max(Maths.Abs(axis), Vector3.one * (2 * capsule.radius)));
                case MeshCollider mesh when mesh.sharedMesh != null: return mesh.sharedMesh.bounds;
            }
#endif
            return new Bounds(default, Vector3.one * Maths.MaxCoordinate);
        }
    }
}
