//! The graph of portals. Where two layers' seams overlap at one height, the ground goes on.

use std::sync::Arc;

use glam::{DVec2, I64Vec2};
use smallvec::SmallVec;

use super::TiledNavMesh;
use super::quadtree::TileRange;
use super::tile::{Tile, Unread};
use crate::base::geometry::{Bounds, flat};
use crate::build::tiled::config::{FINE, TILE, WalkConfig};
use crate::build::tiled::height_detail::HeightDetail;
use crate::build::tiled::triangles::{GroundLayer, SEAM, place};
use crate::navmesh::Edge;

/// An edge of a layer that lies on a side of its frame, and so runs along X or Z.
pub struct Seam {
    /// In fine places from the world's origin.
    ends: [I64Vec2; 2],
    pub layer: u32,
    /// Four times its triangle, plus the index of its side.
    pub side: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Across {
    Wall,
    Missing,
    /// A tile with unread clutter, whose floor is at another height.
    Unread,
    Seam {
        tile: u32,
        seam: u32,
    },
}

/// A stretch of a seam with one thing across it.
pub struct Portal {
    pub seam: u32,
    pub ends: [I64Vec2; 2],
    pub across: Across,
    /// In the mesh, while its tile has faces.
    pub edge: Edge,
}

impl Seam {
    pub fn all_of(layers: &[Arc<GroundLayer>]) -> Vec<Self> {
        let mut seams = Vec::new();
        for (layer, GroundLayer { frame, triangles, .. }) in (0..).zip(layers.iter().map(Arc::as_ref)) {
            for (index, triangle) in (0..).zip(triangles) {
                for side in (0..3).filter(|&side| triangle.twins[side] == SEAM) {
                    let ends = [side, (side + 1) % 3].map(|end| frame.origin + triangle.points[end].as_i64vec2());
                    seams.push(Self { ends, layer, side: 4 * index + side as u32 });
                }
            }
        }
        seams
    }
}

/// The squares just across a stretch of a seam.
pub fn far_side([from, to]: [I64Vec2; 2]) -> TileRange {
    let heading = (to - from).signum();
    // The ground is on the left.
    let first = from.min(to) + (-heading.perp()).min(I64Vec2::ZERO);
    let last = first + (to - from).abs() - heading.abs();
    TileRange([first, last].map(|end| end.div_euclid(I64Vec2::splat((TILE * FINE).into())).as_ivec2()))
}

impl TiledNavMesh {
    pub(super) fn portal_ends(&self, portal: &Portal) -> [DVec2; 2] {
        portal.ends.map(|end| place(end, self.config.cell_size))
    }

    /// Whether the mesh ends there, though the ground may not.
    pub(super) fn is_frontier(&self, portal: &Portal) -> bool {
        match portal.across {
            Across::Wall => false,
            Across::Missing | Across::Unread => true,
            Across::Seam { tile, .. } => !self.tiles[tile as usize].is_meshed,
        }
    }

    /// Finds the portals of the tiles that are unmatched, and returns those.
    pub(super) fn match_portals(&mut self) -> Vec<u32> {
        let mut unmatched = std::mem::take(&mut self.unfinished.unmatched);
        unmatched.sort_unstable();
        unmatched.dedup();
        unmatched.retain(|&index| self.tiles.contains(index as usize));
        for &index in &unmatched {
            let tile = &self.tiles[index as usize];
            let mut portals = Vec::with_capacity(tile.portals.len().max(tile.seams.len()));
            (0..tile.seams.len() as u32).for_each(|seam| self.match_seam(tile, seam, &mut portals));
            let open = portals.iter().filter(|portal| tile.is_meshed && self.is_frontier(portal));
            let ends = open.map(|portal| self.portal_ends(portal));
            self.frontier.set(index, ends.map(|[from, to]| flat::bounds(from, to)).reduce(Bounds::union));
            match portals.iter().any(|portal| portal.across == Across::Unread) {
                true => self.facing_clutter.insert(index),
                false => self.facing_clutter.remove(&index),
            };
            let tile = &mut self.tiles[index as usize];
            tile.has_stale_faces |= !tile.portals.iter().map(|old| old.ends).eq(portals.iter().map(|new| new.ends));
            portals.iter_mut().zip(&tile.portals).for_each(|(new, old)| new.edge = old.edge);
            tile.portals = portals;
        }
        self.unfinished.unjoined.extend(&unmatched);
        unmatched
    }

    /// Whether two layers are at one height along a stretch of seam that they share. Where both are read, one place
    /// tells. Beside unread clutter, a ramp may rise from the floor and pass over it.
    fn are_level(&self, details: [&HeightDetail; 2], [from, to]: [I64Vec2; 2], are_read: bool) -> bool {
        let WalkConfig { height, cell_size, .. } = self.config;
        let compare = |at: I64Vec2| {
            let [own, theirs] = details.map(|detail| detail.at(place(at, cell_size)));
            ((own.0 - theirs.0).abs() <= own.1 + theirs.1 + 0.2 * height, own.1 + theirs.1)
        };
        let (low, high) = (from.min(to), from.max(to));
        let (is_level, error) = compare(low + (high - low) / 2);
        // At a step that is high beside the walker's height, the error may span two floors.
        let cells = ((high - low).max_element() / i64::from(FINE)).clamp(1, TILE.into());
        let is_sure = are_read && error <= 0.5 * height || details.iter().all(|detail| detail.is_exact());
        is_level && (is_sure || (0..=cells).all(|cell| compare(low + (high - low) * cell / cells).0))
    }

    fn match_seam(&self, tile: &Tile, index: u32, portals: &mut Vec<Portal>) {
        let Seam { ends: [from, to], layer, .. } = tile.seams[index as usize];
        let (heading, length) = ((to - from).signum(), (to - from).abs().max_element());
        let span = |ends: [I64Vec2; 2]| ends.map(|end| heading.dot(end - from).clamp(0, length));
        let mut overlaps = SmallVec::<[([i64; 2], Across); 8]>::new();
        self.quadtree.any_in(
            far_side([from, to]),
            |_| true,
            |square, other| {
                let Some(other) = other else {
                    let frame = square.frame();
                    let [a, b] = span(frame.corners.map(|corner| frame.origin + corner.as_i64vec2()));
                    overlaps.push(([a.min(b), a.max(b)], Across::Missing));
                    return false;
                };
                let Tile { seams, layers, unread, .. } = &self.tiles[other as usize];
                for (seam, &Seam { ends: [last, first], layer: others, .. }) in (0..).zip(seams) {
                    let [start, end] = span([first, last]);
                    if start < end && heading.perp_dot(first - from) == 0 {
                        let details = [&*tile.layers[layer as usize].detail, &layers[others as usize].detail];
                        let are_read = ![tile.unread, *unread].contains(&Unread::Clutter);
                        if self.are_level(details, [start, end].map(|along| from + heading * along), are_read) {
                            overlaps.push(([start, end], Across::Seam { tile: other, seam }));
                        } else if *unread == Unread::Clutter {
                            overlaps.push(([start, end], Across::Unread));
                        }
                    }
                }
                false
            },
        );
        overlaps.sort_by_key(|overlap| overlap.0);
        let mut done = 0;
        for ([start, end], across) in overlaps.into_iter().chain([([length; 2], Across::Wall)]) {
            for (until, across) in [(start, Across::Wall), (end, across)] {
                if until > done {
                    let ends = [std::mem::replace(&mut done, until), until].map(|along| from + heading * along);
                    portals.push(Portal { seam: index, ends, across, edge: Edge::WALL });
                }
            }
        }
    }
}
