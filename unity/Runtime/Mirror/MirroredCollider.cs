#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace NaviPathfinding
{
    /// <summary>
    /// Keeps one collider's obstacles like it. A subclass knows the properties and the shape of one kind of collider.
    /// </summary>
    abstract partial class MirroredCollider
    {
        public readonly Component Collider;
        public readonly List<Piece> Pieces = new List<Piece>(1);
        public readonly Transform Transform;

        /// <summary>Its transform, as it was when last read.</summary>
        public Matrix4x4 Matrix;
        public int LastSearch;

        protected readonly ColliderSet Set;
        readonly GameObject owner;
        NaviAgent? carrier;
        NaviArea? marker;
        Scene scene;
        int? coatArea;
        bool isFixed, isLeftOut, isCoatStale, stale = true;

        protected MirroredCollider(Component collider, ColliderSet set) =>
            (Collider, Set, Transform, owner) = (collider, set, collider.transform, collider.gameObject);

        public int Layer { get; private set; }
        public bool IsOn { get; private set; }
        public bool IsGone { get; private set; }
        /// <summary>The tag that it gives, if it is an area.</summary>
        public int? Area { get; private set; }

        public int Order { get; private set; }
        public bool IsOneWay { get; private set; }
        public bool IsPolled => !isFixed && carrier is null;
        public bool IsCarried => carrier is object;
        public virtual bool Is2D => false;
        public virtual bool IsInPhysics => true;

        /// <summary>What is wrong with it, as the rest of a sentence that starts with its object's name.</summary>
        public string? Problem { get; private set; }

        /// <summary>It is enabled, and no trigger unless those block or it is an area.</summary>
        protected abstract bool Blocks { get; }

        protected virtual bool CanBeArea => true;

        /// <summary>Null for a collider that is not worth following.</summary>
        public static MirroredCollider? For(Component collider, ColliderSet set) => collider switch
        {
#if NAVI_PHYSICS
            Collider { isTrigger: true } when !set.Rules.Triggers3D && set.AreaOf(collider) is null => null,
            BoxCollider box => new MirroredBox(box, set),
            SphereCollider sphere => new MirroredSphere(sphere, set),
            CapsuleCollider capsule => new MirroredCapsule(capsule, set),
            CharacterController controller => new MirroredController(controller, set),
            MeshCollider mesh => new MirroredMesh(mesh, set),
#endif
#if NAVI_TERRAIN
            TerrainCollider terrain => new MirroredTerrain(terrain, set),
#endif
#if NAVI_PHYSICS_2D
            Collider2D flat when set.Rules.Triggers2D || !flat.isTrigger || set.AreaOf(flat) is object => new MirroredCollider2D(flat, set),
#endif
            NaviObstacle { HasShape: true } or NaviArea { HasShape: true } => new MirroredVolume((Behaviour)collider, set),
            // Such as a WheelCollider, which no cast hits either.
            _ => null,
        };

        /// <summary>Finds out what the components on it and above it make of it.</summary>
        public virtual void Classify()
        {
            bool wasPolled = IsPolled;
            mark = NaviObstacle.Over(owner);
            isFixed = NaviObstacle.IsFixed(owner, mark);
            marker = CanBeArea ? Set.AreaOf(Collider) : null;
            carrier = FindCarrier();
            bool isForAgents = Set.SkipsAgents && marker is null && IsInPhysics;
            NaviModifier? modifier = isForAgents ? NaviModifier.Over(owner) : null;
            isLeftOut = isForAgents && (mark is { HasShape: true } || modifier is { ignoreFromBuild: true });
            int? area = modifier is { overrideArea: true } ? Math.Clamp(modifier.area, 0, 31) : (int?)null;
            if (area != coatArea) (coatArea, isCoatStale, stale) = (area, true, true);
            isJudged = false;
            if (wasPolled != IsPolled) Set.Resort();
        }

        /// <summary>
        /// For one that is not polled: whether a search shows it to need a look. It costs no call while all is well.
        /// </summary>
        public bool MayHaveChanged(bool inPhysics)
        {
            if (Collider == null) return true;
            if (carrier is null) return inPhysics != IsListed || bulk == Bulk.Hovering;
            if (carrier != null && Transform.IsChildOf(carrier.State.Transform)) return false;
            Classify();
            return true;
        }

        public void Poll()
        {
            if (IsGone) return;
            if (Collider == null || (Set.ChecksScenes && HasLeftTheSpace()))
            {
                Discard();
                return;
            }
            int layer = owner.layer;
            if (layer != Layer) SetLayer(layer);
            if (marker is object || Area.HasValue) ReadArea();
            bool counts = marker is object ? marker.enabled : carrier is null && Maths.HasBit(Set.Rules.Layers, layer);
            bool wasPresent = isPresent;
            isPresent = counts && Blocks && owner.activeInHierarchy;
            if (isPresent != wasPresent) Stir();
            if (!isPresent || isLeftOut)
            {
                Switch(false);
                return;
            }
            Matrix4x4 now = Transform.localToWorldMatrix;
            bool isReshaped = ReadProperties(), hasMoved = !Maths.Same(now, Matrix);
            if (isReshaped || hasMoved)
            {
                NoteChange(now, hasMoved, wasPresent);
                (Matrix, stale) = (now, true);
            }
            Switch(!IsLoose());
            if (!IsOn || !stale) return;
            stale = false;
            Update();
        }

        /// <summary>Has the next poll read everything again, even what shows no sign of a change.</summary>
        public virtual void Invalidate() => stale = true;

        /// <summary>Looks for a change that is too costly to look for on each poll.</summary>
        public virtual void Recheck() { }

        /// <summary>Lets go of whatever it holds beside its obstacles.</summary>
        public virtual void Release() { }

        public void Refuse(ArgumentException refusal) =>
            LeaveOut("has a collider that cannot be used, so it is left out: ", Warnings.Cause(refusal));

        /// <summary>
        /// Stores the properties that decide its shape, and tells whether one differs from last time.
        /// </summary>
        protected abstract bool ReadProperties();

        /// <summary>Brings <see cref="Pieces"/> in line with the stored properties and <see cref="Matrix"/>.</summary>
        protected abstract void Place();

        protected static bool Store<T>(ref T field, T value) where T : IEquatable<T>
        {
            if (field.Equals(value)) return false;
            field = value;
            return true;
        }

        protected static bool Store(ref Vector3 field, Vector3 value)
        {
            if (Maths.Same(field, value)) return false;
            field = value;
            return true;
        }

        /// <summary>The geometry of its first piece, which <see cref="PlaceOne"/> keeps when given it back.</summary>
        protected Geometry? Current => Pieces.Count > 0 ? Pieces[0].Geometry : null;

        protected void PlaceOne(Geometry geometry, Vector3 position, Quaternion rotation)
        {
            bool isNew = true;
            if (Pieces.Count == 0) Pieces.Add(new Piece(this, Set, geometry, position, rotation));
            else if (!ReferenceEquals(geometry, Current)) Pieces[0].Reshape(geometry);
            else isNew = false;
            if (isNew || isCoatStale)
            {
                for (; Pieces.Count > 1; Pieces.RemoveAt(Pieces.Count - 1)) Pieces[Pieces.Count - 1].Remove();
                foreach (Geometry coat in CoatsOf(geometry, rotation))
                {
                    Pieces.Add(new Piece(this, Set, coat, position, rotation));
                }
            }
            Pieces[0].Move(position, rotation);
            for (int i = 1; i < Pieces.Count; i++)
            {
                Quaternion turned = rotation * Pieces[i].Geometry.CoatTurn;
                Pieces[i].Move(position + turned * Pieces[i].Geometry.CoatOffset, turned);
            }
        }

        /// <summary>The areas that a <see cref="NaviModifier"/> lays on a shape's surface.</summary>
        protected IEnumerable<Geometry> CoatsOf(Geometry geometry, Quaternion rotation)
        {
            isCoatStale = false;
            return coatArea is int area ? geometry.Coats(area, rotation) : Array.Empty<Geometry>();
        }

        /// <summary>Keeps pieces of equal geometry, so that one new tile or one felled tree is one edit.</summary>
        protected void PlaceAll(IEnumerable<(Geometry, Vector3, Quaternion)> shapes)
        {
            var spare = new Dictionary<Geometry, Piece>();
            foreach (Piece piece in Pieces)
            {
                if (!spare.TryAdd(piece.Geometry, piece)) piece.Remove();
            }
            Pieces.Clear();
            try
            {
                foreach ((Geometry geometry, Vector3 position, Quaternion rotation) in shapes)
                {
                    if (spare.Remove(geometry, out Piece kept)) kept.Move(position, rotation);
                    Pieces.Add(kept ?? new Piece(this, Set, geometry, position, rotation));
                }
            }
            finally
            {
                foreach (Piece piece in spare.Values) piece.Remove();
            }
        }

        protected void SetOneWay(bool oneWay)
        {
            if (oneWay == IsOneWay) return;
            IsOneWay = oneWay;
            Set.Edits += Pieces.Count;
            foreach (Piece piece in Pieces) Set.World.SetObstacleOneWay(piece.Id, oneWay);
        }

        protected void Complain(string problem, string detail = "")
        {
            Problem = detail == "" ? problem : problem + detail;
            // In Edit mode, only "Check scene" speaks.
            if (Application.isPlaying) Warnings.Once(Collider, problem, detail);
        }

        protected void LeaveOut(string problem, string detail = "")
        {
            Complain(problem, detail);
            RemovePieces();
        }

        void Update()
        {
            Problem = null;
            // An agent may have picked it up.
            if (FindCarrier() is object)
            {
                Classify();
                Switch(false);
                stale = true;
                return;
            }
            bool noX = Matrix.m00 == 0 && Matrix.m10 == 0 && Matrix.m20 == 0,
                noY = Matrix.m01 == 0 && Matrix.m11 == 0 && Matrix.m21 == 0;
            bool noZ = Matrix.m02 == 0 && Matrix.m12 == 0 && Matrix.m22 == 0;
            if (noX || noY || (noZ && !Is2D))
            {
                Complain("has a collider and a scale of zero. It blocks as a flat shape, or not at all if nothing is "
                    + "left of it");
            }
            try
            {
                if (!Maths.InWorld(Maths.Origin(Matrix)))
                {
                    LeaveOut("has a collider that is left out, because its position " + Maths.OutOfWorld);
                }
                else if (noX && noY && noZ) RemovePieces();
                else Place();
            }
            catch (ArgumentException refusal)
            {
                Refuse(refusal);
            }
        }

        /// <summary>An agent that is switched off blocks only if it has a <see cref="NaviObstacle"/> that is on.</summary>
        NaviAgent? FindCarrier() =>
            Set.SkipsAgents && marker is null && NaviAgent.Carrying(owner) is NaviAgent agent
                && (agent.enabled || !IsMarkedWithin(agent)) ? agent : null;

        void ReadArea()
        {
            if (marker is object && marker == null) Classify();
            (int? area, int order) = marker is null ? ((int?)null, 0) : (Math.Clamp(marker.area, 0, 31), marker.order);
            if (area == Area && order == Order) return;
            if (area.HasValue != Area.HasValue)
            {
                RemovePieces();
                stale = true;
            }
            (Area, Order, Set.AreasAreUnsorted) = (area, order, true);
            Set.Edits += Pieces.Count;
            foreach (Piece piece in Pieces) Set.World.SetAreaTag(piece.Id, area!.Value);
        }

        bool HasLeftTheSpace()
        {
            Scene before = scene;
            return (scene = owner.scene) != before && !Set.Space.HoldsCollider(Collider, scene);
        }

        void Switch(bool on)
        {
            if (on == IsOn) return;
            IsOn = on;
            if (on) Set.Arrivals++;
            Set.Edits += Pieces.Count;
            foreach (Piece piece in Pieces) Set.World.EnableObstacle(piece.Id, on);
        }

        void SetLayer(int layer)
        {
            Layer = layer;
            Stir();
            Set.Edits += Pieces.Count;
            foreach (Piece piece in Pieces) Set.World.SetObstacleLayer(piece.Id, layer);
        }

        void RemovePieces()
        {
            foreach (Piece piece in Pieces) piece.Remove();
            Pieces.Clear();
        }

        void Discard()
        {
            (IsGone, IsOn) = (true, false);
            RemovePieces();
            Release();
            Set.Characters.Remove(this);
            Set.Forget(this);
        }
    }
}
