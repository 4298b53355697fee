//! The edges of the ground near a walker, for a crowd to lean on, and its height between them.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::surface::WalkSurface;
use crate::base::geometry::flat::nearest_on_edge;
use crate::base::geometry::{Bounds, to_f32, to_f64};
use crate::build::tiled::config::lift;
use crate::build::tiled::height_detail::{HeightDetail, grid_place};
use crate::collision::shape::ShapeKind;
use crate::collision::{Blockers, ENDLESS};
use crate::planner::{Barrier, Clearing};

/// How far outside the mesh rounding may leave a point that is on an edge.
const ON_EDGE: f64 = 1e-4;

/// Ground whose height can be read with no mesh and no probe.
#[derive(Clone, Copy)]
pub enum OpenGround {
    Level(f32),
    /// The slot of a height field.
    Field(u32),
}

impl OpenGround {
    /// The bits that a slide gives, for a move that meets no edge.
    #[inline]
    pub fn step(self, blockers: Blockers, from: DVec3, displacement: DVec3) -> Option<DVec3> {
        let to = (to_f64(to_f32(from)) + displacement).xz();
        let height = match self {
            Self::Level(height) => height.into(),
            Self::Field(slot) => {
                let obstacle = blockers.space.obstacles().get(slot)?;
                let ShapeKind::Field(field) = &obstacle.shape else { return None };
                obstacle.placement.origin.y + field.height_at(grid_place(field, &obstacle.placement, to))
            }
        };
        Some(lift(to, height))
    }

    fn of(detail: &HeightDetail, blockers: Blockers, point: DVec3) -> Option<Self> {
        match detail {
            &HeightDetail::Level { height, is_exact } => is_exact.then_some(Self::Level(height as f32)),
            HeightDetail::Planes { .. } => None,
            HeightDetail::Field { field, placement } => {
                let mut found = None;
                blockers.each_in(&Bounds::around(point, 0.0), |slot, obstacle| {
                    let is_it = matches!(&obstacle.shape, ShapeKind::Field(own) if Arc::ptr_eq(own, field));
                    if is_it && obstacle.placement.pose == placement.pose {
                        found = Some(Self::Field(slot));
                    }
                });
                found
            }
        }
    }
}

impl WalkSurface<'_> {
    /// As [`Surface::barriers_near`](crate::planner::Surface::barriers_near). Outside the mesh it cannot tell.
    pub(super) fn edges_near(&mut self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> Clearing {
        // An anchor may be some millimetres away, and from behind an edge that is no barrier.
        let is_inside = |at: DVec2| at.distance_squared(point.xz()) <= ON_EDGE * ON_EDGE;
        let anchor = self.anchor(point).filter(|anchor| anchor.point == point && is_inside(anchor.location.at));
        let Some(first) = anchor.map(|anchor| anchor.location.face()) else { return Clearing::default() };
        let (tiles, at, wider) = (self.probe.tiles, point.xz(), reach + self.probe.ground.config.cell_size);
        let faces = tiles.mesh.flood(first, at, wider, &mut self.space.flood);
        let edges = faces.iter().flat_map(|&face| tiles.mesh.walls_of(face as usize)).map(|wall| tiles.mesh.ends(wall));
        let edges = edges.filter(|&[from, to]| nearest_on_edge(from, to, at).distance_squared(at) <= wider * wider);
        // Cutting out a mover may shift the other edges of its tile by a rounding. With none near, it can stay loose.
        let mut is_open = true;
        for [from, to] in edges {
            is_open = false;
            visit(Barrier { from, to, margin: 0.0 });
        }
        if is_open {
            tiles.each_face_in([at - wider, at + wider], [-ENDLESS, ENDLESS], |_, is_clear| is_open &= is_clear);
        }
        if !is_open && !self.probe.require_beside(first, at, reach) {
            return Clearing::default();
        }
        let detail = tiles.detail(first);
        let goes_on =
            |other: &HeightDetail| std::ptr::eq(detail, other) || other.is_exact() && detail.goes_on_in(other);
        let is_one_ground = faces.iter().all(|&face| goes_on(tiles.detail(face as usize)));
        let ground = is_one_ground.then(|| OpenGround::of(detail, self.probe.ground.blockers, point)).flatten();
        Clearing { reach, ground }
    }
}
