using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.UI;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class WorldMapTests : SceneTest
    {
        const string Key = "CurrentMapPoint";

        readonly List<string> events = new List<string>();
        Dictionary<char, WorldMapPoint> points = null!;
        WorldMap map = null!;
        RectTransform screen = null!, image = null!;
        Transform character = null!;

        /// <summary>
        /// From A to D, B is the neighbour nearer the goal but the longer way. X is a dead end nearer still. Z has no
        /// way in.
        /// </summary>
        void Build(System.Action? edit = null)
        {
            screen = Rectangle("canvas", null, 1080, 1920);
            screen.gameObject.AddComponent<Canvas>().renderMode = RenderMode.ScreenSpaceOverlay;
            image = Rectangle("image", screen, 3072, 3072);
            character = Rectangle("character", image, 10, 10);
            points = new Dictionary<char, WorldMapPoint>();
            foreach ((char name, float x, float y) in new[] { ('A', 0f, 0f), ('B', 300, 100), ('C', 100, -10),
                ('D', 400, 0), ('E', 300, 900), ('X', 350, 0), ('Z', 1500, -1500) })
            {
                points[name] = Rectangle(name.ToString(), image, 10, 10).gameObject.AddComponent<WorldMapPoint>();
                points[name].transform.localPosition = At(x, y, 0);
                points[name].SetPointIndex(name);
            }
            foreach (string way in "AB BA AC CA AX XA BE EB ED DE CD DC ZA".Split(' '))
            {
                points[way[0]].GetGroundPoints().Add(points[way[1]]);
            }
            edit?.Invoke();
            map = Make<WorldMap>("map");
            map.Configure(image.gameObject.AddComponent<Image>(), character.gameObject, points.Values);
            events.Clear();
            map.onDeparted.AddListener(point => events.Add("depart " + point.name));
            map.onHop.AddListener(point => events.Add(point.name));
            map.onArrived.AddListener(point => events.Add("arrive " + point.name));
            map.onNoRoute.AddListener(point => events.Add("no " + point.name));
        }

        static RectTransform Rectangle(string name, Transform? parent, float width, float height)
        {
            var area = (RectTransform)new GameObject(name, typeof(RectTransform)).transform;
            area.SetParent(parent, false);
            area.sizeDelta = new Vector2(width, height);
            return area;
        }

        string Travel(char goal)
        {
            events.Clear();
            map.PushMap(points[goal]);
            RunUntil(() => !map.IsTravelling);
            return string.Join(", ", events);
        }

        void Drag(float x, float y)
        {
            Engine.Pointer += new Vector2(x, y);
            map.OnMapDrag();
            Frames(1);
        }

        void Press(bool reachesMap = true)
        {
            (Engine.Pointer, Engine.PointerHeld) = (Engine.Pointer + new Vector2(333, 77), true);
            if (reachesMap) map.OnMapDown();
            Frames(1);
        }

        [Test]
        public void ATapTravelsTheShortestRouteAndSavesOnArrival()
        {
            Build();
            map.PushMap(points['D']);
            Frames(9);
            AssertNear(At(75, -7.5f, 0), character.localPosition, 0.1f);
            Assert.IsFalse(PlayerPrefs.HasKey(Key));
            Assert.That(RunUntil(() => !map.IsTravelling), Is.InRange(27, 28));
            Assert.AreEqual(new[] { "depart D", "C", "D", "arrive D" }, events);
            Assert.AreEqual(At(400, 0, 0), character.localPosition);
            Assert.AreEqual((int)'D', PlayerPrefs.GetInt(Key));
        }

        [Test]
        public void GreedyBacktracksThroughTheStartAndLeavesTheDeadEndOut()
        {
            Build();
            map.strategy = NaviStrategy.Greedy;
            Assert.AreEqual("depart D, B, E, D, arrive D", Travel('D'));
        }

        [TestCase('B', 'C')]
        [TestCase('C', 'B')]
        public void GreedyTakesTheFirstListedOnATie(char first, char second)
        {
            Build();
            map.strategy = NaviStrategy.Greedy;
            points['C'].transform.localPosition = At(300, -100, 0);
            points['A'].GetGroundPoints().Clear();
            points['A'].GetGroundPoints().AddRange(new[] { points[first], points[second] });
            StringAssert.StartsWith($"depart D, {first}", Travel('D'));
        }

        [Test]
        public void TapsOnTheCurrentPointAndDuringTravelDoNothing()
        {
            Build();
            Assert.AreEqual("", Travel('A'));
            map.PushMap(points['C']);
            Assert.AreEqual("C, arrive C", Travel('B'));
        }

        [Test]
        public void AFailedTapKeepsThePointAndTheSaveAndTheMapStaysUsable()
        {
            Build();
            Travel('C');
            Assert.AreEqual("no Z", Travel('Z'));
            Assert.AreSame(points['C'], map.CurrentPoint);
            Assert.AreEqual((int)'C', PlayerPrefs.GetInt(Key));
            Assert.AreEqual("depart D, D, arrive D", Travel('D'));
        }

        [Test]
        public void LockedPointsAreGoneRoundEvenWhenLockedOnTheWay()
        {
            Build();
            points['D'].locked = true;
            Assert.AreEqual("no D", Travel('D'));
            points['D'].SetLocked(false);
            map.onHop.AddListener(point => points['E'].locked |= point.name == "B");
            points['C'].locked = true;
            Assert.AreEqual("depart D, B, no D", Travel('D'));
            Assert.AreEqual((int)'B', PlayerPrefs.GetInt(Key));
            points['C'].locked = false;
            Assert.AreEqual("depart D, A, C, D, arrive D", Travel('D'));
        }

        [Test]
        public void APointDestroyedOnTheWayIsGoneRound()
        {
            Build();
            map.PushMap(points['D']);
            Frames(5);
            Object.Destroy(points['C'].gameObject);
            RunUntil(() => !map.IsTravelling);
            Assert.AreEqual(new[] { "depart D", "B", "E", "D", "arrive D" }, events);
        }

        [TestCase(0, 1)]
        [TestCase(1, 120)]
        public void TheHopTimeIsASetting(float hopTime, int frames)
        {
            Build();
            map.hopTime = hopTime;
            map.PushMap(points['D']);
            Assert.That(RunUntil(() => !map.IsTravelling), Is.InRange(frames, frames + 1));
        }

        [Test]
        public void ARestartBeginsWhereTheLastRunArrivedWithTheMapCentredThere()
        {
            Build();
            Travel('D');
            map.PushMap(points['A']);
            Frames(25);
            Engine.Stop();
            Engine.Play();
            Build();
            Assert.AreEqual("D", map.CurrentPoint!.name);
            Assert.AreEqual(At(400, 0, 0), character.localPosition);
            AssertNear(At(-400, 0, 0), image.localPosition);
        }

        [Test]
        public void AnOriginalSaveIsAMapIndexAndTheCentringIsClamped()
        {
            PlayerPrefs.SetInt(Key, 1);
            Build(() => points['Z'].SetPointIndex(1));
            Assert.AreEqual("Z", map.CurrentPoint!.name);
            AssertNear(At(-996, 576, 0), image.localPosition);
        }

        [Test]
        public void ADragFollowsThePointerOnAScaledCanvasAsFarAsTheImageGoes()
        {
            Build();
            screen.localScale = Vector3.one / 2;
            Press();
            Drag(10, -20);
            AssertNear(At(20, -40, 0), image.localPosition);
            Drag(9000, 9000);
            AssertNear(At(996, 576, 0), image.localPosition, 0.01f);
            image.sizeDelta = new Vector2(500, 2000);
            Drag(-1, 0);
            AssertNear(At(0, 40, 0), image.localPosition, 0.01f);
        }

        [Test]
        public void ADragThatBeganDuringTravelOrOnAButtonDoesNotJump()
        {
            Build();
            map.PushMap(points['C']);
            Press();
            while (map.IsTravelling) Drag(5, 5);
            Assert.AreEqual(Vector3.zero, image.localPosition);
            Drag(3, 4);
            AssertNear(At(3, 4, 0), image.localPosition);
            Engine.PointerHeld = false;
            Frames(1);
            Press(reachesMap: false);
            Drag(3, 4);
            AssertNear(At(6, 8, 0), image.localPosition);
        }

        [Test]
        public void ReachablePointsComeNearestFirst()
        {
            Build();
            var reachable = new List<WorldMapPoint>();
            map.GetReachablePoints(reachable, 360);
            Assert.AreEqual("ACBX", string.Concat(reachable.Select(point => point.name)));
            map.GetReachablePoints(reachable, float.PositiveInfinity);
            Assert.AreEqual(6, reachable.Count);
        }

        [TestCase("null neighbour", "'B'")]
        [TestCase("no neighbours", "'X'")]
        [TestCase("repeated index", "'E'")]
        [TestCase("null point", "'map'")]
        [TestCase("save is gone", "'map'")]
        public void ASlipGetsOneWarningAndTheMapWorks(string slip, string name)
        {
            if (slip == "save is gone") PlayerPrefs.SetInt(Key, 7);
            Build(() =>
            {
                if (slip == "null neighbour") points['B'].GetGroundPoints().Insert(0, null!);
                if (slip == "no neighbours") points['X'].GetGroundPoints().Clear();
                if (slip == "repeated index") points['E'].SetPointIndex('A');
                if (slip == "null point") points['?'] = null!;
            });
            Assert.AreEqual("depart E, B, E, arrive E", Travel('E'));
            Assert.AreEqual("depart X, B, A, X, arrive X", Travel('X'));
            Assert.AreEqual(slip == "no neighbours" ? "no A" : "depart A, A, arrive A", Travel('A'));
            ExpectOneMessage(name);
        }

        [Test]
        public void GizmosMarkTheOneWayLinks()
        {
            Build();
            Engine.DrawGizmos();
            Color oneWay = Gizmos.Lines.Single(line => line.From == At(1500, -1500, 0)).Color;
            Assert.AreEqual(5, Gizmos.Lines.Count(line => line.Color.Equals(oneWay)));
            Assert.AreEqual(12, Gizmos.Lines.Count(line => !line.Color.Equals(oneWay)));
        }
    }
}
