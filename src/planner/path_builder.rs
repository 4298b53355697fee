//! Writes a route's points, and reads the next point off them.

use glam::{DVec3, Vec3Swizzles};

use super::End;
use crate::api::answer::{NextPoint, Reason, Route, RoutePoint};
use crate::api::profile::Motion;
use crate::base::Point;
use crate::base::geometry::flat::nearest_on_edge;
use crate::base::geometry::{position_epsilon, same_place, to_f32, to_f64};
use crate::base::id::{LinkId, WaypointId};
use crate::collision::Tariff;
use crate::links::LinkGraph;

/// `max_link` counts as no less than a route's length over this.
const MAX_DIVISIONS: f64 = 65_536.0;

pub struct PathBuilder<'a> {
    links: &'a LinkGraph<'a>,
    route: &'a mut Route,
    length: f64,
    cost: f64,
    /// How many points the start and its way out of an obstacle take.
    start_points: usize,
    /// The last of those as it was, and the length of that way.
    first_free: RoutePoint,
    way_out: f64,
}

impl<'a> PathBuilder<'a> {
    /// Adds the start, and its way out of an obstacle.
    #[inline]
    pub fn begin(links: &'a LinkGraph<'a>, start: &End, route: &'a mut Route) -> Self {
        let way_out = start.given.distance(start.free);
        let mut path = Self {
            links,
            route,
            length: way_out,
            cost: way_out,
            start_points: 0,
            first_free: RoutePoint::default(),
            way_out,
        };
        path.route.points.clear();
        path.push(start.given, start.waypoint, None);
        if start.moved || !same_place(start.given, start.free) {
            path.push(start.free, None, None);
        }
        (path.start_points, path.first_free) = (path.route.points.len(), *path.last());
        path
    }

    #[inline]
    pub fn add(&mut self, length: f64, cost: f64) {
        self.length += length;
        self.cost += cost;
    }

    #[inline]
    pub fn push_bend(&mut self, at: DVec3) {
        self.push(at, None, None);
    }

    /// A leap leads there from the last point.
    pub fn push_landing(&mut self, at: DVec3) {
        let rise = at.y - f64::from(self.last().position[1]);
        let leap = Some(self.links.profile.leap(rise));
        self.route.points.push(RoutePoint { position: to_f32(at), leap, ..RoutePoint::default() });
    }

    /// Of what has been added since it began.
    #[inline]
    pub fn cost(&self) -> f64 {
        self.cost - self.way_out
    }

    pub fn length(&self) -> f64 {
        self.length - self.way_out
    }

    /// The search for a cheaper route has stopped at its limit.
    pub fn note_limit(&mut self) {
        self.route.outcome.reason = Some(Reason::SearchLimit);
    }

    /// Takes all that away.
    pub fn rewind(&mut self) {
        self.route.points.truncate(self.start_points);
        (self.route.points[self.start_points - 1], self.length, self.cost) =
            (self.first_free, self.way_out, self.way_out);
    }

    /// The legs after the way out of an obstacle, as their ends and the point that each leads to. The last is to `goal`.
    #[inline]
    pub fn legs(&self, goal: DVec3) -> impl DoubleEndedIterator<Item = ([DVec3; 2], RoutePoint)> {
        let legs = self.route.points[self.start_points - 1..].windows(2);
        let legs = legs.map(|leg| ([leg[0].position, leg[1].position].map(to_f64), leg[1]));
        legs.chain([([to_f64(self.last().position), goal], RoutePoint::default())])
    }

    /// Of those, by what each would cost on foot.
    pub fn cost_by(&self, goal: DVec3, on_foot: impl Fn([DVec3; 2]) -> f64) -> f64 {
        let LinkGraph { profile, network, waypoints } = *self.links;
        // The waypoint that is ahead, and its factor.
        let (mut ahead, mut factor) = (goal, 1.0);
        let cost = |(ends @ [_, to], point): ([DVec3; 2], RoutePoint)| {
            if let Some(slot) = point.waypoint.and_then(|id| network.waypoints.slot(id.to_bits())) {
                (ahead, factor) = (to, waypoints[slot].factor.into());
            }
            if let Some(link) = point.link.and_then(|id| network.links.slot(id.to_bits())) {
                factor = 1.0;
                return self.links.link_cost(link);
            } else if factor != 1.0 && !shares_factor(profile.motion, (ends, point), ahead) {
                factor = 1.0;
            }
            let cost = if point.leap.is_some() { profile.leap_cost(ends) } else { on_foot(ends) };
            if cost.is_finite() { cost * factor } else { cost }
        };
        self.legs(goal).rev().map(cost).sum()
    }

    /// For a whole route: adds up its cost anew, along the points that users get.
    pub fn reprice(&mut self, tariff: Tariff) {
        let [start, free, end] = [0, self.start_points - 1, self.route.points.len() - 1]
            .map(|index| to_f64(self.route.points[index].position));
        self.cost = start.distance(free) + self.cost_by(end, |ends| tariff.stated_cost(ends));
    }

