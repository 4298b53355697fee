//! The graph that the router searches. Its nodes are the mesh's corners, waypoints among them, and its edges are lines
//! of sight and authored links.

use std::cmp::Ordering;

use glam::DVec2;

use super::row::RowScratch;
use super::strip::Strip;
use super::tangents::TangentGraph;
use super::visible::{VisibleCorner, each_tangent, each_visible};
use super::waypoint_corners::WaypointCorners;
use crate::base::geometry::{Bounds, flat};
use crate::links::{Direction, LinkGraph};
use crate::navmesh::{MeshLocation, NavMesh, OverlayView, SweepVisitor, Sweeper};

/// Where a route starts or ends.
#[derive(Clone, Copy)]
pub enum Endpoint {
    Free(MeshLocation),
    /// The corner of a waypoint that a plain point cannot stand for: it is buried, or as a goal it is priced.
    Waypoint(u32),
}

#[derive(Clone, Copy)]
pub struct RouteGraph<'a> {
    pub mesh: &'a NavMesh,
    pub links: LinkGraph<'a>,
    pub(super) tangents: &'a TangentGraph,
    pub(super) waypoints: &'a WaypointCorners,
    /// Of the mesh's overlay. A search takes the latest, and a cache the one that it was made in.
    pub(super) view: OverlayView,
    /// A search's sweeps from its ends may leave out what is not in this.
    pub(super) strip: Option<&'a Strip>,
}

/// Holds every wall that a sweep met, and so all that it covered.
struct WallBounds<'a>([DVec2; 2], Option<&'a Strip>);

impl SweepVisitor for WallBounds<'_> {
    #[inline(always)]
    fn stops_at(&self, edge: [DVec2; 2]) -> bool {
        self.1.is_some_and(|strip| strip.is_past(edge))
    }

    #[inline]
    fn wall(&mut self, [from, to]: [DVec2; 2], _: DVec2, _: DVec2) {
        self.0 = [self.0[0].min(from.min(to)), self.0[1].max(from.max(to))];
    }
}

