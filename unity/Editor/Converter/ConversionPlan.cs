#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace NaviPathfinding.Editor
{
    /// <summary>What converting the open scenes and the project's prefabs would do. Making it changes nothing.</summary>
    sealed class ConversionPlan
    {
        /// <summary>Each line has the object that it is about. A hindrance keeps all of it from being done.</summary>
        public readonly List<(Object? About, string Text)> Hindrances = new List<(Object?, string)>(),
            Changes = new List<(Object?, string)>(), Losses = new List<(Object?, string)>();

        public readonly List<Scene> Scenes;
        public readonly BakeSettings Bake;

        /// <summary>Their paths, each after those that it is made from.</summary>
        public readonly List<string> Prefabs;

        /// <summary>Their overrides would be lost, unless they are converted along with the prefabs that they use.</summary>
        public readonly List<string> ClosedScenes;

        /// <summary>Objects that have an area from a bake with no surface.</summary>
        public readonly List<(GameObject Thing, int Area)> Painted = new List<(GameObject, int)>();

        readonly HashSet<Type> examined = new HashSet<Type>(), reported = new HashSet<Type>();

        public ConversionPlan()
        {
            Scenes = Enumerable.Range(0, SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt).Where(scene => scene.isLoaded).ToList();
            List<GameObject> prefabs = AssetsOfType("Prefab").Select(AssetDatabase.LoadAssetAtPath<GameObject>)
                .Where(prefab => prefab != null).ToList(), changed = prefabs.FindAll(IsConcerned);
            Prefabs = changed.OrderBy(Depth).Select(prefab => AssetDatabase.GetAssetPath(prefab)).ToList();
            ClosedScenes = AssetsOfType("Scene").Except(Scenes.Select(scene => scene.path))
                .Where(path => AssetDatabase.GetDependencies(path).Intersect(Prefabs).Any()).ToList();
            List<GameObject> roots = Scenes.SelectMany(scene => scene.GetRootGameObjects()).ToList();
            Bake = new BakeSettings(roots, changed);

            if (Application.isPlaying) Hindrances.Add((null, "Leave Play mode first."));
            foreach (GameObject prefab in changed.Where(prefab =>
                prefab.GetComponentsInChildren<Component>(true).Any(part => part == null)))
            {
                Add(Hindrances, prefab, "has a missing script, so Unity will not save it");
            }
            foreach (GameObject root in prefabs.Concat(roots)) Examine(root);
            foreach (GameObject root in roots) ExamineLevel(root);
            foreach (OldComponent surface in Bake.Surfaces)
            {
                Add(Losses, surface.Component,
                    "has a NavMeshSurface, which is no longer used. Its layers are carried over. Its "
                    + "bounds and its default area are not");
            }
            foreach (Scene scene in Scenes.Where(NeedsSettings))
            {
                Changes.Add((null, $"{scene.name} gets a NaviSettings with the project's areas, and Not Walkable closed."));
            }
            foreach (string path in ClosedScenes)
            {
                Changes.Add((null, $"{path} uses these prefabs, so it is opened and converted too."));
            }
        }

        public static NaviSettings? SettingsOf(Scene scene) =>
            scene.GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<NaviSettings>(true)).FirstOrDefault();

        public static bool NeedsSettings(Scene scene) =>
            !Maths.HasBit(SettingsOf(scene)?.Values.closedAreas ?? 0, BakeSettings.NotWalkable);

        static IEnumerable<string> AssetsOfType(string type) =>
            AssetDatabase.FindAssets("t:" + type, new[] { "Assets" }).Select(guid => AssetDatabase.GUIDToAssetPath(guid));

        static bool IsConcerned(GameObject prefab) =>
            OldComponent.Under(prefab).Count > 0 || Reference.Under(prefab).Exists(reference => reference.Target.HasValue);

        /// <summary>The most prefabs that any of its objects is inherited through.</summary>
        static int Depth(GameObject prefab)
        {
            static int Of(Object part) =>
                PrefabUtility.GetCorrespondingObjectFromSource(part) is Object source ? 1 + Of(source) : 0;
            return prefab.GetComponentsInChildren<Transform>(true).Max(Of);
        }

        static void Add(List<(Object?, string)> lines, Object about, string text)
        {
            GameObject thing = about as GameObject ?? ((Component)about).gameObject;
            string place = thing.scene.IsValid() ? thing.scene.name : AssetDatabase.GetAssetPath(thing);
            lines.Add((thing, $"{place}: '{thing.name}' {text}."));
        }

        void Examine(GameObject root)
        {
            foreach (OldComponent old in OldComponent.Under(root))
            {
                GameObject owner = old.Component.gameObject;
                bool isSecond = old.Successor != typeof(NaviLink) && OldComponent.On(owner, old.Successor).IndexOf(old) > 0;
                if (isSecond || owner.GetComponents(old.Successor).Length > 0)
                {
                    Add(Hindrances, old.Component,
                        $"would have a second {old.Successor.Name}. Move its {old.Kind} to a child, or remove it");
                }
                Add(Changes, old.Component, $"gets a {old.Successor.Name} for its {old.Kind}");
                foreach (string loss in Translation.Losses(old, Bake)) Add(Losses, old.Component, loss);
            }
            foreach (MonoBehaviour script in Reference.ScriptsUnder(root))
            {
                if (!examined.Add(script.GetType())) continue;
                List<string> needed = TypesUsedBy(script.GetType()).Select(OldComponent.KindOf).ToList();
                foreach (string kind in needed.Where(OldComponent.Successors.ContainsKey)) AskToRename(script, kind);
                if (needed.Find(kind => kind is "NavMeshSurface" or "NavMeshData" or "NavMeshDataInstance") is string baking)
                {
                    Add(Losses, script,
                        $"has a {script.GetType().Name}, which uses {baking}. There is nothing to bake, so delete that code");
                }
            }
            foreach (Reference reference in Reference.Under(root))
            {
                string field = $"{reference.Script.GetType().Name}.{reference.Path}";
                if (OldComponent.Successors.ContainsKey(reference.Type)) AskToRename(reference.Script, reference.Type);
                else if (reference.IsGuess)
                {
                    Add(Changes, reference.Script, $"gets its own {reference.Type} in the empty field {field}");
                }
                else if (reference.Target is null)
                {
                    Add(Losses, reference.Script, $"has nothing in {field}. If that held a component, assign it again");
                }
                else if (reference.Path.Contains("m_PersistentCalls"))
                {
                    Add(Losses, reference.Script,
                        $"has an event that calls a {reference.Target.Value.Kind}. Check its function afterward");
                }
            }
        }

        /// <summary>Those that a script requires, and those of its fields, saved or not.</summary>
        static IEnumerable<Type?> TypesUsedBy(Type script) => script == typeof(MonoBehaviour)
            ? Enumerable.Empty<Type?>()
            : script.GetCustomAttributes<RequireComponent>(inherit: false)
                .SelectMany(rule => new[] { rule.m_Type0, rule.m_Type1, rule.m_Type2 })
                .Concat(script.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                    .Select(field => field.FieldType))
                .Concat(TypesUsedBy(script.BaseType));

        void AskToRename(MonoBehaviour script, string kind)
        {
            if (reported.Add(script.GetType()))
            {
                Add(Hindrances, script, $"has a {script.GetType().Name}, which still needs a {kind}. Rename its types first");
            }
        }

        void ExamineLevel(GameObject root)
        {
            foreach (Component part in root.GetComponentsInChildren<Component>(true))
            {
                if (part == null || !(part is MeshRenderer || part.GetType().FullName == "UnityEngine.Terrain")) continue;
                GameObject thing = part.gameObject;
                if (!Bake.BakesRendererOf(thing) || IsLeftOutOfBake(thing.transform)) continue;
                if (!HasCollider(part))
                {
                    Add(Losses, thing,
                        "was baked from its renderer and has no collider, so agents will not see it. Give it one");
                }
                if (Bake.OldAreaOf(thing) is int area and not 0 && !thing.TryGetComponent(out NaviModifier _)
                    && OldComponent.On(thing, typeof(NaviModifier)).Count == 0)
                {
                    Painted.Add((thing, area));
                    Add(Changes, thing, $"gets a NaviModifier for its area {area}");
                }
            }
        }

        static bool IsLeftOutOfBake(Transform thing) => thing.gameObject.GetComponentsInParent<Behaviour>(true).Any(part =>
            OldComponent.From(part) is OldComponent old
                ? old.Kind is "NavMeshAgent" or "NavMeshObstacle" || old.Get<bool>("ignoreFromBuild")
                : part is NaviAgent or NaviObstacle { HasShape: true } or NaviModifier { ignoreFromBuild: true });

        /// <summary>On its object, under it, or on an object above it and round its middle.</summary>
        static bool HasCollider(Component drawn)
        {
#if NAVI_PHYSICS
            return drawn.gameObject.GetComponentsInChildren<Collider>(true).Any(collider => !collider.isTrigger)
                || (drawn is Renderer renderer && drawn.gameObject.GetComponentsInParent<Collider>(true)
                    .Any(collider => !collider.isTrigger && collider.bounds.Contains(renderer.bounds.center)));
#else
            return false;
#endif
        }
    }
}
