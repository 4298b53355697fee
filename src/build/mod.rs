//! Turns colliders into navigation meshes: `planar` by exact outlines, and `tiled` by sampling a walker's ground.

pub mod border;
mod offset;
pub mod planar;
pub mod section;
pub mod side;
pub mod tiled;
