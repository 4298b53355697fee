#nullable enable
using UnityEngine;

namespace NaviPathfinding.Samples
{
    /// <summary>
    /// Add this to an empty object in a new scene and press Play. The drone flies over a low wall and through a window,
    /// there and back.
    /// </summary>
    public sealed class FlySample : MonoBehaviour
    {
        static readonly Vector3[] Stops = { new Vector3(8, 1, 0), new Vector3(-8, 1, 0) };

        static readonly (string Name, Vector3 Center, Vector3 Size)[] Blocks =
        {
            ("Ground", new Vector3(0, -0.5f, 0), new Vector3(24, 1, 20)),
            ("Low wall", new Vector3(-3, 1.5f, 0), new Vector3(0.5f, 3, 20)),
            ("Sill", new Vector3(3, 1.5f, 0), new Vector3(0.5f, 3, 20)),
            ("Lintel", new Vector3(3, 8, 0), new Vector3(0.5f, 6, 20)),
            ("Left pier", new Vector3(3, 4, -4.5f), new Vector3(0.5f, 2, 11)),
            ("Right pier", new Vector3(3, 4, 6.5f), new Vector3(0.5f, 2, 7)),
        };

        public int Arrivals { get; private set; }

        void Start()
        {
            foreach ((string label, Vector3 center, Vector3 size) in Blocks)
            {
                GameObject block = GameObject.CreatePrimitive(PrimitiveType.Cube);
                (block.name, block.transform.position, block.transform.localScale) = (label, center, size);
            }
            GameObject drone = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            (drone.name, drone.transform.position, drone.transform.localScale) =
                ("Drone", Stops[1], Vector3.one * 0.6f);

            NaviAgent agent = drone.AddComponent<NaviAgent>();
            agent.motion = AgentMotion.Fly;
            agent.routeLine = drone.AddComponent<LineRenderer>();
            (agent.routeLine.widthMultiplier, agent.routeLine.sharedMaterial) =
                (0.06f, new Material(Shader.Find("Sprites/Default")));
            agent.onArrived.AddListener(() => agent.SetDestination(Stops[++Arrivals % Stops.Length]));
            agent.SetDestination(Stops[0]);

            if (Camera.main != null)
            {
                Camera.main.transform.SetPositionAndRotation(new Vector3(-14, 9, -12), Quaternion.Euler(20, 50, 0));
            }
        }
    }
}
