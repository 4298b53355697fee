//! Flights whose answers are known.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};
use navi::{LinkOptions, Plane, Pose, Profile, Reason, Status};

use crate::Flyer;
use crate::geometry::Body;
use crate::levels::Level;

fn fly(level: &Level, radius: f32, from: Vec3, to: Vec3) -> Option<f32> {
    Flyer::new(level, radius).length(from, to)
}

#[track_caller]
fn assert_near_shortest(length: Option<f32>, shortest: f32) {
    assert!(length.is_some_and(|length| (0.999..1.02).contains(&(length / shortest))), "{length:?} for {shortest}");
}

/// A closed room of 10 m, with a square window high in one wall.
fn room_with_window(width: f32) -> Level {
    let mut level = Level::default();
    level.room(Vec3::ZERO, Vec3::splat(10.0));
    level.obstacles.remove(0);
    level.block(vec3(-0.5, 0.0, 0.0), vec3(0.0, 7.0, 10.0));
    level.block(vec3(-0.5, 7.0 + width, 0.0), vec3(0.0, 10.0, 10.0));
    level.block(vec3(-0.5, 0.0, 0.0), vec3(0.0, 10.0, 3.0));
    level.block(vec3(-0.5, 0.0, 3.0 + width), vec3(0.0, 10.0, 10.0));
    level
}

#[test]
fn rounds_a_sphere_a_capsule_and_an_endless_post() {
    let post = Body::chain(Plane::Xz, &[[0.0, 0.0]], 3.0);
    for level in [Body::capsule(3.0, 0.0), Body::capsule(3.0, 9.0), post].map(Level::alone) {
        for (radius, distance) in [(0.0, 6.0), (0.5, 3.6), (2.0, 50.0)] {
            let reach: f32 = 3.0 + radius;
            let shortest =
                2.0 * (distance * distance - reach * reach).sqrt() + reach * (PI - 2.0 * (reach / distance).acos());
            assert_near_shortest(fly(&level, radius, Vec3::NEG_X * distance, Vec3::X * distance), shortest);
        }
    }
}

#[test]
fn crosses_a_long_wall_aslant_at_the_best_place() {
    let level = Level::alone(Body::cuboid([0.5, 4.0, 100_000.0]));
    // Unfolded, the way over the top is straight.
    let shortest = (2.0 * 3.0_f32.hypot(1.0) + 1.0).hypot(8.0);
    assert_near_shortest(fly(&level, 0.0, vec3(-1.5, 1.0, -4.0), vec3(1.5, 1.0, 4.0)), shortest);
}

#[test]
fn passes_a_window_only_if_it_fits() {
    let turn = Quat::from_rotation_y(0.4) * Quat::from_rotation_x(1.0);
    for (radius, width, fits) in
        [(0.0, 0.02, true), (0.0, 0.0, false), (0.4, 0.82, true), (0.4, 0.79, false), (1.2, 2.45, true)]
    {
        let level = room_with_window(width).placed(turn, Vec3::ZERO);
        let [outside, inside] = [vec3(-20.0, 2.0, 8.0), vec3(8.0, 2.0, 8.0)].map(|point| turn * point);
        assert_eq!(fly(&level, radius, outside, inside).is_some(), fits, "radius {radius}, width {width}");
        assert_eq!(fly(&level, radius, inside, outside).is_some(), fits, "radius {radius}, width {width}");
    }
}

#[test]
fn slips_between_the_bars_of_a_cage_only_if_it_fits() {
    let mut level = Level::default();
    level.block(vec3(-5.0, -1.0, -5.0), vec3(5.0, 0.0, 5.0));
    level.block(vec3(-5.0, 4.0, -5.0), vec3(5.0, 5.0, 5.0));
    let bar = |index: u8| Quat::from_rotation_y(f32::from(index) * TAU / 20.0) * vec3(4.0, 2.0, 0.0);
    level.obstacles.extend((0..20).map(|index| (Body::capsule(0.1, 2.0), Pose::at(bar(index).into()))));
    let gap = bar(0).distance(bar(1)) - 0.2;
    for (share, fits) in [(0.47, true), (0.51, false)] {
        assert_eq!(fly(&level, share * gap, vec3(0.0, 2.0, 0.0), vec3(0.0, 9.0, 0.0)).is_some(), fits);
    }
}

#[test]
fn a_shut_room_on_a_huge_floor_has_no_way_in_or_out() {
    let mut level = room_with_window(0.0);
    level.block(vec3(-100_000.0, -1.0, -100_000.0), vec3(100_000.0, 0.0, 100_000.0));
    let (flyer, inside, outside) = (Flyer::new(&level, 0.5), vec3(8.0, 5.0, 5.0), vec3(900.0, 5.0, 5.0));
    for (from, to, end) in [(outside, inside, 11.0), (inside, outside, 9.5)] {
        assert_eq!(flyer.length(from, to), None);
        let route = flyer.ask(&flyer.query(from, to).or_partial());
        assert_eq!(route.outcome.status, Status::Partial);
        assert!(Vec3::from(route.points.last().unwrap().position).distance(vec3(end, 5.0, 5.0)) < 0.15, "{route:?}");
    }
    assert!(flyer.world.cache_bytes() < 1 << 20);
}

