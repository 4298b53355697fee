#if UNITY_EDITOR
using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class OverlayTests : AgentTest
    {
        static readonly Color Yellow = new Color(1, 0.9f, 0.1f);

        /// <summary>The colour of the lines that start at a place, if there are any.</summary>
        static Color? ColorAt(float x, float y, float z) =>
            Gizmos.Lines.Where(line => Vector3.Distance(line.From, At(x, y, z)) < 0.05f)
            .Select(line => (Color?)line.Color).Distinct().SingleOrDefault();

        [Test]
        public void ItShowsGroundAreasAndLeapsAsTheSceneIsEdited([Values(false, true)] bool playing)
        {
            if (!playing) Engine.Stop();
            Floor(20);
            Box("island", At(16, -0.5f, 0), At(8, 1, 8));
            Box("deck", At(-5, 3.9f, 0), At(6, 0.2f, 6));
            Transform wall = Wall(5, 0, 3, 3);
            Make<NaviArea>("mud", At(0, 0, 6)).size = Vector3.one * 3;
            NaviAgent agent = Agent(0, 0, AgentMotion.Walk);
            void Repaint()
            {
                if (playing) Frames(1);
                EditorSession.DrawGizmosOf(agent);
            }
            Repaint();
            (Color? open, Color? mud, Color? cutOff) = (ColorAt(2, 0, 0), ColorAt(0, 0, 6), ColorAt(16, 0, 0));
            CollectionAssert.AllItemsAreUnique(new[] { open, mud, cutOff, null });
            Assert.AreEqual((open, cutOff), (ColorAt(-5, 0, 0), ColorAt(-5, 4, 0)));
            Assert.AreEqual(((Color?)null, (Color?)null), (ColorAt(5, 0, 0), ColorAt(11, 0, 0)));
            Assert.IsFalse(Gizmos.Lines.Exists(line => line.Color.Equals(Yellow)));

            (wall.position, agent.jumpDistance, agent.areaMask) = (At(5, 1.5f, -6), 3, 1);
            Repaint();
            Assert.AreEqual((open, open, (Color?)null), (ColorAt(5, 0, 0), ColorAt(16, 0, 0), ColorAt(0, 0, 6)));
            Assert.IsTrue(Gizmos.Lines.Exists(line => line.Color.Equals(Yellow) && line.From.x < 10.1f && line.To.x > 11.9f));
        }

        [Test]
        public void ItJoinsTheAgentToThoseThatItAvoids([Values(false, true)] bool playing)
        {
            if (!playing) Engine.Stop();
            NaviAgent agent =
                Agent(0, 0), meek = Agent(2.5f, 0), proud = Agent(-2.5f, 0), ghost = Agent(0, 2.5f), far = Agent(0, 9.5f);
            (meek.avoidancePriority, proud.avoidancePriority, ghost.separation) = (90, 10, false);
            EditorSession.DrawGizmosOf(agent);
            Color? LineTo(NaviAgent other) =>
                Gizmos.Lines.Where(line => line.From == default && line.To == other.transform.position - Vector3.up)
                .Select(line => (Color?)line.Color).SingleOrDefault();
            CollectionAssert.AllItemsAreUnique(new[] { LineTo(meek), LineTo(proud), null });
            Assert.IsFalse(LineTo(ghost).HasValue || LineTo(far).HasValue);
        }

        [Test]
        public void EveryMotionHasALatticeClearOfWalls([Values(AgentMotion.PlaneXZ, AgentMotion.PlaneXY, AgentMotion.Fly,
            AgentMotion.Side)] AgentMotion motion)
        {
            Engine.Stop();
            Floor();
            Transform wall = Wall(5, 0, 3, 3);
            EditorSession.DrawGizmosOf(Agent(0, 0, motion));
            Assert.IsTrue(Gizmos.Lines.Exists(line => Math.Abs(line.From.x - 12) < 0.1f));
            Assert.IsFalse(Gizmos.Lines.Exists(line =>
                line.From.y < 2.9f && IsInside(wall, (line.From + line.To) / 2 + Vector3.up * 0.01f)));
        }
    }
}
#endif
