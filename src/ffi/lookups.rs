//! Queries that find waypoints and obstacles.

use super::answers::{NaviReached, NaviWaypointProblem};
use super::geometry::NaviVec3;
use super::obstacles::NaviObstacle;
use super::pointers::{Buffer, Out, read};
use super::profiles::NaviProfile;
use super::registry::ask;
use super::requests::{place, profile_or_default};
use super::scratch::{Scratch, with_scratch};
use super::status::{NaviStatus, guard};
use super::waypoints::NaviWaypoint;
use super::worlds::NaviWorld;
use crate::{ObstacleId, WaypointId};

/// Finds the nearest waypoint that is switched on and not closed to the profile, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_waypoint_find_nearest(
    world: NaviWorld,
    position: *const NaviVec3,
    profile: NaviProfile,
    waypoint: *mut NaviWaypoint,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (position, waypoint) = unsafe { (read("position", position)?, Out::new("waypoint", waypoint)?) };
        let nearest = ask(world, |world| world.nearest_waypoint(position.into(), profile_or_default(profile)))?;
        waypoint.write(nearest.map_or(0, WaypointId::to_bits))
    })
}

/// Finds the waypoints within a cost of a start, cheapest first, and sets `count` to their number.
/// The start is `from_waypoint` unless that is 0; `from` may then be null. A `max_cost` of `FLT_MAX` gives all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_waypoint_find_within(
    world: NaviWorld,
    from: *const NaviVec3,
    from_waypoint: NaviWaypoint,
    max_cost: f32,
    profile: NaviProfile,
    reached: *mut NaviReached,
    capacity: u32,
    count: *mut u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (position, results, count) = unsafe {
            let position = if from_waypoint == 0 { read("from", from)? } else { [0.0; 3].into() };
            (position, Buffer::new("reached", reached, capacity)?, Out::new("count", count)?)
        };
        let from = place(position, from_waypoint);
        with_scratch(1, |Scratch { reached, .. }| {
            ask(world, |world| world.waypoints_within(from, max_cost, profile_or_default(profile), reached))?;
            count.write(reached.len() as u32)?;
            results.fill_from(reached)
        })
    })
}

/// Finds the waypoints that are buried or isolated for a profile, and sets `count` to their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_waypoint_find_problems(
    world: NaviWorld,
    profile: NaviProfile,
    problems: *mut NaviWaypointProblem,
    capacity: u32,
    count: *mut u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (results, count) = unsafe { (Buffer::new("problems", problems, capacity)?, Out::new("count", count)?) };
        let problems = ask(world, |world| world.waypoint_problems(profile_or_default(profile)))?;
        count.write(problems.len() as u32)?;
        results.fill_from(&problems)
    })
}

/// Finds the first obstacle in an agent's straight way, or 0. It helps to explain "no route".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_obstacle_find_between(
    world: NaviWorld,
    from: *const NaviVec3,
    to: *const NaviVec3,
    profile: NaviProfile,
    obstacle: *mut NaviObstacle,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (from, to, obstacle) = unsafe { (read("from", from)?, read("to", to)?, Out::new("obstacle", obstacle)?) };
        let first = ask(world, |world| world.obstacle_between(from.into(), to.into(), profile_or_default(profile)))?;
        obstacle.write(first.map_or(0, ObstacleId::to_bits))
    })
}
