//! What a point sees, found by spreading cones of sight outward through the triangles.
//!
//! Two points see each other when the open segment between them lies in free space or along one wall, and holds no
//! vertex. So of several corners in a line, each sees only its neighbours.

use glam::DVec2;
use spade::Triangulation;
use spade::handles::FixedDirectedEdgeHandle;

use super::corner::direction;
use super::{Corner, Edge, Mesh, Spot, Vertex, free_sector};
use crate::geometry::flat::turn;

/// How far a cone made from angles is widened, to be sure to hold them.
const ANGLE_MARGIN: u32 = 64;

/// The directions strictly between those toward two points, about to enter the triangle on the left of `edge`.
#[derive(Clone, Copy)]
pub struct Cone {
    edge: FixedDirectedEdgeHandle,
    pub right: DVec2,
    pub left: DVec2,
}

/// Hears what a sweep finds.
pub trait Viewer {
    fn vertex(&mut self, _vertex: &Vertex) {}

    /// The cone between `right` and `left` reaches into a face.
    fn face(&mut self, _face: usize, _right: DVec2, _left: DVec2) {}

    /// The cone between `right` and `left` ends at a wall.
    fn wall(&mut self, _wall: &Edge, _right: DVec2, _left: DVec2) {}
}

impl<F: FnMut(&Vertex)> Viewer for F {
    #[inline]
    fn vertex(&mut self, vertex: &Vertex) {
        self(vertex);
    }
}

impl<'a> Spot<'a> {
    /// The edges round the point, anticlockwise: one triangle's, or two triangles' when it lies between them.
    #[inline]
    fn surroundings(&self) -> impl Iterator<Item = Edge<'a>> {
        let (edge, twin) = (self.edge, self.edge.rev());
        let is_between = self.edges_touched != 0;
        [edge.next(), edge.prev(), if is_between { twin.next() } else { edge }, twin.prev()]
            .into_iter()
            .take(3 + usize::from(is_between))
    }

    /// Whether a free spot sees a point. It may be a corner if `is_corner`; otherwise it must be free too.
    pub fn sees(&self, point: DVec2, is_corner: bool) -> bool {
        let side = |vertex: DVec2| turn(self.at, point, vertex);
        // The line runs through a vertex, so the point must come first.
        let comes_by = |vertex: DVec2| {
            point.cmpge(self.at.min(vertex)).all()
                && point.cmple(self.at.max(vertex)).all()
                && (is_corner || point != vertex)
        };
        let mut exit = None;
        for edge in self.surroundings() {
            let (right, left) = (side(edge.from().data().at), side(edge.to().data().at));
            if right <= 0.0 && left > 0.0 {
                if right == 0.0 {
                    return comes_by(edge.from().data().at);
                }
                exit = Some(edge);
            }
        }
        let Some(mut edge) = exit else { return point == self.at };
        loop {
            let before_edge = turn(edge.from().data().at, edge.to().data().at, point);
            if edge.is_constraint_edge() || before_edge >= 0.0 {
                return before_edge > 0.0 || !edge.is_constraint_edge();
            }
            let entry = edge.rev();
            let apex = entry.prev().from().data().at;
            edge = match side(apex) {
                0.0 => return comes_by(apex),
                side if side > 0.0 => entry.next(),
                _ => entry.prev(),
            };
        }
    }
}

impl Mesh {
    /// All that a free spot sees.
    #[inline]
    pub fn sweep_from_spot(&self, spot: &Spot, cones: &mut Vec<Cone>, viewer: &mut impl Viewer) {
        for edge in spot.surroundings() {
            viewer.vertex(edge.from().data());
            cones.push(Cone { edge: edge.rev().fix(), right: edge.from().data().at, left: edge.to().data().at });
        }
        self.spread(spot.at, cones, viewer);
    }

    /// At least what a corner sees between two offsets on one side, or with `None` all that it sees.
    pub fn sweep_from_corner(
        &self,
        corner: &Corner,
        wedge: Option<(usize, [u32; 2])>,
        cones: &mut Vec<Cone>,
        viewer: &mut impl Viewer,
    ) {
        let at = corner.at;
        let bounds = wedge.map(|(side, [low, high])| {
            let rim = |offset: u32| at + direction(corner.angle_at(side, offset)) * 1024.0;
            let (near_wall, far) = (rim(low.wrapping_sub(ANGLE_MARGIN)), rim(high + ANGLE_MARGIN));
            if side == 0 { (near_wall, far) } else { (far, near_wall) }
        });
        let holds =
            |point| bounds.is_none_or(|(right, left)| turn(at, right, point) >= 0.0 && turn(at, point, left) > 0.0);
        let Some((mut edge, last)) = free_sector(self.triangles.vertex(corner.vertex).out_edges()) else { return };
        loop {
            let first = *edge.to().data();
            let holds_first = holds(first.at);
            if holds_first {
                viewer.vertex(&first);
            }
            if edge == last {
                return self.spread(at, cones, viewer);
            }
            let second = edge.next().to().data().at;
            let (right, left) = bounds.unwrap_or((first.at, second));
            if holds_first || turn(at, first.at, right) > 0.0 && turn(at, right, second) > 0.0 {
                let right = if holds_first { first.at } else { right };
                let left = if turn(at, second, left) >= 0.0 { second } else { left };
                viewer.face(edge.face().index(), right, left);
                cones.push(Cone { edge: edge.next().rev().fix(), right, left });
            }
            edge = edge.ccw();
        }
    }

    #[inline]
    fn spread(&self, origin: DVec2, cones: &mut Vec<Cone>, viewer: &mut impl Viewer) {
        while let Some(Cone { edge, mut right, left }) = cones.pop() {
            let mut edge = self.triangles.directed_edge(edge);
            while !edge.is_constraint_edge() {
                viewer.face(edge.face().index(), right, left);
                let (right_exit, left_exit) = (edge.next(), edge.prev());
                let apex = *left_exit.from().data();
                if turn(origin, left, apex.at) >= 0.0 {
                    edge = right_exit.rev();
                    continue;
                }
                if turn(origin, right, apex.at) > 0.0 {
                    viewer.vertex(&apex);
                    cones.push(Cone { edge: right_exit.rev().fix(), right, left: apex.at });
                    right = apex.at;
                }
                edge = left_exit.rev();
            }
            viewer.wall(&edge, right, left);
        }
    }
}
