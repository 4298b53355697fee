//! Chooses among the searches for one flight.
//!
//! No route beats the straight line, so one by tangents that is barely longer needs no second search. But the side
//! that the tangent search takes can change from one frame to the next, which could send an agent back and forth. So
//! its route is trusted only when it is stable: when it sets off toward the goal.

use glam::DVec3;

use super::lattice_search::LatticeSearch;
use super::obstacles::InflatedObstacles;
use super::portal_search::{Effort, Halt, PortalSearch};
use super::smoother::PathSmoother;
use super::squeeze::SqueezeCheck;
use super::tangent_search::{TangentSearch, first_blocker};
use super::{FreeSpace, length};
use crate::collision::shape::ShapeKind;
use crate::search::{NoRoute, SearchResult};

/// A leg heads forward when the cosine between it and the straight line is above this.
const MIN_HEADING: f64 = 0.4;
/// Of two routes, one is clearly the shorter if the other is this many times as long. A stable tangent route gives way
/// only to a clearly shorter one, and an unstable one is kept only if it is clearly shorter itself.
pub const CLEARLY: f64 = 1.044;

/// The portal search proper. A weight a little over 1 spares the many ways that are nearly the best.
pub const THOROUGH: Effort =
    Effort { heuristic_weight: 1.02, max_work: 150_000, max_detail: 150_000, is_in_passage: false };
/// For when that has run out of work, and some route is better than none.
const GREEDY: Effort = Effort { heuristic_weight: 3.0, max_work: 250_000, max_detail: 1_000_000, is_in_passage: false };
/// A cube of the lattice counts as this many portals.
const WORK_OF_CUBE: usize = 8;
/// A flight that took this much work is remembered until the next edit.
const WORTH_REMEMBERING: usize = 20_000;

#[derive(Default)]
pub struct Searches {
    tangent_search: TangentSearch,
    pub portal_search: PortalSearch,
    pub lattice_search: LatticeSearch,
    smoother: PathSmoother,
    /// The best so far, and one to compare with it.
    route: Vec<DVec3>,
    rival: Vec<DVec3>,
    squeeze_check: SqueezeCheck,
    /// Of all flights so far, in about the time of one portal. No cache alters it.
    pub work: usize,
}

impl Searches {
    /// A clear route, with both its ends.
    pub fn plan(&mut self, space: &mut FreeSpace, ends @ [from, to]: [DVec3; 2]) -> SearchResult<&[DVec3]> {
        let obstacles = space.obstacles;
        self.route.clear();
        self.work += 1;
        if obstacles.is_clear(from, to) {
            self.route.extend(ends);
            return Ok(&self.route);
        } else if !(obstacles.is_clear(from, from) && obstacles.is_clear(to, to)) {
            return Err(NoRoute::Unreachable);
        }
        let (mut upper_bound, mut longest_taken) = (f64::INFINITY, f64::INFINITY);
        if self.follow_tangents(space, ends) {
            let length = length(&self.route);
            (upper_bound, longest_taken) = match is_stable(&obstacles, &self.route) {
                true if length <= CLEARLY * CLEARLY * from.distance(to) => return Ok(&self.route),
                true => (length / CLEARLY, length),
                false => (length * CLEARLY * THOROUGH.heuristic_weight, length * CLEARLY),
            };
        }
        match self.search_or_recall(space, ends, upper_bound) {
            Ok(()) if length(&self.rival) < longest_taken => Ok(&self.rival),
            Err(no_route) if self.route.is_empty() => Err(no_route),
            _ => Ok(&self.route),
        }
    }

    /// Fills `route`, or leaves it empty.
    fn follow_tangents(&mut self, space: &mut FreeSpace, [from, to]: [DVec3; 2]) -> bool {
        if self.tangent_search.find(&space.obstacles, from, to, &mut self.route) {
            self.smoother.smooth(&space.obstacles, &mut self.route);
            if !self.squeeze_check.passes(space, &self.route, &mut self.work) {
                self.route.clear();
            }
        }
        self.work += self.tangent_search.work();
        !self.route.is_empty()
    }

