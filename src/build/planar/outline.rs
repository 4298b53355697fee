//! The boundary of the free space that the carved obstacles leave in a plane, kept current as they change.
//!
//! Each obstacle becomes convex [`InflatedPolygon`]s on an integer grid, and the stretches of their edges that no other
//! piece covers are the [`Wall`]s. An edge's walls depend only on the pieces that it meets, so an edit redoes its
//! neighbourhood and gives exactly the outline that building afresh would.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;
use slab::Slab as Arena;
use smallvec::SmallVec;

use super::exposure::EdgeClipper;
use super::piece::{InflatedPolygon, Inflation};
use super::tile::{self, Tile};
use crate::base::bvh::{Bvh, DynamicBvh, Ray};
use crate::base::geometry::{Bounds, flat};
use crate::build::offset::GRID;
use crate::build::section::{self, BORDER};
use crate::collision::Blockers;
use crate::collision::shape::ShapeKind;
use crate::navmesh::Wall;

pub struct FreeSpace {
    pub inflation: Inflation,
    pieces: Arena<InflatedPolygon>,
    tree: DynamicBvh,
    /// By slot, for all but tiles.
    footprints: FxHashMap<u32, Footprint>,
    /// By a tile's slot, its piece.
    rows: FxHashMap<u32, u32>,
    filled_count: usize,
}

struct Footprint {
    pieces: SmallVec<[u32; 2]>,
    bounds: Bounds,
    /// A polygon also covers what lies between its pieces.
    is_filled: bool,
}

/// What an update did. Bounds have the plane as XY.
#[derive(Default)]
pub struct Difference {
    pub removed: Vec<Wall>,
    pub added: Vec<Wall>,
    /// Outside these, free space is as it was.
    pub regions: Vec<Bounds>,
}

/// An update under way.
#[derive(Default)]
struct Work {
    difference: Difference,
    new_pieces: Vec<u32>,
    /// Where edges may have been covered or uncovered.
    disturbed: Vec<Bounds>,
    /// Those that are in no row.
    tiles: Vec<Tile>,
}

impl FreeSpace {
    pub fn new(inflation: Inflation) -> Self {
        let (pieces, tree, footprints, rows) = Default::default();
        Self { inflation, pieces, tree, footprints, rows, filled_count: 0 }
    }

    pub fn has(&self, slot: u32) -> bool {
        self.rows.contains_key(&slot) || self.footprints.contains_key(&slot)
    }

    #[inline]
    pub fn piece(&self, index: u32) -> &InflatedPolygon {
        &self.pieces[index as usize]
    }

    #[inline]
    pub fn tree(&self) -> &Bvh {
        self.tree.get(|| self.pieces.iter().map(|(index, piece)| (index as u32, piece.bounds)))
    }

    pub fn walls(&self) -> impl Iterator<Item = Wall> {
        self.pieces.iter().flat_map(|(_, piece)| piece.walls.iter().map(|wall| wall.1))
    }

    /// The slot of the first registered polygon that has the point inside it.
    #[inline]
    pub fn filled_by(&self, blockers: Blockers, point: DVec2) -> Option<u32> {
        let (slab, mut first) = (self.inflation.slab, None);
        if self.filled_count > 0 {
            let (point, id) = (slab.plane.lift(point, slab.low), |slot| blockers.space.obstacles().id(slot));
            blockers.each_in(&Bounds::around(point, 0.0), |slot, obstacle| {
                if first.is_none_or(|first| id(slot) < id(first)) && section::fills(obstacle, point) && self.has(slot) {
                    first = Some(slot);
                }
            });
        }
        first
    }

    /// Takes out the obstacles of some slots, then reads those of others, which it must not hold by then.
    pub fn update(&mut self, blockers: Blockers, removed: &[u32], added: &[u32]) -> Difference {
        let mut work = Work::default();
        if self.pieces.is_empty() {
            InflatedPolygon::border().for_each(|piece| _ = self.add_piece(piece, &mut work));
        }
        let mut broken_rows: Vec<u32> = removed.iter().filter_map(|slot| self.rows.get(slot).copied()).collect();
        removed.iter().for_each(|&slot| self.remove_obstacle(slot, &mut work));
        broken_rows.sort_unstable();
        broken_rows.dedup();
        for index in broken_rows {
            let row = self.remove_piece(index, &mut work);
            work.disturbed.push(row.bounds);
            for tile in row.tiles() {
                if self.rows.contains_key(&tile.slot) {
                    work.tiles.push(*tile);
                } else {
                    work.difference.regions.push(self.inflation.row(&[*tile]).bounds);
                }
            }
        }
        let first_new = work.tiles.len();
        added.iter().for_each(|&slot| self.add_obstacle(blockers, slot, &mut work));
        let margin = 1.02 * self.inflation.radius;
        let bounds = |tile: &Tile| flat::bounds(tile.low, tile.high).grown(margin + 4.0 * f64::from(tile.skin));
        work.difference.regions.extend(work.tiles[first_new..].iter().map(bounds));
        for row in tile::rows(&mut std::mem::take(&mut work.tiles)) {
            let index = self.add_piece(self.inflation.row(row), &mut work);
            work.disturbed.push(self.piece(index).bounds);
            self.rows.extend(row.iter().map(|tile| (tile.slot, index)));
        }
        self.expose_all(blockers, work)
    }

    fn add_piece(&mut self, piece: InflatedPolygon, work: &mut Work) -> u32 {
        self.tree.set(self.pieces.vacant_key() as u32, Some(piece.bounds));
        work.new_pieces.push(self.pieces.vacant_key() as u32);
        self.pieces.insert(piece) as u32
    }

