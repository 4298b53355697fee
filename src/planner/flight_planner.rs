//! Plans flights with automatic corners, among areas and by links.

use glam::DVec3;

use super::open_air::OpenAir;
use super::priced::{Priced, Surfaced};
use super::weighted::{border_margin, fly_cheaply};
use super::{End, PathBuilder, PathExtent, Planner, Scene, Surface, VisitCost, Within};
use crate::base::geometry::section::length;
use crate::collision::{Blockers, Span, Tariff};
use crate::flight::{self, Among, Chain, FlightCache, FlightQuery, MAX_WORK, Pricing};
use crate::links::LinkGraph;
use crate::search::{NearestReachable, NoRoute, SearchResult};

/// Finding the way out of overlapping areas takes about this many microseconds.
const WORK_OF_WAY_OUT: usize = 1_000;

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    flights: flight::Scratch,
    chain: Chain,
    points: Vec<DVec3>,
}

pub struct FlightPlanner<'a> {
    air: Priced<'a, OpenAir<'a>>,
    query: FlightQuery<'a>,
    links: LinkGraph<'a>,
    scene: &'a Scene<'a>,
    chain: &'a mut Chain,
    points: &'a mut Vec<DVec3>,
}

impl<'a> FlightPlanner<'a> {
    pub fn new(cache: &'a FlightCache, links: LinkGraph<'a>, scene: &'a Scene<'a>, scratch: &'a mut Scratch) -> Self {
        let Scratch { flights, chain, points } = scratch;
        let air = Priced::new(OpenAir::new(scene.blockers, scene.profile.radius.into()), scene);
        Self { air, query: FlightQuery::new(cache, scene.blockers, flights), links, scene, chain, points }
    }

    /// Adds what lies between its ends.
    fn add_flight(&mut self, ends: [DVec3; 2], factor: f64, path: &mut PathBuilder) -> SearchResult<()> {
        let cost = cheapest(&mut self.query, self.scene, ends, self.points)?;
        self.points[1..self.points.len() - 1].iter().for_each(|&bend| path.push_bend(bend));
        path.add(length(self.points), factor * cost);
        Ok(())
    }

    /// Where something closed cuts off the way to `end`, the agent goes as far toward it as it may.
    fn nearest_open(&mut self, tariff: Tariff, sources: &[DVec3], [end, goal]: [DVec3; 2]) -> NearestReachable {
        let (mut point, max_work) = (None::<DVec3>, self.query.work() + MAX_WORK);
        for &source in sources {
            if self.query.work() > max_work {
                return NearestReachable { point, is_limit_reached: true };
            }
            let Ok(mut route) = self.query.route([source, end]).map(<[DVec3]>::to_vec) else { continue };
            let border = tariff.spend(&route, f64::MAX);
            if cheapen(&mut self.query, self.scene, tariff, &mut route).is_ok() {
                return NearestReachable { point: Some(end), is_limit_reached: false };
            }
            let mut short =
                (1..6).map(|count| border.move_towards(source, f64::from(1 << (2 * count)) * border_margin(end)));
            let short = short.find(|&at| self.air.is_free(at));
            point = point.into_iter().chain(short).min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
        }
        NearestReachable { point, is_limit_reached: false }
    }
}

/// Puts the flight in `route`, with both its ends, and returns its cost.
fn cheapest(query: &mut FlightQuery, scene: &Scene, ends: [DVec3; 2], route: &mut Vec<DVec3>) -> SearchResult<f64> {
    query.route(ends)?.clone_into(route);
    scene.tariff.map_or(Ok(length(route)), |tariff| cheapen(query, scene, tariff, route))
}

fn cost_of(query: &mut FlightQuery, scene: &Scene, ends: [DVec3; 2], to_beat: Option<f64>) -> SearchResult<f64> {
    match (scene.tariff, to_beat) {
        (None, _) => query.length(ends),
        (Some(tariff), Some(to_beat)) => rough_cost(query, scene, tariff, ends, to_beat),
        (Some(_), None) => cheapest(query, scene, ends, &mut Vec::new()),
    }
}

