//! Tells steep ground that one step clears, such as the side of a kerb or a stone, from a slope that cannot be climbed.
//!
//! What counts is the whole climb along the line of fall: from gentle ground or a hollow up to gentle
//! ground or a ridge.

use glam::Vec2;

use super::config::{WalkConfig, height_slack};
use super::walkable::{Floor, NO_FLOOR};

/// The tangent of 22.5 degrees, past which a diagonal is nearer to a heading than an axis is.
const DIAGONAL: f32 = 0.414;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Climb {
    OneStep,
    /// It leaves the columns before it shows.
    Unknown,
    TooHigh,
}

/// For a steep floor, among columns that are `width` a side.
pub fn climb(all: &[Floor], floor: &Floor, width: i32, config: &WalkConfig) -> Climb {
    let rise =
        |direction: usize| all.get(floor.steps[direction] as usize).map_or(0.0, |next| next.height - floor.height);
    // The steeper side counts, since the two cancel on a ridge.
    let [x, z] = [0, 1].map(|axis| (rise(axis), -rise(axis + 2))).map(|(a, b)| if a.abs() > b.abs() { a } else { b });
    let most = config.step as f32 + height_slack(floor.height);
    let along = |uphill: Vec2| {
        let (mut heights, mut verdict) = ([floor.height; 2], Climb::OneStep);
        for sign in [1.0, -1.0] {
            verdict = verdict.max(follow(all, floor, (uphill * sign, sign), &mut heights, (most, width), config));
            if verdict == Climb::TooHigh {
                break;
            }
        }
        verdict
    };
    if x.abs().max(z.abs()) > height_slack(floor.height) {
        along(Vec2::new(x, z))
    } else {
        // A filled gap is level, though it counts as steep.
        along(Vec2::X).min(along(Vec2::Y))
    }
}

/// Goes up or down by `sign` to the end of the climb, and widens the lowest and highest `heights` on the way.
fn follow(
    all: &[Floor],
    floor: &Floor,
    (heading, sign): (Vec2, f32),
    [lowest, highest]: &mut [f32; 2],
    (most, width): (f32, i32),
    config: &WalkConfig,
) -> Climb {
    let (by_x, by_z) = (if heading.x > 0.0 { 0 } else { 2 }, if heading.y > 0.0 { 1 } else { 3 });
    let size = heading.abs();
    let (first, second) = if size.x > size.y { (by_x, by_z) } else { (by_z, by_x) };
    let is_diagonal = size.min_element() > DIAGONAL * size.max_element();
    let onward = |from: u32, direction: usize| all.get(from as usize).map_or(NO_FLOOR, |from| from.steps[direction]);
    let (mut here, mut farthest, longest) = (floor, sign * floor.height, config.bevel_run());
    let (gentlest, mut stalled) = ((config.gradient * config.cell_size) as f32, 0);
    for _ in 0..longest {
        let next = if is_diagonal {
            Some(onward(here.steps[first], second))
                .filter(|&next| next != NO_FLOOR)
                .unwrap_or_else(|| onward(here.steps[second], first))
        } else {
            here.steps[first]
        };
        let Some(next) = all.get(next as usize) else {
            let is_at_side = here.at.min_element() == 0 || i32::from(here.at.max_element()) == width - 1;
            // One that has stopped climbing runs along a filled gap, and where that ends says nothing of the climb.
            return if is_at_side {
                Climb::Unknown
            } else if stalled > 1 {
                Climb::OneStep
            } else {
                Climb::TooHigh
            };
        };
        // A dip of less than a grid cell's rise may be only a filled gap.
        if farthest - sign * next.height > here.rise.min(next.rise) {
            return Climb::OneStep;
        }
        stalled = if sign * next.height - farthest < 0.5 * gentlest { stalled + 1 } else { 0 };
        (here, farthest) = (next, farthest.max(sign * next.height));
        (*lowest, *highest) = (lowest.min(next.height), highest.max(next.height));
        if *highest - *lowest > most {
            return Climb::TooHigh;
        } else if !next.is_steep {
            return Climb::OneStep;
        }
    }
    // Unless it has kept climbing, this line runs along the side of something low.
    if farthest - sign * floor.height > longest as f32 * gentlest { Climb::TooHigh } else { Climb::OneStep }
}
