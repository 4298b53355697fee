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
//!
//! With a [`Profile`] that walks, flies or moves in a plane, there is no need for waypoints.
//!
//! ```
//! use navi::{Pose, Profile, Query, Route, Shape, Status, World};
//!
//! let mut world = World::new();
//! world.add_obstacle(&Shape::cuboid([20.0, 0.5, 20.0])?, Pose::at([0.0, -0.5, 0.0]), 0)?;
//! world.add_obstacle(&Shape::cuboid([0.5, 1.0, 2.0])?, Pose::at([5.0, 1.0, 0.0]), 0)?;
//! let guard = world.add_profile(&Profile::walking(0.4, 1.8))?;
//!
//! let mut route = Route::default();
//! world.path(&Query::new([0.0, 0.0, 0.0], [10.0, 0.0, 0.0]).with_profile(guard), &mut route)?;
//! assert_eq!(route.outcome.status, Status::Found);
//! assert!(route.points.iter().any(|point| point.position[2].abs() > 2.4));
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
mod link_options;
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
    Hit, NextPoint, Outcome, Problem, Reached, Reason, Route, RoutePoint, Status, StepResult, WaypointProblem,
};
pub use error::{Error, ErrorKind};
pub use id::{LinkId, ObstacleId, ProfileId, WaypointId};
pub use link_options::LinkOptions;
pub use profile::{Motion, Profile, Strategy};
pub use query::{Cast, Place, Query, Step};
pub use shape::{Plane, Pose, Shape};
pub use world::World;

/// A position or a size: `[x, y, z]` in metres, with Y up.
pub type Point = [f32; 3];
