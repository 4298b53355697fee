//! One frame's move of a walker: over the ground, along walls and drops, and never through them.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::locate::{Anchor, Near, point_at};
use super::raycast::raycast;
use super::surface::WalkSurface;
use crate::base::geometry::flat::nearest_on_edge;
use crate::build::tiled::config::lift;
use crate::build::tiled::ground_query::SAMPLING;
use crate::navmesh::MeshLocation;

/// A move slides on for this many tiles at most, once it has met a wall.
const MAX_SLIDE: f64 = 2.0;

impl WalkSurface<'_> {
    /// From a settled point. The ground decides the height, so only the level part of the move counts.
    pub(super) fn move_along_surface(&mut self, from: DVec3, displacement: DVec3) -> DVec3 {
        let config = self.probe.ground.config;
        let displacement = displacement.with_y(0.0);
        if displacement == DVec3::ZERO {
            return from;
        }
        let Some(anchor) = self.anchor(from) else { return self.step_out(from, displacement) };
        let target = (from + displacement).xz();
        let location = self.slide_to(anchor.location, target);
        let reached = point_at(&self.probe, &location);
        if location.at == target {
            return reached;
        }
        // Outside the mesh, the walker goes where it asked if it has room there, or else keeps its
        // distance from it.
        let aside = from.xz() - anchor.location.at;
        let most = displacement.length() + config.tolerance(from);
        let outside =
            [target, location.at + aside].into_iter().filter_map(|at| self.step_outside(from, location, reached, at));
        let end = outside.chain([reached]).find(|point| point.with_y(from.y).distance(from) <= most).unwrap_or(from);
        // Far from the origin, rounding alone may swallow a short move.
        let asked = lift(target, from.y) - lift(from.xz(), from.y);
        let is_stuck = (end - from).dot(asked) < 0.5 * asked.length_squared();
        if !is_stuck {
            return end;
        }
        let past = self.step_past_sliver(from, location, reached, target);
        let routed = past.or_else(|| self.step_as_routed(from, anchor, target));
        let is_held = anchor.point != from && end.xz().distance(from.xz()) < 0.1 * asked.length();
        routed.or_else(|| is_held.then(|| self.glance_off(from, location, reached, target))?).unwrap_or(end)
    }

    /// Outside the mesh there is no edge to slide along, so the move is turned until it clears the wall itself.
    fn glance_off(&mut self, from: DVec3, location: MeshLocation, reached: DVec3, target: DVec2) -> Option<DVec3> {
        self.ground_near(location, reached, target)?;
        let turns = [0.25_f64, 0.5, 0.75, 0.95].into_iter().flat_map(|sine| [sine, -sine]);
        turns.map(|sine| DVec2::new((1.0 - sine * sine).sqrt(), sine)).find_map(|turn| {
            let at = from.xz() + turn.rotate(target - from.xz()) * turn.x;
            self.step_outside(from, location, reached, at)
        })
    }

    /// For a walker outside the mesh: a move along a way that a route would take, far from any wall of the mesh or
    /// toward its anchor.
    fn step_as_routed(&mut self, from: DVec3, anchor: Anchor, target: DVec2) -> Option<DVec3> {
        let (ground, config, run) = (self.probe.ground, self.probe.ground.config, from.xz().distance(target));
        (anchor.point != from && run <= config.fringe() + config.cell_size).then_some(())?;
        let reach = (config.step + run * config.gradient + 1e-3).min(0.9 * config.height);
        let point = self.set_on_floor(lift(target, ground.ground(lift(target, from.y), reach)?))?;
        let is_inward =
            nearest_on_edge(from.xz(), anchor.point.xz(), target).distance(target) <= config.tolerance(from);
        let is_routed = match self.anchor(point) {
            Some(own) => self.is_beside_mesh([from, point], [anchor, own]),
            // The ground rises or falls between two samples so that it brushes something. It must be led on from there.
            None => {
                is_inward && point.y != from.y && (point.y - from.y).abs() <= config.step && self.exit(point).is_some()
            }
        };
        is_routed.then_some(point)
    }

    /// A route outside the mesh is tried at samples, and between two there may be a sliver that has no anchor. No
    /// wall or drop is there, so the move ends just before or after it.
    fn step_past_sliver(
        &mut self,
        from: DVec3,
        location: MeshLocation,
        reached: DVec3,
        target: DVec2,
    ) -> Option<DVec3> {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        self.ground_near(location, reached, target).filter(|&point| !ground.is_crowded(point))?;
        let (heading, length) = (target - from.xz()).normalize_and_length();
        // Only a move that is too short to end before it is made longer, by under a fifth of a grid cell.
        let sample = SAMPLING * config.cell_size;
        let offsets = if length > 2.0 * sample { [-0.25, -0.5, -0.75, -1.0] } else { [-0.25, 0.25, -0.5, 0.375] };
        let mut offsets = offsets.into_iter().map(|t| t * sample).filter(|offset| -offset < 0.5 * length);
        offsets.find_map(|offset| self.step_outside(from, location, reached, target + heading * offset))
    }

    /// An obstacle has come too near, and a way out is the only move that is sure not to pass through it.
    fn step_out(&mut self, from: DVec3, displacement: DVec3) -> DVec3 {
        let (config, heading) = (self.probe.ground.config, displacement.xz().normalize_or_zero());
        let exits = self.exits(from);
        let is_asked_for = |exit: &&DVec3| (**exit - from).xz().normalize_or_zero().dot(heading) > 0.99;
        let Some(&exit) = exits.iter().find(is_asked_for).or(exits.first()) else { return from };
        let t = displacement.length() / from.xz().distance(exit.xz());
        // Over a pit there is nowhere to stop, nor on top of what it is leaving.
        let max_rise = config.step.max(config.gradient * displacement.length()) + config.tolerance(from);
        let stop = (t < 1.0).then(|| self.set_on_floor(from.lerp(exit.with_y(from.y), t))).flatten();
        stop.filter(|stop| (stop.y - from.y).abs() <= max_rise).unwrap_or(exit)
    }

    fn slide_to(&mut self, from: MeshLocation, target: DVec2) -> MeshLocation {
        let (config, hit) = (self.probe.ground.config, raycast(&mut self.probe, &from, target));
        let landed = hit.location(&self.probe);
        if let Some(landed) = landed.filter(|_| hit.traced.wall.is_none() || self.probe.is_void) {
            return landed;
        }
        let (landed, most, half_cell) =
            (landed.unwrap_or(from), MAX_SLIDE * config.tile_size(), 0.5 * config.cell_size);
        let (late, target) = (hit.at.move_towards(from.at, most), hit.at.move_towards(target, most));
        let late = (late != from.at)
            .then(|| raycast(&mut self.probe, &from, late).location(&self.probe))
            .flatten()
            .unwrap_or(from);
        let slid = self.nearest_in_circle(late, target);
        // A short move may round a corner, which its chord cuts by next to nothing. A longer one may only graze it.
        if from.at.distance(slid.at) <= (0.5 * config.clearance()).max(1.0) * config.cell_size {
            return slid;
        }
        let past = self.nearest_in_circle(landed, landed.at.move_towards(target, half_cell));
        let is_in_sight = |surface: &mut Self, end: MeshLocation| {
            [from, past].iter().any(|start| raycast(&mut surface.probe, start, end.at).traced.wall.is_none())
        };
        if is_in_sight(self, slid) {
            return slid;
        }
        // A move to the end of a wall may be rounded to just behind it.
        let short = self.nearest_in_circle(late, target.move_towards(from.at, half_cell));
        if is_in_sight(self, short) { short } else { past }
    }

    /// The place nearest `target` that can be reached without leaving the circle between it and `from`.
    fn nearest_in_circle(&mut self, from: MeshLocation, target: DVec2) -> MeshLocation {
        // A route leaves out a corner that is within the tolerance of its start.
        let margin = 2.0 * self.probe.ground.config.tolerance(lift(from.at, 0.0));
        let (centre, radius) = (from.at.midpoint(target), 0.5 * from.at.distance(target) + margin);
        if !self.probe.require_beside(from.face(), centre, radius) {
            return from;
        }
        let mut best: Option<Near> = None;
        for &face in self.probe.tiles.mesh.flood(from.face(), centre, radius, &mut self.space.flood) {
            Near::each_of(&self.probe, face as usize, target, 2.0 * radius, |mut near| {
                near.cost = near.at.distance_squared(target);
                if near.at.distance(centre) <= radius && best.as_ref().is_none_or(|best| near.precedes(best)) {
                    best = Some(near);
                }
            });
        }
        best.map_or(from, |best| best.location(&self.probe))
    }

    /// The ground at a place near `location`, whose own point is `reached`.
    fn ground_near(&mut self, location: MeshLocation, reached: DVec3, at: DVec2) -> Option<DVec3> {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        let run = Some(at.distance(location.at)).filter(|&run| run <= config.fringe())?;
        let reach = (config.step + run * config.gradient + 1e-3).min(0.9 * config.height);
        self.set_on_floor(lift(at, ground.ground(lift(at, reached.y), reach)?))
    }

    /// That ground, if the walker can stand there and come back.
    fn step_outside(&mut self, from: DVec3, location: MeshLocation, reached: DVec3, at: DVec2) -> Option<DVec3> {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        let point = self.ground_near(location, reached, at)?;
        let Anchor { location: own, .. } = self.anchor(point)?;
        let is_short = from.with_y(point.y).distance(point) <= config.fringe();
        // The anchor has judged the climb. Sampled from elsewhere it may be a little higher.
        let climb = ground.climb_between(if is_short { from } else { reached }, point);
        let is_open = climb.is_some_and(|climb| climb <= config.step + 2.0 * config.gradient * config.cell_size);
        (is_open && self.joins_nearby(&location, &own)).then_some(point)
    }
}