#[test]
fn an_endless_ring_has_no_way_over() {
    let ring: Vec<[f32; 2]> = (0..=200_u8)
        .map(|index| (f32::from(index % 200) * TAU / 200.0).sin_cos())
        .map(|(u, v)| [30.0 * u, 30.0 * v])
        .collect();
    assert_eq!(fly(&Level::alone(Body::chain(Plane::Xz, &ring, 0.0)), 0.5, Vec3::ZERO, Vec3::X * 40.0), None);
    let open = Level::alone(Body::chain(Plane::Xz, &ring[4..200], 0.0));
    assert!(fly(&open, 0.5, Vec3::ZERO, Vec3::X * 40.0).is_some_and(|length| (78.0..82.0).contains(&length)));
}

#[test]
fn gets_under_a_detailed_terrain_round_its_edge() {
    let heights: Vec<f32> = (0..257 * 257).map(|index| (index as f32 * 0.7).sin() * 0.4).collect();
    let level = Level::alone(Body::heightfield([256.0; 2], &heights, &[]));
    let length = fly(&level, 0.5, vec3(100.0, 5.0, 128.0), vec3(100.0, -5.0, 128.0));
    assert!(length.is_some_and(|length| (200.0..220.0).contains(&length)), "{length:?}");
}

#[test]
fn an_agent_at_the_middle_of_a_wall_picks_a_side_and_keeps_to_it() {
    let mut level = Level::default();
    (-5..5_i8).map(f32::from).for_each(|z| level.block(vec3(0.0, -50.0, 2.0 * z), vec3(0.3, 50.0, 2.0 * z + 2.0)));
    let flyer = Flyer::new(&level, 0.4);
    for distance in [1.0, 30.0, 400.0] {
        for aside in [0.0, 0.01, -0.07, 0.3] {
            let goal = Vec3::X * distance;
            let (end, _, reversals) = flyer.follow(vec3(-0.45, 0.0, aside), goal, 0.25);
            assert!(end.distance(goal) < 1e-3 && reversals == 0, "{reversals} reversals toward {goal} from {aside}");
        }
    }
}

#[test]
fn takes_an_authored_link_into_a_shut_room() {
    let mut flyer = Flyer::new(&room_with_window(0.0), 0.5);
    let [door, hearth] = [[-3.0, 5.0, 5.0], [5.0, 5.0, 5.0]].map(|at| flyer.world.add_waypoint(at, 0).unwrap());
    let link = flyer.world.add_link(door, hearth, &LinkOptions::default()).unwrap();
    let route = flyer.ask(&flyer.query(vec3(15.0, 5.0, 5.0), Vec3::splat(8.0)));
    assert_eq!(route.outcome.status, Status::Found);
    assert!(route.points.iter().position(|point| point.link == Some(link)) > Some(2), "{route:?}");
    assert_eq!(flyer.length(Vec3::splat(8.0), vec3(15.0, 5.0, 5.0)), None);
}

#[test]
fn closed_areas_are_no_reason_for_disconnected_unless_they_shut_the_way() {
    // A closed curtain outside the window, with a slit that only the flyer's centre has to pass.
    let outcome = |slit: f32| {
        let mut flyer = Flyer::new(&room_with_window(2.0), 0.5);
        let mut profile = Profile::flying(0.5);
        profile.closed_tags = 1 << 3;
        flyer.profile = flyer.world.add_profile(&profile).unwrap();
        for z in [-1.2 - slit / 2.0, 8.8 + slit / 2.0] {
            flyer.world.add_area(&Body::cuboid([1.0, 9.0, 5.0]).shape, Pose::at([-0.5, 5.0, z]), 3).unwrap();
        }
        let outcome = flyer.ask(&flyer.query(vec3(-20.0, 2.0, 20.0), vec3(8.0, 2.0, 8.0))).outcome;
        (outcome.status, outcome.reason)
    };
    assert_eq!([0.1, -0.1].map(outcome), [(Status::Found, None), (Status::None, Some(Reason::Disconnected))]);
}

#[test]
fn max_link_divides_the_legs_and_never_denies_a_route() {
    let mut flyer = Flyer::new(&Level::alone(Body::capsule(3.0, 0.0)), 0.0);
    let (from, to, mut profile) = (Vec3::NEG_X * 9.0, Vec3::X * 9.0, Profile::flying(0.0));
    let undivided = flyer.length(from, to).unwrap();
    for (max_link, longest) in [(2.0, 2.001), (1e-6, 0.001)] {
        profile.max_link = Some(max_link);
        flyer.profile = flyer.world.add_profile(&profile).unwrap();
        let route = flyer.ask(&flyer.query(from, to));
        assert_eq!(route.outcome.status, Status::Found);
        assert!((route.outcome.length / undivided - 1.0).abs() < 1e-3, "{:?}", route.outcome);
        assert!(
            route.points.windows(2).all(|leg| Vec3::from(leg[0].position).distance(leg[1].position.into()) <= longest)
        );
    }
}

