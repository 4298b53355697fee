#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    // Keeps the library's agent like the component. The library decides every move, and is told where the body went.
    sealed partial class AgentState
    {
        const float MaxSpeed = 1e6f, MaxAcceleration = 1e12f;

        // The group of those that keep apart from nobody.
        const int Ghosts = 31;

        // A script that moves the agent adds momentum of its own, so it is told of a turn within this many seconds.
        const float ScriptResponse = 0.05f;

        public AgentId Id;

        readonly AgentSettings settings = new AgentSettings { HostDriven = true, ManualLinks = true };

        // `proposed` is where the last tick wanted the routed point, and `reported` where the body last was.
        Vector3 proposed, reported, sentTo;

        // The same as `reported`, at its own level.
        Vector3 lastTold;
        Vector3? shove;
        AgentId sentAfter;
        float span, frameSeconds;
        bool isSent, isAtProposed, isWarped, isNewTrip, wasShoved;

        public void SetVelocity(Vector3 velocity)
        {
            if (Maths.InWorld(velocity)) shove = velocity;
            else Warnings.Once(Agent, "was given a velocity that is not a number, or is far too great");
        }

        /// <summary>Tells the library what has changed since the last tick.</summary>
        public void Tell(AgentBatch batch)
        {
            frameSeconds = batch.Seconds;
            span = lags ? batch.PhysicsSeconds : frameSeconds;
            bool differs = ReadSettings();
            if (Id.IsNull)
            {
                (Id, isSent, isWarped) = (mirror!.World.AddAgent(reported = OnLevel(position), settings), false, false);
            }
            else if (differs) mirror!.World.UpdateAgent(Id, settings);
            if (isWarped) mirror!.World.WarpAgent(Id, reported = OnLevel(position));
            else if (isAtProposed) batch.Report(Id, reported = proposed);
            else if (!Maths.Same(proposed, reported) || !Maths.Same(position, lastTold))
            {
                batch.Report(Id, reported = OnLevel(position));
            }
            lastTold = position;
            isWarped = isAtProposed = false;
            wasShoved = shove.HasValue || (wasShoved && desired.sqrMagnitude > 0);
            if (shove.HasValue && !reportsOnly) mirror!.World.ShoveAgent(Id, shove.Value);
            shove = null;
            TellGoal(batch);
        }

        /// <summary>Infinite settings are taken as very large ones, and NaN or negative ones as zero.</summary>
        static float Limited(float value, float most) => value > 0 ? value < most ? value : most : 0;

        /// <summary>A point at the level of its plane, which is how the library answers.</summary>
        Vector3 OnLevel(Vector3 point)
        {
            if (Size.Motion == NaviMotion.XZ) point.y = Profile.Level;
            if (Size.IsIn2D) point.z = Profile.Level;
            return point;
        }

        void TellGoal(AgentBatch batch)
        {
            if (isSent && (!HasGoal || isNewTrip))
            {
                batch.Send(AgentOrder.Stop(Id));
                isSent = false;
            }
            isNewTrip = false;
            if (!HasGoal) return;
            AgentState? other = quarry?.Agent;
            if (other is object && other != this && !other.Id.IsNull && other.mirror == mirror
                && other.Size.Motion == Size.Motion && !aim.HasSide)
            {
                if (!isSent || sentAfter != other.Id) batch.Send(new AgentOrder(Id, sentAfter = other.Id));
            }
            else if (!isSent || isAimMoved || !sentAfter.IsNull)
            {
                Vector3 point = aim.Point;
                if (!isSent || !sentAfter.IsNull || !Maths.Same(point, sentTo)) batch.Send(new AgentOrder(Id, point));
                (sentTo, sentAfter) = (point, default);
            }
            isSent = true;
            isAimMoved = false;
        }

        /// <summary>True if they are not as the library has them.</summary>
        bool ReadSettings()
        {
            (NaviAgent agent, AgentSettings old) = (Agent, settings);
            float speed = Limited(agent.speed, MaxSpeed), lead = lags ? span : 0;
            float acceleration = reportsOnly ? speed / ScriptResponse : Limited(agent.acceleration, MaxAcceleration);
            // The aim may stop short of the place that the stopping distance counts from.
            float stop = Limited(agent.stoppingDistance - aim.Inset, float.MaxValue);
            if (reportsOnly && stop < Far - Near) stop = Far - Near;
            // Others must go round one that its script moves with no regard for them.
            int priority = reportsOnly && !HasGoal ? 0 : agent.avoidancePriority, group = agent.avoidanceGroup;
            priority = priority < 0 ? 0 : priority > 99 ? 99 : priority;
            group = !agent.separation ? Ghosts : group < 0 ? 0 : group >= Ghosts ? Ghosts - 1 : group;
            int ignored = agent.separation ? agent.ignoredGroups | 1 << Ghosts : ~0;
            bool isPaused = agent.isStopped || IsHeld;
            if (speed == old.Speed && acceleration == old.Acceleration && stop == old.StoppingDistance
                && priority == old.Priority && group == old.Group && ignored == old.IgnoredGroups && lead == old.LeadTime
                && agent.autoBraking == old.Braking && isPaused == old.Paused && LibraryLeaps != old.ManualLinks
                && lease!.Id.Value == old.Profile.Value)
            {
                return false;
            }
            (old.Speed, old.Acceleration, old.StoppingDistance, old.LeadTime) = (speed, acceleration, stop, lead);
            (old.Priority, old.Group, old.IgnoredGroups) = (priority, group, ignored);
            (old.Braking, old.Paused, old.Profile) = (agent.autoBraking, isPaused, lease!.Id);
            old.ManualLinks = !LibraryLeaps;
            return true;
        }

        void LeaveWorld()
        {
            if (!Id.IsNull && !mirror!.World.IsDisposed) mirror.World.RemoveAgent(Id);
            (Id, isAtProposed, Crossing) = (default, false, default);
        }
    }
}
