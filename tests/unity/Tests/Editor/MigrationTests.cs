#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.UI;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    /// <summary>
    /// The folder Migrated holds what migration must write. Those files are compiled into these tests, and run.
    /// </summary>
    public class MigrationTests : SceneTest
    {
        const string Menu = "Tools/Navi/Migrate Original Scripts";
        static readonly string[] Names = { "Navi", "Map", "MapPoint" };

        static string InProject(string path) => Path.Combine(Engine.ProjectFolder, path);
        static string Script(string name) => InProject($"Assets/Scripts/{name}.cs");

        static Dictionary<string, byte[]> Assets() =>
            Directory.GetFiles(InProject("Assets"), "*", SearchOption.AllDirectories)
                .ToDictionary(file => file, File.ReadAllBytes);

        [SetUp]
        public void MakeAnOldProject()
        {
            (Engine.ProjectFolder, EditorSession.Agrees) =
                (Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()), true);
            EditorSession.Shown.Clear();
            Directory.CreateDirectory(InProject("Assets/Scripts"));
            File.WriteAllText(Script("Navi"),
                "public class Navi : MonoBehaviour "
                + "{\r\n// this class finds routes\r\nstatic Vector3 GetNextPath() { }\r\n}", new UTF8Encoding(true));
            File.WriteAllText(Script("Map"),
                "public class Map:MonoBehaviour { List<MapPoint> mapLists; enum State { } void PushMap() { } }",
                Encoding.Unicode);
            // A comment in Shift-JIS.
            File.WriteAllBytes(Script("MapPoint"),
                Encoding.ASCII.GetBytes("public class MapPoint : MonoBehaviour "
                + "{ int MapIndex; List<MapPoint> groundPoints; } //").Concat(new byte[] { 0x92, 0x6e, 0x90, 0x7d })
                    .ToArray());
            foreach (string name in Names) File.WriteAllText(Script(name) + ".meta", "guid: " + name);
        }

        [TearDown]
        public void DeleteTheProject()
        {
            Directory.Delete(Engine.ProjectFolder, recursive: true);
            Engine.ProjectFolder = "";
        }

        [Test]
        public void OneClickRewritesTheScriptsKeepsTheirMetasAndBacksThemUp()
        {
            Dictionary<string, byte[]> before = Assets();
            int refreshes = EditorSession.Refreshes;
            EditorSession.ClickMenu(Menu);
            ExpectOneMessage("3 scripts");
            string backup = Directory.GetDirectories(InProject("NaviBackup")).Single();
            string expected =
                Path.Combine(
                    Environment.GetEnvironmentVariable("NAVI_PACKAGE"), "../tests/unity/Tests/Editor/Migrated");
            foreach (string name in Names)
            {
                Assert.AreEqual(File.ReadAllText($"{expected}/{name}.cs"), File.ReadAllText(Script(name)));
                Assert.AreEqual(before[Script(name)], File.ReadAllBytes($"{backup}/Assets/Scripts/{name}.cs"));
                Assert.AreEqual("guid: " + name, File.ReadAllText(Script(name) + ".meta"));
            }
            Assert.AreEqual(refreshes + 1, EditorSession.Refreshes);
            EditorSession.ClickMenu(Menu);
            StringAssert.Contains("no original", EditorSession.Shown.Last());
        }

        [Test]
        public void ALeftoverNaviIsWarnedOfUntilItIsMigrated()
        {
            EditorSession.LoadScripts();
            ExpectOneMessage("Assets/Scripts/Navi.cs", "hides");
            EditorSession.ClickMenu(Menu);
            Engine.Log.Clear();
            EditorSession.LoadScripts();
        }

        [TestCase("cancelled", "These become")]
        [TestCase("second class", "more than the class")]
        [TestCase("unrelated map", "need each other")]
        [TestCase("own assembly", "Game.asmdef")]
        [TestCase("no room for a backup", "Nothing was changed")]
        public void WhenItCannotBeDoneWholeNothingChanges(string why, string words)
        {
            EditorSession.Agrees = why != "cancelled";
            if (why == "second class") File.AppendAllText(Script("Navi"), "class Helper { }");
            if (why == "unrelated map") File.WriteAllText(Script("Map"), "class Map : MonoBehaviour { }");
            if (why == "own assembly") File.WriteAllText(InProject("Assets/Game.asmdef"), "{}");
            if (why == "no room for a backup") File.WriteAllText(InProject("NaviBackup"), "");
            Dictionary<string, byte[]> before = Assets();
            EditorSession.ClickMenu(Menu);
            StringAssert.Contains(words, EditorSession.Shown.Last());
            CollectionAssert.AreEquivalent(before, Assets());
        }

        [Test]
        public void AnAssemblyThatReferencesThePackageByGuidIsMigrated()
        {
            string meta = Environment.GetEnvironmentVariable("NAVI_PACKAGE") + "/Runtime/NaviPathfinding.asmdef.meta";
            string guid = File.ReadLines(meta).Single(line => line.StartsWith("guid: ")).Substring("guid: ".Length);
            File.WriteAllText(InProject("Assets/Game.asmdef"), $"{{\"references\": [\"GUID:{guid}\"]}}");
            EditorSession.ClickMenu(Menu);
            ExpectOneMessage("3 scripts");
        }

        [Test]
        public void AScriptStaysInItsNamespace()
        {
            File.WriteAllText(Script("Map"),
                "namespace My.Game { class Map : MonoBehaviour { object mapLists; void PushMap() { } } }");
            EditorSession.ClickMenu(Menu);
            ExpectOneMessage("3 scripts");
            StringAssert.Contains("namespace My.Game\n{\n    public class Map : NaviPathfinding.WorldMap",
                File.ReadAllText(Script("Map")));
        }

        [Test]
        public void AnOldSceneLoadsIntoTheMigratedClassesAndItsButtonsWork()
        {
            Engine.Stop();
            MapPoint home = Make<MapPoint>("home"), town = Make<MapPoint>("town", At(50, 0, 0));
            Map map = Make<Map>("map");
            GameObject character = new GameObject("character");
            Deserialize(home, ("MapIndex", 0), ("groundPoints", new List<WorldMapPoint> { town }));
            Deserialize(town, ("MapIndex", 1), ("groundPoints", new List<WorldMapPoint> { home }));
            Deserialize(map, ("mapImage", Make<Image>("image")), ("character", character),
                ("mapLists", new List<WorldMapPoint> { home, town }));
            Make<NaviMigrated.Navi>("navi");
            PlayerPrefs.SetInt("CurrentMapPoint", 1);
            Engine.Play();
            Assert.AreEqual(At(50, 0, 0), character.transform.position);
            Assert.IsFalse(NaviMigrated.Navi.SamplePosition(default, out _, 1, NaviMigrated.Navi.AllAreas));

            // A button finds its method by name, and by the type of argument that the scene recorded.
            typeof(Map).GetMethod("PushMap", new[] { typeof(MapPoint) })
                .Invoke(map, new object[] { town.GetGroundPoints()[0] });
            foreach (string name in new[] { "OnMapDown", "OnMapDrag" })
            {
                typeof(Map).GetMethod(name, Type.EmptyTypes).Invoke(map, null);
            }
            Frames(20);
            Assert.AreEqual(0, PlayerPrefs.GetInt("CurrentMapPoint"));
            Assert.AreEqual(Vector3.one, Navi.GetNextPath(Vector3.zero, Vector3.one));
        }

        static void Deserialize(Component script, params (string Name, object Value)[] fields)
        {
            foreach ((string name, object value) in fields)
            {
                FieldInfo field = script.GetType().GetField(name, BindingFlags.Instance | BindingFlags.NonPublic);
                Assert.IsTrue(field.IsDefined(typeof(SerializeField)));
                field.SetValue(script, value);
            }
        }
    }
}
#endif
