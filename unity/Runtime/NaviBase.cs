#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Whether trigger colliders block.</summary>
    public enum NaviTriggers
    {
        /// <summary>As "Queries Hit Triggers" in the project's physics settings says.</summary>
        UseGlobal,
        /// <summary>They never block.</summary>
        Ignore,
        /// <summary>They always block.</summary>
        Block,
    }

    /// <summary>
    /// All of <c>Navi</c>: shortest routes for a point, along lines of sight between waypoints, and the calls that
    /// NavMesh has. They are for the main thread, and need no component in the scene. While one is enabled,
    /// its settings are the ones in force.
    /// </summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(-10000)]
    public partial class NaviBase : MonoBehaviour
    {
        const float NearGoal = 0.2f;

        static readonly SettingsStack<Options> InForce = new SettingsStack<Options>();
        static readonly List<Vector3> Route = new List<Vector3>();

        [SerializeField] Options options = new Options();

        /// <summary>
        /// Objects with this tag are waypoints, as are those with a <see cref="NaviWaypoint"/>. Empty means no tag. The
        /// default is "Finish".
        /// </summary>
        public static string WaypointTag
        {
            get => InForce.Current.waypointTag;
            set => InForce.Current.waypointTag = value;
        }

        /// <summary>Colliders on these layers block. The default is Water.</summary>
        public static LayerMask ObstacleLayers
        {
            get => InForce.Current.obstacleLayers;
            set => InForce.Current.obstacleLayers = value;
        }

        /// <summary>Whether triggers block. By default they do if they would block a linecast.</summary>
        public static NaviTriggers Triggers
        {
            get => InForce.Current.triggers;
            set => InForce.Current.triggers = value;
        }

        /// <summary>
        /// The world that these calls ask, up to date, for batches and jobs. Query it only: do not edit, keep or
        /// dispose it.
        /// </summary>
        /// <exception cref="NaviLibraryException">The native library cannot be used.</exception>
        public static NaviWorld World => Session.WorldOf(Session.ForNavi());

        /// <summary>
        /// The point to head for now: <paramref name="goal"/> when it is in sight, and <paramref name="pos"/> when
        /// there is no route.
        /// </summary>
        public static Vector3 GetNextPath(Vector3 pos, Vector3 goal)
        {
            if (!(MirrorFor(pos, goal) is SceneMirror mirror)) return pos;
            var check = new LegCheck(mirror);
            if (Vector3.Distance(pos, goal) < NearGoal)
            {
                check.FindsMore(pos, goal);
                if (!mirror.World.IsBlocked(new NaviCast(pos, goal))) return goal;
            }
            return check.Next(new NaviQuery(pos, goal)).Point;
        }

        /// <summary>
        /// Fills <paramref name="route"/> with the whole route, both ends included. With no route it is left empty, and
        /// the result is false.
        /// </summary>
        public static bool GetPath(Vector3 pos, Vector3 goal, List<Vector3> route)
        {
            if (route == null) throw new ArgumentNullException(nameof(route));
            route.Clear();
            return MirrorFor(pos, goal) is SceneMirror mirror
                && new LegCheck(mirror).Path(new NaviQuery(pos, goal), route).Status == RouteStatus.Found;
        }

        /// <summary>Why there is no route, or null if there is one.</summary>
        public static NoRoute? WhyNoRoute(Vector3 pos, Vector3 goal)
        {
            if (!(MirrorFor(pos, goal) is SceneMirror mirror)) return default(NoRoute);
            var query = new NaviQuery(pos, goal);
            return NoRoute.Explain(mirror, query, new LegCheck(mirror).Path(query, Route));
        }

        /// <summary>Makes the next call read the scene again and look for new objects, even in this frame.</summary>
        public static void Refresh() => NaviScene.Refresh();

        /// <summary>Writes what Navi sees, and this query, as a scene script that <c>replay</c> runs.</summary>
        public static void WriteSceneScript(string path, Vector3 pos, Vector3 goal) =>
            SceneScript.Write(path, Session.Required(Session.ForNavi()), new NaviProfile(), new NaviQuery(pos, goal));

        /// <summary>The last call's start and goal, for the Editor to draw and to write out.</summary>
        internal static (Vector3 From, Vector3 To)? LastQuery { get; private set; }

        internal static MirrorRules Rules => new MirrorRules(ObstacleLayers, Triggers, WaypointTag);

        internal static void Forget()
        {
            InForce.Reset();
            LastQuery = null;
        }

        internal static void UseInEditMode(NaviBase? component) =>
            InForce.Only(component != null ? component.options : null);

        /// <summary>Puts this component's settings in force.</summary>
        protected virtual void OnEnable() => InForce.Add(options);

        /// <summary>Withdraws this component's settings.</summary>
        protected virtual void OnDisable() => InForce.Remove(options);

        /// <summary>Draws the obstacles, the waypoints and the last route.</summary>
        protected virtual void OnDrawGizmosSelected()
        {
            if (!(Session.ForNavi(drawing: true) is SceneMirror mirror)) return;
            MirrorGizmos.DrawScene(mirror, ObstacleLayers);
            if (LastQuery is var (from, to)) MirrorGizmos.DrawRoute(mirror, new NaviQuery(from, to));
        }

        static SceneMirror? MirrorFor(Vector3 pos, Vector3 goal)
        {
            if (Maths.InWorld(pos) && Maths.InWorld(goal))
            {
                LastQuery = (pos, goal);
                return Session.ForNavi();
            }
            Warnings.Once(null,
                Maths.InWorld(pos)
                ? "the argument `goal` " + Maths.OutOfWorld
                : "the argument `pos` " + Maths.OutOfWorld);
            return null;
        }

        [Serializable]
        sealed class Options
        {
            [Tooltip("Objects with this tag are waypoints. Leave it empty to use NaviWaypoint components alone.")]
            public string waypointTag = WaypointSet.OriginalTag;

            [Tooltip("Colliders on these layers block.")]
            public LayerMask obstacleLayers = 1 << 4;

            [Tooltip("Whether trigger colliders block.")]
            public NaviTriggers triggers = NaviTriggers.UseGlobal;
        }
    }
}
