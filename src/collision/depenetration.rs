//! Moves a sphere out of obstacles and their margins, to the nearest free point that is not across a surface.

use std::sync::LazyLock;

use glam::DVec3;
use smallvec::SmallVec;

use super::{Blockers, Obstacle, first_touch};
use crate::base::geometry::{Bounds, position_epsilon, to_f32, to_f64};
use crate::base::limits::MAX_COORDINATE;

/// Toward the points of a 7 by 7 by 7 lattice's shell, so the axes and the diagonals are among them.
static DIRECTIONS: LazyLock<Vec<DVec3>> = LazyLock::new(|| {
    let lattice =
        (0..343).map(|index| DVec3::new(f64::from(index % 7), f64::from(index / 7 % 7), f64::from(index / 49)));
    lattice.map(|point| point - 3.0).filter(|point| point.abs().max_element() == 3.0).map(DVec3::normalize).collect()
});

/// In every motion: when the nearest way out is this long, how long a way may be that is better in another respect.
pub fn depenetration_reach(nearest: f64, radius: f64) -> f64 {
    2.0 * nearest + 8.0 * radius
}

/// `None` when there is none, as in a closed room that is smaller than the sphere.
pub fn nearest_free_point(blockers: Blockers, point: DVec3, radius: f64) -> Option<DVec3> {
    let mut escape = Escape { blockers, point, radius, in_solid: false, may_hop: true, best: None };
    blockers.each_in(&Bounds::around(point, 0.0), |_, obstacle| {
        escape.in_solid |= obstacle.shape.is_solid() && obstacle.touches(point, DVec3::ZERO, 0.0);
    });
    let least = escape.deepest(point).map_or(0.0, |push| push.depth);
    escape.push_out(point);
    // No way out is shorter than the deepest single push, and margins alone leave no other way to try.
    if !escape
        .best
        .is_some_and(|best| !escape.in_solid || best.distance(point) <= least + 4.0 * position_epsilon(point))
    {
        escape.search_directions();
    }
    let free = escape.best?;
    // A hop is a last resort: the next solid may be a thin wall.
    escape.may_hop = false;
    if escape.crosses_surface(free) {
        escape.best = None;
        escape.search_directions();
    }
    let near_enough = depenetration_reach(point.distance(free), radius);
    escape.best.filter(|best| best.distance(point) <= near_enough).or(Some(free))
}

struct Escape<'a> {
    blockers: Blockers<'a>,
    point: DVec3,
    radius: f64,
    in_solid: bool,
    /// Whether the way out may come out of one solid and go into the next.
    may_hop: bool,
    best: Option<DVec3>,
}

/// A move that frees the sphere from one part of one obstacle.
#[derive(Clone, Copy)]
struct Push {
    depth: f64,
    normal: DVec3,
}

