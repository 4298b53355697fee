//! What an obstacle has inside a slab, flattened onto the slab's plane.

use std::ops::{Add, Mul, Sub};

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use crate::base::Plane;
use crate::base::geometry::distance::Triangle;
use crate::base::geometry::{Bounds, flat};
use crate::collision::shape::{Outline, ShapeKind};
use crate::collision::{ENDLESS, Obstacle};

/// Free space ends at this square, beyond every obstacle's margin and every query.
pub const BORDER: f64 = 139_000.0;
/// A polygon or chain that stands across the plane is endless in it. It is cut off here, within the border's pieces.
const SECTION_LIMIT: f64 = BORDER + 1_000.0;
/// How far the polygon of a tilted capsule may fall short of it. Its rounding makes that up.
const CAPSULE_SAG: f64 = 3e-4;

#[derive(Clone, Copy)]
pub struct Slab {
    pub plane: Plane,
    pub low: f64,
    pub high: f64,
}

/// A part of a section, and the radius by which it is rounded.
pub enum Part<'a> {
    /// The convex hull of the points.
    Convex(&'a mut Vec<DVec2>, f64),
    /// Edges from point to point, and back to the first if closed.
    Line { points: &'a mut Vec<DVec2>, closed: bool, convex_radius: f64 },
}

/// The slab that the obstacle's own surface must meet, since its skin blocks too.
pub fn thickened(slab: Slab, obstacle: &Obstacle) -> Slab {
    Slab { low: slab.low - obstacle.placement.skin, high: slab.high + obstacle.placement.skin, ..slab }
}

/// Whether the obstacle's bounds reach into the slab.
pub fn may_meet(obstacle: &Obstacle, slab: Slab) -> bool {
    let (Bounds { low, high }, slab) = (obstacle.placement.bounds, thickened(slab, obstacle));
    slab.plane.split(low.as_dvec3()).z <= slab.high && slab.plane.split(high.as_dvec3()).z >= slab.low
}

/// The inside of a polygon is no part: [`fills`] tells it.
pub fn each_part(obstacle: &Obstacle, slab: Slab, visit: impl FnMut(Part)) {
    each_part_in(obstacle, slab, &obstacle.placement.bounds, visit);
}

/// At least those that reach into the bounds, as seen along the plane's normal. A convex obstacle needs its own.
pub fn each_part_in(obstacle: &Obstacle, slab: Slab, bounds: &Bounds, mut visit: impl FnMut(Part)) {
    if !may_meet(obstacle, slab) {
        return;
    }
    let (placement, slab) = (&obstacle.placement, thickened(slab, obstacle));
    let [low, high] = [bounds.low, bounds.high].map(|corner| slab.plane.split(corner.as_dvec3()));
    let within = Bounds::new(slab.plane.lift(low.truncate(), slab.low), slab.plane.lift(high.truncate(), slab.high));
    let within = placement.local_bounds(&within);
    let place = |point: DVec3| slab.plane.split(placement.world_point(point));
    let points = &mut Vec::new();
    let mut cut = |triangle: &Triangle, convex_radius: f64| {
        points.clear();
        clip_triangle(triangle.map(place), slab, points);
        visit(Part::Convex(points, convex_radius));
    };
    match &obstacle.shape {
        ShapeKind::Box { half } => {
            let signs =
                |corner: usize| DVec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let corners: [DVec3; 8] = std::array::from_fn(|corner| place(*half * signs(corner)));
            for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
                if corner & bit == 0 {
                    points.extend(
                        clip_edge(corners[corner], corners[corner | bit], slab)
                            .iter()
                            .flatten()
                            .map(|end| end.truncate()),
                    );
                }
            }
            visit(Part::Convex(points, 0.0));
        }
        &ShapeKind::Round { radius, half_height } => {
            let convex_radius =
                cut_capsule([-half_height, half_height].map(|y| place(DVec3::Y * y)), radius, slab, points);
            visit(Part::Convex(points, convex_radius));
        }
        ShapeKind::Mesh(mesh) if mesh.is_convex() => {
            mesh.each_in(&within, |triangle| clip_triangle(triangle.map(place), slab, points));
            visit(Part::Convex(points, 0.0));
        }
        ShapeKind::Mesh(mesh) => mesh.each_in(&within, |triangle| cut(triangle, 0.0)),
        ShapeKind::Field(field) => {
            // A block of level ground that lies wholly in the slab is one rectangle, not 32 triangles.
            let (is_level, mut blocks) = (is_along(placement.axes.y_axis, slab.plane), Vec::new());
            let take = |block: &Bounds| {
                let (low, high) = (block.low.as_dvec3(), block.high.as_dvec3());
                let corners = [low, low.with_x(high.x), high, high.with_x(low.x)].map(place);
                let is_inside = is_level && corners.iter().all(|corner| (slab.low..=slab.high).contains(&corner.z));
                blocks.extend(is_inside.then_some(corners.map(DVec3::truncate)));
                is_inside
            };
            field.each_patch_in(&within, take, |triangle| cut(triangle, 0.0));
            blocks.iter().for_each(|block| visit(Part::Convex(&mut block.to_vec(), 0.0)));
        }
        ShapeKind::Outline { outline, convex_radius }
            if is_along(placement.axes * outline.plane.normal(), slab.plane) =>
        {
            for line in &outline.lines {
                points.clear();
                points.extend(line.iter().map(|&point| place(outline.plane.lift(point, 0.0)).truncate()));
                visit(Part::Line { points, closed: outline.closed, convex_radius: *convex_radius });
            }
        }
        ShapeKind::Outline { outline, convex_radius } => each_wall(outline, |triangle| cut(triangle, *convex_radius)),
    }
}

