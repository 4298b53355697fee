//! Whether a walker can leap between two places, as the obstacles themselves tell it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::config::{CRACK, height_slack};
use super::ground_query::GroundQuery;
use super::rims::Rims;
use crate::base::geometry::arc::leap_arc;
use crate::base::geometry::{to_f32, to_f64};

/// An arc is tested as this many straight pieces.
const ARC_PIECES: u32 = 6;
/// A gap may be this much wider than the jump, so that one built to the same number can be leapt.
const GAP_ALLOWANCE: f64 = 0.02;

#[derive(Clone, Copy)]
pub struct Leap {
    /// The first is on a ledge.
    pub ends: [DVec3; 2],
    /// Whether it can be taken from the first, and from the second.
    pub ways: [bool; 2],
}

impl GroundQuery<'_> {
    /// For a place at the edge of the ground: how far on the ground truly ends, if it ends in a drop.
    pub fn ledge(&self, feet: DVec3, outward: DVec2) -> Option<f64> {
        let config = self.config;
        let is_wall = self.is_crowded(ahead(feet, outward, 2.5 * config.cell_size));
        // The last is for a slope that is just too steep.
        let last = (1.5 * config.step / config.gradient).min(config.fringe());
        let mut probes = [1.5, 3.0, 5.0].map(|cells| cells * config.cell_size).into_iter().chain([last]);
        let over_drop = probes.find(|&distance| !is_wall && !self.goes_on(feet, outward, distance))?;
        Some(self.ground_ahead(feet, outward, over_drop))
    }

    /// From a place on a ledge to another, if it can be taken either way.
    pub fn leap(&self, ends @ [ledge, landing]: [DVec3; 2]) -> Option<Leap> {
        let (config, rise) = (self.config, landing.y - ledge.y);
        let ways = [rise, -rise].map(|rise| self.allows_rise(rise, ledge.y));
        let (heading, run) = (landing - ledge).xz().normalize_and_length();
        let spans_gap = || {
            let firm =
                self.ledge(ledge, heading).map(|near| near + self.ground_ahead(landing, -heading, config.fringe()));
            firm.is_some_and(|firm| run <= config.jump + GAP_ALLOWANCE + firm.min(config.landing_room()))
        };
        (ways != [false; 2] && run > 0.0 && spans_gap() && self.is_clear_to_leap(ends)).then_some(Leap { ends, ways })
    }

    /// `rise` is negative for a drop.
    pub fn allows_rise(&self, rise: f64, height: f64) -> bool {
        let most = if rise > 0.0 { self.config.climb } else { self.config.drop };
        rise.abs() <= most.max(self.config.step) + f64::from(height_slack(height as f32))
    }

    /// The body must fit up over the lower end and across at the higher one's level, and its axis all along the arc.
    pub fn is_clear_to_leap(&self, [a, b]: [DVec3; 2]) -> bool {
        // The same whichever way it is taken, and as a route gives its ends.
        let [a, b] = [a, b].map(|end| to_f64(to_f32(end)));
        let ends @ [a, b] = if (a.y, a.x, a.z) < (b.y, b.x, b.z) { [a, b] } else { [b, a] };
        let ([knee, head], girth) = self.body();
        let (girth, top) = (0.95 * girth, a.y.max(b.y));
        let count = ((head - knee) / girth.max(0.05 * self.config.height)).ceil().clamp(1.0, 20.0);
        let mut across = (0..=count as u32).map(|index| top + knee + (head - knee) * f64::from(index) / count);
        let point = |piece: u32| leap_arc(ends, self.config.height, f64::from(piece) / f64::from(ARC_PIECES));
        let is_piece_blocked = |piece: u32| self.blocks_axis([point(piece), point(piece + 1)]);
        !(self.is_blocked([a + DVec3::Y * knee, a.with_y(top + head)], girth)
            || across.any(|height| self.is_blocked([a.with_y(height), b.with_y(height)], girth))
            || self.is_blocked([a, b].map(|end| end.with_y(top + 0.5 * self.config.height)), 0.0)
            || (0..ARC_PIECES).any(is_piece_blocked))
    }

    /// Whether there is a surface within a step of the feet, under them or just beside.
    pub fn is_near_ground(&self, feet: DVec3) -> bool {
        let step = self.config.step + f64::from(height_slack(feet.y as f32));
        self.surface(feet, step).is_some()
            || Rims::around(*self, feet.xz(), [feet.y - step, feet.y + step]).nearest().is_some()
    }

    /// Between two places of the feet.
    pub fn blocks_axis(&self, [a, b]: [DVec3; 2]) -> bool {
        let heights = [self.knee(DVec3::ZERO).y, 0.5 * self.config.height, self.config.height - 2.0 * CRACK];
        heights.into_iter().any(|height| self.is_blocked([a, b].map(|end| end + DVec3::Y * height), 0.0))
    }

    fn goes_on(&self, feet: DVec3, heading: DVec2, distance: f64) -> bool {
        self.surface(ahead(feet, heading, distance), self.config.step.max(self.config.gradient * distance) + CRACK)
            .is_some()
    }

    /// How far the ground goes on from the feet with no break, up to `most`.
    fn ground_ahead(&self, mut feet: DVec3, heading: DVec2, most: f64) -> f64 {
        let (start, mut firm, mut stride) = (feet, 0.0, self.config.cell_size);
        while firm < most && stride > self.config.cell_size / 20.0 {
            let place = ahead(start.with_y(feet.y), heading, firm + stride);
            match self.ground(place, self.config.step.max(self.config.gradient * stride) + CRACK) {
                Some(height) => (feet, firm) = (place.with_y(height), firm + stride),
                None => stride *= 0.5,
            }
        }
        firm.min(most)
    }
}

fn ahead(feet: DVec3, heading: DVec2, distance: f64) -> DVec3 {
    feet + DVec3::new(heading.x, 0.0, heading.y) * distance
}
