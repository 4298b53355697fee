//! Parts a stream before it reaches a pack. If all came straight in, they would jam and come to rest as a long tail.
//!
//! Each aims at the rim that the pack will have once all who are nearer have joined it.

use glam::Vec3;

use super::agent::Agent;
use super::body::{Role, Space};
use super::level::Asker;
use super::pack::{Member, Pack};
use super::steering::Course;
use super::{Crowd, Duty};

/// The seconds between two rankings.
const PERIOD: f64 = 0.2;
/// The rim's squared radius over the sum of the members' ones, which leaves room to walk round them.
const LOOSENESS: f32 = 2.0;
/// It is in a stream if the centroid of those ahead lies this part of the rim toward it.
const LOPSIDED: f32 = 0.35;
/// It turns aside between these distances from the goal, in rims, by an angle with at most this sine.
const RANGE: [f32; 2] = [0.8, 4.0];
const STEEPEST: f32 = 0.7;
/// The seconds that it may spend so, and the part of them that counts while it walks freely.
const PATIENCE: (f32, f32) = (3.0, 0.25);

#[derive(Clone, Copy, Default)]
pub struct Berth {
    /// The rim's radius, negative if it passes on the left. 0 if it comes straight in.
    rim: f32,
    spent: f32,
    /// No wall is in the way. `None` until it has looked.
    is_open: Option<bool>,
}

impl Berth {
    pub const FORGONE: Self = Self { rim: 0.0, spent: f32::INFINITY, is_open: None };
}

impl Crowd {
    pub(super) fn give_berths(&mut self, seconds: f32) {
        if self.clock % PERIOD >= f64::from(seconds) {
            return;
        }
        let Self { agents, duties, packs, queue, .. } = self;
        queue.clear();
        for (agent, _) in agents.iter_mut().zip(duties).filter(|(_, duty)| **duty >= Duty::Awake) {
            if agent.body.role == Role::Going && agent.body.space != Space::Air && packs.at(agent.pack()).is_some() {
                queue.push((agent.body.remaining.into(), agent.body.slot));
            } else {
                agent.arrival.berth.rim = 0.0;
            }
        }
        queue.sort_unstable_by_key(|&(remaining, slot)| (agents[slot as usize].pack(), remaining.to_bits(), slot));
        let (mut place, mut ahead) = Default::default();
        for &(_, slot) in queue.iter() {
            let agent = &mut agents[slot as usize];
            if place != Some(agent.pack()) {
                (place, ahead) = (Some(agent.pack()), packs.at(agent.pack()).copied().unwrap_or_default());
            }
            agent.fall_in(&mut ahead);
        }
    }
}

impl Agent {
    /// Takes its turn after those in `ahead`.
    fn fall_in(&mut self, ahead: &mut Pack) {
        let (offset, stop) = (self.body.space.plan(self.body.at - self.aim).as_vec2(), self.stopping_distance());
        let (centroid, rim) = (ahead.centroid(), (stop * stop + ahead.area() * LOOSENESS).sqrt());
        let is_in_stream = centroid.dot(offset) > (LOPSIDED * rim + self.body.radius) * offset.length();
        let berth = &mut self.arrival.berth;
        let side = if berth.rim == 0.0 { centroid.perp_dot(offset) } else { berth.rim };
        (berth.rim, berth.is_open) = (if is_in_stream { rim.copysign(side) } else { 0.0 }, None);
        ahead.add(Member::new(self.pack(), self.body.radius, offset), 1);
    }

    /// In a corridor or before a door, it comes straight in.
    #[inline]
    pub fn check_berth(&mut self, asker: &mut impl Asker) {
        if self.arrival.berth.is_open.is_none()
            && let Some(heading) = self.heading_to_berth(self.body.heading)
        {
            let (from, way) = (self.body.at, heading * self.arrival.berth.rim.abs().min(self.body.remaining));
            let end = asker.ask(self.options.profile, |query| query.slide_on(from, way.as_dvec3()));
            self.arrival.berth.is_open = Some(self.body.way_to(end).distance(way) < self.body.scale());
        }
    }

    #[inline]
    pub fn way_to_berth(&mut self, course: &Course, seconds: f32) -> Option<Vec3> {
        let heading = self.heading_to_berth(course.direction).filter(|_| self.arrival.berth.is_open == Some(true))?;
        let is_free = self.body.velocity.length() > 0.4 * self.options.speed;
        self.arrival.berth.spent += seconds * if is_free { PATIENCE.1 } else { 1.0 };
        self.arrival.note_detour(self.arrival.berth.rim.signum(), is_free);
        Some(heading)
    }

    /// The tangent to the rim, for one that would otherwise go `inward`.
    #[inline]
    fn heading_to_berth(&self, inward: Vec3) -> Option<Vec3> {
        let (Berth { rim, spent, .. }, remaining) = (self.arrival.berth, self.body.remaining);
        let is_in_range = RANGE[0] * rim.abs() < remaining && remaining < RANGE[1] * rim.abs();
        (is_in_range && spent <= PATIENCE.0 && self.corridor.is_on_last_leg()).then(|| {
            let sine = (rim / remaining).clamp(-STEEPEST, STEEPEST);
            self.body.space.right_of(inward) * sine + inward * (1.0 - sine * sine).sqrt()
        })
    }
}
