using System;
using System.Collections.Generic;
using UnityEngine;

namespace UnityEngine
{
    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    /// <summary>It moves only in physics steps, and nothing stops it.</summary>
    public sealed class Rigidbody2D : Component
    {
        internal static readonly List<Rigidbody2D> Bodies = new List<Rigidbody2D>();

        Vector2 at, speed;
        Vector2? wanted;
        Vector3 seen;
        float angle;

        public Rigidbody2D() => Bodies.Add(this);

        public RigidbodyType2D bodyType { get; set; }
        public bool simulated { get; set; } = true;
        public float gravityScale { get; set; } = 1;
        public Vector2 position { get => Read(at); set => (at, wanted) = (Read(value), null); }
        public float rotation { get => angle; set => transform.rotation = Quaternion.Euler(0, 0, angle = value); }
        public bool freezeRotation { get; set; }

#if UNITY_6000_0_OR_NEWER && !UNITY_6000_0_0
        public Vector2 linearVelocity { get => Read(speed); set => speed = Read(value); }

        [Obsolete("Use linearVelocity.")]
#endif
        public Vector2 velocity { get => Read(speed); set => speed = Read(value); }

        public void MovePosition(Vector2 position) => wanted = Read(position);

        /// <summary>It turns the body by simulation, which leaves a frozen rotation alone.</summary>
        public void MoveRotation(float angle)
        {
            if (!freezeRotation) rotation = angle;
        }

        internal override void ActivityChanged() => Sync();

        internal void Sync()
        {
            if (!seen.Equals(transform.position)) at = seen = transform.position;
            Vector3 right = transform.rotation * Vector3.right;
            angle = Mathf.Atan2(right.y, right.x) * Mathf.Rad2Deg;
        }

        internal void Simulate(float seconds)
        {
            if (bodyType == RigidbodyType2D.Static || !simulated) return;
            if (bodyType == RigidbodyType2D.Dynamic) speed.y += Physics2D.gravity.y * gravityScale * seconds;
            position = wanted ?? at + speed * seconds;
            transform.position = seen = new Vector3(at.x, at.y, seen.z);
        }

        internal override void Die()
        {
            Bodies.Remove(this);
            base.Die();
        }
    }
}

namespace UnityStandIn
{
    static partial class Engine
    {
        static partial void Simulate2D()
        {
            Physics2D.SyncTransforms();
            foreach (Rigidbody2D body in Rigidbody2D.Bodies) body.Simulate(DeltaTime);
            Physics2D.SyncTransforms();
        }
    }
}
