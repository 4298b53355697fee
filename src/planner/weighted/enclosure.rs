//! What an end can reach at any cost, where closed areas or leaps make the mesh's own components untrue.

use glam::{DVec2, DVec3};

use super::WeightedPlanner;
use super::medium::{Spot, Terrain};
use super::region::{Prices, Region};
use super::search::{MAX_LEGS, Node, Search, SeenWall};
use super::widening::{GROWTH, Job};
use crate::base::NONE;
use crate::build::tiled::config::WalkConfig;
use crate::links::Direction;
use crate::planner::slide::slide;
use crate::planner::{End, Planner};
use crate::route::Endpoint;
use crate::search::{NearestReachable, NoRoute, SearchResult};

/// A place on a border is slid toward the goal this often.
const SLIDES: usize = 8;

impl<'a, T: Terrain<'a>> Search<'_, 'a, T> {
    /// Whether all that leads from a node, or to it, lies well within the region.
    pub fn is_enclosed(&mut self, root: Node, direction: Direction) -> bool {
        let (profile, detour) = (self.graph.links.profile, &self.region.detour);
        let leap = if profile.leaps() { WalkConfig::new(profile).leap_reach()[0] } else { 0.0 };
        let is_deep = |at: DVec2| {
            detour.least_through([at; 2]) < detour.bound - 2.0 * leap - 4.0 * self.region.spacing(detour.bound)
        };
        self.begin(root, NONE, direction, f64::INFINITY);
        while let Some(node) = self.next(true) {
            let Some(from) = self.spot(node) else { continue };
            let walls = std::mem::take(&mut self.scratch.walls);
            let is_open = !is_deep(from.location.at)
                || walls.iter().any(|wall| !wall.ends.into_iter().all(is_deep) && self.leads_to(&from, wall));
            self.scratch.walls = walls;
            if is_open {
                return false;
            }
        }
        !self.is_cut_short && self.meter.legs < MAX_LEGS
    }

    /// False if closed areas cross the ways to a wall. Past any gap between those lie sites, which look for themselves.
    fn leads_to(&mut self, from: &Spot, wall: &SeenWall) -> bool {
        let (origin, plane) = (from.location.at, self.region.space.plane());
        let [right, left] = wall.cone.map(|toward| (toward - origin).normalize_or_zero());
        !self.meter.tariff.is_some_and(|tariff| tariff.closes())
            || [0.02, 0.5, 0.98].into_iter().any(|t| {
                let heading = right.lerp(left, t).normalize_or_zero();
                let way =
                    plane.lift(heading * (0.99 * wall.distance(origin, heading)).min(self.region.detour.bound), 0.0);
                self.terrain
                    .moved(from, from.point + way)
                    .is_none_or(|to| self.meter.cost(self.terrain, from, &to) < f64::INFINITY)
            })
    }

    fn add_spot(&mut self, spot: &Spot) -> Node {
        self.add_end((Endpoint::Free(spot.location), spot.point))
    }
}

/// Of the places near a goal.
enum Nearest {
    Reached(DVec3),
    /// All that are nearer are shut in.
    Open(DVec3),
    NoneYet,
    None,
}

impl<'a, T: Terrain<'a>> WeightedPlanner<'a, T> {
    pub(super) fn nearest_by_search(&mut self, start: &End, goal: DVec3) -> NearestReachable {
        let (mut within, mut tried) = (4.0, None);
        let found = loop {
            match self.nearest_within(start, goal, within) {
                Ok(Nearest::Open(point)) if tried.replace(point) != Some(point) => {
                    match self.find(Job::unbounded([start, &End::at_point(point)])) {
                        Err(NoRoute::Unreachable) => {}
                        found => break found.map(|_| Some(point)),
                    }
                }
                Ok(Nearest::Open(_) | Nearest::NoneYet) => {}
                Ok(Nearest::Reached(point)) => break Ok(Some(point)),
                Ok(Nearest::None) => break Ok(None),
                Err(why) => break Err(why),
            }
            within *= GROWTH;
        };
        let point = found.unwrap_or(None).map(|point| self.slid_toward(point, goal));
        NearestReachable { point, is_limit_reached: found == Err(NoRoute::LimitReached) }
    }

    fn slid_toward(&mut self, mut point: DVec3, goal: DVec3) -> DVec3 {
        for part in
            (0..SLIDES).filter(|_| self.closes()).map(|index| 1.0 / f64::from(1 << (index / 2))).collect::<Vec<_>>()
        {
            let next = slide(self.surface(), point, (goal - point) * part);
            point =
                if next.distance(goal) < point.distance(goal) && self.surface().is_free(next) { next } else { point };
        }
        point
    }

    fn nearest_within(&mut self, start: &End, goal: DVec3, within: f64) -> SearchResult<Nearest> {
        let (from, space) =
            (self.terrain.inner.end(start, false).ok_or(NoRoute::Unreachable)?, self.terrain.inner.space());
        let (distance, level) = (from.1.distance(goal), self.level_bounds());
        let region = Region::new((space, [from.1, goal]), [distance + 2.0 * within + 1.0, distance], Prices::NONE);
        let (mut search, _) = self.prepare(&region, false)?;
        let (within, mut places) =
            (within.min(distance), Vec::from_iter(search.scratch.sites.all.iter().map(|site| site.spot)));
        search.terrain.each_place_near(goal, within, &mut |spot| places.push(spot));
        places.retain(|spot| {
            spot.point.distance(goal) <= within && search.meter.tariff.is_none_or(|tariff| tariff.is_open(spot.point))
        });
        let key = |spot: &Spot| (spot.point.distance(goal), spot.point.to_array());
        places.sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        let (root, is_whole) = (search.add_end(from), region.covers(&level));
        let mut is_flooded = search.is_enclosed(root, Direction::Forward);
        if is_whole && !is_flooded {
            search.begin(root, NONE, Direction::Forward, f64::INFINITY);
            while search.next(false).is_some() {}
            is_flooded = true;
        }
        if is_flooded {
            let nearest = places.iter().find(|spot| search.reaches(spot)).map(|spot| Nearest::Reached(spot.point));
            let otherwise = if within < distance { Nearest::NoneYet } else { Nearest::None };
            return if search.meter.legs < MAX_LEGS {
                Ok(nearest.unwrap_or(otherwise))
            } else {
                Err(NoRoute::LimitReached)
            };
        }
        let mut has_enclosure = false;
        for spot in &places {
            if !(has_enclosure && search.reaches(spot)) {
                let node = search.add_spot(spot);
                has_enclosure = search.is_enclosed(node, Direction::Backward) && !search.has_closed(root);
                if !has_enclosure {
                    return Ok(Nearest::Open(spot.point));
                }
            }
        }
        Ok(if within < distance { Nearest::NoneYet } else { Nearest::None })
    }
}
