//! The state of A* or Dijkstra's search over numbered nodes, reused from one query to the next.

use std::cmp::Ordering;

use super::cost::MAX_UNITS;
use super::{OpenList, Visited};
use crate::base::NONE;

/// The best way found from the search's root to a node.
#[derive(Clone, Copy)]
pub struct Label<E> {
    pub cost: u64,
    pub hops: u32,
    pub parent: u32,
    /// What leads here from the parent.
    pub edge: E,
    is_closed: bool,
}

/// The root's label.
impl<E: Default> Default for Label<E> {
    fn default() -> Self {
        Self { cost: 0, hops: 0, parent: NONE, edge: E::default(), is_closed: false }
    }
}

impl<E> Label<E> {
    /// The label of a neighbour of `node`, which has this label.
    #[inline]
    pub fn extended(&self, node: u32, cost: u64, edge: E) -> Self {
        Self { cost: (self.cost + cost).min(MAX_UNITS), hops: self.hops + 1, parent: node, edge, is_closed: false }
    }
}

#[derive(Default)]
pub struct SearchTree<E> {
    labels: Visited<Label<E>>,
    /// The estimate, the hops and the node, which compare in that order.
    open: OpenList<u128>,
}

impl<E: Copy + Default> SearchTree<E> {
    pub fn begin(&mut self, node_count: usize) {
        self.labels.clear();
        self.labels.reserve(node_count);
        self.open.clear();
    }

    /// For a node that has been reached in this search.
    #[inline]
    pub fn label(&self, node: u32) -> Label<E> {
        self.labels.get(node).copied().unwrap_or_default()
    }

    #[inline]
    pub fn is_reached(&self, node: u32) -> bool {
        self.labels.contains(node)
    }

    #[inline]
    pub fn is_closed(&self, node: u32) -> bool {
        self.labels.get(node).is_some_and(|label| label.is_closed)
    }

    #[inline]
    pub fn prefetch(&self, node: u32) {
        self.labels.prefetch(node);
    }

    /// How `label` compares with the node's own, by cost and then hops.
    #[inline]
    pub fn compare(&self, node: u32, label: &Label<E>) -> Ordering {
        self.labels.get(node).map_or(Ordering::Less, |old| (label.cost, label.hops).cmp(&(old.cost, old.hops)))
    }

    /// Replaces a label without queueing the node again, as for a tie.
    #[inline]
    pub fn relabel(&mut self, node: u32, label: Label<E>) {
        self.labels.insert(node, label);
    }

    /// Labels and queues a node. `heuristic` must be consistent. Ordering by hops too closes every best parent of a
    /// node before the node, even across free links, so ties are broken among all of them.
    #[inline]
    pub fn open(&mut self, node: u32, label: Label<E>, heuristic: u64) {
        self.relabel(node, label);
        self.queue(label.cost + heuristic, label.hops, node);
    }

    #[inline]
    pub fn queue(&mut self, estimate: u64, hops: u32, entry: u32) {
        self.open.push(u128::from(estimate) << 64 | u128::from(hops) << 32 | u128::from(entry));
    }

    /// The entry with the least estimate, and that estimate. A node comes up once for each time it was opened.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u64)> {
        self.open.pop().map(|key| (key as u32, (key >> 64) as u64))
    }

    /// The estimate of the entry that would be popped.
    #[inline]
    pub fn least(&self) -> Option<u64> {
        self.open.peek().map(|key| (key >> 64) as u64)
    }

    /// The entry that would be popped.
    #[inline]
    pub fn peek(&self) -> Option<u32> {
        self.open.peek().map(|key| key as u32)
    }

    /// False if it was closed already.
    #[inline]
    pub fn close(&mut self, node: u32) -> bool {
        self.labels.get_mut(node).is_some_and(|label| !std::mem::replace(&mut label.is_closed, true))
    }
}
