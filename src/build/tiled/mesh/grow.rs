//! Meets demands: picks the squares that need work, and builds them on all cores.

use std::sync::Arc;

use glam::DVec2;
use parking_lot::Mutex;

use super::demand::{Band, Detour, GroundDemand, Need, Want};
use super::extent::Extent;
use super::portals::{Across, far_side};
use super::quadtree::{Node, TileRange};
use super::tile::{Place, Tile};
use super::{CUT_LEVEL, TiledNavMesh};
use crate::base::geometry::Bounds;
use crate::base::workers::Workers;
use crate::build::tiled::cut::{cut_props, deck_layer};
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::props::{Props, Upright};
use crate::build::tiled::sample::Sampler;
use crate::build::tiled::square::TOP_LEVEL;
use crate::build::tiled::triangles::GroundLayer;
use crate::build::tiled::{QuadKey, uniform};
use crate::collision::Obstacle;

/// A square with more obstacles is split unseen, so that a short walk looks at little.
const MAX_OBSTACLES: usize = 1024;
/// A query may build this many tiles, and one more for so many faces of the level, up to the most.
const MIN_TILES: usize = 1 << 15;
const FACES_PER_TILE: usize = 64;
const MAX_TILES: usize = 1 << 17;
/// How often a prop that was in a route's way moves before it is loose again.
const LEASE: u8 = 8;

/// The work on one tile that needs nothing of the mesh.
struct Job<'a> {
    tile: u32,
    /// Its ground, or else its square and the obstacles to sample there.
    ground: Result<Vec<Arc<GroundLayer>>, (QuadKey, Vec<&'a Obstacle>)>,
    props: Vec<Upright>,
}

pub struct Builder<'a> {
    pub mesh: &'a mut TiledNavMesh,
    pub ground: GroundQuery<'a>,
    workers: &'a Workers,
    jobs: Vec<Job<'a>>,
    samplers: Mutex<Vec<Sampler>>,
    /// How many more tiles it may add.
    allowance: usize,
}

impl<'a> Builder<'a> {
    pub fn new(mesh: &'a mut TiledNavMesh, ground: GroundQuery<'a>, workers: &'a Workers) -> Self {
        Self { mesh, ground, workers, jobs: Vec::new(), samplers: Mutex::default(), allowance: 0 }
    }

    pub fn meet(&mut self, demand: &mut GroundDemand) {
        let limit = MAX_TILES.min(MIN_TILES + self.ground.blockers.space.face_count() / FACES_PER_TILE);
        demand.rounds += u32::from(demand.is_raised());
        demand.readings += u32::from(demand.needs.iter().any(|need| matches!(need, Need::Area(_, Want::Read))));
        for need in demand.needs.drain(..) {
            let is_limited = !matches!(need, Need::Place(_) | Need::Deck(_));
            let allowance = if is_limited { limit - demand.tiles } else { usize::MAX };
            self.allowance = allowance;
            match need {
                Need::Place(band) => self.plan_band(&band, Want::Whole),
                Need::Area(band, want) => self.plan_band(&band, want),
                Need::Frontier(detour) => self.push_frontier(&detour),
                Need::Props(detour) => self.plan_props(&detour),
                Need::Deck(slot) => self.build_deck(slot),
                Need::Everything(max_bytes) => self.build_everything(max_bytes),
            }
            demand.tiles += if is_limited { allowance - self.allowance } else { 0 };
            demand.is_spent |= self.allowance == 0;
        }
        self.run_jobs();
    }

    fn plan_band(&mut self, band: &Band, want: Want) {
        let config = self.ground.config;
        let wanted = |square: QuadKey| if band.meets(square.corners(config)) { want } else { Want::Nothing };
        TileRange::covering(band.corners(), config)
            .squares(TOP_LEVEL)
            .for_each(|top| self.plan(top, Want::Nothing, &wanted));
    }

