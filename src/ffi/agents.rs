//! Agents, and the tick that moves them.

use super::answers::{NaviOutcome, leap_code};
use super::geometry::NaviVec3;
use super::links::NaviLink;
use super::pointers::{Buffer, Growable, Items, NAVI_MAX_BATCH, Out, read, read_options, slice};
use super::profiles::NaviProfile;
use super::registry::{ask, edit};
use super::requests::profile_or_default;
use super::scratch::{Scratch, room, with_scratch};
use super::status::{Failure, NaviStatus, Result, check_flags, guard, if_set};
use super::waypoints::NaviWaypoint;
use super::worlds::NaviWorld;
use crate::{AgentId, AgentOptions, AgentSnapshot, AgentState, Goal, LinkId, WaypointId};

/// An agent that `navi_world_tick` moves, in one world.
pub type NaviAgent = u64;

/// In `NaviAgentOptions.flags`: `speed` counts even if it is 0.
pub const NAVI_AGENT_HAS_SPEED: u32 = 1;
/// In `NaviAgentOptions.flags`: `acceleration` counts even if it is 0.
pub const NAVI_AGENT_HAS_ACCELERATION: u32 = 2;
/// In `NaviAgentOptions.flags`: `priority` counts even if it is 0.
pub const NAVI_AGENT_HAS_PRIORITY: u32 = 4;
/// In `NaviAgentOptions.flags`: it does not slow down before it arrives.
pub const NAVI_AGENT_NO_BRAKING: u32 = 8;
/// In `NaviAgentOptions.flags`: it slows to a halt, and keeps its goal.
pub const NAVI_AGENT_PAUSED: u32 = 16;
/// In `NaviAgentOptions.flags`: at a link it waits, in `NAVI_STATE_LINK`, for `navi_agent_finish_link`.
pub const NAVI_AGENT_MANUAL_LINKS: u32 = 32;
/// In `NaviAgentOptions.flags`: you move it. A tick only proposes its `next_position`, and `navi_agent_report_batch`
/// says where it really went.
pub const NAVI_AGENT_HOST_DRIVEN: u32 = 64;

const KNOWN_FLAGS: u32 = 2 * NAVI_AGENT_HOST_DRIVEN - 1;

/// The agent has no goal, and slows to a halt.
pub const NAVI_GOAL_NONE: u32 = 0;
/// The goal is `point`. For a walker, it moves with the floor that it lies on.
pub const NAVI_GOAL_POINT: u32 = 1;
/// The goal is the waypoint `target`, wherever that goes.
pub const NAVI_GOAL_WAYPOINT: u32 = 2;
/// The goal is the agent `target`, wherever that goes. Touching it counts as arriving.
pub const NAVI_GOAL_AGENT: u32 = 3;

/// The agent has no goal.
pub const NAVI_STATE_IDLE: u32 = 0;
/// It has a goal, and no route to it yet.
pub const NAVI_STATE_WAITING: u32 = 1;
/// It is following a route, whole or partial.
pub const NAVI_STATE_MOVING: u32 = 2;
/// It is crossing an authored link.
pub const NAVI_STATE_LINK: u32 = 3;
/// It is within its stopping distance, or others who have arrived keep it from there.
pub const NAVI_STATE_ARRIVED: u32 = 4;
/// It is as near as it can get.
pub const NAVI_STATE_NO_ROUTE: u32 = 5;

