//! Lets profiles share the tiles that they have sampled. A tile is found by all that went into it, so no edit need
//! reach this, and it is here only while some profile holds it.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::QuadKey;
use super::config::WalkConfig;
use super::triangles::GroundLayer;
use crate::collision::Obstacle;

/// The walker, the tile and the revisions of its obstacles.
type Key = ([u64; 5], QuadKey, Vec<u64>);

#[derive(Default)]
pub struct SharedTiles(Mutex<Shelf>);

#[derive(Default)]
struct Shelf {
    tiles: FxHashMap<Key, Vec<Weak<GroundLayer>>>,
    /// How many were left when those that nobody holds were last cleared away.
    kept: usize,
}

impl SharedTiles {
    pub fn get_or_sample(
        &self,
        (tile, obstacles, config): (QuadKey, &[&Obstacle], &WalkConfig),
        sample: impl FnOnce() -> Vec<GroundLayer>,
    ) -> Vec<Arc<GroundLayer>> {
        let mut key: Key = (config.sampling_key(), tile, obstacles.iter().map(|obstacle| obstacle.revision).collect());
        key.2.sort_unstable();
        let known = self.0.lock().tiles.get(&key).and_then(|layers| layers.iter().map(Weak::upgrade).collect());
        known.unwrap_or_else(|| {
            let layers: Vec<_> = sample().into_iter().map(Arc::new).collect();
            let mut shelf = self.0.lock();
            shelf.tiles.insert(key, layers.iter().map(Arc::downgrade).collect());
            if shelf.tiles.len() > 2 * shelf.kept + 16 {
                shelf.clear_unheld();
            }
            layers
        })
    }

    pub fn clear_unheld(&self) {
        self.0.lock().clear_unheld();
    }
}

impl Shelf {
    fn clear_unheld(&mut self) {
        self.tiles.retain(|_, layers| layers.first().is_some_and(|layer| layer.strong_count() > 0));
        self.kept = self.tiles.len();
        self.tiles.shrink_to(2 * self.kept);
    }
}
