using System;
using System.Collections.Generic;
using NaviPathfinding;
using UnityEngine;
using UnityStandIn;

/// <summary>A new project's first use of the package: the original's one call, and then a crowd.</summary>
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
        string? result = !NaviLibrary.IsAvailable ? null
            : next == new Vector3(5, 0, 4) ? $"{Arrivals(goal)} of 40 agents arrived" : $"the next point is {next}";
        foreach (var entry in Engine.Log) Console.WriteLine(entry.Message);
        if (result != null) Console.WriteLine(result);
        Engine.Stop();
    }

    static int Arrivals(Vector3 goal)
    {
        var floor = new GameObject("Floor");
        floor.transform.position = new Vector3(0, -0.5f, 0);
        floor.AddComponent<BoxCollider>().size = new Vector3(60, 1, 60);
        var arrived = new HashSet<NaviAgent>();
        for (int i = 0; i < 40; i++)
        {
            var soldier = new GameObject("Soldier");
            soldier.transform.position = new Vector3(-1.2f * (i / 8), 0, 1.2f * (i % 8 - 4));
            NaviAgent agent = soldier.AddComponent<NaviAgent>();
            agent.onArrived.AddListener(() => arrived.Add(agent));
            agent.SetDestination(goal);
        }
        for (int frame = 0; frame < 30 * 50; frame++) Engine.RunFrame(0.02f);
        return arrived.Count;
    }
}
