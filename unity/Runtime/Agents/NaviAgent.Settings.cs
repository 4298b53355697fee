#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace NaviPathfinding
{
    public sealed partial class NaviAgent
    {
        // The Inspector drops the prefix, and shows "Target".
        [Tooltip("What to follow. Its colliders do not block this agent.")]
        [SerializeField] Transform? m_Target;

        /// <summary>Where it can go.</summary>
        [Tooltip("Automatic walks in 3D, and keeps to the XY plane in 2D.")]
        public AgentMotion motion;

        /// <summary>What it moves.</summary>
        [Tooltip("Automatic moves its CharacterController, Rigidbody or Rigidbody2D, or else its transform.")]
        public AgentDrive drive;

        /// <summary>Its top speed in metres a second.</summary>
        [Header("Steering"), Tooltip("Metres a second."), Min(0)]
        public float speed = 3.5f;

        /// <summary>Metres a second, each second.</summary>
        [Tooltip("Metres a second, each second."), Min(0)]
        public float acceleration = 8;

        /// <summary>How fast it turns to face its way, in degrees a second.</summary>
        [Tooltip("Degrees a second."), Min(0)]
        public float angularSpeed = 120;

        /// <summary>It has arrived when this much of the route is left.</summary>
        [Tooltip("It has arrived when this much of the route is left."), Min(0)]
        public float stoppingDistance;

        /// <summary>Whether it slows down before it arrives.</summary>
        [Tooltip("Slow down before arriving.")]
        public bool autoBraking = true;

        /// <summary>Whether, from the end of a partial route, it goes on when a way opens.</summary>
        [Tooltip("From the end of a partial route, go on when a way opens.")]
        public bool autoRepath = true;

        /// <summary>Whether it turns about Y to face its way. Not in the XY plane.</summary>
        [Tooltip("Turn about Y to face the way. Not in the XY plane.")]
        public bool updateRotation = true;

        /// <summary>Whether, in the XY plane, it turns about Z so that its up faces its way.</summary>
        [Tooltip("In the XY plane, turn about Z so that up faces the way.")]
        public bool updateRotation2D;

        /// <summary>Whether it and other agents avoid each other.</summary>
        [Tooltip("Avoid other agents, and be avoided by them.")]
        public bool separation = true;

        /// <summary>From 0 to 99, and the higher number gives way. At 0 it is never pushed.</summary>
        [Tooltip("The higher number gives way. At 0 it is never pushed."), Range(0, 99)]
        public int avoidancePriority = 50;

        /// <summary>From 0 to 30. See <see cref="ignoredGroups"/>.</summary>
        [Tooltip("Its group, which other agents may ignore."), Range(0, 30)]
        public int avoidanceGroup;

        /// <summary>A bit for each group whose agents it passes through.</summary>
        [Tooltip("A bit for each group whose agents it passes through.")]
        public int ignoredGroups;

        /// <summary>
        /// Whether it crosses links and leaps by itself. If not, move it and call <see cref="CompleteOffMeshLink"/>.
        /// </summary>
        [Tooltip("Cross links and leaps by itself. If not, your script moves it and calls CompleteOffMeshLink.")]
        public bool autoTraverseOffMeshLink = true;

        /// <summary>
        /// Whether its own collider, if any, gives its size, and a <c>CharacterController</c> its step and slope too.
        /// </summary>
        [Header("Size"),
            Tooltip("Its own collider, if it has one, replaces Radius, Height and Base Offset. A CharacterController "
            + "replaces Step Height and Max Slope too.")]
        public bool sizeFromCollider = true;

        /// <summary>
        /// The clearance that it keeps, when no collider gives it. The object's scale does not apply.
        /// </summary>
        [Tooltip("The clearance that it keeps, in metres."), Min(0)]
        public float radius = 0.5f;

        /// <summary>Its height in metres, when no collider gives it.</summary>
        [Tooltip("In metres."), Min(0)]
        public float height = 2;

        /// <summary>How far its pivot is above its feet, when no collider gives it.</summary>
        [Tooltip("How far its pivot is above its feet.")]
        public float baseOffset;

        /// <summary>The highest step up or down. At most half of its height is used.</summary>
        [Tooltip("The highest step up or down."), Min(0)]
        public float stepHeight = 0.4f;

        /// <summary>The steepest ground that it walks, in degrees.</summary>
        [Tooltip("The steepest ground that it walks, in degrees."), Range(0, 89)]
        public float maxSlope = 45;

        /// <summary>The widest gap that a walker leaps.</summary>
        [Header("Leaps"), Tooltip("The widest gap that a walker leaps."), Min(0)]
        public float jumpDistance;

        /// <summary>How far down it goes at a ledge or in a leap.</summary>
        [Tooltip("How far down it goes at a ledge or in a leap."), Min(0)]
        public float dropHeight;

        /// <summary>How far up it goes at a ledge or in a leap.</summary>
        [Tooltip("How far up it goes at a ledge or in a leap."), Min(0)]
        public float climbHeight;

        /// <summary>What a jump or a climb costs beyond its length, in metres.</summary>
        [Tooltip("What a jump or a climb costs beyond its length, in metres."), Min(0)]
        public float jumpCost;

        /// <summary>What a drop costs beyond its length, in metres.</summary>
        [Tooltip("What a drop costs beyond its length, in metres."), Min(0)]
        public float dropCost;

        /// <summary>Colliders on these layers block it, and are the ground that it walks on.</summary>
        [Header("Route"), Tooltip("Colliders on these layers block it, and are the ground that it walks on.")]
        public LayerMask obstacleLayers = ~0;

        /// <summary>
        /// Whether it finds its own way round obstacles. If not, it turns at waypoints and links only.
        /// </summary>
        [Tooltip("Find a way round obstacles with no waypoints. If not, turn at waypoints and links only.")]
        public bool automaticCorners = true;

        /// <summary>A bit for each area whose ground, waypoints and links it may use.</summary>
        [Tooltip("A bit for each area whose ground, waypoints and links it may use. -1 is all of them.")]
        public int areaMask = ~0;

        [Tooltip("The factor on the cost of an area's ground and links, and of legs into its waypoints.")]
        [SerializeField] List<AreaCost> areaCosts = new List<AreaCost>();

        /// <summary>If set, its route is drawn into this on each frame.</summary>
        [Tooltip("If set, its route is drawn into this.")]
        public LineRenderer? routeLine;

        /// <summary>Whether the first time that it has no route is explained in the console.</summary>
        [Tooltip("Explain in the console the first time that it has no route.")]
        public bool logNoRoute = true;

        /// <summary>It has come within its stopping distance of the destination.</summary>
        [Header("Events")]
        public UnityEvent onArrived = new UnityEvent();

        /// <summary>The destination has turned out to be, or has become, unreachable. It keeps trying.</summary>
        public UnityEvent<NoRoute> onNoRoute = new UnityEvent<NoRoute>();

        /// <summary>It has begun to cross a link.</summary>
        public UnityEvent<NaviLink> onLinkStarted = new UnityEvent<NaviLink>();

        /// <summary>It has left a link, at its end or by <see cref="Warp"/>.</summary>
        public UnityEvent<NaviLink> onLinkEnded = new UnityEvent<NaviLink>();

        /// <summary>It has taken off for a leap.</summary>
        public UnityEvent<NaviLeap> onLeapStarted = new UnityEvent<NaviLeap>();

        /// <summary>It has landed, or has been warped.</summary>
        public UnityEvent<NaviLeap> onLeapEnded = new UnityEvent<NaviLeap>();

        NaviAvoidanceType avoidanceQuality = NaviAvoidanceType.HighQualityObstacleAvoidance;

        /// <summary><see cref="separation"/>, under the name that NavMesh has for it.</summary>
        public NaviAvoidanceType obstacleAvoidanceType
        {
            get => separation ? avoidanceQuality : NaviAvoidanceType.NoObstacleAvoidance;
            set
            {
                separation = value != NaviAvoidanceType.NoObstacleAvoidance;
                if (separation) avoidanceQuality = value;
            }
        }

        /// <summary>
        /// Stands for its motion, size, leaps and layers, in a <see cref="NaviQueryFilter"/> or for another agent, until the
        /// game ends. 0 stands for those of <see cref="NaviScene.DefaultAgent"/>.
        /// </summary>
        public int agentTypeID
        {
            get => State.Gait.Id(State.SceneIsFlat);
            set
            {
                if (value == agentTypeID) return;
                // Its collider will no longer say where its feet are.
                if (State.Gait.Size is { IsUpright: true } size) baseOffset = -size.Offset.y;
                (Gait.Of(value) ?? new Gait(NaviScene.DefaultAgent, State.SceneIsFlat)).GiveTo(this);
            }
        }

        internal List<AreaCost> AreaCosts => areaCosts;

        /// <summary>
        /// The factor on the cost of an area's ground and links, and of legs into its waypoints. The default is
        /// <c>Navi.GetAreaCost</c>.
        /// </summary>
        public float GetAreaCost(int area)
        {
            for (int i = areaCosts.Count - 1; i >= 0; i--)
            {
                if (areaCosts[i].area == area) return areaCosts[i].cost;
            }
            return area >= 0 && area < Areas.Count ? Areas.CostOf(area) : 1;
        }

        /// <summary>Sets that factor, from 0 to a million, for an area from 0 to 31.</summary>
        public void SetAreaCost(int area, float cost)
        {
            var entry = new AreaCost { area = Areas.Checked(area), cost = Areas.Checked(cost) };
            ForgetAreaCost(area);
            areaCosts.Add(entry);
            State.Remeasure();
        }

        internal void ForgetAreaCost(int area) => areaCosts.RemoveAll(entry => entry.area == area);
    }
}