impl RouteGraph<'_> {
    /// `None` for a buried waypoint that no link touches.
    pub fn endpoint(&self, location: Option<MeshLocation>, waypoint: Option<u32>, is_goal: bool) -> Option<Endpoint> {
        let needs_corner = |&slot: &u32| location.is_none() || is_goal && self.links.waypoints[slot].is_priced();
        let corner = waypoint.filter(needs_corner).and_then(|slot| self.waypoints.corner(slot));
        corner.map(Endpoint::Waypoint).or(location.map(Endpoint::Free))
    }

    #[inline]
    pub fn position(&self, endpoint: &Endpoint) -> DVec2 {
        match endpoint {
            Endpoint::Free(location) => location.at,
            Endpoint::Waypoint(corner) => self.mesh.corner(*corner).at,
        }
    }

    /// On the cost of a line of sight that ends at the corner.
    #[inline]
    pub fn factor(&self, corner: u32) -> f64 {
        self.mesh.corner(corner).waypoint().map_or(1.0, |slot| self.links.waypoints[slot].factor.into())
    }

    /// The corners from which a route may come to one side of a corner, with the cost of that, in the latest view.
    #[inline(always)]
    pub(super) fn row<'s>(&'s self, corner: u32, side: usize, scratch: &'s mut RowScratch) -> &'s [VisibleCorner] {
        self.tangents.edges(self.mesh, (corner, side), || self.factor(corner), scratch)
    }

    #[inline]
    pub(super) fn line_of_sight(&self, from: &MeshLocation, to: &MeshLocation) -> bool {
        self.mesh.line_of_sight(from, to) && !self.mesh.overlay.blocks_sight(self.view, from.at, to.at)
    }

    /// Lists the corners that a route from `start` may go to first: at least those between two angles.
    #[inline]
    pub(super) fn list_first_corners(
        &self,
        sweeper: &mut Sweeper,
        start: &Endpoint,
        angles: Option<[u32; 2]>,
        seen: &mut Vec<VisibleCorner>,
    ) {
        seen.clear();
        // A cone's sweep sees the waypoints in its first face too, wherever they lie.
        if self.each_first_corner(sweeper, start, angles, |corner| seen.push(corner)) || angles.is_some() {
            seen.retain(|seen| self.sees(self.position(start), seen.corner));
        }
    }

    /// Visits the same, and some that the overlay hides, which [`sees`](Self::sees) tells. Returns whether any of the
    /// overlay was near enough to matter.
    #[inline(always)]
    pub(super) fn each_first_corner(
        &self,
        sweeper: &mut Sweeper,
        start: &Endpoint,
        angles: Option<[u32; 2]>,
        mut visit: impl FnMut(VisibleCorner),
    ) -> bool {
        match start {
            &Endpoint::Waypoint(corner) => visit(VisibleCorner { corner, angle: 0, cost: 0 }),
            Endpoint::Free(start) if self.links.waypoints.any_priced() => {
                sweeper.sweep_from_location(self.mesh, start, angles, &mut ());
                each_visible(self.mesh, sweeper, start.at, |corner| self.factor(corner), visit);
            }
            Endpoint::Free(point) => return self.each_tangent(sweeper, point, angles, visit),
        }
        false
    }

    /// Like [`each_first_corner`](Self::each_first_corner), for those on a tangent.
    #[inline(always)]
    pub(super) fn each_tangent(
        &self,
        sweeper: &mut Sweeper,
        origin: &MeshLocation,
        angles: Option<[u32; 2]>,
        mut visit: impl FnMut(VisibleCorner),
    ) -> bool {
        if self.view == OverlayView::BARE && self.strip.is_none() {
            sweeper.sweep_from_location(self.mesh, origin, angles, &mut ());
            each_tangent(self.mesh, sweeper, origin.at, visit);
            return false;
        }
        let reach = self.each_mesh_tangent(sweeper, origin, angles, &mut visit);
        let is_in_cone = |angle: u32| {
            angles
                .is_none_or(|[right, left]| angle.wrapping_sub(right).wrapping_add(8) <= left.wrapping_sub(right) + 16)
        };
        self.each_overlay_tangent(origin.at, &reach, |seen| {
            if is_in_cone(seen.angle) {
                visit(seen);
            }
        })
    }

    /// As if there were no overlay. Returns bounds that hold all that the sweep covered.
    #[inline]
    pub(super) fn each_mesh_tangent(
        &self,
        sweeper: &mut Sweeper,
        origin: &MeshLocation,
        angles: Option<[u32; 2]>,
        visit: impl FnMut(VisibleCorner),
    ) -> Bounds {
        let mut walls = WallBounds([origin.at; 2], self.strip);
        sweeper.sweep_from_location(self.mesh, origin, angles, &mut walls);
        each_tangent(self.mesh, sweeper, origin.at, visit);
        flat::bounds(walls.0[0], walls.0[1])
    }

    /// For the polygons that reach into the bounds, seen or not. Returns whether there are any.
    #[inline]
    pub(super) fn each_overlay_tangent(
        &self,
        origin: DVec2,
        reach: &Bounds,
        mut visit: impl FnMut(VisibleCorner),
    ) -> bool {
        let mut any = false;
        self.mesh.overlay.each_in(self.view, reach, |polygon| {
            polygon.each_tangent(origin, |corner, at| visit(VisibleCorner::at(corner, at - origin)));
            any = true;
        });
        any
    }

    /// Whether the overlay leaves in sight a corner that a sweep from a point has offered.
    #[inline]
    pub(super) fn sees(&self, origin: DVec2, index: u32) -> bool {
        self.view == OverlayView::BARE || {
            let corner = self.mesh.corner(index);
            (!corner.is_overlaid() || self.mesh.overlaid_corner_sees(index, origin))
                && !self.mesh.overlay.blocks_sight(self.view, origin, corner.at)
        }
    }

    /// The other corner, the slot and the cost of each link that may be taken from a corner, or backward into it.
    pub fn open_links(&self, corner: u32, direction: Direction) -> impl Iterator<Item = (u32, u32, f64)> {
        let slot = self.mesh.corner(corner).waypoint();
        let links = slot.into_iter().flat_map(move |slot| self.links.open_links(slot, direction));
        links.filter_map(|(link, cost)| Some((self.waypoints.corner(link.other)?, link.link, cost)))
    }

    /// Those of the waypoints that can shorten a route.
    pub fn waypoint_corners(&self) -> impl Iterator<Item = u32> {
        self.waypoints.corners()
    }

    /// The order that breaks ties: waypoints as they were registered, then corners by their coordinates.
    #[cold]
    pub(super) fn order(&self, a: u32, b: u32) -> Ordering {
        let key = |corner| {
            let id = self.mesh.corner(corner).waypoint().map(|slot| self.links.network.waypoints.id(slot));
            (id.unwrap_or(u64::MAX), self.mesh.corner_key(corner))
        };
        key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
    }
}
