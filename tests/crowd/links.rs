//! Authored links, and the queues at their mouths.

use navi::{AgentState, LinkId, LinkOptions, Motion};

use crate::stage::{ALL_MOTIONS, DT, ON_LEVEL, Stage, block};

/// The only way through a wall, but for a very long one round it.
fn hatch(motion: Motion, options: LinkOptions) -> (Stage, LinkId) {
    let mut stage = Stage::new(motion);
    stage.wall([0.0, 0.0], [0.5, 55.0]);
    let [near, far] = [-1.5, 1.5].map(|u| stage.world.add_waypoint(stage.at([u, 2.0]), 0).unwrap());
    let link = stage.world.add_link(near, far, &options).unwrap();
    (stage, link)
}

#[test]
fn a_link_is_crossed_at_the_agents_speed_and_a_free_one_at_once() {
    for (motion, cost) in ALL_MOTIONS.into_iter().flat_map(|motion| [None, Some(0.0)].map(|cost| (motion, cost))) {
        let (mut stage, link) =
            hatch(motion, cost.map_or(LinkOptions::one_way(), |cost| LinkOptions::one_way().with_cost(cost)));
        let agent = stage.goer([-6.0, 0.0], [6.0, 0.0]);
        stage.run_until(2.0, |stage| stage.get(agent).state == AgentState::Link);
        assert_eq!(stage.get(agent).link, Some(link));
        assert!(stage.distance(agent, [-1.5, 2.0]) < 0.001);
        let seconds = stage.run_until(1.0, |stage| stage.get(agent).state != AgentState::Link);
        assert!((seconds - if cost.is_some() { 0.0 } else { 3.0 / 3.5 }).abs() <= 1.01 * DT, "{motion:?}: {seconds}");
        stage.run_until_all_arrive(2.0);
    }
}

#[test]
fn crowds_queue_at_both_mouths_and_never_meet_on_the_link() {
    for motion in ON_LEVEL {
        let (mut stage, _) = hatch(motion, LinkOptions::both_ways());
        for side in [-8.0, 8.0] {
            block([side, 0.0], 3, 4).for_each(|[u, v]| _ = stage.goer([u, v], [u - 2.0 * side, v]));
        }
        let mut most_on_link = 0;
        stage.run_until(45.0, |stage| {
            let all = stage.all();
            let exits: Vec<_> = all.iter().filter(|agent| agent.link.is_some()).map(|agent| agent.corner).collect();
            assert!(exits.iter().all(|exit| *exit == exits[0]));
            most_on_link = most_on_link.max(exits.len());
            all.iter().all(|agent| agent.state == AgentState::Arrived)
        });
        assert!(most_on_link > 1 && stage.overlap < 0.25, "{motion:?}: {most_on_link}, {}", stage.overlap);
    }
}

#[test]
fn the_host_may_play_the_crossing_while_the_next_waits() {
    let (mut stage, _) = hatch(Motion::Walk, LinkOptions::one_way());
    stage.options.manual_links = true;
    let [first, second] = [-4.0, -6.0].map(|u| stage.goer([u, 2.0], [3.0 - u, 0.0]));
    stage.run(8.0);
    assert_eq!([first, second].map(|agent| stage.get(agent).state), [AgentState::Link, AgentState::Moving]);
    assert!(stage.distance(first, [-1.5, 2.0]) < 0.001 && stage.overlap < 0.02);
    stage.world.finish_link(first).unwrap();
    assert!(stage.distance(first, [1.5, 2.0]) < 0.001);
    stage.run_until(2.0, |stage| stage.get(second).state == AgentState::Link);
    stage.world.finish_link(second).unwrap();
    stage.run_until_all_arrive(5.0);
}

#[test]
fn a_link_that_is_shut_is_not_entered_but_one_that_is_under_way_is_finished() {
    let (mut stage, link) = hatch(Motion::Xz, LinkOptions::one_way());
    let [first, second] = [-3.0, -4.0].map(|u| stage.goer([u, 2.0], [3.0 - u, 0.0]));
    block([-40.0, -40.0], 3, 3).for_each(|at| _ = stage.stander(at));
    stage.run_until(2.0, |stage| stage.get(first).state == AgentState::Link);
    stage.world.enable_link(link, false).unwrap();
    stage.run_until(4.0, |stage| {
        assert_ne!(stage.get(second).state, AgentState::Link);
        stage.get(first).state == AgentState::Arrived
    });
    assert!(stage.get(second).outcome.length > 90.0, "{:?}", stage.all());
}
