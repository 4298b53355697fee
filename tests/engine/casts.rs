//! Line and sphere casts against every shape.

use fastrand::Rng;
use glam::{Quat, Vec3};
use navi::{Cast, Plane, Point, Pose, Shape, World};
use parry3d::shape::{Capsule, Cuboid, SharedShape};

use crate::model::{add_box, between, seeds};

fn world_with(shape: &Shape, pose: Pose) -> World {
    let mut world = World::new();
    world.add_obstacle(shape, pose, 0).unwrap();
    world
}

fn is_blocked(world: &World, from: Point, to: Point, radius: f32) -> bool {
    let cast = Cast::new(from, to).with_radius(radius);
    let blocked = world.is_blocked(&cast).unwrap();
    assert_eq!(blocked, world.is_blocked(&Cast::new(to, from).with_radius(radius)).unwrap());
    assert_eq!(blocked, world.cast(&cast).unwrap().is_some());
    blocked
}

fn cube_corners() -> Vec<Point> {
    (0..8).map(|corner| [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 })).collect()
}

#[test]
fn every_solid_blocks_lines_into_inside_and_past_it() {
    let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    for shape in [
        Shape::cuboid([1.0; 3]),
        Shape::cuboid([0.5; 3]).unwrap().scaled([-2.0; 3]),
        Shape::sphere(1.0),
        Shape::capsule(1.0, 2.0),
        Shape::convex(&cube_corners()),
        Shape::convex(&cube_corners()).unwrap().scaled([-1.0, 3.0, 0.5]),
        Shape::polygon(Plane::Xz, &[square]),
        Shape::polygon(Plane::Xy, &[square]),
        Shape::chain(Plane::Xy, &[[0.0, 0.0]], false).unwrap().rounded(1.0),
    ] {
        let world = world_with(&shape.unwrap(), Pose::IDENTITY);
        let along_x = |from: f32, to: f32, radius| is_blocked(&world, [from, 0.0, 0.0], [to, 0.0, 0.0], radius);
        assert!(!along_x(-3.0, -1.002, 0.0) && !along_x(-3.0, -1.502, 0.5) && !along_x(2.0, 2.0, 0.0));
        assert!(
            along_x(-3.0, -1.0, 0.0)
                && along_x(-3.0, -1.5, 0.5)
                && along_x(-0.5, 0.5, 0.0)
                && along_x(0.0, 0.0, 0.0)
                && along_x(-3.0, 3.0, 0.0)
        );
        let hit = world.cast(&Cast::new([-3.0, 0.0, 0.0], [3.0, 0.0, 0.0])).unwrap().unwrap();
        assert!((hit.distance - 2.0).abs() < 1e-3);
    }
}

fn vector(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| between(rng, -reach, reach)))
}

/// The shape, and the same as convex parts for parry, whose point distances hold up.
fn random_shape(rng: &mut Rng) -> (Shape, Vec<SharedShape>) {
    let (points, scale): (Vec<Vec3>, _) = ((0..9).map(|_| vector(rng, 2.0)).collect(), vector(rng, 2.0));
    let (arrays, scaled): (Vec<Point>, Vec<Vec3>) =
        points.iter().map(|&point| (point.to_array(), point * scale)).unzip();
    let (shape, parts) = match rng.u8(..5) {
        0 => (Shape::cuboid(scale.abs().into()), vec![SharedShape::new(Cuboid::new(scale.abs()))]),
        1 => (
            Shape::capsule(scale.x.abs(), scale.y.abs()),
            vec![SharedShape::new(Capsule::new_y(scale.y.abs(), scale.x.abs()))],
        ),
        2 => (Shape::convex(&arrays), vec![SharedShape::convex_hull(&points).unwrap()]),
        3 => {
            let triangles = scaled.chunks(3).map(|corners| SharedShape::triangle(corners[0], corners[1], corners[2]));
            (
                Shape::mesh(&arrays, &[[0, 1, 2], [3, 4, 5], [6, 7, 8]]).unwrap().scaled(scale.into()),
                triangles.collect(),
            )
        }
        _ => {
            let heights: Vec<f32> = (0..42).map(|_| rng.f32()).collect();
            let sample = |index: usize| Vec3::new((index % 7) as f32 * 0.5, heights[index], (index / 7) as f32);
            let cells = (0..35)
                .filter(|index| index % 7 < 6)
                .flat_map(|index| [[index, index + 1, index + 8], [index, index + 8, index + 7]]);
            (
                Shape::heightfield([3.0, 5.0], 7, &heights, &[]),
                cells.map(|[a, b, c]| SharedShape::triangle(sample(a), sample(b), sample(c))).collect(),
            )
        }
    };
    (shape.unwrap(), parts)
}

