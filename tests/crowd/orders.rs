//! Adding, sending, stopping and removing, and what is refused.

use navi::{AgentId, AgentOptions, AgentState, ErrorKind, Goal, Motion, Reason, World};

use crate::stage::{ALL_MOTIONS, DT, ON_LEVEL, RADIUS, Stage, profile};

#[test]
fn an_agent_speeds_up_cruises_brakes_and_rests_in_every_motion() {
    for motion in ALL_MOTIONS {
        let mut stage = Stage::new(motion);
        let agent = stage.goer([0.0, 0.0], [10.0, 0.0]);
        assert_eq!(stage.get(agent).state, AgentState::Waiting);
        stage.run(0.25);
        assert!((stage.get(agent).velocity[0] - 2.0).abs() < 0.01, "{:?}", stage.get(agent));
        // 10 m at 3.5 m/s, and 3.5 / 8 s lost to starting and stopping.
        assert!((0.25 + stage.run_until_all_arrive(5.0) - 3.295).abs() < 0.12);
        assert!(stage.distance(agent, [10.0, 0.0]) <= 0.011);
        stage.assert_rest();
    }
}

#[test]
fn bad_input_is_refused_by_name_and_moves_nobody() {
    let mut stage = Stage::new(Motion::Xz);
    let (agent, gone) = (stage.goer([0.0, 0.0], [10.0, 0.0]), stage.world.add_agent([5.0; 3], &stage.options).unwrap());
    stage.world.remove_agent(gone).unwrap();
    stage.run(1.0);
    let (before, options, world) = (stage.all(), stage.options, &mut stage.world);
    let with = |change: fn(&mut AgentOptions)| {
        let mut changed = options;
        change(&mut changed);
        changed
    };
    let refusals = [
        (world.tick(f32::NAN), "dt"),
        (world.tick(-0.1), "dt"),
        (world.tick(f32::INFINITY), "dt"),
        (world.add_agent([f32::NAN; 3], &options).map(drop), "position"),
        (world.add_agent([0.0; 3], &with(|options| options.speed = -1.0)).map(drop), "speed"),
        (world.update_agent(agent, &with(|options| options.speed = f32::NAN)), "speed"),
        (world.update_agent(agent, &with(|options| options.acceleration = -1.0)), "acceleration"),
        (world.update_agent(agent, &with(|options| options.stopping_distance = f32::NAN)), "stopping_distance"),
        (world.update_agent(agent, &with(|options| options.priority = 100)), "priority"),
        (world.update_agent(agent, &with(|options| options.group = 32)), "group"),
        (world.update_agent(agent, &with(|options| options.lead_time = -1.0)), "lead_time"),
        (world.update_profile(options.profile.unwrap(), &profile(Motion::Xz, -1.0)), "radius"),
        (world.send_agent(agent, [f32::NAN; 3]), "to"),
        (world.send_agent(agent, agent), "to"),
        (world.send_agent(agent, gone), "to"),
        (world.send_agents([(agent, None), (gone, None)]), "agent"),
        (world.report_agents([(agent, [3.0; 3]), (agent, [f32::NAN; 3])]), "position"),
        (world.warp_agent(gone, [0.0; 3]), "agent"),
        (world.shove_agent(agent, [f32::NAN; 3]), "velocity"),
        (world.agent_batch(&[agent], &mut []), "answers"),
    ];
    for (result, argument) in refusals {
        assert_eq!(result.unwrap_err().argument(), argument);
    }
    assert_eq!(World::new().agent(agent).unwrap_err().kind(), ErrorKind::StaleId);
    assert_eq!(world.remove_agent(AgentId::from_bits(0)).unwrap_err().kind(), ErrorKind::StaleId);
    stage.tick(0.0);
    assert_eq!(stage.all(), before);
    stage.run_until_all_arrive(3.0);
}

#[test]
fn no_length_of_tick_takes_anybody_through_a_wall() {
    for (motion, dt) in ALL_MOTIONS.into_iter().flat_map(|motion| [1.0, 60.0].map(|dt| (motion, dt))) {
        let mut stage = Stage::new(motion);
        stage.options.speed = 40.0;
        stage.wall([3.0, 0.0], [0.01, 6.0]);
        let (round, flung) = (stage.goer([0.0, 2.0], [6.0, 0.0]), stage.stander([2.0, -3.0]));
        stage.world.shove_agent(flung, [500.0, 0.0, 0.0]).unwrap();
        (0..6).for_each(|_| stage.tick(dt));
        assert!(stage.place(flung).x < 3.0, "{motion:?} {dt}");
        assert_eq!(stage.get(round).state, AgentState::Arrived, "{motion:?} {dt}");
    }
}

