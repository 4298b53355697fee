using System;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    public class PhysXGroundTests : PhysXTest
    {
        static readonly Mover[] Movers = (Mover[])Enum.GetValues(typeof(Mover));

        [SetUp]
        public void LayTheFloor() => Floor();

        [Test]
        public void ItTakesAKerbUpAndDownAtAnyAngle([ValueSource(nameof(Movers))] Mover mover,
            [Values(0.05f, 0.25f, 0.39f)] float height, [Values(0, 5, 14)] float aside)
        {
            Box("kerb", At(7, height / 2, 0), At(10, height, 50));
            NaviAgent agent = Agent(mover, 0, 0);
            AssertWalks(agent, At(4, height, aside));
            AssertWalks(agent, default);
        }

        [Test]
        public void ItTakesNarrowStairs(
            [ValueSource(nameof(Movers))] Mover mover, [Values(20, 60, 300)] int framesASecond)
        {
            for (int i = 0; i < 10; i++) Box("stair", At(7 + 0.3f * i, 0.1f + 0.2f * i, 0), At(10, 0.2f, 1.1f));
            Box("wall", At(7, 3, 0.65f), At(10, 6, 0.2f));
            Box("wall", At(7, 3, -0.65f), At(10, 6, 0.2f));
            NaviAgent agent = Agent(mover, 0, 2);
            AssertWalks(agent, At(8, 2, 0), framesASecond);
            AssertWalks(agent, At(-2, 0, 2), framesASecond);
        }

        [Test]
        public void ItTakesARamp([ValueSource(nameof(Movers))] Mover mover, [Values(15, 30, 43)] int degrees,
            [Values(0.5f, 3.5f)] float speed)
        {
            Quaternion tilt = Quaternion.Euler(0, 0, degrees);
            Box("ramp", At(2, 0, 0) + tilt * At(1.5f, -0.5f, 0), At(3, 1, 4)).transform.rotation = tilt;
            Vector3 top = At(2, 0, 0) + tilt * At(3, 0, 0);
            Box("deck", top + At(2, -0.1f, 0), At(4, 0.2f, 4));
            NaviAgent agent = Agent(mover, 0, 0);
            agent.speed = speed;
            AssertWalks(agent, top + At(2, 0, 0));
            AssertWalks(agent, At(-1, 0, 0));
        }

        [Test]
        public void ItPassesUnderALowLintelWithoutAPause([ValueSource(nameof(Movers))] Mover mover,
            [Values(0, 0.03f, 0.2f)] float sill, [Values(30, 45, 240)] int framesASecond)
        {
            Wall(3, 15.6f, 0.3f, 30);
            Wall(3, -15.6f, 0.3f, 30);
            Box("lintel", At(3, 2.5f + sill, 0), At(0.3f, 1, 2));
            if (sill > 0) Box("sill", At(3, sill / 2, 0), At(0.3f, sill, 2));
            NaviAgent agent = Agent(mover, 0, 0, height: 1.8f);
            agent.destination = At(6, 0, 0);
            float SecondsTo(float x) =>
                RunUntil(() => agent.transform.position.x > x, seconds: 1f / framesASecond) / (float)framesASecond;
            SecondsTo(2);
            Assert.AreEqual(2 / agent.speed, SecondsTo(4), 0.05f);
        }

        [Test]
        public void AnySpeedWorksAtAnyFrameRate([ValueSource(nameof(Movers))] Mover mover,
            [Values(0.02f, 0.2f, 3.5f, 20)] float speed, [Values(20, 240, 500)] int framesASecond)
        {
            NaviAgent agent = Agent(mover, 0, 0);
            (agent.speed, agent.acceleration) = (speed, Mathf.Max(8, 4 * speed));
            AssertWalks(agent, At(Mathf.Min(3 * speed, 25), 0, 0), framesASecond);
        }

        [Test]
        public void ItCrawlsOverAKerb([ValueSource(nameof(Movers))] Mover mover)
        {
            Box("kerb", At(5.6f, 0.125f, 0), At(10, 0.25f, 50));
            NaviAgent agent = Agent(mover, 0, 0);
            agent.speed = 0.1f;
            AssertWalks(agent, At(1.3f, 0.25f, 0), 144);
        }

        [Test]
        public void OneThatPhysicsStopsHasNoVelocityAndDoesNotArrive(
            [Values(Mover.Controller, Mover.Capsule, Mover.Box)] Mover mover)
        {
            Wall(3, 0, 1, 40).gameObject.layer = 8;
            NaviAgent agent = Agent(mover, 0, 0);
            (agent.obstacleLayers, agent.destination) = (~(1 << 8), At(2.3f, 0, 0));
            Frames(20);
            Assert.Greater(agent.velocity.x, 2);
            Frames(100);
            AssertNear(default, agent.velocity, 0.02f);
            Assert.IsEmpty(Events);
        }

        [Test]
        public void ABodyWhoseHeightIsFrozenGoesRoundAKerb()
        {
            Box("kerb", At(3, 0.1f, 0), At(1, 0.2f, 4));
            NaviAgent agent = Agent(Mover.Box, 0, 0);
            agent.GetComponent<Rigidbody>().constraints |= RigidbodyConstraints.FreezePositionY;
            AssertWalks(agent, At(6, 0, 0));
        }

        [Test]
        public void InALevelPlaneABodyIsLiftedOverWhatItIgnores([Values(Mover.Capsule, Mover.Box)] Mover mover)
        {
            Box("kerb", At(3, 0.15f, 0), At(0.05f, 0.3f, 40));
            NaviAgent agent = Agent(mover, 0, 0);
            agent.motion = AgentMotion.PlaneXZ;
            AssertWalks(agent, At(7, 0, 0));
        }

        [Test]
        public void AWalkingBodyCanStillBeThrownIntoTheAir()
        {
            NaviAgent agent = Agent(Mover.Capsule, 0, 0);
            agent.destination = At(20, 0, 0);
            Frames(30);
            agent.GetComponent<Rigidbody>().Speed.y = 4;
            Frames(25);
            // v * v / 2g
            Assert.AreEqual(0.8f, agent.transform.position.y, 0.06f);
        }

        [Test]
        public void AControllerThatIsWarpedByWhatItHitsStaysWhereItWasPut()
        {
            Wall(3, 0, 1, 40).gameObject.layer = 8;
            NaviAgent agent = Agent(Mover.Controller, 0, 0);
            (agent.obstacleLayers, agent.destination) = (~(1 << 8), At(6, 0, 0));
            Frames(90);
            CharacterController controller = agent.GetComponent<CharacterController>();
            controller.Hit = () => agent.Warp(At(-9, 0, 0));
            Frames(1);
            AssertNear(At(-9, 0, 0), agent.transform.position);
            Assert.AreEqual(Vector3.zero, agent.velocity);
        }

        [Test]
        public void AControllersSettingsAreLeftAsTheyWere()
        {
            Box("lintel", At(3, 2.5f, 0), At(0.3f, 1, 60));
            NaviAgent agent = Agent(Mover.Controller, 0, 0, height: 1.8f);
            AssertWalks(agent, At(6, 0, 0));
            CharacterController controller = agent.GetComponent<CharacterController>();
            Assert.AreEqual((0.4f, 0.001f), (controller.stepOffset, controller.minMoveDistance));
        }
    }
}
