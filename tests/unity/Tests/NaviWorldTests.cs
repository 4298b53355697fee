using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    /// <summary>Each test has a wall between <see cref="Start"/> and <see cref="Goal"/>, and a waypoint beside it.</summary>
    public abstract class WorldTest
    {
        protected static readonly Vector3 Start = Vector3.zero, Goal = new Vector3(10, 0, 0);
        protected static readonly Vector3 Middle = new Vector3(5, 0, 0), Beside = new Vector3(5, 0, 4);
        protected static readonly NaviQuery Across = new NaviQuery(Start, Goal);

        protected NaviWorld World { get; private set; } = null!;
        protected ObstacleId Wall { get; private set; }
        protected WaypointId Corner { get; private set; }

        [SetUp]
        public void MakeWorld()
        {
            World = new NaviWorld();
            using NaviShape box = NaviShape.Box(new Vector3(0.5f, 1, 2));
            Wall = World.AddObstacle(box, Middle, Quaternion.identity);
            Corner = World.AddWaypoint(Beside);
        }

        [TearDown]
        public void DisposeWorld() => World.Dispose();
    }

    public class NaviWorldTests : WorldTest
    {
        /// <summary>How far a cast goes before it meets the shape, put in the wall's place, or -1.</summary>
        float DistanceTo(NaviShape shape, Vector3 from, Vector3 to)
        {
            using (shape) World.ReshapeObstacle(Wall, shape);
            return World.Cast(new NaviCast(from, to), out CastHit hit) && hit.Obstacle == Wall ? (float)Math.Round(hit.Distance, 2) : -1;
        }

        [Test]
        public void EachShapeReachesTheLibraryWhole()
        {
            Vector3[] points = { new Vector3(-1, -1, -1), new Vector3(-1, -1, 2), new Vector3(-1, 2, -1), new Vector3(2, 0, 0) };
            Vector2[] square = { new Vector2(-1, -1), new Vector2(1, -1), new Vector2(1, 1), new Vector2(-1, 1) };
            Vector2[] rings = square.Concat(square.Select(point => new Vector2(3 * point.x, 3 * point.y))).ToArray();
            using NaviShape cube = NaviShape.Box(Vector3.one), dot = NaviShape.Chain(NaviPlane.XZ, new Vector2[1]);

            Assert.AreEqual(3, DistanceTo(NaviShape.Sphere(2), Start, Goal));
            Assert.AreEqual(5, DistanceTo(NaviShape.Capsule(1, 3), new Vector3(5, 9, 0), Middle));
            Assert.AreEqual(4, DistanceTo(NaviShape.Convex(points), Start, Goal));
            Assert.AreEqual(6, DistanceTo(NaviShape.Mesh(points, new[] { 0, 1, 2 }), Goal, Start));
            Assert.AreEqual(1, DistanceTo(NaviShape.Polygon(NaviPlane.XY, rings, new[] { 4, 4 }), Middle, Goal));
            Assert.AreEqual(6, DistanceTo(NaviShape.Chain(NaviPlane.XZ, square), Start, Goal));
            Assert.AreEqual(4, DistanceTo(NaviShape.Chain(NaviPlane.XZ, square, closed: true), Start, Goal));
            Assert.AreEqual(2, DistanceTo(cube.Scaled(new Vector3(-3, 1, 1)), Start, Goal));
            Assert.AreEqual(3, DistanceTo(dot.Rounded(2), Start, Goal));

            NaviShape Ground() => NaviShape.HeightField(new Vector2(4, 1), 3, new float[6], new[] { false, true });
            Assert.AreEqual(3, DistanceTo(Ground(), new Vector3(6, 3, 0.5f), new Vector3(6, -3, 0.5f)));
            Assert.AreEqual(-1, DistanceTo(Ground(), new Vector3(8, 3, 0.5f), new Vector3(8, -3, 0.5f)));
        }

        [Test]
        public void ObstacleEditsShowAtOnce()
        {
            Assert.AreEqual(Wall, World.ObstacleBetween(Start, Goal));
            World.SetObstacleLayer(Wall, 31);
            Assert.IsTrue(World.IsBlocked(new NaviCast(Start, Goal, layers: 1 << 31)));
            Assert.IsFalse(World.IsBlocked(new NaviCast(Start, Goal, layers: 0)));
            World.EnableObstacle(Wall, false);
            Assert.IsTrue(World.Next(Across).IsLast);
            World.EnableObstacle(Wall, true);

            World.MoveObstacles(new[] { new ObstacleMove(Wall, Beside, Quaternion.Euler(0, 90, 0)) });
            World.GetObstaclePose(Wall, out Vector3 position, out Quaternion rotation);
            Assert.AreEqual(Beside, position);
            Assert.AreEqual(0.7071f, rotation.y, 0.001f);
            Assert.IsFalse(World.IsBlocked(new NaviCast(Start, Goal, radius: 3)));
            World.MoveObstacle(Wall, Beside, Quaternion.identity);
            Assert.IsTrue(World.IsBlocked(new NaviCast(Start, Goal, radius: 3)));
            World.RemoveObstacle(Wall);
            Assert.IsTrue(World.ObstacleBetween(Start, Beside).IsNull);
        }

        [Test]
        public void WaypointEditsShowAtOnce()
        {
            var problems = new List<WaypointProblem>();
            World.MoveWaypoint(Corner, Middle);
            World.WaypointProblems(problems);
            Assert.AreEqual((Corner, WaypointProblemKind.Buried, Wall), problems.Select(p => (p.Waypoint, p.Kind, p.Obstacle)).Single());

            World.MoveWaypoints(new[] { new WaypointMove(Corner, Beside) });
            Assert.AreEqual(Beside, World.GetWaypointPosition(Corner));
            Assert.AreEqual(Corner, World.Next(Start, Goal).Waypoint);

            World.SetWaypointTag(Corner, 5);
            ProfileId closed = World.AddProfile(new NaviProfile { ClosedTags = 1 << 5 });
            Assert.AreEqual(NoRouteReason.StartIsolated, World.Next(Start, Goal, closed).Outcome.Reason);
            Assert.AreEqual(RouteStatus.Partial, World.Next(Start, Goal, closed, partial: true).Outcome.Status);
            Assert.AreEqual(Corner, World.NearestWaypoint(Start));
            World.EnableWaypoint(Corner, false);
            Assert.IsTrue(World.NearestWaypoint(Start).IsNull);
        }

        [Test]
        public void ARouteNamesItsWaypointsAndLinks()
        {
            WaypointId exit = World.AddWaypoint(new Vector3(20, 0, 0));
            LinkId teleport = World.AddLink(exit, Corner, bothWays: true, cost: 0);
            var points = new List<RoutePoint>();

            RouteOutcome outcome = World.Path(new NaviQuery(Start, exit), points).Outcome;
            Assert.AreEqual(new[] { default, Corner, exit }, points.Select(point => point.Waypoint).ToArray());
            Assert.AreEqual(new[] { default, default, teleport }, points.Select(point => point.Link).ToArray());
            Assert.AreEqual(Beside.magnitude, outcome.Cost, 0.001f);
            Assert.AreEqual(21.927f, outcome.Length, 0.001f);

            World.EnableLink(teleport, false);
            Assert.IsTrue(World.Next(Corner, exit).Link.IsNull);
            World.RemoveLink(teleport);
            Assert.Throws<StaleIdException>(() => World.EnableLink(teleport, true));
        }

        [Test]
        public void ZeroInAProfileIsZero()
        {
            var profile = new NaviProfile { Layers = 0 };
            ProfileId id = World.AddProfile(profile);
            Assert.AreEqual(Goal, World.Next(Start, Goal, id).Point);

            profile.MaxLink = 0;
            World.UpdateProfile(id, profile);
            Assert.AreEqual(RouteStatus.None, World.Next(Start, Goal, id).Outcome.Status);

            profile = new NaviProfile { TagCosts = { [0] = 0 } };
            World.UpdateProfile(id, profile);
            Assert.AreEqual(0, World.Next(Start, Corner, id).Outcome.Cost);

            World.UpdateProfile(id, new NaviProfile { Ignored = { Wall } });
            Assert.AreEqual(Goal, World.Next(Start, Goal, id).Point);
        }

        [Test]
        public void AnswersLongerThanTheFirstBufferComeWhole()
        {
            WaypointId[] chain = Enumerable.Range(0, 3000).Select(i => World.AddWaypoint(new Vector3(i, 50, 0))).ToArray();
            ProfileId linksOnly = World.AddProfile(new NaviProfile { Sight = false, Strategy = NaviStrategy.Greedy });
            var problems = new List<WaypointProblem>();
            World.WaypointProblems(problems, linksOnly);
            Assert.AreEqual(chain.Length + 1, problems.Count);

            for (int i = 1; i < chain.Length; i++) World.AddLink(chain[i - 1], chain[i]);
            var query = new NaviQuery(chain.First(), chain.Last(), linksOnly);
            var positions = new List<Vector3> { Beside };
            World.Path(query, positions);
            Assert.AreEqual(chain.Select(World.GetWaypointPosition).ToArray(), positions);

            var reached = new List<ReachedWaypoint>();
            World.WaypointsWithin(chain[0], 1000.5f, reached, linksOnly);
            Assert.AreEqual(chain.Take(1001).ToArray(), reached.Select(found => found.Waypoint).ToArray());

            var two = new RoutePoint[2];
            Assert.AreEqual(chain.Length, World.Path(query, two).PointCount);
            Assert.AreEqual(chain[1], two[1].Waypoint);
        }

        [Test]
        public void BatchesAnswerAsSingleCallsDo()
        {
            const int Count = 200;
            NaviQuery[] queries = Enumerable.Range(0, Count).Select(i => new NaviQuery(new Vector3(0, 0, i / 20f), Goal)).ToArray();
            NaviCast[] casts = Array.ConvertAll(queries, query => new NaviCast(query.From.Position, Goal));
            Vector3[] moves = Array.ConvertAll(queries, _ => new Vector3(6, 0, 0));
            var (blocked, next, steps, routes) = (new bool[Count], new NextPoint[Count], new StepResult[Count], new RouteInfo[Count]);
            World.SetThreads(2);
            World.IsBlockedBatch(casts, blocked);
            World.NextBatch(queries, next);
            World.StepBatch(queries, moves, steps);
            var points = new RoutePoint[World.PathBatch(queries, routes, default)];
            Assert.AreEqual(points.Length, World.PathBatch(queries, routes, points));

            for (int i = 0; i < Count; i++)
            {
                Assert.AreEqual(World.IsBlocked(casts[i]), blocked[i]);
                Assert.AreEqual(World.Next(queries[i]).Point, next[i].Point);
                Assert.AreEqual(World.Step(queries[i], moves[i]).Position, steps[i].Position);
                Assert.AreEqual(next[i].Point, points[routes[i].FirstPoint + 1].Position);
            }
            Assert.That(steps[0].Position.x, Is.InRange(0.1f, 4.5f));
            Assert.AreEqual(Goal, steps[Count - 1].Next.Point);
        }

        [Test]
        public void AWarmQueryMakesNoGarbage()
        {
            var (positions, points, reached) = (new List<Vector3>(), new List<RoutePoint>(), new List<ReachedWaypoint>());
            var (queries, next, steps, moves) = (new[] { Across }, new NextPoint[1], new StepResult[1], new Vector3[1]);
            var walls = new[] { new ObstacleMove(Wall, Middle, Quaternion.identity) };
            long GarbageOfAFrame()
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                World.MoveObstacles(walls);
                World.Cast(new NaviCast(Start, Goal), out _);
                World.Next(Start, Goal);
                World.Path(Across, positions);
                World.Path(Across, points);
                World.NearestWaypoint(Start);
                World.WaypointsWithin(Start, 99, reached);
                World.NextBatch(queries, next);
                World.StepBatch(queries, moves, steps);
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            Assert.Greater(GarbageOfAFrame(), 0, "The lists grow in the first frame.");
            Assert.AreEqual(0, GarbageOfAFrame());
        }

        [Test]
        public void TheCacheBudgetChangesNoAnswer()
        {
            World.Prepare();
            Assert.AreEqual(Beside, World.Next(Across).Point);
            Assert.Greater(World.CacheBytes, 0);
            World.SetCacheBudget(0);
            Assert.AreEqual(Beside, World.Next(Across).Point);
        }

        [Test]
        public unsafe void JobsCanQueryWhileTheWorldIsEditedAndDisposed()
        {
            NaviQueryHandle handle = World.QueryHandle;
            RoutePoint* points = stackalloc RoutePoint[3];
            Assert.AreEqual(NaviStatus.BufferTooSmall, handle.Path(Across, points, 2, out RouteInfo route));
            Assert.AreEqual(NaviStatus.Ok, handle.Path(Across, points, route.PointCount, out _));
            Assert.AreEqual(Goal, points[2].Position);

            Task<NaviStatus> job = Task.Run(() =>
            {
                NaviStatus status;
                while ((status = handle.Next(Across, out NextPoint next)) == NaviStatus.Ok) Assert.That(next.Point == Beside || next.Point == Goal);
                return status;
            });
            for (int i = 0; i < 2000; i++) World.EnableObstacle(Wall, i % 2 == 0);
            World.Dispose();
            Assert.AreEqual(NaviStatus.StaleHandle, job.Result);
        }

        [Test]
        public void WhatAJobHoldsIsBlittable()
        {
            // Only a blittable struct can be pinned.
            foreach (object value in new object[] { World.QueryHandle, Across, default(NaviCast), default(StepResult), default(RoutePoint) })
                Assert.DoesNotThrow(() => GCHandle.Alloc(value, GCHandleType.Pinned).Free());
        }

        [Test]
        public void EveryImportTakesOnlyWhatBurstAllows()
        {
            var imports = typeof(NaviWorld).Assembly.GetType("NaviPathfinding.Native.NativeMethods")
                .GetMethods(System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.NonPublic);
            Type[] types = imports.SelectMany(import => import.GetParameters().Select(p => p.ParameterType).Append(import.ReturnType)).ToArray();
            Assert.IsNotEmpty(types);
            Assert.IsEmpty(types.Where(type => !type.IsPointer && (!type.IsPrimitive || type == typeof(bool) || type == typeof(char))));
            foreach (var import in imports) Marshal.Prelink(import);
        }
    }
}
