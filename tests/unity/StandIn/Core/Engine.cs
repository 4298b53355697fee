using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

[assembly: InternalsVisibleTo("UnityEditor")]
[assembly: InternalsVisibleTo("UnityEngine.UI")]
[assembly: InternalsVisibleTo("Unity.InputSystem")]
[assembly: InternalsVisibleTo("Tests")]
[assembly: InternalsVisibleTo("Benchmark")]
[assembly: InternalsVisibleTo("CrowdPlayer")]
[assembly: InternalsVisibleTo("PhysX")]

namespace UnityStandIn
{
    /// <summary>
    /// What a test does in place of the Editor and the player loop. It is internal, so the package cannot lean on it.
    /// </summary>
    static partial class Engine
    {
        internal static readonly List<(LogType Type, string Message, Object Context)> Log =
            new List<(LogType, string, Object)>();
        internal static readonly List<Object> Doomed = new List<Object>();
        internal static readonly HashSet<string> Tags =
            new HashSet<string> { "Untagged", "Respawn", "Finish", "EditorOnly", "MainCamera", "Player",
                "GameController" };

        /// <summary>
        /// Calls that would cross into Unity's native code, and those of them that visit every object.
        /// </summary>
        internal static long Calls, FullSearches;
        internal static bool IsPlaying, DrawingGizmos, PointerHeld;
        internal static float Now, UnscaledNow, DeltaTime, UnscaledDeltaTime;
        internal static int Frame, ActiveScene = 1;
        internal static Vector2 Pointer;
        internal static string ProjectFolder = "";

        /// <summary>Takes the place of the stand-in's own 3D physics step, whose bodies never collide.</summary>
        internal static Action<float> Simulator3D;

        /// <summary>The seconds since the last physics step.</summary>
        internal static float PhysicsOwed;
        static int lastScene = 1;

        internal static T Count<T>(T value)
        {
            Calls++;
            return value;
        }

        /// <summary>Enters Play mode with domain reload off: statics keep their values.</summary>
        internal static void Play()
        {
            (IsPlaying, Now, UnscaledNow, Frame, PhysicsOwed, Time.timeScale) = (true, 0, 0, 0, 0, 1);
            foreach (MethodInfo method in Marked<RuntimeInitializeOnLoadMethodAttribute>.Methods)
            {
                method.Invoke(null, null);
            }
            foreach (MonoBehaviour script in Living<MonoBehaviour>()) script.ActivityChanged();
        }

        /// <summary>Leaves Play mode, if in it, and empties the scene.</summary>
        internal static void Stop()
        {
            if (IsPlaying) Application.RaiseQuitting();
            foreach (GameObject thing in Living<GameObject>()) Object.DestroyImmediate(thing);
            IsPlaying = false;
            Object.All.Clear();
            Messages.Scripts.Clear();
            Doomed.Clear();
        }

        internal static void RunFrame(float seconds = 1f / 60)
        {
            Frame++;
            UnscaledNow += UnscaledDeltaTime = seconds;
            seconds *= Time.timeScale;
            Now += seconds;
            DeltaTime = seconds;
            Messages.Broadcast(_ => null);
            for (PhysicsOwed += seconds; PhysicsOwed >= Time.fixedDeltaTime; PhysicsOwed -= Time.fixedDeltaTime)
            {
                DeltaTime = Time.fixedDeltaTime;
                Messages.Broadcast(script => script.OnFixedUpdate);
                if (Simulator3D is null) Simulate3D();
                else Simulator3D(DeltaTime);
                Simulate2D();
            }
            DeltaTime = seconds;
            Messages.Broadcast(script => script.OnUpdate);
            Messages.Broadcast(script => script.OnLateUpdate);
            for (int i = 0; i < Doomed.Count; i++) Object.DestroyImmediate(Doomed[i]);
            Doomed.Clear();
        }

        /// <summary>Loads a scene whose objects <paramref name="build"/> makes.</summary>
        internal static Scene LoadScene(LoadSceneMode mode, Action build)
        {
            int before = ActiveScene;
            for (int old = 1; mode == LoadSceneMode.Single && old <= lastScene; old++)
            {
                UnloadScene(new Scene { Handle = old });
            }
            var scene = new Scene { Handle = ActiveScene = ++lastScene };
            build();
            if (mode == LoadSceneMode.Additive) ActiveScene = before;
            SceneManager.RaiseLoaded(scene, mode);
            return scene;
        }

        internal static void UnloadScene(Scene scene)
        {
            GameObject[] roots = Roots(scene.Handle);
            foreach (GameObject root in roots) Object.DestroyImmediate(root);
            if (roots.Length > 0) SceneManager.RaiseUnloaded(scene);
        }

        /// <summary>Repaints the Scene view. What was drawn is in <see cref="Gizmos"/>.</summary>
        internal static void DrawGizmos(GameObject selected = null)
        {
            UnscaledNow += 0.1f;
            Gizmos.Lines.Clear();
            Gizmos.Spheres.Clear();
            DrawingGizmos = true;
            foreach (MonoBehaviour script in Living<MonoBehaviour>().Where(script => script.Owner.Active))
            {
                Messages.Send(script, "OnDrawGizmos");
                if (script.Owner == selected) Messages.Send(script, "OnDrawGizmosSelected");
            }
            DrawingGizmos = false;
        }

        internal static GameObject[] Roots(int scene) =>
            Living<GameObject>().Where(thing => thing.Place.Parent is null && thing.SceneHandle == scene).ToArray();
        internal static T[] Living<T>() where T : Object =>
            Object.All.OfType<T>().Where(thing => !thing.Dead).ToArray();

        static partial void Simulate3D();
        static partial void Simulate2D();
    }

    /// <summary>The package's static methods that carry an attribute.</summary>
    static class Marked<T> where T : Attribute
    {
        internal static readonly MethodInfo[] Methods =
            System.IO.Directory.GetFiles(AppDomain.CurrentDomain.BaseDirectory, "NaviPathfinding*.dll")
            .SelectMany(file => Assembly.LoadFrom(file).GetTypes())
            .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
            .Where(method => method.IsDefined(typeof(T)))
            .ToArray();
    }
}
