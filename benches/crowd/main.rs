//! How a crowd's cost grows with its size, and falls with threads and with rest. docs/benchmarks.md has the method.

#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{Quat, Vec3};
use navi::{
    AgentId, AgentOptions, AgentSnapshot, AgentState, Error, ObstacleId, Plane, Pose, Profile, Shape, WaypointId, World,
};

use crate::support::report::Amount::{Bytes, Seconds};
use crate::support::report::{Report, Row, Target};
use crate::support::{between, cpu_seconds, peak_bytes, wall_seconds};

const SIZE: Row = Row::versus("A frame of 10,000 agents", "1,000 agents", Target::AtMost(12.0));
const THREADS: Row = Row::versus("A frame of 10,000 agents on two threads", "one thread", Target::Faster(1.7));
const MEMORY: Row = Row::alone("The memory of 10,000 agents", Target::UnderMegabytes(10_000.0 * 2048e-6));
const REST: Row = Row::alone("A tick of 10,000 agents at rest", Target::None);

const SIDE: f32 = 300.0;
const DT: f32 = 1.0 / 60.0;
/// The first second, in which all get their routes, is not timed.
const FRAMES: [usize; 2] = [60, 300];

/// Goes round a circle of 10 m.
struct Orbit {
    centre: Vec3,
    phase: f32,
}

impl Orbit {
    fn new(rng: &mut Rng) -> Self {
        Self { centre: place(rng), phase: between(rng, 0.0, TAU) }
    }

    fn after(&self, metres: f32) -> [f32; 3] {
        (self.centre + Quat::from_rotation_y(self.phase + metres / 10.0) * Vec3::X * 10.0).into()
    }
}

fn place(rng: &mut Rng) -> Vec3 {
    Vec3::new(between(rng, 0.0, SIDE), 0.0, between(rng, 0.0, SIDE))
}

struct Game {
    world: World,
    options: AgentOptions,
    walls: Vec<(ObstacleId, Orbit)>,
    targets: Vec<(WaypointId, Orbit)>,
    agents: Vec<AgentId>,
    snapshots: Vec<AgentSnapshot>,
    seconds: f32,
}

impl Game {
    /// With room for its agents' ids and snapshots, which are the host's memory.
    fn new(threads: usize, most_agents: usize) -> Result<Self, Error> {
        let (mut world, rng) = (World::new(), &mut Rng::with_seed(1));
        world.set_threads(threads)?;
        for _ in 0..1_950 {
            let shape = Shape::cuboid([between(rng, 0.3, 1.2), 1.0, between(rng, 0.3, 1.2)])?;
            let turn = Quat::from_rotation_y(between(rng, 0.0, PI));
            world.add_obstacle(&shape, Pose::new(place(rng).into(), turn.into()), 0)?;
        }
        let (wall, mut walls, mut targets) = (Shape::cuboid([2.0, 1.0, 0.25])?, Vec::new(), Vec::new());
        for orbit in (0..50).map(|_| Orbit::new(rng)) {
            walls.push((world.add_obstacle(&wall, Pose::at(orbit.after(0.0)), 0)?, orbit));
        }
        for orbit in (0..10).map(|_| Orbit::new(rng)) {
            targets.push((world.add_waypoint(orbit.after(0.0), 0)?, orbit));
        }
        let mut options = AgentOptions::new(world.add_profile(&Profile::in_plane(Plane::Xz, 0.4))?);
        (options.speed, options.stopping_distance) = (5.0, 1.0);
        world.prepare();
        let (agents, snapshots) = (Vec::with_capacity(most_agents), vec![AgentSnapshot::default(); most_agents]);
        Ok(Self { world, options, walls, targets, agents, snapshots, seconds: 0.0 })
    }

    fn fill(&mut self) -> Result<(), Error> {
        let rng = &mut Rng::with_seed(2);
        for _ in 0..self.snapshots.len() {
            self.agents.push(self.world.add_agent(place(rng).into(), &self.options)?);
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<(), Error> {
        self.seconds += DT;
        self.world
            .move_obstacles(self.walls.iter().map(|(id, orbit)| (*id, Pose::at(orbit.after(2.0 * self.seconds)))))?;
        for (id, orbit) in &self.targets {
            self.world.move_waypoint(*id, orbit.after(3.0 * self.seconds))?;
        }
        self.world.tick(DT)?;
        self.world.agent_batch(&self.agents, &mut self.snapshots)
    }
}

/// The mean frame of a chase, by the wall clock.
fn chase(agents: usize, threads: usize) -> Result<f64, Error> {
    let mut game = Game::new(threads, agents)?;
    game.fill()?;
    for (&agent, &(target, _)) in game.agents.iter().zip(game.targets.iter().cycle()) {
        game.world.send_agent(agent, target)?;
    }
    let [_, seconds] = FRAMES.map(|count| wall_seconds(|| (0..count).for_each(|_| game.frame().unwrap())));
    let moving = game.snapshots.iter().filter(|agent| agent.state == AgentState::Moving).count();
    assert!(moving > agents * 9 / 10, "only {moving} of {agents} agents are on their way");
    Ok(seconds / FRAMES[1] as f64)
}

fn main() -> Result<(), Error> {
    let (mut report, case) = (Report::default(), "an open field");
    let [few, many, shared] = [chase(1_000, 1)?, chase(10_000, 1)?, chase(10_000, 2)?];
    report.add(SIZE, case, Seconds(many), Some(few));
    report.add(THREADS, case, Seconds(shared), Some(many));

    // An agent has all its memory from the start, and with no goal it leaves the router's caches out of the count.
    let mut game = Game::new(1, 10_000)?;
    let bytes = peak_bytes(|| {
        game.fill().unwrap();
        (0..2 * FRAMES[0]).for_each(|_| game.world.tick(DT).unwrap());
    });
    report.add(MEMORY, case, Bytes(bytes), None);
    let resting = cpu_seconds(|| (0..FRAMES[1]).for_each(|_| game.world.tick(DT).unwrap()));
    report.add(REST, "in a still world", Seconds(resting / FRAMES[1] as f64), None);
    let busy = cpu_seconds(|| (0..FRAMES[1]).for_each(|_| game.frame().unwrap()));
    report.add(REST, "while 50 walls move, and read back", Seconds(busy / FRAMES[1] as f64), None);
    report.print();
    Ok(())
}
