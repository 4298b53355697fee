#nullable enable
using System;
using NaviPathfinding.Native;
using UnityEngine;
using static NaviPathfinding.Native.Marshalling;
using static NaviPathfinding.Native.NativeMethods;

namespace NaviPathfinding
{
    public sealed unsafe partial class NaviWorld
    {
        /// <summary>Adds an obstacle on a layer from 0 to 31.</summary>
        public ObstacleId AddObstacle(NaviShape shape, Vector3 position, Quaternion rotation, int layer = 0)
        {
            NaviPose pose = Marshalling.Pose(position, rotation);
            ulong obstacle;
            Check(navi_obstacle_add(Handle, HandleOf(shape), &pose, Bit(layer, nameof(layer)), &obstacle));
            GC.KeepAlive(shape);
            return new ObstacleId(obstacle);
        }

        /// <summary>
        /// Adds a solid that blocks nothing, and gives a tag from 0 to 31 to what is inside it. Where areas overlap, the
        /// one added last counts. It is moved, reshaped, switched and removed as an obstacle is.
        /// </summary>
        public ObstacleId AddArea(NaviShape shape, Vector3 position, Quaternion rotation, int tag)
        {
            NaviPose pose = Marshalling.Pose(position, rotation);
            ulong area;
            Check(navi_area_add(Handle, HandleOf(shape), &pose, Bit(tag, nameof(tag)), &area));
            GC.KeepAlive(shape);
            return new ObstacleId(area);
        }

        /// <summary>Gives an area a tag from 0 to 31.</summary>
        public void SetAreaTag(ObstacleId area, int tag) => Check(navi_area_set_tag(Handle, area.Value, Bit(tag, nameof(tag))));

        /// <summary>A one-way obstacle is ground for <see cref="NaviMotion.Side"/>, but does not block it.</summary>
        public void SetObstacleOneWay(ObstacleId obstacle, bool oneWay) =>
            Check(navi_obstacle_set_one_way(Handle, obstacle.Value, oneWay ? 1u : 0u));

        /// <summary>Gives an obstacle a new pose.</summary>
        public void MoveObstacle(ObstacleId obstacle, Vector3 position, Quaternion rotation)
        {
            NaviPose pose = Marshalling.Pose(position, rotation);
            Check(navi_obstacle_move(Handle, obstacle.Value, &pose));
        }

        /// <summary>Moves many obstacles in one call: all of them, or none if one is refused.</summary>
        public void MoveObstacles(ReadOnlySpan<ObstacleMove> moves)
        {
            fixed (ObstacleMove* m = &First(moves))
                Check(navi_obstacle_move_batch(Handle, (NaviObstacleMove*)m, (uint)moves.Length));
        }

        /// <summary>Gives an obstacle another shape.</summary>
        public void ReshapeObstacle(ObstacleId obstacle, NaviShape shape)
        {
            Check(navi_obstacle_reshape(Handle, obstacle.Value, HandleOf(shape)));
            GC.KeepAlive(shape);
        }

        /// <summary>Puts an obstacle on a layer from 0 to 31.</summary>
        public void SetObstacleLayer(ObstacleId obstacle, int layer) =>
            Check(navi_obstacle_set_layer(Handle, obstacle.Value, Bit(layer, nameof(layer))));

        /// <summary>Switches an obstacle on or off.</summary>
        public void EnableObstacle(ObstacleId obstacle, bool on) => Check(navi_obstacle_enable(Handle, obstacle.Value, on ? 1u : 0u));

        /// <summary>Removes an obstacle.</summary>
        public void RemoveObstacle(ObstacleId obstacle) => Check(navi_obstacle_remove(Handle, obstacle.Value));

        /// <summary>Reads an obstacle's pose.</summary>
        public void GetObstaclePose(ObstacleId obstacle, out Vector3 position, out Quaternion rotation)
        {
            NaviPose pose;
            Check(navi_obstacle_get_pose(Handle, obstacle.Value, &pose));
            position = pose.position.ToUnity();
            rotation = new Quaternion(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w);
        }

        /// <summary>Adds a point that routes may turn at, with a tag from 0 to 31.</summary>
        public WaypointId AddWaypoint(Vector3 position, int tag = 0)
        {
            ulong waypoint;
            Check(navi_waypoint_add(Handle, (NaviVec3*)&position, Bit(tag, nameof(tag)), &waypoint));
            return new WaypointId(waypoint);
        }

