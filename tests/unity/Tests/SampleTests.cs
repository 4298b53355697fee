using System.Linq;
using NaviPathfinding.Samples;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class SampleTests : SceneTest
    {
        [SetUp]
        public void AddACamera() => Make<Camera>("camera").gameObject.tag = "MainCamera";

        static Vector3 PositionOf(string name) => GameObject.Find(name).transform.position;

        [Test]
        public void TheGuardPatrols()
        {
            Make<PatrolSample>("sample");
            Frames(2);
            Patroller guard = Object.FindAnyObjectByType<Patroller>();
            RunUntil(() => guard.Trips == 4, most: 2400);
            Assert.Greater(guard.GetComponent<LineRenderer>().positionCount, 0);
        }

        [Test]
        public void TheChaserTakesTheDoorWhenItIsOpenAndTheLongWayWhenItIsShut()
        {
            ChaseSample sample = Make<ChaseSample>("sample");
            (bool tookDoor, bool wentRound) = (false, false);
            RunUntil(most: 3600, done: () =>
            {
                Vector3 at = PositionOf("Chaser");
                tookDoor |= Mathf.Abs(at.x) < 0.2f && Mathf.Abs(at.y) < 1;
                wentRound |= Mathf.Abs(at.x) < 0.2f && Mathf.Abs(at.y) > 5;
                return tookDoor && wentRound && sample.Catches >= 4;
            });
        }

        [Test]
        public void TheMapsIslandOpensAtTheTowerAndTheLandScrolls()
        {
            Make<WorldMapSample>("sample");
            Frames(2);
            WorldMap map = Object.FindAnyObjectByType<WorldMap>();
            foreach ((string tapped, string reached) in new[] { ("Island", "Village"), ("Tower", "Tower"),
                ("Island", "Island") })
            {
                GameObject.Find(tapped).GetComponent<Button>().onClick.Invoke();
                RunUntil(() => !map.IsTravelling);
                Assert.AreEqual(reached, map.CurrentPoint!.name);
            }
            Vector3 before = PositionOf("Land");
            foreach (EventTrigger.Entry entry in GameObject.Find("Land").GetComponent<EventTrigger>().triggers)
            {
                Engine.Pointer += new Vector2(0, 25);
                entry.callback.Invoke(new BaseEventData(null));
            }
            AssertNear(before + Vector3.up * 25, PositionOf("Land"));
        }

        [Test]
        public void TheWalkerTakesTheStairsAndTheRamp()
        {
            WalkSample sample = Make<WalkSample>("sample");
            RunUntil(() => sample.Arrivals == 1);
            AssertNear(At(0, 3.08f, 0), PositionOf("Walker"), 0.03f);
            RunUntil(() => sample.Arrivals == 3);
            AssertNear(At(-10, 1.08f, 0), PositionOf("Walker"), 0.03f);
        }

        [Test]
        public void TheHordePacksRoundTheRunnerAtEachStop()
        {
            Make<HordeSample>("sample").count = 100;
            foreach (Vector3 stop in new[] { At(0, 1, 16), At(-15, 1, 0) })
            {
                RunUntil(most: 1400, seconds: 1f / 30, done: () =>
                    Engine.Living<NaviAgent>().All(agent => Vector3.Distance(agent.transform.position, stop) < 10));
            }
        }

        [Test]
        public void ThePlatformersRunnerLeapsUpToTheTowerAndBack([Values(false, true)] bool hasGravity)
        {
            PlatformerSample sample = Make<PlatformerSample>("sample");
            Frames(1);
            if (hasGravity) GameObject.Find("Runner").AddComponent<Rigidbody2D>();
            RunUntil(() => sample.Arrivals == 1);
            AssertNear(At(7, 3.5f, 0), PositionOf("Runner"), 0.1f);
            RunUntil(() => sample.Arrivals == 2);
            AssertNear(At(-7, 0.5f, 0), PositionOf("Runner"), 0.1f);
        }

        [Test]
        public void TheDroneTakesTheWindow()
        {
            FlySample sample = Make<FlySample>("sample");
            RunUntil(() => PositionOf("Drone").x > 3);
            AssertNear(At(3, 4, 2), PositionOf("Drone"), 1);
            RunUntil(() => sample.Arrivals == 2);
        }
    }
}
