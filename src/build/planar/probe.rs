//! One query's view of a plane's obstacles, carved and loose alike.

use glam::DVec2;

use super::core::Core;
use super::exposure::{EdgeClipper, ROUNDING};
use super::loose::{LooseObstacle, LooseShape};
use super::piece::{InflatedPolygon, is_left_by};
use super::{Demand, PlanarNavMesh};
use crate::base::NONE;
use crate::base::bvh::Ray;
use crate::base::geometry::{Bounds, convex, flat};
use crate::build::offset::GRID;
use crate::collision::Blockers;
use crate::navmesh::{LegCheck, MeshLocation, OverlayView, Wall};

/// It knows the obstacles in the window, but for loose ones that are not convex. An answer holds only if all that it
/// depends on is [`required`](Self::require).
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub navmesh: &'a PlanarNavMesh,
    pub blockers: Blockers<'a>,
}

impl<'a> Probe<'a> {
    /// Raises a demand unless it knows every obstacle that reaches into the box between two points.
    #[inline]
    pub fn require(&self, a: DVec2, b: DVec2, demand: &mut Demand) {
        if !self.navmesh.window.is_everything() || self.navmesh.loose.any_concave() {
            self.require_carved(&flat::bounds(a, b), |loose| !loose.is_convex, demand);
        }
    }

    /// Raises a demand unless the mesh itself has every obstacle that reaches into the bounds.
    pub fn require_in_mesh(&self, bounds: &Bounds, demand: &mut Demand) {
        self.require_carved(bounds, |_| true, demand);
    }

    /// Demands that the overlaid obstacles be carved, so that the mesh's components know them.
    pub fn require_overlay_in_mesh(&self, demand: &mut Demand) {
        demand.carve.extend(self.navmesh.loose.iter().filter(|loose| loose.overlay.is_some()).map(|loose| loose.slot));
    }

    #[inline(never)]
    fn require_carved(&self, bounds: &Bounds, is_wanted: impl Fn(&LooseObstacle) -> bool, demand: &mut Demand) {
        self.require_window(bounds, demand);
        self.any_loose_in(bounds, |loose| {
            demand.carve.extend(is_wanted(loose).then_some(loose.slot));
            false
        });
    }

    #[inline]
    fn require_window(&self, bounds: &Bounds, demand: &mut Demand) -> bool {
        let is_held = self.navmesh.window.contains(bounds);
        if !is_held {
            demand.window = Some(bounds.union(demand.window.unwrap_or(*bounds)));
        }
        is_held
    }

    /// `None` unless the point is free by more than a carved wall is rounded, and so whichever obstacles are carved.
    #[inline]
    pub fn locate(&self, point: DVec2) -> Option<MeshLocation> {
        let (mesh, space) = (self.navmesh.mesh(), &self.navmesh.free_space);
        let (location, near) =
            (self.navmesh.triangulation.grid.locate(mesh, point), || flat::bounds(point - ROUNDING, point + ROUNDING));
        let is_by_a_wall = || {
            let [a, b, c] = mesh.face(location.face()).points;
            [[a, b], [b, c], [c, a]].into_iter().any(|edge| !is_left_by(4.0 * ROUNDING, edge, point))
                && space.tree().any_in(&near(), |index| space.piece(index).is_within(ROUNDING, point))
        };
        let is_covered = |loose| self.shape(loose).is_some_and(|shape| shape.piece.is_within(ROUNDING, point));
        (mesh.is_free(&location) && !is_by_a_wall() && !self.any_loose_in(&near(), is_covered)).then_some(location)
    }

    #[inline]
    pub fn line_of_sight(&self, from: &MeshLocation, to: DVec2) -> bool {
        let meets = |shape: &LooseShape| convex::meets(&shape.points, from.at, to);
        self.navmesh.mesh().raycast(from, to).is_some()
            && !self.any_loose_along(from.at, to, |loose| self.shape(loose).is_some_and(meets))
    }

    /// Changes whenever a loose obstacle does. `None` if a route in this view has nothing more to be tested against.
    #[inline]
    pub fn unseen_generation(&self, view: OverlayView) -> Option<u32> {
        let (PlanarNavMesh { loose, window, .. }, overlay) = (self.navmesh, &self.navmesh.mesh().overlay);
        (loose.len() > overlay.len() || view != overlay.view() || !window.is_everything()).then(|| loose.generation())
    }

