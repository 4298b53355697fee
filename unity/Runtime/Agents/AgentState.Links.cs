#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    // The library queues an agent at a link and hands it over. It is played here, or by the user's script.
    // It is given a leap back, since it knows the arc and what may come into it.
    sealed partial class AgentState
    {
        public LinkCrossing Crossing;

        NaviLink? lastLink;

        bool LibraryLeaps => Crossing.Leap != NaviLeap.None && Agent.autoTraverseOffMeshLink && !reportsOnly;

        public void CompleteLink()
        {
            if (!Crossing.IsUnderWay) return;
            (body = Body.For(Agent, Transform, body)).Place(Crossing.End - Size.Offset);
            EndLink();
        }

        /// <summary>The link that it is crossing, or else the last that it crossed.</summary>
        public void ActivateLink(bool activated)
        {
            if (lastLink != null && Crossing.Leap == NaviLeap.None) lastLink.activated = activated;
        }

        bool IsWithinReach(Vector3 way) => way.magnitude <= Mathf.Max(Size.Radius, 2 * Far);

        void BeginLink(in AgentSnapshot result)
        {
            // One that was destroyed in this very frame has no way of crossing left to play.
            NaviLink? link = mirror!.Waypoints.LinkOf(result.Link);
            if (link is null && result.Leap == NaviLeap.None)
            {
                mirror.World.WarpAgent(Id, result.Position);
                return;
            }
            Vector3 mouth = reportsOnly ? position : Size.AtLevelOf(position, result.NextPosition);
            Remember(result.Outcome, result.Position, result.Corner);
            Crossing = LinkCrossing.Begin(link, result.Leap, mouth, Size.AtLevelOf(position, nextPoint));
            (events.LinkStarted, events.LeapStarted) = (link, result.Leap);
            lastLink = link ?? lastLink;
        }

        void Cross(float seconds)
        {
            if (!reportsOnly && seconds > 0) Velocity = default;
            if (reportsOnly)
            {
                // A script that moves it has come to the end when it is nearer there than to the start.
                if (IsWithinReach(Size.Flatten(Crossing.End - position)) && Crossing.IsPastMiddle(position)) EndLink();
            }
            else if ((LibraryLeaps || (Agent.autoTraverseOffMeshLink && !Agent.isStopped)) && seconds > 0)
            {
                Vector3 reached = Size.AtLevelOf(position, proposed);
                bool ended = LibraryLeaps ? Crossing.HasLanded : Crossing.Advance(seconds, Limited(Agent.speed, MaxSpeed), out reached);
                Velocity = (reached - position) / seconds;
                bool inXY = Size.Motion == NaviMotion.XY, turns = Turns;
                facing.Aim(Velocity.x, inXY ? Velocity.y : Velocity.z, inXY, turns ? Agent.angularSpeed * seconds : 0);
                facing.KeepsTilt = !Agent.updateUpAxis && !inXY;
                if (facing.Degrees > 0) body!.Turn(facing);
                (position, pivot, isAtProposed) = (reached, reached - Size.Offset, false);
                body!.Place(pivot);
                if (ended) EndLink();
            }
        }

        void HearLeap(in AgentSnapshot result)
        {
            Crossing.HasLanded = result.State != AgentActivity.Link;
            if (!Crossing.HasLanded) Crossing.End = Size.AtLevelOf(position, result.Corner);
        }

        void EndLink()
        {
            if (!Id.IsNull && !mirror!.World.IsDisposed) mirror.World.FinishLink(Id);
            events.LeapEnded = Crossing.Leap;
            (events.LinkEnded, Crossing, hasAnswer, isMeasured, isAtProposed) = (Crossing.Link, default, false, false, false);
            lastTold = Vector3.one * float.PositiveInfinity;
        }
    }
}