#[test]
fn the_legs_of_one_query_share_a_cache_that_is_over_the_budget() {
    let ask = |budget| {
        let mut flyer = Flyer::new(&room_with_window(0.0), 0.5);
        flyer.world.set_cache_budget(budget);
        let yard: Vec<_> = (1..9).map(|y| flyer.world.add_waypoint([-3.0, y as f32, 5.0], 0).unwrap()).collect();
        flyer.world.add_link(yard[0], yard[1], &LinkOptions::default()).unwrap();
        let built = allocation_counter::measure(|| {
            assert_eq!(flyer.length(vec3(15.0, 5.0, 5.0), Vec3::splat(8.0)), None);
        });
        assert!(flyer.world.cache_bytes() <= budget);
        built.count_total
    };
    let [within, over] = [32 << 20, 0].map(ask);
    assert!(over < 2 * within, "{over} allocations with no budget, and {within} with one");
}

/// Each start sees open air only through a narrow cone, between the floor and what leans over it.
#[test]
fn a_start_deep_in_a_crevice_has_a_route() {
    let mut floor = Level::default();
    floor.block(vec3(-0.5, -0.5, -0.5), vec3(20.5, 0.0, 16.5));

    let mut level = floor.clone();
    let slope = [[7.5, 0.429_502_96, 2.0], [7.5, 3.233_557_7, 4.0], [10.0, 0.968_931_1, 4.0]];
    let lid = [
        [2.191_652_8, 1.242_797_6, -0.437_706],
        [-0.917_784_6, 0.719_058_75, -1.986_640_5],
        [-1.905_530_9, 0.916_707_3, 1.207_644_7],
    ];
    let pose =
        Pose::new([7.772_894_4, 0.520_476_1, 6.315_205], [-0.532_983_8, 0.109_663_25, -0.980_968_2, 0.523_066_64]);
    level.obstacles.extend([(Body::mesh(vec![slope]), Pose::IDENTITY), (Body::mesh(vec![lid]), pose)]);
    assert!(fly(&level, 0.7, vec3(9.407_855, 0.980_692, 4.587_137_7), vec3(6.913, 0.911, 3.59)).is_some());

    let mut level = floor;
    let overhang = Body::chain(
        Plane::Xy,
        &[[2.397_584, 1.387_791_4], [-0.162_975_79, -0.182_418_58], [-1.515_591, -1.434_480_2]],
        0.2,
    );
    let pose =
        Pose::new([14.432_623, 3.975_277_4, 12.750_503], [-0.786_919_4, -0.451_554_06, 0.596_084_24, -0.087_068_915]);
    level.obstacles.push((overhang, pose));
    level.block(vec3(12.0, -0.1, 5.601_707_5), vec3(16.0, 2.243_620_6, 7.688_709_3));
    // Too wide a wall to get round without a search of the cells.
    level.block(vec3(4.0, -0.1, -20.0), vec3(8.0, 20.0, 20.0));
    assert!(fly(&level, 0.4, vec3(11.607_641, 0.488_825_4, 7.785_042_3), vec3(0.517, 3.263, 1.462)).is_some());
}

#[test]
fn a_search_that_stops_at_its_limit_says_so() {
    // A shut hall full of small boxes, with a wall across its middle.
    let reason = |side: u16| {
        let (mut level, size) = (Level::default(), Vec3::splat(f32::from(side) * 2.0));
        level.room(Vec3::ZERO, size);
        level.block(Vec3::X * (size.x / 2.0 - 0.1), size.with_x(size.x / 2.0 + 0.1));
        for index in 0..side.pow(3) {
            let cell = Vec3::from([index % side, index / side % side, index / side / side].map(f32::from));
            let turn = Quat::from_scaled_axis(cell + 1.0);
            level.obstacles.push((Body::cuboid([0.3; 3]), Pose::new((cell * 2.0 + 1.0).into(), turn.into())));
        }
        let mut flyer = Flyer::new(&level, 0.1);
        let outcome = flyer.ask(&flyer.query(Vec3::splat(2.0), size - 2.0)).outcome;
        assert_eq!(outcome.status, Status::None);
        flyer.world.add_waypoint((size - 2.0).into(), 0).unwrap();
        let listed = flyer.world.waypoints_within([2.0; 3], 1e3, Some(flyer.profile), &mut Vec::new());
        assert_eq!(listed.is_err(), outcome.reason == Some(Reason::SearchLimit));
        outcome.reason
    };
    assert_eq!([4, 24].map(reason), [Some(Reason::Disconnected), Some(Reason::SearchLimit)]);
}
