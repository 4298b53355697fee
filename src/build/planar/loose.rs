//! Obstacles that have changed lately and are not carved into the mesh. Until a query comes near one, it is only a box.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use slab::Slab as Arena;

use super::piece::{InflatedPolygon, Inflation};
use crate::base::bvh::{Bvh, DynamicBvh};
use crate::base::geometry::Bounds;
use crate::build::offset::GRID;
use crate::collision::Blockers;

/// An obstacle that rests while this many queries are answered, and this many more for each loose one, is carved.
const REST: (usize, usize) = (512, 64);
/// How often the rest may be doubled, because obstacles that it carved moved again at once.
const MAX_DOUBLINGS: u32 = 10;
/// The first lease, in moves, and the longest.
const LEASES: (u32, u32) = (64, 4096);

pub struct LooseObstacle {
    pub slot: u32,
    /// With the margin, and the plane as XY.
    pub bounds: Bounds,
    /// It has one piece at most. Of any other, nothing but the bounds is known until it is carved.
    pub is_convex: bool,
    /// Its index in the mesh's overlay.
    pub overlay: Option<u32>,
    shape: OnceLock<Option<Box<LooseShape>>>,
    has_rested: bool,
    /// For how many more moves it is expected to be in some route's way, and how many that was at first.
    lease: (u32, u32),
}

pub struct LooseShape {
    /// It keeps no walls.
    pub piece: InflatedPolygon,
    /// The piece's polygon, in metres.
    pub points: Box<[DVec2]>,
}

impl LooseObstacle {
    /// `None` if it is not convex, or has nothing in the slab after all.
    #[inline]
    pub fn shape(&self, inflation: &Inflation, blockers: Blockers) -> Option<&LooseShape> {
        let inflate = || {
            let mut shape = None;
            inflation.each_piece(self.slot, blockers.get(self.slot).filter(|_| self.is_convex)?, |piece| {
                let points = piece.polygon.iter().map(|point| point.as_dvec2() / GRID).collect();
                shape = Some(Box::new(LooseShape { piece, points }));
            });
            shape
        };
        self.shape.get_or_init(inflate).as_deref()
    }

    /// It was in a route's way. If it had been before, it gets a longer lease.
    pub fn renew_lease(&mut self) {
        if self.lease.0 == 0 {
            let length = (4 * self.lease.1).clamp(LEASES.0, LEASES.1);
            // Staggered, so that those that began to move together do not all lapse in one frame.
            self.lease = (length + self.slot.wrapping_mul(0x9e37_79b9).rotate_left(12) % length, length);
        }
    }

    pub fn has_lease(&self) -> bool {
        self.lease.0 > 0
    }
}

#[derive(Default)]
pub struct LooseObstacles {
    obstacles: Arena<LooseObstacle>,
    /// By slot.
    indices: FxHashMap<u32, u32>,
    tree: DynamicBvh,
    concave_count: usize,
    /// Counts their changes.
    generation: u32,
    /// Since the last settling.
    queries: AtomicUsize,
    doublings: u32,
    /// The slots that the last settling carved, until one of them changes.
    settled: FxHashSet<u32>,
}

impl LooseObstacles {
    #[inline]
    pub fn len(&self) -> usize {
        self.obstacles.len()
    }

    #[inline]
    pub fn any_concave(&self) -> bool {
        self.concave_count > 0
    }

    #[inline]
    pub fn generation(&self) -> u32 {
        self.generation
    }

    pub fn iter(&self) -> impl Iterator<Item = &LooseObstacle> {
        self.obstacles.iter().map(|(_, obstacle)| obstacle)
    }

    pub fn get(&self, slot: u32) -> Option<&LooseObstacle> {
        self.indices.get(&slot).map(|&index| self.at(index))
    }

    pub fn get_mut(&mut self, slot: u32) -> Option<&mut LooseObstacle> {
        self.indices.get(&slot).map(|&index| &mut self.obstacles[index as usize])
    }

    /// For an item of the tree.
    #[inline]
    pub fn at(&self, index: u32) -> &LooseObstacle {
        &self.obstacles[index as usize]
    }

    /// `None` when it would be empty.
    #[inline]
    pub fn tree(&self) -> Option<&Bvh> {
        let items = || self.obstacles.iter().map(|(index, obstacle)| (index as u32, obstacle.bounds));
        (!self.obstacles.is_empty()).then(|| self.tree.get(items))
    }

    /// For one that has changed, and is not in the overlay.
    pub fn set(&mut self, slot: u32, bounds: Bounds, is_convex: bool) -> &LooseObstacle {
        if self.settled.contains(&slot) {
            self.settled.clear();
            self.doublings = MAX_DOUBLINGS.min(self.doublings + 1);
        }
        let (overlay, shape, has_rested, lease) = Default::default();
        let new = LooseObstacle { slot, bounds, is_convex, overlay, shape, has_rested, lease };
        let index = *self.indices.entry(slot).or_insert(self.obstacles.vacant_key() as u32);
        if let Some(old) = self.obstacles.get_mut(index as usize) {
            self.concave_count -= usize::from(!old.is_convex);
            *old = LooseObstacle { lease: (old.lease.0.saturating_sub(1), old.lease.1), ..new };
        } else {
            self.obstacles.insert(new);
        }
        self.concave_count += usize::from(!is_convex);
        self.generation = self.generation.wrapping_add(1);
        self.tree.set(index, Some(bounds));
        self.at(index)
    }

    /// For one that is not in the overlay.
    pub fn remove(&mut self, slot: u32) {
        let Some(index) = self.indices.remove(&slot) else { return };
        self.concave_count -= usize::from(!self.obstacles.remove(index as usize).is_convex);
        self.tree.set(index, None);
    }

    /// Counts this many queries' worth of work. True when it is time to [`settle`](Self::settle).
    #[inline]
    pub fn note_queries(&self, count: usize) -> bool {
        self.len() > 0 && self.queries.fetch_add(count, Relaxed) >= (REST.0 + REST.1 * self.len()) << self.doublings
    }

    /// If it is time, lists those that have not changed since the last time.
    pub fn settle(&mut self, rested: &mut Vec<u32>) {
        if self.note_queries(0) {
            *self.queries.get_mut() = 0;
            self.doublings = self.doublings.saturating_sub((!self.settled.is_empty()).into());
            self.settled.clear();
            for (_, obstacle) in &mut self.obstacles {
                self.settled.extend(std::mem::replace(&mut obstacle.has_rested, true).then_some(obstacle.slot));
            }
            rested.extend(&self.settled);
        }
    }
}
