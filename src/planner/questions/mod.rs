//! Answers the questions of game AI, for any motion, from its surface and its routes.

mod goals;
mod random;
mod threats;

use glam::DVec3;

use super::{Boundary, Depenetration, End, PathExtent, ProfileQuery, Request, Sides, Target};
use crate::api::answer::{Route, Status};
use crate::api::question::Finding;
use crate::base::geometry::{to_f32, to_f64};
use crate::base::id::ObstacleId;
use crate::links::Direction;
use crate::search::{NoRoute, SearchResult};

fn found(point: DVec3, distance: f64) -> Finding {
    Finding { point: to_f32(point), distance: distance as f32, ..Finding::default() }
}

impl ProfileQuery<'_> {
    pub fn sample(&mut self, at: DVec3, within: f64) -> Option<Finding> {
        let place = match self.links.profile.sight {
            true => self.planner.surface().nearest_place(at, within)?,
            false => self.nearest_waypoint(at).map(|slot| self.links.position(slot))?,
        };
        // Depth counts for nothing in a plane.
        let distance = self.scene.placed(at).distance(place);
        (distance <= within).then(|| found(place, distance))
    }

    pub fn edge(&mut self, at: DVec3, within: f64) -> Option<Finding> {
        let (on, way_out) = self.footing(at)?;
        let stop = match way_out {
            Depenetration::Moved(point) => Boundary { point, normal: (point - on).normalize_or(DVec3::X), solid: None },
            _ => self.planner.surface().nearest_boundary(way_out.place(on)?, within)?,
        };
        (on.distance(stop.point) <= within).then(|| self.stopped(on, stop))
    }

    pub fn ray(&mut self, from: DVec3, to: DVec3) -> Option<Finding> {
        let ((on, way_out), margin) = (self.footing(from)?, 1.5 * f64::from(self.links.profile.radius) + 0.01);
        // One that merely brushes a wall can still head away from it.
        let stop = match way_out.place(on).filter(|free| free.distance(on) <= margin) {
            Some(free) => match self.planner.surface().ray(free, to) {
                Ok(end) => return Some(found(end, on.distance(end))),
                Err(stop) => stop,
            },
            None => {
                let normal = way_out.place(on).map_or(on - to, |free| free - on).normalize_or(DVec3::X);
                Boundary { point: on, normal, solid: self.planner.surface().first_obstacle(on, on) }
            }
        };
        Some(self.stopped(on, stop))
    }

    pub fn reach(&mut self, from: Target, to: Target, route: &mut Route) -> Option<Finding> {
        // An end that has been moved could also go to another side.
        if let [Ok(start), Ok(goal)] = self.ends(&request(from, to), true)
            && let Some(is_joined) = self.planner.connects(&start, &goal)
            && (is_joined && !goal.moved
                || !is_joined && self.is_only_place(&start, from) && self.is_only_place(&goal, to))
        {
            return is_joined.then(|| found(goal.given, 0.0));
        }
        self.route(&Request { extent: PathExtent::Whole, ..request(from, to) }, route);
        route.points.last().map(|end| found(to_f64(end.position), 0.0))
    }

    /// Of the cheapest route, which it leaves begun in `route`.
    pub fn cost(&mut self, from: Target, to: Target, route: &mut Route) -> Option<f64> {
        self.route(&request(from, to), route);
        (route.outcome.status == Status::Found).then_some(route.outcome.cost.into())
    }

    /// Rings round all that a route reaches for no more than a cost.
    pub fn range(&mut self, from: Target, max_cost: f64) -> SearchResult<Vec<Vec<DVec3>>> {
        let start = self.start(from).filter(|_| self.links.profile.turns_anywhere());
        let left = start.map(|start| (start, max_cost - start.given.distance(start.free))).filter(|left| left.1 > 0.0);
        match left.map(|(start, left)| self.planner.range(&start, left)) {
            None | Some(Err(NoRoute::Unreachable)) => Ok(Vec::new()),
            Some(rings) => rings,
        }
    }

    fn start(&mut self, from: Target) -> Option<End> {
        End::resolve(&self.links, self.planner.surface(), from, Direction::Forward, true).ok()
    }

    /// Whether the routes that a question has judged have taken all the work that they may.
    fn is_spent(&mut self) -> bool {
        self.has_hit_limit |= self.planner.is_spent();
        self.planner.is_spent()
    }

    fn is_only_place(&mut self, end: &End, target: Target) -> bool {
        matches!(target, Target::Point(point) if end.anchor.is_none() && self.planner.surface().other_sides(point, Sides::Apart).is_empty())
    }

    fn stopped(&mut self, from: DVec3, Boundary { point, normal, solid }: Boundary) -> Finding {
        let into = point - normal * (0.25 * f64::from(self.links.profile.radius) + 0.05);
        let solid = solid.or_else(|| self.planner.surface().first_obstacle(point, into));
        let obstacle = solid.map(|slot| ObstacleId::from_bits(self.scene.blockers.space.obstacles().id(slot)));
        Finding { is_blocked: true, normal: to_f32(normal), obstacle, ..found(point, from.distance(point)) }
    }
}

fn request(from: Target, to: Target) -> Request {
    Request { from, to, partial: false, extent: PathExtent::Next }
}
