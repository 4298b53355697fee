//! Steiner points on the borders of areas (Lanthier, Maheshwari and Sack). Each lies just on the cheaper side.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::medium::{Medium, Space, Spot, border_margin};
use super::region::Region;
use crate::base::geometry::{to_f32, to_f64};
use crate::build::border::{Border, each_border, is_prism};
use crate::build::section::Slab;
use crate::collision::{ENDLESS, Tariff};

/// Between factors that differ by less, a route need not hug every corner of a ragged border.
const MILD_RATIO: f64 = 10.0;

/// Near a wall or an end, sites are up to this many times as close.
const FINEST: f64 = 4.0;

type Levels = SmallVec<[f64; 8]>;

/// In an order that depends on the areas alone.
pub fn each_site(medium: &impl Medium, tariff: Tariff, region: &Region, visit: impl FnMut(Spot)) {
    let (plane, within) = (region.space.plane(), region.bounds());
    let mut sampler = Sampler { medium, tariff, region, visit, last: DVec3::NAN, taken: FxHashSet::default() };
    for slot in tariff.areas(region.detour.bound, |bounds| region.least_through(bounds)) {
        let (area, bounds) = (tariff.area(slot), tariff.area(slot).reach());
        let near = bounds.intersection(within);
        let heights = [near.low, near.high].map(|corner| plane.split(corner.as_dvec3()).z);
        let (margin, is_prism) = (border_margin(near.centre().abs() + near.half()), is_prism(area, plane));
        let is_rough = region.space == Space::Air || region.space == Space::Ground && !is_prism;
        // A flight has few sites to spend, and can pass over a small area as well as round it. Otherwise a convex area keeps
        // every vertex, since a chord between two others would pay to cut across it.
        let size = match region.space {
            Space::Air => Some(ENDLESS),
            _ => (!area.is_convex()).then(|| 2.0 * plane.flatten(bounds.half()).length()),
        };
        let whole = Cut { slot, heights, margin, is_rough, size };
        let mut sample = |cut: Cut, [low, high]: [f64; 2]| {
            each_border(area, Slab { plane, low, high }, &within, margin, |border| sampler.along(&cut, border));
        };
        match region.space {
            _ if heights[0] > heights[1] => {}
            Space::Flat(_, level) => sample(whole, [level; 2]),
            _ if is_prism => sample(whole, [-ENDLESS, ENDLESS]),
            _ => {
                sample(whole, heights);
                let is_air = region.space == Space::Air;
                for level in levels(medium, region, plane.flatten(bounds.centre()), &whole) {
                    sample(Cut { heights: if is_air { [level; 2] } else { heights }, ..whole }, [level; 2]);
                }
            }
        }
    }
}

/// One outline of an area.
#[derive(Clone, Copy)]
struct Cut {
    slot: u32,
    /// Between which its sites lie.
    heights: [f64; 2],
    margin: f64,
    /// It may not be the border at a site's own height.
    is_rough: bool,
    /// If its border may be ragged, the diagonal of the area's bounds in plan.
    size: Option<f64>,
}

fn levels(medium: &impl Medium, region: &Region, at: DVec2, &Cut { heights: [low, high], margin, .. }: &Cut) -> Levels {
    match region.space {
        Space::Flat(_, level) => smallvec![level],
        Space::Ground => medium.floors(at, [low, high]),
        Space::Air if low == high => smallvec![low],
        Space::Air => {
            let count = ((high - low) / region.spacing(region.detour.least_through([at; 2]))).ceil().clamp(2.0, 16.0);
            let level = |index: u32| low - margin + (high - low + 2.0 * margin) * f64::from(index) / count;
            (0..=count as u32).map(level).collect()
        }
    }
}

struct Sampler<'a, M, V> {
    medium: &'a M,
    tariff: Tariff<'a>,
    region: &'a Region,
    visit: V,
    last: DVec3,
    /// The cells that hold a site of a ragged border, each with its size.
    taken: FxHashSet<([i64; 3], u64)>,
}

