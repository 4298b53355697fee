using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public class TerrainCollider : Collider
    {
        static readonly List<Collider> Parts = new List<Collider>();

        /// <summary>The Inspector's Enable Tree Colliders, which no script in a player can read.</summary>
        internal bool m_EnableTreeColliders = true;
        TerrainData data;

        public TerrainData terrainData { get => Read(data); set => data = Read(value); }

        internal override bool HasShape => data != null;
        internal override Bounds OwnBounds => new Bounds(data.size / 2, data.size);

        /// <summary>A tree is reported as the terrain's collider, and has a collider in Play mode only.</summary>
        internal override bool Touches(in OrientedBox box)
        {
            Vector3 origin = Pose.MultiplyPoint3x4(default);
            if (data.Reaches(box.Center - origin, box.Extents)) return true;
            if (!m_EnableTreeColliders || !Engine.IsPlaying) return false;
            foreach (TreeInstance tree in data.Trees)
            {
                GameObject prefab = data.Prototypes[tree.prototypeIndex].prefab;
                if (prefab == null) continue;
                Matrix4x4 toWorld = Matrix4x4.TRS(origin + Vector3.Scale(tree.position, data.size),
                    Quaternion.Euler(0, tree.rotation * Mathf.Rad2Deg, 0),
                    new Vector3(tree.widthScale, tree.heightScale, tree.widthScale))
                    * Matrix4x4.TRS(-prefab.Place.position, Quaternion.identity, Vector3.one);
                prefab.GetComponentsInChildren(true, Parts);
                foreach (Collider part in Parts)
                {
                    if (part is MeshCollider) continue;
                    Bounds own = part.OwnBounds;
                    var trunk = new OrientedBox(toWorld * part.transform.localToWorldMatrix, own.center, own.extents);
                    if (box.Touches(trunk)) return true;
                }
            }
            return false;
        }
    }
}
