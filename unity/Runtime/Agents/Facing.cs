#nullable enable
using System;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>A turn toward the way that an agent goes: about Y, or in a 2D game about Z.</summary>
    struct Facing
    {
        // Within a sixth of a degree, which Unity too counts as equal.
        const float AlreadyFacing = 0.999999f;

        public Quaternion Rotation;

        /// <summary>The most that it turns now, and 0 for no turn.</summary>
        public float Degrees;

        /// <summary>It turns about Y alone, and does not also come upright.</summary>
        public bool KeepsTilt;

        /// <summary>Faces a way in the plane, if that is long enough to have a direction.</summary>
        public void Aim(float right, float ahead, bool inXY, float degrees)
        {
            float squared = right * right + ahead * ahead;
            Degrees = squared < 1e-6f || !(degrees > 0) ? 0 : degrees < 180 ? degrees : 180;
            if (Degrees == 0) return;
            // The sine and the cosine of half the angle lie along the sum of the way and straight ahead.
            float sin = right, cos = ahead + (float)Math.Sqrt(squared), length = (float)Math.Sqrt(sin * sin + cos * cos);
            if (length < 1e-3f * -ahead) (sin, cos, length) = (1, 0, 1);
            Rotation.x = 0;
            Rotation.y = inXY ? 0 : sin / length;
            Rotation.z = inXY ? -sin / length : 0;
            Rotation.w = cos / length;
        }

        /// <summary>False if the rotation is left as it is.</summary>
        public readonly bool Turn(ref Quaternion now)
        {
            if (KeepsTilt) return Degrees > 0 && TurnAboutY(ref now);
            float cos = Math.Abs(now.y * Rotation.y + now.z * Rotation.z + now.w * Rotation.w);
            if (Degrees == 0 || cos >= AlreadyFacing) return false;
            // A small turn, which is the usual one, needs no interpolation.
            float half = Degrees * (Mathf.Deg2Rad / 2);
            now = half < 0.5f && cos >= 1 - half * half / 2 ? Rotation : Quaternion.RotateTowards(now, Rotation, Degrees);
            return true;
        }

        // A rotation is a tilt and then a twist about Y. Only the twist changes.
        readonly bool TurnAboutY(ref Quaternion now)
        {
            Quaternion twist = new Quaternion(0, now.y, 0, now.w).normalized, tilt = Quaternion.Inverse(twist) * now;
            var upright = new Facing { Rotation = Rotation, Degrees = Degrees };
            if (!upright.Turn(ref twist)) return false;
            now = twist * tilt;
            return true;
        }
    }
}
