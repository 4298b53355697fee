//! Shortest routes from live colliders, with no bake.
//!
//! Fill a [`World`] with obstacles and waypoints, edit them at any time, and ask where to head next. Units are metres
//! and Y is up.
//!
//! ```
//! use navi::{Pose, Query, Shape, World};
//!
//! let mut world = World::new();
//! let wall = world.add_obstacle(&Shape::cuboid([0.5, 1.0, 2.0])?, Pose::at([5.0, 0.0, 0.0]), 0)?;
//! world.add_waypoint([5.0, 0.0, 4.0], 0)?;
//!
//! let query = Query::new([0.0, 0.0, 0.0], [10.0, 0.0, 0.0]);
//! assert_eq!(world.next(&query)?.point, [5.0, 0.0, 4.0]);
//!
//! world.move_obstacle(wall, Pose::at([5.0, 0.0, -9.0]))?;
//! assert_eq!(world.next(&query)?.point, [10.0, 0.0, 0.0]);
//! # Ok::<(), navi::Error>(())
//! ```

mod answer;
mod best_first;
mod budget;
mod error;
mod ffi;
mod flight;
mod geometry;
mod graph;
mod id;
pub mod limits;
mod medium;
mod plane;
mod profile;
mod query;
mod search;
mod shape;
mod space;
mod tree;
mod walk;
mod world;

pub use answer::{
    Hit, NextPoint, Outcome, Problem, Reached, Reason, Route, RoutePoint, Status, Stepped, WaypointProblem,
};
pub use error::{Error, ErrorKind};
pub use graph::links::LinkOptions;
pub use id::{LinkId, ObstacleId, ProfileId, WaypointId};
pub use profile::{Motion, Profile, Strategy};
pub use query::{Cast, Place, Query, Step};
pub use shape::{Plane, Pose, Shape};
pub use world::World;

/// A position or a size: `[x, y, z]` in metres, with Y up.
pub type Point = [f32; 3];
