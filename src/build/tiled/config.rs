//! A walker's measures, and the grid that follows from them.
//!
//! While a tile is sampled, places seen from above are `(x, z)` in grid cells from the world's origin. All else is in metres.

use glam::{DVec2, DVec3};

use crate::api::profile::{Motion, Profile};
use crate::base::geometry::{Bounds, position_epsilon, to_f32, to_f64};
use crate::collision::ENDLESS;

/// Grid cells along the side of a tile.
pub const TILE: i32 = 64;
/// The points of outlines lie on this many places a grid cell.
pub const FINE: i32 = 1024;
/// Each face of the ground reaches this many metres past its edges, which closes cracks of twice the width.
pub const CRACK: f64 = 0.005;
/// In grid cells. It covers what the grid misses of a wall's distance.
const SPARE_CLEARANCE: f64 = 0.15;
/// In grid cells. Steep ground that goes on for longer is a slope, however high a step is.
const LONGEST_BEVEL: f64 = 32.0;

#[derive(Clone, Copy)]
pub struct WalkConfig {
    pub radius: f64,
    /// The radius, rounded up so that walkers of nearly one size can share what is sampled.
    pub sampled_radius: f64,
    pub height: f64,
    pub step: f64,
    /// Of the steepest ground.
    pub gradient: f64,
    /// The length of a grid cell.
    pub cell_size: f64,
    /// A leg that is longer is divided.
    pub longest_leg: f64,
    pub leaps: bool,
    pub jump: f64,
    pub drop: f64,
    pub climb: f64,
    /// One-way obstacles are only ground to it.
    pub is_side_view: bool,
}

impl WalkConfig {
    pub fn new(profile: &Profile) -> Self {
        let (radius, height) = (f64::from(profile.radius), f64::from(profile.height));
        // The allowance lets a ramp that was built at the limit pass.
        let gradient = libm::tan(f64::from(profile.slope).to_radians()) * 1.001 + 1e-4;
        let [least, sampled_radius] = size_class(radius, plain_cell_size(radius, height));
        // A finer grid makes up for the rounding, so that every opening is found that would be without it.
        let cell_size = plain_cell_size(least, height) - (sampled_radius - least);
        let longest_leg = profile.max_link.filter(|_| profile.corners).map_or(f64::INFINITY, f64::from);
        let [step, jump, drop, climb] = [profile.step, profile.jump, profile.drop, profile.climb].map(f64::from);
        let is_side_view = profile.motion == Motion::Side;
        Self {
            radius,
            sampled_radius,
            height,
            step,
            gradient,
            cell_size,
            longest_leg,
            leaps: profile.leaps(),
            jump,
            drop,
            climb,
            is_side_view,
        }
    }

    /// The bits of all that sampling depends on.
    pub fn sampling_key(&self) -> [u64; 5] {
        [self.sampled_radius, self.cell_size, self.height, self.step, self.gradient].map(f64::to_bits)
    }

    /// What ground keeps from walls, in grid cells.
    pub fn clearance(&self) -> f64 {
        self.sampled_radius / self.cell_size + SPARE_CLEARANCE
    }

    /// The widest gap that is sure to be ground.
    pub fn gap(&self) -> f64 {
        (0.5 * self.sampled_radius).max(2.0 * CRACK)
    }

    /// The radius of a disc that fits in no such gap: not where two cross, nor between the marks on its sides.
    pub fn foot(&self) -> f64 {
        let between_marks = DVec2::new(0.5 * self.gap(), 0.64 * self.cell_size).length();
        1.05 * between_marks.max(self.gap() * std::f64::consts::FRAC_1_SQRT_2)
    }

    /// How far past an edge a point still belongs to the ledge.
    pub fn overhang(&self) -> f64 {
        self.radius.max(self.cell_size)
    }

    /// Ground that is this much lower than the ground beside it may be the bottom of a gap.
    pub fn dip(&self) -> f64 {
        (0.5 * self.step).max(0.25 * self.cell_size).min(0.25 * self.height)
    }

    /// How far the ground may lie from its height detail. One plane then serves a flight of stairs, two floors are
    /// never confused, and no two places on one plane are a step apart.
    pub fn detail_error(&self) -> f64 {
        (0.48 * self.step).min(0.2 * self.height).max(0.25 * self.cell_size)
    }

    /// The least that the sides of a gap stand over its bottom.
    pub fn lip(&self) -> f64 {
        0.25 * self.dip()
    }

    /// In grid cells, the longest way that is too steep and still rises by no more than a step.
    pub fn bevel_run(&self) -> i32 {
        (1.1 * self.step / (self.gradient * self.cell_size)).min(LONGEST_BEVEL) as i32 + 3
    }

    /// How many grid cells past a tile an obstacle can alter it.
    pub fn widest_border(&self) -> i32 {
        self.border().max(self.bevel_run() + 1)
    }

    /// The same, unless a bevel runs on from the tile's side.
    pub fn border(&self) -> i32 {
        (self.clearance() as i32 + 3).max(6)
    }

    /// How far a place where the walker has room may lie from the mesh.
    pub fn fringe(&self) -> f64 {
        (2.0 * self.clearance() + 4.0) * self.cell_size
    }

    /// The most ground that a leap passes over at its two ends together.
    pub fn landing_room(&self) -> f64 {
        (2.0 * self.fringe()).min(4.0 * self.radius + 0.45)
    }

    /// No leap goes farther as seen from above, nor farther up or down.
    pub fn leap_reach(&self) -> [f64; 2] {
        [self.jump + self.landing_room() + 0.05, self.drop.max(self.climb).max(self.step) + 0.05]
    }

    /// Points this near the mesh count as in it, so that rounding never pushes an agent off its route.
    pub fn tolerance(&self, point: DVec3) -> f64 {
        0.05 * self.cell_size + 2.0 * position_epsilon(point)
    }

    /// The side of a tile, in metres.
    pub fn tile_size(&self) -> f64 {
        f64::from(TILE) * self.cell_size
    }

    /// All that lies over or under a rectangle of the XZ plane.
    pub fn column_bounds(&self, low: DVec2, high: DVec2) -> Bounds {
        let corner = |at: DVec2, height| DVec3::new(at.x * self.cell_size, height, at.y * self.cell_size);
        Bounds::new(corner(low, -ENDLESS), corner(high, ENDLESS))
    }
}

fn plain_cell_size(radius: f64, height: f64) -> f64 {
    (radius / 4.0).max(height / 32.0).clamp(0.005, 0.1).max(radius / 8.0)
}

/// The round radii on either side of one, at most a third of a cell apart: 2.5 cm from 0.3 m to 1.2 m. A round one is both.
fn size_class(radius: f64, cell_size: f64) -> [f64; 2] {
    let spacing = libm::ldexp(0.05, libm::frexp(cell_size / 0.3).1);
    match radius / spacing {
        count if (count - count.round()).abs() < 1e-4 => [radius; 2],
        count => [count.floor() * spacing, count.ceil() * spacing],
    }
}

/// A place in metres with its height, rounded as users will get it.
#[inline]
pub fn lift(at: DVec2, height: f64) -> DVec3 {
    to_f64(to_f32(DVec3::new(at.x, height, at.y)))
}

/// Heights that differ by less than this are level.
#[inline]
pub fn height_slack(height: f32) -> f32 {
    1e-3 + 4e-7 * height.abs()
}
