//! The part of a route that an agent keeps: the next points, and how far it is beyond them.

use glam::{DVec3, Vec3};

use super::body::Body;
use super::passage::Passage;
use crate::api::answer::{Route, RoutePoint};
use crate::base::geometry::position_epsilon;

/// A longer route is asked for again when these run out.
const MAX_POINTS: usize = 28;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The route is taut round something on the inside of the turn.
    Corner,
    /// Where a repair met the old route. Nothing holds the route there.
    Joint,
    Waypoint,
    /// A link or a leap leads to it from the point before.
    LinkExit,
}

/// Packed, since these are a quarter of an agent's memory.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Bend {
    pub at: Vec3,
    pub kind: Kind,
}

impl Bend {
    pub fn of(point: &RoutePoint) -> Self {
        let kind = match point {
            RoutePoint { link: Some(_), .. } | RoutePoint { leap: Some(_), .. } => Kind::LinkExit,
            RoutePoint { waypoint: Some(_), .. } => Kind::Waypoint,
            _ => Kind::Corner,
        };
        Self { at: point.position.into(), kind }
    }
}

/// A place on the corridor.
#[derive(Clone, Copy)]
pub struct Station {
    pub at: Vec3,
    /// The index of the point that ends its leg.
    pub leg: usize,
}

#[derive(Default)]
pub struct Corridor {
    /// Where the current leg began.
    pub origin: Vec3,
    points: Vec<Bend>,
    /// Those that lead to the exits among the points, in order.
    links: Vec<Passage>,
    /// From the first point to the last.
    length: f32,
    /// The length of the route past the last point, if that is not its end.
    pub rest: Option<f32>,
    /// Where the whole route ends.
    pub end: Vec3,
}

