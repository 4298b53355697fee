//! Plain f64 geometry, shared by every layer. Only `+ - * /` and square roots are used, so every platform agrees.

pub mod arc;
mod bounds;
pub mod convex;
pub mod distance;
pub mod flat;
pub mod section;

pub use bounds::Bounds;
use glam::DVec3;

use crate::base::Point;

#[inline]
pub fn to_f64(point: Point) -> DVec3 {
    DVec3::new(point[0].into(), point[1].into(), point[2].into())
}

/// Rounds to f32. Adding 0 turns -0 into 0, so equal points have equal bits.
#[inline]
pub fn to_f32(point: DVec3) -> Point {
    [point.x as f32 + 0.0, point.y as f32 + 0.0, point.z as f32 + 0.0]
}

/// Points nearer than this to `point` are the same place. It covers rounding to f32, and is less than any skin.
#[inline]
pub fn position_epsilon(point: DVec3) -> f64 {
    1e-4 + 1.3e-7 * point.abs().max_element()
}

#[inline]
pub fn same_place(a: DVec3, b: DVec3) -> bool {
    let slack = position_epsilon(a);
    a.distance_squared(b) <= slack * slack
}

/// The greatest fraction under 1, to this many bits, for which something holds that holds only up to some point.
#[inline]
pub fn bisect(bits: u32, holds: impl Fn(f64) -> bool) -> f64 {
    let halves = (1..=bits).map(|bit| 1.0 / f64::from(1_u32 << bit));
    halves.fold(0.0, |t, half| if holds(t + half) { t + half } else { t })
}
