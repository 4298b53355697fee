using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Unity.Profiling
{
    public struct ProfilerMarker
    {
        static readonly Dictionary<string, Total> Totals = new Dictionary<string, Total>();

        readonly Total total;

        public ProfilerMarker(string name) => total = TotalOf(name);

        public AutoScope Auto()
        {
            total.Count++;
            total.Watch.Start();
            return new AutoScope { Total = total };
        }

        internal static Total TotalOf(string name) => Totals.TryGetValue(name, out Total total) ? total : Totals[name] = new Total();

        public struct AutoScope : IDisposable
        {
            internal Total Total;

            public void Dispose() => Total.Watch.Stop();
        }

        internal sealed class Total
        {
            internal readonly Stopwatch Watch = new Stopwatch();
            internal int Count;
        }
    }
}
