//! Where a partial route ends: the place nearest a goal that a route leads to.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::WalkPlanner;
use super::locate::{Near, point_at};
use crate::build::tiled::mesh::Detour;
use crate::route::{Endpoint, Reach};
use crate::search::NearestReachable;

impl WalkPlanner<'_> {
    /// Also appends the waypoints that it reaches.
    pub(super) fn nearest(&mut self, start: &Endpoint, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        let (places, Self { surface, router, graph, scratch }) = ([self.graph.position(start), goal.xz()], &mut *self);
        let (probe, reached) = (&mut surface.probe, router.reachable(graph, scratch, start).1);
        waypoints.extend(reached.waypoints.iter().filter_map(|&corner| graph.mesh.corner(corner).waypoint()));
        let (limits, holds_scene) = probe.tiles.limits(probe.ground.blockers, places).unzip();
        let (has_frontier, is_provisional) = (reached.has_frontier, reached.is_provisional);
        let is_open = has_frontier && probe.meets_frontier(&Detour::ellipse(places, f64::MAX, limits));
        // The nearest that is known to be reached, and the nearest that may be.
        let (mut sure, mut possible) = (None::<Near>, None::<Near>);
        probe.tiles.each_face_near(goal, |face| {
            let limit = sure.map_or(f64::INFINITY, |sure| sure.cost);
            Near::each_of(probe, face, goal.xz(), limit, |mut near| {
                near.cost = DVec2::new(near.at.distance(goal.xz()), near.height.0 - goal.y).length();
                let is_best = |best: &Option<Near>| best.as_ref().is_none_or(|best| near.precedes(best));
                match is_best(&sure).then(|| router.reach(graph, scratch, face, || near.location(probe))) {
                    Some(Reach::Yes) => sure = Some(near),
                    Some(Reach::Unknown) if is_open && is_best(&possible) => possible = Some(near),
                    _ => {}
                }
            });
            sure.map_or(f64::INFINITY, |sure| sure.cost * sure.cost * (1.0 + 1e-6))
        });
        let possible = possible.filter(|possible| sure.as_ref().is_none_or(|sure| possible.precedes(sure)));
        let point = sure.map(|sure| point_at(probe, &sure.location(probe)));
        if let Some(best) = possible.or(sure) {
            let scene = probe.ground.blockers.space.tree().bounds();
            let rise = goal.y - goal.y.clamp(scene.low.y.into(), scene.high.y.into());
            let radius = (best.cost * best.cost - rise * rise).max(0.0).sqrt();
            let is_known = (!(is_open || is_provisional) || probe.require_ground(goal.xz(), radius, !is_open))
                && probe.require(best.at, 0.0);
            if is_known && possible.is_some() {
                self.explore([places[0], best.at]);
            }
        }
        let is_clipped = has_frontier && holds_scene == Some(false);
        NearestReachable { point, is_limit_reached: self.surface.probe.is_void || is_clipped }
    }
}
