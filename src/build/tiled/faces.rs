//! Obstacles as a vertical ray meets them: triangles in the world's frame, or a capsule.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use crate::base::Plane;
use crate::base::geometry::Bounds;
use crate::base::geometry::distance::Triangle;
use crate::base::geometry::flat::nearest_on_edge;
use crate::collision::shape::{Outline, ShapeKind};
use crate::collision::{ENDLESS, Obstacle};

/// By corner, whose bits say on which axes it is high.
const BOX_SIDES: [[usize; 4]; 6] = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
/// Sides of the prism that stands for a rounded corner of an outline.
const ROUND_SIDES: u32 = 32;

/// Whether `hit` holds for any face that may overlap `bounds`. A sphere or a capsule has none.
pub fn any_face(obstacle: &Obstacle, bounds: &Bounds, mut hit: impl FnMut(&Triangle) -> bool) -> bool {
    let placement = &obstacle.placement;
    let shared = bounds.intersection(placement.bounds);
    let is_turned = placement.axes != DMat3::IDENTITY;
    let mut hit_local = |&[a, b, c]: &Triangle| {
        let [a, b, c] =
            if is_turned { [placement.axes * a, placement.axes * b, placement.axes * c] } else { [a, b, c] };
        hit(&[placement.origin + a, placement.origin + b, placement.origin + c])
    };
    match &obstacle.shape {
        ShapeKind::Round { .. } => false,
        ShapeKind::Mesh(mesh) => mesh.any_in(&placement.local_bounds(&shared), hit_local),
        ShapeKind::Field(field) => field.any_in(&placement.local_bounds(&shared), hit_local),
        ShapeKind::Outline { outline, convex_radius } => {
            any_outline_face(outline, *convex_radius, &placement.local_bounds(&shared), &mut hit_local)
        }
        ShapeKind::Box { half } => {
            let sign = |corner: usize, axis: usize| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 };
            let corners: [DVec3; 8] = std::array::from_fn(|corner| {
                placement.world_point(*half * DVec3::new(sign(corner, 0), sign(corner, 1), sign(corner, 2)))
            });
            let mut sides = BOX_SIDES.iter().map(|side| side.map(|corner| corners[corner]));
            sides.any(|[a, b, c, d]| hit(&[a, b, c]) || hit(&[a, c, d]))
        }
    }
}

pub fn each_face(obstacle: &Obstacle, bounds: &Bounds, mut visit: impl FnMut(&Triangle)) {
    any_face(obstacle, bounds, |face| {
        visit(face);
        false
    });
}

/// The faces of a rounded outline include some that lie inside it.
fn any_outline_face(
    outline: &Outline,
    convex_radius: f64,
    bounds: &Bounds,
    hit: &mut impl FnMut(&Triangle) -> bool,
) -> bool {
    let mut strip = |a: DVec2, b: DVec2| {
        let ends = [(a, -ENDLESS), (b, -ENDLESS), (b, ENDLESS), (a, ENDLESS)];
        let [a, b, c, d] = ends.map(|(end, along)| outline.plane.lift(end, along));
        hit(&[a, b, c]) || hit(&[a, c, d])
    };
    let spoke = |index: u32| {
        let (sine, cosine) =
            libm::sincos(f64::from(index % ROUND_SIDES) * std::f64::consts::TAU / f64::from(ROUND_SIDES));
        DVec2::new(cosine, sine) * convex_radius
    };
    outline.any_in(&bounds.grown(convex_radius), |[a, b]| {
        if convex_radius == 0.0 {
            return strip(a, b);
        }
        let aside = (b - a).perp().normalize_or_zero() * convex_radius;
        strip(a + aside, b + aside)
            || strip(a - aside, b - aside)
            || (0..ROUND_SIDES).any(|side| {
                let (from, to) = (spoke(side), spoke(side + 1));
                strip(a + from, a + to) || strip(b + from, b + to)
            })
    })
}

/// The height of a convex solid's top, at a place within `margin` of it seen from above. Elsewhere it
/// is minus infinity.
#[inline]
pub fn top_of(obstacle: &Obstacle, at: DVec2, margin: f64) -> f64 {
    let (middle, half) = (DVec3::new(at.x, 0.0, at.y), DVec3::new(margin, ENDLESS, margin));
    let mut top = f64::NEG_INFINITY;
    each_face(obstacle, &Bounds::new(middle - half, middle + half), |face| {
        top = height_on(face, at, margin).map_or(top, |height| top.max(height));
    });
    top
}

/// The height of a face that is not upright, at a place within `margin` of it seen from above.
#[inline]
pub fn height_on(face: &Triangle, at: DVec2, margin: f64) -> Option<f64> {
    let (a, b, c) = (face[0].xz() - at, face[1].xz() - at, face[2].xz() - at);
    let turn = (b - a).perp_dot(c - a).signum();
    let is_past = |from: DVec2, to: DVec2| {
        let side = from.perp_dot(to) * turn;
        side < 0.0 && side * side > margin * margin * from.distance_squared(to)
    };
    if is_past(a, b) || is_past(b, c) || is_past(c, a) {
        return None;
    }
    let facet = Facet::new(face)?;
    let (low, high) = facet.extent(margin);
    (at.cmpge(low).all() && at.cmple(high).all()).then(|| facet.height(at))
}

/// A triangle that is not upright, seen from above.
#[derive(Clone, Copy)]
pub struct Facet {
    /// Anticlockwise seen from above.
    pub corners: [DVec2; 3],
    pub gradient: DVec2,
    first_height: f64,
    lowest: f64,
    highest: f64,
}

