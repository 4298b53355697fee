//! Walls that push and crush, and floors that carry.

use glam::{Quat, Vec3};
use navi::{AgentState, Motion, ObstacleId, Pose, Shape};

use crate::stage::{ALL_MOTIONS, DT, Stage, block};

#[test]
fn a_wall_pushes_agents_ahead_of_it_however_fast_and_thin_it_is() {
    for (motion, speed) in ALL_MOTIONS.into_iter().flat_map(|motion| [2.0, 45.0].map(|speed| (motion, speed))) {
        let mut stage = Stage::new(motion);
        let wall = stage.wall([-3.0, 0.0], [0.02, 8.0]);
        block([0.0, 0.0], 2, 3).for_each(|at| _ = stage.stander(at));
        for tick in 1..=(6.0 / speed / DT).round() as u32 {
            stage.put(wall, [-3.0 + speed * DT * tick as f32, 0.0]);
            stage.tick(DT);
        }
        stage.assert_rest();
        assert!(stage.agents.iter().all(|&agent| stage.place(agent).x > 3.4), "{motion:?} {speed}: {:?}", stage.all());
    }
}

#[test]
fn a_wall_that_is_put_far_away_sweeps_nobody() {
    let mut stage = Stage::new(Motion::Xz);
    let (wall, agent) = (stage.wall([-20.0, 0.0], [0.2, 8.0]), stage.stander([0.0, 0.0]));
    stage.tick(DT);
    stage.put(wall, [20.0, 0.0]);
    stage.tick(DT);
    assert_eq!(stage.distance(agent, [0.0, 0.0]), 0.0);
}

#[test]
fn one_that_is_crushed_comes_out_on_a_free_side_and_never_through_the_still_wall() {
    for (motion, depth) in ALL_MOTIONS.into_iter().flat_map(|motion| [0.1, 3.0].map(|depth| (motion, depth))) {
        let mut stage = Stage::new(motion);
        stage.wall([0.05, 0.0], [0.05, 20.0]);
        let (press, agent) = (stage.wall([-depth - 2.0, 0.0], [depth, 4.0]), stage.stander([-1.0, 0.5]));
        for tick in 1..=120 {
            stage.put(press, [-depth - 2.0 + DT * tick as f32, 0.0]);
            stage.tick(DT);
            assert!(stage.place(agent).x < 0.0, "{motion:?} {depth}: {:?}", stage.get(agent));
        }
        stage.assert_rest();
    }
}

fn ferry() -> (Stage, ObstacleId) {
    let mut stage = Stage::new(Motion::Walk);
    let deck = stage.floor.unwrap();
    stage.world.reshape_obstacle(deck, &Shape::cuboid([6.0, 0.5, 6.0]).unwrap()).unwrap();
    (stage, deck)
}

#[test]
fn a_floor_that_moves_rises_and_turns_carries_its_agents_and_their_goals() {
    for bystanders in [0, 9] {
        let (mut stage, deck) = ferry();
        let (rider, walker) = (stage.stander([4.0, -4.0]), stage.goer([-4.0, 4.0], [4.0, 4.0]));
        block([-2.0, -2.0], 3, 3).take(bystanders).for_each(|at| _ = stage.stander(at));
        stage.tick(DT);
        for tick in 1..=240 {
            let seconds = DT * tick as f32;
            let (shift, turn) = (Vec3::new(3.0, 0.5, 1.0) * seconds, Quat::from_rotation_y(0.5 * seconds));
            stage.world.move_obstacle(deck, Pose::new((shift - Vec3::Y * 0.5).into(), turn.into())).unwrap();
            stage.tick(DT);
            let aboard = |at: [f32; 3]| turn.inverse() * (Vec3::from(at) - shift);
            assert!(aboard(stage.get(rider).position).distance(Vec3::new(4.0, 0.0, -4.0)) < 0.01, "{tick}");
            assert!(Vec3::from(stage.get(rider).velocity).length() < 0.01);
            assert!(aboard(stage.get(walker).goal).distance(Vec3::new(4.0, 0.0, 4.0)) < 0.01, "{tick}");
            assert!((aboard(stage.get(walker).position).z - 4.0).abs() < 0.05, "{tick}");
            assert!(tick < 180 || stage.get(walker).state == AgentState::Arrived, "{:?}", stage.get(walker));
        }
    }
}

#[test]
fn a_still_wall_scrapes_a_rider_along_the_deck() {
    let (mut stage, deck) = ferry();
    stage.world.add_obstacle(&Shape::cuboid([0.05, 1.0, 9.0]).unwrap(), Pose::at([2.0, 1.2, 0.0]), 0).unwrap();
    let rider = stage.stander([0.0, 0.0]);
    for tick in 1..=120 {
        stage.world.move_obstacle(deck, Pose::at([2.0 * DT * tick as f32, -0.5, 0.0])).unwrap();
        stage.tick(DT);
    }
    assert!(stage.distance(rider, [1.55, 0.0]) < 0.05, "{:?}", stage.get(rider));
}

#[test]
fn a_crate_that_slides_over_a_goal_does_not_take_it_along() {
    let mut stage = Stage::new(Motion::Walk);
    let crate_id = stage.world.add_obstacle(&Shape::cuboid([0.5; 3]).unwrap(), Pose::at([9.0, 0.5, 0.0]), 0).unwrap();
    let agent = stage.goer([0.0, 0.0], [9.0, 0.0]);
    for tick in 0..120 {
        stage.world.move_obstacle(crate_id, Pose::at([9.0, 0.5, 2.0 * DT * tick as f32])).unwrap();
        stage.tick(DT);
    }
    stage.run_until_all_arrive(3.0);
    assert!(stage.distance(agent, [9.0, 0.0]) < 0.011);
}

#[test]
fn a_walker_just_outside_the_mesh_is_still_stopped_by_the_wall() {
    // The mesh goes round a corner in straight legs, and there is room between those and the wall.
    for (millimetres, degrees) in (0..12).flat_map(|millimetres| (0..90).step_by(6).map(move |d| (3 * millimetres, d)))
    {
        let mut stage = Stage::new(Motion::Walk);
        stage.wall([5.0, 5.0], [5.0, 5.0]);
        let inward = glam::Vec2::from_angle((degrees as f32).to_radians());
        let agent = stage.stander((-inward * (0.402 + 0.001 * millimetres as f32)).into());
        for _ in 0..20 {
            stage.world.shove_agent(agent, stage.at((inward * 0.5).into())).unwrap();
            stage.tick(DT);
        }
    }
}
