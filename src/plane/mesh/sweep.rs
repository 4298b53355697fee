//! What a point sees, found by spreading cones of sight outward through the triangles.
//!
//! Two points see each other when the open segment between them lies in free space or along one wall, and holds no
//! vertex. So of several corners in a line, each sees only its neighbours.

use glam::DVec2;

use super::corner::direction;
use super::{Corner, Edge, Faces, Spot};
use crate::geometry::flat::turn;
use crate::tree::prefetch;

/// How far a cone made from angles is widened, to be sure to hold them.
const ANGLE_MARGIN: u32 = 64;

/// The directions strictly between those toward two points, about to enter a triangle through one of its edges.
#[derive(Clone, Copy)]
struct Cone {
    entry: Edge,
    right: DVec2,
    left: DVec2,
}

/// Hears where a sweep's cones go. Each cone lies between the directions toward `right` and `left`.
pub trait Viewer {
    fn face(&mut self, _face: usize, _right: DVec2, _left: DVec2) {}

    /// The wall's right end comes first.
    fn wall(&mut self, _wall: [DVec2; 2], _right: DVec2, _left: DVec2) {}
}

impl Viewer for () {}

impl Spot<'_> {
    /// The edges round the point, anticlockwise: one triangle's, or two triangles' when it lies between them.
    #[inline]
    fn surroundings(&self) -> impl Iterator<Item = Edge> + use<> {
        let (edge, twin, is_between) = (self.edge, self.faces.twin(self.edge), self.edges_touched != 0);
        let edges = [edge.next(), edge.previous(), if is_between { twin.next() } else { edge }, twin.previous()];
        edges.into_iter().take(3 + usize::from(is_between))
    }

    /// Whether a free spot sees a point. It may be a corner if `is_corner`; otherwise it must be free too.
    pub fn sees(&self, point: DVec2, is_corner: bool) -> bool {
        let (faces, side) = (self.faces, |vertex: DVec2| turn(self.at, point, vertex));
        // The line runs through a vertex, so the point must come first.
        let comes_by = |vertex: DVec2| {
            point.cmpge(self.at.min(vertex)).all()
                && point.cmple(self.at.max(vertex)).all()
                && (is_corner || point != vertex)
        };
        let is_exit = |edge: &Edge| side(faces.point(*edge)) <= 0.0 && side(faces.point(edge.next())) > 0.0;
        let Some(mut exit) = self.surroundings().find(is_exit) else { return point == self.at };
        if side(faces.point(exit)) == 0.0 {
            return comes_by(faces.point(exit));
        }
        loop {
            let ([right, left], entry) = (faces.ends(exit), faces.twin(exit));
            let before_exit = turn(right, left, point);
            if entry.is_wall() || before_exit >= 0.0 {
                return before_exit > 0.0 || !entry.is_wall();
            }
            let apex = faces.point(entry.previous());
            exit = match side(apex) {
                0.0 => return comes_by(apex),
                side if side > 0.0 => entry.next(),
                _ => entry.previous(),
            };
        }
    }
}

/// One thread's working memory for sweeps. Each sweep returns an edge that starts at each vertex seen.
#[derive(Default)]
pub struct Sweeper {
    cones: Vec<Cone>,
    seen: Vec<Edge>,
}

impl Sweeper {
    /// At least what a free spot sees from one angle anticlockwise to another, under half a turn on. `None` is all round.
    pub fn sweep_from_spot(&mut self, spot: &Spot, angles: Option<[u32; 2]>) -> &[Edge] {
        self.seen.clear();
        let bounds = angles.map(|angles| widened(spot.at, angles));
        spot.surroundings().for_each(|edge| _ = self.open(spot.faces, spot.at, edge, bounds, &mut ()));
        self.spread(spot.faces, spot.at, &mut ())
    }

