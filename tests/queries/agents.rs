//! Agents that a world moves, among areas and over leaps.

use glam::{Vec3, Vec3Swizzles};
use navi::{AgentId, AgentOptions, AgentSnapshot, AgentState, Cast, Leap, Motion, Point, Pose};

use crate::common::{seeds, seeds_and};
use crate::field::{Field, lift};
use crate::leaps::Yard;
use crate::*;

fn send(scene: &mut Scene, from: impl Into<Point>, to: impl Into<Point>) -> AgentId {
    let agent = scene.world.add_agent(from.into(), &AgentOptions::new(scene.profile)).unwrap();
    scene.world.send_agent(agent, to.into()).unwrap();
    agent
}

/// Its snapshot after each tick, until it arrives or the seconds are over.
fn run(scene: &mut Scene, agent: AgentId, seconds: u32) -> Vec<AgentSnapshot> {
    let mut trail = vec![scene.world.agent(agent).unwrap()];
    while trail.len() <= 60 * seconds as usize && !has_arrived(&trail) {
        scene.world.tick(1.0 / 60.0).unwrap();
        trail.push(scene.world.agent(agent).unwrap());
    }
    trail
}

fn has_arrived(trail: &[AgentSnapshot]) -> bool {
    trail[trail.len() - 1].state == AgentState::Arrived
}

#[test]
fn an_agent_pays_little_more_than_its_route_and_enters_nothing_closed() {
    let mut faults = Vec::new();
    for (seed, rng) in seeds(24) {
        let mut field = Field::random(ON_LEVEL[seed as usize % 2], rng);
        let (mut scene, [from, to]) = (field.build().0, [field.stand(), field.stand()].map(lift));
        let (Some(cost), agent) = (scene.cost(from, to), send(&mut scene, from, to)) else { continue };
        // With less, its momentum takes it a metre past each bend.
        let mut options = AgentOptions::new(scene.profile);
        options.acceleration = 60.0;
        scene.world.update_agent(agent, &options).unwrap();
        let trail = run(&mut scene, agent, 60);
        let legs = || trail.windows(2).map(|leg| [leg[0].position, leg[1].position].map(|end| Vec3::from(end).xz()));
        // A route runs right along a border, and an agent keeps to it only within a few centimetres.
        let paid: f32 = legs().map(|[a, b]| field.costs_beside(a, b, 0.1)[0]).sum();
        let is_burnt = legs().any(|[a, b]| field.costs_beside(a, b, 1e-3)[0] == f32::INFINITY);
        if !has_arrived(&trail) || is_burnt || paid > 1.1 * cost + 1.0 || trail[trail.len() - 1].outcome.cost > 0.1 {
            faults.push(format!("seed {seed}: it paid {paid} for {cost}, and ended as {:?}", trail.last()));
        }
    }
    assert_none(&faults);
}

#[test]
fn a_crowd_keeps_out_of_a_fire_that_moves_into_its_way() {
    for motion in ON_LEVEL {
        let mut scene = Scene::new(&profile(motion));
        let fire = scene.area(FIRE, [0.0, 0.0, 20.0], [2.0, 2.0, 4.0]);
        let places = (0..20_u8).map(|index| Vec3::new(f32::from(index / 5), 0.0, f32::from(index % 5) - 2.0));
        let agents = Vec::from_iter(places.map(|at| send(&mut scene, at - Vec3::X * 14.0, at + Vec3::X * 10.0)));
        for tick in 0..1200 {
            if tick == 60 {
                scene.world.move_obstacle(fire, Pose::IDENTITY).unwrap();
            }
            scene.world.tick(1.0 / 60.0).unwrap();
            for at in agents.iter().map(|&agent| scene.world.agent(agent).unwrap().position) {
                assert!(at[0].abs() >= 2.0 || at[2].abs() >= 4.0, "{motion:?}: one is at {at:?}");
            }
        }
        assert!(
            agents.iter().all(|&agent| scene.world.agent(agent).unwrap().state == AgentState::Arrived),
            "{motion:?}"
        );
    }
}

#[test]
fn an_agent_turns_onto_a_road_that_appears() {
    for motion in ON_LEVEL {
        let mut scene = Scene::new(&profile(motion));
        let agent = send(&mut scene, [-25.0, 0.0, 0.0], [25.0, 0.0, 0.0]);
        run(&mut scene, agent, 1);
        scene.area(ROAD, [0.0, 0.0, 4.0], [25.0, 1.0, 1.0]);
        let trail = run(&mut scene, agent, 30);
        assert!(has_arrived(&trail) && trail.iter().any(|agent| agent.position[2] > 2.9), "{motion:?}");
    }
}

#[test]
fn an_agent_crosses_a_gap_in_an_arc() {
    for motion in [Motion::Walk, Motion::Side] {
        let mut scene = Scene::empty(&leaper(motion));
        [-3.9, 3.9].into_iter().for_each(|x| _ = scene.block([x, -0.5, 0.0], [3.0, 0.5, 3.0]));
        let agent = send(&mut scene, [-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]);
        let trail = run(&mut scene, agent, 10);
        let over = Vec::from_iter(trail.iter().filter(|agent| agent.position[0].abs() < 0.5));
        assert!(has_arrived(&trail) && !over.is_empty(), "{motion:?}: {:?}", trail.last());
        assert!(
            over.iter().all(|agent| agent.leap == Some(Leap::Jump)
                && agent.state == AgentState::Link
                && agent.position[1] > 0.1),
            "{over:?}"
        );
    }
}

#[test]
fn leapers_arrive_and_pass_through_nothing() {
    let mut faults = Vec::new();
    for (seed, rng) in seeds_and(30, &[54, 261]) {
        let mut yard = Yard::random(if seed % 3 == 2 { Motion::Side } else { Motion::Walk }, rng);
        let (mut scene, [from, to]) = (yard.build().0, [yard.stand(), yard.stand()]);
        let outcome = scene.route(from, to).outcome;
        if outcome.status == navi::Status::Found && !outcome.start_moved {
            let agent = send(&mut scene, from, to);
            let trail = run(&mut scene, agent, 60);
            let waist = |agent: &AgentSnapshot| (Vec3::from(agent.position) + Vec3::Y * 0.5 * HEIGHT).into();
            let hit = trail
                .windows(2)
                .find(|leg| scene.world.is_blocked(&Cast::new(waist(&leg[0]), waist(&leg[1]))).unwrap());
            if !has_arrived(&trail) || hit.is_some() {
                faults.push(format!("seed {seed}: it hit something at {hit:?}, and ended as {:?}", trail.last()));
            }
        }
    }
    assert_none(&faults);
}
