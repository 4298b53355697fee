#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Sets the properties of <see cref="NaviScene"/> from the Inspector. A scene needs none.</summary>
    [AddComponentMenu("Navi/Navi Settings")]
    [DefaultExecutionOrder(-10000)]
    [DisallowMultipleComponent]
    public sealed class NaviSettings : MonoBehaviour
    {
        [SerializeField] Options options = new Options();

        internal Options Values => options;

        internal static void UseInEditMode(NaviSettings? component) =>
            NaviScene.InForce.Only(component != null ? component.options : null);

        void OnEnable()
        {
            NaviScene.InForce.Add(options);
            Areas.Edits++;
        }

        void OnDisable()
        {
            NaviScene.InForce.Remove(options);
            Areas.Edits++;
        }

        void OnDrawGizmosSelected()
        {
            if (Session.ForAgents(~0, drawing: true, scene: gameObject.scene) is SceneMirror mirror)
            {
                MirrorGizmos.DrawScene(mirror, ~0);
            }
        }

        [Serializable]
        internal sealed class Options
        {
            [Tooltip("The longest that a new tagged waypoint, or a collider in nobody's way, goes unnoticed."), Min(0)]
            public float searchDelay = 0.25f;

            [Tooltip("Colliders and waypoints on these layers never move, and cost nothing a frame.")]
            public LayerMask fixedLayers = 0;

            [Tooltip("Whether trigger colliders block agents.")]
            public NaviTriggers agentTriggers = NaviTriggers.Ignore;

            [Tooltip("The name and the usual cost of each area, from area 0 on.")]
            public List<AreaType> areas = new List<AreaType>
            {
                new AreaType("Walkable", 1), new AreaType("Not Walkable", 1), new AreaType("Jump", 1),
            };

            [Tooltip("A bit for each area that is closed to all. 2 closes area 1, Not Walkable.")]
            public int closedAreas;

            [Tooltip("Whom Navi.SamplePosition, Raycast, CalculatePath and FindClosestEdge answer for.")]
            public NaviAgentType defaultAgent = new NaviAgentType();
        }
    }
}
