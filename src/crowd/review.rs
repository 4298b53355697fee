//! Keeps a route within 5% of the shortest, with as few searches as can be.
//!
//! An agent holds a lower bound on the shortest route: the straight line, or its last search less what it and its goal
//! have moved since, unless an edit may have opened a way. While its corridor is near that, it is only mended.

use glam::{DVec3, Vec3};

use super::agent::Agent;
use super::level::{Asker, Level};
use super::tick::Context;
use crate::api::agent::{AgentState, Goal};
use crate::api::answer::{Outcome, Status};
use crate::planner::{PathExtent, Request, Target};

/// The seconds between reviews, which leaves some of half a second for the queue.
pub const PERIOD: f64 = 0.45;
const TOLERANCE: f32 = 1.05;
/// A goal that has moved less than this has not moved.
const STILL: f64 = 1e-3;

/// How soon a search is wanted.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// A whole new route.
    Now,
    /// A way back to the corridor.
    Lost,
    #[default]
    Routine,
}

#[derive(Default)]
pub struct Plan {
    pub urgency: Urgency,
    /// When the next review is due.
    pub due: f64,
    /// The tick of the last one.
    reviewed: u64,
    pub outcome: Outcome,
    /// Where the goal was then.
    pub aimed_at: DVec3,
    /// No route from where the agent was then to there cost less.
    bound: f32,
    pub travelled: f32,
    /// What the route costs beyond its length, and how long it was then.
    toll: f32,
    tolled_length: f32,
    /// How far it has left the line that it knew to be clear.
    pub strayed: f32,
    pub next_look: f32,
    uses_lone_waypoints: bool,
    pub is_goal_off: bool,
    /// It has been put on its surface since it was last warped.
    pub is_placed: bool,
    /// The id of the obstacle that the goal lies on.
    pub goal_floor: Option<u64>,
    /// The goal was given since the last tick, so it is where the floor is now.
    pub is_goal_fresh: bool,
}

impl Plan {
    pub fn reset(&mut self) {
        *self = Self { urgency: Urgency::Now, is_placed: self.is_placed, ..Self::default() };
    }

    pub fn hasten(&mut self, urgency: Urgency) {
        self.urgency = self.urgency.min(urgency);
    }

    #[inline]
    pub fn stray(&mut self, distance: f32) {
        self.strayed += distance;
    }
}

impl Agent {
    /// How far the end of its route has moved with its goal.
    #[inline]
    pub fn drift(&self) -> Vec3 {
        let follows =
            self.plan.outcome.status == Status::Found && !self.plan.outcome.goal_moved && self.traits.has_sight;
        if follows { self.body.space.flat((self.aim - self.plan.aimed_at).as_vec3()) } else { Vec3::ZERO }
    }

    /// Whether its route is still of use for a goal at this point.
    #[inline]
    pub fn is_small_drift(&self, aim: DVec3) -> bool {
        let most = (10.0 * self.body.scale()).max(4.0).max(0.1 * self.body.remaining);
        aim.distance_squared(self.plan.aimed_at) <= f64::from(most * most)
    }

    /// Finds where its goal is now.
    #[inline]
    pub fn track_goal(&mut self, context: &Context<impl Level>) {
        match self.goal {
            None => return,
            Some(Goal::Point(_)) => {}
            Some(Goal::Waypoint(id)) => {
                let Some((_, at, is_on)) = context.level.waypoint(id) else { return self.lose_target() };
                if is_on == self.plan.is_goal_off {
                    self.restart();
                }
                (self.aim, self.plan.is_goal_off) = (at, !is_on);
            }
            Some(Goal::Agent(id)) => {
                let Some(slot) = context.ids.slot(id.to_bits()) else { return self.lose_target() };
                self.aim = context.bodies[slot as usize].at;
            }
        }
        if !self.is_small_drift(self.aim) {
            self.plan.hasten(Urgency::Now);
        }
    }

