#nullable enable
using System;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace NaviPathfinding
{
    /// <summary>
    /// How Navi follows the scene. Main thread only. An enabled <see cref="NaviSettings"/> supplies these values.
    /// </summary>
    public static class NaviScene
    {
        internal static readonly SettingsStack<NaviSettings.Options> InForce =
            new SettingsStack<NaviSettings.Options>();

        /// <summary>
        /// The longest that a new tagged waypoint, or a new collider that is in nobody's way, goes unnoticed, in
        /// unscaled seconds. The default is 0.25.
        /// </summary>
        public static float SearchDelay
        {
            get => InForce.Current.searchDelay;
            set => InForce.Current.searchDelay = value;
        }

        /// <summary>
        /// Colliders and waypoints on these layers never move, and cost nothing a frame. The default is none.
        /// </summary>
        public static LayerMask FixedLayers
        {
            get => InForce.Current.fixedLayers;
            set => InForce.Current.fixedLayers = value;
        }

        /// <summary>Whether triggers block agents. By default they do not.</summary>
        public static NaviTriggers AgentTriggers
        {
            get => InForce.Current.agentTriggers;
            set => InForce.Current.agentTriggers = value;
        }

        /// <summary>A bit for each area that is closed to all, whatever their masks. The default is none.</summary>
        public static int ClosedAreas
        {
            get => InForce.Current.closedAreas;
            set
            {
                InForce.Current.closedAreas = value;
                Areas.Edits++;
            }
        }

        /// <summary>
        /// Whom calls such as <c>Navi.SamplePosition</c> answer for: by default a walker 1 m wide and 2 m tall.
        /// </summary>
        public static NaviAgentType DefaultAgent => InForce.Current.defaultAgent;

        /// <summary>
        /// The world that agents ask, up to date, for batches and jobs. Query it only: do not edit, keep or dispose it.
        /// </summary>
        /// <exception cref="NaviLibraryException">The native library cannot be used.</exception>
        public static NaviWorld AgentWorld => Session.WorldOf(Session.ForAgents(~0));

        /// <summary>As <see cref="AgentWorld"/>, for the agents in a scene that may have physics of its own.</summary>
        /// <exception cref="NaviLibraryException">The native library cannot be used.</exception>
        public static NaviWorld AgentWorldOf(Scene scene) => Session.WorldOf(Session.ForAgents(~0, scene: scene));

        /// <summary>Makes the next query read the scene again and look for new objects, even in this frame.</summary>
        public static void Refresh() => Session.SearchSoon(Search.Thorough);

        /// <summary>
        /// Reads an object and its children now, even if they are fixed.
        /// </summary>
        public static void Refresh(GameObject root)
        {
            if (root == null) throw new ArgumentNullException(nameof(root));
            Session.Reread(root);
        }
    }
}
