//! Flights whose answers are known.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};
use navi::{LinkOptions, Plane, Pose, Profile, Shape, Status};

use crate::Flyer;
use crate::levels::Level;

fn fly(level: &Level, radius: f32, from: Vec3, to: Vec3) -> Option<f32> {
    let mut world = level.world();
    Flyer::new(&mut world, radius).length(&world, from, to)
}

fn alone(shape: Result<Shape, navi::Error>) -> Level {
    Level { obstacles: vec![(shape.unwrap(), Pose::IDENTITY)] }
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
    let post = Shape::chain(Plane::Xz, &[[0.0, 0.0]], false).and_then(|point| point.rounded(3.0));
    for level in [Shape::sphere(3.0), Shape::capsule(3.0, 9.0), post].map(alone) {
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
    let level = alone(Shape::cuboid([0.5, 4.0, 100_000.0]));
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
    level.obstacles.extend((0..20).map(|index| (Shape::capsule(0.1, 2.0).unwrap(), Pose::at(bar(index).into()))));
    let gap = bar(0).distance(bar(1)) - 0.2;
    for (share, fits) in [(0.47, true), (0.51, false)] {
        assert_eq!(fly(&level, share * gap, vec3(0.0, 2.0, 0.0), vec3(0.0, 9.0, 0.0)).is_some(), fits);
    }
}

#[test]
fn a_shut_room_on_a_huge_floor_has_no_way_in_or_out() {
    let mut level = room_with_window(0.0);
    level.block(vec3(-100_000.0, -1.0, -100_000.0), vec3(100_000.0, 0.0, 100_000.0));
    let mut world = level.world();
    let (flyer, inside, outside) = (Flyer::new(&mut world, 0.5), vec3(8.0, 5.0, 5.0), vec3(900.0, 5.0, 5.0));
    for (from, to, end) in [(outside, inside, 11.0), (inside, outside, 9.5)] {
        assert_eq!(flyer.length(&world, from, to), None);
        let route = flyer.ask(&world, &flyer.query(from, to).or_partial());
        assert_eq!(route.outcome.status, Status::Partial);
        assert!(Vec3::from(route.points.last().unwrap().position).distance(vec3(end, 5.0, 5.0)) < 0.15, "{route:?}");
    }
    assert!(world.cache_bytes() < 1 << 20);
}

#[test]
fn an_endless_ring_has_no_way_over() {
    let ring: Vec<[f32; 2]> = (0..200_u8)
        .map(|index| (f32::from(index) * TAU / 200.0).sin_cos())
        .map(|(u, v)| [30.0 * u, 30.0 * v])
        .collect();
    assert_eq!(fly(&alone(Shape::chain(Plane::Xz, &ring, true)), 0.5, Vec3::ZERO, Vec3::X * 40.0), None);
    let open = alone(Shape::chain(Plane::Xz, &ring[4..], false));
    assert!(fly(&open, 0.5, Vec3::ZERO, Vec3::X * 40.0).is_some_and(|length| (78.0..82.0).contains(&length)));
}

#[test]
fn gets_under_a_detailed_terrain_round_its_edge() {
    let heights: Vec<f32> = (0..257 * 257).map(|index| (index as f32 * 0.7).sin() * 0.4).collect();
    let level = alone(Shape::heightfield([256.0; 2], 257, &heights, &[]));
    let length = fly(&level, 0.5, vec3(100.0, 5.0, 128.0), vec3(100.0, -5.0, 128.0));
    assert!(length.is_some_and(|length| (200.0..220.0).contains(&length)), "{length:?}");
}

#[test]
fn an_agent_at_the_middle_of_a_wall_picks_a_side_and_keeps_to_it() {
    let mut level = Level::default();
    (-5..5_i8).map(f32::from).for_each(|z| level.block(vec3(0.0, -50.0, 2.0 * z), vec3(0.3, 50.0, 2.0 * z + 2.0)));
    let mut world = level.world();
    let flyer = Flyer::new(&mut world, 0.4);
    for distance in [1.0, 30.0, 400.0] {
        for aside in [0.0, 0.01, -0.07, 0.3] {
            let goal = Vec3::X * distance;
            let (end, _, reversals) = flyer.follow(&world, vec3(-0.45, 0.0, aside), goal, 0.25);
            assert!(end.distance(goal) < 1e-3 && reversals == 0, "{reversals} reversals toward {goal} from {aside}");
        }
    }
}

#[test]
fn takes_an_authored_link_into_a_shut_room() {
    let mut world = room_with_window(0.0).world();
    let [door, hearth] = [[-3.0, 5.0, 5.0], [5.0, 5.0, 5.0]].map(|at| world.add_waypoint(at, 0).unwrap());
    let link = world.add_link(door, hearth, &LinkOptions::default()).unwrap();
    let flyer = Flyer::new(&mut world, 0.5);
    let route = flyer.ask(&world, &flyer.query(vec3(15.0, 5.0, 5.0), Vec3::splat(8.0)));
    assert_eq!(route.outcome.status, Status::Found);
    assert!(route.points.iter().position(|point| point.link == Some(link)) > Some(2), "{route:?}");
    assert_eq!(flyer.length(&world, Vec3::splat(8.0), vec3(15.0, 5.0, 5.0)), None);
}

#[test]
fn max_link_divides_the_legs() {
    let mut world = alone(Shape::sphere(3.0)).world();
    let mut profile = Profile::flying(0.0);
    profile.max_link = Some(2.0);
    let short = Flyer { profile: world.add_profile(&profile).unwrap(), radius: 0.0 };
    let route = short.ask(&world, &short.query(Vec3::NEG_X * 9.0, Vec3::X * 9.0));
    assert!(route.points.windows(2).all(|leg| Vec3::from(leg[0].position).distance(leg[1].position.into()) <= 2.001));
    assert_eq!(
        Some(route.outcome.length),
        Flyer::new(&mut world, 0.0).length(&world, Vec3::NEG_X * 9.0, Vec3::X * 9.0)
    );
}

#[test]
fn the_legs_of_one_query_share_an_atlas_that_is_over_the_budget() {
    let ask = |budget| {
        let mut world = room_with_window(0.0).world();
        world.set_cache_budget(budget);
        let yard: Vec<_> = (1..9).map(|y| world.add_waypoint([-3.0, y as f32, 5.0], 0).unwrap()).collect();
        world.add_link(yard[0], yard[1], &LinkOptions::default()).unwrap();
        let flyer = Flyer::new(&mut world, 0.5);
        let built = allocation_counter::measure(|| {
            assert_eq!(flyer.length(&world, vec3(15.0, 5.0, 5.0), Vec3::splat(8.0)), None);
        });
        assert!(world.cache_bytes() <= budget);
        built.count_total
    };
    let [within, over] = [32 << 20, 0].map(ask);
    assert!(over < 2 * within, "{over} allocations with no budget, and {within} with one");
}
