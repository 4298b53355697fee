// From the manual of the last release. Never edit what is inside the namespace.
#nullable disable
namespace Released {
using NaviPathfinding;
using Unity.Collections;
using Unity.Jobs;
using UnityEngine;

public struct HeadForGoal : IJobParallelFor
{
    public NaviQueryHandle world;   // NaviScene.AgentWorld.QueryHandle
    public ProfileId profile;       // agent.profile
    public Vector3 goal;
    public NativeArray<Vector3> points;

    public void Execute(int i)
    {
        if (world.Next(new NaviQuery(points[i], goal, profile), out NextPoint next) == NaviStatus.Ok) points[i] = next.Point;
    }
}
}
