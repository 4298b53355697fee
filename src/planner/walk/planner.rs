//! Plans with the router, over a walker's mesh. The route is the shortest as seen from above, and is measured along the
//! ground.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::WalkSurface;
use crate::build::tiled::mesh::GroundProbe;
use crate::navmesh::{LegCheck, OverlayView};
use crate::planner::{End, PathBuilder, PathExtent, Planner, Surface};
use crate::route::{Endpoint, Hop, RouteGraph, Router, RouterScratch, UnseenObstacles};
use crate::search::{NearestReachable, NoRoute, SearchResult};

pub struct WalkPlanner<'a> {
    pub surface: WalkSurface<'a>,
    pub router: &'a Router,
    pub graph: RouteGraph<'a>,
    pub scratch: &'a mut RouterScratch,
}

impl UnseenObstacles for GroundProbe<'_> {
    #[inline]
    fn generation(&self, _: OverlayView) -> Option<u32> {
        self.tiles.loose_generation()
    }

    #[inline]
    fn check_leg(&mut self, _: OverlayView, from: DVec2, to: DVec2) -> LegCheck {
        if self.require_clear(from, to) { LegCheck::Clear } else { LegCheck::Missing }
    }
}

impl WalkPlanner<'_> {
    #[inline]
    pub(super) fn endpoint(&mut self, end: &End, is_goal: bool) -> Option<Endpoint> {
        let anchor = self.surface.afresh().anchor(end.free);
        self.graph.endpoint(anchor.map(|anchor| anchor.location), end.anchor, is_goal)
    }

    /// Fills the workspace's hops.
    #[inline]
    fn search(&mut self, start: &End, goal: &End) -> SearchResult<()> {
        let ends = self.endpoint(start, false).zip(self.endpoint(goal, true));
        let (from, to) = ends.filter(|_| !self.surface.probe.is_raised()).ok_or(NoRoute::Unreachable)?;
        let WalkSurface { probe, space, .. } = &mut self.surface;
        space.hops.clear();
        let visit = |hop| {
            space.hops.push(hop);
            true
        };
        match self.router.route(&self.graph, (self.scratch, probe), [&from, &to], visit) {
            Some(totals) => self.prove_cheapest([&from, &to], totals.cost),
            None => Err(self.explain_failure([&from, &to])),
        }
    }

    /// Lays the hops on the ground, and returns the cost.
    #[inline]
    fn lay(&mut self, start: DVec3, goal: DVec3, mut path: Option<&mut PathBuilder>) -> f64 {
        let (links, mut from, mut total) = (self.graph.links, start, 0.0);
        self.surface.space.corners.clear();
        for index in 0..=self.surface.space.hops.len() {
            let (waypoint, link) = match self.surface.space.hops.get(index) {
                Some(&Hop::Corner(corner, _)) => {
                    self.surface.space.corners.push(corner);
                    continue;
                }
                Some(&Hop::Waypoint(slot, link)) => (Some(slot), link),
                None => (None, None),
            };
            let to = waypoint.map_or(goal, |slot| links.position(slot));
            self.surface.space.points.clear();
            let (length, cost) = match link {
                Some(link) => (from.distance(to), links.link_cost(link)),
                None => self.stretch([from, to], waypoint.map_or(1.0, |slot| links.waypoints[slot].factor.into())),
            };
            if let Some(path) = &mut path {
                self.surface.space.points.iter().for_each(|&point| path.push_bend(point));
                path.add(length, cost);
                waypoint.into_iter().for_each(|slot| path.push_waypoint(slot, link));
            }
            (from, total) = (to, total + cost);
            self.surface.space.corners.clear();
        }
        total
    }

    /// The length and the cost of a way on foot. `factor` is on its last line of sight.
    #[inline]
    fn stretch(&mut self, ends @ [from, to]: [DVec3; 2], factor: f64) -> (f64, f64) {
        // A buried waypoint at an end of the route has no anchor, and no way to go.
        let Some(anchors) = self.surface.anchor(from).zip(self.surface.anchor(to)) else { return (0.0, 0.0) };
        let (length, last) = (self.surface.lay(ends, anchors.into()), self.surface.space.corners.last());
        let priced = last.map_or(length, |&corner| self.graph.mesh.corner(corner).at.distance(to.xz()).min(length));
        (length, length + (factor - 1.0) * priced)
    }
}

impl Planner for WalkPlanner<'_> {
    fn surface(&mut self) -> &mut dyn Surface {
        &mut self.surface
    }

    fn route(&mut self, start: &End, goal: &End, _: PathExtent, path: &mut PathBuilder) -> SearchResult<()> {
        self.search(start, goal)?;
        self.lay(start.free, goal.free, Some(path));
        Ok(())
    }

    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        let from = self.endpoint(start, false).filter(|_| !self.surface.probe.is_raised());
        from.map_or(NearestReachable::default(), |from| self.nearest(&from, goal, waypoints))
    }

    fn costs_within(&mut self, start: &End, max_cost: f64, visit: &mut dyn FnMut(u32, f64)) {
        let (Some(from), links) = (self.endpoint(start, false), self.graph.links) else { return };
        for (slot, _) in links.waypoints.usable() {
            let (goal, fringe) = (End::at_waypoint(&links, slot), self.surface.probe.ground.config.fringe());
            if self.router.lower_bound(&self.graph, self.scratch, &from, goal.free.xz()) <= max_cost + 2.0 * fringe
                && self.search(start, &goal).is_ok()
                && let cost = self.lay(start.free, goal.free, None)
                && cost <= max_cost
            {
                visit(slot, cost);
            }
        }
    }
}