/// Whether the obstacle is a polygon with the point inside it.
pub fn fills(obstacle: &Obstacle, point: DVec3) -> bool {
    matches!(&obstacle.shape, ShapeKind::Outline { outline, .. } if outline.contains(obstacle.placement.local_point(point)))
}

fn is_along(axis: DVec3, plane: Plane) -> bool {
    plane.flatten(axis).length_squared() < 1e-12
}

fn each_wall(outline: &Outline, mut visit: impl FnMut(&Triangle)) {
    for [a, b] in outline.edges() {
        let [a, b, c, d] =
            [(a, -1.0), (b, -1.0), (b, 1.0), (a, 1.0)].map(|(point, side)| outline.plane.lift(point, side * ENDLESS));
        visit(&[a, b, c]);
        visit(&[a, c, d]);
    }
}

/// Points here are `u`, `v` and the height.
fn clip_edge(a: DVec3, b: DVec3, slab: Slab) -> Option<[DVec3; 2]> {
    let clamp = |end: DVec3| {
        let height = end.z.clamp(slab.low, slab.high);
        if height == end.z { end } else { a + (b - a) * ((height - a.z) / (b.z - a.z)) }
    };
    (a.z.max(b.z) >= slab.low && a.z.min(b.z) <= slab.high).then(|| [a, b].map(clamp))
}

/// The part of a convex polygon whose `depth` is not negative: one step of Sutherland and Hodgman's method.
pub fn clip_polygon<P>(polygon: &[P], depth: impl Fn(P) -> f64) -> impl Iterator<Item = P>
where
    P: Copy + Add<Output = P> + Sub<Output = P> + Mul<f64, Output = P>,
{
    polygon.iter().zip(polygon.iter().cycle().skip(1)).flat_map(move |(&a, &b)| {
        let (here, there) = (depth(a), depth(b));
        [(here >= 0.0).then_some(a), (here * there < 0.0).then(|| a + (b - a) * (here / (here - there)))]
            .into_iter()
            .flatten()
    })
}

fn clip_triangle(triangle: Triangle, slab: Slab, points: &mut Vec<DVec2>) {
    let mut polygon = SmallVec::<[DVec3; 9]>::from_slice(&triangle);
    let (low, high) =
        (DVec3::new(-SECTION_LIMIT, -SECTION_LIMIT, slab.low), DVec3::new(SECTION_LIMIT, SECTION_LIMIT, slab.high));
    for (axis, bound, sign) in (0..3).flat_map(|axis| [(axis, low[axis], 1.0), (axis, high[axis], -1.0)]) {
        let depth = |point: DVec3| (point[axis] - bound) * sign;
        if polygon.iter().any(|&point| depth(point) < 0.0) {
            polygon = clip_polygon(&polygon, depth).collect();
        }
    }
    points.extend(polygon.iter().map(|point| point.truncate()));
}

/// Returns the rounding. The section is the union of a disc for each point of the axis.
fn cut_capsule([a, b]: [DVec3; 2], radius: f64, slab: Slab, points: &mut Vec<DVec2>) -> f64 {
    let Some([a, b]) = clip_edge(a, b, Slab { low: slab.low - radius, high: slab.high + radius, ..slab }) else {
        return 0.0;
    };
    let disc = |height: f64| {
        let outside = height - height.clamp(slab.low, slab.high);
        (radius * radius - outside * outside).max(0.0).sqrt()
    };
    let widest = disc(slab.low.clamp(a.z.min(b.z), a.z.max(b.z)));
    if a.truncate().distance(b.truncate()) < 1e-5 || widest - disc(a.z).min(disc(b.z)) < 1e-5 {
        points.extend([a.truncate(), b.truncate()]);
        return widest;
    }
    let farthest = |direction: DVec2| {
        let rim = |t: f64| a.lerp(b, t).truncate() + direction * disc(a.lerp(b, t).z);
        // The reach of a disc along a direction is concave in its place on the axis.
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..60 {
            let (first, second) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
            if rim(first).dot(direction) < rim(second).dot(direction) { low = first } else { high = second }
        }
        rim(low)
    };
    points.extend([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(farthest));
    let rim = flat::convex_hull(points, |point| point);
    let mut chords: Vec<_> = rim.iter().copied().zip(rim.iter().copied().cycle().skip(1)).collect();
    while let Some((from, to)) = chords.pop().filter(|_| points.len() < 4096) {
        let outward = (from - to).perp().normalize_or(DVec2::X);
        let bulge = farthest(outward);
        if (bulge - from).dot(outward) > CAPSULE_SAG {
            points.push(bulge);
            chords.extend([(from, bulge), (bulge, to)]);
        }
    }
    CAPSULE_SAG
}
