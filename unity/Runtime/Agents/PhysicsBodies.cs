#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// A body that physics moves. Each step takes it along the last stride and never past the end, which is all that is
    /// known to be free.
    /// </summary>
    abstract class PhysicsBody : Body
    {
        Stride stride;
        Quaternion facing;
        float degrees;
        bool driving;

        protected PhysicsBody(Transform transform) : base(transform) { }

        public override bool Lags => true;

        public override void Move(in Stride stride)
        {
            if (stride.IsWanted || IsKinematic) (this.stride, driving) = (stride, true);
            // At rest it is left to forces and to other scripts.
            else Halt();
        }

        public override void Turn(Quaternion facing, float degrees) =>
            (this.facing, this.degrees) = (facing, Mathf.Min(180, this.degrees + degrees));

        public override void PhysicsStep(float seconds)
        {
            if (degrees > 0) Rotate(facing, degrees);
            degrees = 0;
            if (!driving || stride.Seconds == 0) return;
            Vector3 position = Position, way = stride.To - stride.From;
            bool leavesHeight = stride.IsUpright && Falls;
            if (leavesHeight) way.y = 0;
            // Along the stride only: if something else has moved it since, it is not pulled back.
            float done = way.sqrMagnitude > 0
                ? Mathf.Max(0, Vector3.Dot(position - stride.From, way) / way.sqrMagnitude)
                : 1;
            Vector3 motion = way * Mathf.Clamp(1 - done, 0, seconds / stride.Seconds);
            if (!IsKinematic) SetVelocity(motion / seconds, leavesHeight);
            else if (motion.sqrMagnitude > 0) MoveTo(position + motion);
        }

        public override void Place(Vector3 position)
        {
            base.Place(position);
            Teleport(position);
            driving = false;
            if (!IsKinematic) SetVelocity(Vector3.zero, keepsFall: false);
        }

        public override void Halt()
        {
            if (driving && IsUsable && !IsKinematic) SetVelocity(Vector3.zero, stride.IsUpright && Falls);
            driving = false;
        }

        protected abstract bool IsKinematic { get; }
        protected abstract void SetVelocity(Vector3 velocity, bool keepsFall);
        protected abstract void MoveTo(Vector3 position);
        protected abstract void Teleport(Vector3 position);
        protected abstract void Rotate(Quaternion facing, float degrees);
    }

#if NAVI_PHYSICS
    sealed class RigidBody : PhysicsBody
    {
        readonly Rigidbody body;

        public RigidBody(Transform transform, Rigidbody body) : base(transform) => this.body = body;

        public override Component Engine => body;
        public override bool IsUsable => body != null;
        public override bool Falls => body.useGravity && !body.isKinematic;
        public override Vector3 Position => body.position;
        protected override bool IsKinematic => body.isKinematic;

#if UNITY_6000_0_OR_NEWER
        Vector3 Velocity { get => body.linearVelocity; set => body.linearVelocity = value; }
#else
        Vector3 Velocity { get => body.velocity; set => body.velocity = value; }
#endif

        protected override void SetVelocity(Vector3 velocity, bool keepsFall) =>
            Velocity = keepsFall ? new Vector3(velocity.x, Velocity.y, velocity.z) : velocity;
        protected override void MoveTo(Vector3 position) => body.MovePosition(position);
        protected override void Teleport(Vector3 position) => body.position = position;
        protected override void Rotate(Quaternion facing, float degrees) =>
            body.MoveRotation(Quaternion.RotateTowards(body.rotation, facing, degrees));
    }
#endif

#if NAVI_PHYSICS_2D
    sealed class RigidBody2D : PhysicsBody
    {
        readonly Rigidbody2D body;

        public RigidBody2D(Transform transform, Rigidbody2D body) : base(transform) => this.body = body;

        public override Component Engine => body;
        public override bool IsUsable => body != null && body.simulated && body.bodyType != RigidbodyType2D.Static;
        public override Vector3 Position => (Vector3)body.position + Vector3.forward * Transform.position.z;
        protected override bool IsKinematic => body.bodyType == RigidbodyType2D.Kinematic;

#if UNITY_6000_0_OR_NEWER
        protected override void SetVelocity(Vector3 velocity, bool keepsFall) => body.linearVelocity = velocity;
#else
        protected override void SetVelocity(Vector3 velocity, bool keepsFall) => body.velocity = velocity;
#endif
        protected override void MoveTo(Vector3 position) => body.MovePosition(position);
        protected override void Teleport(Vector3 position) => body.position = position;

        protected override void Rotate(Quaternion facing, float degrees)
        {
            Vector3 right =
                Quaternion.RotateTowards(Quaternion.Euler(0, 0, body.rotation), facing, degrees) * Vector3.right;
            body.MoveRotation(Mathf.Atan2(right.y, right.x) * Mathf.Rad2Deg);
        }
    }
#endif
}