    fn plan_props(&mut self, detour: &Detour) {
        let (config, mut squares) = (self.ground.config, Vec::new());
        self.mesh.loose.each_in(&Bounds::EVERYTHING, |tile| squares.push(self.mesh.tiles[tile as usize].place));
        let wanted = |square: QuadKey| {
            let [low, high] = square.corners(config);
            if detour.least_through([low - 0.1, high + 0.1]) <= detour.bound { Want::Whole } else { Want::Nothing }
        };
        for place in squares {
            if let Place::Square(square) = place {
                self.plan(square, Want::Nothing, &wanted);
            }
        }
    }

    /// Builds across each portal of the frontier that the detour meets, wave after wave, until there is none.
    fn push_frontier(&mut self, detour: &Detour) {
        self.run_jobs();
        self.mesh.match_portals();
        let (config, mut wave) = (self.ground.config, Vec::new());
        self.mesh.any_frontier_in(detour, |tile| {
            wave.push(tile);
            false
        });
        while !wave.is_empty() && self.allowance > 0 {
            let tiles = wave.iter().map(|&tile| &self.mesh.tiles[tile as usize]).filter(|tile| tile.is_meshed);
            let open = tiles.flat_map(|tile| &tile.portals).filter(|portal| self.mesh.is_frontier(portal));
            let open = open.map(|portal| (portal.across, far_side(portal.ends), self.mesh.portal_ends(portal)));
            for (across, range, [from, to]) in open.filter(|portal| detour.meets(portal.2)).collect::<Vec<_>>() {
                if let Across::Seam { tile, .. } = across {
                    self.mesh.mesh_again(tile);
                    continue;
                }
                // The middle makes sure that something is built, since a portal's parts may each be out of the detour.
                let middle = TileRange([(range.0[0] + range.0[1]) >> 1; 2]);
                let wanted = |square: QuadKey| {
                    let [low, high] = square.corners(config);
                    let is_met = || middle.meets(square) || detour.meets([from, to].map(|end| end.clamp(low, high)));
                    if range.meets(square) && is_met() { Want::Built } else { Want::Nothing }
                };
                range.squares(TOP_LEVEL).for_each(|top| self.plan(top, Want::Nothing, &wanted));
            }
            self.run_jobs();
            wave = self.mesh.match_portals();
        }
    }

    /// Square by square, each small enough that the limit on bytes is not far overrun.
    fn build_everything(&mut self, max_bytes: usize) {
        const BATCH: usize = 512;
        let (config, Some(Extent { corners: [low, high], .. })) =
            (self.ground.config, Extent::of(self.ground.blockers))
        else {
            return;
        };
        let range = TileRange::covering([low - config.tile_size(), high + config.tile_size()], config);
        let (mut bytes, wanted) =
            (self.mesh.account.used(), |square| if range.meets(square) { Want::Whole } else { Want::Nothing });
        let mut left = self.allowance;
        for top in range.squares(TOP_LEVEL) {
            while left > 0 && bytes < max_bytes {
                let batch = left.min(BATCH.max(self.mesh.tiles.len() / 4));
                self.allowance = batch;
                self.plan(top, Want::Nothing, &wanted);
                let (built, tiles): (_, Vec<u32>) =
                    (batch - self.allowance, self.jobs.iter().map(|job| job.tile).collect());
                self.run_jobs();
                bytes += tiles.iter().map(|&tile| 4 * self.mesh.tiles[tile as usize].bytes()).sum::<usize>();
                left -= built;
                if built < batch {
                    break;
                }
            }
        }
        self.allowance = left;
    }

