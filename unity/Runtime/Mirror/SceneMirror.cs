#nullable enable
using System;
using System.Collections.Generic;
using Unity.Profiling;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>How far to look for objects that are new.</summary>
    enum Search
    {
        None,
        /// <summary>Asks physics and the tag list, so unrelated objects cost nothing.</summary>
        Quick,
        /// <summary>Also looks at the shape of each collider that has stood still.</summary>
        Thorough,
        /// <summary>Visits every object, and so finds inactive ones too.</summary>
        Full,
    }

    /// <summary>Which of the scene's objects belong in a mirror.</summary>
    readonly struct MirrorRules
    {
        public readonly int Layers, FixedLayers;
        public readonly bool Triggers3D, Triggers2D;
        public readonly string WaypointTag;

        public MirrorRules(int layers, NaviTriggers triggers, string? waypointTag)
        {
            (Layers, FixedLayers, WaypointTag) = (layers, NaviScene.FixedLayers, waypointTag ?? "");
            Triggers3D = Triggers2D = triggers == NaviTriggers.Block;
#if NAVI_PHYSICS
            if (triggers == NaviTriggers.UseGlobal) Triggers3D = Physics.queriesHitTriggers;
#endif
#if NAVI_PHYSICS_2D
            if (triggers == NaviTriggers.UseGlobal) Triggers2D = Physics2D.queriesHitTriggers;
#endif
        }

        public bool SameAs(in MirrorRules other) => Layers == other.Layers && FixedLayers == other.FixedLayers
            && Triggers3D == other.Triggers3D && Triggers2D == other.Triggers2D && WaypointTag == other.WaypointTag;
    }

    /// <summary>
    /// A native world that is kept like one physics scene. This decides when to look; the two sets do the looking.
    /// </summary>
    sealed class SceneMirror : IDisposable
    {
        // A mirror that nobody asks must not hoard notices.
        const int MostNotices = 4096;

        static readonly ProfilerMarker Reading = new ProfilerMarker("Navi.ReadScene");

        public readonly NaviWorld World = new NaviWorld();
        public readonly ColliderSet Colliders;
        public readonly WaypointSet Waypoints;
        public readonly ProfilePool Profiles;
        readonly List<GameObject> noticed = new List<GameObject>();
        MirrorRules rules;
        Search due = Search.Full;
        int frame;
        float searchedAt;

        /// <summary>A mirror for agents holds links, and leaves the agents' own colliders out.</summary>
        public SceneMirror(PhysicsSpace space, bool forAgents)
        {
            Colliders = new ColliderSet(World, space, skipsAgents: forAgents);
            Waypoints = new WaypointSet(World, space, hasLinks: forAgents);
            Profiles = new ProfilePool(World);
        }

        public bool HasSynced { get; private set; }

        /// <summary>
        /// The real time until which the last full search will do for drawing. It keeps searches to a tenth of the
        /// Editor's time.
        /// </summary>
        public float FreshEnoughUntil { get; private set; }

        /// <summary>
        /// Reads the scene, unless that was done in this frame and nothing has asked for it <paramref name="again"/>.
        /// </summary>
        public void Sync(in MirrorRules wanted, bool again)
        {
            if (!wanted.SameAs(rules)) due = Search.Full;
            int now = Time.frameCount;
            again |= now != frame;
            if (again && due == Search.None && IsSearchDue()) due = Search.Quick;
            again |= due != Search.None;
            if (!again && noticed.Count == 0) return;

            using ProfilerMarker.AutoScope _ = Reading.Auto();
            float began = due == Search.Full ? Time.realtimeSinceStartup : 0;
            (rules, frame, HasSynced) = (wanted, now, true);
            Colliders.Rules = rules;
            Colliders.ChecksScenes = Waypoints.ChecksScenes = Colliders.Space.IsLocal || PhysicsSpace.MayBeSeveral;
            foreach (GameObject root in noticed)
            {
                // The Editor validates the components of prefabs too, which are in no scene.
                if (root == null || due == Search.Full || !root.scene.IsValid()) continue;
                Colliders.Review(root, reread: false);
                Waypoints.Review(root);
            }
            noticed.Clear();
            if (again) Colliders.Sync(due);
            else Colliders.FlushMoves();
            Waypoints.Sync(rules.WaypointTag, due);
            if (due != Search.None) searchedAt = Time.unscaledTime;
            if (due == Search.Full) FreshEnoughUntil = began + 0.05f + 10 * (Time.realtimeSinceStartup - began);
            due = Search.None;
        }

        public void SearchSoon(Search search) => due = search > due ? search : due;

        public void Notice(GameObject root)
        {
            if (noticed.Count < MostNotices) noticed.Add(root);
            else due = Search.Full;
        }

        public void Reread(GameObject root)
        {
            Colliders.Review(root, reread: true);
            Colliders.FlushMoves();
            Notice(root);
        }

        public void Dispose()
        {
            Colliders.Dispose();
            World.Dispose();
        }

        // Due if waiting one more frame would pass the delay.
        bool IsSearchDue() => Time.unscaledTime + Time.unscaledDeltaTime > searchedAt + NaviScene.SearchDelay;
    }
}
