//! Point location by a stochastic visibility walk (Devillers, Pion and Teillaud, "Walking in a triangulation").

use glam::DVec2;

use super::{Edge, NavMesh};
use crate::base::geometry::flat::orient2d;

/// A point and the face that it lies in.
#[derive(Clone, Copy)]
pub struct MeshLocation {
    pub at: DVec2,
    /// An edge of the face: the one that the point lies on, if any.
    pub(super) edge: Edge,
    /// How many of the face's edges it lies on.
    pub edges_touched: u8,
}

impl MeshLocation {
    /// For a point that is strictly inside the face.
    pub fn within(face: usize, at: DVec2) -> Self {
        Self { at, edge: Edge::new(face, 0), edges_touched: 0 }
    }

    /// For a mesh that has faces only where it is free, but for its first.
    pub fn nowhere(at: DVec2) -> Self {
        Self { at, edge: Edge::WALL, edges_touched: 0 }
    }

    #[inline]
    pub fn face(&self) -> usize {
        self.edge.face()
    }
}

impl NavMesh {
    /// Walks from a face to a point, through walls too, and counts the steps. Faces must cover the way.
    #[inline]
    pub fn locate_from(&self, mut face: usize, at: DVec2) -> (MeshLocation, u32) {
        let mut steps = 0_u32;
        loop {
            let [a, b, c] = self.faces[face].points;
            let sides = [orient2d(a, b, at), orient2d(b, c, at), orient2d(c, a, at)];
            let mask = |test: fn(f64) -> bool| {
                u32::from(test(sides[0])) | u32::from(test(sides[1])) << 1 | u32::from(test(sides[2])) << 2
            };
            let exits = mask(|side| side < 0.0);
            if exits == 0 {
                let touched = mask(|side| side == 0.0);
                let edge = Edge::new(face, touched.trailing_zeros().min(2) as usize);
                return (MeshLocation { at, edge, edges_touched: touched.count_ones() as u8 }, steps);
            }
            // A fixed choice between two exits can circle for ever in a constrained triangulation, so vary it.
            steps = steps.wrapping_add(1);
            let takes_first = steps.wrapping_mul(steps).wrapping_mul(0x9e37_79b9) >> 31 == 0;
            let exit = if takes_first { exits.trailing_zeros() } else { exits.ilog2() };
            face = self.twin(Edge::new(face, exit as usize)).face();
        }
    }

    /// Whether it is in free space and not on its boundary.
    #[inline]
    pub fn is_free(&self, location: &MeshLocation) -> bool {
        self.faces[location.face()].is_free
            && (location.edges_touched == 0 || location.edges_touched == 1 && !self.twin(location.edge).is_wall())
    }

    /// The faces that hold a free location: one, or two when it lies between them.
    #[inline]
    pub fn faces_at(&self, location: &MeshLocation) -> impl Iterator<Item = usize> + use<> {
        [location.face(), self.twin(location.edge).face()].into_iter().take(1 + usize::from(location.edges_touched))
    }

    /// The edges round a free location, anticlockwise.
    #[inline]
    pub(super) fn edges_round(&self, location: &MeshLocation) -> impl Iterator<Item = Edge> + use<> {
        let (edge, twin, is_between) = (location.edge, self.twin(location.edge), location.edges_touched != 0);
        let edges = [edge.next(), edge.previous(), if is_between { twin.next() } else { edge }, twin.previous()];
        edges.into_iter().take(3 + usize::from(is_between))
    }
}
