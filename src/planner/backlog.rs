//! Changes of a mesh that its router has not heard of. Those who keep their routes ask about the ground on every frame
//! and for a route only now and then, so one update of the router can serve many moves.

use crate::navmesh::MeshChanges;

/// The router looks for the lines of sight through each, so it gains nothing from waiting for more.
const MAX_REGIONS: usize = 64;

#[derive(Default)]
pub struct Backlog(MeshChanges);

impl Backlog {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.corners.is_empty() && self.0.regions.is_empty()
    }

    /// Returns what the router is to hear now: all so far, or if that `may_wait` perhaps nothing.
    pub fn add(&mut self, changes: MeshChanges, may_wait: bool) -> MeshChanges {
        if changes.is_new_mesh || self.is_empty() && !may_wait {
            self.0 = MeshChanges::default();
            return changes;
        }
        let MeshChanges { corners, regions, .. } = &mut self.0;
        corners.extend(changes.corners);
        corners.sort_unstable();
        corners.dedup();
        for region in changes.regions {
            match regions.iter_mut().find(|other| other.overlaps(&region)) {
                Some(other) => *other = other.union(region),
                None => regions.push(region),
            }
        }
        if may_wait && regions.len() <= MAX_REGIONS { MeshChanges::default() } else { std::mem::take(&mut self.0) }
    }
}
