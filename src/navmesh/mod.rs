//! The navigation mesh: triangles, and the corners at which a route over them can turn.
//!
//! Triangles are joined only by their twin edges, and a place is a face and a point, so floors may overlap in plan.
//! Which triangles there are may depend on earlier edits. No answer does: all come from exact predicates on the walls.

mod components;
mod corner;
mod face;
mod fan;
mod locate;
mod overlay;
mod raycast;
mod sweep;
mod trace;
mod waypoints;

pub use components::Components;
pub use corner::{Corner, HALF_TURN, angle};
pub use face::{Edge, Face};
use glam::DVec2;
pub use locate::MeshLocation;
use overlay::Overlay;
pub use overlay::{LegCheck, OverlayChanges, OverlayPolygon, OverlayView};
use slab::Slab;
pub use sweep::{SweepVisitor, Sweeper};
pub use trace::{Flood, Traced};
use waypoints::WaypointIndex;

use crate::base::NONE;
use crate::base::geometry::Bounds;

/// A stretch of the boundary of free space, which lies on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub from: DVec2,
    pub to: DVec2,
}

/// What an edit did to a mesh.
#[derive(Default)]
pub struct MeshChanges {
    /// Those that came, went or changed their wedges.
    pub corners: Vec<u32>,
    /// Outside these, sight is as it was. They have the plane as XY.
    pub regions: Vec<Bounds>,
    pub overlay: OverlayChanges,
    /// Nothing is left of the old one, not even its waypoints.
    pub is_new_mesh: bool,
}

#[derive(Default)]
pub struct NavMesh {
    faces: Vec<Face>,
    /// By face and point, its corner or `NONE`. Kept apart, since only the points that a sweep sees need it.
    face_corners: Vec<[u32; 3]>,
    corners: Vec<Corner>,
    corners_in_use: Slab<()>,
    /// By corner, where floors may overlap.
    corner_heights: Vec<f32>,
    waypoints: WaypointIndex,
    pub overlay: Overlay,
    /// What a provisional face stands in for may lead on, to a part of the frontier that faces it.
    pub may_hide_ways: bool,
}

impl NavMesh {
    /// Makes sure of this many slots for faces.
    pub fn grow(&mut self, face_count: usize) {
        self.faces.resize(self.faces.len().max(face_count), Face::VACANT);
        self.face_corners.resize(self.faces.len(), [NONE; 3]);
    }

    /// Returns whether the face differs from the one that was there.
    pub fn set_face(&mut self, index: usize, face: Face, corners: [u32; 3]) -> bool {
        let old = Face { has_waypoints: false, ..self.faces[index] };
        let differs = old != face || self.face_corners[index] != corners;
        if differs {
            self.displace_waypoints(index);
            (self.faces[index], self.face_corners[index]) = (face, corners);
        }
        for edge in (0..3).map(|side| Edge::new(index, side)).filter(|edge| face.twins[edge.index()].is_wall()) {
            if let Some(corner) = self.corners.get_mut(corners[edge.index()] as usize)
                && face.is_free
                && corner.is_ahead(face.points[edge.next().index()])
            {
                corner.edge = edge;
            }
        }
        differs
    }

    /// The face beside its wall ahead must be set afterward.
    pub fn add_corner(&mut self, corner: Corner) -> u32 {
        let index = self.corners_in_use.insert(());
        self.corners.resize(self.corners.len().max(index + 1), corner);
        self.corners[index] = corner;
        index as u32
    }

    pub fn remove_corner(&mut self, index: u32) {
        self.corners_in_use.remove(index as usize);
    }

    /// One more than the highest face.
    pub fn face_slots(&self) -> usize {
        self.faces.len()
    }

    #[inline]
    pub fn face(&self, index: usize) -> &Face {
        &self.faces[index]
    }

    /// Where an edge starts.
    #[inline]
    fn point(&self, edge: Edge) -> DVec2 {
        self.faces[edge.face()].points[edge.index()]
    }

    #[inline]
    pub fn ends(&self, edge: Edge) -> [DVec2; 2] {
        [self.point(edge), self.point(edge.next())]
    }

    /// The same line as a side of the face beyond it.
    #[inline]
    pub fn twin(&self, edge: Edge) -> Edge {
        self.faces[edge.face()].twins[edge.index()]
    }

    /// One more than the highest corner.
    pub fn corner_slots(&self) -> usize {
        self.corners.len()
    }

    #[inline]
    pub fn corner(&self, index: u32) -> &Corner {
        &self.corners[index as usize]
    }

    /// The corner at the far end of a corner's wall ahead, or `NONE`.
    pub fn corner_ahead(&self, index: u32) -> u32 {
        let corner = self.corner(index);
        if !self.has_corner(index) || corner.is_overlaid() || corner.waypoint().is_some() {
            return NONE;
        }
        let ahead = self.face_corners[corner.edge.face()][corner.edge.next().index()];
        // Where obstacles just touch, that vertex's corner may be in another sector.
        if ahead != NONE && self.corner(ahead).is_behind(corner.at) { ahead } else { NONE }
    }

    pub fn has_corner(&self, index: u32) -> bool {
        self.corners_in_use.contains(index as usize)
    }

    pub fn corners(&self) -> impl Iterator<Item = (u32, &Corner)> {
        self.corners_in_use.iter().map(|(index, ())| (index as u32, &self.corners[index]))
    }

    /// What tells a corner from every other, whatever its index: its coordinates and its height.
    pub fn corner_key(&self, index: u32) -> ([f64; 2], f32) {
        (self.corner(index).at.to_array(), self.corner_height(index))
    }

    pub fn corner_height(&self, index: u32) -> f32 {
        self.corner_heights.get(index as usize).copied().unwrap_or(0.0)
    }
}
