//! Every kind of shape as ground and as wall, and meshes as artists make them.

use glam::{Quat, Vec3, Vec3Swizzles};
use navi::{Cast, Plane, Pose, Shape};

use crate::{Scene, assert_between, positions, turned, walker};

const SQUARE: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

#[test]
fn the_radius_is_kept_from_every_kind_of_wall() {
    let tilted = |angle: f32| Pose::new([0.03, 1.0, 0.02], Quat::from_rotation_x(angle).to_array());
    let cliff = [0.0, 0.0, 0.0, 0.0, 9.0, 0.0, 0.0, 0.0, 0.0];
    let walls = [
        (Shape::cuboid([0.0, 1.0, 1.0]), tilted(0.0)),
        (Shape::cuboid([1.0, 0.0, 1.0]), tilted(0.0)),
        (Shape::cuboid([1.0; 3]), tilted(0.6)),
        (Shape::sphere(1.0), tilted(0.0)),
        (Shape::sphere(0.01), tilted(0.0)),
        (Shape::capsule(0.005, 2.0), tilted(0.1)),
        (Shape::capsule(0.3, 2.0), tilted(1.5)),
        (Shape::convex(&[[0.0, -1.0, 0.0], [0.0, 1.0, 0.0]]), tilted(0.0)),
        (Shape::mesh(&[[0.0, -1.0, -1.0], [0.0, -1.0, 1.0], [0.2, 2.0, 0.0]], &[[0, 1, 2]]), tilted(0.0)),
        (Shape::heightfield([2.0, 2.0], 3, &cliff, &[]), Pose::at([-1.0, 0.0, -1.0])),
        (Shape::polygon(Plane::Xz, &[SQUARE]), turned([0.0; 3], 0.4)),
        (Shape::chain(Plane::Xz, &[[0.0, 0.0]], false), tilted(0.0)),
        (Shape::chain(Plane::Xz, &SQUARE[..3], false).unwrap().rounded(0.4), Pose::IDENTITY),
    ];
    for (index, (shape, pose)) in walls.into_iter().enumerate() {
        let mut scene = Scene::with_floor(&walker(0.4));
        scene.add(shape.unwrap(), pose);
        let route = scene.route([-6.0, 0.0, 0.0], [6.0, 0.0, 0.0]);
        assert_between(Some(route.outcome.length), 12.01, 14.0);
        for (leg, height) in positions(&route).windows(2).flat_map(|leg| [(leg, 0.85), (leg, 1.35)]) {
            let [from, to] = [leg[0], leg[1]].map(|feet| (feet + Vec3::Y * height).into());
            assert!(!scene.world.is_blocked(&Cast::new(from, to).with_radius(0.39)).unwrap(), "wall {index}: {leg:?}");
        }
    }
}

#[test]
fn every_kind_of_shape_is_ground() {
    let slab = SQUARE.map(|[u, v]| [9.0 * u, v - 1.0]);
    let corners = SQUARE.map(|[x, z]| [9.0 * x, 0.0, 9.0 * z]);
    let grounds = [
        (Shape::cuboid([9.0, 0.0, 9.0]), Pose::IDENTITY),
        (Shape::sphere(500.0), Pose::at([0.0, -500.0, 0.0])),
        (Shape::capsule(2.0, 9.0), Pose::new([0.0, -2.0, 0.0], Quat::from_rotation_z(90_f32.to_radians()).to_array())),
        (Shape::convex(&corners), Pose::IDENTITY),
        (Shape::mesh(&corners, &[[0, 1, 2], [0, 3, 2]]).unwrap().scaled([-1.0, 1.0, 2.0]), Pose::IDENTITY),
        (Shape::heightfield([60.0, 60.0], 2, &[1.0; 4], &[]), turned([-40.0, -1.0, -10.0], 0.5)),
        (Shape::polygon(Plane::Xy, &[slab]), Pose::IDENTITY),
        (Shape::chain(Plane::Xy, &slab[2..], false).unwrap().rounded(0.5), Pose::at([0.0, -0.5, 0.0])),
    ];
    for (index, (shape, pose)) in grounds.into_iter().enumerate() {
        let mut scene = Scene::new(&walker(0.4));
        scene.add(shape.unwrap(), pose);
        let route = scene.route([-6.0, 0.5, 0.0], [6.0, 0.5, 0.0]);
        assert!((route.outcome.length - 12.0).abs() < 0.01, "ground {index}: {route:?}");
        assert!(positions(&route).iter().all(|point| point.y.abs() < 0.04), "ground {index}: {route:?}");
    }
}

#[test]
fn nobody_walks_inside_a_solid() {
    let hull = [0.0, 9.0].map(|y| SQUARE.map(|[x, z]| [9.0 * x, y - 1.0, 9.0 * z]));
    let ring = SQUARE.map(|corner| corner.map(|value| 9.0 * value));
    for solid in [
        Shape::cuboid([9.0; 3]),
        Shape::sphere(9.0),
        Shape::convex(hull.as_flattened()),
        Shape::polygon(Plane::Xz, &[ring]),
    ] {
        let mut scene = Scene::with_floor(&walker(0.3));
        scene.add(solid.unwrap(), Pose::IDENTITY);
        let route = scene.route([-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]);
        assert!(route.outcome.start_moved && route.outcome.goal_moved && route.outcome.length > 30.0, "{route:?}");
    }
}

