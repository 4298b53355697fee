using System;
using UnityStandIn;

namespace UnityEngine
{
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

        internal static void Raise(TerrainData data, string texture)
        {
            foreach (Terrain user in Array.FindAll(Engine.Living<Terrain>(), terrain => terrain.terrainData == data))
            {
                if (texture == null) heightmapChanged?.Invoke(user, default, true);
                else textureChanged?.Invoke(user, texture, default, true);
            }
        }
    }

    /// <summary>Arrays are indexed [z, x], and in those of holes true means ground.</summary>
    public sealed class TerrainData : Object
    {
        float[,] samples;
        bool[,] ground;

        public TerrainData() => heightmapResolution = 33;

        public Vector3 size { get; set; } = Vector3.one;
        public int holesResolution => heightmapResolution - 1;

        public int heightmapResolution
        {
            get => Read(samples.GetLength(0));
            set
            {
                (samples, ground) = (new float[value, value], new bool[value - 1, value - 1]);
                for (int i = 0; i < ground.Length; i++) ground[i / (value - 1), i % (value - 1)] = true;
            }
        }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) =>
            Cut(samples, xBase, yBase, width, height);
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) =>
            Cut(ground, xBase, yBase, width, height);
        public void SetHeights(int xBase, int yBase, float[,] heights) => Paste(samples, xBase, yBase, heights, null);
        public void SetHoles(int xBase, int yBase, bool[,] holes) => Paste(ground, xBase, yBase, holes, "holes");

        T[,] Cut<T>(T[,] whole, int x, int z, int width, int height)
        {
            var part = Read(new T[height, width]);
            for (int i = 0; i < part.Length; i++) part[i / width, i % width] = whole[z + i / width, x + i % width];
            return part;
        }

        void Paste<T>(T[,] whole, int x, int z, T[,] part, string texture)
        {
            int width = part.GetLength(1);
            for (int i = 0; i < part.Length; i++) whole[z + i / width, x + i % width] = part[i / width, i % width];
            TerrainCallbacks.Raise(this, texture);
        }
    }
}
