#nullable enable
using UnityEngine;

namespace NaviPathfinding.Samples
{
    /// <summary>
    /// Add this to an empty object in a new scene and press Play. The chaser takes the door while it is open, and else
    /// the long way.
    /// </summary>
    public sealed class ChaseSample : MonoBehaviour
    {
        const float SecondsOpenOrShut = 4;

        Sprite square = null!;
        GameObject door = null!;

        public int Catches { get; private set; }

        void Start()
        {
            square = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 4, 4), new Vector2(0.5f, 0.5f), 4);
            var stone = new Color(0.6f, 0.6f, 0.6f);
            Make<BoxCollider2D>("Upper wall", new Vector2(0, 3), new Vector2(0.5f, 4), stone);
            Make<BoxCollider2D>("Lower wall", new Vector2(0, -3), new Vector2(0.5f, 4), stone);
            door = Make<BoxCollider2D>("Door", Vector2.zero, new Vector2(0.3f, 2), new Color(0.7f, 0.4f, 0.1f));

            GameObject runner =
                Make<CircleCollider2D>("Runner", new Vector2(6, 1), Vector2.one * 0.7f, new Color(0.2f, 0.9f, 0.3f));
            NaviAgent chaser =
                Make<CircleCollider2D>("Chaser", new Vector2(-6, 0), Vector2.one * 0.8f, new Color(1, 0.2f, 0.2f))
                    .AddComponent<NaviAgent>();
            (chaser.target, chaser.stoppingDistance) = (runner.transform, 0.9f);

            // Once caught, the runner turns up on the other side.
            chaser.onArrived.AddListener(
                () => runner.transform.position = new Vector2(++Catches % 2 == 0 ? 6 : -6, Catches % 3 - 1));

            if (Camera.main == null) return;
            Camera.main.transform.SetPositionAndRotation(new Vector3(0, 0, -10), Quaternion.identity);
            (Camera.main.orthographic, Camera.main.orthographicSize) = (true, 7);
        }

        void Update() => door.SetActive(Time.time % (2 * SecondsOpenOrShut) < SecondsOpenOrShut);

        GameObject Make<T>(string label, Vector2 position, Vector2 size, Color color) where T : Collider2D
        {
            var made = new GameObject(label);
            (made.transform.position, made.transform.localScale) = (position, new Vector3(size.x, size.y, 1));
            SpriteRenderer picture = made.AddComponent<SpriteRenderer>();
            (picture.sprite, picture.color) = (square, color);
            made.AddComponent<T>();
            return made;
        }
    }
}
