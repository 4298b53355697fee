//! Coming to rest: at the goal, in the pack round it, or behind something that will not move. And setting off again.

use glam::Vec3;

use super::agent::Agent;
use super::avoidance::{Company, TOUCH};
use super::berth::Berth;
use super::body::Role;
use super::level::{Asker, Level};
use super::pack::{Member, Pack, Packs, Place};
use super::review::Urgency;
use super::steering::Course;
use super::tick::Context;
use crate::api::agent::{AgentState, Goal};
use crate::api::answer::{Reason, Status};
use crate::base::NONE;
use crate::base::geometry::position_epsilon;

/// How near counts as there, and how far it or its goal must then move for it to go again.
const NEAR: f32 = 0.01;
const FAR: f32 = 0.05;
/// The part of a pack's area that is its core. Those who are stopped farther out go round, or it would grow on one side.
const CORE: f32 = 0.5;
/// A pack of less than this many of its own size is all core.
const FEW: f32 = 3.5;
/// The seconds without progress after which it joins a pack that it touches, and after which it gives up.
const JOIN_TIME: f32 = 0.25;
const GIVE_UP_TIME: f32 = 5.0;
/// And after which it presses on any who stand in its way, whatever their priority and size.
const PATIENCE: f32 = 1.0;
/// The seconds that it may spend going round a pack.
const CIRCLING_TIME: f32 = 2.0;
/// The seconds that it may spend sliding into a notch of the pack.
const SLIDE_TIME: f32 = 1.0;
/// Those on their way can wedge each other between walls, as an arch. After these seconds with no progress, one backs
/// out for this part of the time that it has lost, up to this many seconds.
const JAM_TIME: f32 = 3.0;
const RETREAT: (f32, f32) = (0.2, 2.0);
/// Pushed this many radii from where it came to rest, it is on its way again.
const DISPLACED: f32 = 8.0;

#[derive(Default)]
pub struct Arrival {
    /// The seconds since it last gained half a radius, and its gain since.
    stalled: f32,
    gained: f32,
    /// How many of them it has spent against what will not move, and not in traffic.
    stuck: f32,
    /// Its patience ran out against the one that it still touches.
    pub is_impatient: bool,
    /// The seconds since it met the pack.
    circled: f32,
    /// And for which it has all but stood still.
    wedged: f32,
    /// And for which it has yet to back out of an arch.
    retreat: f32,
    /// It has settled, was pushed aside, and is stepping back.
    pub is_returning: bool,
    /// Which way it goes round a pack: 1, -1, or 0 before it has met one.
    side: f32,
    pub berth: Berth,
    /// The one that it came to rest against.
    support: Option<u32>,
    /// Where it came to rest, and where its goal was then.
    pub place: Vec3,
    pub aim: Vec3,
    pack: Option<Member>,
    counted: Option<Member>,
}

impl Arrival {
    pub fn leave(&mut self) {
        *self = Self { counted: self.counted, ..Self::default() };
    }

    #[inline]
    pub fn count_in(&mut self, packs: &mut Packs) {
        packs.update(&mut self.counted, self.pack);
    }

    /// Its way round the pack counts as progress, and it keeps to that side.
    pub fn note_detour(&mut self, side: f32, is_free: bool) {
        self.side = side;
        if is_free {
            self.stalled = 0.0;
        }
    }

    pub fn stands_alone(&self) -> bool {
        self.support.is_none()
    }

    pub fn is_held_up(&self) -> bool {
        self.is_impatient || self.stalled > PATIENCE
    }

    #[inline]
    pub fn is_jammed(&self) -> bool {
        self.stalled > JAM_TIME
    }

    #[inline]
    pub fn is_backing_out(&self) -> bool {
        self.retreat > 0.0
    }

    /// It is looking for a place in a pack, where pressing would only knock the others about.
    pub fn is_joining(&self) -> bool {
        self.circled > 0.0 && !self.is_impatient
    }

    pub fn is_at_rest(&self) -> bool {
        self.pack.is_some()
    }
}

impl Agent {
    /// Only the goal itself is stopped short of.
    #[inline]
    pub fn stopping_distance(&self) -> f32 {
        if self.plan.outcome.status == Status::Found { self.options.stopping_distance } else { 0.0 }
    }

    /// Follows the corridor that it has.
    pub fn go(&mut self) {
        if self.state != AgentState::Moving {
            self.arrival.leave();
        }
        (self.state, self.halted) = (AgentState::Moving, None);
    }

    /// The same, after a rest in which the corridor was not kept.
    pub fn set_off(&mut self) {
        self.go();
        self.plan.stray(self.body.scale());
        self.plan.hasten(if self.corridor.points().is_empty() { Urgency::Now } else { Urgency::Lost });
    }

    /// Notes the progress of a move.
    #[inline]
    pub fn note_progress(&mut self, displacement: Vec3) {
        let (arrival, scale) = (&mut self.arrival, self.body.scale());
        arrival.gained = (arrival.gained + displacement.dot(self.body.heading)).max(-4.0 * scale);
        if arrival.gained > (0.5 * scale).min(0.1 * self.options.speed) {
            (arrival.gained, arrival.stalled) = (0.0, 0.0);
        }
    }

