namespace UnityEngine
{
    public class TerrainCollider : Collider
    {
        TerrainData data;

        public TerrainData terrainData { get => Read(data); set => data = Read(value); }

        internal override bool HasShape => data != null;
    }
}
