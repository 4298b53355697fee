//! Rough distances to the goal, by A* through the middles of edges. They steer a search that is too large to be exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::anchor::Spot;
use super::flood::MOST_CELLS;
use super::survey::Survey;
use super::tile::{WALL, edges};

/// A place on a cell's outline, and the length of a way from there to the goal.
#[derive(Clone, Copy)]
pub struct Sign {
    pub at: DVec2,
    pub distance: f64,
    cell: u32,
}

#[derive(Default)]
pub struct Guide {
    signs: FxHashMap<u32, Sign>,
    offers: Vec<Sign>,
    /// The bits of an estimate, then an offer.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Guide {
    /// `None` for a cell that is out of the way.
    #[inline]
    pub fn sign(&self, cell: u32) -> Option<&Sign> {
        self.signs.get(&cell)
    }

    /// Spreads from the goal until it meets the start.
    pub fn spread(&mut self, survey: &mut Survey, [start, goal]: [Spot; 2]) {
        self.signs.clear();
        self.offers.clear();
        self.queue.clear();
        self.offer(Sign { at: goal.at, distance: 0.0, cell: goal.cell }, start);
        while let Some(Reverse(entry)) = self.queue.pop() {
            let sign = self.offers[entry as u32 as usize];
            if self.signs.contains_key(&sign.cell) {
                continue;
            }
            self.signs.insert(sign.cell, sign);
            if sign.cell == start.cell || self.signs.len() == MOST_CELLS {
                return;
            }
            survey.open(sign.cell);
            for (a, b) in edges(&survey.atlas().cell(sign.cell).ring) {
                if a.across != WALL && !self.signs.contains_key(&a.across) {
                    let at = a.at.midpoint(b.at);
                    self.offer(Sign { at, distance: sign.distance + sign.at.distance(at), cell: a.across }, start);
                }
            }
        }
    }

    fn offer(&mut self, sign: Sign, start: Spot) {
        let estimate = (sign.distance + sign.at.distance(start.at)) as f32;
        self.queue.push(Reverse(u64::from(estimate.to_bits()) << 32 | self.offers.len() as u64));
        self.offers.push(sign);
    }
}
