#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>An agent's way along an authored link or a leap, during which it asks for no route.</summary>
    struct LinkCrossing
    {
        public bool IsUnderWay;
        public NaviLink? Link;
        public NaviLeap Leap;
        public Vector3 Start, End;

        /// <summary>The library has brought a leap to its end.</summary>
        public bool HasLanded;
        float duration, done;

        public static LinkCrossing Begin(NaviLink? link, NaviLeap leap, Vector3 start, Vector3 end) => new LinkCrossing
        {
            IsUnderWay = true, Link = link, Leap = leap, Start = start, End = end, duration = link?.duration ?? -1,
        };

        public bool IsPastMiddle(Vector3 position) => (End - position).sqrMagnitude <= (Start - position).sqrMagnitude;

        /// <summary>Moves on, and tells whether that was the end.</summary>
        public bool Advance(float seconds, float speed, out Vector3 position)
        {
            (float gain, float whole) = !(duration >= 0)
                ? (speed * seconds, Vector3.Distance(Start, End))
                : (seconds, duration);
            done = whole > 0 ? done + gain / whole : 1;
            position = Vector3.Lerp(Start, End, done);
            return done >= 1;
        }
    }
}
