//! What a query has found that a walker's mesh lacks. Its answer is void: the demand is met, and it runs again.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use crate::base::geometry::distance::segment_meets_box;

/// What lies within a distance of a segment, along X and along Z.
#[derive(Clone, Copy, PartialEq)]
pub struct Band {
    pub ends: [DVec2; 2],
    pub radius: f64,
}

impl Band {
    pub fn around(centre: DVec2, radius: f64) -> Self {
        Self { ends: [centre; 2], radius }
    }

    pub fn corners(&self) -> [DVec2; 2] {
        [self.ends[0].min(self.ends[1]) - self.radius, self.ends[0].max(self.ends[1]) + self.radius]
    }

    #[inline]
    pub fn meets(&self, [low, high]: [DVec2; 2]) -> bool {
        let [from, to] = self.ends;
        let [middle, half_delta] = [from + to - low - high, to - from].map(|twice| (0.5 * twice).extend(0.0));
        segment_meets_box(middle, half_delta, (0.5 * (high - low) + self.radius).extend(1.0))
    }
}

/// Where a route could pass that costs no more than a bound. Without shortcuts it is an ellipse.
#[derive(Clone, Default)]
pub struct Detour {
    /// Where such a route may come from and go to, each with the least that the rest of it costs.
    pub sources: SmallVec<[(DVec2, f64); 1]>,
    pub sinks: SmallVec<[(DVec2, f64); 1]>,
    pub bound: f64,
    /// It ends at this rectangle.
    pub limits: Option<[DVec2; 2]>,
}

impl Detour {
    pub fn ellipse([start, goal]: [DVec2; 2], bound: f64, limits: Option<[DVec2; 2]>) -> Self {
        Self { sources: smallvec![(start, 0.0)], sinks: smallvec![(goal, 0.0)], bound, limits }
    }

    /// For a bound that has been set. Each shortcut is its entry, its exit and its cost.
    pub fn set_ends(
        &mut self,
        [start, goal]: [DVec2; 2],
        shortcuts: impl Iterator<Item = (DVec2, DVec2, f64)> + Clone,
    ) {
        let to_entry = shortcuts.clone().map(|way| way.0.distance(start)).fold(f64::INFINITY, f64::min);
        let from_exit = shortcuts.clone().map(|way| way.1.distance(goal)).fold(f64::INFINITY, f64::min);
        self.sources.clear();
        self.sinks.clear();
        self.sources.push((start, 0.0));
        self.sinks.push((goal, 0.0));
        for (entry, exit, cost) in shortcuts.filter(|way| to_entry + way.2 + from_exit <= self.bound) {
            self.sources.push((exit, to_entry + cost));
            self.sinks.push((entry, cost + from_exit));
        }
    }

    /// The corners of a rectangle that holds it.
    pub fn corners(&self) -> [DVec2; 2] {
        let around = |ends: &[(DVec2, f64)]| {
            ends.iter()
                .fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], end| [low.min(end.0), high.max(end.0)])
        };
        let (sources, sinks) = (around(&self.sources), around(&self.sinks));
        let [low, high] =
            [sources[0].midpoint(sinks[0]) - 0.5 * self.bound, sources[1].midpoint(sinks[1]) + 0.5 * self.bound];
        self.limits.map_or([low, high], |limits| [low.max(limits[0]), high.min(limits[1])])
    }

    /// Whether it reaches into a rectangle, or to within a margin of it.
    #[inline]
    pub fn reaches(&self, [low, high]: [DVec2; 2], margin: f64) -> bool {
        self.least_through([low - margin, high + margin]) <= self.bound
    }

    /// No route that enters a rectangle costs less.
    pub fn least_through(&self, [low, high]: [DVec2; 2]) -> f64 {
        if self.limits.is_some_and(|limits| low.cmpgt(limits[1]).any() || high.cmplt(limits[0]).any()) {
            return f64::INFINITY;
        }
        let least = |ends: &[(DVec2, f64)]| {
            ends.iter().map(|&(at, cost)| cost + at.distance(at.clamp(low, high))).fold(f64::INFINITY, f64::min)
        };
        least(&self.sources) + least(&self.sinks)
    }

    /// For a segment along X or Z.
    pub fn meets(&self, [from, to]: [DVec2; 2]) -> bool {
        let [low, high] = [from.min(to), from.max(to)];
        let ([(start, _)], [(goal, _)], None) = (&self.sources[..], &self.sinks[..], self.limits) else {
            return self.least_through([low, high]) <= self.bound;
        };
        // The best place is where the line from one end to the other's mirror image crosses.
        let across = usize::from(high.x - low.x > high.y - low.y);
        let [near, far] = [start, goal].map(|end| (end[across] - low[across]).abs());
        let best = start.lerp(*goal, near / (near + far).max(f64::MIN_POSITIVE)).clamp(low, high);
        self.least_through([best; 2]) <= self.bound
    }
}

/// How much of a square is wanted.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Want {
    Nothing,
    /// If it has a tile, nothing in that may be unread.
    Read,
    Built,
    Whole,
}

#[derive(Clone)]
pub enum Need {
    /// Whole tiles round a place. It is small, and is met whatever the query has cost.
    Place(Band),
    Area(Band, Want),
    /// The frontier must be pushed out of it.
    Frontier(Detour),
    /// No prop in it may be loose.
    Props(Detour),
    /// Whole tiles all over it, whether the ground leads there or not.
    Region(Detour),
    Deck(u32),
    /// All that the scene holds, up to this many bytes.
    Everything(usize),
}

#[derive(Default)]
pub struct GroundDemand {
    pub(super) needs: Vec<Need>,
    /// How often the query in hand has run again, and how often for props that were never read.
    pub(super) rounds: u32,
    pub(super) readings: u32,
    /// How many tiles have been built for it, and whether that is as many as it may have.
    pub(super) tiles: usize,
    pub(super) is_spent: bool,
}

impl GroundDemand {
    #[inline]
    pub fn is_raised(&self) -> bool {
        !self.needs.is_empty()
    }

    /// For a new query.
    #[inline]
    pub fn clear(&mut self) {
        self.needs.clear();
        (self.rounds, self.readings, self.tiles, self.is_spent) = (0, 0, 0, false);
    }

    pub fn raise_everything(&mut self, max_bytes: usize) {
        self.needs.push(Need::Everything(max_bytes));
    }
}
