//! Runs a search in ever wider regions, until it finds a route or shows that there is none.

use glam::{DVec2, DVec3};

use super::medium::{Meter, Space, Terrain};
use super::polish::{Bend, polish};
use super::region::{Prices, Region};
use super::search::{MAX_LEGS, Search};
use super::{ROUGHNESS, Rival, Scratch, WeightedPlanner};
use crate::base::geometry::Bounds;
use crate::links::Direction;
use crate::planner::End;
use crate::search::{NoRoute, SearchResult};

/// Each region allows this many times the cost of the last.
pub const GROWTH: f64 = 3.0;

/// What a search is for.
#[derive(Clone, Copy)]
pub struct Job<'e> {
    pub ends: [&'e End; 2],
    /// The length of the route, as far as that is known.
    pub scale: f64,
    pub max_cost: f64,
    pub has_lattice: bool,
    /// No route is that cheap without a leap.
    pub needs_leaps: bool,
}

impl<'e> Job<'e> {
    pub fn unbounded(ends: [&'e End; 2]) -> Self {
        let scale = ends[0].free.distance(ends[1].free);
        Self { ends, scale, max_cost: f64::INFINITY, has_lattice: false, needs_leaps: false }
    }
}

impl<'a, T: Terrain<'a>> WeightedPlanner<'a, T> {
    /// Fills the scratch's bends and returns their cost, or `None` if no route is cheap enough.
    pub(super) fn find(&mut self, mut job: Job) -> SearchResult<Option<f64>> {
        let (most, unit) = (job.max_cost, self.scene.tariff.map_or(1.0, |tariff| tariff.typical()));
        job.max_cost = most.min(unit * (1.5 * job.scale + 2.0));
        loop {
            if let Some(cost) = self.search(job, most == f64::INFINITY)? {
                // Its own climbs may be worth going round.
                let steep = if job.has_lattice { None } else { self.length_if_steep() };
                let Some(scale) = steep else { return Ok(Some(cost)) };
                let chords: f64 =
                    self.scratch.bends.windows(2).map(|leg| leg[0].spot.point.distance(leg[1].spot.point)).sum();
                let max_cost = ROUGHNESS * cost * (scale / chords).max(1.0);
                let round = self.search(Job { scale, max_cost, has_lattice: true, ..job }, false);
                return Ok(round.ok().flatten().or(Some(cost)));
            } else if job.max_cost >= most {
                return Ok(None);
            }
            job.max_cost = most.min(GROWTH * job.max_cost);
        }
    }

    pub(super) fn region(&mut self, ends: [DVec3; 2], max_cost: f64, scale: f64) -> Region {
        let (graph, links, mut discount) = (self.terrain.inner.graph(), &mut self.scratch.links, 1.0_f64);
        let place = |corner: u32| graph.mesh.corner(corner).at;
        links.clear();
        for entry in graph.waypoint_corners() {
            links.extend(
                graph.open_links(entry, Direction::Forward).map(|(exit, _, cost)| (place(entry), place(exit), cost)),
            );
            discount = discount.min(graph.factor(entry).max(1e-3));
        }
        let is_off_foot = self.scene.profile.leaps() || !links.is_empty();
        let prices = Prices { tariff: self.scene.tariff, links, is_off_foot, discount };
        Region::new((self.terrain.inner.space(), ends), [max_cost, scale], prices)
    }

    /// A search that has every site of a region, and room for its route. An error means that the mesh lacks some of it.
    pub(super) fn prepare<'s>(
        &'s mut self,
        region: &'s Region,
        has_lattice: bool,
    ) -> SearchResult<(Search<'s, 'a, T>, &'s mut Vec<Bend>)> {
        let (terrain, tariff, Scratch { search, points, bends, .. }) =
            (&mut self.terrain.inner, self.scene.tariff, &mut *self.scratch);
        search.sites.clear();
        if !terrain.require(&region.detour)
            || self.scene.profile.leaps() && !search.sites.add_leaps(terrain, tariff, region)
        {
            return Err(NoRoute::LimitReached);
        }
        tariff.into_iter().for_each(|tariff| search.sites.add_borders(terrain, tariff, region));
        if has_lattice {
            search.sites.add_lattice(terrain, region);
        }
        Ok((Search::new(terrain, Meter { tariff, points, legs: 0, is_gentle: !has_lattice }, region, search), bends))
    }

    /// Holds every place where a route could need to turn.
    pub(super) fn level_bounds(&self) -> Bounds {
        let (space, reach) = (self.scene.blockers.space, 2.0 * f64::from(self.scene.profile.radius) + 1.0);
        let waypoints = self.terrain.inner.graph().links.waypoints.bvh();
        let all = space.tree().bounds().union(space.area_tree().bounds()).union(waypoints.bounds());
        if all == Bounds::EMPTY { all } else { all.grown(reach) }
    }

    /// `must_find` says that no route is known, so that it is worth showing that there is none.
    fn search(&mut self, job: Job, must_find: bool) -> SearchResult<Option<f64>> {
        let ends = self.terrain.inner.end(job.ends[0], false).zip(self.terrain.inner.end(job.ends[1], true));
        let (start, goal) = ends.ok_or(NoRoute::Unreachable)?;
        let (region, level) =
            (self.region([start.1, goal.1], job.max_cost, job.scale), must_find.then(|| self.level_bounds()));
        let (mut search, bends) = self.prepare(&region, job.has_lattice)?;
        if job.needs_leaps && !search.scratch.sites.has_leaps {
            return Ok(None);
        }
        let [start, goal] = [start, goal].map(|end| search.add_end(end));
        search.begin(start, goal, Direction::Forward, job.max_cost);
        if std::iter::from_fn(|| search.next(false)).any(|node| node == goal) {
            search.trace(goal, bends);
            return Ok(Some(search.cost(goal) - polish(search.terrain, &mut search.meter, bends)));
        } else if search.meter.legs >= MAX_LEGS {
            return Err(NoRoute::LimitReached);
        }
        let is_shut = level.is_some_and(|level| {
            !search.is_cut_short && region.covers(&level)
                || search.is_enclosed(goal, Direction::Backward)
                || search.is_enclosed(start, Direction::Forward)
        });
        if is_shut { Err(NoRoute::Unreachable) } else { Ok(None) }
    }

    /// That of the scratch's bends on foot, if it is much more than their way in plan and their rise need.
    fn length_if_steep(&mut self) -> Option<f64> {
        let (terrain, Scratch { points, bends, .. }) = (&mut self.terrain.inner, &mut *self.scratch);
        let (mut meter, mut length, mut least) =
            (Meter { tariff: None, points, legs: 0, is_gentle: false }, 0.0, DVec2::ZERO);
        (terrain.space() == Space::Ground).then_some(())?;
        for (from, to) in bends.windows(2).filter(|leg| leg[1].is_on_foot).map(|leg| (leg[0].spot, leg[1].spot)) {
            length += meter.cost(terrain, &from, &to);
            least += DVec2::new(from.location.at.distance(to.location.at), to.point.y - from.point.y);
        }
        Rival { unpriced: length, least: least.length() }.is_steep().then_some(length)
    }
}
