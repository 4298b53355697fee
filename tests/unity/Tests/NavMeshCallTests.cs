using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    /// <summary>The static calls that NavMesh has. No scene here has an agent, unless the test says so.</summary>
    public class NavMeshCallTests : AgentTest
    {
        const int Mud = 3;

        static NaviArea Volume(int area, Vector3 center, Vector3 size)
        {
            NaviArea volume = Make<NaviArea>("volume", center);
            (volume.area, volume.size) = (area, size);
            return volume;
        }

        static float LengthOf(NaviPath path) => path.corners.Zip(path.corners.Skip(1), Vector3.Distance).Sum();

        [Test]
        public void ASampleIsTheNearestGroundWithinTheDistance()
        {
            Floor(20);
            Wall(5, 0, 1, 8);
            Assert.IsTrue(Navi.SamplePosition(At(1, 3, 2), out NaviHit hit, 4, Navi.AllAreas));
            AssertNear(At(1, 0, 2), hit.position);
            Assert.AreEqual((true, 1), (hit.hit, hit.mask));
            Assert.AreEqual(3, hit.distance, 0.001f);

            Assert.IsTrue(Navi.SamplePosition(At(4.8f, 0, 0), out hit, 2, Navi.AllAreas));
            AssertNear(At(4, 0, 0), hit.position, 0.15f);
            Assert.IsTrue(Navi.SamplePosition(At(-40, 0, 0), out hit, float.PositiveInfinity, -1));
            Assert.AreEqual(-9.75f, hit.position.x, 0.4f);

            Assert.IsFalse(Navi.SamplePosition(At(1, 3, 2), out hit, 2, Navi.AllAreas));
            Assert.IsTrue(float.IsInfinity(hit.position.x) && !hit.hit);
        }

        [Test]
        public void ASampleHeedsItsMaskAndTellsTheArea()
        {
            Floor();
            Assert.IsFalse(Navi.SamplePosition(default, out NaviHit hit, 9, 1 << Mud));
            Volume(Mud, At(6, 0, 0), At(4, 2, 4));
            Assert.IsTrue(Navi.SamplePosition(default, out hit, 9, 1 << Mud));
            AssertNear(At(4, 0, 0), hit.position, 0.05f);
            Assert.AreEqual(1 << Mud, hit.mask);
            Assert.IsTrue(Navi.SamplePosition(At(7.5f, 0, 0), out hit, 9, 1));
            AssertNear(At(8, 0, 0), hit.position, 0.05f);
        }

        [Test]
        public void ARayIsClearOverOpenGroundFromFeetOrPivots([Values(0, 1)] float height)
        {
            Floor();
            Assert.IsFalse(Navi.Raycast(At(0, height, 0), At(9, height, 3), out NaviHit hit, Navi.AllAreas));
            AssertNear(At(9, 0, 3), hit.position);
            Assert.AreEqual((false, 1), (hit.hit, hit.mask));
        }

        [Test]
        public void ARayStopsAtAWallADropAndAClosedArea()
        {
            Floor(20);
            Wall(5, 0, 1, 4);
            Volume(Mud, At(0, 0, 6), At(4, 2, 2));
            Assert.IsTrue(Navi.Raycast(default, At(5, 1.5f, 0), out NaviHit hit, Navi.AllAreas));
            AssertNear(At(4, 0, 0), hit.position, 0.15f);
            AssertNear(At(-1, 0, 0), hit.normal, 0.01f);
            Assert.AreEqual(0, hit.mask);
            Assert.IsTrue(Navi.Raycast(default, At(-15, 0, 0), out hit, Navi.AllAreas));
            Assert.IsFalse(Navi.Raycast(default, At(0, 0, 9), out hit, Navi.AllAreas));
            Assert.IsTrue(Navi.Raycast(default, At(0, 0, 5.2f), out hit, ~(1 << Mud)));
            Assert.AreEqual(1 << Mud, hit.mask);
            Assert.IsTrue(Navi.Raycast(At(99, 0, 0), At(98, 0, 0), out hit, Navi.AllAreas));
        }

        [Test]
        public void ARayReachesSomeoneWhoLeansOnAWall()
        {
            Floor();
            Wall(5, 0, 1, 4);
            Assert.IsFalse(Navi.Raycast(default, At(4.3f, 1, 0), out _, Navi.AllAreas));
            Assert.IsTrue(Navi.Raycast(default, At(5.7f, 1, 0), out _, Navi.AllAreas));
        }

        [Test]
        public void ARayBetweenTwoCharactersMeetsNeither([Values("controller", "capsule", "body")] string kind)
        {
            Floor();
            Transform Character(float x)
            {
                if (kind == "controller") return Make<CharacterController>(kind, At(x, 1, 0)).transform;
                if (kind == "body") return Box(kind, At(x, 1, 0), At(1, 2, 1)).gameObject.AddComponent<Rigidbody>().transform;
                CapsuleCollider capsule = Make<CapsuleCollider>(kind, At(x, 1, 0));
                capsule.height = 2;
                return capsule.transform;
            }
            (Transform guard, Transform thief) = (Character(0), Character(9));
            Assert.IsFalse(Navi.Raycast(guard.position, thief.position, out _, Navi.AllAreas));
            Wall(5, 0, 1, 4).gameObject.AddComponent<NaviObstacle>();
            Assert.IsTrue(Navi.Raycast(guard.position, thief.position, out _, Navi.AllAreas));
        }

        [Test]
        public void APlayerInADoorIsNoPartOfTheLevelButAPlayersDeckIs()
        {
            Floor().gameObject.tag = "Player";
            Box("player", At(5, 1, 0), At(1, 2, 1)).gameObject.tag = "Player";
            Assert.IsFalse(Navi.Raycast(default, At(9, 0, 0), out _, Navi.AllAreas));
        }

        [Test]
        public void TheClosestEdgeHasItsDistanceAndNormal()
        {
            Floor();
            Wall(5, 0, 1, 8);
            Assert.IsTrue(Navi.FindClosestEdge(At(1, 0, 0), out NaviHit hit, Navi.AllAreas));
            Assert.AreEqual(3, hit.distance, 0.15f);
            AssertNear(At(-1, 0, 0), hit.normal, 0.01f);
        }

        [Test]
        public void APathIsCompletePartialOrInvalid()
        {
            Floor(20);
            Wall(5, 0, 1, 8);
            Box("island", At(20, -0.5f, 0), At(6, 1, 6));
            var path = new NaviPath();
            Assert.AreEqual((NaviPathStatus.PathInvalid, 0), (path.status, path.corners.Length));

            Assert.IsTrue(Navi.CalculatePath(At(0, 1, 0), At(8, 1, 0), Navi.AllAreas, path));
            Assert.AreEqual(NaviPathStatus.PathComplete, path.status);
            AssertNear(default, path.corners[0]);
            AssertNear(At(8, 0, 0), path.corners[^1]);
            Assert.AreEqual(13, LengthOf(path), 0.5f);
            var two = new Vector3[2];
            Assert.AreEqual(2, path.GetCornersNonAlloc(two));
            CollectionAssert.AreEqual(path.corners.Take(2), two);

            Assert.IsTrue(Navi.CalculatePath(default, At(20, 0, 0), Navi.AllAreas, path));
            Assert.AreEqual(NaviPathStatus.PathPartial, path.status);
            Assert.IsFalse(Navi.CalculatePath(default, At(-50, 0, 0), Navi.AllAreas, path));
            Assert.AreEqual((NaviPathStatus.PathInvalid, 0), (path.status, path.corners.Length));
        }

        [Test]
        public void EachCallSeesWhatWasMadeInItsFrame([Values(0, 1, 2, 3)] int call)
        {
            NaviScene.SearchDelay = 1000;
            Make<BoxCollider>("floor", At(0, -0.5f, 0)).size = At(40, 1, 40);
            var path = new NaviPath();
            bool SeesWall() => call switch
            {
                0 => !Navi.SamplePosition(At(5, 0, 0), out _, 0.2f, -1),
                1 => Navi.Raycast(default, At(9, 0, 0), out _, -1),
                2 => Navi.FindClosestEdge(default, out NaviHit hit, -1) && hit.distance < 5,
                _ => Navi.CalculatePath(default, At(9, 0, 0), -1, path) && LengthOf(path) > 10,
            };
            Assert.IsFalse(SeesWall());
            Make<BoxCollider>("wall", At(5, 1.5f, 0)).size = At(1, 3, 8);
            Assert.IsTrue(SeesWall());
        }

        [Test]
        public void WarmCallsMakeNoGarbage()
        {
            Floor();
            Wall(5, 0, 1, 8);
            Make<CharacterController>("player", At(-4, 1, 0));
            var path = new NaviPath();
            void Ask()
            {
                Navi.SamplePosition(At(5, 0, 0), out _, 3, Navi.AllAreas);
                Navi.Raycast(default, At(9, 0, 0), out _, 1);
                Navi.FindClosestEdge(default, out _, Navi.AllAreas);
                Navi.CalculatePath(default, At(9, 0, 0), Navi.AllAreas, path);
            }
            Ask();
            Assert.AreEqual(0, GarbageOf(Ask));
        }

        [Test]
        public void AreasHaveNamesAndCostsThatHoldForAllAgents()
        {
            Assert.AreEqual((0, 1, 2, -1), (Navi.GetAreaFromName("Walkable"), Navi.GetAreaFromName("Not Walkable"),
                Navi.GetAreaFromName("Jump"), Navi.GetAreaFromName("Lava")));
            Floor();
            Volume(Mud, At(5, 0, 0), At(4, 2, 6));
            NaviAgent agent = Agent(0, 0, AgentMotion.Walk);
            agent.SetAreaCost(Mud, 1);
            agent.destination = At(10, 0, 0);
            Assert.AreEqual(10, agent.remainingDistance, 0.01f);

            Navi.SetAreaCost(Mud, 20);
            Frames(1);
            Assert.AreEqual((20f, 20f), (agent.GetAreaCost(Mud), Navi.GetAreaCost(Mud)));
            Assert.Greater(agent.remainingDistance, 12);
            var path = new NaviPath();
            Navi.CalculatePath(default, At(10, 0, 0), Navi.AllAreas, path);
            Assert.Greater(LengthOf(path), 12);
            var wader = new NaviQueryFilter { areaMask = Navi.AllAreas };
            wader.SetAreaCost(Mud, 1);
            Navi.CalculatePath(default, At(10, 0, 0), wader, path);
            Assert.AreEqual(10, LengthOf(path), 0.01f);
            Assert.Throws<ArgumentOutOfRangeException>(() => Navi.SetAreaCost(32, 1));
        }

        [Test]
        public void AnAreaThatTheSceneClosesIsClosedWhateverTheMask()
        {
            Floor();
            Volume(1, At(5, 0, 0), At(2, 2, 6));
            Assert.IsFalse(Navi.Raycast(default, At(9, 0, 0), out _, Navi.AllAreas));
            NaviScene.ClosedAreas = 1 << Navi.GetAreaFromName("Not Walkable");
            Assert.IsTrue(Navi.Raycast(default, At(9, 0, 0), out _, Navi.AllAreas));
            NaviAgent agent = Agent(0, 0, AgentMotion.Walk);
            agent.destination = At(10, 0, 0);
            Assert.Greater(agent.remainingDistance, 11);
        }

        [Test]
        public void AFilterAsksForTheSizeOfTheAgentThatItNames()
        {
            Floor();
            Wall(5, 15.4f, 1, 30);
            Wall(5, -15.4f, 1, 30);
            NaviAgent child = AgentOn(Make<Transform>("child")), adult = AgentOn(Make<Transform>("adult", At(0, 0, 5)));
            child.radius = 0.2f;
            Assert.AreEqual(0, adult.agentTypeID);
            var filter = new NaviQueryFilter { areaMask = child.areaMask, agentTypeID = child.agentTypeID };
            Assert.IsTrue(Navi.Raycast(default, At(9, 0, 0), out _, Navi.AllAreas));
            Assert.IsFalse(Navi.Raycast(default, At(9, 0, 0), out _, filter));
            adult.agentTypeID = child.agentTypeID;
            Assert.AreEqual(0.2f, adult.radius, 1e-6f);

            filter.agentTypeID = -1372625422;
            Assert.IsTrue(Navi.Raycast(default, At(9, 0, 0), out _, filter));
            ExpectOneMessage("agentTypeID");
        }

        [Test]
        public void InA2DSceneTheCallsKeepToItsPlane()
        {
            Make<BoxCollider2D>("wall", At(5, 0, 0)).size = new Vector2(1, 8);
            Assert.IsTrue(Navi.Raycast(At(0, 1, -1), At(9, 1, -1), out NaviHit hit, Navi.AllAreas));
            AssertNear(At(4, 1, -1), hit.position, 0.01f);
        }

        [Test]
        public void ATriangulationCoversEachFloorAndNoWall()
        {
            Floor(20);
            Transform wall = Wall(5, 0, 1, 8);
            Box("deck", At(-5, 4, 0), At(6, 0.2f, 6));
            NaviTriangulation ground = Navi.CalculateTriangulation();
            Assert.IsFalse(ground.vertices.Any(vertex => IsInside(wall, vertex + Vector3.up * 0.5f, 0.45f) && vertex.y < 1));
            float AreaAt(float height) => Enumerable.Range(0, ground.areas.Length)
                .Select(i => ground.indices.Skip(3 * i).Take(3).Select(index => ground.vertices[index]).ToArray())
                .Where(corners => Mathf.Abs(corners[0].y - height) < 0.01f)
                .Sum(corners => Vector3.Cross(corners[1] - corners[0], corners[2] - corners[0]).y / 2);
            Assert.That(AreaAt(0), Is.InRange(300, 390));
            Assert.That(AreaAt(4.1f), Is.InRange(16, 36));
        }

        [Test]
        public void APositionThatIsNoNumberFindsNothingWithOneWarning()
        {
            Floor();
            Vector3 bad = Vector3.one * float.NaN;
            Assert.IsFalse(Navi.SamplePosition(bad, out _, 1, -1) || Navi.FindClosestEdge(bad, out _, -1)
                || Navi.CalculatePath(default, bad, -1, new NaviPath()) || !Navi.Raycast(bad, default, out _, -1));
            ExpectOneMessage("not a number");
        }
    }
}
