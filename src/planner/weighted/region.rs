//! Where a route may pass that costs no more than a bound, and the least that the rest of it costs from any place.

use glam::{DVec2, DVec3};

use super::medium::Space;
use crate::base::geometry::Bounds;
use crate::base::limits::MAX_COORDINATE;
use crate::build::tiled::mesh::Detour;
use crate::collision::{Allowance, Tariff};

/// Sites are between this many and half as many to the length of a route through them.
const SITES_PER_ROUTE: f64 = 32.0;

pub struct Region {
    pub space: Space,
    pub ends: [DVec3; 2],
    /// In metres, with links counted at the least factor.
    pub detour: Detour,
    pub max_cost: f64,
    allowance: Allowance,
    discount: f64,
    /// No route is shorter, as far as the spacing of sites goes.
    pub scale: f64,
}

/// A link as its entry, its exit and its cost.
pub type Shortcut = (DVec2, DVec2, f64);

/// What can make a route cost less than its length.
#[derive(Clone, Copy)]
pub struct Prices<'a> {
    pub tariff: Option<Tariff<'a>>,
    pub links: &'a [Shortcut],
    /// It may take links or leaps, which no area prices.
    pub is_off_foot: bool,
    /// The least factor of a waypoint, up to 1.
    pub discount: f64,
}

impl Prices<'_> {
    pub const NONE: Self = Self { tariff: None, links: &[], is_off_foot: false, discount: 1.0 };
}

impl Region {
    pub fn new((space, ends): (Space, [DVec3; 2]), [max_cost, scale]: [f64; 2], prices: Prices) -> Self {
        let (places, most) =
            (ends.map(|end| space.plane().flatten(end)), if prices.is_off_foot { 1.0 } else { f64::MAX });
        let (cost, discount) = (max_cost / prices.discount, prices.discount);
        let allowance =
            prices.tariff.map_or(Allowance::even(cost, 1.0), |tariff| Allowance::even(cost, tariff.least().min(most)));
        let mut detour = Detour::ellipse(places, allowance.length, None);
        let shortcuts =
            prices.links.iter().map(|&(entry, exit, cost)| (entry, exit, cost / (discount * allowance.least_factor)));
        detour.set_ends(places, shortcuts.filter(|way| way.2 < way.0.distance(way.1)));
        let mut region = Self { space, ends, detour, max_cost, allowance, discount, scale };
        if let Some(tariff) = prices.tariff.filter(|_| region.detour.sinks.len() == 1) {
            region.allowance = tariff.allowance(cost, most, |bounds| region.least_through(bounds));
            region.detour.bound = region.allowance.length;
        }
        region
    }

    /// For a region round one place: what lies as near to the exit of a link that could be reached.
    pub fn include_exits(&mut self, links: &[Shortcut]) {
        let (start, rate, half) = (self.detour.sources[0].0, self.least_rate(), 0.5 * self.detour.bound);
        let shortcuts = links
            .iter()
            .map(|&(entry, exit, cost)| (entry, exit, cost / rate))
            .filter(|way| way.2 < way.0.distance(way.1));
        let to_entry = shortcuts.clone().map(|way| way.0.distance(start)).fold(f64::INFINITY, f64::min);
        let exits = shortcuts.map(|way| (way.1, to_entry + way.2)).filter(|exit| exit.1 <= half);
        self.detour.sources = [(start, 0.0)].into_iter().chain(exits).collect();
        self.detour.sinks = self.detour.sources.clone();
    }

    /// Whether the estimate never falls by more than a leg costs.
    #[inline]
    pub fn is_consistent(&self) -> bool {
        self.allowance.is_even()
    }

    /// No metre in it costs less.
    pub fn least_rate(&self) -> f64 {
        self.discount * self.allowance.least_factor
    }

    /// No route that enters the bounds is shorter.
    pub fn least_through(&self, bounds: &Bounds) -> f64 {
        self.detour.least_through([bounds.low, bounds.high].map(|at| self.space.plane().flatten(at.as_dvec3())))
    }

    #[inline]
    pub fn holds(&self, at: DVec2) -> bool {
        self.detour.least_through([at; 2]) <= self.detour.bound
    }

    pub fn covers(&self, bounds: &Bounds) -> bool {
        let [low, high] = [bounds.low, bounds.high].map(|at| self.space.plane().flatten(at.as_dvec3()));
        let [low, high] = [low, high].map(|at| at.clamp(DVec2::splat(-LIMIT), DVec2::splat(LIMIT)));
        *bounds == Bounds::EMPTY || [low, high, low.with_x(high.x), high.with_x(low.x)].iter().all(|&at| self.holds(at))
    }

    pub fn bounds(&self) -> Bounds {
        let ([low, high], plane) = (self.detour.corners(), self.space.plane());
        let reach = if self.detour.sinks.len() > 1 { LIMIT } else { self.detour.bound.min(LIMIT) };
        let middle = plane.split(self.ends[0].midpoint(self.ends[1])).z;
        Bounds::new(
            plane.lift(low.max(DVec2::splat(-LIMIT)), middle - reach),
            plane.lift(high.min(DVec2::splat(LIMIT)), middle + reach),
        )
    }

    /// For sites that a route of this length passes. It is a power of two, so finer sites hold the coarser ones.
    pub fn spacing(&self, length: f64) -> f64 {
        let count = if self.space == Space::Air { 0.5 * SITES_PER_ROUTE } else { SITES_PER_ROUTE };
        libm::ldexp(1.0, libm::frexp(self.scale.max(length).max(1.0) / count).1)
    }

    /// No way on foot between two places this far apart costs less.
    #[inline]
    pub fn least_cost(&self, length: f64) -> f64 {
        self.discount * self.allowance.least_cost(length)
    }

    /// No way from a point to the goal costs less.
    #[inline]
    pub fn estimate(&self, point: DVec3) -> f64 {
        if self.detour.sinks.len() == 1 {
            return self.least_cost(point.distance(self.ends[1]));
        }
        let at = self.space.plane().flatten(point);
        self.least_cost(self.detour.sinks.iter().map(|sink| sink.1 + sink.0.distance(at)).fold(f64::MAX, f64::min))
    }
}

/// Past every obstacle's margin.
const LIMIT: f64 = MAX_COORDINATE as f64 + 2_000.0;
