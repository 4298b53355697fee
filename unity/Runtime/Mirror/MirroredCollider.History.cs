#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    // What follows from how a collider has behaved: whether it is loose, and whether it may rest.
    abstract partial class MirroredCollider
    {
        // A small thing with no body blocks again once it has stood still for this many seconds.
        const float Settling = 0.5f;

        /// <summary>It has a place in <see cref="StillColliders"/>.</summary>
        public bool IsWatched;

        NaviObstacle? mark;
        Bulk bulk;
        float movedAt = float.NegativeInfinity;
        int stirredAt, lookedAt, judgedAt;
        bool isPresent, isJudged, wasRead, wasReshaped;

        /// <summary>It is left to <see cref="StillColliders"/>, and not polled on each reading.</summary>
        public bool IsResting { get; private set; }

        /// <summary>Physics should have it, as far as the last poll could tell.</summary>
        public bool IsListed => isPresent && (Pieces.Count > 0 || !IsOn);

        /// <summary>It is there, and has been found not to block.</summary>
        public bool IsPassable => isPresent && !IsOn && (isJudged || isLeftOut);

        public bool HasEverMoved => movedAt > float.NegativeInfinity;

        /// <summary>What has changed its shape once may well do so again.</summary>
        public bool MayRest => IsCalm && CanRest && IsInPhysics && marker is null && !wasReshaped && !IsGone
            && (!isPresent || IsOn || isLeftOut || bulk == Bulk.Loose);

        /// <summary>False if it has changes that only polling shows, beside those of its shape.</summary>
        protected virtual bool CanRest => true;

        bool IsCalm => Set.Readings - stirredAt >= StillColliders.Turns;

        public void Rest()
        {
            IsResting = true;
            Set.Resort();
        }

        public void Stir()
        {
            stirredAt = Set.Readings;
            if (!IsResting) return;
            // It may have been given a body or a joint, which is why it moves.
            (IsResting, isJudged) = (false, false);
            Set.Resort();
        }

        /// <summary>For one that rests: wakes it if its shape has changed. It looks only once in a reading.</summary>
        public void LookAtShape()
        {
            if (lookedAt == Set.Readings) return;
            lookedAt = Set.Readings;
            if (Collider != null)
            {
                if (!isPresent || isLeftOut || !ReadProperties()) return;
                stale = wasReshaped = true;
            }
            Stir();
        }

        /// <summary>What counts as small has changed.</summary>
        public void Rejudge()
        {
            isJudged = false;
            Stir();
        }

        void NoteChange(in Matrix4x4 now, bool hasMoved, bool wasPresent)
        {
            if (!hasMoved || IsCalm || !Maths.SameScale(now, Matrix)) isJudged = false;
            wasReshaped |= wasRead && !hasMoved;
            // What comes out of a pool somewhere else has been placed, unless it flew before.
            bool isPlaced = !wasRead || !IsPolled || !Set.IsPlaying || (!wasPresent && Set.Now >= movedAt + Settling);
            if (hasMoved && !isPlaced) movedAt = Set.Now;
            wasRead = true;
            Stir();
        }

        bool IsLoose()
        {
            if (!Set.SkipsAgents || marker is object || !IsInPhysics) return false;
            if (!isJudged || (bulk == Bulk.Hovering && Set.Readings - judgedAt >= StillColliders.Turns))
            {
                bool wasCharacter = bulk == Bulk.Character;
                (bulk, isJudged, judgedAt) = (Clutter.Judge(Collider, Set), true, Set.Readings);
                if (bulk != Bulk.Solid && IsMarkedWithin(Clutter.BodyOf(Collider) ?? Collider)) bulk = Bulk.Solid;
                if (wasCharacter && bulk != Bulk.Character) Set.Characters.Remove(this);
                if (!wasCharacter && bulk == Bulk.Character) Set.Characters.Add(this);
            }
            return bulk == Bulk.Loose || bulk == Bulk.Hovering || (bulk == Bulk.Small && Set.Now < movedAt + Settling);
        }

        /// <summary>A mark on a whole level says nothing of the things in it.</summary>
        bool IsMarkedWithin(Component thing) => mark != null && mark.enabled && mark.transform.IsChildOf(thing.transform);
    }
}
