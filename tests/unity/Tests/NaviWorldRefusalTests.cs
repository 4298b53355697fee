using System;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    public class NaviWorldRefusalTests : WorldTest
    {
        static readonly Vector3 NotANumber = new Vector3(float.NaN, 0, 0);

        void AssertRefused<T>(string argument, TestDelegate call) where T : ArgumentException
        {
            T refusal = Assert.Throws<T>(call);
            Assert.AreEqual(argument, refusal.ParamName);
            StringAssert.Contains(argument, refusal.Message);
            Assert.AreEqual(Beside, World.Next(Across).Point);
        }

        [Test]
        public void EachKindOfFaultHasItsExceptionAndNamesTheArgument()
        {
            AssertRefused<ArgumentException>("position", () => World.MoveWaypoint(Corner, NotANumber));
            AssertRefused<ArgumentException>("radius", () => NaviShape.Sphere(-1));
            AssertRefused<ArgumentException>("halfExtents", () => NaviShape.Box(NotANumber));
            AssertRefused<ArgumentException>("maxCost", () => World.WaypointsWithin(Start, -1, new List<ReachedWaypoint>()));
            AssertRefused<ArgumentException>("triangles", () => NaviShape.Mesh(new Vector3[3], new[] { 0, 1, -1 }));
            AssertRefused<ArgumentException>("layer", () => World.SetObstacleLayer(Wall, -1));
            AssertRefused<ArgumentException>("tag", () => World.SetWaypointTag(Corner, 32));
            AssertRefused<ArgumentException>("cost", () => World.AddLink(Corner, Corner, cost: -1));
            AssertRefused<ArgumentException>("slope", () => World.AddProfile(new NaviProfile { Slope = 90 }));
            AssertRefused<ArgumentException>("results", () => World.NextBatch(new[] { Across }, new NextPoint[0]));
            AssertRefused<ArgumentOutOfRangeException>("position", () => World.AddWaypoint(new Vector3(1e9f, 0, 0)));
            AssertRefused<ArgumentNullException>("shape", () => World.ReshapeObstacle(Wall, null!));
            AssertRefused<ArgumentNullException>("points", () => World.Path(Across, (List<Vector3>)null!));
            AssertRefused<StaleIdException>("obstacle", () => World.RemoveObstacle(default));
            AssertRefused<StaleIdException>("to", () => World.Next(Start, default(WaypointId)));
            AssertRefused<ArgumentException>("structSize", () => World.Next(default(NaviQuery)));
        }

        [Test]
        public void ARemovedOrForeignIdIsRefused()
        {
            using var other = new NaviWorld();
            AssertRefused<StaleIdException>("waypoint", () => other.RemoveWaypoint(Corner));
            ProfileId profile = World.AddProfile(new NaviProfile());
            World.RemoveProfile(profile);
            AssertRefused<StaleIdException>("profile", () => World.Next(Start, Goal, profile));
        }

        [Test]
        public void ABadItemIsNamedAndStopsTheWholeBatch()
        {
            WaypointMove[] moves = { new WaypointMove(Corner, Start), new WaypointMove(Corner, NotANumber) };
            AssertRefused<ArgumentException>("position", () => World.MoveWaypoints(moves));
            Assert.AreEqual(1, NaviLibrary.LastErrorItem);
            StringAssert.StartsWith("item 1: ", NaviLibrary.LastError);
        }

        [Test]
        public void WhatIsDisposedSaysSo()
        {
            NaviShape shape = NaviShape.Sphere(1);
            shape.Dispose();
            shape.Dispose();
            Assert.Throws<ObjectDisposedException>(() => World.ReshapeObstacle(Wall, shape));
            World.Dispose();
            Assert.IsTrue(World.IsDisposed);
            Assert.Throws<ObjectDisposedException>(() => World.Next(Across));
        }
    }
}
