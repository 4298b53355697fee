//! Plans with the router, over a walker's mesh. The route is the shortest as seen from above, and is measured along the
//! ground.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::WalkSurface;
use super::locate::{Near, point_at};
use crate::build::tiled::height_detail::HeightDetail;
use crate::build::tiled::leap::Leap;
use crate::build::tiled::mesh::{Detour, GroundProbe};
use crate::navmesh::{LegCheck, OverlayView};
use crate::planner::priced::Surfaced;
use crate::planner::weighted::{Spot, Terrain, Turn};
use crate::planner::{End, PathBuilder, PathExtent, Surface};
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

    /// Fills the workspace's turns.
    #[inline]
    fn search(&mut self, start: &End, goal: &End) -> SearchResult<()> {
        let ends = self.endpoint(start, false).zip(self.endpoint(goal, true));
        let (from, to) = ends.filter(|_| !self.surface.probe.is_raised()).ok_or(NoRoute::Unreachable)?;
        let WalkSurface { probe, space, .. } = &mut self.surface;
        space.turns.clear();
        let visit = |hop: Hop| {
            space.turns.push(hop.into());
            true
        };
        match self.router.route(&self.graph, (self.scratch, probe), [&from, &to], visit) {
            Some(totals) => self.prove_cheapest([&from, &to], totals.cost),
            None => Err(self.explain_failure([&from, &to])),
        }
    }

    /// Lays the workspace's turns on the ground.
    #[inline]
    fn lay(&mut self, mut from: DVec3, goal: DVec3, path: &mut PathBuilder) {
        let links = self.graph.links;
        self.surface.space.corners.clear();
        for index in 0..=self.surface.space.turns.len() {
            let turn = self.surface.space.turns.get(index).copied();
            self.surface.space.points.clear();
            let (to, (length, cost)) = match turn {
                Some(Turn::Corner(corner)) => {
                    self.surface.space.corners.push(corner);
                    continue;
                }
                Some(Turn::Landing(to)) => (to, (from.distance(to), links.profile.leap_cost([from, to]))),
                Some(Turn::Waypoint(slot, link)) => {
                    let (to, factor) = (links.position(slot), links.waypoints[slot].factor.into());
                    (
                        to,
                        link.map_or_else(
                            || self.stretch([from, to], factor),
                            |link| (from.distance(to), links.link_cost(link)),
                        ),
                    )
                }
                Some(Turn::Bend(to)) => (to, self.stretch([from, to], 1.0)),
                None => (goal, self.stretch([from, goal], 1.0)),
            };
            self.surface.space.points.iter().for_each(|&point| path.push_bend(point));
            path.add(length, cost);
            match turn {
                Some(Turn::Waypoint(slot, link)) => path.push_waypoint(slot, link),
                Some(Turn::Landing(_)) => path.push_landing(to),
                Some(Turn::Bend(_)) if to != from => path.push_bend(to),
                _ => {}
            }
            from = to;
            self.surface.space.corners.clear();
        }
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

impl Surfaced for WalkPlanner<'_> {
    #[inline]
    fn surface(&mut self) -> &mut dyn Surface {
        &mut self.surface
    }
}

impl<'a> Terrain<'a> for WalkPlanner<'a> {
    #[inline]
    fn graph(&self) -> RouteGraph<'a> {
        self.graph
    }

    fn end(&mut self, end: &End, is_goal: bool) -> Option<(Endpoint, DVec3)> {
        let endpoint = self.endpoint(end, is_goal)?;
        Some((endpoint, self.surface.anchor(end.free).map_or(end.free, |anchor| anchor.point)))
    }

    #[inline]
    fn corner_point(&self, corner: u32) -> DVec3 {
        let (GroundProbe { tiles, ground, .. }, at) = (&self.surface.probe, self.graph.mesh.corner(corner).at);
        DVec3::new(at.x, tiles.exact_corner_height(*ground, corner), at.y)
    }

    fn require(&mut self, detour: &Detour) -> bool {
        let probe = &mut self.surface.afresh().probe;
        !probe.is_raised() && !probe.tiles.strays(probe.ground.blockers, detour) && probe.require_region(detour)
    }

    fn each_leap(&mut self, detour: &Detour, visit: &mut dyn FnMut(&Leap)) -> bool {
        self.surface.probe.each_leap(detour, visit)
    }

    fn is_level(&self, spot: &Spot) -> bool {
        matches!(self.surface.probe.tiles.detail(spot.location.face()), HeightDetail::Level { .. })
    }

    fn each_place_near(&mut self, point: DVec3, within: f64, visit: &mut dyn FnMut(Spot)) {
        let (probe, at, heights) = (&mut self.surface.probe, point.xz(), [point.y - within, point.y + within]);
        probe.require_decks([at - within, at + within], heights);
        probe.tiles.each_face_in([at - within, at + within], heights, |face, _| {
            Near::each_of(probe, face, at, within, |near| {
                let location = near.location(probe);
                visit(Spot { point: point_at(probe, &location), location });
            });
        });
    }

    fn follow(&mut self, [start, goal]: [DVec3; 2], turns: &[Turn], path: &mut PathBuilder) {
        turns.clone_into(&mut self.surface.space.turns);
        self.lay(start, goal, path);
    }

    fn lower_bound(&mut self, start: &End, to: DVec3) -> f64 {
        let (from, fringe) = (self.endpoint(start, false), self.surface.probe.ground.config.fringe());
        from.map_or(0.0, |from| {
            (self.router.lower_bound(&self.graph, self.scratch, &from, to.xz()) - 2.0 * fringe).max(0.0)
        })
    }

    fn route(&mut self, start: &End, goal: &End, _: PathExtent, path: &mut PathBuilder) -> SearchResult<()> {
        self.search(start, goal)?;
        self.lay(start.free, goal.free, path);
        Ok(())
    }

    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        let from = self.endpoint(start, false).filter(|_| !self.surface.probe.is_raised());
        from.map_or(NearestReachable::default(), |from| self.nearest(&from, goal, waypoints))
    }

    fn connects(&mut self, start: &End, goal: &End) -> Option<bool> {
        let (from, to) = self.endpoint(start, false).zip(self.endpoint(goal, true))?;
        let (tiles, Self { router, graph, scratch, .. }) = (self.surface.probe.tiles, self);
        match router.connects(graph, scratch, [&from, &to]) {
            true => tiles.loose_generation().is_none().then_some(true),
            false => router.is_enclosed(graph, scratch, [&from, &to]).then_some(false),
        }
    }
}
