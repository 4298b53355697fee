//! What a metre costs one profile, place by place. Where areas overlap, the one registered last counts.

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use super::{CollisionWorld, ENDLESS, Obstacle};
use crate::base::NONE;
use crate::base::bvh::Ray;
use crate::base::geometry::Bounds;
use crate::base::geometry::distance::segment_meets_box;
use crate::base::limits::MAX_COST_FACTOR;

/// A search takes no metre to cost less, so that a route across free ground is still direct.
const LEAST_FACTOR: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Tariff<'a> {
    space: &'a CollisionWorld,
    factors: &'a [f32; 32],
    closed_tags: u32,
}

/// A part of a segment with one tag.
#[derive(Clone, Copy)]
pub struct Span {
    /// As fractions of the way.
    pub ends: [f64; 2],
    /// Infinite where it is closed.
    pub factor: f64,
    /// The slot of its area, or `NONE`.
    pub area: u32,
}

pub type Spans = SmallVec<[Span; 8]>;

/// What the areas near a route do to bounds on it.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// The straight lines from its ends to any place on it add up to no more.
    pub length: f64,
    /// No metre of it costs less.
    pub least_factor: f64,
    /// What a metre costs outside cheap areas, and the most that all of those can save.
    base: f64,
    savings: f64,
}

impl Allowance {
    /// For a route that costs up to `cost`, where every metre may be as cheap as `factor`.
    pub fn even(cost: f64, factor: f64) -> Self {
        Self { length: (cost / factor).min(f64::MAX), least_factor: factor, base: factor, savings: 0.0 }
    }

    #[inline]
    pub fn is_even(&self) -> bool {
        self.least_factor == self.base
    }

    /// No way between two places this far apart costs less.
    #[inline]
    pub fn least_cost(&self, distance: f64) -> f64 {
        (self.least_factor * distance).max(self.base * distance - self.savings)
    }
}

impl<'a> Tariff<'a> {
    pub fn new(space: &'a CollisionWorld, factors: &'a [f32; 32], closed_tags: u32) -> Self {
        Self { space, factors, closed_tags }
    }

    /// Whether anything is closed.
    #[inline]
    pub fn closes(&self) -> bool {
        self.closed_tags & (self.space.area_tags() | 1) != 0
    }

    /// The factor outside every area.
    #[inline]
    pub fn base(&self) -> f64 {
        self.of_tag(0)
    }

    /// The least factor anywhere.
    pub fn least(&self) -> f64 {
        let rests = std::iter::successors(Some(self.space.area_tags() | 1), |tags| {
            Some(tags & (tags - 1)).filter(|&rest| rest != 0)
        });
        rests.map(|tags| self.of_tag(tags.trailing_zeros() as u8)).fold(f64::MAX, f64::min)
    }

