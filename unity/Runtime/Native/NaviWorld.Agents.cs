#nullable enable
using System;
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.Marshalling;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    public sealed unsafe partial class NaviWorld
    {
        /// <summary>Adds an agent with no goal. Its first tick puts it on the ground and clear of obstacles.</summary>
        public AgentId AddAgent(Vector3 position, AgentSettings settings)
        {
            NaviAgentOptions options = OptionsOf(settings);
            ulong agent;
            Check(navi_agent_add(Handle, (NaviVec3*)&position, &options, &agent));
            return new AgentId(agent);
        }

        /// <summary>Replaces an agent's settings. It keeps its goal and its velocity.</summary>
        public void UpdateAgent(AgentId agent, AgentSettings settings)
        {
            NaviAgentOptions options = OptionsOf(settings);
            Check(navi_agent_update(Handle, agent.Value, &options));
        }

        /// <summary>Removes an agent. Those that followed it stop.</summary>
        public void RemoveAgent(AgentId agent) => Check(navi_agent_remove(Handle, agent.Value));

        /// <summary>Sends or stops one agent.</summary>
        public void SendAgent(AgentOrder order) => Check(navi_agent_send_batch(Handle, (NaviAgentOrder*)&order, 1));

        /// <summary>Sends or stops many agents in one call: all of them, or none if one is refused.</summary>
        public void SendAgents(ReadOnlySpan<AgentOrder> orders)
        {
            fixed (AgentOrder* o = &First(orders))
                Check(navi_agent_send_batch(Handle, (NaviAgentOrder*)o, (uint)orders.Length));
        }

        /// <summary>Puts an agent somewhere at once, at rest. It keeps its goal.</summary>
        public void WarpAgent(AgentId agent, Vector3 position) =>
            Check(navi_agent_warp(Handle, agent.Value, (NaviVec3*)&position));

        /// <summary>Says where agents' bodies really are. They keep their routes and their momentum.</summary>
        public void ReportAgents(ReadOnlySpan<AgentReport> reports)
        {
            fixed (AgentReport* r = &First(reports))
                Check(navi_agent_report_batch(Handle, (NaviAgentReport*)r, (uint)reports.Length));
        }

        /// <summary>Gives an agent a velocity that replaces steering for one tick, and then dies away.</summary>
        public void ShoveAgent(AgentId agent, Vector3 velocity) =>
            Check(navi_agent_shove(Handle, agent.Value, (NaviVec3*)&velocity));

        /// <summary>Puts an agent at the far end of the link that it is crossing, if any, and lets it go on.</summary>
        public void FinishLink(AgentId agent) => Check(navi_agent_finish_link(Handle, agent.Value));

        /// <summary>Moves every agent, on all cores.</summary>
        public void Tick(float dt) => Check(navi_world_tick(Handle, dt));

        /// <summary>Where an agent is, and what it is doing.</summary>
        public AgentSnapshot GetAgent(AgentId agent)
        {
            AgentSnapshot snapshot;
            Check(navi_agent_get_batch(Handle, (ulong*)&agent, 1, (NaviAgentSnapshot*)&snapshot));
            return snapshot;
        }

        /// <summary>Reads many agents in one call.</summary>
        public void GetAgents(ReadOnlySpan<AgentId> agents, Span<AgentSnapshot> snapshots)
        {
            RequireLength(snapshots.Length, agents.Length, nameof(snapshots));
            fixed (AgentId* a = &First(agents))
            fixed (AgentSnapshot* s = &First(snapshots))
                Check(navi_agent_get_batch(Handle, (ulong*)a, (uint)agents.Length, (NaviAgentSnapshot*)s));
        }

        static NaviAgentOptions OptionsOf(AgentSettings settings) =>
            (settings ?? throw new ArgumentNullException(nameof(settings))).ToNative();
    }
}
