// Scenes and prefabs refer to this file. The code is in the Navi package.
public class MapPoint : NaviPathfinding.WorldMapPoint
{
    // A copy, as a list of this class. To change the links, use the base class's list.
    public new System.Collections.Generic.List<MapPoint> GetGroundPoints() => base.GetGroundPoints().ConvertAll(point => (MapPoint)point);
}
