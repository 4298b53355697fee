//! Starts and goals: off the ground, in obstacles and out of reach.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use navi::{Pose, Profile, Reason, Shape, Status, World};

use crate::common::between;
use crate::common::seeds_and;
use crate::site::{Site, stack};
use crate::{Scene, assert_between, positions, seeds, walker};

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

/// With a floor at height 0, 24 m square.
fn site_with_floor(profile: &Profile, rng: &mut fastrand::Rng) -> Site {
    let mut site = Site::new(profile, rng);
    site.add_box([-12.0, -1.0, -12.0], [12.0, 0.0, 12.0]);
    site
}

#[test]
fn a_point_within_a_hollow_deck_is_on_its_top() {
    for (seed, mut rng) in seeds(24) {
        let mut site = site_with_floor(&walker(0.3), &mut rng);
        let (top, thickness) = [(3.0, 0.75), (3.0, 0.45), (3.0, 1.2), (0.75, 0.75)][seed as usize % 4];
        site.add(
            stack(&[(Vec2::splat(5.0), top - thickness), (Vec2::splat(5.0), top)], true),
            [0.0; 3],
            Quat::IDENTITY,
        );
        let route = site.route([-2.0, top - 0.45, 0.0], [3.0, top, 0.0]);
        assert_eq!((route.outcome.status, route.outcome.start_moved), (Status::Found, false), "seed {seed}");
        assert!(site.points(&route).iter().all(|point| (point.y - top).abs() < 1e-3), "seed {seed}: {route:?}");
    }
}

#[test]
fn a_goal_in_a_chest_moves_to_the_floor_on_the_side_that_the_agent_comes_from() {
    for (seed, mut rng) in seeds_and(48, &[1602]) {
        let mut site = site_with_floor(&walker(0.5), &mut rng);
        let (top, half) = ([0.45, 0.5, 1.0][seed as usize % 3], Vec2::new(0.5, [0.3, 0.5][rng.usize(..2)]));
        site.add(stack(&[(half, 0.0), (half, top)], rng.bool()), [0.0; 3], Quat::IDENTITY);
        // A pivot is at the base or in the middle.
        let goal = [0.0, [0.0, 0.5 * top][rng.usize(..2)], 0.0];
        for side in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            let route = site.route((6.0 * side).into(), goal);
            assert_eq!((route.outcome.status, route.outcome.goal_moved), (Status::Found, true), "seed {seed}");
            let (end, face) = (site.points(&route).pop().unwrap(), side.xz().abs().dot(half) + 0.5);
            assert!(end.y.abs() < 1e-3 && end.distance(side * face) < 0.4, "seed {seed}: {end} from {side}");
        }
        let trip = site.trip([1.5, 0.0, between(&mut rng, -2.0, 2.0)], goal).unwrap();
        assert_eq!(trip.by_paces(&site.scene, &[0.05, 1e3]), Ok(()), "seed {seed}");
    }
}

#[test]
fn an_end_in_a_chest_over_a_gap_in_the_floor_moves_to_the_floor() {
    for (seed, mut rng) in seeds(12) {
        let mut site = Site::new(&walker(0.3), &mut rng);
        site.add_box([-6.0, -0.2, -6.0], [-0.04, 0.0, 6.0]);
        site.add_box([0.04, -0.2, -6.0], [6.0, 0.0, 6.0]);
        site.add_box([-0.5, 0.0, -0.5], [0.5, 0.6, 0.5]);
        for inside in [[0.0; 3], [0.0, 0.3, 0.0]] {
            for route in [site.route(inside, [4.0, 0.0, 0.0]), site.route([4.0, 0.0, 0.0], inside)] {
                assert_eq!(route.outcome.status, Status::Found, "seed {seed}, {inside:?}");
                assert!(site.points(&route).last().unwrap().y.abs() < 1e-3, "seed {seed}: {route:?}");
            }
        }
    }
}

#[test]
fn an_end_that_has_sunk_into_the_rug_of_a_pen_stays_in_the_pen() {
    for (seed, mut rng) in seeds(12) {
        let mut site = site_with_floor(&walker(0.3), &mut rng);
        site.add_box([-2.0, 0.0, -2.0], [2.0, between(&mut rng, 0.02, 0.3), 2.0]);
        for side in [-0.8, 0.7] {
            site.add_box([side, 0.0, -0.8], [side + 0.1, 2.5, 0.8]);
            site.add_box([-0.8, 0.0, side], [0.8, 2.5, side + 0.1]);
        }
        let (inside, outside) = ([between(&mut rng, -0.3, 0.3), 0.0, 0.0], [4.0, 0.0, 0.0]);
        assert!(site.trip(inside, outside).or(site.trip(outside, inside)).is_none(), "seed {seed}");
    }
}

