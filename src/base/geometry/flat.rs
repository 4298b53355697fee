//! Exact predicates in two dimensions.

use std::cmp::Ordering;

use glam::DVec2;

use super::Bounds;

/// Above 0 when `c` lies left of the line from `a` to `b`, and 0 when on it. The sign is exact for points within
/// 200 km of the origin, where the estimate cannot be off by as much as the bound.
#[inline(always)]
pub fn orient2d(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let estimate = (b - a).perp_dot(c - a);
    if estimate.abs() > 1.3e-4 { estimate } else { exact_orient2d(a, b, c) }
}

/// [`orient2d`] for points of any size.
#[cold]
#[inline(never)]
fn exact_orient2d(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let coord = |point: DVec2| robust::Coord { x: point.x, y: point.y };
    robust::orient2d(coord(b), coord(c), coord(a))
}

/// Whether a point lies strictly between the directions from an origin toward a right and a left point.
#[inline]
pub fn is_in_cone([origin, right, left]: [DVec2; 3], point: DVec2) -> bool {
    orient2d(origin, right, point) > 0.0 && orient2d(origin, left, point) < 0.0
}

#[inline]
pub fn nearest_on_edge(from: DVec2, to: DVec2, at: DVec2) -> DVec2 {
    let t = (at - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
    if t >= 1.0 { to } else { from + (to - from) * t.max(0.0) }
}

/// The parameter at which a line meets an edge that it is known to cross or touch.
pub fn crossing(from: DVec2, to: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let (gap, pace) = ((b - a).perp_dot(a - from), (b - a).perp_dot(to - from));
    if pace == 0.0 { 0.0 } else { (gap / pace).clamp(0.0, 1.0) }
}

/// Bounds with the plane as XY.
#[inline]
pub fn bounds(a: DVec2, b: DVec2) -> Bounds {
    Bounds::new(a.min(b).extend(0.0), a.max(b).extend(0.0))
}

/// By x, then by y.
#[inline]
pub fn order(a: DVec2, b: DVec2) -> Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap_or(Ordering::Equal)
}

/// The items at the corners of the convex hull, anticlockwise. Points in a line give one or two.
pub fn convex_hull<T: Copy>(items: &mut Vec<T>, place: impl Fn(T) -> DVec2) -> Vec<T> {
    items.sort_by(|&a, &b| order(place(a), place(b)));
    items.dedup_by(|a, b| place(*a) == place(*b));
    if items.len() < 3 {
        return items.clone();
    }
    let mut hull: Vec<T> = Vec::with_capacity(items.len() + 1);
    for _ in ["lower", "upper"] {
        let base = hull.len();
        for &item in items.iter() {
            while let [.., a, b] = hull[base..]
                && exact_orient2d(place(a), place(b), place(item)) <= 0.0
            {
                hull.pop();
            }
            hull.push(item);
        }
        hull.pop();
        items.reverse();
    }
    hull
}
