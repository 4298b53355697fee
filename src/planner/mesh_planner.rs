//! Plans with the router, over the navmesh of a plane.

use glam::{DVec2, DVec3};

use super::planar::PlanarSurface;
use super::priced::Surfaced;
use super::weighted::{Medium, Space, Spot, Terrain, Turn};
use super::{End, PathBuilder, PathExtent, Surface};
use crate::base::geometry::{flat, position_epsilon};
use crate::base::limits::MAX_COORDINATE;
use crate::build::planar::Demand;
use crate::build::section::BORDER;
use crate::build::tiled::mesh::Detour;
use crate::navmesh::Wall;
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

impl Surfaced for MeshPlanner<'_> {
    #[inline]
    fn surface(&mut self) -> &mut dyn Surface {
        &mut self.surface
    }
}

impl Medium for MeshPlanner<'_> {
    #[inline]
    fn space(&self) -> Space {
        let slab = self.surface.navmesh.slab();
        Space::Flat(slab.plane, slab.low)
    }

    fn spot(&self, point: DVec3) -> Option<Spot> {
        self.surface.probe.locate(self.surface.navmesh.flatten(point)).map(|location| Spot { point, location })
    }

    fn moved(&self, from: &Spot, to: DVec3) -> Option<Spot> {
        let (navmesh, at) = (self.surface.navmesh, self.surface.navmesh.flatten(to).as_vec2().as_dvec2());
        let location = self.spot(navmesh.lift(at)).filter(|_| at.abs().max_element() <= MAX_COORDINATE.into());
        location.filter(|to| self.sees(from, to))
    }

    fn sees(&self, from: &Spot, to: &Spot) -> bool {
        self.surface.probe.line_of_sight(&from.location, to.location.at)
    }
}

impl<'a> Terrain<'a> for MeshPlanner<'a> {
    #[inline]
    fn graph(&self) -> RouteGraph<'a> {
        self.graph
    }

    fn end(&mut self, end: &End, is_goal: bool) -> Option<(Endpoint, DVec3)> {
        self.endpoint(end, is_goal).map(|endpoint| (endpoint, end.free))
    }

    #[inline]
    fn corner_point(&self, corner: u32) -> DVec3 {
        self.surface.navmesh.lift(self.graph.mesh.corner(corner).at)
    }

    fn require(&mut self, detour: &Detour) -> bool {
        let [low, high] = detour.corners().map(|corner| corner.clamp(DVec2::splat(-BORDER), DVec2::splat(BORDER)));
        self.surface.probe.require_in_mesh(&flat::bounds(low, high), self.surface.demand);
        !self.surface.demand.is_raised()
    }

    fn each_place_near(&mut self, point: DVec3, within: f64, visit: &mut dyn FnMut(Spot)) {
        let (navmesh, at) = (self.surface.navmesh, self.surface.navmesh.flatten(point));
        self.spot(navmesh.lift(at)).into_iter().for_each(&mut *visit);
        self.surface.probe.each_wall_near(at, within * within, |&Wall { from, to }| {
            let (along, inset) = ((to - from).normalize_or_zero(), 2.0 * position_epsilon(point));
            let foot = flat::nearest_on_edge(from + along * inset, to - along * inset, at) + along.perp() * inset;
            self.spot(navmesh.lift(foot.as_vec2().as_dvec2())).into_iter().for_each(&mut *visit);
            within * within
        });
    }

    fn follow(&mut self, [mut from, goal]: [DVec3; 2], turns: &[Turn], path: &mut PathBuilder) {
        // Only areas lead here, and they price the route afterward.
        for &turn in turns {
            let to = match turn {
                Turn::Corner(corner) => self.corner_point(corner),
                Turn::Bend(at) | Turn::Landing(at) => at,
                Turn::Waypoint(slot, _) => self.graph.links.position(slot),
            };
            if let Turn::Waypoint(slot, link) = turn {
                path.push_waypoint(slot, link)
            } else {
                path.push_bend(to)
            }
            path.add(std::mem::replace(&mut from, to).distance(to), 0.0);
        }
        path.add(from.distance(goal), 0.0);
    }

    fn lower_bound(&mut self, start: &End, to: DVec3) -> f64 {
        let (from, to) = (self.endpoint(start, false), self.surface.navmesh.flatten(to));
        from.map_or(0.0, |from| self.router.lower_bound(&self.graph, self.scratch, &from, to))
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

    fn connects(&mut self, start: &End, goal: &End) -> Option<bool> {
        let (from, to) = self.endpoint(start, false).zip(self.endpoint(goal, true))?;
        // What the mesh lacks can only part them.
        Some(self.router.connects(&self.graph, self.scratch, [&from, &to]))
            .filter(|&is_joined| !is_joined || self.surface.navmesh.is_all_carved())
    }
}