    /// Gives each square under this one what is `wanted` of it, and at least `least`.
    fn plan(&mut self, square: QuadKey, least: Want, wanted: &impl Fn(QuadKey) -> Want) {
        let want = Some(wanted(square)).filter(|&want| want != Want::Nothing).unwrap_or(least);
        if want == Want::Nothing || self.allowance == 0 {
            return;
        }
        let least = match self.mesh.quadtree.get(square) {
            Some(Node::Split) => least,
            None if want == Want::Read && least == Want::Nothing => return,
            None if self.add_square(square, want != Want::Built) => return,
            None => {
                self.mesh.quadtree.insert(square, Node::Split);
                least
            }
            Some(Node::Tile(tile)) => {
                if want != Want::Read {
                    self.mesh.mesh_again(tile);
                }
                if want == Want::Built || self.mesh.tiles[tile as usize].is_whole {
                    return;
                } else if square.level <= CUT_LEVEL {
                    return (want == Want::Whole).then(|| self.cut_again(tile, &[], true)).unwrap_or(());
                }
                self.mesh.remove_tile(tile);
                self.mesh.quadtree.insert(square, Node::Split);
                Want::Built
            }
        };
        square.quarters().into_iter().for_each(|quarter| self.plan(quarter, least, wanted));
    }

