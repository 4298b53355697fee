//! Agents that follow the next point.

use glam::{Vec3, Vec3Swizzles};
use navi::{Status, Step};

use crate::level::Level;
use crate::{Scene, seeds, walker};

/// Levels where a leg runs under its own ground, or an end is in a pocket, buried, by a slab or across a pit from free
/// ground, or a stride far from the origin ends at a corner.
const CRAMPED: [u64; 7] = [310, 752, 959, 1212, 1347, 1421, 1479];

/// Calls `follow` with the ends and the length of routes that exist.
fn on_random_routes(usual: u64, follow: impl Fn(&Level, &Scene, Vec3, Vec3, f32) -> Result<(), String>) {
    let (mut followed, mut faults) = (0, Vec::new());
    for seed in seeds(usual).map(|(seed, _)| seed).chain(CRAMPED) {
        let mut level = Level::random(seed);
        let (scene, _) = level.build();
        for _ in 0..10 {
            let (from, to) = (level.stand(), level.stand());
            // The way out of a wall's margin may lead along such ground, where no route starts.
            let is_too_steep = |(height, gradient): (f32, f32)| {
                (level.origin.y + height - from.y).abs() < 0.01 && gradient > level.profile.slope.to_radians().tan()
            };
            if !level.floors((from - level.origin).xz(), 0.0, 0.0).any(is_too_steep)
                && let Some(length) = scene.length(from.into(), to.into())
            {
                let fault = follow(&level, &scene, from, to, length).err();
                faults.extend(fault.map(|fault| format!("seed {seed}, from {from} to {to}: {fault}")));
                followed += 1;
            }
        }
    }
    assert!(faults.is_empty(), "{} of {followed} routes failed:\n{}", faults.len(), faults.join("\n"));
    assert!(followed > 50, "only {followed} routes were followed");
}

/// Moves up to `pace` toward the next point and asks again.
fn follow_points(scene: &Scene, mut at: Vec3, goal: Vec3, pace: f32, frames: f32) -> Result<(), String> {
    for _ in 0..frames as u32 {
        let next = scene.world.next(&scene.query(at.into(), goal.into())).unwrap();
        if next.outcome.status != Status::Found {
            return Err(format!("{next:?} at {at}"));
        }
        at = at.move_towards(next.point.into(), pace);
        if next.is_last && at == next.point.into() {
            return Ok(());
        }
    }
    Err(format!("still at {at}"))
}

#[test]
fn an_agent_that_asks_every_frame_arrives() {
    on_random_routes(30, |_, scene, from, to, length| follow_points(scene, from, to, 0.05, 1.2 * length / 0.05 + 40.0));
}

#[test]
fn an_agent_that_asks_on_arrival_arrives() {
    on_random_routes(30, |_, scene, from, to, _| follow_points(scene, from, to, 1e9, 80.0));
}

fn step_along_random_routes(pace: f32) {
    on_random_routes(30, |level, scene, mut at, goal, length| {
        let (mut displacement, mut was_moved) = (Vec3::ZERO, true);
        for _ in 0..(length / pace) as u32 + 40 {
            let stepped =
                scene.world.step(&Step::new(scene.query(at.into(), goal.into()), displacement.into())).unwrap();
            let (position, target) = (Vec3::from(stepped.position), Vec3::from(stepped.next.point));
            if let Some(fault) = level.fault(position, position).filter(|_| !was_moved) {
                return Err(fault);
            } else if stepped.next.is_last && position.distance(target) < 0.01 {
                return Ok(());
            }
            (at, was_moved) = (position, stepped.next.outcome.start_moved);
            displacement = (target - at).with_y(0.0).clamp_length_max(pace);
        }
        Err(format!(
            "still at {at}, heading by {displacement} on {:?}",
            crate::positions(&scene.route(at.into(), goal.into()))
        ))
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
    for (seed, _) in seeds(30) {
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
                at = next;
            }
        }
    }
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
