//! Agents that the world moves. Each keeps a corridor and the walls round it, so most ticks ask a planner nothing.

mod agent;
mod arrival;
mod avoidance;
mod berth;
mod body;
mod contacts;
mod corridor;
mod crossing;
mod edit_log;
mod footing;
mod grid;
mod level;
mod neighbours;
mod pack;
mod passage;
mod repair;
mod review;
mod steering;
mod tick;
mod walls;

use agent::Agent;
use body::Body;
use contacts::Contacts;
use crossing::Queues;
use edit_log::EditLog;
use glam::{DAffine3, DVec3, Vec3};
use grid::Grid;
pub use level::{Asker, Level};
use pack::Packs;
use rustc_hash::FxHashMap;

use crate::api::agent::{AgentOptions, AgentSnapshot, Goal};
use crate::api::profile::Profile;
use crate::base::NONE;
use crate::base::id::{AgentId, ProfileId, Store};
use crate::planner::ObstacleEdit;

/// What a slot needs of a tick.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Duty {
    Vacant,
    /// Only an order, an edit near it or a neighbour wakes it.
    Asleep,
    /// It stands still, with an eye on its goal, its route or the one ahead.
    Watching,
    Awake,
    /// And it may search.
    Searching,
    /// One that moves is close, so it stays awake for the next step.
    Roused,
}

/// Its methods take the slots of living agents, and arguments that have been checked.
#[derive(Default)]
pub struct Crowd {
    ids: Store<()>,
    /// These three are by slot. The bodies are as the last step left them.
    agents: Vec<Agent>,
    bodies: Vec<Body>,
    duties: Vec<Duty>,
    grid: Grid,
    log: EditLog,
    packs: Packs,
    /// The largest radius that any has had.
    widest: f32,
    clock: f64,
    ticks: u64,
    /// The seconds for which nothing has been edited or awake.
    calm_seconds: f64,
    /// The rest is working memory.
    contacts: Contacts,
    queues: Queues,
    queue: Vec<(f64, u32)>,
    /// By the id of each obstacle that has just moved, how.
    floors: FxHashMap<u64, DAffine3>,
}

impl Crowd {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn slot(&self, id: AgentId) -> Option<u32> {
        self.ids.slot(id.to_bits())
    }

    pub fn add(&mut self, at: DVec3, options: &AgentOptions, profile: &Profile) -> AgentId {
        let slot = self.ids.insert(());
        let count = self.ids.slot_count();
        if count > self.agents.capacity() {
            // Doubling would waste up to a kilobyte for each.
            let room = count + count / 32 + 4;
            self.agents.reserve_exact(room - self.agents.len());
            self.bodies.reserve_exact(room - self.bodies.len());
            self.queue = Vec::with_capacity(room);
            self.contacts.reserve(room);
            self.packs.reserve(room);
        }
        self.agents.resize_with(count, Agent::default);
        self.bodies.resize(count, Body::default());
        self.duties.resize(count, Duty::Vacant);
        self.edit(slot, |agent| *agent = Agent::new(slot, options, profile));
        self.warp(slot, at);
        AgentId::from_bits(self.ids.id(slot))
    }

    pub fn remove(&mut self, slot: u32) {
        self.edit(slot, |agent| agent.arrival.leave());
        self.edit(slot, |agent| *agent = Agent { body: Body::new(slot), ..Agent::default() });
        self.duties[slot as usize] = Duty::Vacant;
        self.ids.remove(slot);
        if self.len() == 0 {
            *self = Self::default();
        }
    }

    pub fn options(&self, slot: u32) -> AgentOptions {
        self.agents[slot as usize].options
    }

    pub fn configure(&mut self, slot: u32, options: &AgentOptions, profile: &Profile) {
        let old = self.options(slot);
        if old != *options {
            self.edit(slot, |agent| {
                agent.configure(options);
                if old.profile != options.profile {
                    agent.measure(Some(profile));
                }
            });
        }
    }

    pub fn send(&mut self, slot: u32, goal: Option<Goal>) {
        let quarry = if let Some(Goal::Agent(id)) = goal { self.slot(id) } else { None };
        let agent = &self.agents[slot as usize];
        if agent.goal != goal || goal.is_none() && agent.halted.is_some() {
            self.edit(slot, |agent| agent.send(goal, quarry.unwrap_or(NONE)));
        }
    }

    pub fn warp(&mut self, slot: u32, at: DVec3) {
        self.agents[slot as usize].edits_seen = self.log.fresh.len() as u32;
        self.edit(slot, |agent| agent.warp(at));
    }

    pub fn report(&mut self, slot: u32, at: DVec3) {
        if !self.agents[slot as usize].rests_at(at) {
            self.edit(slot, |agent| agent.report(at));
        }
    }

    pub fn shove(&mut self, slot: u32, velocity: Vec3) {
        self.edit(slot, |agent| agent.shove(velocity));
    }

    pub fn finish_link(&mut self, slot: u32) {
        self.edit(slot, Agent::finish_link);
    }

    #[inline]
    pub fn snapshot(&self, slot: u32) -> AgentSnapshot {
        self.agents[slot as usize].snapshot()
    }

    /// For a profile that has changed, or with `None` has been removed.
    pub fn note_profile(&mut self, id: ProfileId, profile: Option<&Profile>) {
        for slot in 0..self.agents.len() as u32 {
            if self.agents[slot as usize].options.profile == Some(id) {
                self.edit(slot, |agent| agent.measure(profile));
            }
        }
    }

    #[inline]
    pub fn note_obstacle(&mut self, edit: impl FnOnce() -> ObstacleEdit) {
        if self.len() > 0 {
            self.log.note(edit());
            self.calm_seconds = 0.0;
        }
    }

    pub fn note_waypoint(&mut self) {
        (self.log.last_waypoint, self.calm_seconds) = (self.ticks + 1, 0.0);
    }

    /// A link has changed, or one of its ends.
    pub fn note_link(&mut self) {
        (self.log.last_link, self.calm_seconds) = (self.ticks + 1, 0.0);
    }

    /// Gives an agent an order, wakes it and shows it to the others.
    fn edit(&mut self, slot: u32, order: impl FnOnce(&mut Agent)) {
        let agent = &mut self.agents[slot as usize];
        order(agent);
        (agent.start, agent.still_seconds) = (agent.body.at, 0.0);
        (self.bodies[slot as usize], self.duties[slot as usize]) = (agent.body, Duty::Awake);
        self.grid.update(&agent.body);
        agent.arrival.count_in(&mut self.packs);
        (self.widest, self.calm_seconds) = (self.widest.max(agent.body.scale()), 0.0);
    }
}
