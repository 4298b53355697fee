#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using static NaviPathfinding.ScriptWriter;
using Object = UnityEngine.Object;

namespace NaviPathfinding
{
    /// <summary>
    /// Writes a mirror and a query as a scene script, with the very numbers that the library was given.
    /// </summary>
    static class SceneScript
    {
        public static void Write(string path, SceneMirror mirror, NaviProfile profile, in NaviQuery query)
        {
            if (!Maths.InWorld(query.From.Position) || !Maths.InWorld(query.To.Position))
            {
                throw new ArgumentException("The start or the goal " + Maths.OutOfWorld);
            }
            var script = new ScriptWriter();
            var ids = new Dictionary<object, string>();
            string NewId(object thing, Object source) =>
                ids[thing] = Json($"{(source != null ? source.name : "")} #{ids.Count}");

            // Ties between routes are settled by the order of registration, which is the order of the ids.
            foreach (Piece piece in mirror.Colliders.All.Where(collider => collider.IsOn)
                .SelectMany(collider => collider.Pieces).OrderBy(piece => piece.Id.Value))
            {
                piece.Geometry.Write(script);
                script.Key("id", NewId(piece.Id, piece.Owner.Collider)).Key("at", Json(piece.Position))
                    .Key("rot", Json(piece.Rotation)).Key("layer", Json(piece.Owner.Layer));
                if (piece.Area is int area) script.Key("area", Json(area));
                if (piece.Owner.IsOneWay) script.Key("one_way", Json(true));
            }
            foreach (MirroredPoint point in mirror.Waypoints.Points.OrderBy(point => point.Id.Value))
            {
                script.Op("waypoint").Key("id", NewId(point, point.Source)).Key("at", Json(point.Position))
                    .Key("tag", Json(point.Tag));
            }
            foreach (MirroredLink link in mirror.Waypoints.Links.OrderBy(link => link.Id.Value))
            {
                script.Op("link").Key("id", NewId(link, link.Link)).Key("from", ids[link.Start])
                    .Key("to", ids[link.End]);
                script.Key("both", Json(link.Options.BothWays)).Key("tag", Json(link.Options.Tag));
                if (link.Options.Cost >= 0) script.Key("cost", Json(link.Options.Cost));
            }
            WriteProfile(script, profile);
            script.Key("ignore", List(profile.Ignored.Where(id => ids.ContainsKey(id)), id => ids[id]));
            foreach (string op in new[] { "path", "next" })
            {
                script.Op(op).Key("from", Json(query.From.Position)).Key("to", Json(query.To.Position))
                    .Key("profile", Json("agent")).Key("partial", Json(query.Partial));
            }
            File.WriteAllText(path, script.ToString(), new UTF8Encoding(false));
        }

        static void WriteProfile(ScriptWriter script, NaviProfile profile)
        {
            script.Op("profile").Key("id", Json("agent"))
                .Key("motion", Json(profile.Motion.ToString().ToLowerInvariant()));
            script.Key("radius", Json(profile.Radius)).Key("level", Json(profile.Level))
                .Key("height", Json(profile.Height));
            script.Key("step", Json(profile.Step)).Key("slope", Json(profile.Slope))
                .Key("corners", Json(profile.Corners));
            script.Key("jump", Json(profile.Jump)).Key("drop", Json(profile.Drop)).Key("climb", Json(profile.Climb));
            script.Key("jump_cost", Json(profile.JumpCost)).Key("drop_cost", Json(profile.DropCost));
            script.Key("layers", Bits(profile.Layers)).Key("closed_tags", Bits(profile.ClosedTags));
            script.Key("tag_costs",
                "{" + string.Join(",",
                    Enumerable.Range(0, 32).Where(tag => profile.TagCosts[tag] != 1)
                    .Select(tag => $"\"{tag}\":{Json(profile.TagCosts[tag])}")) + "}");
            if (profile.MaxLink is float longest) script.Key("max_link", Json(longest));
        }
    }
}
