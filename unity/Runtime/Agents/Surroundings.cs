#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>The world as one agent sees it, for what it asks beside its route.</summary>
    readonly struct Surroundings
    {
        // A floor this far under a character is no longer the one that it jumped from.
        const float HighestJump = 10;
        const int MaxFloorTries = 16;

        // A floor no higher than this part of the agent's height over a point is that point's own.
        const float Sunken = 0.25f;

        // In heights of the agent.
        const float NearGround = 5;

        public readonly AgentSize Size;
        readonly SceneMirror mirror;
        readonly ProfilePool.Lease lease;

        public Surroundings(SceneMirror mirror, ProfilePool.Lease lease, in AgentSize size) =>
            (this.mirror, this.lease, Size) = (mirror, lease, size);

        public NaviWorld World => mirror.World;
        public ProfileId Profile => lease.Id;

        /// <summary>The first collider on a line, which is at distance 0 if the line starts inside it.</summary>
        public Component? Raycast(Vector3 from, Vector3 to, out float distance)
        {
            distance = 0;
            if (!Maths.InWorld(from) || !Maths.InWorld(to)
                || !World.Cast(new NaviCast(from, to, 0, lease.Profile.Layers), out CastHit hit))
            {
                return null;
            }
            distance = hit.Distance;
            Component? collider = mirror.Colliders.ColliderOf(hit.Obstacle);
            return collider != null ? collider : null;
        }

        /// <summary>Where a walker would stand if it were put at a point. False if no ground is near.</summary>
        public bool TrySettle(Vector3 point, out Vector3 ground)
        {
            ground = point;
            if (!Maths.InWorld(point)) return false;
            StepResult result = World.Step(new NaviQuery(point, point, Profile), default);
            ground = result.Position;
            return result.Next.Outcome.Reason != NoRouteReason.StartOffGround;
        }

        /// <summary>Whether a route leads to the ground that is nearest to a point, if any is near.</summary>
        public bool ReachesGroundNear(Vector3 start, Vector3 point) =>
            World.Ask(NaviQuestion.Sample(point, NearGround * Size.Height, Profile)) is { IsFound: true } ground
                && World.Ask(NaviQuestion.Reach(start, ground.Point, Profile)).IsFound;

        /// <summary>The floor under a point, even where the storey above is nearer. Else the point itself.</summary>
        public Vector3 FloorUnder(Vector3 point)
        {
            if (!Size.IsOnFoot) return point;
            int frame = Time.frameCount;
            if (lease.LastFloor.Frame != frame || !Maths.Same(lease.LastFloor.Point, point))
            {
                lease.LastFloor = (frame, point, Descend(point));
            }
            return lease.LastFloor.Floor;
        }

        Vector3 Descend(Vector3 point)
        {
            for (int i = 0; i < MaxFloorTries && i * Size.Height / 2 <= HighestJump; i++)
            {
                if (TrySettle(point + Vector3.down * (i * Size.Height / 2), out Vector3 ground)
                    && ground.y <= point.y + Sunken * Size.Height)
                {
                    return new Vector3(point.x, ground.y, point.z);
                }
            }
            return point;
        }
    }
}
