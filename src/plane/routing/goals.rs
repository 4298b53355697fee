//! Keeps fields for the goals that are asked for most. A goal earns one when searches for it have cost about as much.

use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use glam::DVec2;
use parking_lot::{MappedRwLockReadGuard, RwLock, RwLockReadGuard};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::field::Field;
use crate::budget::{Allowance, Budget};

/// A goal can have any slot in its set.
const WAYS: usize = 8;
const SETS: usize = 16;

/// Tells apart the states of all floors, for the tallies that threads keep.
static NEXT_ERA: AtomicU64 = AtomicU64::new(1);

/// What one thread has spent on recent goals. It is the thread's own, so that a new goal touches no shared memory.
#[derive(Default)]
pub struct Tally(FxHashMap<u64, usize>);

impl Tally {
    const MOST_GOALS: usize = 1024;

    /// Returns the total, which starts again from 0 once it is `enough`.
    fn add(&mut self, key: u64, effort: usize, enough: usize) -> usize {
        if self.0.len() == Self::MOST_GOALS {
            self.0.clear();
        }
        self.0.reserve(Self::MOST_GOALS - self.0.len());
        let spent = self.0.entry(key).or_default();
        let total = *spent + effort;
        *spent = if total < enough { total } else { 0 };
        total
    }
}

#[derive(Default)]
#[repr(align(64))]
struct Slot {
    field: RwLock<Option<(DVec2, Box<Field>)>>,
    /// The clock when it was last read.
    used: AtomicU32,
}

pub struct Goals {
    /// A hash of each slot's goal, or 0, to look through without a lock.
    keys: [AtomicU64; SETS * WAYS],
    slots: [Slot; SETS * WAYS],
    /// Counts the fields made.
    clock: AtomicU32,
    era: u64,
    budget: Arc<Budget>,
}

impl Goals {
    pub fn new(budget: &Arc<Budget>) -> Box<Self> {
        Box::new(Self {
            keys: std::array::from_fn(|_| AtomicU64::new(0)),
            slots: std::array::from_fn(|_| Slot::default()),
            clock: AtomicU32::new(0),
            era: NEXT_ERA.fetch_add(1, Relaxed),
            budget: budget.clone(),
        })
    }

    pub fn clear(&mut self) {
        self.era = NEXT_ERA.fetch_add(1, Relaxed);
        if std::mem::take(self.clock.get_mut()) > 0 {
            self.keys.fill_with(AtomicU64::default);
            self.slots.fill_with(Slot::default);
        }
    }

    #[inline]
    fn key(&self, goal: DVec2) -> u64 {
        FxBuildHasher.hash_one((self.era, goal.to_array().map(|value| value.to_bits().rotate_left(32)))) | 1
    }

    #[inline]
    fn set(key: u64) -> std::ops::Range<usize> {
        let first = (key >> 8) as usize % SETS * WAYS;
        first..first + WAYS
    }

    #[inline]
    pub fn field(&self, goal: DVec2) -> Option<MappedRwLockReadGuard<'_, Field>> {
        let key = self.key(goal);
        let slot = &self.slots[Self::set(key).find(|&index| self.keys[index].load(Relaxed) == key)?];
        slot.used.store(self.clock.load(Relaxed), Relaxed);
        let held = slot.field.try_read()?;
        RwLockReadGuard::try_map(held, |held| held.as_ref().filter(|held| held.0 == goal).map(|held| &*held.1)).ok()
    }

    /// Counts a search's effort, and makes the goal's field of `bytes` once that reaches `enough`.
    pub fn note_search(
        &self,
        goal: DVec2,
        tally: &mut Tally,
        effort: usize,
        enough: usize,
        bytes: usize,
        make: impl FnOnce(Allowance) -> Field,
    ) {
        let key = self.key(goal);
        if tally.add(key, effort, enough) < enough || Self::set(key).any(|index| self.keys[index].load(Relaxed) == key)
        {
            return;
        }
        let Some(index) = Self::set(key).min_by_key(|&index| self.slots[index].used.load(Relaxed)) else { return };
        let Some(mut held) = self.slots[index].field.try_write() else { return };
        *held = None;
        // Other threads find the slot locked and go on searching, so none waits and none makes the same field.
        self.keys[index].store(key, Relaxed);
        self.slots[index].used.store(self.clock.fetch_add(1, Relaxed).wrapping_add(1), Relaxed);
        let allowance = Allowance::new(&self.budget);
        // Fields leave a quarter of the budget to the caches that every search needs.
        while !allowance.has_room(bytes + self.budget.limit() / 4) && self.drop_oldest(index) {}
        if allowance.has_room(bytes + self.budget.limit() / 4) && allowance.take(bytes) {
            *held = Some((goal, Box::new(make(allowance))));
        } else {
            self.keys[index].store(0, Relaxed);
        }
    }

    fn drop_oldest(&self, except: usize) -> bool {
        let taken = (0..self.slots.len()).filter(|&index| index != except && self.keys[index].load(Relaxed) != 0);
        let Some(index) = taken.min_by_key(|&index| self.slots[index].used.load(Relaxed)) else { return false };
        let Some(mut held) = self.slots[index].field.try_write() else { return false };
        *held = None;
        self.keys[index].store(0, Relaxed);
        true
    }
}