#[test]
fn a_hundred_that_are_added_at_one_point_spread_out() {
    for motion in ALL_MOTIONS {
        let mut stage = Stage::new(motion);
        stage.wall([1.0, 0.0], [0.05, 30.0]);
        (0..100).for_each(|_| _ = stage.stander([0.0, 0.0]));
        stage.run(5.0);
        stage.overlap = 0.0;
        stage.assert_rest();
        assert!(stage.overlap < 0.03, "{motion:?}: {}", stage.overlap);
        assert!(stage.all().iter().all(|agent| agent.position[0] < 1.0));
    }
}

#[test]
fn one_whose_target_is_removed_stops_and_says_why() {
    for follows_agent in [false, true] {
        let mut stage = Stage::new(Motion::Xz);
        let (agent, post) = (stage.stander([0.0, 0.0]), stage.world.add_waypoint([20.0, 0.0, 0.0], 0).unwrap());
        let other = stage.world.add_agent([20.0, 0.0, 0.0], &stage.options).unwrap();
        stage.world.send_agent(agent, if follows_agent { Goal::Agent(other) } else { post.into() }).unwrap();
        stage.run(1.0);
        stage.world.remove_agent(other).unwrap();
        stage.world.remove_waypoint(post).unwrap();
        // Whoever takes its slot is not followed.
        stage.stander([0.0, 20.0]);
        stage.assert_rest();
        assert_eq!(
            (stage.get(agent).state, stage.get(agent).outcome.reason),
            (AgentState::Idle, Some(Reason::TargetRemoved))
        );
        assert!(stage.distance(agent, [3.5, 0.0]) < 0.1);
    }
}

#[test]
fn one_whose_profile_is_removed_stops_until_it_has_another() {
    let mut stage = Stage::new(Motion::Xz);
    let agent = stage.goer([0.0, 0.0], [10.0, 0.0]);
    stage.run(1.0);
    stage.world.remove_profile(stage.options.profile.unwrap()).unwrap();
    stage.assert_rest();
    assert_eq!(
        (stage.get(agent).state, stage.get(agent).outcome.reason),
        (AgentState::NoRoute, Some(Reason::ProfileRemoved))
    );
    let another = stage.world.add_profile(&profile(Motion::Xz, RADIUS)).unwrap();
    stage.change(agent, |options| options.profile = Some(another));
    stage.run_until_all_arrive(4.0);
}

#[test]
fn one_whose_floor_is_switched_off_stops_until_it_is_back() {
    let mut stage = Stage::new(Motion::Walk);
    let agent = stage.goer([0.0, 0.0], [10.0, 0.0]);
    stage.run(1.0);
    stage.world.enable_obstacle(stage.floor.unwrap(), false).unwrap();
    stage.assert_rest();
    assert_eq!(
        (stage.get(agent).state, stage.get(agent).outcome.reason),
        (AgentState::NoRoute, Some(Reason::StartOffGround))
    );
    stage.world.enable_obstacle(stage.floor.unwrap(), true).unwrap();
    stage.run_until_all_arrive(4.0);
}

#[test]
fn a_pause_and_a_warp_keep_the_goal_and_a_stop_drops_it() {
    for motion in ON_LEVEL {
        let mut stage = Stage::new(motion);
        let agent = stage.goer([0.0, 0.0], [10.0, 0.0]);
        stage.run(1.0);
        stage.change(agent, |options| options.paused = true);
        stage.assert_rest();
        stage.change(agent, |options| options.paused = false);
        stage.run_until_all_arrive(3.0);
        stage.world.warp_agent(agent, [10.0, 0.0, 9.0]).unwrap();
        stage.run(1.0);
        assert!((stage.get(agent).velocity[2] + 3.5).abs() < 0.01);
        stage.world.stop_agent(agent).unwrap();
        stage.assert_rest();
        assert_eq!(stage.get(agent).state, AgentState::Idle);
    }
}

#[test]
fn a_shove_dies_away_and_the_agent_goes_back() {
    let mut stage = Stage::new(Motion::Xz);
    let agent = stage.goer([0.0, 0.0], [0.0, 0.0]);
    stage.run_until_all_arrive(2.0 * DT);
    stage.world.shove_agent(agent, [0.0, 0.0, 8.0]).unwrap();
    stage.run(1.0);
    // 8 m/s is lost in 4 m at 8 m/s each second.
    assert!(stage.distance(agent, [0.0, 4.0]) < 0.1);
    stage.run_until_all_arrive(2.0);
    assert!(stage.distance(agent, [0.0, 0.0]) < 0.011);
}