impl Corridor {
    pub fn new() -> Self {
        Self { points: Vec::with_capacity(MAX_POINTS), ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.links.clear();
        (self.length, self.rest) = (0.0, None);
    }

    #[inline]
    pub fn points(&self) -> &[Bend] {
        &self.points
    }

    pub fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// The link that leaves from the first point, and its exit.
    #[inline]
    pub fn link_ahead(&self) -> Option<(Passage, Vec3)> {
        self.points.get(1).filter(|exit| exit.kind == Kind::LinkExit).map(|exit| (self.links[0], exit.at))
    }

    /// The length of the route past the first point.
    #[inline]
    pub fn beyond(&self) -> f32 {
        self.length + self.rest.unwrap_or(0.0)
    }

    #[inline]
    pub fn is_on_last_leg(&self) -> bool {
        self.points.len() == 1 && self.rest.is_none()
    }

    /// `keeps_all` is for a route that could not be asked for again on the way.
    pub fn set(&mut self, from: Vec3, route: &Route, keeps_all: bool) {
        self.clear();
        let kept = if keeps_all { route.points.len() } else { route.points.len().min(MAX_POINTS) };
        self.points.extend(route.points[..kept].iter().map(Bend::of));
        self.links.extend(route.points[..kept].windows(2).filter_map(|leg| Passage::between(&leg[0], &leg[1])));
        (self.origin, self.end) = (from, route.points.last().map_or(from, |end| end.position.into()));
        self.measure();
        self.rest = (kept < route.points.len()).then(|| (route.outcome.length - self.length).max(0.0));
    }

    /// Leaves the first point behind.
    pub fn pass(&mut self) {
        self.origin = self.points.remove(0).at;
        let Some(next) = self.points.first_mut() else { return };
        if next.kind == Kind::LinkExit {
            next.kind = Kind::Waypoint;
            self.links.remove(0);
        }
        let leg = self.origin.distance(next.at);
        self.length = if self.points.len() == 1 { 0.0 } else { (self.length - leg).max(0.0) };
    }

    /// Passes the points that a body has reached, or no longer needs, with steps of this length. Returns how far it was
    /// from the farthest of them.
    #[inline]
    pub fn advance(&mut self, body: &Body, step: f32) -> f32 {
        let (scale, mut farthest) = (body.scale(), 0.0_f32);
        let reached = step.min(0.5 * body.radius).max(0.0125 * scale) + 4.0 * position_epsilon(body.at) as f32;
        while let [point, next, ..] = self.points[..]
            && next.kind != Kind::LinkExit
        {
            let way = body.way_to(point.at.as_dvec3());
            let distance = way.length();
            let is_passed = distance <= reached || {
                let [inward, outward] = [point.at - self.origin, next.at - point.at].map(|leg| body.space.flat(leg));
                // From the next leg's line toward the inside of the turn, where the obstacle is.
                let inside = outward * inward.dot(outward) - inward * outward.length_squared();
                let is_straight = || {
                    inside.length_squared()
                        <= 1e-6 * inward.length_squared() * outward.length_squared() * outward.length_squared()
                };
                match point.kind {
                    Kind::Corner if is_straight() => {
                        inward.dot(outward) >= 0.0 && (distance < 10.0 * scale || way.dot(outward) < 0.0)
                    }
                    Kind::Corner => way.dot(inside) >= 0.0,
                    _ => distance < 2.0 * scale && way.dot(inward) < 0.0 && way.dot(outward) < 0.0,
                }
            };
            if !is_passed {
                break;
            }
            farthest = farthest.max(distance);
            self.pass();
        }
        farthest
    }

    /// The ends of each leg that is no link, with its index and the length before it. The first begins at `from`.
    pub fn legs(&self, from: Vec3) -> impl Iterator<Item = (usize, [Vec3; 2], f32)> {
        let legs = self.points.iter().enumerate().scan((from, 0.0), |(last, gone), (index, point)| {
            let leg = (index, [*last, point.at], *gone);
            (*gone, *last) = (*gone + last.distance(point.at), point.at);
            Some(leg)
        });
        legs.filter(|&(index, ..)| self.points[index].kind != Kind::LinkExit)
    }

    /// The place on the current leg that is abreast of a point.
    pub fn abreast(&self, point: Vec3) -> Vec3 {
        let leg = self.points[0].at - self.origin;
        self.origin + leg * ((point - self.origin).dot(leg) / leg.length_squared().max(1e-12)).clamp(0.0, 1.0)
    }

    /// The place this far on from `from`, or before that a link's mouth or the last point.
    pub fn station(&self, from: Vec3, distance: f32) -> Station {
        let mut station = Station { at: from, leg: 0 };
        for (count, (leg, [a, b], gone)) in self.legs(from).enumerate() {
            if leg != count {
                break;
            } else if gone + a.distance(b) > distance {
                return Station { at: a.move_towards(b, (distance - gone).max(0.0)), leg };
            }
            station = Station { at: b, leg };
        }
        station
    }

    /// Replaces what lies before `to` by a way from `from` through these points.
    pub fn rejoin(&mut self, from: Vec3, via: &[Bend], to: Station) {
        let joint = (to.at != { self.points[to.leg].at }).then_some(Bend { at: to.at, kind: Kind::Joint });
        let count = via.len() + usize::from(joint.is_some());
        self.points.drain(..to.leg);
        while self.points.len() + count > self.points.capacity()
            && let [.., before, last] = self.points[..]
        {
            self.links.truncate(self.links.len() - usize::from(last.kind == Kind::LinkExit));
            self.rest = Some(self.rest.unwrap_or(0.0) + before.at.distance(last.at));
            self.points.pop();
        }
        self.points.extend(via.iter().copied().chain(joint));
        self.points.rotate_right(count);
        self.origin = from;
        self.measure();
    }

    /// Ends it at a point that is in sight of the last of the first `kept`. False if there is no room.
    pub fn end_at(&mut self, kept: usize, end: Vec3) -> bool {
        if kept == self.points.capacity() {
            return false;
        } else if kept == self.points.len() {
            self.points[kept - 1].kind = Kind::Joint;
        }
        self.points.truncate(kept);
        self.points.push(Bend { at: end, kind: Kind::Joint });
        self.end = end;
        self.measure();
        true
    }

    /// Adds a route from its end that has no link. False if there is no room.
    pub fn extend(&mut self, route: &Route) -> bool {
        let ([_, new @ ..], Some(end)) = (&route.points[..], route.points.last()) else { return false };
        self.end = end.position.into();
        if let Some(rest) = &mut self.rest {
            *rest += route.outcome.length;
            return true;
        }
        let count = self.points.len();
        let has_room = count + new.len() <= self.points.capacity();
        if has_room {
            self.points[count - 1].kind = Kind::Joint;
            self.points.extend(new.iter().map(Bend::of));
            self.measure();
        }
        has_room
    }

    /// Moves all of it, as a floor does.
    pub fn carry(&mut self, motion: impl Fn(DVec3) -> DVec3) {
        let carry = |at: Vec3| motion(at.as_dvec3()).as_vec3();
        self.points.iter_mut().for_each(|point| point.at = carry(point.at));
        (self.origin, self.end) = (carry(self.origin), carry(self.end));
    }

    fn measure(&mut self) {
        self.length = self.points.windows(2).map(|leg| leg[0].at.distance(leg[1].at)).sum();
    }
}
