//! How an agent's neighbours bend and limit its velocity.
//!
//! It sidesteps those that it would soon hit, the more the sooner (after Karamouzas, Skinner and Guy's time to
//! collision), and keeps a headway to those that it is close to (after Tordeux, Chraibi and Seyfried's collision-free
//! speed model). Only one that goes first may press on another, and it lets up as they overlap, so no pressure builds.

use glam::Vec3;

use super::agent::Agent;
use super::body::{Body, Role};
use super::neighbours::MAX_NEIGHBOURS;
use crate::base::NONE;

/// The seconds that it looks ahead.
const HORIZON: f32 = 1.5;
/// The room that it tries to pass with, as a part of the two radii.
const BERTH: f32 = 0.25;
/// Two that meet head on both bear right, unless they are already this far to the left, in the same measure.
const KEEP_RIGHT: f32 = 0.4;
/// For each that comes toward it after the first, it bears right by this part of its speed, up to this part.
const LANE: (f32, f32) = (0.3, 0.8);
/// How much of what the one in front has coming it takes for its own.
const HEARSAY: f32 = 0.95;
/// It closes a gap in no less than this many seconds.
const HEADWAY: f32 = 0.15;
/// It presses at this part of its speed, and not at all once the overlap is this part of the two radii.
const PRESS: (f32, f32) = (0.65, 0.04);
/// A step that lasts longer than this presses no deeper, or it would overshoot that overlap.
const PRESS_TIME: f32 = 1.0 / 60.0;
/// Two touch when their gap is less than this part of their radii.
pub const TOUCH: f32 = 0.12;

/// What an agent's neighbours mean to it in one step.
pub struct Company {
    /// The change of velocity that would pass them all.
    pub sidestep: Vec3,
    /// Toward each that is close, and the highest speed in that direction.
    limits: [(Vec3, f32); MAX_NEIGHBOURS],
    limit_count: usize,
    /// A bit for each neighbour that it may touch in this step.
    pub contacts: u16,
    /// The slot of one that it touches, who has settled between it and a place that both want, or `NONE`.
    pub packmate: u32,
    /// Likewise of one that it touches ahead, who is going nowhere.
    pub blocker: u32,
    /// Away from those that it touches, where each is in the other's way and has been for long.
    pub way_aside: Vec3,
    /// One that is going somewhere is close.
    pub has_traffic: bool,
    /// And so is one that has settled at the place that it wants.
    pub has_rivals: bool,
    /// How many ahead are coming its way.
    pub oncoming: f32,
}

impl Company {
    /// The sum of the directions to those that are close.
    pub fn throng(&self) -> Vec3 {
        self.limits[..self.limit_count].iter().map(|limit| limit.0).sum()
    }

    /// Slides a velocity along those that it would come too close to.
    #[inline]
    pub fn limit(&self, mut velocity: Vec3) -> Vec3 {
        for _ in 0..3 {
            let before = velocity;
            for &(toward, most) in &self.limits[..self.limit_count] {
                velocity -= toward * (velocity.dot(toward) - most).max(0.0);
            }
            if velocity == before {
                break;
            }
        }
        velocity
    }
}