    /// Tests a leg of a route against the obstacles that are in neither the mesh nor that view of its overlay.
    #[inline]
    pub fn check_leg(&self, view: OverlayView, a: DVec2, b: DVec2, demand: &mut Demand) -> LegCheck {
        let is_held = self.navmesh.window.is_everything() || self.require_window(&flat::bounds(a, b), demand);
        let mut check = if is_held { LegCheck::Clear } else { LegCheck::Missing };
        self.any_loose_along(a, b, |loose| {
            let meets = || self.shape(loose).map_or(!loose.is_convex, |shape| convex::meets(&shape.points, a, b));
            match loose.overlay {
                Some(index) if self.navmesh.mesh().overlay.is_in_view(index, view) || !meets() => {}
                Some(_) => check = check.max(LegCheck::Overlaid),
                None if meets() => {
                    demand.overlay.extend((demand.overlay.last() != Some(&loose.slot)).then_some(loose.slot));
                    check = LegCheck::Missing;
                }
                None => {}
            }
            false
        });
        check
    }

    /// The slot of the first registered polygon that has the point inside it.
    pub fn filled_by(&self, point: DVec2) -> Option<u32> {
        self.navmesh.free_space.filled_by(self.blockers, point)
    }

    /// Whether `hit` holds for any true shape whose margin the segment may meet.
    pub fn any_core_along(&self, a: DVec2, b: DVec2, mut hit: impl FnMut(Core) -> bool) -> bool {
        let space = &self.navmesh.free_space;
        space.tree().any_along(&Ray::flat(a, b), |index| space.piece(index).any_core(a, b, &mut hit))
            || self.any_loose_along(a, b, |loose| {
                self.shape(loose).is_some_and(|shape| shape.piece.any_core(a, b, &mut hit))
            })
    }

    /// Visits each true shape whose margin may reach into the box between two points.
    pub fn each_core_in(&self, low: DVec2, high: DVec2, mut visit: impl FnMut(Core)) {
        let (space, bounds) = (&self.navmesh.free_space, flat::bounds(low, high));
        let mut each = |piece: &InflatedPolygon| {
            piece.any_core(low, high, &mut |core| {
                visit(core);
                false
            })
        };
        space.tree().any_in(&bounds, |index| each(space.piece(index)));
        self.any_loose_in(&bounds, |loose| self.shape(loose).is_some_and(|shape| each(&shape.piece)));
    }

    /// Visits each wall whose squared distance from a point may be within the limit. `visit` returns the new limit.
    pub fn each_wall_near(&self, point: DVec2, mut limit: f64, mut visit: impl FnMut(&Wall) -> f64) {
        let (space, loose, centre) = (&self.navmesh.free_space, &self.navmesh.loose, point.extend(0.0));
        space.tree().nearest_first(centre, limit, |index| {
            let piece = space.piece(index);
            if !piece.walls.is_empty() && self.any_loose_in(&piece.bounds, |_| true) {
                self.each_wall_afresh((index, piece), point, &mut limit, &mut visit);
            } else {
                piece.walls.iter().for_each(|(_, wall)| limit = visit(wall));
            }
            limit
        });
        if let Some(tree) = loose.tree() {
            tree.nearest_first(centre, limit, |index| {
                if let Some(shape) = self.shape(loose.at(index)) {
                    self.each_wall_afresh((NONE, &shape.piece), point, &mut limit, &mut visit);
                }
                limit
            });
        }
    }

    /// The walls that a piece would have if all were carved. Its index is `NONE` if it is loose.
    fn each_wall_afresh(
        &self,
        (index, piece): (u32, &InflatedPolygon),
        point: DVec2,
        limit: &mut f64,
        visit: &mut impl FnMut(&Wall) -> f64,
    ) {
        for (_, ends) in piece.edges() {
            let [from, to] = ends.map(|end| end.as_dvec2() / GRID);
            if flat::bounds(from, to).distance_squared(point.extend(0.0)) <= *limit {
                let cover = |clipper: &mut EdgeClipper| {
                    let mut covers =
                        |other: &InflatedPolygon| !std::ptr::eq(other, piece) && clipper.cover(&other.polygon, true);
                    self.any_loose_along(from, to, |loose| self.shape(loose).is_some_and(|shape| covers(&shape.piece)))
                };
                self.navmesh
                    .free_space
                    .each_wall_of_edge(self.blockers, (index, ends), cover, |wall| *limit = visit(&wall));
            }
        }
    }

    #[inline]
    fn shape(&self, loose: &'a LooseObstacle) -> Option<&'a LooseShape> {
        loose.shape(&self.navmesh.free_space.inflation, self.blockers)
    }

    #[inline]
    fn any_loose_in(&self, bounds: &Bounds, mut hit: impl FnMut(&'a LooseObstacle) -> bool) -> bool {
        let loose = &self.navmesh.loose;
        loose.tree().is_some_and(|tree| tree.any_in(bounds, |index| hit(loose.at(index))))
    }

    #[inline]
    fn any_loose_along(&self, a: DVec2, b: DVec2, mut hit: impl FnMut(&'a LooseObstacle) -> bool) -> bool {
        let loose = &self.navmesh.loose;
        loose.tree().is_some_and(|tree| tree.any_along(&Ray::flat(a, b), |index| hit(loose.at(index))))
    }
}
