//! Rough ground: low things with steep sides, floors of ill-fitting pieces, and hills near the slope limit.

use fastrand::Rng;
use glam::{Quat, Vec2, Vec3};
use navi::{Profile, Shape};

use crate::common::between;
use crate::common::seeds_and;
use crate::follow::{Tally, anywhere};
use crate::site::{Site, stack};
use crate::{seeds, walker};

fn random_walker(rng: &mut Rng) -> Profile {
    let mut profile = walker([0.3, 0.4, 0.5, 0.2][rng.usize(..4)]);
    (profile.step, profile.slope) = ([0.4, 0.3, 0.6][rng.usize(..3)], [45.0, 45.0, 30.0, 20.0][rng.usize(..4)]);
    profile
}

/// The run of a side that is too steep for the walker, often by very little.
fn steep_run(profile: &Profile, rise: f32, rng: &mut Rng) -> f32 {
    let steepest = if rng.bool() { profile.slope + 6.0 } else { 85.0 };
    rise / between(rng, profile.slope + 1.0, steepest).to_radians().tan()
}

#[test]
fn a_kerb_or_a_ditch_is_crossed_if_it_is_under_a_step_whatever_its_sides() {
    let mut tally = Tally::default();
    for (seed, mut rng) in seeds(120) {
        let profile = random_walker(&mut rng);
        let (is_low, mut site) = (seed % 3 != 0, Site::new(&profile, &mut rng));
        let rise = profile.step * if is_low { between(&mut rng, 0.6, 0.98) } else { between(&mut rng, 1.5, 2.0) };
        let (run, is_hollow) = (steep_run(&profile, rise, &mut rng), rng.bool());
        let top = if is_low { [0.0, 0.1, 1.0][rng.usize(..3)] } else { 1.0 };
        let mut add_kerb = |x: f32, top: f32| {
            let kerb = stack(&[(Vec2::new(top + run, 9.0), 0.0), (Vec2::new(top, 9.0), rise)], is_hollow);
            site.add(kerb, [x, 0.0, 0.0], Quat::IDENTITY);
        };
        let is_ditch = rng.bool();
        if is_ditch {
            [-1.0, 1.0].into_iter().for_each(|side| add_kerb(side * (4.0 + run + top), 4.0));
        } else {
            add_kerb(0.0, top);
        }
        site.add_box([-9.0, -1.0, -3.0], [9.0, 0.0, 3.0]);
        let [from, to] = [-1.0, 1.0].map(|side| [side * (top + run + 1.0), if is_ditch { rise } else { 0.0 }, side]);
        let result = if is_low {
            site.walk_straight(from, to)
        } else {
            site.trip(from, to).map_or(Ok(()), |_| Err(format!("{rise} m was crossed")))
        };
        tally.add(seed, (from.into(), to.into()), result);
    }
    tally.assert_clean(120);
}

#[test]
fn a_start_at_the_foot_of_a_high_bank_leaves_by_the_floor_however_steep_the_bank_is() {
    let mut tally = Tally::default();
    for (seed, mut rng) in seeds(40) {
        let profile = random_walker(&mut rng);
        let (mut site, rise) = (Site::new(&profile, &mut rng), profile.step * between(&mut rng, 1.2, 2.0));
        let run = steep_run(&profile, rise, &mut rng);
        site.add_box([-9.0, -1.0, -3.0], [9.0, 0.0, 3.0]);
        let bank = stack(&[(Vec2::new(1.0 + run, 9.0), 0.0), (Vec2::new(1.0, 9.0), rise)], rng.bool());
        site.add(bank, [0.0; 3], Quat::IDENTITY);
        for _ in 0..4 {
            let (from, to) =
                ([1.0 + run + between(&mut rng, 0.01, 0.7), 0.0, 0.0], [6.0, 0.0, between(&mut rng, -2.0, 2.0)]);
            let result =
                site.trip(from, to).ok_or("no route".to_owned()).and_then(|trip| trip.by_all_means(&site.scene));
            tally.add(seed, (from.into(), to.into()), result);
        }
    }
    tally.assert_clean(160);
}

