//! Lays a route seen from above on the ground, with a point wherever the ground would leave a straight leg by
//! over a step.

use glam::{DVec2, DVec3};

use super::locate::Anchor;
use crate::base::NONE;
use crate::base::geometry::flat::{crossing, nearest_on_edge};
use crate::build::tiled::config::{FINE, lift};
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::height_detail::{EXACT, HeightDetail, HeightSample};
use crate::build::tiled::mesh::GroundProbe;
use crate::navmesh::{Edge, MeshLocation};

/// One thread's working memory.
#[derive(Default)]
pub struct Corridor {
    /// The ground under the leg in hand.
    samples: Vec<HeightSample>,
    /// Points that are still to be reached, each with its place among the levels. The nearest is last.
    ahead: Vec<(usize, HeightSample)>,
}

/// How far along a line it crosses a seam, whichever part of that the edge is.
fn seam_crossing([from, to]: [DVec2; 2], [a, b]: [DVec2; 2], cell_size: f64) -> f64 {
    let axis = usize::from((b.x - a.x).abs() > (b.y - a.y).abs());
    let (line, pace) = ((a[axis] / cell_size).round() * cell_size, to[axis] - from[axis]);
    if pace.abs() > cell_size { (line - from[axis]) / pace } else { crossing(from, to, [a, b]) }
}

/// The exact height under a sample of a leg.
fn refine(ground: GroundQuery, at: DVec2, sample: HeightSample) -> HeightSample {
    let height =
        if sample.error < EXACT { sample.height } else { ground.refine(lift(at, sample.height), sample.error) };
    HeightSample { height, ..sample }
}

impl Corridor {
    /// Appends the points between two anchors, for a route that turns at these corners.
    pub fn lay(&mut self, probe: &GroundProbe, [start, end]: [&Anchor; 2], corners: &[u32], points: &mut Vec<DVec3>) {
        let (tiles, config) = (probe.tiles, probe.ground.config);
        let place = |index: usize| corners.get(index).map_or(end.location.at, |&corner| tiles.mesh.corner(corner).at);
        let (rounding, tolerance) = (1.5 * config.cell_size / f64::from(FINE), config.tolerance(start.point));
        let (mut from, mut first) = ((start.location.at, start.point.y), 0);
        for last in 0..=corners.len() {
            let at = place(last);
            // A wall has a vertex wherever it leaves a tile.
            if last < corners.len()
                && nearest_on_edge(from.0, place(last + 1), at).distance_squared(at) <= rounding * rounding
            {
                continue;
            }
            let to =
                (at, corners.get(last).map_or(end.point.y, |&corner| tiles.exact_corner_height(probe.ground, corner)));
            let origins =
                (first..=last).map(|index| (index.checked_sub(1).map_or(NONE, |before| corners[before]), place(index)));
            let is_level = self.sample(probe, start.location.face(), [from.0, at], origins);
            if !is_level || config.longest_leg < f64::INFINITY {
                self.follow_ground(probe.ground, from, to, points);
            }
            // An agent that has just reached a corner must not be sent to it again.
            let is_apart = |end: &&Anchor| {
                end.location.at.distance_squared(at) > tolerance * tolerance
                    || (end.point.y - to.1).abs() > 0.5 * config.height
            };
            if last < corners.len() && [start, end].iter().all(is_apart) {
                points.push(lift(at, to.1));
            }
            (from, first) = (to, last + 1);
        }
    }

    /// Appends the ground between the ends of a line of sight, as the height detail has it.
    #[inline]
    pub fn relief(&mut self, probe: &GroundProbe, from: &MeshLocation, to: DVec2, points: &mut Vec<DVec3>) {
        self.sample(probe, from.face(), [from.at, to], [(NONE, to)].into_iter());
        // Two planes that meet may differ a little there, and that is no climb.
        for same_place in
            self.samples.chunk_by(|a, b| a.t == b.t).filter(|samples| samples[0].t > 0.0 && samples[0].t < 1.0)
        {
            let (at, last) = (from.at.lerp(to, same_place[0].t), same_place[same_place.len() - 1]);
            points.push(DVec3::new(at.x, 0.5 * (same_place[0].height + last.height), at.y));
        }
    }

