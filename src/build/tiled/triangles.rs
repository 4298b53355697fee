//! A layer of ground that does not overlap itself: its outlines, and their constrained Delaunay triangulation.

use std::sync::Arc;

use glam::{DVec2, I64Vec2, IVec2};
use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::config::FINE;
use super::edges;
use super::height_detail::HeightDetail;

/// What lies across an edge that cannot be crossed.
pub const WALL: u32 = u32::MAX;
/// What lies across an edge on a side of the frame, where the ground may go on.
pub const SEAM: u32 = u32::MAX - 1;

/// Closed, with the ground on its left. Its points count [`FINE`] places from a frame's origin.
pub type Ring = Vec<IVec2>;

/// The rectangle that a layer lies in.
#[derive(Clone, Copy)]
pub struct LayerFrame {
    /// A point of the grid, in [`FINE`] places from the world's origin.
    pub origin: I64Vec2,
    pub corners: [IVec2; 2],
}

impl LayerFrame {
    pub fn ring(&self) -> Ring {
        let [low, high] = self.corners;
        vec![low, high.with_y(low.y), high, low.with_y(high.y)]
    }

    fn sides(&self, point: IVec2) -> u32 {
        point.cmpeq(self.corners[0]).bitmask() | point.cmpeq(self.corners[1]).bitmask() << 2
    }
}

#[derive(Clone, Copy)]
pub struct Triangle {
    /// Anticlockwise.
    pub points: [IVec2; 3],
    /// For the edge from each: four times the triangle across plus the index of its side, [`WALL`] or [`SEAM`].
    pub twins: [u32; 3],
}

pub struct GroundLayer {
    pub frame: LayerFrame,
    pub rings: Vec<Ring>,
    pub triangles: Vec<Triangle>,
    pub detail: Arc<HeightDetail>,
    /// No ground is lower or higher.
    pub heights: [f32; 2],
}

impl GroundLayer {
    /// Ground from side to side.
    pub fn open(frame: LayerFrame, detail: HeightDetail) -> Self {
        let ring = frame.ring();
        let triangles = vec![
            Triangle { points: [ring[0], ring[1], ring[2]], twins: [SEAM, SEAM, 4] },
            Triangle { points: [ring[0], ring[2], ring[3]], twins: [2, SEAM, SEAM] },
        ];
        Self { frame, rings: vec![ring], triangles, heights: detail.range(), detail: detail.into() }
    }

    /// Whether it fills its frame, and that holds the place.
    pub fn is_open_at(&self, at: DVec2, cell_size: f64) -> bool {
        let [low, high] = self.frame.corners.map(|corner| place(self.frame.origin + corner.as_i64vec2(), cell_size));
        self.triangles.iter().all(|triangle| !triangle.twins.contains(&WALL))
            && at.cmpge(low).all()
            && at.cmple(high).all()
    }

    pub fn bytes(&self) -> usize {
        let rings: usize = self.rings.iter().map(|ring| size_of::<Ring>() + size_of_val(&ring[..])).sum();
        size_of::<Self>() + rings + size_of_val(&self.triangles[..]) + self.detail.bytes() + 64
    }
}

/// Where a point lies, in metres.
#[inline]
pub fn place(point: I64Vec2, cell_size: f64) -> DVec2 {
    (point.as_dvec2() + perturbation(point)) * (cell_size / f64::from(FINE))
}

/// A vertex ends each line of sight through it, and the corners of frames stand on open ground. So they are set aside by
/// a few micrometres, each in a way of its own, out of line with all else.
#[inline]
fn perturbation(point: I64Vec2) -> DVec2 {
    if (point.x | point.y) % i64::from(FINE) != 0 {
        return DVec2::ZERO;
    }
    let mix = |bits: u64| (bits ^ bits >> 29).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = mix(mix(point.x as u64) ^ point.y as u64);
    let part = |bits: u64| f64::from((bits as u16 >> 2) + (1 << 14)) / f64::from(1 << 19);
    DVec2::new(part(hash >> 48), 0.381_966 * part(hash >> 32))
}

/// Rings may touch. `None` if they cross.
pub fn triangulate(rings: &[Ring], frame: &LayerFrame) -> Option<Vec<Triangle>> {
    let count = rings.iter().map(Vec::len).sum();
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::with_capacity(count, 3 * count, 2 * count);
    let (mut points, mut handles) = (Vec::with_capacity(count), Vec::<FixedVertexHandle>::with_capacity(count));
    for &point in rings.iter().flatten() {
        let at = point.as_dvec2() + perturbation(frame.origin + point.as_i64vec2());
        handles.push(mesh.insert(Point2::new(at.x, at.y)).ok()?);
        points.resize(mesh.num_vertices(), point);
    }
    let (mut outline, mut rest) = (Vec::<FixedDirectedEdgeHandle>::with_capacity(count), &handles[..]);
    for ring in rings {
        for (&from, &to) in edges(rest.split_off(..ring.len())?) {
            match mesh.get_edge_from_neighbors(from, to).map(|edge| edge.fix()) {
                Some(edge) => outline.extend([edge].into_iter().inspect(|_| _ = mesh.add_constraint(from, to))),
                None => outline.extend(Some(mesh.try_add_constraint(from, to)).filter(|parts| !parts.is_empty())?),
            }
        }
    }
    // By face, its triangle. The ground is flood-filled from the left of the outline.
    let (mut indices, mut faces) = (vec![WALL; mesh.num_all_faces()], Vec::with_capacity(2 * count));
    let mut pending = outline.clone();
    while let Some(edge) = pending.pop() {
        let face = mesh.directed_edge(edge).face().as_inner()?;
        if indices[face.index()] == WALL {
            indices[face.index()] = faces.len() as u32;
            faces.push(face);
            let open = face.adjacent_edges().into_iter().filter(|side| !side.is_constraint_edge());
            pending.extend(open.map(|side| side.rev().fix()));
        }
    }
    if outline.iter().any(|&edge| indices[mesh.directed_edge(edge).rev().face().index()] != WALL) {
        return None;
    }
    let triangle = |face: &spade::handles::FaceHandle<_, _, _, _, _>| {
        let sides = face.adjacent_edges();
        let twins = sides.map(|side| match side.rev().face().as_inner().filter(|_| !side.is_constraint_edge()) {
            Some(other) => {
                let index = other.adjacent_edges().iter().position(|&edge| edge == side.rev());
                4 * indices[other.index()] + index.unwrap_or(0) as u32
            }
            None if frame.sides(points[side.from().index()]) & frame.sides(points[side.to().index()]) != 0 => SEAM,
            None => WALL,
        });
        Triangle { points: sides.map(|side| points[side.from().index()]), twins }
    };
    Some(faces.iter().map(triangle).collect())
}
