using UnityEngine;
using UnityStandIn;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public class Physics
    {
        public static bool queriesHitTriggers { get; set; } = true;
        public static Vector3 gravity { get; set; } = new Vector3(0, -9.81f, 0);

        public static void SyncTransforms()
        {
            foreach (Collider collider in Collider.InScene) (collider as CharacterController)?.Sync();
        }

        /// <summary>
        /// A collider overlaps when its pivot does. A full buffer drops the rest without a word, as in Unity.
        /// </summary>
        public static int OverlapBoxNonAlloc(Vector3 center, Vector3 halfExtents, Collider[] results,
            Quaternion orientation, int mask, QueryTriggerInteraction queryTriggerInteraction)
        {
            bool triggers = queryTriggerInteraction == QueryTriggerInteraction.Collide
                || (queryTriggerInteraction == QueryTriggerInteraction.UseGlobal && queriesHitTriggers);
            (int count, long calls) = (0, Engine.Calls);
            foreach (Collider collider in Collider.InScene)
            {
                if (count == results.Length) break;
                if ((mask >> collider.Owner.Layer & 1) == 0 || (collider.IsTrigger && !triggers) || !collider.HasShape)
                {
                    continue;
                }
                Vector3 offset = collider.Owner.Place.position - center;
                if (Mathf.Abs(offset.x) <= halfExtents.x && Mathf.Abs(offset.y) <= halfExtents.y
                    && Mathf.Abs(offset.z) <= halfExtents.z)
                {
                    results[count++] = collider;
                }
            }
            Engine.Calls = calls + 1;
            return count;
        }

        /// <summary>The height of the highest box top straight under a point.</summary>
        internal static float GroundUnder(Vector3 point, GameObject except)
        {
            float highest = float.NegativeInfinity;
            foreach (Collider collider in Collider.InScene)
            {
                if (!(collider is BoxCollider box) || box.IsTrigger || box.Owner == except) continue;
                Vector3 from = box.transform.InverseTransformPoint(point) - box.center;
                Vector3 down = box.transform.InverseTransformPoint(point + Vector3.down) - box.center - from;
                float drop = (box.size.y / 2 - from.y) / down.y;
                Vector3 hit = from + down * drop;
                if (drop >= 0 && Mathf.Abs(hit.x) <= box.size.x / 2 && Mathf.Abs(hit.z) <= box.size.z / 2)
                {
                    highest = Mathf.Max(highest, point.y - drop);
                }
            }
            return highest;
        }
    }
}

namespace UnityStandIn
{
    static partial class Engine
    {
        static partial void Simulate3D()
        {
            Physics.SyncTransforms();
            foreach (Rigidbody body in Rigidbody.Bodies) body.Simulate(DeltaTime);
        }
    }
}
