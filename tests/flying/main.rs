//! Flight with automatic corners.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod geometry;
mod grid;
mod levels;
mod random;
mod tunnel;
mod vast;

use fastrand::Rng;
use glam::Vec3;
use navi::{ObstacleId, Profile, ProfileId, Query, Reason, Route, Status, World};

use crate::geometry::Geometry;
use crate::levels::{Level, in_hall};

/// A profile in a level, with the checks that every one of its routes must pass.
struct Flyer {
    world: World,
    obstacles: Vec<ObstacleId>,
    geometry: Geometry,
    profile: ProfileId,
    radius: f32,
}

impl Flyer {
    fn new(level: &Level, radius: f32) -> Self {
        let mut world = World::new();
        let added = level.obstacles.iter().map(|(body, pose)| world.add_obstacle(&body.shape, *pose, 0).unwrap());
        let (obstacles, geometry) = (added.collect(), Geometry::new(&level.obstacles));
        Self { profile: world.add_profile(&Profile::flying(radius)).unwrap(), world, obstacles, geometry, radius }
    }

    /// A point of the hall where it has this much room to spare.
    fn free_point(&self, spare: f32, rng: &mut Rng) -> Vec3 {
        std::iter::repeat_with(|| in_hall(rng)).find(|&at| self.geometry.is_clear(at, at, self.radius + spare)).unwrap()
    }

    fn query(&self, from: Vec3, to: Vec3) -> Query {
        Query::new(from.to_array(), to.to_array()).with_profile(self.profile)
    }

    fn ask(&self, query: &Query) -> Route {
        let mut route = Route::default();
        self.world.path(query, &mut route).unwrap();
        for leg in route.points.windows(2).skip(route.outcome.start_moved.into()).filter(|leg| leg[1].link.is_none()) {
            let [from, to] = [&leg[0], &leg[1]].map(|point| point.position.into());
            assert!(self.geometry.is_clear(from, to, self.radius), "{leg:?} is blocked");
        }
        route
    }

    /// `None` when it has been shown that there is no route.
    fn length(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let outcome = self.ask(&self.query(from, to)).outcome;
        assert_ne!(outcome.reason, Some(Reason::SearchLimit), "from {from} to {to}");
        (outcome.status == Status::Found).then_some(outcome.length)
    }

    /// Flies by the next point alone, asking again after each stride, until that is where it stands. Returns the
    /// place, the length flown and how often it turned back.
    fn follow(&self, from: Vec3, to: Vec3, stride: f32) -> (Vec3, f32, usize) {
        let (mut at, mut heading, mut flown, mut reversals) = (from, Vec3::ZERO, 0.0, 0);
        for _ in 0..2000 {
            let next = at.move_towards(self.world.next(&self.query(at, to).or_partial()).unwrap().point.into(), stride);
            if next.distance(at) < 1e-4 {
                return (next, flown, reversals);
            }
            assert!(self.geometry.is_clear(at, next, self.radius), "the move from {at} to {next} is blocked");
            reversals += usize::from(heading.dot((next - at).normalize()) < -0.7);
            (at, heading, flown) = (next, (next - at).normalize(), flown + at.distance(next));
        }
        panic!("it is still at {at} on its way from {from} to {to}");
    }
}
