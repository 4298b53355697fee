#nullable enable
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace NaviPathfinding.Editor
{
    /// <summary>
    /// Carries out a plan as one step of Undo. Every new component is in place before any old one goes, since an instance's
    /// overrides can be read only while its prefab still has the component that they belong to.
    /// </summary>
    static class Conversion
    {
        public const string Title = "Convert from NavMesh";

        /// <summary>
        /// Returns the plan as it was once all scenes were open. With a hindrance in it, nothing has been changed.
        /// </summary>
        public static ConversionPlan Run()
        {
            var plan = new ConversionPlan();
            if (plan.Hindrances.Count == 0 && plan.ClosedScenes.Count > 0)
            {
                foreach (string path in plan.ClosedScenes) EditorSceneManager.OpenScene(path, OpenSceneMode.Additive);
                plan = new ConversionPlan();
            }
            if (plan.Hindrances.Count > 0) return plan;
            Undo.IncrementCurrentGroup();
            Undo.SetCurrentGroupName(Title);
            int group = Undo.GetCurrentGroup();
            PrefabBackup? backup = null;
            try
            {
                backup = PrefabBackup.Of(plan.Prefabs);
                Everywhere(plan, (root, inScene) => AddSuccessors(root, inScene, plan.Bake));
                Everywhere(plan, Redirect);
                Everywhere(plan, RemoveOld);
                foreach ((GameObject thing, int area) in plan.Painted) Paint(thing, area);
                foreach (Scene scene in plan.Scenes.Where(ConversionPlan.NeedsSettings)) AddSettings(scene, plan.Bake);
                backup.Finish();
                Undo.CollapseUndoOperations(group);
            }
            catch (Exception error)
            {
                Undo.RevertAllDownToGroup(group);
                backup?.Restore();
                plan.Hindrances.Add((null, error.Message));
            }
            return plan;
        }

        /// <summary>The edit is told whether its object is in a scene, and so under Undo.</summary>
        static void Everywhere(ConversionPlan plan, Action<GameObject, bool> edit)
        {
            foreach (string path in plan.Prefabs)
            {
                GameObject contents = PrefabUtility.LoadPrefabContents(path);
                try
                {
                    edit(contents, false);
                    PrefabUtility.SaveAsPrefabAsset(contents, path, out bool isSaved);
                    if (!isSaved) throw new IOException($"{path} could not be saved.");
                }
                finally
                {
                    PrefabUtility.UnloadPrefabContents(contents);
                }
            }
            foreach (GameObject root in plan.Scenes.SelectMany(scene => scene.GetRootGameObjects())) edit(root, true);
        }

        static void AddSuccessors(GameObject root, bool inScene, BakeSettings bake)
        {
            foreach (OldComponent old in OldComponent.Under(root))
            {
                GameObject owner = old.Component.gameObject;
                Component made = old.Counterpart
                    ?? (inScene ? Undo.AddComponent(owner, old.Successor) : owner.AddComponent(old.Successor));
                Edit(made, inScene, () => Translation.Copy(old, (Behaviour)made, bake));
            }
            // An instance that has removed its prefab's component must not inherit the new one.
            foreach (Behaviour part in root.GetComponentsInChildren<Behaviour>(true))
            {
                if (part == null || !OldComponent.Successors.ContainsValue(part.GetType())) continue;
                bool isUnpaired = Array.IndexOf(part.gameObject.GetComponents(part.GetType()),
                    part) >= OldComponent.On(part.gameObject, part.GetType()).Count;
                Behaviour source = PrefabUtility.GetCorrespondingObjectFromSource(part);
                if (isUnpaired && source != null && OldComponent.On(source.gameObject, part.GetType()).Count > 0)
                {
                    Destroy(part, inScene);
                }
            }
        }

        static void Redirect(GameObject root, bool inScene)
        {
            foreach (Reference reference in Reference.Under(root))
            {
                if (!(reference.Target?.Counterpart is Component made)) continue;
                using var saved = new SerializedObject(reference.Script);
                saved.FindProperty(reference.Path).objectReferenceValue = made;
                if (inScene) saved.ApplyModifiedProperties();
                else saved.ApplyModifiedPropertiesWithoutUndo();
            }
        }

        static void RemoveOld(GameObject root, bool inScene)
        {
            foreach (OldComponent old in OldComponent.Under(root)) Destroy(old.Component, inScene);
        }

        static void Paint(GameObject thing, int area)
        {
            var modifier = (NaviModifier)Undo.AddComponent(thing, typeof(NaviModifier));
            Edit(modifier, true, () => (modifier.overrideArea, modifier.area, modifier.applyToChildren) = (true, area, false));
        }

        static void AddSettings(Scene scene, BakeSettings bake)
        {
            NaviSettings? settings = ConversionPlan.SettingsOf(scene);
            if (settings is null)
            {
                settings = new GameObject("Navi Settings").AddComponent<NaviSettings>();
                SceneManager.MoveGameObjectToScene(settings.gameObject, scene);
                Undo.RegisterCreatedObjectUndo(settings.gameObject, Title);
            }
            Edit(settings, true, () => Translation.Copy(bake, settings));
            EditorSceneManager.MarkSceneDirty(scene);
        }

        static void Edit(Component component, bool inScene, Action change)
        {
            if (inScene) Undo.RecordObject(component, Title);
            change();
            PrefabUtility.RecordPrefabInstancePropertyModifications(component);
        }

        static void Destroy(Component component, bool inScene)
        {
            if (inScene) Undo.DestroyObjectImmediate(component);
            else Object.DestroyImmediate(component);
        }
    }
}
