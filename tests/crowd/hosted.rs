//! Agents that the host moves.

use glam::{Quat, Vec3};
use navi::{AgentState, Motion, Pose, Shape};

use crate::stage::{ALL_MOTIONS, DT, Stage, block};

/// Moves each this part of the way that it was told to go.
fn drive(stage: &mut Stage, part: f32) {
    let place = |(&id, agent): (_, navi::AgentSnapshot)| {
        (id, Vec3::from(agent.position).lerp(agent.next_position.into(), part).into())
    };
    let places: Vec<_> = stage.agents.iter().zip(stage.all()).map(place).collect();
    stage.world.report_agents(places).unwrap();
}

#[test]
fn a_tick_only_proposes_a_move() {
    let mut stage = Stage::new(Motion::Xz);
    stage.options.host_driven = true;
    let agent = stage.goer([0.0, 0.0], [10.0, 0.0]);
    stage.run(1.0);
    let seen = stage.get(agent);
    assert_eq!((seen.position, seen.velocity), ([0.0; 3], [0.0; 3]));
    assert!((seen.desired_velocity[0] - 3.5).abs() < 1e-4 && (seen.next_position[0] - 3.5 * DT).abs() < 1e-6);
}

#[test]
fn bodies_that_fall_short_still_avoid_each_other_and_arrive() {
    for (motion, part) in ALL_MOTIONS.into_iter().flat_map(|motion| [1.0, 0.6].map(|part| (motion, part))) {
        let mut stage = Stage::new(motion);
        stage.options.host_driven = true;
        stage.divide(3.0, 0.4);
        for side in [-6.0, 6.0] {
            block([side, 0.0], 2, 3).for_each(|[u, v]| _ = stage.goer([u, v], [u - 2.0 * side, v]));
        }
        stage.run_until(20.0, |stage| {
            drive(stage, part);
            stage.all().iter().all(|agent| agent.state == AgentState::Arrived)
        });
        assert!(stage.overlap < 0.1, "{motion:?} {part}: {}", stage.overlap);
    }
}

#[test]
fn a_body_that_moves_level_is_told_the_height_of_the_ground() {
    let mut stage = Stage::new(Motion::Walk);
    stage.options.host_driven = true;
    let slope = Quat::from_rotation_z(0.2);
    stage.world.move_obstacle(stage.floor.unwrap(), Pose::new((slope * Vec3::Y * -0.5).into(), slope.into())).unwrap();
    let agent = stage.stander([0.0, 0.0]);
    stage.world.send_agent(agent, [8.0, 8.0 * 0.2_f32.tan(), 0.0]).unwrap();
    stage.run_until(4.0, |stage| {
        let seen = stage.get(agent);
        let [x, y, z] = seen.next_position;
        assert!((y - x * 0.2_f32.tan()).abs() < 0.01, "{seen:?}");
        stage.world.report_agents([(agent, [x + 0.001, seen.position[1].max(y - 0.05), z])]).unwrap();
        seen.state == AgentState::Arrived
    });
}

#[test]
fn a_player_is_avoided_and_those_who_stand_make_way_for_it() {
    let mut stage = Stage::new(Motion::Xz);
    block([0.0, 0.1], 3, 3).for_each(|at| _ = stage.stander(at));
    let (oncoming, player) = (stage.goer([16.0, 0.0], [5.0, 0.0]), stage.stander([-4.0, 0.0]));
    stage.change(oncoming, |options| options.speed = 2.0);
    stage.change(player, |options| (options.host_driven, options.priority) = (true, 0));
    for tick in 1..=480 {
        let at = [-4.0 + 2.5 * DT * tick as f32, 0.0, 0.0];
        stage.world.report_agents([(player, at)]).unwrap();
        stage.tick(DT);
        assert_eq!((stage.get(player).position, stage.get(player).next_position), (at, at));
    }
    assert!(stage.overlap < 0.1 && (stage.get(player).velocity[0] - 2.5).abs() < 0.01, "{}", stage.overlap);
    assert_eq!(stage.get(oncoming).state, AgentState::Arrived);
}

#[test]
fn a_rider_is_carried_once_whether_or_not_the_host_carries_it() {
    for is_parented in [false, true] {
        let mut stage = Stage::new(Motion::Walk);
        stage.options.host_driven = true;
        let (deck, rider) = (stage.floor.unwrap(), stage.stander([1.0, 0.0]));
        stage.world.reshape_obstacle(deck, &Shape::cuboid([3.0, 0.5, 3.0]).unwrap()).unwrap();
        stage.tick(DT);
        for tick in 1..=60 {
            stage.world.move_obstacle(deck, Pose::at([2.0 * DT * tick as f32, -0.5, 0.0])).unwrap();
            let at = Vec3::from(stage.get(rider).next_position) + Vec3::X * (2.0 * DT * f32::from(is_parented));
            stage.world.report_agents([(rider, at.into())]).unwrap();
            stage.tick(DT);
        }
        assert!((stage.get(rider).next_position[0] - 3.0).abs() < 0.01, "{:?}", stage.get(rider));
    }
}
