#nullable enable

namespace NaviPathfinding
{
    // What a frame has to tell the agent's listeners.
    sealed partial class AgentState
    {
        Events events;

        public bool HasEvents => events.Arrived || events.NoRoute || events.LinkStarted is object || events.LinkEnded is object
            || events.LeapStarted != NaviLeap.None || events.LeapEnded != NaviLeap.None;

        /// <summary>Listeners may do anything, so they run only once every agent has moved.</summary>
        public void RaiseEvents()
        {
            Events due = events;
            events = default;
            if (due.LinkEnded is object) Agent.onLinkEnded.Invoke(due.LinkEnded);
            if (due.LeapEnded != NaviLeap.None) Agent.onLeapEnded.Invoke(due.LeapEnded);
            if (due.LeapStarted != NaviLeap.None) Agent.onLeapStarted.Invoke(due.LeapStarted);
            if (due.LinkStarted is object) Agent.onLinkStarted.Invoke(due.LinkStarted);
            if (due.Arrived) Agent.onArrived.Invoke();
            if (!due.NoRoute || !(Answered().Explain() is NoRoute why)) return;
            if (Agent.logNoRoute && Warnings.IsFirst(Agent, nameof(NoRoute)))
            {
                Warnings.Say(Agent, $"has no route to {goal}: {why}");
            }
            Agent.onNoRoute.Invoke(why);
        }

        struct Events
        {
            public bool Arrived, NoRoute;
            public NaviLink? LinkStarted, LinkEnded;
            public NaviLeap LeapStarted, LeapEnded;
        }
    }
}
