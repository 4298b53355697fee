using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    /// <summary>The traps that the other tests rely on the stand-in to set.</summary>
    public class StandInTests : SceneTest
    {
        [Test]
        public void ADestroyedObjectLastsTheFrameThenEqualsNullAndThrows()
        {
            BoxCollider box = Make<BoxCollider>("box");
            Object.Destroy(box.gameObject);
            Assert.IsTrue(box != null);
            Frames(1);
            Assert.IsTrue(box == null && box is object);
            Assert.Throws<MissingReferenceException>(() => _ = box!.size);
        }

        [Test]
        public void AnUndefinedTagThrows() =>
            Assert.Throws<UnityException>(() => GameObject.FindGameObjectsWithTag("Nowhere"));

        [Test]
        public void AnUnreadableMeshLogsAndGivesNothing()
        {
            var mesh = new Mesh { name = "rock", vertices = new Vector3[3] };
            mesh.UploadMeshData(true);
            Assert.IsEmpty(mesh.vertices);
            ExpectOneMessage("rock");
        }

        [Test]
        public void NamesAndArraysMakeGarbageWhereUnityDoes()
        {
            var mesh = new Mesh { name = "rock", vertices = new Vector3[3] };
            Assert.Greater(GarbageOf(() => _ = mesh.name), 0);
            Assert.Greater(GarbageOf(() => _ = mesh.vertices), 0);
            Assert.AreEqual(0, GarbageOf(() => _ = mesh.vertexCount));
        }

        [Test]
        public void ShapesIn2DLagBehindTheTransformUntilASync()
        {
            CircleCollider2D circle = Make<CircleCollider2D>("circle");
            var group = new PhysicsShapeGroup2D();
            circle.transform.position = At(3, 0, 0);
            circle.GetShapes(group);
            Assert.AreEqual(0, group.GetShapeVertex(0, 0).x);
            Physics2D.SyncTransforms();
            circle.GetShapes(group);
            Assert.AreEqual(3, group.GetShapeVertex(0, 0).x);
        }

        [Test]
        public void AnUnevenParentShearsTheMatrixButNotTheLossyScale()
        {
            Transform parent = Make<Transform>("parent"), child = Make<Transform>("child");
            child.SetParent(parent, false);
            parent.localScale = At(3, 1, 1);
            child.localRotation = Quaternion.Euler(0, 45, 0);
            AssertNear(At(2, 1, 2), child.lossyScale);
            AssertNear(At(2.1213f, 0, -0.7071f), child.TransformPoint(Vector3.right));
        }

        [Test]
        public void APositionThatIsNotANumberIsRefused()
        {
            Make<Transform>("lost").position = At(float.NaN, 0, 0);
            ExpectOneMessage("lost");
            Assert.AreEqual(Vector3.zero, Engine.Living<Transform>()[0].position);
        }
    }
}
