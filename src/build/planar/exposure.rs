//! The stretches of a polygon's edge that no other polygon covers, in exact integer arithmetic.

use std::cmp::Ordering;

use glam::{DVec2, I64Vec2, IVec2};
use smallvec::SmallVec;

use crate::build::offset::GRID;

/// Where two edges cross, the point is rounded to this many more bits, which f64 still holds exactly.
const CROSSING_BITS: u32 = 20;
/// In metres, well over what that moves a wall.
pub const ROUNDING: f64 = 4.0 / (GRID * (1 << CROSSING_BITS) as f64);

/// A fraction of the way along an edge. The denominator is above 0.
#[derive(Clone, Copy)]
struct Fraction(i64, i64);

impl Fraction {
    const START: Self = Self(0, 1);
    const END: Self = Self(1, 1);

    fn compare(self, other: Self) -> Ordering {
        (i128::from(self.0) * i128::from(other.1)).cmp(&(i128::from(other.0) * i128::from(self.1)))
    }

    fn later(self, other: Self) -> Self {
        if self.compare(other).is_lt() { other } else { self }
    }
}

/// One edge of an anticlockwise polygon, and what covers it so far.
pub struct EdgeClipper {
    from: I64Vec2,
    to: I64Vec2,
    covered: SmallVec<[(Fraction, Fraction); 8]>,
}

impl EdgeClipper {
    pub fn new(from: IVec2, to: IVec2) -> Self {
        Self { from: from.into(), to: to.into(), covered: SmallVec::new() }
    }

    /// Takes away what an anticlockwise convex polygon covers, its boundary included. True if that is the whole edge.
    ///
    /// Of two edges that run along each other in one direction, one must stay. The coordinates choose it, so that the
    /// result does not depend on slots; `keeps_duplicate` only chooses between two that are the very same.
    pub fn cover(&mut self, polygon: &[IVec2], keeps_duplicate: bool) -> bool {
        let (mut enter, mut leave) = (Fraction::START, Fraction::END);
        let mut start = I64Vec2::from(polygon[polygon.len() - 1]);
        for end in polygon.iter().copied().map(I64Vec2::from) {
            let depth = |point: I64Vec2| (end - start).perp_dot(point - start);
            match (depth(self.from), depth(self.to)) {
                (..0, ..0) => return false,
                (0, 0) if (end - start).signum() == (self.to - self.from).signum() => {
                    let order = [self.from, self.to].map(|end| end.to_array()).cmp(&[start.to_array(), end.to_array()]);
                    if order.is_lt() || order.is_eq() && keeps_duplicate {
                        return false;
                    }
                }
                (first @ ..0, last) => enter = enter.later(Fraction(-first, last - first)),
                (first, last @ ..0) if Fraction(first, first - last).compare(leave).is_lt() => {
                    leave = Fraction(first, first - last)
                }
                _ => {}
            }
            start = end;
        }
        // A single point counts too: the edge must be split where another's corner touches it.
        if enter.compare(leave).is_le() {
            self.covered.push((enter, leave));
        }
        enter.0 == 0 && leave.0 == leave.1
    }

    /// Visits the ends of each exposed stretch, in metres. Every edge through a crossing gives the same point for it.
    pub fn each_stretch(&mut self, mut visit: impl FnMut(DVec2, DVec2)) {
        self.covered.sort_unstable_by(|a, b| a.0.compare(b.0));
        self.covered.push((Fraction::END, Fraction::END));
        let mut done = Fraction::START;
        for &(enter, leave) in &self.covered {
            if done.compare(enter).is_lt() {
                let (from, to) = (self.point(done), self.point(enter));
                if from != to {
                    visit(from, to);
                }
            }
            done = done.later(leave);
        }
    }

    fn point(&self, Fraction(part, whole): Fraction) -> DVec2 {
        if part == 0 || part == whole {
            return if part == 0 { self.from } else { self.to }.as_dvec2() / GRID;
        }
        let along = |axis: usize| {
            let fine = (i128::from(self.to[axis] - self.from[axis]) * i128::from(part)) << CROSSING_BITS;
            ((self.from[axis] << CROSSING_BITS) + fine.div_euclid(whole.into()) as i64) as f64
        };
        DVec2::new(along(0), along(1)) / (GRID * f64::from(1 << CROSSING_BITS))
    }
}
