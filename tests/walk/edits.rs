//! The next query sees every edit, and caches never show.

use navi::{Pose, Route, Shape, Status};

use crate::level::Level;
use crate::{Scene, assert_between, seeds, walker};

#[test]
fn an_edited_world_gives_the_bits_of_a_fresh_one() {
    for (seed, _) in seeds(12) {
        let mut level = Level::random(seed);
        level.profile.corners = seed % 3 != 0;
        let waypoints: Vec<_> = (0..if level.profile.corners { 0 } else { 25 }).map(|_| level.stand()).collect();
        let build = |level: &Level| {
            let (mut scene, ids) = level.build();
            waypoints.iter().for_each(|&at| _ = scene.world.add_waypoint(at.into(), 0).unwrap());
            (scene, ids)
        };
        let (mut edited, mut ids) = build(&level);
        for round in 0..5 {
            for _ in 0..level.rng.usize(1..4) {
                let index = level.rng.usize(..ids.len());
                if level.rng.u8(..4) == 0 {
                    edited.world.remove_obstacle(ids.swap_remove(index)).unwrap();
                    level.blocks.swap_remove(index);
                } else {
                    level.blocks[index].centre = level.place() * if round == 2 { 8.0 } else { 1.0 };
                    edited.world.move_obstacle(ids[index], level.blocks[index].pose(level.origin)).unwrap();
                }
            }
            if round == 3 {
                edited.world.prepare();
            }
            let (fresh, _) = build(&level);
            let trips: Vec<_> = (0..40).map(|_| (level.stand().into(), level.stand().into())).collect();
            let queries: Vec<_> = trips.iter().map(|&(from, to)| edited.query(from, to).or_partial()).collect();
            let mut routes = vec![Route::default(); queries.len()];
            edited.world.set_threads(1 + round % 3).unwrap();
            edited.world.path_batch(&queries, &mut routes).unwrap();
            for (&(from, to), route) in trips.iter().zip(&routes).rev() {
                let expected = fresh.ask(&fresh.query(from, to).or_partial());
                let same = (route.outcome, crate::positions(route)) == (expected.outcome, crate::positions(&expected));
                assert!(same, "seed {seed}, round {round}: {route:?} against {expected:?}");
            }
        }
    }
}

#[test]
fn a_platform_that_moves_joins_two_banks_only_while_it_is_between_them() {
    let mut scene = Scene::new(&walker(0.3));
    scene.add_box([-6.0, -1.0, 0.0], [4.0, 1.0, 4.0]);
    scene.add_box([6.0, -1.0, 0.0], [4.0, 1.0, 4.0]);
    let platform = scene.add_box([0.0; 3], [2.0, 0.1, 1.0]);
    for (height, is_joined) in [(-3.0, false), (-0.3, true), (0.2, true), (0.5, false), (-0.1, true)] {
        scene.world.move_obstacle(platform, Pose::at([0.0, height, 0.0])).unwrap();
        assert_eq!(scene.length([-6.0, 0.0, 0.0], [6.0, 0.0, 0.0]).is_some(), is_joined, "at {height}");
    }
}

#[test]
fn a_bridge_between_waypoints_counts_as_soon_as_it_comes_or_goes() {
    // With many waypoints and a `max_link`, their sight is remembered in another way.
    for (idle_waypoints, is_there_first) in [(0, true), (0, false), (300, true), (300, false)] {
        let mut profile = walker(0.3);
        (profile.corners, profile.max_link) = (false, Some(45.0));
        let mut scene = Scene::new(&profile);
        for side in [-1.0, 1.0] {
            scene.add_box([31.0 * side, -1.0, 0.0], [30.0, 1.0, 20.0]);
            scene.world.add_waypoint([20.0 * side, 0.0, 0.0], 0).unwrap();
        }
        (1..=idle_waypoints).for_each(|row| _ = scene.world.add_waypoint([0.0, 0.0, 100.0 * row as f32], 0).unwrap());
        scene.add_box([0.0, -0.1, 15.0], [1.0, 0.1, 3.0]);
        scene.world.add_waypoint([0.0, 0.0, 15.0], 0).unwrap();
        let bridge = scene.add_box([0.0, -0.1, 0.0], [1.0, 0.1, 1.0]);
        for is_there in [is_there_first, !is_there_first, is_there_first] {
            scene.world.enable_obstacle(bridge, is_there).unwrap();
            assert_eq!(scene.length([-55.0, 0.0, 0.0], [55.0, 0.0, 0.0]), Some(if is_there { 110.0 } else { 120.0 }));
        }
    }
}

#[test]
fn a_crate_shuts_a_corridor_at_once_and_opens_it_when_it_goes() {
    let mut scene = Scene::new(&walker(0.3));
    scene.add_box([0.0, -0.5, 0.0], [300.0, 0.5, 0.8]);
    let (from, to) = ([-250.0, 0.0, 0.0], [250.0, 0.0, 0.0]);
    assert_between(scene.length(from, to), 499.9, 500.1);
    let id = scene.add(Shape::cuboid([0.6; 3]).unwrap(), Pose::at([17.0, 0.6, 0.0]));
    assert_eq!(scene.route(from, to).outcome.status, Status::None);
    assert_eq!(scene.world.obstacle_between(from, to, Some(scene.profile)).unwrap(), Some(id));
    scene.world.enable_obstacle(id, false).unwrap();
    assert_between(scene.length(from, to), 499.9, 500.1);
}

#[test]
fn a_warm_query_allocates_nothing() {
    let mut level = Level::random(2);
    let ((scene, _), mut route) = (level.build(), Route::default());
    let queries: Vec<_> =
        (0..40).map(|_| scene.query(level.stand().into(), level.stand().into()).or_partial()).collect();
    let mut ask = || {
        for query in &queries {
            scene.world.path(query, &mut route).unwrap();
            scene.world.step(&navi::Step::new(*query, [0.3, 0.0, 0.1])).unwrap();
        }
    };
    // Each goal earns its caches on the way, and the router its landmarks.
    (0..300).for_each(|_| ask());
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
}

#[test]
fn tiles_keep_within_the_cache_budget_and_it_changes_no_route() {
    let walk = |budget: usize| {
        let mut scene = Scene::with_floor(&walker(0.3));
        scene.world.set_cache_budget(budget);
        for index in 0..400_u16 {
            let [x, z] = [index % 20, index / 20].map(|place| 2.0 * f32::from(place) - 19.0);
            scene.add_box([x, 1.0, z], [0.2, 1.0, 0.2]);
        }
        // The first pass grows the working memory, which is no cache.
        let pass = |scene: &Scene| {
            Vec::from_iter((-9..9_i8).map(|z| scene.length([-18.0, 0.0, 2.0 * f32::from(z)], [18.0, 0.0, 0.0])))
        };
        let first = pass(&scene);
        scene.profile = scene.world.add_profile(&walker(0.3)).unwrap();
        (first, allocation_counter::measure(|| _ = pass(&scene)).bytes_current)
    };
    let ((plenty, kept_with_plenty), (little, kept_with_little)) = (walk(64 << 20), walk(64 << 10));
    assert_eq!(plenty, little);
    assert!(plenty.iter().all(Option::is_some));
    assert!(kept_with_plenty > 256 << 10 && kept_with_little <= 64 << 10, "{kept_with_plenty} and {kept_with_little}");
}
