#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// Builds the JSON lines of a scene script. Unity's own JSON is an optional module, and cannot write nested arrays.
    /// </summary>
    sealed class ScriptWriter
    {
        readonly StringBuilder text = new StringBuilder();

        // Nine digits give every float back exactly.
        public static string Json(float number) => number.ToString("G9", CultureInfo.InvariantCulture);
        public static string Json(int number) => number.ToString(CultureInfo.InvariantCulture);
        public static string Json(bool flag) => flag ? "true" : "false";
        public static string Json(Vector2 v) => $"[{Json(v.x)},{Json(v.y)}]";
        public static string Json(Vector3 v) => $"[{Json(v.x)},{Json(v.y)},{Json(v.z)}]";
        public static string Json(Quaternion q) => $"[{Json(q.x)},{Json(q.y)},{Json(q.z)},{Json(q.w)}]";
        public static string Json(string words) => $"\"{string.Concat(words.Select(Escape))}\"";
        public static string List<T>(IEnumerable<T> items, Func<T, string> json) =>
            $"[{string.Join(",", items.Select(json))}]";
        public static string Bits(int mask) =>
            List(Enumerable.Range(0, 32).Where(bit => Maths.HasBit(mask, bit)), Json);

        /// <summary>Starts a line.</summary>
        public ScriptWriter Op(string op)
        {
            text.Append(text.Length > 0 ? "}\n" : "").Append("{\"op\":").Append(Json(op));
            return this;
        }

        public ScriptWriter Key(string key, string json)
        {
            text.Append(",\"").Append(key).Append("\":").Append(json);
            return this;
        }

        public override string ToString() => text + "}\n";

        static string Escape(char c) => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString();
    }
}
