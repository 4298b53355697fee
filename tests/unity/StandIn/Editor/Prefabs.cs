using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed class PrefabUtility
    {
        public static TObject GetCorrespondingObjectFromSource<TObject>(TObject componentOrGameObject) where TObject : Object =>
            Prefabs.Sources.TryGetValue(componentOrGameObject, out Object source) && source != null ? (TObject)source : null;

        public static Object InstantiatePrefab(Object assetComponentOrGameObject) =>
            Prefabs.Clone((GameObject)assetComponentOrGameObject, (copy, original) => Prefabs.Sources[copy] = original);

        public static GameObject LoadPrefabContents(string assetPath) =>
            Prefabs.Detach((GameObject)EditorSession.Assets[assetPath]);
        public static void UnloadPrefabContents(GameObject contentsRoot) => Object.DestroyImmediate(contentsRoot);

        /// <summary>Here an instance's value is an override whenever it differs.</summary>
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
        {
            success = assetPath != EditorSession.LockedAsset;
            if (!success) return null;
            Prefabs.Save(instanceRoot, assetPath);
            return (GameObject)EditorSession.Assets[assetPath];
        }
    }
}

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Single, Additive }

    public sealed class EditorSceneManager : SceneManager
    {
        public static bool MarkSceneDirty(Scene scene) => scene.IsValid();

        public static Scene OpenScene(string scenePath, OpenSceneMode mode)
        {
            Scene scene = CreateScene(scenePath, default);
            EditorSession.ClosedScenes.Remove(scenePath, out var closed);
            MoveGameObjectToScene(closed.Build(), scene);
            return scene;
        }
    }
}

namespace UnityStandIn
{
    /// <summary>
    /// A prefab's file holds the number of a version. Importing one edits the asset's components, and its instances' with them.
    /// Its objects stay the same.
    /// </summary>
    static class Prefabs
    {
        /// <summary>For each part of an instance, that of its prefab.</summary>
        internal static readonly Dictionary<Object, Object> Sources = new Dictionary<Object, Object>();

        // For each part of a copy that is being edited or was saved, that of the asset.
        static readonly Dictionary<Object, Object> Originals = new Dictionary<Object, Object>();
        static readonly List<GameObject> Versions = new List<GameObject>();

        internal static void Save(GameObject root, string path)
        {
            if (EditorSession.Assets.TryAdd(path, root)) root.AsPrefab();
            File.WriteAllText(Path.Combine(Engine.ProjectFolder, path), Versions.Count.ToString());
            Versions.Add(Detach(root));
            Import(path);
        }

        internal static GameObject Detach(GameObject root) => Clone(root, (copy, original) =>
        {
            Originals[copy] = Originals.GetValueOrDefault(original, original);
            if (Sources.TryGetValue(original, out Object source)) Sources[copy] = source;
        }).AsPrefab();

        internal static GameObject Clone(GameObject root, Action<Object, Object> link)
        {
            var copies = new Dictionary<Object, Object>();
            foreach (Component part in root.GetComponentsInChildren<Component>(true))
            {
                if (part is Transform place)
                {
                    Transform copy = new GameObject(place.name) { layer = place.Owner.Layer }.transform;
                    if (place != root.Place) copy.SetParent((Transform)copies[place.Parent], false);
                    (copy.localPosition, copy.localRotation, copy.localScale) =
                        (place.localPosition, place.localRotation, place.localScale);
                    (copies[place], copies[place.Owner]) = (copy, copy.Owner);
                }
                else copies[part] = ((GameObject)copies[part.Owner]).AddComponent(part.GetType());
            }
            foreach (KeyValuePair<Object, Object> pair in copies)
            {
                Saved.Write(pair.Value, Saved.Read(pair.Key, reference => copies.GetValueOrDefault(reference, reference)));
                link(pair.Value, pair.Key);
            }
            return (GameObject)copies[root];
        }

        internal static void Import(string path)
        {
            Component[] wanted = Versions[int.Parse(File.ReadAllText(Path.Combine(Engine.ProjectFolder, path)))]
                .GetComponentsInChildren<Component>(true);
            Component[] present = ((GameObject)EditorSession.Assets[path]).GetComponentsInChildren<Component>(true);
            foreach (Component part in present)
            {
                if (!wanted.Any(kept => Originals[kept] == part)) Remove(part);
            }
            foreach (Component part in wanted.Where(part => !present.Contains(Originals[part])))
            {
                Originals[part] = Add((GameObject)Originals[part.Owner], part.GetType());
            }
            foreach (Component part in wanted)
            {
                foreach (var value in Saved.Read(part, reference => Originals.GetValueOrDefault(reference, reference)))
                {
                    Set(Originals[part], value.Key, value.Value);
                }
            }
        }

        static Object[] InstancesOf(Object part) => Sources.Where(pair => ReferenceEquals(pair.Value, part))
            .Select(pair => pair.Key).Where(instance => instance != null && !Originals.ContainsKey(instance)).ToArray();

        static Component Add(GameObject owner, Type type)
        {
            Component added = owner.AddComponent(type);
            if (owner.scene.Handle == Scene.None) Object.All.Remove(added);
            foreach (Object instance in InstancesOf(owner)) Sources[Add((GameObject)instance, type)] = added;
            return added;
        }

        static void Remove(Object part)
        {
            Array.ForEach(InstancesOf(part), Remove);
            Object.DestroyImmediate(part);
        }

        static void Set(Object part, System.Reflection.FieldInfo field, object value)
        {
            foreach (Component instance in InstancesOf(part))
            {
                // A reference within the prefab is one within the instance.
                object Within(object inPrefab) => (inPrefab is Object reference ? InstancesOf(reference) : new Object[0])
                    .FirstOrDefault(own => RootOf(own) == RootOf(instance)) ?? inPrefab;
                if (Equals(field.GetValue(instance), Within(field.GetValue(part)))) Set(instance, field, Within(value));
            }
            field.SetValue(part, value);
        }

        static Transform RootOf(Object part) => ((GameObject)part.Named).GetComponentsInParent<Transform>(true).Last();
    }
}
