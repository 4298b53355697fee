#nullable enable
using System.Collections.Generic;

namespace NaviPathfinding
{
    /// <summary>
    /// Warns of an author's slips on a map, at most once for each object. None of them stops the map.
    /// </summary>
    static class MapCheck
    {
        public static void Warn(WorldMap map, List<WorldMapPoint> points)
        {
            if (points.Exists(point => point == null))
            {
                Warnings.Once(map, "has an empty entry in its Map Lists, which is skipped");
            }
            var byIndex = new Dictionary<int, WorldMapPoint>();
            foreach (WorldMapPoint point in points)
            {
                if (point == null) continue;
                byIndex.TryAdd(point.GetPointIndex(), point);
                WorldMapPoint first = byIndex[point.GetPointIndex()];
                List<WorldMapPoint> neighbours = point.GetGroundPoints();
                string? problem = first != point
                    ? $"has the same MapIndex as '{first.name}', where a game saved here will start"
                    : neighbours.Exists(next => next == null)
                    ? "has an empty entry in its Ground Points, which is skipped"
                    : neighbours.Count == 0
                    && points.Count > 1 ? "has no Ground Points, so the character can never leave it"
                    : null;
                if (problem != null && Warnings.IsFirst(point, nameof(MapCheck))) Warnings.Say(point, problem);
            }
        }
    }
}
