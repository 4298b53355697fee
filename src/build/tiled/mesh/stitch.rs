//! Copies tiles' triangles into the mesh, split so that each portal is one edge, and joins them across the portals.

use glam::DVec2;

use super::TiledNavMesh;
use super::portals::Across;
use super::tile::{Tile, Unread};
use crate::base::NONE;
use crate::base::geometry::{Bounds, flat};
use crate::build::tiled::triangles::{SEAM, place};
use crate::navmesh::{Edge, Face, MeshChanges};

/// More regions than this are merged, since the router looks for the lines of sight through each.
const MAX_REGIONS: usize = 16;

/// What lies across a side of a [`Draft`].
#[derive(Clone, Copy)]
enum Side {
    Wall,
    Inner(Edge),
    Seam(u32),
    Portal(u32),
}

/// A face whose edges are numbered within its tile.
#[derive(Clone, Copy)]
struct Draft {
    points: [DVec2; 3],
    sides: [Side; 3],
    layer: u32,
}

struct Drafts {
    faces: Vec<Draft>,
    /// By seam, its part that is not yet a portal.
    seams: Vec<Edge>,
}

impl Drafts {
    fn of(tile: &Tile, cell_size: f64) -> Self {
        let (mut faces, mut firsts) = (Vec::with_capacity(tile.faces.len() + tile.portals.len()), Vec::new());
        for (index, layer) in (0..).zip(&tile.layers) {
            let first = faces.len();
            let side = |twin: u32| {
                if twin < SEAM {
                    Side::Inner(Edge::new(first + twin as usize / 4, twin as usize % 4))
                } else {
                    Side::Wall
                }
            };
            faces.extend(layer.triangles.iter().map(|triangle| Draft {
                points: triangle.points.map(|point| place(layer.frame.origin + point.as_i64vec2(), cell_size)),
                sides: triangle.twins.map(side),
                layer: index,
            }));
            firsts.push(first);
        }
        let mut drafts = Self { faces, seams: vec![Edge::WALL; tile.seams.len()] };
        for (index, seam) in (0..).zip(&tile.seams) {
            let edge = Edge::new(firsts[seam.layer as usize] + seam.side as usize / 4, seam.side as usize % 4);
            drafts.set(edge, Side::Seam(index));
        }
        for (index, portal) in (0..).zip(&tile.portals) {
            let edge = drafts.seams[portal.seam as usize];
            if tile.portals.get(index as usize + 1).is_some_and(|next| next.seam == portal.seam) {
                drafts.split(edge, place(portal.ends[1], cell_size));
            }
            drafts.set(edge, Side::Portal(index));
        }
        drafts
    }

    fn set(&mut self, edge: Edge, side: Side) {
        self.faces[edge.face()].sides[edge.index()] = side;
        match side {
            Side::Inner(twin) => self.faces[twin.face()].sides[twin.index()] = Side::Inner(edge),
            Side::Seam(seam) => self.seams[seam as usize] = edge,
            Side::Wall | Side::Portal(_) => {}
        }
    }

    /// The edge then ends at the point, and a new face has the rest.
    fn split(&mut self, edge: Edge, at: DVec2) {
        let (old, face, [side, next]) =
            (self.faces[edge.face()], self.faces.len(), [edge, edge.next()].map(Edge::index));
        self.faces.push(Draft { points: [at, old.points[next], old.points[edge.previous().index()]], ..old });
        self.faces[edge.face()].points[next] = at;
        for (index, side) in [old.sides[side], old.sides[next], Side::Inner(edge.next())].into_iter().enumerate() {
            self.set(Edge::new(face, index), side);
        }
    }
}

impl TiledNavMesh {
    /// Finishes an update.
    pub(super) fn stitch(&mut self) -> MeshChanges {
        self.match_portals();
        self.mesh.may_hide_ways = !self.facing_clutter.is_empty();
        let mut unjoined = std::mem::take(&mut self.unfinished.unjoined);
        unjoined.sort_unstable();
        unjoined.dedup();
        unjoined.retain(|&index| self.tiles.contains(index as usize));
        // One edge at each vertex that may have begun or ceased to be a corner.
        let mut spokes = Vec::new();
        for &index in &unjoined {
            if self.tiles[index as usize].is_meshed && std::mem::take(&mut self.tiles[index as usize].has_stale_faces) {
                self.make_faces(index, &mut spokes);
            }
            let tile = &mut self.tiles[index as usize];
            let bytes = tile.bytes() + tile.face_bytes();
            self.account.recharge(std::mem::replace(&mut tile.charged, bytes), bytes);
        }
        unjoined.iter().for_each(|&index| self.join(index, &mut spokes));
        let mut regions = std::mem::take(&mut self.unfinished.regions);
        let corners = self.update_corners(&spokes);
        if regions.len() <= 4 * MAX_REGIONS {
            regions = coalesced(regions);
        }
        if regions.len() <= MAX_REGIONS {
            // Rounding turns an edge a little where another meets it, however far off its other end is.
            for at in corners.iter().map(|&corner| self.mesh.corner(corner).at) {
                let point = flat::bounds(at, at);
                regions.extend(
                    (!regions.iter().take(2 * MAX_REGIONS).any(|region| region.contains(&point))).then_some(point),
                );
            }
        } else {
            regions.extend(
                corners.iter().map(|&corner| flat::bounds(self.mesh.corner(corner).at, self.mesh.corner(corner).at)),
            );
        }
        MeshChanges { corners, regions: merged(regions, MAX_REGIONS), ..MeshChanges::default() }
    }

