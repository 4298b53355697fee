using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>The project's script files and <see cref="EditorSession.Assets"/>. A path is its own GUID.</summary>
    public sealed class AssetDatabase
    {
        AssetDatabase() { }

        /// <summary>
        /// By type, or else for scripts. A name in the filter matches any part of a file's name, in either case.
        /// </summary>
        public static string[] FindAssets(string filter, string[] searchInFolders) =>
            filter == "t:Prefab" ? FindAssets("t:GameObject")
            : filter == "t:Scene" ? EditorSession.ClosedScenes.Keys.ToArray()
            : searchInFolders
            .Select(folder => Path.Combine(Engine.ProjectFolder, folder))
            .Where(Directory.Exists)
            .SelectMany(folder => Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories))
            .Where(file => filter.Split(' ')
                .All(word => word.StartsWith("t:") || Path.GetFileName(file).ToLower().Contains(word.ToLower())))
            .Select(file => file.Substring(Engine.ProjectFolder.Length + 1))
            .ToArray();

        /// <summary>For other assets, by type.</summary>
        public static string[] FindAssets(string filter) =>
            GetAllAssetPaths().Where(path => filter == "t:" + GetMainAssetTypeAtPath(path).Name).ToArray();

        public static string[] GetAllAssetPaths() => EditorSession.Assets.Keys.ToArray();
        public static Type GetMainAssetTypeAtPath(string assetPath) => EditorSession.Assets[assetPath].GetType();
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => EditorSession.Assets[assetPath] as T;
        public static string[] GetAllAssetBundleNames() => EditorSession.Bundles.Keys.ToArray();
        public static string[] GetAssetPathsFromAssetBundle(string assetBundleName) =>
            EditorSession.Bundles[assetBundleName];

        public static string[] GetDependencies(string[] pathNames)
        {
            Object[] used = EditorUtility.CollectDependencies(Array.ConvertAll(pathNames, LoadAssetAtPath<Object>));
            return GetAllAssetPaths().Where(path => used.Contains(EditorSession.Assets[path])).ToArray();
        }

        /// <summary>For a closed scene.</summary>
        public static string[] GetDependencies(string pathName) => EditorSession.ClosedScenes[pathName].Uses;

        public static string GetAssetPath(Object assetObject) => EditorSession.Assets.FirstOrDefault(asset =>
            asset.Value is GameObject root && ((GameObject)assetObject.Named).Place.IsChildOf(root.Place)).Key ?? "";

        public static void ImportAsset(string path) => Prefabs.Import(path);
        public static string GUIDToAssetPath(string guid) => guid;
        public static void Refresh() => EditorSession.Refreshes++;
    }

    public partial class EditorUtility
    {
        public static bool IsPersistent(Object target) => EditorSession.Assets.ContainsValue(target);

        /// <summary>The roots, their components and children, and what their public fields refer to.</summary>
        public static Object[] CollectDependencies(Object[] roots)
        {
            var found = new HashSet<Object>();
            void Visit(Object thing)
            {
                if (thing == null || !found.Add(thing)) return;
                if (thing is GameObject owner) owner.Components.ForEach(Visit);
                if (thing is Transform place) place.Children.ForEach(child => Visit(child.Owner));
                foreach (FieldInfo field in thing.GetType().GetFields()) Visit(field.GetValue(thing) as Object);
            }
            Array.ForEach(roots, Visit);
            return found.ToArray();
        }
    }
}
