//! Agents, and the tick that moves them.

use glam::DVec3;

use super::World;
use super::batch::check_all;
use super::query_context::QueryContext;
use crate::api::agent::{AgentOptions, AgentSnapshot, Goal};
use crate::base::Point;
use crate::base::error::{Error, Result};
use crate::base::geometry::to_f64;
use crate::base::id::{AgentId, ProfileId, WaypointId};
use crate::base::limits::{MAX_AGENTS, MAX_TICK, check_coordinates, check_count, check_size};
use crate::base::workers::Workers;
use crate::crowd::Level;
use crate::planner::{BodyCasts, ProfileState};

impl World {
    /// Adds an agent with no goal. Its first tick puts it in its plane or on the ground, and clear of obstacles.
    pub fn add_agent(&mut self, at: Point, options: &AgentOptions) -> Result<AgentId> {
        check_count("agents", self.crowd.len() + 1, MAX_AGENTS)?;
        check_coordinates("position", &at)?;
        options.check()?;
        let profile = Self::state_among(&self.profiles, &self.default_profile, options.profile)?.profile();
        Ok(self.crowd.add(to_f64(at), options, profile))
    }

    /// Replaces an agent's settings. It keeps its goal and its velocity.
    pub fn update_agent(&mut self, id: AgentId, options: &AgentOptions) -> Result<()> {
        let slot = self.agent_slot("agent", id)?;
        options.check()?;
        let profile = Self::state_among(&self.profiles, &self.default_profile, options.profile)?.profile();
        self.crowd.configure(slot, options, profile);
        Ok(())
    }

    /// The settings that an agent was last given.
    pub fn agent_options(&self, id: AgentId) -> Result<AgentOptions> {
        Ok(self.crowd.options(self.agent_slot("agent", id)?))
    }

    /// Removes an agent. Its id is refused from then on, and those that followed it stop.
    pub fn remove_agent(&mut self, id: AgentId) -> Result<()> {
        self.crowd.remove(self.agent_slot("agent", id)?);
        Ok(())
    }

    /// Gives an agent a goal. A point close to the last is taken for that goal, moved on, so it may be given on every
    /// frame.
    pub fn send_agent(&mut self, id: AgentId, goal: impl Into<Goal>) -> Result<()> {
        let goal = Some(goal.into());
        self.crowd.send(self.checked_order(id, goal)?, goal);
        Ok(())
    }

    /// Takes an agent's goal away. It slows to a halt.
    pub fn stop_agent(&mut self, id: AgentId) -> Result<()> {
        self.crowd.send(self.agent_slot("agent", id)?, None);
        Ok(())
    }

    /// Sends each agent, or with `None` stops it. On an error it does none of that.
    pub fn send_agents(
        &mut self,
        orders: impl IntoIterator<Item = (AgentId, Option<Goal>), IntoIter: Clone>,
    ) -> Result<()> {
        let orders = orders.into_iter();
        for (item, (id, goal)) in orders.clone().enumerate() {
            self.checked_order(id, goal).map_err(|error| error.in_item(item))?;
        }
        for (id, goal) in orders {
            self.crowd.send(self.agent_slot("agent", id)?, goal);
        }
        Ok(())
    }

    /// Puts an agent somewhere at once, at rest. It keeps its goal.
    pub fn warp_agent(&mut self, id: AgentId, at: Point) -> Result<()> {
        self.crowd.warp(self.checked_place(id, at)?, to_f64(at));
        Ok(())
    }

    /// Says where the bodies of agents really are, after root motion, physics or a player has moved them. They keep
    /// their routes and their momentum. On an error none is changed.
    pub fn report_agents(&mut self, places: impl IntoIterator<Item = (AgentId, Point), IntoIter: Clone>) -> Result<()> {
        let places = places.into_iter();
        for (item, (id, at)) in places.clone().enumerate() {
            self.checked_place(id, at).map_err(|error| error.in_item(item))?;
        }
        for (id, at) in places {
            self.crowd.report(self.agent_slot("agent", id)?, to_f64(at));
        }
        Ok(())
    }

