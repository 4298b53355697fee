//! In open country a route is all but straight, and each end sees far. So a search first tries a thin ellipse round the
//! straight line, and its sweeps stop where they leave the rectangle round that.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::DVec2;

use crate::search::cost::units;

/// A first try allows this part of the distance and this many metres. Each further one allows this many times as much.
const SLACK: (f64, f64) = (0.004, 0.5);
const WIDENING: f64 = 5.0;
const TRIES: usize = 2;
/// Tries stop once this many more have failed than not, but for one in as many.
const MAX_CREDIT: u32 = 16;

#[derive(Clone, Copy)]
pub struct Strip {
    centre: DVec2,
    /// Half its length along it, inverted, and the same across.
    axes: [DVec2; 2],
    /// No route that costs this or less leaves it.
    pub limit: u64,
}

impl Strip {
    /// Those worth trying, the narrowest first.
    pub fn each([start, goal]: [DVec2; 2]) -> impl Iterator<Item = Self> {
        let (heading, distance) = (goal - start).normalize_and_length();
        let slacks = std::iter::successors(Some(SLACK.0 * distance + SLACK.1), |slack| Some(WIDENING * slack));
        slacks.take(TRIES).take_while(move |slack| 8.0 * slack < distance).map(move |slack| {
            let length = distance + slack + 1e-3;
            let axes =
                [heading * (2.0 / length), heading.perp() * (2.0 / (length * length - distance * distance).sqrt())];
            Self { centre: start.midpoint(goal), axes, limit: units(distance + slack) }
        })
    }

    /// Whether an edge lies wholly past one of its sides.
    #[inline(always)]
    pub fn is_past(&self, ends: [DVec2; 2]) -> bool {
        let [a, b] =
            ends.map(|end| DVec2::new(self.axes[0].dot(end - self.centre), self.axes[1].dot(end - self.centre)));
        a.min(b).max(-a.max(b)).max_element() > 1.0
    }
}

/// Whether strips have lately held their routes. Threads may lose a count, which is cheaper than to agree.
#[derive(Default)]
pub struct StripRecord(AtomicU32);

impl StripRecord {
    #[inline]
    pub fn is_worth_trying(&self) -> bool {
        let failures = self.0.load(Relaxed);
        if failures >= MAX_CREDIT {
            self.0.store(if failures >= 4 * MAX_CREDIT { MAX_CREDIT - 1 } else { failures + 1 }, Relaxed);
        }
        failures < MAX_CREDIT
    }

    #[inline]
    pub fn note(&self, has_held: bool) {
        let failures = self.0.load(Relaxed);
        self.0.store(if has_held { failures.saturating_sub(1) } else { failures + 2 }, Relaxed);
    }
}
