//! Bounds by number, with a tree over them.

use rustc_hash::FxHashMap;

use super::{Bvh, DynamicBvh};
use crate::base::geometry::Bounds;

#[derive(Default)]
pub struct BoundsMap {
    bounds: FxHashMap<u32, Bounds>,
    tree: DynamicBvh,
}

impl BoundsMap {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty()
    }

    pub fn get(&self, item: u32) -> Option<Bounds> {
        self.bounds.get(&item).copied()
    }

    /// `None` removes the item.
    pub fn set(&mut self, item: u32, bounds: Option<Bounds>) {
        let before = match bounds {
            Some(bounds) => self.bounds.insert(item, bounds),
            None if self.bounds.is_empty() => None,
            None => self.bounds.remove(&item),
        };
        if before != bounds {
            self.tree.set(item, bounds);
        }
    }

    #[inline]
    pub fn tree(&self) -> &Bvh {
        self.tree.get(|| self.bounds.iter().map(|(&item, &bounds)| (item, bounds)))
    }

    #[inline]
    pub fn each_in(&self, bounds: &Bounds, visit: impl FnMut(u32)) {
        if !self.is_empty() {
            self.tree().each_in(bounds, visit);
        }
    }
}
