#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>One native waypoint: a waypoint object, or an end of a link.</summary>
    sealed class MirroredPoint
    {
        public readonly Object Source;
        readonly NaviWorld world;

        public MirroredPoint(Object source, NaviWorld world) => (Source, this.world) = (source, world);

        public WaypointId Id { get; private set; }
        public Vector3 Position { get; private set; }
        public int Tag { get; private set; }
        public bool IsOn { get; private set; }

        /// <summary>Switches it on at a place, or off if it cannot be there.</summary>
        public void Show(Vector3 position, int tag)
        {
            if (!Maths.InWorld(position) || tag < 0 || tag > 31)
            {
                Warnings.Once(Source,
                    Maths.InWorld(position)
                    ? "is left out, because its area is not from 0 to 31"
                    : "is left out, because its position " + Maths.OutOfWorld);
                Hide();
                return;
            }
            if (Id.IsNull) (Id, Position, Tag, IsOn) = (world.AddWaypoint(position, tag), position, tag, true);
            if (!position.Equals(Position)) world.MoveWaypoint(Id, Position = position);
            if (tag != Tag) world.SetWaypointTag(Id, Tag = tag);
            if (!IsOn) world.EnableWaypoint(Id, IsOn = true);
        }

        public void Hide()
        {
            if (IsOn) world.EnableWaypoint(Id, IsOn = false);
        }

        public void Remove()
        {
            if (!Id.IsNull) world.RemoveWaypoint(Id);
            (Id, IsOn) = (default, false);
        }
    }

    /// <summary>A lane of a <see cref="NaviLink"/>: two waypoints of its own, and the native link between them.</summary>
    sealed class MirroredLink
    {
        const float MaxCost = 1e9f;

        // On each side of the middle one.
        const int MostLanes = 8;

        public readonly NaviLink Link;

        /// <summary>0 is the middle one. The others lie to the right and to the left in turn.</summary>
        public readonly int Lane;
        public readonly MirroredPoint Start, End;
        readonly NaviWorld world;

        public MirroredLink(NaviLink link, NaviWorld world, int lane) =>
            (Link, Lane, this.world, Start, End) =
                (link, lane, world, new MirroredPoint(link, world), new MirroredPoint(link, world));

        public LinkId Id { get; private set; }
        public (bool BothWays, float Cost, int Tag) Options { get; private set; }
        public bool IsOn => Start.IsOn && End.IsOn;

        public static int LanesOf(NaviLink link) => link.width >= 2 ? 1 + 2 * (int)Mathf.Min(MostLanes, link.width / 2) : 1;

        public void Poll(bool isPresent)
        {
            int lanes = LanesOf(Link);
            if (!isPresent || !Link.enabled || !Link.activated || Lane >= lanes || !IsSound())
            {
                Start.Hide();
                End.Hide();
                return;
            }
            (Vector3 start, Vector3 end, Vector3 aside) = (Link.StartPosition, Link.EndPosition, default);
            if (Lane > 0)
            {
                // One that leads straight up has no right of its own.
                Vector3 right = Vector3.Cross(Vector3.up, end - start).normalized;
                if (right == default) right = Link.transform.rotation * Vector3.right;
                aside = right * ((Lane % 2 == 1 ? (Lane + 1) / 2 : -Lane / 2) * Link.width / lanes);
            }
            Start.Show(start + aside, 0);
            End.Show(end + aside, 0);
            (bool, float, int) wanted = (Link.bidirectional, CostOf(Vector3.Distance(start, end)), Link.area);
            if (!IsOn || (!Id.IsNull && wanted == Options)) return;
            if (!Id.IsNull) world.RemoveLink(Id);
            Options = wanted;
            Id =
                world.AddLink(
                    Start.Id, End.Id, Options.BothWays, Options.Cost >= 0 ? Options.Cost : (float?)null, Options.Tag);
        }

        /// <summary>What keeps a link from being used, if anything.</summary>
        public static string? ProblemOf(NaviLink link) =>
            !link.HasEnd ? "has a NaviLink with no end, so it is left out"
            : !(link.costOverride <= MaxCost)
            ? "has a NaviLink whose cost is not a number or is over a billion, so it is left out"
            : link.area < 0 || link.area > 31 ? "has a NaviLink whose area is not from 0 to 31, so it is left out"
            : null;

        /// <summary>The library multiplies it by the agent's factor for the area.</summary>
        float CostOf(float length)
        {
            if (Link.costOverride >= 0 || !(Link.costModifier >= 0)) return Link.costOverride;
            return Mathf.Min(MaxCost, length * Link.costModifier / Mathf.Max(1e-3f, Areas.CostOf(Link.area)));
        }

        bool IsSound()
        {
            if (!(ProblemOf(Link) is string problem)) return true;
            if (Application.isPlaying) Warnings.Once(Link, problem);
            return false;
        }
    }
}