    #[inline]
    pub fn area(&self, slot: u32) -> &'a Obstacle {
        &self.space.obstacles()[slot]
    }

    /// `slot` may be `NONE`.
    #[inline]
    pub fn of_area(&self, slot: u32) -> f64 {
        self.of_tag(self.tag(slot))
    }

    /// The one that counts where both are. Either may be `NONE`.
    pub fn later(&self, a: u32, b: u32) -> u32 {
        if a == NONE || b != NONE && self.space.rank(b) > self.space.rank(a) { b } else { a }
    }

    /// The slots of those whose bounds `score` no more than the limit, as they were registered.
    pub fn areas(&self, limit: f64, score: impl Fn(&Bounds) -> f64) -> SmallVec<[u32; 32]> {
        let mut slots = SmallVec::<[u32; 32]>::new();
        self.each_area(limit, score, |slot| slots.push(slot));
        slots.sort_unstable_by_key(|&slot| self.space.rank(slot));
        slots
    }

    /// The same in an order that depends on earlier edits.
    fn each_area(&self, limit: f64, score: impl Fn(&Bounds) -> f64, mut visit: impl FnMut(u32)) {
        self.space.area_tree().best_first(limit, &score, |slot| {
            // The tree may hold wider bounds.
            if score(&self.area(slot).reach()) <= limit {
                visit(slot);
            }
            limit
        });
    }

    /// Whether anything closed may lie on a line of points, or within a height of it.
    #[inline]
    pub fn closes_near(&self, points: &[DVec3], height: f64) -> bool {
        let (first, last) = (points[0], points[points.len() - 1]);
        let [low, high] = points.iter().fold([first.y; 2], |[low, high], point| [low.min(point.y), high.max(point.y)]);
        let ([a, b], reach) =
            ([first, last].map(|end| end.with_y(low.midpoint(high))), DVec3::Y * (0.5 * (high - low) + height));
        let meets = |slot: u32| {
            let bounds = self.area(slot).reach();
            self.of_area(slot) == f64::INFINITY
                && segment_meets_box(a.midpoint(b) - bounds.centre(), 0.5 * (b - a), bounds.half() + reach)
        };
        self.closes()
            && (self.base() == f64::INFINITY || self.space.area_tree().any_along(&Ray::new(a, b, reach), meets))
    }

    /// Whether any area may lie over or under a segment.
    #[inline]
    pub fn is_in_plan_of(&self, [a, b]: [DVec3; 2]) -> bool {
        let reach = DVec3::Y * ENDLESS;
        self.space.area_tree().any_along(&Ray::new(a, b, reach), |slot| {
            let bounds = self.area(slot).reach();
            segment_meets_box(a.midpoint(b) - bounds.centre(), 0.5 * (b - a), bounds.half() + reach)
        })
    }

    /// No closed place is nearer to an open one, up to `most`. Only the directions that `steered` keeps count.
    pub fn room(&self, point: DVec3, most: f64, steered: impl Fn(DVec3) -> DVec3) -> f64 {
        let mut room = if self.base() == f64::INFINITY { 0.0 } else { most };
        self.space.area_tree().each_in(&Bounds::around(point, most), |slot| {
            let (area, bounds) = (self.area(slot), self.area(slot).reach());
            if self.of_area(slot) == f64::INFINITY && bounds.distance_squared(point) <= most * most {
                let by_bounds = steered(((point - bounds.centre()).abs() - bounds.half()).max(DVec3::ZERO)).length();
                let by_shape = area
                    .is_convex()
                    .then(|| area.nearest_contact(point, most).map_or(most, |contact| contact.distance));
                room = room.min(by_shape.map_or(by_bounds, |distance| distance - 2.0 * area.placement.skin));
            }
        });
        room.max(0.0)
    }

    #[inline]
    pub fn is_open(&self, point: DVec3) -> bool {
        !self.closes() || self.factor_at(point) < f64::INFINITY
    }

    /// A bit for each tag that an area has and that is closed, and the same for each that is dearer than open ground.
    pub fn shunned_tags(&self) -> [u32; 2] {
        let tags = |is_shunned: &dyn Fn(f64) -> bool| {
            (0..32).filter(|&tag| is_shunned(self.of_tag(tag))).fold(0, |tags, tag| tags | 1 << tag)
        };
        [tags(&|factor| factor == f64::INFINITY), tags(&|factor| factor > self.base())]
            .map(|tags| tags & self.space.area_tags())
    }

    /// What most metres cost.
    pub fn typical(&self) -> f64 {
        if self.base() < f64::INFINITY { self.base() } else { self.least().min(MAX_COST_FACTOR.into()) }
    }

    pub fn factor_at(&self, point: DVec3) -> f64 {
        self.of_tag(self.tag_at(point))
    }

    pub fn tag_at(&self, point: DVec3) -> u8 {
        let mut top = NONE;
        self.space.area_tree().each_in(&Bounds::around(point, 0.0), |slot| {
            if self.later(top, slot) == slot {
                self.area(slot).each_span([point; 2], |_| top = slot);
            }
        });
        self.tag(top)
    }

    /// They cover the segment, in order. The latest area paints first, as in the reverse painter's algorithm.
    #[inline]
    pub fn spans(&self, ends @ [a, b]: [DVec3; 2]) -> Spans {
        let mut near = SmallVec::<[((u64, u32), u32); 8]>::new();
        self.space.area_tree().any_along(&Ray::new(a, b, DVec3::ZERO), |slot| {
            near.push((self.space.rank(slot), slot));
            false
        });
        near.sort_unstable();
        let mut spans: Spans = smallvec![Span { ends: [0.0, 1.0], factor: self.base(), area: NONE }];
        while let Some((_, area)) = near.pop().filter(|_| spans.iter().any(|span| span.area == NONE)) {
            let factor = self.of_area(area);
            self.area(area).each_span(ends, |ends| paint(&mut spans, Span { ends, factor, area }));
        }
        spans
    }

    /// Infinite if the segment meets anything closed.
    #[inline]
    pub fn cost(&self, ends @ [a, b]: [DVec3; 2]) -> f64 {
        if a == b {
            return 0.0;
        }
        a.distance(b) * self.spans(ends).iter().map(|span| (span.ends[1] - span.ends[0]) * span.factor).sum::<f64>()
    }

    #[inline]
    pub fn cost_along(&self, points: &[DVec3]) -> f64 {
        points.windows(2).map(|leg| self.cost([leg[0], leg[1]])).sum()
    }

    /// As users are told it. What is closed is only ever left or grazed, and counts as its length.
    pub fn stated_cost(&self, ends @ [a, b]: [DVec3; 2]) -> f64 {
        let factor =
            |span: &Span| if span.factor.is_finite() { self.factors[usize::from(self.tag(span.area))] } else { 1.0 };
        let parts = self.spans(ends).into_iter().map(|span| (span.ends[1] - span.ends[0]) * f64::from(factor(&span)));
        a.distance(b) * parts.sum::<f64>()
    }

    /// For a route that costs up to `cost`, and may have metres that cost `most` wherever it is. No route that enters
    /// some bounds is shorter than `least_through` says.
    ///
    /// With obstacles left out, a cheap area takes it no farther than that is wide: once toward a place, and once from it.
    pub fn allowance(&self, cost: f64, most: f64, least_through: impl Fn(&Bounds) -> f64) -> Allowance {
        let (mut allowance, base) = (Allowance::even(cost, self.least().min(most)), self.base().min(most));
        for _ in (0..3).filter(|_| self.least() < base && base < f64::MAX) {
            // Whole numbers, since the order of the areas depends on earlier edits.
            let (mut least_factor, mut savings) = (base, 0_u128);
            self.each_area(allowance.length, &least_through, |slot| {
                let saving = (base - self.of_area(slot)).max(0.0) * 2.0 * self.area(slot).reach().half().length();
                (least_factor, savings) =
                    (least_factor.min(self.of_area(slot)), savings + (saving * 1024.0).ceil() as u128);
            });
            let savings = savings as f64 / 1024.0;
            let length = (cost / least_factor).min((cost + 2.0 * savings) / base).min(f64::MAX);
            allowance = Allowance { length, least_factor, base, savings };
        }
        allowance
    }

    /// The place on a line of points where it has cost this much, or meets something closed, or else its end.
    pub fn spend(&self, points: &[DVec3], mut cost: f64) -> DVec3 {
        for leg in points.windows(2) {
            for Span { ends: [first, last], factor, .. } in self.spans([leg[0], leg[1]]) {
                let rate = factor * leg[0].distance(leg[1]);
                if rate * (last - first) > cost || factor == f64::INFINITY {
                    return leg[0].lerp(leg[1], if factor == f64::INFINITY { first } else { first + cost / rate });
                }
                cost -= rate * (last - first);
            }
        }
        points[points.len() - 1]
    }

    #[inline]
    fn tag(&self, slot: u32) -> u8 {
        if slot == NONE { 0 } else { self.area(slot).area.unwrap_or(0) }
    }

    #[inline]
    fn of_tag(&self, tag: u8) -> f64 {
        match self.closed_tags >> tag & 1 {
            0 => f64::from(self.factors[usize::from(tag & 31)]).max(LEAST_FACTOR),
            _ => f64::INFINITY,
        }
    }
}

/// Lays a span on the parts that have no area yet.
#[inline]
fn paint(spans: &mut Spans, new: Span) {
    let mut index = 0;
    while let Some(&old) = spans.get(index) {
        let ends @ [enter, leave] = [old.ends[0].max(new.ends[0]), old.ends[1].min(new.ends[1])];
        if old.area == NONE && enter < leave {
            spans[index] = Span { ends, ..new };
            if leave < old.ends[1] {
                spans.insert(index + 1, Span { ends: [leave, old.ends[1]], ..old });
            }
            if old.ends[0] < enter {
                spans.insert(index, Span { ends: [old.ends[0], enter], ..old });
            }
        }
        index += 1;
    }
}
