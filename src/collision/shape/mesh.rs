//! Triangles under a tree, shared between obstacles of any scale.

use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::Contact;
use crate::base::Point;
use crate::base::bvh::{Bvh, Ray};
use crate::base::error::{Error, Result};
use crate::base::geometry::Bounds;
use crate::base::geometry::distance::{Triangle, face_normal};
use crate::base::limits::{MAX_MESH_VERTICES, check_coordinates, check_count};

/// Casts divide by the scale, so one below this is applied to a copy of the vertices instead.
const MIN_SHARED_SCALE: f64 = 1e-6;

#[derive(Clone)]
pub struct Mesh {
    data: Arc<Data>,
    scale: DVec3,
}

struct Data {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    tree: Bvh,
    bounds: Bounds,
    /// For a convex hull, the outward normal and the offset of each face. A flat hull has none.
    planes: Option<Vec<(DVec3, f64)>>,
}

impl Mesh {
    pub fn checked(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<Self> {
        check_count("vertices", vertices.len(), MAX_MESH_VERTICES)?;
        check_count("triangles", triangles.len(), MAX_MESH_VERTICES)?;
        check_coordinates("vertices", vertices.as_flattened())?;
        if triangles.is_empty() {
            return Err(Error::invalid("triangles", "must hold at least one triangle"));
        }
        if let Some(place) = triangles.as_flattened().iter().position(|&index| index as usize >= vertices.len()) {
            let (triangle, index, count) = (place / 3, triangles.as_flattened()[place], vertices.len());
            let cause = format!("has the index {index} in triangle {triangle}, but there are {count} vertices");
            return Err(Error::invalid("triangles", cause));
        }
        Ok(Self::new(vertices.iter().copied().map(Vec3::from).collect(), triangles.to_vec(), None))
    }

    fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>, planes: Option<Vec<(DVec3, f64)>>) -> Self {
        let bounds_of = |triangle: &[u32; 3]| Bounds::of_points(triangle.map(|index| vertices[index as usize]));
        let tree = Bvh::new((0..).zip(triangles.iter().map(bounds_of)));
        Self { data: Arc::new(Data { bounds: tree.bounds(), vertices, triangles, tree, planes }), scale: DVec3::ONE }
    }

    /// The surface of a convex hull. Unless it is flat, what it encloses is solid.
    pub(super) fn convex(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>, flat: bool) -> Self {
        let mut mesh = Self::new(vertices, triangles, Some(Vec::new()));
        if !flat {
            let centre = mesh.vertices().sum::<DVec3>() / mesh.data.vertices.len() as f64;
            let faces = (0..mesh.data.triangles.len() as u32).map(|index| mesh.triangle(index));
            let planes = faces.filter_map(|face| {
                let normal = face_normal(&face)?.normalize();
                let outward = normal * normal.dot(face[0] - centre).signum();
                Some((outward, mesh.support(outward, outward.dot(face[0]))))
            });
            let planes = Some(planes.collect());
            Arc::get_mut(&mut mesh.data).expect("a new mesh is not shared").planes = planes;
        }
        mesh
    }

    /// How far the mesh reaches along `direction`. A sliver's own plane may be tilted by rounding, and cut the hull.
    fn support(&self, direction: DVec3, at_least: f64) -> f64 {
        let mut reach = at_least;
        let score = |bounds: &Bounds| -(bounds.centre().dot(direction) + bounds.half().dot(direction.abs()));
        self.data.tree.best_first(-reach, score, |index| {
            reach = self.triangle(index).iter().fold(reach, |reach, vertex| reach.max(vertex.dot(direction)));
            -reach
        });
        reach
    }

    pub fn scaled(&self, scale: DVec3) -> Self {
        let mesh = Self { data: self.data.clone(), scale: self.scale * scale };
        if mesh.scale.abs().min_element() >= MIN_SHARED_SCALE {
            return mesh;
        }
        let vertices = mesh.vertices().map(|vertex| vertex.as_vec3()).collect();
        Self::new(vertices, self.data.triangles.clone(), self.is_convex().then(Vec::new))
    }

    pub fn is_convex(&self) -> bool {
        self.data.planes.is_some()
    }

    pub fn triangle_count(&self) -> usize {
        self.data.triangles.len()
    }

    pub fn bounds(&self) -> Bounds {
        let (a, b) = (self.data.bounds.low.as_dvec3() * self.scale, self.data.bounds.high.as_dvec3() * self.scale);
        Bounds::new(a.min(b), a.max(b))
    }

    pub fn vertices(&self) -> impl Iterator<Item = DVec3> {
        self.data.vertices.iter().map(|vertex| vertex.as_dvec3() * self.scale)
    }

    #[inline]
    fn triangle(&self, index: u32) -> Triangle {
        let [a, b, c] = self.data.triangles[index as usize];
        let vertex = |vertex: u32| self.data.vertices[vertex as usize].as_dvec3() * self.scale;
        [vertex(a), vertex(b), vertex(c)]
    }

    /// Whether `hit` holds for any triangle that may lie within `reach` of the segment.
    #[inline]
    pub fn any_along(&self, a: DVec3, b: DVec3, reach: f64, mut hit: impl FnMut(&Triangle) -> bool) -> bool {
        let inverse = self.scale.recip();
        let ray = Ray::new(a * inverse, b * inverse, inverse.abs() * reach);
        self.data.tree.any_along(&ray, |index| hit(&self.triangle(index)))
    }

    pub fn each_in(&self, bounds: &Bounds, mut visit: impl FnMut(&Triangle)) {
        self.any_in(bounds, |triangle| {
            visit(triangle);
            false
        });
    }

    /// Whether `hit` holds for any triangle whose bounds overlap `bounds`.
    pub fn any_in(&self, bounds: &Bounds, mut hit: impl FnMut(&Triangle) -> bool) -> bool {
        let (a, b) = (bounds.low.as_dvec3() / self.scale, bounds.high.as_dvec3() / self.scale);
        self.data.tree.any_in(&Bounds::new(a.min(b), a.max(b)), |index| hit(&self.triangle(index)))
    }

    /// The outward normal and the offset of each face of a convex hull. A flat one has none.
    pub fn planes(&self) -> impl Iterator<Item = (DVec3, f64)> {
        self.data.planes.iter().flatten().map(|&(normal, offset)| {
            let (stretched, length) = (normal / self.scale).normalize_and_length();
            (stretched, offset / length)
        })
    }

    /// The nearest face, if the point is inside a convex hull.
    pub fn depth(&self, point: DVec3) -> Option<Contact> {
        let planes = self.data.planes.as_ref()?;
        let unscaled = point / self.scale;
        if planes.iter().any(|(normal, offset)| normal.dot(unscaled) > *offset) {
            return None;
        }
        let contacts = planes.iter().map(|&(normal, offset)| {
            let (stretched, length) = (normal / self.scale).normalize_and_length();
            Contact { distance: (normal.dot(unscaled) - offset) / length, normal: stretched }
        });
        contacts.max_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
