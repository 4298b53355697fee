#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    static class Maths
    {
        public const float MaxCoordinate = 131072;
        public const string OutOfWorld = "is not a number, or is over 131 km from the origin";

        const float Farthest = MaxCoordinate * MaxCoordinate;

        // Turning an object changes the last bits of its world scale.
        const float Noise = 4e-6f;

        public static bool InWorld(Vector3 v) =>
            v.x * v.x <= Farthest && v.y * v.y <= Farthest && v.z * v.z <= Farthest;
        public static bool HasBit(int mask, int bit) => (mask >> bit & 1) != 0;
        public static Vector3 Abs(Vector3 v) => new Vector3(Math.Abs(v.x), Math.Abs(v.y), Math.Abs(v.z));
        public static float Largest(Vector3 v) => Math.Max(v.x, Math.Max(v.y, v.z));
        public static bool Near(float a, float b) => Math.Abs(a - b) <= Noise * Math.Abs(a);
        public static bool Near(Vector3 a, Vector3 b) => (a - b).sqrMagnitude <= Noise * Noise * a.sqrMagnitude;
        public static Vector3 Origin(in Matrix4x4 m) => new Vector3(m.m03, m.m13, m.m23);

        /// <summary>Exact, and unlike the vector's own Equals it holds NaN equal to itself.</summary>
        public static bool Same(Vector3 a, Vector3 b) =>
            (a.x == b.x && a.y == b.y && a.z == b.z) || (a.x.Equals(b.x) && a.y.Equals(b.y) && a.z.Equals(b.z));

        public static bool Same(Quaternion a, Quaternion b) => a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;

        /// <summary>Exact, unlike <c>==</c>.</summary>
        public static bool Same(in Matrix4x4 a, in Matrix4x4 b) =>
            a.m03 == b.m03 && a.m13 == b.m13 && a.m23 == b.m23
            && a.m00 == b.m00 && a.m10 == b.m10 && a.m20 == b.m20
            && a.m01 == b.m01 && a.m11 == b.m11 && a.m21 == b.m21
            && a.m02 == b.m02 && a.m12 == b.m12 && a.m22 == b.m22;

        /// <summary>Whether their axes are about as long, however they are turned.</summary>
        public static bool SameScale(in Matrix4x4 a, in Matrix4x4 b)
        {
            static Vector3 Squares(in Matrix4x4 m) => new Vector3(
                m.m00 * m.m00 + m.m10 * m.m10 + m.m20 * m.m20, m.m01 * m.m01 + m.m11 * m.m11 + m.m21 * m.m21,
                m.m02 * m.m02 + m.m12 * m.m12 + m.m22 * m.m22);
            return Near(Squares(a), Squares(b));
        }

        /// <summary>Makes room for <paramref name="count"/> items. The old ones are not kept.</summary>
        public static void Reserve<T>(ref T[] buffer, int count)
        {
            if (buffer.Length < count) buffer = new T[Math.Max(count, 2 * buffer.Length)];
        }
    }
}
