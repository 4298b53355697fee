//! A frame of 1,000 flyers among 10,000 obstacles, beside one of 1,000 walkers in a village. docs/benchmarks.md has
//! the method.

#[allow(dead_code, reason = "the flight benchmark uses the rest")]
mod scene;
#[allow(dead_code, reason = "each benchmark uses a part of it")]
#[path = "../support/mod.rs"]
mod support;

use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use navi::{AgentOptions, AgentState, Error, Pose, Profile, Shape, World};

use crate::scene::Scene;
use crate::support::report::Amount::Seconds;
use crate::support::report::{Report, Row, Target};
use crate::support::{between, cpu_seconds};

const ROW: Row = Row::versus("A frame of 1,000 flyers", "the walking village", Target::AtMost(3.0));
const DT: f32 = 1.0 / 60.0;
/// The first second, in which all get their routes, is not timed.
const FRAMES: [u16; 2] = [60, 540];

/// A level, and who plays in it.
struct Game {
    world: World,
    profile: Profile,
    size: Vec3,
    mover_count: usize,
    /// Puts a point where an agent can be.
    settle: fn(Vec3) -> Vec3,
}

fn sky(rng: &mut Rng) -> Result<Game, Error> {
    let (scene, mut world) = (Scene::scattered(9_950, rng), World::new());
    for solid in &scene.solids {
        world.add_obstacle(&solid.shape(), solid.pose(), 0)?;
    }
    Ok(Game { world, profile: Profile::flying(0.4), size: scene.size, mover_count: 50, settle: |point| point })
}

/// A terrain of 400 m with 150 houses and 1,500 trees.
fn village(rng: &mut Rng) -> Result<Game, Error> {
    let settle = |at: Vec3| {
        at.with_y(6.0 * (at.x / 47.0).sin() * (at.z / 53.0).sin() + (at.x / 13.0).sin() * (at.z / 11.0).sin())
    };
    let samples =
        (0..=256_u16).flat_map(|z| (0..=256_u16).map(move |x| vec3(x.into(), 0.0, z.into()) * (400.0 / 256.0)));
    let (heights, mut world): (Vec<_>, _) = (samples.map(|at| settle(at).y).collect(), World::new());
    world.add_obstacle(&Shape::heightfield([400.0; 2], 257, &heights, &[])?, Pose::IDENTITY, 0)?;
    for index in 0..1_650 {
        let at = settle(vec3(between(rng, 10.0, 390.0), 0.0, between(rng, 10.0, 390.0)));
        let half = [between(rng, 2.0, 5.0), 4.0, between(rng, 2.0, 5.0)];
        let (shape, rise) = if index < 150 { (Shape::cuboid(half)?, 1.0) } else { (Shape::capsule(0.3, 3.0)?, 2.0) };
        world.add_obstacle(&shape, Pose::at((at + Vec3::Y * rise).into()), 0)?;
    }
    Ok(Game { world, profile: Profile::walking(0.4, 1.8), size: vec3(400.0, 0.0, 400.0), mover_count: 10, settle })
}

/// The mean frame, while walls and ten goals go round circles of 10 m.
fn play(Game { mut world, profile, size, mover_count, settle }: Game, rng: &mut Rng) -> Result<f64, Error> {
    let border = vec3(12.0, 0.0, 12.0);
    let mut place = || settle(border + vec3(rng.f32(), rng.f32(), rng.f32()) * (size - 2.0 * border));
    let orbit = |centre: Vec3, metres: f32| {
        settle(centre + Quat::from_rotation_y(centre.x + metres / 10.0) * Vec3::X * 10.0).into()
    };
    let (wall, mut walls, mut goals, mut agents) =
        (Shape::cuboid([2.0, 2.0, 0.25])?, Vec::new(), Vec::new(), Vec::new());
    for centre in (0..mover_count).map(|_| place()) {
        walls.push((world.add_obstacle(&wall, Pose::at(orbit(centre, 0.0)), 0)?, centre));
    }
    for centre in (0..10).map(|_| place()) {
        goals.push((world.add_waypoint(orbit(centre, 0.0), 0)?, centre));
    }
    let mut options = AgentOptions::new(world.add_profile(&profile)?);
    (options.speed, options.stopping_distance) = (5.0, 1.0);
    for &(goal, _) in goals.iter().cycle().take(1_000) {
        agents.push(world.add_agent(place().into(), &options)?);
        world.send_agent(agents[agents.len() - 1], goal)?;
    }
    world.set_threads(1)?;
    world.prepare();
    let mut seconds = 0.0;
    let mut frame = || {
        seconds += DT;
        world.move_obstacles(walls.iter().map(|&(id, centre)| (id, Pose::at(orbit(centre, 2.0 * seconds)))))?;
        world.move_waypoints(goals.iter().map(|&(id, centre)| (id, orbit(centre, 3.0 * seconds))))?;
        world.tick(DT)
    };
    let [_, timed] = FRAMES.map(|count| cpu_seconds(|| (0..count).for_each(|_| frame().unwrap())));
    let moving =
        agents.iter().filter(|&&id| world.agent(id).is_ok_and(|agent| agent.state == AgentState::Moving)).count();
    assert!(moving > 800, "only {moving} agents are on their way");
    Ok(timed / f64::from(FRAMES[1]))
}

fn main() -> Result<(), Error> {
    let (rng, mut report) = (&mut Rng::with_seed(7), Report::default());
    let [flying, walking] = [play(sky(rng)?, rng)?, play(village(rng)?, rng)?];
    report.add(ROW, "10,000 scattered, of which 50 move", Seconds(flying), Some(walking));
    report.print();
    Ok(())
}
