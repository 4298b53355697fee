using System.Linq;
using NUnit.Framework;
using Unity.Collections;
using UnityEngine;
using UnityEngine.UI;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    /// <summary>What users wrote and saved for the last release.</summary>
    public class ReleasedTests : AgentTest
    {
        [Test]
        public void ItsScriptsThatSteerForThemselvesGoRoundAWall()
        {
            Transform wall = Box("wall", At(5, 0, 0), At(1, 2, 4), Water).transform;
            Transform goal = Make<Transform>("goal", At(10, 0, 0));
            Waypoint(At(5, 0, 4));
            var chaser = Make<Released.Chaser>("chaser");
            var walker = Make<Released.Walker>("walker");
            chaser.goal = walker.goal = goal;
            Transform[] both = { chaser.transform, walker.transform };
            RunUntil(() =>
            {
                Assert.IsFalse(both.Any(one => IsInside(wall, one.position)));
                return both.All(one => one.position == goal.position);
            });
        }

        [Test]
        public void ItsCourierDelivers()
        {
            Floor();
            Wall(5, 0, 1, 4);
            NaviAgent agent = Agent(0, 0, AgentMotion.Automatic);
            agent.gameObject.AddComponent<Released.Courier>().depot = Make<Transform>("depot", At(10, 0, 0));
            RunUntil(() => Engine.Log.Count > 0);
            ExpectOneMessage("Delivered");
            AssertNear(At(10, 1, 0), agent.transform.position, 0.1f);
        }

        [Test]
        public void ItsOwnWorldAndItsJobTurnAtTheEndOfAWall()
        {
            Wall(5, 0, 1, 4);
            NaviAgent agent = Agent(0, 0);
            var job = new Released.HeadForGoal { profile = agent.profile, goal = At(10, 1, 0) };
            (job.world, job.points) = (NaviScene.AgentWorld.QueryHandle, new NativeArray<Vector3>(1, Allocator.Temp));
            job.Execute(0);
            foreach (Vector3 turn in new[] { job.points[0], Released.OwnWorld.FirstTurn() })
            {
                AssertNear(At(4.3f, 0, 2.4f), At(turn.x, 0, Mathf.Abs(turn.z)), 0.2f);
            }
            job.points.Dispose();
        }

        [Test]
        public void ItsSavedWorldMapOpensAtTheSavedPoint()
        {
            PlayerPrefs.SetInt("CurrentMapPoint", 40);
            var image = new GameObject("image", typeof(RectTransform)).AddComponent<Image>();
            WorldMapPoint[] points = new[] { 7, 40, 2 }.Select(index =>
            {
                var point = Make<WorldMapPoint>($"point {index}", At(index, 0, 0));
                point.SetPointIndex(index);
                return point;
            }).ToArray();
            for (int i = 0; i < points.Length; i++) points[i].GetGroundPoints().Add(points[(i + 1) % points.Length]);
            var map = Make<WorldMap>("map");
            map.Configure(image, new GameObject("character"), points);
            Assert.AreSame(points[1], map.CurrentPoint);
        }
    }
}