    /// From 0 to 1. Agents with one goal have the same, so they search in one tick and share the planner's caches.
    pub fn phase(&self, level: &impl Level) -> f64 {
        let key = match self.goal {
            Some(Goal::Waypoint(id)) => level.waypoint(id).map_or(0, |waypoint| waypoint.0),
            Some(Goal::Agent(_)) => !self.body.quarry,
            _ => (self.aim / 8.0)
                .as_ivec3()
                .to_array()
                .iter()
                .fold(0_u32, |key, &part| key.wrapping_mul(8191).wrapping_add(part as u32)),
        };
        f64::from(key.wrapping_mul(0x9e37_79b9)) / (f64::from(u32::MAX) + 1.0)
    }

    /// Whether it has a route to keep true.
    #[inline]
    pub fn is_reviewed(&self) -> bool {
        self.goal.is_some()
            && self.stranded.is_none()
            && self.crossing.is_none()
            && (self.state != AgentState::Arrived || self.plan.outcome.goal_moved)
    }

    /// Whether anything has happened that could make another route better.
    pub fn is_outdated(&self, context: &Context<impl Level>) -> bool {
        let is_under_way = self.state == AgentState::Moving;
        self.has_goal_moved()
            || self.has_network_changed(context)
            || context.log.last_obstacle > self.plan.reviewed
            || is_under_way && !self.traits.turns_anywhere && self.traits.has_sight && !self.traits.is_greedy
            || is_under_way && self.corridor.rest.is_some() && self.corridor.points().len() < 12
            || is_under_way
                && self.remaining() > TOLERANCE * (self.plan.bound - self.plan.travelled) + self.body.scale()
    }

    pub fn schedule_review(&mut self, context: &Context<impl Level>) {
        let phase = self.phase(context.level);
        self.plan.due = ((context.clock / PERIOD - phase).floor() + 1.0 + phase) * PERIOD;
    }

    pub fn review(&mut self, context: &Context<impl Level>, asker: &mut impl Asker) {
        let urgency = std::mem::take(&mut self.plan.urgency);
        let is_due = context.clock >= self.plan.due || context.is_small;
        let is_mended = urgency != Urgency::Now
            && self.state == AgentState::Moving
            && (urgency != Urgency::Lost || self.traits.turns_anywhere && self.find_way_back(asker))
            && (!is_due || self.mend(context, asker));
        if !is_mended {
            self.search(context, asker);
        }
        if is_due || !is_mended {
            (self.plan.reviewed, self.plan.aimed_at, self.plan.travelled) = (context.tick, self.aim, 0.0);
            self.schedule_review(context);
        }
    }

    /// Of the rest of its route, if that is this long. Between reviews, what areas add is taken to be paid off evenly.
    pub fn cost_of(&self, length: f32) -> f32 {
        let part = if self.corridor.has_links() { 1.0 } else { (length / self.plan.tolled_length).min(1.0) };
        (length + part * self.plan.toll).max(0.0)
    }

    fn remaining(&self) -> f32 {
        self.corner().map_or(0.0, |corner| self.body.at.distance(corner) as f32 + self.corridor.beyond())
    }

    pub fn has_goal_moved(&self) -> bool {
        self.aim.distance_squared(self.plan.aimed_at) > STILL * STILL
    }

    fn has_network_changed(&self, context: &Context<impl Level>) -> bool {
        context.log.last_link > self.plan.reviewed
            || self.plan.uses_lone_waypoints && context.log.last_waypoint > self.plan.reviewed
    }

