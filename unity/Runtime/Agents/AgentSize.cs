#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>An agent as the library sees it: an upright cylinder on its feet, a ball, or a disc.</summary>
    struct AgentSize
    {
        // Sizes are rounded up to this, so that agents which are all but alike share a profile and its caches.
        const float Grain = 0.01f;
        const float LevelGrain = 0.05f;

        public NaviMotion Motion;
        public float Radius, Height, Step, Slope;

        /// <summary>From its pivot to the point that is routed: its feet on the ground, else its centre.</summary>
        public Vector3 Offset;

        /// <summary>Its collider's underside is a ball's.</summary>
        public bool IsRound;

#if NAVI_PHYSICS
        bool hasDepth;
#endif

        public bool IsUpright => IsOnFoot || Motion == NaviMotion.XZ;
        public bool IsOnFoot => Motion == NaviMotion.Walk || Motion == NaviMotion.Side;
        public bool IsIn2D => Motion == NaviMotion.XY || Motion == NaviMotion.Side;

        public static AgentSize Of(NaviAgent agent, Transform transform, bool sceneIsFlat, bool climbs)
        {
            var size =
                new AgentSize { Radius = agent.radius, Height = agent.height, Step = agent.stepHeight,
                    Slope = agent.maxSlope };
            Component? collider = OwnCollider(agent, out bool is2D);
            size.Motion = MotionOf(agent.motion, is2D || (collider is null && sceneIsFlat));
#if NAVI_PHYSICS
            size.IsRound = collider is SphereCollider || collider is CapsuleCollider { direction: 1 };
#endif
            if (size.IsUpright) size.Offset = Vector3.down * agent.baseOffset;
            if (agent.sizeFromCollider && collider is object
                && !size.Measure(collider, transform, agent.updateRotation2D))
            {
                Warnings.Once(agent,
                    "has a collider with no size, as with a scale of zero, so its NaviAgent uses Radius and Height "
                    + "instead");
            }
            if (!climbs) (size.Step, size.Slope) = (0, 0);
            return size.Rounded();
        }

        public static AgentSize Of(NaviAgentType type, bool sceneIsFlat) => new AgentSize
        {
            Motion = MotionOf(type.motion, sceneIsFlat), Radius = type.radius, Height = type.height, Step = type.stepHeight,
            Slope = type.maxSlope,
        }.Rounded();

        /// <summary>Drops the part of a vector along which the agent does not steer.</summary>
        public Vector3 Flatten(Vector3 v)
        {
            if (IsIn2D) v.z = 0;
            if (IsUpright) v.y = 0;
            return v;
        }

        /// <summary>The length of a flattened way.</summary>
        public float Distance(in Vector3 from, in Vector3 to)
        {
            float x = to.x - from.x, y = IsUpright ? 0 : to.y - from.y, z = IsIn2D ? 0 : to.z - from.z;
            return (float)System.Math.Sqrt(x * x + y * y + z * z);
        }

        /// <summary>
        /// In a plane, the library answers at the profile's level. This puts such a point back at the agent's own.
        /// </summary>
        public Vector3 AtLevelOf(Vector3 position, Vector3 point) =>
            IsIn2D
                ? new Vector3(point.x, point.y, position.z)
                : Motion == NaviMotion.XZ ? new Vector3(point.x, position.y, point.z) : point;

        public void Describe(NaviProfile profile, Vector3 position)
        {
            (profile.Motion, profile.Radius, profile.Level, profile.Height, profile.Step, profile.Slope) =
                (Motion, Radius, 0, 0, 0.4f, 45);
            if (IsOnFoot) (profile.Height, profile.Step, profile.Slope) = (Height, Step, Slope);
            if (Motion == NaviMotion.XZ)
            {
                // The slab starts a step above the feet, and always clear of the floor, since touching it blocks.
                float lift = Mathf.Max(Step, LevelGrain);
                (profile.Level, profile.Height) = (RoundLevel(position.y + lift), Mathf.Max(0, Height - lift));
            }
#if NAVI_PHYSICS
            if (IsIn2D && hasDepth) profile.Level = RoundLevel(position.z);
#endif
        }

        static NaviMotion MotionOf(AgentMotion motion, bool is2D) => motion switch
        {
            AgentMotion.Walk => NaviMotion.Walk,
            AgentMotion.Fly => NaviMotion.Fly,
            AgentMotion.PlaneXZ => NaviMotion.XZ,
            AgentMotion.PlaneXY => NaviMotion.XY,
            AgentMotion.Side => NaviMotion.Side,
            _ => is2D ? NaviMotion.XY : NaviMotion.Walk,
        };

        AgentSize Rounded()
        {
            (Radius, Height) = (RoundUp(Radius), RoundUp(Height));
            Step = Mathf.Min(Step, Height / 2);
            return this;
        }

        static float RoundUp(float size) => Mathf.Ceil(size / Grain - 0.01f) * Grain;
        static float RoundLevel(float level) => Mathf.Round(level / LevelGrain) * LevelGrain;

        /// <summary>The first solid collider on the agent or under it, or else its first trigger.</summary>
        static Component? OwnCollider(NaviAgent agent, out bool is2D)
        {
            (Component? best, int bestRank) = (null, 0);
            is2D = false;
            foreach (Component candidate in ColliderSearch.Shared.Under(agent.gameObject))
            {
                (int rank, bool flat) = candidate switch
                {
#if NAVI_PHYSICS
                    CharacterController _ => (3, false),
                    Collider { enabled: true } solid => (solid.isTrigger ? 1 : 2, false),
#endif
#if NAVI_PHYSICS_2D
                    Collider2D { enabled: true } solid => (solid.isTrigger ? 1 : 2, true),
#endif
                    _ => (0, false),
                };
                if (rank > bestRank && candidate.gameObject.activeInHierarchy && !IsArea(candidate))
                {
                    (best, bestRank, is2D) = (candidate, rank, flat);
                }
            }
#if NAVI_PHYSICS_2D
            is2D |= best is null && agent.TryGetComponent(out Rigidbody2D _);
#endif
            return best;
        }

        static bool IsArea(Component collider) => collider.TryGetComponent(out NaviArea area) && !area.HasShape;

        /// <summary>False, with nothing changed, when the collider has no size.</summary>
        bool Measure(Component collider, Transform agent, bool turnsIn2D)
        {
#if NAVI_PHYSICS_2D
            if (collider is Collider2D flat)
            {
                if (Motion == NaviMotion.Side)
                {
                    if (!Disc.TryBounds(flat, out Vector2 low, out Vector2 high)) return false;
                    (Radius, Height) = ((high.x - low.x) / 2, high.y - low.y);
                    Offset = new Vector2(low.x + Radius, low.y) - (Vector2)agent.position;
                    IsRound = flat is CircleCollider2D || flat is CapsuleCollider2D;
                    return true;
                }
                if (!Disc.TryOf(flat, out Disc disc)) return false;
                (Vector3 aside, float reach) = (disc.Center - (Vector2)agent.position, disc.Radius);
                (Radius, Offset) = turnsIn2D ? (reach + aside.magnitude, Vector3.zero) : (reach, aside);
                return true;
            }
#endif
#if NAVI_PHYSICS
            if (!Hull.TryOf((Collider)collider, out Hull hull)) return false;
            // It turns about its pivot, so a collider that is off to one side sweeps a wider circle.
            Vector3 offCenter = hull.Center - agent.position;
            float sweep = new Vector2(offCenter.x, offCenter.z).magnitude;
            (Radius, Height, hasDepth) = ((IsUpright ? hull.Radius : hull.BallRadius) + sweep, hull.Height, true);
            Offset = Vector3.up * (offCenter.y - (IsUpright ? hull.Height / 2 : 0));
            if (collider is CharacterController controller)
            {
                (Step, Slope) = (controller.stepOffset, Mathf.Min(controller.slopeLimit, 89));
            }
#endif
            return true;
        }
    }
}