/// How one agent moves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviAgentOptions {
    pub struct_size: u32,
    /// `NAVI_AGENT_*` bits.
    pub flags: u32,
    /// Its motion and its size.
    pub profile: NaviProfile,
    /// Its top speed, in metres a second. 0 means 3.5, unless `NAVI_AGENT_HAS_SPEED` is set.
    pub speed: f32,
    /// In metres a second, each second. 0 means 8, unless `NAVI_AGENT_HAS_ACCELERATION` is set.
    pub acceleration: f32,
    /// It has arrived when this much of its route is left.
    pub stopping_distance: f32,
    /// Up to 99, and the higher number gives way. 0 means 50, unless `NAVI_AGENT_HAS_PRIORITY` is set: then it is
    /// never pushed.
    pub priority: u32,
    /// From 0 to 31.
    pub group: u32,
    /// A bit for each group whose agents it passes through.
    pub ignored_groups: u32,
    /// With `NAVI_AGENT_HOST_DRIVEN`: the seconds that a proposed move is for, if that is more than the tick's.
    /// A wall that runs into it then changes its `position`: put the body there at once.
    pub lead_time: f32,
    /// Must be 0.
    pub reserved: u32,
}

// SAFETY: numbers with no gaps, the size first.
unsafe impl Growable for NaviAgentOptions {
    const FIRST_SIZE: usize = 48;
}

impl NaviAgentOptions {
    fn convert(self) -> Result<AgentOptions> {
        let (flags, default) = (self.flags, AgentOptions::default());
        check_flags(flags, KNOWN_FLAGS)?;
        if self.reserved != 0 {
            return Err(Failure::invalid("reserved", "must be 0"));
        }
        let has_priority = self.priority != 0 || flags & NAVI_AGENT_HAS_PRIORITY != 0;
        Ok(AgentOptions {
            profile: profile_or_default(self.profile),
            speed: if_set(self.speed, flags & NAVI_AGENT_HAS_SPEED).unwrap_or(default.speed),
            acceleration: if_set(self.acceleration, flags & NAVI_AGENT_HAS_ACCELERATION)
                .unwrap_or(default.acceleration),
            stopping_distance: self.stopping_distance,
            priority: if has_priority { self.priority } else { default.priority },
            group: self.group,
            ignored_groups: self.ignored_groups,
            braking: flags & NAVI_AGENT_NO_BRAKING == 0,
            paused: flags & NAVI_AGENT_PAUSED != 0,
            manual_links: flags & NAVI_AGENT_MANUAL_LINKS != 0,
            host_driven: flags & NAVI_AGENT_HOST_DRIVEN != 0,
            lead_time: self.lead_time,
        })
    }
}

/// One item of `navi_agent_send_batch`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviAgentOrder {
    pub struct_size: u32,
    /// One of `NAVI_GOAL_*`.
    pub goal: u32,
    pub agent: NaviAgent,
    /// A `NaviWaypoint` or a `NaviAgent`.
    pub target: u64,
    pub point: NaviVec3,
    /// Must be 0.
    pub reserved: u32,
}

// SAFETY: numbers with no gaps, the size first.
unsafe impl Growable for NaviAgentOrder {
    const FIRST_SIZE: usize = 40;
}

impl NaviAgentOrder {
    fn convert(self) -> Result<(AgentId, Option<Goal>)> {
        let goal = match self.goal {
            _ if self.reserved != 0 => return Err(Failure::invalid("reserved", "must be 0")),
            NAVI_GOAL_NONE => None,
            NAVI_GOAL_POINT => Some(Goal::Point(self.point.into())),
            NAVI_GOAL_WAYPOINT => Some(WaypointId::from_bits(self.target).into()),
            NAVI_GOAL_AGENT => Some(AgentId::from_bits(self.target).into()),
            other => return Err(Failure::invalid("goal", format_args!("must be one of NAVI_GOAL_*, but is {other}"))),
        };
        Ok((AgentId::from_bits(self.agent), goal))
    }
}

/// One item of `navi_agent_report_batch`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviAgentReport {
    pub struct_size: u32,
    pub position: NaviVec3,
    pub agent: NaviAgent,
}

// SAFETY: numbers with no gaps, the size first.
unsafe impl Growable for NaviAgentReport {
    const FIRST_SIZE: usize = 24;
}

