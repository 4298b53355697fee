using System;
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

    public enum GizmoType { Active = 8 }

    public sealed class DrawGizmo : Attribute
    {
        public DrawGizmo(GizmoType gizmo) { }
    }

    [Flags]
    public enum StaticEditorFlags { ContributeGI = 1 }

    public sealed class GameObjectUtility
    {
        public static StaticEditorFlags GetStaticEditorFlags(GameObject go) => (StaticEditorFlags)go.m_StaticEditorFlags;
    }

    public static class Unsupported
    {
        public static UnityEngine.Object GetSerializedAssetInterfaceSingleton(string className) =>
            EditorSession.ProjectSettings.TryGetValue(className, out UnityEngine.Object settings) ? settings : null;
    }

    public enum BuildTarget { iOS = 9, WebGL = 20 }

    public enum iOSSdkVersion { DeviceSDK = 988, SimulatorSDK = 989 }

    public sealed class PlayerSettings
    {
        public class iOS
        {
            public static iOSSdkVersion sdkVersion { get; set; }
        }
    }

    public class AssetImporter : UnityEngine.Object
    {
        public string assetPath { get; internal set; }
    }

    public sealed class PluginImporter : AssetImporter
    {
        public delegate bool IncludeInBuildDelegate(string path);

        internal BuildTarget Platform = BuildTarget.iOS;
        IncludeInBuildDelegate include;

        public static PluginImporter[] GetAllImporters() => Engine.Living<PluginImporter>();
        public bool GetCompatibleWithPlatform(BuildTarget platform) => platform == Platform;
        public void SetIncludeInBuildDelegate(IncludeInBuildDelegate includeInBuildDelegate) =>
            include = includeInBuildDelegate;
        public bool ShouldIncludeInBuild() => include?.Invoke(assetPath) ?? true;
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

    public partial class EditorUtility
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
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(Reporting.BuildReport report);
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
        internal BuildReport() { }
    }
}
