//! Axis-aligned boxes in f32, always rounded outward.

use glam::{DVec3, Vec3, Vec3Swizzles};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { low: Vec3::INFINITY, high: Vec3::NEG_INFINITY };
    pub const EVERYTHING: Self = Self { low: Vec3::MIN, high: Vec3::MAX };

    #[inline]
    pub fn new(low: DVec3, high: DVec3) -> Self {
        // One part in ten million is more than half a step of f32, which is all that rounding can take back.
        let outward = |corner: DVec3| corner.abs() * 1e-7 + 1e-30;
        Self { low: (low - outward(low)).as_vec3(), high: (high + outward(high)).as_vec3() }
    }

    pub fn around(centre: DVec3, reach: f64) -> Self {
        Self::new(centre - reach, centre + reach)
    }

    pub fn of_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { low: point, high: point }))
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// With the XZ plane as XY.
    pub fn as_xy(self) -> Self {
        Self { low: self.low.xzy(), high: self.high.xzy() }
    }

    pub fn grown(self, reach: f64) -> Self {
        Self::new(self.low.as_dvec3() - reach, self.high.as_dvec3() + reach)
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.low.cmple(other.low).all() && other.high.cmple(self.high).all()
    }

    #[inline]
    pub fn centre(&self) -> DVec3 {
        (self.low.as_dvec3() + self.high.as_dvec3()) * 0.5
    }

    #[inline]
    pub fn half(&self) -> DVec3 {
        (self.high.as_dvec3() - self.low.as_dvec3()) * 0.5
    }

    /// The largest coordinate, ignoring its sign.
    pub fn extent(&self) -> f32 {
        self.low.abs().max(self.high.abs()).max_element()
    }

    /// In proportion to the chance that a random line meets the box. The margin keeps flat and thin boxes comparable.
    #[inline]
    pub fn exposure(&self) -> f32 {
        let size = self.high - self.low + 0.01;
        size.x * size.y + size.y * size.z + size.z * size.x
    }

    #[inline]
    pub fn distance_squared(&self, point: DVec3) -> f64 {
        (self.low.as_dvec3() - point).max(point - self.high.as_dvec3()).max(DVec3::ZERO).length_squared()
    }
}
