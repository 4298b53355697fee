using System.Collections.Generic;

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    public class Tile : TileBase { }

    public sealed class Tilemap : Behaviour
    {
        internal readonly HashSet<(int X, int Y)> Cells = new HashSet<(int, int)>();
        internal bool Edited;

        public void SetTile(Vector3Int position, TileBase tile) =>
            Edited |= tile == null ? Cells.Remove((position.x, position.y)) : Cells.Add((position.x, position.y));
    }

    /// <summary>Edits to the tiles wait until they are processed.</summary>
    public sealed class TilemapCollider2D : Collider2D
    {
        readonly List<(int X, int Y)> cells = new List<(int, int)>();

        public bool hasTilemapChanges => GetComponent<Tilemap>().Edited;

        public void ProcessTilemapChanges()
        {
            Tilemap map = GetComponent<Tilemap>();
            map.Edited = false;
            cells.Clear();
            cells.AddRange(map.Cells);
        }

        internal override void Describe(PhysicsShapeGroup2D group)
        {
            foreach ((int x, int y) in cells) AddBox(group, new Vector2(x + 0.5f, y + 0.5f), Vector2.one, 0);
        }
    }
}
