#nullable enable
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.NativeMethods;

// A struct that has the C struct as its only field is read or written in place by the library.
#pragma warning disable CS0649
namespace NaviPathfinding
{
    /// <summary>How an agent of a <see cref="NaviWorld"/> moves.</summary>
    public sealed class AgentSettings
    {
        /// <summary>Its motion and its size.</summary>
        public ProfileId Profile;
        /// <summary>Its top speed, in metres a second.</summary>
        public float Speed = 3.5f;
        /// <summary>In metres a second, each second.</summary>
        public float Acceleration = 8;
        /// <summary>It has arrived when this much of its route is left.</summary>
        public float StoppingDistance;
        /// <summary>From 0 to 99, and the higher number gives way. At 0 it is never pushed.</summary>
        public int Priority = 50;
        /// <summary>From 0 to 31.</summary>
        public int Group;
        /// <summary>A bit for each group whose agents it passes through.</summary>
        public int IgnoredGroups;
        /// <summary>Whether it slows down before it arrives.</summary>
        public bool Braking = true;
        /// <summary>It slows to a halt, and keeps its goal.</summary>
        public bool Paused;
        /// <summary>At a link or a leap it waits for <see cref="NaviWorld.FinishLink"/>.</summary>
        public bool ManualLinks;
        /// <summary>
        /// You move it. A tick only proposes <see cref="AgentSnapshot.NextPosition"/>, and
        /// <see cref="NaviWorld.ReportAgents"/> says where it really went.
        /// </summary>
        public bool HostDriven;
        /// <summary>The seconds that a proposed move is for, if that is more than the tick's.</summary>
        public float LeadTime;

        internal unsafe NaviAgentOptions ToNative() => new NaviAgentOptions
        {
            struct_size = (uint)sizeof(NaviAgentOptions),
            flags = NAVI_AGENT_HAS_SPEED | NAVI_AGENT_HAS_ACCELERATION | NAVI_AGENT_HAS_PRIORITY
                | (Braking ? 0 : NAVI_AGENT_NO_BRAKING) | (Paused ? NAVI_AGENT_PAUSED : 0)
                | (ManualLinks ? NAVI_AGENT_MANUAL_LINKS : 0) | (HostDriven ? NAVI_AGENT_HOST_DRIVEN : 0),
            profile = Profile.Value,
            speed = Speed,
            acceleration = Acceleration,
            stopping_distance = StoppingDistance,
            priority = NaviWorld.Bit(Priority, "priority"),
            group = NaviWorld.Bit(Group, "group"),
            ignored_groups = (uint)IgnoredGroups,
            lead_time = LeadTime,
        };
    }

    /// <summary>Sends one agent somewhere, or stops it.</summary>
    public readonly struct AgentOrder
    {
        readonly NaviAgentOrder raw;

        /// <summary>To a point. One close to the last is taken for that goal, moved on.</summary>
        public AgentOrder(AgentId agent, Vector3 to) : this(agent, NAVI_GOAL_POINT, 0) => raw.point = to.ToNative();

        /// <summary>After a waypoint.</summary>
        public AgentOrder(AgentId agent, WaypointId to) : this(agent, NAVI_GOAL_WAYPOINT, to.Value) { }

        /// <summary>After another agent.</summary>
        public AgentOrder(AgentId agent, AgentId to) : this(agent, NAVI_GOAL_AGENT, to.Value) { }

        unsafe AgentOrder(AgentId agent, uint goal, ulong target) => raw = new NaviAgentOrder
        {
            struct_size = (uint)sizeof(NaviAgentOrder), goal = goal, agent = agent.Value, target = target,
        };

        /// <summary>Takes its goal away. It slows to a halt.</summary>
        public static AgentOrder Stop(AgentId agent) => new AgentOrder(agent, NAVI_GOAL_NONE, 0);
    }

    /// <summary>Where an agent's body really is.</summary>
    public readonly struct AgentReport
    {
        readonly uint size;
        readonly Vector3 position;
        readonly ulong agent;

        /// <summary>The position is that of its routed point.</summary>
        public unsafe AgentReport(AgentId agent, in Vector3 position)
        {
            size = (uint)sizeof(NaviAgentReport);
            this.position = position;
            this.agent = agent.Value;
        }
    }

    /// <summary>What an agent is doing. More may be added.</summary>
    public enum AgentActivity
    {
        /// <summary>It has no goal.</summary>
        Idle = (int)NAVI_STATE_IDLE,
        /// <summary>It has a goal, and no route to it yet.</summary>
        Waiting = (int)NAVI_STATE_WAITING,
        /// <summary>It is following a route, whole or partial.</summary>
        Moving = (int)NAVI_STATE_MOVING,
        /// <summary>It is crossing an authored link, or making a leap.</summary>
        Link = (int)NAVI_STATE_LINK,
        /// <summary>It is within its stopping distance, or others who have arrived keep it from there.</summary>
        Arrived = (int)NAVI_STATE_ARRIVED,
        /// <summary>It is as near as it can get.</summary>
        NoRoute = (int)NAVI_STATE_NO_ROUTE,
    }

    /// <summary>An agent as the last tick left it. Its fields lie as those of the C struct do.</summary>
    public readonly struct AgentSnapshot
    {
        /// <summary>Where it is.</summary>
        public readonly Vector3 Position;
        /// <summary>How it moved in the last tick, apart from being carried by its floor.</summary>
        public readonly Vector3 Velocity;
        /// <summary>Where to move one that you drive, along a straight line that is free.</summary>
        public readonly Vector3 NextPosition;
        /// <summary>The velocity of that move, apart from being carried.</summary>
        public readonly Vector3 DesiredVelocity;
        /// <summary>Where its goal is now.</summary>
        public readonly Vector3 Goal;
        /// <summary>The point of its route that it heads for.</summary>
        public readonly Vector3 Corner;
        /// <summary>What it is doing.</summary>
        public readonly AgentActivity State;
        /// <summary>How its last search ended, with the length that is left, and why it has stopped.</summary>
        public readonly RouteOutcome Outcome;
        /// <summary>The link that it is crossing, or a null id. <see cref="Corner"/> is then its far end.</summary>
        public readonly LinkId Link;
        /// <summary>The leap that it is making. <see cref="Corner"/> is then where it lands.</summary>
        public readonly NaviLeap Leap;

#pragma warning disable CS0169
        readonly uint reserved0;
        readonly ulong reserved1, reserved2;
#pragma warning restore CS0169
    }
}
