//! One agent's state, and the host's orders to it. The other files of this folder each add one part of its tick.

use glam::{DVec3, Vec3};

use super::arrival::Arrival;
use super::body::{Body, Role};
use super::corridor::Corridor;
use super::crossing::Crossing;
use super::neighbours::Neighbours;
use super::review::{Plan, Urgency};
use super::steering::Step;
use super::walls::{Fence, Walls};
use crate::api::agent::{AgentOptions, AgentSnapshot, AgentState, Goal};
use crate::api::answer::{Outcome, Reason};
use crate::api::profile::{Profile, Strategy};
use crate::base::NONE;
use crate::base::geometry::{to_f32, to_f64};
use crate::planner::Kinds;

/// A host's body that is this far from where it should be has been teleported.
const TELEPORT: f64 = 2.0;

/// What it needs of its profile on every tick.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub is_walker: bool,
    pub has_sight: bool,
    pub turns_anywhere: bool,
    /// A route from a later point may lead back.
    pub is_greedy: bool,
    /// What can alter its routes, and what can stop it.
    pub kinds: [Kinds; 2],
    pub is_orphan: bool,
}

/// Where the host has an agent that it drives.
#[derive(Clone, Copy, Default)]
pub struct Hosted {
    pub at: DVec3,
    /// Where it was at the last tick.
    pub before: DVec3,
    /// Where it was told to go.
    pub proposed: DVec3,
    pub desired: Vec3,
    /// How much of that was its floor's move, and the seconds of that tick.
    pub carried: Vec3,
    pub seconds: f32,
    /// The last move of a wall beside it, and once it has its footing how far the same again would push it.
    pub sweep: Vec3,
    /// It last went just where it was told.
    pub is_obedient: bool,
}

impl Hosted {
    fn at(at: DVec3) -> Self {
        Self { at, before: at, proposed: at, ..Self::default() }
    }
}

#[derive(Default)]
pub struct Agent {
    pub body: Body,
    pub step: Step,
    pub state: AgentState,
    pub traits: Traits,
    /// It may be in an obstacle or off the ground.
    pub is_unsettled: bool,
    /// Why it cannot move at all.
    pub stranded: Option<Reason>,
    /// Why it has stopped, if its route does not say.
    pub halted: Option<Reason>,
    /// The velocity that it steers with.
    pub momentum: Vec3,
    /// A velocity that the host gave it, and whether that was since the last tick.
    pub shove: (Vec3, bool),
    /// Where this tick's own motion began.
    pub start: DVec3,
    /// How it moved in the last tick.
    pub velocity: Vec3,
    pub still_seconds: f32,
    /// How long it has waited at a link.
    pub queued_seconds: f32,
    /// A floor has carried it in this tick, and that floor's id.
    pub is_carried: bool,
    pub floor: u64,
    /// Something else has moved against it in this tick.
    pub is_swept: bool,
    /// How many of this tick's edits had been made when it was put where it is. Those do not move it.
    pub edits_seen: u32,
    pub options: AgentOptions,
    pub goal: Option<Goal>,
    /// Where the goal is now.
    pub aim: DVec3,
    pub plan: Plan,
    pub corridor: Corridor,
    pub arrival: Arrival,
    pub neighbours: Neighbours,
    pub crossing: Option<Crossing>,
    pub hosted: Hosted,
    /// What its last slide met, where walls cannot be listed.
    pub met: Option<Fence>,
    pub walls: Walls,
}

impl Agent {
    pub fn new(slot: u32, options: &AgentOptions, profile: &Profile) -> Self {
        let mut agent = Self { body: Body::new(slot), corridor: Corridor::new(), ..Self::default() };
        agent.configure(options);
        agent.measure(Some(profile));
        agent
    }

    pub fn configure(&mut self, options: &AgentOptions) {
        if options.host_driven != self.options.host_driven {
            let at = self.position();
            (self.body.at, self.hosted, self.is_unsettled) = (at, Hosted::at(at), true);
        }
        let is_nearer = options.stopping_distance < self.options.stopping_distance;
        self.options = *options;
        (self.body.priority, self.body.group) = (options.priority as u8, options.group as u8);
        self.body.ignored_groups = options.ignored_groups;
        if is_nearer && self.state == AgentState::Arrived {
            self.set_off();
        }
    }

    /// For a profile that is new, changed or removed.
    pub fn measure(&mut self, profile: Option<&Profile>) {
        let Some(profile) = profile else {
            (self.traits.is_orphan, self.crossing) = (true, None);
            return self.strand(Reason::ProfileRemoved);
        };
        self.body.measure(profile);
        self.traits = Traits {
            is_walker: profile.is_walker(),
            has_sight: profile.sight,
            turns_anywhere: profile.turns_anywhere(),
            is_greedy: profile.strategy == Strategy::Greedy && !profile.turns_anywhere(),
            kinds: Kinds::that_matter(profile),
            is_orphan: false,
        };
        self.momentum = self.body.space.flat(self.momentum);
        self.disturb();
        self.plan.hasten(Urgency::Now);
    }

