//! Links and leaps: the queue at the mouth, and the way across.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::agent::Agent;
use super::body::Role;
use super::level::Asker;
use super::passage::{Lane, Passage};
use super::review::Urgency;
use crate::api::agent::AgentState;
use crate::base::geometry::arc::leap_arc;
use crate::planner::OpenLink;

/// A body that the host moves is at a link's end when it is this near, or has been within its radius for a second.
const AT_END: f32 = 0.05;
/// Once somebody has waited this long at the far end, no more set out from this one.
const TURN_TIME: f32 = 2.0;

/// No leap is slower, in metres a second.
const FALL_SPEED: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Crossing {
    pub passage: Passage,
    mouth: DVec3,
    pub exit: DVec3,
    /// False while it steps up to the mouth.
    pub is_under_way: bool,
    is_teleport: bool,
    seconds_near: f32,
    /// The part of a leap that it has made.
    progress: f32,
}

/// Who is on a link and who waits for it, for each of its two directions.
#[derive(Default)]
struct Traffic {
    is_in_use: [bool; 2],
    /// How far the last to set out has come from the mouth, less its radius.
    headway: [Option<f32>; 2],
    /// The slot of the one to go next, and the seconds of the longest wait.
    first: [Option<(f32, u32)>; 2],
    longest_wait: [f32; 2],
}

#[derive(Default)]
pub struct Queues(FxHashMap<Lane, Traffic>);

fn direction(mouth: DVec3, exit: DVec3) -> usize {
    usize::from(mouth.to_array() < exit.to_array())
}

impl Queues {
    /// Hears of an agent that has been steered.
    #[inline]
    pub fn add(&mut self, agent: &Agent) {
        if let Some(Crossing { passage, mouth, exit, is_under_way, .. }) = agent.crossing {
            let (traffic, way) = (self.0.entry(passage.lane()).or_default(), direction(mouth, exit));
            let gone = if is_under_way { mouth.distance(agent.body.at) as f32 } else { 0.0 } - agent.body.radius;
            traffic.is_in_use[way] = true;
            traffic.headway[way] = Some(traffic.headway[way].map_or(gone, |least| least.min(gone)));
        } else if agent.step.wants_link
            // One that has been turned away must first get its new route.
            && agent.plan.urgency != Urgency::Now
            && let Some(((passage, exit), mouth)) = agent.corridor.link_ahead().zip(agent.corner())
        {
            let (traffic, way) = (self.0.entry(passage.lane()).or_default(), direction(mouth, exit.as_dvec3()));
            let place = (agent.body.way_to(mouth).length(), agent.body.slot);
            traffic.first[way] = traffic.first[way].filter(|first| *first < place).or(Some(place));
            traffic.longest_wait[way] = traffic.longest_wait[way].max(agent.queued_seconds);
        }
    }

    /// Gives each link to the nearest who can take it. No link's queue depends on another's.
    pub fn admit(&mut self, agents: &mut [Agent]) {
        for (_, traffic) in self.0.drain() {
            for way in 0..2 {
                let Some((distance, slot)) = traffic.first[way] else { continue };
                let (agent, [own, other]) =
                    (&mut agents[slot as usize], [way, 1 - way].map(|way| traffic.longest_wait[way]));
                let gives_way = traffic.is_in_use[1 - way]
                    || traffic.first[1 - way].is_some()
                        && if traffic.is_in_use[way] { other > TURN_TIME } else { (other, way) > (own, 1 - way) };
                // Without sight links are roads, on which two can pass.
                let is_clear = traffic.headway[way]
                    .is_none_or(|headway| headway > 0.0 && headway + distance > 1.2 * agent.body.radius);
                if is_clear
                    && !(gives_way && agent.traits.has_sight)
                    && let Some(((passage, exit), mouth)) = agent.corridor.link_ahead().zip(agent.corner())
                {
                    agent.crossing = Some(Crossing {
                        passage,
                        mouth,
                        exit: exit.as_dvec3(),
                        is_under_way: false,
                        is_teleport: false,
                        seconds_near: 0.0,
                        progress: 0.0,
                    });
                }
            }
        }
    }
}

