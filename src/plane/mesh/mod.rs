//! A constrained Delaunay triangulation of the walls, and the corners among its vertices.
//!
//! Which triangles it has depends on earlier edits. Nothing else does: they only speed up questions of sight, whose
//! answers come from exact predicates on the walls.

mod corner;
mod locate;
mod sweep;

pub use corner::{Corner, HALF_TURN, angle};
use glam::DVec2;
use locate::Hints;
pub use locate::Spot;
use rustc_hash::FxHashMap;
use slab::Slab;
use spade::handles::{DirectedEdgeHandle, FixedVertexHandle};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};
pub use sweep::{Cone, Viewer};

use super::outline::{SECTION_LIMIT, Wall};
use crate::geometry::flat;
use crate::search::frontier::NONE;

/// A square wall round everything keeps each walk inside the triangulation.
const FRAME: f64 = SECTION_LIMIT + 10_000.0;
/// The ends of endless walls lie beyond this. They are no corners, so no route goes round them.
const CORNER_LIMIT: f64 = SECTION_LIMIT - 4_000.0;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub at: DVec2,
    /// Its index among the corners, or `NONE`.
    pub corner: u32,
    wall_count: u32,
}

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.at.x, self.at.y)
    }
}

/// A wall's edge holds whether the wall runs from its lesser end to its greater, by [`flat::order`].
type Triangles = ConstrainedDelaunayTriangulation<Vertex, (), bool>;
/// Its face is on its left.
pub type Edge<'a> = DirectedEdgeHandle<'a, Vertex, (), CdtEdge<bool>, ()>;

/// Two walls cross. Exact walls never do, but rounding their crossings can, about once in a million near misses.
pub struct Tangle;

/// A corner that came, went or changed its wedges.
pub struct CornerChange {
    pub corner: u32,
    pub at: DVec2,
}

pub struct Mesh {
    triangles: Triangles,
    vertices: FxHashMap<[u64; 2], FixedVertexHandle>,
    corners: Slab<Corner>,
    corner_slots: usize,
    hints: Hints,
}

