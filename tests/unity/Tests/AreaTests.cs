using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class AreaTests : AgentTest
    {
        const int Mud = 3, Fire = 4;

        static NaviArea Area(Component collider, int area, int order = 0)
        {
            NaviArea made = collider.gameObject.AddComponent<NaviArea>();
            (made.area, made.order) = (area, order);
            return made;
        }

        static NaviAgent Priced(NaviAgent agent)
        {
            agent.SetAreaCost(Mud, 5);
            (agent.areaMask, agent.logNoRoute) = (~(1 << Fire), false);
            return agent;
        }

        static float CostOf(NaviAgent agent, Vector3 from, Vector3 to)
        {
            Frames(1);
            RouteOutcome outcome = NaviScene.AgentWorld.Next(from, to, agent.profile).Outcome;
            return outcome.Status == RouteStatus.Found ? outcome.Cost : float.PositiveInfinity;
        }

        [Test]
        public void AnAreaBlocksNothingAndEachChangeCountsInTheNextFrame([Values(false, true)] bool isTrigger)
        {
            Floor();
            NaviAgent agent = Priced(Agent(-20, 0, AgentMotion.Walk));
            float Cost() => CostOf(agent, At(-5, 0, 0), At(5, 0, 0));
            Assert.AreEqual(10, Cost(), 0.01);
            BoxCollider river = Box("river", default, At(2, 2, 80));
            river.isTrigger = isTrigger;
            NaviArea area = Area(river, Mud);
            Assert.AreEqual(18, Cost(), 0.01);
            area.area = Fire;
            Assert.AreEqual(float.PositiveInfinity, Cost());
            area.enabled = false;
            Assert.AreEqual(10, Cost(), 0.01);
            area.enabled = true;
            river.transform.position = At(10, 0, 0);
            Assert.AreEqual(10, Cost(), 0.01);
            river.transform.position = default;
            (area.area, river.enabled) = (Mud, true);
            UnityEngine.Object.DestroyImmediate(area);
            Assert.AreEqual(isTrigger ? 10 : float.PositiveInfinity, Cost(), 0.01);
        }

        [Test]
        public void TheHighestOrderCountsWhicheverCameFirst()
        {
            Floor();
            NaviAgent agent = Priced(Agent(-20, 0, AgentMotion.Walk));
            NaviArea bridge = Area(Box("bridge", default, At(4, 2, 2)), 0, order: 1);
            Frames(1);
            Area(Box("river", default, At(2, 2, 80)), Mud);
            Assert.AreEqual(10, CostOf(agent, At(-5, 0, 0), At(5, 0, 0)), 0.01);
            bridge.order = -1;
            Assert.AreEqual(18, CostOf(agent, At(-5, 0, 0), At(5, 0, 0)), 0.01);
        }

        [Test]
        public void AnAgentGoesRoundARoundFireIn2D()
        {
            CircleCollider2D fire = Make<CircleCollider2D>("fire");
            (fire.radius, fire.isTrigger) = (2, true);
            Area(fire, Fire);
            NaviAgent agent = Priced(AgentOn(Make<CircleCollider2D>("agent", At(-6, 0.1f, 0))));
            Go(agent, At(6, 0, 0), eachFrame: () => Assert.GreaterOrEqual(agent.transform.position.magnitude, 2));
        }

        [Test]
        public void TerrainPaintIsPricedAndFollowed()
        {
            TerrainData data = TerrainAt(default);
            void Paint(int columns)
            {
                var weights = new float[16, 16, 2];
                for (int i = 0; i < 256; i++) weights[i / 16, i % 16, i % 16 >= 6 && i % 16 < 6 + columns ? 1 : 0] = 1;
                data.SetAlphamaps(0, 0, weights);
            }
            Paint(1);
            NaviTerrainAreas areas = GameObject.Find("terrain").AddComponent<NaviTerrainAreas>();
            areas.layerAreas = new[] { 0, Mud };
            NaviAgent agent = Priced(Agent(2, 2, AgentMotion.Walk));
            float Cost() => CostOf(agent, At(8, 0, 16), At(20, 0, 16));
            Assert.AreEqual(20, Cost(), 0.02);
            Paint(2);
            Assert.AreEqual(28, Cost(), 0.02);
            areas.layerAreas[1] = 0;
            Assert.AreEqual(12, Cost(), 0.02);
        }

        [Test]
        public void AWalkerJumpsAGapInAnArcOnlyIfItMay([Values(false, true)] bool hasController)
        {
            Box("near", At(-4, -0.5f, 0), At(6, 1, 6));
            Box("far", At(4, -0.5f, 0), At(6, 1, 6));
            NaviAgent agent = hasController
                ? AgentOn(Make<CharacterController>("agent", At(-4, 1.08f, 0))) : Agent(-4, 0, AgentMotion.Walk);
            (agent.logNoRoute, agent.destination) = (false, At(4, 0, 0));
            Assert.AreEqual(NaviPathStatus.PathPartial, agent.pathStatus);
            agent.jumpDistance = 2.5f;
            agent.onLeapStarted.AddListener(leap => Events.Add("start " + leap));
            agent.onLeapEnded.AddListener(leap => Events.Add("end " + leap));
            float highest = 0;
            Go(agent, At(4, 0, 0), eachFrame: () =>
            {
                highest = Math.Max(highest, agent.transform.position.y);
                if (Math.Abs(agent.transform.position.x) < 0.8f) Assert.AreEqual(NaviLeap.Jump, agent.currentLeap);
            });
            Assert.AreEqual(new[] { "start Jump", "end Jump", "arrived" }, Events);
            Assert.Greater(highest, 1.2f);
        }

        [Test]
        public void AScriptCanMakeTheLeapItself()
        {
            Box("ledge", At(-3, -0.5f, 0), At(6, 1, 6));
            Box("ground", At(0, -2.5f, 0), At(20, 1, 6));
            NaviAgent agent = Agent(-4, 0, AgentMotion.Walk);
            (agent.dropHeight, agent.autoTraverseOffMeshLink, agent.destination) = (3, false, At(5, -2, 0));
            RunUntil(() => agent.currentLeap == NaviLeap.Drop);
            Frames(30);
            Assert.AreEqual(1, agent.transform.position.y, 0.01);
            agent.CompleteOffMeshLink();
            RunUntil(() => Events.Contains("arrived"));
            AssertNear(At(5, -1, 0), agent.transform.position, 0.05f);
        }

        [Test]
        public void TheQuestionsAreAnsweredSinglyInBatchesAndForAnAgent()
        {
            Floor();
            Wall(5, 0, 1, 10);
            NaviAgent agent = Agent(0, 0, AgentMotion.Walk);
            (ProfileId id, NaviWorld world) = (agent.profile, NaviScene.AgentWorld);
            Vector3[] points = { At(7, 0, 0), At(-9, 0, 0), At(90, 0, 0) };
            NaviQuestion[] questions =
            {
                NaviQuestion.Ray(default, At(9, 0, 0), id), NaviQuestion.Edge(default, 9, id),
                NaviQuestion.Sample(At(4.6f, 0, 0), 2, id), NaviQuestion.Cheapest(Vector3.zero, id),
                NaviQuestion.Reach(Vector3.zero, points[2], id),
            };
            var found = new NaviFinding[questions.Length];
            world.AskBatch(questions, found, points);
            Assert.AreEqual(questions.Select(question => world.Ask(question, points)), found);
            foreach (NaviFinding wall in found.Take(3)) AssertNear(At(4, 0, 0), wall.Point, 0.2f);
            Assert.IsTrue(found[0].IsBlocked && found[0].Normal.x < -0.99f && !found[0].Obstacle.IsNull);
            Assert.AreEqual((1, false), (found[3].Goal, found[4].IsFound));
            var costs = new float[3];
            world.Costs(Vector3.zero, points, costs, id);
            Assert.That(costs[0] > 12 && costs[1] == 9 && float.IsInfinity(costs[2]));
            Assert.That(world.Range(Vector3.zero, 3, id).Single().Select(point => point.magnitude), Is.All.EqualTo(3).Within(0.01));
            StringAssert.Contains("goals", Assert.Catch<ArgumentException>(() => world.Ask(questions[3])).Message);

            Assert.AreEqual((1, points[1]), (agent.GoToCheapest(points), agent.destination));
            Assert.That(agent.Wander(3, seed: 1) && agent.destination.magnitude <= 3);
            Vector3[] threat = { At(-3, 0, 0) };
            Assert.That(agent.Flee(threat, 3) && agent.destination.x > 2);
            Assert.That(agent.Hide(threat, 20) && agent.destination.x > 4.5f);
        }

        [Test]
        public void ASceneScriptHasTheAreasAndTheLeaps()
        {
            Floor();
            Area(Box("river", default, At(2, 2, 80)), Mud);
            NaviAgent agent = Priced(Agent(-5, 0, AgentMotion.Walk));
            (agent.jumpDistance, agent.destination) = (2, At(5, 0, 0));
            string path = Path.GetTempFileName();
            agent.WriteSceneScript(path);
            string script = File.ReadAllText(path).Replace(" ", "");
            File.Delete(path);
            Assert.That(script.Contains("\"area\":3") && script.Contains("\"jump\":2"), script);
        }
    }
}
