#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Finds colliders of whichever physics modules the project has. Each result lasts until the next call.
    /// </summary>
    sealed class ColliderSearch
    {
        /// <summary>For a look that calls nothing else while it reads the result.</summary>
        public static readonly ColliderSearch Shared = new ColliderSearch();

        readonly List<Component> found = new List<Component>();
        readonly List<NaviObstacle> obstacles = new List<NaviObstacle>();
        readonly List<NaviArea> areas = new List<NaviArea>();
        readonly bool findsVolumes;
#if NAVI_PHYSICS
        readonly List<Collider> list3D = new List<Collider>();
        Collider[] overlaps = new Collider[256];
#endif
#if NAVI_PHYSICS_2D
        readonly List<Collider2D> list2D = new List<Collider2D>();
#endif

        /// <summary>Volumes are the components that may have a shape of their own, which physics does not know.</summary>
        public ColliderSearch(bool findsVolumes = false) => this.findsVolumes = findsVolumes;

        public List<Component> Everywhere()
        {
            found.Clear();
            if (findsVolumes) found.AddRange(SceneObjects.Every<NaviObstacle>());
            if (findsVolumes) found.AddRange(SceneObjects.Every<NaviArea>());
#if NAVI_PHYSICS
            found.AddRange(SceneObjects.Every<Collider>());
#endif
#if NAVI_PHYSICS_2D
            found.AddRange(SceneObjects.Every<Collider2D>());
#endif
            return found;
        }

        /// <summary>Those in a region and on these layers that are switched on. It makes no garbage.</summary>
        public List<Component> InPhysics(in PhysicsSpace space, in Region region, in MirrorRules rules, int layers)
        {
            found.Clear();
            if (layers == 0) return found;
#if NAVI_PHYSICS
            int count = Overlap(space, region, layers, rules.Triggers3D);
            for (int i = 0; i < count; i++) found.Add(overlaps[i]);
#endif
#if NAVI_PHYSICS_2D
            var filter =
                new ContactFilter2D { useTriggers = rules.Triggers2D, useLayerMask = true, layerMask = layers };
            PhysicsScene2D scene = space.In2D;
            int count2D = scene.OverlapBox(region.Center, region.Size2D, region.Degrees2D, filter, list2D);
            for (int i = 0; i < count2D; i++) found.Add(list2D[i]);
#endif
            return found;
        }

#if NAVI_PHYSICS
        public bool Touches(in PhysicsSpace space, in Region region, Collider collider)
        {
            int count = Overlap(space, region, 1 << collider.gameObject.layer, triggers: true);
            return System.Array.IndexOf(overlaps, collider, 0, count) >= 0;
        }

        int Overlap(in PhysicsSpace space, in Region region, int layers, bool triggers)
        {
            PhysicsScene scene = space.In3D;
            int count;
            while ((count = scene.OverlapBox(region.Center, region.Half, overlaps, region.Rotation, layers,
                triggers ? QueryTriggerInteraction.Collide : QueryTriggerInteraction.Ignore)) == overlaps.Length)
            {
                Maths.Reserve(ref overlaps, count + 1);
            }
            return count;
        }
#endif

        public List<Component> Under(GameObject root)
        {
            found.Clear();
#if NAVI_PHYSICS
            root.GetComponentsInChildren(true, list3D);
            foreach (Collider collider in list3D) found.Add(collider);
#endif
#if NAVI_PHYSICS_2D
            root.GetComponentsInChildren(true, list2D);
            foreach (Collider2D collider in list2D) found.Add(collider);
#endif
            if (!findsVolumes) return found;
            root.GetComponentsInChildren(true, obstacles);
            root.GetComponentsInChildren(true, areas);
            foreach (NaviObstacle obstacle in obstacles) found.Add(obstacle);
            foreach (NaviArea area in areas) found.Add(area);
            return found;
        }
    }
}
