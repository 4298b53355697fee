#nullable enable
using System;
using System.Collections.Generic;
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.Marshalling;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    public sealed unsafe partial class NaviWorld
    {
        /// <summary>Answers a question. The points are its goals or its threats, if it has any.</summary>
        public NaviFinding Ask(in NaviQuestion question, ReadOnlySpan<Vector3> points = default)
        {
            NaviFinding finding;
            fixed (Vector3* p = &First(points))
            {
                Native.NaviQuestion asked = question.ToNative(p, points.Length);
                Check(navi_ask(Handle, &asked, (Native.NaviFinding*)&finding));
            }
            return finding;
        }

        /// <summary>Answers many questions in one call, on all cores. They share the goals or the threats.</summary>
        public void AskBatch(
            ReadOnlySpan<NaviQuestion> questions, Span<NaviFinding> findings, ReadOnlySpan<Vector3> points = default)
        {
            RequireLength(findings.Length, questions.Length, nameof(findings));
            fixed (Native.NaviQuestion* asked = Scratch<Native.NaviQuestion>.AtLeast(questions.Length))
            fixed (NaviQuestion* q = &First(questions))
            fixed (NaviFinding* f = &First(findings))
            fixed (Vector3* p = &First(points))
            {
                for (int i = 0; i < questions.Length; i++) asked[i] = q[i].ToNative(p, points.Length);
                Check(navi_ask_batch(Handle, asked, (uint)questions.Length, (Native.NaviFinding*)f));
            }
        }

        /// <summary>Writes the cost of the cheapest route to each goal, or infinity where there is none.</summary>
        public void Costs(NaviPlace from, ReadOnlySpan<Vector3> goals, Span<float> costs, ProfileId profile = default)
        {
            RequireLength(costs.Length, goals.Length, nameof(costs));
            fixed (Vector3* g = &First(goals))
            fixed (float* c = &First(costs))
            {
                Native.NaviQuestion asked = NaviQuestion.Cheapest(from, profile).ToNative(g, goals.Length);
                Check(navi_ask_costs(Handle, &asked, c));
            }
        }

        /// <summary>The outline of all that a route reaches for no more than a cost, as closed rings.</summary>
        public List<List<Vector3>> Range(NaviPlace from, float maxCost, ProfileId profile = default)
        {
            Native.NaviQuestion asked = NaviQuestion.Random(from, maxCost, 0, profile).ToNative(null, 0);
            NaviRingPoint[] found;
            uint count = 4096;
            do
            {
                fixed (NaviRingPoint* f = found = Scratch<NaviRingPoint>.AtLeast((int)count))
                    CheckUnlessShort(navi_ask_range(Handle, &asked, f, (uint)found.Length, &count));
            }
            while (count > found.Length);
            var rings = new List<List<Vector3>>();
            for (int i = 0; i < count; i++)
            {
                if (found[i].ring >= rings.Count) rings.Add(new List<Vector3>());
                rings[rings.Count - 1].Add(found[i].position.ToUnity());
            }
            return rings;
        }
    }
}
