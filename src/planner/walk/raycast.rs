//! Walks straight over the mesh.

use glam::DVec2;

use super::locate::beside;
use crate::base::geometry::flat::crossing;
use crate::build::tiled::mesh::GroundProbe;
use crate::navmesh::{Edge, MeshLocation, Traced};

/// Where a straight walk ended.
pub struct RaycastHit {
    pub traced: Traced,
    pub at: DVec2,
}

/// The probe is void afterward if the mesh could not tell.
#[inline]
pub fn raycast(probe: &mut GroundProbe, from: &MeshLocation, to: DVec2) -> RaycastHit {
    let mesh = &probe.tiles.mesh;
    let traced = mesh.trace(from.face(), [from.at, to], |_| {});
    let at = traced.wall.map_or(to, |wall| from.at.lerp(to, crossing(from.at, to, mesh.ends(wall))));
    if !probe.is_void
        && probe.require_clear(from.at, at)
        && traced.wall.is_some_and(|wall| mesh.twin(wall) == Edge::FRONTIER)
    {
        probe.demand_line(at, to);
    }
    RaycastHit { traced, at }
}

impl RaycastHit {
    /// A free location there, or next to it.
    pub fn location(&self, probe: &GroundProbe) -> Option<MeshLocation> {
        let (mesh, Traced { face, wall }) = (&probe.tiles.mesh, self.traced);
        let inside =
            wall.is_none().then(|| mesh.locate_in(face, self.at)).flatten().filter(|found| mesh.is_free(found));
        inside.or_else(|| Some(beside(probe, wall?, self.at)))
    }
}
