//! Catches up with edits. A prop that moves is taken out of the tiles that it was cut from, and is then loose. Any other
//! obstacle takes with it the tiles that it is near.

use glam::Vec3Swizzles;
use rustc_hash::FxHashMap;

use super::CUT_LEVEL;
use super::builder::Builder;
use super::quadtree::TileRange;
use super::tile::{Place, Unread};
use crate::base::geometry::Bounds;
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::props::{Props, Upright};
use crate::build::tiled::{QuadKey, uniform};
use crate::collision::ObstacleChange;

/// A large tile with more movers only knows that it has some.
const MAX_MOVERS: usize = 16;

impl Builder<'_> {
    pub fn apply_edits(&mut self, changes: &mut Vec<ObstacleChange>) {
        self.mesh.extent.take();
        let were_props = self.reclassify(changes);
        let (mut to_cut, mut stay_loose, mut vacated) = (Vec::new(), Vec::new(), Vec::new());
        for (&ObstacleChange { slot, before, after }, was_prop) in changes.iter().zip(were_props) {
            self.drop_decks(slot, [before, after]);
            match before {
                Some(bounds) if was_prop => self.take_out(slot, &bounds, &mut to_cut),
                _ => vacated.extend(before.inspect(|bounds| self.drop_tiles(bounds))),
            }
            let is_leased = self.mesh.leases.note_move(slot);
            match after {
                Some(bounds) if self.mesh.props.known(slot) == Some(true) => {
                    self.put_in(slot, &bounds, is_leased.then_some(&mut to_cut));
                    stay_loose.extend((!is_leased).then_some(slot));
                }
                _ => after.iter().for_each(|bounds| self.drop_tiles(bounds)),
            }
        }
        self.drop_needless_quarters(&vacated);
        for list in [&mut to_cut, &mut stay_loose] {
            list.sort_unstable();
            list.dedup();
        }
        to_cut.retain(|&tile| self.mesh.tiles.contains(tile as usize));
        to_cut.into_iter().for_each(|tile| _ = self.cut_again(tile, &stay_loose));
        self.run_jobs();
    }

    /// Adds the obstacles whose class the changes have turned, and returns for each whether it was a prop.
    fn reclassify(&mut self, changes: &mut Vec<ObstacleChange>) -> Vec<bool> {
        let (ground, props, mut near) = (self.ground, &mut self.mesh.props, Vec::new());
        let mut were_props: Vec<bool> = changes.iter().map(|change| props.forget(change.slot) == Some(true)).collect();
        for bounds in changes.iter().flat_map(|change| [change.before, change.after]).flatten() {
            ground.blockers.each_in(&Props::influence(&bounds, ground.config), |slot, obstacle| {
                near.extend(props.forget(slot).map(|was_prop| (slot, obstacle, was_prop)));
            });
        }
        for change in changes.iter().filter(|_| !self.mesh.tiles.is_empty()) {
            ground
                .blockers
                .get(change.slot)
                .into_iter()
                .for_each(|obstacle| _ = props.classify(change.slot, obstacle, ground));
        }
        for (slot, obstacle, was_prop) in near {
            if props.classify(slot, obstacle, ground) != was_prop {
                changes.push(ObstacleChange {
                    slot,
                    before: Some(obstacle.placement.bounds),
                    after: Some(obstacle.placement.bounds),
                });
                were_props.push(was_prop);
            }
        }
        were_props
    }

    fn tiles_near(&self, bounds: &Bounds, margin: f64) -> Vec<u32> {
        let (corners, mut tiles) =
            ([bounds.low.xz().as_dvec2() - margin, bounds.high.xz().as_dvec2() + margin], Vec::new());
        self.mesh.quadtree.tiles_in(TileRange::covering(corners, self.ground.config), &mut tiles);
        tiles
    }

    fn tiles_under_outline(&self, bounds: &Bounds) -> Vec<u32> {
        self.tiles_near(bounds, self.ground.config.radius + 1.25 * self.ground.config.cell_size)
    }

    fn drop_tiles(&mut self, bounds: &Bounds) {
        let margin = f64::from(self.ground.config.widest_border() + 2) * self.ground.config.cell_size;
        self.tiles_near(bounds, margin).into_iter().for_each(|tile| self.mesh.remove_tile(tile));
    }

    /// A square that has become open ground is cut whole, as a new one would be. Its quarters would round its walls
    /// in another way.
    fn drop_needless_quarters(&mut self, vacated: &[Bounds]) {
        let (query @ GroundQuery { blockers, config }, mut verdicts) = (self.ground, FxHashMap::default());
        let margin = f64::from(config.widest_border() + 2) * config.cell_size + config.tile_size();
        for bounds in vacated {
            for index in self.tiles_near(bounds, margin) {
                let Place::Square(quarter @ QuadKey { level: 0, .. }) = self.mesh.tiles[index as usize].place else {
                    continue;
                };
                let (square, props) = (quarter.ancestor(CUT_LEVEL), &mut self.mesh.props);
                let is_open = verdicts.entry(square).or_insert_with(|| {
                    let mut near = Vec::new();
                    blockers.each_in(&square.reach(config), |slot, obstacle| near.push((slot, obstacle)));
                    let ground = near.into_iter().filter(|near| !props.classify(near.0, near.1, query));
                    uniform::detail(square, ground.map(|near| near.1), config).is_some()
                });
                if *is_open {
                    self.mesh.remove_tile(index);
                }
            }
        }
    }

    fn drop_decks(&mut self, slot: u32, bounds: [Option<Bounds>; 2]) {
        let mut slots = vec![slot];
        bounds.iter().flatten().for_each(|bounds| self.mesh.deck_zones.each_in(bounds, |slot| slots.push(slot)));
        for slot in slots {
            if let Some(&tile) = self.mesh.decks.get(&slot) {
                self.mesh.remove_tile(tile);
            }
        }
    }

    fn take_out(&mut self, slot: u32, bounds: &Bounds, to_cut: &mut Vec<u32>) {
        for index in self.tiles_under_outline(bounds) {
            let tile = &mut self.mesh.tiles[index as usize];
            if let Ok(place) = tile.cut.binary_search_by_key(&slot, |cut| cut.0) {
                self.mesh.unfinished.regions.push(tile.cut.remove(place).1.intersection(tile.bounds()));
                tile.has_stale_cut = true;
                to_cut.push(index);
            } else if tile.movers.extract_if(.., |mover| mover.0 == slot).count() > 0 {
                self.mesh.note_loose(index);
            }
        }
    }

    /// With `to_cut`, it is cut out at once where it can be.
    fn put_in(&mut self, slot: u32, bounds: &Bounds, mut to_cut: Option<&mut Vec<u32>>) {
        let (config, outline) = (self.ground.config, Props::outline_bounds(bounds, self.ground.config));
        let Some(prop) = self.ground.blockers.get(slot).and_then(|obstacle| Upright::of(obstacle, config)) else {
            return;
        };
        for index in self.tiles_under_outline(bounds) {
            let (is_long, tile) = (self.is_long(&outline), &mut self.mesh.tiles[index as usize]);
            let is_large = matches!(tile.place, Place::Square(square) if square.level > CUT_LEVEL);
            match &mut to_cut {
                _ if !tile.ground.iter().any(|layer| prop.may_block(layer.heights, config)) => {}
                _ if is_large && is_long => self.mesh.remove_tile(index),
                _ if tile.unread != Unread::Nothing => {}
                Some(to_cut) if !is_large => to_cut.push(index),
                _ => {
                    tile.movers.push((slot, outline));
                    if is_large && tile.movers.len() > MAX_MOVERS {
                        (tile.movers, tile.unread) = (Vec::new(), Unread::Props);
                    }
                    self.mesh.note_loose(index);
                }
            }
        }
    }
}
