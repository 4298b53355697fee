//! A hashed grid of agents, with a tier for each power of two of their sizes (Eitz and Gu, "Hierarchical spatial hashing").
//!
//! It is kept from tick to tick, and only an agent that leaves its cell costs anything.

use glam::{DVec2, DVec3, IVec2};

use super::body::{Body, Space};
use crate::base::NONE;

/// The narrowest cells are 1/8 m wide, and the widest hold the widest agent.
const SIZES: usize = 16;
const FINEST: f64 = 0.125;
/// A cell is at least this many radii wide.
const RADII: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    at: IVec2,
    tier: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    cell: Option<Cell>,
    next: u32,
    previous: u32,
}

#[derive(Default)]
pub struct Grid {
    /// By slot.
    entries: Vec<Entry>,
    /// By hash, the first slot of a list.
    buckets: Vec<u32>,
    /// The tiers of level agents and flyers, then those of a 2D game.
    counts: [u32; 2 * SIZES],
    /// A bit for each tier that has an agent.
    used: u32,
}

fn width(tier: u32) -> f64 {
    FINEST * f64::from(1 << (tier as usize % SIZES))
}

fn cell_at(point: DVec2, tier: u32) -> IVec2 {
    // Made positive, a coordinate is floored by truncation, which unlike `floor` is one instruction on every CPU.
    (point * (1.0 / width(tier)) + f64::from(1 << 24)).as_ivec2()
}

fn first_tier(space: Space) -> u32 {
    if space == Space::Upright { SIZES as u32 } else { 0 }
}

impl Grid {
    /// Follows a body that has come, gone, moved or changed its size.
    #[inline]
    pub fn update(&mut self, body: &Body) {
        let size = ((f64::from(body.radius) * (RADII / FINEST)) as u32 * 2).max(1).ilog2();
        let tier = first_tier(body.space) + size.min(SIZES as u32 - 1);
        let cell = (body.space != Space::Vacant).then(|| Cell { at: cell_at(body.space.plan(body.at), tier), tier });
        if self.entries.get(body.slot as usize).is_none_or(|entry| entry.cell != cell) {
            self.grow(body.slot as usize + 1);
            self.unlink(body.slot);
            self.link(body.slot, cell);
        }
    }

    /// Visits at least the agents of this kind of space that reach into a box, until `visit` returns false.
    #[inline]
    pub fn each_in(&self, space: Space, [low, high]: [DVec3; 2], mut visit: impl FnMut(u32) -> bool) {
        let mut tiers = self.used & 0xffff << first_tier(space);
        while tiers != 0 {
            let tier = tiers.trailing_zeros();
            tiers &= tiers - 1;
            let widest = width(tier) / RADII;
            let [low, high] = [cell_at(space.plan(low) - widest, tier), cell_at(space.plan(high) + widest, tier)];
            let cells = (high - low + 1).as_i64vec2().element_product();
            if cells > 16 + self.entries.len() as i64 {
                let is_in = |cell: Cell| cell.tier == tier && cell.at.cmpge(low).all() && cell.at.cmple(high).all();
                if (0..).zip(&self.entries).any(|(slot, entry)| entry.cell.is_some_and(is_in) && !visit(slot)) {
                    return;
                }
                continue;
            }
            for y in low.y..high.y + 1 {
                for x in low.x..high.x + 1 {
                    let cell = Cell { at: IVec2::new(x, y), tier };
                    let mut slot = self.buckets[self.bucket(cell)];
                    while let Some(entry) = self.entries.get(slot as usize) {
                        if entry.cell == Some(cell) && !visit(slot) {
                            return;
                        }
                        slot = entry.next;
                    }
                }
            }
        }
    }

    /// The cells of a row lie side by side.
    #[inline]
    fn bucket(&self, cell: Cell) -> usize {
        let row = (cell.at.y as u32 ^ cell.tier << 27).wrapping_mul(0x9e37_79b9).rotate_left(20);
        row.wrapping_add(cell.at.x as u32) as usize & (self.buckets.len() - 1)
    }

    fn grow(&mut self, slot_count: usize) {
        self.entries.resize(self.entries.len().max(slot_count), Entry { cell: None, next: NONE, previous: NONE });
        if self.buckets.len() < 4 * slot_count {
            self.buckets = vec![NONE; (4 * slot_count).next_power_of_two().max(256)];
            self.counts.fill(0);
            (0..self.entries.len() as u32).for_each(|slot| self.link(slot, self.entries[slot as usize].cell));
        }
    }

    fn link(&mut self, slot: u32, cell: Option<Cell>) {
        let mut next = NONE;
        if let Some(cell) = cell {
            let bucket = self.bucket(cell);
            next = std::mem::replace(&mut self.buckets[bucket], slot);
            self.entries.get_mut(next as usize).into_iter().for_each(|entry| entry.previous = slot);
            self.counts[cell.tier as usize] += 1;
            self.used |= 1 << cell.tier;
        }
        self.entries[slot as usize] = Entry { cell, next, previous: NONE };
    }

    fn unlink(&mut self, slot: u32) {
        let Entry { cell: Some(cell), next, previous } = self.entries[slot as usize] else { return };
        let bucket = self.bucket(cell);
        *self.entries.get_mut(previous as usize).map_or(&mut self.buckets[bucket], |entry| &mut entry.next) = next;
        self.entries.get_mut(next as usize).into_iter().for_each(|entry| entry.previous = previous);
        self.counts[cell.tier as usize] -= 1;
        self.used &= !(u32::from(self.counts[cell.tier as usize] == 0) << cell.tier);
    }
}
