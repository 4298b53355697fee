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
        // A body slides from this speed, and is caught up to the speed of a fall of this many steps.
        const float Creep = 0.001f, Slip = 3;

        // As a gradient.
        const float SteepestDescent = 1.5f;

        Stride stride;
        Facing facing;
        bool driving, isBraced, isFooted;

        // The velocity of a kinematic body's last step, and the level one that a dynamic body was given for it.
        Vector3 carried, asked;

        // The upward speed that a dynamic one was given to clear the ground. It must not fly on with that.
        float lift;

        protected PhysicsBody(Transform transform) : base(transform) { }

        public override bool Lags => true;

        public override Vector3 Move(in Stride stride)
        {
            Vector3 velocity = IsKinematic ? carried : Velocity;
            this.stride = stride;
            if (stride.IsWanted || IsKinematic) driving = true;
            // At rest it is left to forces and to other scripts.
            else Halt();
            return velocity;
        }

        public override void Turn(in Facing wanted)
        {
            float owed = facing.Degrees;
            facing = wanted;
            facing.Degrees = Mathf.Min(180, owed + wanted.Degrees);
        }

        public override void PhysicsStep(float seconds)
        {
            if (facing.Degrees > 0) Rotate(facing);
            (facing.Degrees, carried) = (0, default);
            isBraced = !driving && Brace(seconds);
            if (!driving || stride.Seconds == 0) return;
            Vector3 position = Position, way = stride.To - stride.From;
            bool isKinematic = IsKinematic;
            // A dynamic body's height differs from the stride's on every step and slope.
            Vector3 level = stride.IsUpright && !isKinematic ? new Vector3(way.x, 0, way.z) : way;
            // Along the stride only: if something else has moved it since, it is not pulled back.
            float done = level.sqrMagnitude > 0
                ? Mathf.Max(0, Vector3.Dot(position - stride.From, level) / level.sqrMagnitude)
                : 1;
            Vector3 motion = way * Mathf.Clamp(1 - done, 0, seconds / stride.Seconds);
            if (!isKinematic)
            {
                Velocity = stride.IsUpright ? WalkingVelocity(position, motion, seconds) : motion / seconds;
            }
            else if (motion.sqrMagnitude > 0)
            {
                MoveTo(position + motion);
                carried = motion / seconds;
            }
        }

        public override void Place(Vector3 position)
        {
            base.Place(position);
            Teleport(position);
            (driving, carried, asked, lift) = (false, default, default, 0);
            if (!IsKinematic) Velocity = default;
        }

        public override void Shift(Vector3 way)
        {
            Vector3 position = Position + way;
            base.Place(position);
            Teleport(position);
        }

        public override void Halt()
        {
            if (driving && IsUsable && !IsKinematic)
            {
                Velocity = stride.IsUpright && Falls ? Vector3.up * OwnUpwardSpeed() : default;
            }
            (driving, asked, lift) = (false, default, 0);
        }

        protected abstract bool IsKinematic { get; }
        protected abstract Vector3 Velocity { get; set; }

        /// <summary>The upward acceleration that physics gives it.</summary>
        protected virtual float Gravity => 0;

        protected abstract void MoveTo(Vector3 position);
        protected abstract void Teleport(Vector3 position);
        protected abstract void Rotate(in Facing facing);

        /// <summary>
        /// Keeps one that stands on a slope from sliding down, as friction would if there were enough. A push that is
        /// much stronger than gravity still moves it. False if there is no need.
        /// </summary>
        bool Brace(float seconds)
        {
            if (!stride.IsOnGround || !Falls) return false;
            (Vector3 velocity, float fall) = (Velocity, -Gravity * seconds);
            bool slides = velocity.y < 0 && new Vector2(velocity.x, velocity.z).magnitude > Creep;
            if (!(isBraced || slides) || velocity.magnitude > Slip * fall
                || !stride.Footing.TryRise(Position, default, descent: 0, isHindered: false, out _))
            {
                return false;
            }
            Velocity = Vector3.up * fall;
            return true;
        }

        /// <summary>What it has from gravity, a jump or a blast.</summary>
        float OwnUpwardSpeed()
        {
            float speed = Velocity.y;
            return speed > 0 ? Mathf.Max(0, speed - lift) : speed;
        }

        /// <summary>
        /// On the ground it is held just clear, since friction would stop it at a step and swallow a slow move.
        /// </summary>
        Vector3 WalkingVelocity(Vector3 position, Vector3 motion, float seconds)
        {
            bool isHindered = Vector3.Dot(Velocity, asked) < asked.sqrMagnitude / 2;
            float own = Falls ? OwnUpwardSpeed() : 0;
            // It keeps to a slope on its way down. After a fall, the slope would throw it forward.
            float descent = isFooted ? asked.magnitude * seconds * SteepestDescent : 0;
            (asked, lift) = (new Vector3(motion.x, 0, motion.z) / seconds, 0);
            isFooted = stride.Footing.TryRise(position, motion, descent, isHindered, out float rise);
            if (!isFooted)
            {
                return asked + Vector3.up * (Falls ? own : motion.y / seconds);
            }
            // Something has thrown it.
            if (own * seconds > Footing.Reach + Mathf.Max(0, rise)) return asked + Vector3.up * own;
            lift = Mathf.Max(0, rise / seconds);
            // The harder it presses on what is in its way, the more friction holds it down.
            if (isHindered && lift > 0) asked = Vector3.ClampMagnitude(asked, lift / 2);
            return asked + Vector3.up * (rise / seconds - Gravity * seconds);
        }
    }

