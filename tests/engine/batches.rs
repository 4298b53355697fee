//! Batches, and queries from many threads at once.

use fastrand::Rng;
use navi::{Cast, Motion, NextPoint, ObstacleId, Pose, Query, Route, Shape, Step, StepResult, World};

use crate::model::{between, path, profile, yaw};

/// Walls and waypoints, and queries that share a few goals and alternate between flight and a plane.
pub fn arena(query_count: usize) -> (World, Vec<ObstacleId>, Vec<Query>) {
    let (mut world, mut rng) = (World::new(), Rng::with_seed(7));
    let mut point = || [between(&mut rng, 0.0, 60.0), 0.0, between(&mut rng, 0.0, 60.0)];
    let wall = Shape::cuboid([5.0, 2.0, 0.2]).unwrap();
    let walls = (0..30).map(|_| world.add_obstacle(&wall, Pose::new(point(), yaw(point()[0])), 0).unwrap()).collect();
    (0..100).for_each(|_| _ = world.add_waypoint(point(), 0).unwrap());
    let disc = profile(|profile| (profile.motion, profile.corners, profile.radius) = (Motion::Xz, true, 0.4));
    let (profiles, goals) = ([None, Some(world.add_profile(&disc).unwrap())], [(); 5].map(|()| point()));
    let query = |index: usize| {
        let mut query = Query::new(point(), goals[index % 5]).or_partial();
        query.profile = profiles[index % 2];
        query
    };
    (world, walls, (0..query_count).map(query).collect())
}

#[test]
fn a_batch_gives_what_single_queries_give_on_any_number_of_threads() {
    for threads in [1, 2, 5] {
        let ((mut world, walls, queries), (mut alone, twins, twin_queries)) = (arena(1500), arena(1500));
        world.set_threads(threads).unwrap();
        alone.set_cache_budget(0);
        for index in 0..3 {
            let pose = Pose::at([20.0 + 9.0 * index as f32, 0.0, 30.0]);
            world.move_obstacle(walls[index], pose).unwrap();
            alone.move_obstacle(twins[index], pose).unwrap();
            let (mut answers, mut routes) =
                (vec![NextPoint::default(); queries.len()], vec![Route::default(); queries.len()]);
            world.next_batch(&queries, &mut answers).unwrap();
            world.path_batch(&queries, &mut routes).unwrap();
            let positions = |route: &Route| route.points.iter().map(|point| point.position).collect::<Vec<_>>();
            for ((query, answer), route) in twin_queries.iter().zip(&answers).zip(&routes).step_by(5) {
                let single = alone.next(query).unwrap();
                assert_eq!((answer.outcome, answer.point), (single.outcome, single.point));
                assert_eq!(positions(route), positions(&path(&alone, query)));
            }
        }
        assert!(world.cache_bytes() > 0 && alone.cache_bytes() == 0);
    }
}

#[test]
fn batches_of_steps_and_casts_give_what_single_ones_give() {
    let (world, _, queries) = arena(300);
    let steps: Vec<_> = queries.iter().map(|&query| Step::new(query, [0.3, 0.0, -0.2])).collect();
    let mut stepped = vec![StepResult::default(); steps.len()];
    world.step_batch(&steps, &mut stepped).unwrap();
    assert!(steps.iter().zip(&stepped).all(|(step, stepped)| world.step(step) == Ok(*stepped)));

    let casts: Vec<_> =
        (0..3000).map(|index| Cast::new(stepped[index % 300].position, stepped[index / 10].position)).collect();
    let mut blocked = vec![false; casts.len()];
    world.is_blocked_batch(&casts, &mut blocked).unwrap();
    assert!(casts.iter().zip(&blocked).all(|(cast, &blocked)| world.is_blocked(cast) == Ok(blocked)));
    assert!(blocked.contains(&true) && blocked.contains(&false));
}

#[test]
fn caches_stay_within_the_budget_and_are_given_back() {
    let (mut world, walls, queries) = arena(2000);
    world.set_cache_budget(100_000);
    for (index, query) in queries.iter().enumerate() {
        if index % 400 == 0 {
            world.move_obstacle(walls[0], Pose::at([index as f32 / 40.0, 0.0, 30.0])).unwrap();
        }
        world.next(query).unwrap();
        assert!(world.cache_bytes() <= 100_000);
    }
    let used = world.cache_bytes();
    world.remove_profile(queries[1].profile.unwrap()).unwrap();
    assert!(world.cache_bytes() < used / 2);
}
