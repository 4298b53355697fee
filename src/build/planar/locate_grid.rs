//! Jump-and-walk point location: a grid gives a triangle near the point, and a short walk does the rest.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::DVec2;

use crate::build::section::BORDER;
use crate::navmesh::{MeshLocation, NavMesh};

/// After a walk this long, the grid remembers where it ended.
const LONG_WALK: u32 = 12;

/// A face in each cell of a grid. Edits may leave one far off, which only costs a longer walk.
#[derive(Default)]
pub struct LocateGrid {
    origin: DVec2,
    cells_per_metre: DVec2,
    side: usize,
    faces: Vec<AtomicU32>,
    /// A face that always exists, for a cell whose own is gone.
    fallback: usize,
}

impl LocateGrid {
    pub fn new(mesh: &NavMesh, fallback: usize) -> Self {
        // Far outliers, the frame's corners among them, must not stretch the grid.
        let span = |axis: usize| {
            let faces = (0..mesh.face_slots()).map(|face| mesh.face(face)).filter(|face| face.exists);
            let mut values: Vec<f64> =
                faces.map(|face| face.points[0][axis]).filter(|value| value.abs() < BORDER).collect();
            values.extend(values.is_empty().then_some(0.0));
            let outliers = values.len() / 200;
            [outliers, values.len() - 1 - outliers].map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1)
        };
        let ([left, right], [bottom, top]) = (span(0), span(1));
        let (origin, side) = (DVec2::new(left, bottom), mesh.face_slots().isqrt() + 1);
        let cells_per_metre = side as f64 / (DVec2::new(right, top) - origin).max(DVec2::splat(0.01));
        let mut faces: Vec<u32> = Vec::with_capacity(side * side);
        for cell in 0..side * side {
            let centre = origin + (DVec2::new((cell % side) as f64, (cell / side) as f64) + 0.5) / cells_per_metre;
            let neighbour = faces.get(cell.wrapping_sub(if cell % side == 0 { side } else { 1 }));
            faces.push(mesh.locate_from(neighbour.map_or(fallback, |&face| face as usize), centre).0.face() as u32);
        }
        Self { origin, cells_per_metre, side, faces: faces.into_iter().map(AtomicU32::new).collect(), fallback }
    }

    pub fn is_outgrown(&self, mesh: &NavMesh) -> bool {
        mesh.face_slots() > 2 * self.faces.len()
    }

    /// The point must lie inside the frame, as all do that are within the limits.
    #[inline]
    pub fn locate(&self, mesh: &NavMesh, point: DVec2) -> MeshLocation {
        let cell = ((point - self.origin) * self.cells_per_metre).to_array();
        let [column, row] = cell.map(|cell| (cell as u32 as usize).min(self.side - 1));
        let hint = &self.faces[row * self.side + column];
        let face = hint.load(Relaxed) as usize;
        let (location, steps) = mesh.locate_from(if mesh.face(face).exists { face } else { self.fallback }, point);
        if steps > LONG_WALK {
            hint.store(location.face() as u32, Relaxed);
        }
        location
    }
}
