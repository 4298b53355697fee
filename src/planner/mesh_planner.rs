//! Plans with the router, over the navmesh of a plane.

use glam::DVec3;

use super::planar::PlanarSurface;
use super::{End, PathBuilder, PathExtent, Planner, Surface};
use crate::base::geometry::{flat, position_epsilon};
use crate::build::planar::Demand;
use crate::route::{Endpoint, Hop, RouteGraph, Router, RouterScratch};
use crate::search::{NearestReachable, NoRoute, SearchResult};

pub struct MeshPlanner<'a> {
    pub surface: PlanarSurface<'a>,
    pub router: &'a Router,
    pub graph: RouteGraph<'a>,
    pub scratch: &'a mut RouterScratch,
    /// The mesh's components have said that the next goal can be reached.
    pub trusts_components: bool,
}

impl MeshPlanner<'_> {
    /// A priced line of sight may start at any corner, so there one more obstacle can make a route cheaper.
    #[inline]
    fn require_all_if_priced(&mut self) {
        if self.graph.links.waypoints.any_priced() && !self.surface.navmesh.is_all_carved() {
            *self.surface.demand = Demand::everything();
        }
    }

    #[inline]
    fn endpoint(&mut self, end: &End, is_goal: bool) -> Option<Endpoint> {
        let location = self.surface.locate(end.free);
        if location.is_none() {
            // The mesh must know that a waypoint is buried, or a search would prefer its sight to its links.
            let at = self.surface.navmesh.flatten(end.free);
            self.surface.probe.require_in_mesh(&flat::bounds(at, at), self.surface.demand);
        }
        self.graph.endpoint(location, end.anchor, is_goal)
    }
}

impl Planner for MeshPlanner<'_> {
    fn surface(&mut self) -> &mut dyn Surface {
        &mut self.surface
    }

    fn route(&mut self, start: &End, goal: &End, extent: PathExtent, path: &mut PathBuilder) -> SearchResult<()> {
        self.require_all_if_priced();
        let ends = self.endpoint(start, false).zip(self.endpoint(goal, true));
        let (from, to) = ends.filter(|_| !self.surface.demand.is_raised()).ok_or(NoRoute::Unreachable)?;
        // Well clear of where the agent stands, however its start was snapped or moved.
        let (away, navmesh) = (0.01 + 32.0 * position_epsilon(start.free), self.surface.navmesh);
        let visit = |hop| {
            let at = match hop {
                Hop::Corner(_, false) => return true,
                Hop::Corner(corner, true) => {
                    let at = navmesh.lift(self.graph.mesh.corner(corner).at);
                    path.push_bend(at);
                    at
                }
                Hop::Waypoint(slot, link) => {
                    path.push_waypoint(slot, link);
                    self.graph.links.position(slot)
                }
            };
            extent == PathExtent::Whole || at.distance_squared(start.free) < away * away
        };
        let Some(totals) = self.router.route(&self.graph, (self.scratch, &mut self.surface), [&from, &to], visit)
        else {
            if self.trusts_components && !self.surface.demand.is_raised() {
                self.surface.probe.require_overlay_in_mesh(self.surface.demand);
            }
            return Err(NoRoute::Unreachable);
        };
        path.add(totals.length, totals.cost);
        Ok(())
    }

    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        let from = self.endpoint(start, false).filter(|_| !self.surface.demand.is_raised());
        let Some(from) = from else { return NearestReachable::default() };
        let (components, reached) = self.router.reachable(&self.graph, self.scratch, &from);
        self.trusts_components = true;
        waypoints.extend(reached.waypoints.iter().filter_map(|&corner| self.graph.mesh.corner(corner).waypoint()));
        NearestReachable {
            point: self.surface.nearest_on_walls(components, &reached.components, [start.free, goal]),
            is_limit_reached: false,
        }
    }

    fn costs_within(&mut self, start: &End, max_cost: f64, visit: &mut dyn FnMut(u32, f64)) {
        self.require_all_if_priced();
        let from = self.endpoint(start, false).filter(|_| !self.surface.demand.is_raised());
        let (Some(from), links) = (from, self.graph.links) else { return };
        for (slot, _) in links.waypoints.usable() {
            if self.router.lower_bound(
                &self.graph,
                self.scratch,
                &from,
                self.surface.navmesh.flatten(links.position(slot)),
            ) <= max_cost
                && let Some(to) = self.endpoint(&End::at_waypoint(&links, slot), true)
                && let Some(totals) =
                    self.router.route(&self.graph, (self.scratch, &mut self.surface), [&from, &to], |_| false)
                && totals.cost <= max_cost
            {
                visit(slot, totals.cost);
            }
        }
    }
}
