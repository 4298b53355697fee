//! A world with one profile, that watches its agents on every tick.

use glam::{Vec3, Vec3Swizzles};
use navi::{
    AgentId, AgentOptions, AgentSnapshot, AgentState, Cast, Motion, ObstacleId, Plane, Point, Pose, Profile, Reason,
    Shape, World,
};

pub const DT: f32 = 1.0 / 60.0;
pub const RADIUS: f32 = 0.4;
pub const ON_LEVEL: [Motion; 2] = [Motion::Xz, Motion::Walk];
pub const ALL_MOTIONS: [Motion; 4] = [Motion::Xz, Motion::Walk, Motion::Xy, Motion::Fly];

/// Places are given as seen from above, or in a 2D game from the front.
pub struct Stage {
    pub world: World,
    pub motion: Motion,
    pub options: AgentOptions,
    pub floor: Option<ObstacleId>,
    pub agents: Vec<AgentId>,
    buried_starts: Vec<Point>,
    /// The deepest overlap so far of two agents of the usual size, as a part of their radii.
    pub overlap: f32,
    /// For those that a test puts in a wall on purpose.
    pub checks_walls: bool,
}

impl Stage {
    pub fn new(motion: Motion) -> Self {
        let mut world = World::new();
        let floor = (motion == Motion::Walk).then(|| {
            world.add_obstacle(&Shape::cuboid([60.0, 0.5, 60.0]).unwrap(), Pose::at([0.0, -0.5, 0.0]), 1).unwrap()
        });
        let options = AgentOptions::new(world.add_profile(&profile(motion, RADIUS)).unwrap());
        Self {
            world,
            motion,
            options,
            floor,
            agents: Vec::new(),
            buried_starts: Vec::new(),
            overlap: 0.0,
            checks_walls: true,
        }
    }

    pub fn at(&self, [u, v]: [f32; 2]) -> Point {
        if self.motion == Motion::Xy { [u, v, 0.0] } else { [u, 0.0, v] }
    }

    /// Too tall to fly over.
    pub fn wall(&mut self, at: [f32; 2], [u, v]: [f32; 2]) -> ObstacleId {
        let half = if self.motion == Motion::Xy { [u, v, 50.0] } else { [u, 50.0, v] };
        self.world.add_obstacle(&Shape::cuboid(half).unwrap(), Pose::at(self.at(at)), 0).unwrap()
    }

    /// Along `u = 0`, with a passage through its middle.
    pub fn divide(&mut self, gap: f32, length: f32) {
        for side in [-1.0, 1.0] {
            self.wall([0.0, side * (35.0 + gap / 2.0)], [length / 2.0, 35.0]);
        }
    }

    pub fn put(&mut self, obstacle: ObstacleId, at: [f32; 2]) {
        self.world.move_obstacle(obstacle, Pose::at(self.at(at))).unwrap();
    }

    pub fn stander(&mut self, at: [f32; 2]) -> AgentId {
        self.buried_starts.extend(Some(self.at(at)).filter(|&start| self.is_in_wall(start)));
        self.agents.push(self.world.add_agent(self.at(at), &self.options).unwrap());
        self.agents[self.agents.len() - 1]
    }

    pub fn goer(&mut self, at: [f32; 2], to: [f32; 2]) -> AgentId {
        let agent = self.stander(at);
        self.world.send_agent(agent, self.at(to)).unwrap();
        agent
    }

    pub fn change(&mut self, agent: AgentId, change: impl FnOnce(&mut AgentOptions)) {
        let mut options = self.world.agent_options(agent).unwrap();
        change(&mut options);
        self.world.update_agent(agent, &options).unwrap();
    }

    pub fn get(&self, agent: AgentId) -> AgentSnapshot {
        self.world.agent(agent).unwrap()
    }

    pub fn all(&self) -> Vec<AgentSnapshot> {
        let mut snapshots = vec![AgentSnapshot::default(); self.agents.len()];
        self.world.agent_batch(&self.agents, &mut snapshots).unwrap();
        snapshots
    }

