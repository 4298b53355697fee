//! The questions that every kind of shape answers, in its own frame.

use std::sync::Arc;

use glam::DVec3;

use super::heightfield::HeightField;
use super::mesh::Mesh;
use super::outline::Outline;
use crate::base::geometry::Bounds;
use crate::base::geometry::distance::{
    Triangle, face_normal, nearest_on_segment, nearest_on_triangle, segment_box_distance_squared, segment_meets_box,
    segment_touches_triangle, segments_touch,
};

#[derive(Clone)]
pub enum ShapeKind {
    Box {
        half: DVec3,
    },
    /// A capsule along Y, or a sphere.
    Round {
        radius: f64,
        half_height: f64,
    },
    /// A surface, or a solid convex hull.
    Mesh(Mesh),
    Field(Arc<HeightField>),
    Outline {
        outline: Arc<Outline>,
        convex_radius: f64,
    },
}

/// A part of a shape near a point.
#[derive(Clone, Copy)]
pub struct Contact {
    /// From the surface to the point: negative inside a solid.
    pub distance: f64,
    /// The way out, of unit length.
    pub normal: DVec3,
}

impl Contact {
    /// `on_surface` is the way out when the point is at `nearest`.
    pub(super) fn between(point: DVec3, nearest: DVec3, on_surface: impl FnOnce() -> DVec3) -> Self {
        let distance = point.distance(nearest);
        Self { distance, normal: if distance > 1e-9 { (point - nearest) / distance } else { on_surface() } }
    }

    fn with_triangle(point: DVec3, triangle: &Triangle) -> Self {
        Self::between(point, nearest_on_triangle(point, triangle), || {
            // A point on a floor belongs on top of it.
            let normal = face_normal(triangle).map_or(DVec3::Y, DVec3::normalize);
            if (normal.y, normal.x, normal.z) < (0.0, 0.0, 0.0) { -normal } else { normal }
        })
    }

    fn nearer_by(self, radius: f64) -> Self {
        Self { distance: self.distance - radius, ..self }
    }
}

impl ShapeKind {
    /// An outline's bounds leave out its endless axis.
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Box { half } => Bounds::new(-*half, *half),
            &Self::Round { radius, half_height } => {
                let half = DVec3::Y * half_height + radius;
                Bounds::new(-half, half)
            }
            Self::Mesh(mesh) => mesh.bounds(),
            Self::Field(field) => field.bounds(),
            Self::Outline { outline, convex_radius } => outline.bounds(*convex_radius),
        }
    }

    /// A round one counts as a box.
    pub fn face_count(&self) -> usize {
        match self {
            Self::Box { .. } | Self::Round { .. } => 12,
            Self::Mesh(mesh) => mesh.triangle_count(),
            Self::Field(field) => 2 * field.cell_count(),
            Self::Outline { outline, .. } => 2 * outline.edge_count(),
        }
    }

    /// Whether it has an inside.
    pub fn is_solid(&self) -> bool {
        match self {
            Self::Box { .. } | Self::Round { .. } => true,
            Self::Mesh(mesh) => mesh.is_convex(),
            Self::Field(_) => false,
            Self::Outline { outline, convex_radius } => outline.solid || *convex_radius > 0.0,
        }
    }

    /// Whether the segment `middle ± half_delta` comes within `radius + skin` of the shape.
    #[inline]
    pub fn touches(&self, middle: DVec3, half_delta: DVec3, radius: f64, skin: f64) -> bool {
        let reach = radius + skin;
        match self {
            // For a line the skin has square corners, which spares the exact distance.
            Self::Box { half } => {
                segment_meets_box(middle, half_delta, *half + reach)
                    && (radius == 0.0 || segment_box_distance_squared(middle, half_delta, *half) <= reach * reach)
            }
            _ => self.touches_segment(middle - half_delta, middle + half_delta, reach),
        }
    }

    fn touches_segment(&self, a: DVec3, b: DVec3, reach: f64) -> bool {
        let touches = |triangle: &Triangle| segment_touches_triangle(a, b, triangle, reach);
        match self {
            Self::Box { half } => segment_box_distance_squared((a + b) * 0.5, (b - a) * 0.5, *half) <= reach * reach,
            &Self::Round { radius, half_height } => {
                segments_touch(a, b, DVec3::NEG_Y * half_height, DVec3::Y * half_height, reach + radius)
            }
            Self::Mesh(mesh) => mesh.any_along(a, b, reach, touches) || mesh.depth(a).is_some(),
            Self::Field(field) => field.any_along(a, b, reach, touches),
            Self::Outline { outline, convex_radius } => outline.touches(a, b, reach + convex_radius),
        }
    }

    /// Visits the parts nearer to `point` than `reach`: one for a convex shape, and one a triangle or edge otherwise.
    pub fn contacts(&self, point: DVec3, reach: f64, mut visit: impl FnMut(Contact)) {
        let mut offer = |contact: Contact| {
            if contact.distance < reach {
                visit(contact);
            }
        };
        match self {
            Self::Box { half } => offer(box_contact(point, *half)),
            &Self::Round { radius, half_height } => {
                let nearest = nearest_on_segment(point, DVec3::NEG_Y * half_height, DVec3::Y * half_height);
                offer(Contact::between(point, nearest, || DVec3::X).nearer_by(radius));
            }
            Self::Outline { outline, convex_radius } => {
                outline.contacts(point, reach + convex_radius, |contact| offer(contact.nearer_by(*convex_radius)));
            }
            Self::Mesh(mesh) => match mesh.depth(point) {
                Some(contact) => offer(contact),
                None => mesh.each_in(&Bounds::around(point, reach), |face| offer(Contact::with_triangle(point, face))),
            },
            Self::Field(field) => {
                field.each_in(&Bounds::around(point, reach), |face| offer(Contact::with_triangle(point, face)));
            }
        }
    }
}

fn box_contact(point: DVec3, half: DVec3) -> Contact {
    let beyond = point.abs() - half;
    if beyond.max_element() > 1e-9 {
        return Contact::between(point, point.clamp(-half, half), || DVec3::Y);
    }
    let axis = beyond.max_position();
    Contact { distance: beyond[axis], normal: DVec3::AXES[axis] * if point[axis] < 0.0 { -1.0 } else { 1.0 } }
}
