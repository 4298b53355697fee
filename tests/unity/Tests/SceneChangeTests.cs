using System;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace NaviPathfinding.Tests
{
    public class SceneChangeTests : MirrorTest
    {
        static readonly Vector3 Spot = At(5, 0, 0);

        static bool SpotIsSolid => IsSolid(Spot);

        static void AssertToggles(Action off, Action on)
        {
            Assert.IsTrue(SpotIsSolid);
            off();
            Frames(1);
            Assert.IsFalse(SpotIsSolid);
            on();
            Frames(1);
            Assert.IsTrue(SpotIsSolid);
        }

        [Test]
        public void EveryChangeToAKnownColliderCountsInTheNextFrame()
        {
            Transform parent = Make<Transform>("parent");
            BoxCollider box = Box("box", Spot + Vector3.up * 0.4f, Vector3.one);
            box.transform.SetParent(parent);
            AssertToggles(() => box.enabled = false, () => box.enabled = true);
            AssertToggles(() => parent.gameObject.SetActive(false), () => parent.gameObject.SetActive(true));
            AssertToggles(() => box.isTrigger = true, () => box.isTrigger = false);
            AssertToggles(
                () => parent.rotation = Quaternion.Euler(0, 90, 0), () => parent.rotation = Quaternion.identity);
            AssertToggles(() => box.size = Vector3.one / 2, () => box.size = Vector3.one);
            AssertToggles(() => box.center = Vector3.up, () => box.center = default);
            AssertToggles(
                () => box.transform.localScale = Vector3.one / 2, () => box.transform.localScale = Vector3.one);
            Object.Destroy(box);
            Frames(1);
            Assert.IsFalse(SpotIsSolid);
        }

        [Test]
        public void ALayerChangeIsFollowed()
        {
            BoxCollider box = Box("box", Spot, Vector3.one, layer: 3);
            Assert.IsTrue(Blocks(Spot, Spot, 1 << 3));
            box.gameObject.layer = 31;
            Frames(1);
            Assert.IsFalse(Blocks(Spot, Spot, 1 << 3));
            Assert.IsTrue(Blocks(Spot, Spot, 1 << 31));
        }

        [Test]
        public void AMoveTooSmallForUnitysEqualsIsFollowed()
        {
            Transform box = Box("box", At(0.5f, 0, 0), Vector3.one).transform;
            for (int frame = 0; frame < 2000; frame++, Frames(1))
            {
                box.position += Vector3.right * 5e-6f;
                _ = NaviScene.AgentWorld;
            }
            Assert.IsFalse(IsSolid(At(0.005f, 0, 0)));
        }

        [Test]
        public void ADoorThatStartsInactiveCountsAsSoonAsItIsActivated()
        {
            GameObject door = Box("door", Spot, Vector3.one).gameObject;
            door.SetActive(false);
            Assert.IsFalse(SpotIsSolid);
            door.SetActive(true);
            Frames(1);
            Assert.IsTrue(SpotIsSolid);
        }

        [Test]
        public void TriggersBlockAgentsOnlyWhenAskedTo()
        {
            Box("zone", Spot, Vector3.one).isTrigger = true;
            Assert.IsFalse(SpotIsSolid);
            NaviScene.AgentTriggers = NaviTriggers.Block;
            Assert.IsTrue(SpotIsSolid);
        }

        [TestCase(0.25f, 15)]
        [TestCase(0.05f, 3)]
        public void NewCollidersAreFoundWithinTheDelayEvenWhilePausedAndWithNoFullSearch(float delay, int frames)
        {
            (NaviScene.SearchDelay, Time.timeScale) = (delay, 0);
            Assert.IsFalse(SpotIsSolid);
            long searches = Engine.FullSearches;
            for (int i = 0; i < 600; i++) Box("crate", At(0, 0, i), Vector3.one);
            Box("last", Spot, Vector3.one);
            Make<CircleCollider2D>("flat", At(20, 0, 0));
            Assert.LessOrEqual(RunUntil(() => SpotIsSolid && IsSolid(At(20, 0, 0))), frames);
            Assert.AreEqual(searches, Engine.FullSearches);
        }

        [Test]
        public void AComponentOrACallMakesANewColliderCountAtOnce()
        {
            Assert.IsFalse(SpotIsSolid);
            Box("by component", Spot, Vector3.one).gameObject.AddComponent<NaviObstacle>();
            Assert.IsTrue(SpotIsSolid);
            NaviScene.Refresh(Box("by call", -Spot, Vector3.one).gameObject);
            Assert.IsTrue(IsSolid(-Spot));
        }

        [Test]
        public void AnAddedSceneCountsAtOnceAndGoesAtOnce()
        {
            Assert.IsFalse(SpotIsSolid);
            Scene added =
                Engine.LoadScene(LoadSceneMode.Additive,
                    () => Box("box", Spot, Vector3.one).gameObject.AddComponent<NaviObstacle>().isFixed = true);
            Assert.IsTrue(SpotIsSolid);
            Engine.UnloadScene(added);
            Assert.IsFalse(SpotIsSolid);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void FixedCollidersCostNoCallInAFrame(bool byLayer)
        {
            long CallsInAFrame()
            {
                NaviScene.Refresh();
                _ = NaviScene.AgentWorld;
                Frames(1);
                long before = Engine.Calls;
                _ = NaviScene.AgentWorld;
                return Engine.Calls - before;
            }
            NaviScene.FixedLayers = byLayer ? 1 << 7 : 0;
            long withNone = CallsInAFrame();
            Transform level = Make<Transform>("level");
            if (!byLayer) level.gameObject.AddComponent<NaviObstacle>().isFixed = true;
            for (int i = 0; i < 100; i++) Box("wall", Spot * i, Vector3.one, layer: 7).transform.SetParent(level);
            Make<NaviWaypoint>("waypoint", layer: 7).transform.SetParent(level);
            Assert.AreEqual(withNone, CallsInAFrame());
            Assert.IsTrue(SpotIsSolid);
        }

        [Test]
        public void AFixedColliderIsMovedOnRequestAndSwitchedWithinTheDelay()
        {
            NaviScene.FixedLayers = 1;
            BoxCollider box = Box("box", default, Vector3.one);
            Assert.IsFalse(SpotIsSolid);
            box.transform.position = Spot;
            NaviScene.Refresh(box.gameObject);
            Assert.IsTrue(SpotIsSolid);
            box.enabled = false;
            RunUntil(() => !SpotIsSolid, most: 15);
            box.enabled = true;
            RunUntil(() => SpotIsSolid, most: 15);
            Object.Destroy(box.gameObject);
            RunUntil(() => !SpotIsSolid, most: 15);
        }

        [Test]
        public void AColliderThatLeavesTheFixedLayersIsFollowedAgain()
        {
            NaviScene.FixedLayers = 1;
            BoxCollider box = Box("box", default, Vector3.one);
            Assert.IsFalse(SpotIsSolid);
            (box.gameObject.layer, box.transform.position) = (9, Spot);
            RunUntil(() => SpotIsSolid, most: 15);
            AssertToggles(() => box.transform.position = default, () => box.transform.position = Spot);
        }

        [TestCase("zero scale", "scale of zero")]
        [TestCase("no mesh", "no mesh")]
        [TestCase("destroyed mesh", "no mesh")]
        [TestCase("bad vertex", "finite")]
        [TestCase("bad size", "finite")]
        [TestCase("far away", "131 km")]
        [TestCase("over the edge", "limit")]
        public void ABadColliderGetsOneWarningAndTheRestWork(string fault, string words)
        {
            Mesh mesh = CubeMesh();
            Collider bad = fault == "bad size"
                ? Box("culprit", default, Vector3.one)
                : (Collider)MeshAt("culprit", default, mesh);
            Transform good = Box("good", Spot, Vector3.one).transform;
            Assert.IsTrue(SpotIsSolid);
            if (fault == "zero scale") bad.transform.localScale = default;
            if (fault == "no mesh") ((MeshCollider)bad).sharedMesh = null;
            if (fault == "destroyed mesh") Object.Destroy(mesh);
            if (fault == "bad vertex") mesh.vertices = Array.ConvertAll(mesh.vertices, vertex => vertex * float.NaN);
            if (fault == "bad size") ((BoxCollider)bad).size = At(1, float.NaN, 1);
            if (fault == "far away") bad.transform.position = At(0, -1e7f, 0);
            if (fault == "over the edge") bad.transform.position = At(0, -131071.5f, 0);
            void Run()
            {
                for (int frame = 0; frame < 40; frame++)
                {
                    good.position = Spot * (1 + frame % 2);
                    Frames(1);
                    if (!IsSolid(good.position) || Blocks(Vector3.up * 3, Vector3.down * 3))
                    {
                        Assert.Fail($"frame {frame}");
                    }
                }
            }
            Run();
            Assert.AreEqual(0, GarbageOf(Run), "An exception on each frame would show here.");
            ExpectOneMessage("'culprit'", words);
        }

        [Test]
        public void AColliderThatWasLeftOutComesBackOnceMended()
        {
            BoxCollider box = Box("box", Spot, Vector3.one);
            AssertToggles(() => box.transform.localScale = default, () => box.transform.localScale = Vector3.one);
            ExpectOneMessage("'box'");
        }
    }
}