#[test]
fn a_long_slope_that_is_too_steep_is_no_bevel_however_high_a_step_is() {
    let mut profile = walker(0.4);
    (profile.step, profile.slope) = (3.0, 5.0);
    let mut site = Site::new(&profile, &mut Rng::with_seed(0));
    site.add_box([-50.0, -1.0, -3.0], [50.0, 0.0, 3.0]);
    site.add(stack(&[(Vec2::new(42.0, 9.0), 0.0), (Vec2::new(2.0, 9.0), 7.0)], true), [0.0; 3], Quat::IDENTITY);
    assert!(site.trip([-48.0, 0.0, 0.0], [-44.0, 0.0, 0.0]).is_some());
    assert!(site.trip([-48.0, 0.0, 0.0], [48.0, 0.0, 0.0]).is_none());
}

/// Pieces 8 m by 8 m in all. From the foot of the lowest bevel to the top of the highest clutter is under a step.
fn rough_floor(profile: &Profile, rng: &mut Rng) -> Site {
    let (mut site, step) = (Site::new(profile, rng), profile.step);
    let cuts = |rng: &mut Rng| {
        let mut cuts = vec![-4.0];
        while let Some(&last) = cuts.last().filter(|&&last| last < 4.0) {
            cuts.push(last + between(rng, 0.8, 2.5));
        }
        cuts
    };
    for xs in cuts(rng).windows(2) {
        for zs in cuts(rng).windows(2) {
            let (low, high) = (Vec2::new(xs[0], zs[0]), Vec2::new(xs[1], zs[1]));
            let half = 0.5 * (high - low) - 0.25 * profile.radius * [0.0, 1.0, rng.f32()][rng.usize(..3)];
            let (top, bevel) = (between(rng, 0.0, 0.2 * step), [0.0, between(rng, 0.0, 0.2 * step)][rng.usize(..2)]);
            let inset = steep_run(profile, bevel, rng).min(0.2);
            let piece = stack(&[(half, -0.2), (half, top - bevel), (half - inset, top)], rng.bool());
            site.add(piece, [low.midpoint(high).x, 0.0, low.midpoint(high).y], Quat::IDENTITY);
        }
    }
    if rng.bool() {
        site.add_box([-5.0, -5.0, -5.0], [7.0, -between(rng, 0.2, 2.5), 7.0]);
    }
    for _ in 0..rng.usize(..25) {
        let (rise, yaw) = (between(rng, 0.25, 0.75) * step, Quat::from_rotation_y(between(rng, 0.0, 6.3)));
        let [x, z] = [(); 2].map(|()| between(rng, -3.0, 3.0));
        let top = Vec2::new(between(rng, 0.0, 0.5), between(rng, 0.0, 0.2));
        // A steep side that reached the floor's outer bevel would end in a drop, and so be more than a step.
        let room = 3.5 - (top + rise / profile.slope.to_radians().tan()).length();
        let [x, z] = [x, z].map(|place| place.max(-room));
        let (shape, y, turn) = match rng.u8(..5) {
            0 => (Shape::sphere(rise).unwrap(), 0.0, yaw),
            1 => (
                Shape::capsule(0.5 * rise, top.x).unwrap(),
                0.5 * rise,
                yaw * Quat::from_rotation_z(std::f32::consts::FRAC_PI_2),
            ),
            2 => (stack(&[(top, 0.0), (top, rise)], rng.bool()), 0.0, yaw),
            _ => (stack(&[(top + steep_run(profile, rise, rng), 0.0), (top, rise)], rng.bool()), 0.0, yaw),
        };
        site.add(shape, [x, y, z], turn);
    }
    site
}

