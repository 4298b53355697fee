#nullable enable
using UnityEngine;
using UnityEngine.SceneManagement;

namespace NaviPathfinding
{
    /// <summary>
    /// A scene's 3D and 2D physics scenes. Scenes share the default ones, unless made with a LocalPhysicsMode.
    /// </summary>
    readonly struct PhysicsSpace
    {
        /// <summary>The scene that owns it. It is invalid for the default physics scenes.</summary>
        public readonly Scene Home;
#if NAVI_PHYSICS
        public readonly PhysicsScene In3D;
#endif
#if NAVI_PHYSICS_2D
        public readonly PhysicsScene2D In2D;
#endif

        /// <summary>An invalid scene, such as a prefab's, stands for the default physics scenes.</summary>
        public PhysicsSpace(Scene scene)
        {
            Home = default;
#if NAVI_PHYSICS
            In3D = scene.IsValid() ? scene.GetPhysicsScene() : Physics.defaultPhysicsScene;
            if (In3D != Physics.defaultPhysicsScene) Home = scene;
#endif
#if NAVI_PHYSICS_2D
            In2D = scene.IsValid() ? scene.GetPhysicsScene2D() : Physics2D.defaultPhysicsScene;
            if (In2D != Physics2D.defaultPhysicsScene) Home = scene;
#endif
        }

        /// <summary>While this is false, no object need be asked for its scene.</summary>
        public static bool MayBeSeveral =>
            SceneManager.sceneCount > 1 || new PhysicsSpace(SceneManager.GetActiveScene()).IsLocal;

        public bool IsLocal => Home != default;

        /// <summary>For a waypoint or a link.</summary>
        public bool Holds(GameObject thing) => new PhysicsSpace(thing.scene).Home == Home;

        /// <summary>A scene may have physics of its own for one kind of collider, and share the other.</summary>
        public bool HoldsCollider(Component collider, Scene scene) => collider switch
        {
#if NAVI_PHYSICS
            Collider => scene.IsValid() && scene.GetPhysicsScene() == In3D,
#endif
#if NAVI_PHYSICS_2D
            Collider2D => scene.IsValid() && scene.GetPhysicsScene2D() == In2D,
#endif
            _ => new PhysicsSpace(scene).Home == Home,
        };
    }
}
