//! What a crowd needs of the world that it moves in.

use glam::DVec3;

use crate::api::answer::Route;
use crate::base::id::{ProfileId, WaypointId};
use crate::base::workers::Workers;
use crate::planner::{BodyCasts, ProfileQuery, Request};

/// A profile that is named here is living.
pub trait Level: Sync {
    type Asker<'a>: Asker
    where
        Self: 'a;

    fn asker(&self) -> Self::Asker<'_>;
    fn casts(&self, profile: Option<ProfileId>) -> BodyCasts<'_>;
    /// Its slot, its position, and whether it is switched on. `None` once it is removed.
    fn waypoint(&self, id: WaypointId) -> Option<(u32, DVec3, bool)>;
    fn workers(&self) -> &Workers;
}

/// One thread's way to the planners.
pub trait Asker {
    /// `job` may run more than once, and must not search.
    fn ask<T>(&mut self, profile: Option<ProfileId>, job: impl FnMut(&mut ProfileQuery) -> T) -> T;
    fn route(&mut self, profile: Option<ProfileId>, request: &Request) -> &Route;
}
