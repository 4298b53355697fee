#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace NaviPathfinding.Editor
{
    /// <summary>What the project and the open scenes were baked with: areas, agent types and surfaces.</summary>
    sealed class BakeSettings
    {
        public const int NotWalkable = 1;

        // NavigationStatic, which is obsolete in new versions.
        const int NavigationStatic = 8;

        public readonly List<AreaType> Areas = new NaviSettings.Options().areas;
        public readonly List<OldComponent> Surfaces;

        readonly Dictionary<int, NaviAgentType> types = new Dictionary<int, NaviAgentType>();

        public BakeSettings(List<GameObject> sceneRoots, List<GameObject> prefabs)
        {
            Surfaces = sceneRoots.SelectMany(root => root.GetComponentsInChildren<Behaviour>(true))
                .Where(part => part != null && OldComponent.KindOf(part.GetType()) == "NavMeshSurface")
                .Select(part => new OldComponent(part)).ToList();
            ReadProject();
            ReadOldBake();
            // An obstacle counts whatever its layer.
            int obstacles =
                sceneRoots.Concat(prefabs).SelectMany(OldComponent.Under).Where(old => old.Kind == "NavMeshObstacle")
                .Aggregate(0, (layers, old) => layers | 1 << old.Component.gameObject.layer);
            foreach (IGrouping<int, OldComponent> surfaces in Surfaces.GroupBy(surface => surface.Get<int>("agentTypeID")))
            {
                TypeOf(surfaces.Key).obstacleLayers =
                    surfaces.Aggregate(obstacles, (layers, surface) => layers | surface.Get<LayerMask>("layerMask"));
            }
        }

        public bool HasSeveralTypes { get; private set; }

        /// <summary>The active scene has a bake of the kind that needs no surface.</summary>
        public bool HasOldBake { get; private set; }

        public NaviAgentType TypeOf(int id) =>
            types.TryGetValue(id, out NaviAgentType type) ? type : types[id] = new NaviAgentType();

        /// <summary>Whether an object's renderer, and not its collider, went into a bake.</summary>
        public bool BakesRendererOf(GameObject thing)
        {
            const int RenderMeshes = 0, Children = 2;
            return OldAreaOf(thing).HasValue || Surfaces.Exists(surface =>
                surface.Get<int>("useGeometry") == RenderMeshes
                    && Maths.HasBit(surface.Get<LayerMask>("layerMask"), thing.layer)
                && (surface.Get<int>("collectObjects") != Children || thing.transform.IsChildOf(surface.Component.transform)));
        }

        /// <summary>The area that an object has in a bake with no surface, if it is part of one.</summary>
        public int? OldAreaOf(GameObject thing)
        {
            if (!HasOldBake || ((int)GameObjectUtility.GetStaticEditorFlags(thing) & NavigationStatic) == 0) return null;
            using var saved = new SerializedObject(thing);
            return saved.FindProperty("m_NavMeshLayer")?.intValue ?? 0;
        }

        static IEnumerable<SerializedProperty> Items(SerializedProperty? list) =>
            Enumerable.Range(0, list?.arraySize ?? 0).Select(index => list!.GetArrayElementAtIndex(index));

        static NaviAgentType ReadType(SerializedProperty saved) => new NaviAgentType
        {
            radius = saved.FindPropertyRelative("agentRadius").floatValue,
            height = saved.FindPropertyRelative("agentHeight").floatValue,
            stepHeight = saved.FindPropertyRelative("agentClimb").floatValue,
            maxSlope = saved.FindPropertyRelative("agentSlope").floatValue,
            jumpDistance = saved.FindPropertyRelative("maxJumpAcrossDistance").floatValue,
            dropHeight = saved.FindPropertyRelative("ledgeDropHeight").floatValue,
        };

        void ReadProject()
        {
            Object project = Unsupported.GetSerializedAssetInterfaceSingleton("NavMeshProjectSettings");
            if (project == null) return;
            using var saved = new SerializedObject(project);
            Areas.Clear();
            Areas.AddRange(Items(saved.FindProperty("areas")).Select(area =>
                new AreaType(area.FindPropertyRelative("name").stringValue, area.FindPropertyRelative("cost").floatValue)));
            foreach (SerializedProperty type in Items(saved.FindProperty("m_Settings")))
            {
                types[type.FindPropertyRelative("agentTypeID").intValue] = ReadType(type);
            }
            HasSeveralTypes = types.Count > 1;
        }

        void ReadOldBake()
        {
            Type? builder = AppDomain.CurrentDomain.GetAssemblies()
                .Select(assembly => assembly.GetType("UnityEditor.AI.NavMeshBuilder")).FirstOrDefault(type => type != null);
            if (!(builder?.GetProperty("navMeshSettingsObject")?.GetValue(null) is Object scene) || scene == null) return;
            using var saved = new SerializedObject(scene);
            HasOldBake = saved.FindProperty("m_NavMeshData")?.objectReferenceValue != null;
            if (HasOldBake) types[0] = ReadType(saved.FindProperty("m_BuildSettings"));
        }
    }
}
