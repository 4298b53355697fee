//! An agent's nearest others, listed now and then and not on every tick (Verlet's neighbour list).

use super::body::Body;
use super::grid::Grid;

pub const MAX_NEIGHBOURS: usize = 10;
/// It looks as far as it goes in this many seconds, but from one of its radii to no more than ten.
const SIGHT_TIME: f32 = 1.0;
const SIGHT_RADII: [f32; 2] = [1.0, 10.0];
/// The seconds that a list lasts, in a dense crowd and in the open.
const LIFETIME: [f32; 2] = [0.07, 0.15];
/// Bounds the work where thousands were put in one place.
const MAX_CANDIDATES: usize = 400;

#[derive(Clone, Copy, Default)]
pub struct Neighbours {
    slots: [u32; MAX_NEIGHBOURS],
    count: u8,
    /// The gap to the last of a full list, and otherwise 0.
    horizon: f32,
    seconds_left: f32,
}

impl Neighbours {
    /// The nearest first.
    #[inline]
    pub fn slots(&self) -> &[u32] {
        &self.slots[..usize::from(self.count)]
    }

    pub fn forget(&mut self) {
        *self = Self::default();
    }

    #[inline]
    pub fn age(&mut self, seconds: f32, body: &Body, speed: f32, (grid, bodies): (&Grid, &[Body])) {
        self.seconds_left -= seconds;
        if self.seconds_left <= 0.0 {
            self.list(body, speed, grid, bodies);
        }
    }

    fn list(&mut self, body: &Body, speed: f32, grid: &Grid, bodies: &[Body]) {
        let scale = body.scale();
        let sight = (speed * SIGHT_TIME).clamp(SIGHT_RADII[0] * scale, SIGHT_RADII[1] * scale);
        let mut widest_gap = if self.horizon > 0.0 { sight.min(self.horizon + 2.0 * scale) } else { sight };
        let (reach, range) = (f64::from(widest_gap + body.radius), widest_gap);
        let (mut gaps, mut count, mut candidates) = ([0.0; MAX_NEIGHBOURS], 0, 0);
        grid.each_in(body.space, [body.at - reach, body.at + reach], |slot| {
            let other = &bodies[slot as usize];
            if let Some(offset) = body.offset_to(other).filter(|_| slot != body.slot) {
                let (squared, radii) = (offset.length_squared(), body.radius + other.radius);
                candidates += usize::from(squared < radii * radii);
                if squared < (widest_gap + radii) * (widest_gap + radii) && radii > 0.0 {
                    let gap = squared.sqrt() - radii;
                    let mut place = count.min(MAX_NEIGHBOURS - 1);
                    while place > 0 && gaps[place - 1] > gap {
                        (gaps[place], self.slots[place]) = (gaps[place - 1], self.slots[place - 1]);
                        place -= 1;
                    }
                    (gaps[place], self.slots[place], count) = (gap, slot, MAX_NEIGHBOURS.min(count + 1));
                    if count == MAX_NEIGHBOURS {
                        widest_gap = gaps[MAX_NEIGHBOURS - 1];
                    }
                }
            }
            candidates < MAX_CANDIDATES
        });
        self.count = count as u8;
        self.horizon = if count == MAX_NEIGHBOURS { widest_gap.max(1e-6) } else { 0.0 };
        // Uneven, so that the lists of agents that were added together do not all lapse in one tick.
        let stagger = 0.75 + (body.slot.wrapping_mul(0x9e37_79b9) >> 24) as f32 / 1024.0;
        let until_met = widest_gap.min(range) / (2.0 * speed.max(1e-3));
        self.seconds_left = stagger * until_met.clamp(LIFETIME[0].min(sight / (2.0 * speed.max(1e-3))), LIFETIME[1]);
    }
}
