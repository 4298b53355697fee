//! Polygons and chains are endless, and so may be the ground on them. Past everything else, it leads to nothing new.

use glam::{DVec2, Vec3Swizzles};

use super::TiledNavMesh;
use crate::base::geometry::Bounds;
use crate::base::limits::MAX_COORDINATE;
use crate::collision::Blockers;

/// On endless ground one stray obstacle could draw a search far from a small level, so it goes this many tiles at most.
const MAX_STRAY: f64 = 256.0;

/// The rectangle that holds every obstacle, and of an endless one its outline.
#[derive(Clone, Copy)]
pub struct Extent {
    pub corners: [DVec2; 2],
    /// Some obstacle is endless seen from above. An upright one is only endless in height.
    is_endless: bool,
}

impl Extent {
    /// `None` in an empty world.
    pub fn of(blockers: Blockers) -> Option<Self> {
        let parts = blockers.iter().map(|(_, obstacle)| obstacle.placement.world_bounds(&obstacle.shape.bounds()));
        let Bounds { low, high } = parts.reduce(Bounds::union)?;
        let is_endless = blockers.iter().any(|(_, obstacle)| is_endless(&obstacle.placement.bounds));
        Some(Self { corners: [low, high].map(|corner| corner.xz().as_dvec2()), is_endless })
    }
}

fn is_endless(bounds: &Bounds) -> bool {
    (bounds.high - bounds.low).xz().max_element() > 3.0 * MAX_COORDINATE
}

impl TiledNavMesh {
    /// On endless ground, the rectangle that a search between two places stays in, and whether it holds the scene.
    #[inline]
    pub fn limits(&self, blockers: Blockers, [a, b]: [DVec2; 2]) -> Option<([DVec2; 2], bool)> {
        let extent =
            self.extent.get_or_init(|| is_endless(&blockers.space.tree().bounds()).then(|| Extent::of(blockers))?);
        let ([low, high], tile) = (extent.filter(|extent| extent.is_endless)?.corners, self.config.tile_size());
        let all = [low.min(a.min(b)) - tile, high.max(a.max(b)) + tile];
        let near = [all[0].max(a.min(b) - MAX_STRAY * tile), all[1].min(a.max(b) + MAX_STRAY * tile)];
        Some((near, near == all))
    }

    /// Whether a detour goes farther from its ends than a search may on endless ground.
    pub fn strays(&self, blockers: Blockers, detour: &super::Detour) -> bool {
        let ends @ [a, b] = [detour.sources[0].0, detour.sinks[0].0];
        detour.bound > a.distance(b) + 2.0 * MAX_STRAY * self.config.tile_size()
            && self.limits(blockers, ends).is_some()
    }
}
