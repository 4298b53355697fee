//! Turns colliders into navigation meshes: `planar` by exact outlines, and `tiled` by sampling a walker's ground.

mod offset;
pub mod planar;
mod section;
pub mod tiled;
