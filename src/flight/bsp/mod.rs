//! The BSP tree and its portals, which a profile's queries share and build as they go.

mod polytope;
mod portals;
mod split;
mod tree;

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use parking_lot::{RwLock, RwLockReadGuard};

pub use self::portals::PortalOwner;
use self::portals::Portals;
use self::tree::BspTree;
pub use self::tree::{Node, ROOT};
use crate::api::profile::Profile;
use crate::base::budget::{MemoryBudget, SharedCache};
use crate::collision::ObstacleChange;
use crate::flight::memo::FlightMemo;
use crate::flight::obstacles::InflatedObstacles;

pub struct FlightCache {
    pub(super) radius: f64,
    pub(super) bsp: SharedCache<BspData>,
    budget: Arc<MemoryBudget>,
    /// Each search holds it, so that no cell is shed from under one.
    searches: RwLock<()>,
}

/// While a search runs it only grows, so that search's numbers for nodes and portals stay good while others build.
#[derive(Default)]
pub struct BspData {
    tree: BspTree,
    portals: Portals,
    /// The flights that took long, since the last edit.
    pub flights: FlightMemo,
}

impl BspData {
    fn bytes(&self) -> usize {
        self.tree.bytes() + self.portals.bytes() + self.flights.bytes()
    }
}

impl FlightCache {
    pub fn new(profile: &Profile, budget: &Arc<MemoryBudget>) -> Self {
        let bsp = SharedCache::new(budget, BspData::bytes);
        Self { radius: profile.radius.into(), bsp, budget: budget.clone(), searches: RwLock::default() }
    }

    /// Sheds what was used longest ago, before the budget would let all of it go.
    pub(super) fn trim(&self, data: &RwLock<BspData>) {
        let room = self.budget.limit() / 3 * 2;
        if data.read().bytes() > room {
            let (_alone, mut data) = (self.searches.write(), data.write());
            data.portals = Portals::default();
            data.tree.shed(room / 2);
        }
    }

    pub fn update(&mut self, changes: &[ObstacleChange]) {
        let lease = self.bsp.lease();
        let BspData { tree, portals, flights } = &mut *lease.write();
        flights.clear();
        portals.clear();
        for bounds in changes.iter().flat_map(|change| [change.before, change.after]).flatten() {
            tree.invalidate(&bounds, self.radius);
        }
    }
}

/// Reads the tree and its portals, and builds what is missing.
pub struct BspReader<'a> {
    pub obstacles: InflatedObstacles<'a>,
    lock: &'a RwLock<BspData>,
    data: RwLockReadGuard<'a, BspData>,
    _search: RwLockReadGuard<'a, ()>,
}

impl<'a> BspReader<'a> {
    pub fn new(obstacles: InflatedObstacles<'a>, cache: &'a FlightCache, lock: &'a RwLock<BspData>) -> Self {
        let (_search, data) = (cache.searches.read(), lock.read());
        data.tree.begin_search();
        Self { obstacles, lock, data, _search }
    }

    /// See [`BspTree::enter`].
    #[inline]
    pub fn enter(&self, cell: u32) -> usize {
        self.data.tree.enter(cell)
    }

    #[inline]
    pub fn portals(&self) -> &Portals {
        &self.data.portals
    }

    #[inline]
    pub fn portals_of(&mut self, owner: PortalOwner) -> Range<u32> {
        RwLockReadGuard::bump(&mut self.data);
        let known = self.data.portals.known(owner);
        known.unwrap_or_else(|| {
            self.write(|BspData { tree, portals, .. }, obstacles| portals.find(owner, tree, obstacles))
        })
    }

    /// Builds it if need be, so it is split, free or solid.
    #[inline]
    pub fn node(&mut self, node: u32) -> &Node {
        if !self.data.tree.is_built(node) {
            self.write(|data, obstacles| data.tree.build(node, obstacles));
        }
        self.data.tree.node(node)
    }

    /// The free cell that holds a point.
    pub fn cell_at(&mut self, point: DVec3) -> Option<u32> {
        let mut node = ROOT;
        loop {
            match self.node(node) {
                Node::Split(cut, children) => node = children[usize::from(cut.height(point) >= 0.0)],
                leaf => return matches!(leaf, Node::Free(_)).then_some(node),
            }
        }
    }

    #[cold]
    fn write<T>(&mut self, job: impl FnOnce(&mut BspData, &InflatedObstacles) -> T) -> T {
        RwLockReadGuard::unlocked(&mut self.data, || job(&mut self.lock.write(), &self.obstacles))
    }
}