    pub(super) fn vacate_faces(&mut self, index: u32) {
        if !self.tiles[index as usize].is_meshed {
            self.tiles[index as usize].leaps.take();
        }
        for face in self.tiles[index as usize].faces.drain(..) {
            let corners = (0..3).map(|side| self.mesh.corner_at(Edge::new(face as usize, side)));
            self.unfinished.corners.extend(corners.filter(|&corner| corner != NONE));
            self.mesh.set_face(face as usize, Face::VACANT, [NONE; 3]);
            self.vacant_faces.push(face);
        }
    }

    fn make_faces(&mut self, index: u32, spokes: &mut Vec<Edge>) {
        let drafts = Drafts::of(&self.tiles[index as usize], self.config.cell_size).faces;
        self.vacate_faces(index);
        let (tile, slots) = (&mut self.tiles[index as usize], self.owners.len() as u32);
        let reused = self.vacant_faces.drain(self.vacant_faces.len().saturating_sub(drafts.len())..);
        tile.faces.extend(reused.chain(slots..).take(drafts.len()));
        self.owners.resize(tile.faces.last().map_or(0, |&last| last + 1).max(slots) as usize, [0; 2]);
        self.mesh.grow(self.owners.len());
        tile.face_boxes.clear();
        for (Draft { points: points @ [a, b, c], sides, layer }, &face) in drafts.into_iter().zip(&tile.faces) {
            let twins = [0, 1, 2].map(|side| {
                let edge = Edge::new(face as usize, side);
                match sides[side] {
                    Side::Inner(twin) => return Edge::new(tile.faces[twin.face()] as usize, twin.index()),
                    Side::Portal(portal) => tile.portals[portal as usize].edge = edge,
                    Side::Wall | Side::Seam(_) => spokes.push(edge),
                }
                Edge::WALL
            });
            self.mesh.set_face(
                face as usize,
                Face::new(points, twins, true).provisional(tile.unread == Unread::Clutter),
                [NONE; 3],
            );
            self.owners[face as usize] = [index, layer];
            tile.face_boxes.push(tile.packed_box([a.min(b).min(c), a.max(b).max(c)]));
        }
        let (Bounds { low, high }, heights) = (tile.bounds(), tile.layers.iter().map(|layer| layer.heights));
        let bounds = heights.map(|heights| Bounds { low: low.with_z(heights[0]), high: high.with_z(heights[1]) });
        self.meshed.set(index, bounds.reduce(Bounds::union));
    }

    fn join(&mut self, index: u32, spokes: &mut Vec<Edge>) {
        let tile = &self.tiles[index as usize];
        for portal in tile.portals.iter().filter(|_| tile.is_meshed) {
            let twin = match portal.across {
                _ if self.is_frontier(portal) => Edge::FRONTIER,
                Across::Seam { tile: other, seam } => {
                    let (others, back) =
                        (&self.tiles[other as usize].portals, Across::Seam { tile: index, seam: portal.seam });
                    let mut same_seam = others[others.partition_point(|other| other.seam < seam)..]
                        .iter()
                        .take_while(|other| other.seam == seam);
                    let twin =
                        same_seam.find(|other| other.across == back && other.ends == [portal.ends[1], portal.ends[0]]);
                    twin.map_or(Edge::WALL, |twin| twin.edge)
                }
                _ => Edge::WALL,
            };
            self.mesh.set_twin(portal.edge, twin);
            if !twin.is_wall() {
                self.mesh.set_twin(twin, portal.edge);
            }
            spokes.extend([portal.edge, portal.edge.next()]);
        }
    }
}

/// Joins those that overlap or abut squarely, such as a mover's old and new place, or its parts in two tiles.
fn coalesced(regions: Vec<Bounds>) -> Vec<Bounds> {
    let (area, mut kept) = (|bounds: &Bounds| bounds.half().truncate().element_product(), Vec::<Bounds>::new());
    for mut region in regions {
        while let Some(index) =
            kept.iter().position(|other| area(&other.union(region)) <= 1.1 * (area(other) + area(&region)))
        {
            region = region.union(kept.swap_remove(index));
        }
        kept.push(region);
    }
    kept
}

/// By halving at the median, across the longer side.
fn merged(mut regions: Vec<Bounds>, most: usize) -> Vec<Bounds> {
    if regions.len() <= most {
        return regions;
    }
    let all = regions.iter().copied().fold(Bounds::EMPTY, Bounds::union);
    if most == 1 {
        return vec![all];
    }
    let (axis, middle) = (all.half().max_position(), regions.len() / 2);
    regions.select_nth_unstable_by(middle, |a, b| a.centre()[axis].total_cmp(&b.centre()[axis]));
    [merged(regions.split_off(middle), most / 2), merged(regions, most / 2)].concat()
}
