//! Free space in 3D, and near-shortest routes through it for a sphere. `docs/flying.md` explains the whole.
//!
//! [`plan`] tries a [`tangent_search`] round the obstacles themselves, then a [`portal_search`] through the cells of
//! the [`bsp`] tree, or a [`lattice_search`] where those are too many, and has the [`smoother`] pull the route taut.
//! [`chain`] joins such flights by authored links.

mod bend;
mod bsp;
mod chain;
mod flood;
mod lattice_search;
mod link_search;
mod locate;
mod memo;
mod nearest;
mod obstacles;
mod part;
mod plan;
mod polygon;
mod portal_search;
mod smoother;
mod squeeze;
mod stops;
mod tangent_search;
mod tangents;

pub use bsp::FlightCache;
use bsp::{BspData, BspReader};
pub use chain::{Chain, Pricing};
use glam::DVec3;
use memo::FlightMemo;
use obstacles::InflatedObstacles;
use parking_lot::RwLock;
pub use stops::Among;

use crate::base::budget::CacheLease;
use crate::base::geometry::section::length;
use crate::base::geometry::{to_f32, to_f64};
use crate::base::limits::MAX_COORDINATE;
use crate::collision::Blockers;
use crate::search::{NearestReachable, SearchResult};

/// What the flights of one route with links, or of one question, may take together, in microseconds or so.
pub const MAX_WORK: usize = 3_000_000;

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    planner: plan::Searches,
    nearest: nearest::NearestSearch,
    /// Those of this query. A flight between links is asked for once to choose it, and again for its points.
    flights: FlightMemo,
    recalled: Vec<DVec3>,
}

/// One query's searches, of which it may make many.
pub struct FlightQuery<'a> {
    space: FreeSpace<'a>,
    scratch: &'a mut Scratch,
}

impl<'a> FlightQuery<'a> {
    pub fn new(cache: &'a FlightCache, blockers: Blockers<'a>, scratch: &'a mut Scratch) -> Self {
        scratch.flights.clear();
        scratch.planner.work = 0;
        Self { space: FreeSpace::new(cache, blockers), scratch }
    }

    /// A clear route, with both its ends.
    pub fn route(&mut self, ends: [DVec3; 2]) -> SearchResult<&[DVec3]> {
        let Scratch { planner, flights, recalled, .. } = self.scratch;
        if let Some((result, _)) = flights.recall(ends, recalled) {
            return result.map(|()| &recalled[..]);
        }
        let route = planner.plan(&mut self.space, ends);
        flights.insert(ends, route, 0);
        route
    }

    pub fn length(&mut self, ends: [DVec3; 2]) -> SearchResult<f64> {
        self.route(ends).map(length)
    }

    /// A route with both its ends, among other obstacles that have a cache of their own.
    pub fn route_among(&mut self, cache: &FlightCache, blockers: Blockers, ends: [DVec3; 2]) -> SearchResult<&[DVec3]> {
        self.scratch.planner.plan(&mut FreeSpace::new(cache, blockers), ends)
    }

    pub fn add_work(&mut self, work: usize) {
        self.scratch.planner.work += work;
    }

    /// Of its searches so far. No cache alters it.
    pub fn work(&self) -> usize {
        self.scratch.planner.work
    }

    /// The point nearest `goal` that a route reaches from any of `sources`.
    pub fn nearest_reachable(&mut self, sources: &[DVec3], goal: DVec3) -> NearestReachable {
        let Scratch { nearest, planner, .. } = self.scratch;
        let mut point = nearest.find(&mut self.space.read_bsp(), sources, goal);
        let is_limit_reached = !nearest.has_work_left();
        // The lattice gets farther through a detailed level, and the cells round where it ends get closer.
        if let Some(best) = point.filter(|_| is_limit_reached) {
            let farther = planner.lattice_search.approach(&self.space.obstacles, best, goal);
            if farther.distance(goal) < best.distance(goal) {
                let end = nearest.find(&mut self.space.read_bsp(), &[farther], goal);
                point = end.filter(|&end| self.route([sources[0], end]).is_ok()).or(point);
            }
        }
        NearestReachable { point, is_limit_reached }
    }
}

/// The obstacles, and the BSP tree of the space between them, which is leased only once a search needs it.
struct FreeSpace<'a> {
    obstacles: InflatedObstacles<'a>,
    cache: &'a FlightCache,
    lease: Option<CacheLease<'a, BspData>>,
}

impl<'a> FreeSpace<'a> {
    fn new(cache: &'a FlightCache, blockers: Blockers<'a>) -> Self {
        Self { obstacles: InflatedObstacles::new(blockers, cache.radius), cache, lease: None }
    }

    fn data(&mut self) -> &RwLock<BspData> {
        self.lease.get_or_insert_with(|| self.cache.bsp.lease())
    }

    fn read_bsp(&mut self) -> BspReader<'_> {
        self.lease.iter().filter(|lease| lease.is_overdrawn()).for_each(|lease| self.cache.trim(lease));
        BspReader::new(self.obstacles, self.cache, self.data())
    }
}

impl Drop for FreeSpace<'_> {
    fn drop(&mut self) {
        self.lease.iter().for_each(|lease| self.cache.trim(lease));
    }
}

/// The point as the user will get it, which is the one that must be clear.
#[inline]
fn rounded(point: DVec3) -> DVec3 {
    let most = DVec3::splat(MAX_COORDINATE.into());
    to_f64(to_f32(point.max(-most).min(most)))
}
