//! Waypoints and authored links on the ground.

use navi::{LinkOptions, Pose, Problem, Status};

use crate::{Scene, assert_between, positions, walker};

#[test]
fn a_ladder_joins_two_floors_and_an_agent_climbs_it() {
    let mut scene = Scene::with_floor(&walker(0.3));
    scene.add_box([10.0, 2.0, 0.0], [3.0, 2.0, 3.0]);
    scene.add_box([0.0, 1.0, 0.0], [0.5, 1.0, 4.0]);
    let (from, to) = ([-5.0, 0.0, 0.0], [12.0, 4.0, 0.0]);
    assert_eq!(scene.length(from, to), None);
    // The top rung is at the very edge, and the foot is set a little high.
    let [foot, top] = [[6.6, 0.3, 0.0], [7.02, 4.0, 0.0]].map(|at| scene.world.add_waypoint(at, 0).unwrap());
    let ladder = scene.world.add_link(foot, top, &LinkOptions::default()).unwrap();
    assert_between(scene.length(from, to), 23.5, 24.5);
    assert_eq!(scene.length(to, from), None);

    let (mut at, mut climbs) = (glam::Vec3::from(from), 0);
    for _ in 0..800 {
        let next = scene.world.next(&scene.query(at.into(), to)).unwrap();
        climbs += u32::from(next.link == Some(ladder));
        at = at.move_towards(next.point.into(), if next.link.is_some() { 1e9 } else { 0.03 });
    }
    assert_eq!((at, climbs), (to.into(), 1));
}

#[test]
fn waypoints_rest_on_the_ground_and_follow_it() {
    let mut profile = walker(0.3);
    profile.corners = false;
    let mut scene = Scene::with_floor(&profile);
    let wall = scene.add_box([0.0, 1.0, 0.0], [0.5, 1.0, 4.0]);
    let [_, buried] = [[0.0, 0.8, 6.0], [0.6, 0.0, 0.0]].map(|at| scene.world.add_waypoint(at, 0).unwrap());
    let (from, to) = ([-8.0, 0.0, 0.0], [8.0, 0.0, 0.0]);
    assert_eq!(positions(&scene.route(from, to))[1].to_array(), [0.0, 0.0, 6.0]);
    let problems = scene.world.waypoint_problems(Some(scene.profile)).unwrap();
    let problems: Vec<_> = problems
        .iter()
        .filter(|found| found.problem != Problem::Isolated)
        .map(|found| (found.waypoint, found.problem, found.obstacle))
        .collect();
    assert_eq!(problems, [(buried, Problem::Buried, Some(wall))]);

    let dais = scene.add_box([0.0, 0.0, 6.0], [1.0, 0.25, 1.0]);
    assert_eq!(positions(&scene.route(from, to))[1].to_array(), [0.0, 0.25, 6.0]);
    scene.world.move_obstacle(dais, Pose::at([0.0, 0.5, 6.0])).unwrap();
    assert_eq!(scene.route(from, to).outcome.status, Status::None);
}

#[test]
fn with_corners_max_link_divides_the_legs() {
    let mut profile = walker(0.3);
    profile.max_link = Some(2.0);
    let mut scene = Scene::with_floor(&profile);
    scene.add_box([0.0, 1.0, 0.0], [0.5, 1.0, 4.0]);
    let route = scene.route([-8.0, 0.0, 0.0], [8.0, 0.0, 0.0]);
    assert_between(Some(route.outcome.length), 18.2, 18.6);
    assert!(positions(&route).windows(2).all(|leg| leg[0].distance(leg[1]) <= 2.001 && leg[1].y == 0.0));
}
