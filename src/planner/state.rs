//! A profile with its index. Edits are only noted, and the next query with that profile applies them.

use std::sync::{Arc, OnceLock};

use glam::DVec3;
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::index::{Edits, ProfileIndex};
use super::weighted::Space;
use super::{BodyCasts, PlannerScratch, ProfileQuery, Purpose};
use crate::api::profile::{Motion, Profile};
use crate::base::Plane;
use crate::base::budget::MemoryBudget;
use crate::base::geometry::Bounds;
use crate::base::workers::Workers;
use crate::build::tiled::SharedTiles;
use crate::collision::{Blockers, CollisionWorld, ObstacleChange, Tariff};
use crate::links::Network;

/// A query that has had this many demands is in a maze of loose obstacles, and they are all carved.
const MAX_DEMANDS: usize = 12;

/// The main profile reads a level of up to this many obstacles whole at its first query, and not bit by bit during play.
const SMALL_LEVEL: usize = 10_000;

/// The world as one profile meets it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub profile: &'a Profile,
    pub blockers: Blockers<'a>,
    pub network: &'a Network,
    pub budget: &'a Arc<MemoryBudget>,
    pub workers: &'a Workers,
    pub tiles: &'a SharedTiles,
    /// `None` unless some area matters to the profile.
    pub tariff: Option<Tariff<'a>>,
}

impl Scene<'_> {
    pub(super) fn space(&self) -> Space {
        match self.profile.motion {
            Motion::Fly => Space::Air,
            Motion::Xz => Space::Flat(Plane::Xz, self.profile.level.into()),
            Motion::Xy => Space::Flat(Plane::Xy, self.profile.level.into()),
            Motion::Walk | Motion::Side => Space::Ground,
        }
    }

    /// No metre on foot costs less, but for the tags of waypoints.
    pub(super) fn least_factor(&self) -> f64 {
        self.tariff.map_or(1.0, |tariff| tariff.least().min(1.0))
    }

    /// In the profile's plane, if it has one.
    pub(super) fn placed(&self, point: DVec3) -> DVec3 {
        match self.profile.motion {
            Motion::Fly | Motion::Walk => point,
            Motion::Xz => point.with_y(self.profile.level.into()),
            Motion::Xy | Motion::Side => point.with_z(self.profile.level.into()),
        }
    }
}

/// The parts of a world that profiles read.
pub type WorldParts<'a> = (&'a CollisionWorld, &'a Network, &'a Arc<MemoryBudget>, &'a Workers, &'a SharedTiles);

pub struct ProfileState {
    profile: Profile,
    ignored: Vec<u64>,
    priced_tags: u32,
    /// It is the first of the world's profiles that turn anywhere.
    is_main: bool,
    /// Queries share this, and one writes to it only to meet a demand. An edit moves the index to `pending`.
    current: OnceLock<Box<RwLock<ProfileIndex>>>,
    pending: Mutex<PendingEdits>,
}

#[derive(Default)]
struct PendingEdits {
    index: Option<Box<RwLock<ProfileIndex>>>,
    /// By slot, the bounds with which it blocked when the index was last current.
    obstacles: FxHashMap<u32, Option<Bounds>>,
    edits: Edits,
}

impl ProfileState {
    pub fn new(profile: Profile, is_main: bool) -> Self {
        let mut ignored: Vec<u64> = profile.ignored.iter().map(|id| id.to_bits()).collect();
        ignored.sort_unstable();
        let priced_tags = if profile.sight { profile.priced_tags() } else { 0 };
        Self { profile, ignored, priced_tags, is_main, current: OnceLock::new(), pending: Mutex::default() }
    }

