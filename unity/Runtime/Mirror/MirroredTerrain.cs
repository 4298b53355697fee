#nullable enable
#if NAVI_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    sealed class MirroredTerrain : MirroredCollider3D
    {
        readonly TerrainCollider collider;
        readonly PaintedTrees trees;
        readonly TerrainPaint paint = new TerrainPaint();
        TerrainData? data;
        HeightFieldGeometry? ground;
        Vector3 size;
        int side;
        bool edited, treesAreStale, paintIsStale;

        /// <summary>Round the edits that may be on the GPU only.</summary>
        RectInt? unsynched;

        public MirroredTerrain(TerrainCollider collider, ColliderSet set) : base(collider, set)
        {
            (this.collider, trees) = (collider, new PaintedTrees(collider, set.Space));
            TerrainCallbacks.heightmapChanged += OnHeightsChanged;
            TerrainCallbacks.textureChanged += OnTextureChanged;
        }

        protected override bool CanBeArea => false;
        protected override bool CanRest => false;

        public override void Classify()
        {
            base.Classify();
            if (Set.SkipsAgents) collider.TryGetComponent(out paint.Source);
        }

        public override void Invalidate()
        {
            edited = true;
            trees.Doubt();
        }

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
            changed = changed || (now != null && unsynched is RectInt region && DiffersIn(now, region));
            (data, edited, unsynched) = (now, false, null);
            if (changed) ground = null;
            treesAreStale |= changed | (now != null && trees.HaveChanged(now, Maths.Origin(Matrix)));
            paintIsStale |= changed | paint.HasOtherSettings();
            return treesAreStale || paintIsStale;
        }

        // A terrain takes only its object's position.
        protected override void Place()
        {
            (bool readsTrees, bool readsPaint) = (treesAreStale, paintIsStale);
            treesAreStale = paintIsStale = false;
            if (data == null)
            {
                LeaveOut("has a TerrainCollider with no terrain data, so it blocks nothing");
                return;
            }
            ground ??= Read(data);
            if (readsTrees) trees.Read(data, ground, Maths.Origin(Matrix));
            if (readsPaint) paint.Read(data, ground);
            PlaceAll(Shapes(ground, Maths.Origin(Matrix)));
        }

        IEnumerable<(Geometry, Vector3, Quaternion)> Shapes(Geometry heights, Vector3 origin)
        {
            yield return (heights, origin, Quaternion.identity);
            foreach (Geometry coat in CoatsOf(heights, Quaternion.identity)) yield return (coat, origin, Quaternion.identity);
            foreach (Geometry area in paint.Areas) yield return (area, origin, Quaternion.identity);
            foreach (Trunk trunk in trees.Solid) yield return (trunk, origin + trunk.Offset, trunk.Rotation);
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

        bool DiffersIn(TerrainData terrain, RectInt region)
        {
            if (ground == null) return true;
            int cells = side - 1;
            int left = Math.Clamp(region.xMin, 0, cells - 1), width = Math.Clamp(region.xMax - left, 1, side - left);
            int near = Math.Clamp(region.yMin, 0, cells - 1), depth = Math.Clamp(region.yMax - near, 1, side - near);
            float[,] fractions = terrain.GetHeights(left, near, width, depth);
            bool[,] isGround =
                terrain.GetHoles(left, near, Math.Min(width, cells - left), Math.Min(depth, cells - near));
            for (int z = 0; z < depth; z++)
            {
                for (int x = 0; x < width; x++)
                {
                    if (!Maths.Near(ground.HeightAt(left + x, near + z), fractions[z, x] * size.y)) return true;
                    if (left + x < cells && near + z < cells && ground.IsHole(left + x, near + z) == isGround[z, x])
                    {
                        return true;
                    }
                }
            }
            return false;
        }

        // An edit that is not synched has reached the CPU if it was made with HeightOnly or a DelayLOD call.
        void OnHeightsChanged(Terrain terrain, RectInt region, bool synched)
        {
            if (terrain.terrainData != data || Collider == null) return;
            edited |= synched;
            if (unsynched is RectInt earlier)
            {
                int left = Math.Min(region.xMin, earlier.xMin), near = Math.Min(region.yMin, earlier.yMin);
                region = new RectInt(
                    left, near, Math.Max(region.xMax, earlier.xMax) - left, Math.Max(region.yMax, earlier.yMax) - near);
            }
            unsynched = region;
            // It may be marked as fixed.
            Session.Notice(Collider.gameObject);
        }

        void OnTextureChanged(Terrain terrain, string texture, RectInt region, bool synched)
        {
            if (texture == "holes") OnHeightsChanged(terrain, region, synched);
            if (texture != "alphamap" || terrain.terrainData != data || paint.Source == null) return;
            paintIsStale = true;
            Session.Notice(Collider.gameObject);
        }
    }
}
#endif
