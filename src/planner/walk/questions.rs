//! The nearest ground, its nearest edge, and the first edge on a straight way.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::locate::{Near, beside, point_at};
use super::raycast::raycast;
use super::surface::WalkSurface;
use crate::base::geometry::flat::nearest_on_edge;
use crate::base::geometry::{to_f32, to_f64};
use crate::build::tiled::config::lift;
use crate::build::tiled::mesh::Detour;
use crate::collision::ENDLESS;
use crate::navmesh::Edge;
use crate::planner::Boundary;
use crate::waypoints::Sight;

impl WalkSurface<'_> {
    /// The distances to look at in turn, which stop where the level does.
    fn reaches(&self, point: DVec3, within: f64) -> impl Iterator<Item = f64> + use<> {
        let (level, first) = (self.probe.ground.blockers.space.tree().bounds(), self.probe.ground.config.fringe());
        let most = within.min(((point - level.centre()).abs() + level.half()).length().min(ENDLESS));
        std::iter::successors(Some(first.min(most)), move |&last| (last < most).then(|| most.min(3.0 * last)))
    }

    /// Whether the mesh is whole within a distance of a place, between two heights.
    fn require_round(&mut self, at: DVec2, reach: f64, heights: [f64; 2]) -> bool {
        match reach <= self.probe.ground.config.tile_size() {
            true => self.probe.require_with_decks(at, reach, heights),
            false => {
                self.probe.require_region(&Detour::ellipse([at; 2], 2.0 * reach, None))
                    && self.probe.require_decks([at - reach, at + reach], heights)
            }
        }
    }

    pub(super) fn nearest_ground(&mut self, point: DVec3, within: f64) -> Option<DVec3> {
        let (point, config) = (to_f64(to_f32(point)), self.probe.ground.config);
        let under =
            self.set_on_floor(point).filter(|&floor| floor.distance(point) <= within && self.anchor(floor).is_some());
        // What is right over or under it wins by a little, or on a slope no point would keep its place.
        let most = under.map_or(within, |under| 0.7 * under.distance(point) - config.step);
        for reach in self.reaches(point, most).filter(|&reach| reach >= 0.0) {
            let (at, heights, mut best) = (point.xz(), [point.y - reach, point.y + reach], None::<Near>);
            self.require_round(at, reach, heights).then_some(())?;
            self.probe.tiles.each_face_in([at - reach, at + reach], heights, |face, _| {
                Near::each_of(&self.probe, face, at, reach, |mut near| {
                    near.cost = DVec2::new(near.at.distance(at), near.height.0 - point.y).length();
                    best = best.filter(|best| best.precedes(&near)).or(Some(near));
                });
            });
            let place = best.map(|best| point_at(&self.probe, &best.location(&self.probe)));
            if let Some(place) = place.filter(|place| place.distance(point) <= reach) {
                return Some(place);
            }
        }
        under
    }

    pub(super) fn nearest_edge(&mut self, point: DVec3, within: f64) -> Option<Boundary> {
        let (first, at, mesh) = (self.anchor(point)?.location.face(), point.xz(), &self.probe.tiles.mesh);
        for reach in self.reaches(point, within) {
            self.require_round(at, reach, [point.y; 2]).then_some(())?;
            let walls = mesh
                .flood(first, at, reach, &mut self.space.flood)
                .iter()
                .flat_map(|&face| mesh.walls_of(face as usize));
            let key = |wall: Edge| {
                let [from, to] = mesh.ends(wall);
                (nearest_on_edge(from, to, at).distance(at), from.to_array(), to.to_array())
            };
            let nearest = walls.filter(|&wall| key(wall).0 <= reach).reduce(|a, b| if key(b) < key(a) { b } else { a });
            if let Some(wall) = nearest {
                return Some(self.boundary(wall, at));
            }
        }
        None
    }

    pub(super) fn head_for(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary> {
        let back = Boundary { point: from, normal: (from - to).with_y(0.0).normalize_or(DVec3::X), solid: None };
        let start = self.anchor(from).ok_or(back)?;
        let hit = raycast(&mut self.probe, &start.location, to.xz());
        let height = self.probe.tiles.exact_height(self.probe.ground, hit.traced.face, hit.at);
        let Some(wall) = hit.traced.wall.filter(|_| !self.probe.is_void) else { return Ok(lift(hit.at, height)) };
        // The mesh ends a little before the room does.
        let is_near = hit.at.distance(to.xz()) <= self.probe.ground.config.fringe();
        let end = is_near.then(|| self.set_on_floor(to.with_y(height))).flatten();
        end.filter(|&end| self.line_of_sight(from, end)).ok_or_else(|| self.afresh().boundary(wall, hit.at))
    }

    /// The normal is that of the obstacle, if one is there. The mesh's own walls are a little ragged.
    fn boundary(&mut self, wall: Edge, near: DVec2) -> Boundary {
        let (ground, [from, to]) = (self.probe.ground, self.probe.tiles.mesh.ends(wall));
        let (point, normal) =
            (point_at(&self.probe, &beside(&self.probe, wall, near)), lift((to - from).perp().normalize(), 0.0));
        let solid = ground.first_ahead(point, point - normal, 6);
        let contact = |slot: u32| {
            let centres = ground.body().0.map(|height| point + DVec3::Y * height);
            let contacts = centres
                .into_iter()
                .filter_map(|at| ground.blockers.get(slot)?.nearest_contact(at, ground.config.fringe()));
            contacts.min_by(|a, b| a.distance.total_cmp(&b.distance))?.normal.with_y(0.0).try_normalize()
        };
        Boundary { point, normal: solid.and_then(contact).filter(|own| own.dot(normal) > 0.7).unwrap_or(normal), solid }
    }
}
