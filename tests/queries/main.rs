//! Areas, leaps, side views and the questions of game AI.

mod agents;
mod areas;
#[path = "../common/mod.rs"]
mod common;
mod field;
mod leaps;
mod questions;
mod refusals;
mod side;

use glam::Vec3;
use navi::{
    Finding, Motion, ObstacleId, Plane, Point, Pose, Profile, ProfileId, Query, Question, Route, Shape, Status, World,
};

const RADIUS: f32 = 0.3;
const HEIGHT: f32 = 1.8;
const ON_LEVEL: [Motion; 2] = [Motion::Xz, Motion::Walk];

/// The tags, as [`profile`] prices them.
const ROAD: u32 = 1;
const GRASS: u32 = 2;
const MUD: u32 = 3;
const FIRE: u32 = 4;
const FACTORS: [f32; 5] = [1.0, 0.4, 2.0, 5.0, f32::INFINITY];

fn profile(motion: Motion) -> Profile {
    let mut profile = match motion {
        Motion::Xz => Profile::in_plane(Plane::Xz, RADIUS),
        Motion::Walk => Profile::walking(RADIUS, HEIGHT),
        Motion::Side => Profile::side_view(RADIUS, HEIGHT),
        _ => Profile::flying(RADIUS),
    };
    profile.tag_costs[..4].copy_from_slice(&FACTORS[..4]);
    profile.closed_tags = 1 << FIRE;
    profile
}

fn leaper(motion: Motion) -> Profile {
    let mut profile = profile(motion);
    (profile.jump, profile.drop, profile.climb) = (2.0, 3.0, 1.2);
    profile
}

/// A world with one profile.
struct Scene {
    world: World,
    profile: ProfileId,
}

impl Scene {
    fn empty(profile: &Profile) -> Self {
        let mut world = World::new();
        Self { profile: world.add_profile(profile).unwrap(), world }
    }

    /// A walker gets a floor at height 0, 60 m square.
    fn new(profile: &Profile) -> Self {
        let mut scene = Self::empty(profile);
        if matches!(profile.motion, Motion::Walk | Motion::Side) {
            scene.block([0.0, -0.5, 0.0], [30.0, 0.5, 30.0]);
        }
        scene
    }

    fn block(&mut self, at: Point, half: Point) -> ObstacleId {
        self.world.add_obstacle(&Shape::cuboid(half).unwrap(), Pose::at(at), 0).unwrap()
    }

    fn area(&mut self, tag: u32, at: Point, half: Point) -> ObstacleId {
        self.world.add_area(&Shape::cuboid(half).unwrap(), Pose::at(at), tag).unwrap()
    }

    fn query(&self, from: impl Into<Point>, to: impl Into<Point>) -> Query {
        Query::new(from.into(), to.into()).with_profile(self.profile)
    }

    fn route(&self, from: impl Into<Point>, to: impl Into<Point>) -> Route {
        let mut route = Route::default();
        self.world.path(&self.query(from, to), &mut route).unwrap();
        route
    }

    fn cost(&self, from: impl Into<Point>, to: impl Into<Point>) -> Option<f32> {
        let outcome = self.route(from, to).outcome;
        (outcome.status == Status::Found).then_some(outcome.cost)
    }

    fn ask(&self, question: Question) -> Option<Finding> {
        self.world.ask(&question, Some(self.profile)).unwrap().finding
    }

    /// Asks on every frame, and finishes each leap first. What is left must fall by what the frame's move has cost.
    fn follow(&self, mut at: Vec3, to: Vec3, pace: f32) -> Result<(), String> {
        let mut before = f32::INFINITY;
        for _ in 0..(400.0 / pace) as u32 {
            let next = self.world.next(&self.query(at, to)).unwrap();
            if next.outcome.status != Status::Found {
                return Err(format!("{:?} at {at}", next.outcome.reason));
            } else if next.outcome.cost > 1.02 * before + 0.1 {
                return Err(format!("the cost rose from {before} to {} at {at}", next.outcome.cost));
            }
            before = before.min(next.outcome.cost);
            at = at.move_towards(next.point.into(), if next.leap.is_some() { f32::MAX } else { pace });
            if next.is_last && at == next.point.into() {
                return Ok(());
            }
        }
        Err(format!("still at {at}, on {:?}", positions(&self.route(at, to))))
    }
}

fn positions(route: &Route) -> Vec<Vec3> {
    route.points.iter().map(|point| point.position.into()).collect()
}

#[track_caller]
fn assert_near(value: Option<f32>, expected: f32, tolerance: f32) {
    assert!(value.is_some_and(|value| (value - expected).abs() <= tolerance), "{value:?} is not {expected}");
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