        /// <summary>Gives a waypoint a new position.</summary>
        public void MoveWaypoint(WaypointId waypoint, Vector3 position) =>
            Check(navi_waypoint_move(Handle, waypoint.Value, (NaviVec3*)&position));

        /// <summary>Moves many waypoints in one call: all of them, or none if one is refused.</summary>
        public void MoveWaypoints(ReadOnlySpan<WaypointMove> moves)
        {
            fixed (WaypointMove* m = &First(moves))
                Check(navi_waypoint_move_batch(Handle, (NaviWaypointMove*)m, (uint)moves.Length));
        }

        /// <summary>Gives a waypoint a tag from 0 to 31.</summary>
        public void SetWaypointTag(WaypointId waypoint, int tag) => Check(navi_waypoint_set_tag(Handle, waypoint.Value, Bit(tag, nameof(tag))));

        /// <summary>Switches a waypoint on or off.</summary>
        public void EnableWaypoint(WaypointId waypoint, bool on) => Check(navi_waypoint_enable(Handle, waypoint.Value, on ? 1u : 0u));

        /// <summary>Removes a waypoint and its links.</summary>
        public void RemoveWaypoint(WaypointId waypoint) => Check(navi_waypoint_remove(Handle, waypoint.Value));

        /// <summary>Reads a waypoint's position.</summary>
        public Vector3 GetWaypointPosition(WaypointId waypoint)
        {
            NaviVec3 position;
            Check(navi_waypoint_get_position(Handle, waypoint.Value, &position));
            return position.ToUnity();
        }

        /// <summary>Adds an authored link, which no obstacle blocks.</summary>
        /// <param name="from">Where it starts.</param>
        /// <param name="to">Where it ends.</param>
        /// <param name="bothWays">Whether it also leads back.</param>
        /// <param name="cost">Any cost from 0 up, or null for its current length.</param>
        /// <param name="tag">From 0 to 31.</param>
        public LinkId AddLink(WaypointId from, WaypointId to, bool bothWays = false, float? cost = null, int tag = 0)
        {
            var options = new NaviLinkOptions
            {
                struct_size = (uint)sizeof(NaviLinkOptions),
                flags = (bothWays ? NAVI_LINK_BOTH_WAYS : 0) | (cost.HasValue ? NAVI_LINK_HAS_COST : 0),
                cost = cost.GetValueOrDefault(),
                tag = Bit(tag, nameof(tag)),
            };
            ulong link;
            Check(navi_link_add(Handle, from.Value, to.Value, &options, &link));
            return new LinkId(link);
        }

        /// <summary>Switches a link on or off.</summary>
        public void EnableLink(LinkId link, bool on) => Check(navi_link_enable(Handle, link.Value, on ? 1u : 0u));

        /// <summary>Removes a link.</summary>
        public void RemoveLink(LinkId link) => Check(navi_link_remove(Handle, link.Value));

        /// <summary>Adds a kind of agent. Each profile has caches of its own, so share one among like agents.</summary>
        public ProfileId AddProfile(NaviProfile profile)
        {
            ulong added;
            fixed (ulong* ignored = RoomForIgnored(profile))
            {
                NaviProfileOptions options = profile.ToNative(ignored);
                Check(navi_profile_add(Handle, &options, &added));
            }
            return new ProfileId(added);
        }

        /// <summary>Replaces a profile's settings.</summary>
        public void UpdateProfile(ProfileId id, NaviProfile profile)
        {
            fixed (ulong* ignored = RoomForIgnored(profile))
            {
                NaviProfileOptions options = profile.ToNative(ignored);
                Check(navi_profile_update(Handle, id.Value, &options));
            }
        }

        /// <summary>Removes a profile and frees its caches.</summary>
        public void RemoveProfile(ProfileId profile) => Check(navi_profile_remove(Handle, profile.Value));

        static ulong HandleOf(NaviShape shape) => (shape ?? throw new ArgumentNullException(nameof(shape))).Handle;

        static ulong[] RoomForIgnored(NaviProfile profile) =>
            Scratch<ulong>.AtLeast((profile ?? throw new ArgumentNullException(nameof(profile))).Ignored.Count);

        internal static uint Bit(int value, string name) => (uint)NotNegative(value, name);
    }
}
