using System;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityStandIn;

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }

    public sealed class MenuItem : Attribute
    {
        public string menuItem;

        public MenuItem(string itemName) => menuItem = itemName;
    }

    public class InitializeOnLoadMethodAttribute : Attribute { }

    public class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType, bool editorForChildClasses) { }
    }

    public sealed class CanEditMultipleObjects : Attribute { }

    public class Editor : ScriptableObject
    {
        public UnityEngine.Object target { get; set; }

        public virtual void OnInspectorGUI() => DrawDefaultInspector();
        public virtual bool RequiresConstantRepaint() => false;
        public bool DrawDefaultInspector() => false;
    }

    public sealed class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => EditorSession.Shown.Add(message);
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void RaiseBefore() => beforeAssemblyReload?.Invoke();
    }

    public sealed class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction delayCall;
    }

    public sealed class Selection
    {
        public static GameObject activeGameObject { get; set; }
    }

    public class EditorUtility
    {
        public static bool DisplayDialog(string title, string message, string ok) =>
            DisplayDialog(title, message, ok, "");

        public static bool DisplayDialog(string title, string message, string ok, string cancel)
        {
            EditorSession.Shown.Add(message);
            return EditorSession.Agrees;
        }

        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) =>
            EditorSession.ChosenFile;
    }

    public sealed class MeshUtility
    {
        public static Mesh.MeshDataArray AcquireReadOnlyMeshData(Mesh mesh) => new Mesh.MeshDataArray { Source = mesh };
    }

    /// <summary>Scripts only. A path serves as its own GUID.</summary>
    public sealed class AssetDatabase
    {
        AssetDatabase() { }

        /// <summary>A name in the filter matches any part of a file's name, in either case.</summary>
        public static string[] FindAssets(string filter, string[] searchInFolders) => searchInFolders
            .Select(folder => Path.Combine(Engine.ProjectFolder, folder))
            .Where(Directory.Exists)
            .SelectMany(folder => Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories))
            .Where(file => filter.Split(' ')
                .All(word => word.StartsWith("t:") || Path.GetFileName(file).ToLower().Contains(word.ToLower())))
            .Select(file => file.Substring(Engine.ProjectFolder.Length + 1))
            .ToArray();

        public static string GUIDToAssetPath(string guid) => guid;
        public static void Refresh() => EditorSession.Refreshes++;
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IProcessSceneWithReport : IOrderedCallback
    {
        void OnProcessScene(UnityEngine.SceneManagement.Scene scene, Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport : UnityEngine.Object
    {
        BuildReport() { }
    }
}
