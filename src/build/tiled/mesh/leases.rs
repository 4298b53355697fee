//! A prop that is in some route's way after each of its moves is cut out at once, which saves taking it out first.

use rustc_hash::FxHashMap;

const MAX_MOVES: i8 = 31;

/// By slot, a lease's length in moves and how many are left.
#[derive(Default)]
pub struct Leases(FxHashMap<u32, (i8, i8)>);

impl Leases {
    /// It was in the way. If its last lease has only just run out, it gets a longer one.
    pub fn renew(&mut self, slot: u32) {
        let (length, left) = self.0.entry(slot).or_default();
        if *left < 0 {
            *length = MAX_MOVES.min(2 * *length + 1);
            *left = *length;
        }
    }

    /// Returns whether the lease covers this move.
    pub fn note_move(&mut self, slot: u32) -> bool {
        let lease = self.0.remove(&slot).filter(|lease| lease.1 >= 0);
        self.0.extend(lease.map(|(length, left)| (slot, (length, left - 1))));
        lease.is_some_and(|lease| lease.1 > 0)
    }
}