    pub fn place(&self, agent: AgentId) -> glam::Vec2 {
        let at = Vec3::from(self.get(agent).position);
        if self.motion == Motion::Xy { at.xy() } else { at.xz() }
    }

    pub fn distance(&self, agent: AgentId, to: [f32; 2]) -> f32 {
        self.place(agent).distance(to.into())
    }

    pub fn farthest_from(&self, to: [f32; 2]) -> f32 {
        self.agents.iter().map(|&agent| self.distance(agent, to)).fold(0.0, f32::max)
    }

    fn is_in_wall(&self, position: Point) -> bool {
        let lift = if self.motion == Motion::Walk { 1.0 } else { 0.0 };
        let centre = (Vec3::from(position) + Vec3::Y * lift).into();
        self.world.is_blocked(&Cast::new(centre, centre).with_radius(RADIUS - 0.01).with_layers(1)).unwrap()
    }

    /// Fails if an agent that is not on a link ends it in a wall.
    pub fn tick(&mut self, dt: f32) {
        self.world.tick(dt).unwrap();
        let all = self.all();
        for (index, agent) in all.iter().enumerate().filter(|(_, agent)| agent.state != AgentState::Link) {
            // One that was put in a chink that walls enclose has entered nothing, and may not pass through them.
            let is_entombed =
                agent.outcome.reason == Some(Reason::StartIsolated) && self.buried_starts.contains(&agent.position);
            assert!(
                !self.checks_walls || is_entombed || !self.is_in_wall(agent.position),
                "{:?}: {agent:?} is in a wall",
                self.motion
            );
            for other in &all[..index] {
                self.overlap =
                    self.overlap.max(1.0 - Vec3::from(agent.position).distance(other.position.into()) / (2.0 * RADIUS));
            }
        }
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / DT).round() as u32).for_each(|_| self.tick(DT));
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub fn run_until(&mut self, most: f32, mut is_done: impl FnMut(&mut Self) -> bool) -> f32 {
        let ticks = (1..=(most / DT) as u32).find(|_| {
            self.tick(DT);
            is_done(self)
        });
        let unfinished =
            || self.all().into_iter().filter(|agent| agent.state != AgentState::Arrived).take(4).collect::<Vec<_>>();
        let Some(ticks) = ticks else { panic!("{:?}: not done in {most} s: {:#?}", self.motion, unfinished()) };
        ticks as f32 * DT
    }

    /// Of those that have a goal.
    #[track_caller]
    pub fn run_until_all_arrive(&mut self, most: f32) -> f32 {
        self.run_until(most, |stage| {
            stage.all().iter().all(|agent| matches!(agent.state, AgentState::Arrived | AgentState::Idle))
        })
    }

    /// After a while to settle, nobody moves at all.
    #[track_caller]
    pub fn assert_rest(&mut self) {
        self.run(3.0);
        let before = self.all();
        self.run(1.0);
        for (before, after) in before.iter().zip(self.all()) {
            assert_eq!((before.position, after.velocity), (after.position, [0.0; 3]), "{:?}: {after:?}", self.motion);
        }
    }
}

pub fn profile(motion: Motion, radius: f32) -> Profile {
    match motion {
        Motion::Xz => Profile::in_plane(Plane::Xz, radius),
        Motion::Xy => Profile::in_plane(Plane::Xy, radius),
        Motion::Walk => Profile::walking(radius, 1.8),
        _ => Profile::flying(radius),
    }
}

/// Places in rows, 1.2 m apart.
pub fn block(centre: [f32; 2], columns: u32, rows: u32) -> impl Iterator<Item = [f32; 2]> {
    let offset = |index: u32, count: u32| 1.2 * (index as f32 - (count - 1) as f32 / 2.0);
    (0..columns * rows)
        .map(move |index| [centre[0] + offset(index / rows, columns), centre[1] + offset(index % rows, rows)])
}
