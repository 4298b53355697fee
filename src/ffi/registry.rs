//! Turns handles into worlds and shapes.
//!
//! A handle has a kind in its top two bits, which the ids inside a world never set, and a serial number that is never
//! used twice. A world's handle also has its slot, so a query finds it with no lock that other threads share.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::fair_lock::FairLock;
use super::pointers::check_count;
use super::status::{Failure, NAVI_ERROR_INTERNAL, NAVI_ERROR_STALE_HANDLE, Result};
use crate::{Shape, World};

/// Worlds alive at once.
pub const NAVI_MAX_WORLDS: u32 = 1 << 16;

const WORLD_KIND: u64 = 0b10 << 62;
const SHAPE_KIND: u64 = 0b11 << 62;

struct Entry {
    handle: u64,
    world: World,
    panicked: AtomicBool,
}

/// Slots are reused but never freed, so a stale handle always has something to be compared with.
static WORLDS: boxcar::Vec<FairLock<Option<Box<Entry>>>> = boxcar::Vec::new();
static FREE_SLOTS: Mutex<Vec<usize>> = Mutex::new(Vec::new());
static SHAPES: Mutex<BTreeMap<u64, Shape>> = Mutex::new(BTreeMap::new());
static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

fn new_handle(kind: u64, slot: usize) -> u64 {
    kind | (NEXT_SERIAL.fetch_add(1, Ordering::Relaxed) * u64::from(NAVI_MAX_WORLDS) + slot as u64)
}

#[inline]
fn slot_of(handle: u64) -> usize {
    (handle % u64::from(NAVI_MAX_WORLDS)) as usize
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cold]
fn stale(noun: &str) -> Failure {
    Failure::new(NAVI_ERROR_STALE_HANDLE, noun, format_args!("is not a living {noun}"))
}

#[inline]
fn slot(handle: u64) -> Result<&'static FairLock<Option<Box<Entry>>>> {
    WORLDS.get(slot_of(handle)).ok_or_else(|| stale("world"))
}

pub(super) fn add_world(world: World) -> Result<u64> {
    let index = {
        let mut free = lock(&FREE_SLOTS);
        if free.is_empty() {
            check_count("worlds", WORLDS.count() + 1, NAVI_MAX_WORLDS as usize)?;
        }
        free.pop().unwrap_or_else(|| WORLDS.push(FairLock::default()))
    };
    let handle = new_handle(WORLD_KIND, index);
    let entry = Box::new(Entry { handle, world, panicked: AtomicBool::new(false) });
    *WORLDS[index].write() = Some(entry);
    Ok(handle)
}

/// Waits for the calls that are using the world.
pub(super) fn remove_world(handle: u64) -> Result<World> {
    let taken = slot(handle)?.write().take_if(|entry| entry.handle == handle);
    let entry = taken.ok_or_else(|| stale("world"))?;
    lock(&FREE_SLOTS).push(slot_of(handle));
    Ok(entry.world)
}

/// Runs a query, beside any others.
#[inline]
pub(super) fn ask<T>(handle: u64, query: impl FnOnce(&World) -> std::result::Result<T, crate::Error>) -> Result<T> {
    let locked = slot(handle)?.read();
    let entry = locked.as_ref().filter(|entry| entry.handle == handle).ok_or_else(|| stale("world"))?;
    contain(&entry.panicked, || Ok(query(&entry.world)?))
}

/// Runs an edit, alone.
#[inline]
pub(super) fn edit<T>(handle: u64, edit: impl FnOnce(&mut World) -> std::result::Result<T, crate::Error>) -> Result<T> {
    let mut locked = slot(handle)?.write();
    let entry = locked.as_mut().filter(|entry| entry.handle == handle).ok_or_else(|| stale("world"))?;
    contain(&entry.panicked, || Ok(edit(&mut entry.world)?))
}

/// A panic may leave a world half changed, so it is marked before its lock is let go.
#[inline]
fn contain<T>(panicked: &AtomicBool, call: impl FnOnce() -> Result<T>) -> Result<T> {
    if panicked.load(Ordering::Relaxed) {
        return Err(Failure::new(NAVI_ERROR_INTERNAL, "world", "had an internal error, and can only be destroyed"));
    }
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| {
        panicked.store(true, Ordering::Relaxed);
        Err(Failure::from_panic(payload))
    })
}

pub(super) fn add_shape(shape: Shape) -> u64 {
    let handle = new_handle(SHAPE_KIND, 0);
    lock(&SHAPES).insert(handle, shape);
    handle
}

pub(super) fn shape(handle: u64) -> Result<Shape> {
    lock(&SHAPES).get(&handle).cloned().ok_or_else(|| stale("shape"))
}

pub(super) fn remove_shape(handle: u64) -> Result<Shape> {
    lock(&SHAPES).remove(&handle).ok_or_else(|| stale("shape"))
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::super::last_error::navi_error_get_message;
    use super::super::status::{NAVI_OK, guard};
    use super::super::worlds::{navi_world_destroy, navi_world_prepare};
    use super::*;

    #[test]
    fn after_a_panic_only_that_world_refuses_all_but_destroy() {
        let panicking_calls: [fn(u64) -> Result; 2] =
            [|world| ask(world, |_| panic!("planted")), |world| edit(world, |_| panic!("planted"))];
        for call in panicking_calls {
            let [world, other] = [(); 2].map(|()| add_world(World::new()).unwrap());

            assert_eq!(guard(|| call(world)), NAVI_ERROR_INTERNAL);
            // SAFETY: the message is a C string that lives as long as this thread.
            assert_eq!(unsafe { CStr::from_ptr(navi_error_get_message()) }, c"internal error in Navi: planted");
            assert_eq!(navi_world_prepare(world), NAVI_ERROR_INTERNAL);
            assert_eq!(navi_world_prepare(other), NAVI_OK);
            assert_eq!([world, other].map(|world| navi_world_destroy(world)), [NAVI_OK; 2]);
        }
    }
}
