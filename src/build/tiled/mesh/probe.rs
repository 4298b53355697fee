//! One query's view of a walker's mesh. It tells whether an answer could depend on what the mesh lacks, and demands that.

use std::sync::atomic::Ordering::Relaxed;

use glam::{DVec2, DVec3};

use super::TiledNavMesh;
use super::demand::{Band, Detour, GroundDemand, Need, Want};
use super::quadtree::TileRange;
use super::tile::{Place, Tile, Unread};
use crate::base::bvh::Ray;
use crate::base::geometry::{Bounds, flat};
use crate::build::tiled::ground_query::GroundQuery;
use crate::build::tiled::props::Upright;
use crate::collision::ENDLESS;

/// A query that has demanded this many lines makes do, since a search of waypoints would go on to demand every pair's.
const MAX_LINES: usize = 64;
/// A route keeps to ground that is still unread, so each time a wider band round it is read.
const WIDENING: f64 = 1.3;

pub struct GroundProbe<'a> {
    pub tiles: &'a TiledNavMesh,
    pub ground: GroundQuery<'a>,
    demand: &'a mut GroundDemand,
    /// What is being worked out has met a gap in the mesh. It then demands nothing more, since that would be a guess.
    pub is_void: bool,
}

impl TiledNavMesh {
    /// Whether `hit` holds for any tile with a portal of the frontier in the detour.
    pub(super) fn any_frontier_in(&self, detour: &Detour, mut hit: impl FnMut(u32) -> bool) -> bool {
        let mut is_hit = false;
        if !self.frontier.is_empty() {
            self.frontier.tree().best_first(
                detour.bound,
                |bounds| detour.least_through(corners(bounds)),
                |tile| {
                    let mut portals = self.tiles[tile as usize].portals.iter();
                    is_hit = is_hit
                        || portals.any(|portal| self.is_frontier(portal) && detour.meets(self.portal_ends(portal)))
                            && hit(tile);
                    if is_hit { -1.0 } else { detour.bound }
                },
            );
        }
        is_hit
    }

    #[inline]
    fn touch(&self, tile: &Tile) {
        let now = self.account.now();
        if tile.used.load(Relaxed) != now {
            tile.used.store(now, Relaxed);
        }
    }

    /// Notes that a face's tile is in use, and returns what tells the face's layer from every other.
    #[inline]
    pub fn visit_layer(&self, face: usize, last: [u32; 2]) -> Option<[u32; 2]> {
        let owner = Some(self.owners[face]).filter(|&owner| owner != last)?;
        self.touch(&self.tiles[owner[0] as usize]);
        Some(owner)
    }

    /// Visits the faces that may overlap a rectangle between two heights, each with whether nothing loose is over it.
    #[inline]
    pub fn each_face_in(&self, [low, high]: [DVec2; 2], heights: [f64; 2], mut visit: impl FnMut(usize, bool)) {
        self.meshed.each_in(&Bounds::new(low.extend(heights[0]), high.extend(heights[1])), |tile| {
            let tile = &self.tiles[tile as usize];
            let is_near = |mover: &(u32, Bounds)| mover.1.overlaps(&flat::bounds(low, high));
            let is_clear = tile.unread == Unread::Nothing && !tile.movers.iter().any(is_near);
            self.touch(tile);
            tile.faces_in([low, high]).for_each(|face| visit(face, is_clear));
        });
    }

    /// Visits each face whose squared distance from a point may be within the limit. `visit` returns the new limit.
    pub fn each_face_near(&self, point: DVec3, mut visit: impl FnMut(usize) -> f64) {
        let mut limit = f64::INFINITY;
        if !self.meshed.is_empty() {
            self.meshed.tree().nearest_first(glam::Vec3Swizzles::xzy(point), limit, |tile| {
                self.tiles[tile as usize].faces.iter().for_each(|&face| limit = visit(face as usize));
                limit
            });
        }
    }