    fn search(&mut self, context: &Context<impl Level>, asker: &mut impl Asker) {
        let waypoint = if let Some(Goal::Waypoint(id)) = self.goal { context.level.waypoint(id) } else { None };
        let to = waypoint.map_or(Target::Point(self.aim), |waypoint| Target::Waypoint(waypoint.0));
        let request = Request { from: Target::Point(self.body.at), to, partial: true, extent: PathExtent::Whole };
        let (route, old) = (asker.route(self.options.profile, &request), (self.corridor.end, self.plan.outcome.status));
        self.corridor.set(self.body.at.as_vec3(), route, self.traits.is_greedy);
        let Outcome { status, length, cost, .. } = route.outcome;
        (self.plan.outcome, self.plan.aimed_at) = (route.outcome, self.aim);
        (self.plan.bound, self.plan.toll, self.plan.tolled_length, self.plan.strayed) =
            (cost, cost - length, length, 0.0);
        self.plan.uses_lone_waypoints = asker.ask(self.options.profile, |query| query.uses_lone_waypoints());
        let is_on_floor = matches!(self.goal, Some(Goal::Point(_))) && status == Status::Found;
        self.plan.goal_floor = is_on_floor
            .then(|| context.level.casts(self.options.profile).floor(self.corridor.end.as_dvec3()))
            .flatten();
        self.corridor.advance(&self.body, 0.0);
        // One that has come to rest stays so, unless there is something new to try.
        let is_as_before = status == old.1
            && self.corridor.end.distance(old.0) < 0.1 * self.body.scale()
            && self.remaining() > self.body.remaining - 4.0 * self.body.scale();
        if status == Status::None {
            self.arrival.leave();
            self.state = AgentState::NoRoute;
        } else if !(is_as_before
            && matches!(self.state, AgentState::Arrived | AgentState::NoRoute)
            && self.arrival.is_at_rest())
        {
            self.go();
        }
    }

    /// Brings the corridor up to date by sight and by short searches. False if a whole new route is needed.
    fn mend(&mut self, context: &Context<impl Level>, asker: &mut impl Asker) -> bool {
        let (log, Plan { reviewed, outcome, .. }) = (context.log, &self.plan);
        let (edits, is_edited) = ((*reviewed, self.traits.kinds[0]), log.last_obstacle > *reviewed);
        if self.traits.is_greedy && !self.has_goal_moved() {
            return log.last_link <= *reviewed && self.is_clear(asker);
        } else if context.is_small
            || !self.traits.turns_anywhere
            || outcome.status != Status::Found
            || outcome.goal_moved && (!self.has_goal_moved() || self.body.remaining < 20.0 * self.body.scale())
            || self.plan.toll.abs() > 1e-3 * self.plan.bound
                && (self.corridor.rest.is_some() || asker.ask(self.options.profile, |query| query.prices_waypoints()))
            || self.corridor.has_links()
            || self.corridor.rest.is_some() && (is_edited || self.corridor.points().len() < 12)
            || self.has_network_changed(context)
            || !log.remembers(*reviewed)
        {
            return false;
        }
        let (drift, end) =
            (self.aim.distance(self.plan.aimed_at) as f32, self.corridor.end.as_dvec3() + self.drift().as_dvec3());
        let (mut bound, at) = (self.plan.bound - self.plan.travelled - drift, self.body.at);
        let has_shortcuts = asker.ask(self.options.profile, |query| query.has_shortcuts());
        let straight = |end: DVec3| if has_shortcuts { 0.0 } else { at.distance(end) as f32 };
        if has_shortcuts && is_edited {
            bound = 0.0;
        } else if !has_shortcuts && bound > straight(end) {
            bound = log.shortest_via(&self.body, end, edits, bound.into()) as f32;
        }
        bound = bound.max(straight(end));
        if self.remaining() + self.plan.toll.min(0.0) - drift > TOLERANCE * bound {
            return false;
        } else if self.has_goal_moved() {
            // Where the goal has passed into or through a wall, the end has gone farther than it has.
            let Some(way) = self.follow_goal(asker) else { return false };
            bound = (bound - (way - drift).max(0.0)).max(straight(self.corridor.end.as_dvec3()));
        }
        self.plan.bound = bound;
        // Another side of what its goal is in may be much nearer now.
        if self.traits.is_walker && self.plan.outcome.goal_moved {
            return false;
        }
        let detours = if is_edited { self.detours(context, edits, asker) } else { Some(0.0) };
        self.plan.aimed_at = self.aim;
        let legs = || self.corridor.legs(self.body.at.as_vec3()).map(|(_, leg, _)| leg.map(|end| end.as_dvec3()));
        let toll = asker.ask(self.options.profile, |query| legs().map(|leg| query.toll(leg)).sum::<f64>()) as f32;
        (self.plan.toll, self.plan.tolled_length) = (if toll.is_finite() { toll } else { 0.0 }, self.remaining());
        detours.is_some_and(|detours| self.remaining() + detours + toll <= TOLERANCE * bound)
    }
}
