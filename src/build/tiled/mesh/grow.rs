//! Meets demands: picks the squares that need work.

use std::sync::Arc;

use super::CUT_LEVEL;
use super::builder::{Builder, Ground};
use super::demand::{Band, Detour, GroundDemand, Need, Want};
use super::extent::Extent;
use super::portals::{Across, far_side};
use super::quadtree::{Node, TileRange};
use super::tile::{Place, Tile, Unread};
use crate::base::geometry::Bounds;
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::height_detail::HeightDetail;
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

impl<'a> Builder<'a> {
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
                Need::Region(detour) => self.plan_region(&detour, self.ground.config.cell_size),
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

    fn plan_region(&mut self, detour: &Detour, margin: f64) {
        let (config, range) = (self.ground.config, TileRange::of_detour(detour, margin, self.ground));
        let is_wanted = |square: QuadKey| range.meets(square) && detour.reaches(square.corners(config), margin);
        let wanted = |square: QuadKey| if is_wanted(square) { Want::Whole } else { Want::Nothing };
        range.squares(TOP_LEVEL).for_each(|top| self.plan(top, Want::Nothing, &wanted));
    }

    fn plan_props(&mut self, detour: &Detour) {
        let (config, mut squares) = (self.ground.config, Vec::new());
        self.mesh.loose.each_in(&Bounds::EVERYTHING, |tile| squares.push(self.mesh.tiles[tile as usize].place));
        let wanted = |square: QuadKey| {
            if detour.reaches(square.corners(config), 0.1) { Want::Whole } else { Want::Nothing }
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
                let want = if across == Across::Unread { Want::Read } else { Want::Built };
                // The middle makes sure that something is built, since a portal's parts may each be out of the detour.
                let middle = TileRange([(range.0[0] + range.0[1]) >> 1; 2]);
                let wanted = |square: QuadKey| {
                    let [low, high] = square.corners(config);
                    let is_met = || middle.meets(square) || detour.meets([from, to].map(|end| end.clamp(low, high)));
                    if range.meets(square) && is_met() { want } else { Want::Nothing }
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
            Some(Node::Tile(index)) => {
                if want != Want::Read {
                    self.mesh.mesh_again(index);
                }
                let tile = &self.mesh.tiles[index as usize];
                if want == Want::Built || tile.is_whole() || want == Want::Read && tile.unread == Unread::Nothing {
                    return;
                } else if square.level <= CUT_LEVEL && tile.unread == Unread::Nothing {
                    return self.cut_again(index, &[]).into_iter().for_each(|slot| self.mesh.leases.renew(slot));
                }
                tile.movers.iter().for_each(|mover| self.mesh.leases.renew(mover.0));
                self.mesh.remove_tile(index);
                return self.plan(square, Want::Built, wanted);
            }
        };
        square.quarters().into_iter().for_each(|quarter| self.plan(quarter, least, wanted));
    }

    /// Gives a missing square a tile, unless it must be split.
    fn add_square(&mut self, square: QuadKey, must_be_whole: bool) -> bool {
        let (query @ GroundQuery { blockers, config }, mut near) = (self.ground, Vec::new());
        let is_crowded = blockers.space.tree().any_in(&square.reach(config), |slot| {
            near.extend(blockers.get(slot).map(|obstacle| (slot, obstacle)));
            square.level > 0 && near.len() > MAX_OBSTACLES
        });
        if is_crowded {
            return false;
        }
        let classes = &mut self.mesh.props;
        let mut solid_ground = near.iter().filter(|near| !classes.classify(near.0, near.1, query)).map(|near| near.1);
        let open = |detail: Option<HeightDetail>| {
            Ground::Known(Vec::from_iter(detail.map(|detail| Arc::new(GroundLayer::open(square.frame(), detail)))))
        };
        let (ground, mut unread) = if let Some(detail) = uniform::detail(square, &mut solid_ground, config) {
            (open(detail), Unread::Nothing)
        } else if let Some(detail) = (!must_be_whole).then(|| self.floor_under_all(square, &near)).flatten() {
            (open(Some(detail)), Unread::Clutter)
        } else if square.level == 0 {
            let solid_ground = near.iter().filter(|near| !self.mesh.props.classify(near.0, near.1, query));
            (Ground::ToSample(square, solid_ground.map(|near| near.1).collect()), Unread::Nothing)
        } else {
            return false;
        };
        let mut props = if unread == Unread::Nothing { self.props_in(square, &ground, &near) } else { Vec::new() };
        if square.level > CUT_LEVEL && !props.is_empty() {
            if must_be_whole || props.drain(..).any(|prop| self.is_long(&prop.outline)) {
                return false;
            }
            unread = Unread::Props;
        }
        let tile = Tile { unread, ..Tile::new(Place::Square(square), square.corners(config), self.mesh.account.now()) };
        let tile = self.mesh.add_tile(tile);
        self.queue(tile, ground, props);
        self.allowance -= 1;
        true
    }

    /// The open ground that one obstacle would make of a square if it were alone, where all the others are small.
    fn floor_under_all(&mut self, square: QuadKey, near: &[(u32, &'a Obstacle)]) -> Option<HeightDetail> {
        let is_long = |near: &&(u32, &Obstacle)| self.is_long(&near.1.placement.bounds.as_xy());
        let [&(slot, floor)] = near.iter().filter(is_long).collect::<Vec<_>>()[..] else { return None };
        let is_prop = self.mesh.props.classify(slot, floor, self.ground);
        uniform::detail(square, [floor].into_iter().filter(|_| !is_prop), self.ground.config)?
    }

    /// A route would find its way round such a thing a square at a time, so it is never left unread.
    pub fn is_long(&self, outline: &Bounds) -> bool {
        outline.half().truncate().max_element() > f64::from(1 << CUT_LEVEL) * self.ground.config.tile_size()
    }
}
