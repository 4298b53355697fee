using System;
using System.Collections.Generic;
using Unity.Jobs;
using UnityStandIn;

namespace Unity.Jobs
{
    public interface IJobParallelFor
    {
        void Execute(int index);
    }

    /// <summary>A job runs as it is scheduled, so this has nothing to wait for.</summary>
    public struct JobHandle
    {
        public void Complete() => Engine.Calls++;
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class NativeDisableUnsafePtrRestrictionAttribute : Attribute { }
}

namespace UnityEngine.Jobs
{
    public interface IJobParallelForTransform
    {
        void Execute(int index, TransformAccess transform);
    }

    public struct TransformAccess
    {
        internal Transform Target;
        internal bool IsReadOnly;

        public bool isValid => !Target.Dead;
        public Matrix4x4 localToWorldMatrix => Target.localToWorldMatrix;
        public Vector3 position { get => Target.position; set => Writable.position = value; }
        public Quaternion rotation { get => Target.rotation; set => Writable.rotation = value; }

        Transform Writable => IsReadOnly ? throw new InvalidOperationException("The job is read-only.") : Target;
    }

    /// <summary>It holds native memory in Unity, so the tests count those that are not disposed.</summary>
    public struct TransformAccessArray : IDisposable
    {
        internal static int Living;

        List<Transform> items;

        public TransformAccessArray(int capacity, int desiredJobCount = -1)
        {
            items = new List<Transform>(capacity);
            Living++;
        }

        public bool isCreated => items != null;
        public int length => Items.Count;

        internal List<Transform> Items => items ?? throw new ObjectDisposedException(nameof(TransformAccessArray));

        public void Add(Transform transform) => Items.Add(transform);

        public void RemoveAtSwapBack(int index)
        {
            Items[index] = items[items.Count - 1];
            items.RemoveAt(items.Count - 1);
        }

        public void Dispose()
        {
            Items.Clear();
            items = null;
            Living--;
        }
    }

    public static class IJobParallelForTransformExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, TransformAccessArray transforms, JobHandle dependsOn = default)
            where T : struct, IJobParallelForTransform
        {
            Run(jobData, transforms, isReadOnly: false);
            return default;
        }

        public static JobHandle ScheduleReadOnly<T>(
            this T jobData, TransformAccessArray transforms, int batchSize, JobHandle dependsOn = default)
            where T : struct, IJobParallelForTransform
        {
            Run(jobData, transforms, isReadOnly: true);
            return default;
        }

        public static void RunReadOnly<T>(this T jobData, TransformAccessArray transforms)
            where T : struct, IJobParallelForTransform => Run(jobData, transforms, isReadOnly: true);

        /// <summary>A whole job counts as one call.</summary>
        static void Run<T>(T job, TransformAccessArray transforms, bool isReadOnly) where T : struct, IJobParallelForTransform
        {
            (List<Transform> items, long calls) = (transforms.Items, Engine.Calls);
            for (int i = 0; i < items.Count; i++)
            {
                job.Execute(i, new TransformAccess { Target = items[i], IsReadOnly = isReadOnly });
            }
            Engine.Calls = calls + 1;
        }
    }
}
