#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>What kind of link or leap an agent crosses.</summary>
    public enum NaviLinkType
    {
        /// <summary>A <see cref="NaviLink"/>.</summary>
        LinkTypeManual,
        /// <summary>A <see cref="NaviLeap.Drop"/>.</summary>
        LinkTypeDropDown,
        /// <summary>A <see cref="NaviLeap.Jump"/>.</summary>
        LinkTypeJumpAcross,
    }

    /// <summary>A link or a leap on an agent's route.</summary>
    public readonly struct NaviLinkData
    {
        internal NaviLinkData(NaviLink? link, NaviLeap leap, Vector3 start, Vector3 end)
        {
            (valid, activated, offMeshLink) = (true, link is null || (link != null && link.activated), link);
            (startPos, endPos) = (start, end);
            linkType = leap == NaviLeap.Drop ? NaviLinkType.LinkTypeDropDown
                : leap == NaviLeap.Jump ? NaviLinkType.LinkTypeJumpAcross : NaviLinkType.LinkTypeManual;
        }

        /// <summary>There is one. If not, the rest is zero.</summary>
        public bool valid { get; }

        /// <summary>Routes may use it.</summary>
        public bool activated { get; }

        /// <summary>Its kind.</summary>
        public NaviLinkType linkType { get; }

        /// <summary>The end at which the agent enters it: for a walker, on the ground.</summary>
        public Vector3 startPos { get; }

        /// <summary>The other end.</summary>
        public Vector3 endPos { get; }

        /// <summary>Null for a leap.</summary>
        public NaviLink? offMeshLink { get; }

        /// <summary>The same.</summary>
        public Object? owner => offMeshLink;
    }
}
