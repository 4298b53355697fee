//! Casts.

use super::answers::NaviHit;
use super::pointers::{Buffer, Items, Out, read_growable};
use super::registry::ask;
use super::requests::NaviCast;
use super::scratch::{Scratch, room, with_scratch};
use super::status::{NaviStatus, guard};
use super::worlds::NaviWorld;

/// Sets `blocked` to 1 if anything blocks a cast, and otherwise to 0. Faster than `navi_cast_first`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_cast_any(world: NaviWorld, cast: *const NaviCast, blocked: *mut u8) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (cast, blocked) = unsafe { (read_growable("cast", cast)?, Out::new("blocked", blocked)?) };
        blocked.write(ask(world, |world| world.is_blocked(&cast.into()))?.into())
    })
}

/// Finds the first obstacle that a cast meets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_cast_first(world: NaviWorld, cast: *const NaviCast, hit: *mut NaviHit) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (cast, hit) = unsafe { (read_growable("cast", cast)?, Out::new("hit", hit)?) };
        hit.write(ask(world, |world| world.cast(&cast.into()))?.into())
    })
}

/// `navi_cast_any` for `count` casts, on all cores. `blocked` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_cast_any_batch(
    world: NaviWorld,
    casts: *const NaviCast,
    count: u32,
    blocked: *mut u8,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (items, results) = unsafe { (Items::new("casts", casts, count)?, Buffer::new("blocked", blocked, count)?) };
        with_scratch(items.len(), |Scratch { casts, blocked, .. }| {
            items.convert_into(casts, |cast| Ok(cast.into()))?;
            let blocked = room(blocked, items.len());
            ask(world, |world| world.is_blocked_batch(casts, blocked))?;
            results.fill(blocked.len(), blocked.iter().copied().map(u8::from))
        })
    })
}
