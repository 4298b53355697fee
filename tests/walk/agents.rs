//! Agents that follow the next point.

use glam::{Vec3, Vec3Swizzles};
use navi::{Profile, Status, Step};

use crate::common::seeds_and;
use crate::follow::{Tally, Trip, anywhere};
use crate::level::Level;
use crate::{Scene, walker};

/// Levels where a leg runs under its own ground, or an end is in a pocket, buried, by a slab or across a pit from free
/// ground, or its way out leads over steep ground, or a stride far from the origin ends at a corner.
const CRAMPED: [u64; 11] = [177, 262, 310, 692, 752, 959, 1041, 1212, 1347, 1421, 1479];

/// Calls `follow` with trips that have a route.
fn on_random_routes(follow: impl Fn(&Level, &Scene, Trip) -> Result<(), String>) {
    let mut tally = Tally::default();
    for (seed, _) in seeds_and(30, &CRAMPED) {
        let mut level = Level::random(seed);
        let (scene, _) = level.build();
        for _ in 0..10 {
            if let Some(trip) = Trip::new(&scene, level.stand(), level.stand()) {
                tally.add(seed, (trip.from, trip.to), follow(&level, &scene, trip));
            }
        }
    }
    tally.assert_clean(150);
}

#[test]
fn an_agent_that_asks_every_frame_arrives() {
    on_random_routes(|_, scene, trip| trip.by_points(scene, 0.05, anywhere));
}

#[test]
fn an_agent_that_asks_on_arrival_arrives() {
    on_random_routes(|_, scene, trip| trip.by_points(scene, 1e9, anywhere));
}

fn step_along_random_routes(pace: f32) {
    on_random_routes(|level, scene, trip| {
        trip.by_steps(scene, pace, |at, was_free| level.fault(at, at).filter(|_| was_free).map_or(Ok(()), Err))
    });
}

#[test]
fn an_agent_that_steps_arrives_with_its_feet_on_the_ground() {
    step_along_random_routes(0.07);
}

#[test]
fn a_long_stride_toward_the_next_point_is_not_refused() {
    step_along_random_routes(0.5);
    step_along_random_routes(1e3);
}

#[test]
fn no_push_takes_an_agent_through_a_wall_or_off_the_ground() {
    let mut moves = 0;
    for (seed, _) in seeds_and(30, &[84, 331, 535, 945]) {
        let mut level = Level::random(seed);
        let (scene, _) = level.build();
        let home = level.stand();
        let route = scene.route(home.into(), home.into());
        let Some(mut at) = route.points.last().map(|point| Vec3::from(point.position)) else { continue };
        for _ in 0..30 {
            let push = level.place().extend(0.0).xzy() * [0.004, 0.02, 0.5][level.rng.usize(..3)];
            for _ in 0..20 {
                let stepped = scene.world.step(&Step::new(scene.query(at.into(), home.into()), push.into())).unwrap();
                let next = Vec3::from(stepped.position);
                assert!(
                    next.xz().distance(at.xz()) <= push.length() + 0.02,
                    "seed {seed}: from {at} by {push} to {next}"
                );
                assert_eq!(level.fault(next, next), None, "seed {seed}: from {at} by {push}");
                assert_eq!(
                    stepped.next.outcome.status,
                    Status::Found,
                    "seed {seed}: from {at} to {}",
                    level.around(next)
                );
                moves += u32::from(next != at);
                at = next;
            }
        }
    }
    assert!(moves > 5_000, "only {moves} pushes moved the agent");
}

#[test]
fn an_agent_slides_along_a_wall_and_along_a_drop() {
    let mut scene = Scene::with_floor(&walker(0.3));
    scene.add_box([0.0, 1.0, -1.0], [20.0, 1.0, 0.5]);
    for (start, sideways) in [(0.0, -0.05), (19.5, 0.05)] {
        let mut at = [-5.0, 0.0, start];
        for _ in 0..200 {
            at = scene.world.step(&Step::new(scene.query(at, at), [0.05, 0.0, sideways])).unwrap().position;
        }
        assert!(at[0] > 4.9 && at[1] == 0.0 && (-0.21..=20.01).contains(&at[2]), "{at:?}");
    }
}

#[test]
fn a_step_that_rounding_swallows_is_no_leap() {
    let mut scene = Scene::new(&Profile::walking(0.5, 2.0));
    scene.add_box([3000.0, -0.5, 0.0], [20.0, 0.5, 20.0]);
    scene.add_box([3000.0, 1.0, 3.0], [10.0, 1.0, 0.5]);
    for from in (0..200_u8).flat_map(|x| [0.0, 1.99].map(|z| [2990.0 + 0.1 * f32::from(x), 0.0, z])) {
        for length in [4e-5, 1e-4, 1e-3] {
            let end = scene.world.step(&Step::new(scene.query(from, from), [length, 0.0, 0.0])).unwrap().position;
            assert!(Vec3::from(end).distance(from.into()) <= length + 5e-4, "{length} from {from:?} ends at {end:?}");
        }
    }
}
