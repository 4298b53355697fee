//! The open list of a best-first search: a binary heap of keys that are packed to compare without a branch.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Gives out the least key first.
#[derive(Default)]
pub struct OpenList<K: Ord> {
    heap: BinaryHeap<Reverse<K>>,
    /// The least key since the last pop. It often comes next, and then never enters the heap.
    held: Option<K>,
}

impl<K: Copy + Ord> OpenList<K> {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.held = None;
    }

    #[inline(always)]
    pub fn push(&mut self, key: K) {
        self.held = Some(self.held.map_or(key, |held| {
            self.heap.push(Reverse(held.max(key)));
            held.min(key)
        }));
    }

    #[inline]
    pub fn peek(&self) -> Option<K> {
        self.heap.peek().map(|top| top.0).into_iter().chain(self.held).min()
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<K> {
        let Some(held) = self.held.take() else { return self.heap.pop().map(|top| top.0) };
        Some(match self.heap.peek_mut() {
            Some(mut top) if top.0 < held => std::mem::replace(&mut top.0, held),
            _ => held,
        })
    }
}

/// The nodes that a search makes as it goes, all kept, and an open list of them. Of equal costs the latest comes first.
pub struct NodePool<T> {
    /// A cost's bits, then the node's index counted backward.
    open: OpenList<u64>,
    nodes: Vec<T>,
}

impl<T> Default for NodePool<T> {
    fn default() -> Self {
        Self { open: OpenList::default(), nodes: Vec::new() }
    }
}

impl<T: Copy> NodePool<T> {
    pub fn clear(&mut self) {
        self.open.clear();
        self.nodes.clear();
    }

    /// How many nodes it has been given. It measures a search's work, whatever is cached.
    #[inline]
    pub fn work(&self) -> usize {
        self.nodes.len()
    }

    /// `cost` is not negative.
    #[inline(always)]
    pub fn push(&mut self, cost: f64, node: T) {
        self.open.push(u64::from((cost as f32).to_bits()) << 32 | u64::from(!(self.nodes.len() as u32)));
        self.nodes.push(node);
    }

    #[inline]
    pub fn least(&self) -> f64 {
        self.open.peek().map_or(f64::INFINITY, |key| f32::from_bits((key >> 32) as u32).into())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.open.pop().map(|key| self.nodes[!(key as u32) as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pops_agree_with_a_sorted_list_and_ties_go_to_the_latest() {
        let (mut rng, mut pool, mut sorted) = (fastrand::Rng::with_seed(1), NodePool::default(), Vec::new());
        for node in 0..2000 {
            if rng.u8(..5) < 3 {
                let cost = rng.u8(..20);
                pool.push(cost.into(), node);
                sorted.push((Reverse(cost), node));
                sorted.sort_unstable();
            } else {
                assert_eq!(pool.least(), sorted.last().map_or(f64::INFINITY, |last| last.0.0.into()));
                assert_eq!(pool.pop(), sorted.pop().map(|last| last.1));
            }
        }
    }
}
