//! Agents that a world moves: their settings, their goals, and what a tick tells of them.

use super::answer::{Leap, Outcome};
use crate::base::Point;
use crate::base::error::{Error, Result};
use crate::base::id::{AgentId, LinkId, ProfileId, WaypointId};
use crate::base::limits::{MAX_ACCELERATION, MAX_SPEED, MAX_TICK, check_bit, check_size};

/// How one agent moves. Start from the default or from [`new`](Self::new), then set the fields that differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentOptions {
    /// Its motion and its size. `None` is [`Profile::default`](crate::Profile).
    pub profile: Option<ProfileId>,
    /// Its top speed, in metres a second. A walker's is measured from above. The default is 3.5.
    pub speed: f32,
    /// In metres a second, each second. The default is 8.
    pub acceleration: f32,
    /// It has arrived when this much of its route is left.
    pub stopping_distance: f32,
    /// From 0 to 99, and the higher number gives way. At 0 it is never pushed. The default is 50.
    pub priority: u32,
    /// From 0 to 31.
    pub group: u32,
    /// A bit for each group whose agents it passes through.
    pub ignored_groups: u32,
    /// Slow down before arriving. The default is true.
    pub braking: bool,
    /// Slow to a halt, and keep the goal.
    pub paused: bool,
    /// At a link or a leap, wait in [`AgentState::Link`] for [`finish_link`](crate::World::finish_link).
    pub manual_links: bool,
    /// The host moves it. A tick only proposes its `next_position`, and
    /// [`report_agents`](crate::World::report_agents) says where it really went.
    pub host_driven: bool,
    /// For one that the host drives: the seconds that a proposed move is for, if that is more than the tick's. Give a
    /// body that physics moves the length of a physics step. A wall that runs into it then changes its `position`: put
    /// the body there at once.
    pub lead_time: f32,
}

impl Default for AgentOptions {
    fn default() -> Self {
        Self {
            profile: None,
            speed: 3.5,
            acceleration: 8.0,
            stopping_distance: 0.0,
            priority: 50,
            group: 0,
            ignored_groups: 0,
            braking: true,
            paused: false,
            manual_links: false,
            host_driven: false,
            lead_time: 0.0,
        }
    }
}

impl AgentOptions {
    /// The defaults, for an agent with this profile.
    pub fn new(profile: ProfileId) -> Self {
        Self { profile: Some(profile), ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_size("speed", self.speed, MAX_SPEED)?;
        check_size("acceleration", self.acceleration, MAX_ACCELERATION)?;
        check_size("stopping_distance", self.stopping_distance, f32::MAX)?;
        check_size("lead_time", self.lead_time, MAX_TICK)?;
        if self.priority > 99 {
            return Err(Error::invalid("priority", format!("must be from 0 to 99, but is {}", self.priority)));
        }
        check_bit("group", self.group).map(drop)
    }
}

/// Where an agent is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// A position. For a walker, it moves with the floor that it lies on.
    Point(Point),
    /// A waypoint, wherever that goes.
    Waypoint(WaypointId),
    /// Another agent, wherever that goes. Touching it counts as arriving.
    Agent(AgentId),
}

impl From<Point> for Goal {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

impl From<WaypointId> for Goal {
    fn from(waypoint: WaypointId) -> Self {
        Self::Waypoint(waypoint)
    }
}

impl From<AgentId> for Goal {
    fn from(agent: AgentId) -> Self {
        Self::Agent(agent)
    }
}

/// What an agent is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no goal.
    #[default]
    Idle,
    /// It has a goal, and no route to it yet.
    Waiting,
    /// It is following a route, whole or partial.
    Moving,
    /// It is crossing an authored link, or making a leap.
    Link,
    /// It is within its stopping distance, or others who have arrived keep it from there.
    Arrived,
    /// It is as near as it can get.
    NoRoute,
}

/// An agent as the last tick left it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AgentSnapshot {
    /// Where it is.
    pub position: Point,
    /// How it moved in the last tick, apart from being carried by its floor.
    pub velocity: Point,
    /// Where the host should move an agent that it drives, along a straight line that is free. Otherwise `position`.
    pub next_position: Point,
    /// The velocity of that move, apart from being carried. For one that the host does not drive it is `velocity`.
    pub desired_velocity: Point,
    /// Where its goal is now. With none it is `position`.
    pub goal: Point,
    /// The point of its route that it heads for. With no route it is `position`.
    pub corner: Point,
    /// What it is doing.
    pub state: AgentState,
    /// How its last search ended. `length` and `cost` are of what is left of the route, and `reason` also says why it has
    /// stopped.
    pub outcome: Outcome,
    /// The link that it is crossing. `corner` is then its far end.
    pub link: Option<LinkId>,
    /// The leap that it is making. `corner` is then where it lands.
    pub leap: Option<Leap>,
}
