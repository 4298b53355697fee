//! The labels and the queue of a best-first search, reused from one query to the next.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::NONE;

/// Costs are whole numbers of these, so a sum does not depend on its order and every search agrees on ties.
pub const UNITS_PER_METRE: f64 = (1 << 24) as f64;
/// Sums stop here, at about 2.7e11 metres, which leaves room to add an estimate.
const MOST_UNITS: u64 = 1 << 62;

/// Rounded up, so a detour never costs less than the straight line.
#[inline]
pub fn units(cost: f64) -> u64 {
    let exact = (cost * UNITS_PER_METRE).min(MOST_UNITS as f64);
    let whole = exact as i64;
    (whole + i64::from((whole as f64) < exact)) as u64
}

/// Rounded down, with room for the rounding of a square root, for an estimate that must never be too high.
#[inline]
pub fn units_below(cost: f64) -> u64 {
    (cost * (UNITS_PER_METRE * (1.0 - 1e-9))).clamp(0.0, MOST_UNITS as f64) as i64 as u64
}

#[inline]
pub fn metres(units: u64) -> f64 {
    units as i64 as f64 / UNITS_PER_METRE
}

/// The best way found from the search's root to a node.
#[derive(Clone, Copy, Default)]
pub struct Label {
    pub cost: u64,
    pub hops: u32,
    pub parent: u32,
    /// What leads here from the parent. Its meaning is the search's own.
    pub via: u32,
    /// The search's number while open, and one more once closed. Older marks mean "not seen".
    mark: u32,
}

impl Label {
    pub const ROOT: Self = Self { cost: 0, hops: 0, parent: NONE, via: NONE, mark: 0 };

    /// The label of a neighbour of `node`, which has this label.
    #[inline]
    pub fn extended(&self, node: u32, cost: u64, via: u32) -> Self {
        Self { cost: (self.cost + cost).min(MOST_UNITS), hops: self.hops + 1, parent: node, via, mark: 0 }
    }
}

#[derive(Default)]
pub struct Frontier {
    labels: Vec<Label>,
    /// The estimate, the hops and the node, packed so that they compare in that order without a branch.
    queue: BinaryHeap<Reverse<u128>>,
    open_mark: u32,
}

impl Frontier {
    pub fn begin(&mut self, node_count: usize) {
        if self.open_mark > u32::MAX - 4 {
            (self.labels, self.open_mark) = (Vec::new(), 0);
        }
        self.open_mark += 2;
        self.labels.resize(self.labels.len().max(node_count), Label::default());
        self.queue.clear();
    }

    /// For a node that has been offered in this search.
    #[inline]
    pub fn label(&self, node: u32) -> &Label {
        &self.labels[node as usize]
    }

    #[inline]
    pub fn is_seen(&self, node: u32) -> bool {
        self.labels[node as usize].mark >= self.open_mark
    }

    /// How `label` compares with the node's own, by cost and then hops. Nothing beats or ties with a closed node's.
    #[inline]
    pub fn compare(&self, node: u32, label: &Label) -> Ordering {
        let old = &self.labels[node as usize];
        match old.mark.cmp(&self.open_mark) {
            Ordering::Equal => (label.cost, label.hops).cmp(&(old.cost, old.hops)),
            unseen_or_closed => unseen_or_closed,
        }
    }

    /// Replaces a label without queueing the node again, as for a tie.
    #[inline]
    pub fn relabel(&mut self, node: u32, label: Label) {
        self.labels[node as usize] = Label { mark: self.open_mark, ..label };
    }

    /// Labels and queues a node. `remaining` must be a consistent estimate. Ordering by hops too closes every best
    /// parent of a node before the node, even across free links, so ties are broken among all of them.
    #[inline]
    pub fn open(&mut self, node: u32, label: Label, remaining: u64) {
        self.relabel(node, label);
        self.queue(label.cost + remaining, label.hops, node);
    }

    #[inline]
    pub fn queue(&mut self, estimate: u64, hops: u32, entry: u32) {
        self.queue.push(Reverse(u128::from(estimate) << 64 | u128::from(hops) << 32 | u128::from(entry)));
    }

    /// The entry with the least estimate, and that estimate. A node comes up once for each time it was opened.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u64)> {
        self.queue.pop().map(|Reverse(key)| (key as u32, (key >> 64) as u64))
    }

    /// False if it was closed already.
    #[inline]
    pub fn close(&mut self, node: u32) -> bool {
        std::mem::replace(&mut self.labels[node as usize].mark, self.open_mark + 1) == self.open_mark
    }
}
