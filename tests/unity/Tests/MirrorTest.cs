using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    /// <summary>Measures what the agents' world holds by casting lines at it.</summary>
    public abstract class MirrorTest : SceneTest
    {
        protected static bool IsSolid(Vector3 point) => NaviScene.AgentWorld.IsBlocked(new NaviCast(point, point));
        protected static bool Blocks(Vector3 from, Vector3 to, int layers = ~0) =>
            NaviScene.AgentWorld.IsBlocked(new NaviCast(from, to, 0, layers));

        /// <summary>
        /// Seen from far along a direction from <paramref name="center"/>, the first surface is this far from that
        /// centre.
        /// </summary>
        protected static void AssertReach(float expected, Vector3 center, Vector3 direction)
        {
            const float Far = 30;
            Assert.IsTrue(NaviScene.AgentWorld.Cast(new NaviCast(center + direction.normalized * Far,
                center - direction.normalized * Far), out CastHit hit), "Nothing was hit.");
            Assert.AreEqual(expected, Far - hit.Distance, 0.003f, $"along {direction}");
        }

        protected static T Under<T>(Vector3 parentScale, Vector3 parentEuler, Vector3 localPosition = default,
            Vector3 localEuler = default) where T : Component
        {
            Transform parent = Make<Transform>("parent", At(10, 0, 0)), child = Make<Transform>("child");
            (parent.localScale, parent.rotation) =
                (parentScale, Quaternion.Euler(parentEuler.x, parentEuler.y, parentEuler.z));
            child.SetParent(parent, false);
            (child.localPosition, child.localRotation) =
                (localPosition, Quaternion.Euler(localEuler.x, localEuler.y, localEuler.z));
            return child.gameObject.AddComponent<T>();
        }
    }
}
