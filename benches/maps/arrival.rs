//! Agents walk every path of a map, asking every frame.

use glam::Vec2;

use crate::map::{Trip, flatten};
use crate::routes::FRAME_STRIDE;
use crate::support::cpu_seconds;
use crate::support::report::Amount::Seconds;
use crate::support::report::{Row, Target};
use crate::{Bench, Result};

const ROWS: [(f32, Row); 2] = [
    (0.0, Row::alone("The next point, over whole walks", Target::None)),
    (0.4, Row::alone("The next point, over whole walks with a radius of 0.4", Target::None)),
];

/// It fails unless each agent arrives within 1% of the length of its first route.
pub fn whole_walks(Bench { map, report, .. }: &mut Bench) -> Result<()> {
    for (radius, row) in ROWS {
        let (mut loaded, mut frames, mut seconds) = (map.load(radius), 0_u32, 0.0);
        for (index, &trip) in map.trips.iter().enumerate() {
            let route = loaded.path(trip);
            // A gap that a point passes may be too narrow for a radius.
            let Some(end) = route.points.last().map(|point| flatten(point.position)) else { continue };
            let (length, legs) = (f64::from(route.outcome.length), route.points.len());
            let (mut at, mut walked) = (Vec2::from(trip.from), 0.0);
            seconds += cpu_seconds(|| {
                for _ in 0..legs + (1.02 * length / f64::from(FRAME_STRIDE)) as usize + 2 {
                    let next = flatten(loaded.next(Trip { from: at.into(), ..trip }).point);
                    let moved = at.move_towards(next, FRAME_STRIDE);
                    (walked, at, frames) = (walked + f64::from(at.distance(moved)), moved, frames + 1);
                    if at == end {
                        break;
                    }
                }
            });
            if at != end || walked > 1.01 * length {
                return Err(format!(
                    "{}: agent {index} of radius {radius} is at {at} after {walked} of {length} m",
                    map.name
                )
                .into());
            }
        }
        report.add(row, &map.name, Seconds(seconds / f64::from(frames.max(1))), None);
    }
    Ok(())
}