    /// At least what a corner sees between two offsets on one side. `None` is its whole free sector.
    pub fn sweep_from_corner(
        &mut self,
        faces: &Faces,
        corner: &Corner,
        wedge: Option<(usize, [u32; 2])>,
        viewer: &mut impl Viewer,
    ) -> &[Edge] {
        self.seen.clear();
        let bounds = wedge
            .map(|(side, offsets)| widened(corner.at, [side, 1 - side].map(|end| corner.angle_at(side, offsets[end]))));
        let mut spoke = corner.ahead;
        loop {
            if let Some([right, left]) = self.open(faces, corner.at, spoke.next(), bounds, viewer) {
                viewer.face(spoke.face(), right, left);
            }
            let last = spoke.previous();
            spoke = faces.twin(last);
            if spoke.is_wall() {
                self.seen.extend(holds(corner.at, bounds, faces.point(last)).then_some(last));
                return self.spread(faces, corner.at, viewer);
            }
        }
    }

    /// Starts a cone through an edge that the origin sees whole, as far as it is within the bounds. Returns the cone.
    #[inline]
    fn open(
        &mut self,
        faces: &Faces,
        origin: DVec2,
        exit: Edge,
        bounds: Option<[DVec2; 2]>,
        viewer: &mut impl Viewer,
    ) -> Option<[DVec2; 2]> {
        let [first, second] = faces.ends(exit);
        let [mut right, mut left] = bounds.unwrap_or([first, second]);
        if holds(origin, bounds, first) {
            self.seen.push(exit);
            right = first;
        } else if turn(origin, first, right) <= 0.0 || turn(origin, right, second) <= 0.0 {
            return None;
        }
        if bounds.is_some() && turn(origin, second, left) >= 0.0 {
            left = second;
        }
        self.leave(faces, exit, right, left, viewer);
        Some([right, left])
    }

    #[inline]
    fn leave(&mut self, faces: &Faces, exit: Edge, right: DVec2, left: DVec2, viewer: &mut impl Viewer) {
        let entry = faces.twin(exit);
        if entry.is_wall() {
            viewer.wall(faces.ends(exit), right, left);
        } else {
            prefetch(faces.get(entry.face()));
            self.cones.push(Cone { entry, right, left });
        }
    }

    #[inline]
    fn spread(&mut self, faces: &Faces, origin: DVec2, viewer: &mut impl Viewer) -> &[Edge] {
        // Cones take turns, a triangle at a time, so that each one's next triangle has time to arrive from memory.
        let mut done = 0;
        while let Some(&Cone { entry, right, left }) = self.cones.get(done) {
            done += 1;
            viewer.face(entry.face(), right, left);
            let (right_exit, left_exit) = (entry.next(), entry.previous());
            let apex = faces.point(left_exit);
            let (past_right, short_of_left) = (turn(origin, right, apex) > 0.0, turn(origin, left, apex) < 0.0);
            if past_right & short_of_left {
                self.seen.push(left_exit);
                self.leave(faces, right_exit, right, apex, viewer);
                self.leave(faces, left_exit, apex, left, viewer);
            } else {
                self.leave(
                    faces,
                    std::hint::select_unpredictable(short_of_left, left_exit, right_exit),
                    right,
                    left,
                    viewer,
                );
            }
            if done >= 1024 && 2 * done > self.cones.len() {
                self.cones.drain(..std::mem::take(&mut done));
            }
        }
        self.cones.clear();
        &self.seen
    }
}

/// Two points whose directions from the origin hold the angles between them.
fn widened(origin: DVec2, [right, left]: [u32; 2]) -> [DVec2; 2] {
    [right.wrapping_sub(ANGLE_MARGIN), left.wrapping_add(ANGLE_MARGIN)].map(|angle| origin + direction(angle) * 1024.0)
}

#[inline]
fn holds(origin: DVec2, bounds: Option<[DVec2; 2]>, point: DVec2) -> bool {
    bounds.is_none_or(|[right, left]| turn(origin, right, point) >= 0.0 && turn(origin, point, left) > 0.0)
}
