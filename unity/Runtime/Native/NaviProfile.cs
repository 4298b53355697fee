#nullable enable
using System;
using System.Collections.Generic;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    /// <summary>Where an agent can go.</summary>
    public enum NaviMotion
    {
        /// <summary>Along straight lines in 3D.</summary>
        Fly = (int)NAVI_MOTION_FLY,
        /// <summary>In the level plane at <see cref="NaviProfile.Level"/> on Y.</summary>
        XZ = (int)NAVI_MOTION_XZ,
        /// <summary>In the upright plane at <see cref="NaviProfile.Level"/> on Z, as in a 2D game.</summary>
        XY = (int)NAVI_MOTION_XY,
        /// <summary>On the ground. Points are the agent's feet.</summary>
        Walk = (int)NAVI_MOTION_WALK,

        /// <summary>On the ground in the upright plane at <see cref="NaviProfile.Level"/> on Z, as in a platformer.</summary>
        Side = (int)NAVI_MOTION_SIDE,
    }

    /// <summary>How a route is chosen.</summary>
    public enum NaviStrategy
    {
        /// <summary>The cheapest route.</summary>
        Shortest = (int)NAVI_STRATEGY_SHORTEST,
        /// <summary>Go to the unvisited neighbour nearest the goal, and back out of dead ends. Finish the route before asking again.</summary>
        Greedy = (int)NAVI_STRATEGY_GREEDY,
    }

    /// <summary>How one kind of agent moves. A new one is a point that flies between waypoints along lines of sight.</summary>
    /// <remarks>A world copies it, so one object can be changed and used again.</remarks>
    public sealed class NaviProfile
    {
        /// <summary>Where the agent can go.</summary>
        public NaviMotion Motion { get; set; }
        /// <summary>The clearance kept from obstacles.</summary>
        public float Radius { get; set; }
        /// <summary>In a plane: its place along its normal. Points are projected onto it.</summary>
        public float Level { get; set; }
        /// <summary>In a plane: what lies this far above the level blocks. Walking: the agent's height, above 0.</summary>
        public float Height { get; set; }
        /// <summary>Walking: the highest step up or down.</summary>
        public float Step { get; set; } = 0.4f;
        /// <summary>Walking: the steepest ground in degrees, under 90.</summary>
        public float Slope { get; set; } = 45;
        /// <summary>Walking with corners: the widest gap between two edges that it leaps.</summary>
        public float Jump { get; set; }

        /// <summary>Walking with corners: how far down it goes at a ledge or in a leap.</summary>
        public float Drop { get; set; }

        /// <summary>Walking with corners: how far up it goes at a ledge or in a leap.</summary>
        public float Climb { get; set; }

        /// <summary>What a <see cref="NaviLeap.Jump"/> costs beyond its length.</summary>
        public float JumpCost { get; set; }

        /// <summary>What a <see cref="NaviLeap.Drop"/> costs beyond its length.</summary>
        public float DropCost { get; set; }

        /// <summary>The mask of layers that block, and that are ground for a walker. All, by default.</summary>
        public int Layers { get; set; } = ~0;
        /// <summary>Obstacles that do not block this profile, whatever their layer. A removed one is harmless.</summary>
        public List<ObstacleId> Ignored { get; } = new List<ObstacleId>();
        /// <summary>Link points that can reach each other in a straight line. When false, only authored links count.</summary>
        public bool Sight { get; set; } = true;
        /// <summary>The longest link made by sight, or null for no limit.</summary>
        public float? MaxLink { get; set; }
        /// <summary>Place turning points around obstacles automatically, beside any waypoints.</summary>
        public bool Corners { get; set; }
        /// <summary>A bit for each tag whose waypoints, links and areas are not used.</summary>
        public int ClosedTags { get; set; }
        /// <summary>For each of the 32 tags, the factor on the cost of its areas, its links and legs into its waypoints. 1, by default.</summary>
        public float[] TagCosts { get; } = new float[NAVI_TAG_COUNT];
        /// <summary>How a route is chosen.</summary>
        public NaviStrategy Strategy { get; set; }

        /// <summary>The default profile.</summary>
        public NaviProfile() => Array.Fill(TagCosts, 1f);

        /// <summary>The options point into <paramref name="ignored"/>, which has room for all of <see cref="Ignored"/>.</summary>
        internal unsafe Native.NaviProfileOptions ToNative(ulong* ignored)
        {
            var options = new Native.NaviProfileOptions
            {
                struct_size = (uint)sizeof(Native.NaviProfileOptions),
                flags = NAVI_PROFILE_HAS_STEP | NAVI_PROFILE_HAS_SLOPE
                    | (MaxLink.HasValue ? NAVI_PROFILE_HAS_MAX_LINK : 0)
                    | (Sight ? 0 : NAVI_PROFILE_NO_SIGHT)
                    | (Corners ? NAVI_PROFILE_CORNERS : 0),
                motion = (uint)Motion,
                strategy = (uint)Strategy,
                radius = Radius,
                level = Level,
                height = Height,
                step = Step,
                slope = Slope,
                jump = Jump,
                drop = Drop,
                climb = Climb,
                jump_cost = JumpCost,
                drop_cost = DropCost,
                max_link = MaxLink.GetValueOrDefault(),
                ignored_layers = (uint)~Layers,
                closed_tags = (uint)ClosedTags,
                has_tag_costs = uint.MaxValue,
                ignored_obstacle_count = (uint)Ignored.Count,
                ignored_obstacles = ignored,
            };
            for (int tag = 0; tag < TagCosts.Length; tag++) options.tag_costs[tag] = TagCosts[tag];
            for (int i = 0; i < Ignored.Count; i++) ignored[i] = Ignored[i].Value;
            return options;
        }
    }
}
