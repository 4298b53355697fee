//! Walking: a tiled navmesh as a surface, and the router's routes over it.
//!
//! A point finds its floor by [`project`] and its face by [`locate`]. From there a [`raycast`] walks straight, the
//! [`planner`] finds a route, and a [`corridor`] lays either on the ground.

mod barriers;
mod corridor;
mod depenetration;
mod exploration;
mod locate;
mod medium;
mod nearest;
mod planner;
mod project;
mod questions;
mod raycast;
mod slide;
mod surface;

pub use barriers::OpenGround;
use glam::DVec3;
pub use planner::WalkPlanner;
pub use surface::WalkSurface;

use crate::build::tiled::mesh::{Detour, GroundDemand};
use crate::navmesh::Flood;
use crate::planner::weighted::Turn;

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    pub demand: GroundDemand,
    space: Workspace,
}

#[derive(Default)]
struct Workspace {
    corridor: corridor::Corridor,
    flood: Flood,
    turns: Vec<Turn>,
    /// The corners of the stretch of a route in hand, and its points on the ground.
    corners: Vec<u32>,
    points: Vec<DVec3>,
    detour: Detour,
}
