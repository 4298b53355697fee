//! Finds the triangle under a point: a grid gives one nearby, and a short walk does the rest.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::DVec2;
use spade::Triangulation;
use spade::handles::FixedVertexHandle;

use super::{Edge, FRAME, Mesh, has_free_space_on_left};
use crate::geometry::flat::turn;

/// After a walk this long, the grid remembers where it ended.
const LONG_WALK: u32 = 12;

#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub at: DVec2,
    /// An edge of the triangle under the point: the one that it lies on, if any.
    pub edge: Edge<'a>,
    /// How many of the triangle's edges it lies on.
    pub edges_touched: u8,
}

impl Spot<'_> {
    /// Whether it is in free space and not on its boundary.
    #[inline]
    pub fn is_free(&self) -> bool {
        if self.edges_touched > 1 || self.edges_touched == 1 && self.edge.is_constraint_edge() {
            return false;
        }
        // Every vertex is on a wall, so turning round one soon meets a wall that tells.
        let mut edge = self.edge;
        while !edge.is_constraint_edge() {
            edge = edge.cw();
        }
        has_free_space_on_left(&edge)
    }

    pub fn face(&self) -> usize {
        self.edge.face().index()
    }
}

/// A vertex near each cell of a grid. Edits may leave one far off, which only costs a longer walk.
#[derive(Default)]
pub struct Hints {
    origin: DVec2,
    cells_per_metre: DVec2,
    side: usize,
    vertices: Vec<AtomicU32>,
}

impl Hints {
    pub fn new(mesh: &Mesh) -> Self {
        // A few far outliers, the frame's corners among them, must not stretch the grid.
        let span = |axis: usize| {
            let mut values: Vec<f64> = mesh.triangles.vertices().map(|vertex| vertex.data().at[axis]).collect();
            let outliers = (2 + values.len() / 100).min(values.len() / 2 - 1);
            [outliers, values.len() - 1 - outliers].map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1)
        };
        let ([left, right], [bottom, top]) = (span(0), span(1));
        let (origin, side) = (DVec2::new(left, bottom), mesh.face_count().isqrt() + 1);
        let cells_per_metre = side as f64 / (DVec2::new(right, top) - origin).max(DVec2::splat(0.01));
        let mut vertices: Vec<u32> = Vec::with_capacity(side * side);
        for cell in 0..side * side {
            let centre = origin + (DVec2::new((cell % side) as f64, (cell / side) as f64) + 0.5) / cells_per_metre;
            let neighbour =
                vertices.get(cell.wrapping_sub(if cell % side == 0 { side } else { 1 })).copied().unwrap_or(0);
            vertices.push(nearest_vertex(&mesh.walk(neighbour, centre.clamp_length_max(FRAME - 1.0)).0));
        }
        Self { origin, cells_per_metre, side, vertices: vertices.into_iter().map(AtomicU32::new).collect() }
    }

    pub fn is_outgrown(&self, face_count: usize) -> bool {
        face_count > 2 * self.vertices.len()
    }

    #[inline]
    fn cell(&self, point: DVec2) -> &AtomicU32 {
        let [column, row] = ((point - self.origin) * self.cells_per_metre)
            .to_array()
            .map(|cell| (cell as u32 as usize).min(self.side - 1));
        &self.vertices[row * self.side + column]
    }
}

impl Mesh {
    /// The point must lie inside the frame, as all do that are within the limits.
    #[inline]
    pub fn locate(&self, point: DVec2) -> Spot<'_> {
        let cell = self.hints.cell(point);
        let (spot, steps) = self.walk(cell.load(Relaxed), point);
        if steps > LONG_WALK {
            cell.store(nearest_vertex(&spot), Relaxed);
        }
        spot
    }

    #[inline]
    fn walk(&self, vertex: u32, at: DVec2) -> (Spot<'_>, u32) {
        let vertex = FixedVertexHandle::from_index((vertex as usize).min(self.triangles.num_vertices() - 1));
        let side = |edge: &Edge| turn(edge.from().data().at, edge.to().data().at, at);
        let mut edge = self.triangles.vertex(vertex).out_edge().expect("the frame leaves no vertex bare");
        let mut entry_side = side(&edge);
        if entry_side < 0.0 || edge.is_outer_edge() {
            (edge, entry_side) = (edge.rev(), -entry_side);
        }
        for steps in 0_u32.. {
            // A fixed order of exits can circle for ever in a constrained triangulation, so vary it.
            let (first, second) = if steps.wrapping_mul(steps).wrapping_mul(0x9e37_79b9) >> 31 == 0 {
                (edge.next(), edge.prev())
            } else {
                (edge.prev(), edge.next())
            };
            let first_side = side(&first);
            if first_side < 0.0 {
                (edge, entry_side) = (first.rev(), 1.0);
                continue;
            }
            let second_side = side(&second);
            if second_side < 0.0 {
                (edge, entry_side) = (second.rev(), 1.0);
                continue;
            }
            let edges_touched =
                u8::from(entry_side == 0.0) + u8::from(first_side == 0.0) + u8::from(second_side == 0.0);
            let edge = if first_side == 0.0 {
                first
            } else if second_side == 0.0 {
                second
            } else {
                edge
            };
            return (Spot { at, edge, edges_touched }, steps);
        }
        unreachable!("a walk ends long before its count does")
    }
}

fn nearest_vertex(spot: &Spot) -> u32 {
    let vertices = [spot.edge.from(), spot.edge.to(), spot.edge.next().to()];
    let distance = |index: usize| vertices[index].data().at.distance_squared(spot.at);
    vertices[(0..3).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0)].index() as u32
}

/// A point's place along the Z-order curve.
pub fn curve_position(point: DVec2) -> u64 {
    let spread = |value: f64| {
        let masks = [
            (16, 0x0000_ffff_0000_ffff),
            (8, 0x00ff_00ff_00ff_00ff),
            (4, 0x0f0f_0f0f_0f0f_0f0f),
            (2, 0x3333_3333_3333_3333),
            (1, 0x5555_5555_5555_5555),
        ];
        masks
            .iter()
            .fold(u64::from(((value + FRAME) * 64.0) as u32), |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(point.x) | spread(point.y) << 1
}
