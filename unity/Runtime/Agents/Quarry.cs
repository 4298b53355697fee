#nullable enable
using System.Runtime.CompilerServices;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>A target, which is read once for all the agents that follow it.</summary>
    sealed class Quarry
    {
        static readonly ConditionalWeakTable<Transform, Quarry> All = new ConditionalWeakTable<Transform, Quarry>();

        public Vector3 Position;

        /// <summary>It has not been destroyed, and its position can be used.</summary>
        public bool IsInWorld;

        /// <summary>If the target is itself an agent.</summary>
        public AgentState? Agent;

        readonly Transform transform;
        int readInPass = -1;

        Quarry(Transform transform) => this.transform = transform;

        public static Quarry Of(Transform target) => All.GetValue(target, transform => new Quarry(transform));

        public Quarry Read(int pass)
        {
            if (readInPass == pass) return this;
            (readInPass, IsInWorld, Agent) = (pass, transform != null, null);
            if (!IsInWorld) return this;
            Position = transform!.position;
            IsInWorld = Maths.InWorld(Position);
            if (transform.TryGetComponent(out NaviAgent agent)) Agent = agent.State;
            return this;
        }
    }
}