    /// `link` is the slot of the one that leads there.
    pub fn push_waypoint(&mut self, slot: u32, link: Option<u32>) {
        let (at, id) = (self.links.position(slot), self.waypoint_id(slot));
        let is_start = self.route.points[0].waypoint == Some(id);
        match self.route.points.last_mut() {
            // The start is the waypoint that its first link leaves from, or lies on it.
            Some(_) if link.is_none() && is_start => {}
            Some(last) if link.is_none() && last.waypoint.is_none() && last.position == to_f32(at) => {
                last.waypoint = Some(id)
            }
            _ => self.push(at, Some(slot), link),
        }
    }

    /// Adds the goal, unless the last hop has.
    #[inline]
    pub fn push_goal(&mut self, goal: &End) {
        let (waypoint, count) = (goal.waypoint.map(|slot| self.waypoint_id(slot)), self.route.points.len());
        let way_in = if goal.moved { 0.0 } else { goal.free.distance(goal.given) };
        self.add(way_in, way_in);
        match self.route.points.last_mut() {
            Some(last) if waypoint.is_some() && last.waypoint == waypoint => {}
            // A waypoint under the goal is part of the route only if a link leads to it.
            Some(last) if count > 1 && waypoint.is_none() && last.position == to_f32(goal.free) => {
                last.waypoint = last.waypoint.filter(|_| last.link.is_some());
            }
            _ if goal.moved => self.push(goal.free, goal.waypoint, None),
            _ => {
                if !same_place(goal.given, goal.free) {
                    self.push_bend(goal.free);
                }
                self.push(goal.given, goal.waypoint, None);
            }
        }
    }

    /// Writes the length and the cost.
    #[inline]
    pub fn finish(mut self) {
        (self.route.outcome.length, self.route.outcome.cost) = (self.length as f32, self.cost as f32);
        if let Some(max_link) = self.links.profile.max_link.filter(|_| self.links.profile.turns_anywhere()) {
            self.divide_legs(f64::from(max_link).max(self.length / MAX_DIVISIONS));
        }
    }

    #[inline]
    fn push(&mut self, at: DVec3, waypoint: Option<u32>, link: Option<u32>) {
        let waypoint = waypoint.map(|slot| self.waypoint_id(slot));
        let link = link.map(|slot| LinkId::from_bits(self.links.network.links.id(slot)));
        self.route.points.push(RoutePoint { position: to_f32(at), waypoint, link, leap: None });
    }

    #[inline]
    fn last(&self) -> &RoutePoint {
        &self.route.points[self.route.points.len() - 1]
    }

    fn divide_legs(&mut self, max_leg: f64) {
        let (count, points) = (self.route.points.len(), &mut self.route.points);
        for index in self.start_points..count {
            let [from, to] = [index - 1, index].map(|index| to_f64(points[index].position));
            if points[index].link.is_none() && points[index].leap.is_none() {
                let parts = ((from.distance(to) - position_epsilon(to)) / max_leg).ceil();
                let places = (1..parts as u32).map(|part| to_f32(from.lerp(to, f64::from(part) / parts)));
                points.extend(places.map(|position| RoutePoint { position, ..RoutePoint::default() }));
            }
            points.push(points[index]);
        }
        points.drain(self.start_points..count);
    }

    fn waypoint_id(&self, slot: u32) -> WaypointId {
        WaypointId::from_bits(self.links.network.waypoints.id(slot))
    }
}

/// Whether a leg is part of the way to a waypoint that its factor is on.
fn shares_factor(motion: Motion, ([from, to], point): ([DVec3; 2], RoutePoint), waypoint: DVec3) -> bool {
    // Points that only follow the ground do not end a line of sight.
    let is_in_line = || nearest_on_edge(from.xz(), waypoint.xz(), to.xz()).distance(to.xz()) <= position_epsilon(to);
    match motion {
        Motion::Fly | Motion::Side => true,
        Motion::Walk => point.leap.is_none() && is_in_line(),
        Motion::Xz | Motion::Xy => point.waypoint.is_some(),
    }
}

/// The first point of the route that is not where the agent stands, or else its last. With no route it is `start`.
pub fn next_point(route: &Route, start: Point) -> NextPoint {
    let (outcome, Some(first)) = (route.outcome, route.points.first()) else {
        return NextPoint { outcome: route.outcome, point: start, ..NextPoint::default() };
    };
    let here = to_f64(first.position);
    let is_progress = |&index: &usize| {
        // An agent that merely touches a wall need not first step back by the thickness of a skin.
        let least = if index == 1 && outcome.start_moved { 16.0 } else { 1.0 } * position_epsilon(here);
        here.distance_squared(to_f64(route.points[index].position)) > least * least
    };
    let last = route.points.len() - 1;
    let index = (1..last).find(is_progress).unwrap_or(last);
    let RoutePoint { position, waypoint, link, leap } = route.points[index];
    NextPoint { outcome, point: position, waypoint, link, leap, is_last: index == last }
}
