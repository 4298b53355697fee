//! One query's hold on the atlas. It reads under a shared lock, and lets go only to add what is missing.

use glam::{DVec2, Vec3Swizzles};
use parking_lot::{RwLock, RwLockReadGuard};

use super::atlas::{Atlas, Node, TOP_LEVEL};
use super::probe::Probe;
use super::seams;
use super::tile::{self, SEAM, Square, Workshop, edges};
use crate::geometry::Bounds;

pub struct Survey<'a> {
    pub probe: Probe<'a>,
    lock: &'a RwLock<Atlas>,
    guard: RwLockReadGuard<'a, Atlas>,
    workshop: &'a mut Workshop,
}

impl<'a> Survey<'a> {
    pub fn new(lock: &'a RwLock<Atlas>, probe: Probe<'a>, workshop: &'a mut Workshop) -> Self {
        Self { probe, lock, guard: lock.read(), workshop }
    }

    #[inline]
    pub fn atlas(&self) -> &Atlas {
        &self.guard
    }

    /// Other queries hold cells by number, so `edit` may only add.
    pub fn add(&mut self, edit: impl FnOnce(&mut Atlas)) {
        RwLockReadGuard::unlocked(&mut self.guard, || edit(&mut self.lock.write()));
    }

    #[inline]
    pub fn leaf_over(&mut self, tile: Square) -> Square {
        loop {
            match self.guard.leaf_over(tile) {
                Ok(leaf) => return leaf,
                Err(missing) => self.build(missing),
            }
        }
    }

    #[cold]
    fn build(&mut self, square: Square) {
        RwLockReadGuard::unlocked(&mut self.guard, || {
            let pieces = tile::build(square, self.probe, self.workshop);
            self.lock.write().insert(square, pieces);
        });
    }

    /// Visits once each leaf that overlaps a rectangle.
    pub fn each_leaf(&mut self, low: DVec2, high: DVec2, mut visit: impl FnMut(&Atlas, Square)) {
        let (first, last) = (Square::containing(low).index, Square::containing(high).index);
        for z in first.y..=last.y {
            let mut index = first.with_y(z);
            while index.x <= last.x {
                let leaf = self.leaf_over(Square { level: 0, index });
                if z == first.y || z == leaf.index.y << leaf.level {
                    visit(&self.guard, leaf);
                }
                index.x = (leaf.index.x + 1) << leaf.level;
            }
        }
    }

    /// Makes sure that the cell has its ring.
    #[inline]
    pub fn open(&mut self, cell: u32) {
        if self.guard.cell(cell).ring.is_empty() {
            self.match_seams(cell);
        }
    }

    #[cold]
    fn match_seams(&mut self, cell: u32) {
        let outline = self.guard.cell(cell).outline.clone();
        let mut leaves = Vec::new();
        for (from, to) in edges(&outline).filter(|(from, _)| from.across == SEAM) {
            // Just outside the seam, and just short of its ends.
            let inset = (to.at - from.at).normalize() / 64.0;
            let [a, b] = [from.at + inset - inset.perp(), to.at - inset - inset.perp()];
            self.each_leaf(a.min(b), a.max(b), |_, leaf| leaves.extend((!leaves.contains(&leaf)).then_some(leaf)));
        }
        let ring = seams::ring(&self.guard, cell, &leaves, self.probe.gait);
        self.add(|atlas| {
            atlas.cells[cell as usize].ring = ring;
            for leaf in &leaves {
                if let Some(Node::Leaf(leaf)) = atlas.nodes.get_mut(leaf)
                    && !leaf.dependents.contains(&cell)
                {
                    leaf.dependents.push(cell);
                }
            }
        });
    }

    /// Builds and matches all that overlaps the bounds, until either limit is reached.
    pub fn build_all(&mut self, bounds: &Bounds, most_squares: usize, most_bytes: usize) {
        const MOST_TOPS_ACROSS: i32 = 32;
        let limit = f64::from(crate::limits::MAX_COORDINATE);
        let [first, last] = [bounds.low, bounds.high].map(|corner| {
            let at = corner.xz().as_dvec2().clamp(DVec2::splat(-limit), DVec2::splat(limit));
            Square::containing(at / self.probe.gait.spacing).ancestor(TOP_LEVEL).index
        });
        let across = |first: i32, last: i32| first..=last.min(first + MOST_TOPS_ACROSS);
        let tops = across(first.y, last.y).flat_map(|z| across(first.x, last.x).map(move |x| (x, z)));
        let mut pending: Vec<_> = tops.map(|index| Square { level: TOP_LEVEL, index: index.into() }).collect();
        for _ in 0..most_squares {
            let Some(square) = pending.pop().filter(|_| self.guard.bytes() < most_bytes) else { return };
            if !self.guard.nodes.contains_key(&square) {
                self.build(square);
            }
            if matches!(self.guard.nodes[&square], Node::Split) {
                pending.extend(square.quarters());
            }
            self.guard.cells_of(square).to_vec().into_iter().for_each(|cell| self.open(cell));
        }
    }
}
