//! What a point sees, by triangular expansion (Bungiu and others, 2014): cones of sight spread outward through the
//! triangles, and split at each vertex. It agrees with [`NavMesh::raycast`].

use glam::DVec2;

use super::corner::direction;
use super::{Corner, Edge, Face, MeshLocation, NavMesh};
use crate::base::NONE;
use crate::base::bvh::prefetch;
use crate::base::geometry::flat::{is_in_cone, orient2d};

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
pub trait SweepVisitor {
    /// For a face that holds the origin, and is seen whole, both points are the origin.
    fn face(&mut self, _face: usize, _right: DVec2, _left: DVec2) {}

    /// The wall's right end comes first.
    fn wall(&mut self, _wall: [DVec2; 2], _right: DVec2, _left: DVec2) {}

    /// Whether nothing is wanted that lies past an edge, which then counts as a wall. Only some are asked about.
    fn stops_at(&self, _edge: [DVec2; 2]) -> bool {
        false
    }
}

impl SweepVisitor for () {}

/// One thread's working memory for sweeps, and what the last one saw.
#[derive(Default)]
pub struct Sweeper {
    cones: Vec<Cone>,
    /// An edge that starts at each.
    vertices: Vec<Edge>,
    waypoints: Vec<(u32, DVec2)>,
}

impl Sweeper {
    /// Visits each corner that was seen, and its position.
    #[inline(always)]
    pub fn each_corner(&self, mesh: &NavMesh, mut visit: impl FnMut(u32, DVec2)) {
        // One loop, so that `visit` is inlined.
        for index in 0..self.vertices.len() + self.waypoints.len() {
            let (corner, at) = match self.vertices.get(index) {
                Some(&edge) => (mesh.face_corners[edge.face()][edge.index()], mesh.point(edge)),
                None => self.waypoints[index - self.vertices.len()],
            };
            if corner != NONE {
                visit(corner, at);
            }
        }
    }

    /// Sees at least what lies from one angle anticlockwise to another, under half a turn on. `None` is all round.
    pub fn sweep_from_location(
        &mut self,
        mesh: &NavMesh,
        origin: &MeshLocation,
        angles: Option<[u32; 2]>,
        visitor: &mut impl SweepVisitor,
    ) {
        self.clear();
        for face in mesh.faces_at(origin) {
            visitor.face(face, origin.at, origin.at);
            if mesh.face(face).has_waypoints {
                self.see_waypoints(mesh, face, None);
            }
        }
        let bounds = angles.map(|angles| widened(origin.at, angles));
        mesh.edges_round(origin).for_each(|edge| _ = self.open(mesh, origin.at, edge, bounds, visitor));
        self.spread(mesh, origin.at, visitor);
    }

    /// Sees at least what lies between two offsets on one side of a corner. `None` is its whole free sector.
    pub fn sweep_from_corner(
        &mut self,
        mesh: &NavMesh,
        index: u32,
        wedge: Option<(usize, [u32; 2])>,
        visitor: &mut impl SweepVisitor,
    ) {
        self.clear();
        let corner = mesh.corner(index);
        if corner.is_overlaid() {
            let angles = wedge.map(|(side, offsets)| [side, 1 - side].map(|end| corner.angle_at(side, offsets[end])));
            self.sweep_from_location(mesh, mesh.overlay.location(index), angles, visitor);
        } else if corner.waypoint().is_none() {
            self.sweep_from_vertex(mesh, corner, wedge, visitor);
        } else if let Some(origin) = mesh.waypoint_location(index) {
            let angles = wedge.map(|(_, offsets)| offsets).filter(|[low, high]| high - low < super::HALF_TURN / 2);
            self.sweep_from_location(mesh, &origin, angles, visitor);
        }
    }

    fn clear(&mut self) {
        self.vertices.clear();
        self.waypoints.clear();
    }