    pub fn is_main(&self) -> bool {
        self.is_main
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// `job` may run more than once.
    #[inline]
    pub fn query<T>(
        &self,
        world: WorldParts,
        (scratch, purpose): (&mut PlannerScratch, Purpose),
        mut job: impl FnMut(&mut ProfileQuery) -> T,
    ) -> T {
        scratch.begin_query(purpose);
        let scene = self.scene(world);
        let index = self.index(scene, scratch);
        if let Some(answer) = index.read().query(scene, scratch, &mut job) {
            return answer;
        }
        // It keeps the lock, so that no other thread sheds what it has demanded.
        let (mut index, mut demands) = (index.write(), 0);
        loop {
            demands += 1;
            scratch.demand().carve_all |= demands > MAX_DEMANDS;
            index.meet_demand(scene, scratch);
            if let Some(answer) = index.query(scene, scratch, &mut job) {
                return answer;
            }
        }
    }

    #[inline]
    fn index(&self, scene: Scene, scratch: &mut PlannerScratch) -> &RwLock<ProfileIndex> {
        self.current.get_or_init(|| self.pending.lock().apply(scene, self.is_main, scratch))
    }

    /// Makes profiles give up tiles until they hold half the budget, those that were used longest ago first.
    #[cold]
    pub fn shed<'a>(states: impl Iterator<Item = &'a Self>, world: WorldParts, scratch: &mut PlannerScratch) {
        let footprint = |state: &'a Self| {
            let pending = || state.pending.lock().index.as_mut()?.get_mut().footprint();
            Some((state, state.current.get().map_or_else(pending, |index| index.read().footprint())?))
        };
        let (budget, mut states) = (world.2, states.filter_map(footprint).collect::<Vec<_>>());
        states.sort_by_key(|(_, (_, used))| std::cmp::Reverse(*used));
        // Failing that, it is their routers' caches that leave no room, and those go with the mesh.
        for is_forced in [false, true] {
            let mut room = budget.limit() / 2;
            for &(state, (bytes, _)) in &states {
                if bytes > room && !is_forced || is_forced && budget.is_overdrawn() && bytes <= room {
                    scratch.begin_query(Purpose::Search);
                    let scene = state.scene(world);
                    state.index(scene, scratch).write().shed(scene, room, scratch);
                }
                room = room.saturating_sub(bytes);
            }
        }
        world.4.clear_unheld();
    }

    pub fn casts<'a>(&'a self, world: WorldParts<'a>) -> BodyCasts<'a> {
        BodyCasts::new(self.scene(world))
    }

    pub fn prepare(&mut self, world: WorldParts, scratch: &mut PlannerScratch) {
        scratch.begin_query(Purpose::Search);
        let (current, scene) = (self.current.take(), self.scene(world));
        let mut index = current.unwrap_or_else(|| self.pending.lock().apply(scene, self.is_main, scratch));
        index.get_mut().prepare(scene, scratch);
        self.current = index.into();
    }

    pub fn drop_index(&mut self) {
        (self.current, self.pending) = Default::default();
    }

    /// Call it before and after each edit of an obstacle that is switched on. `bounds` is `None` after.
    pub fn note_obstacle(&mut self, slot: u32, id: u64, layer: u8, bounds: Option<Bounds>) {
        let blocks =
            self.profile.sight && self.profile.layers >> layer & 1 != 0 && self.ignored.binary_search(&id).is_err();
        if blocks && let Some(pending) = self.pending() {
            pending.obstacles.entry(slot).or_insert(bounds);
        }
    }

    pub fn note_area(&mut self) {
        if self.priced_tags != 0
            && let Some(pending) = self.pending()
        {
            pending.edits.any_area = true;
        }
    }

    /// The waypoint changed, or gained a link.
    pub fn note_waypoint(&mut self, slot: u32, slot_count: usize) {
        if let Some(PendingEdits { edits: Edits { waypoints, .. }, .. }) = self.pending() {
            waypoints.push(slot);
            // A profile that is never asked must not pile up notes.
            if waypoints.len() > 2 * slot_count + 64 {
                waypoints.sort_unstable();
                waypoints.dedup();
            }
        }
    }

    /// Without sight, the loss of a link moves no waypoint, and leaves the landmarks true.
    pub fn note_link_removed(&mut self, ends: [u32; 2], slot_count: usize) {
        if self.profile.sight {
            ends.into_iter().for_each(|slot| self.note_waypoint(slot, slot_count));
        }
    }

    /// Only the router keeps anything that depends on which links are on.
    pub fn note_link_switched(&mut self) {
        if self.profile.turns_anywhere()
            && let Some(pending) = self.pending()
        {
            pending.edits.any_link_switched = true;
        }
    }

    #[inline]
    fn scene<'a>(&'a self, (space, network, budget, workers, tiles): WorldParts<'a>) -> Scene<'a> {
        let blockers = Blockers { space, layers: self.profile.layers, ignored: &self.ignored, areas: 0 };
        // Tag 0 is that of all the rest, but only in a world that has areas.
        let is_priced = space.area_tags() != 0 && self.priced_tags & (space.area_tags() | 1) != 0;
        let tariff = is_priced.then(|| Tariff::new(space, &self.profile.tag_costs, self.profile.closed_tags));
        Scene { profile: &self.profile, blockers, network, budget, workers, tiles, tariff }
    }

    /// `None` while there is no index to keep up to date.
    fn pending(&mut self) -> Option<&mut PendingEdits> {
        let pending = self.pending.get_mut();
        if let Some(index) = self.current.take() {
            pending.index = Some(index);
        }
        pending.index.is_some().then_some(pending)
    }
}

impl PendingEdits {
    fn apply(&mut self, scene: Scene, is_main: bool, scratch: &mut PlannerScratch) -> Box<RwLock<ProfileIndex>> {
        let Some(mut index) = self.index.take() else {
            let is_lazy = !is_main || scene.blockers.space.obstacles().len() > SMALL_LEVEL;
            return Box::new(ProfileIndex::new(scene, is_lazy, scratch).into());
        };
        let after = |slot| scene.blockers.get(slot).map(|obstacle| obstacle.placement.bounds);
        let changes = self.obstacles.drain().map(|(slot, before)| ObstacleChange { slot, before, after: after(slot) });
        self.edits.obstacles.extend(changes.filter(|change| change.before.or(change.after).is_some()));
        // Draining a table takes time by its capacity, so one large batch must not slow every later edit.
        self.obstacles.shrink_to(4 * self.edits.obstacles.len() + 64);
        index.get_mut().update(scene, &mut self.edits, scratch);
        index
    }
}
