//! Gives memory back. The tiles that were used longest ago lose their faces, and the oldest their ground and portals too.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::TiledNavMesh;
use super::tile::{Place, Tile};
use crate::base::budget::MemoryBudget;
use crate::navmesh::MeshChanges;

impl TiledNavMesh {
    /// What its tiles take, and the budget's clock when one was last used.
    pub fn footprint(&self) -> (usize, u32) {
        (self.account.used(), self.tiles.iter().map(|(_, tile)| tile.used.load(Relaxed)).max().unwrap_or(0))
    }

    /// Keeps up to `bytes`, in a new mesh that has no gaps between its slots.
    pub fn shed(&mut self, mut bytes: usize, budget: &Arc<MemoryBudget>) -> MeshChanges {
        let mut old = std::mem::replace(self, Self::new(self.config, budget));
        self.props = std::mem::take(&mut old.props);
        let mut tiles: Vec<_> = std::mem::take(&mut old.tiles).into_iter().collect();
        tiles.sort_by_key(|(_, tile)| Reverse(tile.used.load(Relaxed)));
        let fits_whole = old.account.used() <= bytes;
        let mut face_bytes = if fits_whole { bytes } else { bytes / 2 };
        for (_, tile) in tiles {
            let is_meshed = tile.is_meshed && tile.face_bytes() <= face_bytes;
            face_bytes = face_bytes.saturating_sub(tile.face_bytes());
            let Some(left) = bytes.checked_sub(tile.bytes() + if is_meshed { tile.face_bytes() } else { 0 }) else {
                break;
            };
            bytes = left;
            if let Place::Deck(slot) = tile.place {
                self.deck_zones.set(slot, old.deck_zones.get(slot));
            }
            let (faces, face_boxes, portals) = Default::default();
            let new = self.add_tile(Tile {
                faces,
                face_boxes,
                portals,
                is_meshed,
                has_stale_faces: true,
                charged: 0,
                ..tile
            });
            self.unfinished.unmatched.push(new);
        }
        MeshChanges { is_new_mesh: true, ..self.stitch() }
    }
}
