//! Free space in 3D, and near-shortest routes through it for a sphere. `docs/flying.md` explains the whole.
//!
//! [`plan`] tries a [`tangent_search`] round the obstacles themselves, then a [`portal_search`] through the cells of
//! the [`bsp`] tree, and has the [`smoother`] pull the route taut.

mod bend;
mod bsp;
mod flood;
mod locate;
mod nearest;
mod obstacles;
mod part;
mod plan;
mod polygon;
mod portal_search;
mod smoother;
mod tangent_search;
mod tangents;

pub use bsp::FlightCache;
use bsp::{BspData, BspReader};
use glam::DVec3;
use obstacles::InflatedObstacles;

use crate::base::budget::CacheLease;
use crate::base::geometry::section::length;
use crate::base::geometry::{to_f32, to_f64};
use crate::base::limits::MAX_COORDINATE;
use crate::collision::Blockers;
use crate::search::{NearestReachable, SearchResult};

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    planner: plan::FlightPlanner,
    nearest: nearest::NearestSearch,
}

/// One query's searches, of which it may make many.
pub struct FlightQuery<'a> {
    space: FreeSpace<'a>,
    scratch: &'a mut Scratch,
}

impl<'a> FlightQuery<'a> {
    pub fn new(cache: &'a FlightCache, blockers: Blockers<'a>, scratch: &'a mut Scratch) -> Self {
        Self {
            space: FreeSpace { obstacles: InflatedObstacles { blockers, radius: cache.radius }, cache, lease: None },
            scratch,
        }
    }

    /// The same working memory, for other obstacles.
    pub fn among<'b>(&'b mut self, cache: &'b FlightCache, blockers: Blockers<'b>) -> FlightQuery<'b> {
        FlightQuery::new(cache, blockers, self.scratch)
    }

    /// The length of a clear route. Appends the points between its ends.
    pub fn route(&mut self, from: DVec3, to: DVec3, bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        let route = self.scratch.planner.plan(&mut self.space, from, to)?;
        if let Some(bends) = bends {
            bends.extend(&route[1..route.len() - 1]);
        }
        Ok(length(route))
    }

    /// The point nearest `goal` that a route reaches from any of `sources`.
    pub fn nearest_reachable(&mut self, sources: &[DVec3], goal: DVec3) -> NearestReachable {
        let point = self.scratch.nearest.find(&mut self.space.read_bsp(), sources, goal);
        NearestReachable { point, is_limit_reached: !self.scratch.nearest.has_work_left() }
    }
}

/// The obstacles, and the BSP tree of the space between them, which is leased only once a search needs it.
struct FreeSpace<'a> {
    obstacles: InflatedObstacles<'a>,
    cache: &'a FlightCache,
    lease: Option<CacheLease<'a, BspData>>,
}

impl FreeSpace<'_> {
    fn read_bsp(&mut self) -> BspReader<'_> {
        self.lease.take_if(|lease| lease.is_overdrawn());
        BspReader::new(self.obstacles, self.lease.get_or_insert_with(|| self.cache.bsp.lease()))
    }
}

/// The point as the user will get it, which is the one that must be clear.
#[inline]
fn rounded(point: DVec3) -> DVec3 {
    let most = DVec3::splat(MAX_COORDINATE.into());
    to_f64(to_f32(point.max(-most).min(most)))
}
