using System;
using NUnit.Framework;
using UnityEngine;

namespace NaviPathfinding.Tests
{
    public class RandomLevelTests : AgentTest
    {
        [Test]
        public void AnyAgentArrivesWithoutTouchingAWallOrStrayingFar(
            [Values(AgentMotion.PlaneXZ, AgentMotion.Walk, AgentMotion.Fly)] AgentMotion motion,
                [NUnit.Framework.Range(1, 12)] int seed)
        {
            var random = new Random(seed);
            float Between(float least, float most) => least + (most - least) * (float)random.NextDouble();
            float OneOf(params float[] values) => values[random.Next(values.Length)];

            Floor(40);
            for (int i = 0; i < 25; i++)
            {
                (float x, float z, float sizeX, float sizeZ) =
                    (Between(-13, 13), Between(-13, 13), Between(0.05f, 2), Between(1, 8));
                Transform box = i % 4 == 0
                    ? Box("kerb", At(x, 0, z), At(sizeX, Between(0.2f, 0.5f), sizeZ)).transform
                    : Wall(x, z, sizeX, sizeZ);
                box.rotation = Quaternion.Euler(0, Between(0, 180), 0);
            }
            NaviAgent agent = seed % 4 == 0
                ? AgentOn(Make<CharacterController>("agent", At(-18.5f, 1.08f, 0)), motion)
                : Agent(-18.5f, 0, motion);
            if (seed % 4 > 1)
            {
                Rigidbody body = agent.gameObject.AddComponent<Rigidbody>();
                (body.isKinematic, body.useGravity) = (seed % 4 == 2, motion != AgentMotion.Fly);
            }
            (agent.speed, agent.acceleration, agent.autoBraking) =
                (OneOf(2, 3.5f, 8, 40), OneOf(2, 8, 50, 1e5f), seed % 3 > 0);

            agent.destination = At(18.5f, 1.1f, Between(-15, 15));
            (float length, float travelled, Vector3 last) = (agent.remainingDistance, 0, agent.transform.position);
            Go(agent, agent.destination, OneOf(1f / 144, 1f / 60, 1f / 25, 0.2f),
                () => travelled += Vector3.Distance(last, last = agent.transform.position));
            Assert.Less(travelled, 1.15f * length);
        }
    }
}
