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

mod api;
mod base;
mod build;
mod collision;
mod crowd;
mod ffi;
mod flight;
mod links;
mod navmesh;
mod planner;
mod route;
mod search;
mod waypoints;
mod world;

pub use api::agent::{AgentOptions, AgentSnapshot, AgentState, Goal};
pub use api::answer::{
    Hit, Leap, NextPoint, Outcome, Problem, Reached, Reason, Route, RoutePoint, Status, StepResult, WaypointProblem,
};
pub use api::link_options::LinkOptions;
pub use api::profile::{Motion, Profile, Strategy};
pub use api::query::{Cast, Place, Query, Step};
pub use api::question::{Finding, Question, Verdict};
pub use base::error::{Error, ErrorKind};
pub use base::id::{AgentId, LinkId, ObstacleId, ProfileId, WaypointId};
pub use base::{Plane, Point, limits};
pub use collision::shape::{Pose, Shape};
/// The version of parry whose shapes [`Shape::from_parry`] takes.
pub use parry3d;
#[doc(hidden)]
pub use route::RouteCounts;
pub use world::World;
