//! Moves one bend of a route to where the way between its neighbours is shortest, by constraint generation.
//!
//! Each part that gets in the way adds a half-space that keeps the bend's leg clear of it. The best place within a few
//! half-spaces has a closed form.

use glam::DVec3;
use smallvec::SmallVec;

use super::obstacles::InflatedObstacles;
use super::part::ConvexPart;
use super::polygon::{HalfSpace, shortest_via_line};
use super::rounded;
use crate::base::geometry::distance::nearest_on_segment;

const MAX_CONSTRAINTS: usize = 8;
/// How far a point may lie past a constraint and still count as within it.
const EPSILON: f64 = 1e-6;

#[derive(Clone, Copy)]
pub struct Bend {
    pub at: DVec3,
    /// The direction in which it can slide along what it turns round, or zero.
    pub slide_axis: DVec3,
}

/// Both legs of `at` are clear, and so are those of the result.
pub fn pull_taut(obstacles: &InflatedObstacles, before: DVec3, at: DVec3, after: DVec3) -> Bend {
    let mut constraints = SmallVec::<[HalfSpace; MAX_CONSTRAINTS]>::new();
    let mut best = Bend { at: nearest_on_segment(at, before, after), slide_axis: DVec3::ZERO };
    while constraints.len() < MAX_CONSTRAINTS {
        let (place, mut is_clear) = (rounded(best.at), true);
        let mut broken = |end| most_violated(obstacles, [end, at], [best.at, place], &mut is_clear);
        let Some(constraint) = broken(before).or_else(|| broken(after)) else {
            let is_clear = is_clear || obstacles.is_clear(before, place) && obstacles.is_clear(place, after);
            return Bend { at: if is_clear { place } else { at }, ..best };
        };
        let Some(next) = best_on(&constraint, &constraints, before, after) else { break };
        constraints.push(constraint);
        best = next;
    }
    Bend { at, slide_axis: DVec3::ZERO }
}

/// Of the constraints round the clear leg from `end` to `at`, the one that moving `at` to `wanted` breaks most.
/// `place` is that point rounded. It unsets `is_clear` unless the leg to there is sure to be.
fn most_violated(
    obstacles: &InflatedObstacles,
    [end, at]: [DVec3; 2],
    [wanted, place]: [DVec3; 2],
    is_clear: &mut bool,
) -> Option<HalfSpace> {
    let key = |constraint: &HalfSpace| (constraint.height(wanted), constraint.normal.to_array(), constraint.offset);
    let mut worst: Option<HalfSpace> = None;
    *is_clear &= obstacles.each_along(end, place, |part| {
        let constraint = constraint(part, end, at);
        if constraint.height(wanted) < -EPSILON && worst.is_none_or(|worst| key(&constraint) < key(&worst)) {
            worst = Some(constraint);
        }
    });
    worst
}

/// A half-space that holds the leg from `end` to `at`, and whose every point `end` sees past the part.
fn constraint(part: &ConvexPart, end: DVec3, at: DVec3) -> HalfSpace {
    let approach = part.approach(end, at);
    let (normal, gap) = (approach.on_segment - approach.on_core).normalize_and_length();
    HalfSpace { normal, offset: normal.dot(approach.on_core) + part.clearance().min(gap) }
}

/// The best place on the plane of `constraint` that is within the `others`.
fn best_on(constraint: &HalfSpace, others: &[HalfSpace], before: DVec3, after: DVec3) -> Option<Bend> {
    let free = constraint.shortest_via(before, after);
    let broken = others.iter().filter(|other| other.height(free) < -EPSILON);
    if broken.clone().next().is_none() {
        return Some(Bend { at: free, slide_axis: DVec3::ZERO });
    }
    let on_lines = broken.filter_map(|other| {
        let slide_axis = constraint.normal.cross(other.normal).try_normalize()?;
        let inward = slide_axis.cross(constraint.normal);
        let origin = free - inward * (other.height(free) / other.normal.dot(inward));
        let (mut least, mut most) = (f64::NEG_INFINITY, f64::INFINITY);
        for limit in others {
            let (rate, shortfall) = (limit.normal.dot(slide_axis), -0.5 * EPSILON - limit.height(origin));
            if rate > 1e-9 {
                least = least.max(shortfall / rate);
            } else if rate < -1e-9 {
                most = most.min(shortfall / rate);
            } else if shortfall > 0.0 {
                return None;
            }
        }
        let wanted = shortest_via_line(origin, slide_axis, before, after);
        let slide = wanted.max(least).min(most);
        (least <= most).then(|| Bend {
            at: origin + slide_axis * slide,
            slide_axis: if slide == wanted { slide_axis } else { DVec3::ZERO },
        })
    });
    let length = |bend: &Bend| before.distance(bend.at) + bend.at.distance(after);
    on_lines.min_by(|a, b| length(a).total_cmp(&length(b)))
}
