//! Joins squares of ground into one navmesh, and keeps it up to date.
//!
//! A *tile* is a leaf of the [`quadtree`], or a prop's deck. Tiles are joined by [`portals`], and the mesh ends at a
//! *frontier* wherever the next one is missing. A tile is *whole* once all in it is read and its props are cut out. Until
//! then those are *loose*, and routes are tested against their bounds: Stentz's free space assumption. A query that depends on what is not there raises a [`demand`].
//! No answer depends on which tiles there are, or on how open ground is divided.

mod builder;
mod corners;
mod demand;
mod edits;
mod extent;
mod grow;
mod leaps;
mod leases;
mod portals;
mod probe;
mod quadtree;
mod shed;
mod stitch;
mod tile;

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

pub use demand::{Detour, GroundDemand};
use extent::Extent;
pub use probe::GroundProbe;
use quadtree::Quadtree;
use rustc_hash::{FxHashMap, FxHashSet};
use slab::Slab;
use tile::Tile;

use super::SharedTiles;
use super::config::WalkConfig;
use super::ground_query::GroundQuery;
use super::props::Props;
use crate::base::budget::{Account, MemoryBudget};
use crate::base::bvh::BoundsMap;
use crate::base::geometry::Bounds;
use crate::base::workers::Workers;
use crate::collision::{Blockers, ObstacleChange};
use crate::navmesh::{MeshChanges, NavMesh};

/// Props are cut out of squares of this level, or of their quarters where those are sampled.
const CUT_LEVEL: u32 = 1;

pub struct TiledNavMesh {
    pub config: WalkConfig,
    /// Its first face is not free, and stands for all that is off the ground.
    pub mesh: NavMesh,
    tiles: Slab<Tile>,
    quadtree: Quadtree,
    props: Props,
    /// By a prop's slot, the tile of its deck, and what an edit must touch to alter that.
    decks: FxHashMap<u32, u32>,
    deck_zones: BoundsMap,
    leases: leases::Leases,
    /// By tile, with the plane as XY: its faces and their heights, its part of the frontier, and its loose props.
    meshed: BoundsMap,
    frontier: BoundsMap,
    loose: BoundsMap,
    /// The tiles with a portal to unread clutter.
    facing_clutter: FxHashSet<u32>,
    /// By face, its tile and its layer there.
    owners: Vec<[u32; 2]>,
    vacant_faces: Vec<u32>,
    /// By corner, the bits of its exact height, once a route has needed it.
    exact_heights: Vec<AtomicU32>,
    extent: OnceLock<Option<Extent>>,
    unfinished: Unfinished,
    /// Counts updates.
    generation: u32,
    account: Account,
}

/// What an update has still to do.
#[derive(Default)]
struct Unfinished {
    /// Tiles whose portals must be found again, and those whose faces must then be joined again.
    unmatched: Vec<u32>,
    unjoined: Vec<u32>,
    /// Corners that may have gone.
    corners: Vec<u32>,
    regions: Vec<Bounds>,
}

impl TiledNavMesh {
    pub fn new(config: WalkConfig, budget: &Arc<MemoryBudget>) -> Self {
        let mut mesh = NavMesh::default();
        mesh.grow(1);
        let (tiles, quadtree, props, decks, deck_zones, leases, meshed, frontier, loose) = Default::default();
        let (facing_clutter, vacant_faces, exact_heights, extent, unfinished, generation) = Default::default();
        Self {
            config,
            mesh,
            tiles,
            quadtree,
            props,
            decks,
            deck_zones,
            leases,
            meshed,
            frontier,
            loose,
            facing_clutter,
            owners: vec![[0; 2]],
            vacant_faces,
            exact_heights,
            extent,
            unfinished,
            generation,
            account: Account::new(budget),
        }
    }

    /// Catches up with edits, and meets a demand. It adds to `changes` the obstacles that have begun or ceased to be props.
    pub fn update(
        &mut self,
        (blockers, workers, shared): (Blockers, &Workers, &SharedTiles),
        changes: &mut Vec<ObstacleChange>,
        demand: &mut GroundDemand,
    ) -> MeshChanges {
        let config = self.config;
        self.account.tick();
        let mut builder = builder::Builder::new(self, GroundQuery { blockers, config: &config }, workers, shared);
        if !changes.is_empty() {
            builder.apply_edits(changes);
        }
        builder.meet(demand);
        if config.leaps {
            self.forget_leaps(changes);
        }
        self.generation = self.generation.wrapping_add(1);
        self.stitch()
    }

    /// Where an obstacle with these bounds can alter a line of sight or the place of a projected point. It reshapes the
    /// outlines of each tile near it, on every floor.
    pub fn influence(&self, bounds: Bounds) -> Bounds {
        let cells = f64::from(self.config.widest_border() + 2) * self.config.cell_size;
        let reach = f64::from(1 << CUT_LEVEL) * self.config.tile_size() + cells + self.config.fringe();
        let [low, high] = [(bounds.low, -reach), (bounds.high, reach)].map(|(corner, reach)| {
            (glam::DVec2::new(corner.x.into(), corner.z.into()) + reach) / self.config.cell_size
        });
        self.config.column_bounds(low, high)
    }
}
