#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Why a goal cannot be reached. <see cref="ToString"/> says it in words.</summary>
    public readonly struct NoRoute
    {
        NoRoute(NoRouteReason reason, Component? obstacle) => (Reason, Obstacle) = (reason, obstacle);

        /// <summary>
        /// The cause. <see cref="NoRouteReason.None"/> means that the query could not be made: see the console.
        /// </summary>
        public NoRouteReason Reason { get; }

        /// <summary>
        /// The first <c>Collider</c> or <c>Collider2D</c> on the straight way to the goal, if there is one.
        /// </summary>
        public Component? Obstacle { get; }

        /// <summary>The cause and the collider in the way.</summary>
        public override string ToString()
        {
            string cause = Reason switch
            {
                NoRouteReason.StartIsolated => "the start is cut off from everything",
                NoRouteReason.GoalIsolated => "the goal is cut off from everything",
                NoRouteReason.Disconnected => "nothing joins the start's area to the goal's",
                NoRouteReason.StartOffGround =>
                    "there is no ground at the start (a walker needs a floor with a collider; without one, choose "
                        + "another motion)",
                NoRouteReason.GoalOffGround => "there is no ground at the goal",
                NoRouteReason.SearchLimit => "the search stopped at its limit of work, so there may yet be a way",
                NoRouteReason.Blocked => "it is held up by something that does not make way",
                _ => "the query could not be made",
            };
            return Obstacle != null
                ? $"{cause}, and the {Obstacle.GetType().Name} of '{Obstacle.name}' is in the way"
                : cause;
        }

        internal static NoRoute? Explain(SceneMirror mirror, in NaviQuery query, RouteOutcome outcome)
        {
            if (outcome.Status == RouteStatus.Found && outcome.Reason == NoRouteReason.None) return null;
            ObstacleId blocker = mirror.World.ObstacleBetween(query.From.Position, query.To.Position, query.Profile);
            return new NoRoute(outcome.Reason, mirror.Colliders.ColliderOf(blocker));
        }
    }
}
