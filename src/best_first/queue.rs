//! A queue that gives out the least key first, and of equal keys the latest. It keeps every item that it was given.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const NOTHING: u64 = u64::MAX;

pub struct Queue<T> {
    /// The key's bits, then the item's place counted backward.
    order: BinaryHeap<Reverse<u64>>,
    /// The least entry since the last pop. It often comes next, and then never enters the heap.
    held: u64,
    items: Vec<T>,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self { order: BinaryHeap::new(), held: NOTHING, items: Vec::new() }
    }
}

impl<T: Copy> Queue<T> {
    pub fn clear(&mut self) {
        self.order.clear();
        self.held = NOTHING;
        self.items.clear();
    }

    /// All that it has been given, in that order.
    #[inline]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// How many items it has been given. It measures a search's work, whatever is cached.
    #[inline]
    pub fn work(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.held == NOTHING && self.order.is_empty()
    }

    /// `key` is not negative.
    #[inline(always)]
    pub fn push(&mut self, key: f64, item: T) {
        let entry = u64::from((key as f32).to_bits()) << 32 | u64::from(!(self.items.len() as u32));
        self.items.push(item);
        if self.held != NOTHING {
            self.order.push(Reverse(self.held.max(entry)));
        }
        self.held = self.held.min(entry);
    }

    #[inline]
    pub fn least(&self) -> f64 {
        match self.order.peek().map_or(self.held, |top| top.0.min(self.held)) {
            NOTHING => f64::INFINITY,
            entry => f32::from_bits((entry >> 32) as u32).into(),
        }
    }

    /// The next item's place among the [`items`](Self::items).
    #[inline(always)]
    pub fn pop_place(&mut self) -> Option<u32> {
        let entry = match std::mem::replace(&mut self.held, NOTHING) {
            NOTHING => self.order.pop()?.0,
            held => match self.order.peek_mut() {
                Some(mut top) if top.0 < held => std::mem::replace(&mut top.0, held),
                _ => held,
            },
        };
        Some(!(entry as u32))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.pop_place().map(|place| self.items[place as usize])
    }
}
