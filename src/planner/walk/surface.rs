//! The ground as graphs and searches meet it.

use glam::{DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::depenetration::{Exits, footing_toward};
use super::locate::{Anchor, anchor};
use super::raycast::raycast;
use super::{Scratch, Workspace};
use crate::base::geometry::flat::nearest_on_edge;
use crate::base::geometry::{to_f32, to_f64};
use crate::build::tiled::config::lift;
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::mesh::{GroundProbe, TiledNavMesh};
use crate::collision::Blockers;
use crate::navmesh::MeshLocation;
use crate::planner::{Barrier, Boundary, Clearing, Depenetration, Sides, Surface};
use crate::search::{NoRoute, SearchResult};
use crate::waypoints::Sight;

pub struct WalkSurface<'a> {
    pub probe: GroundProbe<'a>,
    pub(super) space: &'a mut Workspace,
    /// The last two points that were anchored, the latest first. A query asks for each of its ends several times.
    recent: [(DVec3, Option<Anchor>); 2],
    /// The last point and lid that an exit was sought from, and that exit.
    pub(super) recent_exit: ((DVec3, Option<f64>), Option<DVec3>),
}

impl<'a> WalkSurface<'a> {
    #[inline]
    pub fn new(tiles: &'a TiledNavMesh, blockers: Blockers<'a>, Scratch { demand, space }: &'a mut Scratch) -> Self {
        let probe = GroundProbe::new(tiles, GroundQuery { blockers, config: &tiles.config }, demand);
        Self { probe, space, recent: [(DVec3::NAN, None); 2], recent_exit: ((DVec3::NAN, None), None) }
    }

    /// For a new question, which may demand what it lacks whatever became of the last.
    #[inline]
    pub(super) fn afresh(&mut self) -> &mut Self {
        self.probe.is_void = false;
        self
    }

    #[inline]
    pub(super) fn anchor(&mut self, point: DVec3) -> Option<Anchor> {
        if self.recent[0].0 != point {
            self.recent.swap(0, 1);
            if self.recent[0].0 != point {
                let found = anchor(&mut self.probe, point);
                self.recent[0] = if self.probe.is_void { (DVec3::NAN, None) } else { (point, found) };
            }
        }
        self.recent[0].1
    }

    /// Where a settled point is in the mesh. It is not free unless the walker can set off from there.
    pub fn location(&mut self, point: DVec3) -> MeshLocation {
        self.afresh().anchor(point).map_or(MeshLocation::nowhere(point.xz()), |anchor| anchor.location)
    }

    pub(super) fn set_on_floor(&mut self, point: DVec3) -> Option<DVec3> {
        let point = to_f64(to_f32(point));
        self.floor(point).map(|height| point.with_y(height))
    }

    /// Whether a short way joins two locations that are near each other.
    pub(super) fn joins_nearby(&mut self, from: &MeshLocation, to: &MeshLocation) -> bool {
        let (mesh, centre) = (&self.probe.tiles.mesh, from.at.midpoint(to.at));
        let radius = from.at.distance(to.at) + 0.5 * self.probe.ground.config.tile_size();
        from.face() == to.face()
            || self.probe.require_beside(from.face(), centre, radius)
                && mesh.flood(from.face(), centre, radius, &mut self.space.flood).contains(&(to.face() as u32))
    }

    /// The anchors of a straight way, in the order that it is walked in, and whether that is backward. It always goes the
    /// same way, so that it is symmetric.
    fn straight(&mut self, from: DVec3, to: DVec3) -> SearchResult<([Anchor; 2], bool)> {
        if self.probe.has_enough_lines() {
            return Err(NoRoute::LimitReached);
        }
        let is_reversed = to.to_array() < from.to_array();
        let [first, last] = if is_reversed { [to, from] } else { [from, to] };
        let anchors = self.anchor(first).zip(self.anchor(last)).filter(|(start, end)| {
            let traced = raycast(&mut self.probe, &start.location, end.location.at).traced;
            traced.wall.is_none() && self.probe.tiles.mesh.faces_at(&end.location).any(|face| face == traced.face)
        });
        match anchors {
            _ if self.probe.is_void => Err(NoRoute::LimitReached),
            Some(anchors) => Ok((anchors.into(), is_reversed)),
            None => Err(NoRoute::Unreachable),
        }
    }

    /// Fills the workspace's points with those between two ends, by way of its corners. Returns the length.
    pub(super) fn lay(&mut self, ends @ [first, last]: [DVec3; 2], anchors @ [start, end]: [Anchor; 2]) -> f64 {
        self.space.points.clear();
        if !self.is_beside_mesh(ends, anchors) {
            let Workspace { corridor, corners, points, .. } = self.space;
            points.extend((start.point != first).then_some(start.point));
            corridor.lay(&self.probe, [&start, &end], corners, points);
            points.extend((end.point != last).then_some(end.point));
        }
        let add = |(length, last): (f64, DVec3), &point: &DVec3| (length + last.distance(point), point);
        self.space.points.iter().chain([&last]).fold((0.0, first), add).0
    }

