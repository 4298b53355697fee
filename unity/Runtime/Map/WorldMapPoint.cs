#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// A place on a <see cref="WorldMap"/>. All of a map's points, and its character, have the same parent.
    /// </summary>
    [AddComponentMenu("Navi/World Map Point")]
    public class WorldMapPoint : MonoBehaviour
    {
        /// <summary>The number that a saved game knows it by.</summary>
        [Tooltip("The number that a saved game knows this point by. Give each point its own.")]
        [SerializeField] protected int MapIndex;

        /// <summary>The points that it leads to.</summary>
        [Tooltip("The points that this one leads to. A way is one-way unless both ends list each other.")]
        [SerializeField] protected List<WorldMapPoint> groundPoints = new List<WorldMapPoint>();

        /// <summary>A locked point cannot be entered or passed through. It can be left.</summary>
        [Tooltip("A locked point cannot be entered or passed through.")]
        public bool locked;

        /// <summary>The number that a saved game knows it by.</summary>
        public int GetPointIndex() => MapIndex;

        /// <summary>Sets that number.</summary>
        public void SetPointIndex(int index) => MapIndex = index;

        /// <summary>The points that it leads to. A change to the list counts from the next tap.</summary>
        public List<WorldMapPoint> GetGroundPoints() => groundPoints ??= new List<WorldMapPoint>();

        /// <summary>Sets <see cref="locked"/>, for use from a UnityEvent.</summary>
        public void SetLocked(bool value) => locked = value;

        /// <summary>Draws its links, with an arrow on the one-way ones.</summary>
        protected virtual void OnDrawGizmos()
        {
            foreach (WorldMapPoint next in GetGroundPoints())
            {
                if (next != null)
                {
                    MirrorGizmos.DrawLink(
                        transform.position, next.transform.position, next.GetGroundPoints().Contains(this));
                }
            }
        }
    }
}
