#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    // Its route as a whole, and questions about the level from where it stands.
    public sealed partial class NaviAgent
    {
        /// <summary>A copy of the rest of its route. Setting it is <see cref="SetPath"/>.</summary>
        public NaviPath path
        {
            get
            {
                var copy = new NaviPath();
                State.CopyPath(copy);
                return copy;
            }
            set => SetPath(value);
        }

        /// <summary>Where its route ends, which on a partial one is short of the destination.</summary>
        public Vector3 pathEndPosition => State.PathEnd;

        /// <summary>A way has opened that it does not take, because <see cref="autoRepath"/> is off.</summary>
        public bool isPathStale => State.IsPathStale;

        /// <summary>The link or the leap that it is crossing.</summary>
        public NaviLinkData currentOffMeshLinkData => State.CurrentLink;

        /// <summary>The first on its route that it has not begun.</summary>
        public NaviLinkData nextOffMeshLinkData => State.NextLink;

        /// <summary>Heads for where a path leads. An invalid one drops the destination, and gives false.</summary>
        public bool SetPath(NaviPath path)
        {
            if (path == null) throw new ArgumentNullException(nameof(path));
            if (path.status != NaviPathStatus.PathInvalid) return SetDestination(path.Target);
            ResetPath();
            return false;
        }

        /// <summary>Fills a path with the route that it would take. True if there is one, whole or partial.</summary>
        public bool CalculatePath(Vector3 targetPosition, NaviPath path)
        {
            (path ?? throw new ArgumentNullException(nameof(path))).ClearCorners();
            return State.Inquire(areaMask, out Vector3 from)?.Path(from, targetPosition, path) ?? false;
        }

        /// <summary>Looks ahead along its route. True if that ends, or leaves these areas, short of the distance.</summary>
        public bool SamplePathPosition(int areaMask, float maxDistance, out NaviHit hit) =>
            (hit = State.SamplePath(areaMask, maxDistance)).hit || float.IsInfinity(hit.distance);

        /// <summary>True if a wall, a drop or a closed area would stop it on a straight way to a point.</summary>
        public bool Raycast(Vector3 targetPosition, out NaviHit hit) =>
            (hit = State.Inquire(areaMask, out Vector3 from)?.Ray(from, targetPosition) ?? NaviHit.Nowhere).hit;

        /// <summary>Finds the nearest place where one of those would stop it.</summary>
        public bool FindClosestEdge(out NaviHit hit) =>
            (hit = State.Inquire(areaMask, out Vector3 from)?.Edge(from) ?? NaviHit.Nowhere).hit;

        /// <summary>Shuts the link that it is crossing to others, or opens again the one that it last crossed.</summary>
        public void ActivateCurrentOffMeshLink(bool activated) => State.ActivateLink(activated);
    }
}
