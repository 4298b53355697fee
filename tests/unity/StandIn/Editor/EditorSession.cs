using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEditor;
using UnityEngine;

[assembly: InternalsVisibleTo("Tests")]

namespace UnityStandIn
{
    /// <summary>What a test does in place of the Editor's user.</summary>
    static class EditorSession
    {
        /// <summary>The text of each dialog and help box.</summary>
        internal static readonly List<string> Shown = new List<string>();

        /// <summary>The project's assets by path, and the paths in each asset bundle.</summary>
        internal static readonly Dictionary<string, UnityEngine.Object> Assets =
            new Dictionary<string, UnityEngine.Object>();
        internal static readonly Dictionary<string, string[]> Bundles = new Dictionary<string, string[]>();

        /// <summary>By path: the assets that each uses, and what makes its root once it is opened.</summary>
        internal static readonly Dictionary<string, (string[] Uses, Func<GameObject> Build)> ClosedScenes =
            new Dictionary<string, (string[], Func<GameObject>)>();
        internal static readonly Dictionary<string, UnityEngine.Object> ProjectSettings =
            new Dictionary<string, UnityEngine.Object>();
        internal static UnityEngine.Object Pinged;
        internal static string Clicked, LockedAsset = "";
        internal static bool Agrees = true;
        internal static string ChosenFile = "";
        internal static int Refreshes;

        internal static void ClickMenu(string path) =>
            Marked<MenuItem>.Methods.Single(method => method.GetCustomAttribute<MenuItem>().menuItem == path)
                .Invoke(null, null);

        /// <summary>Runs what the Editor runs once it has loaded the scripts.</summary>
        internal static void LoadScripts()
        {
            foreach (MethodInfo method in Marked<InitializeOnLoadMethodAttribute>.Methods) method.Invoke(null, null);
            RunDelayed();
        }

        /// <summary>Paints the open windows, with a click on the button that has this text.</summary>
        internal static void Paint(string click = null)
        {
            Shown.Clear();
            Clicked = click;
            EditorWindow.Open.ForEach(window => window.Repaint());
            Clicked = null;
            RunDelayed();
        }

        /// <summary>What the Editor's own scripts draw for the selected component.</summary>
        internal static void DrawGizmosOf(Component selected)
        {
            Engine.DrawGizmos();
            Gizmos.Lines.Clear();
            Engine.DrawingGizmos = true;
            foreach (MethodInfo method in Marked<DrawGizmo>.Methods)
            {
                method.Invoke(null, new object[] { selected, GizmoType.Active });
            }
            Engine.DrawingGizmos = false;
        }

        static void RunDelayed()
        {
            EditorApplication.CallbackFunction delayed = EditorApplication.delayCall;
            EditorApplication.delayCall = null;
            delayed?.Invoke();
        }

        /// <summary>
        /// The callbacks of a script reload, with no Awake. Statics are not wiped here, as they are in Unity.
        /// </summary>
        internal static void ReloadScripts(Action whileUnloaded)
        {
            MonoBehaviour[] running = Array.FindAll(Engine.Living<MonoBehaviour>(), script => script.Running);
            AssemblyReloadEvents.RaiseBefore();
            foreach (MonoBehaviour script in running) script.SetRunning(false);
            whileUnloaded();
            foreach (MonoBehaviour script in running) script.SetRunning(true);
        }
    }
}
