using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.Events;
using UnityStandIn;

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode { Single, Additive }

    [Flags]
    public enum LocalPhysicsMode { None = 0, Physics2D = 1, Physics3D = 2 }

    public struct CreateSceneParameters
    {
        public CreateSceneParameters(LocalPhysicsMode physicsMode) => localPhysicsMode = physicsMode;

        public LocalPhysicsMode localPhysicsMode { get; set; }
    }

    public struct Scene
    {
        /// <summary>An asset is in no scene.</summary>
        internal const int None = 0, DontDestroyOnLoad = -1;

        internal int Handle;

        public bool isLoaded => IsValid();
        public string name => $"Scene{Handle}";
        public string path => $"Assets/{name}.unity";

        public bool IsValid() => Engine.Count(Handle >= DontDestroyOnLoad ? Handle != None : IsCreated);
        public GameObject[] GetRootGameObjects() => Engine.Roots(Handle);

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Handle == rhs.Handle;
        public static bool operator !=(Scene lhs, Scene rhs) => lhs.Handle != rhs.Handle;
        public override bool Equals(object other) => other is Scene scene && scene == this;
        public override int GetHashCode() => Handle;

        bool IsCreated => SceneManager.Created.ContainsKey(Handle);

        /// <summary>The handle of its 2D or 3D physics scene, which is 0 for the default one.</summary>
        internal int PhysicsHandle(LocalPhysicsMode kind) =>
            Handle < DontDestroyOnLoad && IsCreated && (SceneManager.Created[Handle] & kind) != 0 ? Handle : 0;

        internal Scene Validated() =>
            IsValid() ? this : throw new ArgumentException("Cannot get physics scene; Unity scene is invalid.");
    }

    public class SceneManager
    {
        /// <summary>The scenes that scripts have made. Their handles count down.</summary>
        internal static readonly Dictionary<int, LocalPhysicsMode> Created = new Dictionary<int, LocalPhysicsMode>();
        static int lastCreated = Scene.DontDestroyOnLoad;

        static SceneManager() => Application.quitting += Created.Clear;

        public static event UnityAction<Scene, LoadSceneMode> sceneLoaded;
        public static event UnityAction<Scene> sceneUnloaded;

        /// <summary>All loaded scenes count as one here.</summary>
        public static int sceneCount => Engine.Count(1 + Created.Count);

        public static Scene GetActiveScene() => Engine.Count(new Scene { Handle = Engine.ActiveScene });
        public static Scene GetSceneAt(int index) =>
            index == 0 ? GetActiveScene() : new Scene { Handle = Created.Keys.ElementAt(index - 1) };
        public static void MoveGameObjectToScene(GameObject go, Scene scene) => go.SceneHandle = scene.Handle;

        /// <summary>It raises no event.</summary>
        public static Scene CreateScene(string sceneName, CreateSceneParameters parameters)
        {
            Created.Add(--lastCreated, parameters.localPhysicsMode);
            return new Scene { Handle = lastCreated };
        }

        internal static void RaiseLoaded(Scene scene, LoadSceneMode mode) => sceneLoaded?.Invoke(scene, mode);

        internal static void RaiseUnloaded(Scene scene)
        {
            sceneUnloaded?.Invoke(scene);
            Created.Remove(scene.Handle);
        }
    }
}
