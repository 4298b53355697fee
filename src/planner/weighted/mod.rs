//! Routes whose cost is not their length in plan: across areas, over hills, and by leaps.
//!
//! The router's route comes first, and is the answer if a bound shows it to be cheap enough. Otherwise a [`search`] over
//! the corners and some [`sites`] finds another, which is [`polish`]ed. That one must win by a margin. Its lead then grows
//! as it is followed, so an agent that asks on every frame keeps to it.

mod air;
mod borders;
mod enclosure;
mod medium;
mod polish;
mod range;
mod region;
mod search;
mod sites;
mod widening;

pub use air::fly_cheaply;
use glam::{DVec3, Vec3Swizzles};
pub use medium::{Medium, Space, Spot, Terrain, Turn, border_margin};
use polish::Bend;
use region::Shortcut;
use widening::Job;

use super::priced::Priced;
use super::{End, PathBuilder, PathExtent, Planner, Scene, Surface, VisitCost, Within};
use crate::api::answer::Route;
use crate::search::{NearestReachable, NoRoute, SearchResult};

/// The router's route may cost this many times another for its areas, for its climbs, and for the leaps that it omits.
const AREA_MARGIN: f64 = 1.003;
const CLIMB_MARGIN: f64 = 1.052;
const LEAP_MARGIN: f64 = 1.01;
/// No climb is gone round to save fewer metres.
const LEAST_CLIMB: f64 = 0.1;
/// A route over the lattice may be this many times as long as it is once polished.
const ROUGHNESS: f64 = 1.03;
/// Where routes are dear to find, this many take about as long as a flood that rules out the places that cost too much.
pub const ROUTES_PER_FLOOD: usize = 6;

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    search: search::Scratch,
    points: Vec<DVec3>,
    bends: Vec<Bend>,
    turns: Vec<Turn>,
    links: Vec<Shortcut>,
    route: Route,
    slots: Vec<u32>,
}

pub struct WeightedPlanner<'a, T> {
    terrain: Priced<'a, T>,
    scene: &'a Scene<'a>,
    scratch: &'a mut Scratch,
}

/// The router's route, as a weighted one must beat it.
struct Rival {
    /// Its cost without areas, and the least that any route's can be.
    unpriced: f64,
    least: f64,
}

impl Rival {
    #[inline]
    fn is_steep(&self) -> bool {
        self.unpriced > CLIMB_MARGIN * self.least && self.unpriced > self.least + LEAST_CLIMB
    }
}

impl<'a, T: Terrain<'a>> WeightedPlanner<'a, T> {
    #[inline]
    pub fn new(terrain: T, scene: &'a Scene<'a>, scratch: &'a mut Scratch) -> Self {
        Self { terrain: Priced::new(terrain, scene), scene, scratch }
    }

    /// Whether the router's mesh may join what no route does.
    fn closes(&self) -> bool {
        self.scene.tariff.is_some_and(|tariff| tariff.closes())
    }

    /// For a path that has had only the router's route added, at this cost.
    #[inline]
    fn rival(&self, path: &PathBuilder, unpriced: f64, [start, goal]: [DVec3; 2]) -> Rival {
        if self.terrain.inner.space() != Space::Ground {
            return Rival { unpriced, least: unpriced };
        }
        let on_foot = path.legs(goal).filter(|(_, point)| point.link.is_none());
        let climbs = on_foot.filter(|([from, to], _)| from.y != to.y);
        let in_plan = unpriced - climbs.map(|([a, b], _)| a.distance(b) - a.xz().distance(b.xz())).sum::<f64>();
        let rise = if self.terrain.inner.graph().links.has_open_links() { 0.0 } else { goal.y - start.y };
        Rival { unpriced, least: (in_plan * in_plan + rise * rise).sqrt() }
    }

    /// What has been added to the path costs, where it would cost `unpriced` without areas.
    fn priced(&self, path: &PathBuilder, goal: DVec3, unpriced: f64) -> f64 {
        self.scene.tariff.map_or(unpriced, |tariff| path.cost_by(goal, |ends| tariff.cost(ends)))
    }

    /// Replaces the router's route if another wins by the margins.
    #[inline(never)]
    fn improve(&mut self, ends @ [start, goal]: [&End; 2], rival: Rival, path: &mut PathBuilder) -> SearchResult<()> {
        let (tariff, leaps) = (self.scene.tariff, self.scene.profile.leaps());
        // A leg may pass over or under a thin area that the ground does not.
        let depth = if self.terrain.inner.space() == Space::Ground { self.scene.profile.step.into() } else { 0.0 };
        let is_doubtful = tariff
            .is_some_and(|tariff| depth > 0.0 && path.legs(goal.free).any(|(leg, _)| tariff.closes_near(&leg, depth)));
        let cost = if is_doubtful { f64::INFINITY } else { self.priced(path, goal.free, rival.unpriced) };
        let climb = if rival.is_steep() { CLIMB_MARGIN } else { rival.unpriced / rival.least }.max(1.0);
        let to_beat = cost / (climb * tariff.map_or(1.0, |_| AREA_MARGIN) * if leaps { LEAP_MARGIN } else { 1.0 });
        let mut job = Job { ends, scale: path.length().max(start.free.distance(goal.free)), ..Job::unbounded(ends) };
        if cost < f64::INFINITY {
            let region = self.region([start.free, goal.free], to_beat, job.scale);
            job.needs_leaps = region.least_rate() * rival.least >= to_beat;
            if job.needs_leaps && !leaps || region.estimate(start.free) >= to_beat {
                return Ok(());
            }
            job.has_lattice = rival.is_steep();
            job.max_cost = if job.needs_leaps { to_beat } else { (ROUGHNESS * to_beat).min(1.001 * cost + 1e-3) };
        }
        match self.find(job) {
            Ok(Some(found)) if found < to_beat * if depth > 0.0 { 1.01 } else { 1.0 } => {}
            Err(why) if cost == f64::INFINITY => return Err(why),
            unbeaten => {
                if unbeaten == Err(NoRoute::LimitReached) {
                    path.note_limit();
                }
                return Ok(());
            }
        }
        self.follow(start, goal, path);
        if cost < f64::INFINITY && self.priced(path, goal.free, path.cost()) >= to_beat {
            path.rewind();
            return self.terrain.inner.route(start, goal, PathExtent::Whole, path);
        }
        Ok(())
    }

    /// Puts the scratch's bends in the path, in place of what it has.
    fn follow(&mut self, start: &End, goal: &End, path: &mut PathBuilder) {
        let Scratch { bends, turns, .. } = &mut *self.scratch;
        // An end that is a waypoint is part of the route.
        let inner = (0..)
            .zip(&*bends)
            .filter(|(index, bend)| (1..bends.len() - 1).contains(index) || matches!(bend.turn, Turn::Waypoint(..)));
        turns.clear();
        turns.extend(inner.map(|(_, bend)| bend.turn));
        path.rewind();
        self.terrain.inner.follow([start.free, goal.free], turns, path);
    }
}