    /// Lists the ground under a leg, and returns whether that is all at one height. `parts` are the leg's lines of sight,
    /// each as the corner that it leaves and where it ends. `NONE` is the leg's own start, in `face`.
    #[inline]
    fn sample(
        &mut self,
        probe: &GroundProbe,
        face: usize,
        leg @ [from, to]: [DVec2; 2],
        parts: impl Iterator<Item = (u32, DVec2)>,
    ) -> bool {
        let (tiles, mesh, cell_size) = (probe.tiles, &probe.tiles.mesh, probe.ground.config.cell_size);
        let (mut layer, mut detail, mut done) = ([NONE; 2], None::<&HeightDetail>, 0.0);
        self.samples.clear();
        for (corner, end) in parts {
            let origin = if corner == NONE { from } else { mesh.corner(corner).at };
            let mut is_first = true;
            let mut enter = |edge: Edge| {
                if let Some(new) = tiles.visit_layer(edge.face(), layer) {
                    let next = tiles.detail(edge.face());
                    if let Some(last) = detail.filter(|last| !last.goes_on_in(next)) {
                        let t = match is_first {
                            true => origin.distance(from) / to.distance(from),
                            false => seam_crossing(leg, mesh.ends(edge), cell_size),
                        };
                        let span = (done, t.min(1.0).max(done));
                        last.section(from, to, span, &mut self.samples);
                        (detail, done) = (Some(next), span.1);
                    }
                    (layer, detail) = (new, detail.or(Some(next)));
                }
                is_first = false;
            };
            if corner == NONE {
                enter(Edge::new(face, 0));
                mesh.trace(face, [from, end], enter);
            } else {
                mesh.trace_from_corner(corner, end, enter);
            }
        }
        let is_level = self.samples.is_empty() && matches!(detail, Some(HeightDetail::Level { .. }));
        detail.iter().for_each(|detail| detail.section(from, to, (done, 1.0), &mut self.samples));
        is_level
    }

    /// With the place of the first level that comes after it.
    fn level_at(&self, t: f64) -> (usize, HeightSample) {
        let index = self.samples.partition_point(|level| level.t <= t);
        let (before, after) = (self.samples[index - 1], self.samples[index]);
        let height = before.height + (after.height - before.height) * (t - before.t) / (after.t - before.t);
        (index, HeightSample { t, height, error: before.error })
    }

    /// Places points from the leg's end backward, each as far from the last as the ground allows: Sklansky and
    /// Gonzalez's cone intersection. They do not depend on the start, so an agent that asks on each frame keeps to one
    /// line. If they moved with it, it would sink deeper into a hill with each new line.
    fn plan_from_end(&mut self, ground: GroundQuery, from: DVec2, to: DVec2) {
        let config = ground.config;
        let (allowed, half_step) = (0.75 * config.step, 0.5 * config.cell_size / from.distance(to));
        let Some(&(mut end_index, mut end)) = self.ahead.last() else { return };
        loop {
            // The least and the most that a line back from `end` may rise, and the last level that it could stop at.
            let (mut cone, mut stop, mut is_closed) = ([f64::NEG_INFINITY, f64::INFINITY], None, false);
            for (index, level) in self.samples[..end_index].iter().enumerate().rev() {
                let (back, rise) = (end.t - level.t, level.height - end.height);
                if back <= half_step {
                    continue;
                } else if rise < cone[0] * back || rise > cone[1] * back {
                    is_closed = true;
                    break;
                }
                let margin = (allowed - level.error).max(0.1 * config.cell_size);
                cone = [cone[0].max((rise - margin) / back), cone[1].min((rise + margin) / back)];
                stop = Some((index, *level));
            }
            let Some((index, level)) = stop.filter(|(_, level)| is_closed && level.t > half_step) else { return };
            (end_index, end) = (index, refine(ground, from.lerp(to, level.t), level));
            self.ahead.push((index, end));
        }
    }

    fn follow_ground(&mut self, ground: GroundQuery, from: (DVec2, f64), to: (DVec2, f64), points: &mut Vec<DVec3>) {
        let config = ground.config;
        let run = from.0.distance(to.0);
        let (allowed, half_step) = (0.9 * config.step, 0.5 * config.cell_size / run);
        let mut here = (0, HeightSample { t: 0.0, height: from.1, error: 0.0 });
        self.ahead.clear();
        self.ahead.push((self.samples.len(), HeightSample { t: 1.0, height: to.1, error: 0.0 }));
        self.plan_from_end(ground, from.0, to.0);
        while let Some(&next) = self.ahead.last() {
            let gradient = (next.1.height - here.1.height) / (next.1.t - here.1.t);
            let (mut worst, mut most) = (None, 0.0);
            for (index, level) in self.samples[here.0..next.0].iter().enumerate() {
                let gap = (here.1.height + gradient * (level.t - here.1.t) - level.height).abs();
                if gap + level.error <= allowed {
                    continue;
                }
                let excess = gap - (allowed - level.error).max(0.1 * config.cell_size);
                if excess > most && level.t > here.1.t + half_step && level.t < next.1.t - half_step {
                    (worst, most) = (Some((here.0 + index, *level)), excess);
                }
            }
            let (span_t, rise) = (next.1.t - here.1.t, next.1.height - here.1.height);
            let length_squared = DVec2::new(span_t * run, rise).length_squared();
            let too_long = || {
                (length_squared > config.longest_leg * config.longest_leg && span_t > 2.0 * half_step)
                    .then(|| self.level_at(here.1.t + 0.5 * span_t))
            };
            if let Some((index, level)) = worst.or_else(too_long) {
                self.ahead.push((index, refine(ground, from.0.lerp(to.0, level.t), level)));
            } else {
                here = next;
                self.ahead.pop();
                points.extend((!self.ahead.is_empty()).then(|| lift(from.0.lerp(to.0, here.1.t), here.1.height)));
            }
        }
    }
}