    fn remove_piece(&mut self, index: u32, work: &mut Work) -> InflatedPolygon {
        let piece = self.pieces.remove(index as usize);
        self.tree.set(index, None);
        work.difference.removed.extend(piece.walls.iter().map(|wall| wall.1));
        piece
    }

    /// A tile's row is left for the caller.
    fn remove_obstacle(&mut self, slot: u32, work: &mut Work) {
        self.rows.remove(&slot);
        let Some(footprint) = self.footprints.remove(&slot) else { return };
        self.note_footprint(&footprint, work);
        self.filled_count -= usize::from(footprint.is_filled);
        footprint.pieces.iter().for_each(|&index| _ = self.remove_piece(index, work));
    }

    /// Likewise.
    fn add_obstacle(&mut self, blockers: Blockers, slot: u32, work: &mut Work) {
        let (Some(obstacle), inflation) = (blockers.get(slot), self.inflation) else { return };
        if let Some(tile) = inflation.tile(slot, obstacle) {
            return work.tiles.push(tile);
        }
        let is_filled = matches!(&obstacle.shape, ShapeKind::Outline { outline, .. } if outline.solid);
        let mut footprint = Footprint { pieces: SmallVec::new(), bounds: Bounds::EMPTY, is_filled };
        inflation.each_piece(slot, obstacle, |piece| {
            footprint.bounds = footprint.bounds.union(piece.bounds);
            footprint.pieces.push(self.add_piece(piece, work));
        });
        if !footprint.pieces.is_empty() {
            self.note_footprint(&footprint, work);
            self.filled_count += usize::from(is_filled);
            self.footprints.insert(slot, footprint);
        }
    }

    fn note_footprint(&self, footprint: &Footprint, work: &mut Work) {
        work.difference.regions.push(footprint.bounds);
        if footprint.is_filled {
            work.disturbed.push(footprint.bounds);
        } else {
            work.disturbed.extend(footprint.pieces.iter().map(|&index| self.piece(index).bounds));
        }
    }

    fn expose_all(
        &mut self,
        blockers: Blockers,
        Work { mut difference, new_pieces, disturbed, .. }: Work,
    ) -> Difference {
        // By piece, bounds that hold every edge whose walls may have changed.
        let mut dirty: FxHashMap<u32, Bounds> =
            new_pieces.iter().map(|&index| (index, self.piece(index).bounds)).collect();
        // The border's pieces need no second look.
        if new_pieces.len() + 4 < self.pieces.len()
            || disturbed.iter().any(|bounds| f64::from(bounds.extent()) >= BORDER)
        {
            for bounds in disturbed {
                self.tree().each_in(&bounds, |index| {
                    dirty.entry(index).and_modify(|old| *old = old.union(bounds)).or_insert(bounds);
                });
            }
        }
        let mut dirty: Vec<_> = dirty.into_iter().collect();
        dirty.sort_unstable_by_key(|(index, _)| *index);
        dirty.iter().for_each(|(index, bounds)| self.expose(blockers, *index, bounds, &mut difference));
        difference
    }

    /// Works out again the walls of a piece's edges that meet `dirty`.
    fn expose(&mut self, blockers: Blockers, index: u32, dirty: &Bounds, difference: &mut Difference) {
        let piece = self.piece(index);
        let mut walls = Vec::with_capacity(piece.walls.len());
        let mut later = &piece.walls[..];
        for (edge, ends) in piece.edges() {
            let old;
            (old, later) = later.split_at(later.partition_point(|wall| wall.0 == edge));
            if flat::bounds(ends[0].as_dvec2() / GRID, ends[1].as_dvec2() / GRID).overlaps(dirty) {
                let first = walls.len();
                self.each_wall_of_edge(blockers, (index, ends), |_| false, |wall| walls.push((edge, wall)));
                record_changes(old, &walls[first..], difference);
            } else {
                walls.extend(old);
            }
        }
        self.pieces[index as usize].walls = walls;
    }

    /// For an edge of the piece with this index, if it is carved. `cover` may cover more of it, and says if that is all.
    pub fn each_wall_of_edge(
        &self,
        blockers: Blockers,
        (index, [from, to]): (u32, [IVec2; 2]),
        cover: impl FnOnce(&mut EdgeClipper) -> bool,
        mut visit: impl FnMut(Wall),
    ) {
        let (mut clipper, ray) = (EdgeClipper::new(from, to), Ray::flat(from.as_dvec2() / GRID, to.as_dvec2() / GRID));
        let covers = |other| other != index && clipper.cover(&self.piece(other).polygon, index < other);
        if !self.tree().any_along(&ray, covers) && !cover(&mut clipper) {
            clipper.each_stretch(|from, to| {
                // A stretch keeps a skin away from every polygon's edges, so its middle tells for all of it.
                let middle = from.midpoint(to);
                if middle.abs().max_element() <= BORDER && self.filled_by(blockers, middle).is_none() {
                    visit(Wall { from: to, to: from });
                }
            });
        }
    }
}

/// Both lists run along one edge, and an edit changes a run in the middle.
fn record_changes(old: &[(u32, Wall)], new: &[(u32, Wall)], difference: &mut Difference) {
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    difference.removed.extend(old[..old.len() - same_end].iter().map(|wall| wall.1));
    difference.added.extend(new[..new.len() - same_end].iter().map(|wall| wall.1));
}
