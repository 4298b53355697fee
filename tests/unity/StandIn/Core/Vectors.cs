using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace UnityEngine
{
    // Unity inlines the same members.
    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        [MethodImpl(AggressiveInlining)]
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        public static Vector3 up => new Vector3(0, 1, 0);
        public static Vector3 down => new Vector3(0, -1, 0);
        public static Vector3 right => new Vector3(1, 0, 0);
        public static Vector3 forward => new Vector3(0, 0, 1);
        public float sqrMagnitude { [MethodImpl(AggressiveInlining)] get => x * x + y * y + z * z; }
        public float magnitude { [MethodImpl(AggressiveInlining)] get => (float)Math.Sqrt(x * x + y * y + z * z); }
        public Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        public float this[int index] =>
            index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException() };

        [MethodImpl(AggressiveInlining)]
        public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        [MethodImpl(AggressiveInlining)]
        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
            new Vector3(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 Min(Vector3 lhs, Vector3 rhs) =>
            new Vector3(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z));
        public static Vector3 Max(Vector3 lhs, Vector3 rhs) =>
            new Vector3(Mathf.Max(lhs.x, rhs.x), Mathf.Max(lhs.y, rhs.y), Mathf.Max(lhs.z, rhs.z));
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp01(t);
        public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) =>
            vector.sqrMagnitude > maxLength * maxLength ? vector / vector.magnitude * maxLength : vector;

        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta)
        {
            Vector3 way = target - current;
            float distance = way.magnitude;
            return distance == 0 || distance <= maxDistanceDelta ? target : current + way / distance * maxDistanceDelta;
        }

        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        [MethodImpl(AggressiveInlining)] public static Vector3 operator -(Vector3 a) => new Vector3(-a.x, -a.y, -a.z);
        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        [MethodImpl(AggressiveInlining)] public static Vector3 operator *(float d, Vector3 a) => a * d;
        [MethodImpl(AggressiveInlining)]
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);

        // The operator is approximate, and Equals is exact.
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).sqrMagnitude < 1e-10f;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);
        [MethodImpl(AggressiveInlining)]
        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
        public override bool Equals(object other) => other is Vector3 vector && Equals(vector);
        public override int GetHashCode() => HashCode.Combine(x, y, z);
        public override string ToString() => FormattableString.Invariant($"({x:F2}, {y:F2}, {z:F2})");
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) { this.x = x; this.y = y; }

        public static Vector2 zero => default;
        public static Vector2 one => new Vector2(1, 1);
        public float sqrMagnitude => x * x + y * y;
        public float magnitude => Mathf.Sqrt(sqrMagnitude);

        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, extents) = (center, size / 2);

        public Vector3 center { get; set; }
        public Vector3 extents { get; set; }
        public Vector3 size => extents * 2;
        public Vector3 min => center - extents;
        public Vector3 max => center + extents;

        public bool Contains(Vector3 point) => Vector3.Max(min, Vector3.Min(max, point)).Equals(point);

        public void Encapsulate(Vector3 point)
        {
            (Vector3 low, Vector3 high) = (Vector3.Min(min, point), Vector3.Max(max, point));
            this = new Bounds((low + high) / 2, high - low);
        }
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (min, max) = (new Vector2(x, y), new Vector2(x + width, y + height));

        public Vector2 min { get; set; }
        public Vector2 max { get; set; }
    }

    public struct RectInt
    {
        public RectInt(int xMin, int yMin, int width, int height) =>
            (this.xMin, this.yMin, xMax, yMax) = (xMin, yMin, xMin + width, yMin + height);

        public int xMin { get; set; }
        public int yMin { get; set; }
        public int xMax { get; set; }
        public int yMax { get; set; }
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b) => (this.r, this.g, this.b, a) = (r, g, b, 1);
    }

    public struct Mathf
    {
        public const float PI = (float)Math.PI;
        public const float Deg2Rad = PI / 180;
        public const float Rad2Deg = 180 / PI;

        public static float Abs(float f) => Math.Abs(f);
        public static float Sign(float f) => f >= 0 ? 1 : -1;
        public static float Sqrt(float f) => (float)Math.Sqrt(f);
        public static float Sin(float f) => (float)Math.Sin(f);
        public static float Cos(float f) => (float)Math.Cos(f);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static float Ceil(float f) => (float)Math.Ceiling(f);
        public static float Round(float f) => (float)Math.Round(f);
        public static int FloorToInt(float f) => (int)Math.Floor(f);
        public static int NextPowerOfTwo(int value) => value <= 1 ? value : 2 * NextPowerOfTwo((value + 1) / 2);
        public static float Min(float a, float b) => a < b ? a : b;
        public static float Max(float a, float b) => a > b ? a : b;
        public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
        public static float Clamp01(float value) => Clamp(value, 0, 1);
        public static float MoveTowards(float current, float target, float maxDelta) =>
            Abs(target - current) <= maxDelta ? target : current + Sign(target - current) * maxDelta;
        public static float PingPong(float t, float length) =>
            length - Abs(t - (float)Math.Floor(t / (2 * length)) * 2 * length - length);
    }
}
