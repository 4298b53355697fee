//! Shapes in their own frame, checked when they are made.

mod heightfield;
mod hull;
mod kind;
mod mesh;
mod outline;
mod painted;
mod parry;
mod pose;
mod revolution;
mod spans;

use std::fmt;
use std::sync::Arc;

use glam::DAffine3;
pub(crate) use heightfield::HeightField;
pub(crate) use kind::{Contact, ShapeKind};
pub(crate) use outline::Outline;
pub(crate) use painted::PAINT_DEPTH;
pub use pose::Pose;

use crate::base::error::{Error, Result};
use crate::base::geometry::to_f64;
use crate::base::limits::{MAX_COORDINATE, MAX_RADIUS, check_coordinates, check_size};
use crate::base::{Plane, Point};

/// The shape of an obstacle. Cloning is cheap and shares the data, among obstacles and among worlds.
#[derive(Clone)]
pub struct Shape(Parts);

#[derive(Clone)]
enum Parts {
    One(Part),
    Many(Arc<[Part]>),
}

#[derive(Clone)]
pub(crate) struct Part {
    pub kind: ShapeKind,
    /// The rigid motion from its own frame to the whole shape's, if they differ.
    pub offset: Option<Arc<DAffine3>>,
}

impl Shape {
    /// A solid box with these half extents, any of which may be 0.
    pub fn cuboid(half: Point) -> Result<Self> {
        half.iter().try_for_each(|&half| check_size("half", half, MAX_COORDINATE))?;
        Ok(Self::of(ShapeKind::Box { half: to_f64(half) }))
    }

    /// A solid sphere.
    pub fn sphere(radius: f32) -> Result<Self> {
        Self::capsule(radius, 0.0)
    }

    /// A solid capsule whose axis runs along Y from `-half_height` to `half_height`, caps not counted.
    pub fn capsule(radius: f32, half_height: f32) -> Result<Self> {
        check_size("radius", radius, MAX_COORDINATE)?;
        check_size("half_height", half_height, MAX_COORDINATE)?;
        Ok(Self::of(ShapeKind::Round { radius: radius.into(), half_height: half_height.into() }))
    }

    /// The solid convex hull of one or more points. It may be flat, or a line.
    pub fn convex(points: &[Point]) -> Result<Self> {
        Ok(Self::of(ShapeKind::Mesh(hull::convex_hull(points)?)))
    }

    /// A two-sided surface with no inside. Zero-area triangles are fine.
    pub fn mesh(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<Self> {
        Ok(Self::of(ShapeKind::Mesh(mesh::Mesh::checked(vertices, triangles)?)))
    }

    /// A two-sided surface from the origin to `size` in X and Z, as Unity lays out a Terrain.
    ///
    /// `heights` holds rows of `columns` samples along X, one after another along Z. Each cell's diagonal joins
    /// its lowest X and Z to its highest. `holes` is empty, or says for each cell, in the same order, whether
    /// it is left out.
    pub fn heightfield(size: [f32; 2], columns: usize, heights: &[f32], holes: &[bool]) -> Result<Self> {
        Ok(Self::of(ShapeKind::Field(Arc::new(HeightField::new(size, columns, heights, holes)?))))
    }

    /// Rings of three or more points, solid by the even-odd rule and endless along the plane's normal.
    pub fn polygon(plane: Plane, rings: &[impl AsRef<[[f32; 2]]>]) -> Result<Self> {
        Ok(Self::of(ShapeKind::Outline { outline: Arc::new(Outline::polygon(plane, rings)?), convex_radius: 0.0 }))
    }

    /// Edges through one or more points, with no inside and endless along the plane's normal.
    pub fn chain(plane: Plane, points: &[[f32; 2]], closed: bool) -> Result<Self> {
        Ok(Self::of(ShapeKind::Outline {
            outline: Arc::new(Outline::chain(plane, points, closed)?),
            convex_radius: 0.0,
        }))
    }

    /// A box, hull or mesh stretched along its own axes. A factor may be negative or 0.
    pub fn scaled(&self, scale: Point) -> Result<Self> {
        check_coordinates("scale", &scale)?;
        let kind = match self.plain() {
            Some(ShapeKind::Box { half }) => ShapeKind::Box { half: (*half * to_f64(scale)).abs() },
            Some(ShapeKind::Mesh(mesh)) => ShapeKind::Mesh(mesh.scaled(to_f64(scale))),
            _ => return Err(Error::invalid("scale", "applies to a box, a convex hull or a mesh only")),
        };
        if kind.bounds().extent() > MAX_COORDINATE + 0.1 {
            return Err(Error::past_limit(
                "scale",
                format!("makes the shape reach past the limit of {MAX_COORDINATE}"),
            ));
        }
        Ok(Self::of(kind))
    }

    /// A polygon or chain grown by `radius`. A chain of one point gives a circle, and one of two a 2D capsule.
    pub fn rounded(&self, radius: f32) -> Result<Self> {
        check_size("rounding", radius, MAX_RADIUS)?;
        match self.plain() {
            Some(ShapeKind::Outline { outline, .. }) => {
                Ok(Self::of(ShapeKind::Outline { outline: outline.clone(), convex_radius: radius.into() }))
            }
            _ => Err(Error::invalid("rounding", "applies to a polygon or a chain only")),
        }
    }

    fn of(kind: ShapeKind) -> Self {
        Self(Parts::One(Part { kind, offset: None }))
    }

    /// There is at least one.
    pub(crate) fn parts(&self) -> &[Part] {
        match &self.0 {
            Parts::One(part) => std::slice::from_ref(part),
            Parts::Many(parts) => parts,
        }
    }

    /// Its only part, if that is in the shape's own frame.
    fn plain(&self) -> Option<&ShapeKind> {
        match self.parts() {
            [Part { kind, offset: None }] => Some(kind),
            _ => None,
        }
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plain() {
            Some(kind) => formatter.debug_struct("Shape").field("bounds", &kind.bounds()).finish_non_exhaustive(),
            None => formatter.debug_struct("Shape").field("parts", &self.parts().len()).finish_non_exhaustive(),
        }
    }
}