/// That of the shortest flight, or of one that shuns areas. It is infinite unless the straight line would beat a cost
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
        return Ok(f64::INFINITY);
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
    if cost.min(to_beat) < f64::INFINITY { Ok(cost) } else { cost_of(query, scene, ends, None) }
}

/// Replaces the shortest flight by the cheapest among the areas.
fn cheapen(query: &mut FlightQuery, scene: &Scene, tariff: Tariff, route: &mut Vec<DVec3>) -> SearchResult<f64> {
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

impl Surfaced for OpenAir<'_> {
    fn surface(&mut self) -> &mut dyn Surface {
        self
    }
}

impl Planner for FlightPlanner<'_> {
    fn surface(&mut self) -> &mut dyn Surface {
        self.air.surface()
    }

    fn route(&mut self, start: &End, goal: &End, _: PathExtent, path: &mut PathBuilder) -> SearchResult<()> {
        let (links, scene, mut from) = (self.links, self.scene, start.free);
        // A waypoint can improve on one flight only with a link or a price.
        if !links.has_shortcuts() && start.anchor.is_none_or(|slot| Some(slot) != goal.anchor) {
            return self.add_flight([from, goal.free], 1.0, path);
        }
        let price = |query: &mut FlightQuery, ends, to_beat| cost_of(query, scene, ends, to_beat);
        let pricing = scene.tariff.map(|_| -> Pricing { (scene.least_factor(), &price) });
        self.chain.find(&mut self.query, (links, [start, goal].map(End::terminal)), pricing)?;
        for index in 0..self.chain.hops.len() {
            let (hop, is_cut_short) = (self.chain.hops[index], self.chain.is_cut_short);
            let stop = self.chain.stops[hop.stop];
            let factor = stop.waypoint.map_or(1.0, |slot| links.waypoints[slot].factor.into());
            match hop.link {
                Some(link) => path.add(from.distance(stop.at), links.link_cost(link)),
                None => self
                    .add_flight([from, stop.at], factor, path)
                    .map_err(|why| if is_cut_short { NoRoute::LimitReached } else { why })?,
            }
            stop.waypoint.into_iter().for_each(|slot| path.push_waypoint(slot, hop.link));
            from = stop.at;
        }
        if self.chain.is_cut_short {
            path.note_limit();
        }
        Ok(())
    }

    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable {
        let (links, scene, mut is_limit_reached) = (self.links, self.scene, false);
        let closed = scene.tariff.filter(Tariff::closes);
        if links.has_open_links() {
            // Any way will do, so flights are free.
            let exists = |query: &mut FlightQuery, ends, _| match closed {
                Some(_) => cost_of(query, scene, ends, Some(f64::INFINITY)).map(|_| 0.0),
                None => query.length(ends).map(|_| 0.0),
            };
            let (from, visit) = ((links, start.terminal(), Among::Linked), &mut |slot, _| waypoints.push(slot));
            is_limit_reached = self.chain.flood(&mut self.query, from, ((0.0, &exists), f64::INFINITY), visit).is_err();
        }
        let mut sources = std::mem::take(self.points);
        sources.clear();
        sources.extend([start.free].into_iter().chain(waypoints.iter().map(|&slot| links.position(slot))));
        let mut nearest = self.query.nearest_reachable(&sources, goal);
        is_limit_reached |= nearest.is_limit_reached;
        if let Some(tariff) = closed {
            nearest = self.nearest_open(tariff, &sources, [nearest.point.unwrap_or(goal), goal]);
        }
        *self.points = sources;
        NearestReachable { is_limit_reached: is_limit_reached || nearest.is_limit_reached, ..nearest }
    }

    fn costs_within(
        &mut self,
        Within { start, max_cost, is_wanted }: Within,
        visit: &mut VisitCost,
    ) -> SearchResult<()> {
        let (scene, from) = (self.scene, (self.links, start.terminal(), Among::All));
        let price = |query: &mut FlightQuery, ends, to_beat| cost_of(query, scene, ends, to_beat);
        self.chain.flood(&mut self.query, from, ((scene.least_factor(), &price), max_cost), &mut |slot, cost| {
            if is_wanted(slot) {
                visit(slot, cost);
            }
        })
    }

    fn is_spent(&self) -> bool {
        self.query.work() > MAX_WORK
    }
}
