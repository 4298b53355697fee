//! The largest values that Navi takes. A call past one is refused at once and changes nothing.

use crate::base::error::{Error, Result};

/// Every position and size, and every part of a placed obstacle, lies within this many metres of 0 on each axis.
pub const MAX_COORDINATE: f32 = 131_072.0;
/// The largest radius, height or step of an agent, and the largest radius of a cast or a rounding, in metres.
pub const MAX_RADIUS: f32 = 1_000.0;
/// The widest gap that a walker may be allowed to leap, in metres.
pub const MAX_JUMP: f32 = 100.0;

/// Goals, or threats, in one question.
pub const MAX_GOALS: usize = 1 << 16;

/// The largest cost of a link.
pub const MAX_COST: f32 = 1e9;
/// The largest factor on the cost of a tag.
pub const MAX_COST_FACTOR: f32 = 1e6;
/// Obstacles in a world.
pub const MAX_OBSTACLES: usize = 1 << 22;
/// Waypoints in a world.
pub const MAX_WAYPOINTS: usize = 1 << 22;
/// Authored links in a world.
pub const MAX_LINKS: usize = 1 << 24;
/// Profiles in a world.
pub const MAX_PROFILES: usize = 1 << 12;
/// Agents in a world.
pub const MAX_AGENTS: usize = 1 << 20;
/// The highest speed of an agent, in metres a second.
pub const MAX_SPEED: f32 = 1e6;
/// The highest acceleration of an agent, in metres a second, each second.
pub const MAX_ACCELERATION: f32 = 1e12;
/// The longest tick, in seconds.
pub const MAX_TICK: f32 = 3_600.0;
/// Vertices, and likewise triangles, in a mesh.
pub const MAX_MESH_VERTICES: usize = 1 << 24;
/// Points of a convex hull, a polygon or a chain.
pub const MAX_OUTLINE_POINTS: usize = 1 << 20;
/// Samples in a height field. Unity's largest terrain has about half as many.
pub const MAX_HEIGHT_SAMPLES: usize = 1 << 25;
/// Threads of a batch.
pub const MAX_THREADS: usize = 256;

#[inline]
pub(crate) fn check_coordinates(argument: &'static str, values: &[f32]) -> Result<()> {
    match values.iter().find(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(*value)) {
        None => Ok(()),
        Some(&value) => Err(out_of_range(argument, value, MAX_COORDINATE)),
    }
}

/// Accepts a number from 0 to `most`.
#[inline]
pub(crate) fn check_size(argument: &'static str, value: f32, most: f32) -> Result<()> {
    if (0.0..=most).contains(&value) {
        Ok(())
    } else if value < 0.0 {
        Err(Error::invalid(argument, format!("must not be negative, but is {value}")))
    } else {
        Err(out_of_range(argument, value, most))
    }
}

pub(crate) fn check_count(argument: &'static str, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Error::past_limit(argument, format!("would number {count}, past the limit of {most}")));
    }
    Ok(())
}

/// Accepts a layer or a tag.
pub(crate) fn check_bit(argument: &'static str, value: u32) -> Result<u8> {
    if value > 31 {
        return Err(Error::invalid(argument, format!("must be from 0 to 31, but is {value}")));
    }
    Ok(value as u8)
}

#[cold]
fn out_of_range(argument: &'static str, value: f32, most: f32) -> Error {
    if value.is_finite() {
        Error::past_limit(argument, format!("has {value}, past the limit of {most}"))
    } else {
        Error::invalid(argument, format!("must be finite, but has {value}"))
    }
}
