//! A walker's mesh as a weighted search moves over it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::WalkPlanner;
use super::locate::{is_beneath, point_at, spot};
use crate::planner::weighted::{Medium, Space, Spot};

impl Medium for WalkPlanner<'_> {
    #[inline]
    fn space(&self) -> Space {
        Space::Ground
    }

    fn floors(&self, at: DVec2, heights: [f64; 2]) -> SmallVec<[f64; 8]> {
        self.surface.probe.ground.surfaces(at, heights)
    }

    fn spot(&self, point: DVec3) -> Option<Spot> {
        spot(&self.surface.probe, point).map(|location| Spot { point, location })
    }

    fn moved(&self, from: &Spot, to: DVec3) -> Option<Spot> {
        let location = self.graph.mesh.location_in_sight(&from.location, to.xz().as_vec2().as_dvec2())?;
        let point = point_at(&self.surface.probe, &location);
        (!is_beneath(&self.surface.probe, &location, point)).then_some(Spot { point, location })
    }

    fn sees(&self, from: &Spot, to: &Spot) -> bool {
        self.graph.mesh.line_of_sight(&from.location, &to.location)
    }

    #[inline]
    fn effort(&self, length: f64) -> usize {
        (2.0 * length / self.surface.probe.ground.config.tile_size()) as usize
    }

    #[inline]
    fn relief(&mut self, from: &Spot, to: &Spot, points: &mut Vec<DVec3>) -> f64 {
        self.surface.space.corridor.relief(&self.surface.probe, &from.location, to.location.at, points);
        0.75 * self.surface.probe.ground.config.step
    }
}
