using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    /// <summary>The members that scripts written for NavMeshAgent use, in the ways that they use them.</summary>
    public class NavMeshAgentTests : AgentTest
    {
        NaviAgent Walker(float x = 0, float z = 0) => Agent(x, z, AgentMotion.Walk);

        /// <summary>Two floors with a gap from 4 to 8, and a link over it.</summary>
        static NaviLink Chasm()
        {
            Box("near", At(-1, -0.5f, 0), At(10, 1, 20));
            Box("far", At(13, -0.5f, 0), At(10, 1, 20));
            NaviLink link = Make<NaviLink>("link", At(6, 0, 0));
            (link.startPoint, link.endPoint) = (At(3, 0, 0), At(-3, 0, 0));
            return link;
        }

        [Test]
        public void ItIsOnTheMeshWhileItIsEnabledAndHasGround()
        {
            NaviAgent agent = Walker();
            Assert.IsFalse(agent.isOnNavMesh);
            BoxCollider floor = Make<BoxCollider>("floor", At(0, -0.5f, 0));
            floor.size = At(9, 1, 9);
            Assert.IsTrue(agent.isOnNavMesh);
            Assert.AreSame(floor, agent.navMeshOwner);
            agent.enabled = false;
            Assert.IsFalse(agent.isOnNavMesh);
        }

        [Test]
        public void WithoutUpdatePositionOnlyNextPositionMovesUntilItIsSetAgain()
        {
            Floor();
            Wall(5, 0, 1, 4);
            NaviAgent agent = Walker();
            agent.updatePosition = false;
            agent.destination = At(10, 0, 0);
            Frames(60);
            Assert.AreEqual(3.5f, agent.velocity.magnitude, 0.05f);
            RunUntil(() => Events.Contains("arrived"));
            AssertNear(At(0, 1, 0), agent.transform.position);
            AssertNear(At(10, 1, 0), agent.nextPosition, 0.05f);
            Assert.Greater(agent.transform.forward.x, 0.5f);
            agent.updatePosition = true;
            AssertNear(At(10, 1, 0), agent.transform.position, 0.05f);
            Go(agent, default);
        }

        [Test]
        public void RootMotionThatFeedsItsPositionBackArrives([Values(0.5f, 1)] float pace)
        {
            Floor();
            Wall(5, 0, 1, 4);
            NaviAgent agent = Walker();
            (agent.updatePosition, agent.stoppingDistance, agent.destination) = (false, 0.2f, At(10, 0, 0));
            RunUntil(() =>
            {
                Vector3 before = agent.transform.position;
                agent.nextPosition = before + agent.desiredVelocity * (pace / 60);
                AssertClear(before, agent.transform.position = agent.nextPosition);
                return agent.remainingDistance <= agent.stoppingDistance;
            });
            AssertNear(At(10, 1, 0), agent.transform.position, 0.3f);
        }

        [Test]
        public void APooledBodyMayBeUncoupledWhileItIsOff()
        {
            Floor();
            NaviAgent agent = Walker();
            agent.gameObject.AddComponent<Rigidbody>().isKinematic = true;
            Go(agent, At(2, 0, 0));
            agent.enabled = false;
            (agent.updatePosition, agent.transform.position, agent.enabled) = (false, At(9, 1, 0), true);
            Frames(3);
            AssertNear(At(9, 1, 0), agent.nextPosition);
        }

        [Test]
        public void AWarpMovesTheTransformEvenWithoutUpdatePosition()
        {
            Floor();
            NaviAgent agent = Walker();
            agent.updatePosition = false;
            agent.Warp(At(7, 1, 0));
            Assert.AreEqual((At(7, 1, 0), At(7, 1, 0)), (agent.nextPosition, agent.transform.position));
        }

        [Test]
        public void AMoveIsAtOnceAndStopsAtWallsAndLedges([Values("transform", "controller", "body")] string kind)
        {
            Floor(20);
            Wall(5, 0, 1, 8);
            NaviAgent agent = kind == "controller" ? AgentOn(Make<CharacterController>("agent", At(0, 1.08f, 0))) : Walker();
            if (kind == "body") agent.gameObject.AddComponent<Rigidbody>();
            Go(agent, At(1, 0, 0));
            agent.Move(At(0, 0, 2));
            Assert.AreEqual(2, agent.transform.position.z, 0.01f);
            Frames(60);
            Assert.AreEqual(2, agent.transform.position.z, 0.01f);
            agent.Move(At(30, 0, 0));
            Assert.AreEqual(3.9f, agent.transform.position.x, 0.15f);
            agent.Move(At(-30, 0, 0));
            Assert.AreEqual(-9.75f, agent.transform.position.x, 0.4f);
            Assert.AreEqual(1, agent.transform.position.y, 0.1f);
        }

        [Test]
        public void WithoutUpdateUpAxisItTurnsAndKeepsItsTilt([Values(false, true)] bool updateUpAxis)
        {
            Floor();
            NaviAgent agent = AgentOn(Make<Transform>("agent"));
            (agent.updateUpAxis, agent.transform.rotation) = (updateUpAxis, Quaternion.Euler(30, 0, 0));
            Go(agent, At(9, 0, 0));
            Assert.Less(Quaternion.Angle(Quaternion.Euler(updateUpAxis ? 0 : 30, 90, 0), agent.transform.rotation), 1);
        }

        [Test]
        public void APathIsCalculatedSetAndReadBack()
        {
            Floor();
            Wall(5, 0, 1, 4);
            NaviAgent agent = Walker();
            Assert.AreEqual(NaviPathStatus.PathComplete, agent.path.status);
            AssertNear(default, agent.path.corners[^1]);
            var path = new NaviPath();
            Assert.IsTrue(agent.CalculatePath(At(10, 1, 0), path));
            Assert.IsFalse(agent.hasPath);
            Assert.IsTrue(agent.SetPath(path) && agent.hasPath);
            CollectionAssert.AreEqual(path.corners, agent.path.corners);
            AssertNear(At(10, 0, 0), agent.pathEndPosition);
            RunUntil(() => Events.Contains("arrived"));

            agent.destination = default;
            Assert.IsFalse(agent.SetPath(new NaviPath()) || agent.hasPath);
        }

        [Test]
        public void AtTheEndOfAPartialPathItGoesOnOnlyWithAutoRepath([Values(false, true)] bool autoRepath)
        {
            Floor(20);
            Transform gate = Wall(5, 0, 1, 30);
            NaviAgent agent = Walker();
            (agent.autoRepath, agent.logNoRoute, agent.destination) = (autoRepath, false, At(8, 0, 0));
            Assert.AreEqual(NaviPathStatus.PathPartial, agent.path.status);
            AssertNear(At(4, 0, 0), agent.pathEndPosition, 0.15f);
            Frames(180);
            Assert.IsFalse(agent.isPathStale);
            gate.gameObject.SetActive(false);
            Frames(240);
            Assert.AreEqual(autoRepath ? 8 : 4, agent.transform.position.x, 0.15f);
            Assert.AreEqual(!autoRepath, agent.isPathStale);
            if (autoRepath) return;
            Assert.AreEqual(NaviPathStatus.PathPartial, agent.pathStatus);
            Go(agent, agent.destination);
        }

        [Test]
        public void ADestinationJustOffTheGroundStandsForTheNearestOnIt()
        {
            Chasm().activated = false;
            NaviAgent agent = Walker();
            (agent.logNoRoute, agent.destination) = (false, At(-9, 0, 0));
            Assert.AreEqual(NaviPathStatus.PathComplete, agent.pathStatus);
            RunUntil(() => !agent.hasPath);
            Assert.AreEqual((NaviPathStatus.PathComplete, 0f), (agent.pathStatus, agent.remainingDistance));
            Assert.AreEqual(NoRouteReason.GoalOffGround, agent.WhyNoRoute()?.Reason);
            foreach (float x in new[] { -40, 21 })
            {
                agent.destination = At(x, 0, 0);
                Assert.AreEqual(NaviPathStatus.PathPartial, agent.pathStatus);
            }
        }

        [Test]
        public void AZoneSlowsAnAgentByItsAreasCost()
        {
            (NaviAgent agent, NaviArea zone) = (Walker(), Make<NaviArea>("zone"));
            Navi.SetAreaCost(zone.area, 2);
            if (zone.AffectsAgentType(agent.agentTypeID)) agent.speed /= Navi.GetAreaCost(zone.area);
            Assert.AreEqual(1.75f, agent.speed);
        }

        [Test]
        public void SamplingThePathTellsTheAreaAheadAndWhereItEnds()
        {
            Floor();
            NaviArea water = Make<NaviArea>("water", At(5, 0, 0));
            (water.area, water.size) = (4, At(2, 2, 60));
            NaviAgent agent = Walker();
            Assert.IsFalse(agent.SamplePathPosition(Navi.AllAreas, 0, out NaviHit hit));
            Assert.AreEqual(1, hit.mask);
            agent.destination = At(10, 0, 0);
            Assert.IsFalse(agent.SamplePathPosition(Navi.AllAreas, 5, out hit));
            AssertNear(At(5, 0, 0), hit.position, 0.01f);
            Assert.AreEqual(1 << 4, hit.mask);
            Assert.IsTrue(agent.SamplePathPosition(~(1 << 4), 5, out hit));
            Assert.AreEqual(4, hit.distance, 0.05f);
            Assert.IsTrue(agent.SamplePathPosition(Navi.AllAreas, float.PositiveInfinity, out hit));
            Assert.AreEqual(10, hit.distance, 0.01f);
        }

        [Test]
        public void ItsRayAndItsEdgeAreForItsOwnSize()
        {
            Floor();
            Wall(5, 0, 1, 8);
            NaviAgent agent = AgentOn(Make<Transform>("agent"));
            agent.radius = 1.5f;
            Assert.IsTrue(agent.Raycast(At(9, 0, 0), out NaviHit ray) & agent.FindClosestEdge(out NaviHit edge));
            Assert.AreEqual(3, ray.distance, 0.3f);
            Assert.AreEqual(3, edge.distance, 0.3f);
            Assert.IsFalse(agent.Raycast(At(-9, 0, 0), out _));
        }

        [Test]
        public void NoAvoidanceIsNoSeparation()
        {
            NaviAgent agent = Walker();
            agent.obstacleAvoidanceType = NaviAvoidanceType.LowQualityObstacleAvoidance;
            Assert.AreEqual((true, NaviAvoidanceType.LowQualityObstacleAvoidance),
                (agent.separation, agent.obstacleAvoidanceType));
            agent.obstacleAvoidanceType = NaviAvoidanceType.NoObstacleAvoidance;
            Assert.AreEqual((false, NaviAvoidanceType.NoObstacleAvoidance), (agent.separation, agent.obstacleAvoidanceType));
        }

        [Test]
        public void AScriptPlaysALinkFromItsData()
        {
            NaviLink link = Chasm();
            NaviAgent agent = Walker();
            (agent.autoTraverseOffMeshLink, agent.destination) = (false, At(14, 0, 0));
            Assert.IsFalse(agent.currentOffMeshLinkData.valid || link.occupied);
            Assert.AreSame(link, agent.nextOffMeshLinkData.owner);
            AssertNear(At(3, 0, 0), agent.nextOffMeshLinkData.startPos);

            RunUntil(() => agent.isOnOffMeshLink);
            NaviLinkData data = agent.currentOffMeshLinkData;
            Assert.IsTrue(data.valid
                && data.activated && link.occupied && agent.isOnNavMesh && !agent.nextOffMeshLinkData.valid);
            Assert.AreEqual((NaviLinkType.LinkTypeManual, link, link),
                (data.linkType, data.offMeshLink, (NaviLink?)agent.navMeshOwner));
            AssertNear(At(3, 0, 0), data.startPos, 0.6f);
            AssertNear(At(9, 0, 0), data.endPos);
            agent.ActivateCurrentOffMeshLink(false);
            Assert.IsFalse(link.activated);
            RunUntil(() =>
                (agent.transform.position = Vector3.MoveTowards(agent.transform.position, data.endPos + Vector3.up, 0.1f))
                == data.endPos + Vector3.up);
            agent.CompleteOffMeshLink();
            RunUntil(() => Events.Contains("arrived"));
            Assert.IsTrue(agent.CalculatePath(default, new NaviPath()) && !link.activated);
            agent.ActivateCurrentOffMeshLink(true);
            Assert.IsTrue(link.activated);
        }

        [Test]
        public void ALeapHasLinkDataToo()
        {
            Chasm().activated = false;
            NaviAgent agent = Walker();
            (agent.jumpDistance, agent.destination) = (5, At(14, 0, 0));
            Assert.AreEqual(NaviLinkType.LinkTypeJumpAcross, agent.nextOffMeshLinkData.linkType);
            RunUntil(() => agent.isOnOffMeshLink);
            Assert.AreEqual(NaviLinkType.LinkTypeJumpAcross, agent.currentOffMeshLinkData.linkType);
            Assert.IsNull(agent.currentOffMeshLinkData.owner);
        }

        [Test]
        public void AWideLinkIsCrossedWhereItIsNearest()
        {
            NaviLink link = Chasm();
            NaviAgent agent = Walker(0, 5);
            agent.destination = At(14, 0, 5);
            Assert.AreEqual(0, agent.nextOffMeshLinkData.startPos.z, 0.01f);
            link.width = 12;
            link.UpdateLink();
            Assert.AreEqual(5, agent.nextOffMeshLinkData.startPos.z, 0.6f);
            Go(agent, agent.destination);
        }

        [Test]
        public void ALinksCostModifierIsAFactorOnItsLength([Values(2, 3)] float factor)
        {
            // The way round is 7.5 m longer than the link, which is 5 m long.
            Floor();
            Wall(5, 0, 1, 8);
            NaviLink link = Make<NaviLink>("link", At(2.5f, 0, 0));
            (link.endPoint, link.costModifier, link.area) = (At(5, 0, 0), factor, 2);
            Navi.SetAreaCost(2, 9);
            NaviAgent agent = Walker(2.5f);
            agent.destination = At(7.5f, 0, 0);
            Assert.AreEqual(factor == 2, agent.nextOffMeshLinkData.valid);
        }

        [Test]
        public void AnObstaclesOwnShapeTakesThePlaceOfItsColliders()
        {
            Floor();
            NaviObstacle door = Wall(5, 0, 1, 2).gameObject.AddComponent<NaviObstacle>();
            door.size = At(1, 1, 4);
            bool IsBlockedAt(float z) => Navi.Raycast(At(0, 0, z), At(9, 0, z), out _, Navi.AllAreas);
            Assert.IsTrue(IsBlockedAt(3.5f));
            door.enabled = false;
            Assert.IsFalse(IsBlockedAt(0));
            door.shape = NaviObstacleShape.Colliders;
            Assert.AreEqual((true, false), (IsBlockedAt(0), IsBlockedAt(3.5f)));

            NaviObstacle pillar = Make<NaviObstacle>("pillar", At(5, 1, 9));
            (pillar.radius, pillar.height) = (1, 4);
            Assert.AreEqual((true, false), (IsBlockedAt(10.3f), IsBlockedAt(10.8f)));
            pillar.transform.position += Vector3.forward;
            Frames(1);
            Assert.IsTrue(IsBlockedAt(10.8f));
        }

        /// <summary>It lies on its side in its own space, as meshes from other programs do.</summary>
        [Test]
        public void ADenseMeshsAreaFollowsItsBendAndItsMoves()
        {
            const int Parts = 2000;
            Floor();
            Vector3 OnArc(float part, float radius) => Quaternion.Euler(0, 90 * part, 0) * At(0, 0.1f + part, radius);
            var mesh = new Mesh
            {
                vertices = Enumerable.Range(0, 2 * Parts + 2)
                    .Select(i => Quaternion.Euler(90, 0, 0) * OnArc((float)(i / 2) / Parts, i % 2 == 0 ? 16 : 20)).ToArray(),
            };
            mesh.SetIndices(Enumerable.Range(0, 2 * Parts).SelectMany(i => new[] { i, i + 1, i + 2 }).ToArray(),
                MeshTopology.Triangles, 0);
            NaviModifier road = MeshAt("road", default, mesh).gameObject.AddComponent<NaviModifier>();
            (road.overrideArea, road.area, road.transform.rotation) = (true, 5, Quaternion.Euler(-90, 0, 0));
            int MaskAt(Vector3 point) => Navi.SamplePosition(point, out NaviHit hit, 1, Navi.AllAreas) ? hit.mask : 0;
            foreach (Vector3 shift in new[] { default, At(-9, 0, -9) })
            {
                road.transform.position = shift;
                Frames(1);
                Assert.AreEqual((1 << 5, 1 << 5), (MaskAt(shift + OnArc(0.1f, 16.5f)), MaskAt(shift + OnArc(0.9f, 19))));
                Assert.AreEqual(1, MaskAt(shift + OnArc(0.1f, 15)));
            }
            Navi.SetAreaCost(5, 3);
            var path = new NaviPath();
            Navi.CalculatePath(At(-20, 0, 0), At(-9, 0, -9) + OnArc(0.9f, 18), Navi.AllAreas, path);
            Assert.AreEqual(NaviPathStatus.PathComplete, path.status);
        }

        [Test]
        public void AModifierGivesAnAreaToASolidSurface([Values("box", "rectangle", "triangle", "terrain")] string kind)
        {
            Box("ground", At(0, -1.5f, 0), At(80, 1, 80));
            var mesh = new Mesh { vertices = new[] { At(0, 0, 0), At(0, 0, 8), At(8, 0, 0), At(8, 0, 8) } };
            mesh.SetIndices(new[] { 0, 1, 2, 2, 1, 3 }.Take(kind == "triangle" ? 3 : 6).ToArray(), MeshTopology.Triangles, 0);
            if (kind == "terrain") TerrainAt(default);
            Transform road = kind == "box" ? Box(kind, At(4, -0.1f, 4), At(8, 0.2f, 8)).transform
                : kind == "terrain" ? GameObject.Find(kind).transform : MeshAt(kind, default, mesh).transform;
            NaviModifier modifier = Make<NaviModifier>("roads");
            road.SetParent(modifier.transform);
            (modifier.overrideArea, modifier.area) = (true, 5);
            (int, float) GroundAt(float x, float z) =>
                Navi.SamplePosition(At(x, 0, z), out NaviHit hit, 2, Navi.AllAreas)
                    ? (hit.mask, Mathf.Round(hit.position.y)) : default;
            Assert.AreEqual((1 << 5, 0f), GroundAt(2, 2));
            Assert.AreEqual(kind == "triangle" ? (1, -1f) : (1 << 5, 0f), GroundAt(7, 7));
            modifier.applyToChildren = false;
            Assert.AreEqual((1, 0f), GroundAt(2, 2));
            (modifier.applyToChildren, modifier.ignoreFromBuild) = (true, true);
            Assert.AreEqual((1, -1f), GroundAt(2, 2));
        }
    }
}
