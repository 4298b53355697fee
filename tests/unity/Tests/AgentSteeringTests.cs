using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class AgentSteeringTests : AgentTest
    {
        static readonly Vector3 Goal = At(10, 1, 0);

        [SetUp]
        public void LayTheFloor() => Floor();

        [Test]
        public void ItSpeedsUpCruisesBrakesAndArrivesOnce()
        {
            NaviAgent agent = Agent(0, 0);
            agent.destination = Goal;
            Assert.AreEqual(10, agent.remainingDistance, 0.001f);
            AssertNear(At(3.5f, 0, 0), agent.desiredVelocity);
            Frames(15);
            AssertNear(At(2, 0, 0), agent.velocity, 0.01f);
            Frames(45);
            AssertNear(At(3.5f, 0, 0), agent.velocity, 0.01f);
            AssertNear(Vector3.right, agent.transform.forward, 0.01f);
            // 10 m at 3.5 m/s, and 3.5 / 8 s lost to starting and stopping.
            Assert.AreEqual(3.295f, 1 + Go(agent, Goal), 0.12f);
            Frames(30);
            AssertNear(Goal, agent.transform.position, 0.011f);
            Assert.AreEqual(new[] { "arrived" }, Events);
            Assert.IsTrue(
                agent.velocity == Vector3.zero && !agent.hasPath && agent.pathStatus == NaviPathStatus.PathComplete);
        }

        [Test]
        public void ItTurnsAtItsAngularSpeed()
        {
            NaviAgent agent = Agent(0, 0);
            agent.destination = Goal;
            Frames(31);
            Assert.AreEqual(60, Quaternion.Angle(Quaternion.identity, agent.transform.rotation), 2.1f);
        }

        [Test]
        public void ItStopsShortByItsStoppingDistance()
        {
            NaviAgent agent = Agent(0, 0);
            agent.stoppingDistance = 2;
            Go(agent, Goal);
            Frames(30);
            AssertNear(At(8, 1, 0), agent.transform.position, 0.011f);
        }

        [Test]
        public void StoppingKeepsTheDestinationAndResettingDropsIt()
        {
            NaviAgent agent = Agent(0, 0);
            agent.destination = Goal;
            Frames(60);
            agent.isStopped = true;
            Frames(40);
            Assert.IsTrue(agent.velocity == Vector3.zero && agent.hasPath);
            agent.isStopped = false;
            Frames(10);
            Assert.Greater(agent.velocity.x, 1);
            agent.ResetPath();
            Frames(40);
            Assert.IsTrue(agent.velocity == Vector3.zero && !agent.hasPath && agent.remainingDistance == 0);
            Assert.IsEmpty(Events);
        }

        [TestCase(3.5f, 8, 1f / 60)]
        [TestCase(3.5f, 8, 1f / 500)]
        [TestCase(20, 4, 1f / 60)]
        [TestCase(500, float.PositiveInfinity, 1f / 60)]
        [TestCase(30, 100, 0.33f)]
        public void ItNeverCutsAWallAtAnySpeedOrFrameRate(float speed, float acceleration, float frameTime)
        {
            Wall(3, -2, 0.02f, 12);
            Wall(6, 2, 0.02f, 12);
            NaviAgent agent = Agent(0, 0);
            (agent.speed, agent.acceleration) = (speed, acceleration);
            Go(agent, Goal, frameTime);
            AssertNear(Goal, agent.transform.position, 0.011f);
        }

        [Test]
        public void ItKeepsItsPaceRoundACorner()
        {
            Wall(5, -5, 1, 16);
            NaviAgent agent = Agent(0, 0);
            agent.destination = Goal;
            float length = agent.remainingDistance;
            Assert.Less(Go(agent, Goal), 1.05f * (length / 3.5f + 3.5f / 8));
        }

        [Test]
        public void ItReplansInTheFrameInWhichAWallMoves()
        {
            Transform wall = Wall(5, 20, 1, 4);
            NaviAgent agent = Agent(0, 0);
            agent.destination = Goal;
            Frames(10);
            Make<EachFrame>("mover").Action = () =>
            {
                _ = NaviScene.AgentWorld;
                wall.position = At(5, 1.5f, -1);
            };
            Frames(1);
            Assert.Greater(agent.steeringTarget.z, 1.4f);
        }

        [Test]
        public void ItHeadsForALaterPointAsSoonAsThatIsInSight()
        {
            Wall(3, 0, 1, 4);
            Make<NaviWaypoint>("waypoint", At(5, 1, 12));
            NaviAgent agent = Agent(0, 0);
            agent.automaticCorners = false;
            float farthest = 0;
            Go(agent, Goal, eachFrame: () => farthest = Mathf.Max(farthest, agent.transform.position.z));
            Assert.That(farthest, Is.InRange(2.5f, 5));
        }

        [Test]
        public void ADestinationSetOnEveryFrameIsChased()
        {
            NaviAgent agent = Agent(0, 0);
            Make<EachFrame>("chaser").Action = () => agent.SetDestination(At(3 + Time.time, 1, Time.time));
            Frames(300);
            AssertNear(At(8, 1, 5), agent.transform.position, 0.3f);
        }

        [Test]
        public void ItsOwnOtherAgentsAndItsTargetsCollidersDoNotBlockItButBlockOthers()
        {
            NaviAgent agent = Agent(0, 0), idler = Agent(4, 0), other = Agent(0, 9);
            Box("sword", At(0.6f, 1, 0), Vector3.one * 0.3f).transform.SetParent(agent.transform);
            agent.target = Box("tower", Goal, At(4, 2, 4)).transform;
            other.destination = Goal;
            Assert.AreEqual(10, agent.remainingDistance, 0.001f);
            Assert.Less(other.remainingDistance, Vector3.Distance(other.transform.position, Goal) - 1);
            UnityEngine.Object.Destroy(idler);
            Frames(2);
            Assert.Greater(agent.remainingDistance, 10.1f);
        }

        [Test]
        public void WhatItPicksUpStopsBlockingItAndBlocksAgainOnceDropped()
        {
            NaviAgent agent = Agent(0, 0);
            Transform crate = Box("crate", At(5, 1, 0), Vector3.one).transform;
            (agent.destination, agent.isStopped) = (Goal, true);
            Assert.Greater(agent.remainingDistance, 10.1f);
            crate.SetParent(agent.transform);
            crate.localPosition = At(2, 0, 0);
            Frames(1);
            Assert.AreEqual(10, agent.remainingDistance, 0.001f);
            crate.SetParent(null);
            RunUntil(() => agent.remainingDistance > 10.1f, most: 15);
        }

        [Test]
        public void ItsLayersDecideWhatBlocksIt()
        {
            Wall(5, 0, 1, 4).gameObject.layer = 8;
            NaviAgent ghost = Agent(0, 0);
            (ghost.obstacleLayers, ghost.destination) = (~(1 << 8), Goal);
            Assert.AreEqual(10, ghost.remainingDistance, 0.001f);
            ghost.obstacleLayers = ~0;
            Frames(1);
            Assert.Greater(ghost.remainingDistance, 11);
        }

        [Test]
        public void ItsSlabRunsFromAStepAboveItsFeetToItsHead()
        {
            Box("kerb", At(3, 0.15f, 0), At(1, 0.3f, 9));
            Transform beam = Box("beam", At(6, 2.6f, 0), At(1, 1, 9)).transform;
            NaviAgent agent = Agent(0, 0);
            (agent.destination, agent.isStopped) = (Goal, true);
            Assert.AreEqual(10, agent.remainingDistance, 0.001f);
            beam.position = At(6, 2.4f, 0);
            Frames(1);
            Assert.Greater(agent.remainingDistance, 12);
        }

        [Test]
        public void ItsSizeFollowsItsColliderAndLikeAgentsShareAProfile()
        {
            Wall(5, 3.1f, 1, 5);
            Wall(5, -3.1f, 1, 5);
            NaviAgent agent = Agent(0, 0), twin = Agent(0, 20);
            (agent.destination, agent.isStopped) = (Goal, true);
            Assert.AreEqual(10, agent.remainingDistance, 0.001f);
            Assert.AreEqual(twin.profile, agent.profile);
            agent.transform.localScale = At(1.3f, 1, 1);
            RunUntil(() => agent.remainingDistance > 14, most: 15);
        }

        [Test]
        public void WithNoRouteItGoesAsNearAsItCanSaysWhyAndGoesOnWhenTheDoorOpens()
        {
            Transform door = Wall(8, 0, 0.2f, 4, "door");
            Wall(12, 0, 0.2f, 4);
            Wall(10, 2, 4, 0.2f);
            Wall(10, -2, 4, 0.2f);
            NaviAgent agent = Agent(0, 0);
            NoRoute reported = default;
            agent.onNoRoute.AddListener(why => reported = why);
            agent.destination = Goal;
            Frames(400);
            Assert.AreEqual(NaviPathStatus.PathPartial, agent.pathStatus);
            Assert.AreEqual(2.6f, Vector3.Distance(Goal, agent.transform.position), 0.05f);
            Assert.AreSame(door.GetComponent<Collider>(), reported.Obstacle);
            Assert.AreNotEqual(NoRouteReason.None, reported.Reason);
            ExpectOneMessage("'agent'", "no route", "'door'");
            door.gameObject.SetActive(false);
            Go(agent, Goal);
            Assert.AreEqual(new[] { "no route", "arrived" }, Events);
            Assert.IsNull(agent.WhyNoRoute());
        }

        [Test]
        public void ItsRouteIsDrawnIntoALineRenderer()
        {
            Wall(5, -1, 1, 4);
            NaviAgent agent = Agent(0, 0);
            LineRenderer line = agent.routeLine = agent.gameObject.AddComponent<LineRenderer>();
            agent.destination = Goal;
            Frames(20);
            Assert.Greater(line.positionCount, 3);
            AssertNear(agent.transform.position + Vector3.down, line.GetPosition(0));
            AssertNear(Goal + Vector3.down, line.GetPosition(line.positionCount - 1));
            Go(agent, Goal);
            Frames(1);
            Assert.AreEqual(0, line.positionCount);
        }

        [Test]
        public void ADestroyedTargetGetsOneWarningAndTheAgentStops()
        {
            NaviAgent agent = Agent(0, 0);
            agent.target = Make<SphereCollider>("prey", Goal).transform;
            Frames(30);
            Object.Destroy(agent.target!.gameObject);
            Frames(60);
            Assert.IsTrue(agent.velocity == Vector3.zero && !agent.hasPath);
            ExpectOneMessage("'agent'", "destroyed");
        }

        [TestCase("destination", "not a number")]
        [TestCase("warp", "not a number")]
        [TestCase("far", "131 km")]
        [TestCase("scale", "scale of zero")]
        [TestCase("slope", "slope")]
        [TestCase("radius", "radius")]
        public void BadInputGetsOneWarningAndTheOtherAgentsGoOn(string fault, string words)
        {
            NaviAgent bad = Agent(0, 9, fault == "slope" ? AgentMotion.Walk : AgentMotion.PlaneXZ);
            bad.name = "culprit";
            Make<EachFrame>("script").Action = () =>
            {
                if (fault == "destination") Assert.IsFalse(bad.SetDestination(At(float.NaN, 0, 0)));
                if (fault == "warp") Assert.IsFalse(bad.Warp(At(0, float.PositiveInfinity, 0)));
                if (fault == "far") bad.transform.position = At(0, -1e6f, 0);
                if (fault == "scale") bad.transform.localScale = default;
                if (fault == "slope") bad.maxSlope = 90;
                if (fault == "radius") (bad.sizeFromCollider, bad.radius) = (false, float.NaN);
                bad.speed = float.NaN;
            };
            Go(Agent(0, 0), Goal);
            ExpectOneMessage("'culprit'", words);
        }

        [Test]
        public void ASecondPlayStartsClean()
        {
            Go(Agent(0, 0), Goal);
            NaviWorld first = NaviScene.AgentWorld;
            Engine.Stop();
            Assert.IsTrue(first.IsDisposed);
            Engine.Play();
            Assert.AreEqual(3.3f, Go(Agent(0, 0), Goal), 0.12f);
        }
    }
}
