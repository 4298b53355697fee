//! Decides how much ground a walk needs. A route is the cheapest once no cheaper one could touch the frontier, and there
//! is none once an end is enclosed. Until then the mesh grows in ellipses round the two ends, each of twice the area.

use std::f64::consts::SQRT_2;

use glam::DVec2;

use super::WalkPlanner;
use crate::build::tiled::mesh::Detour;
use crate::route::Endpoint;
use crate::search::cost::metres;
use crate::search::{NoRoute, SearchResult};

/// The ground round each end grows too, in case that end is shut in. An ellipse has this many times its area.
const ELLIPSE_TO_DISC: f64 = 8.0;
/// More than the rounding of a route's cost, and than the bend in a seam.
const ROUNDING: f64 = 1e-3;

/// The radius of each disc, and the length of the longest way through the ellipse, unless that is too thin to matter.
fn growth([start, goal]: [DVec2; 2], tile_size: f64) -> impl Iterator<Item = (f64, Option<f64>)> {
    let focus_squared = 0.25 * start.distance_squared(goal);
    let radii = std::iter::successors(Some(0.25 * tile_size), |&radius| (radius < 1e6).then_some(radius * SQRT_2));
    radii.map(move |radius| {
        let axes = ELLIPSE_TO_DISC * radius * radius;
        let major = (0.5 * focus_squared + (0.25 * focus_squared * focus_squared + axes * axes).sqrt()).sqrt();
        (radius, (8.0 * axes >= tile_size * major).then_some(2.0 * major + ROUNDING))
    })
}

impl WalkPlanner<'_> {
    /// For a route of this cost. An error means that the query is to run again, or has come to its limit.
    #[inline]
    pub(super) fn prove_cheapest(&mut self, ends: [&Endpoint; 2], cost: f64) -> SearchResult<()> {
        let (probe, is_priced) = (&mut self.surface.probe, self.graph.links.waypoints.any_priced());
        if !(probe.tiles.has_frontier() || is_priced) {
            return Ok(());
        }
        let (places @ [start, goal], shortcuts) =
            (ends.map(|end| self.graph.position(end)), self.router.shortcuts(&self.graph));
        if shortcuts.is_empty() && !is_priced && cost <= start.distance(goal) {
            return Ok(());
        }
        let detour = &mut self.surface.space.detour;
        let least_rate = shortcuts.iter().fold(1.0, |least, shortcut| shortcut.approach_rate.min(least));
        detour.bound = ((cost + ROUNDING) / least_rate).min(f64::MAX);
        detour.limits = probe.tiles.limits(probe.ground.blockers, places).map(|limits| limits.0);
        detour.set_ends(places, shortcuts.iter().map(|way| (way.entry, way.exit, metres(way.cost))));
        if probe.meets_frontier(detour) {
            // This route may be far longer than the cheapest.
            let bounds = growth(places, probe.ground.config.tile_size()).filter_map(|step| step.1);
            let mut smaller =
                bounds.take_while(|&bound| bound < detour.bound).map(|bound| Detour { bound, ..detour.clone() });
            _ = smaller.all(|smaller| probe.require_detour(&smaller)) && probe.require_detour(detour);
            return Err(NoRoute::LimitReached);
        }
        // A priced line of sight may start at any corner, so there one more prop can make a route cheaper.
        (!is_priced || probe.require_props(detour)).then_some(()).ok_or(NoRoute::LimitReached)
    }

    /// For ends that the router has found no route between.
    pub(super) fn explain_failure(&mut self, ends: [&Endpoint; 2]) -> NoRoute {
        let probe = &self.surface.probe;
        if probe.is_void {
            NoRoute::LimitReached
        } else if !probe.tiles.has_frontier() || self.router.is_enclosed(&self.graph, self.scratch, ends) {
            NoRoute::Unreachable
        } else {
            self.explore(ends.map(|end| self.graph.position(end)))
        }
    }

    /// Demands more ground between two places that are not known to be joined or apart, if there is any.
    pub(super) fn explore(&mut self, places: [DVec2; 2]) -> NoRoute {
        let probe = &mut self.surface.probe;
        let (limits, holds_scene) = probe.tiles.limits(probe.ground.blockers, places).unzip();
        if !probe.meets_frontier(&Detour::ellipse(places, f64::MAX, limits)) {
            return if holds_scene == Some(false) { NoRoute::LimitReached } else { NoRoute::Unreachable };
        }
        for (radius, bound) in growth(places, probe.ground.config.tile_size()) {
            let discs = places.map(|centre| Detour::ellipse([centre; 2], 2.0 * radius, limits));
            let all = discs.into_iter().chain(bound.map(|bound| Detour::ellipse(places, bound, limits)));
            if all.filter(|detour| !probe.require_detour(detour)).count() > 0 {
                break;
            }
        }
        NoRoute::LimitReached
    }
}