    /// `quarry` is the slot of the agent that the goal names.
    pub fn send(&mut self, goal: Option<Goal>, quarry: u32) {
        // A point that is given anew on every frame is one goal that moves.
        let is_same_trip = match (self.goal, goal) {
            (Some(Goal::Point(_)), Some(Goal::Point(point))) => {
                self.is_small_drift(to_f64(point))
                    && to_f64(point).distance(self.aim) <= f64::from(2.5 * self.body.scale()).max(1.0)
            }
            (old, new) => old == new && self.halted != Some(Reason::TargetRemoved),
        };
        (self.goal, self.body.quarry) = (goal, quarry);
        if let Some(Goal::Point(point)) = goal {
            (self.aim, self.plan.is_goal_fresh) = (to_f64(point), true);
        }
        if !is_same_trip {
            self.restart();
        }
    }

    pub fn warp(&mut self, at: DVec3) {
        (self.body.at, self.hosted) = (at, Hosted::at(at));
        (self.momentum, self.shove, self.velocity, self.body.velocity, self.crossing) = Default::default();
        self.neighbours.forget();
        self.disturb();
        self.plan.is_placed = false;
        self.restart();
    }

    /// Whether a report of this place would be no news.
    pub fn rests_at(&self, at: DVec3) -> bool {
        to_f32(at) == to_f32(self.position()) && (!self.options.host_driven || self.hosted.proposed == self.hosted.at)
    }

    /// The host says where the body is.
    pub fn report(&mut self, at: DVec3) {
        let expected = if self.options.host_driven { self.hosted.proposed } else { self.body.at };
        // What rounding took from a move is kept, or a slow one far from the origin would be lost.
        let is_as_expected = to_f32(at) == to_f32(expected);
        let at = if is_as_expected { expected } else { at };
        let miss = at.distance(expected).min(at.distance(self.position()));
        (self.body.at, self.hosted.at, self.hosted.is_obedient) = (at, at, is_as_expected);
        if is_as_expected || self.crossing.is_some_and(|crossing| crossing.is_under_way) {
            return;
        }
        self.is_unsettled = true;
        if self.traits.is_walker {
            self.walls.doubt(&self.body);
        }
        self.plan.stray(miss as f32);
        if miss > TELEPORT {
            self.hosted.before = at;
            self.neighbours.forget();
            self.crossing = None;
            self.restart();
        }
    }

    pub fn shove(&mut self, velocity: Vec3) {
        (self.shove, self.momentum) = ((velocity, true), Vec3::ZERO);
        if self.arrival.is_at_rest() && velocity != Vec3::ZERO {
            self.set_off();
        }
    }

    /// Something near it has changed.
    pub fn disturb(&mut self) {
        (self.is_unsettled, self.met) = (true, None);
        self.walls.forget();
    }

    /// Drops its route, and asks for another if it has a goal.
    pub fn restart(&mut self) {
        self.corridor.clear();
        self.plan.reset();
        self.arrival.leave();
        self.halted = None;
        if self.crossing.is_some_and(|crossing| crossing.is_under_way) {
            return;
        }
        self.crossing = None;
        self.state = match (self.goal, self.stranded) {
            (None, _) => AgentState::Idle,
            (_, None) => AgentState::Waiting,
            (_, Some(_)) => AgentState::NoRoute,
        };
    }

    pub fn strand(&mut self, reason: Reason) {
        (self.stranded, self.momentum, self.shove) = (Some(reason), Vec3::ZERO, Default::default());
        self.restart();
    }

    pub fn lose_target(&mut self) {
        (self.goal, self.body.quarry) = (None, NONE);
        self.restart();
        self.halted = Some(Reason::TargetRemoved);
    }

    #[inline]
    pub fn role(&self) -> Role {
        match self.state {
            _ if self.crossing.is_some() => Role::Crossing,
            AgentState::Moving if !self.options.paused && self.options.speed > 0.0 => Role::Going,
            AgentState::Arrived | AgentState::NoRoute => Role::Settled,
            _ => Role::Standing,
        }
    }

    pub fn position(&self) -> DVec3 {
        if self.options.host_driven { self.hosted.at } else { self.body.at }
    }

    pub fn snapshot(&self) -> AgentSnapshot {
        let (position, crossing) = (self.position(), self.crossing.filter(|crossing| crossing.is_under_way));
        let corner = crossing.map(|crossing| crossing.exit).or_else(|| self.corner());
        let length = corner.map_or(0.0, |corner| self.remaining_from(corner));
        let mut outcome = Outcome { length, cost: self.cost_of(length), ..self.plan.outcome };
        outcome.reason = self.stranded.or(self.halted).or(outcome.reason);
        AgentSnapshot {
            position: to_f32(position),
            velocity: to_f32(self.velocity.as_dvec3()),
            next_position: to_f32(if self.options.host_driven { self.hosted.proposed } else { position }),
            desired_velocity: to_f32(
                if self.options.host_driven { self.hosted.desired } else { self.velocity }.as_dvec3(),
            ),
            goal: to_f32(if self.goal.is_some() { self.aim } else { position }),
            corner: to_f32(corner.unwrap_or(position)),
            state: self.state,
            outcome,
            link: crossing.and_then(|crossing| crossing.passage.link()),
            leap: crossing.and_then(|crossing| crossing.passage.leap()),
        }
    }

    /// The point that it heads for. On its last leg, that moves with the goal.
    #[inline]
    pub fn corner(&self) -> Option<DVec3> {
        let point = self.corridor.points().first()?.at.as_dvec3();
        Some(if self.corridor.is_on_last_leg() { point + self.drift().as_dvec3() } else { point })
    }

    #[inline]
    pub fn remaining_from(&self, corner: DVec3) -> f32 {
        self.body.way_to(corner).length() + self.corridor.beyond()
    }
}
