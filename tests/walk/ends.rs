//! Starts and goals: off the ground, in obstacles and out of reach.

use glam::Vec3;
use navi::{Pose, Profile, Reason, Shape, Status, World};

use crate::{Scene, assert_between, positions, walker};

#[test]
fn a_pivot_over_or_under_the_ground_finds_its_own_floor() {
    let mut scene = Scene::with_floor(&walker(0.3));
    scene.add_box([0.0, 2.4, 0.0], [8.0, 0.1, 8.0]);
    for (pivot, floor) in [(0.9, 0.0), (1.6, 0.0), (-0.4, 0.0), (2.2, 2.5), (3.4, 2.5)] {
        let route = scene.route([-4.0, pivot, 0.0], [4.0, pivot, 1.0]);
        assert_eq!(positions(&route), [Vec3::new(-4.0, floor, 0.0), Vec3::new(4.0, floor, 1.0)], "from {pivot}");
        assert!(!route.outcome.start_moved && !route.outcome.goal_moved);
    }
}

#[test]
fn an_end_with_no_ground_has_its_own_reason() {
    let scene = Scene::with_floor(&walker(0.3));
    for nowhere in [[0.0, 10.0, 0.0], [0.0, -10.0, 0.0], [30.0, 0.0, 0.0]] {
        assert_eq!(scene.route(nowhere, [0.0; 3]).outcome.reason, Some(Reason::StartOffGround));
        assert_eq!(scene.route([0.0; 3], nowhere).outcome.reason, Some(Reason::GoalOffGround));
    }
    let partial = scene.ask(&scene.query([0.0; 3], [30.0, 0.0, 0.0]).or_partial());
    assert_eq!(partial.outcome.status, Status::Partial);
    assert_between(Some(partial.outcome.length), 19.7, 20.0);
}

#[test]
fn an_end_in_a_solid_or_its_margin_moves_out_and_one_just_clear_stays() {
    let mut scene = Scene::with_floor(&walker(0.3));
    scene.add_box([0.0, 1.0, 0.0], [5.0, 1.0, 8.0]);
    for (x, is_moved) in [(1.0, true), (5.1, true), (5.28, true), (5.305, false), (19.99, false)] {
        let route = scene.route([12.0, 0.0, 0.0], [x, 0.0, 0.0]);
        assert_eq!((route.outcome.status, route.outcome.goal_moved), (Status::Found, is_moved), "at {x}");
        let end = positions(&route).pop().unwrap();
        assert!(end.distance(Vec3::X * if is_moved { 5.35 } else { x }) < 0.06, "{end} for {x}");
    }
}

#[test]
fn a_start_beside_a_thin_wall_stays_on_its_side() {
    let mut scene = Scene::with_floor(&walker(0.5));
    scene.add(Shape::chain(navi::Plane::Xz, &[[0.0, -30.0], [0.0, 30.0]], false).unwrap(), Pose::IDENTITY);
    for side in [-1.0, 1.0] {
        assert!(scene.length([0.01 * side, 0.0, 0.0], [5.0 * side, 0.0, 0.0]).is_some());
        assert_eq!(scene.length([0.01 * side, 0.0, 0.0], [-5.0 * side, 0.0, 0.0]), None);
    }
}

#[test]
fn a_partial_route_ends_under_a_goal_that_has_no_stairs() {
    let mut scene = Scene::with_floor(&walker(0.3));
    scene.add_box([10.0, 3.0, 0.0], [2.0, 0.1, 2.0]);
    let route = scene.ask(&scene.query([-10.0, 0.0, 5.0], [10.0, 3.1, 0.0]).or_partial());
    assert_eq!((route.outcome.status, route.outcome.reason), (Status::Partial, Some(Reason::Disconnected)));
    assert!(positions(&route).pop().unwrap().distance(Vec3::X * 10.0) < 0.01);
}

#[test]
fn bad_measures_are_refused_by_name() {
    type Spoil = fn(&mut Profile);
    let cases: [(&str, Spoil); 3] = [
        ("slope", |profile| profile.slope = 90.0),
        ("step", |profile| profile.step = -0.1),
        ("height", |profile| profile.height = 0.0),
    ];
    for (name, spoil) in cases {
        let mut profile = walker(0.3);
        spoil(&mut profile);
        assert!(World::new().add_profile(&profile).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn the_way_out_of_a_margin_does_not_climb_a_ledge_that_is_too_high() {
    for (ledge, distance) in [(0.32, 0.02), (0.4, 0.08), (0.4, 0.02), (0.45, 0.1)] {
        let mut profile = walker(0.4);
        profile.step = 0.3;
        let mut scene = Scene::with_floor(&profile);
        scene.add_box([-3.0, 0.0, 0.0], [3.0, ledge, 3.0]);
        assert_eq!(scene.length([distance, 0.0, 0.0], [-3.0, ledge, 0.0]), None, "a ledge of {ledge} m");
    }
}

#[test]
fn a_point_just_under_a_low_ramp_is_on_it_and_one_on_the_floor_beneath_is_not() {
    let mut scene = Scene::with_floor(&walker(0.3));
    let corners = [[0.0, 0.0, -3.0], [0.0, 0.0, 3.0], [6.0, 1.8, 3.0], [6.0, 1.8, -3.0]];
    scene.add(Shape::mesh(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap(), Pose::IDENTITY);
    for x in [1.4, 1.5, 1.6, 1.8] {
        let under = scene.route([x, 0.3 * x - 0.35, 0.0], [5.0, 1.5, 0.0]);
        assert!((under.points[0].position[1] - 0.3 * x).abs() < 1e-3, "at {x}: {under:?}");
        let beneath = scene.route([x, 0.0, 0.0], [5.0, 1.5, 0.0]);
        assert!(beneath.outcome.start_moved && beneath.points[1].position[0] < x, "at {x}: {beneath:?}");
    }
}
