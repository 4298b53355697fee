//! The edges of the ground near a walker, for a crowd to lean on.

use glam::{DVec3, Vec3Swizzles};

use super::surface::WalkSurface;
use crate::planner::Barrier;

impl WalkSurface<'_> {
    /// As [`Surface::barriers_near`](crate::planner::Surface::barriers_near). Outside the mesh it cannot tell.
    pub(super) fn edges_near(&mut self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> f64 {
        let anchor = self.anchor(point).filter(|anchor| anchor.point == point);
        let Some(face) = anchor.map(|anchor| anchor.location.face()) else { return 0.0 };
        if self.probe.require_beside(face, point.xz(), reach) {
            let mesh = &self.probe.tiles.mesh;
            for &face in mesh.flood(face, point.xz(), reach, &mut self.space.flood) {
                for [from, to] in mesh.walls_of(face as usize).map(|wall| mesh.ends(wall)) {
                    visit(Barrier { from, to, margin: 0.0 });
                }
            }
        }
        reach
    }
}
