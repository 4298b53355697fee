//! Corridors that are kept, repaired and dropped. Each stage has bystanders, so that it is not replanned on every tick.

use navi::{AgentState, LinkOptions, Motion, Profile, Reason, Strategy};

use crate::stage::{ALL_MOTIONS, DT, ON_LEVEL, Stage, block, profile};

fn crowded(motion: Motion) -> Stage {
    let mut stage = Stage::new(motion);
    block([-40.0, -40.0], 3, 3).for_each(|at| _ = stage.stander(at));
    stage
}

#[test]
fn a_door_far_ahead_counts_within_half_a_second_of_opening_or_shutting() {
    for (motion, delay) in ON_LEVEL.into_iter().flat_map(|motion| [0.1, 0.25, 0.4].map(|delay| (motion, delay))) {
        let mut stage = crowded(motion);
        for side in [-1.0, 1.0] {
            stage.wall([0.0, 16.0 * side], [0.2, 15.0]);
        }
        let (door, agent) = (stage.wall([0.0, 0.0], [0.2, 1.0]), stage.goer([-30.0, 0.0], [5.0, 0.0]));
        for is_shut in [false, true, false] {
            stage.run(delay);
            stage.world.enable_obstacle(door, is_shut).unwrap();
            stage.run(0.5);
            let left = stage.get(agent).outcome.length;
            assert!(if is_shut { left > 65.0 } else { left < 35.0 }, "{motion:?}: {left} m");
        }
    }
}

#[test]
fn one_that_is_shut_out_goes_as_near_as_it_can_and_on_when_the_door_opens() {
    for motion in ON_LEVEL {
        let mut stage = crowded(motion);
        let door = stage.wall([8.0, 0.0], [0.1, 2.0]);
        for (at, half) in [([12.5, 0.0], [0.1, 2.0]), ([10.2, 2.1], [2.4, 0.1]), ([10.2, -2.1], [2.4, 0.1])] {
            stage.wall(at, half);
        }
        let agent = stage.goer([0.0, 0.0], [9.0, 0.0]);
        stage.run_until(5.0, |stage| stage.get(agent).state == AgentState::NoRoute);
        stage.assert_rest();
        assert!(stage.distance(agent, [7.5, 0.0]) < 0.05 && stage.get(agent).outcome.reason.is_some());
        stage.world.remove_obstacle(door).unwrap();
        stage.run_until_all_arrive(1.5);
    }
}

#[test]
fn a_wall_that_appears_just_ahead_is_gone_round() {
    for motion in ALL_MOTIONS {
        let mut stage = crowded(motion);
        let agent = stage.goer([0.0, 0.0], [20.0, 0.0]);
        stage.run(1.0);
        stage.wall([stage.place(agent).x + 0.6, 0.0], [0.1, 2.0]);
        stage.run_until_all_arrive(7.5);
    }
}

#[test]
fn a_route_with_more_turns_than_an_agent_keeps_is_followed_to_its_end() {
    let mut stage = crowded(Motion::Xz);
    for index in 0..16 {
        stage.wall([2.0 * index as f32, if index % 2 == 0 { 40.0 } else { -40.0 }], [0.2, 41.0]);
    }
    let agent = stage.goer([-2.0, 0.0], [32.0, 0.0]);
    stage.tick(DT);
    let length = stage.get(agent).outcome.length;
    stage.run_until_all_arrive(1.6 * length / 3.5);
}

#[test]
fn a_tick_searches_for_so_many_and_those_with_no_route_go_first() {
    let mut stage = Stage::new(Motion::Xz);
    let wall = stage.wall([0.0, 0.0], [0.5, 50.0]);
    block([-30.0, 0.0], 20, 30).for_each(|[u, v]| _ = stage.goer([u, v], [-u, v]));
    let waiting = [0, 1, 2].map(|tick| {
        stage.put(wall, [0.0, tick as f32]);
        stage.world.tick(DT).unwrap();
        stage.all().iter().filter(|agent| agent.state == AgentState::Waiting).count()
    });
    assert_eq!(waiting, [440, 280, 120]);
}

#[test]
fn profiles_without_corners_go_by_their_waypoints_and_roads() {
    let kinds: [fn(&mut Profile); 3] =
        [|_| {}, |profile| profile.strategy = Strategy::Greedy, |profile| profile.sight = false];
    for (motion, kind) in ALL_MOTIONS.into_iter().flat_map(|motion| kinds.map(|kind| (motion, kind))) {
        let (mut stage, mut changed) = (crowded(motion), profile(motion, 0.4));
        changed.corners = false;
        kind(&mut changed);
        stage.world.update_profile(stage.options.profile.unwrap(), &changed).unwrap();
        stage.wall([0.0, 0.0], [0.5, 4.0]);
        let posts = [[-6.0, 0.0], [-2.0, 6.0], [2.0, 6.0], [6.0, 0.0]]
            .map(|at| stage.world.add_waypoint(stage.at(at), 0).unwrap());
        for ends in posts.windows(2).filter(|_| !changed.sight) {
            stage.world.add_link(ends[0], ends[1], &LinkOptions::both_ways()).unwrap();
        }
        let agents = [stage.goer([-7.0, 0.0], [6.0, 0.0]), stage.goer([7.0, 0.0], [-6.0, 0.0])];
        stage.run_until_all_arrive(10.0);
        assert!(stage.distance(agents[0], [6.0, 0.0]) < 0.1, "{motion:?} {changed:?}");
    }
}

#[test]
fn a_target_that_is_switched_off_has_no_route_until_it_is_on_again() {
    let mut stage = crowded(Motion::Xz);
    let (agent, target) = (stage.stander([0.0, 0.0]), stage.world.add_waypoint([9.0, 0.0, 0.0], 0).unwrap());
    stage.world.send_agent(agent, target).unwrap();
    stage.run(0.5);
    stage.world.enable_waypoint(target, false).unwrap();
    stage.assert_rest();
    assert_eq!(
        (stage.get(agent).state, stage.get(agent).outcome.reason),
        (AgentState::NoRoute, Some(Reason::GoalIsolated))
    );
    stage.world.enable_waypoint(target, true).unwrap();
    stage.run_until_all_arrive(3.0);
}