fn point_within(half: f32, rng: &mut Rng) -> [f32; 3] {
    [between(rng, -half, half), 0.0, between(rng, -half, half)]
}

#[test]
fn a_floor_of_pieces_with_gaps_bevels_and_low_clutter_is_walked_straight_across() {
    let mut tally = Tally::default();
    for (seed, mut rng) in seeds_and(30, &[38, 199, 472, 611, 758, 794]) {
        let site = rough_floor(&random_walker(&mut rng), &mut rng);
        for _ in 0..6 {
            let (from, to) = (point_within(3.4, &mut rng), point_within(3.4, &mut rng));
            tally.add(seed, (site.place(from), site.place(to)), site.walk_straight(from, to));
        }
    }
    tally.assert_clean(180);
}

#[test]
fn every_route_over_such_a_floor_among_walls_and_chests_is_followed_to_its_end() {
    let mut tally = Tally::default();
    for (seed, mut rng) in
        seeds_and(30, &[207, 302, 382, 463, 474, 623, 759, 789, 849, 931, 979, 1273, 1298, 1315, 1436, 1694])
    {
        let profile = random_walker(&mut rng);
        let mut site = rough_floor(&profile, &mut rng);
        for _ in 0..5 {
            let half = Vec2::new(between(&mut rng, 0.1, 0.8), between(&mut rng, 0.05, 0.4));
            let top = [2.5, between(&mut rng, 1.3, 2.0) * profile.step][rng.usize(..2)];
            let block = stack(&[(half, 0.0), (half, top)], rng.bool());
            site.add(block, point_within(3.5, &mut rng), Quat::from_rotation_y(between(&mut rng, 0.0, 6.3)));
        }
        for _ in 0..8 {
            if let Some(trip) = site.trip(point_within(4.0, &mut rng), point_within(4.0, &mut rng)) {
                tally.add(seed, (trip.from, trip.to), trip.by_all_means(&site.scene));
            }
        }
    }
    tally.assert_clean(200);
}

#[test]
fn an_end_anywhere_in_a_chest_even_over_a_stone_is_led_out_to_the_floor() {
    let mut tally = Tally::default();
    for (seed, mut rng) in seeds_and(12, &[242]) {
        let profile = random_walker(&mut rng);
        let mut site = Site::new(&profile, &mut rng);
        site.add_box([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]);
        // The stone is within a step of the floor, and the chest's top within a step of the stone.
        let half = Vec2::new(between(&mut rng, 0.3, 1.2), between(&mut rng, 0.2, 0.9));
        let stone = half * between(&mut rng, 0.4, 0.95);
        let tops = [(1.2, 1.6), (0.65, 0.95)].map(|(low, high)| profile.step * between(&mut rng, low, high));
        for (half, top) in [half, stone].into_iter().zip(tops).take(if seed % 4 == 0 { 1 } else { 2 }) {
            site.add(stack(&[(half, 0.0), (half, top)], rng.bool()), [0.0; 3], Quat::IDENTITY);
        }
        for height in [0.0, 0.0, 0.5 * tops[0], 0.5 * tops[0]] {
            let inside = [between(&mut rng, -stone.x, stone.x), height, between(&mut rng, -stone.y, stone.y)];
            let outside = [between(&mut rng, -3.0, 3.0), 0.0, 3.0];
            for (from, to) in [(inside, outside), (outside, inside)] {
                let trip = site.trip(from, to).ok_or_else(|| format!("{:?}", site.route(from, to).outcome.reason));
                tally.add(seed, (from.into(), to.into()), trip.and_then(|trip| trip.by_all_means(&site.scene)));
            }
        }
    }
    tally.assert_clean(96);
}

