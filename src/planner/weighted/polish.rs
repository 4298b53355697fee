//! Makes a route over sites locally cheapest: it bends at each border by Snell's law, and is straight elsewhere.
//!
//! Each move is a proposal, and is kept only if its two legs are clear and cost less.

use glam::DVec3;
use smallvec::SmallVec;

use super::medium::{Medium, Meter, Space, Spot, Turn, border_margin};
use crate::base::NONE;
use crate::base::geometry::bisect;
use crate::collision::{Span, Tariff};

const MAX_ROUNDS: usize = 12;
/// A search reaches a far site by way of nearer ones, and may so be led through a cheap area that is not worth the detour.
/// Only all of its bends there can go at once, up to this many.
const LONGEST_RUN: usize = 4;
/// A bend stays only if it saves this many metres, and moves only for this part of what its legs cost.
const LEAST_SAVING: f64 = 2e-4;
const LEAST_GAIN: f64 = 2e-5;

#[derive(Clone, Copy)]
pub struct Bend {
    pub spot: Spot,
    pub turn: Turn,
    is_pinned: bool,
    /// The leg that leads to it is a plain one on foot, and costs this much.
    pub is_on_foot: bool,
    cost: f64,
    /// No proposal has helped since its neighbours last changed.
    is_settled: bool,
}

impl Bend {
    pub fn new(spot: Spot, turn: Turn, is_pinned: bool, is_on_foot: bool) -> Self {
        Self { spot, turn, is_pinned, is_on_foot, cost: 0.0, is_settled: false }
    }

    pub fn free(spot: Spot) -> Self {
        Self::new(spot, Turn::Bend(spot.point), false, true)
    }
}

/// The first and the last bend are the route's ends. Returns what it has saved.
pub fn polish(medium: &mut impl Medium, meter: &mut Meter, bends: &mut Vec<Bend>) -> f64 {
    for index in 1..bends.len() {
        if bends[index].is_on_foot {
            bends[index].cost = meter.cost(medium, &bends[index - 1].spot, &bends[index].spot);
        }
    }
    let total = |bends: &[Bend]| bends.iter().map(|bend| bend.cost).sum::<f64>();
    let before = total(bends);
    let mut polisher = Polisher { medium, meter, bends };
    (1..=LONGEST_RUN).for_each(|count| polisher.prune(count));
    for _ in 0..MAX_ROUNDS {
        polisher.split();
        let moves = (1..polisher.bends.len().saturating_sub(1)).filter(|&index| polisher.improve(index)).count();
        polisher.prune(1);
        if moves == 0 {
            break;
        }
    }
    before - total(bends)
}

struct Polisher<'p, 'a, M> {
    medium: &'p mut M,
    meter: &'p mut Meter<'a>,
    bends: &'p mut Vec<Bend>,
}

impl<M: Medium> Polisher<'_, '_, M> {
    fn is_loose(&self, index: usize) -> bool {
        !self.bends[index].is_pinned && self.bends[index].is_on_foot && self.bends[index + 1].is_on_foot
    }

    /// Drops each run of this many bends that a straight leg does as well without.
    fn prune(&mut self, count: usize) {
        let mut first = 1;
        while first + count < self.bends.len() {
            let (before, after) = (self.bends[first - 1], self.bends[first + count]);
            let around: f64 = self.bends[first..=first + count].iter().map(|bend| bend.cost).sum();
            let is_loose = (first..first + count).all(|index| self.is_loose(index));
            let straight = is_loose.then(|| self.meter.cost_if_seen(self.medium, &before.spot, &after.spot));
            if let Some(cost) = straight.filter(|&cost| cost < around + LEAST_SAVING) {
                self.bends.drain(first..first + count);
                (self.bends[first].cost, self.bends[first].is_settled, self.bends[first - 1].is_settled) =
                    (cost, false, false);
            } else {
                first += 1;
            }
        }
    }

    /// Gives each leg a bend wherever its factor changes.
    fn split(&mut self) {
        let (Some(tariff), mut index) = (self.meter.tariff, 1) else { return };
        let most = self.bends.len() + 64;
        while index < self.bends.len() && self.bends.len() < most {
            let ends @ [from, to] = [index - 1, index].map(|index| self.bends[index].spot.point);
            let spans = if self.bends[index].is_on_foot { sizable_spans(tariff, ends) } else { SmallVec::new() };
            if let Some([before, after]) = spans.windows(2).find(|pair| pair[0].factor != pair[1].factor) {
                let (t, toward) =
                    if before.factor < after.factor { (before.ends[1], from) } else { (after.ends[0], to) };
                let point = from.lerp(to, t).move_towards(toward, border_margin(from));
                let whole = self.bends[index].cost;
                if let Some((spot, costs)) =
                    self.try_via([index - 1, index], point, whole * (1.0 + LEAST_GAIN) + LEAST_SAVING)
                {
                    self.bends[index].cost = costs[1];
                    self.bends.insert(index, Bend { cost: costs[0], ..Bend::free(spot) });
                }
            }
            index += 1;
        }
    }

