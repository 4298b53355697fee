#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace NaviPathfinding.Editor
{
    /// <summary>
    /// Draws the selected agent's ground, areas, leaps and avoidance, all as the library answers for its profile.
    /// </summary>
    static class AgentOverlay
    {
        // In squares of the lattice, which are as wide as the agent.
        const int Reach = 20, LeapStride = 5;

        // The crowd looks this many seconds ahead, at this many neighbours, up to this many radii away.
        const float Horizon = 1.5f, Sight = 10;
        const int Neighbours = 10;

        static readonly Color Open = new Color(0.3f, 0.75f, 0.6f), CutOff = new Color(0.5f, 0.5f, 0.5f);
        static readonly Color Own = new Color(1, 1, 1), GivesWay = new Color(0.3f, 0.5f, 1), GoesFirst = new Color(1, 0.3f, 0.8f);

        static readonly List<(Vector3 From, Vector3 To, Color Color)> Lines = new List<(Vector3, Vector3, Color)>();
        static readonly HashSet<(Vector3 From, Vector3 To)> Leaps = new HashSet<(Vector3, Vector3)>();
        static (SceneMirror?, ProfileId, int Edits, Vector3 Center) surveyed;
        static float surveyedAt, surveyTook;

        [DrawGizmo(GizmoType.Active)]
        static void Draw(NaviAgent agent, GizmoType type)
        {
            AgentState state = agent.State;
            if (!agent.enabled || !agent.gameObject.activeInHierarchy || !(state.Locate(drawing: true) is SceneMirror mirror))
            {
                return;
            }
            Survey(state, mirror);
            foreach ((Vector3 from, Vector3 to, Color color) in Lines)
            {
                Gizmos.color = color;
                Gizmos.DrawLine(from, to);
            }
            foreach ((Vector3 from, Vector3 to) in Leaps) MirrorGizmos.DrawLink(from, to, bothWays: false);
            DrawAvoidance(state, mirror);
        }

        static void Survey(AgentState state, SceneMirror mirror)
        {
            (AgentSize size, NaviQuery query) = (state.Size, state.Query);
            float spacing = Mathf.Max(2 * size.Radius, 0.05f), began = Time.realtimeSinceStartup, age = began - surveyedAt;
            Vector3 at = query.From.Position, cell = at / spacing;
            Vector3 center = new Vector3(Mathf.Round(cell.x), Mathf.Round(cell.y), Mathf.Round(cell.z)) * spacing;
            center = size.Motion == NaviMotion.Fly ? new Vector3(center.x, at.y, center.z) : size.AtLevelOf(at, center);
            var wanted = (mirror, query.Profile, mirror.Colliders.Edits, center);
            // Links change no collider, so it is made again each second anyway. In Play it takes a tenth of the time at most.
            bool isOwn = (surveyed.Item1, surveyed.Item2) == (mirror, query.Profile) && age >= 0;
            if (isOwn && ((wanted == surveyed && age < 1) || (Application.isPlaying && age < 10 * surveyTook))) return;

            var box = new Bounds(center, Vector3.one * (spacing * (2 * Reach + 0.5f)));
            List<GroundSurvey.Place> places =
                new GroundSurvey(mirror.World, state.Profile, query.Profile, size, box, spacing).Places;
            Lines.Clear();
            Leaps.Clear();
            bool[] isReached = FindRoutes(mirror.World, places, query,
                looksForLeaps: state.Profile.Jump + state.Profile.Drop + state.Profile.Climb > 0);
            for (int i = 0; i < places.Count; i++)
            {
                GroundSurvey.Place place = places[i];
                Color color = !isReached[i] ? CutOff : place.Area == 0 ? Open : MirrorGizmos.ColorOf(place.Area);
                if (place.Right != GroundSurvey.None) Lines.Add((place.Position, places[place.Right].Position, color));
                if (place.Ahead != GroundSurvey.None) Lines.Add((place.Position, places[place.Ahead].Position, color));
            }
            (surveyed, surveyedAt, surveyTook) = (wanted, began, Time.realtimeSinceStartup - began);
        }

        /// <summary>Asks for one route to each patch of places that are joined, and for leaps also to some within it.</summary>
        static bool[] FindRoutes(NaviWorld world, List<GroundSurvey.Place> places, NaviQuery own, bool looksForLeaps)
        {
            int[] parents = Enumerable.Range(0, places.Count).ToArray();
            int PatchOf(int i)
            {
                while (parents[i] != i) i = parents[i] = parents[parents[i]];
                return i;
            }
            for (int i = 0; i < places.Count; i++)
            {
                if (places[i].Right != GroundSurvey.None) parents[PatchOf(places[i].Right)] = PatchOf(i);
                if (places[i].Ahead != GroundSurvey.None) parents[PatchOf(places[i].Ahead)] = PatchOf(i);
            }
            (var reached, var route) = (new Dictionary<int, bool>(), new List<RoutePoint>());
            for (int i = 0; i < places.Count; i++)
            {
                if (reached.TryGetValue(PatchOf(i), out bool has)
                    && !(has && looksForLeaps && i % (LeapStride * LeapStride) == 0))
                {
                    continue;
                }
                RouteOutcome outcome = world.Path(new NaviQuery(own.From, places[i].Position, own.Profile), route).Outcome;
                reached[PatchOf(i)] = has || outcome.Status == RouteStatus.Found;
                for (int leg = 1; leg < route.Count; leg++)
                {
                    if (route[leg].Leap != NaviLeap.None) Leaps.Add((route[leg - 1].Position, route[leg].Position));
                }
            }
            return Enumerable.Range(0, places.Count).Select(i => reached[PatchOf(i)]).ToArray();
        }

        static void DrawAvoidance(AgentState own, SceneMirror mirror)
        {
            (NaviAgent agent, Vector3 at) = (own.Agent, own.Query.From.Position);
            DrawBody(own, Own);
            if (!agent.separation || own.Size.Motion == NaviMotion.Side) return;
            float sight = Mathf.Clamp(agent.speed, own.Size.Radius, Sight * own.Size.Radius);
            IEnumerable<NaviAgent> others =
                Application.isPlaying ? NaviCrowd.Agents.Select(state => state.Agent) : SceneObjects.Every<NaviAgent>();
            float GapTo(AgentState other) =>
                Vector3.Distance(at, other.Query.From.Position) - own.Size.Radius - other.Size.Radius;
            foreach (AgentState other in others
                .Where(other => other != agent && other.enabled && other.gameObject.activeInHierarchy && other.separation
                    && !Maths.HasBit(agent.ignoredGroups, other.avoidanceGroup) && other.State.Locate(drawing: true) == mirror)
                .Select(other => other.State).Where(other => GapTo(other) < sight).OrderBy(GapTo).Take(Neighbours))
            {
                int rank = other.Agent.avoidancePriority.CompareTo(agent.avoidancePriority);
                DrawBody(other, rank > 0 ? GivesWay : rank < 0 ? GoesFirst : Own);
                Gizmos.DrawLine(at, other.Query.From.Position);
            }
        }

        /// <summary>Its outline, and where its velocity would take it in the time that others look ahead.</summary>
        static void DrawBody(AgentState state, Color color)
        {
            (AgentSize size, var pen) = (state.Size, new Pen(state.Query.From.Position, Quaternion.identity));
            Vector3 x = Vector3.right * size.Radius, y = Vector3.up * size.Radius, z = Vector3.forward * size.Radius;
            Gizmos.color = color;
            if (size.Motion != NaviMotion.XY) pen.Circle(default, x, z);
            if (size.IsUpright) pen.Circle(Vector3.up * size.Height, x, z);
            else pen.Circle(default, x, y);
            pen.Line(default, state.Velocity * Horizon);
        }
    }
}
