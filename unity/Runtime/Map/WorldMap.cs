#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
#if NAVI_UGUI
using MapImage = UnityEngine.UI.Image;
#else
using MapImage = UnityEngine.Component;
#endif

namespace NaviPathfinding
{
    /// <summary>
    /// A map of linked points: a tap travels to one, a drag scrolls, and the character's place is saved.
    /// </summary>
    [AddComponentMenu("Navi/World Map")]
    public class WorldMap : MonoBehaviour
    {
        /// <summary>The picture that scrolls.</summary>
        [Tooltip("The picture that scrolls, with the points and the character as its children.")]
        [SerializeField] protected MapImage? mapImage;

        /// <summary>What travels.</summary>
        [Tooltip("What travels from point to point.")]
        [SerializeField] protected GameObject? character;

        /// <summary>The map's points.</summary>
        [Tooltip("The map's points. A new game starts at the first.")]
        [SerializeField] protected List<WorldMapPoint> mapLists = new List<WorldMapPoint>();

        /// <summary>The area that the image must keep covered. Null means the image's parent.</summary>
        [Tooltip("The area that the image must keep covered. None means the image's parent.")]
        public RectTransform? view;

        /// <summary>How a route is chosen.</summary>
        [Tooltip("Greedy goes to the neighbour nearest the goal, and backs out of dead ends.")]
        public NaviStrategy strategy = NaviStrategy.Shortest;

        /// <summary>The seconds from one point to the next.</summary>
        [Tooltip("The seconds from one point to the next."), Min(0)]
        public float hopTime = 0.3f;

        /// <summary>The PlayerPrefs key that the current point's index is saved under. Empty means no saving.</summary>
        [Tooltip("The PlayerPrefs key for the current point. Give each map its own, or leave it empty to save "
            + "nothing.")]
        public string saveKey = "CurrentMapPoint";

        /// <summary>The character sets out for this point.</summary>
        [Header("Events")]
        public UnityEvent<WorldMapPoint> onDeparted = new UnityEvent<WorldMapPoint>();

        /// <summary>The character has reached this point of its route. The last counts too.</summary>
        public UnityEvent<WorldMapPoint> onHop = new UnityEvent<WorldMapPoint>();

        /// <summary>The character has reached the point that was tapped, and that is saved.</summary>
        public UnityEvent<WorldMapPoint> onArrived = new UnityEvent<WorldMapPoint>();

        /// <summary>This point cannot be reached.</summary>
        public UnityEvent<WorldMapPoint> onNoRoute = new UnityEvent<WorldMapPoint>();

        // The route starts at the current point. `hop` is the index of the point being travelled to.
        readonly List<WorldMapPoint> route = new List<WorldMapPoint>();
        int hop;
        float hopElapsed;
        Vector2 lastPointer;
        bool hopBegun, pointerWasHeld;

        /// <summary>The point that the character is at, or last passed. Null on a map with no points.</summary>
        public WorldMapPoint? CurrentPoint { get; private set; }

        /// <summary>Whether the character is on its way. Taps and drags are ignored meanwhile.</summary>
        public bool IsTravelling => route.Count > 0;

        /// <summary>Sets a map up from code, and puts the character at the saved point.</summary>
        public void Configure(MapImage? image, GameObject? traveller, IEnumerable<WorldMapPoint> points)
        {
            (mapImage, character, mapLists) = (image, traveller, new List<WorldMapPoint>(points));
            Load();
        }

        /// <summary>Travels to a point. It does nothing during travel, or for the current point.</summary>
        public void PushMap(WorldMapPoint pushMap)
        {
            if (pushMap == null)
            {
                Warnings.Once(this, "was asked to travel to no point. Set the argument of the button's PushMap call");
            }
            if (pushMap == null || IsTravelling) return;
            if (CurrentPoint == null) Load();
            if (CurrentPoint == null) Warnings.Once(this, "has no point in its Map Lists to start from");
            if (pushMap == CurrentPoint) return;
            hopElapsed = 0;
            (Plan(pushMap) ? onDeparted : onNoRoute).Invoke(pushMap);
        }

        /// <summary>
        /// Fills a list with the route that a tap on <paramref name="goal"/> would take, the current point first. False
        /// if there is none.
        /// </summary>
        public bool GetRoute(WorldMapPoint goal, List<WorldMapPoint> points)
        {
            (points ?? throw new ArgumentNullException(nameof(points))).Clear();
            using MapGraph? graph = MapGraph.From(CurrentPoint);
            return graph != null && goal != null && graph.Route(goal, strategy, points);
        }

        /// <summary>
        /// Fills a list with the points that can be reached within a distance along the links, nearest first.
        /// </summary>
        public void GetReachablePoints(List<WorldMapPoint> points, float maxDistance = float.MaxValue)
        {
            (points ?? throw new ArgumentNullException(nameof(points))).Clear();
            using MapGraph? graph = MapGraph.From(CurrentPoint);
            graph?.Within(maxDistance, points);
        }