    /// For one that has settled: whether it has reason to move. If so, it has set off or is stepping back.
    pub fn stirs(&mut self, context: &Context<impl Level>) -> bool {
        if !self.arrival.is_at_rest() {
            return false;
        }
        let (scale, at) = (self.body.scale(), self.body.at.as_vec3());
        let (moved, pushed) =
            (self.aim.as_vec3() - self.arrival.aim, self.body.space.flat(at - self.arrival.place).length());
        let is_lifted = moved.length() > self.body.extent[1].max(scale) && self.traits.is_walker;
        let (moved, room) = (
            self.body.space.flat(moved).length(),
            self.corner().map_or(0.0, |corner| self.remaining_from(corner)) - self.stopping_distance(),
        );
        let is_left_behind = match self.arrival.support {
            // The review of its route says whether it can get nearer.
            _ if self.plan.outcome.status != Status::Found => false,
            _ if self.plan.outcome.goal_moved => moved > scale,
            None => moved > NEAR && room > FAR || moved > 2.0 * scale + self.stopping_distance() || is_lifted,
            Some(_) => moved > scale,
        };
        let has_room = self.arrival.support.is_some_and(|slot| {
            let (other, is_quarry) = (&context.bodies[slot as usize], slot == self.body.quarry);
            let gap = self.body.offset_to(other).map_or(f32::INFINITY, |offset| offset.length() - other.radius - scale);
            gap > if is_quarry {
                0.5
            } else if other.role == Role::Going {
                1.0
            } else {
                3.0
            } * scale
        });
        if is_left_behind || has_room && room > FAR || pushed > DISPLACED * scale && room > FAR {
            let is_moving_up = !is_left_behind && self.arrival.support.is_some();
            self.set_off();
            // It has been round the pack already.
            (self.arrival.circled, self.arrival.berth) =
                if is_moving_up { (CIRCLING_TIME, Berth::FORGONE) } else { Default::default() };
            return true;
        }
        if self.arrival.support.is_none() && pushed > FAR && room > FAR && !self.arrival.is_returning {
            (self.arrival.is_returning, self.arrival.stalled) = (true, 0.0);
        }
        self.arrival.is_returning
    }

    /// Whether it stops here, for good or to let others by.
    #[inline]
    pub fn settle_down(
        &mut self,
        course: &Course,
        company: &Company,
        seconds: f32,
        context: &Context<impl Level>,
        asker: &mut impl Asker,
    ) -> bool {
        let (is_returning, scale) = (self.arrival.is_returning, self.body.scale());
        if is_returning && company.has_traffic {
            return true;
        }
        if self.step.wants_link || self.options.speed == 0.0 {
            self.arrival.stalled = 0.0;
        }
        self.arrival.stalled += seconds;
        self.arrival.is_impatient =
            company.blocker != NONE && (self.arrival.is_impatient || self.arrival.stalled > PATIENCE);
        let is_held_up = company.blocker != NONE || !company.has_traffic;
        self.arrival.stuck =
            (self.arrival.stuck + if is_held_up { seconds } else { -seconds }).clamp(0.0, self.arrival.stalled);
        let is_slow = self.body.velocity.length() < 0.1 * self.options.speed;
        let is_standing = is_slow || self.arrival.is_jammed() && !company.has_rivals;
        self.arrival.retreat = (self.arrival.retreat - seconds).max(0.0);
        self.arrival.wedged =
            if is_standing && !self.arrival.is_backing_out() { self.arrival.wedged + seconds } else { 0.0 };
        // Either may be the one with room behind it, so they take turns by lot, as in a randomised backoff.
        let lot = || (self.body.slot ^ (self.arrival.stalled as u32) << 12).wrapping_mul(0x9e37_79b9) >> 30 == 0;
        if company.way_aside != Vec3::ZERO && self.arrival.wedged > PATIENCE && lot() {
            (self.arrival.wedged, self.arrival.retreat) = (0.0, (RETREAT.0 * self.arrival.stalled).min(RETREAT.1));
        }
        if company.has_rivals {
            // Time in the queue behind counts, or each layer of a long one would begin afresh.
            self.arrival.circled = (self.arrival.circled + seconds).max(self.arrival.stalled * 0.7);
        } else {
            self.arrival.circled = (self.arrival.circled - 0.25 * seconds).max(0.0);
        }
        let is_in_queue = context.bodies.get(company.blocker as usize).is_some_and(|blocker| blocker.is_blocked);
        let give_up_time = GIVE_UP_TIME * if is_in_queue { 0.3 } else { 1.0 };
        let (stalled, near) = (self.arrival.stalled, NEAR.min(0.25 * scale) + position_epsilon(self.body.at) as f32);
        let is_near_enough = course.room <= FAR && stalled > 0.5
            || course.room <= 0.5 * scale && stalled > 2.0 * PATIENCE && company.has_traffic;
        if course.room <= near || is_near_enough && course.room < 0.5 * self.options.speed {
            if !self.is_end_in_sight(asker) {
                self.plan.hasten(Urgency::Now);
                return false;
            }
            self.rest(None, None);
        } else if company.packmate != NONE {
            let (radius, mate) = (self.core_radius(context), &context.bodies[company.packmate as usize]);
            let is_in_place = is_returning || mate.slot == self.body.quarry || self.body.remaining <= radius;
            // It slides on until it is wedged, or the pack would grow arms.
            let overtime = self.arrival.circled - if is_in_place { 0.0 } else { CIRCLING_TIME };
            let is_wedged = self.arrival.wedged > JOIN_TIME || mate.slot == self.body.quarry;
            let sliding_time = if is_wedged { JOIN_TIME } else { SLIDE_TIME };
            if overtime
                < if stalled > JOIN_TIME {
                    sliding_time
                } else {
                    2.0 * SLIDE_TIME + CIRCLING_TIME * f32::from(is_in_place)
                }
            {
                return false;
            }
            self.rest(Some(company.packmate), mate.is_blocked.then_some(Reason::Blocked));
        } else if is_returning && stalled > 1.0 {
            if course.room > scale {
                self.set_off();
                return false;
            }
            self.rest(None, self.halted);
        } else if self.arrival.stuck > give_up_time && self.options.acceleration * stalled * stalled > 2.0 * scale {
            let blocker = context.bodies.get(company.blocker as usize);
            let is_goal_taken = (company.has_rivals
                || blocker.is_some_and(|other| other.role == Role::Settled && !other.is_blocked))
                && self.body.remaining <= self.core_radius(context);
            self.rest(blocker.map(|other| other.slot), (!is_goal_taken).then_some(Reason::Blocked));
        } else {
            return false;
        }
        true
    }