#if NAVI_PHYSICS
    sealed class RigidBody : PhysicsBody
    {
        readonly Rigidbody body;

        public RigidBody(Transform transform, Rigidbody body) : base(transform) => this.body = body;

        public override Component Engine => body;
        public override bool IsUsable => body != null;
        public override bool Falls => body.useGravity && !body.isKinematic;
        public override bool Climbs =>
            body.isKinematic || (body.constraints & RigidbodyConstraints.FreezePositionY) == 0;

        public override Vector3 Position
        {
            get
            {
                // They differ when a script has written to the transform, and when the body is interpolated.
                if (!Maths.Same(body.position, Transform.position)) Physics.SyncTransforms();
                return body.position;
            }
        }

        protected override bool IsKinematic => body.isKinematic;
        protected override float Gravity => body.useGravity ? Physics.gravity.y : 0;

#if UNITY_6000_0_OR_NEWER
        protected override Vector3 Velocity { get => body.linearVelocity; set => body.linearVelocity = value; }
#else
        protected override Vector3 Velocity { get => body.velocity; set => body.velocity = value; }
#endif

        protected override void MoveTo(Vector3 position) => body.MovePosition(position);
        protected override void Teleport(Vector3 position) => body.position = position;

        protected override void Rotate(in Facing facing)
        {
            Quaternion rotation = body.rotation;
            if (facing.Turn(ref rotation)) body.MoveRotation(rotation);
        }
    }
#endif

#if NAVI_PHYSICS_2D
    sealed class RigidBody2D : PhysicsBody
    {
        readonly Rigidbody2D body;

        public RigidBody2D(Transform transform, Rigidbody2D body) : base(transform) => this.body = body;

        public override Component Engine => body;
        public override bool IsUsable => body != null && body.simulated && body.bodyType != RigidbodyType2D.Static;

        public override Vector3 Position
        {
            get
            {
                Vector3 drawn = Transform.position;
                if (!Maths.Same(body.position, (Vector2)drawn)) Physics2D.SyncTransforms();
                return (Vector3)body.position + Vector3.forward * drawn.z;
            }
        }

        public override bool Falls => body.gravityScale > 0 && !IsKinematic;
        protected override float Gravity => Physics2D.gravity.y * body.gravityScale;
        protected override bool IsKinematic => body.bodyType == RigidbodyType2D.Kinematic;

        // It was renamed in 6000.0.11, and Unity has no symbol for "this patch or newer".
#if !UNITY_6000_0_OR_NEWER || UNITY_6000_0_0 || UNITY_6000_0_1 || UNITY_6000_0_2 || UNITY_6000_0_3 || UNITY_6000_0_4
        protected override Vector3 Velocity { get => body.velocity; set => body.velocity = value; }
#elif UNITY_6000_0_5 || UNITY_6000_0_6 || UNITY_6000_0_7 || UNITY_6000_0_8 || UNITY_6000_0_9 || UNITY_6000_0_10
        protected override Vector3 Velocity { get => body.velocity; set => body.velocity = value; }
#else
        protected override Vector3 Velocity { get => body.linearVelocity; set => body.linearVelocity = value; }
#endif

        protected override void MoveTo(Vector3 position) => body.MovePosition(position);
        protected override void Teleport(Vector3 position) => body.position = position;

        protected override void Rotate(in Facing facing)
        {
            Vector3 right =
                Quaternion.RotateTowards(Quaternion.Euler(0, 0, body.rotation), facing.Rotation,
                    facing.Degrees) * Vector3.right;
            float angle = Mathf.Atan2(right.y, right.x) * Mathf.Rad2Deg;
            // MoveRotation works through the simulation, which leaves a frozen rotation alone.
            if (body.freezeRotation) body.rotation = angle;
            else body.MoveRotation(angle);
        }
    }
#endif
}
