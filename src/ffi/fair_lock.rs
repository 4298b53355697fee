//! A reader-writer lock whose readers share no cache line, and on which a writer waits only for those who came first.

use std::sync::PoisonError;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use crossbeam_utils::sync::{ShardedLock, ShardedLockReadGuard, ShardedLockWriteGuard};
use parking_lot::FairMutex;

/// A writer takes the shards one by one, and new readers could keep those ahead of it busy. So while one waits, all queue
/// at a turnstile.
#[derive(Default)]
pub struct FairLock<T> {
    shards: ShardedLock<T>,
    turnstile: FairMutex<()>,
    waiting_writers: AtomicU32,
}

impl<T> FairLock<T> {
    #[inline]
    pub fn read(&self) -> ShardedLockReadGuard<'_, T> {
        let _turn = (self.waiting_writers.load(SeqCst) > 0).then(|| self.turnstile.lock());
        self.shards.read().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn write(&self) -> ShardedLockWriteGuard<'_, T> {
        self.waiting_writers.fetch_add(1, SeqCst);
        let _turn = self.turnstile.lock();
        let guard = self.shards.write().unwrap_or_else(PoisonError::into_inner);
        self.waiting_writers.fetch_sub(1, SeqCst);
        guard
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn no_reader_overtakes_a_writer_that_waits() {
        let (lock, started) = (&FairLock::<bool>::default(), &AtomicU32::new(0));
        thread::scope(|scope| {
            let earlier = lock.read();
            scope.spawn(|| *lock.write() = true);
            while lock.waiting_writers.load(SeqCst) == 0 {
                thread::yield_now();
            }
            // More than there are shards.
            let read = || {
                started.fetch_add(1, SeqCst);
                *lock.read()
            };
            let later: Vec<_> = (0..32).map(|_| scope.spawn(read)).collect();
            while started.load(SeqCst) < 32 {
                thread::yield_now();
            }
            assert!(!*earlier);
            drop(earlier);
            assert!(later.into_iter().all(|reader| reader.join().unwrap()));
        });
    }
}
