// Scenes and prefabs refer to this file. The code is in the Navi package.
public class Map : NaviPathfinding.WorldMap
{
}
