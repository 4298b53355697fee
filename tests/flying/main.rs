//! Flight with automatic corners.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod grid;
mod levels;
mod random;

use glam::Vec3;
use navi::{ProfileId, Query, Route, Status, World};

use crate::levels::is_clear;

/// A profile in a world, with the checks that every one of its routes must pass.
struct Flyer {
    profile: ProfileId,
    radius: f32,
}

impl Flyer {
    fn new(world: &mut World, radius: f32) -> Self {
        Self { profile: levels::flyer(world, radius), radius }
    }

    fn query(&self, from: Vec3, to: Vec3) -> Query {
        Query::new(from.to_array(), to.to_array()).with_profile(self.profile)
    }

    fn ask(&self, world: &World, query: &Query) -> Route {
        let mut route = Route::default();
        world.path(query, &mut route).unwrap();
        for leg in route.points.windows(2).skip(route.outcome.start_moved.into()).filter(|leg| leg[1].link.is_none()) {
            assert!(is_clear(world, leg[0].position.into(), leg[1].position.into(), self.radius), "{leg:?} is blocked");
        }
        route
    }

    /// `None` when there is no route.
    fn length(&self, world: &World, from: Vec3, to: Vec3) -> Option<f32> {
        let outcome = self.ask(world, &self.query(from, to)).outcome;
        (outcome.status == Status::Found).then_some(outcome.length)
    }

    /// Flies by the next point alone, asking again after each stride, until that is where it stands. Returns the
    /// place, the length flown and how often it turned back.
    fn follow(&self, world: &World, from: Vec3, to: Vec3, stride: f32) -> (Vec3, f32, usize) {
        let (mut at, mut heading, mut flown, mut reversals) = (from, Vec3::ZERO, 0.0, 0);
        for _ in 0..2000 {
            let next = at.move_towards(world.next(&self.query(at, to).or_partial()).unwrap().point.into(), stride);
            if next.distance(at) < 1e-4 {
                return (next, flown, reversals);
            }
            reversals += usize::from(heading.dot((next - at).normalize()) < -0.7);
            (at, heading, flown) = (next, (next - at).normalize(), flown + at.distance(next));
        }
        panic!("it is still at {at} on its way from {from} to {to}");
    }
}
