using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    /// <summary>An agent has a route through a door at X = 5, and something comes into that.</summary>
    public class ClutterTests : AgentTest
    {
        static readonly Vector3 Door = At(5, 1, 0);

        NaviAgent agent = null!;

        bool IsSealed
        {
            get
            {
                NaviScene.Refresh();
                return NaviScene.AgentWorld.Next(default(Vector3), At(9, 0, 0), agent.profile)
                    .Outcome.Status != RouteStatus.Found;
            }
        }

        [SetUp]
        public void BuildADoor()
        {
            Floor(20);
            Wall(5, 5.7f, 1, 10);
            Wall(5, -5.7f, 1, 10);
            agent = Agent(0, 0, AgentMotion.Walk);
            Assert.IsFalse(IsSealed);
        }

        static Rigidbody BodyOn(Component thing)
        {
            Rigidbody body = thing.gameObject.AddComponent<Rigidbody>();
            body.useGravity = false;
            return body;
        }

        [TestCase(0.1f, 0.1f, 0.1f, false)]
        [TestCase(0.5f, 0.5f, 0.5f, false)]
        [TestCase(0.1f, 0.3f, 1, false)]
        [TestCase(0.7f, 0.7f, 0.7f, true)]
        [TestCase(0.05f, 2, 1, true)]
        [TestCase(0.1f, 0.1f, 1.4f, true)]
        public void ABodyBlocksUnlessItIsSmall(float x, float y, float z, bool blocks)
        {
            BodyOn(Box("thing", Door, At(x, y, z)));
            Assert.AreEqual(blocks, IsSealed);
        }

        [Test]
        public void ALargeBodyOfSmallCollidersBlocks()
        {
            Transform gate = BodyOn(Make<Transform>("gate", Door)).transform;
            for (int i = 0; i < 6; i++) Box("slat", At(5, 0.2f + 0.4f * i, 0), Vector3.one * 0.3f).transform.SetParent(gate);
            Assert.IsTrue(IsSealed);
        }

        [Test]
        public void APickupThatHoversBlocksOnlyOnceItIsBuiltInto()
        {
            Box("pickup", Door, Vector3.one * 0.4f);
            Assert.IsFalse(IsSealed);
            Box("stand", At(5, 0.15f, 0), At(0.4f, 0.3f, 0.4f));
            Assert.IsFalse(IsSealed);
            Box("rod", At(5, 1, 0.9f), At(0.1f, 0.1f, 1.4f));
            Frames(20);
            Assert.IsTrue(NaviScene.AgentWorld.IsBlocked(new NaviCast(Door, Door)));
        }

        [Test]
        public void ABollardAndAWallOfSmallBricksBlock([Values(1, 5)] int bricks)
        {
            for (int i = 0; i < bricks; i++) Box("brick", At(5, (i + 0.5f) / bricks, 0), At(0.3f, 1f / bricks, 0.3f));
            Assert.IsTrue(IsSealed);
        }

        [Test]
        public void ASmallThingWithNoBodyBlocksOnlyWhileItStandsStill()
        {
            Transform toy = Box("toy", At(5, 0.45f, 0), At(0.3f, 0.9f, 0.3f)).transform;
            Assert.IsTrue(IsSealed);
            toy.position += Vector3.right * 0.01f;
            Frames(1);
            Assert.IsFalse(IsSealed);
            Frames(31);
            Assert.IsTrue(IsSealed);
        }

        [Test]
        public void BulletsNeverEnterTheWorld([Values(false, true)] bool hasBody)
        {
            agent.destination = At(9, 0, 0);
            for (int shot = 0; shot < 5; shot++)
            {
                SphereCollider bullet = Make<SphereCollider>("bullet", Door);
                bullet.radius = 0.1f;
                if (hasBody) BodyOn(bullet);
                for (int frame = 0; frame < 10; frame++)
                {
                    Frames(1);
                    Vector3 at = bullet.transform.position;
                    Assert.IsFalse(NaviScene.AgentWorld.IsBlocked(new NaviCast(at, at)));
                    Assert.AreEqual(0, agent.steeringTarget.z, 0.001f);
                    bullet.transform.position -= Vector3.right * 0.1f;
                }
            }
        }

        [Test]
        public void ARagdollDoesNotBlockButWhatCarriesOneDoes()
        {
            Rigidbody hips = BodyOn(Box("hips", Door, Vector3.one * 0.7f)), chest =
                BodyOn(Box("chest", Door + Vector3.up / 2, Vector3.one * 0.7f));
            chest.transform.SetParent(hips.transform);
            chest.gameObject.AddComponent<CharacterJoint>().connectedBody = hips;
            Assert.IsFalse(IsSealed);
            hips.transform.SetParent(BodyOn(Box("cart", Door, Vector3.one)).transform);
            Assert.IsTrue(IsSealed);
        }

        [Test]
        public void ADisabledAgentBlocksOnlyWithAnObstacle()
        {
            NaviAgent guard = Agent(5, 0, AgentMotion.Walk);
            guard.enabled = false;
            Assert.IsFalse(IsSealed);
            NaviObstacle obstacle = guard.gameObject.AddComponent<NaviObstacle>();
            Assert.IsTrue(IsSealed);
            obstacle.enabled = false;
            Assert.IsFalse(IsSealed);
            Object.DestroyImmediate(guard);
            Assert.IsTrue(IsSealed);
        }

        [Test]
        public void AnObstacleMakesASmallThingBlock()
        {
            BodyOn(Box("mine", Door, Vector3.one * 0.3f)).gameObject.AddComponent<NaviObstacle>();
            Assert.IsTrue(IsSealed);
        }

        [Test]
        public void WhereAllAgentsAreTinyALittleCrateBlocks()
        {
            UnityStandIn.Engine.Stop();
            UnityStandIn.Engine.Play();
            BodyOn(Box("crate", At(0.5f, 0.1f, 0), Vector3.one * 0.2f));
            NaviAgent mouse = AgentOn(Make<Transform>("mouse"), AgentMotion.PlaneXZ);
            (mouse.radius, mouse.height, mouse.stepHeight, mouse.destination) = (0.05f, 0.2f, 0.02f, At(1, 0, 0));
            Assert.Greater(mouse.remainingDistance, 1.03f);
        }

        [Test]
        public void In2DABulletDoesNotBlockAndACrateDoes([Values(0.2f, 1)] float size)
        {
            BoxCollider2D thing = Make<BoxCollider2D>("thing", At(30, 0, 0));
            thing.size = Vector2.one * size;
            thing.gameObject.AddComponent<Rigidbody2D>();
            NaviScene.Refresh();
            Assert.AreEqual(size == 1, NaviScene.AgentWorld.IsBlocked(new NaviCast(At(29, 0, 0), At(31, 0, 0))));
        }
    }
}
