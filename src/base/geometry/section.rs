//! The ground under a straight line, as points along it.

use glam::{DVec3, Vec3Swizzles};
use smallvec::{SmallVec, smallvec};

/// Keeps as few as leave the others within a height of the line: Douglas and Peucker's method. The ends stay.
pub fn simplify(points: &mut Vec<DVec3>, tolerance: f64) {
    let (mut from, mut count, mut pending): (_, _, SmallVec<[usize; 32]>) = (0, 1, smallvec![points.len() - 1]);
    while let Some(&to) = pending.last().filter(|&&to| to > from) {
        let (first, along) = (points[from], points[to] - points[from]);
        let gradient = along.xz() * (along.y / along.xz().length_squared().max(f64::MIN_POSITIVE));
        let gap = |index: usize| (points[index].y - first.y - gradient.dot((points[index] - first).xz())).abs();
        let worst = (from + 1..to).fold((tolerance, None), |worst, index| match gap(index) {
            gap if gap > worst.0 => (gap, Some(index)),
            _ => worst,
        });
        match worst.1 {
            Some(index) => pending.push(index),
            None => (points[count], count, from, _) = (points[to], count + 1, to, pending.pop()),
        }
    }
    points.truncate(count);
}

pub fn length(points: &[DVec3]) -> f64 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
