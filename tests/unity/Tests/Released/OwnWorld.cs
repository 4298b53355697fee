// From the manual of the last release. Never edit what is inside the namespace.
#nullable disable
namespace Released {
using NaviPathfinding;
using UnityEngine;

public static class OwnWorld
{
    public static Vector3 FirstTurn()
    {
        using var world = new NaviWorld();
        using NaviShape wall = NaviShape.Box(new Vector3(0.5f, 1, 2));
        world.AddObstacle(wall, new Vector3(5, 0, 0), Quaternion.identity);
        ProfileId soldier = world.AddProfile(new NaviProfile { Motion = NaviMotion.XZ, Radius = 0.4f, Corners = true });
        return world.Next(Vector3.zero, new Vector3(10, 0, 0), soldier).Point;
    }
}
}