impl<M: Medium, V: FnMut(Spot)> Sampler<'_, M, V> {
    fn along(&mut self, cut: &Cut, border @ [[from, to], _]: Border) {
        if self.region.detour.reaches([from.min(to), from.max(to)], cut.margin) {
            let beyond = cut.margin / from.distance(to);
            self.offer(cut, border, [(3.0 * beyond).min(0.5), -beyond]);
            self.halve(cut, border, [0.0, 1.0]);
            self.at_crossings(cut, border);
            self.offer(cut, border, [1.0 - (3.0 * beyond).min(0.5), 1.0 + beyond]);
        }
    }

    fn halve(&mut self, cut: &Cut, border @ [[from, to], _]: Border, [first, last]: [f64; 2]) {
        let [a, b] = [first, last].map(|t| from.lerp(to, t));
        let through = self.region.detour.least_through([a.min(b), a.max(b)]);
        let (length, spacing) = (a.distance(b), self.region.spacing(through));
        if through <= self.region.detour.bound
            && (length > spacing || length > spacing / FINEST && self.is_hemmed(cut, [a, b]))
        {
            let middle = first.midpoint(last);
            self.halve(cut, border, [first, middle]);
            self.offer(cut, border, [middle; 2]);
            self.halve(cut, border, [middle, last]);
        }
    }

    /// Whether a wall or an end of the route lies within the length of a piece of a border. A short leg from there would
    /// lose most by meeting the border at the wrong place.
    fn is_hemmed(&self, cut: &Cut, [a, b]: [DVec2; 2]) -> bool {
        let (plane, middle, aside) = (self.region.space.plane(), a.midpoint(b), (b - a).perp());
        let is_walled = |level: &f64| {
            let spot = self.medium.spot(plane.lift(middle, *level));
            spot.is_none_or(|spot| {
                [aside, -aside].iter().any(|&way| self.medium.moved(&spot, spot.point + plane.lift(way, 0.0)).is_none())
            })
        };
        self.region.space != Space::Air
            && (self.region.ends.iter().any(|&end| plane.flatten(end).distance(middle) < a.distance(b))
                || levels(self.medium, self.region, middle, cut).iter().any(is_walled))
    }

    /// Where it meets another area's border, a route may have to turn.
    fn at_crossings(&mut self, cut: &Cut, [[from, to], _]: Border) {
        let (plane, tariff, aside) = (self.region.space.plane(), self.tariff, 2.0 * cut.margin / from.distance(to));
        let mut heights = levels(self.medium, self.region, from.midpoint(to), cut);
        heights.extend(heights.is_empty().then(|| cut.heights[0].midpoint(cut.heights[1])));
        for height in heights {
            for pair in tariff.spans([from, to].map(|end| plane.lift(end, height))).windows(2) {
                if pair.iter().any(|span| tariff.later(span.area, cut.slot) == cut.slot) {
                    for at in [-aside, aside].map(|aside| from.lerp(to, pair[0].ends[1] + aside)) {
                        let own = Cut {
                            heights: if self.region.space == Space::Air { [height; 2] } else { cut.heights },
                            ..*cut
                        };
                        levels(self.medium, self.region, at, &own)
                            .into_iter()
                            .for_each(|level| self.add(plane.lift(at, level)));
                    }
                }
            }
        }
    }

    /// The sides are compared at one fraction of the way. The site goes at the other, unless that is dearer.
    fn offer(&mut self, cut: &Cut, border: Border, [judged, wanted]: [f64; 2]) {
        let (plane, at) = (self.region.space.plane(), |side: usize, t: f64| border[side][0].lerp(border[side][1], t));
        let through = self.region.detour.least_through([at(0, wanted); 2]);
        if through > self.region.detour.bound {
            return;
        }
        for level in levels(self.medium, self.region, at(0, judged), cut) {
            let point = |side: usize, t: f64| plane.lift(at(side, t), level);
            let factors = [0, 1].map(|side| self.tariff.factor_at(point(side, judged)));
            // However long the route, a small area keeps enough sites to be gone round.
            let cell_for =
                |size: f64| (0.5 * self.region.spacing(through)).min(libm::ldexp(0.125, libm::frexp(size).1));
            let half = cut.size.map_or(0.0, cell_for);
            let side = usize::from(factors[1] < factors[0]);
            let cell = || ((point(side, judged) / half).floor().as_i64vec3().into(), half.to_bits());
            let is_ragged = at(0, 0.0).distance(at(0, 1.0)) < half && factors[1 - side] < MILD_RATIO * factors[side];
            let is_wanted = factors[0] != factors[1] || cut.is_rough && factors[0] < f64::INFINITY;
            if is_wanted && (!is_ragged || self.taken.insert(cell())) {
                let fits = judged == wanted || self.tariff.factor_at(point(side, wanted)) <= factors[side];
                self.add(point(side, if fits { wanted } else { judged }));
            }
        }
    }

    fn add(&mut self, point: DVec3) {
        let point = to_f64(to_f32(point));
        if std::mem::replace(&mut self.last, point) != point
            && self.region.holds(self.region.space.plane().flatten(point))
        {
            self.medium.spot(point).into_iter().for_each(&mut self.visit);
        }
    }
}
