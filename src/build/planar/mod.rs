//! The exact navmesh of a plane. `outline` turns obstacles into the walls of free space, and `triangulation` turns
//! those into triangles. Each redoes only the neighbourhood of an edit.
//!
//! That is *carving*, and it is for what stands still. An obstacle that has changed lately is *loose*: queries test
//! their answers against it, and it joins the mesh's overlay if it is in the way. `update` moves obstacles between the
//! two, and `probe` sees both. No answer depends on which an obstacle is.

mod core;
mod delaunay;
mod demand;
mod exposure;
mod locate_grid;
mod loose;
mod outline;
mod piece;
mod probe;
mod tile;
mod triangulation;
mod update;
mod window;

pub use core::Core;

pub use demand::Demand;
use glam::{DVec2, DVec3};
use loose::LooseObstacles;
use outline::FreeSpace;
use piece::Inflation;
pub use probe::Probe;
use rustc_hash::FxHashMap;
use triangulation::Triangulation;
pub use update::MoverPolicy;
pub use window::Window;

use crate::base::geometry::Bounds;
pub use crate::build::section::Slab;
use crate::collision::Blockers;
use crate::navmesh::{MeshLocation, NavMesh};

/// For walls to cross, two crossings must lie within a ten-billionth of a metre, so even a second attempt is rare.
const MAX_ATTEMPTS: u32 = 16;

pub struct PlanarNavMesh {
    free_space: FreeSpace,
    triangulation: Triangulation,
    loose: LooseObstacles,
    /// By slot, for how many more moves an obstacle stays carved.
    carved_leases: FxHashMap<u32, u32>,
    /// Each obstacle that reaches into it is carved or loose.
    window: Window,
}

impl PlanarNavMesh {
    /// Takes the first attempt whose walls do not cross, which depends on the obstacles alone.
    pub fn new(slab: Slab, radius: f64, blockers: Blockers, window: Window) -> Option<Self> {
        (0..MAX_ATTEMPTS).find_map(|extra_skin| {
            let (mut free_space, mut slots) = (FreeSpace::new(Inflation { slab, radius, extra_skin }), Vec::new());
            window.each_obstacle(&free_space.inflation, blockers, |slot| slots.push(slot));
            free_space.update(blockers, &[], &slots);
            let triangulation = Triangulation::new(free_space.walls()).ok()?;
            Some(Self {
                free_space,
                triangulation,
                loose: LooseObstacles::default(),
                carved_leases: FxHashMap::default(),
                window,
            })
        })
    }

    #[inline]
    pub fn mesh(&self) -> &NavMesh {
        &self.triangulation.mesh
    }

    /// The mesh, and a way to find points on it, for adding waypoints.
    pub fn mesh_mut(&mut self) -> (&mut NavMesh, impl Fn(&NavMesh, DVec3) -> MeshLocation) {
        let (Triangulation { mesh, grid, .. }, plane) = (&mut self.triangulation, self.free_space.inflation.slab.plane);
        (mesh, move |mesh: &NavMesh, point| grid.locate(mesh, plane.flatten(point)))
    }

    pub fn is_all_carved(&self) -> bool {
        self.window.is_everything() && self.loose.len() == 0
    }

    /// Counts a query. True when loose obstacles are due to [settle](Demand::settle).
    #[inline]
    pub fn note_query(&self) -> bool {
        self.loose.note_queries(1)
    }

    /// Where in the plane an obstacle with these bounds can alter sight.
    pub fn influence(&self, bounds: Bounds) -> Bounds {
        let Bounds { low, high } = self.free_space.inflation.flat_bounds(&bounds);
        let [low, high] = [low, high].map(|corner| self.lift(corner.truncate().as_dvec2()));
        Bounds::new(low, high).grown(0.01)
    }

    #[inline]
    pub fn radius(&self) -> f64 {
        self.free_space.inflation.radius
    }

    #[inline]
    pub fn slab(&self) -> Slab {
        self.free_space.inflation.slab
    }

    #[inline]
    pub fn flatten(&self, point: DVec3) -> DVec2 {
        self.free_space.inflation.slab.plane.flatten(point)
    }

    #[inline]
    pub fn lift(&self, point: DVec2) -> DVec3 {
        let slab = &self.free_space.inflation.slab;
        slab.plane.lift(point, slab.low)
    }
}