#[test]
fn an_agent_walks_out_of_a_crate_that_is_dropped_on_it() {
    for (seed, mut rng) in seeds_and(24, &[211]) {
        let mut site = site_with_floor(&walker(0.5), &mut rng);
        let (top, half) = ([0.45, 0.5, 1.0][seed as usize % 3], Vec2::new(0.5, between(&mut rng, 0.3, 1.0)));
        site.add(stack(&[(half, 0.0), (half, top)], rng.bool()), [0.0; 3], Quat::IDENTITY);
        let (from, to) = ([0.1, 0.0, 0.05], [0.0, 0.0, -2.5]);
        let route = site.route(from, to);
        assert_eq!((route.outcome.status, route.outcome.start_moved), (Status::Found, true), "seed {seed}");
        assert!(site.points(&route).iter().all(|point| point.y.abs() < 1e-3), "seed {seed}: {route:?}");
        assert!(site.points(&route)[1].z < 0.3, "seed {seed}: it sets off the wrong way on {route:?}");
        assert_eq!(site.trip(from, to).unwrap().by_all_means(&site.scene), Ok(()), "seed {seed}");
    }
}

#[test]
fn an_end_in_a_wall_takes_the_side_that_gives_a_route() {
    for (seed, mut rng) in seeds(12) {
        let mut site = site_with_floor(&walker(0.3), &mut rng);
        site.add_box([-0.3, 0.0, -13.0], [0.3, 2.5, 13.0]);
        for (inside, outside) in [(0.1, -1.0), (-0.1, 1.0), (0.1, 1.0)].map(|(a, b)| ([a, 0.0, 0.0], [b, 0.0, 1.0])) {
            for trip in [site.trip(inside, outside), site.trip(outside, inside)] {
                assert_eq!(trip.map(|trip| trip.by_all_means(&site.scene)), Some(Ok(())), "seed {seed}, {inside:?}");
            }
        }
        // Beside the wall is on one side of it.
        assert!(site.trip([-5.0, 0.0, 0.0], [0.35, 0.0, 0.0]).is_none(), "seed {seed}");
    }
}

#[test]
fn a_goal_on_top_of_a_crate_is_out_of_reach() {
    let mut scene = Scene::with_floor(&walker(0.3));
    scene.add_box([0.0, 0.0, 0.0], [0.6, 0.6, 0.6]);
    assert_eq!(scene.route([5.0, 0.0, 0.0], [0.0, 0.6, 0.0]).outcome.reason, Some(Reason::Disconnected));
}

#[test]
fn a_start_right_beside_a_block_that_it_can_step_onto_walks_straight_away() {
    for (seed, mut rng) in seeds(36) {
        let mut profile = walker(0.3);
        profile.step = [1.1, 0.4, 0.7][seed as usize % 3];
        let mut site = site_with_floor(&profile, &mut rng);
        site.add_box([0.0; 3], [1.0, 0.9 * profile.step, 1.0]);
        for x in [-0.02, -0.007, -0.005, -0.001] {
            let (beside, away) = ([x, 0.0, between(&mut rng, 0.0, 1.0)], [-3.0, 0.0, 0.5]);
            assert!(
                site.points(&site.route(beside, away)).iter().all(|point| point.y < 1e-3),
                "seed {seed}, {beside:?}"
            );
            assert_eq!(site.walk_straight(beside, away), Ok(()), "seed {seed}, from {beside:?}");
            assert_eq!(site.walk_straight(away, beside), Ok(()), "seed {seed}, to {beside:?}");
        }
    }
}

#[test]
fn a_point_just_past_an_edge_belongs_to_the_ledge() {
    for (seed, mut rng) in seeds(24) {
        let mut site = site_with_floor(&walker(0.3), &mut rng);
        let top = [4.0, 1.5, 1.0][seed as usize % 3];
        site.add_box([0.0, 0.0, -3.0], [6.0, top, 3.0]);
        for past in [0.02, 0.05, 0.15] {
            let (edge, inland) = ([-past, top, 0.0], [3.0, top, 1.0]);
            for trip in [site.trip(edge, inland), site.trip(inland, edge)] {
                assert_eq!(trip.map(|trip| trip.by_all_means(&site.scene)), Some(Ok(())), "seed {seed}, {past} m past");
            }
            let end = site.points(&site.route(inland, edge)).pop().unwrap();
            assert!(end.distance(edge.into()) < past + 0.25 && end.x > -0.006, "seed {seed}: {end}");
        }
    }
}
