#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding.Samples
{
    /// <summary>Walks to a post and back, asking the way on every frame, and shows its route.</summary>
    public sealed class Patroller : MonoBehaviour
    {
        public Vector3 farPost;
        public float speed = 4;

        readonly List<Vector3> route = new List<Vector3>();
        LineRenderer line = null!;
        Vector3 home;

        public int Trips { get; private set; }

        void Start()
        {
            home = transform.position;
            line = gameObject.AddComponent<LineRenderer>();
            (line.widthMultiplier, line.sharedMaterial) = (0.08f, new Material(Shader.Find("Sprites/Default")));
        }

        void Update()
        {
            Vector3 post = Trips % 2 == 0 ? farPost : home;
            Vector3 next = Navi.GetNextPath(transform.position, post);
            transform.position = Vector3.MoveTowards(transform.position, next, speed * Time.deltaTime);
            if (transform.position == post) Trips++;

            Navi.GetPath(transform.position, post, route);
            line.positionCount = route.Count;
            for (int i = 0; i < route.Count; i++) line.SetPosition(i, route[i]);
        }
    }
}
