#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Where a <see cref="NaviAgent"/> can go.</summary>
    public enum AgentMotion
    {
        /// <summary>
        /// <see cref="PlaneXY"/> with a 2D collider or body, or with none in a scene of 2D colliders. Otherwise
        /// <see cref="Walk"/>.
        /// </summary>
        Automatic,
        /// <summary>On the ground: up stairs and ramps, over terrain, and never off a ledge.</summary>
        Walk,
        /// <summary>Anywhere in 3D.</summary>
        Fly,
        /// <summary>In the level plane that it stands in. It needs no floor.</summary>
        PlaneXZ,
        /// <summary>In the upright plane of a 2D game.</summary>
        PlaneXY,

        /// <summary>Left and right on the 2D colliders of a platformer.</summary>
        Side,
    }

    /// <summary>What a <see cref="NaviAgent"/> moves.</summary>
    public enum AgentDrive
    {
        /// <summary>
        /// Its <c>CharacterController</c>, <c>Rigidbody</c> or <c>Rigidbody2D</c>, or else its transform.
        /// </summary>
        Automatic,
        /// <summary>Its transform, whatever else it has.</summary>
        Transform,
        /// <summary>
        /// Nothing. Your script reads <see cref="NaviAgent.desiredVelocity"/> or <see cref="NaviAgent.steeringTarget"/>
        /// and moves it.
        /// </summary>
        ReportOnly,
    }

    /// <summary>Whether an agent can reach its destination.</summary>
    public enum NaviPathStatus
    {
        /// <summary>It can, or it has none. For a destination just off the ground, it can reach the nearest ground.</summary>
        PathComplete,
        /// <summary>It cannot, and goes as near as it can.</summary>
        PathPartial,
        /// <summary>It has no route at all.</summary>
        PathInvalid,
    }

    /// <summary>Whether an agent avoids others. Navi has one quality of avoidance, which all but the first stand for.</summary>
    public enum NaviAvoidanceType
    {
        NoObstacleAvoidance,
        LowQualityObstacleAvoidance,
        MedQualityObstacleAvoidance,
        GoodQualityObstacleAvoidance,
        HighQualityObstacleAvoidance,
    }

    /// <summary>The factor on an agent's cost for an area: for its ground, its links and legs into its waypoints.</summary>
    [Serializable]
    struct AreaCost
    {
        [Range(0, 31)] public int area;
        [Min(0)] public float cost;
    }
}
