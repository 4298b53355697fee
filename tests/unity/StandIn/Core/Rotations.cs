using System;

namespace UnityEngine
{
    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        public Quaternion normalized
        {
            get
            {
                float length = Mathf.Sqrt(Dot(this, this));
                return length < float.Epsilon
                    ? identity
                    : new Quaternion(x / length, y / length, z / length, w / length);
            }
        }

        public static float Dot(Quaternion a, Quaternion b) => a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
        public static Quaternion Inverse(Quaternion rotation) =>
            new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);
        public static Quaternion Euler(float x, float y, float z) =>
            AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);

        public static float Angle(Quaternion a, Quaternion b)
        {
            float dot = Math.Abs(Dot(a, b));
            return dot > 1 - 1e-6f ? 0 : (float)Math.Acos(dot) * 2 * Mathf.Rad2Deg;
        }

        public static Quaternion AngleAxis(float angle, Vector3 axis)
        {
            Vector3 part = axis.normalized * Mathf.Sin(angle * Mathf.Deg2Rad / 2);
            return new Quaternion(part.x, part.y, part.z, Mathf.Cos(angle * Mathf.Deg2Rad / 2));
        }

        public static Quaternion LookRotation(Vector3 forward)
        {
            if (forward == Vector3.zero)
            {
                Debug.Log("Look rotation viewing vector is zero");
                return identity;
            }
            float level = new Vector2(forward.x, forward.z).magnitude;
            return Euler(
                -Mathf.Atan2(forward.y, level) * Mathf.Rad2Deg, Mathf.Atan2(forward.x, forward.z) * Mathf.Rad2Deg, 0);
        }

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta)
        {
            if (Angle(from, to) <= maxDegreesDelta) return to;
            Quaternion turn = to * Inverse(from);
            return AngleAxis(maxDegreesDelta, new Vector3(turn.x, turn.y, turn.z) * Mathf.Sign(turn.w)) * from;
        }

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs)
        {
            (Vector3 a, Vector3 b) = (new Vector3(lhs.x, lhs.y, lhs.z), new Vector3(rhs.x, rhs.y, rhs.z));
            Vector3 part = b * lhs.w + a * rhs.w + Vector3.Cross(a, b);
            return new Quaternion(part.x, part.y, part.z, lhs.w * rhs.w - Vector3.Dot(a, b));
        }

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var axis = new Vector3(rotation.x, rotation.y, rotation.z);
            Vector3 twice = Vector3.Cross(axis, point) * 2;
            return point + twice * rotation.w + Vector3.Cross(axis, twice);
        }
    }

    public struct Matrix4x4
    {
        public float m00, m10, m20, m30, m01, m11, m21, m31, m02, m12, m22, m32, m03, m13, m23, m33;

        Matrix4x4(Vector3 x, Vector3 y, Vector3 z, Vector3 origin)
        {
            (m00, m10, m20, m30) = (x.x, x.y, x.z, 0);
            (m01, m11, m21, m31) = (y.x, y.y, y.z, 0);
            (m02, m12, m22, m32) = (z.x, z.y, z.z, 0);
            (m03, m13, m23, m33) = (origin.x, origin.y, origin.z, 1);
        }

        public static Matrix4x4 identity => Rotate(Quaternion.identity);
        public static Matrix4x4 Rotate(Quaternion q) => TRS(Vector3.zero, q, Vector3.one);
        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            new Matrix4x4(q * Vector3.right * s.x, q * Vector3.up * s.y, q * Vector3.forward * s.z, pos);

        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + new Vector3(m03, m13, m23);

        public Vector3 MultiplyVector(Vector3 vector) => new Vector3(
            m00 * vector.x + m01 * vector.y + m02 * vector.z,
            m10 * vector.x + m11 * vector.y + m12 * vector.z,
            m20 * vector.x + m21 * vector.y + m22 * vector.z);

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new Matrix4x4(
            lhs.MultiplyVector(new Vector3(rhs.m00, rhs.m10, rhs.m20)),
            lhs.MultiplyVector(new Vector3(rhs.m01, rhs.m11, rhs.m21)),
            lhs.MultiplyVector(new Vector3(rhs.m02, rhs.m12, rhs.m22)),
            lhs.MultiplyPoint3x4(new Vector3(rhs.m03, rhs.m13, rhs.m23)));
    }
}
