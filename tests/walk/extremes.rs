//! Worlds and walkers of any size end in bounded time.

use navi::{Pose, Shape, Status};

use crate::common::seeds_and;
use crate::{Scene, assert_between, turned, walker};

#[test]
fn ground_that_spans_the_world_is_crossed_and_divided() {
    let corners = [[-1e5, 0.0, -1e5], [1e5, 0.0, -1e5], [1e5, 0.0, 1e5], [-1e5, 0.0, 1e5]];
    for ground in [Shape::cuboid([1e5, 0.0, 1e5]), Shape::mesh(&corners, &[[0, 1, 2], [0, 2, 3]])] {
        let mut scene = Scene::new(&walker(0.3));
        scene.add(ground.unwrap(), Pose::IDENTITY);
        scene.add(Shape::cuboid([0.5, 2.0, 30.0]).unwrap(), turned([0.0; 3], -0.7));
        let (from, to) = ([-9e4, 0.0, -9e4], [9e4, 0.0, 9e4]);
        assert_between(scene.length(from, to), 254_558.0, 254_560.0);
        scene.add_box([9e4, 2.0, 9e4], [2.0, 0.5, 2.0]);
        let route = scene.ask(&scene.query(from, [9e4, 2.5, 9e4]));
        assert_eq!(route.outcome.status, Status::None);
    }
}

#[test]
fn a_long_way_round_through_a_forest_is_near_the_shortest() {
    let (mut scene, mut rng) = (Scene::new(&walker(0.4)), fastrand::Rng::with_seed(1));
    scene.add(Shape::heightfield([400.0; 2], 401, &vec![0.0; 401 * 401], &[]).unwrap(), Pose::IDENTITY);
    for _ in 0..800 {
        scene.add_box([400.0 * rng.f32(), 0.0, 20.0 + 360.0 * rng.f32()], [0.3, 2.0, 0.3]);
    }
    scene.add_box([200.0, 0.0, 190.0], [0.2, 2.0, 200.0]);
    // Straight to the end of the fence and back is 776.7 m.
    assert_between(scene.length([150.0, 0.0, 5.0], [250.0, 0.0, 5.0]), 776.0, 800.0);
}

#[test]
fn the_same_level_works_at_any_scale() {
    for scale in [0.05, 1.0, 20.0, 500.0] {
        let mut profile = walker(0.3 * scale);
        (profile.height, profile.step) = (1.8 * scale, 0.4 * scale);
        let mut scene = Scene::new(&profile);
        let scaled = |point: [f32; 3]| point.map(|value| value * scale);
        for (at, half) in [
            ([0.0, -0.5, 0.0], [9.0, 0.5, 9.0]),
            ([0.0, 1.0, 0.0], [0.5, 1.0, 4.0]),
            ([6.0, 0.0, 0.0], [2.0, 0.3, 9.0]),
        ] {
            scene.add_box(scaled(at), scaled(half));
        }
        assert_between(scene.length(scaled([-6.0, 0.0, 0.0]), scaled([6.0, 0.3, 0.0])), 15.0 * scale, 15.4 * scale);
    }
}

#[test]
fn odd_walkers_still_go_round_a_wall() {
    for (radius, height, step, slope) in
        [(0.0, 1e-6, 0.0, 0.0), (0.0, 0.2, 0.4, 45.0), (1.5, 0.5, 0.1, 45.0), (0.3, 1000.0, 0.0, 89.9)]
    {
        let mut profile = walker(radius);
        (profile.height, profile.step, profile.slope) = (height, step, slope);
        let mut scene = Scene::with_floor(&profile);
        scene.add_box([0.0, 1.0, 0.0], [0.5, 1.0, 1.0]);
        assert_between(scene.length([-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]), 6.3, 9.5);
    }
}

#[test]
fn a_walk_fits_a_small_stack() {
    let walk = || {
        let mut level = crate::level::Level::random(1);
        let (scene, _) = level.build();
        (0..20).filter(|_| scene.length(level.stand().into(), level.stand().into()).is_some()).count()
    };
    assert!(std::thread::Builder::new().stack_size(128 << 10).spawn(walk).unwrap().join().unwrap() > 0);
}

/// Such a walker can step from one floor to several of the next column.
#[test]
fn a_walker_that_steps_higher_than_it_is_tall_crosses_shelves() {
    for (seed, mut rng) in seeds_and(30, &[64, 874]) {
        let mut profile = walker(0.61);
        (profile.height, profile.step) = (0.11, 0.92);
        let mut scene = Scene::with_floor(&profile);
        for _ in 0..12 {
            let at = [6.0 * rng.f32() - 3.0, 1.5 * rng.f32(), 6.0 * rng.f32() - 3.0];
            scene.add(Shape::cuboid([2.0 * rng.f32(), 0.02, 2.0 * rng.f32()]).unwrap(), turned(at, 6.0 * rng.f32()));
        }
        let route = scene.route([-9.0, 0.0, 0.0], [9.0, 0.0, 0.0]);
        assert!((18.0..=28.0).contains(&route.outcome.length), "seed {seed}: {route:?}");
    }
}
