#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace NaviPathfinding
{
    /// <summary>
    /// Owns the mirrors of the scene, each made on first use, and frees them when Play mode or the scripts end.
    /// <c>Navi</c> has one, and agents one for each physics scene.
    /// </summary>
    static class Session
    {
        static readonly List<SceneMirror> Mirrors = new List<SceneMirror>();
        static SceneMirror? navi;
        static bool listening, playing;

        /// <summary>
        /// The mirror for <c>Navi</c>, up to date. Null, after one error message, when the library cannot be used.
        /// </summary>
        public static SceneMirror? ForNavi(bool drawing = false)
        {
            if (!Ready()) return null;
            if (navi == null) Mirrors.Add(navi = new SceneMirror(new PhysicsSpace(default), forAgents: false));
            if (Begin(navi, drawing)) navi.Sync(NaviBase.Rules, again: !playing);
            return navi;
        }

        /// <summary>Likewise for the agents in a scene. It holds every layer that one of them has asked for.</summary>
        public static SceneMirror? ForAgents(
            int layers, bool drawing = false, bool again = false, Scene scene = default)
        {
            if (!Ready()) return null;
            SceneMirror agents = AgentsMirror(scene == default ? scene : new PhysicsSpace(scene).Home);
            int held = agents.Colliders.Rules.Layers;
            if (Begin(agents, drawing && (layers & ~held) == 0))
            {
                agents.Sync(new MirrorRules(held | layers, NaviScene.AgentTriggers, ""), again || !playing);
            }
            return agents;
        }

        public static SceneMirror Required(SceneMirror? mirror)
        {
            NaviLibrary.Require();
            return mirror!;
        }

        public static NaviWorld WorldOf(SceneMirror? mirror) => Required(mirror).World;

        /// <summary>Has the object and its children looked at before the next query.</summary>
        public static void Notice(GameObject root)
        {
            foreach (SceneMirror mirror in Mirrors) mirror.Notice(root);
        }

        public static void Reread(GameObject root)
        {
            foreach (SceneMirror mirror in Mirrors) mirror.Reread(root);
        }

        public static void SearchSoon(Search search = Search.Quick)
        {
            foreach (SceneMirror mirror in Mirrors) mirror.SearchSoon(search);
        }

        /// <summary>Logs the library's problem, if it has one, once.</summary>
        public static bool HasLibrary()
        {
            if (NaviLibrary.Problem is string problem && Warnings.IsFirst(null, problem)) Debug.LogError(problem);
            return NaviLibrary.IsAvailable;
        }

        static SceneMirror AgentsMirror(Scene home)
        {
            foreach (SceneMirror mirror in Mirrors)
            {
                if (mirror != navi && mirror.Colliders.Space.Home == home) return mirror;
            }
            // A scene that is merged, or closed in the Editor, sends no event.
            FreeOrphans(unloaded: default);
            Mirrors.Add(new SceneMirror(new PhysicsSpace(home), forAgents: true));
            return Mirrors[Mirrors.Count - 1];
        }

        static bool Ready()
        {
            if (!HasLibrary()) return false;
            if (playing != Application.isPlaying) Free();
            playing = Application.isPlaying;
            if (listening) return true;
            listening = true;
            Application.quitting += Free;
            SceneManager.sceneLoaded += (scene, mode) => SearchSoon(Search.Full);
            SceneManager.sceneUnloaded += scene =>
            {
                FreeOrphans(scene);
                SearchSoon(Search.Full);
            };
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += Free;
#endif
            return true;
        }

        /// <summary>
        /// Edit mode has no frames and enables no component, so each query looks at everything. Drawings share a look.
        /// </summary>
        static bool Begin(SceneMirror mirror, bool drawing)
        {
            if (playing) return !drawing || !mirror.HasSynced;
            if (drawing && Time.realtimeSinceStartup < mirror.FreshEnoughUntil) return false;
            NaviBase.UseInEditMode(SceneObjects.Any<NaviBase>());
            NaviSettings.UseInEditMode(SceneObjects.Any<NaviSettings>());
            mirror.SearchSoon(Search.Full);
            return true;
        }

        /// <summary>Frees the mirrors of physics scenes that are gone.</summary>
        static void FreeOrphans(Scene unloaded)
        {
            for (int i = Mirrors.Count - 1; i >= 0; i--)
            {
                PhysicsSpace space = Mirrors[i].Colliders.Space;
                if (!space.IsLocal || (space.Home != unloaded && space.Home.IsValid())) continue;
                Mirrors[i].Dispose();
                Mirrors.RemoveAt(i);
            }
        }

        static void Free()
        {
            foreach (SceneMirror mirror in Mirrors) mirror.Dispose();
            Mirrors.Clear();
            navi = null;
        }

        // With domain reload off, statics outlive Play mode.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void StartClean()
        {
            Free();
            Warnings.Forget();
            NaviMeshCopies.Forget();
            NaviBase.Forget();
            NaviScene.InForce.Reset();
            NaviCrowd.Forget();
            Areas.Forget();
            Gait.Forget();
        }
    }
}
