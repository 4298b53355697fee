#nullable enable
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>What an agent moves. This one is a plain transform. Positions are its pivot's.</summary>
    class Body
    {
        protected readonly Transform Transform;

        public Body(Transform transform) => Transform = transform;

        /// <summary>The component that it moves, if that is not the transform.</summary>
        public virtual Component? Engine => null;

        /// <summary>False once that component is destroyed or switched off.</summary>
        public virtual bool IsUsable => true;

        /// <summary>Gravity will bring it down to the ground.</summary>
        public virtual bool Falls => false;

        /// <summary>It is free to go up and down.</summary>
        public virtual bool Climbs => true;

        /// <summary>It follows in physics steps, and so is not yet where it was sent.</summary>
        public virtual bool Lags => false;

        public virtual Vector3 Position => Transform.position;

        /// <summary>
        /// The body that an agent's settings and components call for, which may be the one that it has.
        /// </summary>
        public static Body For(NaviAgent agent, Transform transform, Body? old)
        {
            Component? engine = agent.drive == AgentDrive.ReportOnly ? null
                : !agent.updatePosition ? agent
                : agent.drive == AgentDrive.Automatic ? EngineOf(agent) : null;
            if (old != null && ReferenceEquals(old.Engine, engine)) return old;
            old?.Halt();
            return engine switch
            {
#if NAVI_PHYSICS
                CharacterController controller => new ControllerBody(transform, controller),
                Rigidbody rigidbody => new RigidBody(transform, rigidbody),
#endif
#if NAVI_PHYSICS_2D
                Rigidbody2D rigidbody => new RigidBody2D(transform, rigidbody),
#endif
                NaviAgent _ => new SimulatedBody(transform, agent),
                _ => new Body(transform),
            };
        }

        /// <summary>
        /// Has its engine make a move that the library has found free, and returns its real velocity. Plain transforms
        /// are moved all at once, by <see cref="TransformBatch"/>.
        /// </summary>
        public virtual Vector3 Move(in Stride stride) => default;

        public virtual void Turn(in Facing facing)
        {
            Quaternion rotation = Transform.rotation;
            if (facing.Turn(ref rotation)) Transform.rotation = rotation;
        }

        /// <summary>Puts it somewhere at once, through anything.</summary>
        public virtual void Place(Vector3 position) => Transform.position = position;

        /// <summary>Moves it at once, and leaves its motion as it is.</summary>
        public virtual void Shift(Vector3 way) => Place(Position + way);

        public virtual void PhysicsStep(float seconds) { }

        /// <summary>Takes back whatever motion it still has from the agent.</summary>
        public virtual void Halt() { }

        static Component? EngineOf(NaviAgent agent)
        {
#if NAVI_PHYSICS
            if (agent.TryGetComponent(out CharacterController controller) && controller.enabled) return controller;
            if (agent.TryGetComponent(out Rigidbody rigidbody)) return rigidbody;
#endif
#if NAVI_PHYSICS_2D
            if (agent.TryGetComponent(out Rigidbody2D rigidbody2D) && rigidbody2D.simulated
                && rigidbody2D.bodyType != RigidbodyType2D.Static)
            {
                return rigidbody2D;
            }
#endif
            return null;
        }
    }

    /// <summary>Only a position, for an agent whose script moves its transform. It still turns the transform.</summary>
    sealed class SimulatedBody : Body
    {
        Vector3 position;

        public SimulatedBody(Transform transform, NaviAgent agent) : base(transform) =>
            (position, Engine) = (transform.position, agent);

        public override Component Engine { get; }
        public override Vector3 Position => position;

        public override Vector3 Move(in Stride stride) => ((position = stride.To) - stride.From) / stride.Seconds;
        public override void Place(Vector3 position) => this.position = position;
    }

    /// <summary>One frame's move of a pivot.</summary>
    struct Stride
    {
        public Vector3 From, To;
        public float Seconds;

        /// <summary>
        /// Its height is a matter for gravity and the floor, and <see cref="To"/> is on the ground or it is not known
        /// to be.
        /// </summary>
        public bool IsUpright, IsOnGround;

        /// <summary>The agent is going somewhere or is being pushed, as against merely standing.</summary>
        public bool IsWanted;

        /// <summary>Only for a body that lags.</summary>
        public Footing Footing;
    }
}
