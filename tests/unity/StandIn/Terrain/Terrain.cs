using System;
using System.Linq;
using System.Reflection;
using UnityStandIn;

namespace UnityEngine
{
    [Flags]
    public enum TerrainChangedFlags { Heightmap = 1, TreeInstances = 2, DelayedHeightmapUpdate = 4, Holes = 64 }

    public enum TerrainHeightmapSyncControl { None, HeightOnly, HeightAndLod }

    public sealed class TreePrototype
    {
        public GameObject prefab { get; set; }
    }

    /// <summary>Its position is in fractions of the terrain's size, and its rotation in radians.</summary>
    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public int prototypeIndex;
    }

    public sealed class Terrain : Behaviour
    {
        public TerrainData terrainData { get; set; }
    }

    public static class TerrainCallbacks
    {
        public delegate void HeightmapChangedCallback(Terrain terrain, RectInt heightRegion, bool synched);
        public delegate void TextureChangedCallback(
            Terrain terrain, string textureName, RectInt texelRegion, bool synched);

        public static event HeightmapChangedCallback heightmapChanged;
        public static event TextureChangedCallback textureChanged;

        internal static void Raise(TerrainData data, string texture, RectInt region, bool synched)
        {
            foreach (Terrain user in data.Users)
            {
                if (texture == null) heightmapChanged?.Invoke(user, region, synched);
                else textureChanged?.Invoke(user, texture, region, synched);
            }
        }
    }

    /// <summary>Arrays are indexed [z, x], and in those of holes true means ground.</summary>
    public sealed class TerrainData : Object
    {
        internal TreeInstance[] Trees = new TreeInstance[0];
        internal TreePrototype[] Prototypes = new TreePrototype[0];

        /// <summary>Stands for what a shader has drawn into the heightmap's texture.</summary>
        internal float[,] Drawn { get; set; }
        float[,] samples;
        bool[,] ground;
        float[,,] paint = new float[16, 16, 0];

        public TerrainData() => heightmapResolution = 33;

        public Vector3 size { get; set; } = Vector3.one;
        public int holesResolution => heightmapResolution - 1;
        public int treeInstanceCount => Read(Trees.Length);
        public TreeInstance[] treeInstances { get => Read(Trees).ToArray(); set => Plant(ref Trees, value); }
        public TreePrototype[] treePrototypes
        {
            get => Read(Prototypes).ToArray();
            set => Plant(ref Prototypes, value);
        }

        internal Terrain[] Users => Array.FindAll(Engine.Living<Terrain>(), terrain => terrain.terrainData == this);

        public int heightmapResolution
        {
            get => Read(samples.GetLength(0));
            set
            {
                (samples, ground) = (new float[value, value], new bool[value - 1, value - 1]);
                for (int i = 0; i < ground.Length; i++) ground[i / (value - 1), i % (value - 1)] = true;
            }
        }

        public int alphamapWidth => Read(paint.GetLength(1));
        public int alphamapHeight => Read(paint.GetLength(0));

        /// <summary>These two take only the whole map.</summary>
        public float[,,] GetAlphamaps(int x, int y, int width, int height) => (float[,,])Read(paint).Clone();

        public void SetAlphamaps(int x, int y, float[,,] map)
        {
            paint = (float[,,])map.Clone();
            TerrainCallbacks.Raise(this, "alphamap", new RectInt(0, 0, alphamapWidth, alphamapHeight), true);
        }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) =>
            Cut(samples, xBase, yBase, width, height);
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) =>
            Cut(ground, xBase, yBase, width, height);
        public void SetHeights(int xBase, int yBase, float[,] heights) => Paste(samples, xBase, yBase, heights, null);
        public void SetHoles(int xBase, int yBase, bool[,] holes) => Paste(ground, xBase, yBase, holes, "holes");

        /// <summary>With HeightOnly the heights reach the CPU, but the callback calls them not synched.</summary>
        public void DirtyHeightmapRegion(RectInt region, TerrainHeightmapSyncControl syncControl)
        {
            for (int z = region.yMin; z < region.yMax && syncControl != TerrainHeightmapSyncControl.None; z++)
            {
                for (int x = region.xMin; x < region.xMax; x++) samples[z, x] = Drawn[z, x];
            }
            TerrainCallbacks.Raise(this, null, region, syncControl == TerrainHeightmapSyncControl.HeightAndLod);
        }

        public void SetHolesDelayLOD(int xBase, int yBase, bool[,] holes) =>
            Paste(ground, xBase, yBase, holes, "holes", synched: false);

        /// <summary>Whether the ground comes up to an upright box.</summary>
        internal bool Reaches(Vector3 center, Vector3 extents)
        {
            int cells = samples.GetLength(0) - 1;
            Vector3 min = center - extents, max = center + extents;
            for (int i = 0; i < samples.Length; i++)
            {
                (int z, int x) = (i / (cells + 1), i % (cells + 1));
                if ((x + 1) * size.x / cells > min.x && (x - 1) * size.x / cells < max.x
                    && (z + 1) * size.z / cells > min.z && (z - 1) * size.z / cells < max.z
                    && samples[z, x] * size.y >= min.y)
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>Trees have no callback, only a message to the terrain's scripts.</summary>
        void Plant<T>(ref T[] field, T[] value)
        {
            field = Read(value).ToArray();
            foreach (MonoBehaviour script in Users.SelectMany(user => user.Owner.Components).OfType<MonoBehaviour>())
            {
                script.GetType().GetMethod("OnTerrainChanged", BindingFlags.Instance | BindingFlags.NonPublic)
                    ?.Invoke(script, new object[] { TerrainChangedFlags.TreeInstances });
            }
        }

        T[,] Cut<T>(T[,] whole, int x, int z, int width, int height)
        {
            var part = Read(new T[height, width]);
            for (int i = 0; i < part.Length; i++) part[i / width, i % width] = whole[z + i / width, x + i % width];
            return part;
        }

        void Paste<T>(T[,] whole, int x, int z, T[,] part, string texture, bool synched = true)
        {
            int width = part.GetLength(1);
            for (int i = 0; i < part.Length; i++) whole[z + i / width, x + i % width] = part[i / width, i % width];
            TerrainCallbacks.Raise(this, texture, new RectInt(x, z, width, part.GetLength(0)), synched);
        }
    }
}
