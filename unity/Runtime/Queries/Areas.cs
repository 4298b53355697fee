#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>An area's name, and the factor on its cost for agents that have none of their own.</summary>
    [Serializable]
    struct AreaType
    {
        public string name;
        [Min(0)] public float cost;

        public AreaType(string name, float cost) => (this.name, this.cost) = (name, cost);
    }

    /// <summary>The names and costs that hold for all agents.</summary>
    static class Areas
    {
        public const int Count = 32;
        const float MaxCost = 1e6f;

        // A script's costs outlast the scene and its settings.
        static readonly float?[] Costs = new float?[Count];

        /// <summary>Changes whenever agents must read their costs and their closed areas again.</summary>
        public static int Edits;

        static List<AreaType> Types => NaviScene.InForce.Current.areas;

        public static int Checked(int area) => area >= 0 && area < Count
            ? area : throw new ArgumentOutOfRangeException(nameof(area), area, "An area is from 0 to 31.");

        public static float Checked(float cost) => cost >= 0 && cost <= MaxCost
            ? cost : throw new ArgumentOutOfRangeException(nameof(cost), cost, "A cost factor is from 0 to a million.");

        public static float CostOf(int area) => Costs[Checked(area)] ?? (area < Types.Count ? Types[area].cost : 1);

        public static void SetCost(int area, float cost)
        {
            Costs[Checked(area)] = Checked(cost);
            Edits++;
        }

        public static int Named(string name)
        {
            for (int area = 0; area < Count && area < Types.Count && !string.IsNullOrEmpty(name); area++)
            {
                if (Types[area].name == name) return area;
            }
            return -1;
        }

        public static string[] Names() => Types.ConvertAll(type => type.name).FindAll(name => Named(name) >= 0).ToArray();

        public static void Forget() => Array.Clear(Costs, 0, Count);
    }
}
