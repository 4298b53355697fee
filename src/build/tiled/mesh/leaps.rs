//! The leaps from a tile's ledges. Each is looked for straight out from a place on a wall of the mesh, and is kept with
//! the tile until an edit comes near.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::tile::Tile;
use super::{Detour, GroundProbe, TiledNavMesh};
use crate::base::geometry::flat::crossing;
use crate::base::geometry::{Bounds, position_epsilon};
use crate::build::tiled::config::lift;
use crate::build::tiled::leap::Leap;
use crate::collision::{ENDLESS, ObstacleChange};
use crate::navmesh::Edge;

/// In grid cells: how far apart the places on a wall are, and how far in from it a leap begins and ends.
const SPACING: f64 = 6.0;
const INSET: f64 = 0.15;

impl TiledNavMesh {
    pub(super) fn forget_leaps(&mut self, changes: &[ObstacleChange]) {
        for bounds in changes.iter().flat_map(|change| [change.before, change.after]).flatten() {
            let near = self.influence(bounds).grown(self.config.leap_reach()[0]).as_xy();
            self.meshed.each_in(&near, |tile| _ = self.tiles[tile as usize].leaps.take());
        }
    }
}

impl GroundProbe<'_> {
    /// For a detour whose ground is whole. Returns false if it has demanded more, for the landings.
    pub fn each_leap(&mut self, detour: &Detour, mut visit: impl FnMut(&Leap)) -> bool {
        let (mesh, reach) = (self.tiles, self.ground.config.leap_reach()[0]);
        let (mut is_known, heights) = (self.require_decks(detour.corners(), [-ENDLESS, ENDLESS]), [-ENDLESS, ENDLESS]);
        mesh.each_tile_in(detour, |tile| {
            if tile.leaps.get().is_none() && self.walls(tile).next().is_some() {
                let around = [tile.corners[0] - reach, tile.corners[1] + reach];
                self.is_void = false;
                is_known &= self.require_region(&Detour::ellipse(around, f64::MAX, Some(around)))
                    && self.require_decks(around, heights);
            }
            if is_known {
                tile.leaps.get_or_init(|| self.leaps_from(tile)).iter().for_each(&mut visit);
            }
        });
        self.is_void = !is_known;
        is_known
    }

    fn walls(&self, tile: &Tile) -> impl Iterator<Item = Edge> {
        let walls = tile.faces.iter().flat_map(|&face| self.tiles.mesh.walls_of(face as usize));
        walls.filter(|&wall| self.tiles.mesh.twin(wall) != Edge::FRONTIER)
    }

    fn leaps_from(&self, tile: &Tile) -> Box<[Leap]> {
        let (cell_size, mut leaps) = (self.ground.config.cell_size, Vec::new());
        for wall in self.walls(tile) {
            let [from, to] = self.tiles.mesh.ends(wall);
            let (along, length) = (to - from).normalize_and_length();
            let (outward, count) = (-along.perp(), (length / (SPACING * cell_size)).ceil());
            let mut try_at = |distance: f64, heading: DVec2| {
                let at = from + along * distance - outward * self.inset(from);
                let ledge = lift(at, self.tiles.exact_height(self.ground, wall.face(), at));
                self.add_leaps(ledge, heading, heading == outward, &mut leaps);
            };
            (0..count as u32).for_each(|index| try_at(length * (f64::from(index) + 0.5) / count, outward));
            // From corner to corner, as over stepping stones.
            if count > 1.0 {
                try_at(cell_size, (outward - along).normalize());
                try_at(length - cell_size, (outward + along).normalize());
            }
        }
        leaps.into()
    }

    fn inset(&self, at: DVec2) -> f64 {
        INSET * self.ground.config.cell_size + 2.0 * position_epsilon(at.extend(0.0))
    }

    /// To the nearest place on each floor where the line enters the mesh, or with `may_drop` that is right below.
    fn add_leaps(&self, ledge: DVec3, heading: DVec2, may_drop: bool, leaps: &mut Vec<Leap>) {
        let (ground, mesh, [run, rise]) = (self.ground, &self.tiles.mesh, self.ground.config.leap_reach());
        let Some(firm) = ground.ledge(ledge, heading) else { return };
        let (from, to) = (ledge.xz(), ledge.xz() + heading * run);
        let below = from + heading * (firm + ground.config.radius + 0.5 * ground.config.cell_size);
        let mut landings = SmallVec::<[DVec3; 8]>::new();
        self.tiles.each_face_in([from.min(to), from.max(to)], [ledge.y - rise, ledge.y + rise], |face, _| {
            let mut land = |at: DVec2| landings.push(lift(at, self.tiles.exact_height(ground, face, at)));
            if may_drop && mesh.locate_in(face, below).is_some() {
                land(below);
            }
            for ends @ [a, b] in mesh.walls_of(face).map(|wall| mesh.ends(wall)) {
                let t = crossing(from, to, ends);
                if heading.perp_dot(a - from) > 0.0 && heading.perp_dot(b - from) <= 0.0 && t > 0.0 && t < 1.0 {
                    land(from.lerp(to, t) + (b - a).perp().normalize() * self.inset(a));
                }
            }
        });
        landings.sort_unstable_by(|a, b| {
            from.distance_squared(a.xz()).total_cmp(&from.distance_squared(b.xz())).then(a.y.total_cmp(&b.y))
        });
        let first = leaps.len();
        for landing in landings {
            if !leaps[first..].iter().any(|leap| (leap.ends[1].y - landing.y).abs() <= ground.config.step) {
                leaps.extend(ground.leap([ledge, landing]));
            }
        }
    }
}

impl TiledNavMesh {
    fn each_tile_in<'a>(&'a self, detour: &Detour, mut visit: impl FnMut(&'a Tile)) {
        if !self.meshed.is_empty() {
            let score = |bounds: &Bounds| detour.least_through([bounds.low, bounds.high].map(|at| at.xy().as_dvec2()));
            self.meshed.tree().best_first(detour.bound, score, |tile| {
                visit(&self.tiles[tile as usize]);
                detour.bound
            });
        }
    }
}
