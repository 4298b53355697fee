//! Random levels, against a grid and against fresh worlds.

use fastrand::Rng;
use glam::{Quat, Vec3};
use navi::{Pose, Query, Route, Status, World};

use crate::levels::{Level, any_pose, any_shape, free_point, in_hall, is_clear};
use crate::{Flyer, grid};

/// How much more room than the flyer the grid is given.
const SPARE: f32 = 0.05;

/// Each kind of level, with each of these radii in turn.
fn trials(count: u64) -> impl Iterator<Item = (u64, Level, f32, Rng)> {
    crate::common::seeds(count)
        .map(|(seed, rng)| (seed, Level::random(seed), [0.0, 0.4, 0.2, 0.7][seed as usize % 4], rng))
}

#[test]
fn finds_what_a_grid_finds_and_is_at_most_a_tenth_longer() {
    let mut detours = 0;
    for (seed, level, radius, mut rng) in trials(20) {
        let mut world = level.world();
        let (flyer, start) = (Flyer::new(&mut world, radius), free_point(&world, radius + SPARE, &mut rng));
        let reached = grid::flood(&world, start, radius + SPARE, 0.4);
        // The same level again, askew and far out, where no face lines up with an axis or with another face.
        let (turn, shift) =
            (Quat::from_array(any_pose(&mut rng).rotation).normalize(), Vec3::new(5000.0, -300.0, 4000.0));
        let mut far_world = level.placed(turn, shift).world();
        let far_flyer = Flyer::new(&mut far_world, radius);
        for _ in 0..10 {
            let (goal, known) = reached[rng.usize(..reached.len())];
            let far = far_flyer.length(&far_world, turn * goal + shift, turn * start + shift);
            for length in [flyer.length(&world, start, goal), far] {
                assert!(
                    length.is_some_and(|length| length <= 1.1 * known + 0.01),
                    "{length:?} for {known}, seed {seed}"
                );
            }
            detours += usize::from(known > 1.2 * start.distance(goal));
        }
    }
    assert!(detours > 30, "only {detours} of the routes were hard");
}

#[test]
fn a_partial_route_ends_as_near_as_a_grid_gets() {
    for (seed, mut level, radius, mut rng) in trials(10) {
        let goal = in_hall(&mut rng);
        level.room(goal - 1.0, goal + 1.0);
        let mut world = level.world();
        let flyer = Flyer::new(&mut world, radius);
        let starts = std::iter::repeat_with(|| free_point(&world, radius + SPARE, &mut rng));
        let start = starts.into_iter().find(|start| start.distance(goal) > 3.0).unwrap();
        let reached = grid::flood(&world, start, radius + SPARE, 0.4);
        let known = reached.iter().map(|(point, _)| point.distance(goal)).fold(f32::MAX, f32::min);
        let route = flyer.ask(&world, &flyer.query(start, goal).or_partial());
        let end = Vec3::from(route.points.last().unwrap().position);
        assert!(end.distance(goal) <= known + 0.01 + 0.45 * radius, "it ends at {end}, seed {seed}");
        assert!(route.outcome.status == Status::Partial || route.outcome.goal_moved, "seed {seed}");
        assert!(flyer.follow(&world, start, goal, 1.0).0.distance(goal) <= end.distance(goal) + 0.01, "seed {seed}");
    }
}

#[test]
fn an_agent_that_follows_the_next_point_arrives() {
    for (seed, level, radius, mut rng) in trials(20) {
        let mut world = level.world();
        let flyer = Flyer::new(&mut world, radius);
        for stride in [0.2, 0.7, f32::MAX, f32::MAX] {
            let [start, goal] = [(); 2].map(|()| free_point(&world, radius, &mut rng));
            let Some(length) = flyer.length(&world, start, goal) else { continue };
            let (end, flown, reversals) = flyer.follow(&world, start, goal, stride);
            assert!(
                end.distance(goal) < 1e-3 && flown <= 1.05 * length && reversals <= 1,
                "{flown} for {length} with {reversals} reversals, from {start} to {goal} by {stride}, seed {seed}"
            );
        }
    }
}

#[test]
fn an_agent_in_a_crevice_keeps_its_route() {
    for (seed, radius, start, goal) in [
        (33, 0.4, [11.607_641, 0.488_825_4, 7.785_042_3], [0.517, 3.263, 1.462]),
        (78, 0.7, [12.423_939, 1.546_970_6, 9.704_17], [10.574, 1.717, 3.722]),
        (19, 0.7, [9.407_855, 0.980_692, 4.587_137_7], [6.913, 0.911, 3.59]),
    ] {
        let mut world = Level::random(seed).world();
        assert!(Flyer::new(&mut world, radius).length(&world, start.into(), goal.into()).is_some(), "seed {seed}");
    }
}

#[test]
fn an_edited_world_gives_the_bits_of_a_fresh_one() {
    for (seed, mut level, radius, mut rng) in trials(10) {
        let mut world = World::new();
        let mut ids: Vec<_> =
            level.obstacles.iter().map(|(shape, pose)| world.add_obstacle(shape, *pose, 0).unwrap()).collect();
        world.set_cache_budget([World::DEFAULT_CACHE_BUDGET, 200_000, 0][seed as usize % 3]);
        world.set_threads(3).unwrap();
        let flyer = Flyer::new(&mut world, radius);
        for _ in 0..8 {
            // The first six are the hall.
            let index = rng.usize(6..ids.len());
            let (shape, pose) = (any_shape(&mut rng), any_pose(&mut rng));
            if rng.bool() {
                level.obstacles[index].1 = Pose::at((Vec3::from(level.obstacles[index].1.position) + 0.7).into());
                world.move_obstacle(ids[index], level.obstacles[index].1).unwrap();
            } else {
                world.remove_obstacle(ids.remove(index)).unwrap();
                ids.push(world.add_obstacle(&shape, pose, 0).unwrap());
                level.obstacles.remove(index);
                level.obstacles.push((shape, pose));
            }
            let ends = [(); 4].map(|()| (in_hall(&mut rng), in_hall(&mut rng)));
            let mut routes = vec![Route::default(); ends.len()];
            world.path_batch(&ends.map(|(from, to)| flyer.query(from, to).or_partial()), &mut routes).unwrap();
            let mut fresh = level.world();
            let fresh_flyer = Flyer::new(&mut fresh, radius);
            for ((from, to), route) in ends.into_iter().zip(&routes).rev() {
                assert_eq!(&fresh_flyer.ask(&fresh, &fresh_flyer.query(from, to).or_partial()), route, "seed {seed}");
            }
            assert!(world.cache_bytes() <= [World::DEFAULT_CACHE_BUDGET, 200_000, 0][seed as usize % 3]);
        }
    }
}

#[test]
fn a_warm_flight_allocates_nothing() {
    for (seed, level, radius, mut rng) in trials(5) {
        let mut world = level.world();
        let (flyer, mut route) = (Flyer::new(&mut world, radius), Route::default());
        let ends = std::iter::repeat_with(|| [(); 2].map(|()| free_point(&world, radius, &mut rng)));
        let blocked = ends.filter(|&[from, to]| !is_clear(&world, from, to, radius));
        let queries: Vec<Query> = blocked.take(10).map(|[from, to]| flyer.query(from, to).or_partial()).collect();
        let mut ask_all = || queries.iter().for_each(|query| world.path(query, &mut route).unwrap());
        // Lists of points change places, so each must have its turn to grow.
        (0..3).for_each(|_| ask_all());
        assert_eq!(allocation_counter::measure(ask_all).count_total, 0, "seed {seed}");
    }
}