impl Facet {
    #[inline]
    pub fn new(&[a, b, c]: &Triangle) -> Option<Self> {
        let normal = (b - a).cross(c - a);
        if normal.y.abs() <= 1e-6 * (normal.x.abs() + normal.z.abs()) + 1e-12 {
            return None;
        }
        Some(Self {
            corners: if normal.y < 0.0 { [a.xz(), b.xz(), c.xz()] } else { [a.xz(), c.xz(), b.xz()] },
            gradient: -normal.xz() / normal.y,
            first_height: a.y,
            lowest: a.y.min(b.y).min(c.y),
            highest: a.y.max(b.y).max(c.y),
        })
    }

    #[inline]
    pub fn plane_height(&self, at: DVec2) -> f64 {
        self.first_height + self.gradient.dot(at - self.corners[0])
    }

    /// For a place on it, or just past an edge.
    #[inline]
    pub fn height(&self, at: DVec2) -> f64 {
        let height = self.plane_height(at);
        let height = if height > self.lowest { height } else { self.lowest };
        if height < self.highest { height } else { self.highest }
    }

    /// Its point that is nearest to a place, as seen from above.
    pub fn nearest(&self, at: DVec2) -> DVec3 {
        let mut nearest = at;
        if self.edges().iter().any(|&(from, to)| (to - from).perp_dot(at - from) < 0.0) {
            let [a, b, c] = self.edges().map(|(from, to)| nearest_on_edge(from, to, at));
            let nearer = |a: DVec2, b: DVec2| if b.distance_squared(at) < a.distance_squared(at) { b } else { a };
            nearest = nearer(nearer(a, b), c);
        }
        DVec3::new(nearest.x, self.height(nearest), nearest.y)
    }

    /// Whether it fits between two lines that are one unit apart.
    #[inline]
    pub fn is_sliver(&self) -> bool {
        let [a, b, c] = self.corners;
        let twice_area = (b - a).perp_dot(c - a);
        self.edges().iter().any(|(from, to)| from.distance_squared(*to) > twice_area * twice_area)
    }

    #[inline]
    pub fn edges(&self) -> [(DVec2, DVec2); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }

    #[inline]
    pub fn extent(&self, margin: f64) -> (DVec2, DVec2) {
        let [a, b, c] = self.corners;
        (a.min(b).min(c) - margin, a.max(b).max(c) + margin)
    }
}

/// A solid outline. It has no bottom or top for a vertical ray to find.
pub struct Prism<'a> {
    obstacle: &'a Obstacle,
    plane: Plane,
    /// The corners of its bounds in that plane.
    extent: [DVec2; 2],
}

impl<'a> Prism<'a> {
    pub fn of(obstacle: &'a Obstacle) -> Option<Self> {
        let ShapeKind::Outline { outline, convex_radius } = &obstacle.shape else { return None };
        let Bounds { low, high } = outline.bounds(convex_radius + obstacle.placement.skin);
        let extent = [low, high].map(|corner| outline.plane.flatten(corner.as_dvec3()));
        obstacle.shape.is_solid().then_some(Self { obstacle, plane: outline.plane, extent })
    }

    #[inline]
    pub fn holds(&self, point: DVec3) -> bool {
        let at = self.plane.flatten(self.obstacle.placement.local_point(point));
        at.cmpge(self.extent[0]).all()
            && at.cmple(self.extent[1]).all()
            && self.obstacle.touches(point, DVec3::ZERO, 0.0)
    }
}

/// A sphere or a capsule in the world.
pub struct Round {
    pub ends: [DVec3; 2],
    pub radius: f64,
}

impl Round {
    pub fn of(obstacle: &Obstacle) -> Option<Self> {
        let ShapeKind::Round { radius, half_height } = obstacle.shape else { return None };
        let ends = [-half_height, half_height].map(|height| obstacle.placement.world_point(DVec3::Y * height));
        Some(Self { ends, radius })
    }

    /// Where a vertical ray enters and leaves: the bottom, the top, and the gradient there.
    pub fn vertical_ray(&self, at: DVec2) -> Option<(f64, f64, f64)> {
        let (axis, offset) = (self.ends[1] - self.ends[0], at - self.ends[0].xz());
        let (heading, run) = axis.xz().normalize_and_length();
        let heading = if run > 1e-9 { heading } else { DVec2::X };
        let (along, aside) = (offset.dot(heading), offset.perp_dot(heading));
        let width_squared = self.radius * self.radius - aside * aside;
        if width_squared < 0.0 {
            return None;
        }
        // On a sloping axis, the ball that reaches highest over a place is centred uphill of it.
        let surface = |up: f64| {
            let t = if run > 1e-9 {
                ((along + up * width_squared.sqrt() * axis.y / axis.length()) / run).clamp(0.0, 1.0)
            } else {
                f64::from(up * axis.y > 0.0)
            };
            let behind = along - t * run;
            let lift_squared = width_squared - behind * behind;
            (lift_squared >= 0.0).then(|| (self.ends[0].y + t * axis.y + up * lift_squared.sqrt(), lift_squared))
        };
        let ((bottom, _), (top, lift_squared)) = (surface(-1.0)?, surface(1.0)?);
        Some((bottom, top, ((self.radius * self.radius - lift_squared).max(0.0) / lift_squared.max(1e-18)).sqrt()))
    }
}
