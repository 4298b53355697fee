using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using NaviPathfinding;
using NaviPathfinding.Tests;
using UnityEngine;
using UnityStandIn;

/// <summary>Plays a crowd's scene script through NaviAgent, a frame for each tick, and answers as replay does.</summary>
sealed class CrowdPlayer
{
    enum Body { Transform, Controller, Rigidbody }

    const float Height = 1.8f, Skin = 0.08f;

    readonly Body body;
    readonly Dictionary<string, Transform> things = new Dictionary<string, Transform>();
    readonly Dictionary<string, ScriptLine> profiles = new Dictionary<string, ScriptLine>();
    readonly List<NaviAgent> agents = new List<NaviAgent>();
    readonly HashSet<NaviAgent> idle = new HashSet<NaviAgent>();

    // How each agent moved in the last physics step.
    Vector3[] lastStep = Array.Empty<Vector3>();

    CrowdPlayer(Body body) => this.body = body;

    /// <summary>Takes the kind of body, and the script.</summary>
    static int Main(string[] arguments)
    {
        var player = new CrowdPlayer(Enum.Parse<Body>(arguments[0], ignoreCase: true));
        Engine.Play();
        using PhysXScene? physics = player.body == Body.Transform ? null : new PhysXScene(climbsFreely: false);
        if (player.body == Body.Rigidbody) player.WatchPhysics(Engine.Simulator3D);
        using var output = new StreamWriter(Console.OpenStandardOutput());
        foreach (string line in File.ReadLines(arguments[1])) player.Play(ScriptLine.Parse(line), output);
        Engine.Stop();
        Engine.Log.ForEach(entry => Console.Error.WriteLine(entry.Message));
        return Engine.Log.Count == 0 ? 0 : 1;
    }

    void Play(ScriptLine line, TextWriter output)
    {
        // The package first sees a scene at the end of a frame, so one of no length comes before anything moves.
        if (Engine.Frame == 0 && line.op == "move") Engine.RunFrame(0);
        switch (line.op)
        {
            case "profile": profiles[line.id!] = line; break;
            case "waypoint": Make(line); break;
            case "box": Make(line).AddComponent<BoxCollider>().size = 2 * Vector(line.half!); break;
            case "heightfield": Make(line).AddComponent<MeshCollider>().sharedMesh = Ground(line.heights!, line.size!); break;
            case "agent": AddAgent(line, profiles[line.profile!]); break;
            case "move": things[line.id!].position = Vector(line.at!); break;
            case "enable": things[line.id!].gameObject.SetActive(line.on); break;
            case "tick":
                Engine.RunFrame(line.dt);
                output.WriteLine($"{{\"at\":[{string.Join(",", agents.Select(Drawn))}],"
                    + $"\"state\":[\"{string.Join("\",\"", agents.Select(StateOf))}\"]}}");
                break;
            default: throw new NotSupportedException($"Crowd scenes have no op '{line.op}'.");
        }
    }

    GameObject Make(ScriptLine line)
    {
        var made = new GameObject(line.id ?? line.op);
        if (line.at != null) made.transform.position = Vector(line.at);
        if (line.rot is float[] q) made.transform.rotation = new Quaternion(q[0], q[1], q[2], q[3]);
        if (line.id != null) things[line.id] = made.transform;
        return made;
    }

    void AddAgent(ScriptLine line, ScriptLine profile)
    {
        GameObject made = Make(line);
        float height = Mathf.Max(Height, 2 * profile.radius);
        Vector3 center = Vector3.up * (height / 2);
        if (body == Body.Controller)
        {
            CharacterController controller = made.AddComponent<CharacterController>();
            (controller.radius, controller.height, controller.center) = (profile.radius - Skin, height - 2 * Skin, center);
            (controller.skinWidth, controller.stepOffset) = (Skin, 0.4f);
        }
        else
        {
            CapsuleCollider capsule = made.AddComponent<CapsuleCollider>();
            (capsule.radius, capsule.height, capsule.center) = (profile.radius, height, center);
        }
        if (body == Body.Rigidbody) made.AddComponent<Rigidbody>().constraints = RigidbodyConstraints.FreezeRotation;

        NaviAgent agent = made.AddComponent<NaviAgent>();
        (agent.motion, agent.logNoRoute) = (profile.motion == "walk" ? AgentMotion.Walk : AgentMotion.PlaneXZ, false);
        (agent.speed, agent.stoppingDistance, agent.avoidancePriority) = (line.speed ?? 3.5f, line.stop, line.priority ?? 50);
        if (line.to is string id) agent.target = things[id];
        if (line.to is object[] point) agent.destination = Vector(Array.ConvertAll(point, Convert.ToSingle));
        if (line.to is null) idle.Add(agent);
        agents.Add(agent);
        lastStep = new Vector3[agents.Count];
    }

    void WatchPhysics(Action<float> simulate) => Engine.Simulator3D = seconds =>
    {
        for (int i = 0; i < agents.Count; i++) lastStep[i] = -agents[i].transform.position;
        simulate(seconds);
        for (int i = 0; i < agents.Count; i++) lastStep[i] += agents[i].transform.position;
    };

    /// <summary>Physics has steps of its own, so a rigidbody is drawn between its last two, as its interpolation does.</summary>
    string Drawn(NaviAgent agent, int index)
    {
        Vector3 at = agent.transform.position - lastStep[index] * (1 - Engine.PhysicsOwed / Time.fixedDeltaTime);
        return "[" + Number(at.x) + "," + Number(at.y) + "," + Number(at.z) + "]";
    }

    /// <summary>Mono takes longer to format a float than to move an agent.</summary>
    static string Number(float value) => ((long)Math.Round(value * 1e7)).ToString(CultureInfo.InvariantCulture) + "e-7";

    /// <summary>As a user's script can tell it.</summary>
    string StateOf(NaviAgent agent) => idle.Contains(agent) ? "idle"
        : agent.pathStatus == NaviPathStatus.PathInvalid ? "no_route"
        : !agent.hasPath ? "arrived"
        : agent.remainingDistance == 0 && agent.WhyNoRoute() is object ? "no_route" : "moving";

    static Vector3 Vector(float[] numbers) => new Vector3(numbers[0], numbers[1], numbers[2]);

    static Mesh Ground(float[][] heights, float[] size)
    {
        (int rows, int columns) = (heights.Length, heights[0].Length);
        Vector3 Vertex(int i) => new Vector3(
            i % columns * size[0] / (columns - 1), heights[i / columns][i % columns], i / columns * size[1] / (rows - 1));
        var mesh = new Mesh { vertices = Enumerable.Range(0, rows * columns).Select(Vertex).ToArray() };
        int[] triangles = Enumerable.Range(0, (rows - 1) * columns).Where(i => i % columns < columns - 1)
            .SelectMany(i => new[] { i, i + columns, i + columns + 1, i, i + columns + 1, i + 1 }).ToArray();
        mesh.SetIndices(triangles, MeshTopology.Triangles, 0);
        return mesh;
    }
}