    /// Changes whenever the loose props do. `None` if there are none.
    #[inline]
    pub fn loose_generation(&self) -> Option<u32> {
        (!self.loose.is_empty()).then_some(self.generation)
    }

    #[inline]
    pub fn has_frontier(&self) -> bool {
        !self.frontier.is_empty()
    }
}

fn corners(bounds: &Bounds) -> [DVec2; 2] {
    [bounds.low, bounds.high].map(|corner| corner.truncate().as_dvec2())
}

impl<'a> GroundProbe<'a> {
    #[inline]
    pub fn new(tiles: &'a TiledNavMesh, ground: GroundQuery<'a>, demand: &'a mut GroundDemand) -> Self {
        Self { tiles, ground, demand, is_void: false }
    }

    /// Whether the query's answer will not be used.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.demand.is_raised()
    }

    /// Returns false.
    fn raise(&mut self, need: Need) -> bool {
        if !self.demand.is_spent || matches!(need, Need::Place(_) | Need::Deck(_)) {
            self.demand.needs.push(need);
        }
        self.is_void = true;
        false
    }

    fn has(&self, band: &Band, want: Want) -> bool {
        let config = self.ground.config;
        let lacks = |tile: Option<&Tile>| match want {
            Want::Nothing | Want::Read => tile.is_some_and(|tile| tile.unread == Unread::Clutter),
            Want::Built | Want::Whole => {
                !tile.is_some_and(|tile| tile.is_meshed && (want == Want::Built || tile.is_whole()))
            }
        };
        !self.tiles.quadtree.any_in(
            TileRange::covering(band.corners(), config),
            |square| band.meets(square.corners(config)),
            |_, tile| lacks(tile.map(|tile| &self.tiles.tiles[tile as usize])),
        )
    }

    /// Whether the mesh is as it should be within a short distance of a place, decks aside.
    #[inline]
    pub fn require(&mut self, at: DVec2, radius: f64) -> bool {
        let band = Band::around(at, radius + self.ground.config.cell_size);
        !self.is_void && (self.has(&band, Want::Whole) || self.raise(Need::Place(band)))
    }

    /// The same for the ground near a face. A deck has no neighbours.
    #[inline]
    pub fn require_beside(&mut self, face: usize, at: DVec2, radius: f64) -> bool {
        matches!(self.tiles.tiles[self.tiles.owners[face][0] as usize].place, Place::Deck(_))
            || self.require(at, radius)
    }

    /// The same with the decks between two heights.
    pub fn require_with_decks(&mut self, at: DVec2, radius: f64, heights: [f64; 2]) -> bool {
        self.require(at, radius) && self.require_decks([at - radius, at + radius], heights)
    }

    /// Whether all the ground in a detour is there and whole, decks aside.
    pub fn require_region(&mut self, detour: &Detour) -> bool {
        let margin = self.ground.config.cell_size;
        let is_lacking = self.tiles.quadtree.any_in(
            TileRange::of_detour(detour, margin, self.ground),
            |square| detour.reaches(square.corners(self.ground.config), margin),
            |_, tile| {
                !tile.map(|tile| &self.tiles.tiles[tile as usize]).is_some_and(|tile| tile.is_meshed && tile.is_whole())
            },
        );
        !is_lacking || self.raise(Need::Region(detour.clone()))
    }

    /// For a rectangle whose ground is whole.
    pub fn require_decks(&mut self, [first, last]: [DVec2; 2], [low, high]: [f64; 2]) -> bool {
        let (GroundQuery { blockers, config }, reach) = (self.ground, self.ground.config.cell_size);
        let corner = |at: DVec2, height: f64| DVec3::new(at.x, height.clamp(-ENDLESS, ENDLESS), at.y);
        blockers.each_in(
            &Bounds::new(corner(first - reach, low), corner(last + reach, high + config.detail_error())),
            |slot, obstacle| {
                let has_deck = || {
                    Upright::of(obstacle, config)
                        .and_then(|prop| prop.deck(config))
                        .is_some_and(|deck| deck.height - deck.error <= high)
                };
                if self.tiles.props.known(slot) == Some(true)
                    && !self.tiles.decks.get(&slot).is_some_and(|&tile| self.tiles.tiles[tile as usize].is_meshed)
                    && has_deck()
                {
                    self.raise(Need::Deck(slot));
                }
            },
        );
        !self.is_void
    }

    /// Whether the mesh has all the ground near a place, though its props may be loose. With `may_end`, the frontier may
    /// be there. It demands the nearest first.
    pub fn require_ground(&mut self, at: DVec2, radius: f64, may_end: bool) -> bool {
        let radii =
            std::iter::successors(Some(self.ground.config.tile_size()), |&last| (last < radius).then_some(1.5 * last));
        let wants = &[Want::Built, Want::Read][usize::from(may_end)..];
        let mut needs =
            radii.flat_map(|next| wants.iter().map(move |&want| (Band::around(at, next.min(radius)), want)));
        needs.find(|(band, want)| !self.has(band, *want)).is_none_or(|(band, want)| self.raise(Need::Area(band, want)))
    }

    /// Whether nothing that is loose can be in the way along a line.
    #[inline]
    pub fn require_clear(&mut self, from: DVec2, to: DVec2) -> bool {
        let (mesh, mut is_unread, mut is_clear) = (self.tiles, false, true);
        if !mesh.loose.is_empty() {
            mesh.loose.tree().any_along(&Ray::flat(from, to), |tile| {
                let (tile, GroundQuery { blockers, config }) = (&mesh.tiles[tile as usize], self.ground);
                is_unread |= tile.unread != Unread::Nothing;
                for &(slot, outline) in &tile.movers {
                    let prop = blockers.get(slot).and_then(|obstacle| Upright::of(obstacle, config));
                    if prop.is_some_and(|prop| {
                        prop.is_near(&[from, to], config.radius + config.cell_size + prop.skin + 1e-3)
                    }) {
                        let centre = outline.centre().truncate().clamp(tile.corners[0], tile.corners[1]);
                        let radius = outline.half().max_element().min(config.tile_size());
                        is_clear = self.raise(Need::Place(Band::around(centre, radius)));
                    }
                }
                false
            });
        }
        if is_unread {
            let radius =
                0.5 * self.ground.config.tile_size() * libm::pow(WIDENING, self.demand.readings.min(64).into());
            is_clear = self.raise(Need::Area(Band { ends: [from, to], radius }, Want::Read));
        }
        is_clear
    }

    /// For a straight walk that has come to the frontier.
    pub fn demand_line(&mut self, from: DVec2, to: DVec2) {
        let (tile, rounds) = (self.ground.config.tile_size(), self.demand.rounds);
        let ends = [from, from.move_towards(to, tile * f64::from(2 << rounds.min(24)))];
        let radius = self.ground.config.cell_size + tile * f64::from(rounds / 16);
        self.raise(Need::Area(Band { ends, radius }, Want::Whole));
    }

    pub fn has_enough_lines(&self) -> bool {
        self.demand.needs.len() >= MAX_LINES
    }

    #[inline]
    pub fn meets_frontier(&self, detour: &Detour) -> bool {
        self.tiles.any_frontier_in(detour, |_| true)
    }

    /// Whether the frontier keeps out of a detour.
    pub fn require_detour(&mut self, detour: &Detour) -> bool {
        !self.meets_frontier(detour) || self.raise(Need::Frontier(detour.clone()))
    }

    /// Whether no prop in a detour is loose.
    pub fn require_props(&mut self, detour: &Detour) -> bool {
        let mut is_met = false;
        if !self.tiles.loose.is_empty() {
            self.tiles.loose.tree().best_first(
                detour.bound,
                |bounds| detour.least_through(corners(bounds)),
                |_| {
                    is_met = true;
                    -1.0
                },
            );
        }
        !is_met || self.raise(Need::Props(detour.clone()))
    }
}
