//! Waypoints as corners of the mesh, like the ends of Detour's off-mesh connections. They are no vertices: each is
//! listed in the face under it, where sweeps find it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Corner, Edge, MeshLocation, NavMesh};

#[derive(Default)]
pub(super) struct WaypointIndex {
    by_face: FxHashMap<u32, SmallVec<[(u32, MeshLocation); 1]>>,
    /// The corners of those whose face has been replaced.
    displaced: Vec<u32>,
}

impl NavMesh {
    /// Returns its corner. It need not be free.
    pub fn add_waypoint(&mut self, slot: u32, location: MeshLocation) -> u32 {
        let corner = self.add_corner(Corner::of_waypoint(location.at, slot));
        self.place_waypoint(corner, location);
        corner
    }

    pub fn remove_waypoint(&mut self, corner: u32) {
        let face = self.corner(corner).edge.face();
        if let Some(list) = self.waypoints.by_face.get_mut(&(face as u32)) {
            list.retain(|listed| listed.0 != corner);
            if list.is_empty() {
                self.displace_waypoints(face);
            }
        }
        self.remove_corner(corner);
    }

    /// Call it once the faces of an edit are all set.
    pub fn relocate_waypoints(&mut self, locate: impl Fn(&Self, &Corner) -> MeshLocation) {
        while let Some(corner) = self.waypoints.displaced.pop() {
            self.place_waypoint(corner, locate(self, self.corner(corner)));
        }
    }

    /// For a mesh whose waypoints are placed again by their owner: the slots of those whose face has been replaced.
    pub fn take_displaced_waypoints(&mut self) -> impl Iterator<Item = u32> {
        self.waypoints.displaced.drain(..).filter_map(|corner| self.corners[corner as usize].waypoint())
    }

    pub fn is_waypoint_at(&self, corner: u32, location: &MeshLocation) -> bool {
        let free_face = self.waypoint_location(corner).map(|own| own.face());
        self.corner(corner).at == location.at && free_face == self.is_free(location).then(|| location.face())
    }

    /// `None` if the waypoint is buried.
    pub fn waypoint_location(&self, corner: u32) -> Option<MeshLocation> {
        self.free_waypoints_in(self.corner(corner).edge.face()).find(|listed| listed.0 == corner).map(|listed| listed.1)
    }

    pub(super) fn free_waypoints_in(&self, face: usize) -> impl Iterator<Item = &(u32, MeshLocation)> {
        self.waypoints_in(face).iter().filter(|listed| self.is_free(&listed.1))
    }

    #[inline]
    pub(super) fn waypoints_in(&self, face: usize) -> &[(u32, MeshLocation)] {
        self.waypoints.by_face.get(&(face as u32)).map_or(&[], |list| list)
    }

    pub(super) fn displace_waypoints(&mut self, face: usize) {
        if std::mem::take(&mut self.faces[face].has_waypoints) {
            let list = self.waypoints.by_face.remove(&(face as u32)).into_iter().flatten();
            self.waypoints.displaced.extend(list.map(|listed| listed.0));
        }
    }

    fn place_waypoint(&mut self, corner: u32, location: MeshLocation) {
        if location.edge == Edge::WALL {
            return;
        }
        self.corners[corner as usize].edge = location.edge;
        self.faces[location.face()].has_waypoints = true;
        self.waypoints.by_face.entry(location.face() as u32).or_default().push((corner, location));
    }
}
