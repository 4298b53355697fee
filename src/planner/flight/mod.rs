//! Plans flights with automatic corners, among areas and by links.

mod pricing;

use glam::DVec3;
use pricing::{cheapen, cheapest, cost_of};

use super::open_air::OpenAir;
use super::priced::{Priced, Surfaced};
use super::weighted::border_margin;
use super::{End, PathBuilder, PathExtent, Planner, Scene, Surface, VisitCost, Within};
use crate::base::geometry::section::length;
use crate::collision::Tariff;
use crate::flight::{self, Among, Chain, FlightCache, FlightQuery, MAX_WORK, Pricing};
use crate::links::LinkGraph;
use crate::search::{NearestReachable, NoRoute, SearchResult};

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
            if cheapen(&mut self.query, self.scene, tariff, &mut route).is_ok() {
                return NearestReachable { point: Some(end), is_limit_reached: false };
            }
            let border = tariff.spend(&route, f64::MAX);
            let mut short =
                (1..6).map(|count| border.move_towards(source, f64::from(1 << (2 * count)) * border_margin(end)));
            let short = short.find(|&at| self.air.is_free(at));
            point = point.into_iter().chain(short).min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
        }
        NearestReachable { point, is_limit_reached: false }
    }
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
            let stop = self.chain.stops[hop.node];
            match hop.link {
                Some(link) => path.add(from.distance(stop.at), links.link_cost(link)),
                None => self
                    .add_flight([from, stop.at], stop.factor, path)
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
