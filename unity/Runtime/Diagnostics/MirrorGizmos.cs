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
        static readonly List<Vector3> Route = new List<Vector3>();

        public static void DrawScene(SceneMirror mirror, int layers)
        {
            DrawObstacles(mirror, layers, null);
            foreach (MirroredPoint point in mirror.Waypoints.Points) DrawWaypoint(point.Position);
        }

        public static void DrawObstacles(SceneMirror mirror, int layers, Transform? under)
        {
            Gizmos.color = Obstacle;
            foreach (MirroredCollider collider in mirror.Colliders.All)
            {
                if (!collider.IsOn || collider.Collider == null || !Maths.HasBit(layers, collider.Layer)) continue;
                if (under != null && !collider.Collider.transform.IsChildOf(under)) continue;
                foreach (Piece piece in collider.Pieces) piece.Geometry.Draw(new Pen(piece.Position, piece.Rotation));
            }
        }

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
            Gizmos.color = Found;
            for (int i = 1; i < Route.Count; i++) Gizmos.DrawLine(Route[i - 1], Route[i]);
            if (status == RouteStatus.Found) return;
            Gizmos.color = Missing;
            Gizmos.DrawLine(Route.Count > 0 ? Route[Route.Count - 1] : query.From.Position, query.To.Position);
        }
    }
}
