//! The world's edits as a crowd needs them: those since the last tick for bodies, and the latest for routes.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::body::Body;
use crate::base::bvh::{Bvh, DynamicBvh, Ray};
use crate::base::geometry::Bounds;
use crate::base::geometry::distance::segment_meets_box;
use crate::planner::{Kinds, ObstacleEdit};

/// The seconds for which an edit is remembered. Every route has been reviewed well before.
const MEMORY: f64 = 1.0;

/// A slot that was edited lately.
#[derive(Clone, Copy)]
pub struct Recent {
    /// Where the obstacle is, or last was.
    pub now: Bounds,
    /// Where it has been in this span of `MEMORY`, and in the one before.
    trail: [Bounds; 2],
    kinds: Kinds,
    tick: u64,
}

impl Recent {
    fn bounds(&self) -> Bounds {
        self.trail[0].union(self.trail[1])
    }
}

/// Ticks are counted from 1, and an edit has the number of the tick that follows it.
#[derive(Default)]
pub struct EditLog {
    pub fresh: Vec<ObstacleEdit>,
    /// By slot, its index in `fresh`.
    indices: FxHashMap<u32, u32>,
    recent: FxHashMap<u32, Recent>,
    tree: DynamicBvh,
    /// When the current span began, by the clock and as a tick.
    span: (f64, u64),
    /// Edits before this tick may have been forgotten.
    horizon: u64,
    pub last_obstacle: u64,
    pub last_waypoint: u64,
    pub last_link: u64,
}

impl EditLog {
    /// Merges it with the slot's earlier ones.
    pub fn note(&mut self, edit: ObstacleEdit) {
        let index = *self.indices.entry(edit.slot).or_insert(self.fresh.len() as u32);
        let Some(first) = self.fresh.get_mut(index as usize) else { return self.fresh.push(edit) };
        if first.id != edit.id {
            // Another obstacle has the slot now, and has not moved there from where the first one was.
            self.indices.insert(edit.slot, self.fresh.len() as u32);
            return self.fresh.push(edit);
        }
        (first.after, first.kinds) = (edit.after, first.kinds.with(edit.kinds));
    }

    pub fn is_fresh(&self, slot: u32) -> bool {
        self.indices.contains_key(&slot)
    }

    pub fn begin_tick(&mut self, tick: u64, clock: f64) {
        if clock >= self.span.0 + MEMORY {
            self.recent.retain(|&slot, recent| {
                recent.trail = [Bounds::EMPTY, recent.trail[0]];
                let is_kept = recent.tick >= self.span.1;
                self.tree.set(slot, is_kept.then(|| recent.bounds()));
                is_kept
            });
            (self.horizon, self.span) = (self.span.1, (clock, tick));
        }
        for edit in &self.fresh {
            let Some(now) = edit.after.or(edit.before).map(|placement| placement.bounds) else { continue };
            let recent = self.recent.entry(edit.slot).or_insert(Recent {
                now,
                trail: [Bounds::EMPTY; 2],
                kinds: edit.kinds,
                tick,
            });
            let trail = [recent.trail[0].union(edit.bounds()), recent.trail[1]];
            *recent = Recent { now, trail, kinds: recent.kinds.with(edit.kinds), tick };
            self.tree.set(edit.slot, Some(recent.bounds()));
            self.last_obstacle = tick;
        }
    }

    pub fn end_tick(&mut self) {
        if !self.fresh.is_empty() {
            // Clearing a table takes time by its capacity, so one large batch must not slow every later tick.
            self.indices.clear();
            self.indices.shrink_to(4 * self.fresh.len() + 64);
            self.fresh.clear();
        }
    }

    /// Whether it holds every edit after a tick.
    pub fn remembers(&self, since: u64) -> bool {
        since + 1 >= self.horizon || self.last_obstacle <= since
    }

    /// No way between two points that passes where something of these kinds was edited after a tick is shorter than
    /// this. It is at most `limit`.
    pub fn shortest_via(&self, body: &Body, goal: DVec3, (since, kinds): (u64, Kinds), limit: f64) -> f64 {
        let reach = reach(body);
        let via = |bounds: &Bounds| {
            let (centre, half) = (bounds.centre(), bounds.half() + reach);
            [body.at, goal].iter().map(|end| ((*end - centre).abs() - half).max(DVec3::ZERO).length()).sum::<f64>()
        };
        let mut least = limit;
        if self.last_obstacle > since {
            self.tree().best_first(
                limit,
                |bounds| via(bounds) - 1e-3,
                |slot| {
                    let recent = &self.recent[&slot];
                    if recent.tick > since && recent.kinds.meets(kinds) {
                        least = least.min(via(&recent.bounds()));
                    }
                    least
                },
            );
        }
        least
    }

    /// Holds the obstacles of these kinds that were edited after a tick, and may now be in a leg's way.
    pub fn across(&self, body: &Body, leg: [Vec3; 2], (since, kinds): (u64, Kinds)) -> Option<Bounds> {
        let ([a, b], reach, mut all) = (leg.map(|end| end.as_dvec3()), reach(body), None::<Bounds>);
        self.tree().any_along(&Ray::new(a, b, reach + 0.01), |slot| {
            let Recent { now, tick, kinds: own, .. } = self.recent[&slot];
            if tick > since
                && own.meets(kinds)
                && segment_meets_box(a.midpoint(b) - now.centre(), (b - a) * 0.5, now.half() + reach)
            {
                all = Some(all.map_or(now, |all| all.union(now)));
            }
            false
        });
        all
    }

    fn tree(&self) -> &Bvh {
        self.tree.get(|| self.recent.iter().map(|(&slot, recent)| (slot, recent.bounds())))
    }
}

/// How far from a body's routed point, along each axis, an obstacle can matter.
pub fn reach(body: &Body) -> DVec3 {
    let (steered, radius) = (body.space.flat(Vec3::ONE).as_dvec3(), f64::from(body.radius));
    let height = if steered.z == 0.0 { 1e6 } else { 2.0 * f64::from(body.extent[1]) + 0.1 };
    steered * (radius + 0.02) + (DVec3::ONE - steered) * height
}
