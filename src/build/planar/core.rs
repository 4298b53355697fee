//! The true shape of a convex part of an obstacle's section.

use glam::DVec2;

use crate::base::geometry::distance::segments_touch;
use crate::base::geometry::{bisect, flat};

#[derive(Clone, Copy)]
pub struct Core<'a> {
    /// The obstacle's slot.
    pub obstacle: u32,
    /// A convex hull, anticlockwise.
    pub points: &'a [DVec2],
    pub convex_radius: f64,
    pub skin: f64,
}

impl Core<'_> {
    /// The fraction of the way at which the segment first [`touches`](Self::touches).
    pub fn first_touch(&self, a: DVec2, b: DVec2, reach: f64) -> Option<f64> {
        let touches_by = |t: f64| self.touches(a, a.lerp(b, t), reach);
        touches_by(1.0).then(|| bisect(31, |t| !touches_by(t)))
    }

    /// Where a segment that starts outside first comes within `reach`, and the normal there.
    pub fn first_contact(&self, a: DVec2, b: DVec2, reach: f64) -> Option<(f64, DVec2)> {
        let (reach, along, mut first) = (reach + self.convex_radius, b - a, None::<(f64, DVec2)>);
        let mut offer = |t: f64, normal: DVec2| {
            if t <= 1.0 && normal.dot(along) < 0.0 && first.is_none_or(|first| t < first.0) {
                first = Some((t.max(0.0), normal));
            }
        };
        for (from, to) in self.edges() {
            let (heading, length) = (to - from).normalize_and_length();
            let depth = heading.perp_dot(a - from);
            let normal = heading.perp() * depth.signum();
            let t = (reach - depth.abs()) / normal.dot(along);
            if (0.0..=length).contains(&heading.dot(a + along * t.max(0.0) - from)) {
                offer(t, normal);
            }
        }
        for &point in self.points {
            let middle = (point - a).dot(along) / along.length_squared();
            let room = reach * reach - (a + along * middle).distance_squared(point);
            if room >= 0.0 && middle > 0.0 {
                let t = middle - (room / along.length_squared()).sqrt();
                offer(t, (a + along * t.max(0.0) - point).normalize_or(-along.normalize()));
            }
        }
        first
    }

    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        let (points, count) = (self.points, self.points.len());
        (0..if count == 2 { 1 } else { count })
            .map(move |index| (points[index], *points.get(index + 1).unwrap_or(&points[0])))
    }

    /// Whether the segment comes within `reach` of it.
    pub fn touches(&self, a: DVec2, b: DVec2, reach: f64) -> bool {
        self.points.len() > 2 && self.edges().all(|(from, to)| flat::orient2d(from, to, a) >= 0.0)
            || self.edges().any(|(from, to)| {
                let [a, b, from, to] = [a, b, from, to].map(|point| point.extend(0.0));
                segments_touch(a, b, from, to, reach + self.convex_radius)
            })
    }
}
