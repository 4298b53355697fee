//! Which waypoints are corners of the mesh. A waypoint can only shorten a route if it has a link, or if
//! some are priced.

use glam::DVec3;

use crate::base::NONE;
use crate::base::geometry::flat;
use crate::links::{LinkGraph, ProjectedWaypoint};
use crate::navmesh::{MeshChanges, MeshLocation, NavMesh};

#[derive(Default)]
pub struct WaypointCorners {
    /// By slot, its corner or `NONE`, and the waypoint as it was when that was added.
    by_slot: Vec<(u32, ProjectedWaypoint)>,
    count: usize,
    any_priced: bool,
}

impl WaypointCorners {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline]
    pub fn corner(&self, slot: u32) -> Option<u32> {
        self.by_slot.get(slot as usize).map(|entry| entry.0).filter(|&corner| corner != NONE)
    }

    pub fn corners(&self) -> impl Iterator<Item = u32> {
        self.by_slot.iter().map(|entry| entry.0).filter(|&corner| corner != NONE)
    }

    pub fn is_wanted(links: LinkGraph, slot: u32) -> bool {
        links.waypoints[slot].is_usable()
            && (links.waypoints.any_priced() || links.network.links.neighbours(slot).next().is_some())
    }

    /// The slots that an update looks at.
    pub fn with_all_if_new<I: Iterator<Item = u32>>(
        &self,
        links: LinkGraph,
        edited: I,
        is_new_mesh: bool,
    ) -> impl Iterator<Item = u32> + use<I> {
        let are_all_edited = is_new_mesh || self.any_priced != links.waypoints.any_priced();
        edited.chain(0..if are_all_edited { links.waypoints.all().len() as u32 } else { 0 })
    }

    /// Brings the mesh up to date with the `edited` waypoints, and adds what that does to `changes`.
    pub fn update(
        &mut self,
        (mesh, locate): (&mut NavMesh, impl Fn(&NavMesh, DVec3) -> MeshLocation),
        links: LinkGraph,
        edited: impl Iterator<Item = u32>,
        changes: &mut MeshChanges,
    ) {
        if changes.is_new_mesh {
            *self = Self::default();
        }
        let slots = self.with_all_if_new(links, edited, changes.is_new_mesh);
        self.any_priced = links.waypoints.any_priced();
        self.by_slot.resize(links.waypoints.all().len(), (NONE, ProjectedWaypoint::UNUSABLE));
        for slot in slots {
            let wanted = if Self::is_wanted(links, slot) { links.waypoints[slot] } else { ProjectedWaypoint::UNUSABLE };
            let location = wanted.is_usable().then(|| locate(mesh, links.position(slot)));
            let (corner, present) = &mut self.by_slot[slot as usize];
            if std::mem::replace(present, wanted) == wanted
                && location.is_none_or(|at| mesh.is_waypoint_at(*corner, &at))
            {
                continue;
            }
            let mut note = |mesh: &NavMesh, corner| {
                changes.corners.push(corner);
                changes.regions.push(flat::bounds(mesh.corner(corner).at, mesh.corner(corner).at));
            };
            if *corner != NONE {
                note(mesh, *corner);
                mesh.remove_waypoint(std::mem::replace(corner, NONE));
                self.count -= 1;
            }
            if let Some(location) = location {
                *corner = mesh.add_waypoint(slot, location);
                note(mesh, *corner);
                self.count += 1;
            }
        }
    }
}
