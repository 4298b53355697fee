#if UNITY_EDITOR
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    /// <summary>These start in Edit mode, where no Awake or OnEnable has run.</summary>
    public class EditorTests : AgentTest
    {
        [SetUp]
        public void EnterEditMode()
        {
            Engine.Stop();
            EditorSession.LoadScripts();
            EditorSession.Shown.Clear();
            Selection.activeGameObject = null;
        }

        static T NewOf<T>() =>
            (T)Activator.CreateInstance(
                Assembly.Load("NaviPathfinding.Editor").GetTypes().Single(typeof(T).IsAssignableFrom));

        /// <summary>Each finding's object, as a click would show it, and its words.</summary>
        static void AssertFindings(params (string Name, string Words)[] expected)
        {
            EditorSession.ClickMenu("Tools/Navi/Check Scene");
            var findings = Engine.Log.FindAll(entry => entry.Type == LogType.Warning);
            string all = string.Join("\n", Engine.Log.Select(entry => entry.Message));
            Engine.Log.Clear();
            Assert.AreEqual(expected.Length, findings.Count, all);
            StringAssert.Contains($"found {expected.Length} ", all);
            foreach ((string name, string words) in expected)
            {
                Assert.IsTrue(
                    findings.Exists(entry => entry.Context?.name == name && entry.Message.Contains(words)), all);
            }
        }

        static MeshCollider UnreadableRoom(int layer = 0)
        {
            Mesh mesh = CubeMesh();
            mesh.UploadMeshData(true);
            return MeshAt("room", default, mesh, layer);
        }

        [Test]
        public void CheckSceneListsBadWaypointsAndColliders()
        {
            Box("pillar", At(20, 0, 0), Vector3.one, Water);
            Waypoint(At(20, 0, 0), "buried");
            UnreadableRoom(Water);
            Waypoint(default, "shut in");
            Waypoint(At(5, 0, 0));
            Waypoint(At(5, 0, 5));
            MeshAt("ghost", default, null, Water);
            AssertFindings(("buried", "'pillar'"), ("shut in", "isolated"), ("ghost", "no mesh"));
        }

        [Test]
        public void CheckSceneListsAMaskThatMatchesNothingAndPassesOnceMended()
        {
            Make<Navi>("navi");
            Transform wall = Wall(5, 0, 1, 4);
            NaviAgent agent = Agent(0, 0);
            agent.obstacleLayers = 1 << 9;
            Make<NaviLink>("stump");
            AssertFindings(("navi", "match no collider"), ("agent", "match no collider"), ("stump", "no end"));
            (wall.gameObject.layer, agent.obstacleLayers, GameObject.Find("stump").GetComponent<NaviLink>().enabled) =
                (Water, ~0, false);
            AssertFindings();
        }

        [Test]
        public void TheCheckAndTheInspectorExplainAMissingRoute()
        {
            Wall(5, 0, 1, 4, "gate");
            NaviAgent agent = Agent(0, 0);
            (agent.automaticCorners, agent.target) = (false, Make<Transform>("goal", At(10, 1, 0)));
            AssertFindings(("agent", "'gate' is in the way"));
            UnityEditor.Editor inspector = NewOf<UnityEditor.Editor>();
            inspector.target = agent;
            inspector.OnInspectorGUI();
            StringAssert.Contains("'gate' is in the way", EditorSession.Shown.Single());
        }

        [Test]
        public void GizmosShowObstaclesLinksAndTheRouteAsTheSceneIsEdited()
        {
            Transform wall = Wall(5, 0, 1, 4);
            Make<NaviWaypoint>("waypoint", At(5, 1, 6));
            Make<NaviLink>("link", At(0, 0, 30)).endTransform = Make<Transform>("end", At(3, 0, 30));
            NaviAgent agent = Agent(0, 0);
            (agent.automaticCorners, agent.target) = (false, Make<Transform>("goal", At(10, 1, 0)));
            bool IsDrawn(Vector3 from, Vector3 to) => Gizmos.Lines.Exists(line => line.From == from && line.To == to);

            Engine.DrawGizmos(agent.gameObject);
            Assert.IsTrue(IsDrawn(At(4.5f, 0, -2), At(5.5f, 0, -2)) && IsDrawn(At(0, 0, 30), At(3, 0, 30))
                && IsDrawn(At(0, 0.4f, 0), At(5, 0.4f, 6)));
            Assert.IsTrue(Gizmos.Spheres.Exists(sphere => sphere.Center == At(5, 1, 6)));
            wall.position += Vector3.forward * 10;
            Engine.DrawGizmos(agent.gameObject);
            Assert.IsTrue(IsDrawn(At(4.5f, 0, 8), At(5.5f, 0, 8)) && IsDrawn(At(0, 0.4f, 0), At(10, 0.4f, 0)));
        }

        [Test]
        public void EveryShapeIsDrawnOnItsSurface()
        {
            Make<CapsuleCollider>("capsule").height = 1;
            MeshAt("mesh", At(5, 0, 0), CubeMesh()).transform.localScale = At(1, 2, 3);
            TerrainAt(At(0, -9, 0));
            Make<CircleCollider2D>("circle", At(-5, 0, 0));
            Make<BoxCollider2D>("box", At(-9, 0, 0));
            Engine.DrawGizmos(Make<NaviSettings>("settings").gameObject);
            NaviWorld world = NaviScene.AgentWorld;
            var drawnOn =
                Gizmos.Lines.Select(line => world.Cast(new NaviCast(line.From, line.From, 0.001f), out CastHit hit)
                    ? hit.Obstacle : default).Distinct();
            Assert.AreEqual(5, drawnOn.Count());
            Assert.IsFalse(drawnOn.Contains(default));
        }

        [Test]
        public void TreesFollowTheTickInTheInspectorThoughPhysicsHasNoneYet()
        {
            TerrainTests.Wood(default, new[] { TerrainTests.Pine() }, TerrainTests.Tree(8, 8));
            var trunk = new NaviCast(At(8, 2, 8), At(8, 2, 8));
            Assert.IsTrue(NaviScene.AgentWorld.IsBlocked(trunk));
            GameObject.Find("terrain").GetComponent<TerrainCollider>().m_EnableTreeColliders = false;
            Assert.IsFalse(NaviScene.AgentWorld.IsBlocked(trunk));
        }

        [Test]
        public void ASceneThatIsPlayedGetsACopyOfTheUnreadableMeshesThatAreSavedInIt()
        {
            UnreadableRoom(Water);
            Engine.Play();
            NewOf<IProcessSceneWithReport>().OnProcessScene(SceneManager.GetActiveScene(), null);
            Assert.IsFalse(Navi.World.IsBlocked(new NaviCast(default, Vector3.up / 2)));
            Assert.IsTrue(Navi.World.IsBlocked(new NaviCast(default, Vector3.up * 2)));
        }

        [Test]
        public void AnIosBuildGetsTheLibraryForItsSdk([Values(iOSSdkVersion.DeviceSDK,
            iOSSdkVersion.SimulatorSDK)] iOSSdkVersion sdk)
        {
            PluginImporter device = new PluginImporter { assetPath = "iOS/libnavi.a" },
                simulator = new PluginImporter { assetPath = "iOS/libnavi-simulator.a" },
                web = new PluginImporter { assetPath = "WebGL/libnavi.a", Platform = BuildTarget.WebGL };
            PlayerSettings.iOS.sdkVersion = sdk;
            var chooser = Activator.CreateInstance(Assembly.Load("NaviPathfinding.Editor")
                .GetType("NaviPathfinding.Editor.IosLibraries"));
            ((IPreprocessBuildWithReport)chooser).OnPreprocessBuild(null);
            CollectionAssert.AreEqual(new[] { sdk == iOSSdkVersion.DeviceSDK ? device : simulator, web },
                PluginImporter.GetAllImporters().Where(plugin => plugin.ShouldIncludeInBuild()).ToArray());
        }

        [Test]
        public void TheMenuWritesTheSelectedAgentsSceneOrSaysWhatItNeeds()
        {
            const string Menu = "Tools/Navi/Write Scene Script...";
            EditorSession.ClickMenu(Menu);
            StringAssert.Contains("Select a NaviAgent", EditorSession.Shown.Single());
            Wall(5, 0, 1, 4, "gate");
            (Selection.activeGameObject, EditorSession.ChosenFile) = (Agent(0, 0).gameObject, Path.GetTempFileName());
            EditorSession.ClickMenu(Menu);
            ExpectOneMessage(EditorSession.ChosenFile);
            StringAssert.Contains("\"gate #0\"", File.ReadAllText(EditorSession.ChosenFile));
            File.Delete(EditorSession.ChosenFile);
        }

        [Test]
        public void AScriptReloadInPlayModeFreesTheWorldsAndAgentsGoOn()
        {
            Wall(5, 0, 1, 4);
            NaviAgent agent = Agent(0, 0);
            Engine.Play();
            agent.destination = At(10, 1, 0);
            Frames(30);
            NaviWorld[] worlds = { Navi.World, NaviScene.AgentWorld };
            EditorSession.ReloadScripts(whileUnloaded: () => Assert.IsTrue(worlds.All(world => world.IsDisposed)));
            Go(agent, agent.destination);
        }
    }
}
#endif
