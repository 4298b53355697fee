//! The curve of a leap.

use glam::{DVec3, Vec3Swizzles};

/// Where the feet are at a fraction of the way. They stay near the higher end's level until they are past its ledge.
pub fn leap_arc([from, to]: [DVec3; 2], body_height: f64, t: f64) -> DVec3 {
    let (high, low, from_high) = if from.y >= to.y { (from.y, to.y, t) } else { (to.y, from.y, 1.0 - t) };
    let hop = (0.15 * from.distance(to)).min(0.25 * body_height).min(0.1 + 0.25 * from.xz().distance(to.xz()));
    from.lerp(to, t).with_y(high - (high - low) * from_high * from_high * from_high + 4.0 * hop * t * (1.0 - t))
}
