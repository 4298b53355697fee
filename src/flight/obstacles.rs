//! The obstacles as one flyer meets them: as casts, and as convex parts.

use glam::{DMat3, DVec2, DVec3};

use super::part::{ConvexPart, Core};
use crate::base::Plane;
use crate::base::geometry::Bounds;
use crate::base::geometry::distance::{
    Triangle, segment_box_distance_squared, segment_meets_box, segment_touches_triangle,
};
use crate::collision::shape::{PAINT_DEPTH, ShapeKind};
use crate::collision::{Blockers, ENDLESS, Obstacle, midpoint_form};

/// A part's margin is this many of its obstacle's skins.
const MARGIN_IN_SKINS: f64 = 6.0;
/// A part's tolerance is the largest of a length, a fraction of the flyer's radius and a fraction of its convex radius.
const MIN_TOLERANCE: f64 = 0.05;
const TOLERANCE_OF_RADIUS: f64 = 0.45;
const TOLERANCE_OF_CONVEX_RADIUS: f64 = 0.02;
/// A triangle of a mesh is wall-like from this many square metres, or from the square of the radius if that is more.
const MIN_WALL_AREA: f64 = 0.25;

#[derive(Clone, Copy)]
pub struct InflatedObstacles<'a> {
    pub blockers: Blockers<'a>,
    pub radius: f64,
    /// Kept from everything, beyond the radius.
    padding: f64,
}

impl<'a> InflatedObstacles<'a> {
    pub fn new(blockers: Blockers<'a>, radius: f64) -> Self {
        Self { blockers, radius, padding: 0.0 }
    }

    pub fn padded(self, padding: f64) -> Self {
        Self { padding, ..self }
    }

    /// How near the flyer's centre may come. An area keeps out only the centre itself.
    #[inline]
    pub fn reach(&self, obstacle: &Obstacle) -> f64 {
        self.padding
            + match obstacle.shape {
                _ if obstacle.area.is_none() => self.radius,
                ShapeKind::Field(_) => PAINT_DEPTH,
                _ => 0.0,
            }
    }

    #[inline]
    pub fn is_clear(&self, a: DVec3, b: DVec3) -> bool {
        let (middle, half_delta) = midpoint_form(a, b);
        let touches = |_, obstacle: &Obstacle| obstacle.touches(middle, half_delta, self.reach(obstacle));
        !self.blockers.any_along(a, b, self.radius + self.padding, touches)
    }

    /// Whether a point is within the tolerance of anything, where the cells may have given up room.
    pub fn is_close(&self, point: DVec3) -> bool {
        !self.padded(self.tolerance()).is_clear(point, point)
    }

    /// Whether nothing is near a cube that reaches this far from a point. Triangles count by their bounds, or a large cube
    /// beside a mesh would have each of them tested.
    pub fn is_open(&self, point: DVec3, half: f64) -> bool {
        !self.any_in(&Bounds::around(point, half), |part| {
            matches!(part.core, Core::Triangle(_)) || part.nearest(point).distance(point) < part.reach + 2.0 * half
        })
    }

    /// The tolerance of all but large round parts.
    pub fn tolerance(&self) -> f64 {
        MIN_TOLERANCE.max(self.radius * TOLERANCE_OF_RADIUS)
    }

    /// Whether `hit` holds for any part that may reach, with its clearance, into `bounds`. Which parts those are does
    /// not depend on earlier edits, but their order does.
    pub fn any_in(&self, bounds: &Bounds, mut hit: impl FnMut(&ConvexPart) -> bool) -> bool {
        let near = influence(*bounds, self.radius);
        self.blockers.any_in(&near, |_, obstacle| {
            obstacle.placement.bounds.overlaps(&near) && self.any_of(obstacle, bounds, &mut hit)
        })
    }

    /// Visits the parts that the flyer comes within half a margin of on its way, in no fixed order. Returns
    /// whether that shows the way from a free point to be clear.
    pub fn each_along(&self, from: DVec3, to: DVec3, mut visit: impl FnMut(&ConvexPart)) -> bool {
        let (mut is_any_near, mut is_any_vast) = (false, false);
        let mut visit = |part: &ConvexPart| {
            is_any_near = true;
            visit(part);
        };
        let (middle, half_delta) = ((from + to) * 0.5, (to - from) * 0.5);
        let spare = max_margin(middle.abs() + half_delta.abs());
        self.blockers.any_along(from, to, self.radius + self.padding + spare, |_, obstacle| {
            let reach = self.reach(obstacle) + (0.5 * MARGIN_IN_SKINS * obstacle.placement.skin).min(spare);
            is_any_vast |= 2.0 * obstacle.placement.skin > spare;
            let [a, b] = [from, to].map(|end| obstacle.placement.local_point(end));
            let mut on_triangle = |triangle: &Triangle| {
                if segment_touches_triangle(a, b, triangle, reach) {
                    visit(&self.triangle(obstacle, triangle));
                }
                false
            };
            match &obstacle.shape {
                ShapeKind::Mesh(mesh) => mesh.any_along(a, b, reach, on_triangle),
                ShapeKind::Field(field) => field.any_along(a, b, reach, &mut on_triangle),
                // Most that the tree offers are missed by far, which is quick to tell.
                ShapeKind::Box { half } if !segment_meets_box(a.midpoint(b), 0.5 * (b - a), *half + reach) => false,
                &ShapeKind::Round { radius, half_height }
                    if !segment_meets_box(a.midpoint(b), 0.5 * (b - a), DVec3::Y * half_height + (radius + reach)) =>
                {
                    false
                }
                _ => self.any_of(obstacle, &Bounds::new(from.min(to), from.max(to)), &mut |part| {
                    if let Core::Box { centre, axes, half } = part.core {
                        let [middle, half_delta] =
                            [middle - centre, half_delta].map(|vector| axes.mul_transpose_vec3(vector));
                        let reach = reach + part.reach - self.reach(obstacle);
                        if segment_box_distance_squared(middle, half_delta, half) <= reach * reach {
                            visit(part);
                        }
                    }
                    false
                }),
            }
        });
        !(is_any_near || is_any_vast)
    }