fn clearance(part: &SharedShape, from: Vec3, to: Vec3) -> f32 {
    let at = |share: f32| part.distance_to_local_point(from.lerp(to, share), true);
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..32 {
        let third = (high - low) / 3.0;
        if at(low + third) < at(high - third) { high -= third } else { low += third }
    }
    at(low)
}

#[test]
fn casts_match_brute_force_distances_as_obstacles_come_move_and_go() {
    let mut counts = [0; 2];
    for (seed, mut rng) in seeds(6) {
        let (mut world, mut placed) = (World::new(), Vec::<(_, Vec<SharedShape>, Vec3, Quat)>::new());
        for _ in 0..250 {
            let (position, rotation) = (vector(&mut rng, 14.0), Quat::from_scaled_axis(vector(&mut rng, 3.0)));
            let pose = Pose::new(position.into(), rotation.into());
            let (id, parts) = if placed.len() > 5 && rng.bool() {
                let (id, parts, ..) = placed.swap_remove(rng.usize(..placed.len()));
                if rng.u8(..3) == 0 {
                    world.remove_obstacle(id).unwrap();
                    continue;
                }
                world.move_obstacle(id, pose).unwrap();
                (id, parts)
            } else {
                let (shape, parts) = random_shape(&mut rng);
                (world.add_obstacle(&shape, pose, 0).unwrap(), parts)
            };
            placed.push((id, parts, position, rotation));
            let (from, to, radius) = (vector(&mut rng, 14.0), vector(&mut rng, 14.0), [0.0, 0.6][rng.usize(..2)]);
            let least_to = |to: Vec3| {
                let each = placed.iter().flat_map(|(_, parts, position, rotation)| {
                    parts.iter().map(move |part| {
                        clearance(part, rotation.inverse() * (from - *position), rotation.inverse() * (to - *position))
                    })
                });
                each.fold(f32::INFINITY, f32::min)
            };
            let (blocked, least) = (is_blocked(&world, from.into(), to.into(), radius), least_to(to));
            assert!(
                if blocked { least < radius + 1e-3 } else { least > radius + 1e-4 },
                "seed {seed}: {least} for radius {radius}"
            );
            counts[usize::from(blocked)] += 1;
            if let Some(hit) = world
                .cast(&Cast::new(from.into(), to.into()).with_radius(radius))
                .unwrap()
                .filter(|hit| hit.distance > 0.0)
            {
                assert!((least_to(from.move_towards(to, hit.distance)) - radius).abs() < 1e-3, "seed {seed}");
            }
        }
    }
    assert!(counts[0] > 200 && counts[1] > 200, "{counts:?}");
}

#[test]
fn no_line_passes_through_a_shared_edge() {
    let quad =
        Shape::mesh(&[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 10.0, 0.0], [0.0, 10.0, 0.0]], &[[0, 1, 3], [2, 3, 1]])
            .unwrap();
    let world = world_with(&quad, Pose::IDENTITY);
    assert!(is_blocked(&world, [11.1, -2.1, 3.0], [5.1, 5.9, -3.0], 0.0));
    assert!(is_blocked(&world, [2.0, 2.0, 1.0], [2.0, 2.0, 0.0], 0.0), "ending on it");
    assert!(is_blocked(&world, [-1.0, 2.0, 0.0], [12.0, 2.0, 0.0], 0.0), "in its plane");
    for (_, mut rng) in seeds(2000) {
        let (position, rotation) = (vector(&mut rng, 5000.0), Quat::from_scaled_axis(vector(&mut rng, 3.0)));
        let along = between(&mut rng, 1.0, 9.0);
        let (target, arm) = (position + rotation * Vec3::new(along, 10.0 - along, 0.0), vector(&mut rng, 100.0));
        assert!(is_blocked(
            &world_with(&quad, Pose::new(position.into(), rotation.into())),
            (target - arm).into(),
            (target + arm).into(),
            0.0
        ));
    }
}

