//! Who gives way to whom.

use navi::{AgentState, Motion, Pose, Reason, Shape};

use crate::stage::{ALL_MOTIONS, ON_LEVEL, Stage, block, profile};

#[test]
fn two_that_meet_head_on_swerve_in_time() {
    for motion in ALL_MOTIONS {
        let mut stage = Stage::new(motion);
        stage.goer([-8.0, 0.0], [8.0, 0.0]);
        stage.goer([8.0, 0.0], [-8.0, 0.0]);
        assert!(stage.run_until_all_arrive(6.0) < 5.2);
        assert_eq!(stage.overlap, 0.0, "{motion:?}");
    }
}

#[test]
fn flyers_pass_each_other_in_three_dimensions() {
    let mut stage = Stage::new(Motion::Fly);
    let directions = (0..27).map(|index| [index % 3, index / 3 % 3, index / 9].map(|part| part as f32 - 1.0));
    for direction in directions.filter(|direction| *direction != [0.0; 3]) {
        let from = glam::Vec3::from(direction).normalize() * 8.0;
        stage.agents.push(stage.world.add_agent(from.into(), &stage.options).unwrap());
        stage.world.send_agent(stage.agents[stage.agents.len() - 1], (-from).to_array()).unwrap();
    }
    stage.run_until_all_arrive(10.0);
    assert!(stage.overlap < 0.1, "{}", stage.overlap);
}

#[test]
fn opposed_groups_get_through_a_door_and_a_passage_for_one() {
    for (motion, (gap, length, rows)) in
        ON_LEVEL.into_iter().flat_map(|motion| [(2.0, 0.4, 5), (1.0, 8.0, 2)].map(|way| (motion, way)))
    {
        let mut stage = Stage::new(motion);
        stage.divide(gap, length);
        for side in [-9.0, 9.0] {
            block([side, 0.0], 2, rows).for_each(|[u, v]| _ = stage.goer([u, v], [u - 2.0 * side, v]));
        }
        stage.run_until_all_arrive(30.0);
        assert!(stage.overlap < 0.1, "{motion:?} {gap}: {}", stage.overlap);
        stage.assert_rest();
    }
}

#[test]
fn agents_on_different_floors_ignore_each_other() {
    let mut stage = Stage::new(Motion::Walk);
    stage.world.add_obstacle(&Shape::cuboid([10.0, 0.1, 10.0]).unwrap(), Pose::at([0.0, 2.1, 0.0]), 1).unwrap();
    let (below, above) = (stage.goer([-5.0, 0.0], [5.0, 0.0]), stage.stander([0.0, 0.0]));
    stage.world.warp_agent(above, [5.0, 2.2, 0.0]).unwrap();
    stage.world.send_agent(above, [-5.0, 2.2, 0.0]).unwrap();
    stage.run_until(4.0, |stage| {
        assert_eq!([below, above].map(|agent| stage.place(agent).y), [0.0; 2]);
        stage.get(above).state == AgentState::Arrived
    });
}

#[test]
fn groups_that_ignore_each_other_pass_through_and_one_sided_ones_are_gone_round() {
    for is_mutual in [true, false] {
        let mut stage = Stage::new(Motion::Xz);
        let (ghost, other) = (stage.goer([-5.0, 0.0], [5.0, 0.0]), stage.goer([5.0, 0.0], [-5.0, 0.0]));
        stage.change(ghost, |options| (options.group, options.ignored_groups) = (3, 1));
        stage.change(other, |options| options.ignored_groups = u32::from(is_mutual) << 3);
        stage.run_until(5.0, |stage| {
            assert_eq!(stage.place(ghost).y, 0.0);
            stage.get(other).state == AgentState::Arrived
        });
        assert!(if is_mutual { stage.overlap > 0.9 } else { stage.overlap < 0.05 }, "{}", stage.overlap);
    }
}

#[test]
fn the_higher_number_backs_out_of_a_passage() {
    for first in 0..2 {
        let mut stage = Stage::new(Motion::Xz);
        stage.divide(1.0, 8.0);
        let agents = [stage.goer([-2.0, 0.0], [7.0, 0.0]), stage.goer([2.0, 0.0], [-7.0, 0.0])];
        stage.change(agents[first], |options| options.priority = 10);
        stage.run_until(8.0, |stage| stage.get(agents[first]).state == AgentState::Arrived);
        assert_eq!(stage.get(agents[1 - first]).state, AgentState::Moving);
        stage.run_until_all_arrive(8.0);
    }
}

#[test]
fn soldiers_go_round_a_tank_and_do_not_shove_it() {
    let mut stage = Stage::new(Motion::Xz);
    let (tank, wide) = (stage.stander([0.0, 0.0]), stage.world.add_profile(&profile(Motion::Xz, 2.0)).unwrap());
    stage.change(tank, |options| options.profile = Some(wide));
    block([-8.0, 0.0], 3, 3).for_each(|[u, v]| _ = stage.goer([u, v], [u + 16.0, v]));
    stage.run_until_all_arrive(10.0);
    assert!(stage.distance(tank, [0.0, 0.0]) < 0.05, "{:?}", stage.get(tank));
}

#[test]
fn one_that_stands_in_a_passage_makes_way_unless_its_priority_is_0() {
    for priority in [0, 10, 50] {
        let mut stage = Stage::new(Motion::Xz);
        stage.divide(1.0, 2.0);
        let (guard, visitor) = (stage.stander([0.0, 0.0]), stage.goer([-5.0, 0.0], [6.0, 0.0]));
        stage.change(guard, |options| options.priority = priority);
        if priority == 0 {
            stage.run_until(8.0, |stage| stage.get(visitor).state == AgentState::NoRoute);
            stage.assert_rest();
            assert_eq!(
                (stage.get(visitor).outcome.reason, stage.distance(guard, [0.0, 0.0])),
                (Some(Reason::Blocked), 0.0)
            );
            stage.world.warp_agent(guard, [4.0, 0.0, 9.0]).unwrap();
        }
        stage.run_until_all_arrive(8.0);
    }
}
