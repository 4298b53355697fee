//! The one facade: edit, then ask.

mod agents;
mod batch;
mod network;
mod obstacles;
mod queries;
mod query_context;
mod questions;

use std::fmt;
use std::sync::Arc;

use query_context::ScratchPool;

use crate::api::profile::Profile;
use crate::base::budget::MemoryBudget;
use crate::base::error::{Error, Result};
use crate::base::id::{ProfileId, Store};
use crate::base::limits::{MAX_PROFILES, MAX_THREADS, check_count};
use crate::base::workers::Workers;
use crate::build::tiled::SharedTiles;
use crate::collision::CollisionWorld;
use crate::crowd::Crowd;
use crate::links::Network;
use crate::planner::{ProfileState, WorldParts};
use crate::route::RouteCounts;

/// Obstacles, waypoints, links and profiles, the routes among them, and the agents that follow those.
///
/// The next query sees every edit: there is nothing to bake or commit. Any number of threads may ask at once. The same
/// world gives the same bits whatever its history, its caches, the thread count or the platform. A call that returns
/// an error has changed nothing.
pub struct World {
    space: CollisionWorld,
    network: Network,
    default_profile: ProfileState,
    profiles: Store<ProfileState>,
    crowd: Crowd,
    budget: Arc<MemoryBudget>,
    tiles: SharedTiles,
    scratch: ScratchPool,
    workers: Workers,
}

impl World {
    /// In bytes, for an empty world. It grows with the level. See [`set_cache_budget`](Self::set_cache_budget).
    pub const DEFAULT_CACHE_BUDGET: usize = 128 << 20;

    /// An empty world.
    pub fn new() -> Self {
        Self {
            space: CollisionWorld::default(),
            network: Network::default(),
            default_profile: ProfileState::new(Profile::default(), false),
            profiles: Store::default(),
            crowd: Crowd::default(),
            budget: MemoryBudget::growing(Self::DEFAULT_CACHE_BUDGET),
            tiles: SharedTiles::default(),
            scratch: ScratchPool::default(),
            workers: Workers::new(0),
        }
    }

    /// Defines one kind of agent. Each profile keeps caches of its own, so agents that are alike should share one.
    pub fn add_profile(&mut self, profile: &Profile) -> Result<ProfileId> {
        profile.check()?;
        check_count("profiles", self.profiles.len() + 1, MAX_PROFILES)?;
        let slot = self.profiles.insert(self.new_state(profile));
        Ok(ProfileId::from_bits(self.profiles.id(slot)))
    }

    /// Replaces a profile's settings. Unless they are the same, its caches start afresh.
    pub fn update_profile(&mut self, id: ProfileId, profile: &Profile) -> Result<()> {
        let slot = self.profile_slot(id)?;
        profile.check()?;
        if self.profiles[slot].profile() != profile {
            let was_main = self.profiles[slot].is_main() && profile.turns_anywhere();
            self.profiles[slot] =
                if was_main { ProfileState::new(profile.clone(), true) } else { self.new_state(profile) };
            self.crowd.note_profile(id, Some(profile));
        }
        Ok(())
    }

    /// Removes a profile and frees its caches. Its agents stop until they are given another.
    pub fn remove_profile(&mut self, id: ProfileId) -> Result<()> {
        self.profiles.remove(self.profile_slot(id)?);
        self.crowd.note_profile(id, None);
        Ok(())
    }

    /// Builds now, for every profile, what queries would otherwise build bit by bit. It changes no answer.
    pub fn prepare(&mut self) {
        self.space.tree();
        let Self { space, network, budget, profiles, default_profile, scratch, workers, tiles, .. } = self;
        for state in profiles.values_mut().chain([default_profile]) {
            state.prepare((space, network, budget, workers, tiles), scratch.planner());
        }
    }

    /// How many threads a batch or a tick uses: 0, the default, for all cores, and 1 for the caller alone. They start with the
    /// first large batch, and are joined when the world is dropped. Without the `threads` feature there are none.
    pub fn set_threads(&mut self, count: usize) -> Result<()> {
        check_count("threads", count, MAX_THREADS)?;
        self.workers = Workers::new(count);
        Ok(())
    }

    /// Caps the memory of caches, and empties them. A smaller budget costs time and changes no answer.
    ///
    /// It does not count what a profile cannot do without, such as the outline of the obstacles in its plane.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.budget = MemoryBudget::new(bytes);
        self.profiles_mut().for_each(ProfileState::drop_index);
    }

    /// How much of the cache budget is in use.
    pub fn cache_bytes(&self) -> usize {
        self.budget.used()
    }

    /// For Navi's own tests.
    #[doc(hidden)]
    pub fn route_counts(&self) -> RouteCounts {
        self.scratch.route_counts()
    }

    #[inline]
    fn parts(&self) -> WorldParts<'_> {
        (&self.space, &self.network, &self.budget, &self.workers, &self.tiles)
    }

    fn new_state(&self, profile: &Profile) -> ProfileState {
        let is_main = profile.turns_anywhere() && !self.profiles.iter().any(|(_, state)| state.is_main());
        ProfileState::new(profile.clone(), is_main)
    }

    fn profile_slot(&self, id: ProfileId) -> Result<u32> {
        self.profiles.slot(id.to_bits()).ok_or_else(|| Error::stale("profile", "profile"))
    }

    #[inline]
    fn profile_state(&self, id: Option<ProfileId>) -> Result<&ProfileState> {
        Self::state_among(&self.profiles, &self.default_profile, id)
    }

    #[inline]
    fn state_among<'a>(
        profiles: &'a Store<ProfileState>,
        default: &'a ProfileState,
        id: Option<ProfileId>,
    ) -> Result<&'a ProfileState> {
        let state = id.map_or(Some(default), |id| profiles.slot(id.to_bits()).map(|slot| &profiles[slot]));
        state.ok_or_else(|| Error::stale("profile", "profile"))
    }

    fn profiles_mut(&mut self) -> impl Iterator<Item = &mut ProfileState> {
        self.profiles.values_mut().chain([&mut self.default_profile])
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("World")
            .field("obstacles", &self.space.obstacles().len())
            .field("waypoints", &self.network.waypoints.len())
            .field("links", &self.network.links.len())
            .field("profiles", &self.profiles.len())
            .field("agents", &self.crowd.len())
            .finish_non_exhaustive()
    }
}
