//! A random place within a cost, by rejection sampling: places are drawn evenly from all that could be that near, until
//! one has a route that is cheap enough.

use glam::{DVec3, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};

use super::found;
use crate::api::answer::{Reason, Route};
use crate::api::profile::Motion;
use crate::api::question::Finding;
use crate::base::geometry::{to_f32, to_f64};
use crate::base::limits::MAX_COORDINATE;
use crate::links::Direction;
use crate::planner::{End, ProfileQuery, Target, Within};

/// After this many draws, or this many routes, the reach is halved. So a start that is shut in gets an answer too.
const MAX_DRAWS: usize = 1024;
const MAX_ROUTES: usize = 48;
/// Each of this many stacked floors is as likely as a lone one. More are, once they have been met.
const FLOORS: usize = 3;

/// Steele, Lea and Flood's SplitMix64.
struct Chance(u64);

impl Chance {
    /// From 0 to under 1.
    fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// In the ball of unit radius, along the axes that are 1.
    fn within(&mut self, axes: DVec3) -> DVec3 {
        loop {
            let offset = (2.0 * DVec3::new(self.next(), self.next(), self.next()) - 1.0) * axes;
            if offset.length_squared() <= 1.0 {
                return offset;
            }
        }
    }
}

/// A centre and a radius.
pub(super) type Ball = (DVec3, f64);

impl ProfileQuery<'_> {
    /// 1 for each axis that the agent chooses its place along.
    pub(super) fn axes(&self) -> DVec3 {
        match self.links.profile.motion {
            Motion::Fly => DVec3::ONE,
            Motion::Xz | Motion::Walk => DVec3::new(1.0, 0.0, 1.0),
            Motion::Xy => DVec3::new(1.0, 1.0, 0.0),
            Motion::Side => DVec3::X,
        }
    }

    /// Together they hold all that is within a cost: one round the start, and one round each shortcut's exit.
    pub(super) fn balls(&mut self, start: &End, max_cost: f64) -> SmallVec<[Ball; 4]> {
        let (links, rate, level) = (self.links, self.scene.least_factor(), self.scene.blockers.space.tree().bounds());
        let ball = |centre: DVec3, cost: f64| {
            let ground = ((centre - level.centre()).abs() + level.half()).xz().length();
            (
                centre,
                (cost / rate)
                    .min(if links.profile.is_walker() { ground } else { f64::MAX })
                    .min((2.0 * MAX_COORDINATE).into()),
            )
        };
        let mut balls: SmallVec<[Ball; 4]> = smallvec![ball(start.free, max_cost)];
        let is_exit = |slot: u32| {
            let mut ways_in = links.open_links(slot, Direction::Backward);
            links.waypoints[slot].factor < 1.0
                || ways_in.any(|(way, cost)| cost < rate * links.position(way.other).distance(links.position(slot)))
        };
        let mut exits = Vec::new();
        if links.has_shortcuts() && links.waypoints.usable().any(|(slot, _)| is_exit(slot)) {
            let flood =
                self.planner.costs_within(Within { start, max_cost, is_wanted: &is_exit }, &mut |slot, cost| {
                    if cost < rate * start.free.distance(links.position(slot)) {
                        exits.push((links.network.waypoints.id(slot), ball(links.position(slot), max_cost - cost)));
                    }
                });
            self.has_hit_limit |= flood.is_err();
        }
        exits.sort_unstable_by_key(|exit| exit.0);
        balls.extend(exits.into_iter().map(|exit| exit.1));
        balls
    }

    pub fn random(&mut self, from: Target, max_cost: f64, seed: u64, route: &mut Route) -> Option<Finding> {
        let (start, mut chance) = (self.start(from)?, Chance(seed));
        if !self.links.profile.sight {
            let mut reached = Vec::new();
            self.waypoints_within(from, max_cost as f32, &mut reached).ok()?;
            let choice = reached.get((chance.next() * reached.len() as f64) as usize)?;
            let slot = self.links.network.waypoints.slot(choice.waypoint.to_bits())?;
            return Some(found(self.links.position(slot), choice.cost.into()));
        }
        let (mut balls, axes, way_out) = (self.balls(&start, max_cost), self.axes(), start.given.distance(start.free));
        let size = |ball: &Ball| (0..axes.element_sum() as u32).fold(1.0, |size, _| size * ball.1);
        let (rise, mut floors) = (balls[0].1.max(max_cost / self.scene.least_factor()), FLOORS);
        while balls.iter().any(|ball| ball.1 > 1e-3) && !self.is_spent() {
            let (total, mut routes) = (balls.iter().map(size).sum::<f64>(), 0);
            for _ in 0..MAX_DRAWS {
                let mut left = chance.next() * total;
                let (centre, radius) =
                    *balls.iter().find(|ball| (left -= size(ball), left < 0.0).1).unwrap_or(&balls[0]);
                let mut point = to_f64(to_f32(centre + chance.within(axes) * radius));
                // A place that several balls hold is drawn that many times as often.
                let copies = balls.iter().filter(|ball| ((point - ball.0) * axes).length() <= ball.1).count();
                let (is_kept, floor) = (chance.next() * copies as f64 <= 1.0, chance.next());
                if self.links.profile.is_walker() {
                    let heights = self.planner.surface().floors(point, rise);
                    floors = floors.max(heights.len());
                    point.y = heights.get((floor * floors as f64) as usize).copied().unwrap_or(f64::NAN);
                }
                if is_kept
                    && point.abs().cmple(DVec3::splat(MAX_COORDINATE.into())).all()
                    && self.planner.surface().is_free(point)
                {
                    let cost = self.cost(from, Target::Point(point), route).filter(|&cost| cost <= max_cost);
                    if let Some(cost) = cost.filter(|_| !route.outcome.goal_moved) {
                        return Some(found(point, cost));
                    }
                    routes = if route.outcome.reason == Some(Reason::SearchLimit) { MAX_ROUTES } else { routes + 1 };
                }
                if self.planner.surface().is_void() {
                    return None;
                } else if routes == MAX_ROUTES || self.is_spent() {
                    break;
                }
            }
            balls.iter_mut().for_each(|ball| ball.1 *= 0.5);
        }
        (way_out <= max_cost).then(|| found(start.free, way_out))
    }
}
