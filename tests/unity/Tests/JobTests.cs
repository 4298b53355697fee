using System.Linq;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace NaviPathfinding.Tests
{
    public class JobTests : AgentTest
    {
        [Test]
        public void AJobsStructOfHandleQueryAndAnswerIsBlittable() =>
            Assert.DoesNotThrow(() => GCHandle.Alloc(new Job[1], GCHandleType.Pinned).Free());

        [Test]
        public void JobsAndSpansGiveAnAgentsOwnAnswersWhileTheSceneGoesOn()
        {
            Wall(5, 0, 1, 4);
            Transform crate = Box("crate", At(0, 1, 500), Vector3.one).transform;
            NaviAgent agent = Agent(0, 0);
            (agent.destination, agent.isStopped) = (At(10, 1, 0), true);
            NaviQuery[] queries = Enumerable.Range(0, 400)
                .Select(i => new NaviQuery(At(0, 1, i * 0.01f), agent.destination, agent.profile)).ToArray();
            Job[] jobs =
                queries.Select(query => new Job { Handle = NaviScene.AgentWorld.QueryHandle, Query = query }).ToArray();

            Task running = Task.Run(() => Parallel.For(0, jobs.Length, i => jobs[i].Execute()));
            for (int frame = 0; frame < 20; frame++, Frames(1)) crate.position += Vector3.right;
            running.Wait();

            var answers = new NextPoint[queries.Length];
            NaviScene.AgentWorld.NextBatch(queries, answers);
            Assert.IsTrue(jobs.All(job => job.Status == NaviStatus.Ok));
            Assert.AreEqual(answers.Select(answer => answer.Point), jobs.Select(job => job.Answer.Point));
            Assert.AreEqual(agent.remainingDistance, answers[0].Outcome.Length, 1e-4f);
        }

        [Test]
        public void AJobThatOutlivesPlayModeGetsAStatus()
        {
            var job = new Job { Handle = Navi.World.QueryHandle, Query = new NaviQuery(Vector3.zero, Vector3.one) };
            Engine.Stop();
            job.Execute();
            Assert.AreEqual(NaviStatus.StaleHandle, job.Status);
        }

        struct Job
        {
            public NaviQueryHandle Handle;
            public NaviQuery Query;
            public NextPoint Answer;
            public NaviStatus Status;

            public void Execute() => Status = Handle.Next(Query, out Answer);
        }
    }
}
