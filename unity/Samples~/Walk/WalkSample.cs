#nullable enable
using UnityEngine;

namespace NaviPathfinding.Samples
{
    /// <summary>
    /// Add this to an empty object in a new scene and press Play. The walker goes up the stairs to the deck, down the
    /// ramp, and home.
    /// </summary>
    public sealed class WalkSample : MonoBehaviour
    {
        static readonly Vector3[] Stops = { new Vector3(0, 2, 0), new Vector3(10, 0, 0), new Vector3(-10, 0, 0) };

        public int Arrivals { get; private set; }

        void Start()
        {
            Block("Floor", new Vector3(0, -0.5f, 0), new Vector3(26, 1, 14));
            Block("Deck", new Vector3(0, 1, 0), new Vector3(4, 2, 4));
            for (int step = 1; step < 8; step++)
            {
                Block($"Stair {step}", new Vector3(-5.75f + step * 0.5f, step * 0.125f, 0),
                    new Vector3(0.5f, step * 0.25f, 3));
            }
            Block("Ramp", new Vector3(4.97f, 0.905f, 0), new Vector3(6.325f, 0.2f, 3)).rotation =
                Quaternion.Euler(0, 0, -18.435f);

            // Its size, step and slope come from the controller.
            GameObject walker = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            DestroyImmediate(walker.GetComponent<Collider>());
            (walker.name, walker.transform.position) = ("Walker", new Vector3(-10, 1.1f, 0));
            walker.AddComponent<CharacterController>();
            NaviAgent agent = walker.AddComponent<NaviAgent>();
            agent.onArrived.AddListener(() => agent.SetDestination(Stops[++Arrivals % Stops.Length]));
            agent.SetDestination(Stops[0]);

            if (Camera.main != null)
            {
                Camera.main.transform.SetPositionAndRotation(new Vector3(0, 10, -16), Quaternion.Euler(30, 0, 0));
            }
        }

        static Transform Block(string label, Vector3 center, Vector3 size)
        {
            Transform block = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            (block.name, block.position, block.localScale) = (label, center, size);
            return block;
        }
    }
}
