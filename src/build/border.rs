//! The border of an area in a plane, as pairs of lines that run just on either side of it.

use glam::{DVec2, DVec3};

use super::offset::clean_hull;
use super::section::{self, Part, Slab};
use crate::base::Plane;
use crate::base::geometry::Bounds;
use crate::collision::Obstacle;
use crate::collision::shape::ShapeKind;

/// A circle has this many sides, which makes the way round it under 1% too long.
const ROUND_SIDES: u32 = 24;

/// Where it is known which side is outside, that is the first.
pub type Border = [[DVec2; 2]; 2];

/// Whether it looks the same along the plane's normal wherever it is cut.
pub fn is_prism(area: &Obstacle, plane: Plane) -> bool {
    let is_along = |axis: DVec3| plane.flatten(area.placement.axes * axis).length_squared() < 1e-12;
    match &area.shape {
        ShapeKind::Box { .. } => DVec3::AXES.into_iter().any(is_along),
        ShapeKind::Outline { outline, .. } => is_along(outline.plane.normal()),
        ShapeKind::Field(_) => is_along(DVec3::Y),
        ShapeKind::Round { .. } | ShapeKind::Mesh(_) => false,
    }
}

/// Of what it has in a slab: at least the borders that reach into the bounds, and some that lie inside it.
pub fn each_border(area: &Obstacle, slab: Slab, bounds: &Bounds, margin: f64, mut visit: impl FnMut(Border)) {
    if let ShapeKind::Field(field) = &area.shape {
        let place = |at: DVec2| slab.plane.flatten(area.placement.world_point(Plane::Xz.lift(at, 0.0)));
        let near = area.placement.local_bounds(&bounds.intersection(area.placement.bounds));
        return field.each_painted_edge(&near, |edge| beside(edge.map(place), [margin, -margin], &mut visit));
    }
    section::each_part(area, slab, |part| {
        let is_convex = matches!(part, Part::Convex(..));
        edges_of(part, |edge @ [from, to], radius| {
            beside(edge, [radius + margin, radius - margin], &mut visit);
            if radius > 0.0 && !is_convex {
                beside([to, from], [radius + margin, radius - margin], &mut visit);
            }
            if radius > 0.0 {
                round(from, radius, margin, &mut visit);
            }
        });
    });
}

/// Of what a solid has in a slab, each with the radius that it is rounded by.
pub fn each_edge(area: &Obstacle, slab: Slab, mut visit: impl FnMut([DVec2; 2], f64)) {
    section::each_part(area, slab, |part| edges_of(part, &mut visit));
}

/// One starts at each point, so the last of an open line has no length.
fn edges_of(part: Part, mut visit: impl FnMut([DVec2; 2], f64)) {
    let (points, is_closed, radius) = match part {
        Part::Convex(points, radius) => (clean_hull(points), true, radius),
        Part::Line { points, closed, convex_radius } => (points.clone(), closed, convex_radius),
    };
    for (index, &from) in points.iter().enumerate() {
        visit([from, points.get(index + 1).copied().unwrap_or(if is_closed { points[0] } else { from })], radius);
    }
}

/// At two distances to the right of an edge.
fn beside(edge @ [from, to]: [DVec2; 2], distances: [f64; 2], visit: &mut impl FnMut(Border)) {
    if let Some(right) = (from - to).perp().try_normalize() {
        visit(distances.map(|distance| edge.map(|end| end + right * distance)));
    }
}

/// One polygon holds the circle, and the other lies within it.
fn round(centre: DVec2, radius: f64, margin: f64, visit: &mut impl FnMut(Border)) {
    let turn = std::f64::consts::TAU / f64::from(ROUND_SIDES);
    let radii = [(radius + margin) / libm::cos(0.5 * turn), (radius - margin).max(0.0)];
    let spoke = |index: u32| DVec2::from(libm::sincos(turn * f64::from(index % ROUND_SIDES)));
    for side in 0..ROUND_SIDES {
        visit(radii.map(|radius| [side, side + 1].map(|index| centre + spoke(index) * radius)));
    }
}
