#nullable enable
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;

namespace NaviPathfinding.Editor
{
    /// <summary>One of the original scripts in a user's project, and the subclass that replaces its text.</summary>
    sealed class OriginalScript
    {
        // What sets each apart from an unrelated class of the same name.
        static readonly Dictionary<string, string[]> Marks = new Dictionary<string, string[]>
        {
            ["Navi"] = new[] { "GetNextPath" },
            ["Map"] = new[] { "PushMap", "mapLists" },
            ["MapPoint"] = new[] { "MapIndex", "groundPoints" },
        };

        /// <summary>From the project's folder.</summary>
        public readonly string AssetPath;

        // Without comments and strings.
        readonly string code;

        OriginalScript(string assetPath)
        {
            AssetPath = assetPath;
            code = Regex.Replace(File.ReadAllText(FullPath), @"//[^\r\n]*|/\*[\s\S]*?\*/|""(\\.|[^""\\\r\n])*""", " ");
        }

        public static string ProjectFolder => Path.GetDirectoryName(Application.dataPath);
        public string FullPath => Path.Combine(ProjectFolder, AssetPath);
        public string Name => Path.GetFileNameWithoutExtension(AssetPath);

        /// <summary>Null for a global class.</summary>
        public string? Namespace =>
            Regex.Match(code, @"\bnamespace\s+([\w.]+)") is { Success: true } found ? found.Groups[1].Value : null;

        /// <summary>Why replacing it would lose code or break the build, if it would.</summary>
        public string? Obstacle =>
            Regex.Matches(code, @"\b(class|struct|interface)\s+\w+").Count > 1
                || Regex.IsMatch(code, @"\bpartial\s+class\b")
                ? $"{AssetPath} holds more than the class {Name}, or only a part of it. Give that class a file to "
                + "itself first."
            : AssemblyDefinition is string definition && !SeesNavi(File.ReadAllText(definition))
                ? $"{AssetPath} belongs to {Path.GetFileName(definition)}. Add NaviPathfinding to that assembly "
                + "definition's references first."
            : null;

        public string Replacement
        {
            get
            {
                string members = Name != "MapPoint" ? "" :
                    "    // A copy, as a list of this class. To change the links, use the base class's list.\n"
                    + "    public new System.Collections.Generic.List<MapPoint> GetGroundPoints() => "
                    + "base.GetGroundPoints().ConvertAll(point => (MapPoint)point);\n";
                string body =
                    $"public class {Name} : "
                        + $"NaviPathfinding.{(Name == "Navi" ? nameof(NaviBase) : "World" + Name)}\n{{\n{members}}}\n";
                // A second global Navi would clash with the package's. Scenes know the script by its GUID, not its
                // name.
                string? space = Namespace ?? (Name == "Navi" ? "NaviMigrated" : null);
                if (space != null) body = $"namespace {space}\n{{\n{Regex.Replace(body, "(?m)^(?=.)", "    ")}}}\n";
                return "// Scenes and prefabs refer to this file. The code is in the Navi package.\n" + body;
            }
        }

        string? AssemblyDefinition
        {
            get
            {
                string folder = AssetPath;
                while (!string.IsNullOrEmpty(folder = Path.GetDirectoryName(folder)))
                {
                    if (Directory.GetFiles(Path.Combine(ProjectFolder, folder), "*.asmdef")
                        .FirstOrDefault() is string definition)
                    {
                        return definition;
                    }
                }
                return null;
            }
        }

        public static List<OriginalScript> FindAll() => Marks.Keys
            .SelectMany(name => AssetDatabase.FindAssets($"{name} t:MonoScript", new[] { "Assets" }))
            .Select(guid => AssetDatabase.GUIDToAssetPath(guid))
            .Where(path => Marks.ContainsKey(Path.GetFileNameWithoutExtension(path)))
            .Distinct()
            .Select(path => new OriginalScript(path))
            .Where(script => Regex.IsMatch(script.code,
                $@"\bclass\s+{script.Name}\s*:\s*(UnityEngine\.)?MonoBehaviour\b")
                    && Marks[script.Name].All(script.code.Contains))
            .ToList();

        // An assembly definition names its references, or gives their GUIDs.
        // This one is in NaviPathfinding.asmdef.meta.
        static bool SeesNavi(string definition) =>
            definition.Contains("\"NaviPathfinding\"") || definition.Contains("GUID:3820789a6a881ca12c7062c7a38216cb");
    }
}
