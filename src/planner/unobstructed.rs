//! For profiles without sight: no obstacle blocks an authored link, so none counts.

use glam::DVec3;

use super::{Boundary, Depenetration, Surface};
use crate::base::Plane;
use crate::search::{NoRoute, SearchResult};
use crate::waypoints::Sight;

#[derive(Clone, Copy)]
pub struct Unobstructed {
    /// The plane and its level, for planar motion.
    pub plane: Option<(Plane, f64)>,
    /// The profile has sight, but its navmesh could not be built. No move is then known to be safe.
    pub is_unknown: bool,
}

impl Sight for Unobstructed {
    fn line_of_sight(&mut self, _: DVec3, _: DVec3) -> bool {
        !self.is_unknown
    }

    fn legs_bend(&self) -> bool {
        true
    }

    fn leg(&mut self, _: DVec3, _: DVec3, _: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        Err(NoRoute::LimitReached)
    }
}

impl Surface for Unobstructed {
    fn project(&mut self, point: DVec3) -> Option<DVec3> {
        Some(self.plane.map_or(point, |(plane, level)| plane.lift(plane.flatten(point), level)))
    }

    fn depenetrate(&mut self, _: DVec3) -> Depenetration {
        Depenetration::Free
    }

    fn nearest_boundary(&mut self, _: DVec3, _: f64) -> Option<Boundary> {
        None
    }

    fn ray(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary> {
        let stop = Boundary { point: from, normal: (from - to).normalize_or(DVec3::Y), solid: None };
        self.project(to).filter(|_| !self.is_unknown).ok_or(stop)
    }

    fn first_obstacle(&mut self, _: DVec3, _: DVec3) -> Option<u32> {
        None
    }
}
