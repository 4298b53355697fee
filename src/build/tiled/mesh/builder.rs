//! The work of one update. Tiles are picked one by one, and then sampled and cut on all cores.

use std::sync::Arc;

use glam::DVec2;
use parking_lot::Mutex;

use super::TiledNavMesh;
use super::tile::{Place, Tile};
use crate::base::geometry::Bounds;
use crate::base::workers::Workers;
use crate::build::tiled::cut::{cut_props, deck_layer};
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::props::{Props, Upright};
use crate::build::tiled::sample::Sampler;
use crate::build::tiled::triangles::GroundLayer;
use crate::build::tiled::{QuadKey, SharedTiles};
use crate::collision::Obstacle;

pub enum Ground<'a> {
    Known(Vec<Arc<GroundLayer>>),
    /// A tile, and the obstacles near it that are no props.
    ToSample(QuadKey, Vec<&'a Obstacle>),
}

pub struct PropInTile {
    pub slot: u32,
    pub outline: Bounds,
    shape: Upright,
}

/// The work on one tile that needs nothing of the mesh.
pub struct Job<'a> {
    pub tile: u32,
    ground: Ground<'a>,
    props: Vec<Upright>,
}

pub struct Builder<'a> {
    pub mesh: &'a mut TiledNavMesh,
    pub ground: GroundQuery<'a>,
    workers: &'a Workers,
    shared: &'a SharedTiles,
    pub jobs: Vec<Job<'a>>,
    samplers: Mutex<Vec<Sampler>>,
    /// How many more tiles it may add.
    pub allowance: usize,
}

impl<'a> Builder<'a> {
    pub fn new(
        mesh: &'a mut TiledNavMesh,
        ground: GroundQuery<'a>,
        workers: &'a Workers,
        shared: &'a SharedTiles,
    ) -> Self {
        Self { mesh, ground, workers, shared, jobs: Vec::new(), samplers: Mutex::default(), allowance: 0 }
    }

    /// Those that may be in the way in a square, by slot.
    pub fn props_in(&self, square: QuadKey, ground: &Ground, near: &[(u32, &Obstacle)]) -> Vec<PropInTile> {
        let (config, [low, high]) = (self.ground.config, square.corners(self.ground.config));
        let (area, margin) = ([low, high.with_y(low.y), high, low.with_y(high.y)], config.radius + config.cell_size);
        let prop = |&(slot, obstacle): &(u32, &Obstacle)| {
            let shape = (self.mesh.props.known(slot) == Some(true)).then(|| Upright::of(obstacle, config))??;
            let is_clear = matches!(ground, Ground::Known(layers) if !layers.iter().any(|layer| shape.may_block(layer.heights, config)));
            let outline = Props::outline_bounds(&obstacle.placement.bounds, config);
            (!is_clear && shape.is_near(&area, margin + shape.skin + 1e-3)).then_some(PropInTile {
                slot,
                outline,
                shape,
            })
        };
        let mut props: Vec<_> = near.iter().filter_map(prop).collect();
        props.sort_unstable_by_key(|prop| prop.slot);
        props
    }

    /// Cuts out a small tile's props, but for the sorted slots that `stay_loose`. Returns the slots of the new ones.
    pub fn cut_again(&mut self, index: u32, stay_loose: &[u32]) -> Vec<u32> {
        let (tile, mut near) = (&self.mesh.tiles[index as usize], Vec::new());
        let (Place::Square(square), ground) = (tile.place, Ground::Known(tile.ground.clone())) else {
            return Vec::new();
        };
        self.ground.blockers.each_in(&square.reach(self.ground.config), |slot, obstacle| near.push((slot, obstacle)));
        let (mut props, tile) = (self.props_in(square, &ground, &near), &mut self.mesh.tiles[index as usize]);
        let movers = props.extract_if(.., |prop| stay_loose.binary_search(&prop.slot).is_ok());
        tile.movers = movers.map(|prop| (prop.slot, prop.outline)).collect();
        let new = props.iter().filter(|prop| tile.cut.binary_search_by_key(&prop.slot, |cut| cut.0).is_err());
        self.mesh.unfinished.regions.extend(new.clone().map(|prop| prop.outline.intersection(tile.bounds())));
        let new: Vec<u32> = new.map(|prop| prop.slot).collect();
        if tile.has_stale_cut || !new.is_empty() {
            self.queue(index, ground, props);
        }
        self.mesh.note_loose(index);
        new
    }

    /// Gives a tile its ground and cuts these props out of it, at the latest when the jobs are run.
    pub fn queue(&mut self, index: u32, ground: Ground<'a>, mut props: Vec<PropInTile>) {
        let tile = &mut self.mesh.tiles[index as usize];
        (tile.cut, tile.has_stale_cut) = (props.iter().map(|prop| (prop.slot, prop.outline)).collect(), false);
        props.sort_unstable_by_key(|prop| self.ground.blockers.space.rank(prop.slot));
        let job = Job { tile: index, ground, props: props.into_iter().map(|prop| prop.shape).collect() };
        match job.ground {
            // It may be split or cut before the jobs are run.
            Ground::Known(ground) if job.props.is_empty() => {
                tile.ground.clone_from(&ground);
                self.mesh.set_layers(index, ground);
            }
            _ => self.jobs.push(job),
        }
    }

    pub fn run_jobs(&mut self) {
        let (jobs, config, samplers) = (std::mem::take(&mut self.jobs), self.ground.config, &self.samplers);
        let shared = self.shared;
        let run = |job: &Job, [ground, layers]: &mut [Vec<Arc<GroundLayer>>; 2]| {
            *ground = match &job.ground {
                Ground::Known(ground) => ground.clone(),
                Ground::ToSample(square, obstacles) => shared.get_or_sample((*square, obstacles, config), || {
                    let mut sampler = samplers.lock().pop().unwrap_or_default();
                    let ground = sampler.sample(*square, obstacles, config);
                    samplers.lock().push(sampler);
                    ground
                }),
            };
            *layers = ground.iter().filter_map(|layer| cut_props(layer, &job.props, config)).collect();
        };
        // Sampling a tile pays for waking a thread, and cutting one does not.
        let min_share =
            if jobs.iter().filter(|job| matches!(job.ground, Ground::ToSample(..))).count() >= 4 { 1 } else { 16 };
        let mut results = vec![Default::default(); jobs.len()];
        self.workers.share(&jobs, &mut results, min_share, || run);
        for (job, [ground, layers]) in jobs.iter().zip(results) {
            self.mesh.tiles[job.tile as usize].ground = ground;
            self.mesh.set_layers(job.tile, layers);
        }
    }

    pub fn build_deck(&mut self, slot: u32) {
        let (ground @ GroundQuery { blockers, config }, built) = (self.ground, self.mesh.decks.get(&slot));
        if let Some(&tile) = built {
            return self.mesh.mesh_again(tile);
        }
        let Some(deck) = blockers.get(slot).and_then(|obstacle| Upright::of(obstacle, config)?.deck(config)) else {
            return;
        };
        let zone = deck.zone(config);
        let corners = [zone.low, zone.high].map(|corner| DVec2::new(corner.x.into(), corner.z.into()));
        let tile = self.mesh.add_tile(Tile::new(Place::Deck(slot), corners, self.mesh.account.now()));
        self.mesh.deck_zones.set(slot, Some(zone));
        self.mesh.set_layers(tile, deck_layer(slot, &deck, ground).map(Arc::new).into_iter().collect());
    }
}
