#nullable enable
using System.Collections.Generic;

namespace NaviPathfinding
{
    /// <summary>
    /// Settings that code can change at any time, and that the newest enabled component stands in for.
    /// </summary>
    sealed class SettingsStack<T> where T : class, new()
    {
        readonly List<T> stack = new List<T> { new T() };

        public T Current => stack[stack.Count - 1];

        public void Add(T settings) => stack.Add(settings);
        public void Remove(T settings) => stack.Remove(settings);

        /// <summary>For Edit mode, where no component is told that it is enabled.</summary>
        public void Only(T? settings)
        {
            stack.RemoveRange(1, stack.Count - 1);
            if (settings != null) stack.Add(settings);
        }

        public void Reset()
        {
            stack.Clear();
            stack.Add(new T());
        }
    }
}
