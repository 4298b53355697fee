//! Keeps a navmesh equal to the triangulation of the walls, as walls come and go. Walls that follow each other along an
//! axis are joined, so a wall of many tiles has two corners, and the mesh does not depend on how tiles are grouped.
//!
//! Queries read the navmesh and not spade's half-edges, which would take three cache misses a triangle.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::delaunay::{CrossedWalls, Delaunay, is_free, key, runs_along_axis};
use super::locate_grid::LocateGrid;
use crate::base::NONE;
use crate::base::geometry::flat;
use crate::build::section::BORDER;
use crate::navmesh::{Corner, Edge, Face, NavMesh, Wall};

/// A square round everything keeps each walk inside the triangulation. What lies just inside it is solid.
const FRAME: f64 = BORDER + 10_000.0;

pub struct Triangulation {
    pub mesh: NavMesh,
    pub grid: LocateGrid,
    delaunay: Delaunay,
    /// From spade's numbering of faces to the mesh's, and back.
    slots: Vec<u32>,
    originals: Vec<u32>,
    /// By spade's number, the last edit that copied the face.
    copied_at: Vec<u64>,
    edits: u64,
}

impl Triangulation {
    pub fn new(walls: impl Iterator<Item = Wall>) -> Result<Self, CrossedWalls> {
        let frame = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| DVec2::from(corner) * FRAME);
        let mut walls = joined(walls.collect());
        walls.extend((0..4).map(|side| Wall { from: frame[(side + 1) % 4], to: frame[side] }));
        let mut points = ends(&walls);
        // Corners and faces that are near each other get indices that are near each other, which suits
        // the CPU's caches.
        points.sort_by_cached_key(|&point| morton_code(point));
        let delaunay = Delaunay::new(&points, &walls)?;
        let mut originals: Vec<u32> = (0..delaunay.face_count() as u32).collect();
        originals.sort_by_cached_key(|&face| {
            let sides = delaunay.sides(face)?;
            Some((!is_free(sides[0]), morton_code(sides.iter().map(|side| side.from().data().at).sum::<DVec2>() / 3.0)))
        });
        let mut slots = vec![0; originals.len()];
        (0..).zip(&originals).for_each(|(slot, &face)| slots[face as usize] = slot);
        let (mesh, grid, copied_at) = Default::default();
        let mut new = Self { mesh, grid, delaunay, slots, originals, copied_at, edits: 0 };
        points.iter().for_each(|&point| new.refresh_corner(point, &mut |_, _| {}));
        new.mesh.grow(new.slots.len());
        (0..new.slots.len()).for_each(|slot| _ = new.copy_face(slot));
        new.refresh_grid();
        Ok(new)
    }

    /// `changed` hears of each corner that came, went or changed its wedges. After an error all is of no further use.
    pub fn edit(
        &mut self,
        removed: &[Wall],
        added: &[Wall],
        mut changed: impl FnMut(u32, DVec2),
    ) -> Result<(), CrossedWalls> {
        let (old_ends, new_ends, mut touched) = (ends(removed), ends(added), Vec::new());
        let mut all_ends = [&old_ends[..], &new_ends].concat();
        let mut note_faces = |delaunay: &Delaunay, points: &[DVec2]| {
            for &point in points {
                delaunay.sides_from(point).for_each(|side| touched.push(side.face().index() as u32));
            }
        };
        self.add_vertices(&old_ends)?;
        note_faces(&self.delaunay, &all_ends);
        removed.iter().try_for_each(|wall| self.delaunay.remove_wall(wall))?;
        for &point in &old_ends {
            if new_ends.binary_search_by(|&end| flat::order(end, point)).is_err() && self.delaunay.is_bare(point) {
                self.refresh_corner(point, &mut changed);
                self.delaunay.remove_vertex(point);
            }
        }
        self.add_vertices(&new_ends)?;
        added.iter().try_for_each(|wall| self.delaunay.add_wall(wall))?;
        note_faces(&self.delaunay, &all_ends);
        for index in 0..all_ends.len() {
            all_ends.extend(self.join_at(all_ends[index], &mut changed)?.iter().flat_map(|wall| [wall.from, wall.to]));
        }
        all_ends.retain(|&point| self.delaunay.has_vertex(point));
        all_ends.iter().for_each(|&point| self.refresh_corner(point, &mut changed));
        note_faces(&self.delaunay, &all_ends);
        self.copy_changed_faces(touched);
        self.refresh_grid();
        self.mesh.relocate_waypoints(|mesh, waypoint| self.grid.locate(mesh, waypoint.at));
        Ok(())
    }

    pub fn wall_count(&self) -> usize {
        self.delaunay.wall_count()
    }

    fn add_vertices(&mut self, points: &[DVec2]) -> Result<(), CrossedWalls> {
        for &point in points {
            if !self.delaunay.has_vertex(point) {
                self.delaunay.add_vertex(point, self.mesh.face(self.grid.locate(&self.mesh, point).face()).points)?;
            }
        }
        Ok(())
    }

    /// Removes a vertex that a wall runs straight through. Returns the wall that is left.
    fn join_at(&mut self, at: DVec2, changed: &mut impl FnMut(u32, DVec2)) -> Result<Option<Wall>, CrossedWalls> {
        let Some(halves) = self.delaunay.straight_walls(at) else { return Ok(None) };
        halves.iter().try_for_each(|half| self.delaunay.remove_wall(half))?;
        self.refresh_corner(at, changed);
        self.delaunay.remove_vertex(at);
        let whole = Wall { from: halves[0].from, to: halves[1].to };
        self.delaunay.add_wall(&whole).map(|()| Some(whole))
    }

    /// A vertex is a corner when free space spans half a turn or more at it. A straight one is too, since sight stops
    /// at every vertex and a route along a wall must get past it.
    fn refresh_corner(&mut self, at: DVec2, changed: &mut impl FnMut(u32, DVec2)) {
        let sector = self.delaunay.wide_sector(at).filter(|_| at.abs().max_element() < BORDER);
        let (new, index) = (sector.map(|[ahead, behind]| Corner::new(at, ahead, behind)), self.delaunay.corner_mut(at));
        if *index != NONE {
            if new.is_some_and(|new| new.wedges() == self.mesh.corner(*index).wedges()) {
                return;
            }
            self.mesh.remove_corner(*index);
            changed(std::mem::replace(index, NONE), at);
        }
        if let Some(corner) = new {
            *index = self.mesh.add_corner(corner);
            changed(*index, at);
        }
    }

    /// `pending` holds spade's numbers of the faces round each vertex that was touched, before and after. Each face
    /// that differs sends the comparison on to its old and its new neighbours, so the part that is replaced always fits
    /// what is round it.
    fn copy_changed_faces(&mut self, mut pending: Vec<u32>) {
        let added = self.slots.len() as u32..self.delaunay.face_count() as u32;
        self.slots.extend(added.clone());
        self.originals.extend(added);
        self.mesh.grow(self.slots.len());
        self.edits += 1;
        self.copied_at.resize(self.slots.len(), 0);
        // A face may have come and gone within the edit.
        pending.retain(|&original| (original as usize) < self.slots.len());
        while let Some(original) = pending.pop() {
            if std::mem::replace(&mut self.copied_at[original as usize], self.edits) != self.edits {
                let slot = self.slots[original as usize] as usize;
                let old = *self.mesh.face(slot);
                if self.copy_face(slot) {
                    let faces = [&old, self.mesh.face(slot)].into_iter().filter(|face| face.exists);
                    pending.extend(faces.flat_map(|face| face.twins).map(|twin| self.originals[twin.face()]));
                }
            }
        }
    }

    /// Returns whether it changed.
    fn copy_face(&mut self, slot: usize) -> bool {
        let Some(sides) = self.delaunay.sides(self.originals[slot]) else {
            return self.mesh.set_face(slot, Face::VACANT, [NONE; 3]);
        };
        let twins = sides.map(|side| {
            let (twin, first) = (side.rev(), side.rev().face().adjacent_edge());
            let index = if first == Some(twin) { 0 } else { 1 + usize::from(first == Some(twin.next())) };
            let edge = Edge::new(self.slots[twin.face().index()] as usize, index);
            if side.is_constraint_edge() { edge.across_wall() } else { edge }
        });
        let face = Face::new(sides.map(|side| side.from().data().at), twins, is_free(sides[0]));
        self.mesh.set_face(slot, face, sides.map(|side| side.from().data().corner))
    }

    fn refresh_grid(&mut self) {
        if self.grid.is_outgrown(&self.mesh) {
            // spade's face 0 lies outside the frame, and its face 1 always exists.
            self.grid = LocateGrid::new(&self.mesh, self.slots[1] as usize);
        }
    }
}

