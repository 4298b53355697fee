//! A height field as an area. It holds what is near its surface, over the cells that are no holes, as paint does.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::HeightField;
use crate::base::geometry::Bounds;

/// How far over and under the surface it reaches.
pub const PAINT_DEPTH: f64 = 0.5;

impl HeightField {
    /// For a part of a segment that is within its bounds, cell by cell (Amanatides and Woo).
    pub(super) fn each_painted_span(
        &self,
        [a, b]: [DVec3; 2],
        [first, last]: [f64; 2],
        mut visit: impl FnMut([f64; 2]),
    ) {
        let (start, along) = (a.xz() / self.spacing(), (b - a).xz() / self.spacing());
        let (heading, mut t, mut entered) = (along.signum(), first, None);
        loop {
            let next_line = ((start + along * t) * heading + 1e-9).floor() + 1.0;
            let until = ((next_line - start * heading) / along.abs()).min_element().min(last);
            let (place, height) = (start + along * t.midpoint(until), a.lerp(b, t.midpoint(until)).y);
            if self.has_cell(place.floor().as_ivec2()) && (height - self.height_at(place)).abs() <= PAINT_DEPTH {
                entered = entered.or(Some(t));
            } else if let Some(entered) = entered.take() {
                visit([entered, t]);
            }
            if until >= last || until <= t {
                return entered.into_iter().for_each(|entered| visit([entered, last]));
            }
            t = until;
        }
    }

    /// Visits the straight runs between its cells and its holes, as `(x, z)`, that reach into the bounds.
    pub fn each_painted_edge(&self, bounds: &Bounds, mut visit: impl FnMut([DVec2; 2])) {
        if !bounds.overlaps(&self.bounds()) {
            return;
        }
        let within = bounds.intersection(self.bounds());
        let [first, last] = [within.low, within.high]
            .map(|at| (at.xz().as_dvec2() / self.spacing()).as_ivec2().clamp(IVec2::ZERO, self.cells()));
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            // Which side is painted, if just one is.
            let side = |cell: IVec2| i8::from(self.has_cell(cell)) - i8::from(self.has_cell(cell - across));
            for line in first.dot(across)..=last.dot(across) + 1 {
                let mut cell = across * line + along * first.dot(along);
                while side(cell) != 0 && side(cell - along) == side(cell) {
                    cell -= along;
                }
                while cell.dot(along) <= last.dot(along) {
                    let (from, own) = (cell, side(cell));
                    cell += along;
                    while own != 0 && side(cell) == own {
                        cell += along;
                    }
                    if own != 0 {
                        visit([from, cell].map(|end| end.as_dvec2() * self.spacing()));
                    }
                }
            }
        }
    }
}
