#nullable enable
using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace NaviPathfinding.Native
{
    /// <summary>Converts between Unity's types and the C API's.</summary>
    internal static class Marshalling
    {
        public static NaviVec3 ToNative(this Vector3 v) => new NaviVec3 { x = v.x, y = v.y, z = v.z };

        public static Vector3 ToUnity(this NaviVec3 v) => new Vector3(v.x, v.y, v.z);

        public static NaviPose Pose(Vector3 position, Quaternion q) => new NaviPose
        {
            position = position.ToNative(),
            rotation = new NaviQuat { x = q.x, y = q.y, z = q.z, w = q.w },
        };

        // Older Mono lacks the method that `fixed` calls on a span itself.
        public static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        public static ref T First<T>(Span<T> items) => ref MemoryMarshal.GetReference(items);
    }
}
