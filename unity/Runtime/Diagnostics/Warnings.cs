#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Says each thing once a run, so that a fault which lasts does not flood the console.</summary>
    static class Warnings
    {
        static readonly HashSet<(Object?, string)> Said = new HashSet<(Object?, string)>();

        public static bool IsFirst(Object? about, string topic) => Said.Add((about, topic));

        /// <summary>With a constant <paramref name="problem"/>, a repeat makes no garbage.</summary>
        public static void Once(Object? about, string problem, string detail = "")
        {
            if (IsFirst(about, problem)) Say(about, problem + detail);
        }

        /// <summary>A click on the message shows the object.</summary>
        public static void Say(Object? about, string problem) =>
            Debug.LogWarning(about != null ? $"Navi: '{about.name}' {problem}." : $"Navi: {problem}.", about);

        /// <summary>The library's own words, without the line that .NET adds.</summary>
        public static string Cause(System.ArgumentException refusal) => refusal.Message.Split('\n')[0].TrimEnd();

        public static void Forget() => Said.Clear();
    }
}
