using System.Linq;
using NUnit.Framework;
using Unity.Profiling;
using UnityEngine;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class CrowdTests : AgentTest
    {
        static float Closest(NaviAgent[] agents) =>
            agents.SelectMany((a, i) => agents.Take(i)
                .Select(b => Vector3.Distance(a.transform.position, b.transform.position))).Min();

        NaviAgent[] Twenty(AgentMotion motion) =>
            Enumerable.Range(0, 20).Select(i => Agent(-3 - i / 5 * 1.3f, i % 5 * 1.3f - 2.6f, motion)).ToArray();

        /// <summary>Returns the least distance between any two on the way.</summary>
        float RunUntilAllArrive(NaviAgent[] agents)
        {
            (Vector3[] before, float closest) =
                (agents.Select(agent => agent.transform.position).ToArray(), float.MaxValue);
            RunUntil(most: 1800, done: () =>
            {
                for (int i = 0; i < agents.Length; i++)
                {
                    AssertClear(before[i], before[i] = agents[i].transform.position);
                }
                closest = Mathf.Min(closest, Closest(agents));
                return Events.Count == agents.Length;
            });
            return closest;
        }

        [TestCase(AgentMotion.PlaneXZ)]
        [TestCase(AgentMotion.Walk)]
        public void TwentyGetThroughOneDoorwayToOneSpotAndComeToRest(AgentMotion motion)
        {
            Floor();
            Wall(0, 10.7f, 0.3f, 20);
            Wall(0, -10.7f, 0.3f, 20);
            NaviAgent[] agents = Twenty(motion);
            foreach (NaviAgent agent in agents) agent.destination = At(8, 1, 0);
            Assert.Greater(RunUntilAllArrive(agents), 0.6f);
            Frames(240);
            Assert.IsTrue(agents.All(agent => agent.transform.position.x > 1 && agent.velocity.magnitude < 0.01f));
            Assert.Greater(Closest(agents), 0.95f);
            Assert.AreEqual(Enumerable.Repeat("arrived", 20), Events);
        }

        [Test]
        public void TwoCrowdsPassThroughOneDoorwayFromBothSides()
        {
            Wall(0, 10.7f, 0.3f, 20);
            Wall(0, -10.7f, 0.3f, 20);
            NaviAgent[] agents = Twenty(AgentMotion.PlaneXZ);
            for (int i = 0; i < 20; i++)
            {
                Vector3 at = Vector3.Scale(agents[i].transform.position, At(i % 2 * 2 - 1, 1, 1));
                agents[i].Warp(at);
                agents[i].destination = Vector3.Scale(at, At(-2, 1, 2));
            }
            Assert.Greater(RunUntilAllArrive(agents), 0.25f);
        }

        [Test]
        public void TwoThatMeetHeadOnStepPastEachOther()
        {
            NaviAgent[] agents = { Agent(-5, 0), Agent(5, 0) };
            (agents[0].destination, agents[1].destination) = (At(5, 1, 0), At(-5, 1, 0));
            Assert.Greater(RunUntilAllArrive(agents), 0.85f);
        }

        [Test]
        public void AgentsInOnePlaceComeApartButNotThroughAWallOrAcrossFloors()
        {
            Wall(0.52f, 0, 0.02f, 30);
            NaviAgent[] agents = { Agent(0, 0), Agent(0, 0), Agent(0, 0) };
            NaviAgent upstairs = Agent(0, 0);
            upstairs.Warp(At(0, 5, 0));
            Frames(120);
            Assert.Greater(Closest(agents), 0.95f);
            Assert.IsTrue(agents.All(agent => agent.transform.position.x < 0.02f));
            Assert.AreEqual(At(0, 5, 0), upstairs.transform.position);
        }

        [Test]
        public void AFrameIsOneBatchCallAndMakesNoGarbage()
        {
            Floor();
            Transform wall = Wall(0, 0, 1, 4), prey = Make<SphereCollider>("prey", At(200, 1, 0)).transform;
            foreach (NaviAgent agent in Twenty(AgentMotion.PlaneXZ)) agent.target = prey;
            Make<EachFrame>("mover").Action = () => wall.position = At(0, 1.5f, Mathf.Sin(Time.time));
            Make<NaviLink>("link", At(0, 0, 20)).endTransform = Make<NaviWaypoint>("end", At(0, 0, 22)).transform;
            Frames(40);
            int before = ProfilerMarker.TotalOf("Navi.StepBatch").Count;
            Assert.AreEqual(0, GarbageOf(() => Frames(100)));
            Assert.AreEqual(before + 100, ProfilerMarker.TotalOf("Navi.StepBatch").Count);
        }

        [Test]
        public void ListenersMayThrowDestroyAndSpawn()
        {
            NaviAgent[] agents = { Agent(0, 0), Agent(0, 3), Agent(0, 6), Agent(0, 9) };
            foreach (NaviAgent agent in agents) agent.destination = agent.transform.position + Vector3.right;
            agents[0].onArrived.AddListener(() => throw new System.InvalidOperationException("a listener's fault"));
            agents[1].onArrived.AddListener(() => Object.DestroyImmediate(agents[2].gameObject));
            agents[1].onArrived.AddListener(() => Agent(0, 20).SetDestination(At(1, 1, 20)));
            Frames(120);
            Assert.AreEqual(4, Events.Count);
            ExpectOneMessage("a listener's fault");
        }

        [Test]
        public void AgentsOutliveASceneLoad()
        {
            NaviAgent keeper = Agent(0, 0);
            Object.DontDestroyOnLoad(keeper.gameObject);
            Agent(0, 5).destination = At(9, 1, 5);
            Frames(5);
            Engine.LoadScene(UnityEngine.SceneManagement.LoadSceneMode.Single, () => Wall(5, 0, 1, 4));
            Go(keeper, At(10, 1, 0));
        }
    }
}
