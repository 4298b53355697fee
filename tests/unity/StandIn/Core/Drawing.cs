using System;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public sealed class Gizmos
    {
        internal static readonly List<(Vector3 From, Vector3 To, Color Color)> Lines =
            new List<(Vector3, Vector3, Color)>();
        internal static readonly List<(Vector3 Center, float Radius, Color Color)> Spheres =
            new List<(Vector3, float, Color)>();

        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Lines.Add(Allowed((from, to, color)));
        public static void DrawWireSphere(Vector3 center, float radius) =>
            Spheres.Add(Allowed((center, radius, color)));

        static T Allowed<T>(T drawn) =>
            Engine.DrawingGizmos
                ? drawn
                : throw new ArgumentException("Gizmo drawing functions can only be used in OnDrawGizmos and "
                + "OnDrawGizmosSelected.");
    }

    public class Renderer : Component
    {
        public Material sharedMaterial { get; set; }
        public Bounds bounds => new Bounds(transform.position, transform.lossyScale);
    }

    public class MeshRenderer : Renderer { }

    public sealed class LineRenderer : Renderer
    {
        Vector3[] points = new Vector3[2];

        public bool useWorldSpace { get; set; } = true;
        public float widthMultiplier { get; set; } = 1;
        public int positionCount { get; set; } = 2;

        public Vector3 GetPosition(int index) => points[Within(index)];

        public void SetPosition(int index, Vector3 position)
        {
            if (points.Length < positionCount) Array.Resize(ref points, positionCount);
            points[Within(index)] = position;
        }

        int Within(int index) => Read(index) < positionCount ? index : throw new IndexOutOfRangeException();
    }

    public sealed class Shader : Object
    {
        Shader() { }

        public static Shader Find(string name) => new Shader { Name = name };
    }

    public class Material : Object
    {
        public Material(Shader shader) { }
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main =>
            GameObject.Tagged.Find(tagged => tagged.CompareTag("MainCamera"))?.GetComponent<Camera>();
        public bool orthographic { get; set; }
        public float orthographicSize { get; set; }
    }

    public sealed class Texture2D : Object
    {
        Texture2D() { }

        public static Texture2D whiteTexture => new Texture2D();
    }

    public sealed class Sprite : Object
    {
        Sprite() { }

        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) => new Sprite();
    }

    public sealed class SpriteRenderer : Renderer
    {
        public Sprite sprite { get; set; }
        public Color color { get; set; }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => Engine.Living<T>();
    }
}
