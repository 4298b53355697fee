#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    // Each chooses a destination and heads for it. With no answer, nothing changes.
    public sealed partial class NaviAgent
    {
        /// <summary>Heads for the goal with the cheapest route, and returns its index, or -1 if it can reach none.</summary>
        public int GoToCheapest(ReadOnlySpan<Vector3> goals)
        {
            NaviFinding found = Choose((from, _, _, id) => NaviQuestion.Cheapest(from, id), points: goals);
            return found.IsFound ? found.Goal : -1;
        }

        /// <summary>Heads for a random place whose route costs no more than this.</summary>
        public bool Wander(float maxCost, int seed) =>
            Choose((from, cost, chance, id) => NaviQuestion.Random(from, cost, chance, id), maxCost, seed).IsFound;

        /// <summary>Heads away from threats, by a route that costs no more than this and leads past none of them.</summary>
        public bool Flee(ReadOnlySpan<Vector3> threats, float maxCost) =>
            Choose((from, cost, _, id) => NaviQuestion.Flee(from, cost, id), maxCost, points: threats).IsFound;

        /// <summary>Heads for the nearest place that no threat sees. False if none is within the cost.</summary>
        public bool Hide(ReadOnlySpan<Vector3> threats, float maxCost) =>
            Choose((from, cost, _, id) => NaviQuestion.Hide(from, cost, id), maxCost, points: threats).IsFound;

        NaviFinding Choose(
            Func<NaviPlace, float, int, ProfileId, NaviQuestion> question,
            float cost = 0,
            int seed = 0,
            ReadOnlySpan<Vector3> points = default)
        {
            if (!(State.Locate(drawing: false) is SceneMirror mirror)) return default;
            NaviQuery own = State.Query;
            NaviFinding found = mirror.World.Ask(question(own.From, cost, seed, own.Profile), points);
            if (found.IsFound) SetDestination(State.Size.AtLevelOf(own.From.Position, found.Point));
            return found;
        }
    }
}
