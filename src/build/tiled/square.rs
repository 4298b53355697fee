//! The squares of the quadtree that covers the XZ plane.

use glam::{DVec2, IVec2};

use super::config::{FINE, TILE, WalkConfig};
use super::triangles::LayerFrame;
use crate::base::geometry::Bounds;

/// Of the largest squares.
pub const TOP_LEVEL: u32 = 11;

/// A square `2^level` tiles a side. Its measures are in grid cells, unless they say otherwise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct QuadKey {
    pub level: u32,
    pub index: IVec2,
}

impl QuadKey {
    /// For a place in metres.
    #[inline]
    pub fn containing(at: DVec2, config: &WalkConfig) -> Self {
        Self { level: 0, index: (at / config.tile_size()).floor().as_ivec2() }
    }

    #[inline]
    pub fn ancestor(self, level: u32) -> Self {
        Self { level, index: self.index >> (level - self.level) }
    }

    pub fn quarters(self) -> [Self; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|offset| Self { level: self.level - 1, index: 2 * self.index + offset })
    }

    #[inline]
    pub fn size(self) -> f64 {
        f64::from(TILE << self.level)
    }

    #[inline]
    pub fn low(self) -> DVec2 {
        self.index.as_dvec2() * self.size()
    }

    /// In metres.
    #[inline]
    pub fn corners(self, config: &WalkConfig) -> [DVec2; 2] {
        [self.low(), self.low() + self.size()].map(|corner| corner * config.cell_size)
    }

    pub fn frame(self) -> LayerFrame {
        let size = (TILE * FINE) << self.level;
        LayerFrame { origin: self.index.as_i64vec2() * i64::from(size), corners: [IVec2::ZERO, IVec2::splat(size)] }
    }

    /// The corners of the part of the XZ plane that it depends on. The margin grows with the square, so that a large
    /// plain one never has a great many small neighbours.
    pub(super) fn surroundings(self, border: i32) -> (DVec2, DVec2) {
        let margin = f64::from(border + 1).max(if self.level > 1 { self.size() / 8.0 } else { 0.0 });
        (self.low() - margin, self.low() + self.size() + margin)
    }

    /// Holds every obstacle that it depends on.
    pub fn reach(self, config: &WalkConfig) -> Bounds {
        let (low, high) = self.surroundings(config.widest_border());
        config.column_bounds(low, high)
    }
}
