using NUnit.Framework;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace NaviPathfinding.Tests
{
    public class Collider2DTests : MirrorTest
    {
        static readonly Vector3 X = Vector3.right, Y = Vector3.up, Parent = At(10, 0, 0);

        [TestCase(false)]
        [TestCase(true)]
        public void ABoxIsPlacedAlikeWithAndWithoutABody(bool hasBody)
        {
            BoxCollider2D box = Under<BoxCollider2D>(At(-2, 3, 1), At(0, 0, 90), localPosition: X);
            if (hasBody)
            {
                box.transform.parent.gameObject.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            }
            (box.offset, box.edgeRadius) = (new Vector2(0, 1), 0.25f);
            AssertReach(1.75f, At(7, -2, 0), X);
            AssertReach(1.25f, At(7, -2, 0), Y);
            box.transform.parent.SetPositionAndRotation(At(0, 5, 0), Quaternion.identity);
            Frames(1);
            AssertReach(1.25f, At(-2, 8, 0), X);
        }

        [Test]
        public void ACircleAndACapsuleAreRound()
        {
            Under<CircleCollider2D>(At(2, -4, 0), default);
            AssertReach(2, Parent, X + Y);
            Make<CapsuleCollider2D>("capsule", At(0, 50, 0)).size = new Vector2(1, 4);
            NaviScene.Refresh();
            AssertReach(2, At(0, 50, 0), Y);
            AssertReach(0.5f, At(0, 51.5f, 0), X + Y * 0.01f);
        }

        [Test]
        public void APolygonIsSolidAndAnEdgeIsNot()
        {
            Vector2[] arrow = { new Vector2(0, 0), new Vector2(-2, -2), new Vector2(0, 3), new Vector2(2, -2) };
            Make<PolygonCollider2D>("polygon").points = arrow;
            Make<EdgeCollider2D>("edge", Parent).points = arrow;
            Assert.IsTrue(IsSolid(Y));
            Assert.IsFalse(IsSolid(-Y));
            Assert.IsFalse(IsSolid(Parent + Y));
            AssertReach(3, Parent, Y);
        }

        [Test]
        public void AColliderWithNoShapesDoesNotInheritAnothers()
        {
            Make<PolygonCollider2D>("empty", Parent).gameObject.AddComponent<Rigidbody2D>();
            BoxCollider2D box = Make<BoxCollider2D>("box");
            Assert.IsTrue(IsSolid(default));
            box.enabled = false;
            Frames(1);
            Assert.IsFalse(IsSolid(default) || IsSolid(Parent));
        }

        [Test]
        public void ABodyThatIsNotSimulatedBlocksNothing()
        {
            Make<BoxCollider2D>("box").gameObject.AddComponent<Rigidbody2D>().simulated = false;
            Assert.IsFalse(IsSolid(default));
        }

        [Test]
        public void ATileEditCountsInTheNextFrameAndLeavesTheOtherTilesAlone()
        {
            Tilemap map = Tiles();
            map.SetTile(new Vector3Int(0, 0, 0), ScriptableObject.CreateInstance<Tile>());
            NaviScene.AgentWorld.Cast(new NaviCast(At(0.5f, 5, 0), At(0.5f, -5, 0)), out CastHit before);
            map.SetTile(new Vector3Int(3, 0, 0), ScriptableObject.CreateInstance<Tile>());
            map.SetTile(new Vector3Int(1, 0, 0), null);
            Frames(1);
            Assert.IsTrue(IsSolid(At(3.5f, 0.5f, 0)));
            Assert.IsFalse(IsSolid(At(1.5f, 0.5f, 0)));
            NaviScene.AgentWorld.Cast(new NaviCast(At(0.5f, 5, 0), At(0.5f, -5, 0)), out CastHit after);
            Assert.IsTrue(!before.Obstacle.IsNull && before.Obstacle == after.Obstacle);
        }

        [TestCase(CompositeCollider2D.GeometryType.Polygons, true)]
        [TestCase(CompositeCollider2D.GeometryType.Outlines, false)]
        public void ACompositeStandsForItsTiles(CompositeCollider2D.GeometryType type, bool solid)
        {
            Tilemap map = Tiles();
            map.gameObject.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
            map.gameObject.AddComponent<CompositeCollider2D>().geometryType = type;
            map.GetComponent<TilemapCollider2D>().Merged = true;
            AssertReach(1, At(1.5f, 0, 0), Y);
            Assert.AreEqual(solid, IsSolid(At(1.5f, 0.5f, 0)));
        }

        [Test]
        public void MovingAndTurningMakesNoGarbage()
        {
            Transform door = Make<BoxCollider2D>("door").transform;
            void Run()
            {
                for (int frame = 0; frame < 60; frame++, Frames(1))
                {
                    door.SetPositionAndRotation(At(frame, 300, 0), Quaternion.Euler(0, 0, 7 * frame));
                    _ = NaviScene.AgentWorld;
                }
            }
            Run();
            Assert.AreEqual(0, GarbageOf(Run));
            AssertReach(0.5f, door.position, door.rotation * X);
        }

        static Tilemap Tiles()
        {
            Tilemap map = Make<Tilemap>("tiles");
            map.gameObject.AddComponent<TilemapCollider2D>();
            map.SetTile(new Vector3Int(1, 0, 0), ScriptableObject.CreateInstance<Tile>());
            return map;
        }
    }
}
