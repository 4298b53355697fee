//! A queue that gives out the least key first, and of equal keys the latest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Queue<T> {
    /// The key's bits, then the item's place counted backward.
    order: BinaryHeap<Reverse<u64>>,
    items: Vec<T>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { order: BinaryHeap::new(), items: Vec::new() }
    }
}

impl<T: Copy> Queue<T> {
    pub fn clear(&mut self) {
        self.order.clear();
        self.items.clear();
    }

    /// How many items it has been given. It measures a search's work, whatever is cached.
    pub fn work(&self) -> usize {
        self.items.len()
    }

    /// `key` is not negative.
    #[inline]
    pub fn push(&mut self, key: f64, item: T) {
        self.order.push(Reverse(u64::from((key as f32).to_bits()) << 32 | u64::from(!(self.items.len() as u32))));
        self.items.push(item);
    }

    #[inline]
    pub fn least(&self) -> f64 {
        self.order.peek().map_or(f64::INFINITY, |entry| f32::from_bits((entry.0 >> 32) as u32).into())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.order.pop().map(|entry| self.items[!(entry.0 as u32) as usize])
    }
}
