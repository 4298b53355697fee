//! What a query has found that the mesh lacks. Its answer is void: the demand is met, and it runs again.

use glam::DVec3;

use crate::base::geometry::Bounds;
use crate::build::section::BORDER;

#[derive(Default)]
pub struct Demand {
    /// What the window must hold, with the plane as XY.
    pub window: Option<Bounds>,
    /// The slots of loose obstacles that are in a route's way.
    pub overlay: Vec<u32>,
    /// And of those that must be part of the mesh itself.
    pub carve: Vec<u32>,
    pub carve_all: bool,
    /// Those that have come to rest are due to be carved.
    pub settle: bool,
}

impl Demand {
    /// Every obstacle, carved.
    pub fn everything() -> Self {
        Self { window: Some(Bounds::around(DVec3::ZERO, BORDER)), carve_all: true, ..Self::default() }
    }

    #[inline]
    pub fn is_raised(&self) -> bool {
        self.window.is_some() || self.overlay.len() + self.carve.len() > 0 || self.carve_all || self.settle
    }

    pub fn clear(&mut self) {
        self.overlay.clear();
        self.carve.clear();
        (self.window, self.carve_all, self.settle) = (None, false, false);
    }
}