impl Agent {
    /// Takes a step to its link or along it. False if it has no link after all.
    pub fn cross(&mut self, seconds: f32, asker: &mut impl Asker) -> bool {
        let Some(mut crossing) = self.crossing else { return false };
        let (at, profile) = (self.body.at, self.options.profile);
        let link = asker.ask(profile, |query| match crossing.passage {
            Passage::Link(id) => query.open_link(id),
            Passage::Leap(..) => {
                let ends = [crossing.mouth, crossing.exit];
                (crossing.is_under_way || query.can_leap(ends)).then_some(OpenLink { ends, is_teleport: false })
            }
        });
        if let Some(link) = link {
            // Its ends may have moved.
            let misfit = |[mouth, exit]: [DVec3; 2]| mouth.distance(crossing.mouth) + exit.distance(crossing.exit);
            let reversed = [link.ends[1], link.ends[0]];
            [crossing.mouth, crossing.exit] = if misfit(link.ends) <= misfit(reversed) { link.ends } else { reversed };
            crossing.is_teleport = link.is_teleport;
        }
        let is_cut_off = |asker: &mut _| {
            self.queued_seconds > 0.0
                && self.plan.strayed > 0.0
                && self.traits.has_sight
                && self.body.way_to(crossing.mouth).length() > self.body.scale()
                && Asker::ask(asker, profile, |query| query.straight_to(at, crossing.mouth)).is_none()
        };
        if !crossing.is_under_way && (link.is_none() || self.options.paused || is_cut_off(asker)) {
            self.crossing = None;
            self.plan.hasten(Urgency::Now);
            return false;
        }
        // Nobody pauses in the air.
        let is_leap = crossing.passage.leap().is_some();
        let is_held = crossing.is_under_way && (self.options.manual_links || self.options.paused && !is_leap);
        if is_leap && crossing.is_under_way && !is_held && crossing.progress < 1.0 {
            self.fly(crossing, seconds, asker);
            return true;
        }
        let way = (if crossing.is_under_way { crossing.exit } else { crossing.mouth } - at).as_vec3();
        let stride = if crossing.is_under_way && crossing.is_teleport {
            f32::INFINITY
        } else {
            self.options.speed * self.step.span
        };
        let distance = if crossing.is_under_way { way } else { self.body.space.flat(way) }.length();
        crossing.seconds_near += if distance <= self.body.scale() { seconds } else { 0.0 };
        let is_there =
            distance <= stride || self.options.host_driven && (distance <= AT_END || crossing.seconds_near > 1.0);
        self.step.displacement = if is_held {
            Vec3::ZERO
        } else if is_there {
            way
        } else {
            way * (stride / distance)
        };
        self.momentum =
            self.body.space.flat(self.step.displacement).clamp_length_max(self.options.speed * self.step.span)
                / self.step.span;
        (self.step.is_driven, self.body.role, self.queued_seconds) = (!is_held, Role::Crossing, 0.0);
        self.crossing = Some(crossing);
        if is_there && !crossing.is_under_way {
            self.crossing = Some(Crossing { is_under_way: true, seconds_near: 0.0, ..crossing });
            self.state = AgentState::Link;
            self.corridor.pass();
        } else if is_there && !is_held {
            self.leave_link();
        }
        true
    }

    /// Takes a step along the arc of a leap. If something has come into its way, it goes back.
    fn fly(&mut self, mut crossing: Crossing, seconds: f32, asker: &mut impl Asker) {
        let (height, length) = (f64::from(self.body.extent[1]), crossing.mouth.distance(crossing.exit) as f32);
        let pace = self.options.speed.max(FALL_SPEED) / length.max(1e-3);
        let place = |crossing: &Crossing, seconds: f32| {
            leap_arc([crossing.mouth, crossing.exit], height, (crossing.progress + pace * seconds).min(1.0).into())
        };
        let (at, mut to) = (self.body.at, place(&crossing, self.step.span));
        let on_arc = place(&crossing, 0.0);
        if asker.ask(self.options.profile, |query| query.blocks_flight([crossing.mouth, crossing.exit], [on_arc, to])) {
            crossing =
                Crossing { mouth: crossing.exit, exit: crossing.mouth, progress: 1.0 - crossing.progress, ..crossing };
            self.corridor.clear();
            to = on_arc;
        } else {
            crossing.progress = (crossing.progress + pace * seconds).min(1.0);
        }
        self.step.displacement = (to - at).as_vec3();
        self.momentum =
            self.body.space.flat(self.step.displacement / self.step.span).clamp_length_max(self.options.speed);
        (self.step.is_driven, self.body.role, self.crossing) = (true, Role::Crossing, Some(crossing));
    }

    /// The host has taken it across.
    pub fn finish_link(&mut self) {
        if let Some(Crossing { exit, is_under_way: true, .. }) = self.crossing {
            (self.body.at, self.hosted.at, self.hosted.proposed, self.hosted.before) = (exit, exit, exit, exit);
            self.leave_link();
        }
    }

    fn leave_link(&mut self) {
        self.crossing = None;
        self.neighbours.forget();
        self.disturb();
        if self.corridor.points().is_empty() {
            let halted = self.halted;
            self.restart();
            self.halted = halted;
        } else {
            self.state = AgentState::Moving;
            if self.corridor.points().len() > 1 && self.corridor.link_ahead().is_none() {
                self.corridor.pass();
            }
            self.plan.stray(self.body.scale());
        }
    }
}
