#if UNITY_EDITOR
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using Unity.AI.Navigation;
using UnityEditor;
using UnityEditor.AI;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class ConverterTests : AgentTest
    {
        const string Enemy = "Assets/Enemy.prefab", Boss = "Assets/Boss.prefab";

        SavedProjectSettings project = null!;

        [SetUp]
        public void OpenANavMeshProject()
        {
            Engine.Stop();
            Engine.ProjectFolder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            Directory.CreateDirectory(Path.Combine(Engine.ProjectFolder, "Assets"));
            EditorSession.LoadScripts();
            EditorSession.ProjectSettings["NavMeshProjectSettings"] = project = new SavedProjectSettings();
            project.areas.AddRange(new[] { ("Walkable", 1), ("Not Walkable", 1), ("Jump", 2), ("Mud", 7) }
                .Select(area => new SavedProjectSettings.Area { name = area.Item1, cost = area.Item2 }));
        }

        [TearDown]
        public void CloseIt()
        {
            Directory.Delete(Engine.ProjectFolder, recursive: true);
            (Engine.ProjectFolder, EditorSession.LockedAsset, NavMeshBuilder.navMeshSettingsObject) = ("", "", null);
            EditorSession.Assets.Clear();
            EditorSession.ClosedScenes.Clear();
            EditorWindow.Open.Clear();
            UnityEngine.SceneManagement.SceneManager.Created.Clear();
        }

        static string Preview()
        {
            EditorSession.ClickMenu("Tools/Navi/Convert from NavMesh...");
            EditorSession.Paint();
            return string.Join("\n", EditorSession.Shown);
        }

        static void Convert(string outcome = "Converted.")
        {
            Preview();
            EditorSession.Paint(click: "Convert");
            Assert.IsTrue(EditorSession.Shown.Exists(line => line.StartsWith(outcome)), string.Join("\n", EditorSession.Shown));
            Engine.Log.RemoveAll(entry => entry.Type == LogType.Warning);
        }

        static GameObject Save(Component root, string path) => PrefabUtility.SaveAsPrefabAsset(root.gameObject, path, out _);
        static GameObject Instance(GameObject prefab) => (GameObject)PrefabUtility.InstantiatePrefab(prefab);
        static string FileOf(string path) => File.ReadAllText(Path.Combine(Engine.ProjectFolder, path));

        static void AssertHas(GameObject thing, params string[] types) => CollectionAssert.AreEquivalent(
            types, thing.GetComponents(typeof(Behaviour)).Select(component => component.GetType().Name).ToArray());

        [Test]
        public void AnAgentKeepsItsSettingsAndTakesThoseOfItsBake()
        {
            project.m_Settings.Add(new SavedAgentType { agentTypeID =
                77, agentRadius = 0.8f, agentHeight = 9, agentSlope = 30, ledgeDropHeight = 3 });
            NavMeshAgent old = Make<NavMeshAgent>("ogre");
            (old.agentTypeID, old.transform.localScale, old.baseOffset, old.enabled) = (77, Vector3.one * 2, 1, false);
            (old.speed, old.acceleration, old.angularSpeed, old.stoppingDistance, old.avoidancePriority) = (1, 2, 3, 4, 5);
            (old.autoBraking, old.autoRepath, old.autoTraverseOffMeshLink, old.obstacleAvoidanceType, old.areaMask) =
                (false, false, false, 0, 11);
            GameObject ogre = old.gameObject;
            StringAssert.Contains("'ogre' kept 0.8 m from walls and 1 m from agents", Preview());
            AssertHas(ogre, "NavMeshAgent");

            Convert();
            AssertHas(ogre, "NaviAgent");
            NaviAgent made = ogre.GetComponent<NaviAgent>();
            Assert.AreEqual((0.8f, 4f, 2f, 0.75f, 30f, 3f),
                (made.radius, made.height, made.baseOffset, made.stepHeight, made.maxSlope, made.dropHeight));
            Assert.AreEqual((1f, 2f, 3f, 4f, 5, 9), (made.speed, made.acceleration, made.angularSpeed, made.stoppingDistance,
                made.avoidancePriority, made.areaMask));
            Assert.IsFalse(made.enabled || made.autoBraking
                || made.autoRepath || made.autoTraverseOffMeshLink || made.separation || made.sizeFromCollider);
            StringAssert.Contains("nothing to convert", Preview());
        }

        [Test]
        public void AConvertedLevelPlaysAsItWasBaked()
        {
            Box("near", At(0, -0.5f, 0), At(20, 1, 20));
            Box("far", At(24, -0.5f, 0), At(20, 1, 20));
            Make<NavMeshSurface>("surface").layerMask = ~(1 << 9);
            Box("left out", At(2, 1, 0), At(1, 2, 30), layer: 9);
            Box("curtain", At(4, 1, 0), At(1, 2, 30)).gameObject.AddComponent<NavMeshModifier>().ignoreFromBuild = true;
            Make<NavMeshObstacle>("obstacle", At(0, 1, 5)).size = Vector3.one * 2;
            NavMeshModifierVolume lava =
                Make<NavMeshModifierVolume>("lava", At(0, 0, -5)), mud = Make<NavMeshModifierVolume>("mud", At(0, 0, -5));
            (lava.area, lava.size, mud.area, mud.size) = (1, Vector3.one * 2, 3, Vector3.one * 6);
            NavMeshLink bridge = Make<NavMeshLink>("bridge", At(12, 0, 0));
            (bridge.startPoint, bridge.endPoint, bridge.bidirectional, bridge.costModifier) =
                (At(-3, 0, 0), At(3, 0, 0), false, 4);
            OffMeshLink back = bridge.gameObject.AddComponent<OffMeshLink>();
            (back.startTransform, back.endTransform) =
                (Make<Transform>("from", At(15, 0, 8)), Make<Transform>("to", At(9, 0, 8)));
            (back.biDirectional, back.activated) = (false, false);
            GameObject hero = Make<NavMeshAgent>("hero").gameObject;
            Convert();

            Engine.Play();
            Assert.AreEqual((3, 7f), (Navi.GetAreaFromName("Mud"), Navi.GetAreaCost(3)));
            Assert.IsTrue(Navi.Raycast(default, At(0, 0, 9), out _, Navi.AllAreas));
            Assert.IsTrue(Navi.Raycast(default, At(0, 0, -9), out NaviHit hit, Navi.AllAreas));
            Assert.AreEqual(1 << 1, hit.mask);
            NaviAgent agent = hero.GetComponent<NaviAgent>();
            agent.destination = At(20, 0, 0);
            Assert.AreEqual(4, agent.nextOffMeshLinkData.offMeshLink!.costModifier);
            RunUntil(() => !agent.hasPath);
            AssertNear(At(20, 0, 0), hero.transform.position, 0.05f);
            agent.destination = default;
            Assert.AreEqual(NaviPathStatus.PathPartial, agent.pathStatus);
            ((NaviLink)GameObject.Find("bridge").GetComponents(typeof(NaviLink))[1]).activated = true;
            RunUntil(() => agent.transform.position.magnitude < 0.05f);
        }

        [Test]
        public void PrefabsVariantsAndInstancesKeepTheirOverrides()
        {
            NavMeshAgent first = Make<NavMeshAgent>("enemy");
            first.speed = 5;
            GameObject enemy = Save(first, Enemy), variant = Instance(enemy);
            variant.GetComponent<NavMeshAgent>().acceleration = 1;
            GameObject boss = Save(variant.transform, Boss), fast = Instance(boss), statue = Instance(enemy);
            fast.GetComponent<NavMeshAgent>().speed = 9;
            Object.DestroyImmediate(statue.GetComponent<NavMeshAgent>());
            GameObject? elsewhere = null;
            EditorSession.ClosedScenes["Assets/Other.unity"] = (new[] { Enemy }, () =>
            {
                (elsewhere = Instance(enemy)).GetComponent<NavMeshAgent>().speed = 2;
                return elsewhere;
            });
            EditorSession.ClosedScenes["Assets/Menu.unity"] =
                (new string[0], () => throw new AssertionException("It uses no such prefab."));
            StringAssert.Contains("Assets/Other.unity uses these prefabs", Preview());
            Convert();

            foreach ((GameObject thing, float speed, float acceleration) in new[] { (enemy, 5f, 8f), (boss, 5, 1),
                (fast, 9, 1), (elsewhere!, 2, 8) })
            {
                AssertHas(thing, "NaviAgent");
                NaviAgent agent = thing.GetComponent<NaviAgent>();
                Assert.AreEqual((speed, acceleration), (agent.speed, agent.acceleration));
                Assert.AreEqual(thing != enemy, PrefabUtility.GetCorrespondingObjectFromSource(agent) != null);
            }
            AssertHas(statue);
        }

        [Test]
        public void OneUndoBringsBackScenesAndPrefabFiles()
        {
            GameObject enemy = Save(Make<NavMeshAgent>("enemy"), Enemy), door = Make<NavMeshObstacle>("door").gameObject;
            Switchboard board = Make<Switchboard>("board");
            board.parts.Add(door.GetComponent<NavMeshObstacle>());
            string before = FileOf(Enemy);
            Convert();
            Assert.AreNotEqual(before, FileOf(Enemy));

            Undo.PerformUndo();
            Assert.AreEqual(before, FileOf(Enemy));
            AssertHas(enemy, "NavMeshAgent");
            AssertHas(door, "NavMeshObstacle");
            Assert.AreSame(door.GetComponent<NavMeshObstacle>(), board.parts[0]);
            Assert.IsEmpty(Engine.Living<NaviSettings>());
        }

        [Test]
        public void UndoSparesAPrefabThatWasEditedSince()
        {
            Save(Make<NavMeshAgent>("enemy"), Enemy);
            Convert();
            File.WriteAllText(Path.Combine(Engine.ProjectFolder, Enemy), "edited");
            Undo.PerformUndo();
            Assert.AreEqual("edited", FileOf(Enemy));
            ExpectOneMessage(Enemy, "NaviBackup");
        }

        [Test]
        public void APrefabThatCannotBeSavedLeavesAllAsItWas()
        {
            GameObject enemy = Save(Make<NavMeshAgent>("enemy"), Enemy);
            Save(Make<NavMeshAgent>("boss"), Boss);
            string before = FileOf(Enemy);
            EditorSession.LockedAsset = Boss;
            Convert("Nothing was changed.");
            CollectionAssert.Contains(EditorSession.Shown, Boss + " could not be saved.");
            Assert.AreEqual(before, FileOf(Enemy));
            AssertHas(enemy, "NavMeshAgent");
        }

        [Test]
        public void ReferencesFollowAndOneThatRenamingEmptiedIsFilledOrListed()
        {
            GameObject enemy =
                Save(Make<NavMeshAgent>("enemy").gameObject.AddComponent<Renamed>(), Enemy), guard = Instance(enemy);
            Switchboard board = Make<Switchboard>("board");
            board.parts.AddRange(new[] { enemy.GetComponent<NavMeshAgent>(), guard.GetComponent<NavMeshAgent>() });
            Make<Renamed>("remote");
            StringAssert.Contains("'remote' has nothing in Renamed.agent", Preview());
            Convert();
            CollectionAssert.AreEqual(new[] { enemy.GetComponent<NaviAgent>(), guard.GetComponent<NaviAgent>() }, board.parts);
            Assert.AreSame(guard.GetComponent<NaviAgent>(), guard.GetComponent<Renamed>().agent);
            Assert.AreSame(enemy.GetComponent<NaviAgent>(), enemy.GetComponent<Renamed>().agent);
        }

        [Test]
        public void AScriptThatStillBakesIsListed()
        {
            Make<Baking>("builder");
            StringAssert.Contains("'builder' has a Baking, which uses NavMeshData", Preview());
            Convert();
        }

        [TestCase(typeof(Requiring), "Requiring, which still needs a NavMeshAgent")]
        [TestCase(typeof(Keeping), "Keeping, which still needs a NavMeshAgent")]
        [TestCase(typeof(NaviAgent), "would have a second NaviAgent")]
        public void WhatWouldBreakKeepsItFromConverting(System.Type script, string words)
        {
            Make<NavMeshAgent>("guard").gameObject.AddComponent(script);
            StringAssert.Contains(words, Preview());
            CollectionAssert.DoesNotContain(EditorSession.Shown, "Convert");
        }

        [Test]
        public void ItListsWhatItCannotCarryOverAndShowsItOnAClick()
        {
            project.m_Settings.Add(new SavedAgentType { agentTypeID = 77 });
            Make<NavMeshSurface>("surface");
            GameObject bare = Make<MeshRenderer>("bare floor").gameObject;
            Floor().gameObject.AddComponent<MeshRenderer>();
            Make<MeshRenderer>("hat").transform.SetParent(Make<NavMeshAgent>("guard").transform);
            Make<NavMeshObstacle>("puddle").size = At(3, 0.1f, 3);
            Make<NavMeshModifier>("for ogres").m_AffectedAgents[0] = 77;
            string preview = Preview();
            foreach (string words in new[] { "Not carried over (4)", "'puddle' has an obstacle that is no higher",
                "'for ogres' has a NavMeshModifier for some" })
            {
                StringAssert.Contains(words, preview);
            }
            EditorSession.Paint(click: EditorSession.Shown.Single(line => line.Contains("has no collider")));
            Assert.AreSame(bare, EditorSession.Pinged);
        }

        [Test]
        public void ABakeWithNoSurfaceGivesItsSizeAndItsObjectsAreas()
        {
            NavMeshBuilder.navMeshSettingsObject = new SavedSceneSettings { m_BuildSettings = { agentRadius = 0.2f } };
            Floor();
            GameObject pond = Box("pond", At(5, 0, 0), At(2, 0.1f, 2)).gameObject.AddComponent<MeshRenderer>().gameObject;
            (pond.m_StaticEditorFlags, pond.m_NavMeshLayer) = (8, 1);
            Convert();
            Engine.Play();
            Assert.AreEqual(0.2f, NaviScene.DefaultAgent.radius);
            Assert.IsTrue(Navi.Raycast(default, At(9, 0, 0), out _, Navi.AllAreas));
        }

        [Test]
        public void AProjectWithoutTheAIModuleGetsTheDefaults()
        {
            EditorSession.ProjectSettings.Clear();
            Convert();
            Engine.Play();
            Assert.AreEqual((1 << 1, 2), (NaviScene.ClosedAreas, Navi.GetAreaFromName("Jump")));
        }

        public class Switchboard : MonoBehaviour
        {
            public List<Behaviour> parts = new List<Behaviour>();
        }

        public class Renamed : MonoBehaviour
        {
            public NaviAgent? agent;
        }

        [RequireComponent(typeof(NavMeshAgent))]
        public class Requiring : MonoBehaviour { }

        public class Baking : MonoBehaviour
        {
            public NavMeshData? data;
        }

        public class Keeping : MonoBehaviour
        {
            public NavMeshAgent? Agent { get; set; }
        }
    }
}
#endif
