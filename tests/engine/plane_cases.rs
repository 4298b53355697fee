//! Named cases in a plane.

use glam::{Quat, Vec3};
use navi::{Motion, Plane, Point, Pose, Query, Route, Shape, Status, World};

use crate::model::{add_box, distance, path, profile, yaw};

fn route(world: &mut World, radius: f32, from: Point, to: Point) -> Route {
    let disc = profile(|profile| {
        (profile.motion, profile.corners, profile.radius, profile.height) = (Motion::Xz, true, radius, 1.0)
    });
    let agent = world.add_profile(&disc).unwrap();
    let route = path(world, &Query::new(from, to).with_profile(agent));
    world.remove_profile(agent).unwrap();
    route
}

fn world_with(shape: Shape, pose: Pose) -> World {
    let mut world = World::new();
    world.add_obstacle(&shape, pose, 0).unwrap();
    world
}

#[test]
fn a_gap_one_centimetre_wider_than_the_agent_passes_and_one_narrower_does_not() {
    let tip = Shape::polygon(Plane::Xz, &[[[0.0, 0.0], [90.0, -50.0], [90.0, 50.0]]]).unwrap();
    for (radius, turn, spare) in [0.02, 0.4, 1.0, 5.0]
        .into_iter()
        .flat_map(|radius| (0..24_u8).map(move |turn| (radius, f32::from(turn) * 0.07, [0.01, -0.01])))
    {
        for ((shape, depth), spare) in [(tip.clone(), 0.0), (Shape::sphere(30.0).unwrap(), 30.0)]
            .iter()
            .flat_map(|jaw| spare.map(|spare| (jaw, spare)))
        {
            let mut world = World::new();
            for angle in [turn, turn + std::f32::consts::PI] {
                let at = Quat::from_rotation_y(angle) * Vec3::X * (depth + radius + spare / 2.0);
                world.add_obstacle(shape, Pose::new(at.into(), yaw(angle)), 0).unwrap();
            }
            let end = Quat::from_rotation_y(turn) * Vec3::new(0.1, 0.0, 9.0);
            let length = route(&mut world, radius, end.into(), (-end).into()).outcome.length;
            assert_eq!(length < 19.0, spare > 0.0, "radius {radius}, turn {turn}: {length}");
        }
    }
}

#[test]
fn a_maze_of_tiles_has_the_same_route_turned_and_five_kilometres_out() {
    let length = |origin: Vec3, angle: f32, radius: f32| {
        let place = |x: f32, z: f32| (origin + Quat::from_rotation_y(angle) * Vec3::new(x, 0.0, z)).to_array();
        let (mut world, tile) = (World::new(), Shape::cuboid([0.5; 3]).unwrap());
        for (x, z) in (0..61_u8).flat_map(|x| (0..41_u8).map(move |z| (x, z))) {
            let is_door = z / 2 == if x % 12 == 6 { 18 } else { 1 };
            if x % 60 == 0
                || z % 40 == 0
                || (x % 6 < 3 && x > 3 && !(is_door || x % 6 > 0 && z / 2 == if x % 12 > 6 { 18 } else { 1 }))
            {
                world.add_obstacle(&tile, Pose::new(place(x.into(), z.into()), yaw(angle)), 0).unwrap();
            }
        }
        route(&mut world, radius, place(2.0, 2.0), place(58.0, 20.0)).outcome.length
    };
    for radius in [0.0, 0.4] {
        let at_origin = length(Vec3::ZERO, 0.0, radius);
        assert!(at_origin > 300.0, "{at_origin}");
        for (origin, angle) in
            [(Vec3::ZERO, 0.3), (Vec3::new(5000.0, 0.0, -5000.0), 0.0), (Vec3::new(-5000.0, 0.0, 5000.0), 1.234)]
        {
            assert!((length(origin, angle, radius) / at_origin - 1.0).abs() < 1e-3);
        }
    }
}

#[test]
fn a_route_along_a_row_of_tiles_has_no_needless_points() {
    let mut world = World::new();
    (0..20_u8).for_each(|x| _ = add_box(&mut world, [x.into(), 0.0, 0.0], [0.5; 3]));
    assert_eq!(route(&mut world, 0.0, [-2.0, 0.0, 0.1], [21.0, 0.0, 0.1]).points.len(), 4);
}

#[test]
fn a_ring_that_crosses_itself_is_read_by_the_even_odd_rule_in_either_winding() {
    let mut star: Vec<[f32; 2]> =
        (0..5_u8).map(|point| (glam::Vec2::from_angle(f32::from(point) * 2.513_274) * 10.0).into()).collect();
    for _ in 0..2 {
        let mut world = world_with(Shape::polygon(Plane::Xz, &[&star]).unwrap(), Pose::IDENTITY);
        let in_middle = route(&mut world, 0.0, [-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]).outcome;
        assert_eq!((in_middle.length, in_middle.start_moved), (2.0, false));
        assert_eq!(route(&mut world, 0.0, [0.0; 3], [20.0, 0.0, 0.0]).outcome.status, Status::None);
        assert!(route(&mut world, 0.0, [7.0, 0.0, 0.1], [20.0, 0.0, 0.0]).outcome.start_moved);
        star.reverse();
    }
}

