#nullable enable
using System;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Jobs;

namespace NaviPathfinding
{
    /// <summary>The agents' transforms, which are read by one job and written by another.</summary>
    sealed unsafe class TransformBatch : IDisposable
    {
        /// <summary>In the order of the transforms.</summary>
        public Entry[] Entries = new Entry[16];

        TransformAccessArray transforms = new TransformAccessArray(16);

        public void Add(Transform transform)
        {
            transforms.Add(transform);
            if (Entries.Length < transforms.length) Array.Resize(ref Entries, 2 * transforms.length);
        }

        /// <summary>The last takes its place.</summary>
        public void RemoveAt(int index) => transforms.RemoveAtSwapBack(index);

        public void Read()
        {
            fixed (Entry* entries = Entries) new Reading { Entries = entries }.RunReadOnly(transforms);
        }

        public void Write()
        {
            fixed (Entry* entries = Entries) new Writing { Entries = entries }.Schedule(transforms).Complete();
        }

        public void Dispose() => transforms.Dispose();

        public struct Entry
        {
            public Vector3 Position;
            public Facing Facing;
            public bool IsMoved;
        }

        struct Reading : IJobParallelForTransform
        {
            [NativeDisableUnsafePtrRestriction] public Entry* Entries;

            public void Execute(int index, TransformAccess transform)
            {
                Entry* entry = Entries + index;
                entry->Position = transform.position;
                entry->Facing.Degrees = 0;
                entry->IsMoved = false;
            }
        }

        struct Writing : IJobParallelForTransform
        {
            [NativeDisableUnsafePtrRestriction] public Entry* Entries;

            public void Execute(int index, TransformAccess transform)
            {
                Entry* entry = Entries + index;
                if (entry->IsMoved) transform.position = entry->Position;
                if (entry->Facing.Degrees == 0) return;
                Quaternion rotation = transform.rotation;
                if (entry->Facing.Turn(ref rotation)) transform.rotation = rotation;
            }
        }
    }
}