    /// Fills `rival`, as do the three that follow.
    fn search_or_recall(&mut self, space: &mut FreeSpace, ends: [DVec3; 2], upper_bound: f64) -> SearchResult<()> {
        if let Some((result, work)) = space.data().read().flights.recall(ends, &mut self.rival) {
            self.work += work;
            return result;
        }
        let (before, result) = (self.work, self.search(space, ends, upper_bound));
        if self.work - before >= WORTH_REMEMBERING {
            space.data().write().flights.insert(ends, result.map(|()| &self.rival[..]), self.work - before);
        }
        result
    }

    fn search(&mut self, space: &mut FreeSpace, ends: [DVec3; 2], upper_bound: f64) -> SearchResult<()> {
        let mut result = self.follow_portals(space, ends, (THOROUGH, upper_bound));
        if result == Err(Halt::OutOfWork) {
            // The lattice is the quicker among triangles, and cells are among boxes.
            let is_detailed = self.portal_search.was_among_triangles();
            if is_detailed && self.follow_lattice(space, ends, upper_bound) {
                return Ok(());
            } else if upper_bound == f64::INFINITY {
                result = self.follow_portals(space, ends, (GREEDY, upper_bound));
                if result == Err(Halt::OutOfWork) && !is_detailed && self.follow_lattice(space, ends, upper_bound) {
                    return Ok(());
                }
            }
        }
        result.map_err(|halt| if halt == Halt::Unreachable { NoRoute::Unreachable } else { NoRoute::LimitReached })
    }

    fn follow_portals(&mut self, space: &mut FreeSpace, ends: [DVec3; 2], limits: (Effort, f64)) -> Result<(), Halt> {
        self.rival.clear();
        let result = self.portal_search.find(&mut space.read_bsp(), ends, limits, &mut self.rival);
        self.work += self.portal_search.work();
        if result == Err(Halt::Unreachable) && !limits.0.is_in_passage && space.obstacles.is_close(ends[0]) {
            return self.follow_portals(space, ends, (Effort { is_in_passage: true, ..limits.0 }, limits.1));
        }
        result.map(|()| self.smoother.smooth(&space.obstacles, &mut self.rival))
    }

    fn follow_lattice(&mut self, space: &FreeSpace, ends: [DVec3; 2], upper_bound: f64) -> bool {
        self.rival.clear();
        let is_found = self.lattice_search.find(&space.obstacles, ends, upper_bound.is_finite(), &mut self.rival);
        self.work += WORK_OF_CUBE * self.lattice_search.work;
        if is_found {
            self.smoother.smooth(&space.obstacles, &mut self.rival);
        }
        is_found
    }
}

/// Whether the route heads forward at once, or as soon as it is round the clearly nearer side of one convex
/// obstacle.
fn is_stable(obstacles: &InflatedObstacles, route: &[DVec3]) -> bool {
    let (from, to) = (route[0], route[route.len() - 1]);
    let forward = route.windows(2).find(|leg| is_forward(leg[1] - leg[0], to - from));
    let Some(&[turn, _]) = forward else { return false };
    turn == from
        || first_blocker(obstacles, from, to).is_some_and(|obstacle| {
            let part = obstacles.bounding_part(obstacle);
            let aside = (route[1] - from).reject_from(to - from).normalize_or_zero();
            let [near, far] = [aside, -aside].map(|side| -part.beyond(side).height(from));
            far > 1.3 * near
                && obstacle.shape.is_solid()
                && !matches!(obstacle.shape, ShapeKind::Outline { .. })
                && part.nearest(turn).distance(turn) < 1.5 * part.clearance() + part.tolerance
        })
}

fn is_forward(leg: DVec3, straight: DVec3) -> bool {
    leg.dot(straight) > MIN_HEADING * leg.length() * straight.length()
}
