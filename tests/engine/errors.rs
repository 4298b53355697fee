//! Bad input is refused by name, and changes nothing.

use navi::{
    Cast, Error, ErrorKind, Motion, NextPoint, ObstacleId, Plane, Pose, Query, Shape, WaypointId, World, limits,
};

use crate::model::{add_box, link, path, profile};

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, argument: &str) {
    let error = result.unwrap_err();
    assert_eq!((error.kind(), error.argument()), (kind, argument));
    assert!(error.to_string().contains(argument));
}

#[test]
fn bad_shapes_are_refused() {
    use ErrorKind::{InvalidArgument, LimitExceeded};
    let triangle = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    assert_refused(Shape::cuboid([1.0, -1.0, 1.0]), InvalidArgument, "half");
    assert_refused(Shape::cuboid([1e9; 3]), LimitExceeded, "half");
    assert_refused(Shape::sphere(f32::NAN), InvalidArgument, "radius");
    assert_refused(Shape::capsule(1.0, f32::INFINITY), InvalidArgument, "half_height");
    assert_refused(Shape::convex(&[]), InvalidArgument, "points");
    assert_refused(Shape::mesh(&triangle, &[[0, 1, 3]]), InvalidArgument, "triangles");
    assert_refused(Shape::mesh(&[[f32::NAN; 3]], &[[0; 3]]), InvalidArgument, "vertices");
    assert_refused(Shape::heightfield([1.0; 2], 2, &[0.0; 2], &[]), InvalidArgument, "heights");
    assert_refused(Shape::heightfield([1.0; 2], 2, &[0.0; 4], &[true; 2]), InvalidArgument, "holes");
    assert_refused(Shape::polygon(Plane::Xz, &[[[0.0; 2]; 2]]), InvalidArgument, "rings");
    assert_refused(Shape::polygon(Plane::Xz, &[[[f32::NAN; 2]; 3]]), InvalidArgument, "rings");
    assert_refused(
        Shape::chain(Plane::Xy, &vec![[0.0; 2]; limits::MAX_OUTLINE_POINTS + 1], false),
        LimitExceeded,
        "points",
    );
    assert_refused(Shape::sphere(1.0).unwrap().scaled([2.0; 3]), InvalidArgument, "scale");
    assert_refused(Shape::cuboid([9.0; 3]).unwrap().scaled([1e5; 3]), LimitExceeded, "scale");
    assert_refused(Shape::sphere(1.0).unwrap().rounded(1.0), InvalidArgument, "rounding");
}

#[test]
fn refused_edits_leave_the_route_as_it_was() {
    use ErrorKind::{InvalidArgument, LimitExceeded, StaleId};
    let mut world = World::new();
    let wall = add_box(&mut world, [5.0, 0.0, 0.0], [0.5, 1.0, 2.0]);
    let [round, gone] = [4.0, 3.0].map(|z| world.add_waypoint([5.0, 0.0, z], 0).unwrap());
    world.remove_waypoint(gone).unwrap();
    let query = Query::new([0.0; 3], [10.0, 0.0, 0.0]);
    let before = path(&world, &query);
    let away = Pose::at([0.0, 50.0, 0.0]);

    assert_refused(world.move_obstacle(wall, Pose::at([f32::NAN; 3])), InvalidArgument, "position");
    assert_refused(world.move_obstacle(wall, Pose::at([limits::MAX_COORDINATE; 3])), LimitExceeded, "position");
    assert_refused(world.move_obstacle(wall, Pose::new([0.0; 3], [0.0; 4])), InvalidArgument, "rotation");
    assert_refused(world.set_obstacle_layer(wall, 32), InvalidArgument, "layer");
    assert_refused(world.remove_obstacle(ObstacleId::from_bits(round.to_bits())), StaleId, "obstacle");
    assert_refused(World::new().remove_obstacle(wall), StaleId, "obstacle");
    assert_eq!(world.move_obstacles([(wall, away), (ObstacleId::from_bits(0), away)]).unwrap_err().item(), Some(1));
    assert_eq!(world.move_waypoints([(round, [0.0; 3]), (gone, [0.0; 3])]).unwrap_err().item(), Some(1));
    assert_refused(world.add_waypoint([5.0, 0.0, 2.5], 32), InvalidArgument, "tag");
    assert_refused(world.add_link(round, gone, &link(true, None, 0)), StaleId, "to");
    assert_refused(world.add_link(round, round, &link(true, Some(-1.0), 0)), InvalidArgument, "cost");
    assert_refused(world.add_link(round, round, &link(true, Some(f32::NAN), 0)), InvalidArgument, "cost");
    assert_refused(world.add_link(round, round, &link(true, None, 40)), InvalidArgument, "tag");
    assert_refused(world.set_threads(1 << 20), LimitExceeded, "threads");
    assert_eq!(path(&world, &query), before);
}

#[test]
fn bad_profiles_and_queries_are_refused() {
    use ErrorKind::{InvalidArgument, StaleId};
    let mut world = World::new();
    assert_refused(world.add_profile(&profile(|profile| profile.radius = -1.0)), InvalidArgument, "radius");
    assert_refused(world.add_profile(&profile(|profile| profile.slope = 90.0)), InvalidArgument, "slope");
    assert_refused(world.add_profile(&profile(|profile| profile.step = -0.1)), InvalidArgument, "step");
    assert_refused(world.add_profile(&profile(|profile| profile.motion = Motion::Walk)), InvalidArgument, "height");
    assert_refused(
        world.add_profile(&profile(|profile| profile.tag_costs[7] = f32::NAN)),
        InvalidArgument,
        "tag_costs",
    );
    assert_refused(world.add_profile(&profile(|profile| profile.max_link = Some(-1.0))), InvalidArgument, "max_link");
    let removed = world.add_profile(&profile(|_| {})).unwrap();
    world.remove_profile(removed).unwrap();
    let good = Query::new([0.0; 3], [1.0; 3]);
    assert_refused(world.next(&good.with_profile(removed)), StaleId, "profile");
    assert_refused(world.next(&Query::new([f32::NAN; 3], [0.0; 3])), InvalidArgument, "from");
    assert_refused(world.next(&Query::new([0.0; 3], WaypointId::from_bits(0))), StaleId, "to");
    assert_refused(world.is_blocked(&Cast::new([0.0; 3], [0.0; 3]).with_radius(-1.0)), InvalidArgument, "radius");
    let mut answers = [NextPoint::default(); 2];
    assert_refused(world.next_batch(&[good], &mut answers), InvalidArgument, "answers");
    assert_eq!(world.next_batch(&[good, good.with_profile(removed)], &mut answers).unwrap_err().item(), Some(1));
    assert_eq!(answers, [NextPoint::default(); 2]);
}
