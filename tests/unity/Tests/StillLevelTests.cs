using System;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Jobs;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace NaviPathfinding.Tests
{
    /// <summary>
    /// A level that is large enough to be watched and not polled. No search comes, so only that finds a change.
    /// </summary>
    public class StillLevelTests : AgentTest
    {
        const int Scenery = 600;
        static readonly Vector3 Spot = At(5, 1, 0);

        static bool SpotIsSolid => NaviScene.AgentWorld.IsBlocked(new NaviCast(Spot, Spot, 0, 1));

        [SetUp]
        public void BuildALevel()
        {
            NaviScene.SearchDelay = 1000;
            for (int i = 0; i < Scenery; i++) Box("scenery", At(100, 50, 3 * i), Vector3.one, layer: i % 2 * 9);
        }

        static void LetItRest()
        {
            for (int frame = 0; frame < 12; frame++, Frames(1)) _ = NaviScene.AgentWorld;
        }

        [Test]
        public void ItTakesUnderACallForEveryTwoCollidersAndNoGarbage()
        {
            LetItRest();
            long calls = Engine.Calls;
            Assert.AreEqual(0, GarbageOf(LetItRest));
            Assert.Less((Engine.Calls - calls) / 12, Scenery / 2);
            int arrays = TransformAccessArray.Living;
            Engine.Stop();
            Assert.AreEqual(arrays - 1, TransformAccessArray.Living);
        }

        [Test]
        public void AChangeCountsInTheNextFrame(
            [Values("move", "parent", "scale", "disable", "deactivate", "trigger", "layer")] string change,
                [Values(false, true)] bool in2D)
        {
            Transform parent = Make<Transform>("parent");
            Component box = in2D ? Make<BoxCollider2D>("box", Spot + Vector3.up * 0.4f) : (Component)Box("box",
                Spot + Vector3.up * 0.4f, Vector3.one);
            box.transform.SetParent(parent);
            Action<bool> set = change switch
            {
                "move" => on => box.transform.position = Spot + Vector3.up * (on ? 0.4f : 2),
                "parent" => on => parent.position = on ? default : Vector3.right,
                "scale" => on => box.transform.localScale = Vector3.one * (on ? 1 : 0.6f),
                "disable" => on => _ = in2D ? ((Collider2D)box).enabled = on : ((Collider)box).enabled = on,
                "deactivate" => parent.gameObject.SetActive,
                "trigger" => on => _ = in2D ? ((Collider2D)box).isTrigger = !on : ((Collider)box).isTrigger = !on,
                _ => on => box.gameObject.layer = on ? 0 : 9,
            };
            foreach (bool on in new[] { false, true, false, true })
            {
                LetItRest();
                set(on);
                Frames(1);
                Assert.AreEqual(on, SpotIsSolid);
            }
            LetItRest();
            Object.Destroy(box.gameObject);
            Frames(1);
            Assert.IsFalse(SpotIsSolid);
            LetItRest();
        }

        [Test]
        public void ANewShapeCountsInItsTurnOrOnRequestAndFromThenOnAtOnce([Values(false, true)] bool refreshes)
        {
            BoxCollider box = Box("box", Spot, Vector3.one);
            LetItRest();
            box.center = Vector3.up;
            if (refreshes) NaviScene.Refresh();
            RunUntil(() => !SpotIsSolid, most: refreshes ? 1 : 8);
            for (int turn = 0; turn < 3; turn++)
            {
                LetItRest();
                box.center = Vector3.up - box.center;
                Frames(1);
                Assert.AreEqual(turn != 1, SpotIsSolid);
            }
        }

        /// <summary>With few agents each leg is checked, and with many the whole level.</summary>
        [Test]
        public void AColliderThatGrowsIntoAnAgentsWayCountsAtOnce([Values(1, 60)] int agents, [Values(0, 3)] int delay)
        {
            BoxCollider box = Box("box", At(5, 1, 4), Vector3.one);
            for (int i = 1; i < agents; i++) Agent(-20, 2 * i);
            NaviAgent agent = Agent(3.5f, 0);
            (agent.speed, agent.acceleration, agent.destination) = (0, 1e5f, At(10, 1, 0));
            Frames(12 + delay);
            (box.size, agent.speed) = (At(1, 3, 20), 120);
            Frames(1);
            Assert.Less(agent.transform.position.x, 4.01f);
        }

        [Test]
        public void GetNextPathSeesAStillWallMoveAway()
        {
            for (int i = 0; i < Scenery; i++) Box("reef", At(-100, 50, 3 * i), Vector3.one, Water);
            Transform wall = Box("wall", Spot, At(1, 9, 9), Water).transform;
            for (int frame =
                0; frame < 12; frame++, Frames(1)) Assert.AreEqual(Vector3.zero, Navi.GetNextPath(default, 2 * Spot));
            wall.position += Vector3.up * 20;
            Assert.AreEqual(2 * Spot, Navi.GetNextPath(default, 2 * Spot));
        }
    }
}
