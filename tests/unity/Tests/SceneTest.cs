using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    /// <summary>
    /// Each test starts in Play mode in an empty scene, and fails on any message in the console that it did not expect.
    /// </summary>
    public abstract class SceneTest
    {
        protected const int Water = 4;

        [SetUp]
        public void EnterPlayMode()
        {
            Engine.Log.Clear();
            PlayerPrefs.DeleteAll();
            (Physics.queriesHitTriggers, Engine.PointerHeld) = (true, false);
            Engine.Play();
        }

        [TearDown]
        public void LeavePlayMode()
        {
            Engine.Stop();
            Assert.That(Engine.Log.Select(entry => entry.Message), Is.Empty);
        }

        protected static Vector3 At(float x, float y, float z) => new Vector3(x, y, z);

        protected static T Make<T>(string name, Vector3 position = default, int layer = 0) where T : Component
        {
            var thing = new GameObject(name) { layer = layer };
            thing.transform.position = position;
            return thing.TryGetComponent(out T present) ? present : thing.AddComponent<T>();
        }

        protected static BoxCollider Box(string name, Vector3 center, Vector3 size, int layer = 0)
        {
            BoxCollider box = Make<BoxCollider>(name, center, layer);
            box.transform.localScale = size;
            return box;
        }

        protected static GameObject Waypoint(Vector3 position, string name = "waypoint")
        {
            GameObject waypoint = Make<Transform>(name, position).gameObject;
            waypoint.tag = "Finish";
            return waypoint;
        }

        /// <summary>Whether a point is in what <see cref="Box"/> made, grown by a margin.</summary>
        protected static bool IsInside(Transform box, Vector3 point, float margin = 0)
        {
            Vector3 local = Quaternion.Inverse(box.rotation) * (point - box.position);
            Vector3 outside = Vector3.Max(local, -local) - box.localScale / 2;
            return Vector3.Max(outside, Vector3.zero).magnitude <= margin;
        }

        /// <summary>A cube's surface from -1 to 1, as two submeshes, of which one is of quads.</summary>
        protected static Mesh CubeMesh()
        {
            var mesh =
                new Mesh { name = "cube", subMeshCount = 2,
                    vertices = Enumerable.Range(0, 8).Select(i => At((i & 1) * 2 - 1, (i & 2) - 1, (i & 4) / 2 - 1))
                    .ToArray() };
            mesh.SetIndices(new[] { 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6 }, MeshTopology.Triangles, 0);
            mesh.SetIndices(new[] { 0, 2, 6, 4, 1, 3, 7, 5, 0, 1, 5, 4, 2, 3, 7, 6 }, MeshTopology.Quads, 1);
            return mesh;
        }

        protected static MeshCollider MeshAt(string name, Vector3 position, Mesh? mesh, int layer = 0)
        {
            MeshCollider collider = Make<MeshCollider>(name, position, layer);
            collider.sharedMesh = mesh;
            return collider;
        }

        /// <summary>32 m square and flat at 0, with room for heights up to 10 m.</summary>
        protected static TerrainData TerrainAt(Vector3 position, int layer = 0)
        {
            var data = new TerrainData { size = At(32, 10, 32) };
            Make<Terrain>("terrain", position, layer).terrainData = data;
            GameObject.Find("terrain").AddComponent<TerrainCollider>().terrainData = data;
            return data;
        }

        protected static void Frames(int count, float seconds = 1f / 60)
        {
            for (int i = 0; i < count; i++) Engine.RunFrame(seconds);
        }

        /// <summary>
        /// Runs frames until <paramref name="done"/>, which is asked after each, and returns their number.
        /// </summary>
        protected static int RunUntil(Func<bool> done, int most = 1200, float seconds = 1f / 60)
        {
            for (int frame = 1; frame <= most; frame++)
            {
                Engine.RunFrame(seconds);
                if (done()) return frame;
            }
            throw new AssertionException($"Not done in {most} frames. "
                + $"{string.Join("\n", Engine.Log.Select(entry => entry.Message))}");
        }

        /// <summary>The console holds exactly one message, which has all of these words. It is then cleared.</summary>
        protected static void ExpectOneMessage(params string[] words)
        {
            Assert.That(Engine.Log.Select(entry => entry.Message).ToArray(), Has.Length.EqualTo(1));
            foreach (string word in words) StringAssert.Contains(word, Engine.Log[0].Message);
            Engine.Log.Clear();
        }

        protected static void AssertNear(Vector3 expected, Vector3 actual, float within = 0.001f) =>
            Assert.That(Vector3.Distance(expected, actual), Is.LessThanOrEqualTo(within),
                $"Expected {expected}, but was {actual}");

        /// <summary>The bytes that this thread allocates during an action.</summary>
        protected static long GarbageOf(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
