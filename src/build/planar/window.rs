//! The part of a plane whose obstacles a profile has read. It grows as queries need, so a profile that keeps to one
//! corner of a level pays for that corner alone. Obstacles only lengthen routes, so one that stays inside is exact.

use super::piece::Inflation;
use crate::base::geometry::Bounds;
use crate::build::section;
use crate::collision::Blockers;

/// A window reaches at least this far past what was asked for.
const MIN_PADDING: f64 = 8.0;

/// With the plane as XY.
#[derive(Clone, Copy, PartialEq)]
pub struct Window(Bounds);

impl Window {
    pub const NOTHING: Self = Self(Bounds::EMPTY);
    pub const EVERYTHING: Self = Self(Bounds { low: Bounds::EMPTY.high, high: Bounds::EMPTY.low });

    #[inline]
    pub fn is_everything(&self) -> bool {
        self.0.high.x == f32::INFINITY
    }

    #[inline]
    pub fn contains(&self, bounds: &Bounds) -> bool {
        self.0.contains(bounds)
    }

    pub fn overlaps(&self, bounds: &Bounds) -> bool {
        self.0.overlaps(bounds)
    }

    /// It at least doubles, and takes everything once it holds a quarter, so all its steps cost little more than the last.
    pub fn grown_to(&self, wanted: Bounds, inflation: &Inflation, blockers: Blockers) -> Self {
        let held = self.0.union(wanted);
        let window = Self(held.grown(held.half().max_element().max(MIN_PADDING)));
        if f64::from(window.0.extent()) >= section::BORDER {
            return Self::EVERYTHING;
        }
        let mut room = blockers.space.obstacles().len() / 4;
        let is_crowded = room == 0
            || blockers.space.tree().any_in(&window.search_bounds(inflation), |_| {
                room -= 1;
                room == 0
            });
        if is_crowded { Self::EVERYTHING } else { window }
    }

    /// Visits at least the slots of the obstacles whose margins reach into it.
    pub fn each_obstacle(&self, inflation: &Inflation, blockers: Blockers, mut visit: impl FnMut(u32)) {
        if self.is_everything() {
            blockers.iter().for_each(|(slot, _)| visit(slot));
        } else if *self != Self::NOTHING {
            blockers.each_in(&self.search_bounds(inflation), |slot, _| visit(slot));
        }
    }

    /// In the world's axes. Half a metre is more than any skin.
    fn search_bounds(&self, &Inflation { slab, radius, .. }: &Inflation) -> Bounds {
        let [low, high] = [self.0.low, self.0.high].map(|corner| corner.truncate().as_dvec2());
        Bounds::new(slab.plane.lift(low - radius, slab.low), slab.plane.lift(high + radius, slab.high)).grown(0.5)
    }
}
