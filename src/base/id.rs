//! Ids, and the store that checks them.
//!
//! An id is a slot and a serial number that no other id in the process shares. So a removed id, one from another
//! world and one of another kind all fail the same test, and serial numbers give the order of registration.

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

use slab::Slab;

const SLOT_BITS: u32 = 24;

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

macro_rules! id_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(u64);

        impl $name {
            /// The id as a number, which is never 0 for an id that a world gave out.
            pub const fn to_bits(self) -> u64 {
                self.0
            }

            /// The inverse of [`to_bits`](Self::to_bits). Any number is safe: a world refuses an id that is
            /// not its own.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }
        }
    };
}

id_type! {
    /// Names an obstacle in one world.
    ObstacleId
}
id_type! {
    /// Names a waypoint in one world.
    WaypointId
}
id_type! {
    /// Names an authored link in one world.
    LinkId
}
id_type! {
    /// Names a profile in one world.
    ProfileId
}
id_type! {
    /// Names an agent in one world.
    AgentId
}

/// Values in dense, reusable slots. Of two ids, the lower was registered first.
pub(crate) struct Store<T> {
    entries: Slab<(u64, T)>,
    slot_count: usize,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { entries: Slab::new(), slot_count: 0 }
    }
}

impl<T> Store<T> {
    /// Returns the new slot. The caller keeps the count within 2^24.
    #[inline]
    pub fn insert(&mut self, value: T) -> u32 {
        let id = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed) << SLOT_BITS | self.entries.vacant_key() as u64;
        self.insert_under(id, value)
    }

    /// Fills one more slot under a living id. [`slot`](Self::slot) still gives that id's first.
    #[inline]
    pub fn insert_under(&mut self, id: u64, value: T) -> u32 {
        let slot = self.entries.insert((id, value));
        self.slot_count = self.slot_count.max(slot + 1);
        slot as u32
    }

    pub fn remove(&mut self, slot: u32) -> T {
        self.entries.remove(slot as usize).1
    }

    #[inline]
    pub fn slot(&self, id: u64) -> Option<u32> {
        let slot = (id & ((1 << SLOT_BITS) - 1)) as u32;
        self.entries.get(slot as usize).is_some_and(|entry| entry.0 == id).then_some(slot)
    }

    #[inline]
    pub fn id(&self, slot: u32) -> u64 {
        self.entries[slot as usize].0
    }

    #[inline]
    pub fn get(&self, slot: u32) -> Option<&T> {
        self.entries.get(slot as usize).map(|entry| &entry.1)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// One more than the highest slot ever used.
    pub fn slot_count(&self) -> usize {
        self.slot_count
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.entries.iter().map(|(slot, entry)| (slot as u32, &entry.1))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, entry)| &mut entry.1)
    }
}

impl<T> Index<u32> for Store<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: u32) -> &T {
        &self.entries[slot as usize].1
    }
}

impl<T> IndexMut<u32> for Store<T> {
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.entries[slot as usize].1
    }
}