/// An agent as the last tick left it.
#[repr(C)]
pub struct NaviAgentSnapshot {
    pub position: NaviVec3,
    /// How it moved in the last tick, apart from being carried by its floor.
    pub velocity: NaviVec3,
    /// With `NAVI_AGENT_HOST_DRIVEN`, where to move it, along a straight line that is free. Otherwise `position`.
    pub next_position: NaviVec3,
    /// The velocity of that move, apart from being carried. For one that you do not drive it is `velocity`.
    pub desired_velocity: NaviVec3,
    /// Where its goal is now. With none it is `position`.
    pub goal: NaviVec3,
    /// The point of its route that it heads for. With no route it is `position`.
    pub corner: NaviVec3,
    /// One of `NAVI_STATE_*`.
    pub state: u32,
    /// How its last search ended. The length and the cost are of what is left, and the reason also says why it stopped.
    pub outcome: NaviOutcome,
    /// The link that it is crossing, or 0. `corner` is then its far end.
    pub link: NaviLink,
    /// One of `NAVI_LEAP_*`: the leap that it is making. `corner` is then where it lands.
    pub leap: u32,
    pub reserved: [u32; 5],
}

impl From<&AgentSnapshot> for NaviAgentSnapshot {
    #[inline]
    fn from(agent: &AgentSnapshot) -> Self {
        Self {
            position: agent.position.into(),
            velocity: agent.velocity.into(),
            next_position: agent.next_position.into(),
            desired_velocity: agent.desired_velocity.into(),
            goal: agent.goal.into(),
            corner: agent.corner.into(),
            state: match agent.state {
                AgentState::Idle => NAVI_STATE_IDLE,
                AgentState::Waiting => NAVI_STATE_WAITING,
                AgentState::Moving => NAVI_STATE_MOVING,
                AgentState::Link => NAVI_STATE_LINK,
                AgentState::Arrived => NAVI_STATE_ARRIVED,
                AgentState::NoRoute => NAVI_STATE_NO_ROUTE,
            },
            outcome: (&agent.outcome).into(),
            link: agent.link.map_or(0, LinkId::to_bits),
            leap: leap_code(agent.leap),
            reserved: [0; 5],
        }
    }
}

/// Adds an agent with no goal. Its first tick puts it in its plane or on the ground, and clear of obstacles.
/// `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_agent_add(
    world: NaviWorld,
    position: *const NaviVec3,
    options: *const NaviAgentOptions,
    agent: *mut NaviAgent,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (position, options, agent) =
            unsafe { (read("position", position)?, read_options(options)?.convert()?, Out::new("agent", agent)?) };
        agent.write(edit(world, |world| world.add_agent(position.into(), &options))?.to_bits())
    })
}

/// Replaces an agent's settings. It keeps its goal and its velocity. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_agent_update(
    world: NaviWorld,
    agent: NaviAgent,
    options: *const NaviAgentOptions,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let options = unsafe { read_options(options) }?.convert()?;
        edit(world, |world| world.update_agent(AgentId::from_bits(agent), &options))
    })
}

/// Removes an agent. Those that followed it stop.
#[unsafe(no_mangle)]
pub extern "C" fn navi_agent_remove(world: NaviWorld, agent: NaviAgent) -> NaviStatus {
    guard(|| edit(world, |world| world.remove_agent(AgentId::from_bits(agent))))
}

/// Sends an agent to a point. One close to the last is taken for that goal, moved on, so it may be given on every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_agent_send(world: NaviWorld, agent: NaviAgent, to: *const NaviVec3) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let to = unsafe { read("to", to) }?;
        edit(world, |world| world.send_agent(AgentId::from_bits(agent), Goal::Point(to.into())))
    })
}

/// Sends an agent after a waypoint.
#[unsafe(no_mangle)]
pub extern "C" fn navi_agent_follow_waypoint(world: NaviWorld, agent: NaviAgent, to: NaviWaypoint) -> NaviStatus {
    guard(|| edit(world, |world| world.send_agent(AgentId::from_bits(agent), WaypointId::from_bits(to))))
}

