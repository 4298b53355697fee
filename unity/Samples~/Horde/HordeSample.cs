#nullable enable
using UnityEngine;

namespace NaviPathfinding.Samples
{
    /// <summary>
    /// Add this to an empty object in a new scene and press Play. A horde follows a runner among pillars and a turning
    /// beam, and packs round it whenever it stops.
    /// </summary>
    public sealed class HordeSample : MonoBehaviour
    {
        const float SecondsAtEachStop = 20, DegreesASecond = 15;

        static readonly Vector3[] Stops = { new Vector3(15, 0, 0), new Vector3(0, 0, 16), new Vector3(-15, 0, 0) };

        [Range(1, 1000)]
        public int count = 300;

        NaviAgent runner = null!;
        Transform beam = null!;

        void Start()
        {
            Block("Floor", new Vector3(0, -0.5f, 0), new Vector3(70, 1, 70));
            for (int i = 0; i < 4; i++)
            {
                Block("Pillar", new Vector3(i % 2 * 20 - 10, 1.5f, i / 2 * 20 - 10), new Vector3(3, 3, 3));
            }
            beam = Block("Beam", Vector3.up, new Vector3(10, 2, 0.5f));

            // The lower number goes first, so the horde makes way for the runner.
            runner = Agent("Runner", Stops[0], speed: 6);
            runner.avoidancePriority = 0;
            for (int i = 0; i < count; i++)
            {
                var place = new Vector3(i % 50 * 1.2f - 30, 0, i / 50 * 1.1f - 33);
                Agent("Chaser", place, speed: 3 + i % 5 * 0.25f).target = runner.transform;
            }

            if (Camera.main != null)
            {
                Camera.main.transform.SetPositionAndRotation(new Vector3(0, 50, -45), Quaternion.Euler(50, 0, 0));
            }
        }

        void Update()
        {
            beam.rotation = Quaternion.Euler(0, DegreesASecond * Time.time, 0);
            runner.destination = Stops[(int)(Time.time / SecondsAtEachStop) % Stops.Length];
        }

        static NaviAgent Agent(string label, Vector3 feet, float speed)
        {
            GameObject body = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            (body.name, body.transform.position) = (label, feet + Vector3.up);
            NaviAgent agent = body.AddComponent<NaviAgent>();
            (agent.motion, agent.speed, agent.logNoRoute) = (AgentMotion.PlaneXZ, speed, false);
            return agent;
        }

        static Transform Block(string label, Vector3 center, Vector3 size)
        {
            Transform block = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            (block.name, block.position, block.localScale) = (label, center, size);
            return block;
        }
    }
}
