#nullable enable
using System;
using System.Collections.Generic;
using Unity.Profiling;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace NaviPathfinding
{
    /// <summary>The agents of one physics scene, which share a mirror and are moved by one tick.</summary>
    sealed class AgentBatch
    {
        // Asking physics about one leg costs about as much as having it list this many colliders.
        const int CollidersPerLeg = 16;

        static readonly ProfilerMarker Ticking = new ProfilerMarker("Navi.StepBatch");
        static readonly ProfilerMarker Checking = new ProfilerMarker("Navi.CheckLegs");
        static int passes;

        /// <summary>As in <see cref="PhysicsSpace.Home"/>.</summary>
        public readonly Scene Home;
        public readonly Contacts Contacts = new Contacts();
        public readonly List<AgentState> Members = new List<AgentState>();

        /// <summary>These are for the members while they prepare.</summary>
        public SceneMirror Mirror = null!;
        public float Seconds, PhysicsSeconds;
        public int Pass;

        AgentState[] asking = new AgentState[16];
        AgentId[] ids = new AgentId[16];
        AgentSnapshot[] snapshots = new AgentSnapshot[16];
        AgentReport[] reports = new AgentReport[16];
        AgentOrder[] orders = new AgentOrder[16];
        int count, reportCount, orderCount;

        public AgentBatch(Scene home) => Home = home;

        public void Report(AgentId id, in Vector3 position) => reports[reportCount++] = new AgentReport(id, position);
        public void Send(in AgentOrder order) => orders[orderCount++] = order;

        /// <summary>
        /// Ticks, and sets the entries of plain transforms. It calls no script. Those who have more to do are listed.
        /// </summary>
        public void Move(float seconds, TransformBatch.Entry[] entries, int version, List<AgentState> unfinished)
        {
            int layers = 0, size = Members.Count;
            for (int i = 0; i < size; i++) layers |= Members[i].Agent.obstacleLayers.value;
            if (size == 0 || !(Session.ForAgents(layers, again: true, scene: Home) is SceneMirror mirror)) return;
            bool checksEachLeg = size * CollidersPerLeg < mirror.Colliders.All.Count;
            if (!checksEachLeg)
            {
                using (Checking.Auto()) mirror.Colliders.TakeInAll(layers);
            }
            // A rigidbody is given enough way for every physics step that may come before the next frame.
            PhysicsSeconds = Time.fixedDeltaTime * Mathf.Max(1, Mathf.Ceil(seconds / Time.fixedDeltaTime));
            (Mirror, Seconds, Pass) = (mirror, seconds, ++passes);
            bool hasEngines = Prepare(entries, checksEachLeg);
            mirror.Colliders.FlushMoves();
            Tick(mirror.World);
            if (seconds == 0) return;
            for (int i = 0; i < count; i++)
            {
                AgentState state = asking[i];
                if (state.Apply(snapshots[i], ref entries[state.Slot], seconds)) unfinished.Add(state);
            }
            if (hasEngines) Contacts.Find(Members, version);
        }

        /// <summary>Returns whether physics moves any of them.</summary>
        bool Prepare(TransformBatch.Entry[] entries, bool checksEachLeg)
        {
            int size = Members.Count;
            Maths.Reserve(ref asking, size);
            Maths.Reserve(ref ids, size);
            Maths.Reserve(ref snapshots, size);
            Maths.Reserve(ref reports, size);
            Maths.Reserve(ref orders, 2 * size);
            count = reportCount = orderCount = 0;
            bool hasEngines = false;
            for (int i = 0; i < size; i++)
            {
                AgentState state = Members[i];
                if (!state.Locate(this, ref entries[state.Slot])) continue;
                if (checksEachLeg)
                {
                    using (Checking.Auto()) state.CheckStride(PhysicsSeconds);
                }
                state.Tell(this);
                hasEngines |= state.HasEngine;
                asking[count] = state;
                ids[count++] = state.Id;
            }
            return hasEngines;
        }

        void Tick(NaviWorld world)
        {
            using ProfilerMarker.AutoScope _ = Ticking.Auto();
            world.ReportAgents(new ReadOnlySpan<AgentReport>(reports, 0, reportCount));
            world.SendAgents(new ReadOnlySpan<AgentOrder>(orders, 0, orderCount));
            world.Tick(Seconds);
            world.GetAgents(new ReadOnlySpan<AgentId>(ids, 0, count), snapshots);
        }
    }
}
