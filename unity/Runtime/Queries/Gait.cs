#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// All that decides where an agent can go, but for its areas and its target. An agent type's id names one.
    /// </summary>
    struct Gait
    {
        static readonly List<Gait> Named = new List<Gait>();

        public AgentSize Size;
        public int Layers;
        public bool Corners;
        public (float Jump, float Drop, float Climb, float JumpCost, float DropCost) Leaps;

        public Gait(NaviAgent agent, in AgentSize size)
        {
            (Size, Layers, Corners) = (size, agent.obstacleLayers, agent.automaticCorners);
            Leaps = (agent.jumpDistance, agent.dropHeight, agent.climbHeight, agent.jumpCost, agent.dropCost);
        }

        public Gait(NaviAgentType type, bool sceneIsFlat)
        {
            (Size, Layers, Corners) = (AgentSize.Of(type, sceneIsFlat), type.obstacleLayers, true);
            Leaps = (type.jumpDistance, type.dropHeight, 0, 0, 0);
        }

        /// <summary>Null for 0, which is the default type, and after one warning for an id that no agent has given.</summary>
        public static Gait? Of(int id)
        {
            if (id > 0 && id <= Named.Count) return Named[id - 1];
            if (id != 0) Warnings.Once(null, "an agentTypeID did not come from a NaviAgent, so the default type is used");
            return null;
        }

        public static void Forget() => Named.Clear();

        public readonly int Id(bool sceneIsFlat)
        {
            if (Matches(new Gait(NaviScene.DefaultAgent, sceneIsFlat))) return 0;
            for (int i = 0; i < Named.Count; i++)
            {
                if (Matches(Named[i])) return i + 1;
            }
            Named.Add(this);
            return Named.Count;
        }

        /// <summary>Fills in all but the costs, and what is ignored.</summary>
        public readonly void Describe(NaviProfile profile, Vector3 position, int areaMask)
        {
            Size.Describe(profile, Maths.InWorld(position) ? position : default);
            (profile.Layers, profile.ClosedTags, profile.Corners) = (Layers, ~areaMask | NaviScene.ClosedAreas, Corners);
            (profile.Jump, profile.Drop, profile.Climb, profile.JumpCost, profile.DropCost) = Leaps;
        }

        public readonly void GiveTo(NaviAgent agent)
        {
            agent.motion = Size.Motion switch
            {
                NaviMotion.Fly => AgentMotion.Fly,
                NaviMotion.XZ => AgentMotion.PlaneXZ,
                NaviMotion.XY => AgentMotion.PlaneXY,
                NaviMotion.Side => AgentMotion.Side,
                _ => AgentMotion.Walk,
            };
            (agent.radius, agent.height, agent.stepHeight, agent.maxSlope) = (Size.Radius, Size.Height, Size.Step, Size.Slope);
            (agent.sizeFromCollider, agent.obstacleLayers, agent.automaticCorners) = (false, Layers, Corners);
            (agent.jumpDistance, agent.dropHeight, agent.climbHeight, agent.jumpCost, agent.dropCost) = Leaps;
        }

        readonly bool Matches(in Gait other) =>
            (Size.Motion, Size.Radius, Size.Height, Size.Step, Size.Slope, Layers, Corners) ==
                (other.Size.Motion, other.Size.Radius, other.Size.Height, other.Size.Step, other.Size.Slope, other.Layers,
                    other.Corners)
            && Leaps == other.Leaps;
    }
}
