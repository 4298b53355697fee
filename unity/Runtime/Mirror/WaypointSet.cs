#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>The waypoints and links that a mirror knows.</summary>
    sealed class WaypointSet
    {
        public const string OriginalTag = "Finish";

        readonly NaviWorld world;
        readonly PhysicsSpace space;
        readonly bool hasLinks;
        readonly List<Entry> entries = new List<Entry>();
        readonly Dictionary<GameObject, Entry> known = new Dictionary<GameObject, Entry>();
        readonly List<MirroredLink> links = new List<MirroredLink>();
        readonly Dictionary<NaviLink, int> laneCounts = new Dictionary<NaviLink, int>();
        readonly List<NaviWaypoint> foundWaypoints = new List<NaviWaypoint>();
        readonly List<NaviLink> foundLinks = new List<NaviLink>();
        readonly HashSet<WaypointId> linkEnds = new HashSet<WaypointId>();
#if UNITY_6000_0_OR_NEWER
        readonly List<GameObject> tagged = new List<GameObject>();
#endif

        // Empty when there is none, or it is not defined.
        string tag = "";

        public WaypointSet(NaviWorld world, PhysicsSpace space, bool hasLinks) =>
            (this.world, this.space, this.hasLinks) = (world, space, hasLinks);

        /// <summary>Some may be in another physics scene.</summary>
        public bool ChecksScenes { get; set; }

        /// <summary>Those that are switched on, the ends of links included.</summary>
        public IEnumerable<MirroredPoint> Points =>
            entries.Select(entry => entry.Point).Concat(links.SelectMany(link => new[] { link.Start, link.End }))
                .Where(point => point.IsOn);

        public IEnumerable<MirroredLink> Links => links.Where(link => link.IsOn);

        /// <summary>What is wrong with the tag, if anything.</summary>
        public string? Problem { get; private set; }

        public bool IsLinkEnd(WaypointId id) => linkEnds.Contains(id);

        public NaviLink? LinkOf(LinkId id)
        {
            foreach (MirroredLink link in links)
            {
                if (link.Id == id && !id.IsNull) return link.Link;
            }
            return null;
        }

        /// <summary>Takes in the components on an object and its children.</summary>
        public void Review(GameObject root)
        {
            root.GetComponentsInChildren(true, foundWaypoints);
            root.GetComponentsInChildren(true, foundLinks);
            foreach (NaviWaypoint waypoint in foundWaypoints) Track(waypoint.gameObject, waypoint);
            foreach (NaviLink link in foundLinks) Track(link);
        }

        public void Sync(string wantedTag, Search search)
        {
            if (search == Search.Full)
            {
                (tag, Problem) = (wantedTag, null);
                foreach (NaviWaypoint waypoint in SceneObjects.Every<NaviWaypoint>())
                {
                    Track(waypoint.gameObject, waypoint);
                }
                foreach (NaviLink link in SceneObjects.Every<NaviLink>()) Track(link);
            }
            if (search != Search.None && tag != "") SearchTag();

            int kept = 0;
            for (int i = 0; i < entries.Count; i++)
            {
                Entry entry = entries[i];
                if ((entry.IsResting && search == Search.None) || Poll(entry, reclassify: search != Search.None))
                {
                    entries[kept++] = entry;
                }
            }
            entries.RemoveRange(kept, entries.Count - kept);
            PollLinks();
        }

        void SearchTag()
        {
            try
            {
#if UNITY_6000_0_OR_NEWER
                GameObject.FindGameObjectsWithTag(tag, tagged);
#else
                GameObject[] tagged = GameObject.FindGameObjectsWithTag(tag);
#endif
                foreach (GameObject thing in tagged)
                {
                    if (!known.ContainsKey(thing)) Track(thing, null);
                }
            }
            catch (UnityException)
            {
                Problem =
                    $"the waypoint tag '{tag}' is not defined. Add it under Tags and Layers, or change "
                        + "Navi.WaypointTag";
                if (Application.isPlaying) Warnings.Once(null, Problem);
                tag = "";
            }
        }

        void Track(GameObject thing, NaviWaypoint? component)
        {
            if (!known.TryGetValue(thing, out Entry entry))
            {
                known.Add(thing, entry = new Entry(thing, new MirroredPoint(thing, world)));
                entries.Add(entry);
            }
            (entry.Component, entry.IsResting) = (component, false);
            entry.IsClassified = false;
        }

        void Track(NaviLink link)
        {
            laneCounts.TryGetValue(link, out int lanes);
            for (; hasLinks && lanes < MirroredLink.LanesOf(link); laneCounts[link] = ++lanes)
            {
                links.Add(new MirroredLink(link, world, lanes));
            }
        }

        /// <summary>False once the object is gone.</summary>
        bool Poll(Entry entry, bool reclassify)
        {
            GameObject thing = entry.Thing;
            if (thing == null)
            {
                entry.Point.Remove();
                known.Remove(entry.Thing);
                return false;
            }
            NaviWaypoint? component = entry.Component;
            bool wanted = component != null
                ? component.enabled
                : tag != "" && !(entry.IsScratchMarker && tag == OriginalTag) && thing.CompareTag(tag);
            if (wanted && IsPresent(thing))
            {
                entry.Point.Show(entry.Transform.position, component != null ? component.area : 0);
            }
            else entry.Point.Hide();
            if (reclassify || !entry.IsClassified)
            {
                (entry.IsResting, entry.IsClassified) = (NaviObstacle.IsFixed(thing, NaviObstacle.Over(thing)), true);
            }
            return true;
        }

        bool IsPresent(GameObject thing) => thing.activeInHierarchy && (!ChecksScenes || space.Holds(thing));

        void PollLinks()
        {
            linkEnds.Clear();
            bool hasLost = false;
            for (int i = 0; i < links.Count; i++)
            {
                MirroredLink link = links[i];
                if (link.Link == null)
                {
                    link.Start.Remove();
                    link.End.Remove();
                    hasLost |= laneCounts.Remove(link.Link!);
                    continue;
                }
                if (link.Lane == 0 && MirroredLink.LanesOf(link.Link) > 1) Track(link.Link);
                link.Poll(IsPresent(link.Link.gameObject));
                if (!link.IsOn) continue;
                linkEnds.Add(link.Start.Id);
                linkEnds.Add(link.End.Id);
            }
            if (hasLost) links.RemoveAll(link => link.Link == null);
        }

        sealed class Entry
        {
            public readonly GameObject Thing;
            public readonly Transform Transform;
            public readonly MirroredPoint Point;

            /// <summary>
            /// Scenes made for the original script hold two tagged objects that it moved to each query's ends.
            /// </summary>
            public readonly bool IsScratchMarker;
            public NaviWaypoint? Component;

            /// <summary>It is marked as fixed, and is compared with the scene on searches only.</summary>
            public bool IsResting, IsClassified;

            public Entry(GameObject thing, MirroredPoint point) =>
                (Thing, Transform, Point, IsScratchMarker) =
                    (thing, thing.transform, point, thing.name is "Now" or "Goal");
        }
    }
}
