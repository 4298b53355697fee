//! What one flight costs among areas.

use glam::DVec3;

use crate::base::geometry::section::length;
use crate::collision::{Blockers, Span, Tariff};
use crate::flight::{FlightCache, FlightQuery};
use crate::planner::open_air::OpenAir;
use crate::planner::weighted::fly_cheaply;
use crate::planner::{Scene, Surface};
use crate::search::{NoRoute, SearchResult};

/// Finding the way out of overlapping areas takes about this many microseconds.
const WORK_OF_WAY_OUT: usize = 1_000;

/// Puts the flight in `route`, with both its ends, and returns its cost.
pub fn cheapest(query: &mut FlightQuery, scene: &Scene, ends: [DVec3; 2], route: &mut Vec<DVec3>) -> SearchResult<f64> {
    query.route(ends)?.clone_into(route);
    scene.tariff.map_or(Ok(length(route)), |tariff| cheapen(query, scene, tariff, route))
}

pub fn cost_of(query: &mut FlightQuery, scene: &Scene, ends: [DVec3; 2], to_beat: Option<f64>) -> SearchResult<f64> {
    match (scene.tariff, to_beat) {
        (None, _) => query.length(ends),
        (Some(tariff), Some(to_beat)) => rough_cost(query, scene, tariff, ends, to_beat),
        (Some(_), None) => cheapest(query, scene, ends, &mut Vec::new()),
    }
}

/// That of the shortest flight, or of one that shuns areas. There is none unless the straight line would beat a cost
/// if the dear areas between its ends were not there.
fn rough_cost(
    query: &mut FlightQuery,
    scene: &Scene,
    tariff: Tariff,
    ends: [DVec3; 2],
    to_beat: f64,
) -> SearchResult<f64> {
    let hoped = |Span { ends: [first, last], factor, .. }| {
        (last - first) * if first == 0.0 || last == 1.0 { factor } else { factor.min(tariff.typical()) }
    };
    query.add_work(1);
    if ends[0].distance(ends[1]) * tariff.spans(ends).into_iter().map(hoped).sum::<f64>() >= to_beat {
        return Err(NoRoute::Unreachable);
    }
    let route = query.route(ends)?;
    let (mut cost, plain) = (tariff.cost_along(route), tariff.typical() * length(route));
    let ([closed, dear], own) = (tariff.shunned_tags(), ends.map(|end| 1 << tariff.tag_at(end)));
    for (tags, most) in [(dear & !closed & !own[0] & !own[1], plain), (closed, f64::MAX)] {
        if tags != 0 && cost > most {
            cost =
                shunning(query, scene, tags | closed, ends).map_or(cost, |route| cost.min(tariff.cost_along(&route)));
        }
    }
    match cost {
        f64::INFINITY if to_beat < f64::INFINITY => Err(NoRoute::Unreachable),
        f64::INFINITY => cost_of(query, scene, ends, None),
        _ => Ok(cost),
    }
}

/// Replaces the shortest flight by the cheapest among the areas.
pub fn cheapen(query: &mut FlightQuery, scene: &Scene, tariff: Tariff, route: &mut Vec<DVec3>) -> SearchResult<f64> {
    let (ends, mut work) = ([route[0], route[route.len() - 1]], 0);
    let shun = |areas| shunning(query, scene, areas, ends);
    let cost = fly_cheaply((scene.blockers, scene.profile.radius.into()), tariff, (route, &mut work), shun);
    query.add_work(work);
    cost
}

/// The shortest route that keeps out of the areas with these tags, but for an end that is in one.
fn shunning(query: &mut FlightQuery, scene: &Scene, areas: u32, ends: [DVec3; 2]) -> SearchResult<Vec<DVec3>> {
    let (blockers, radius) = (Blockers { areas, ..scene.blockers }, f64::from(scene.profile.radius));
    let outside = ends.map(|end| match (Blockers { layers: 0, ..blockers }).block(end, end, 0.0) {
        true => {
            query.add_work(WORK_OF_WAY_OUT);
            OpenAir::new(blockers, radius).depenetrate(end).place(end)
        }
        false => Some(end),
    });
    let [Some(first), Some(last)] = outside else { return Err(NoRoute::LimitReached) };
    let (cache, is_moved) = (FlightCache::new(scene.profile, scene.budget), [first, last] != ends);
    let between = query.route_among(&cache, blockers, [first, last]);
    let between = between.map_err(|why| if is_moved { NoRoute::LimitReached } else { why })?;
    let mut points = [&ends[..1], between, &ends[1..]].concat();
    points.dedup();
    let is_clear = !points.windows(2).any(|leg| scene.blockers.block(leg[0], leg[1], radius));
    is_clear.then_some(points).ok_or(NoRoute::LimitReached)
}