/// A terrain 24 m square, round the origin.
fn add_terrain(site: &mut Site, samples: u16, height: impl Fn(f32, f32) -> f32) {
    let place = |index: u16| 24.0 * f32::from(index) / f32::from(samples - 1) - 12.0;
    let heights: Vec<_> =
        (0..samples * samples).map(|index| height(place(index % samples), place(index / samples))).collect();
    site.add(
        Shape::heightfield([24.0; 2], samples.into(), &heights, &[]).unwrap(),
        [-12.0, 0.0, -12.0],
        Quat::IDENTITY,
    );
}

#[test]
fn every_route_over_hills_near_the_slope_limit_is_followed_to_its_end() {
    follow_over_hills(seeds_and(20, &[29, 38, 66, 256, 374, 417, 433, 804, 957]), [(0.9, 1.3), (0.05, 0.3)], 250);
}

#[test]
fn every_route_among_crags_is_followed_to_its_end() {
    follow_over_hills(
        seeds_and(6, &[9, 25, 33, 40, 56, 62, 66, 118, 136, 137, 309, 452, 620, 814, 842]),
        [(0.5, 2.5), (0.8, 2.5)],
        20,
    );
}

/// The slopes of the hills and of their ripples are given as multiples of the walker's limit.
fn follow_over_hills(seeds: impl Iterator<Item = (u64, Rng)>, [hills, ripples]: [(f32, f32); 2], least_trips: usize) {
    let mut tally = Tally::default();
    for (seed, mut rng) in seeds {
        let profile = random_walker(&mut rng);
        let (mut site, limit) = (Site::new(&profile, &mut rng), profile.slope.to_radians().tan());
        let [hill, ripple, phase] = [hills, ripples, (0.0, 6.3)].map(|(low, high)| between(&mut rng, low, high));
        let height = |x: f32, z: f32| {
            limit
                * (hill * 4.0 * (x / 4.0 + phase).sin() * (z / 5.0).cos() + ripple * (0.9 * x + 0.7 * z + phase).sin())
        };
        add_terrain(&mut site, [17, 33, 65][rng.usize(..3)], height);
        for _ in 0..12 {
            // Most trouble is at the ends, so the trips are short and many.
            let is_near_limit = |at: &Vec3| {
                let rise = Vec2::new(height(at.x + 0.01, at.z), height(at.x, at.z + 0.01)) - height(at.x, at.z);
                (100.0 * rise.length() / limit - 1.05).abs() < 0.1
            };
            let Some(from) = (0..50).map(|_| Vec3::from(point_within(9.0, &mut rng))).find(is_near_limit) else {
                continue;
            };
            let to = from + Vec3::from(point_within(1.5, &mut rng));
            let [from, to] = [from, to].map(|end| end.with_y(height(end.x, end.z)).into());
            for trip in [site.trip(from, to), site.trip(to, from)].into_iter().flatten() {
                tally.add(seed, (trip.from, trip.to), trip.by_all_means(&site.scene));
            }
        }
    }
    tally.assert_clean(least_trips);
}

#[test]
fn a_follower_of_next_points_keeps_within_a_step_of_a_hill_and_of_a_hollow() {
    for (seed, mut rng) in seeds(12) {
        let mut site = Site::new(&walker(0.3), &mut rng);
        let curve = between(&mut rng, 0.015, 0.04) * if seed % 2 == 0 { 1.0 } else { -1.0 };
        add_terrain(&mut site, 65, |x, _| curve * x * x);
        let trip = site.trip([-11.0, 121.0 * curve, -2.0], [11.0, 121.0 * curve, 2.0]).unwrap();
        let is_near_ground = |at: Vec3, _| {
            let at = site.local(at);
            if (at.y - curve * at.x * at.x).abs() <= 0.4 { Ok(()) } else { Err(format!("off the ground at {at}")) }
        };
        assert_eq!(trip.by_points(&site.scene, 0.05, is_near_ground), Ok(()), "seed {seed}");
        assert_eq!(trip.by_steps(&site.scene, 0.05, anywhere), Ok(()), "seed {seed}");
    }
}