impl Escape<'_> {
    fn deepest(&self, point: DVec3) -> Option<Push> {
        let key = |push: &Push| (push.depth, push.normal.y, push.normal.x, push.normal.z);
        let mut deepest: Option<Push> = None;
        self.blockers.each_in(&Bounds::around(point, self.radius), |_, obstacle| {
            if obstacle.touches(point, DVec3::ZERO, self.radius) {
                let reach = self.radius + 2.0 * obstacle.placement.skin;
                obstacle.contacts(point, reach, |contact| {
                    let push = Push { depth: reach - contact.distance, normal: contact.normal };
                    deepest = deepest.filter(|deepest| key(deepest) > key(&push)).or(Some(push));
                });
            }
        });
        deepest
    }

    /// Takes each part that the sphere meets as a plane, and finds the shortest move that clears all of them.
    fn push_out(&mut self, from: DVec3) {
        // A normal, the move needed along it, and the part of the move that this plane has caused.
        let mut planes: SmallVec<[(DVec3, f64, f64); 12]> = SmallVec::new();
        let mut shift = DVec3::ZERO;
        while let Some(push) = self.deepest(from + shift) {
            if planes.len() == planes.inline_size() {
                return;
            }
            planes.push((push.normal, push.depth + push.normal.dot(shift), 0.0));
            // Hildreth's method for a small quadratic program.
            for _ in 0..if planes.len() == 1 { 1 } else { 64 } {
                for (normal, needed, caused) in &mut planes {
                    let change = (*needed - normal.dot(shift)).max(-*caused);
                    *caused += change;
                    shift += *normal * change;
                }
            }
        }
        self.offer(from + shift);
    }

    /// Marches out in many directions, then turns the best one by smaller and smaller angles.
    fn search_directions(&mut self) {
        let mut own_axes: SmallVec<[_; 8]> = SmallVec::new();
        self.blockers.each_in(&Bounds::around(self.point, self.radius), |slot, obstacle| {
            let axes = obstacle.placement.axes;
            own_axes.push((self.blockers.space.rank(slot), [axes.x_axis, axes.y_axis, axes.z_axis]));
        });
        own_axes.sort_unstable_by_key(|axes| axes.0);
        let own_axes = own_axes.iter().take(4).flat_map(|axes| axes.1).flat_map(|axis| [axis, -axis]);
        for direction in own_axes.chain(DIRECTIONS.iter().copied()) {
            self.march(direction);
        }
        // A crevice between solids may be too narrow for any of those, but a push from near it ends there.
        for direction in DIRECTIONS.iter().step_by(3) {
            let Some(best) = self.best else { break };
            self.push_out(self.point + direction * (0.8 * best.distance(self.point)));
        }
        let mut angle = 0.25;
        for _ in 0..48 {
            let Some(best) = self.best.filter(|best| angle * best.distance(self.point) > 1e-3) else { return };
            let direction = (best - self.point).normalize();
            let (u, v) = direction.any_orthonormal_pair();
            for aside in [u, v, -u, -v, u + v, u - v, v - u, -u - v] {
                self.march((direction + aside * angle).normalize());
            }
            if self.best == Some(best) {
                angle *= 0.5;
            }
        }
    }

    fn march(&mut self, direction: DVec3) {
        let precision = position_epsilon(self.point);
        // A gain within the march's own precision would only drift sideways.
        let to_beat = |best: DVec3| best.distance(self.point) - 3.0 * precision;
        let limit = self.best.map_or(4.0 * f64::from(MAX_COORDINATE), to_beat);
        let (mut inside, mut outside) = (0.0, 0.0);
        while let Some(push) = self.deepest(self.point + direction * outside) {
            inside = outside;
            if inside + push.depth > limit + 4.0 * precision || inside >= limit {
                return;
            }
            // Nothing nearer than the depth is free. The least stride keeps a march along a face short.
            outside = (inside + push.depth.max(inside * 0.25).max(precision)).min(limit);
        }
        while outside - inside > precision {
            let middle = (inside + outside) * 0.5;
            let point = self.point + direction * middle;
            *(if self.blockers.block(point, point, self.radius) { &mut inside } else { &mut outside }) = middle;
        }
        self.offer(self.point + direction * (outside + precision));
    }

    fn offer(&mut self, candidate: DVec3) {
        // The agent will stand at the rounded point, so that is the one that must be free.
        let candidate = to_f64(to_f32(candidate));
        if self.best.is_none_or(|best| candidate.distance(self.point) < best.distance(self.point))
            && candidate.abs().max_element() <= f64::from(MAX_COORDINATE)
            && !self.blockers.block(candidate, candidate, self.radius)
            && !self.crosses_surface(candidate)
        {
            self.best = Some(candidate);
        }
    }

    fn enters_from_the_open(&self, obstacle: &Obstacle, to: DVec3) -> bool {
        obstacle.touches_between(self.point, to, 0.0)
            && first_touch(obstacle, self.point, to, 0.0, 1.0).is_some_and(|t| {
                let before = self.point.lerp(to, t).move_towards(self.point, 4.0 * obstacle.placement.skin);
                !self.blockers.block(before, before, 0.0)
            })
    }

    /// A point inside a solid may leave through other solids, as through a row of tiles. Nothing else may be crossed.
    fn crosses_surface(&self, candidate: DVec3) -> bool {
        self.blockers.any_along(self.point, candidate, 0.0, |_, obstacle| {
            if self.in_solid && obstacle.shape.is_solid() {
                return !self.may_hop && self.enters_from_the_open(obstacle, candidate);
            }
            // A point on a surface may leave it to either side.
            let on_it = obstacle.touches(self.point, DVec3::ZERO, 0.0);
            let from = self.point.move_towards(candidate, if on_it { 8.0 * obstacle.placement.skin } else { 0.0 });
            obstacle.touches_between(from, candidate, 0.0)
        })
    }
}
