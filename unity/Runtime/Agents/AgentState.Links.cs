#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    // The library queues an agent at a link and hands it over. It is played here, or by the user's script.
    sealed partial class AgentState
    {
        public LinkCrossing Crossing;

        public void CompleteLink()
        {
            if (!Crossing.IsUnderWay) return;
            (body = Body.For(Agent, Transform, body)).Place(Crossing.End - Size.Offset);
            EndLink();
        }

        bool IsWithinReach(Vector3 way) => way.magnitude <= Mathf.Max(Size.Radius, 2 * Far);

        void BeginLink(in AgentSnapshot result)
        {
            // One that was destroyed in this very frame has no way of crossing left to play.
            if (!(mirror!.Waypoints.LinkOf(result.Link) is NaviLink link))
            {
                mirror.World.WarpAgent(Id, result.Position);
                return;
            }
            Vector3 mouth = reportsOnly ? position : Size.AtLevelOf(position, result.NextPosition);
            Remember(result.Outcome, result.Position, result.Corner);
            (Crossing, events.LinkStarted) = (LinkCrossing.Begin(link, mouth, Size.AtLevelOf(position, nextPoint)), link);
        }

        void Cross(float seconds)
        {
            if (!reportsOnly && seconds > 0) Velocity = default;
            if (reportsOnly)
            {
                // A script that moves it has come to the end when it is nearer there than to the start.
                if (IsWithinReach(Size.Flatten(Crossing.End - position)) && Crossing.IsPastMiddle(position)) EndLink();
            }
            else if (Agent.autoTraverseOffMeshLink && !Agent.isStopped && seconds > 0)
            {
                bool ended = Crossing.Advance(seconds, Limited(Agent.speed, MaxSpeed), out Vector3 reached);
                Velocity = (reached - position) / seconds;
                bool inXY = Size.Motion == NaviMotion.XY, turns = inXY ? Agent.updateRotation2D : Agent.updateRotation;
                facing.Aim(Velocity.x, inXY ? Velocity.y : Velocity.z, inXY, turns ? Agent.angularSpeed * seconds : 0);
                if (facing.Degrees > 0) body!.Turn(facing);
                (position, pivot, isAtProposed) = (reached, reached - Size.Offset, false);
                body!.Place(pivot);
                if (ended) EndLink();
            }
        }

        void EndLink()
        {
            if (!Id.IsNull && !mirror!.World.IsDisposed) mirror.World.FinishLink(Id);
            (events.LinkEnded, Crossing, hasAnswer, isMeasured, isAtProposed) = (Crossing.Link, default, false, false, false);
            lastTold = Vector3.one * float.PositiveInfinity;
        }
    }
}
