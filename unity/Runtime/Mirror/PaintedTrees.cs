#nullable enable
#if NAVI_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>The colliders of a terrain's trees, which are no components in the scene.</summary>
    sealed class PaintedTrees
    {
        const int ProbesAtFirst = 16;

        // A probe starts this far above the ground.
        const float Clearance = 0.05f;

        readonly TerrainCollider collider;
        readonly PhysicsSpace space;
        readonly List<Trunk> trunks = new List<Trunk>();
        readonly List<Region> probes = new List<Region>();
        NaviTreeWatcher? watcher;
        (int Count, int Edits) seen;
        bool areSolid;
        int nextProbe;

        public PaintedTrees(TerrainCollider collider, PhysicsSpace space) =>
            (this.collider, this.space) = (collider, space);

        /// <summary>None while the terrain's tree colliders are off.</summary>
        public IReadOnlyList<Trunk> Solid => areSolid ? trunks : (IReadOnlyList<Trunk>)Array.Empty<Trunk>();

        /// <summary>Whether they should be read again.</summary>
        public bool HaveChanged(TerrainData data, Vector3 origin)
        {
            if (watcher == null && Application.isPlaying) watcher = NaviTreeWatcher.On(collider.gameObject);
            (int, int) before = seen;
            seen = (data.treeInstanceCount, watcher != null ? watcher.Edits : 0);
            if (seen != before) return true;
            if (watcher == null) return areSolid != IsTickedInEditor();

            // Physics may learn of trees later than a script does.
            return !areSolid && probes.Count > 0 && (areSolid = PhysicsHasNext(origin));
        }

        public void Read(TerrainData data, HeightFieldGeometry ground, Vector3 origin)
        {
            trunks.Clear();
            Vector3 size = data.size;
            List<Part>[] prototypes = Array.ConvertAll(data.treePrototypes, prototype => PartsOf(prototype.prefab));
            foreach (TreeInstance tree in data.treeInstances)
            {
                // A script fells a tree by scaling it to nothing.
                if (tree.widthScale == 0 || tree.heightScale == 0) continue;
                if ((uint)tree.prototypeIndex >= prototypes.Length) continue;
                foreach (Part part in prototypes[tree.prototypeIndex])
                {
                    Trunk trunk = part.Plant(tree, size);
                    if (Maths.InWorld(Maths.Abs(origin + trunk.Offset) + Vector3.one * trunk.Reach)) trunks.Add(trunk);
                }
            }
            if (!Application.isPlaying) areSolid = IsTickedInEditor();
            else if (!areSolid && trunks.Count > 0) areSolid = PhysicsHasAny(ground, origin);
        }

        public void Doubt() => areSolid = false;

        static List<Part> PartsOf(GameObject prefab)
        {
            var parts = new List<Part>();
            if (prefab == null) return parts;
            foreach (Component found in ColliderSearch.Shared.Under(prefab))
            {
                // A terrain makes no collider of a tree's mesh.
                if (found is (BoxCollider or SphereCollider or CapsuleCollider)
                    and Collider { enabled: true, isTrigger: false } solid && IsActiveIn(prefab, found.transform))
                {
                    parts.Add(new Part(solid, prefab.transform));
                }
            }
            return parts;
        }

        // Nothing in a prefab is active in the hierarchy.
        static bool IsActiveIn(GameObject prefab, Transform part) =>
            part.gameObject == prefab || (part.gameObject.activeSelf && IsActiveIn(prefab, part.parent));

        /// <summary>In Edit mode physics has no trees.</summary>
        bool IsTickedInEditor()
        {
#if UNITY_EDITOR
            using var fields = new UnityEditor.SerializedObject(collider);
            return fields.FindProperty("m_EnableTreeColliders")?.boolValue ?? true;
#else
            return true;
#endif
        }

        /// <summary>
        /// No script can read Enable Tree Colliders. But physics reports a tree as the terrain's collider, so a box
        /// round a tree and clear of the ground tells. If no tree stands clear, the default is assumed.
        /// </summary>
        bool PhysicsHasAny(HeightFieldGeometry ground, Vector3 origin)
        {
            probes.Clear();
            for (int i = 0; i < trunks.Count && probes.Count < ProbesAtFirst; i++)
            {
                Trunk trunk = trunks[i];
                float reach = trunk.Reach, bottom = ground.HighestNear(trunk.Offset, reach) + Clearance;
                if (trunk.Top < bottom + Clearance) continue;
                var center = new Vector3(trunk.Offset.x, bottom + reach, trunk.Offset.z);
                probes.Add(new Region(center, Vector3.one * reach));
            }
            Physics.SyncTransforms();
            for (int i = 0; i < probes.Count; i++)
            {
                if (PhysicsHasNext(origin)) return true;
            }
            return probes.Count == 0;
        }

        bool PhysicsHasNext(Vector3 origin)
        {
            Region probe = probes[nextProbe = (nextProbe + 1) % probes.Count];
            return ColliderSearch.Shared.Touches(space, new Region(origin + probe.Center, probe.Half), collider);
        }

        /// <summary>A prototype's collider. Of the prefab's own transform, only the scale counts.</summary>
        readonly struct Part
        {
            readonly Vector3 center, scale, boxSize;
            readonly Quaternion rotation;
            readonly float radius, height;
            readonly int axis;
            readonly bool isBox, isSphere;

            public Part(Collider collider, Transform root)
            {
                this = default;
                (isBox, isSphere) = (collider is BoxCollider, collider is SphereCollider);
                if (collider is BoxCollider box) (center, boxSize) = (box.center, Maths.Abs(box.size));
                if (collider is SphereCollider sphere) (center, radius) = (sphere.center, Mathf.Abs(sphere.radius));
                if (collider is CapsuleCollider capsule)
                {
                    (center, radius, height, axis) =
                        (capsule.center, capsule.radius, capsule.height, capsule.direction);
                }
                Transform own = collider.transform;
                Quaternion back = Quaternion.Inverse(root.rotation);
                center = back * (own.TransformPoint(center) - root.position);
                (rotation, scale) = (back * own.rotation, Maths.Abs(own.lossyScale));
            }

            public Trunk Plant(in TreeInstance tree, Vector3 terrainSize)
            {
                var stretch = new Vector3(tree.widthScale, tree.heightScale, tree.widthScale);
                Quaternion yaw = Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0);
                Vector3 offset = Vector3.Scale(tree.position, terrainSize) + yaw * Vector3.Scale(center, stretch);
                var grown = new Vector3(Grown(Vector3.right, stretch), Grown(Vector3.up, stretch),
                    Grown(Vector3.forward, stretch));
                if (isBox) return new Trunk(Vector3.Scale(boxSize, grown) / 2, 0, offset, yaw * rotation);
                if (isSphere) return new Trunk(default, radius * Maths.Largest(grown), offset, Quaternion.identity);
                (float across, float tall) = MirroredSolid.CapsuleSize(radius, height, axis, grown);
                return new Trunk(
                    Vector3.up * (tall / 2 - across), across, offset, yaw * rotation * MirroredCapsule.FromY[axis]);
            }

            float Grown(Vector3 ownAxis, Vector3 stretch) =>
                Vector3.Dot(ownAxis, scale) * Vector3.Scale(rotation * ownAxis, stretch).magnitude;
        }
    }
}
#endif
