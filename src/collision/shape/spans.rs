//! Where a segment is inside a solid, as ranges of the fraction of its way.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::{Outline, ShapeKind};
use crate::base::geometry::flat::orient2d;
use crate::base::geometry::{Bounds, bisect};

type Span = [f64; 2];

const NOTHING: Span = [f64::INFINITY, f64::NEG_INFINITY];

impl ShapeKind {
    /// The spans may overlap. A mesh has none.
    #[inline]
    pub fn each_span(&self, [a, b]: [DVec3; 2], skin: f64, mut visit: impl FnMut(Span)) {
        let mut offer = |[enter, leave]: Span| {
            if enter.max(0.0) <= leave.min(1.0) {
                visit([enter.max(0.0), leave.min(1.0)]);
            }
        };
        match self {
            Self::Box { half } => {
                let slab = |axis: usize| between(a[axis], b[axis] - a[axis], [-half[axis] - skin, half[axis] + skin]);
                offer(overlap(overlap(slab(0), slab(1)), slab(2)));
            }
            &Self::Round { radius, half_height } => {
                offer(in_capsule([a, b], [DVec3::NEG_Y * half_height, DVec3::Y * half_height], radius + skin));
            }
            Self::Mesh(mesh) if mesh.is_convex() => {
                let behind = |(normal, offset): (DVec3, f64)| {
                    between(normal.dot(a), normal.dot(b - a), [f64::NEG_INFINITY, offset + skin])
                };
                offer(mesh.planes().map(behind).reduce(overlap).unwrap_or_else(|| self.touched_span([a, b], skin)));
            }
            Self::Outline { outline, convex_radius } => in_outline(outline, [a, b], *convex_radius, &mut offer),
            Self::Field(field) => {
                let [low, high] = [field.bounds().low, field.bounds().high].map(|corner| corner.as_dvec3());
                let slab = |axis: usize| between(a[axis], b[axis] - a[axis], [low[axis], high[axis]]);
                let [first, last] = overlap(overlap(slab(0), slab(2)), [0.0, 1.0]);
                if first <= last {
                    field.each_painted_span([a, b], [first, last], offer);
                }
            }
            Self::Mesh(_) => {}
        }
    }

    /// For a convex shape of any kind, by bisection.
    fn touched_span(&self, [a, b]: [DVec3; 2], skin: f64) -> Span {
        let touches = |from: DVec3, to: DVec3| self.touches(from.midpoint(to), 0.5 * (to - from), 0.0, skin);
        let clear = |from: DVec3, to: DVec3| bisect(23, |t| !touches(from, from.lerp(to, t)));
        if touches(a, b) { [clear(a, b), 1.0 - clear(b, a)] } else { NOTHING }
    }
}

#[inline]
fn overlap(a: Span, b: Span) -> Span {
    [a[0].max(b[0]), a[1].min(b[1])]
}

/// Where `start + t * pace` lies between two values.
#[inline]
fn between(start: f64, pace: f64, [low, high]: [f64; 2]) -> Span {
    if pace == 0.0 {
        return if (low..=high).contains(&start) { [f64::NEG_INFINITY, f64::INFINITY] } else { NOTHING };
    }
    let [first, second] = [(low - start) / pace, (high - start) / pace];
    [first.min(second), first.max(second)]
}

/// Where `start + t * pace` is no longer than a radius.
fn in_ball(start: DVec3, pace: DVec3, radius: f64) -> Span {
    let speed = pace.length_squared();
    if speed < 1e-24 {
        return between(start.length(), 0.0, [0.0, radius]);
    }
    let middle = -start.dot(pace) / speed;
    let room = radius * radius - (start + pace * middle).length_squared();
    if room < 0.0 { NOTHING } else { [middle - (room / speed).sqrt(), middle + (room / speed).sqrt()] }
}

fn in_capsule([a, b]: [DVec3; 2], ends @ [first, last]: [DVec3; 2], radius: f64) -> Span {
    let (axis, length) = (last - first).normalize_and_length();
    let cylinder = (length > 0.0).then(|| {
        let [start, pace] = [a - first, b - a];
        let round = in_ball(start.reject_from_normalized(axis), pace.reject_from_normalized(axis), radius);
        overlap(round, between(start.dot(axis), pace.dot(axis), [0.0, length]))
    });
    let parts = ends.map(|end| in_ball(a - end, b - a, radius)).into_iter().chain(cylinder);
    parts.filter(|part| part[0] <= part[1]).fold(NOTHING, |all, part| [all[0].min(part[0]), all[1].max(part[1])])
}

fn in_outline(outline: &Outline, ends: [DVec3; 2], radius: f64, offer: &mut impl FnMut(Span)) {
    let ([a, b], mut crossings) = (ends.map(|end| outline.plane.flatten(end)), SmallVec::<[f64; 16]>::new());
    let near = Bounds::new(ends[0].min(ends[1]) - radius, ends[0].max(ends[1]) + radius);
    let raised = |points: [DVec2; 2]| points.map(|point| point.extend(0.0));
    outline.any_in(&near, |edge @ [from, to]| {
        if radius > 0.0 {
            offer(in_capsule(raised([a, b]), raised(edge), radius));
        }
        if outline.solid && (orient2d(a, b, from) > 0.0) != (orient2d(a, b, to) > 0.0) {
            let t = (to - from).perp_dot(from - a) / (to - from).perp_dot(b - a);
            crossings.extend((t > 0.0 && t < 1.0).then_some(t));
        }
        false
    });
    crossings.extend([0.0, 1.0]);
    crossings.sort_unstable_by(f64::total_cmp);
    // An end may lie on an edge, so the side is taken from the middle of the longest part.
    let parts = || crossings.windows(2).map(|part| [part[0], part[1]]).enumerate();
    let longest = parts().max_by(|(_, a), (_, b)| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    let Some((known, [enter, leave])) = longest.filter(|_| outline.solid) else { return };
    let is_inside = outline.contains(ends[0].lerp(ends[1], 0.5 * (enter + leave)));
    parts().filter(|(index, _)| (index % 2 == known % 2) == is_inside).for_each(|(_, part)| offer(part));
}
