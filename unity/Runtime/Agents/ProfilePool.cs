#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace NaviPathfinding
{
    /// <summary>Gives like agents one native profile, since each profile has caches of its own.</summary>
    sealed class ProfilePool
    {
        // An agent that switches between a few targets or sizes finds its caches still warm, and so does a script
        // that asks with a few masks.
        const int MaxUnused = 8;

        readonly NaviWorld world;
        readonly List<Lease> leases = new List<Lease>(), unused = new List<Lease>();

        public ProfilePool(NaviWorld world) => this.world = world;

        /// <summary>Fill this in, then call <see cref="Exchange"/>.</summary>
        public NaviProfile Draft { get; private set; } = new NaviProfile();

        /// <summary>
        /// The lease on the profile that equals the draft. If the library refuses the draft, the old lease stands.
        /// </summary>
        public Lease Exchange(Lease? old)
        {
            if (old != null && IsDraft(old.Profile)) return old;
            Lease lease = FindDraft() ?? AddDraft();
            if (lease.Holders++ == 0) unused.Remove(lease);
            Return(old);
            return lease;
        }

        public void Return(Lease? lease)
        {
            if (lease == null || --lease.Holders > 0 || world.IsDisposed) return;
            unused.Add(lease);
            if (unused.Count <= MaxUnused) return;
            world.RemoveProfile(unused[0].Id);
            leases.Remove(unused[0]);
            unused.RemoveAt(0);
        }

        Lease? FindDraft()
        {
            foreach (Lease lease in leases)
            {
                if (IsDraft(lease.Profile)) return lease;
            }
            return null;
        }

        Lease AddDraft()
        {
            var lease = new Lease(Draft, world.AddProfile(Draft));
            leases.Add(lease);
            Draft = new NaviProfile();
            return lease;
        }

        bool IsDraft(NaviProfile profile)
        {
            NaviProfile draft = Draft;
            bool same = (profile.Motion, profile.Radius, profile.Level, profile.Height, profile.Step, profile.Slope)
                == (draft.Motion, draft.Radius, draft.Level, draft.Height, draft.Step, draft.Slope)
                && (profile.Layers, profile.ClosedTags, profile.Corners, profile.Ignored.Count)
                == (draft.Layers, draft.ClosedTags, draft.Corners, draft.Ignored.Count)
                && (profile.Jump, profile.Drop, profile.Climb, profile.JumpCost, profile.DropCost)
                    == (draft.Jump, draft.Drop, draft.Climb, draft.JumpCost, draft.DropCost);
            for (int i = 0; same && i < draft.Ignored.Count; i++) same = profile.Ignored[i] == draft.Ignored[i];
            for (int i = 0; same && i < draft.TagCosts.Length; i++) same = profile.TagCosts[i] == draft.TagCosts[i];
            return same;
        }

        public sealed class Lease
        {
            public readonly NaviProfile Profile;
            public readonly ProfileId Id;
            public int Holders;

            /// <summary>Those that chase one character all ask for the floor under the same point.</summary>
            public (int Frame, Vector3 Point, Vector3 Floor) LastFloor = (-1, default, default);

            public Lease(NaviProfile profile, ProfileId id) => (Profile, Id) = (profile, id);
        }
    }
}
