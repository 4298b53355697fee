//! The places beside the mesh's corners where one query's route may turn, listed by face so that sweeps find them.

use glam::{DVec2, IVec2};

use super::borders;
use super::medium::{Spot, Terrain};
use super::region::Region;
use crate::base::NONE;
use crate::collision::Tariff;
use crate::navmesh::angle;
use crate::search::Visited;

/// The directions in which far sites are told apart, and how many are kept in each.
const SECTORS: usize = 64;
const PER_SECTOR: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    End,
    Border,
    /// On a slope, for a route to curve round it.
    Lattice,
    /// The site at its other end, and whether it can be taken from here and to here.
    Leap(u32, [bool; 2]),
}

#[derive(Clone, Copy)]
pub struct Site {
    pub spot: Spot,
    pub role: Role,
    /// In the same face.
    next: u32,
}

#[derive(Default)]
pub struct Sites {
    pub all: Vec<Site>,
    /// By face.
    firsts: Visited<u32>,
    pub has_leaps: bool,
    /// The lattice has left out level ground, which takes long legs to cross.
    pub has_plains: bool,
}

impl Sites {
    pub fn clear(&mut self) {
        self.all.clear();
        self.firsts.clear();
        (self.has_leaps, self.has_plains) = (false, false);
    }

    pub fn add(&mut self, spot: Spot, role: Role) -> u32 {
        let (index, face) = (self.all.len() as u32, spot.location.face() as u32);
        self.all.push(Site { spot, role, next: self.firsts.get(face).copied().unwrap_or(NONE) });
        self.firsts.insert(face, index);
        index
    }

    #[inline]
    pub fn in_face(&self, face: usize) -> impl Iterator<Item = (u32, &Site)> {
        let site = |index: u32| Some((index, self.all.get(index as usize)?));
        std::iter::successors(self.firsts.get(face as u32).and_then(|&first| site(first)), move |last| {
            site(last.1.next)
        })
    }

    /// Of many sites on borders, keeps those within `reach` and the few nearest in each direction, as a Yao graph does. A
    /// route to the others can go by those. In `nodes`, the sites are numbered from `first`.
    pub fn thin_out(&self, nodes: &mut Vec<u32>, first: u32, origin: DVec2, reach: f64) {
        if nodes.len() <= 2 * SECTORS * PER_SECTOR {
            return;
        }
        let mut nearest = [[(f64::INFINITY, NONE); PER_SECTOR]; SECTORS];
        nodes.retain(|&node| {
            let site = node.checked_sub(first).map(|site| &self.all[site as usize]);
            let Some(site) = site.filter(|site| site.role == Role::Border) else { return true };
            let offset = site.spot.location.at - origin;
            let mut entry = (offset.length_squared(), node);
            let is_near = entry.0 <= reach * reach;
            if !is_near {
                let sector = &mut nearest[(angle(offset) >> (u32::BITS - SECTORS.ilog2())) as usize];
                if entry < sector[PER_SECTOR - 1] {
                    for kept in sector {
                        (*kept, entry) = if entry < *kept { (entry, *kept) } else { (*kept, entry) };
                    }
                }
            }
            is_near
        });
        nodes.extend(nearest.as_flattened().iter().map(|entry| entry.1).filter(|&node| node != NONE));
    }

    pub fn add_borders<'a>(&mut self, terrain: &impl Terrain<'a>, tariff: Tariff, region: &Region) {
        borders::each_site(terrain, tariff, region, |spot| _ = self.add(spot, Role::Border));
    }

    /// False if the mesh cannot tell them yet.
    pub fn add_leaps<'a>(&mut self, terrain: &mut impl Terrain<'a>, tariff: Option<Tariff>, region: &Region) -> bool {
        let (mut leaps, plane) = (Vec::new(), region.space.plane());
        let is_open = |end| region.holds(plane.flatten(end)) && tariff.is_none_or(|tariff| tariff.is_open(end));
        let is_known = terrain
            .each_leap(&region.detour, &mut |leap| leaps.extend(leap.ends.into_iter().all(is_open).then_some(*leap)));
        // The order of tiles and of their faces depends on earlier edits.
        leaps.sort_unstable_by_key(|leap| leap.ends.map(|end| end.to_array().map(f64::to_bits)));
        for leap in leaps.iter().filter(|_| is_known) {
            if let [Some(ledge), Some(landing)] = leap.ends.map(|end| terrain.spot(end)) {
                let (first, [out, back]) = (self.all.len() as u32, leap.ways);
                self.add(ledge, Role::Leap(first + 1, [out, back]));
                self.add(landing, Role::Leap(first, [back, out]));
                self.has_leaps = true;
            }
        }
        is_known
    }

    /// It is fixed in the world, and covers the ground that is not level within reach of the ends themselves.
    pub fn add_lattice<'a>(&mut self, terrain: &impl Terrain<'a>, region: &Region) {
        let (spacing, bounds, plane) = (region.spacing(0.0), region.bounds(), region.space.plane());
        let middle = plane.flatten(region.ends[0].midpoint(region.ends[1]));
        let [first, last] = [-0.5, 0.5].map(|half| ((middle + half * region.scale) / spacing).round().as_ivec2());
        for place in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z))) {
            // Off the round numbers that walls and the sides of tiles tend to lie on.
            let at = (place.as_dvec2() + DVec2::new(0.3125, 0.171_875)) * spacing;
            let floors = region.holds(at).then(|| terrain.floors(at, [bounds.low.y.into(), bounds.high.y.into()]));
            let spots = floors.into_iter().flatten().filter_map(|height| terrain.spot(plane.lift(at, height)));
            for spot in spots {
                match terrain.is_level(&spot) {
                    true => self.has_plains = true,
                    false => _ = self.add(spot, Role::Lattice),
                }
            }
        }
    }
}
