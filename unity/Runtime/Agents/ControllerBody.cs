#nullable enable
#if NAVI_PHYSICS
using UnityEngine;

namespace NaviPathfinding
{
    sealed class ControllerBody : Body
    {
        // A controller is grounded only after a move that presses down.
        const float Press = 0.02f;

        // A move that falls short by this part is tried again.
        const float Hindered = 0.1f;
        const int DuckingTries = 4;
        const float AnySlope = 89;

        readonly CharacterController controller;
        Vector3 leftAt;
        float fallSpeed;
        bool wasPlaced;

        public ControllerBody(Transform transform, CharacterController controller) : base(transform) =>
            this.controller = controller;

        public override Component Engine => controller;
        public override bool IsUsable => controller != null && controller.enabled;
        public override bool Falls => true;

        public override Vector3 Move(in Stride stride)
        {
            // Move starts from where physics last saw it, which would undo a script's write to the transform.
            if (!stride.From.Equals(leftAt)) Physics.SyncTransforms();
            Vector3 motion = stride.To - stride.From;
            fallSpeed = stride.IsOnGround || controller.isGrounded ? 0 : fallSpeed - Physics.gravity.y * stride.Seconds;
            if (stride.IsUpright) motion.y -= Mathf.Max(Press, fallSpeed * stride.Seconds);

            // Any least distance swallows slow moves, and so every move at a high enough frame rate.
            float least = controller.minMoveDistance;
            if (least > 0) controller.minMoveDistance = 0;
            wasPlaced = false;
            CollisionFlags touched = controller.Move(motion);
            if (stride.IsUpright && (touched & ~CollisionFlags.Below) != 0) Duck(stride);
            if (stride.IsOnGround) Scramble(stride);
            if (controller == null) return default;
            if (least > 0) controller.minMoveDistance = least;
            leftAt = Transform.position;
            return (leftAt - stride.From) / stride.Seconds;
        }

        /// <summary>
        /// A route may cross a facet that is too steep but lower than a step. Physics judges each facet alone, so this
        /// tries the rest of the move with no limit on the slope.
        /// </summary>
        void Scramble(in Stride stride)
        {
            if (!FallsShort(stride, out Vector3 rest)) return;
            float slope = controller.slopeLimit;
            controller.slopeLimit = AnySlope;
            controller.Move(rest + Vector3.down * Press);
            if (controller != null) controller.slopeLimit = slope;
        }

        /// <summary>
        /// A controller is lifted by its whole step before it goes forward, and so hits a lintel that it fits under.
        /// This tries the rest of the move with lower steps.
        /// </summary>
        void Duck(in Stride stride)
        {
            if (controller == null) return;
            float step = controller.stepOffset;
            for (int i = DuckingTries - 1; i >= 0 && FallsShort(stride, out Vector3 rest); i--)
            {
                controller.stepOffset = step * i / DuckingTries;
                controller.Move(rest + Vector3.down * Press);
            }
            if (controller != null) controller.stepOffset = step;
        }

        bool FallsShort(in Stride stride, out Vector3 rest)
        {
            rest = default;
            // A move calls scripts, which may warp the agent or switch it off.
            if (wasPlaced || !IsUsable) return false;
            float way = Level(stride.To - stride.From).magnitude;
            rest = Level(stride.To - Transform.position);
            return rest.magnitude > Hindered * way && rest.magnitude <= 2 * way && controller.gameObject.activeInHierarchy;
        }

        static Vector3 Level(Vector3 way) => new Vector3(way.x, 0, way.z);

        public override void Place(Vector3 position)
        {
            base.Place(position);
            Physics.SyncTransforms();
            (leftAt, fallSpeed, wasPlaced) = (position, 0, true);
        }
    }
}
#endif
