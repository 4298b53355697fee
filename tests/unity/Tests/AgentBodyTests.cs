using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    public class AgentBodyTests : AgentTest
    {
        static readonly Vector3 Goal = At(10, 1, 0);

        [Test]
        public void ARigidbodyGoesRoundAThinWallAtItsSpeed(
            [Values(false, true)] bool kinematic, [Values(1f / 300, 1f / 60, 1f / 20)] float frameTime)
        {
            Floor();
            Wall(5, -1, 0.02f, 6);
            NaviAgent agent = Agent(0, 0);
            agent.gameObject.AddComponent<Rigidbody>().isKinematic = kinematic;
            Assert.That(Go(agent, Goal, frameTime), Is.InRange(3.4f, 4.1f));
            Frames(30);
            AssertNear(Goal, agent.transform.position, 0.02f);
            Assert.Greater(agent.transform.forward.x, 0.8f);
        }

        [Test]
        public void AFastRigidbodyIsNotCarriedThroughAWallByALongFrame([Values(false, true)] bool kinematic)
        {
            Floor();
            Wall(3, -2, 0.02f, 12);
            Wall(6, 2, 0.02f, 12);
            NaviAgent agent = Agent(0, 0);
            (agent.gameObject.AddComponent<Rigidbody>().isKinematic, agent.speed, agent.acceleration,
                agent.destination) =
                (kinematic, 200, 1e6f, Goal);
            for (int frame = 0; Events.Count == 0; frame++)
            {
                Assert.Less(frame, 500);
                Vector3 before = agent.transform.position;
                Frames(1, frame % 3 == 0 ? 0.3f : 0.002f);
                AssertClear(before, agent.transform.position);
            }
        }

        [Test]
        public void ARigidbodyAtRestIsLeftToOtherForces()
        {
            Floor();
            NaviAgent agent = Agent(0, 0);
            Rigidbody body = agent.gameObject.AddComponent<Rigidbody>();
            Frames(5);
            body.position = At(0, 3, 5);
            Frames(90);
            AssertNear(At(0, 1, 5), body.position);
        }

        [Test]
        public void AControllerIsMovedThroughMoveFallsAndCanBeWarped()
        {
            Floor();
            Wall(5, -1, 1, 6);
            CharacterController controller = Make<CharacterController>("hero", At(0, 1.2f, 0));
            NaviAgent agent = AgentOn(controller, AgentMotion.PlaneXZ);
            Go(agent, Goal);
            AssertNear(At(10, 1.08f, 0), agent.transform.position, 0.02f);
            Assert.IsTrue(controller.isGrounded);
            agent.ResetPath();
            agent.Warp(At(-5, 1.08f, 5));
            Frames(1, 0.001f);
            AssertNear(At(-5, 1.08f, 5), agent.transform.position, 0.02f);
            controller.enabled = false;
            Go(agent, At(0, 1, 5));
        }

        [TestCase("redirect")]
        [TestCase("warp")]
        [TestCase("disable")]
        public void AControllersCallbackMayInterruptAnyAgent(string how)
        {
            Floor();
            CharacterController controller = Make<CharacterController>("hero", At(0, 1.08f, 0));
            NaviAgent[] agents = { AgentOn(controller, AgentMotion.PlaneXZ), Agent(0, 5) };
            Frames(2);
            controller.Hit = () =>
            {
                controller.Hit = null;
                foreach (NaviAgent agent in agents)
                {
                    if (how == "redirect") agent.destination = agent.transform.position + Vector3.right * 9;
                    if (how == "warp") agent.Warp(agent.transform.position + Vector3.right * 9);
                    if (how == "disable") agent.enabled = false;
                }
            };
            Frames(3);
            Assert.IsEmpty(Events);
            foreach (NaviAgent agent in agents)
            {
                Assert.AreEqual(how == "warp" ? 9 : 0, agent.transform.position.x, 0.05f);
            }
        }

        [Test]
        public void ReportingOnlyLeavesTheMovingToAScript()
        {
            Wall(5, -1, 1, 6);
            NaviAgent agent = Agent(0, 0);
            (agent.drive, agent.destination) = (AgentDrive.ReportOnly, Goal);
            Frames(30);
            Assert.AreEqual(At(0, 1, 0), agent.transform.position);
            Make<EachFrame>("script").Action = () => agent.transform.position += agent.desiredVelocity * Time.deltaTime;
            Frames(30);
            Assert.AreEqual(3.5f, agent.velocity.magnitude, 0.01f);
            Go(agent, Goal);
            AssertNear(Goal, agent.transform.position, 0.06f);
        }

        [TestCase(null)]
        [TestCase(RigidbodyType2D.Dynamic)]
        [TestCase(RigidbodyType2D.Kinematic)]
        public void A2DColliderPutsItInTheXYPlaneAtItsOwnDepth(RigidbodyType2D? type)
        {
            Make<BoxCollider2D>("wall", At(5, -1, 0)).size = new Vector2(1, 6);
            CircleCollider2D circle = Make<CircleCollider2D>("hero", At(0, 0, -3));
            circle.offset = new Vector2(0, -1);
            if (type != null)
            {
                Rigidbody2D body = circle.gameObject.AddComponent<Rigidbody2D>();
                (body.bodyType, body.gravityScale) = (type.Value, 0);
            }
            NaviAgent agent = AgentOn(circle);
            float highest = 0;
            Go(agent, At(10, 0, 0), eachFrame: () => highest = Mathf.Max(highest, agent.transform.position.y));
            // The circle, and not the pivot, clears the wall and comes to the destination.
            Assert.AreEqual(3.55f, highest, 0.1f);
            AssertNear(At(10, 1, -3), agent.transform.position, 0.02f);
            Assert.AreEqual(0, Quaternion.Angle(Quaternion.identity, agent.transform.rotation));
        }

        [Test]
        public void WithNoColliderInA2DSceneItKeepsToTheXYPlaneAndCanFaceItsWay()
        {
            Make<BoxCollider2D>("wall", At(0, 9, 0));
            NaviAgent agent = AgentOn(Make<Transform>("dot"));
            agent.updateRotation2D = true;
            Go(agent, At(5, 5, 0));
            AssertNear(At(1, 1, 0).normalized, agent.transform.rotation * Vector3.up, 0.01f);
        }

        [Test]
        public void ARigidbody2DFacesItsWayThoughItsRotationIsFrozen([Values(false, true)] bool frozen)
        {
            Rigidbody2D body = Make<CircleCollider2D>("hero").gameObject.AddComponent<Rigidbody2D>();
            (body.gravityScale, body.freezeRotation) = (0, frozen);
            NaviAgent agent = AgentOn(body);
            agent.updateRotation2D = true;
            Go(agent, At(5, 5, 0));
            AssertNear(At(1, 1, 0).normalized, agent.transform.rotation * Vector3.up, 0.01f);
        }

        [Test]
        public void Rigidbodies2DDoNotCollideWhileTheyPassEachOther()
        {
            CircleCollider2D[] circles = { Make<CircleCollider2D>("a"), Make<CircleCollider2D>("b", At(6, 0, 0)) };
            foreach (CircleCollider2D circle in circles)
            {
                circle.gameObject.AddComponent<Rigidbody2D>().gravityScale = 0;
                AgentOn(circle).destination = At(6, 0, 0) - circle.transform.position;
            }
            RunUntil(() => Vector3.Distance(circles[0].transform.position, circles[1].transform.position) < 1.2f);
            Assert.IsTrue(Physics2D.GetIgnoreCollision(circles[0], circles[1]));
            Frames(240);
            Assert.IsFalse(Physics2D.GetIgnoreCollision(circles[0], circles[1]));
        }

        [Test]
        public void ABodyThatIsDestroyedGivesWayToTheTransform()
        {
            Floor();
            NaviAgent agent = Agent(0, 0);
            Rigidbody body = agent.gameObject.AddComponent<Rigidbody>();
            agent.destination = Goal;
            Frames(20);
            Object.Destroy(body);
            Go(agent, Goal);
        }
    }
}
