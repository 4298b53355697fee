#nullable enable
using System;
using System.Collections.Generic;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Jobs;

namespace NaviPathfinding
{
    /// <summary>
    /// Watches, with no call for each, the colliders of a large level that have stood still. One job shows those that
    /// move, and physics' own list those that are switched. Only a change of shape has to be asked for, which each is in turn.
    /// </summary>
    sealed unsafe class StillColliders : IDisposable
    {
        /// <summary>The readings that a collider must be still for, and between two looks at its shape.</summary>
        public const int Turns = 8;

        // Fewer are cheaply read in full.
        const int Fewest = 256;
        const int PerWorker = 512;

        // One that stirs keeps its place, since Unity sorts the transforms again after each change to them.
        readonly List<MirroredCollider> members = new List<MirroredCollider>();
        TransformAccessArray transforms;
        Pose[] poses = new Pose[0];

        public bool IsEmpty => members.Count == 0;

        /// <summary>A bit for each layer that one of them is on.</summary>
        public int Layers { get; private set; }

        public void Admit(List<MirroredCollider> polled)
        {
            if (IsEmpty && polled.Count < Fewest) return;
            foreach (MirroredCollider collider in polled)
            {
                if (collider.IsWatched || !collider.MayRest) continue;
                if (!transforms.isCreated) transforms = new TransformAccessArray(polled.Count);
                if (poses.Length == members.Count) Array.Resize(ref poses, Math.Max(Fewest, 2 * poses.Length));
                (poses[members.Count], collider.IsWatched) = (new Pose { Matrix = collider.Matrix }, true);
                transforms.Add(collider.Transform);
                members.Add(collider);
                Layers |= 1 << collider.Layer;
            }
        }

        /// <summary>Puts the still ones to rest, and wakes those that have changed.</summary>
        /// <param name="search">The number of the search of physics that has just been made.</param>
        /// <param name="turn">Whose shapes to look at, or null for everyone's.</param>
        public void Watch(int search, int? turn)
        {
            if (IsEmpty) return;
            fixed (Pose* first = poses) new Comparing { Poses = first }.ScheduleReadOnly(transforms, PerWorker).Complete();
            int layers = 0;
            for (int i = members.Count - 1; i >= 0; i--)
            {
                MirroredCollider collider = members[i];
                if (collider.IsGone || !collider.IsPolled)
                {
                    RemoveAt(i);
                    continue;
                }
                layers |= 1 << collider.Layer;
                if (poses[i].HasMoved || (collider.LastSearch == search) != collider.IsListed)
                {
                    collider.Stir();
                    continue;
                }
                if (!collider.IsResting && collider.MayRest) collider.Rest();
                if (collider.IsResting && (turn is null || i % Turns == turn)) collider.LookAtShape();
            }
            Layers = layers;
        }

        public void Dispose()
        {
            if (transforms.isCreated) transforms.Dispose();
        }

        void RemoveAt(int index)
        {
            int last = members.Count - 1;
            members[index].IsWatched = false;
            members[index].Stir();
            (members[index], poses[index]) = (members[last], poses[last]);
            members.RemoveAt(last);
            transforms.RemoveAtSwapBack(index);
        }

        struct Pose
        {
            public Matrix4x4 Matrix;
            public bool HasMoved;
        }

        struct Comparing : IJobParallelForTransform
        {
            [NativeDisableUnsafePtrRestriction] public Pose* Poses;

            public void Execute(int index, TransformAccess transform)
            {
                Pose* pose = Poses + index;
                Matrix4x4 now = transform.isValid ? transform.localToWorldMatrix : default;
                pose->HasMoved = !Maths.Same(now, pose->Matrix);
                if (pose->HasMoved) pose->Matrix = now;
            }
        }
    }
}