    /// Gives a missing square a tile, unless it must be split.
    fn add_square(&mut self, square: QuadKey, must_be_whole: bool) -> bool {
        let (ground @ GroundQuery { blockers, config }, mut near) = (self.ground, Vec::new());
        let is_crowded = blockers.space.tree().any_in(&square.reach(config), |slot| {
            near.extend(blockers.get(slot).map(|obstacle| (slot, obstacle)));
            square.level > 0 && near.len() > MAX_OBSTACLES
        });
        let classes = &mut self.mesh.props;
        let mut is_ground = |&&(slot, obstacle): &&(u32, &'a Obstacle)| !classes.classify(slot, obstacle, ground);
        let detail = (!is_crowded)
            .then(|| uniform::detail(square, near.iter().filter(&mut is_ground).map(|near| near.1), config));
        let layers = match detail.flatten() {
            Some(detail) => {
                Ok(Vec::from_iter(detail.map(|detail| Arc::new(GroundLayer::open(square.frame(), detail)))))
            }
            None if square.level > 0 => return false,
            None => Err((square, near.iter().filter(is_ground).map(|near| near.1).collect())),
        };
        let mut props = self.props_in(square, layers.as_deref().ok(), near.into_iter());
        let is_loose = square.level > CUT_LEVEL && !props.is_empty();
        if is_loose && (must_be_whole || props.iter().any(|prop| self.is_long(&prop.1))) {
            return false;
        }
        let loose = props.drain(..if is_loose { props.len() } else { 0 }).map(|prop| prop.1).reduce(Bounds::union);
        let tile =
            self.mesh.add_tile(Tile::new(Place::Square(square), square.corners(config), self.mesh.account.now()));
        self.mesh.set_loose(tile, loose);
        self.queue(tile, layers, props);
        self.allowance -= 1;
        true
    }

    /// A route would find its way round such a prop a square at a time, so it is never left unread.
    pub fn is_long(&self, outline: &Bounds) -> bool {
        outline.half().max_element() > f64::from(1 << CUT_LEVEL) * self.ground.config.tile_size()
    }

    /// The props that may be in the way in a square, by slot and with the bounds of their outlines.
    fn props_in(
        &self,
        square: QuadKey,
        layers: Option<&[Arc<GroundLayer>]>,
        near: impl Iterator<Item = (u32, &'a Obstacle)>,
    ) -> Vec<(u32, Bounds, Upright)> {
        let (config, [low, high]) = (self.ground.config, square.corners(self.ground.config));
        let (area, margin) = ([low, high.with_y(low.y), high, low.with_y(high.y)], config.radius + config.cell_size);
        let prop = |(slot, obstacle): (u32, &Obstacle)| {
            let prop = (self.mesh.props.known(slot) == Some(true)).then(|| Upright::of(obstacle, config))??;
            let blocks = layers.is_none_or(|layers| layers.iter().any(|layer| prop.may_block(layer.heights, config)));
            let bounds = Props::outline_bounds(&obstacle.placement.bounds, config);
            (blocks && prop.is_near(&area, margin + prop.skin + 1e-3)).then_some((slot, bounds, prop))
        };
        let mut props: Vec<_> = near.filter_map(prop).collect();
        props.sort_unstable_by_key(|prop| prop.0);
        props
    }

    /// Cuts out a small tile's props, but for the sorted slots that `stay_loose`. Any new one `earns_lease`.
    pub fn cut_again(&mut self, index: u32, stay_loose: &[u32], earns_lease: bool) {
        let (tile, mut near) = (&self.mesh.tiles[index as usize], Vec::new());
        let Place::Square(square) = tile.place else { return };
        self.ground.blockers.each_in(&square.reach(self.ground.config), |slot, obstacle| near.push((slot, obstacle)));
        let mut props = self.props_in(square, Some(&tile.ground), near.into_iter());
        let loose = props
            .extract_if(.., |prop| stay_loose.binary_search(&prop.0).is_ok())
            .map(|prop| prop.1)
            .reduce(Bounds::union);
        let is_new = |prop: &&(u32, Bounds, Upright)| tile.cut.binary_search_by_key(&prop.0, |cut| cut.0).is_err();
        let new: Vec<_> =
            props.iter().filter(is_new).map(|prop| (prop.0, prop.1.intersection(tile.bounds()))).collect();
        let ground = (tile.has_stale_cut || !new.is_empty()).then(|| tile.ground.clone());
        self.mesh.unfinished.regions.extend(new.iter().map(|prop| prop.1));
        self.mesh.leases.extend(new.iter().filter(|_| earns_lease).map(|prop| (prop.0, LEASE)));
        self.mesh.set_loose(index, loose);
        ground.into_iter().zip([props]).for_each(|(ground, props)| self.queue(index, Ok(ground), props));
    }

    fn queue(
        &mut self,
        index: u32,
        ground: Result<Vec<Arc<GroundLayer>>, (QuadKey, Vec<&'a Obstacle>)>,
        mut props: Vec<(u32, Bounds, Upright)>,
    ) {
        let tile = &mut self.mesh.tiles[index as usize];
        (tile.cut, tile.has_stale_cut) = (props.iter().map(|prop| (prop.0, prop.1)).collect(), false);
        props.sort_unstable_by_key(|prop| self.ground.blockers.space.rank(prop.0));
        let job = Job { tile: index, ground, props: props.into_iter().map(|prop| prop.2).collect() };
        match job.ground {
            // It may be split or cut before the jobs are run.
            Ok(ground) if job.props.is_empty() => {
                tile.ground.clone_from(&ground);
                self.mesh.set_layers(index, ground);
            }
            _ => self.jobs.push(job),
        }
    }

    pub fn run_jobs(&mut self) {
        let (jobs, config, samplers) = (std::mem::take(&mut self.jobs), self.ground.config, &self.samplers);
        let run = |job: &Job, [ground, layers]: &mut [Vec<Arc<GroundLayer>>; 2]| {
            *ground = job.ground.as_ref().map_or_else(
                |(square, obstacles)| {
                    let mut sampler = samplers.lock().pop().unwrap_or_default();
                    let ground = sampler.sample(*square, obstacles, config).into_iter().map(Arc::new).collect();
                    samplers.lock().push(sampler);
                    ground
                },
                Clone::clone,
            );
            *layers = ground.iter().filter_map(|layer| cut_props(layer, &job.props, config)).collect();
        };
        // Sampling a tile pays for waking a thread, and cutting one does not.
        let min_share = if jobs.iter().filter(|job| job.ground.is_err()).count() >= 4 { 1 } else { 16 };
        let mut results = vec![Default::default(); jobs.len()];
        self.workers.share(&jobs, &mut results, min_share, || run);
        for (job, [ground, layers]) in jobs.iter().zip(results) {
            self.mesh.tiles[job.tile as usize].ground = ground;
            self.mesh.set_layers(job.tile, layers);
        }
    }

    fn build_deck(&mut self, slot: u32) {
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
