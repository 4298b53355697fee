#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>An obstacle's outline round a point inside it, found by casts, so that any shape will do.</summary>
    readonly struct Outline
    {
        const int Rays = 12, Refinements = 3;
        const float Precision = 0.02f, Widest = 256;

        // Beyond a mesh's first wall, what lies farther than this is some other part of the level.
        const float ThickestWall = 1;

        static readonly List<Vector3> Route = new List<Vector3>();

        readonly Surroundings around;
        readonly Component collider;
        readonly Transform root;
        readonly Vector3 center;

        /// <summary>Solid colliders under <paramref name="root"/> that adjoin this one are part of it.</summary>
        public Outline(in Surroundings around, Component collider, Transform root, Vector3 center)
        {
            (this.around, this.collider, this.root, this.center, IsSolid) = (around, collider, root, center, false);
            IsSolid = Contains(center);
        }

        /// <summary>The centre is inside it, and not merely walled in by it, as by a mesh.</summary>
        public bool IsSolid { get; }

        public bool Surrounds(in Surroundings now) => root != null
            && (new Outline(now, collider, root, center).IsSolid
                || ReferenceEquals(now.Raycast(center, center + Vector3.right * Widest, out _), collider));

        /// <summary>Whether it ends within a distance of the centre, along both axes.</summary>
        public bool IsWithin(float distance)
        {
            Vector3 along = Vector3.right, across = Across(along);
            return Exit(along, distance) + Exit(-along, distance) + Exit(across, distance) + Exit(-across, distance)
                < float.PositiveInfinity;
        }

        /// <summary>
        /// The place beside it with the shortest route from <paramref name="start"/>, of those within
        /// <paramref name="reach"/> of the centre, no lower than <paramref name="lowest"/>, and with a route shorter
        /// than <paramref name="longest"/>.
        /// </summary>
        public bool TryNearestSide(Vector3 start, float reach, float lowest, float longest, out Vector3 side)
        {
            Vector3 facing = around.Size.Flatten(start - center).normalized;
            if (facing == default) facing = Vector3.right;
            var search = new SideSearch
            {
                Start = start, Facing = facing, Across = Across(facing), Reach = reach, Lowest = lowest,
                Length = longest,
            };
            // The sides that face the agent come first, since a short route spares the search for the others.
            float spacing = 2 * Mathf.PI / Rays;
            for (int i = 0; i < Rays; i++) Try(ref search, (i + 1) / 2 * (i % 2 == 0 ? spacing : -spacing));
            for (int i = 0; i < Refinements && search.HasSide; i++)
            {
                float best = search.Angle;
                spacing /= 2;
                Try(ref search, best - spacing);
                Try(ref search, best + spacing);
            }
            side = search.Side;
            return search.HasSide;
        }

        void Try(ref SideSearch search, float angle)
        {
            // No place along this ray is nearer to the start than this.
            float nearest = around.Size.Distance(search.Start, center) * (Mathf.Cos(angle) > 0 ? Mathf.Sin(angle) : 1);
            if (Mathf.Abs(nearest) >= search.Length) return;
            Vector3 direction = search.Facing * Mathf.Cos(angle) + search.Across * Mathf.Sin(angle);
            float radius = around.Size.Radius, exit = Exit(direction, Mathf.Min(search.Reach - radius, Widest));
            if (float.IsInfinity(exit)) return;
            Vector3 surface = center + direction * exit, place = surface + direction * radius;
            if (around.Size.Distance(search.Start, place) >= search.Length
                || around.Raycast(surface, place, out _) is object)
            {
                return;
            }
            place = around.FloorUnder(place);
            if (!Maths.InWorld(place) || place.y < search.Lowest) return;
            RouteOutcome outcome = around.World.Path(new NaviQuery(search.Start, place, around.Profile), Route).Outcome;
            if (outcome.Status != RouteStatus.Found || outcome.Length >= search.Length) return;
            Vector3 end = Route[Route.Count - 1];
            if (around.Size.Distance(end, center) > search.Reach) return;
            (search.HasSide, search.Side, search.Angle, search.Length) = (true, end, angle, outcome.Length);
        }

        /// <summary>How far a ray goes to leave it. Infinite if that is over <paramref name="most"/>.</summary>
        float Exit(Vector3 direction, float most)
        {
            float exit = most <= 0 ? float.PositiveInfinity
                : IsSolid ? ExitFromSolid(direction, most) : ExitThroughWall(direction, most);
            return exit <= most ? exit : float.PositiveInfinity;
        }

        // A cast tells nothing from inside a solid, so this is by exponential search.
        float ExitFromSolid(Vector3 direction, float most)
        {
            (float inside, float outside) = (0, Mathf.Min(0.5f, most));
            while (Contains(center + direction * outside))
            {
                if (outside >= most) return float.PositiveInfinity;
                (inside, outside) = (outside, Mathf.Min(2 * outside, most));
            }
            while (outside - inside > Precision)
            {
                float middle = (inside + outside) / 2;
                if (Contains(center + direction * middle)) inside = middle;
                else outside = middle;
            }
            return outside;
        }

        float ExitThroughWall(Vector3 direction, float most)
        {
            if (!ReferenceEquals(around.Raycast(center, center + direction * most, out float inner), collider))
            {
                return float.PositiveInfinity;
            }
            Component? outer = around.Raycast(center + direction * (inner + ThickestWall), center, out float back);
            return inner + Precision + (ReferenceEquals(outer, collider) ? ThickestWall - back : 0);
        }

        bool Contains(Vector3 point) => around.Raycast(point, point, out _) is Component hit
            && (ReferenceEquals(hit, collider) || hit.transform.IsChildOf(root));

        Vector3 Across(Vector3 direction)
        {
            Vector3 normal = around.Size.IsIn2D ? Vector3.forward : Vector3.up;
            Vector3 across = Vector3.Cross(normal, direction).normalized;
            return across == default ? Vector3.right : across;
        }

        struct SideSearch
        {
            public Vector3 Start, Facing, Across, Side;
            public float Reach, Lowest, Angle, Length;
            public bool HasSide;
        }
    }
}