    /// Gives an agent a velocity, as for knockback. It replaces steering for one tick, then dies away at the agent's
    /// acceleration. Walls still stop it.
    pub fn shove_agent(&mut self, id: AgentId, velocity: Point) -> Result<()> {
        check_coordinates("velocity", &velocity)?;
        self.crowd.shove(self.agent_slot("agent", id)?, velocity.into());
        Ok(())
    }

    /// Puts an agent at the far end of the link that it is crossing, if any, and lets it go on.
    pub fn finish_link(&mut self, id: AgentId) -> Result<()> {
        self.crowd.finish_link(self.agent_slot("agent", id)?);
        Ok(())
    }

    /// Moves every agent by `dt` seconds, on all cores. A `dt` of 0 changes nothing.
    pub fn tick(&mut self, dt: f32) -> Result<()> {
        check_size("dt", dt, MAX_TICK)?;
        let mut crowd = std::mem::take(&mut self.crowd);
        crowd.tick(dt, self);
        self.crowd = crowd;
        QueryContext::repay_overdraft(self);
        Ok(())
    }

    /// Where an agent is, and what it is doing.
    pub fn agent(&self, id: AgentId) -> Result<AgentSnapshot> {
        Ok(self.crowd.snapshot(self.agent_slot("agent", id)?))
    }

    /// [`agent`](Self::agent) for each id. On an error nothing is written.
    pub fn agent_batch(&self, ids: &[AgentId], snapshots: &mut [AgentSnapshot]) -> Result<()> {
        check_all(ids, snapshots, |&id| self.agent_slot("agent", id))?;
        ids.iter().zip(snapshots).try_for_each(|(&id, snapshot)| self.agent(id).map(|agent| *snapshot = agent))
    }

    #[inline]
    fn agent_slot(&self, argument: &'static str, id: AgentId) -> Result<u32> {
        self.crowd.slot(id).ok_or_else(|| Error::stale(argument, "agent"))
    }

    fn checked_place(&self, id: AgentId, at: Point) -> Result<u32> {
        check_coordinates("position", &at)?;
        self.agent_slot("agent", id)
    }

    fn checked_order(&self, id: AgentId, goal: Option<Goal>) -> Result<u32> {
        let slot = self.agent_slot("agent", id)?;
        match goal {
            Some(Goal::Point(point)) => check_coordinates("to", &point)?,
            Some(Goal::Waypoint(waypoint)) => drop(self.waypoint_slot("to", waypoint)?),
            Some(Goal::Agent(other)) if other == id => return Err(Error::invalid("to", "is the agent itself")),
            Some(Goal::Agent(other)) => drop(self.agent_slot("to", other)?),
            None => {}
        }
        Ok(slot)
    }

    /// The crowd asks nothing for an agent whose profile is gone.
    #[inline]
    pub(super) fn agent_profile(&self, id: Option<ProfileId>) -> &ProfileState {
        self.profile_state(id).unwrap_or(&self.default_profile)
    }
}

impl Level for World {
    type Asker<'a> = QueryContext<'a>;

    fn asker(&self) -> QueryContext<'_> {
        QueryContext::with_overdraft(self)
    }

    fn casts(&self, profile: Option<ProfileId>) -> BodyCasts<'_> {
        self.agent_profile(profile).casts(self.parts())
    }

    #[inline]
    fn waypoint(&self, id: WaypointId) -> Option<(u32, DVec3, bool)> {
        let slot = self.network.waypoints.slot(id.to_bits())?;
        let waypoint = &self.network.waypoints[slot];
        Some((slot, to_f64(waypoint.at), waypoint.on))
    }

    fn workers(&self) -> &Workers {
        &self.workers
    }
}