#[test]
fn cracks_junctions_and_doubled_flipped_or_empty_triangles_do_no_harm() {
    let (mut vertices, mut triangles, mut rng) = (Vec::new(), Vec::new(), fastrand::Rng::with_seed(1));
    // Boards of unlike lengths with cracks of 6 mm, some of which lie on the lattice's lines.
    for (row, board) in (0..20_u8).flat_map(|row| (0..3_u8).map(move |board| (f32::from(row), usize::from(board)))) {
        let cuts = [-3.0, -1.0 + 0.07 * row, 1.5 - 0.1 * row.sin(), 3.0];
        let (first, height) = (vertices.len() as u32, 0.004 * rng.f32());
        let [xs, zs] =
            [[0.5 * row + 0.003, 0.5 * row + 0.497], [cuts[board] + 0.003, cuts[board + 1] + 0.2 * rng.f32() - 0.003]];
        vertices.extend([(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, z)| [xs[x], height, zs[z]]));
        triangles.extend(
            [[0, 1, 2], [0, 3, 2], [2, 1, 0], [0, 0, 1], [3, 3, 3]].map(|corners| corners.map(|corner| first + corner)),
        );
    }
    let mut scene = Scene::new(&walker(0.4));
    scene.add(Shape::mesh(&vertices, &triangles).unwrap(), Pose::IDENTITY);
    let route = scene.route([0.5, 0.0, -2.0], [9.5, 0.0, 2.0]);
    assert_eq!(route.points.len(), 2, "{route:?}");
}

#[test]
fn winding_stairs_lead_up_over_themselves() {
    let mut scene = Scene::with_floor(&walker(0.3));
    let place = |stair: f32| Quat::from_rotation_y(0.35 * stair) * Vec3::X * 1.2 + Vec3::new(2.4, 0.18 * stair, 2.4);
    scene.add(Shape::capsule(0.3, 20.0).unwrap(), Pose::at([2.4, 0.0, 2.4]));
    for stair in (1..=60_u8).map(f32::from) {
        scene.add(
            Shape::cuboid([0.9, 0.04, 0.38]).unwrap(),
            turned((place(stair) - Vec3::Y * 0.04).into(), 0.35 * stair),
        );
    }
    let route = scene.route([8.0, 0.0, 8.0], place(60.0).into());
    assert_between(Some(route.outcome.length), 22.0, 40.0);
    assert!(positions(&route).windows(2).all(|leg| leg[1].y >= leg[0].y), "{route:?}");
}

#[test]
fn a_low_thing_with_steep_sides_is_stepped_over_and_a_high_one_is_not() {
    for (radius, is_crossed) in [(0.15, true), (0.35, true), (0.6, false)] {
        let mut scene = Scene::with_floor(&walker(0.3));
        scene.add(
            Shape::capsule(radius, 25.0).unwrap(),
            Pose::new([0.0; 3], Quat::from_rotation_x(90_f32.to_radians()).to_array()),
        );
        assert_eq!(scene.length([-3.0, 0.0, 0.0], [3.0, 0.0, 1.0]).is_some(), is_crossed, "a log of radius {radius}");
    }
}

#[test]
fn a_plank_narrower_than_the_walker_is_a_bridge_and_a_hole_in_terrain_is_a_pit() {
    let mut scene = Scene::new(&walker(0.5));
    scene.add(Shape::heightfield([12.0, 4.0], 4, &[0.0; 8], &[false, true, false]).unwrap(), Pose::IDENTITY);
    let (from, to) = ([1.0, 0.0, 2.0], [11.0, 0.0, 2.0]);
    assert_eq!(scene.length(from, to), None);
    scene.add(Shape::cuboid([3.0, 0.05, 0.3]).unwrap(), turned([6.0, 0.0, 2.0], 0.3));
    assert_between(scene.length(from, to), 10.0, 10.5);
}

#[test]
fn a_route_over_hills_stays_within_a_step_of_the_ground() {
    let height = |x: f32, z: f32| 2.0 * (0.21 * x).sin() * (0.17 * z).cos() + 0.3 * (0.9 * x + 0.5 * z).sin();
    let heights: Vec<f32> =
        (0..101 * 101_u16).map(|index| height(f32::from(index % 101), f32::from(index / 101))).collect();
    for (step, slope) in [(0.4, 45.0), (0.1, 25.0), (0.0, 45.0)] {
        let mut profile = walker(0.4);
        (profile.step, profile.slope) = (step, slope);
        let mut scene = Scene::new(&profile);
        scene.add(Shape::heightfield([100.0; 2], 101, &heights, &[]).unwrap(), Pose::IDENTITY);
        scene.add_box([50.0, 0.0, 50.0], [3.0, 9.0, 3.0]);
        let route = scene.route([7.5, height(7.5, 18.5), 18.5], [82.5, height(82.5, 74.0), 74.0]);
        assert_between(Some(route.outcome.length), 93.0, if slope < 45.0 { 170.0 } else { 101.0 });
        for point in positions(&route)
            .windows(2)
            .flat_map(|leg| (0..50_u8).map(|share| leg[0].lerp(leg[1], f32::from(share) / 50.0)))
        {
            let reach = Vec3::Y * step.max(0.05);
            assert!(
                scene.world.is_blocked(&Cast::new((point + reach).into(), (point - reach).into())).unwrap(),
                "step {step}, at {}",
                point.xz()
            );
        }
    }
}
