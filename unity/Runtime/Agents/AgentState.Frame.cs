#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    // A frame is Locate and Tell, then the library's tick, then Apply, then Finish. The first three run for every agent,
    // so they spell out vector arithmetic, which Mono does not inline.
    sealed partial class AgentState
    {
        // How near counts as there, and how far a goal must then move for the request to start again.
        const float Near = 0.01f, Far = 0.05f;

        // In radii.
        const float Jostle = 16;

        // A character that is dropped into a scene has this long to land before "no ground" is reported.
        const float SecondsToLand = 1;

        // And one that is chased has this long to come down again.
        const float LongestJump = 2;

        static readonly List<Vector3> Route = new List<Vector3>();

        /// <summary>Its place in the crowd, or -1.</summary>
        public int Slot = -1;
        public Vector3 Velocity;

        Vector3 lastPosition, settledGoal, desired;
        Stride stride;
        Facing facing;
        float secondsOffGround, secondsJumping;
        bool hasLastPosition, hasArrived, reportedNoRoute, hasStride;

        // A controller's Move calls scripts, which may redirect, warp or disable any agent in the middle of a frame.
        bool isInterrupted;

        /// <summary>For <see cref="Contacts"/>: how near another must be to touch it soon, and its lowest X.</summary>
        public float Reach => Size.Radius * 1.1f + settings.Speed * span;
        public float Left => position.x - Reach;

        /// <summary>In a side view, it is for the game to flip its picture.</summary>
        bool Turns =>
            Size.Motion == NaviMotion.XY ? Agent.updateRotation2D : Agent.updateRotation && Size.Motion != NaviMotion.Side;

        /// <summary>The agent has a new destination or target, or none.</summary>
        public void Redirect()
        {
            Vector3 before = goal;
            bool hadGoal = HasGoal;
            HasGoal = Agent.TryGetGoal(out Vector3 wanted);
            (isInterrupted, answerIsOld, isHeld) = (true, answerIsOld || isHeld, false);
            // A character's position, given on every frame, is one request, as a target is.
            bool isSameRequest = HasGoal && hadGoal && Agent.target is null && aim.Follows(Size, wanted);
            bool isNudge = HasGoal && hadGoal && !hasArrived && (wanted - before).sqrMagnitude <= Nudge * Nudge;
            answerIsOld |= !isNudge && !(hasArrived && HasGoal && IsSettledGoal(wanted));
            if (isSameRequest || (HasGoal && IsSettledGoal(wanted))) return;
            (hasArrived, reportedNoRoute) = (false, false);
        }

        /// <summary>False, with nothing changed, if a walker would have no ground there.</summary>
        public bool Warp(Vector3 newPivot)
        {
            if (!HasGroundAt(newPivot))
            {
                // The floor may have been made in this very frame.
                Session.SearchSoon();
                if (!HasGroundAt(newPivot)) return false;
            }
            if (Crossing.IsUnderWay) EndLink();
            (body = Body.For(Agent, Transform, body)).Place(newPivot);
            if (body is SimulatedBody) Transform.position = newPivot;
            aim.Forget();
            (Velocity, shove, isWarped, hasArrived) = (default, null, true, hasArrived && IsWithinReach(newPivot - pivot));
            (isMeasured, hasAnswer, hasLastPosition, isInterrupted) = (false, false, false, true);
            return true;
        }

        public void PhysicsStep(float seconds)
        {
            if (lags && body is { IsUsable: true }) body.PhysicsStep(seconds);
        }

        /// <summary>Reads its settings, its place and its goal. False if it is to be left out of the tick.</summary>
        public bool Locate(AgentBatch batch, ref TransformBatch.Entry entry)
        {
            if (!Locate(batch.Mirror, entry.Position, batch.Pass))
            {
                body!.Halt();
                Velocity = default;
                return false;
            }
            if (reportsOnly)
            {
                if (batch.Seconds > 0 && hasLastPosition) Velocity = (position - lastPosition) / batch.Seconds;
                (lastPosition, hasLastPosition) = (position, true);
            }
            isInterrupted = false;
            if (Crossing.IsUnderWay) Cross(batch.Seconds);
            return true;
        }

        /// <summary>Asks physics what is new within a frame's move, and along its leg.</summary>
        public void CheckStride(float seconds)
        {
            if (Crossing.IsUnderWay) return;
            if (HasGoal) Answered();
            float reach = (Limited(Agent.speed, MaxSpeed) + Velocity.magnitude + (shove?.magnitude ?? 0)) * seconds;
            for (int round = 0; ; round++)
            {
                Vector3 from = OnLevel(position), to = HasRoute ? nextPoint : from;
                if (!LegCheck.AsksAgain(mirror!, Check.FindsMore(from, to, reach), round)) return;
                answerIsOld = true;
                if (HasGoal) Answered();
            }
        }

        /// <summary>Takes the tick's result. True if it must be finished once the transforms are written.</summary>
        public bool Apply(in AgentSnapshot result, ref TransformBatch.Entry entry, float seconds)
        {
            proposed = result.NextPosition;
            if (Crossing.Leap != NaviLeap.None) HearLeap(result);
            if (Crossing.IsUnderWay) return HasEvents;
            bool isOffGround = result.Outcome.Reason == NoRouteReason.StartOffGround;
            desired = result.DesiredVelocity;
            if (!reportsOnly) Follow(result, ref entry, isOffGround);
            if (HasGoal) Hear(result, seconds, isOffGround);
            else hasAnswer = false;
            return hasStride || HasEvents || Agent.routeLine is object;
        }

        /// <summary>What may call scripts: moving a body by its engine.</summary>
        public void Finish()
        {
            bool moves = hasStride && !isInterrupted;
            hasStride = false;
            if (moves)
            {
                Vector3 carried = (stride.To - stride.From) / span - desired;
                Vector3 velocity = body!.Move(stride);
                if (Slot < 0 || isInterrupted) return;
                Velocity = velocity - (lags && velocity == default ? default : Size.Flatten(carried));
                // A controller ends where physics lets it.
                if (!lags) position = (pivot = body.Position) + Size.Offset;
                if (facing.Degrees > 0) body.Turn(facing);
                if (events.Arrived || Crossing.IsUnderWay) body.Halt();
            }
            if (Slot >= 0 && Agent.routeLine is object) DrawRoute(Agent.routeLine);
        }

        /// <summary>Whether physics must be kept from pushing the two apart.</summary>
        public bool MayJam(AgentState other) =>
            (HasEngine || other.HasEngine) && isLocated && other.isLocated && !reportsOnly && !other.reportsOnly
            && Size.Distance(position, other.position) < Reach + other.Reach
            && (!Size.IsUpright || Mathf.Abs(position.y - other.position.y) < Size.Height + other.Size.Height)
            && !ReferenceEquals(Agent.target, other.Transform) && !ReferenceEquals(other.Agent.target, Transform);

        void Follow(in AgentSnapshot result, ref TransformBatch.Entry entry, bool isOffGround)
        {
            NaviMotion motion = Size.Motion;
            bool inXY = motion == NaviMotion.XY;
            Vector3 to;
            to.x = proposed.x - Size.Offset.x;
            to.y = motion == NaviMotion.XZ ? pivot.y : proposed.y - Size.Offset.y;
            to.z = inXY || motion == NaviMotion.Side ? pivot.z : proposed.z - Size.Offset.z;
            // One that is only pushed does not turn.
            bool turns = Turns
                && (result.State == AgentActivity.Moving || wasShoved);
            ref Facing turn = ref HasEngine ? ref facing : ref entry.Facing;
            turn.Aim(desired.x, inXY ? desired.y : desired.z, inXY, turns ? Agent.angularSpeed * frameSeconds : 0);
            turn.KeepsTilt = !Agent.updateUpAxis && !inXY;
            if (HasEngine)
            {
                if (lags && !Maths.Same(result.Position, reported))
                {
                    Vector3 pushed = Size.Flatten(result.Position - reported);
                    body!.Shift(pushed);
                    (pivot, position) = (pivot + pushed, position + pushed);
                }
                (hasStride, stride) = (true, new Stride
                {
                    From = pivot,
                    To = to,
                    Seconds = span,
                    IsUpright = Size.IsUpright,
                    IsOnGround = Size.IsOnFoot && !isOffGround,
                    IsWanted = Size.Distance(result.Position, proposed) > 0 || desired.sqrMagnitude > 0,
                    Footing = lags ? new Footing(mirror!.World, Agent.obstacleLayers, Size) : default,
                });
                return;
            }
            Velocity = desired;
            if (proposed.x == result.Position.x && proposed.y == result.Position.y && proposed.z == result.Position.z)
            {
                return;
            }
            entry.IsMoved = isAtProposed = true;
            entry.Position = pivot = to;
            position.x = to.x + Size.Offset.x;
            position.y = to.y + Size.Offset.y;
            position.z = to.z + Size.Offset.z;
        }

        /// <summary>Notes how its trip stands.</summary>
        void Hear(in AgentSnapshot result, float seconds, bool isOffGround)
        {
            AgentActivity state = result.State;
            if (IsHeld)
            {
                hasWayOpened = result.Outcome.Status == RouteStatus.Found;
                return;
            }
            if (state == AgentActivity.Waiting || state == AgentActivity.Idle)
            {
                answerIsOld = true;
                return;
            }
            if (state == AgentActivity.Link)
            {
                BeginLink(result);
                return;
            }
            Remember(result.Outcome, result.Position, result.Corner);
            if (quarry is null && sentAfter.IsNull && !Maths.Same(result.Goal, sentTo))
            {
                Agent.CarryDestination(result.Goal - sentTo);
                (settledGoal, sentTo) = (settledGoal + (result.Goal - sentTo), result.Goal);
            }
            if (NeedsALook(result.Position) && Reconsider(result.Position)) return;
            secondsOffGround = isOffGround ? secondsOffGround + seconds : 0;
            if (outcome.Reason == NoRouteReason.None)
            {
                reportedNoRoute = false;
                secondsJumping = 0;
                if (Size.IsOnFoot) aim.NoteReached(outcome.GoalMoved);
            }
            else NoteNoRoute(seconds, isFalling: isOffGround && body!.Falls && secondsOffGround < SecondsToLand);
            if (state == AgentActivity.Arrived && !hasArrived) (settledGoal, events.Arrived) = (goal, true);
            // One that was only jostled steps back without arriving anew.
            hasArrived = state == AgentActivity.Arrived
                || (hasArrived && !wasShoved && !reportsOnly && outcome.Length < Jostle * Size.Radius + StoppingDistance
                    && IsSettledGoal(goal));
            isAtRest = state == AgentActivity.NoRoute;
            (isHeld, hasWayOpened) = (isAtRest && outcome.Status == RouteStatus.Partial && !Agent.autoRepath, false);
        }

        bool HasGroundAt(Vector3 newPivot) =>
            Locate(drawing: false) is null || !Size.IsOnFoot
                || Around.TrySettle(newPivot + Size.Offset, out _)
                || (body!.Falls && Around.Raycast(newPivot + Size.Offset,
                    new Vector3(newPivot.x, -Maths.MaxCoordinate, newPivot.z), out _) is object);

        // A character that jumps on the spot has gone nowhere.
        bool IsSettledGoal(Vector3 point) =>
            (aim.IsTracking ? Size.Flatten(point - settledGoal) : point - settledGoal).sqrMagnitude <= Far * Far;

        void NoteNoRoute(float seconds, bool isFalling)
        {
            bool isJumping = aim.MayBeJumping(Size, outcome.Reason) && (secondsJumping += seconds) < LongestJump;
            if (reportedNoRoute || isFalling || isJumping) return;
            (reportedNoRoute, settledGoal, events.NoRoute) = (true, goal, true);
        }

        void DrawRoute(LineRenderer line)
        {
            if (line == null) return;
            Route.Clear();
            if (HasPath) Check.Path(Query, Route);
            line.useWorldSpace = true;
            line.positionCount = Route.Count;
            for (int i = 0; i < Route.Count; i++) line.SetPosition(i, Size.AtLevelOf(position, Route[i]));
        }
    }
}
