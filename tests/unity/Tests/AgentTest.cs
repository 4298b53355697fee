using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    /// <summary>Builds agents and walls, and watches that no agent ever comes within its radius of a wall.</summary>
    public abstract class AgentTest : SceneTest
    {
        protected readonly List<string> Events = new List<string>();
        readonly List<Transform> walls = new List<Transform>();

        [SetUp]
        public void ForgetTheLastScene()
        {
            Events.Clear();
            walls.Clear();
        }

        protected static Transform Floor(float size = 60) => Box("floor", At(0, -0.5f, 0), At(size, 1, size)).transform;

        /// <summary>3 m high, standing on the floor.</summary>
        protected Transform Wall(float x, float z, float sizeX, float sizeZ, string name = "wall")
        {
            walls.Add(Box(name, At(x, 1.5f, z), At(sizeX, 3, sizeZ)).transform);
            return walls[walls.Count - 1];
        }

        /// <summary>A capsule 1 m wide and 2 m high, with its pivot in the middle.</summary>
        protected NaviAgent Agent(float x, float z, AgentMotion motion = AgentMotion.PlaneXZ)
        {
            CapsuleCollider capsule = Make<CapsuleCollider>("agent", At(x, 1, z));
            capsule.height = 2;
            return AgentOn(capsule, motion);
        }

        protected NaviAgent AgentOn(Component body, AgentMotion motion = AgentMotion.Automatic)
        {
            NaviAgent agent = body.gameObject.AddComponent<NaviAgent>();
            agent.motion = motion;
            agent.onArrived.AddListener(() => Events.Add("arrived"));
            agent.onNoRoute.AddListener(why => Events.Add("no route"));
            agent.onLinkStarted.AddListener(link => Events.Add("start " + link.name));
            agent.onLinkEnded.AddListener(link => Events.Add("end " + link.name));
            return agent;
        }

        /// <summary>Runs until the agent arrives, and returns the seconds that it took.</summary>
        protected float Go(NaviAgent agent, Vector3 destination, float frameTime = 1f / 60, Action? eachFrame = null)
        {
            Assert.IsTrue(agent.SetDestination(destination));
            int arrivals = Events.Count(name => name == "arrived");
            (Vector3 before, bool wasOnLink) = (agent.transform.position, false);
            return frameTime * RunUntil(most: (int)(40 / frameTime), seconds: frameTime, done: () =>
            {
                if (!wasOnLink) AssertClear(before, agent.transform.position);
                (before, wasOnLink) = (agent.transform.position, agent.isOnOffMeshLink);
                eachFrame?.Invoke();
                return Events.Count(name => name == "arrived") > arrivals;
            });
        }

        /// <summary>The whole move, and not only its end, keeps a capsule's radius from every wall.</summary>
        protected void AssertClear(Vector3 from, Vector3 to, float radius = 0.49f)
        {
            int parts = 1 + (int)(Vector3.Distance(from, to) / 0.1f);
            for (int i = 1; i <= parts; i++)
            {
                Vector3 at = Vector3.Lerp(from, to, (float)i / parts);
                if (walls.Exists(wall => wall != null && wall.gameObject.activeSelf && IsInside(wall, at, radius)))
                {
                    Assert.Fail($"{at} is in a wall's margin.");
                }
            }
        }
    }
}
