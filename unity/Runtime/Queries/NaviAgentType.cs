#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>The walker that calls such as <c>Navi.SamplePosition</c> answer for, unless a filter names another.</summary>
    [Serializable]
    public sealed class NaviAgentType
    {
        /// <summary>Each is as the field of that name on a <see cref="NaviAgent"/>.</summary>
        public AgentMotion motion;
        [Min(0)] public float radius = 0.5f;
        [Min(0)] public float height = 2;
        [Min(0)] public float stepHeight = 0.4f;
        [Range(0, 89)] public float maxSlope = 45;
        [Min(0)] public float jumpDistance;
        [Min(0)] public float dropHeight;
        public LayerMask obstacleLayers = ~0;

        internal NaviAgentType Copy() => (NaviAgentType)MemberwiseClone();
    }
}
