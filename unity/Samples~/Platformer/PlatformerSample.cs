#nullable enable
using UnityEngine;

namespace NaviPathfinding.Samples
{
    /// <summary>
    /// Add this to an empty object in a new scene and press Play. A runner jumps a pit, goes up through a one-way
    /// platform to the top of a tower, and drops back down.
    /// </summary>
    public sealed class PlatformerSample : MonoBehaviour
    {
        static readonly Vector2[] Stops = { new Vector2(7, 3), new Vector2(-7, 0) };

        public int Arrivals { get; private set; }

        void Start()
        {
            Sprite square = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 4, 4), new Vector2(0.5f, 0.5f), 4);
            BoxCollider2D Block(string label, float left, float bottom, float width, float height, Color color)
            {
                var block = new GameObject(label);
                block.transform.position = new Vector3(left + width / 2, bottom + height / 2, 0);
                block.transform.localScale = new Vector3(width, height, 1);
                SpriteRenderer picture = block.AddComponent<SpriteRenderer>();
                (picture.sprite, picture.color) = (square, color);
                return block.AddComponent<BoxCollider2D>();
            }

            var earth = new Color(0.45f, 0.35f, 0.25f);
            Block("Left bank", -9, -2, 6, 2, earth);
            Block("Right bank", -1, -2, 10, 2, earth);
            Block("Tower", 5, 0, 4, 3, earth);
            BoxCollider2D plank = Block("Plank", 1, 1.3f, 4, 0.2f, new Color(0.9f, 0.7f, 0.3f));
            plank.gameObject.AddComponent<PlatformEffector2D>();
            plank.usedByEffector = true;

            GameObject body = Block("Runner", -7.3f, 0, 0.6f, 1, new Color(0.2f, 0.6f, 1)).gameObject;
            NaviAgent runner = body.AddComponent<NaviAgent>();
            (runner.motion, runner.jumpDistance, runner.climbHeight, runner.dropHeight) = (AgentMotion.Side, 2.5f, 1.6f, 4);
            runner.destination = Stops[0];
            runner.onArrived.AddListener(() => runner.destination = Stops[++Arrivals % Stops.Length]);

            if (Camera.main == null) return;
            Camera.main.transform.SetPositionAndRotation(new Vector3(0, 2, -10), Quaternion.identity);
            (Camera.main.orthographic, Camera.main.orthographicSize) = (true, 6);
        }
    }
}
