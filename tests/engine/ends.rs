//! Starts and goals inside obstacles, and moves along walls.

use navi::{Cast, Motion, Plane, Point, Pose, ProfileId, Query, Reason, Shape, Status, Step, World};

use crate::common::seeds_and;
use crate::model::{add_box, between, distance, path, profile, yaw};

/// Runs a case for flight and for a plane, on which its answer is the same.
fn for_each_motion(radius: f32, case: impl Fn(&mut World, ProfileId)) {
    for motion in [Motion::Fly, Motion::Xz] {
        let mut world = World::new();
        let agent = world.add_profile(&profile(|profile| (profile.motion, profile.radius) = (motion, radius))).unwrap();
        case(&mut world, agent);
    }
}

fn moved_place(world: &World, agent: ProfileId, start: Point) -> Point {
    let route = path(world, &Query::new(start, start).with_profile(agent));
    assert!(route.outcome.start_moved && route.outcome.goal_moved, "{route:?}");
    route.points[1].position
}

#[test]
fn a_start_in_a_row_of_tiles_leaves_the_row() {
    for_each_motion(0.0, |world, agent| {
        (-5..5_i8).for_each(|x| _ = add_box(world, [x.into(), 0.0, 0.0], [0.5, 9.0, 2.0]));
        assert!(distance(moved_place(world, agent, [0.4, 0.0, 0.5]), [0.4, 0.0, 2.0]) < 0.01);
    });
}

#[test]
fn a_start_in_two_margins_goes_to_their_corner() {
    for_each_motion(0.5, |world, agent| {
        add_box(world, [-1.0, 0.0, 0.0], [1.0, 9.0, 9.0]);
        add_box(world, [0.0, 0.0, -1.0], [9.0, 9.0, 1.0]);
        assert!(distance(moved_place(world, agent, [0.1, 0.0, 0.3]), [0.5, 0.0, 0.5]) < 0.01);
    });
}

#[test]
fn a_start_in_a_slot_does_not_leave_through_its_thin_wall() {
    for_each_motion(0.5, |world, agent| {
        add_box(world, [0.0, 0.0, 0.0], [0.01, 9.0, 2.0]);
        add_box(world, [5.4, 0.0, 0.0], [5.0, 9.0, 2.0]);
        assert!(moved_place(world, agent, [0.1, 0.0, 0.5])[2] > 2.3);
    });
}

#[test]
fn a_start_in_a_crate_does_not_leave_through_the_fence_beside_it() {
    for_each_motion(0.0, |world, agent| {
        add_box(world, [1.0, 0.0, 0.0], [1.0, 9.0, 9.0]);
        world
            .add_obstacle(&Shape::chain(Plane::Xz, &[[0.0, -20.0], [0.0, 20.0]], false).unwrap(), Pose::IDENTITY, 0)
            .unwrap();
        assert!(distance(moved_place(world, agent, [0.2, 0.0, 0.0]), [2.0, 0.0, 0.0]) < 0.01);
    });
}

#[test]
fn a_start_in_a_crate_does_not_hop_over_the_thin_wall_near_it() {
    for_each_motion(0.3, |world, agent| {
        add_box(world, [1.0, 0.0, 0.0], [1.0, 9.0, 9.0]);
        add_box(world, [-0.1, 0.0, 0.0], [0.01, 20.0, 20.0]);
        assert!(distance(moved_place(world, agent, [0.2, 0.0, 0.0]), [2.3, 0.0, 0.0]) < 0.01);
    });
}

#[test]
fn a_step_out_of_a_margin_is_no_longer_than_was_asked() {
    for_each_motion(0.5, |world, agent| {
        add_box(world, [-1.0, 0.0, 0.0], [1.0, 9.0, 9.0]);
        let step = Step::new(Query::new([0.4, 0.0, 0.0], [9.0, 0.0, 0.0]).with_profile(agent), [0.3, 0.0, 0.0]);
        assert!(distance(world.step(&step).unwrap().position, [0.7, 0.0, 0.0]) < 1e-3);
    });
}

#[test]
fn a_start_in_a_cell_smaller_than_the_agent_has_no_route() {
    for_each_motion(1.0, |world, agent| {
        let cell = Shape::chain(Plane::Xz, &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]], true).unwrap();
        world.add_obstacle(&cell, Pose::IDENTITY, 0).unwrap();
        let outcome = path(world, &Query::new([0.0; 3], [9.0, 0.0, 0.0]).with_profile(agent)).outcome;
        assert_eq!((outcome.status, outcome.reason), (Status::None, Some(Reason::StartIsolated)));
    });
}

#[test]
fn an_agent_on_a_floor_heads_straight_for_its_goal() {
    let floor = Shape::mesh(&[[-50.0, 0.0, -50.0], [50.0, 0.0, -50.0], [0.0, 0.0, 50.0]], &[[0, 1, 2]]).unwrap();
    let mut world = World::new();
    world.add_obstacle(&floor, Pose::IDENTITY, 0).unwrap();
    let next = world.next(&Query::new([0.0; 3], [9.0, 0.0, 0.0])).unwrap();
    assert!(
        next.outcome.start_moved && next.is_last && next.point[1] > 0.0 && distance(next.point, [9.0, 0.0, 0.0]) < 1e-3
    );
}

#[test]
fn no_sampled_free_point_is_much_nearer_than_the_moved_start() {
    for (seed, mut rng) in seeds_and(40, &[337, 437]) {
        let mut world = World::new();
        let radius = if seed % 2 == 0 { 0.0 } else { 0.3 };
        let agent = world.add_profile(&profile(|profile| profile.radius = radius)).unwrap();
        add_box(&mut world, [0.0; 3], [0.5; 3]);
        for _ in 0..4 {
            let [at, half] =
                [(-1.0, 1.0), (0.4, 1.2)].map(|(low, high)| [(); 3].map(|()| between(&mut rng, low, high)));
            world.add_obstacle(&Shape::cuboid(half).unwrap(), Pose::new(at, yaw(rng.f32() * 3.0)), 0).unwrap();
        }
        let is_free = |point| !world.is_blocked(&Cast::new(point, point).with_radius(radius)).unwrap();
        let moved = moved_place(&world, agent, [0.0; 3]);
        assert!(is_free(moved));
        let samples = (0..20_000).map(|_| [(); 3].map(|()| between(&mut rng, -2.0, 2.0)));
        let nearest =
            samples.filter(|&point| is_free(point)).map(|point| distance(point, [0.0; 3])).fold(9.0, f64::min);
        assert!(distance(moved, [0.0; 3]) <= nearest * 1.05, "seed {seed}: {moved:?} is farther than {nearest}");
    }
}

#[test]
fn a_step_slides_along_a_wall_and_never_passes_it() {
    for_each_motion(0.3, |world, agent| {
        add_box(world, [1.0, 0.0, 0.0], [0.01, 90.0, 90.0]);
        let step = |from: Point, by| {
            world.step(&Step::new(Query::new(from, [0.0; 3]).with_profile(agent), by)).unwrap().position
        };
        assert_eq!(step([0.0; 3], [0.25, 0.0, 0.5]), [0.25, 0.0, 0.5]);
        assert!(distance(step([0.6, 0.0, 0.0], [0.2, 0.0, 0.2]), [0.69, 0.0, 0.2]) < 0.01);
        for speed in [0.5, 1.0, 1.5, 3.0, 80.0, 100_000.0] {
            assert!(step([0.6, 0.0, 0.0], [speed, 0.0, 0.1])[0] < 0.69);
        }
    });
}
