using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    public class AgentIn3DTests : AgentTest
    {
        NaviAgent Walker(float x = 0) => Agent(x, 0, AgentMotion.Automatic);

        /// <summary>Four steps of 0.25 m, from x = 2 up to a deck that spans x = 5 to 11.</summary>
        static void Stairs()
        {
            for (int step = 1; step <= 4; step++)
            {
                Box("stair", At(step == 4 ? 8 : step + 1.5f, step * 0.125f, 0), At(step == 4 ? 6 : 1, step * 0.25f, 4));
            }
        }

        [Test]
        public void WithNoSettingTouchedItWalksAndKeepsItsFeetOnTheStairs()
        {
            Floor();
            Stairs();
            NaviAgent agent = Walker();
            void OnTheGround()
            {
                Vector3 at = agent.transform.position;
                if (Mathf.Abs(at.x - Mathf.Round(at.x)) > 0.05f)
                {
                    Assert.AreEqual(Mathf.Clamp(Mathf.FloorToInt(at.x) - 1, 0, 4) * 0.25f, at.y - 1, 0.02f, $"at {at}");
                }
            }
            Assert.Less(Go(agent, At(8, 1, 0), eachFrame: OnTheGround), 3.1f);
            AssertNear(At(8, 2, 0), agent.transform.position, 0.02f);
            Go(agent, default, eachFrame: OnTheGround);
        }

        [Test]
        public void ItFollowsATargetOverTerrain()
        {
            TerrainData data = TerrainAt(At(-4, 0, -16));
            var heights = new float[33, 33];
            for (int i = 0; i < heights.Length; i++)
            {
                heights[i / 33, i % 33] = 0.02f * Mathf.PingPong(Mathf.Max(0, i % 33 - 4), 8);
            }
            data.SetHeights(0, 0, heights);
            NaviAgent agent = Walker();
            agent.target = Make<CharacterController>("player", At(16, 1, 3)).transform;
            RunUntil(() =>
            {
                Vector3 at = agent.transform.position;
                Assert.AreEqual(0.2f * Mathf.PingPong(at.x, 8), at.y - 1, 0.03f);
                return Events.Contains("arrived");
            });
            AssertNear(At(16, 1, 3), agent.transform.position, 0.03f);
        }

        [Test]
        public void AControllerGivesItsSizeStepAndSlope()
        {
            Floor();
            Stairs();
            Box("ramp", At(-8, 0, 0), At(12, 0.1f, 4)).transform.rotation = Quaternion.Euler(0, 0, -30);
            CharacterController controller = Make<CharacterController>("hero", At(0, 1.08f, 0));
            NaviAgent agent = AgentOn(controller);
            (agent.isStopped, agent.logNoRoute) = (true, false);
            void AssertShutOutBy(System.Action change)
            {
                Frames(16);
                Assert.AreEqual(NaviPathStatus.PathComplete, agent.pathStatus);
                change();
                Frames(16);
                Assert.AreNotEqual(NaviPathStatus.PathComplete, agent.pathStatus);
            }
            agent.destination = At(8, 1, 0);
            AssertShutOutBy(() => controller.stepOffset = 0.2f);
            agent.destination = At(-12.5f, 2.7f, 0);
            AssertShutOutBy(() => controller.slopeLimit = 20);
        }

        [Test]
        public void AControllerDroppedFromAboveLandsAndClimbs()
        {
            Floor();
            Stairs();
            NaviAgent agent = AgentOn(Make<CharacterController>("hero", At(0, 4, 0)));
            Go(agent, At(8, 1, 0));
            AssertNear(At(8, 2.08f, 0), agent.transform.position, 0.03f);
        }

        [Test]
        public void ItTakesTheBridgeAndStopsAtTheEdgeWhenThatGoes()
        {
            Box("near bank", At(0, -0.5f, 0), At(6, 1, 12));
            Box("far bank", At(10, -0.5f, 0), At(6, 1, 12));
            GameObject bridge = Box("bridge", At(5, -0.5f, 4), At(4, 1, 2)).gameObject;
            NaviAgent agent = Walker();
            (agent.speed, agent.logNoRoute) = (12, false);
            void OverGround() =>
                Assert.IsTrue(Mathf.Abs(agent.transform.position.x - 5) > 1.99f
                    || (bridge.activeSelf && agent.transform.position.z > 2.99f));
            Go(agent, At(10, 0, 0), eachFrame: OverGround);
            bridge.SetActive(false);
            agent.destination = default;
            for (int frame = 0; frame < 120; frame++, Frames(1)) OverGround();
            Assert.AreEqual(new[] { "arrived", "no route" }, Events);
        }

        [Test]
        public void StandingOnALiftItGoesUpAndDownWithIt()
        {
            Transform lift = Floor(4);
            NaviAgent agent = Walker();
            for (int frame = 0; frame < 200; frame++)
            {
                lift.position = At(0, Mathf.PingPong(frame * 0.03f, 3) - 0.5f, 0);
                Frames(1);
                Assert.AreEqual(lift.position.y + 1.5f, agent.transform.position.y, 0.02f);
            }
        }

        [Test]
        public void ALadderTakesItToTheFloorAbove()
        {
            Floor();
            Box("loft", At(0, 3.9f, 0), At(8, 0.2f, 8));
            Make<NaviLink>("ladder", At(5, 0, 0)).endTransform = Make<Transform>("top", At(3, 4, 0));
            NaviAgent agent = Walker();
            Go(agent, At(0, 4, 0));
            AssertNear(At(0, 5, 0), agent.transform.position, 0.02f);
            Assert.AreEqual(new[] { "start ladder", "end ladder", "arrived" }, Events);
        }

        [Test]
        public void WithNoFloorItSaysSo()
        {
            NaviAgent agent = Walker();
            agent.destination = At(5, 1, 0);
            Frames(30);
            Assert.AreEqual(NoRouteReason.StartOffGround, agent.WhyNoRoute()!.Value.Reason);
            Assert.AreEqual(NaviPathStatus.PathInvalid, agent.pathStatus);
            ExpectOneMessage("'agent'", "no ground");
        }

        [TestCase(3.5f)]
        [TestCase(300)]
        public void ItFliesOverAWall(float speed)
        {
            Floor();
            Wall(5, 0, 0.1f, 50);
            NaviAgent agent = AgentOn(Make<SphereCollider>("drone", At(0, 1, 0)), AgentMotion.Fly);
            (agent.speed, agent.acceleration) = (speed, 3 * speed);
            Assert.Less(Go(agent, At(10, 1, 0)), 4);
            AssertNear(At(10, 1, 0), agent.transform.position, 0.02f);
        }
    }
}
