using System;
using System.Collections.Generic;

namespace UnityEngine
{
    [Flags]
    public enum RigidbodyConstraints { None = 0, FreezePositionY = 4, FreezeRotationX = 16, FreezeRotation = 112 }

    public class Joint : Component
    {
        public Rigidbody connectedBody { get; set; }
    }

    public class CharacterJoint : Joint { }

    /// <summary>
    /// It moves only in physics steps. With gravity its capsule rests on boxes, and it too ignores walls.
    /// </summary>
    public class Rigidbody : Component
    {
        internal static readonly List<Rigidbody> Bodies = new List<Rigidbody>();

        internal Vector3 Speed;
        internal Vector3? Wanted;
        Vector3 at, seen;

        public Rigidbody() => Bodies.Add(this);

        public bool isKinematic { get; set; }
        public bool useGravity { get; set; } = true;
        public RigidbodyConstraints constraints { get; set; }

        /// <summary>It sees a write to the transform after a sync. The transform sees it after a step.</summary>
        public Vector3 position { get => Read(at); set => (at, Wanted) = (Read(value), null); }
        public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }

#if UNITY_6000_0_OR_NEWER
        public Vector3 linearVelocity { get => Read(Speed); set => SetSpeed(value); }

        [Obsolete("Use linearVelocity.")]
#endif
        public Vector3 velocity { get => Read(Speed); set => SetSpeed(value); }

        public void MovePosition(Vector3 position) => Wanted = Read(position);
        public void MoveRotation(Quaternion rot) => rotation = rot;

        internal override void ActivityChanged() => Sync();

        internal void Sync()
        {
            if (!seen.Equals(Owner.Place.position)) position = seen = Owner.Place.position;
        }

        internal void EndStepAt(Vector3 end)
        {
            Owner.Place.position = position = end;
            seen = Owner.Place.position;
        }

        internal void Simulate(float seconds)
        {
            bool falls = useGravity && !isKinematic;
            if (falls) Speed += Physics.gravity * seconds;
            Vector3 end = Wanted ?? position + (isKinematic ? Vector3.zero : Speed * seconds);
            if (falls && TryGetComponent(out CapsuleCollider capsule))
            {
                float lowest = Physics.GroundUnder(end, Owner) + capsule.height / 2;
                if (end.y < lowest) (end.y, Speed.y) = (lowest, 0);
            }
            EndStepAt(end);
        }

        internal override void Die()
        {
            Bodies.Remove(this);
            base.Die();
        }

        void SetSpeed(Vector3 value)
        {
            if (isKinematic) Debug.LogWarning("Setting linear velocity of a kinematic body is not supported.", this);
            else Speed = Read(value);
        }
    }
}