impl Agent {
    /// `preferred` is its velocity if it were alone, and `span` the seconds of the step.
    #[inline]
    pub fn survey(&self, preferred: Vec3, span: f32, bodies: &[Body]) -> Company {
        let mut company = Company {
            sidestep: Vec3::ZERO,
            limits: [(Vec3::ZERO, 0.0); MAX_NEIGHBOURS],
            limit_count: 0,
            contacts: 0,
            packmate: NONE,
            blocker: NONE,
            way_aside: Vec3::ZERO,
            has_traffic: false,
            has_rivals: false,
            oncoming: 0.0,
        };
        let (me, speed, headway) = (&self.body, self.options.speed, HEADWAY.max(2.0 * span));
        let mut heard = 0.0;
        let (is_going, wants_to_move) = (me.role == Role::Going, preferred != Vec3::ZERO);
        for (index, other) in self.neighbours.slots().iter().map(|&slot| &bodies[slot as usize]).enumerate() {
            let Some(offset) = me.offset_to(other) else { continue };
            let (distance, radii) = (offset.length(), me.radius + other.radius);
            let gap = distance - radii;
            company.contacts |= u16::from(gap < 2.0 * self.step.limit) << index;
            if me.ignores(other) || distance < 1e-6 {
                continue;
            }
            company.has_traffic |= other.role == Role::Going && gap < radii;
            let shares_goal = me.space.flat(other.end - me.end).length_squared() < radii * radii;
            let is_rival = other.slot == me.quarry
                || other.role == Role::Settled && shares_goal
                || other.role == Role::Standing
                    && other.stands_firm(me)
                    && other.way_to(me.end.as_dvec3()).length_squared() < radii * radii;
            company.has_rivals |= is_rival && gap < radii;
            // Dodging left and right before one who stands could go on for ever.
            let goes_through = other.role != Role::Going && self.arrival.is_held_up() && !other.stands_firm(me);
            // If all who want one place made way for each other, they would mill round it.
            let claims_goal = shares_goal && other.role == Role::Going && me.remaining < other.remaining.min(radii);
            if is_going && !is_rival && !goes_through && !claims_goal {
                company.sidestep += self.sidestep(preferred, other, (offset, distance));
            }
            if is_going && other.role == Role::Going && offset.dot(me.heading) > 0.0 {
                let alignment = me.heading.dot(other.heading);
                company.oncoming += f32::from(alignment < -0.5 && !shares_goal);
                heard = if alignment > 0.5 { other.oncoming.max(heard) } else { heard };
            }
            if gap > speed * headway + TOUCH * radii {
                continue;
            }
            let toward = offset / distance;
            if self.arrival.is_jammed()
                && gap < TOUCH * radii
                && other.role == Role::Going
                && other.heading.dot(toward) < 0.0
                && me.heading.dot(toward) > 0.0
            {
                company.way_aside -= toward;
            }
            if gap < TOUCH * radii && wants_to_move && toward.dot(preferred) > 0.0 {
                if is_rival && (company.packmate != me.quarry || company.packmate == NONE) {
                    company.packmate = other.slot;
                } else if matches!(other.role, Role::Standing | Role::Settled) {
                    company.blocker = other.slot;
                }
            }
            let presses = is_going
                && !is_rival
                && !self.arrival.is_joining()
                && !other.stands_firm(me)
                && (me.precedes(other, offset) || other.role != Role::Going && self.arrival.is_impatient);
            let mut most = other.velocity.dot(toward).max(0.0) + gap.max(0.0) / headway;
            if presses {
                let hardest = PRESS.0 * speed * (PRESS_TIME / span).min(1.0);
                let pressing = hardest * (1.0 + gap / (PRESS.1 * radii)).clamp(0.0, 1.0);
                most = if gap < 0.0 { pressing } else { most.max(pressing) };
            } else if gap < 0.0 {
                most *= (1.0 + gap / (PRESS.1 * radii)).max(0.0);
            }
            company.limits[company.limit_count] = (toward, most);
            company.limit_count += 1;
        }
        // Against a stream it keeps right before it must, so that lanes form.
        company.oncoming = company.oncoming.max(heard * HEARSAY);
        if company.oncoming > 1.0 {
            company.sidestep +=
                me.space.right_of(preferred) * (preferred.length() * (LANE.0 * (company.oncoming - 1.0)).min(LANE.1));
        }
        company
    }

    #[inline]
    fn sidestep(&self, preferred: Vec3, other: &Body, (offset, distance): (Vec3, f32)) -> Vec3 {
        let (me, radii) = (&self.body, self.body.radius + other.radius);
        let closing = preferred - me.space.flat(other.velocity);
        let (approach, squared) = (offset.dot(closing), closing.length_squared());
        if approach <= 0.0 || squared < 1e-6 {
            return Vec3::ZERO;
        }
        let (berth, closing_speed) = (radii * (1.0 + BERTH), squared.sqrt());
        let (miss, time) = (offset - closing * (approach / squared), (distance - radii).max(0.0) / closing_speed);
        let is_past_goal = other.role != Role::Going && distance - radii > me.remaining;
        if time > HORIZON || miss.length_squared() >= berth * berth || is_past_goal {
            return Vec3::ZERO;
        }
        let is_opposed = other.role == Role::Going && me.heading.dot(other.heading) < -0.5;
        let bias = me.space.right_of(closing) * (radii * if is_opposed { KEEP_RIGHT } else { 0.02 });
        let away = (bias - miss).normalize_or_zero();
        let share = if other.role == Role::Going && !other.stands_firm(me) && other.priority >= me.priority {
            if other.priority > me.priority { 0.3 } else { 0.8 }
        } else {
            1.0
        };
        away * (share * (berth + miss.dot(away)) * (1.0 - time / HORIZON) / (approach / squared).max(0.25))
    }
}
