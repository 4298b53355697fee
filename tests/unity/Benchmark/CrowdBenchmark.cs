using System;
using System.Linq;
using NaviPathfinding;
using Unity.Profiling;
using UnityEngine;
using UnityStandIn;

/// <summary>
/// Agents chase 10 targets among 2,000 boxes, of which 50 move, beside 50,000 objects that have no collider. The
/// last row has ten times the boxes on ten times the ground.
/// </summary>
static class CrowdBenchmark
{
    const int Many = 1000, Few = 20, Targets = 10, Usual = 2000, Movers = 50, Unrelated = 50000,
        WarmUp = 20, StillLayer = 8;

    /// <summary>Takes the number of frames to time, and the agents' motion.</summary>
    static int Main(string[] arguments)
    {
        int frames = arguments.Length > 0 ? int.Parse(arguments[0]) : 100;
        AgentMotion motion = arguments.Length > 1 ? Enum.Parse<AgentMotion>(arguments[1]) : AgentMotion.PlaneXZ;
        NextPathBenchmark.Run();
        Console.WriteLine($"{frames} frames, {motion}. Times are ms of CPU, on one thread. Managed is the whole frame "
            + "but for the tick and the stand-in's physics.");
        Console.WriteLine("agents, boxes, still ones | managed: median, mean, worst | of which following the "
            + "scene | tick: mean, worst | Unity calls: usual, most | overlap tests | garbage");
        ProfilerMarker.Clock = CpuClock.Milliseconds;
        Run(frames, motion, Many, marked: false);
        Run(frames, motion, Many, marked: true);
        Run(frames, motion, Many, marked: true, setsDestinations: true);
        Run(frames, motion, Few, marked: true);
        Run(frames, motion, Few, marked: false);
        Run(frames, motion, Few, marked: false, boxes: 10 * Usual);
        Engine.Log.ForEach(entry => Console.WriteLine(entry.Message));
        return Engine.Log.Count;
    }

    static void Run(int frames, AgentMotion motion, int agents, bool marked, bool setsDestinations = false, int boxes = Usual)
    {
        Engine.Play();
        NaviScene.FixedLayers = marked ? 1 << StillLayer : 0;
        Transform[] movers = Build(motion, agents, boxes);
        Vector3[] homes = Array.ConvertAll(movers, mover => mover.position);
        NaviAgent[] chasers = setsDestinations ? Engine.Living<NaviAgent>() : Array.Empty<NaviAgent>();
        Transform[] targets = Array.ConvertAll(chasers, chaser => chaser.target!);
        NaviScene.AgentWorld.SetThreads(1);
        var samples = new Sample[frames];
        for (int frame = -WarmUp; frame < frames; frame++)
        {
            for (int i = 0; i < movers.Length; i++)
            {
                movers[i].position = homes[i] + Vector3.right * (2 * Mathf.Sin(frame / 60f + i));
            }
            Sample sample = RunFrame(chasers, targets);
            if (frame >= 0) samples[frame] = sample;
        }
        Console.WriteLine($"{agents,4}, {boxes,5}, {(setsDestinations ? "set anew" : marked ? "fixed" : "unmarked"),-8} | {Median(s => s.Managed):F2}, "
            + $"{samples.Average(s => s.Managed):F2}, {samples.Max(s => s.Managed):F2}"
            + $" | {Median(s => s.Following):F2}"
            + $" | {samples.Average(s => s.Native):F2}, {samples.Max(s => s.Native):F2}"
            + $" | {Median(s => s.Calls)}, {samples.Max(s => s.Calls)} | {Median(s => s.Overlaps)}"
            + $" | {samples.Sum(s => s.Garbage)} bytes");
        Engine.Stop();

        double Median(Func<Sample, double> of) => samples.Select(of).OrderBy(value => value).ElementAt(frames / 2);
    }

    static Sample RunFrame(NaviAgent[] chasers, Transform[] targets)
    {
        ProfilerMarker.Total batch = Zeroed("Navi.StepBatch"), reading = Zeroed("Navi.ReadScene"),
            checking = Zeroed("Navi.CheckLegs"), overlap = Zeroed("Physics.Overlap"), sync = Zeroed("Physics.Sync");
        (long calls, long bytes) = (Engine.Calls, GC.GetAllocatedBytesForCurrentThread());
        double began = CpuClock.Milliseconds();
        for (int i = 0; i < chasers.Length; i++) chasers[i].destination = targets[i].position;
        Engine.RunFrame();
        return new Sample
        {
            Managed = CpuClock.Milliseconds() - began - batch.Time - overlap.Time - sync.Time,
            Following = reading.Time + checking.Time - overlap.Time,
            Native = batch.Time,
            Calls = Engine.Calls - calls,
            Overlaps = overlap.Count,
            Garbage = GC.GetAllocatedBytesForCurrentThread() - bytes,
        };
    }

    static ProfilerMarker.Total Zeroed(string marker)
    {
        ProfilerMarker.Total total = ProfilerMarker.TotalOf(marker);
        (total.Time, total.Count) = (0, 0);
        return total;
    }

    struct Sample
    {
        public double Managed, Following, Native;
        public long Calls, Overlaps, Garbage;
    }

    /// <summary>Returns what moves.</summary>
    static Transform[] Build(AgentMotion motion, int agents, int colliders)
    {
        float side = 300 * Mathf.Sqrt((float)colliders / Usual);
        var random = new Random(1);
        float Between(float least, float most) => least + (most - least) * (float)random.NextDouble();
        Transform Place(string name, float height)
        {
            Transform made = new GameObject(name).transform;
            made.position = new Vector3(Between(-side, side) / 2, height, Between(-side, side) / 2);
            return made;
        }

        for (int i = 0; i < Unrelated; i++) Place("unrelated", 0);
        Transform[] boxes = Enumerable.Range(0, colliders).Select(_ => Place("box", 1.5f)).ToArray();
        for (int i = 0; i < colliders; i++)
        {
            (boxes[i].localScale, boxes[i].rotation) =
                (new Vector3(Between(0.5f, 4), 3, Between(0.5f, 2)), Quaternion.Euler(0, Between(0, 180), 0));
            boxes[i].gameObject.layer = i < Movers ? 0 : StillLayer;
            boxes[i].gameObject.AddComponent<BoxCollider>();
        }
        Transform floor = boxes[colliders - 1];
        (floor.position, floor.rotation, floor.localScale) =
            (Vector3.down / 2, Quaternion.identity, new Vector3(side + 20, 1, side + 20));

        Transform[] targets = Enumerable.Range(0, Targets).Select(_ => Place("target", 1)).ToArray();
        for (int i = 0; i < agents; i++)
        {
            GameObject body = Place("agent", 1).gameObject;
            body.AddComponent<CapsuleCollider>().height = 2;
            NaviAgent agent = body.AddComponent<NaviAgent>();
            (agent.motion, agent.target, agent.logNoRoute) = (motion, targets[i % Targets], false);
        }
        return boxes.Take(Movers).ToArray();
    }
}
