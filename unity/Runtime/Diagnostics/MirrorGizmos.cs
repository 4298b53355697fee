#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Draws what Navi sees. Only for use inside OnDrawGizmos and OnDrawGizmosSelected.</summary>
    static class MirrorGizmos
    {
        static readonly Color Obstacle = new Color(1, 0.55f, 0.1f), Waypoint = new Color(0.2f, 0.8f, 1);
        static readonly Color Found = new Color(0.2f, 1, 0.3f), Missing = new Color(1, 0.2f, 0.2f),
            OneWay = new Color(1, 0.9f, 0.1f);
        static readonly List<RoutePoint> Route = new List<RoutePoint>();

        public static void DrawScene(SceneMirror mirror, int layers)
        {
            DrawObstacles(mirror, layers, null);
            foreach (MirroredPoint point in mirror.Waypoints.Points) DrawWaypoint(point.Position);
        }

        public static void DrawObstacles(SceneMirror mirror, int layers, Transform? under)
        {
            foreach (MirroredCollider collider in mirror.Colliders.All)
            {
                bool counts = collider.Area.HasValue || Maths.HasBit(layers, collider.Layer);
                if (!collider.IsOn || collider.Collider == null || !counts) continue;
                if (under != null && !collider.Collider.transform.IsChildOf(under)) continue;
                foreach (Piece piece in collider.Pieces)
                {
                    Gizmos.color = piece.Area is int area ? ColorOf(area) : Obstacle;
                    piece.Geometry.Draw(new Pen(piece.Position, piece.Rotation));
                }
            }
        }

        /// <summary>The obstacles and areas on a component's object and under it.</summary>
        public static void DrawOwn(Component owner)
        {
            if (Session.ForAgents(~0, drawing: true, scene: owner.gameObject.scene) is SceneMirror mirror)
            {
                DrawObstacles(mirror, ~0, owner.transform);
            }
        }

        public static Color ColorOf(int area) =>
            new Color(0.2f + area * 3 % 4 * 0.2f, 0.9f - area % 3 * 0.3f, 1 - area * 2 % 5 * 0.15f);

        public static void DrawWaypoint(Vector3 position)
        {
            Gizmos.color = Waypoint;
            Gizmos.DrawWireSphere(position, 0.2f);
        }

        /// <summary>A one-way link has a colour of its own, and an arrow that shows from any side.</summary>
        public static void DrawLink(Vector3 from, Vector3 to, bool bothWays)
        {
            Gizmos.color = bothWays ? Waypoint : OneWay;
            Gizmos.DrawLine(from, to);
            if (bothWays) return;
            Vector3 tip = Vector3.Lerp(from, to, 0.7f), back = (from - to) * 0.1f;
            Vector3 side =
                Vector3.Cross(back,
                    Mathf.Abs(back.z) > Mathf.Abs(back.x) + Mathf.Abs(back.y) ? Vector3.up : Vector3.forward)
                        .normalized;
            foreach (Vector3 barb in new[] { side * back.magnitude, Vector3.Cross(side, back) })
            {
                Gizmos.DrawLine(tip, tip + back + barb / 2);
                Gizmos.DrawLine(tip, tip + back - barb / 2);
            }
        }

        /// <summary>What is missing of the route is a red line to the goal.</summary>
        public static void DrawRoute(SceneMirror mirror, in NaviQuery query)
        {
            RouteStatus status = mirror.World.Path(query, Route).Outcome.Status;
            for (int i = 1; i < Route.Count; i++)
            {
                Gizmos.color = Found;
                if (Route[i].Leap == NaviLeap.None) Gizmos.DrawLine(Route[i - 1].Position, Route[i].Position);
                else DrawLink(Route[i - 1].Position, Route[i].Position, bothWays: false);
            }
            if (status == RouteStatus.Found) return;
            Gizmos.color = Missing;
            Gizmos.DrawLine(Route.Count > 0 ? Route[Route.Count - 1].Position : query.From.Position, query.To.Position);
        }
    }
}
