//! Unturned boxes, as a tilemap's are. Those that abut in a row are grown as one, which gives the same outline.

use glam::{DVec2, DVec3};

use crate::build::offset::GRID;
use crate::build::section::{self, Slab};
use crate::collision::Obstacle;
use crate::collision::shape::ShapeKind;

/// A longer row would make an edit of one of its tiles dear.
const MAX_ROW: usize = 64;
/// A narrower box's arcs could stand out of its neighbour's, once they are rounded to the grid.
const MIN_SIDE: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Tile {
    /// The obstacle's.
    pub slot: u32,
    pub skin: f32,
    pub low: DVec2,
    pub high: DVec2,
}

impl Tile {
    pub fn of(slot: u32, obstacle: &Obstacle, slab: Slab, skin: f64) -> Option<Self> {
        let (ShapeKind::Box { half }, placement) = (&obstacle.shape, &obstacle.placement) else { return None };
        let is_along_an_axis = |axis: DVec3| axis.cmpeq(DVec3::ZERO).bitmask().count_ones() == 2;
        let is_unturned = (0..3).all(|axis| is_along_an_axis(placement.axes.col(axis)));
        let (centre, half) = (slab.plane.split(placement.origin), slab.plane.split(placement.axes.abs() * *half));
        let (low, high, slab) = (centre - half, centre + half, section::thickened(slab, obstacle));
        (is_unturned && 2.0 * half.x.min(half.y) >= MIN_SIDE && low.z <= slab.high && high.z >= slab.low)
            .then(|| Self { slot, skin: skin as f32, low: low.truncate(), high: high.truncate() })
    }

    /// Anticlockwise.
    #[inline]
    pub fn corners(&self) -> [DVec2; 4] {
        [self.low, self.low.with_x(self.high.x), self.high, self.high.with_x(self.low.x)]
    }

    fn row(&self) -> [u64; 3] {
        [self.low.y + 0.0, self.high.y + 0.0, self.skin.into()].map(f64::to_bits)
    }
}

/// Sorts the tiles into rows. The skins close a gap of a grid unit, so that counts as none.
pub fn rows(tiles: &mut [Tile]) -> impl Iterator<Item = &[Tile]> {
    tiles.sort_unstable_by(|a, b| a.row().cmp(&b.row()).then(a.low.x.total_cmp(&b.low.x)));
    let abuts = |a: &Tile, b: &Tile| a.row() == b.row() && (b.low.x - a.high.x).abs() <= 1.0 / GRID;
    tiles.chunk_by(abuts).flat_map(|row| row.chunks(MAX_ROW))
}
