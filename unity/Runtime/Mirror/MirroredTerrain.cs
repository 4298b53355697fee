#nullable enable
#if NAVI_TERRAIN
using UnityEngine;

namespace NaviPathfinding
{
    sealed class MirroredTerrain : MirroredCollider3D
    {
        readonly TerrainCollider collider;
        TerrainData? data;
        HeightFieldGeometry? geometry;
        Vector3 size;
        int side;
        bool edited;

        public MirroredTerrain(TerrainCollider collider, ColliderSet set) : base(collider, set)
        {
            this.collider = collider;
            TerrainCallbacks.heightmapChanged += OnHeightsChanged;
            TerrainCallbacks.textureChanged += OnTextureChanged;
        }

        public override void Invalidate() => edited = true;

        public override void Release()
        {
            TerrainCallbacks.heightmapChanged -= OnHeightsChanged;
            TerrainCallbacks.textureChanged -= OnTextureChanged;
        }

        protected override bool ReadProperties()
        {
            TerrainData now = collider.terrainData;
            bool changed = edited | now != data | Store(ref side, now != null ? now.heightmapResolution : 0)
                | Store(ref size, now != null ? now.size : default);
            (data, edited) = (now, false);
            if (changed) geometry = null;
            return changed;
        }

        // A terrain takes only its object's position.
        protected override void Place()
        {
            if (data == null) LeaveOut("has a TerrainCollider with no terrain data, so it blocks nothing");
            else PlaceOne(geometry ??= Read(data), Maths.Origin(Matrix), Quaternion.identity);
        }

        HeightFieldGeometry Read(TerrainData terrain)
        {
            int cells = side - 1;
            float[,] fractions = terrain.GetHeights(0, 0, side, side);
            bool[,] isGround = terrain.GetHoles(0, 0, cells, cells);
            var heights = new float[side * side];
            var holes = new bool[cells * cells];
            for (int z = 0; z < side; z++)
            {
                for (int x = 0; x < side; x++)
                {
                    heights[z * side + x] = fractions[z, x] * size.y;
                    if (x < cells && z < cells) holes[z * cells + x] = !isGround[z, x];
                }
            }
            return new HeightFieldGeometry(new Vector2(size.x, size.z), side, heights, holes);
        }

        // Until an edit is synched it is on the GPU only, where physics does not see it either.
        void OnHeightsChanged(Terrain terrain, RectInt region, bool synched)
        {
            if (!synched || terrain.terrainData != data || Collider == null) return;
            edited = true;
            // It may be marked as fixed.
            Session.Notice(Collider.gameObject);
        }

        void OnTextureChanged(Terrain terrain, string texture, RectInt region, bool synched)
        {
            if (texture == "holes") OnHeightsChanged(terrain, region, synched);
        }
    }
}
#endif
