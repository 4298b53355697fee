#if UNITY_EDITOR
#nullable disable
using System;
using System.Collections.Generic;
using UnityEngine;

// NavMesh's components and settings as the converter meets them. They are not in the stand-in, so the package cannot name them.
namespace UnityEngine.AI
{
    public enum NavMeshObstacleShape { Capsule, Box }

    public class NavMeshData : Object { }

    public class NavMeshAgent : Behaviour
    {
        [field: SerializeField] public int agentTypeID { get; set; }
        [field: SerializeField] public float radius { get; set; } = 0.5f;
        [field: SerializeField] public float height { get; set; } = 2;
        [field: SerializeField] public float baseOffset { get; set; }
        [field: SerializeField] public float speed { get; set; } = 3.5f;
        [field: SerializeField] public float acceleration { get; set; } = 8;
        [field: SerializeField] public float angularSpeed { get; set; } = 120;
        [field: SerializeField] public float stoppingDistance { get; set; }
        [field: SerializeField] public bool autoBraking { get; set; } = true;
        [field: SerializeField] public bool autoRepath { get; set; } = true;
        [field: SerializeField] public bool autoTraverseOffMeshLink { get; set; } = true;
        [field: SerializeField] public int obstacleAvoidanceType { get; set; } = 4;
        [field: SerializeField] public int avoidancePriority { get; set; } = 50;
        [field: SerializeField] public int areaMask { get; set; } = -1;
    }

    public class NavMeshObstacle : Behaviour
    {
        public NavMeshObstacleShape shape { get; set; } = NavMeshObstacleShape.Box;
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    public class OffMeshLink : Behaviour
    {
        public Transform startTransform { get; set; }
        public Transform endTransform { get; set; }
        public float costOverride { get; set; } = -1;
        public bool biDirectional { get; set; } = true;
        public bool activated { get; set; } = true;
        public int area { get; set; } = 2;
    }
}

// As in version 1 of the package, where a link's cost is a whole number and a modifier always applies to children.
namespace Unity.AI.Navigation
{
    public class NavMeshLink : MonoBehaviour
    {
        public Vector3 startPoint { get; set; }
        public Vector3 endPoint { get; set; }
        public float width { get; set; }
        public int costModifier { get; set; } = -1;
        public bool bidirectional { get; set; } = true;
        public int area { get; set; }
    }

    public class NavMeshModifier : MonoBehaviour
    {
        public List<int> m_AffectedAgents = new List<int> { -1 };

        public bool overrideArea { get; set; }
        public int area { get; set; }
        public bool ignoreFromBuild { get; set; }
    }

    public class NavMeshModifierVolume : MonoBehaviour
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
        public int area { get; set; }
    }

    public class NavMeshSurface : MonoBehaviour
    {
        public LayerMask layerMask { get; set; } = ~0;
    }
}

namespace UnityEditor.AI
{
    public static class NavMeshBuilder
    {
        public static UnityEngine.Object navMeshSettingsObject { get; set; }
    }

    [Serializable]
    public class SavedAgentType
    {
        public int agentTypeID;
        public float agentRadius =
            0.5f, agentHeight = 2, agentClimb = 0.75f, agentSlope = 45, maxJumpAcrossDistance, ledgeDropHeight;
    }

    public class SavedProjectSettings : UnityEngine.Object
    {
        public List<Area> areas = new List<Area>();
        public List<SavedAgentType> m_Settings = new List<SavedAgentType> { new SavedAgentType() };

        public class Area
        {
            public string name;
            public float cost;
        }
    }

    public class SavedSceneSettings : UnityEngine.Object
    {
        public UnityEngine.Object m_NavMeshData = new UnityEngine.Object();
        public SavedAgentType m_BuildSettings = new SavedAgentType();
    }
}
#endif