impl Mesh {
    pub fn new(walls: impl Iterator<Item = Wall>) -> Result<Self, Tangle> {
        let frame = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| DVec2::from(corner) * FRAME);
        let walls: Vec<Wall> =
            walls.chain((0..4).map(|side| Wall { from: frame[side], to: frame[(side + 1) % 4] })).collect();
        let mut points: Vec<DVec2> = walls.iter().flat_map(|wall| [wall.from, wall.to]).collect();
        // Points that are near each other get slots that are near each other, which suits the CPU's caches.
        points.sort_by_cached_key(|&point| (locate::curve_position(point), key(point)));
        points.dedup();
        let vertices = points.iter().map(|&at| Vertex { at, corner: NONE, wall_count: 0 }).collect();
        let triangles = Triangles::bulk_load_cdt(vertices, Vec::new()).map_err(|_| Tangle)?;
        let vertices = triangles.vertices().map(|vertex| (key(vertex.data().at), vertex.fix())).collect();
        let mut mesh = Self { triangles, vertices, corners: Slab::new(), corner_slots: 0, hints: Hints::default() };
        walls.iter().try_for_each(|wall| mesh.add_wall(wall))?;
        points.iter().for_each(|&point| mesh.refresh_corner(point, &mut |_| {}));
        mesh.hints = Hints::new(&mesh);
        Ok(mesh)
    }

    /// After an error the mesh is of no further use.
    pub fn edit(
        &mut self,
        removed: &[Wall],
        added: &[Wall],
        mut changed: impl FnMut(CornerChange),
    ) -> Result<(), Tangle> {
        removed.iter().try_for_each(|wall| self.remove_wall(wall))?;
        let ends = |walls: &[Wall]| {
            let mut ends: Vec<DVec2> = walls.iter().flat_map(|wall| [wall.from, wall.to]).collect();
            ends.sort_unstable_by(|&a, &b| flat::order(a, b));
            ends.dedup();
            ends
        };
        let (old_ends, new_ends) = (ends(removed), ends(added));
        let is_new_end = |point: DVec2| new_ends.binary_search_by(|&end| flat::order(end, point)).is_ok();
        for &point in old_ends.iter().filter(|&&point| !is_new_end(point)) {
            self.refresh_corner(point, &mut changed);
            self.remove_vertex_if_bare(point);
        }
        new_ends.iter().try_for_each(|&point| self.add_vertex(point))?;
        added.iter().try_for_each(|wall| self.add_wall(wall))?;
        new_ends.iter().for_each(|&point| self.refresh_corner(point, &mut changed));
        if self.hints.is_outgrown(self.face_count()) {
            self.hints = Hints::new(self);
        }
        Ok(())
    }

    pub fn wall_count(&self) -> usize {
        self.triangles.num_constraints()
    }

    /// One more than the highest face index.
    pub fn face_count(&self) -> usize {
        self.triangles.num_all_faces()
    }

    /// One more than the highest corner index.
    pub fn corner_slots(&self) -> usize {
        self.corner_slots
    }

    #[inline]
    pub fn corner(&self, index: u32) -> &Corner {
        &self.corners[index as usize]
    }

    pub fn corners(&self) -> impl Iterator<Item = (u32, &Corner)> {
        self.corners.iter().map(|(index, corner)| (index as u32, corner))
    }

    fn remove_wall(&mut self, wall: &Wall) -> Result<(), Tangle> {
        let [from, to] = self.count_wall(wall, -1);
        let edge = self.triangles.get_edge_from_neighbors(from, to).ok_or(Tangle)?.fix();
        self.triangles.remove_constraint_edge(edge.as_undirected());
        Ok(())
    }

    fn add_wall(&mut self, wall: &Wall) -> Result<(), Tangle> {
        let ([from, to], count) = (self.count_wall(wall, 1), self.wall_count());
        let &[edge] = &self.triangles.try_add_constraint(from, to)[..] else { return Err(Tangle) };
        *self.triangles.undirected_edge_data_mut(edge.as_undirected()).data_mut() =
            flat::order(wall.from, wall.to).is_lt();
        if self.wall_count() == count + 1 { Ok(()) } else { Err(Tangle) }
    }

    fn count_wall(&mut self, wall: &Wall, change: i32) -> [FixedVertexHandle; 2] {
        [wall.from, wall.to].map(|end| {
            let handle = self.vertices[&key(end)];
            let vertex = self.triangles.vertex_data_mut(handle);
            vertex.wall_count = vertex.wall_count.wrapping_add_signed(change);
            handle
        })
    }

    fn add_vertex(&mut self, at: DVec2) -> Result<(), Tangle> {
        let count = self.wall_count();
        if !self.vertices.contains_key(&key(at)) {
            let nearby = self.locate(at).edge.from().fix();
            let handle = self
                .triangles
                .insert_with_hint(Vertex { at, corner: NONE, wall_count: 0 }, nearby)
                .map_err(|_| Tangle)?;
            self.vertices.insert(key(at), handle);
        }
        if self.wall_count() == count { Ok(()) } else { Err(Tangle) }
    }

    fn remove_vertex_if_bare(&mut self, at: DVec2) {
        let handle = self.vertices[&key(at)];
        if self.triangles.vertex(handle).data().wall_count == 0 {
            self.vertices.remove(&key(at));
            self.triangles.remove(handle);
            // The last vertex has taken its handle.
            if let Some(moved) = self.triangles.get_vertex(handle) {
                self.vertices.insert(key(moved.data().at), handle);
                if let Some(corner) = self.corners.get_mut(moved.data().corner as usize) {
                    corner.vertex = handle;
                }
            }
        }
    }

    /// A vertex is a corner when free space spans half a turn or more at it. A straight one is too, since sight stops at
    /// every vertex and a route along a wall must get past it.
    fn refresh_corner(&mut self, at: DVec2, changed: &mut impl FnMut(CornerChange)) {
        let vertex = self.triangles.vertex(self.vertices[&key(at)]);
        let (handle, old) = (vertex.fix(), vertex.data().corner);
        let new = free_sector(vertex.out_edges()).filter(|_| at.abs().max_element() < CORNER_LIMIT);
        let new = new.map(|(ahead, behind)| Corner::new(handle, at, ahead.to().data().at, behind.to().data().at));
        if new.as_ref() == self.corners.get(old as usize) {
            return;
        }
        if self.corners.try_remove(old as usize).is_some() {
            changed(CornerChange { corner: old, at });
        }
        let index = new.map_or(NONE, |corner| self.corners.insert(corner) as u32);
        self.triangles.vertex_data_mut(handle).corner = index;
        if index != NONE {
            self.corner_slots = self.corner_slots.max(index as usize + 1);
            changed(CornerChange { corner: index, at });
        }
    }
}

/// Among the edges out of one vertex, the walls at the two sides of a free sector of half a turn or more.
fn free_sector<'a>(edges: impl Iterator<Item = Edge<'a>>) -> Option<(Edge<'a>, Edge<'a>)> {
    edges.filter(|edge| edge.is_constraint_edge() && has_free_space_on_left(edge)).find_map(|ahead| {
        let behind =
            std::iter::successors(Some(ahead.ccw()), |edge| Some(edge.ccw())).find(|edge| edge.is_constraint_edge())?;
        let [at, ahead_at, behind_at] = [ahead.from(), ahead.to(), behind.to()].map(|vertex| vertex.data().at);
        (behind != ahead && flat::turn(behind_at, at, ahead_at) <= 0.0).then_some((ahead, behind))
    })
}

/// For a wall's edge.
#[inline]
fn has_free_space_on_left(edge: &Edge) -> bool {
    *edge.as_undirected().data().data() == flat::order(edge.from().data().at, edge.to().data().at).is_lt()
}

fn key(point: DVec2) -> [u64; 2] {
    // Grid points have long runs of zero bits at the low end, which the hasher wants filled.
    point.to_array().map(|value| (value + 0.0).to_bits().rotate_left(32))
}
