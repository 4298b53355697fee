//! Local repairs of a corridor: after a push, round an obstacle that has come into its way, and after a goal that moves.
//!
//! Each tries a few lines of sight before it searches, since those cost a hundredth as much.

use glam::Vec3;
use smallvec::SmallVec;

use super::agent::Agent;
use super::corridor::{Bend, Kind, Station};
use super::edit_log::reach;
use super::level::{Asker, Level};
use super::review::Urgency;
use super::tick::Context;
use crate::api::answer::{Route, Status};
use crate::base::geometry::Bounds;
use crate::planner::{Kinds, PathExtent, Request, Target};

/// The seconds between looks along the way, and how many radii ahead they reach.
const LOOK: (f32, f32) = (0.2, 10.0);
/// An obstacle within this many seconds of travel is gone round. Of one farther on, it is enough to know that it can be.
const NEAR_TIME: f32 = 1.5;
/// A repair with more points than this is no local one.
const MAX_BENDS: usize = 24;

/// The points between the ends of a way round something, and its whole length.
struct Bypass {
    bends: SmallVec<[Bend; MAX_BENDS]>,
    length: f32,
}

impl Agent {
    /// Makes sure that the way ahead is clear if it has left its line, and cuts a corner that nothing holds.
    #[inline]
    pub fn look_ahead(&mut self, seconds: f32, asker: &mut impl Asker) {
        self.plan.next_look -= seconds;
        if self.plan.next_look > 0.0 || !self.traits.has_sight {
            return;
        }
        self.plan.next_look = LOOK.0;
        let (at, scale, profile) = (self.body.at, self.body.scale(), self.options.profile);
        if let [point, next, ..] = *self.corridor.points()
            && next.kind != Kind::LinkExit
            && (point.kind == Kind::Joint
                || point.kind == Kind::Waypoint && self.body.way_to(point.at.as_dvec3()).length() < 4.0 * scale)
            && asker.ask(profile, |query| query.straight_to(at, next.at.as_dvec3())).is_some()
        {
            self.corridor.pass();
            (self.corridor.origin, self.plan.strayed) = (at.as_vec3(), 0.0);
        }
        let Some(corner) = self.corner().filter(|_| self.plan.strayed > 0.5 * scale) else { return };
        let ahead = at.move_towards(corner, (LOOK.1 * scale).into());
        if asker.ask(profile, |query| query.straight_to(at, ahead)).is_none() {
            self.plan.hasten(Urgency::Lost);
        } else if ahead == corner {
            self.plan.strayed = 0.0;
        }
    }

    /// For one that cannot see its next corner. False if it needs a whole new route.
    pub fn find_way_back(&mut self, asker: &mut impl Asker) -> bool {
        let (at, scale) = (self.body.at.as_vec3(), self.body.scale());
        let (abreast, origin) = (self.corridor.abreast(at), self.corridor.origin);
        let [far, near] = [1.5, 0.5].map(|part| self.corridor.station(abreast, part * LOOK.1 * scale));
        let aside = self.body.space.right_of(far.at - at) * scale;
        let guesses =
            [near.at, abreast, origin].into_iter().chain([2.0, -2.0].map(|side| at.midpoint(far.at) + aside * side));
        let mut guesses = guesses.filter(|via| via.distance(at) < 2.0 * LOOK.1 * scale);
        let bypass = self
            .by_sight(at, &[], far.at, asker)
            .or_else(|| guesses.find_map(|via| self.by_sight(at, &[via], far.at, asker)));
        let bypass = bypass.filter(|bypass| bypass.length < 1.1 * at.distance(far.at) + scale);
        let bypass = bypass.or_else(|| self.by_search(at, far.at, asker));
        bypass.map(|bypass| self.rejoin(&bypass, far)).is_some()
    }

    /// Whether every leg that is no link can still be taken.
    pub fn is_clear(&self, asker: &mut impl Asker) -> bool {
        self.corridor.legs(self.corridor.origin).all(|(_, [a, b], _)| self.sight(a, b, asker).is_some())
    }

    /// Moves the end of the route to where the goal is now, if that is a short way from where it was. Returns how far.
    pub fn follow_goal(&mut self, asker: &mut impl Asker) -> Option<f32> {
        let (at, old) = (self.body.at.as_vec3(), self.corridor.end);
        let Some(end) = self.sight(old, self.aim.as_vec3(), asker) else { return self.extend_by_search(asker) };
        self.plan.outcome.goal_moved = false;
        self.plan.aimed_at = self.aim;
        if let Some(rest) = &mut self.corridor.rest {
            (*rest, self.corridor.end) = (*rest + old.distance(end), end);
            return Some(old.distance(end));
        }
        // The earliest point that sees it, of those in the last few bends. An arc is tried at its first point alone.
        let (points, scale) = (self.corridor.points(), self.body.scale());
        let from = |kept: usize| kept.checked_sub(1).map_or(at, |last| points[last].at);
        let is_tried =
            |&kept: &usize| kept == 0 || kept + 3 > points.len() || from(kept).distance(from(kept - 1)) > scale;
        let (mut kept, mut misses) = (points.len(), 0);
        for fewer in (0..points.len()).rev().filter(is_tried) {
            (kept, misses) =
                if self.sight(from(fewer), end, asker).is_some() { (fewer, 0) } else { (kept, misses + 1) };
            if misses == 4 {
                break;
            }
        }
        if kept == 0 {
            self.corridor.origin = at;
        }
        self.corridor.end_at(kept, end).then_some(old.distance(end))
    }

