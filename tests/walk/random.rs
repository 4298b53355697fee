//! Routes on random levels, against brute force.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use navi::{Shape, Status};

use crate::common::seeds_and;
use crate::grid::Grid;
use crate::level::{Block, Level};
use crate::{Scene, positions, seeds, turned, walker};

#[test]
fn no_route_leads_through_a_wall_over_a_gap_or_up_a_cliff() {
    let mut legs = 0;
    for (seed, _) in seeds_and(40, &[72]) {
        let mut level = Level::random(seed);
        let (scene, _) = level.build();
        for _ in 0..12 {
            let (from, to) = (level.stand(), level.stand());
            let route = scene.ask(&scene.query(from.into(), to.into()).or_partial());
            for leg in positions(&route).windows(2).skip(route.outcome.start_moved.into()) {
                assert_eq!(level.fault(leg[0], leg[1]), None, "seed {seed}, from {from} to {to}, leg {leg:?}");
                legs += 1;
            }
        }
    }
    assert!(legs > 500, "only {legs} legs were checked");
}

#[test]
fn the_reference_tells_a_cliff_from_a_narrow_slot() {
    let fault = |slot: f32| {
        let mut level = Level::random(2);
        level.profile.step = 0.4;
        let slab = |x: f32, top: f32| Block { centre: Vec2::new(x, 0.0), top, ..level.blocks[0] };
        level.blocks = vec![slab(-2.0, 0.0), slab(0.0, -0.35), slab(2.0 + slot, 0.35)];
        level.fault(Vec3::new(-1.0, 0.0, 0.0), Vec3::new(1.0, 0.0, 0.0))
    };
    assert_eq!(fault(0.09), None);
    assert!(fault(0.45).is_some_and(|fault| fault.starts_with("a cliff")));
}

#[test]
fn every_route_of_a_fine_grid_is_found_and_is_no_longer() {
    let mut routes = 0;
    for (seed, _) in seeds(12) {
        let mut level = Level::random(seed);
        let ((scene, _), grid) = (level.build(), Grid::new(&level));
        let free: Vec<usize> = (0..grid.points.len()).filter(|&node| grid.is_free[node]).collect();
        for _ in 0..2 {
            let Some(&start) = level.rng.choice(&free) else { continue };
            let reached = grid.distances(start);
            for _ in 0..40 {
                let Some(&(goal, distance)) = level.rng.choice(&reached) else { continue };
                let (from, to) = (grid.points[start], grid.points[goal]);
                let route = scene.route(from.into(), to.into());
                let outcome = route.outcome;
                assert!(
                    outcome.status == Status::Found && !outcome.start_moved,
                    "seed {seed}, {from} to {to}: {outcome:?}"
                );
                let in_plan: f32 = positions(&route).windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum();
                assert!(in_plan <= distance + 0.02, "seed {seed}, {from} to {to}: {in_plan} against {distance}");
                routes += 1;
            }
        }
    }
    assert!(routes > 500, "only {routes} routes were checked");
}

/// A goal in a wall may be met from beyond a pocket. Whether one who went back that way would stand free with no route.
fn is_shut_in_on_the_way_out(scene: &Scene, start: Vec3, way_in: &[Vec3]) -> bool {
    (0..=1000_u16).any(|part| {
        let at = start.lerp(way_in[way_in.len() - 1], f32::from(part) / 1000.0);
        let on_floor = positions(&scene.route(at.into(), at.into())).first().copied().unwrap_or(at);
        let outcome = scene.route(on_floor.into(), way_in[0].into()).outcome;
        !outcome.start_moved && outcome.status == Status::None
    })
}

#[test]
fn a_route_is_as_long_in_plan_from_either_end_unless_it_goes_round_a_climb() {
    let (mut routes, mut unlike) = (0, 0);
    for (seed, _) in seeds_and(30, &[146, 411]) {
        let mut level = Level::random(seed);
        let (scene, _) = level.build();
        for _ in 0..40 {
            let (a, b) = (level.stand(), level.stand());
            let both = [(a, b), (b, a)].map(|(from, to)| scene.route(from.into(), to.into()));
            let [there, back] = both.each_ref().map(|route| route.outcome);
            if there.status != back.status {
                let (route, start) = if there.status == Status::Found { (&both[0], b) } else { (&both[1], a) };
                assert!(is_shut_in_on_the_way_out(&scene, start, &positions(route)), "seed {seed}, {a} to {b}");
            } else if there.status == Status::Found && !(there.start_moved || there.goal_moved) {
                let [out, home] = both.map(|route| {
                    positions(&route).windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum::<f32>()
                });
                if (out - home).abs() >= 0.02 {
                    // Lengths follow the ground only to within a step.
                    let slack = 0.06 * there.length.min(back.length) + level.profile.step;
                    let climbs = there.length + back.length > out + home + 0.05;
                    assert!(
                        climbs && (there.length - back.length).abs() < slack,
                        "seed {seed}, {a} to {b}: {there:?} and {back:?}"
                    );
                    unlike += 1;
                }
                routes += 1;
            }
        }
    }
    assert!(100 * unlike < routes, "{unlike} of {routes} routes differ");
    assert!(routes > 300, "only {routes} routes were compared");
}

#[test]
fn the_promised_opening_is_found_at_any_angle_and_one_too_narrow_never_is() {
    for (seed, _) in seeds(120) {
        let mut level = Level::random(seed);
        // Most radii are rounded up, for tiles to be shared.
        level.profile.radius += if seed % 2 == 0 { 0.0 } else { level.between(0.0, 0.1) };
        let (radius, spacing) = (level.profile.radius, level.spacing());
        let (yaw, middle) = (level.between(0.0, 6.3) * (seed % 7).min(1) as f32, level.place());
        let depth = [0.0, 0.1, 4.0][seed as usize % 3];
        let place = |x: f32, y: f32, z: f32| {
            (Quat::from_rotation_y(yaw) * Vec3::new(x, y, z) + Vec3::new(middle.x, 0.0, middle.y)).into()
        };
        for (width, is_open) in [((2.0 * radius + 2.0 * spacing).max(6.0 * spacing), true), (1.99 * radius, false)] {
            let mut scene = Scene::new(&walker(radius));
            scene.add(Shape::cuboid([7.0, 0.5, 3.0]).unwrap(), turned(place(0.0, -0.5, 0.0), yaw));
            for side in [-1.0, 1.0] {
                scene.add(
                    Shape::cuboid([depth, 2.0, 2.0]).unwrap(),
                    turned(place(0.0, 1.0, side * (2.0 + 0.5 * width)), yaw),
                );
            }
            let length = scene.length(place(-6.0, 0.0, 1.0), place(6.0, 0.0, 2.0));
            assert_eq!(length.is_some(), is_open, "seed {seed}: radius {radius}, width {width}, depth {depth}");
        }
    }
}
