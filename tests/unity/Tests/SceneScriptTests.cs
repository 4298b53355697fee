using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    [SetCulture("de-DE")]
    public class SceneScriptTests : AgentTest
    {
        /// <summary>
        /// Has replay run what <paramref name="write"/> writes. Its route must be the live one, bit for bit.
        /// </summary>
        static string AssertReplays(Action<string> write, NaviWorld world, NaviQuery query)
        {
            string path = Path.GetTempFileName();
            write(path);
            string script = File.ReadAllText(path);
            using Process replay =
                Process.Start(new ProcessStartInfo(Environment.GetEnvironmentVariable("NAVI_REPLAY"),
                    $"\"{path}\"") { RedirectStandardOutput = true, UseShellExecute = false });
            string answers = replay.StandardOutput.ReadToEnd();
            replay.WaitForExit();
            File.Delete(path);
            Assert.AreEqual(0, replay.ExitCode);

            var live = new List<Vector3>();
            world.Path(query, live);
            Assert.Greater(live.Count, 2, "The scene should bend the route.");
            IEnumerable<float> replayed =
                Regex.Matches(Regex.Match(answers, @"""points"":\s*\[(.*?\])\]").Groups[1].Value, @"[-+\d.e]+")
                .Select(number => float.Parse(number.Value, CultureInfo.InvariantCulture));
            Assert.AreEqual(
                live.SelectMany(point => new[] { point.x, point.y, point.z }).ToArray(), replayed.ToArray());
            return script;
        }

        static string AssertReplays(NaviAgent agent, Vector3 from) =>
            AssertReplays(agent.WriteSceneScript, NaviScene.AgentWorld,
                new NaviQuery(from, agent.destination, agent.profile, partial: true));

        static void ScatterEvery3DShape(int layer)
        {
            Box("a \"quoted\"\\ 壁\n", At(3, 1, 0.3f), At(0.7f, 3, 3.1f), layer).transform.rotation =
                Quaternion.Euler(3, 17, 0);
            Make<SphereCollider>("ball", At(6, 1, 2), layer).radius = 1.1f;
            Make<CapsuleCollider>("post", At(6, 1, -2), layer).height = 3;
            Box("open door", At(1.5f, 1, 0), At(0.1f, 9, 90), layer).enabled = false;
            foreach (bool convex in new[] { false, true })
            {
                MeshCollider scaled = MeshAt("rock", At(9, 1, convex ? 1.5f : -1.5f), CubeMesh(), layer),
                    sheared = MeshAt("rock", default, scaled.sharedMesh, layer);
                (scaled.convex, sheared.convex, scaled.transform.localScale) = (convex, convex, At(-0.6f, 1, 1.2f));
                sheared.transform.SetParent(scaled.transform, false);
                (sheared.transform.localPosition, sheared.transform.localRotation) =
                    (At(-4, 0, 0), Quaternion.Euler(0, 30, 0));
            }
            TerrainAt(At(-8, 0, -16), layer).SetHoles(3, 5, new[,] { { false, false } });
        }

        [Test]
        public void NavisWorldReplaysWithItsTiesSettledAlike()
        {
            ScatterEvery3DShape(Water);
            foreach (float z in new[] { 9f, -9f }) Waypoint(At(7, 1, z));
            (Vector3 from, Vector3 to) = (At(0, 1, 0), At(14, 1, 0));
            string script =
                AssertReplays(path => Navi.WriteSceneScript(path, from, to), Navi.World, new NaviQuery(from, to));
            StringAssert.Contains("\"holes\":[[3,5],[4,5]]", script);
        }

        [TestCase(AgentMotion.PlaneXZ)]
        [TestCase(AgentMotion.Walk)]
        [TestCase(AgentMotion.Fly)]
        public void AnAgentsWorldReplaysWithItsProfileLinksAndTarget(AgentMotion motion)
        {
            ScatterEvery3DShape(0);
            Make<NaviLink>("link", At(0, 0, 5)).endTransform = Make<NaviWaypoint>("end", At(14, 0, 5)).transform;
            NaviAgent agent = AgentOn(Make<Transform>("agent", At(0, motion == AgentMotion.Fly ? 1 : 0, 0)), motion);
            (agent.target, agent.areaMask, agent.isStopped) =
                (Box("chest", At(15, 1, 0), Vector3.one).transform, ~2, true);
            agent.SetAreaCost(0, 1.5f);
            StringAssert.Contains("\"ignore\":[\"chest #", AssertReplays(agent, agent.transform.position));
        }

        [Test]
        public void A2DWorldReplays()
        {
            Make<BoxCollider2D>("crate", At(2, 0.2f, 0)).edgeRadius = 0.1f;
            Make<CircleCollider2D>("barrel", At(4, -0.9f, 0));
            Make<CapsuleCollider2D>("statue", At(6, 0, 0)).transform.rotation = Quaternion.Euler(0, 0, 20);
            Make<EdgeCollider2D>("fence", At(8, 0, 0));
            NaviAgent agent = AgentOn(Make<CircleCollider2D>("agent"));
            agent.destination = At(10, 0, 0);
            AssertReplays(agent, default);
        }
    }
}
