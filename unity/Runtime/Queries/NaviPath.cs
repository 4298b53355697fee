#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>A route, as it was when it was calculated. Filling one again makes no garbage.</summary>
    public sealed class NaviPath
    {
        readonly List<Vector3> points = new List<Vector3>();
        Vector3[]? copy;

        /// <summary>Whether it reaches its target. A new path is invalid.</summary>
        public NaviPathStatus status { get; private set; } = NaviPathStatus.PathInvalid;

        /// <summary>Its points, both ends included. A round corner and a slope have several.</summary>
        public Vector3[] corners => copy ??= points.ToArray();

        /// <summary>Where it was meant to lead.</summary>
        internal Vector3 Target { get; private set; }

        /// <summary>Copies as many of its points as fit, and returns their number.</summary>
        public int GetCornersNonAlloc(Vector3[] results)
        {
            if (results == null) throw new ArgumentNullException(nameof(results));
            int count = Math.Min(results.Length, points.Count);
            points.CopyTo(0, results, 0, count);
            return count;
        }

        /// <summary>Makes it empty and invalid.</summary>
        public void ClearCorners()
        {
            points.Clear();
            (copy, status) = (null, NaviPathStatus.PathInvalid);
        }

        internal void Fill(List<Vector3> route, bool isComplete, Vector3 target)
        {
            ClearCorners();
            if (route.Count == 0) return;
            foreach (Vector3 point in route) points.Add(point);
            status = isComplete ? NaviPathStatus.PathComplete : NaviPathStatus.PathPartial;
            Target = isComplete ? route[route.Count - 1] : target;
        }
    }
}