/// Sends an agent after another.
#[unsafe(no_mangle)]
pub extern "C" fn navi_agent_follow_agent(world: NaviWorld, agent: NaviAgent, to: NaviAgent) -> NaviStatus {
    guard(|| edit(world, |world| world.send_agent(AgentId::from_bits(agent), AgentId::from_bits(to))))
}

/// Takes an agent's goal away. It slows to a halt.
#[unsafe(no_mangle)]
pub extern "C" fn navi_agent_stop(world: NaviWorld, agent: NaviAgent) -> NaviStatus {
    guard(|| edit(world, |world| world.stop_agent(AgentId::from_bits(agent))))
}

/// Sends or stops many agents: all of them, or none if one is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_agent_send_batch(
    world: NaviWorld,
    orders: *const NaviAgentOrder,
    count: u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let items = unsafe { Items::new("orders", orders, count) }?;
        with_scratch(items.len(), |Scratch { orders, .. }| {
            items.convert_into(orders, NaviAgentOrder::convert)?;
            edit(world, |world| world.send_agents(orders.iter().copied()))
        })
    })
}

/// Puts an agent somewhere at once, at rest. It keeps its goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_agent_warp(world: NaviWorld, agent: NaviAgent, position: *const NaviVec3) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let position = unsafe { read("position", position) }?;
        edit(world, |world| world.warp_agent(AgentId::from_bits(agent), position.into()))
    })
}

/// Says where the bodies of agents really are, after root motion, physics or a player has moved them. They keep their
/// routes and their momentum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_agent_report_batch(
    world: NaviWorld,
    reports: *const NaviAgentReport,
    count: u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let items = unsafe { Items::new("reports", reports, count) }?;
        with_scratch(items.len(), |Scratch { reports, .. }| {
            items.convert_into(reports, |item| Ok((AgentId::from_bits(item.agent), item.position.into())))?;
            edit(world, |world| world.report_agents(reports.iter().copied()))
        })
    })
}

/// Gives an agent a velocity, as for knockback. It replaces steering for one tick, then dies away at the agent's
/// acceleration. Walls still stop it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_agent_shove(world: NaviWorld, agent: NaviAgent, velocity: *const NaviVec3) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let velocity = unsafe { read("velocity", velocity) }?;
        edit(world, |world| world.shove_agent(AgentId::from_bits(agent), velocity.into()))
    })
}

/// Puts an agent at the far end of the link that it is crossing, if any, and lets it go on.
#[unsafe(no_mangle)]
pub extern "C" fn navi_agent_finish_link(world: NaviWorld, agent: NaviAgent) -> NaviStatus {
    guard(|| edit(world, |world| world.finish_link(AgentId::from_bits(agent))))
}

/// Moves every agent by `dt` seconds, on all cores. A `dt` of 0 changes nothing. It is an edit, so queries wait for it.
#[unsafe(no_mangle)]
pub extern "C" fn navi_world_tick(world: NaviWorld, dt: f32) -> NaviStatus {
    guard(|| edit(world, |world| world.tick(dt)))
}

/// Reads `count` agents. `snapshots` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_agent_get_batch(
    world: NaviWorld,
    agents: *const NaviAgent,
    count: u32,
    snapshots: *mut NaviAgentSnapshot,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract. The handles are copied before any snapshot is written.
        let (handles, results) = unsafe {
            (slice("agents", agents, count, NAVI_MAX_BATCH as usize)?, Buffer::new("snapshots", snapshots, count)?)
        };
        with_scratch(handles.len(), |Scratch { agents, snapshots, .. }| {
            agents.clear();
            agents.extend(handles.iter().map(|&handle| AgentId::from_bits(handle)));
            let snapshots = room(snapshots, agents.len());
            ask(world, |world| world.agent_batch(agents, snapshots))?;
            results.fill_from(snapshots)
        })
    })
}