    /// The spot at a point and the costs of the legs between it and two bends, if they come to less than `most`.
    fn try_via(&mut self, ends: [usize; 2], point: DVec3, most: f64) -> Option<(Spot, [f64; 2])> {
        let [from, to] = ends.map(|index| self.bends[index].spot);
        let spot = self.medium.moved(&from, point)?;
        let first = Some(self.meter.cost(self.medium, &from, &spot)).filter(|&cost| cost < most)?;
        let second = self.meter.cost_if_seen(self.medium, &spot, &to);
        (first + second < most).then_some((spot, [first, second]))
    }

    /// Returns whether it has moved.
    fn improve(&mut self, index: usize) -> bool {
        let is_free = self.is_loose(index) && matches!(self.bends[index].turn, Turn::Bend(_));
        if !is_free || std::mem::replace(&mut self.bends[index].is_settled, true) {
            return false;
        }
        let (points, space) = ([0, 1, 2].map(|offset| self.bends[index - 1 + offset].spot.point), self.medium.space());
        let most = (self.bends[index].cost + self.bends[index + 1].cost) * (1.0 - LEAST_GAIN);
        let refracted = self.meter.tariff.and_then(|tariff| refraction(tariff, space, points));
        let moves = refracted.map_or_else(|| trials(space, points), |full| [full, full / 2.0, full / 8.0][..].into());
        let better =
            moves.into_iter().find_map(|offset| self.try_via([index - 1, index + 1], points[1] + offset, most));
        let Some((spot, costs)) = better else { return false };
        (self.bends[index], self.bends[index + 1].cost) = (Bend { cost: costs[0], ..Bend::free(spot) }, costs[1]);
        [index - 1, index + 1].into_iter().for_each(|index| self.bends[index].is_settled = false);
        true
    }
}

/// Without those that are only a bend's margin.
fn sizable_spans(tariff: Tariff, ends @ [from, to]: [DVec3; 2]) -> SmallVec<[Span; 8]> {
    let (mut spans, least) = (tariff.spans(ends), 8.0 * border_margin(from) / from.distance(to));
    spans.retain(|span| span.ends[1] - span.ends[0] > least);
    spans
}

/// The move along the border that is best if that is straight. `None` unless the bend is on one whose course is known.
fn refraction(tariff: Tariff, space: Space, [before, at, after]: [DVec3; 3]) -> Option<DVec3> {
    let (first, second) = (*sizable_spans(tariff, [before, at]).last()?, *sizable_spans(tariff, [at, after]).first()?);
    let slot =
        Some(tariff.later(first.area, second.area)).filter(|&slot| slot != NONE && first.factor != second.factor)?;
    let normal = space.border_normal(tariff.area(slot), at, 1.0)?;
    let [a, b] = [before, after].map(|end| space.steered(end - at));
    let (depths, [a, b]) = ([a, b].map(|end| end.dot(normal)), [a, b].map(|end| end.reject_from_normalized(normal)));
    let width = a.distance(b);
    let pull = |factor: f64, along: f64, depth: f64| factor * along / (along * along + depth * depth).sqrt();
    let is_short =
        |t: f64| pull(first.factor, t * width, depths[0]) < pull(second.factor, (1.0 - t) * width, depths[1]);
    Some(a.lerp(b, bisect(17, is_short)))
}

/// Where nothing says which way is better: toward the straight line, and to either side of it.
fn trials(space: Space, [before, at, after]: [DVec3; 3]) -> SmallVec<[DVec3; 12]> {
    let along = space.steered(after - before).normalize_or_zero();
    let inward = space.steered(before - at).reject_from_normalized(along.normalize_or(DVec3::X));
    let (size, across) = (at.distance(before).min(at.distance(after)), inward.normalize_or_zero());
    let mut moves: SmallVec<_> = [inward / 2.0, inward / 8.0, inward / 32.0][..].into();
    let axes = match space {
        Space::Flat(..) => &[][..],
        Space::Ground => &[across, along],
        Space::Air => &[across.cross(along), along],
    };
    for offset in [size / 4.0, size / 20.0].into_iter().flat_map(|size| axes.iter().map(move |axis| axis * size)) {
        moves.extend([offset, -offset]);
    }
    moves
}
