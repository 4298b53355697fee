#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Turns off collisions between agents while they touch. The library lets one press a little into another to move it,
    /// and physics, which will not, would jam them in a doorway or short of a goal that they share.
    /// </summary>
    sealed class Contacts
    {
        const int FramesKept = 30;

        // The frame in which each pair last touched. Those that the user has turned off are not here.
        readonly Dictionary<Pair, int> ignored = new Dictionary<Pair, int>();
        readonly List<Pair> parted = new List<Pair>();
        readonly List<AgentState> bodies = new List<AgentState>();
        int frame, lastMembers = -1;

        /// <summary>Finds the pairs by sweeping along X. They stay almost in order from frame to frame.</summary>
        /// <param name="members">All the agents of a physics scene.</param>
        /// <param name="version">Changes whenever an agent comes or goes.</param>
        public void Find(List<AgentState> members, int version)
        {
            if (version != lastMembers || bodies.Count != members.Count)
            {
                bodies.Clear();
                foreach (AgentState member in members) bodies.Add(member);
                bodies.Sort((a, b) => a.Left.CompareTo(b.Left));
                lastMembers = version;
            }
            for (int i = 1; i < bodies.Count; i++)
            {
                for (int j = i; j > 0 && bodies[j].Left < bodies[j - 1].Left; j--)
                {
                    (bodies[j], bodies[j - 1]) = (bodies[j - 1], bodies[j]);
                }
            }
            for (int i = 0; i < bodies.Count; i++)
            {
                AgentState one = bodies[i];
                for (int j = i + 1; j < bodies.Count && bodies[j].Left < one.Left + 2 * one.Reach; j++)
                {
                    if (one.MayJam(bodies[j])) Ignore(one.Colliders, bodies[j].Colliders);
                }
            }
        }

        void Ignore(List<Component> some, List<Component> others)
        {
            foreach (Component one in some)
            {
                foreach (Component other in others)
                {
                    var pair = new Pair(one, other);
                    if (pair.TrySetIgnored(true) || ignored.ContainsKey(pair)) ignored[pair] = frame;
                }
            }
        }

        /// <summary>Called on each frame. Those that have been apart for a while collide again.</summary>
        public void Tick()
        {
            if (++frame % FramesKept != 0 || ignored.Count == 0) return;
            foreach (KeyValuePair<Pair, int> entry in ignored)
            {
                if (frame - entry.Value > FramesKept) parted.Add(entry.Key);
            }
            foreach (Pair pair in parted)
            {
                pair.TrySetIgnored(false);
                ignored.Remove(pair);
            }
            parted.Clear();
        }

        readonly struct Pair : System.IEquatable<Pair>
        {
            readonly Component a, b;

            public Pair(Component a, Component b) => (this.a, this.b) = (a, b);

            public bool Equals(Pair other) => (ReferenceEquals(a, other.a) && ReferenceEquals(b, other.b))
                || (ReferenceEquals(a, other.b) && ReferenceEquals(b, other.a));
            public override int GetHashCode() => unchecked(a.GetHashCode() * b.GetHashCode());

            /// <summary>True if that is a change. Triggers go on reporting each other.</summary>
            public bool TrySetIgnored(bool ignore)
            {
                if (a == null || b == null || !a.gameObject.activeInHierarchy || !b.gameObject.activeInHierarchy)
                {
                    return false;
                }
                switch (a, b)
                {
#if NAVI_PHYSICS
                    case (Collider { enabled: true, isTrigger: false } x,
                        Collider { enabled: true, isTrigger: false } y)
                        when Physics.GetIgnoreCollision(x, y) != ignore:
                        Physics.IgnoreCollision(x, y, ignore);
                        return true;
#endif
#if NAVI_PHYSICS_2D
                    case (Collider2D { enabled: true, isTrigger: false } x,
                        Collider2D { enabled: true, isTrigger: false } y)
                        when Physics2D.GetIgnoreCollision(x, y) != ignore:
                        Physics2D.IgnoreCollision(x, y, ignore);
                        return true;
#endif
                    default:
                        return false;
                }
            }
        }
    }
}
