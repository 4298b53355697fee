//! The rules for agents, on seeded levels in which walls and targets move.

use fastrand::Rng;
use glam::{Quat, Vec2, Vec3};
use navi::{AgentSnapshot, AgentState, Motion, ObstacleId, Pose, Query, Route, Shape, Status, WaypointId};

use crate::common::{between, seeds, seeds_and};
use crate::stage::{DT, Stage};

struct Game {
    stage: Stage,
    movers: Vec<(ObstacleId, Vec2, Vec2)>,
    targets: Vec<(WaypointId, Vec2, Vec2)>,
    seconds: f32,
}

fn spot(rng: &mut Rng) -> Vec2 {
    Vec2::new(between(rng, -22.0, 22.0), between(rng, -22.0, 22.0))
}

impl Game {
    fn new(motion: Motion, agents: usize, rng: &mut Rng) -> Self {
        let mut stage = Stage::new(motion);
        for _ in 0..40 {
            let shape = Shape::cuboid([between(rng, 0.1, 4.0), 30.0, between(rng, 0.1, 0.8)]).unwrap();
            let pose = Pose::new(stage.at(spot(rng).into()), Quat::from_rotation_y(between(rng, 0.0, 3.0)).into());
            stage.world.add_obstacle(&shape, pose, 0).unwrap();
        }
        let track = |rng: &mut Rng| (spot(rng), spot(rng) / 10.0);
        let movers =
            (0..4).map(|_| track(rng)).map(|(at, pace)| (stage.wall(at.into(), [1.5, 0.2]), at, pace)).collect();
        let targets: Vec<_> = (0..3)
            .map(|_| track(rng))
            .map(|(at, pace)| (stage.world.add_waypoint(stage.at(at.into()), 0).unwrap(), at, pace))
            .collect();
        for index in 0..agents {
            (stage.options.speed, stage.options.priority) = (between(rng, 2.0, 6.0), rng.u32(48..52));
            let agent = stage.goer(spot(rng).into(), spot(rng).into());
            if index % 2 == 0 {
                stage.world.send_agent(agent, targets[rng.usize(..3)].0).unwrap();
            }
        }
        Self { stage, movers, targets, seconds: 0.0 }
    }

    fn play(&mut self, dt: f32) {
        self.seconds += dt;
        for &(wall, at, pace) in &self.movers {
            self.stage.put(wall, (at + pace * self.seconds).into());
        }
        for &(target, at, pace) in &self.targets {
            self.stage.world.move_waypoint(target, self.stage.at((at + pace * self.seconds).into())).unwrap();
        }
        self.stage.tick(dt);
    }
}

#[test]
fn nobody_enters_a_wall_routes_stay_near_the_shortest_and_all_come_to_rest() {
    for (seed, mut rng) in seeds_and(6, &[17, 34, 38, 42, 55, 63, 67, 87, 105, 121, 131, 246, 247]) {
        let (motion, dt) = ([Motion::Xz, Motion::Walk][seed as usize % 2], [DT, 1.0 / 144.0, 0.1][seed as usize % 3]);
        let (mut game, mut route, mut compared) = (Game::new(motion, 30, &mut rng), Route::default(), 0);
        for _ in 0..4 {
            (0..(1.0 / dt) as u32).for_each(|_| game.play(dt));
            game.stage.run(0.5);
            for agent in game.stage.all().iter().filter(|agent| agent.state == AgentState::Moving) {
                let query = Query::new(agent.position, agent.goal).with_profile(game.stage.options.profile.unwrap());
                game.stage.world.path(&query, &mut route).unwrap();
                if route.outcome.status == Status::Found {
                    // It may have been jostled by a radius since its review.
                    let most = 1.05 * route.outcome.length + 0.8;
                    assert!(agent.outcome.length <= most, "seed {seed}: {agent:?} for {}", route.outcome.length);
                    compared += 1;
                }
            }
        }
        assert!(compared > 50, "seed {seed}");
        // One that has arrived may still be stepping back to its place.
        game.stage.run_until(60.0, |stage| {
            let has_ended = |agent: &AgentSnapshot| matches!(agent.state, AgentState::Arrived | AgentState::NoRoute);
            stage.all().iter().all(|agent| has_ended(agent) && agent.velocity == [0.0; 3])
        });
        game.stage.assert_rest();
        for agent in game.stage.all() {
            let query = Query::new(agent.position, agent.goal).with_profile(game.stage.options.profile.unwrap());
            game.stage.world.path(&query, &mut route).unwrap();
            assert_eq!(
                agent.state == AgentState::Arrived,
                route.outcome.status == Status::Found,
                "seed {seed}: {agent:?}"
            );
            let end = route.points.last().map_or(agent.position, |end| end.position);
            assert!(Vec3::from(end).distance(agent.position.into()) < 5.0, "seed {seed}: {agent:?}");
        }
    }
}

#[test]
fn threads_and_caches_change_no_bit() {
    for (seed, rng) in seeds(2) {
        let [plain, other] = [false, true].map(|is_other| {
            let mut game = Game::new([Motion::Xz, Motion::Walk][seed as usize % 2], 300, &mut rng.clone());
            game.stage.world.set_threads(if is_other { 3 } else { 1 }).unwrap();
            for tick in 0..70 {
                match tick {
                    0 if is_other => game.stage.world.prepare(),
                    40 if is_other => game.stage.world.set_cache_budget(8 << 20),
                    _ => {}
                }
                game.play(DT);
            }
            game.stage.all()
        });
        assert_eq!(plain.iter().zip(&other).find(|(a, b)| a != b), None, "seed {seed}");
    }
}