    /// Outside a pack's core, it goes round those that it meets.
    #[inline]
    pub fn way_round_pack(&mut self, course: &Course, company: &Company, context: &Context<impl Level>) -> Vec3 {
        if !company.has_rivals || self.arrival.is_returning {
            return course.direction;
        }
        if self.body.remaining <= self.core_radius(context) || self.arrival.circled > CIRCLING_TIME {
            return course.direction;
        }
        let right = self.body.space.right_of(course.direction);
        if self.arrival.side == 0.0 {
            self.arrival.side = if company.throng().dot(right) > 0.0 { -1.0 } else { 1.0 };
        }
        // Out of a notch, the way round leads outward.
        let headings =
            [0.5, 0.0, -0.5, -1.2].map(|inward| (right * self.arrival.side + course.direction * inward).normalize());
        let is_open = |heading: &Vec3| company.limit(*heading * course.speed).dot(*heading) > 0.4 * course.speed;
        headings.into_iter().find(is_open).unwrap_or(headings[0])
    }

    /// A goal may have slipped behind a wall or onto another floor since the route was made.
    fn is_end_in_sight(&self, asker: &mut impl Asker) -> bool {
        let (at, aim) = (self.body.at, self.aim);
        if !self.corridor.is_on_last_leg() {
            return true;
        }
        let rise = (f64::from(self.corridor.end.y) - at.y).abs() as f32 - 12.0 * self.body.remaining;
        if self.traits.is_walker && self.traits.has_sight && rise > self.body.extent[1] {
            return false;
        }
        self.drift() == Vec3::ZERO || asker.ask(self.options.profile, |query| query.straight_to(at, aim)).is_some()
    }

    pub fn pack(&self) -> Place {
        match self.goal {
            Some(Goal::Waypoint(id)) => id.to_bits(),
            Some(Goal::Agent(id)) => id.to_bits(),
            _ => self.body.end.as_ivec3().to_array().iter().fold(1, |key, &part| key << 21 | part as u64 & 0x1f_ffff),
        }
    }

    fn core_radius(&self, context: &Context<impl Level>) -> f32 {
        let (area, stop) = (context.packs.at(self.pack()).map_or(0.0, Pack::area), self.stopping_distance());
        // Nothing is to be gained by going round the one in the middle, or a few.
        let (radius, rings) =
            (self.body.radius, if area < FEW * self.body.radius * self.body.radius { 2.0 } else { 1.0 });
        ((stop * stop + area * CORE).sqrt() + radius).max(rings * 2.0 * (1.0 + TOUCH) * radius)
    }

    fn rest(&mut self, support: Option<u32>, halted: Option<Reason>) {
        let has_arrived = self.plan.outcome.status == Status::Found && halted.is_none();
        (self.state, self.halted) = (if has_arrived { AgentState::Arrived } else { AgentState::NoRoute }, halted);
        let member =
            Member::new(self.pack(), self.body.radius, self.body.space.plan(self.body.at - self.aim).as_vec2());
        self.arrival.leave();
        (self.arrival.support, self.arrival.pack) = (support, Some(member));
        (self.arrival.place, self.arrival.aim) = (self.body.at.as_vec3(), self.aim.as_vec3());
        self.momentum = Vec3::ZERO;
    }
}
