//! Editing waypoints.

use super::geometry::NaviVec3;
use super::pointers::{Growable, Items, Out, read};
use super::registry::{ask, edit};
use super::scratch::with_scratch;
use super::status::{NaviStatus, guard};
use super::worlds::NaviWorld;
use crate::WaypointId;

/// A point that routes may turn at, in one world.
pub type NaviWaypoint = u64;

/// One item of `navi_waypoint_move_batch`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviWaypointMove {
    pub struct_size: u32,
    pub position: NaviVec3,
    pub waypoint: NaviWaypoint,
}

// SAFETY: numbers with no gaps, the size first.
unsafe impl Growable for NaviWaypointMove {
    const FIRST_SIZE: usize = 24;
}

/// Adds a waypoint with a tag from 0 to 31. `waypoint` may be null.
/// Of two routes with equal cost and hops, the one through the waypoint added first is chosen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_waypoint_add(
    world: NaviWorld,
    position: *const NaviVec3,
    tag: u32,
    waypoint: *mut NaviWaypoint,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (position, waypoint) = unsafe { (read("position", position)?, Out::optional(waypoint)) };
        waypoint.write(edit(world, |world| world.add_waypoint(position.into(), tag))?.to_bits())
    })
}

/// Gives a waypoint a new position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_waypoint_move(
    world: NaviWorld,
    waypoint: NaviWaypoint,
    position: *const NaviVec3,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let position = unsafe { read("position", position) }?;
        edit(world, |world| world.move_waypoint(WaypointId::from_bits(waypoint), position.into()))
    })
}

/// Moves many waypoints: all of them, or none if one is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_waypoint_move_batch(
    world: NaviWorld,
    moves: *const NaviWaypointMove,
    count: u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let items = unsafe { Items::new("moves", moves, count) }?;
        with_scratch(items.len(), |scratch| {
            let moves = &mut scratch.waypoint_moves;
            items.convert_into(moves, |item| Ok((WaypointId::from_bits(item.waypoint), item.position.into())))?;
            edit(world, |world| world.move_waypoints(moves.iter().copied()))
        })
    })
}

/// Gives a waypoint a tag from 0 to 31.
#[unsafe(no_mangle)]
pub extern "C" fn navi_waypoint_set_tag(world: NaviWorld, waypoint: NaviWaypoint, tag: u32) -> NaviStatus {
    guard(|| edit(world, |world| world.set_waypoint_tag(WaypointId::from_bits(waypoint), tag)))
}

/// Switches a waypoint off if `on` is 0, and otherwise on.
#[unsafe(no_mangle)]
pub extern "C" fn navi_waypoint_enable(world: NaviWorld, waypoint: NaviWaypoint, on: u32) -> NaviStatus {
    guard(|| edit(world, |world| world.enable_waypoint(WaypointId::from_bits(waypoint), on != 0)))
}

/// Removes a waypoint and its links.
#[unsafe(no_mangle)]
pub extern "C" fn navi_waypoint_remove(world: NaviWorld, waypoint: NaviWaypoint) -> NaviStatus {
    guard(|| edit(world, |world| world.remove_waypoint(WaypointId::from_bits(waypoint))))
}

/// Reads a waypoint's position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_waypoint_get_position(
    world: NaviWorld,
    waypoint: NaviWaypoint,
    position: *mut NaviVec3,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let position = unsafe { Out::new("position", position) }?;
        position.write(ask(world, |world| world.waypoint_position(WaypointId::from_bits(waypoint)))?.into())
    })
}