/// Joins each wall to the next, where they run along an axis and no other wall meets them.
fn joined(walls: Vec<Wall>) -> Vec<Wall> {
    // By its start, where a wall ends, or `None` if several start there.
    let mut onward = FxHashMap::<_, Option<DVec2>>::with_capacity_and_hasher(walls.len(), Default::default());
    for wall in &walls {
        onward.entry(key(wall.from)).and_modify(|end| *end = None).or_insert(Some(wall.to));
    }
    let next = |wall: &Wall| {
        let to = wall.from.cmpeq(wall.to).any().then(|| *onward.get(&key(wall.to))?)??;
        runs_along_axis(wall.from, wall.to, to).then_some(Wall { to, ..*wall })
    };
    let joints: FxHashSet<_> = walls.iter().filter(|wall| next(wall).is_some()).map(|wall| key(wall.to)).collect();
    let firsts = walls.iter().filter(|wall| !joints.contains(&key(wall.from)));
    firsts.filter_map(|&first| std::iter::successors(Some(first), next).last()).collect()
}

/// Sorted, and each once.
fn ends(walls: &[Wall]) -> Vec<DVec2> {
    let mut ends: Vec<DVec2> = walls.iter().flat_map(|wall| [wall.from, wall.to]).collect();
    ends.sort_unstable_by(|&a, &b| flat::order(a, b));
    ends.dedup();
    ends
}

