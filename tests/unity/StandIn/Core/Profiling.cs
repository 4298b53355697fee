using System;
using System.Collections.Generic;

namespace Unity.Profiling
{
    public struct ProfilerMarker
    {
        static readonly Dictionary<string, Total> Totals = new Dictionary<string, Total>();

        /// <summary>Set by whoever wants the markers timed.</summary>
        internal static Func<double> Clock { get; set; } = () => 0;

        readonly Total total;

        public ProfilerMarker(string name) => total = TotalOf(name);

        public AutoScope Auto()
        {
            total.Count++;
            total.Time -= Clock();
            return new AutoScope { Total = total };
        }

        internal static Total TotalOf(string name) =>
            Totals.TryGetValue(name, out Total total) ? total : Totals[name] = new Total();

        public struct AutoScope : IDisposable
        {
            internal Total Total;

            public void Dispose() => Total.Time += Clock();
        }

        internal sealed class Total
        {
            internal double Time;
            internal int Count;
        }
    }
}
