using System;
using System.Linq;
using System.Runtime.InteropServices;
using NaviPathfinding;
using Unity.Profiling;
using UnityEngine;
using UnityStandIn;

/// <summary>
/// 1,000 agents chase 10 targets among 2,000 boxes, of which 50 move, beside 50,000 objects that have no collider.
/// </summary>
static class CrowdBenchmark
{
    const int Agents = 1000, Targets = 10, Colliders = 2000, Movers = 50, Unrelated = 50000, WarmUp = 20,
        StillLayer = 8;
    const float Side = 300;

    /// <summary>Takes the number of frames to time, and the agents' motion.</summary>
    static int Main(string[] arguments)
    {
        int frames = arguments.Length > 0 ? int.Parse(arguments[0]) : 100;
        AgentMotion motion = arguments.Length > 1 ? Enum.Parse<AgentMotion>(arguments[1]) : AgentMotion.PlaneXZ;
        Console.WriteLine($"{frames} frames, {motion}. Times are ms of CPU, on one thread. Managed is the whole frame "
            + "but for the batch of queries.");
        Console.WriteLine("still boxes | managed: median, mean, worst | of which reading the scene | queries: mean, "
            + "worst | Unity calls: usual, most | garbage");
        ProfilerMarker.Clock = ThreadMilliseconds;
        Run(frames, motion, marked: false);
        Run(frames, motion, marked: true);
        Engine.Log.ForEach(entry => Console.WriteLine(entry.Message));
        return Engine.Log.Count;
    }

    static void Run(int frames, AgentMotion motion, bool marked)
    {
        Engine.Play();
        NaviScene.FixedLayers = marked ? 1 << StillLayer : 0;
        Transform[] movers = Build(motion);
        Vector3[] homes = Array.ConvertAll(movers, mover => mover.position);
        NaviScene.AgentWorld.SetThreads(1);
        (ProfilerMarker.Total batch, ProfilerMarker.Total reading) =
            (ProfilerMarker.TotalOf("Navi.StepBatch"), ProfilerMarker.TotalOf("Navi.ReadScene"));
        var samples = new (double Managed, double Reading, double Native, long Calls, long Garbage)[frames];
        for (int frame = -WarmUp; frame < frames; frame++)
        {
            for (int i = 0; i < movers.Length; i++)
            {
                movers[i].position = homes[i] + Vector3.right * (2 * Mathf.Sin(frame / 60f + i));
            }
            batch.Time = reading.Time = 0;
            (long calls, long bytes) = (Engine.Calls, GC.GetAllocatedBytesForCurrentThread());
            double began = ThreadMilliseconds();
            Engine.RunFrame();
            if (frame < 0) continue;
            samples[frame] =
                (ThreadMilliseconds() - began - batch.Time, reading.Time, batch.Time, Engine.Calls - calls,
                    GC.GetAllocatedBytesForCurrentThread() - bytes);
        }
        Console.WriteLine($"{(marked ? "fixed" : "unmarked"),-11} | {Median(s => s.Managed):F2}, "
            + $"{samples.Average(s => s.Managed):F2}, {samples.Max(s => s.Managed):F2}"
            + $" | {Median(s => s.Reading):F2} | {samples.Average(s => s.Native):F2}, {samples.Max(s => s.Native):F2}"
            + $" | {Median(s => s.Calls)}, {samples.Max(s => s.Calls)} | {samples.Sum(s => s.Garbage)} bytes");
        Engine.Stop();

        double Median(Func<(double Managed, double Reading, double Native, long Calls, long Garbage), double> of) =>
            samples.Select(of).OrderBy(value => value).ElementAt(frames / 2);
    }

    static double ThreadMilliseconds()
    {
        const int LinuxThreadCpuClock = 3;
        clock_gettime(LinuxThreadCpuClock, out Timespec now);
        return now.Seconds * 1e3 + now.Nanoseconds / 1e6;
    }

    [DllImport("libc")]
    static extern int clock_gettime(int clock, out Timespec time);

    struct Timespec
    {
        public long Seconds, Nanoseconds;
    }

    /// <summary>Returns what moves.</summary>
    static Transform[] Build(AgentMotion motion)
    {
        var random = new Random(1);
        float Between(float least, float most) => least + (most - least) * (float)random.NextDouble();
        Transform Place(string name, float height)
        {
            Transform made = new GameObject(name).transform;
            made.position = new Vector3(Between(-Side, Side) / 2, height, Between(-Side, Side) / 2);
            return made;
        }

        for (int i = 0; i < Unrelated; i++) Place("unrelated", 0);
        Transform[] boxes = Enumerable.Range(0, Colliders).Select(_ => Place("box", 1.5f)).ToArray();
        for (int i = 0; i < Colliders; i++)
        {
            (boxes[i].localScale, boxes[i].rotation) =
                (new Vector3(Between(0.5f, 4), 3, Between(0.5f, 2)), Quaternion.Euler(0, Between(0, 180), 0));
            boxes[i].gameObject.layer = i < Movers ? 0 : StillLayer;
            boxes[i].gameObject.AddComponent<BoxCollider>();
        }
        Transform floor = boxes[Colliders - 1];
        (floor.position, floor.rotation, floor.localScale) =
            (Vector3.down / 2, Quaternion.identity, new Vector3(Side + 20, 1, Side + 20));

        Transform[] targets = Enumerable.Range(0, Targets).Select(_ => Place("target", 1)).ToArray();
        for (int i = 0; i < Agents; i++)
        {
            GameObject body = Place("agent", 1).gameObject;
            body.AddComponent<CapsuleCollider>().height = 2;
            NaviAgent agent = body.AddComponent<NaviAgent>();
            (agent.motion, agent.target, agent.logNoRoute) = (motion, targets[i % Targets], false);
        }
        return boxes.Take(Movers).ToArray();
    }
}
