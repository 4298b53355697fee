//! A plane's navmesh as a surface.

mod depenetration;
mod questions;

use glam::{DVec2, DVec3};

use super::{Barrier, Boundary, Clearing, Depenetration, Surface};
use crate::build::planar::{Demand, PlanarNavMesh, Probe};
use crate::collision::Blockers;
use crate::navmesh::{LegCheck, MeshLocation, OverlayView};
use crate::route::UnseenObstacles;
use crate::waypoints::Sight;

pub struct PlanarSurface<'a> {
    pub navmesh: &'a PlanarNavMesh,
    pub probe: Probe<'a>,
    /// Once it is raised, the query's answer will not be used.
    pub demand: &'a mut Demand,
    /// A query asks about its two ends again and again.
    recent: [Option<MeshLocation>; 2],
}

impl<'a> PlanarSurface<'a> {
    #[inline]
    pub fn new(navmesh: &'a PlanarNavMesh, blockers: Blockers<'a>, demand: &'a mut Demand) -> Self {
        Self { navmesh, probe: Probe { navmesh, blockers }, demand, recent: [None; 2] }
    }

    /// `None` unless the point is free.
    #[inline]
    pub fn locate(&mut self, point: DVec3) -> Option<MeshLocation> {
        let at = self.navmesh.flatten(point);
        if let Some(&location) = self.recent.iter().flatten().find(|location| location.at == at) {
            return Some(location);
        }
        self.probe.require(at, at, self.demand);
        self.recent = [Some(self.probe.locate(at)?), self.recent[0]];
        self.recent[0]
    }
}

impl UnseenObstacles for PlanarSurface<'_> {
    #[inline]
    fn generation(&self, view: OverlayView) -> Option<u32> {
        self.probe.unseen_generation(view)
    }

    #[inline]
    fn check_leg(&mut self, view: OverlayView, from: DVec2, to: DVec2) -> LegCheck {
        self.probe.check_leg(view, from, to, self.demand)
    }
}

impl Sight for PlanarSurface<'_> {
    fn line_of_sight(&mut self, a: DVec3, b: DVec3) -> bool {
        let to = self.navmesh.flatten(b);
        self.probe.require(self.navmesh.flatten(a), to, self.demand);
        self.locate(a).is_some_and(|from| self.probe.line_of_sight(&from, to))
    }
}

impl Surface for PlanarSurface<'_> {
    fn is_void(&mut self) -> bool {
        self.demand.is_raised()
    }

    fn is_free(&mut self, point: DVec3) -> bool {
        self.locate(point).is_some()
    }

    fn project(&mut self, point: DVec3) -> Option<DVec3> {
        Some(self.navmesh.lift(self.navmesh.flatten(point)))
    }

    fn depenetrate(&mut self, point: DVec3) -> Depenetration {
        if self.locate(point).is_some() { Depenetration::Free } else { self.nearest_free(self.navmesh.flatten(point)) }
    }

    fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32> {
        let (probe, from, to) = (self.probe, self.navmesh.flatten(from), self.navmesh.flatten(to));
        probe.require(from, to, self.demand);
        let mut first = probe.filled_by(from).map(|slot| (0.0, 0, slot));
        probe.any_core_along(from, to, |core| {
            if let Some(t) = core.first_touch(from, to, self.navmesh.radius() + core.skin) {
                let hit = (t, probe.blockers.space.obstacles().id(core.obstacle), core.obstacle);
                first = first.filter(|first| *first < hit).or(Some(hit));
            }
            false
        });
        first.map(|first| first.2)
    }

    fn nearest_boundary(&mut self, point: DVec3, within: f64) -> Option<Boundary> {
        self.nearest_wall(self.navmesh.flatten(point), within)
    }

    fn ray(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary> {
        self.head_for(from, self.navmesh.flatten(to))
    }

    /// The edges of the true shapes, which are far fewer than the walls round their rounded corners.
    fn barriers_near(&mut self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> Clearing {
        let (at, radius) = (self.navmesh.flatten(point), self.navmesh.radius());
        self.probe.require(at - reach, at + reach, self.demand);
        self.probe.each_core_in(at - reach, at + reach, |core| {
            let margin = radius + core.convex_radius + 0.5 * core.skin;
            core.edges().for_each(|(from, to)| visit(Barrier { from, to, margin }));
        });
        Clearing { reach, ground: None }
    }

    /// A route runs on the outline itself, where rounding puts an agent now in and now out. So a move is held to the
    /// true margin, which lies most of a skin farther in.
    fn can_slide(&mut self, from: DVec3, to: DVec3) -> bool {
        let (radius, a, b) = (self.navmesh.radius(), self.navmesh.flatten(from), self.navmesh.flatten(to));
        self.line_of_sight(from, to)
            || !self.probe.any_core_along(a, b, |core| core.touches(a, b, radius + 0.25 * core.skin))
                && self.probe.filled_by(a).is_none()
    }
}
