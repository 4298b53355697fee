//! Flight among areas: Dijkstra's search by sight, over sites round the areas and the bends of flights that ignore or
//! shun them.

use glam::{DVec2, DVec3};

use super::medium::{Medium, Meter, Space, Spot};
use super::polish::{Bend, polish};
use super::region::{Prices, Region};
use super::{AREA_MARGIN, borders};
use crate::base::geometry::{section, to_f32, to_f64};
use crate::base::limits::MAX_COORDINATE;
use crate::collision::{Blockers, Tariff};
use crate::navmesh::MeshLocation;
use crate::search::cost::{metres, units};
use crate::search::{Label, NoRoute, SearchResult, SearchTree};

/// Of more sites than this, those nearest the straight line are kept.
const MAX_SITES: usize = 512;
/// With no route known, sites are placed for one this many times as dear as it would be with no areas.
const WIDEST: f64 = 6.0;
const WORK_OF_SITE: usize = 2;

struct Air<'a> {
    blockers: Blockers<'a>,
    radius: f64,
}

fn spot_at(point: DVec3) -> Spot {
    Spot { point, location: MeshLocation::nowhere(DVec2::ZERO) }
}

impl Medium for Air<'_> {
    fn space(&self) -> Space {
        Space::Air
    }

    fn spot(&self, point: DVec3) -> Option<Spot> {
        self.moved(&spot_at(point), point)
    }

    fn moved(&self, from: &Spot, to: DVec3) -> Option<Spot> {
        Some(spot_at(to_f64(to_f32(to))))
            .filter(|to| to.point.abs().max_element() <= MAX_COORDINATE.into() && self.sees(from, to))
    }

    fn sees(&self, from: &Spot, to: &Spot) -> bool {
        !self.blockers.block(from.point, to.point, self.radius)
    }
}

/// Replaces the shortest route, given with both its ends, by a cheaper one if it finds any. `shun` gives the route that
/// takes the areas with some tags for obstacles. Returns the cost, and adds to `work` about the microseconds that it took.
pub fn fly_cheaply(
    (blockers, radius): (Blockers, f64),
    tariff: Tariff,
    (route, work): (&mut Vec<DVec3>, &mut usize),
    mut shun: impl FnMut(u32) -> SearchResult<Vec<DVec3>>,
) -> SearchResult<f64> {
    let (ends, length, cost) = ([route[0], route[route.len() - 1]], section::length(route), tariff.cost_along(route));
    let region =
        |max_cost| Region::new((Space::Air, ends), [max_cost, length], Prices { tariff: Some(tariff), ..Prices::NONE });
    if cost < f64::INFINITY && cost <= AREA_MARGIN * region(cost).least_rate() * length {
        return Ok(cost);
    }
    if !ends.iter().all(|&end| tariff.is_open(end)) {
        return Err(NoRoute::Unreachable);
    }
    let (mut spots, mut bound) =
        (Vec::from_iter(ends.iter().chain(&route[1..route.len() - 1]).map(|&point| spot_at(point))), cost);
    // Sites are only samples, so it takes the cells to show that there is no way.
    let ([closed, dear], mut why) = (tariff.shunned_tags(), NoRoute::LimitReached);
    for tags in [closed, if dear == closed { 0 } else { dear }].into_iter().filter(|&tags| tags != 0) {
        match shun(tags) {
            Ok(other) => {
                bound = bound.min(tariff.cost_along(&other));
                spots.extend(other.into_iter().map(spot_at));
            }
            Err(NoRoute::Unreachable) if tags == closed && !is_any_reopened(blockers, tariff) => {
                why = NoRoute::Unreachable
            }
            Err(_) => {}
        }
    }
    let (mut air, known) = (Air { blockers, radius }, spots.len());
    let region = region(bound.min(WIDEST * tariff.typical() * (length + 1.0)));
    borders::each_site(&air, tariff, &region, |spot| spots.push(spot));
    *work += WORK_OF_SITE * spots.len();
    let through = |spot: &Spot| spot.point.distance(ends[0]) + spot.point.distance(ends[1]);
    spots[known..].sort_by(|a, b| through(a).total_cmp(&through(b)));
    spots.truncate(known + spots[known..].partition_point(|spot| through(spot) <= region.detour.bound).min(MAX_SITES));
    let mut bends = search(&air, tariff, &spots, 1.001 * bound + 1e-3, work).ok_or(why)?;
    polish(
        &mut air,
        &mut Meter { tariff: Some(tariff), points: &mut Vec::new(), legs: 0, is_gentle: false },
        &mut bends,
    );
    let found: Vec<DVec3> = bends.iter().map(|bend| bend.spot.point).collect();
    if AREA_MARGIN * tariff.cost_along(&found) < cost {
        *route = found;
    }
    Ok(tariff.cost_along(route))
}

/// Whether a later area may open a part of a closed one.
fn is_any_reopened(blockers: Blockers, tariff: Tariff) -> bool {
    let is_closed = |slot| tariff.of_area(slot) == f64::INFINITY;
    tariff.areas(0.0, |_| 0.0).into_iter().filter(|&slot| is_closed(slot)).any(|closed| {
        let bounds = tariff.area(closed).reach();
        blockers.space.area_tree().any_in(&bounds, |other| {
            !is_closed(other) && tariff.later(closed, other) == other && tariff.area(other).reach().overlaps(&bounds)
        })
    })
}

/// From the first spot to the second.
fn search(air: &Air, tariff: Tariff, spots: &[Spot], mut bound: f64, work: &mut usize) -> Option<Vec<Bend>> {
    let (mut tree, rate) = (SearchTree::<()>::default(), tariff.least());
    let estimate = |spot: &Spot| rate * spot.point.distance(spots[1].point);
    tree.begin(spots.len());
    tree.open(0, Label::default(), 0);
    while let Some((node, _)) = tree.pop().filter(|&(node, _)| node != 1) {
        let (from, label, is_new) = (&spots[node as usize], tree.label(node), tree.close(node));
        *work += usize::from(is_new) * spots.len() / 8;
        for (other, to) in (0..).zip(spots).filter(|_| is_new) {
            let to_beat = if tree.is_reached(other) { metres(tree.label(other).cost) } else { f64::MAX }
                .min(bound - estimate(to));
            let is_cheaper = |cost: f64| metres(label.cost) + cost < to_beat;
            if !tree.is_closed(other)
                && is_cheaper(rate * from.point.distance(to.point))
                && let cost = tariff.cost([from.point, to.point])
                && is_cheaper(cost)
                && air.sees(from, to)
            {
                tree.open(other, label.extended(node, units(cost), ()), units(estimate(to)));
                bound = if other == 1 { metres(label.cost) + cost } else { bound };
            }
        }
    }
    let back =
        std::iter::successors(tree.is_reached(1).then_some(1), |&node| (node != 0).then(|| tree.label(node).parent));
    let mut bends: Vec<Bend> = back.map(|node| Bend::free(spots[node as usize])).collect();
    bends.reverse();
    (!bends.is_empty()).then_some(bends)
}
