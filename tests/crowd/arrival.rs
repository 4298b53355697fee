//! Groups that are sent to one place.

use glam::Vec3;
use navi::{AgentState, Motion};

use crate::stage::{ALL_MOTIONS, DT, ON_LEVEL, Stage, block};

#[test]
fn a_group_packs_round_its_goal_and_rests() {
    for motion in ALL_MOTIONS {
        let mut stage = Stage::new(motion);
        block([-12.0, 0.0], 8, 5).for_each(|at| _ = stage.goer(at, [0.0, 0.0]));
        stage.run_until_all_arrive(15.0);
        stage.assert_rest();
        // Forty fill a circle of 2.7 m at best, and a half circle of 3.8 m.
        let farthest = stage.farthest_from([0.0, 0.0]);
        assert!(farthest < 3.8 && stage.overlap < 0.1, "{motion:?}: {farthest} m, {}", stage.overlap);
    }
}

#[test]
fn a_long_column_parts_and_packs_on_all_sides_of_its_goal() {
    for motion in ON_LEVEL {
        let mut stage = Stage::new(motion);
        block([-24.0, 0.0], 25, 4).for_each(|at| _ = stage.goer(at, [0.0, 0.0]));
        stage.run_until_all_arrive(25.0);
        // A hundred fill a circle of 4.2 m at best.
        let farthest = stage.farthest_from([0.0, 0.0]);
        assert!(farthest < 6.5, "{motion:?}: {farthest} m");
    }
}

#[test]
fn a_pack_behind_a_door_does_not_slow_those_who_are_still_outside() {
    let [near, far] = [5.0, 25.0].map(|goal| {
        let mut stage = Stage::new(Motion::Xz);
        stage.divide(1.6, 0.4);
        block([-6.0, 0.0], 6, 5).for_each(|at| _ = stage.goer(at, [goal, 0.0]));
        stage.run_until(50.0, |stage| stage.agents.iter().all(|&agent| stage.place(agent).x > 0.0))
    });
    assert!(4.0 * near < 5.0 * far, "{near} s, {far} s");
}

#[test]
fn goals_that_are_too_close_for_all_are_arrived_at_too() {
    let mut stage = Stage::new(Motion::Xz);
    block([-12.0, 0.0], 6, 6).for_each(|[u, v]| _ = stage.goer([u, v], [0.3 * (u + 12.0), 0.3 * v]));
    stage.run_until_all_arrive(20.0);
    stage.assert_rest();
}

#[test]
fn a_pack_follows_its_target_and_closes_the_gaps_of_the_fallen() {
    for motion in ON_LEVEL {
        let mut stage = Stage::new(motion);
        let player = stage.stander([0.0, 0.0]);
        for at in block([-8.0, 0.0], 4, 5) {
            let hunter = stage.stander(at);
            stage.world.send_agent(hunter, player).unwrap();
        }
        stage.run_until_all_arrive(12.0);
        assert_eq!(stage.distance(player, [0.0, 0.0]), 0.0);
        stage.world.warp_agent(player, [9.0, 0.0, 0.0]).unwrap();
        stage.run(0.5);
        assert!(stage.all()[1..].iter().all(|hunter| hunter.state == AgentState::Moving));
        stage.run_until_all_arrive(12.0);
        let is_in_front = |stage: &Stage, hunter| hunter != player && stage.distance(hunter, [9.0, 0.0]) < 1.0;
        let (fallen, rest): (Vec<_>, _) = stage.agents.iter().partition(|&&hunter| is_in_front(&stage, hunter));
        fallen.iter().for_each(|&hunter| stage.world.remove_agent(hunter).unwrap());
        stage.agents = rest;
        stage.run_until(2.0, |stage| stage.agents.iter().filter(|&&hunter| is_in_front(stage, hunter)).count() >= 3);
    }
}

#[test]
fn a_point_given_on_every_tick_is_followed_as_a_waypoint_is() {
    let ends = [false, true].map(|by_point| {
        let mut stage = Stage::new(Motion::Xz);
        stage.wall([5.0, 0.0], [0.5, 3.0]);
        let (agent, target) = (stage.stander([0.0, 0.0]), stage.world.add_waypoint([0.0; 3], 0).unwrap());
        stage.world.send_agent(agent, target).unwrap();
        for tick in 0..300 {
            let at = [10.0, 0.0, 2.0 * DT * tick as f32];
            if by_point { stage.world.send_agent(agent, at) } else { stage.world.move_waypoint(target, at) }.unwrap();
            stage.tick(DT);
            assert_ne!(stage.get(agent).state, AgentState::Waiting);
        }
        stage.place(agent)
    });
    assert!(ends[0].distance(ends[1]) < 0.01 && ends[0].distance([10.0, 10.0].into()) < 0.5, "{ends:?}");
}

#[test]
fn a_target_just_behind_a_wall_is_not_arrived_at() {
    let mut stage = Stage::new(Motion::Xz);
    stage.options.stopping_distance = 2.0;
    stage.wall([0.0, 0.0], [0.05, 6.0]);
    // Enough to be reviewed in turn, and not on every tick.
    block([20.0, 20.0], 3, 3).for_each(|at| _ = stage.stander(at));
    let (agent, target) = (stage.stander([-2.5, 0.0]), stage.world.add_waypoint([-0.45, 0.0, 0.0], 0).unwrap());
    stage.world.send_agent(agent, target).unwrap();
    stage.run_until_all_arrive(1.0);
    stage.world.move_waypoint(target, [0.45, 0.0, 0.0]).unwrap();
    stage.run(0.1);
    stage.run_until_all_arrive(6.0);
    assert!(stage.place(agent).x > 0.0);
}

#[test]
fn a_horde_is_as_calm_at_thirty_ticks_a_second() {
    const SLOW_DT: f32 = 1.0 / 30.0;
    let mut stage = Stage::new(Motion::Xz);
    let target = stage.world.add_waypoint([0.0; 3], 0).unwrap();
    for at in block([-16.0, 0.0], 12, 12) {
        let hunter = stage.stander(at);
        stage.world.send_agent(hunter, target).unwrap();
    }
    let (mut before, mut reversals) = (vec![Vec3::ZERO; stage.agents.len()], 0);
    for tick in 0..600 {
        stage.world.move_waypoint(target, [0.0, 0.0, 1.5 * (SLOW_DT * tick as f32).sin()]).unwrap();
        stage.tick(SLOW_DT);
        for (before, now) in before.iter_mut().zip(stage.all().iter().map(|agent| Vec3::from(agent.velocity))) {
            reversals += usize::from(before.dot(now) < 0.0 && before.length().min(now.length()) > 0.175);
            *before = now;
        }
    }
    // Six a minute each.
    assert!(reversals <= 2 * stage.agents.len() && stage.overlap < 0.1, "{reversals}, {}", stage.overlap);
}
