#nullable enable
using System;

namespace NaviPathfinding.Native
{
    /// <summary>One reusable buffer a thread, since the library cannot write into a list.</summary>
    internal static class Scratch<T>
    {
        const int FirstLength = 256;

        [ThreadStatic] static T[]? buffer;

        public static T[] AtLeast(int length)
        {
            if (buffer == null || buffer.Length < length) buffer = new T[Math.Max(length + length / 2, FirstLength)];
            return buffer;
        }
    }
}
