#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Turns a destination into the point to route to. Scripts pass an object's pivot, which is inside that object
    /// and may be in the air. Nothing is looked into until the library has had to move the point or found no route.
    /// </summary>
    sealed class Aim
    {
        // A pivot is matched exactly, but a character's may have moved on since the script read it.
        const float AtPivot = 0.01f, AtCharacter = 0.5f, StillFollowed = 1;

        // Half the width of the widest thing that is taken for a character.
        const float Narrow = 1.5f;

        const float Far = 0.05f, Skin = 0.05f, Sunken = 0.25f, HighestRoof = 100, SecondsBetweenLooks = 1;

        Vector3 wanted, floor, side, lookedAt, seenAt;
        Transform? seen;
        Outline outline;
        float nextLook, nextDetourLook, reachedHeight = float.NaN;
        bool hasWanted, hasSide;

        /// <summary>The character that the destination stands for, which is then no obstacle.</summary>
        public Transform? Followed { get; private set; }

        /// <summary>The destination is something that moves, and so may jump.</summary>
        public bool IsTracking { get; private set; }

        public Vector3 Point => hasSide ? side : floor;

        /// <summary>How far <see cref="Point"/> is short of the place that the stopping distance counts from.</summary>
        public float Inset { get; private set; }

        /// <summary>The point is beside the destination, and not at it.</summary>
        public bool HasSide => hasSide;

        /// <summary>Whether it would have to be updated for this point.</summary>
        public bool Differs(in Vector3 point) =>
            !hasWanted || point.x != wanted.x || point.y != wanted.y || point.z != wanted.z;

        /// <summary>The agent is somewhere else, or has a new request.</summary>
        public void Forget() => (hasWanted, hasSide, Inset, nextLook) = (false, false, 0, 0);

        public bool Follows(in AgentSize size, Vector3 point) =>
            Followed != null && size.Distance(Followed.position, point) <= StillFollowed;

        /// <summary>True if <see cref="Followed"/> has changed.</summary>
        public bool LetGoUnlessFollowing(in AgentSize size, bool hasPoint, Vector3 point)
        {
            if (Followed is null || (hasPoint && Follows(size, point))) return false;
            Followed = null;
            return true;
        }

        /// <summary>With <paramref name="again"/>, it finds the floor even under a point that has not moved.</summary>
        public void Update(in Surroundings around, Vector3 point, bool isTarget, bool again)
        {
            // What it is going to may have been destroyed, switched off or moved.
            if (again && hasSide && !outline.Surrounds(around)) Forget();
            bool moved = !hasWanted || !Maths.Same(point, wanted);
            if (!moved && !again) return;
            if (moved)
            {
                bool isNear = (point - wanted).sqrMagnitude <= StillFollowed * StillFollowed;
                IsTracking = isTarget || Followed is object || (hasWanted && isNear);
                if (!isNear) (reachedHeight, nextDetourLook) = (float.NaN, 0);
                if ((point - lookedAt).sqrMagnitude > Far * Far) Forget();
            }
            (wanted, hasWanted, floor) = (point, true, IsTracking ? around.FloorUnder(point) : point);
        }

        /// <summary>A goal on the rim of something high is moved down, so its height says nothing.</summary>
        public void NoteReached(bool goalMoved)
        {
            if (!goalMoved || float.IsNaN(reachedHeight)) reachedHeight = Point.y;
        }

        /// <summary>It had a route a moment ago, and is now over a pit or over something high.</summary>
        public bool MayBeJumping(in AgentSize size, NoRouteReason reason) =>
            IsTracking && size.IsOnFoot && !float.IsNaN(reachedHeight)
                && (reason == NoRouteReason.GoalOffGround || Mathf.Abs(floor.y - reachedHeight) > size.Step);

        public bool MayBePerched(in AgentSize size, in Vector3 start) => IsTracking && floor.y - start.y > size.Step;

        /// <summary>Looks at what is at the destination. True if the answer is to be asked for again.</summary>
        public bool Reconsider(in Surroundings around, Vector3 start, in RouteOutcome outcome, NaviAgent agent)
        {
            bool isFound = outcome.Status == RouteStatus.Found;
            if (outcome.Reason == NoRouteReason.StartOffGround) return false;
            if (hasSide)
            {
                if (isFound) return false;
                (hasSide, Inset, nextLook) = (false, 0, 0);
                return true;
            }
            float stop = agent.stoppingDistance;
            if (isFound && !outcome.GoalMoved) return LookForShortcut(around, start, stop, outcome.Length);
            if (Time.time < nextLook) return false;
            (lookedAt, nextLook) = (wanted, Time.time + SecondsBetweenLooks);
            return (agent.target == null && Followed is null && LookAtPivot(around, start, stop, isFound))
                || (!isFound && IsTracking && LookForPerch(around, start, stop, float.PositiveInfinity));
        }

        bool LookAtPivot(in Surroundings around, Vector3 start, float stoppingDistance, bool isFound)
        {
            if (!(FindOwner(around, start) is Transform owner)) return false;
            Vector3 pivot = owner.position;
            bool hasMoved = ReferenceEquals(seen, owner) && IsTracking && !Maths.Same(pivot, seenAt);
            (seen, seenAt) = (owner, pivot);
            bool isNarrow = outline.IsWithin(Narrow), isAtPivot = around.Size.Distance(pivot, wanted) <= AtPivot;
            if ((IsCharacter(owner) && (isAtPivot || IsTracking)) || (hasMoved && isNarrow)) return Follow(owner);
            // A mesh that has a way in is a house or a level, and the destination is a place in it.
            if (!isAtPivot || (isFound && !outline.IsSolid)) return false;

            const float any = float.PositiveInfinity;
            bool isReached = outline.TryNearestSide(start, reach: any, lowest: -any, longest: any, out side);
            // What it stands on may be what is in the way. If the agent stops short of it, it may as well be followed.
            if (isNarrow && (!isReached || IsRaised(around, owner))
                && outline.IsWithin(stoppingDistance - around.Size.Radius))
            {
                return Follow(owner);
            }
            (hasSide, Inset) = (isReached, isReached && isNarrow ? around.Size.Distance(side, wanted) : 0);
            return isReached;
        }

        bool Follow(Transform character)
        {
            (Followed, hasWanted, nextLook) = (character, false, 0);
            return true;
        }

        bool IsRaised(in Surroundings around, Transform owner)
        {
            var knee = new Vector3(wanted.x, side.y + around.Size.Step, wanted.z);
            return around.Size.IsOnFoot && knee.y < wanted.y
                && around.Raycast(knee, wanted, out _) is Component under && !under.transform.IsChildOf(owner);
        }

        /// <summary>The way up onto what it stands on is a detour, which may not be needed.</summary>
        bool LookForShortcut(in Surroundings around, Vector3 start, float stoppingDistance, float length)
        {
            float longest = length - stoppingDistance;
            if (Time.time < nextDetourLook || longest <= Vector3.Distance(start, floor)) return false;
            lookedAt = wanted;
            if (LookForPerch(around, start, stoppingDistance, longest)) return true;
            nextDetourLook = Time.time + SecondsBetweenLooks;
            return false;
        }

        /// <summary>One that stands on something low is met from the floor, if that is near enough.</summary>
        bool LookForPerch(in Surroundings around, Vector3 start, float stoppingDistance, float longest)
        {
            Vector3 inside = floor + Vector3.down * Skin;
            if (!around.Size.IsOnFoot
                || !(around.Raycast(inside, inside + Vector3.right * HighestRoof, out _) is Component perch))
            {
                return false;
            }
            outline = new Outline(around, perch, perch.transform, inside);
            float lowest = floor.y - around.Size.Height;
            if (!outline.TryNearestSide(start, stoppingDistance, lowest, longest, out side)) return false;
            (hasSide, Inset) = (true, around.Size.Distance(side, wanted));
            return true;
        }

        /// <summary>
        /// The object whose pivot is at the destination, with a collider there or overhead. It sets the outline.
        /// </summary>
        Transform? FindOwner(in Surroundings around, Vector3 start)
        {
            (Transform? owner, float nearest) = (null, AtCharacter);
            Vector3 from = wanted + Vector3.up * Skin;
            if (around.Size.IsIn2D) from.z = start.z;
            // A building's pivot may be a little under the ground, which a first ray then meets.
            for (int tries = 0; tries < 3 && nearest > AtPivot; tries++, from.y += Sunken)
            {
                Component? hit = around.Raycast(from, from + Vector3.up * HighestRoof, out float distance);
                if (hit is null) break;
                for (Transform above = hit.transform; above != null; above = above.parent)
                {
                    Vector3 offset = above.position - wanted;
                    float apart = (around.Size.IsUpright ? offset : around.Size.Flatten(offset)).magnitude;
                    if (apart <= AtCharacter && IsCharacter(above)) apart = -1;
                    if (apart >= nearest) continue;
                    (owner, nearest) = (above, apart);
                    // A capsule is a mere point at its foot, so the outline is taken higher up if it can be.
                    outline = new Outline(around, hit, above, from + Vector3.up * (around.Size.Height / 4));
                    if (distance == 0 ? outline.IsSolid && around.Size.IsUpright : outline.Surrounds(around)) continue;
                    float rise = distance > 0 && distance < 1 ? distance + Skin : 0;
                    outline = new Outline(around, hit, above, from + Vector3.up * rise);
                }
            }
            return owner;
        }

        static bool IsCharacter(Transform thing)
        {
#if NAVI_PHYSICS
            if (thing.TryGetComponent(out CharacterController _)) return true;
#endif
            return thing.gameObject.CompareTag("Player");
        }
    }
}
