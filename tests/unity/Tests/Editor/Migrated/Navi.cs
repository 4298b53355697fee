// Scenes and prefabs refer to this file. The code is in the Navi package.
namespace NaviMigrated
{
    public class Navi : NaviPathfinding.NaviBase
    {
    }
}