    /// One part that holds a whole obstacle, and is the obstacle if that is a box, a sphere or a capsule.
    pub fn bounding_part(&self, obstacle: &Obstacle) -> ConvexPart {
        let (centre, half, convex_radius) = match &obstacle.shape {
            &ShapeKind::Box { half } => (DVec3::ZERO, half, 0.0),
            &ShapeKind::Round { radius, half_height } => (DVec3::ZERO, DVec3::Y * half_height, radius),
            ShapeKind::Outline { outline, convex_radius } => {
                let bounds = outline.bounds(0.0);
                (bounds.centre(), bounds.half() + outline.plane.normal() * ENDLESS, *convex_radius)
            }
            shape => (shape.bounds().centre(), shape.bounds().half(), 0.0),
        };
        let placement = &obstacle.placement;
        self.part(
            obstacle,
            Core::Box { centre: placement.world_point(centre), axes: placement.axes, half },
            convex_radius,
        )
    }

    /// Hulls and polygons give only their surfaces, which shut off their insides.
    fn any_of(&self, obstacle: &Obstacle, bounds: &Bounds, hit: &mut impl FnMut(&ConvexPart) -> bool) -> bool {
        let placement = &obstacle.placement;
        let local = || placement.local_bounds(bounds).grown(self.reach(obstacle) + MARGIN_IN_SKINS * placement.skin);
        match &obstacle.shape {
            ShapeKind::Box { .. } | ShapeKind::Round { .. } => hit(&self.bounding_part(obstacle)),
            ShapeKind::Mesh(mesh) => mesh.any_in(&local(), |triangle| hit(&self.triangle(obstacle, triangle))),
            ShapeKind::Field(field) => field.any_in(&local(), |triangle| hit(&self.triangle(obstacle, triangle))),
            ShapeKind::Outline { outline, convex_radius } => outline.any_in(&local().grown(*convex_radius), |edge| {
                hit(&self.wall(obstacle, outline.plane, edge, *convex_radius))
            }),
        }
    }

    fn triangle(&self, obstacle: &Obstacle, triangle: &Triangle) -> ConvexPart {
        self.part(obstacle, Core::Triangle(triangle.map(|corner| obstacle.placement.world_point(corner))), 0.0)
    }

    fn wall(&self, obstacle: &Obstacle, plane: Plane, [start, end]: [DVec2; 2], convex_radius: f64) -> ConvexPart {
        let along = (end - start).normalize_or(DVec2::X);
        let axes = DMat3::from_cols(plane.lift(along, 0.0), plane.lift(along.perp(), 0.0), plane.normal());
        let core = Core::Box {
            centre: obstacle.placement.world_point(plane.lift((start + end) * 0.5, 0.0)),
            axes: obstacle.placement.axes * axes,
            half: DVec3::new(start.distance(end) * 0.5, 0.0, ENDLESS),
        };
        self.part(obstacle, core, convex_radius)
    }

    #[inline]
    fn part(&self, obstacle: &Obstacle, core: Core, convex_radius: f64) -> ConvexPart {
        let margin = MARGIN_IN_SKINS * obstacle.placement.skin;
        let tolerance = self.tolerance().max(convex_radius * TOLERANCE_OF_CONVEX_RADIUS).max(3.0 * margin);
        let part =
            ConvexPart { core, reach: self.reach(obstacle) + convex_radius, margin, tolerance, is_wall_like: false };
        let is_wall_like = match obstacle.shape {
            ShapeKind::Box { .. } | ShapeKind::Outline { .. } => true,
            ShapeKind::Mesh(_) => part.face_area() > MIN_WALL_AREA.max(self.radius * self.radius),
            ShapeKind::Round { .. } | ShapeKind::Field(_) => false,
        };
        ConvexPart { is_wall_like, ..part }
    }
}

/// Holds the bounds of every obstacle that can reach, with its clearance, into `bounds`, and the other way round.
pub fn influence(bounds: Bounds, radius: f64) -> Bounds {
    // The margin of the largest obstacle in the farthest place.
    const MAX_MARGIN: f64 = 0.6;
    bounds.grown(radius + MAX_MARGIN)
}

/// Half the margin of an obstacle of common size at this place.
fn max_margin(place: DVec3) -> f64 {
    2e-3 + 2e-6 * place.max_element()
}
