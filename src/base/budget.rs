//! Counts the memory of caches against the world's budget. A cache that is refused does its work again instead.

use std::any::Any;
use std::ops::Deref;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, RwLock};

/// Between its searches, a query gives up a cache that is this far over the whole budget.
const MAX_OVERDRAFT: usize = 128 << 20;

/// A budget that grows with the level has this much more for each of its faces.
const BYTES_PER_FACE: usize = 192;

pub struct MemoryBudget {
    limit: AtomicUsize,
    /// For one that grows with the level, its limit in an empty world.
    base: Option<usize>,
    used: AtomicUsize,
    /// The part of that which [`Account`]s hold.
    on_account: AtomicUsize,
    /// Counts their updates, to tell what was used longest ago.
    clock: AtomicU32,
    /// Owns the contents of each [`SharedCache`], with the bytes charged for them, least recently used first.
    shared: Mutex<Vec<(Arc<dyn Any + Send + Sync>, usize)>>,
}

impl MemoryBudget {
    pub fn new(limit: usize) -> Arc<Self> {
        Self::with_base(limit, None)
    }

    pub fn growing(base: usize) -> Arc<Self> {
        Self::with_base(base, Some(base))
    }

    fn with_base(limit: usize, base: Option<usize>) -> Arc<Self> {
        let (used, on_account, clock, shared) = Default::default();
        Arc::new(Self { limit: limit.into(), base, used, on_account, clock, shared })
    }

    pub fn fit_level(&self, face_count: usize) {
        if let Some(base) = self.base {
            self.limit.fetch_max(base.saturating_add(face_count.saturating_mul(BYTES_PER_FACE)), Relaxed);
        }
    }

    pub fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    /// Whether the accounts must give some back.
    #[inline]
    pub fn is_overdrawn(&self) -> bool {
        self.is_overdrawn_by(0)
    }

    #[inline]
    pub fn is_overdrawn_by(&self, bytes: usize) -> bool {
        let on_account = self.on_account.load(Relaxed);
        on_account > bytes
            && (on_account - bytes > self.shared_limit() || self.used().saturating_sub(bytes) > self.limit())
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// What all shared caches together may hold. The rest is left for the caches that every search needs.
    fn shared_limit(&self) -> usize {
        self.limit() - self.limit() / 4
    }

    fn take(&self, bytes: usize) -> bool {
        let within_limit = |used: usize| used.checked_add(bytes).filter(|&total| total <= self.limit());
        self.used.fetch_update(Relaxed, Relaxed, within_limit).is_ok()
    }

    /// Keeps a shared cache at its new size, evicting the least recently used ones if that makes it fit.
    fn keep<T: Any + Send + Sync>(&self, contents: &Arc<T>, bytes: usize) -> bool {
        let mut shared = self.shared.lock();
        let index = shared.iter().rposition(|entry| std::ptr::addr_eq(Arc::as_ptr(&entry.0), Arc::as_ptr(contents)));
        let mut charged = index.map_or(0, |index| shared.remove(index).1);
        let mut others: usize = shared.iter().map(|entry| entry.1).sum();
        let room = self.shared_limit().min(self.limit().saturating_sub(self.used() - others - charged));
        while bytes <= room && others + bytes > room {
            let evicted = shared.remove(0).1;
            (others, charged) = (others - evicted, charged + evicted);
        }
        let fits = bytes <= room && self.take(bytes.saturating_sub(charged));
        self.used.fetch_sub(if fits { charged.saturating_sub(bytes) } else { charged }, Relaxed);
        shared.extend(fits.then(|| (contents.clone() as _, bytes)));
        fits
    }
}

/// One cache's share of a budget, given back when the cache is dropped.
pub struct Reservation {
    budget: Arc<MemoryBudget>,
    used: AtomicUsize,
}

impl Reservation {
    pub fn new(budget: &Arc<MemoryBudget>) -> Self {
        Self { budget: budget.clone(), used: AtomicUsize::new(0) }
    }

    pub fn has_room(&self, bytes: usize) -> bool {
        self.budget.used().saturating_add(bytes) <= self.budget.limit()
    }

    /// Whether a quarter of the budget would still be left for the caches that every search needs.
    pub fn has_room_to_spare(&self, bytes: usize) -> bool {
        self.has_room(bytes + self.budget.limit() / 4)
    }

    pub fn give_back_all(&mut self) {
        self.give_back(self.used.load(Relaxed));
    }

    #[must_use]
    pub fn take(&self, bytes: usize) -> bool {
        let taken = self.budget.take(bytes);
        if taken {
            self.used.fetch_add(bytes, Relaxed);
        }
        taken
    }