/// A point's place along the Z-order curve.
fn morton_code(point: DVec2) -> u64 {
    const MASKS: [u64; 5] = [
        0x0000_ffff_0000_ffff,
        0x00ff_00ff_00ff_00ff,
        0x0f0f_0f0f_0f0f_0f0f,
        0x3333_3333_3333_3333,
        0x5555_5555_5555_5555,
    ];
    let spread = |value: f64| {
        let steps = MASKS.iter().zip([16, 8, 4, 2, 1]);
        steps.fold(u64::from(((value + FRAME) * 64.0) as u32), |bits, (mask, shift)| (bits | bits << shift) & mask)
    };
    spread(point.x) | spread(point.y) << 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn triangle(points: [(f64, f64); 3]) -> Vec<Wall> {
        (0..3).map(|side| Wall { from: points[side].into(), to: points[(side + 1) % 3].into() }).collect()
    }

    #[test]
    fn walls_that_cross_overlap_or_run_through_a_vertex_are_refused() {
        let first = triangle([(0.0, 0.0), (0.0, 4.0), (4.0, 0.0)]);
        for (second, is_refused) in [
            ([(5.0, 0.0), (5.0, 4.0), (9.0, 0.0)], false),
            ([(1.0, 1.0), (1.0, 5.0), (5.0, 1.0)], true),
            ([(2.0, 2.0), (5.0, 6.0), (6.0, 5.0)], true),
            ([(4.0, 0.0), (0.0, 4.0), (4.0, 4.0)], true),
            ([(4.0, -1.0), (4.0, 1.0), (6.0, 0.0)], true),
        ] {
            let second = triangle(second);
            assert_eq!(Triangulation::new(first.iter().chain(&second).copied()).is_err(), is_refused);
            let Ok(mut mesh) = Triangulation::new(first.iter().copied()) else {
                panic!("one triangle has no crossed walls")
            };
            assert_eq!(mesh.edit(&[], &second, |_, _| {}).is_err(), is_refused);
        }
    }
}
