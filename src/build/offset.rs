//! Grows a part of a section by the agent's radius, into convex polygons on the integer grid.
//!
//! Arcs become chains of tangents, so a polygon always holds the true margin. Tangents point in directions that are
//! the same all over the world, so the arcs of parts that share a corner coincide instead of crossing.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, IVec2};

use crate::base::geometry::flat;

/// Grid points a metre. Any cross product of points within 180 km of the origin then fits an i64.
pub const GRID: f64 = 8192.0;
/// How far a polygon's corner may stand beyond the true arc. Twice this, with the skins, is under 1 cm.
const MAX_OVERSHOOT: f64 = 3.8e-3;
/// The same as a fraction of the radius, which keeps the way round an arc within 1% of its length.
const MAX_OVERSHOOT_FRACTION: f64 = 0.012;
/// A shared direction this near the end of an arc, in steps, would only add a needless corner.
const NEAR_END: f64 = 0.06;
/// Points nearer than this differ by rounding alone.
const NOISE: f64 = 1e-5;

pub struct PolygonOffset {
    reach: f64,
    /// The widest turn that one corner may make.
    widest_turn: f64,
    steps_per_quarter: f64,
}

impl PolygonOffset {
    pub fn new(radius: f64, skin: f64) -> Self {
        let reach = radius + skin;
        Self::with_overshoot(reach, (reach * MAX_OVERSHOOT_FRACTION).min(MAX_OVERSHOOT).max(skin))
    }

    pub fn with_overshoot(reach: f64, overshoot: f64) -> Self {
        let widest_turn = 2.0 * libm::acos(reach / (reach + overshoot.min(reach)));
        Self { reach, widest_turn, steps_per_quarter: (FRAC_PI_2 / widest_turn).ceil() }
    }

    /// `core` is a convex hull, anticlockwise.
    pub fn round_hull(&self, core: &[DVec2]) -> Vec<IVec2> {
        let mut points = Vec::with_capacity(8);
        if let &[centre] = core {
            self.arc(centre, DVec2::X, DVec2::NEG_X, &mut points);
            self.arc(centre, DVec2::NEG_X, DVec2::X, &mut points);
        } else {
            let normal = |edge: usize| right_normal(core[edge % core.len()], core[(edge + 1) % core.len()]);
            (0..core.len()).for_each(|corner| {
                self.arc(core[corner], normal(corner + core.len() - 1), normal(corner), &mut points)
            });
        }
        snap(points)
    }

    /// One edge of a line, with the points before and after it. It holds the whole bend at `to`, and meets the edge
    /// before it in a shared point, so that a bend of the line gives no more corners than one of a hull.
    pub fn round_edge(&self, before: Option<DVec2>, from: DVec2, to: DVec2, after: Option<DVec2>) -> Vec<IVec2> {
        let right = right_normal(from, to);
        let overlap = right.perp() * (0.5 * self.reach);
        let mut points = vec![from - overlap, to + overlap];
        let mut joint = |at: DVec2, other: Option<DVec2>, is_start: bool| {
            let bend = other.map_or(0.0, |other| flat::orient2d(from, to, other));
            let Some(other) = other.filter(|_| bend != 0.0) else {
                let side = if is_start { -right } else { right };
                return self.arc(at, side, -side, &mut points);
            };
            let outer = right * bend.signum();
            let others = if is_start { right_normal(other, from) } else { right_normal(to, other) } * bend.signum();
            points.push(at - outer * self.reach);
            let first = points.len();
            if (bend > 0.0) == is_start {
                self.arc(at, others, outer, &mut points)
            } else {
                self.arc(at, outer, others, &mut points)
            }
            if is_start {
                let shared = points[if bend > 0.0 { points.len() - 1 } else { first }];
                points.truncate(first);
                points.push(shared);
            }
        };
        joint(from, before, true);
        joint(to, after, false);
        snap(points)
    }

    /// Where the tangents meet, from one normal anticlockwise to another, through at most half a turn.
    fn arc(&self, centre: DVec2, from: DVec2, to: DVec2, points: &mut Vec<DVec2>) {
        let mut last = from;
        let mut add = |normal: DVec2| {
            points.push(centre + (last + normal) * (self.reach / (1.0 + last.dot(normal))));
            last = normal;
        };
        let turn = libm::atan2(from.perp_dot(to).abs(), from.dot(to));
        if turn > self.widest_turn {
            let step = FRAC_PI_2 / self.steps_per_quarter;
            let start = (libm::atan2(from.y, from.x) + TAU) / step;
            for index in (start + NEAR_END).ceil() as u32..=(start + turn / step - NEAR_END).floor() as u32 {
                let (sine, cosine) = libm::sincos(f64::from(index % (4 * self.steps_per_quarter as u32)) * step);
                add(DVec2::new(cosine, sine));
            }
        }
        add(to);
    }
}

/// The convex hull without the points that only rounding keeps apart.
pub fn clean_hull(points: &mut Vec<DVec2>) -> Vec<DVec2> {
    let mut hull = flat::convex_hull(points, |point| point);
    drop_repeats(&mut hull, true);
    hull
}

/// Drops repeated points, and those that a line runs straight through.
pub fn clean_line(points: &mut Vec<DVec2>, closed: bool) {
    drop_repeats(points, closed);
    let (whole, count) = (points.clone(), points.len());
    let mut index = 0;
    points.retain(|&point| {
        let (before, after) = (whole[(index + count - 1) % count], whole[(index + 1) % count]);
        index += 1;
        let is_end = !closed && (index == 1 || index == count);
        is_end || flat::orient2d(before, point, after) != 0.0 || (point - before).dot(after - point) <= 0.0
    });
}

fn drop_repeats(points: &mut Vec<DVec2>, closed: bool) {
    points.dedup_by(|a, b| a.distance_squared(*b) < NOISE * NOISE);
    while closed && points.len() > 1 && points[0].distance_squared(points[points.len() - 1]) < NOISE * NOISE {
        points.pop();
    }
}

/// By a true division, so that an edge along an axis has the same normal whatever its length.
fn right_normal(from: DVec2, to: DVec2) -> DVec2 {
    (from - to).perp() / from.distance(to)
}

fn snap(mut points: Vec<DVec2>) -> Vec<IVec2> {
    points.iter_mut().for_each(|point| *point = (*point * GRID + 0.5).floor());
    flat::convex_hull(&mut points, |point| point).iter().map(|point| point.as_ivec2()).collect()
}
