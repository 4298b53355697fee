#nullable enable
#if NAVI_TERRAIN
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>A terrain's painted areas: for each, its ground with a hole wherever another paint is stronger.</summary>
    sealed class TerrainPaint
    {
        public readonly List<Geometry> Areas = new List<Geometry>();
        public NaviTerrainAreas? Source;

        int[] layerAreas = Array.Empty<int>();

        public bool HasOtherSettings()
        {
            int[] now = (Source != null && Source.enabled ? Source.layerAreas : null) ?? Array.Empty<int>();
            bool same = now.Length == layerAreas.Length;
            for (int i = 0; same && i < now.Length; i++) same = now[i] == layerAreas[i];
            if (!same) layerAreas = (int[])now.Clone();
            return !same;
        }

        public void Read(TerrainData terrain, HeightFieldGeometry ground)
        {
            Areas.Clear();
            if (layerAreas.Length == 0) return;
            (int width, int depth, int cells) = (terrain.alphamapWidth, terrain.alphamapHeight, ground.Cells);
            float[,,] weights = terrain.GetAlphamaps(0, 0, width, depth);
            var bare = new SortedDictionary<int, bool[]>();
            for (int cell = 0; cell < cells * cells; cell++)
            {
                (int x, int z) = (cell % cells, cell / cells);
                int layer = Strongest(weights, (2 * x + 1) * width / (2 * cells), (2 * z + 1) * depth / (2 * cells));
                int area = layer < layerAreas.Length ? Math.Clamp(layerAreas[layer], 0, 31) : 0;
                if (area == 0) continue;
                if (!bare.TryGetValue(area, out bool[] holes)) Array.Fill(bare[area] = holes = new bool[cells * cells], true);
                holes[cell] = ground.IsHole(x, z);
            }
            foreach (KeyValuePair<int, bool[]> area in bare) Areas.Add(ground.Painted(area.Key, area.Value));
        }

        static int Strongest(float[,,] weights, int x, int z)
        {
            int best = 0;
            for (int layer = 1; layer < weights.GetLength(2); layer++)
            {
                if (weights[z, x, layer] > weights[z, x, best]) best = layer;
            }
            return best;
        }
    }
}
#endif
