#nullable enable
using UnityEngine;

namespace NaviPathfinding.Samples
{
    /// <summary>
    /// Add this to an empty object in a new scene and press Play. Try dragging the walls and the waypoints.
    /// </summary>
    public sealed class PatrolSample : MonoBehaviour
    {
        const int Water = 4;

        readonly Transform[] walls = new Transform[3];

        void Start()
        {
            for (int i = 0; i < walls.Length; i++)
            {
                // Navi's defaults: obstacles are on the layer Water, and waypoints have the tag Finish.
                walls[i] = Make(PrimitiveType.Cube, $"Wall {i}", new Vector3(5 * i - 5, 0, 0), new Vector3(0.5f, 2, 6));
                walls[i].gameObject.layer = Water;
                for (int side = -1; side <= 1; side += 2)
                {
                    Make(PrimitiveType.Sphere, "Waypoint", new Vector3(5 * i - 5, 0, 6.5f * side), Vector3.one * 0.3f)
                        .gameObject.tag =
                        "Finish";
                }
            }
            Make(PrimitiveType.Sphere, "Guard", new Vector3(-9, 0, 0), Vector3.one * 0.6f)
                .gameObject.AddComponent<Patroller>().farPost =
                new Vector3(9, 0, 0);
            if (Camera.main != null)
            {
                Camera.main.transform.SetPositionAndRotation(new Vector3(0, 16, -8), Quaternion.Euler(65, 0, 0));
            }
        }

        // Navi is told nothing.
        void Update()
        {
            for (int i = 0; i < walls.Length; i++)
            {
                walls[i].position = new Vector3(5 * i - 5, 0, 2.5f * Mathf.Sin(0.4f * Time.time + 2 * i));
            }
        }

        static Transform Make(PrimitiveType type, string label, Vector3 position, Vector3 size)
        {
            Transform made = GameObject.CreatePrimitive(type).transform;
            (made.name, made.position, made.localScale) = (label, position, size);
            return made;
        }
    }
}