    #[inline]
    fn sweep_from_vertex(
        &mut self,
        mesh: &NavMesh,
        corner: &Corner,
        wedge: Option<(usize, [u32; 2])>,
        visitor: &mut impl SweepVisitor,
    ) {
        let bounds = wedge
            .map(|(side, offsets)| widened(corner.at, [side, 1 - side].map(|end| corner.angle_at(side, offsets[end]))));
        let mut spoke = corner.edge;
        loop {
            if let Some([right, left]) = self.open(mesh, corner.at, spoke.next(), bounds, visitor) {
                visitor.face(spoke.face(), right, left);
            }
            if mesh.face(spoke.face()).has_waypoints {
                self.see_waypoints(mesh, spoke.face(), None);
            }
            let last = spoke.previous();
            spoke = mesh.twin(last);
            if spoke.is_wall() {
                self.vertices.extend(holds(corner.at, bounds, mesh.point(last)).then_some(last));
                return self.spread(mesh, corner.at, visitor);
            }
        }
    }

    /// Starts a cone through an edge that the origin sees whole, as far as it is within the bounds. Returns the cone.
    #[inline(always)]
    fn open(
        &mut self,
        mesh: &NavMesh,
        origin: DVec2,
        exit: Edge,
        bounds: Option<[DVec2; 2]>,
        visitor: &mut impl SweepVisitor,
    ) -> Option<[DVec2; 2]> {
        let [first, second] = mesh.ends(exit);
        let [mut right, mut left] = bounds.unwrap_or([first, second]);
        if holds(origin, bounds, first) {
            self.vertices.push(exit);
            right = first;
        } else if orient2d(origin, first, right) <= 0.0 || orient2d(origin, right, second) <= 0.0 {
            return None;
        }
        if bounds.is_some() && orient2d(origin, second, left) >= 0.0 {
            left = second;
        }
        match mesh.twin(exit) {
            entry if entry.is_wall() => visitor.wall([first, second], right, left),
            entry => self.cones.push(Cone { entry, right, left }),
        }
        Some([right, left])
    }

    /// Those in a face that lie within a cone, given as its origin, right and left, or else all of them.
    #[inline(never)]
    fn see_waypoints(&mut self, mesh: &NavMesh, face: usize, cone: Option<[DVec2; 3]>) {
        for (corner, location) in mesh.waypoints_in(face) {
            if cone.is_none_or(|cone| is_in_cone(cone, location.at)) && mesh.is_free(location) {
                self.waypoints.push((*corner, location.at));
            }
        }
    }

    #[inline]
    fn spread(&mut self, mesh: &NavMesh, origin: DVec2, visitor: &mut impl SweepVisitor) {
        while let Some(Cone { mut entry, mut right, left }) = self.cones.pop() {
            loop {
                visitor.face(entry.face(), right, left);
                let (face, (far, right_exit)) = (mesh.face(entry.face()), Face::exits(entry));
                if face.has_waypoints {
                    self.see_waypoints(mesh, entry.face(), Some([origin, right, left]));
                }
                let (apex, mut exit) = (face.points[far], far);
                if orient2d(origin, left, apex) >= 0.0 {
                    exit = right_exit;
                } else if orient2d(origin, right, apex) > 0.0 {
                    self.vertices.push(Edge::new(entry.face(), far));
                    let beyond = face.twins[right_exit];
                    if beyond.is_wall() || visitor.stops_at([face.points[right_exit], apex]) {
                        visitor.wall([face.points[right_exit], apex], right, apex);
                    } else {
                        prefetch(mesh.face(beyond.face()));
                        self.cones.push(Cone { entry: beyond, right, left: apex });
                    }
                    right = apex;
                    let ends = [apex, face.points[Edge::new(0, far).next().index()]];
                    if visitor.stops_at(ends) {
                        visitor.wall(ends, right, left);
                        break;
                    }
                }
                if face.twins[exit].is_wall() {
                    visitor.wall(mesh.ends(Edge::new(entry.face(), exit)), right, left);
                    break;
                }
                entry = face.twins[exit];
            }
        }
    }
}

/// Two points whose directions from the origin hold the angles between them.
fn widened(origin: DVec2, [right, left]: [u32; 2]) -> [DVec2; 2] {
    [right.wrapping_sub(ANGLE_MARGIN), left.wrapping_add(ANGLE_MARGIN)].map(|angle| origin + direction(angle) * 1024.0)
}

#[inline(always)]
fn holds(origin: DVec2, bounds: Option<[DVec2; 2]>, point: DVec2) -> bool {
    bounds.is_none_or(|[right, left]| orient2d(origin, right, point) >= 0.0 && orient2d(origin, point, left) > 0.0)
}
