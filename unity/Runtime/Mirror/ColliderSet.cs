#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>
    /// The colliders that a mirror knows. It compares those that may move with the scene on each sync, and the rest on
    /// each search.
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
        readonly ColliderSearch search = new ColliderSearch();
        readonly List<Piece> moved = new List<Piece>();
        ObstacleMove[] moves = new ObstacleMove[16];
        int searches;
        bool listsAreStale;

        public ColliderSet(NaviWorld world, PhysicsSpace space, bool skipsAgents) =>
            (World, Space, SkipsAgents) = (world, space, skipsAgents);

        /// <summary>Whether the scene's colliders are 2D ones only.</summary>
        public bool IsFlat { get; private set; }

        public Component? ColliderOf(ObstacleId id) =>
            Pieces.TryGetValue(id, out Piece piece) ? piece.Owner.Collider : null;

        public void Sync(Search extent)
        {
            Meshes.LookForEdits(everywhere: extent == Search.Full);
            if (extent == Search.Full) Review(search.Everywhere(), reread: false);
            if (extent != Search.None) SearchPhysics();
            if (listsAreStale) SortIntoLists();
            Settle2D(polled2D);
            foreach (MirroredCollider collider in polled) collider.Poll();
            FlushMoves();
        }

        /// <summary>Looks at an object and its children afresh.</summary>
        public void Review(GameObject root, bool reread) => Review(search.Under(root), reread);

        /// <summary>
        /// Reads those in a region that should block these layers and do not yet. Those that do cost no call, unless
        /// they are to be rechecked. True if the world has changed.
        /// </summary>
        public bool TakeIn(in Region region, int layers, bool recheck)
        {
            int before = Edits;
            reviewed.Clear();
            foreach (Component component in search.InPhysics(Space, region, Rules, layers & Rules.Layers))
            {
                if (known.TryGetValue(component, out MirroredCollider? collider))
                {
                    bool blocks = collider.IsOn && collider.Pieces.Count > 0 && Maths.HasBit(layers, collider.Layer);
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

        /// <summary>What makes a collider an area. A mirror for <c>Navi</c> sees the scene as a cast does, and has none.</summary>
        public NaviArea? AreaOf(Component collider) => SkipsAgents && collider.TryGetComponent(out NaviArea area) ? area : null;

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

        void SearchPhysics()
        {
            searches++;
            reviewed.Clear();
            // Asking for the fixed layers apart shows a collider that has left them, with no call for each.
            MarkFound(Rules.Layers & Rules.FixedLayers);
            MarkFound(Rules.Layers & ~Rules.FixedLayers);
            foreach (MirroredCollider collider in All)
            {
                if (!collider.IsPolled && !collider.IsGone && collider.MayHaveChanged(collider.LastSearch == searches))
                {
                    reviewed.Add(collider);
                }
            }
            PollReviewed();
        }

        void MarkFound(int layers)
        {
            foreach (Component component in search.InPhysics(Space, Region.World, Rules, layers))
            {
                if (!known.TryGetValue(component, out MirroredCollider? collider)
                    && (collider = Track(component)) == null)
                {
                    continue;
                }
                collider.LastSearch = searches;
                if (collider.IsPolled || Maths.HasBit(layers, collider.Layer)) continue;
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
            int flat = 0;
            foreach (MirroredCollider collider in All)
            {
                if (collider.IsPolled) polled.Add(collider);
                if (!collider.Is2D) continue;
                flat++;
                if (collider.IsPolled) polled2D.Add(collider);
            }
            IsFlat = flat > 0 && flat == All.Count;
        }
    }
}