#[test]
fn round_and_tilted_shapes_block_by_what_they_have_in_the_slab() {
    let tilt = Quat::from_rotation_z(1.0).to_array();
    // Each is met from +X. A leaning cylinder of radius 1 reaches 1 / cos along the floor.
    for (shape, pose, reach) in [
        (Shape::sphere(5.0), Pose::at([0.0, 4.0, 0.0]), 4.0),
        (Shape::capsule(1.0, 9.0), Pose::new([0.0; 3], tilt), 1.0 / 1.0_f32.cos()),
        (Shape::cuboid([1.0, 9.0, 1.0]), Pose::new([0.0; 3], tilt), 1.0 / 1.0_f32.cos()),
        (
            Shape::convex(&[[4.0, -2.0, 0.0], [-4.0, -2.0, 4.0], [-4.0, -2.0, -4.0], [0.0, 2.0, 0.0]]),
            Pose::IDENTITY,
            2.0,
        ),
        (Shape::polygon(Plane::Xy, &[[[-3.0, -1.0], [3.0, -1.0], [0.0, 2.0]]]), Pose::IDENTITY, 2.0),
    ] {
        let mut world = world_with(shape.unwrap(), pose);
        assert!(!route(&mut world, 0.0, [9.0, 0.0, 0.0], [reach + 0.01, 0.0, 0.0]).outcome.goal_moved, "{reach}");
        assert!(route(&mut world, 0.0, [9.0, 0.0, 0.0], [reach - 0.01, 0.0, 0.0]).outcome.goal_moved, "{reach}");
    }
}

#[test]
fn no_route_goes_round_the_end_of_an_endless_wall() {
    let mut world = world_with(Shape::chain(Plane::Xy, &[[0.0, -5.0], [0.0, 5.0]], false).unwrap(), Pose::IDENTITY);
    assert_eq!(route(&mut world, 0.2, [-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]).outcome.status, Status::None);
}

#[test]
fn a_polygon_that_stands_across_the_plane_is_solid_all_along() {
    let shape = Shape::polygon(Plane::Xy, &[[[-3.0, -1.0], [3.0, -1.0], [3.0, 2.0], [-3.0, 2.0]]]).unwrap();
    for angle in [0.0, 0.3, 0.785, 2.0] {
        let mut world = world_with(shape.clone(), Pose::new([0.0; 3], yaw(angle)));
        for (across, along) in
            [-9.0, -2.0, 0.1, 2.9, 3.1].into_iter().flat_map(|x| [-9000.0, 0.0, 70.0].map(|z| (x, z)))
        {
            let point = (Quat::from_rotation_y(angle) * Vec3::new(across, 0.0, along)).to_array();
            assert_eq!(route(&mut world, 0.0, point, point).outcome.start_moved, across.abs() < 3.0);
        }
    }
}

#[test]
fn level_terrain_inside_the_slab_blocks_as_a_whole() {
    let mut world = world_with(Shape::heightfield([64.0; 2], 129, &[0.5; 129 * 129], &[]).unwrap(), Pose::IDENTITY);
    let route = route(&mut world, 0.0, [-3.0, 0.0, 4.0], [67.0, 0.0, 4.0]);
    assert!((route.outcome.length - 74.0).abs() < 0.01 && distance(route.points[1].position, [0.0; 3]) < 0.01);
}

#[test]
fn routes_work_at_the_limit_of_the_coordinates() {
    let far = navi::limits::MAX_COORDINATE;
    let mut world = world_with(Shape::cuboid([1000.0, 1.0, 100_000.0]).unwrap(), Pose::IDENTITY);
    let outcome = route(&mut world, 1000.0, [-far, 0.0, -far / 2.0], [far, 0.0, far / 2.0]).outcome;
    assert!(outcome.status == Status::Found && outcome.length > 2.5 * far);
}

#[test]
fn a_way_out_of_a_solid_does_not_lead_through_a_gap_that_would_shut_the_agent_in() {
    // A block with a slot 30 cm wide just inside its east side. The slot's ends are shut, or one is open.
    let way_out = |is_shut: bool| {
        let mut world = World::new();
        let blocks = [
            ([-10.0, 0.0], [10.0, 8.0]),
            ([0.4, 0.0], [0.1, 8.0]),
            ([0.15, -7.5], [0.15, 0.5]),
            ([0.15, 7.5], [0.15, 0.5]),
        ];
        for ([x, z], [wide, deep]) in blocks.into_iter().take(3 + usize::from(is_shut)) {
            world.add_obstacle(&Shape::cuboid([wide, 1.0, deep]).unwrap(), Pose::at([x, 0.0, z]), 0).unwrap();
        }
        route(&mut world, 0.4, [-0.5, 0.0, 0.0], [5.0, 0.0, 0.0]).points[1].position
    };
    assert!(distance(way_out(false), [0.9, 0.0, 0.0]) < 0.01, "{:?}", way_out(false));
    assert!(way_out(true)[2].abs() > 6.9, "{:?}", way_out(true));
}
