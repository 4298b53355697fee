//! Editing obstacles and areas.

use super::geometry::NaviPose;
use super::pointers::{Growable, Items, Out, read};
use super::registry::{self, ask, edit};
use super::scratch::with_scratch;
use super::shapes::NaviShape;
use super::status::{NaviStatus, guard};
use super::worlds::NaviWorld;
use crate::ObstacleId;

/// A shape with a pose and a layer, in one world.
pub type NaviObstacle = u64;

/// One item of `navi_obstacle_move_batch`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviObstacleMove {
    pub struct_size: u32,
    pub pose: NaviPose,
    pub obstacle: NaviObstacle,
}

// SAFETY: numbers with no gaps, the size first.
unsafe impl Growable for NaviObstacleMove {
    const FIRST_SIZE: usize = 40;
}

/// Adds an obstacle on a layer from 0 to 31. `obstacle` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_obstacle_add(
    world: NaviWorld,
    shape: NaviShape,
    pose: *const NaviPose,
    layer: u32,
    obstacle: *mut NaviObstacle,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (pose, obstacle) = unsafe { (read("pose", pose)?, Out::optional(obstacle)) };
        let shape = registry::shape(shape)?;
        obstacle.write(edit(world, |world| world.add_obstacle(&shape, pose.into(), layer))?.to_bits())
    })
}

/// Adds a solid that blocks nothing, and gives a tag from 0 to 31 to the ground, plane or air inside it. Where areas overlap,
/// the one added last counts. A height field tags what is within half a metre of it, but for its holes.
/// The calls that move, reshape, switch and remove an obstacle take it. `area` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_area_add(
    world: NaviWorld,
    shape: NaviShape,
    pose: *const NaviPose,
    tag: u32,
    area: *mut NaviObstacle,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (pose, area) = unsafe { (read("pose", pose)?, Out::optional(area)) };
        let shape = registry::shape(shape)?;
        area.write(edit(world, |world| world.add_area(&shape, pose.into(), tag))?.to_bits())
    })
}

/// Gives an area a tag from 0 to 31.
#[unsafe(no_mangle)]
pub extern "C" fn navi_area_set_tag(world: NaviWorld, area: NaviObstacle, tag: u32) -> NaviStatus {
    guard(|| edit(world, |world| world.set_area_tag(ObstacleId::from_bits(area), tag)))
}

/// Unless `one_way` is 0, makes an obstacle a platform to `NAVI_MOTION_SIDE`: ground from above, and no obstacle from below
/// or from the sides. It blocks other motions as before.
#[unsafe(no_mangle)]
pub extern "C" fn navi_obstacle_set_one_way(world: NaviWorld, obstacle: NaviObstacle, one_way: u32) -> NaviStatus {
    guard(|| edit(world, |world| world.set_obstacle_one_way(ObstacleId::from_bits(obstacle), one_way != 0)))
}

/// Gives an obstacle a new pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_obstacle_move(
    world: NaviWorld,
    obstacle: NaviObstacle,
    pose: *const NaviPose,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let pose = unsafe { read("pose", pose) }?;
        edit(world, |world| world.move_obstacle(ObstacleId::from_bits(obstacle), pose.into()))
    })
}

/// Moves many obstacles: all of them, or none if one is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_obstacle_move_batch(
    world: NaviWorld,
    moves: *const NaviObstacleMove,
    count: u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let items = unsafe { Items::new("moves", moves, count) }?;
        with_scratch(items.len(), |scratch| {
            let moves = &mut scratch.obstacle_moves;
            items.convert_into(moves, |item| Ok((ObstacleId::from_bits(item.obstacle), item.pose.into())))?;
            edit(world, |world| world.move_obstacles(moves.iter().copied()))
        })
    })
}

/// Gives an obstacle another shape.
#[unsafe(no_mangle)]
pub extern "C" fn navi_obstacle_reshape(world: NaviWorld, obstacle: NaviObstacle, shape: NaviShape) -> NaviStatus {
    guard(|| {
        let shape = registry::shape(shape)?;
        edit(world, |world| world.reshape_obstacle(ObstacleId::from_bits(obstacle), &shape))
    })
}

/// Puts an obstacle on a layer from 0 to 31.
#[unsafe(no_mangle)]
pub extern "C" fn navi_obstacle_set_layer(world: NaviWorld, obstacle: NaviObstacle, layer: u32) -> NaviStatus {
    guard(|| edit(world, |world| world.set_obstacle_layer(ObstacleId::from_bits(obstacle), layer)))
}

/// Switches an obstacle off if `on` is 0, and otherwise on.
#[unsafe(no_mangle)]
pub extern "C" fn navi_obstacle_enable(world: NaviWorld, obstacle: NaviObstacle, on: u32) -> NaviStatus {
    guard(|| edit(world, |world| world.enable_obstacle(ObstacleId::from_bits(obstacle), on != 0)))
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn navi_obstacle_remove(world: NaviWorld, obstacle: NaviObstacle) -> NaviStatus {
    guard(|| edit(world, |world| world.remove_obstacle(ObstacleId::from_bits(obstacle))))
}

/// Reads an obstacle's pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_obstacle_get_pose(
    world: NaviWorld,
    obstacle: NaviObstacle,
    pose: *mut NaviPose,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let pose = unsafe { Out::new("pose", pose) }?;
        pose.write(ask(world, |world| world.obstacle_pose(ObstacleId::from_bits(obstacle)))?.into())
    })
}