    /// Whether a point lies on the way from an end to its anchor, which is known to be open.
    fn lies_on_way_in(&self, point: DVec3, end: DVec3, anchor: Anchor) -> bool {
        let config = self.probe.ground.config;
        anchor.point != end
            && nearest_on_edge(anchor.point.xz(), end.xz(), point.xz()).distance(point.xz()) <= config.tolerance(end)
            && (point.y - end.y).abs() <= config.step + end.distance(anchor.point)
    }

    /// Whether the way is straight and outside the mesh. An agent on its way out to an end must not be sent back.
    pub(super) fn is_beside_mesh(&mut self, [first, last]: [DVec3; 2], [start, end]: [Anchor; 2]) -> bool {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        let outside = first.distance(start.point).max(last.distance(end.point));
        let is_short =
            start.point.distance(end.point) <= config.cell_size || first.distance(last) <= outside + config.cell_size;
        if outside == 0.0 {
            return false;
        } else if self.lies_on_way_in(first, last, end) || self.lies_on_way_in(last, first, start) {
            return true;
        }
        // Every place on another way needs an anchor of its own, and high on a steep slope there may be none.
        let mut is_safe = |(point, dip): (DVec3, f64)| {
            let point = point.with_y(ground.refine(point, 0.0));
            anchor(&mut self.probe, point).is_some_and(|own| {
                (own.point.y - point.y).abs() <= dip && self.joins_nearby(&own.location, &end.location)
            })
        };
        // The start is exempt, or an agent between two of those places would be turned back.
        let places = ground.samples(first, last).chain([last]).map(|point| (point, config.dip()));
        is_short && ground.can_walk_between(first, last) && places.chain([(first, f64::INFINITY)]).all(&mut is_safe)
    }
}

impl Surface for WalkSurface<'_> {
    fn is_void(&mut self) -> bool {
        self.probe.is_raised()
    }

    fn is_free(&mut self, point: DVec3) -> bool {
        self.afresh().anchor(point).is_some()
    }

    fn floors(&mut self, point: DVec3, reach: f64) -> SmallVec<[f64; 8]> {
        self.probe.ground.surfaces(point.xz(), [point.y - reach, point.y + reach])
    }

    fn drape(&mut self, from: DVec3, to: DVec3, points: &mut Vec<DVec3>) {
        _ = self.leg(from, to, Some(points));
    }

    fn project(&mut self, point: DVec3) -> Option<DVec3> {
        self.afresh().set_on_floor(point)
    }

    fn depenetrate(&mut self, point: DVec3) -> Depenetration {
        if self.afresh().anchor(point).is_some() {
            return Depenetration::Free;
        }
        self.exit(point).map_or(Depenetration::Trapped, Depenetration::Moved)
    }

    fn other_sides(&mut self, point: DVec3, sides: Sides) -> Exits {
        self.afresh().other_places(to_f64(to_f32(point)), sides)
    }

    fn first_footing(&mut self, point: DVec3, side: DVec3) -> Option<DVec3> {
        footing_toward(&mut self.afresh().probe, point, side)
    }

    fn is_on_last_leg(&mut self, point: DVec3, goal: DVec3) -> bool {
        self.afresh().anchor(goal).is_some_and(|anchor| self.lies_on_way_in(point, goal, anchor))
            && self.probe.ground.climb_between(point, goal).is_some()
    }

    fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32> {
        let (ground, config) = (self.probe.ground, self.probe.ground.config);
        let (mut feet, mut most) = (from, 0);
        if let Some(start) = self.afresh().anchor(from) {
            let hit = raycast(&mut self.probe, &start.location, to.xz());
            if hit.traced.wall.is_none() || self.probe.is_void || self.line_of_sight(from, to) {
                return None;
            }
            (feet, most) = (lift(hit.at, self.probe.tiles.detail(hit.traced.face).at(hit.at).0), 4 * config.border());
        }
        ground.first_ahead(feet, to, most)
    }

    fn nearest_place(&mut self, point: DVec3, within: f64) -> Option<DVec3> {
        self.afresh().nearest_ground(point, within)
    }

    fn nearest_boundary(&mut self, point: DVec3, within: f64) -> Option<Boundary> {
        self.afresh().nearest_edge(point, within)
    }

    fn ray(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary> {
        self.afresh().head_for(from, to)
    }

    fn barriers_near(&mut self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> Clearing {
        self.afresh().edges_near(point, reach, visit)
    }

    fn slide(&mut self, from: DVec3, displacement: DVec3) -> Option<DVec3> {
        Some(self.afresh().move_along_surface(from, displacement))
    }
}

impl Sight for WalkSurface<'_> {
    fn line_of_sight(&mut self, a: DVec3, b: DVec3) -> bool {
        self.afresh().straight(a, b).is_ok()
    }

    fn legs_bend(&self) -> bool {
        true
    }

    fn leg(&mut self, from: DVec3, to: DVec3, bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        let (anchors, is_reversed) = self.afresh().straight(from, to)?;
        self.space.corners.clear();
        let length = self.lay(if is_reversed { [to, from] } else { [from, to] }, anchors);
        if is_reversed {
            self.space.points.reverse();
        }
        bends.into_iter().for_each(|bends| bends.extend(&self.space.points));
        Ok(length)
    }
}