    /// All who follow one goal ask the same, and are served by one search.
    fn extend_by_search(&mut self, asker: &mut impl Asker) -> Option<f32> {
        let route = asker.route(self.options.profile, &between(self.corridor.end, self.aim.as_vec3()));
        (self.plan.outcome.goal_moved, self.plan.aimed_at) = (route.outcome.goal_moved, self.aim);
        (is_local(route) && self.corridor.extend(route)).then_some(route.outcome.length)
    }

    /// Goes round the edited obstacles that are close ahead, and returns what those farther on would add.
    pub fn detours(
        &mut self,
        context: &Context<impl Level>,
        edits: (u64, Kinds),
        asker: &mut impl Asker,
    ) -> Option<f32> {
        let at = self.body.at.as_vec3();
        let (from, mut added, mut cleared, mut near) = (self.corridor.abreast(at), 0.0, 0.0, None);
        for (_, [a, b], gone) in self.corridor.legs(from).filter(|&(_, [a, b], _)| a != b) {
            let is_new = gone + a.distance(b) > cleared;
            let Some(bounds) = is_new.then(|| context.log.across(&self.body, [a, b], edits)).flatten() else {
                continue;
            };
            let (along, right) = (self.body.space.flat(b - a).normalize_or_zero(), self.body.space.right_of(b - a));
            let [[first, last], sides] = [along, right].map(|axis| self.extent_along(&bounds, a, axis));
            let [enters, leaves] = [first, last].map(|distance| a.move_towards(b, distance.max(0.0)));
            if self.sight(enters, leaves, asker).is_some() {
                continue;
            }
            let sides = if -sides[0] < sides[1] { sides } else { [sides[1], sides[0]] };
            let lead = 3.0 * self.body.scale() + sides[0].abs();
            let is_near = gone + first - lead < NEAR_TIME * self.options.speed;
            let start = if is_near { at } else { self.corridor.station(from, gone + first - lead).at };
            let end = self.corridor.station(from, gone + last + lead);
            if !is_near && end.at == self.corridor.end && self.is_end_covered(&bounds) {
                break;
            }
            let via = |side: f32| {
                [a + along * first, a + along * last].map(|abreast| {
                    (abreast + right * side).with_y(if self.traits.is_walker {
                        enters.y
                    } else {
                        abreast.y + right.y * side
                    })
                })
            };
            let bypass = sides.iter().find_map(|&side| self.by_sight(start, &via(side), end.at, asker));
            let is_short = |bypass: &Bypass| !is_near || bypass.length < 1.15 * start.distance(end.at);
            let bypass = bypass.filter(is_short).or_else(|| self.by_search(start, end.at, asker))?;
            cleared = gone + last + lead;
            if is_near {
                near = Some((bypass, end));
            } else {
                added += (bypass.length - start.distance(end.at)).max(0.0);
            }
        }
        if let Some((bypass, end)) = near {
            self.rejoin(&bypass, end);
        }
        Some(added)
    }

    /// Whether its goal has just been found to lie in something here, or has just left it.
    fn is_end_covered(&self, bounds: &Bounds) -> bool {
        let margin = f64::from(4.0 * self.body.scale());
        self.plan.outcome.goal_moved && bounds.distance_squared(self.corridor.end.as_dvec3()) < margin * margin
    }

    /// Between which distances from a point along an axis the body would be abreast of a box.
    fn extent_along(&self, bounds: &Bounds, from: Vec3, axis: Vec3) -> [f32; 2] {
        let middle = (bounds.centre().as_vec3() - from).dot(axis);
        let half = (bounds.half() + reach(&self.body)).as_vec3().dot(axis.abs());
        [middle - half, middle + half]
    }

    fn sight(&self, from: Vec3, to: Vec3, asker: &mut impl Asker) -> Option<Vec3> {
        asker
            .ask(self.options.profile, |query| query.straight_to(from.as_dvec3(), to.as_dvec3()))
            .map(|end| end.as_vec3())
    }

    fn by_sight(&self, mut from: Vec3, via: &[Vec3], to: Vec3, asker: &mut impl Asker) -> Option<Bypass> {
        let mut bypass = Bypass { bends: SmallVec::new(), length: 0.0 };
        for &point in via {
            let at = self.sight(from, point, asker)?;
            bypass.bends.push(Bend { at, kind: Kind::Joint });
            (bypass.length, from) = (bypass.length + from.distance(at), at);
        }
        bypass.length += from.distance(self.sight(from, to, asker)?);
        Some(bypass)
    }

    fn by_search(&self, from: Vec3, to: Vec3, asker: &mut impl Asker) -> Option<Bypass> {
        let route = asker.route(self.options.profile, &between(from, to));
        let [_, bends @ .., _] = &route.points[..] else { return None };
        (is_local(route) && !route.outcome.goal_moved)
            .then(|| Bypass { bends: bends.iter().map(Bend::of).collect(), length: route.outcome.cost })
    }

    fn rejoin(&mut self, bypass: &Bypass, to: Station) {
        self.corridor.rejoin(self.body.at.as_vec3(), &bypass.bends, to);
        self.plan.strayed = 0.0;
    }
}

fn between(from: Vec3, to: Vec3) -> Request {
    let [from, to] = [from, to].map(|end| Target::Point(end.as_dvec3()));
    Request { from, to, partial: false, extent: PathExtent::Whole }
}

fn is_local(route: &Route) -> bool {
    route.outcome.status == Status::Found
        && route.points.len() <= MAX_BENDS
        && route.points.iter().all(|point| point.link.is_none() && point.leap.is_none())
}
