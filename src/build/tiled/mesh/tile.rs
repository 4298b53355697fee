//! One part of the mesh, and how it comes and goes.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::TiledNavMesh;
use super::portals::{Portal, Seam};
use super::quadtree::{Node, TileRange};
use crate::base::geometry::{Bounds, flat};
use crate::build::tiled::QuadKey;
use crate::build::tiled::leap::Leap;
use crate::build::tiled::triangles::GroundLayer;

/// With its share of the corners, and of what the router keeps for each.
const BYTES_PER_FACE: usize = 256;

#[derive(Clone, Copy)]
pub enum Place {
    Square(QuadKey),
    /// The slot of its prop.
    Deck(u32),
}

/// What a tile leaves out, so as to be cheap. As seen from above, no route across it is then longer than it should be.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Unread {
    #[default]
    Nothing,
    Props,
    /// All but one open floor. So it may lack ground too, and a seam at another height is a frontier.
    Clutter,
}

pub struct Tile {
    pub place: Place,
    pub corners: [DVec2; 2],
    /// Before any prop is cut out, and after.
    pub ground: Vec<Arc<GroundLayer>>,
    pub layers: Vec<Arc<GroundLayer>>,
    /// The slots of the props that are, sorted, with the bounds of their outlines.
    pub cut: Vec<(u32, Bounds)>,
    /// The same for those that have moved and are not.
    pub movers: Vec<(u32, Bounds)>,
    pub unread: Unread,
    pub seams: Vec<Seam>,
    /// They cover the seams, in order.
    pub portals: Vec<Portal>,
    pub faces: Vec<u32>,
    /// By face, from [`packed_box`](Self::packed_box).
    pub face_boxes: Vec<u32>,
    pub leaps: OnceLock<Box<[Leap]>>,
    /// One that is not keeps its layers and its portals, and has no faces.
    pub is_meshed: bool,
    /// A prop has left, and its outline is still in the layers.
    pub has_stale_cut: bool,
    pub has_stale_faces: bool,
    /// The budget's clock when a query last used it.
    pub used: AtomicU32,
    pub charged: usize,
}

impl Tile {
    pub fn new(place: Place, corners: [DVec2; 2], now: u32) -> Self {
        let (ground, layers, cut, movers, unread, seams, portals, faces, face_boxes, has_stale_cut, charged) =
            Default::default();
        let (is_meshed, has_stale_faces, used) = (true, true, now.into());
        Self {
            place,
            corners,
            ground,
            layers,
            cut,
            movers,
            unread,
            seams,
            portals,
            faces,
            face_boxes,
            leaps: OnceLock::new(),
            is_meshed,
            has_stale_cut,
            has_stale_faces,
            used,
            charged,
        }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.unread == Unread::Nothing && self.movers.is_empty()
    }

    pub fn bounds(&self) -> Bounds {
        flat::bounds(self.corners[0], self.corners[1]).grown(1e-3)
    }

    /// A box as four bytes of seven bits, with the last two negated. Another overlaps it if no byte of that one's, with
    /// its corners swapped, is less.
    #[inline]
    pub fn packed_box(&self, corners: [DVec2; 2]) -> u32 {
        let scale = 127.0 / (self.corners[1] - self.corners[0]);
        let [a, b] = corners
            .map(|at| ((at - self.corners[0]) * scale).as_ivec2().clamp(glam::IVec2::ZERO, glam::IVec2::splat(127)));
        u32::from_le_bytes([a.x, a.y, 127 - b.x, 127 - b.y].map(|byte| byte as u8))
    }

    /// The faces that may overlap a rectangle.
    #[inline]
    pub fn faces_in(&self, [low, high]: [DVec2; 2]) -> impl Iterator<Item = usize> {
        const SIGNS: u32 = 0x8080_8080;
        let query = self.packed_box([high, low]) | SIGNS;
        let overlapping =
            self.face_boxes.iter().zip(&self.faces).filter(move |(packed, _)| (query - *packed) & SIGNS == SIGNS);
        overlapping.map(|(_, &face)| face as usize)
    }

    /// Without its faces.
    pub fn bytes(&self) -> usize {
        let own = self.layers.iter().filter(|layer| !self.ground.iter().any(|uncut| Arc::ptr_eq(layer, uncut)));
        let layers: usize = self.ground.iter().chain(own).map(|layer| layer.bytes()).sum();
        3 * size_of::<Self>() + layers + size_of_val(&self.seams[..]) + size_of_val(&self.portals[..])
    }

    pub fn face_bytes(&self) -> usize {
        BYTES_PER_FACE * self.faces.len()
    }
}

impl TiledNavMesh {
    pub(super) fn add_tile(&mut self, tile: Tile) -> u32 {
        let place = tile.place;
        self.unfinished.regions.push(tile.bounds());
        let index = self.tiles.insert(tile) as u32;
        self.note_loose(index);
        match place {
            Place::Square(square) => self.quadtree.insert(square, Node::Tile(index)),
            Place::Deck(slot) => _ = self.decks.insert(slot, index),
        }
        index
    }

    pub(super) fn remove_tile(&mut self, index: u32) {
        self.unmatch(index);
        self.vacate_faces(index);
        let tile = self.tiles.remove(index as usize);
        self.unfinished.regions.push(tile.bounds());
        self.account.recharge(tile.charged, 0);
        [&mut self.meshed, &mut self.frontier, &mut self.loose].into_iter().for_each(|map| map.set(index, None));
        self.facing_clutter.remove(&index);
        match tile.place {
            Place::Square(square) => self.quadtree.remove(square),
            Place::Deck(slot) => {
                self.decks.remove(&slot);
                self.deck_zones.set(slot, None);
            }
        }
    }

    pub(super) fn set_layers(&mut self, index: u32, layers: Vec<Arc<GroundLayer>>) {
        let tile = &mut self.tiles[index as usize];
        (tile.seams, tile.layers, tile.has_stale_faces) = (Seam::all_of(&layers), layers, true);
        self.unmatch(index);
    }

    /// For a tile whose movers have changed.
    pub(super) fn note_loose(&mut self, index: u32) {
        let tile = &self.tiles[index as usize];
        let movers = tile.movers.iter().map(|mover| mover.1.intersection(tile.bounds()));
        self.loose
            .set(index, movers.chain((tile.unread != Unread::Nothing).then(|| tile.bounds())).reduce(Bounds::union));
    }

    /// For one that was shed.
    pub(super) fn mesh_again(&mut self, index: u32) {
        let tile = &mut self.tiles[index as usize];
        if !tile.is_meshed {
            (tile.is_meshed, tile.has_stale_faces, tile.used) = (true, true, self.account.now().into());
            self.unfinished.regions.push(tile.bounds());
            self.unmatch(index);
        }
    }

    /// Notes that its portals and its neighbours' must be found again.
    fn unmatch(&mut self, index: u32) {
        self.unfinished.unmatched.push(index);
        if let Place::Square(QuadKey { level, index }) = self.tiles[index as usize].place {
            let (first, last) = (index << level, ((index + 1) << level) - 1);
            let sides = [
                [first.with_x(first.x - 1), last.with_x(first.x - 1)],
                [first.with_x(last.x + 1), last.with_x(last.x + 1)],
                [first.with_y(first.y - 1), last.with_y(first.y - 1)],
                [first.with_y(last.y + 1), last.with_y(last.y + 1)],
            ];
            for side in sides {
                self.quadtree.any_in(
                    TileRange(side),
                    |_| true,
                    |_, tile| {
                        self.unfinished.unmatched.extend(tile);
                        false
                    },
                );
            }
        }
    }
}
