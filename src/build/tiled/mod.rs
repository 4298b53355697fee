//! A walker's navmesh, built square by square as queries reach it.
//!
//! The pipeline of [`sample`] is Recast's, with exact rays in place of voxels. Vertical rays on a grid find [`spans`] of
//! matter, and the [`walkable`] tops of those. Narrow [`gaps`] are filled, and steep ground goes unless it is one of the
//! [`bevels`]. Erosion by [`clearance`] leaves [`layers`] that do not overlap themselves, whose [`contours`] are
//! simplified and made into [`triangles`]. Open ground skips all that, and is [`uniform`]. [`props`] take no part, and
//! are [`cut`] out afterward. A square depends only on the obstacles near it, and [`mesh`] joins the squares.

mod bevels;
mod clearance;
pub mod config;
mod contours;
mod crowded;
mod cut;
pub mod faces;
mod fit;
mod gaps;
pub mod ground_query;
pub mod height_detail;
mod layers;
pub mod leap;
pub mod mesh;
mod props;
pub mod rims;
mod sample;
mod shared;
mod simplify;
mod spans;
mod square;
mod triangles;
mod uniform;
mod walkable;

pub use cut::clip;
use glam::IVec2;
pub use shared::SharedTiles;
use square::QuadKey;

/// Steps on the grid, anticlockwise.
const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// Each vertex of a ring with the one after it.
#[inline]
pub fn edges<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> + Clone {
    (0..ring.len()).map(|index| (&ring[index], ring.get(index + 1).unwrap_or(&ring[0])))
}