        /// <summary>Puts the character at a point at once, ends any travel, centres the map there and saves.</summary>
        public void Warp(WorldMapPoint point)
        {
            StandAt(point != null ? point : throw new ArgumentNullException(nameof(point)));
            Save();
        }

        /// <summary>Call it when the pointer is pressed on the map.</summary>
        public void OnMapDown() => lastPointer = MapPointer.Read().Position;

        /// <summary>Call it while the pointer drags the map.</summary>
        public void OnMapDrag()
        {
            Vector2 pointer = MapPointer.Read().Position;
            if (!IsTravelling && mapImage != null) new MapScroller(mapImage.transform, view).Drag(lastPointer, pointer);
            lastPointer = pointer;
        }

        /// <summary>Puts the character at the saved point.</summary>
        protected virtual void Awake() => Load();

        /// <summary>Centres the map again, now that the canvas has its size.</summary>
        protected virtual void Start() => Center();

        /// <summary>Moves the character.</summary>
        protected virtual void Update()
        {
            if (!IsTravelling) return;
            hopElapsed += Time.deltaTime;
            while (IsTravelling && KeepRouteOpen() && !(hopElapsed < hopTime)) FinishHop();
            if (!IsTravelling || character == null || route[hop - 1] == null) return;
            // It slows as it lands.
            float left = 1 - hopElapsed / hopTime;
            character.transform.localPosition =
                Vector3.Lerp(route[hop].transform.localPosition, route[hop - 1].transform.localPosition, left * left);
        }

        /// <summary>
        /// Notes where a press begins. A button that takes the press keeps it from <see cref="OnMapDown"/>, yet the
        /// drag still comes here.
        /// </summary>
        protected virtual void LateUpdate()
        {
            (Vector2 pointer, bool held) = MapPointer.Read();
            if (!held || !pointerWasHeld) lastPointer = pointer;
            pointerWasHeld = held;
        }

        bool Plan(WorldMapPoint goal)
        {
            (hop, hopBegun) = (1, false);
            return GetRoute(goal, route);
        }

        /// <summary>
        /// If the point ahead was destroyed, or locked before the hop to it began, finds another way or stops.
        /// </summary>
        bool KeepRouteOpen()
        {
            if (route[hop] != null && (hopBegun || !route[hop].locked)) return hopBegun = true;
            WorldMapPoint goal = route[route.Count - 1];
            if (Plan(goal)) return hopBegun = true;
            if (CurrentPoint != null) PlaceCharacter(CurrentPoint);
            Save();
            onNoRoute.Invoke(goal);
            return false;
        }

        void FinishHop()
        {
            WorldMapPoint point = route[hop++];
            (CurrentPoint, hopBegun) = (point, false);
            hopElapsed -= hopTime > 0 ? hopTime : 0;
            PlaceCharacter(point);
            bool arrived = hop == route.Count;
            if (arrived)
            {
                route.Clear();
                Save();
            }
            onHop.Invoke(point);
            if (arrived) onArrived.Invoke(point);
        }

        void Load()
        {
            mapLists ??= new List<WorldMapPoint>();
            MapCheck.Warn(this, mapLists);
            WorldMapPoint? start = mapLists.Find(point => point != null);
            if (start == null) return;
            if (character == null)
            {
                Warnings.Once(this, "has a WorldMap with no character, so nothing is seen to travel");
            }
            if (!string.IsNullOrEmpty(saveKey) && PlayerPrefs.HasKey(saveKey))
            {
                int index = PlayerPrefs.GetInt(saveKey);
                WorldMapPoint? saved = mapLists.Find(point => point != null && point.GetPointIndex() == index);
                if (saved == null)
                {
                    Warnings.Once(this, "has no point with the saved MapIndex ",
                        $"{index}, so the character starts at '{start.name}'");
                }
                else start = saved;
            }
            StandAt(start);
        }

        void Save()
        {
            if (!string.IsNullOrEmpty(saveKey) && CurrentPoint != null)
            {
                PlayerPrefs.SetInt(saveKey, CurrentPoint.GetPointIndex());
            }
        }

        void StandAt(WorldMapPoint point)
        {
            route.Clear();
            (CurrentPoint, hopBegun) = (point, false);
            PlaceCharacter(point);
            Center();
        }

        void PlaceCharacter(WorldMapPoint point)
        {
            if (character != null) character.transform.localPosition = point.transform.localPosition;
        }

        void Center()
        {
            if (mapImage != null && CurrentPoint != null)
            {
                new MapScroller(mapImage.transform, view).CenterOn(CurrentPoint.transform);
            }
        }
    }
}
