#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// The colliders that a mirror knows. On each sync it polls those that have changed lately and watches those that
    /// stand still. The ones that are marked as fixed are compared on each search.
    /// </summary>
    sealed class ColliderSet : IDisposable
    {
        public readonly NaviWorld World;
        public readonly PhysicsSpace Space;
        public readonly bool SkipsAgents;
        public readonly MeshLibrary Meshes = new MeshLibrary();
        public readonly List<MirroredCollider> All = new List<MirroredCollider>();
        public readonly Dictionary<ObstacleId, Piece> Pieces = new Dictionary<ObstacleId, Piece>();
        public readonly HashSet<Piece> Areas = new HashSet<Piece>();
        public readonly List<MirroredCollider> Characters = new List<MirroredCollider>();
        public MirrorRules Rules;
        public bool AreasAreUnsorted;

        /// <summary>A collider may have been moved to another physics scene.</summary>
        public bool ChecksScenes;

        /// <summary>Changes whenever an obstacle does.</summary>
        public int Edits;

        /// <summary>Changes whenever a collider begins to block.</summary>
        public int Arrivals;

        readonly Dictionary<Component, MirroredCollider> known = new Dictionary<Component, MirroredCollider>();
        readonly List<MirroredCollider> polled = new List<MirroredCollider>(), polled2D = new List<MirroredCollider>();
        readonly List<MirroredCollider> reviewed = new List<MirroredCollider>();
        readonly ColliderSearch search;
        readonly StillColliders still = new StillColliders();
        readonly List<Piece> moved = new List<Piece>();
        ObstacleMove[] moves = new ObstacleMove[16];

        // Physics lists a still level in the same order each time, which spares a look-up for each collider.
        MirroredCollider?[] lastFound = new MirroredCollider?[16];
        int searches;
        float largestAgent;
        bool listsAreStale, isPhysicsSynced;

        public ColliderSet(NaviWorld world, PhysicsSpace space, bool skipsAgents) =>
            (World, Space, SkipsAgents, search) = (world, space, skipsAgents, new ColliderSearch(findsVolumes: skipsAgents));

        /// <summary>Whether the scene's colliders are 2D ones only.</summary>
        public bool IsFlat { get; private set; }

        /// <summary>How many times the scene has been read, and the game's time at the last.</summary>
        public int Readings { get; private set; }
        public float Now { get; private set; }
        public bool IsPlaying { get; private set; }

        /// <summary>As in <see cref="Clutter.UsualThickness"/>, or less in a world whose agents are all small.</summary>
        public float Thickness { get; private set; } = Clutter.UsualThickness;

        public Component? ColliderOf(ObstacleId id) =>
            Pieces.TryGetValue(id, out Piece piece) ? piece.Owner.Collider : null;

        public bool IsPassable(Component collider) =>
            known.TryGetValue(collider, out MirroredCollider mirrored) && mirrored.IsPassable;

        public void Sync(Search extent)
        {
            (Now, IsPlaying, isPhysicsSynced) = (Time.time, Application.isPlaying, false);
            Readings++;
            Meshes.LookForEdits(everywhere: extent == Search.Full);
            if (extent == Search.Full) Review(search.Everywhere(), reread: false);
            if (extent != Search.None || !still.IsEmpty) SearchPhysics(fixedToo: extent != Search.None);
            still.Watch(searches, extent >= Search.Thorough ? (int?)null : Readings % StillColliders.Turns);
            if (listsAreStale) SortIntoLists();
            Settle2D(polled2D);
            foreach (MirroredCollider collider in polled) collider.Poll();
            if (IsPlaying) still.Admit(polled);
            FlushMoves();
        }

        /// <summary>Looks at an object and its children afresh.</summary>
        public void Review(GameObject root, bool reread)
        {
            isPhysicsSynced = false;
            Review(search.Under(root), reread);
        }

        /// <summary>Takes an agent as the measure of what is small, unless there has been a larger one.</summary>
        public void MeasureBy(in AgentSize size)
        {
            float own = Mathf.Min(Clutter.UsualThickness, Mathf.Max(size.Radius, size.IsUpright ? size.Height / 3 : 0));
            if (!(own > largestAgent)) return;
            largestAgent = own;
            if (own == Thickness) return;
            Thickness = own;
            Readings++;
            foreach (MirroredCollider collider in All)
            {
                collider.Rejudge();
                collider.Poll();
            }
            FlushMoves();
        }

        /// <summary>Tells physics where things are now, once for all the colliders that are read together.</summary>
        public void SyncPhysics()
        {
#if NAVI_PHYSICS
            if (!isPhysicsSynced) Physics.SyncTransforms();
#endif
            isPhysicsSynced = true;
        }

        /// <summary>
        /// Reads those in a region that should block these layers and do not yet. Those that do cost no call, unless
        /// they rest or are to be rechecked. True if the world has changed.
        /// </summary>
        public bool TakeIn(in Region region, int layers, bool recheck)
        {
            int before = Edits;
            isPhysicsSynced = false;
            reviewed.Clear();
            foreach (Component component in search.InPhysics(Space, region, Rules, layers & Rules.Layers))
            {
                if (known.TryGetValue(component, out MirroredCollider? collider))
                {
                    bool blocks = collider.IsOn && collider.Pieces.Count > 0 && Maths.HasBit(layers, collider.Layer);
                    if (collider.IsResting)
                    {
                        collider.LookAtShape();
                        blocks = collider.IsResting && collider.IsListed && Maths.HasBit(layers, collider.Layer);
                    }
                    if (collider.IsCarried ? !collider.MayHaveChanged(inPhysics: true) : blocks && !recheck) continue;
                    if (!collider.IsPolled) collider.Classify();
                    if (recheck) collider.Recheck();
                }
                else if ((collider = Track(component)) == null) continue;
                reviewed.Add(collider);
            }
            PollReviewed();
            FlushMoves();
            return Edits != before;
        }

        /// <summary>The same for the whole world.</summary>
        public void TakeInAll(int layers) => TakeIn(Region.World, layers, recheck: false);

        /// <summary>Adds the obstacles of an object and its children to a list.</summary>
        public void CollectObstacles(GameObject root, List<ObstacleId> obstacles)
        {
            foreach (Component component in search.Under(root))
            {
                if (!known.TryGetValue(component, out MirroredCollider? collider))
                {
                    (collider = Track(component))?.Poll();
                }
                for (int i = 0; i < collider?.Pieces.Count; i++) obstacles.Add(collider.Pieces[i].Id);
            }
        }

        /// <summary>The box round the colliders that block these layers.</summary>
        public Bounds Extent(int layers)
        {
            SyncPhysics();
            (Vector3 low, Vector3 high) = (Vector3.one * Maths.MaxCoordinate, Vector3.one * -Maths.MaxCoordinate);
            foreach (MirroredCollider mirrored in All)
            {
                if (!mirrored.IsOn || mirrored.Collider == null || !Maths.HasBit(layers, mirrored.Layer)) continue;
#if NAVI_PHYSICS
                if (mirrored.Collider is Collider { bounds: Bounds box })
                {
                    (low, high) = (Vector3.Min(low, box.min), Vector3.Max(high, box.max));
                }
#endif
#if NAVI_PHYSICS_2D
                if (mirrored.Collider is Collider2D flat && Disc.TryBounds(flat, out Vector2 min, out Vector2 max))
                {
                    (low, high) = (Vector3.Min(low, min), Vector3.Max(high, max));
                }
#endif
            }
            return low.x <= high.x ? new Bounds((low + high) / 2, high - low) : default;
        }

        /// <summary>What makes a collider an area. A mirror for <c>Navi</c> sees the scene as a cast does, and has none.</summary>
        public NaviArea? AreaOf(Component collider) => !SkipsAgents || collider is NaviObstacle ? null
            : collider as NaviArea ?? (collider.TryGetComponent(out NaviArea area) && !area.HasShape ? area : null);

        /// <summary>A collider began or ceased to need polling.</summary>
        public void Resort() => listsAreStale = true;

        /// <summary>A collider was destroyed, or has left the physics scene.</summary>
        public void Forget(MirroredCollider collider) => listsAreStale |= known.Remove(collider.Collider);

        public void QueueMove(Piece piece) => moved.Add(piece);

        public void FlushMoves()
        {
            if (AreasAreUnsorted) SortAreas();
            // A refused batch moves nothing, so it is tried again without the collider at fault.
            while (moved.Count > 0)
            {
                moved.RemoveAll(piece => piece.Id.IsNull);
                Maths.Reserve(ref moves, moved.Count);
                for (int i = 0; i < moved.Count; i++)
                {
                    moves[i] = new ObstacleMove(moved[i].Id, moved[i].Position, moved[i].Rotation);
                }
                try
                {
                    World.MoveObstacles(new ReadOnlySpan<ObstacleMove>(moves, 0, moved.Count));
                    moved.Clear();
                }
                catch (ArgumentException refusal) when (NaviLibrary.LastErrorItem >= 0)
                {
                    moved[NaviLibrary.LastErrorItem].Owner.Refuse(refusal);
                }
            }
        }

        public void Dispose()
        {
            foreach (MirroredCollider collider in All) collider.Release();
            still.Dispose();
        }

        static void Settle2D(List<MirroredCollider> colliders)
        {
#if NAVI_PHYSICS_2D
            bool lags = false;
            foreach (MirroredCollider collider in colliders)
            {
                lags |= collider is MirroredCollider2D flat && flat.Settle();
            }
            if (lags) Physics2D.SyncTransforms();
#endif
        }

        /// <summary>Brings the order of registration, which is that of the ids, in line with the areas' own.</summary>
        void SortAreas()
        {
            ulong newest = 0;
            foreach (Piece area in Areas.OrderBy(area => area.Order).ThenBy(area => area.Id.Value).ToList())
            {
                if (area.Id.Value < newest) area.Renew();
                newest = area.Id.Value;
            }
            AreasAreUnsorted = false;
        }

        MirroredCollider? Track(Component component)
        {
            GameObject owner = component.gameObject;
            if ((!Maths.HasBit(Rules.Layers, owner.layer) && AreaOf(component) is null)
                || (ChecksScenes && !Space.HoldsCollider(component, owner.scene))
                || !(MirroredCollider.For(component, this) is MirroredCollider collider))
            {
                return null;
            }
            known.Add(component, collider);
            All.Add(collider);
            collider.Classify();
            listsAreStale = true;
            return collider;
        }

        void Review(List<Component> components, bool reread)
        {
            reviewed.Clear();
            foreach (Component component in components)
            {
                if (known.TryGetValue(component, out MirroredCollider? collider)) collider.Classify();
                else if ((collider = Track(component)) == null) continue;
                if (reread) collider.Invalidate();
                reviewed.Add(collider);
            }
            PollReviewed();
        }

        void SearchPhysics(bool fixedToo)
        {
            searches++;
            reviewed.Clear();
            // Asking for a layer apart shows a collider that has left it, with no call for each.
            int others = Rules.Layers & ~Rules.FixedLayers, place = 0;
            for (int apart = others & still.Layers; apart != 0; apart &= apart - 1) MarkFound(apart & -apart, ref place);
            MarkFound(others & ~still.Layers, ref place);
            if (fixedToo) MarkFound(Rules.Layers & Rules.FixedLayers, ref place);
            for (int i = 0; fixedToo && i < All.Count; i++)
            {
                MirroredCollider collider = All[i];
                if (!collider.IsPolled && !collider.IsGone && collider.MayHaveChanged(collider.LastSearch == searches))
                {
                    reviewed.Add(collider);
                }
            }
            PollReviewed();
        }

        void MarkFound(int layers, ref int place)
        {
            foreach (Component component in search.InPhysics(Space, Region.World, Rules, layers))
            {
                if (place == lastFound.Length) Array.Resize(ref lastFound, 2 * place);
                MirroredCollider? collider = lastFound[place++];
                if (collider is null || !ReferenceEquals(collider.Collider, component) || collider.IsGone)
                {
                    if (!known.TryGetValue(component, out collider) && (collider = Track(component)) == null) continue;
                    lastFound[place - 1] = collider;
                }
                collider.LastSearch = searches;
                if (Maths.HasBit(layers, collider.Layer)) continue;
                collider.Stir();
                if (collider.IsPolled) continue;
                collider.Classify();
                reviewed.Add(collider);
            }
        }

        void PollReviewed()
        {
            Settle2D(reviewed);
            foreach (MirroredCollider collider in reviewed) collider.Poll();
        }

        void SortIntoLists()
        {
            listsAreStale = false;
            polled.Clear();
            polled2D.Clear();
            All.RemoveAll(collider => collider.IsGone);
            int flat = 0, solid = 0;
            foreach (MirroredCollider collider in All)
            {
                bool isPolled = collider.IsPolled && !collider.IsResting;
                if (isPolled) polled.Add(collider);
                if (isPolled && collider.Is2D) polled2D.Add(collider);
                if (collider.Is2D) flat++;
                else if (collider.IsInPhysics) solid++;
            }
            IsFlat = flat > 0 && solid == 0;
        }
    }
}
