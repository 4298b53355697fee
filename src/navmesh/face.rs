//! A triangle in one cache line. A sweep is a chain of dependent loads, so its speed is set by cache misses.

use glam::DVec2;

/// One side of a triangle, running anticlockwise round it: four times the face, plus the index of its first point.
#[derive(Clone, Copy, PartialEq)]
pub struct Edge(u32);

impl Edge {
    const ACROSS_WALL: u32 = 1 << 31;
    /// Twins for a mesh that has no faces across its walls. Across the frontier, it is not yet known what there is.
    pub const WALL: Self = Self(Self::ACROSS_WALL);
    pub const FRONTIER: Self = Self(Self::ACROSS_WALL | 3);

    #[inline]
    pub fn new(face: usize, index: usize) -> Self {
        Self((face << 2 | index) as u32)
    }

    #[inline]
    pub fn face(self) -> usize {
        ((self.0 & !Self::ACROSS_WALL) >> 2) as usize
    }

    #[inline]
    pub fn index(self) -> usize {
        (self.0 as usize & 3).min(2)
    }

    #[inline]
    pub fn next(self) -> Self {
        Self::new(self.face(), 0b00_10_01 >> (2 * self.index()) & 3)
    }

    #[inline]
    pub fn previous(self) -> Self {
        Self::new(self.face(), 0b01_00_10 >> (2 * self.index()) & 3)
    }

    /// Marks a twin as lying across a wall.
    pub fn across_wall(self) -> Self {
        Self(self.0 | Self::ACROSS_WALL)
    }

    /// Only a twin can tell.
    #[inline]
    pub fn is_wall(self) -> bool {
        self.0 & Self::ACROSS_WALL != 0
    }
}

#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Face {
    pub points: [DVec2; 3],
    pub twins: [Edge; 3],
    pub is_free: bool,
    /// False for a slot that holds no triangle now.
    pub exists: bool,
    /// It stands in for ground that has not been read.
    pub(super) is_provisional: bool,
    pub(super) has_waypoints: bool,
}

impl Face {
    pub const VACANT: Self = Self { exists: false, ..Self::new([DVec2::ZERO; 3], [Edge(0); 3], false) };

    pub const fn new(points: [DVec2; 3], twins: [Edge; 3], is_free: bool) -> Self {
        Self { points, twins, is_free, exists: true, is_provisional: false, has_waypoints: false }
    }

    pub fn provisional(self, is_provisional: bool) -> Self {
        Self { is_provisional, ..self }
    }

    /// For a line of sight that comes in through `entry`: the far point's index, which is also that of the edge to
    /// its left, and the index of the edge to its right.
    #[inline]
    pub(super) fn exits(entry: Edge) -> (usize, usize) {
        [(2, 1), (0, 2), (1, 0), (1, 0)][entry.0 as usize & 3]
    }
}
