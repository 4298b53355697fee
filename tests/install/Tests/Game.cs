using System;
using NaviPathfinding;
using UnityEngine;
using UnityStandIn;

/// <summary>A new project's first use of the package: a wall, a waypoint and the original's one call.</summary>
static class Game
{
    const int Water = 4;

    static void Main()
    {
        Engine.Play();
        var wall = new GameObject("Wall") { layer = Water };
        wall.transform.position = new Vector3(5, 0, 0);
        wall.AddComponent<BoxCollider>().size = new Vector3(1, 2, 4);
        new GameObject("Waypoint") { tag = "Finish" }.transform.position = new Vector3(5, 0, 4);
        Engine.RunFrame(0.02f);

        Vector3 goal = new Vector3(10, 0, 0), next = global::Navi.GetNextPath(Vector3.zero, goal);
        foreach (var entry in Engine.Log) Console.WriteLine(entry.Message);
        if (NaviLibrary.IsAvailable) Console.WriteLine(FormattableString.Invariant($"{next.magnitude + Vector3.Distance(next, goal):F2} m"));
        Engine.Stop();
    }
}