#[test]
fn no_line_passes_through_the_seam_of_touching_boxes() {
    for start in (0..100).map(|step| f64::from(step) * 0.6).chain((0..100).map(|step| 5000.0 + f64::from(step) * 0.37))
    {
        let mut world = World::new();
        [0.0, 0.6].iter().for_each(|offset| _ = add_box(&mut world, [(start + offset) as f32, 0.0, 0.0], [0.3; 3]));
        assert!(
            is_blocked(&world, [(start + 0.3) as f32, 0.0, -5.0], [(start + 0.3) as f32, 0.0, 5.0], 0.0),
            "{start}"
        );
    }
}

#[test]
fn the_skin_is_under_a_millimetre_at_the_origin_and_a_centimetre_at_five_kilometres() {
    for (x, gap) in [(0.0, 0.001), (5000.0, 0.01)] {
        let world = world_with(&Shape::cuboid([1.0; 3]).unwrap(), Pose::at([x, 0.0, x]));
        assert!(!is_blocked(&world, [x - 9.0, 1.0 + gap, x], [x + 9.0, 1.0 + gap, x], 0.0));
    }
}

#[test]
fn flat_and_empty_shapes_still_block() {
    let flat = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 0.0, 1.0], [0.0; 3]];
    for shape in [
        Shape::cuboid([0.0; 3]),
        Shape::cuboid([1.0, 0.0, 1.0]),
        Shape::sphere(0.0),
        Shape::convex(&flat),
        Shape::convex(&[[0.0; 3]; 5]),
        Shape::convex(&[[-1.0, 0.0, -1.0], [0.5, 0.0, 0.5], [1.0, 0.0, 1.0]]),
        Shape::convex(&cube_corners()).unwrap().scaled([1.0, 0.0, 1.0]),
        Shape::mesh(&flat, &[[3, 3, 3], [0, 0, 1]]),
        Shape::heightfield([0.0, 0.0], 2, &[0.0; 4], &[]),
    ] {
        let world = world_with(&shape.unwrap(), Pose::IDENTITY);
        assert!(is_blocked(&world, [0.0, 1.0, 0.0], [0.0, -1.0, 0.0], 0.0));
        assert!(
            !is_blocked(&world, [3.0, 0.0, 0.0], [3.0, 0.0, 1.0], 0.0)
                && !is_blocked(&world, [-3.0, 0.01, 0.0], [3.0, 0.01, 0.0], 0.0)
        );
    }
}

#[test]
fn a_long_thin_hull_keeps_its_thickness() {
    let points: Vec<Point> =
        cube_corners().iter().map(|corner| [corner[0] * 500.0, corner[1] * 0.005, corner[2] * 400.0]).collect();
    let world = world_with(&Shape::convex(&points).unwrap(), Pose::IDENTITY);
    assert!(
        is_blocked(&world, [9.0, 0.003, 0.0], [9.0, 0.003, 0.0], 0.0)
            && is_blocked(&world, [9.0, -0.003, 0.0], [9.0, -0.003, 0.0], 0.0)
    );
    assert!(!is_blocked(&world, [9.0, 0.007, 0.0], [-9.0, 0.007, 0.0], 0.0));
}

#[test]
fn a_line_falls_through_a_terrain_hole() {
    let world = world_with(&Shape::heightfield([2.0, 1.0], 3, &[0.0; 6], &[false, true]).unwrap(), Pose::IDENTITY);
    assert!(is_blocked(&world, [0.5, 1.0, 0.5], [0.5, -1.0, 0.5], 0.0));
    assert!(!is_blocked(&world, [1.5, 1.0, 0.5], [1.5, -1.0, 0.5], 0.0));
}

#[test]
fn obstacles_added_in_a_row_between_casts_are_all_found() {
    let mut world = World::new();
    for x in (0..20_000_u16).map(f32::from) {
        let id = add_box(&mut world, [x, 0.0, 0.0], [0.25; 3]);
        assert_eq!(world.cast(&Cast::new([x, 1.0, 0.0], [x, 0.0, 0.0])).unwrap().map(|hit| hit.obstacle), Some(id));
    }
}
