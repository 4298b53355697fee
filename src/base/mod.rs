//! What every layer needs: points, ids, errors, limits, the memory budget, geometry and the BVH.

pub mod budget;
pub mod bvh;
pub mod error;
pub mod geometry;
pub mod id;
pub mod limits;
mod plane;
pub mod workers;

pub use plane::Plane;

/// A position or a size: `[x, y, z]` in metres, with Y up.
pub type Point = [f32; 3];

/// In place of an index.
pub const NONE: u32 = u32::MAX;
