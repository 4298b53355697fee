//! The triangles round a vertex, for meshes that are put together from parts. A *spoke* is an edge that starts there.

use glam::DVec2;

use super::{Corner, Edge, NavMesh};
use crate::base::NONE;
use crate::base::geometry::flat::orient2d;

impl NavMesh {
    pub fn set_twin(&mut self, edge: Edge, twin: Edge) {
        self.faces[edge.face()].twins[edge.index()] = twin;
    }

    /// The corner at an edge's start, or `NONE`.
    #[inline]
    pub fn corner_at(&self, edge: Edge) -> u32 {
        self.face_corners[edge.face()][edge.index()]
    }

    /// Anticlockwise from this one, up to a wall or all the way round.
    #[inline]
    pub(super) fn spokes(&self, first: Edge) -> impl Iterator<Item = Edge> {
        let next =
            move |spoke: &Edge| Some(self.twin(spoke.previous())).filter(|next| !next.is_wall() && *next != first);
        std::iter::successors(Some(first), next)
    }

    /// The spoke that is the wall ahead. On open ground it is the same one.
    pub fn first_spoke(&self, spoke: Edge) -> Edge {
        let mut first = spoke;
        while !self.twin(first).is_wall() {
            first = self.twin(first).next();
            if first == spoke {
                break;
            }
        }
        first
    }

    /// For a first spoke, the corner that its vertex should be, if any.
    pub fn fan_corner(&self, first: Edge) -> Option<Corner> {
        let last = self.twin(first).is_wall().then(|| self.spokes(first).last())??;
        let ([at, ahead], behind): ([DVec2; 2], _) = (self.ends(first), self.point(last.previous()));
        (orient2d(at, ahead, behind) <= 0.0).then(|| Corner::new(at, ahead, behind))
    }

    /// `corner` may be `NONE`. Its `height` tells it from those over and under it.
    pub fn set_fan_corner(&mut self, first: Edge, corner: u32, height: f32) {
        let mut spoke = Some(first);
        while let Some(edge) = spoke {
            self.face_corners[edge.face()][edge.index()] = corner;
            spoke = Some(self.twin(edge.previous())).filter(|next| !next.is_wall() && *next != first);
        }
        if corner != NONE {
            self.corners[corner as usize].edge = first;
            self.corner_heights.resize(self.corners.len(), 0.0);
            self.corner_heights[corner as usize] = height;
        }
    }
}