    pub fn give_back(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
        self.budget.used.fetch_sub(bytes, Relaxed);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.give_back_all();
    }
}

/// The share of a cache that a query cannot do without. It is never refused, and is made to shed when the call ends.
pub struct Account {
    budget: Arc<MemoryBudget>,
    used: usize,
}

impl Account {
    pub fn new(budget: &Arc<MemoryBudget>) -> Self {
        Self { budget: budget.clone(), used: 0 }
    }

    pub fn used(&self) -> usize {
        self.used
    }

    /// Replaces one charge by another.
    pub fn recharge(&mut self, old: usize, new: usize) {
        self.used = self.used - old + new;
        for total in [&self.budget.used, &self.budget.on_account] {
            total.fetch_add(new.wrapping_sub(old), Relaxed);
        }
    }

    #[inline]
    pub fn now(&self) -> u32 {
        self.budget.clock.load(Relaxed)
    }

    pub fn tick(&self) {
        self.budget.clock.fetch_add(1, Relaxed);
    }
}

impl Drop for Account {
    fn drop(&mut self) {
        self.recharge(self.used, 0);
    }
}

/// A cache that queries share and grow. It is charged as each query ends, and let go whole when it does not fit.
pub struct SharedCache<T> {
    budget: Arc<MemoryBudget>,
    bytes: fn(&T) -> usize,
    current: Mutex<Weak<RwLock<T>>>,
}

impl<T: Default + Any + Send + Sync> SharedCache<T> {
    /// `bytes` measures the contents.
    pub fn new(budget: &Arc<MemoryBudget>, bytes: fn(&T) -> usize) -> Self {
        Self { budget: budget.clone(), bytes, current: Mutex::default() }
    }

    /// The contents, which are empty if they were let go. An edit takes a lease too.
    pub fn lease(&self) -> CacheLease<'_, T> {
        let mut current = self.current.lock();
        let contents = current.upgrade().unwrap_or_else(|| {
            let empty = Arc::default();
            *current = Arc::downgrade(&empty);
            empty
        });
        CacheLease { cache: self, contents }
    }
}

impl<T> Drop for SharedCache<T> {
    fn drop(&mut self) {
        let (mut shared, own) = (self.budget.shared.lock(), self.current.get_mut().as_ptr());
        for (_, bytes) in shared.extract_if(.., |entry| std::ptr::addr_eq(Arc::as_ptr(&entry.0), own)) {
            self.budget.used.fetch_sub(bytes, Relaxed);
        }
    }
}

/// One query's hold on a [`SharedCache`]. It keeps the contents even if they are let go meanwhile.
pub struct CacheLease<'a, T: Any + Send + Sync> {
    cache: &'a SharedCache<T>,
    contents: Arc<RwLock<T>>,
}

impl<T: Any + Send + Sync> CacheLease<'_, T> {
    /// Whether a query of many searches should drop it before the next, so that its memory stays bounded.
    pub fn is_overdrawn(&self) -> bool {
        (self.cache.bytes)(&self.read()).saturating_sub(self.cache.budget.limit()) > MAX_OVERDRAFT
    }
}

impl<T: Any + Send + Sync> Deref for CacheLease<'_, T> {
    type Target = RwLock<T>;

    fn deref(&self) -> &RwLock<T> {
        &self.contents
    }
}

impl<T: Any + Send + Sync> Drop for CacheLease<'_, T> {
    fn drop(&mut self) {
        // The read lock keeps the size true until it is charged.
        let (SharedCache { budget, bytes, current }, contents) = (self.cache, self.contents.read());
        let mut current = current.lock();
        if current.as_ptr() == Arc::as_ptr(&self.contents) && !budget.keep(&self.contents, bytes(&contents)) {
            *current = Weak::new();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_caches_go_least_recently_used_first_and_leases_outlive_them() {
        let budget = MemoryBudget::new(100);
        let [a, b, c] = [(); 3].map(|()| SharedCache::new(&budget, |&size: &usize| size));
        let size = |cache: &SharedCache<usize>| *cache.lease().read();
        [&a, &b, &a, &c].into_iter().for_each(|cache| *cache.lease().write() = 30);
        assert_eq!(([&a, &b, &c].map(size), budget.used()), ([30, 0, 30], 60));
        let held = c.lease();
        *c.lease().write() = 76;
        assert_eq!((*held.read(), [&a, &c].map(size), budget.used()), (76, [30, 0], 30));
        drop(held);
        drop(a);
        assert_eq!(budget.used(), 0);
    }
}
