//! Finds the corners of the faces that an update has touched. One that is as it was keeps its number, and so all that
//! the router knows of it.

use std::sync::atomic::Ordering::Relaxed;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::TiledNavMesh;
use crate::base::NONE;
use crate::build::tiled::config::lift;
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::height_detail::HeightDetail;
use crate::navmesh::{Corner, Edge};

/// In place of the bits of a height.
const UNKNOWN: u32 = u32::MAX;

impl TiledNavMesh {
    /// Returns those that came or went.
    pub(super) fn update_corners(&mut self, spokes: &[Edge]) -> Vec<u32> {
        let key = |corner: &Corner, height: f32| {
            (corner.at.to_array().map(|value| value.to_bits().rotate_left(32)), corner.wedges(), height.to_bits())
        };
        let mut old = std::mem::take(&mut self.unfinished.corners);
        old.extend(spokes.iter().map(|&spoke| self.mesh.corner_at(spoke)).filter(|&corner| corner != NONE));
        old.sort_unstable();
        old.dedup();
        // Each with the first spoke of the fan that has claimed it.
        let mut known: FxHashMap<_, (u32, Option<Edge>)> =
            FxHashMap::with_capacity_and_hasher(old.len() + spokes.len() / 4, Default::default());
        known.extend(
            old.iter().map(|&corner| (key(self.mesh.corner(corner), self.mesh.corner_height(corner)), (corner, None))),
        );
        let (mut changed, mut is_kept) = (Vec::new(), vec![false; old.len()]);
        for &spoke in spokes {
            let first = self.mesh.first_spoke(spoke);
            let Some(corner) = self.mesh.fan_corner(first) else {
                self.mesh.set_fan_corner(first, NONE, 0.0);
                continue;
            };
            let height = self.detail(first.face()).at(corner.at).0 as f32;
            let claim = known.entry(key(&corner, height)).or_insert((NONE, None));
            if claim.1 == Some(first) {
                continue;
            } else if claim.0 == NONE || claim.1.is_some() {
                claim.0 = self.mesh.add_corner(corner);
                changed.push(claim.0);
            } else if let Ok(place) = old.binary_search(&claim.0) {
                is_kept[place] = true;
            }
            claim.1 = Some(first);
            self.mesh.set_fan_corner(first, claim.0, height);
            self.exact_heights.resize_with(self.mesh.corner_slots(), || UNKNOWN.into());
            self.exact_heights[claim.0 as usize] = UNKNOWN.into();
        }
        for (corner, _) in old.into_iter().zip(is_kept).filter(|(_, is_kept)| !is_kept) {
            self.mesh.remove_corner(corner);
            changed.push(corner);
        }
        changed
    }

    #[inline]
    pub fn detail(&self, face: usize) -> &HeightDetail {
        let [tile, layer] = self.owners[face];
        &self.tiles[tile as usize].layers[layer as usize].detail
    }

    /// The height of the ground at a place in a face, as users will get it.
    #[inline]
    pub fn exact_height(&self, ground: GroundQuery, face: usize, at: DVec2) -> f64 {
        let detail = self.detail(face);
        let (estimate, error) = detail.at(at);
        if detail.is_exact() { f64::from(estimate as f32) } else { ground.refine(lift(at, estimate), error) }
    }

    /// The same for a corner of the walls.
    #[inline]
    pub fn exact_corner_height(&self, ground: GroundQuery, index: u32) -> f64 {
        let (corner, bits) = (self.mesh.corner(index), &self.exact_heights[index as usize]);
        if bits.load(Relaxed) == UNKNOWN {
            bits.store((self.exact_height(ground, corner.face(), corner.at) as f32).to_bits(), Relaxed);
        }
        f32::from_bits(bits.load(Relaxed)).into()
    }
}
