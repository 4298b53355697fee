//! Gaps in the floor: ground up to half the radius, and never when wider than the walker.

use glam::{Quat, Vec3Swizzles};
use navi::Shape;

use crate::common::between;
use crate::common::seeds_and;
use crate::follow::Tally;
use crate::site::Site;
use crate::walker;

const RADII: [f32; 7] = [0.3, 0.5, 0.4, 0.2, 0.1, 0.8, 1.2];

/// Calls `walk` for each radius in several places.
fn for_all_walkers(walk: impl Fn(&mut Site, f32, &mut fastrand::Rng) -> Result<(), String>) {
    let mut tally = Tally::default();
    for (seed, mut rng) in seeds_and(42, &[580]) {
        let radius = RADII[seed as usize % RADII.len()];
        let mut site = Site::new(&walker(radius), &mut rng);
        tally.add(seed, Default::default(), walk(&mut site, radius, &mut rng));
    }
    tally.assert_clean(42);
}

#[test]
fn a_gap_of_half_the_radius_is_ground_whatever_lies_under_it() {
    for_all_walkers(|site, radius, rng| {
        let (gap, rise) =
            (0.5 * radius * [1.0, between(rng, 0.1, 1.0)][rng.usize(..2)], [0.0, 0.3, -0.3][rng.usize(..3)]);
        site.add_box([-4.0, -0.1, -3.0], [0.0, 0.0, 3.0]);
        site.add_box([gap, rise - 0.1, -3.0], [4.0, rise, 3.0]);
        if let Some(depth) = rng.choice([None, Some(0.35), Some(0.6), Some(1.5), Some(3.0)]).unwrap() {
            site.add_box([-4.0, -5.0, -3.0], [4.0, -depth, 3.0]);
        }
        site.walk_straight([-2.0, 0.0, -1.0], [2.0, rise, 1.0])?;
        // Along it, from a pivot at the waist, and to where it meets the edge.
        site.walk_straight([0.5 * gap, 0.9, -1.0], [0.5 * gap, 0.0, 1.5])?;
        site.trip([-2.0, 0.0, 0.0], [0.5 * gap, 0.0, 3.0 - 0.2 * radius])
            .ok_or("no route to the edge")?
            .by_all_means(&site.scene)
    });
}

#[test]
fn a_gap_wider_than_the_walker_is_never_crossed() {
    for_all_walkers(|site, radius, _| {
        site.add_box([-4.0, -0.1, -3.0], [0.0, 0.0, 3.0]);
        site.add_box([2.01 * radius, -0.1, -3.0], [6.0, 0.0, 3.0]);
        site.trip([-2.0, 0.0, 0.0], [5.0, 0.0, 0.0]).map_or(Ok(()), |trip| Err(format!("{trip:?}")))
    });
}

#[test]
fn planks_and_bars_of_any_width_are_a_bridge() {
    for_all_walkers(|site, radius, rng| {
        // A period of one lattice step can put every plumb line in a gap.
        let spacing = (radius / 4.0).clamp(1.8 / 32.0, 0.1).max(radius / 8.0);
        let gap = (0.5 * radius * between(rng, 0.2, 1.0)).min(if rng.bool() { 0.7 * spacing } else { 1.0 });
        let width = if gap < spacing { spacing - gap } else { between(rng, 0.01, 0.3) };
        let count = (8.0 / (gap + width)) as u16;
        for left in (0..count).map(|plank| f32::from(plank) * (gap + width) + 0.5 * gap) {
            site.add_box([left, -0.05, -0.7], [left + width, 0.0, 0.7]);
        }
        let end = f32::from(count) * (gap + width);
        site.add_box([-2.0, -1.0, -2.0], [0.0, 0.0, 2.0]);
        site.add_box([end, -1.0, -2.0], [end + 2.0, 0.0, 2.0]);
        site.walk_straight([-1.0, 0.0, -0.2], [end + 1.0, 0.0, 0.2])
    });
}

#[test]
fn gaps_that_cross_leave_no_hole() {
    for_all_walkers(|site, radius, _| {
        let (pitch, half) = (0.7 + 0.5 * radius, 0.35);
        for (x, z) in (0..25_u8).map(|tile| (f32::from(tile % 5) * pitch, f32::from(tile / 5) * pitch)) {
            site.add_box([x - half, -0.1, z - half], [x + half, 0.0, z + half]);
        }
        site.walk_straight([0.0; 3], [4.0 * pitch, 0.0, 4.0 * pitch])?;
        site.walk_straight([0.5 * pitch, 0.0, 0.5 * pitch], [0.5 * pitch, 0.0, 3.5 * pitch])
    });
}

#[test]
fn open_stairs_that_stop_short_of_their_landing_lead_up() {
    for_all_walkers(|site, radius, rng| {
        let (gap, run) = (0.5 * radius * between(rng, 0.2, 1.0), 0.3 + radius);
        site.add_box([-3.0, -1.0, -3.0], [30.0, 0.0, 3.0]);
        for stair in (0..12_u8).map(f32::from) {
            let (top, depth) = (0.18 * (stair + 1.0), if stair < 11.0 { run - gap } else { 3.0 });
            site.add_box([stair * run, top - 0.04, -2.0], [stair * run + depth, top, 2.0]);
        }
        site.walk_straight([-1.0, 0.0, 0.0], [11.0 * run + 1.0, 2.16, 0.0])
    });
}

#[test]
fn gaps_make_no_stairs_of_a_cliff_or_a_steep_roof() {
    for_all_walkers(|site, radius, rng| {
        let gap = 0.5 * radius * between(rng, 0.2, 1.0);
        site.add_box([-4.0, -0.1, -3.0], [0.0, 0.0, 3.0]);
        let (length, top) = if rng.bool() {
            site.add_box([gap, 0.3, -3.0], [1.0, 0.7, 3.0]);
            (1.0, 0.7)
        } else {
            let (turn, pitch) = (Quat::from_rotation_z(1.0), 0.25 + 0.3 * gap);
            for plank in (0..10_u8).map(f32::from) {
                let at = turn * glam::Vec3::X * pitch * (plank + 0.5);
                site.add(Shape::cuboid([0.125, 0.01, 3.0]).unwrap(), at.into(), turn);
            }
            (turn * glam::Vec3::X * pitch * 10.0).truncate().into()
        };
        site.add_box([length, top - 0.1, -3.0], [length + 4.0, top, 3.0]);
        site.trip([-2.0, 0.0, 0.0], [length + 2.0, top, 0.0]).map_or(Ok(()), |trip| Err(format!("{trip:?}")))
    });
}

#[test]
fn the_corner_of_a_pit_is_not_a_gap() {
    for_all_walkers(|site, radius, _| {
        site.add_box([-2.0, -0.1, -2.0], [0.0, 0.0, 6.0]);
        site.add_box([0.0, -0.1, -2.0], [6.0, 0.0, 0.0]);
        let points = site.points(&site.route([-0.5, 0.0, 5.0], [5.0, 0.0, -0.5]));
        let on_legs =
            points.windows(2).flat_map(|leg| (0..=200_u8).map(|share| leg[0].lerp(leg[1], f32::from(share) / 200.0)));
        let overhang = on_legs.map(|point| point.xz().min_element()).reduce(f32::max).ok_or("no route")?;
        // The very tip of the corner is narrower than a gap.
        if overhang < 0.005 + 0.1 * radius { Ok(()) } else { Err(format!("{overhang} m over the pit")) }
    });
}
