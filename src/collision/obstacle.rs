//! A shape placed in the world.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};

use crate::base::error::{Error, Result};
use crate::base::geometry::{Bounds, to_f64};
use crate::base::limits::{MAX_COORDINATE, check_coordinates};
use crate::collision::shape::{Contact, PAINT_DEPTH, Part, Pose, ShapeKind};

/// How far polygons and chains reach along their normal: past every point of the world.
pub const ENDLESS: f64 = 4.0 * MAX_COORDINATE as f64;

/// One slot of the world. A compound has a slot for each part, and they share its id, pose, layer and switch.
pub struct Obstacle {
    pub shape: ShapeKind,
    pub placement: Placement,
    pub layer: u8,
    pub on: bool,
    /// With a tag it is an area, and blocks nothing.
    pub area: Option<u8>,
    /// In a side view it is ground from above, and is passed through from below and from the sides.
    pub is_one_way: bool,
    /// As in [`Part`].
    pub offset: Option<Arc<DAffine3>>,
    /// Its index among the parts of its shape.
    pub part: u32,
    /// The slot of the part after it.
    pub next_part: Option<u32>,
    /// No other obstacle has had it, nor this one before its last edit.
    pub revision: u64,
}

/// What follows from a shape's pose.
#[derive(Clone, Copy)]
pub struct Placement {
    pub origin: DVec3,
    pub axes: DMat3,
    /// The shape blocks this far beyond its surface. That outweighs the rounding of its pose to f32,
    /// and so closes seams.
    pub skin: f64,
    /// The skin is included.
    pub bounds: Bounds,
    /// That of the whole obstacle.
    pub pose: Pose,
}

impl Placement {
    pub fn new(shape: &ShapeKind, offset: Option<&DAffine3>, pose: Pose) -> Result<Self> {
        check_coordinates("position", &pose.position)?;
        let (mut origin, mut axes, local) = (to_f64(pose.position), pose.axes()?, shape.bounds());
        let mut magnitude = origin.abs().max_element();
        if let Some(offset) = offset {
            (origin, axes) = (origin + axes * offset.translation, axes * offset.matrix3);
            magnitude += offset.translation.abs().max_element();
        }
        let skin = 2e-4 + 4e-7 * magnitude + 1.5e-7 * f64::from(local.extent());
        let centre = origin + axes * local.centre();
        let mut half = match *shape {
            ShapeKind::Round { radius, half_height } => axes.y_axis.abs() * half_height + radius,
            _ => axes.abs() * local.half(),
        };
        if (centre.abs() + half).max_element() > f64::from(MAX_COORDINATE) + 0.1 {
            let cause = format!("puts part of the shape past the limit of {MAX_COORDINATE}");
            return Err(Error::past_limit("position", cause));
        }
        if let ShapeKind::Outline { outline, .. } = shape {
            half += (axes * outline.plane.normal()).abs() * ENDLESS;
        }
        half += 2.0 * skin;
        Ok(Self { origin, axes, skin, bounds: Bounds::new(centre - half, centre + half), pose })
    }

    #[inline]
    pub fn local_point(&self, point: DVec3) -> DVec3 {
        self.axes.mul_transpose_vec3(point - self.origin)
    }

    #[inline]
    pub fn world_point(&self, point: DVec3) -> DVec3 {
        self.origin + self.axes * point
    }

    /// Bounds in the world that hold all of the local `bounds`.
    pub fn world_bounds(&self, bounds: &Bounds) -> Bounds {
        let (centre, half) = (self.world_point(bounds.centre()), self.axes.abs() * bounds.half());
        Bounds::new(centre - half, centre + half)
    }

    /// Local bounds that hold all of the world's `bounds`.
    pub fn local_bounds(&self, bounds: &Bounds) -> Bounds {
        let (centre, half) = (self.local_point(bounds.centre()), self.axes.abs().mul_transpose_vec3(bounds.half()));
        Bounds::new(centre - half, centre + half)
    }
}

impl Obstacle {
    /// A first or only part.
    pub fn new(part: &Part, placement: Placement, layer: u8, on: bool) -> Self {
        Self {
            shape: part.kind.clone(),
            placement,
            layer,
            on,
            area: None,
            is_one_way: false,
            offset: part.offset.clone(),
            part: 0,
            next_part: None,
            revision: 0,
        }
    }

    /// Another part, or another shape, with this one's settings.
    pub fn with_part(&self, part: &Part, placement: Placement) -> Self {
        Self { area: self.area, is_one_way: self.is_one_way, ..Self::new(part, placement, self.layer, self.on) }
    }

    /// Holds all that it blocks, or as an area all that it tags.
    #[inline]
    pub fn reach(&self) -> Bounds {
        let is_paint = self.area.is_some() && matches!(self.shape, ShapeKind::Field(_));
        if is_paint { self.placement.bounds.grown(PAINT_DEPTH) } else { self.placement.bounds }
    }

    pub fn is_convex(&self) -> bool {
        self.shape.is_solid() && !matches!(self.shape, ShapeKind::Outline { .. })
    }

    /// Visits the parts of a segment that are inside it, as fractions of the way. They may overlap.
    #[inline]
    pub fn each_span(&self, ends: [DVec3; 2], visit: impl FnMut([f64; 2])) {
        self.shape.each_span(ends.map(|end| self.placement.local_point(end)), self.placement.skin, visit);
    }

    /// Its nearest part, if that is nearer to `point` than `reach`.
    pub fn nearest_contact(&self, point: DVec3, reach: f64) -> Option<Contact> {
        let (key, mut nearest) = (|contact: &Contact| (contact.distance, contact.normal.to_array()), None);
        self.contacts(point, reach, |contact| {
            nearest = nearest.filter(|old| key(old) <= key(&contact)).or(Some(contact))
        });
        nearest
    }

    /// Whether a sphere touches it on the way along `middle ± half_delta`.
    #[inline]
    pub fn touches(&self, middle: DVec3, half_delta: DVec3, radius: f64) -> bool {
        let placement = &self.placement;
        self.shape.touches(
            placement.local_point(middle),
            placement.axes.mul_transpose_vec3(half_delta),
            radius,
            placement.skin,
        )
    }

    pub fn touches_between(&self, a: DVec3, b: DVec3, radius: f64) -> bool {
        self.touches((a + b) * 0.5, (b - a) * 0.5, radius)
    }

    /// Visits the parts nearer to `point` than `reach`.
    pub fn contacts(&self, point: DVec3, reach: f64, mut visit: impl FnMut(Contact)) {
        self.shape.contacts(self.placement.local_point(point), reach, |contact| {
            visit(Contact { normal: self.placement.axes * contact.normal, ..contact });
        });
    }
}
