//! Walking, on levels made by hand and at random.

mod agents;
mod barriers;
#[path = "../common/mod.rs"]
mod common;
mod edits;
mod endless;
mod ends;
mod extremes;
mod follow;
mod gaps;
mod grid;
mod level;
mod links;
mod props;
mod random;
mod rough;
mod shapes;
mod site;

use common::seeds;
use navi::{ObstacleId, Point, Pose, Profile, ProfileId, Query, Route, Shape, Status, World};

fn walker(radius: f32) -> Profile {
    Profile::walking(radius, 1.8)
}

/// A world with one kind of walker.
struct Scene {
    world: World,
    profile: ProfileId,
}

impl Scene {
    fn new(profile: &Profile) -> Self {
        let mut world = World::new();
        Self { profile: world.add_profile(profile).unwrap(), world }
    }

    /// With a floor at height 0, 40 m square.
    fn with_floor(profile: &Profile) -> Self {
        let mut scene = Self::new(profile);
        scene.add_box([0.0, -0.5, 0.0], [20.0, 0.5, 20.0]);
        scene
    }

    fn add(&mut self, shape: Shape, pose: Pose) -> ObstacleId {
        self.world.add_obstacle(&shape, pose, 0).unwrap()
    }

    fn add_box(&mut self, at: Point, half: Point) -> ObstacleId {
        self.add(Shape::cuboid(half).unwrap(), Pose::at(at))
    }

    fn query(&self, from: Point, to: Point) -> Query {
        Query::new(from, to).with_profile(self.profile)
    }

    fn ask(&self, query: &Query) -> Route {
        let mut route = Route::default();
        self.world.path(query, &mut route).unwrap();
        route
    }

    fn route(&self, from: Point, to: Point) -> Route {
        self.ask(&self.query(from, to))
    }

    fn length(&self, from: Point, to: Point) -> Option<f32> {
        let outcome = self.route(from, to).outcome;
        (outcome.status == Status::Found).then_some(outcome.length)
    }
}

fn positions(route: &Route) -> Vec<glam::Vec3> {
    route.points.iter().map(|point| point.position.into()).collect()
}

fn turned(at: Point, yaw: f32) -> Pose {
    Pose::new(at, glam::Quat::from_rotation_y(yaw).to_array())
}

#[track_caller]
fn assert_between(length: Option<f32>, least: f32, most: f32) {
    assert!(length.is_some_and(|length| (least..=most).contains(&length)), "{length:?} is not in {least}..={most}");
}
