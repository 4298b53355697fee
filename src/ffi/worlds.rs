//! Making, tuning and destroying worlds.

use super::pointers::Out;
use super::registry::{self, ask, edit};
use super::status::{NaviStatus, guard};
use crate::World;

/// Obstacles, waypoints, links, profiles and agents, and the queries on them.
pub type NaviWorld = u64;

/// The version of this header. It rises when anything is added, and nothing is ever removed or changed.
pub const NAVI_ABI_VERSION: u32 = 3;

/// The library's version. It serves every program whose `NAVI_ABI_VERSION` is this or lower.
#[unsafe(no_mangle)]
pub extern "C" fn navi_abi_version() -> u32 {
    NAVI_ABI_VERSION
}

/// Makes an empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_world_create(world: *mut NaviWorld) -> NaviStatus {
    // SAFETY: the header's contract.
    guard(|| unsafe { Out::new("world", world) }?.write(registry::add_world(World::new())?))
}

/// Waits for the calls that are using a world, then frees it and all that is in it, and ends its threads.
#[unsafe(no_mangle)]
pub extern "C" fn navi_world_destroy(world: NaviWorld) -> NaviStatus {
    guard(|| registry::remove_world(world).map(drop))
}

/// Builds every profile's indexes now, as during a loading screen. It changes no answer.
#[unsafe(no_mangle)]
pub extern "C" fn navi_world_prepare(world: NaviWorld) -> NaviStatus {
    guard(|| {
        edit(world, |world| {
            world.prepare();
            Ok(())
        })
    })
}

/// Sets how many threads a batch or a tick uses: 0, the default, for all cores, and 1 for the caller alone.
/// They start with the first batch. It changes no answer, and a build without threads ignores it.
#[unsafe(no_mangle)]
pub extern "C" fn navi_world_set_threads(world: NaviWorld, count: u32) -> NaviStatus {
    guard(|| edit(world, |world| world.set_threads(count as usize)))
}

/// Sets how many bytes the caches may hold, and empties them. It changes no answer. Unset, it grows with the level.
#[unsafe(no_mangle)]
pub extern "C" fn navi_world_set_cache_budget(world: NaviWorld, bytes: u64) -> NaviStatus {
    guard(|| {
        edit(world, |world| {
            world.set_cache_budget(usize::try_from(bytes).unwrap_or(usize::MAX));
            Ok(())
        })
    })
}

/// Reads how many bytes the caches hold now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_world_get_cache_bytes(world: NaviWorld, bytes: *mut u64) -> NaviStatus {
    // SAFETY: the header's contract.
    guard(|| unsafe { Out::new("bytes", bytes) }?.write(ask(world, |world| Ok(world.cache_bytes() as u64))?))
}
