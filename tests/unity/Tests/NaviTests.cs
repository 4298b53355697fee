using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class NaviTests : SceneTest
    {
        static readonly Vector3 Start = Vector3.zero, Goal = At(10, 0, 0), Corner = At(5, 0, 4);

        static Vector3 Next => Navi.GetNextPath(Start, Goal);

        static BoxCollider Wall(int layer = Water) => Box("wall", At(5, 0, 0), At(1, 2, 4), layer);

        [Test]
        public void ItTurnsAtATaggedWaypointWithNoComponentInTheScene()
        {
            Wall();
            Waypoint(Corner);
            Assert.AreEqual(Corner, Next);
            Assert.AreEqual(Goal, Navi.GetNextPath(Corner, Goal));
        }

        [Test]
        public void OnlyTheWaterLayerBlocksUntilTheMaskIsChanged()
        {
            Wall(layer: 9);
            Assert.AreEqual(Goal, Next);
            Navi.ObstacleLayers = 1 << 9;
            Assert.AreEqual(Start, Next);
        }

        [Test]
        public void TriggersBlockAsTheyWouldBlockALinecast()
        {
            Wall().isTrigger = true;
            Assert.AreEqual(Start, Next);
            Physics.queriesHitTriggers = false;
            Assert.AreEqual(Goal, Next);
            Navi.Triggers = NaviTriggers.Block;
            Assert.AreEqual(Start, Next);
        }

        [Test]
        public void TheOriginalsScratchMarkersAreNoWaypoints()
        {
            Wall();
            Waypoint(At(5, 0, 3), "Now");
            Waypoint(At(5, 0, -3), "Goal");
            Waypoint(Corner);
            Assert.AreEqual(Corner, Next);
        }

        [Test]
        public void NearTheGoalItGivesTheGoalButNotThroughAThinWall()
        {
            Assert.AreEqual(At(0.1f, 0, 0), Navi.GetNextPath(Start, At(0.1f, 0, 0)));
            Box("sheet", At(0.05f, 0, 0), At(0.01f, 2, 2), Water);
            Navi.Refresh();
            Assert.AreEqual(Start, Navi.GetNextPath(Start, At(0.1f, 0, 0)));
        }

        [Test]
        public void TheSceneIsReadAtEachFramesFirstCallAndOnRequest()
        {
            Transform wall = Wall().transform;
            Assert.AreEqual(Start, Next);
            wall.position = At(5, 0, 50);
            Assert.AreEqual(Start, Next);
            Navi.Refresh();
            Assert.AreEqual(Goal, Next);
            wall.position = At(5, 0, 0);
            Frames(1);
            Assert.AreEqual(Start, Next);
        }

        [Test]
        public void WaypointsMoveGoAndCome()
        {
            Wall();
            GameObject first = Waypoint(Corner);
            Assert.AreEqual(Corner, Next);
            first.transform.position = At(5, 0, -5);
            Frames(1);
            Assert.AreEqual(At(5, 0, -5), Next);
            first.SetActive(false);
            Frames(1);
            Assert.AreEqual(Start, Next);
            first.SetActive(true);
            first.tag = "Untagged";
            Frames(1);
            Assert.AreEqual(Start, Next);
            Object.Destroy(first);
            Waypoint(Corner);
            Assert.LessOrEqual(RunUntil(() => Next == Corner), 15);
        }

        [Test]
        public void ThereIsNoLimitOnWaypointsHopsOrLengthAndNamesMayRepeat()
        {
            for (int i = 0; i < 120; i++)
            {
                float side = i % 2 * 2 - 1;
                Box("baffle", At(10 * i + 5, 0, -495 * side), At(1, 1000, 1000), Water);
                Waypoint(At(10 * i + 5, 0, 8 * side));
            }
            var route = new List<Vector3>();
            Assert.IsTrue(Navi.GetPath(Start, At(1200, 0, 0), route));
            Assert.AreEqual(122, route.Count);
        }

        [Test]
        public void GetPathFillsTheListOrEmptiesIt()
        {
            Wall();
            var route = new List<Vector3> { Vector3.one };
            Assert.IsFalse(Navi.GetPath(Start, Goal, route));
            Assert.IsEmpty(route);
            Make<NaviWaypoint>("corner", Corner);
            Assert.IsTrue(Navi.GetPath(Start, Goal, route));
            Assert.AreEqual(new[] { Start, Corner, Goal }, route);
        }

        [Test]
        public void NoRouteNamesTheColliderInTheWay()
        {
            BoxCollider wall = Wall();
            NoRoute why = Navi.WhyNoRoute(Start, Goal)!.Value;
            Assert.AreSame(wall, why.Obstacle);
            Assert.AreEqual(
                "the start is cut off from everything, and the BoxCollider of 'wall' is in the way", why.ToString());
            Assert.IsNull(Navi.WhyNoRoute(Start, At(1, 0, 0)));
        }

        [Test]
        public void AComponentsSettingsHoldWhileItIsEnabled()
        {
            Wall();
            Waypoint(Corner).tag = "Respawn";
            Navi component = Make<Navi>("navi");
            Navi.WaypointTag = "Respawn";
            Assert.AreEqual(Corner, Next);
            component.enabled = false;
            Assert.AreEqual("Finish", Navi.WaypointTag);
            Assert.AreEqual(Start, Next);
        }

        [Test]
        public void ASceneCanBeLoadedAgainAndAnotherAdded()
        {
            for (int load = 0; load < 3; load++)
            {
                Engine.LoadScene(LoadSceneMode.Single,
                    () => { Make<Navi>("navi"); Wall(); Waypoint(Corner + Vector3.forward * load); });
                Assert.AreEqual(Corner + Vector3.forward * load, Next);
            }
            Scene extra = Engine.LoadScene(LoadSceneMode.Additive, () => Waypoint(At(5, 0, -3)));
            Assert.AreEqual(At(5, 0, -3), Next);
            Engine.UnloadScene(extra);
            Assert.AreEqual(At(5, 0, 6), Next);
        }

        [Test]
        public void QuittingFreesTheWorldAndASecondPlayStartsClean()
        {
            Wall();
            (Navi.ObstacleLayers, NaviScene.SearchDelay) = (0, 9);
            NaviWorld first = Navi.World;
            Engine.Stop();
            Assert.IsTrue(first.IsDisposed);
            Engine.Play();
            Wall();
            Assert.AreEqual(Start, Next);
            Assert.AreEqual(0.25f, NaviScene.SearchDelay);
        }

        [Test]
        public void AnUndefinedTagIsReportedOnceAndComponentsStillServe()
        {
            Navi.WaypointTag = "Nowhere";
            Wall();
            Make<NaviWaypoint>("corner", Corner);
            for (int frame = 0; frame < 40; frame++, Frames(1)) Assert.AreEqual(Corner, Next);
            ExpectOneMessage("Nowhere");
        }

        [Test]
        public void AGoalThatIsNotANumberIsReportedOnce()
        {
            for (int call = 0; call < 3; call++) Assert.AreEqual(Corner, Navi.GetNextPath(Corner, At(float.NaN, 0, 0)));
            ExpectOneMessage("`goal`");
        }

        [Test]
        public void AWarmFrameMakesNoGarbageWhileWallsAndWaypointsMove()
        {
            NaviScene.SearchDelay = 1000;
            (Transform wall, Transform waypoint) = (Wall().transform, Waypoint(Corner).transform);
            var route = new List<Vector3>();
            void Run()
            {
                for (int frame = 0; frame < 50; frame++)
                {
                    wall.SetPositionAndRotation(At(5, 0, frame * 0.01f), Quaternion.Euler(0, frame * 0.1f, 0));
                    waypoint.position = At(5, 0, 4 + frame * 0.01f);
                    Engine.RunFrame();
                    Navi.GetPath(Navi.GetNextPath(Start, Goal), Goal, route);
                }
            }
            Run();
            Assert.AreEqual(0, GarbageOf(Run));
            Assert.AreEqual(new[] { waypoint.position, Goal }, route);
        }

        [Test]
        public void APatrolThatAsksOnlyNearEachPointKeepsItsRhythm()
        {
            Wall();
            Waypoint(Corner);
            Sentry sentry = Make<Sentry>("sentry");
            Frames(740);
            Assert.That(sentry.TurnFrames, Is.EqualTo(new[] { 185, 366, 547, 728 }).Within(3));
        }

        [Test]
        public void APatrolAmongMovingWallsStaysOutOfThem()
        {
            Transform[] walls =
                { Box("near", default, At(0.4f, 2, 3), Water).transform,
                    Box("far", default, At(0.4f, 2, 3), Water).transform };
            foreach (Vector3 at in new[] { At(3, 0, 5), At(3, 0, -5), At(7, 0, 5), At(7, 0, -5) }) Waypoint(at);
            Sentry sentry = Make<Sentry>("sentry");
            sentry.AsksEveryFrame = true;
            for (int frame = 0; frame < 2400; frame++)
            {
                for (int i = 0; i < 2; i++) walls[i].position = At(3 + 4 * i, 0, 2 * Mathf.Sin(frame * 0.004f + 2 * i));
                Vector3 before = sentry.transform.position;
                Frames(1);
                // A wall may run into the sentry, but the sentry never walks into a wall.
                Assert.IsFalse(walls.Any(wall => !IsInside(wall, before) && IsInside(wall, sentry.transform.position)),
                    $"frame {frame}");
            }
            Assert.GreaterOrEqual(sentry.TurnFrames.Count, 9);
        }

        /// <summary>
        /// Paces between two posts at a fixed speed, never stopping, and asks the way when it is nearly at its last
        /// answer.
        /// </summary>
        sealed class Sentry : MonoBehaviour
        {
            const float Nearly = 0.3f, Speed = 4;

            public readonly List<int> TurnFrames = new List<int>();
            public bool AsksEveryFrame;
            Vector3 heading;

            Vector3 Post => TurnFrames.Count % 2 == 0 ? Goal : Start;

            void Update()
            {
                Vector3 here = transform.position;
                bool turns = (Post - here).magnitude < Nearly;
                if (turns) TurnFrames.Add(Time.frameCount);
                if (turns || AsksEveryFrame || (heading - here).magnitude < Nearly)
                {
                    heading = Navi.GetNextPath(here, Post);
                }
                transform.position = here + (heading - here).normalized * (Speed * Time.deltaTime);
            }
        }
    }
}