impl<'a, T: Terrain<'a>> Planner for WeightedPlanner<'a, T> {
    #[inline]
    fn surface(&mut self) -> &mut dyn Surface {
        self.terrain.surface()
    }

    fn route(&mut self, start: &End, goal: &End, extent: PathExtent, path: &mut PathBuilder) -> SearchResult<()> {
        let (is_priced, leaps) = (self.scene.tariff.is_some(), self.scene.profile.leaps());
        match self.terrain.inner.route(start, goal, if is_priced { PathExtent::Whole } else { extent }, path) {
            Ok(()) => {
                let rival = self.rival(path, path.cost(), [start.free, goal.free]);
                if is_priced || leaps || rival.is_steep() { self.improve([start, goal], rival, path) } else { Ok(()) }
            }
            Err(NoRoute::Unreachable) if leaps && !self.surface().is_void() => {
                self.find(Job::unbounded([start, goal]))?;
                self.follow(start, goal, path);
                Ok(())
            }
            failure => failure,
        }
    }

    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        match self.closes() || self.scene.profile.leaps() {
            true => self.nearest_by_search(start, goal),
            false => self.terrain.inner.nearest_reachable(start, goal, waypoints),
        }
    }

    fn lower_bound(&mut self, start: &End, to: DVec3) -> Option<f64> {
        Some(self.terrain.inner.lower_bound(start, to) * self.scene.least_factor())
    }

    fn costs_within(
        &mut self,
        Within { start, max_cost, is_wanted }: Within,
        visit: &mut VisitCost,
    ) -> SearchResult<()> {
        let (links, mut route) = (self.terrain.inner.graph().links, std::mem::take(&mut self.scratch.route));
        let mut slots = std::mem::take(&mut self.scratch.slots);
        slots.clear();
        slots.extend(links.waypoints.usable().map(|(slot, _)| slot));
        slots.retain(|&slot| is_wanted(slot) && self.lower_bound(start, links.position(slot)) <= Some(max_cost));
        // A flood prices the way to a place, and a waypoint's own factor may lower that.
        if slots.len() > ROUTES_PER_FLOOD && slots.iter().all(|&slot| links.waypoints[slot].factor >= 1.0) {
            self.cull_by(start, max_cost, &mut slots, |slot| links.position(slot));
        }
        // It goes on past a limit, so that all the missing ground is asked for at once.
        let mut result = Ok(());
        for &slot in &slots {
            route.outcome.reason = None;
            let (goal, mut path) = (End::at_waypoint(&links, slot), PathBuilder::begin(&links, start, &mut route));
            let cost = self.route(start, &goal, PathExtent::Next, &mut path).map(|()| match self.scene.tariff {
                Some(tariff) => path.cost_by(goal.free, |ends| tariff.stated_cost(ends)),
                None => path.cost(),
            });
            match cost {
                Ok(cost) if cost <= max_cost => visit(slot, cost),
                Err(NoRoute::Unreachable) => {}
                Ok(_) if route.outcome.reason.is_none() => {}
                _ => result = Err(NoRoute::LimitReached),
            }
        }
        (self.scratch.route, self.scratch.slots) = (route, slots);
        result
    }

    fn cull(&mut self, start: &End, max_cost: f64, places: &mut Vec<DVec3>) {
        self.cull_by(start, max_cost, places, |place| place);
    }

    fn connects(&mut self, start: &End, goal: &End) -> Option<bool> {
        let is_joined = self.terrain.inner.connects(start, goal)?;
        (!if is_joined { self.closes() } else { self.scene.profile.leaps() }).then_some(is_joined)
    }

    fn range(&mut self, start: &End, max_cost: f64) -> SearchResult<Vec<Vec<DVec3>>> {
        self.outline(start, max_cost)
    }
}
