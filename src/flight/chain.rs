//! Routes that join flights by authored links.
//!
//! Straight flights bound what each stop costs from the start, and then the [`LinkSearch`] tries the flights that the
//! bounds favour. Among walls nearly every link looks promising to it, so there one portal search that follows links
//! chooses them instead.

use glam::DVec3;

use super::link_search::{Airways, LinkSearch};
use super::plan::CLEARLY;
use super::portal_search::Halt;
use super::stops::{Among, Stops};
use super::{FlightQuery, MAX_WORK};
use crate::base::NONE;
use crate::links::{Direction, Hop, LinkGraph, Terminal};
use crate::search::cost::metres;
use crate::search::{NoRoute, SearchResult};

/// With no more stops than this, all flights that might help are searched for, however hard.
const FEW_STOPS: usize = 6;
/// With more, they may take this much work before the portal search takes over.
const ALLOWANCE: usize = 2_000;
/// Looking at this many pairs of stops takes about as long as a portal.
const PAIRS_PER_WORK: usize = 256;

/// The least that a metre of a flight costs, and what a whole one does. Given a cost to beat, that may be a rough price.
pub type Pricing<'p, 'a> = (f64, &'p dyn Fn(&mut FlightQuery<'a>, [DVec3; 2], Option<f64>) -> SearchResult<f64>);

/// One thread's working memory, and the last route.
#[derive(Default)]
pub struct Chain {
    pub stops: Stops,
    /// After the start.
    pub hops: Vec<Hop>,
    /// The search for a cheaper route stopped at its limit.
    pub is_cut_short: bool,
    bounds: LinkSearch,
    search: LinkSearch,
    /// No link or flight costs less for each metre between its ends.
    least_rate: f64,
    rival: Vec<Hop>,
}

impl Chain {
    /// Fills `hops`. Past the limit of work it takes the best so far, or else the direct flight.
    pub fn find<'a>(
        &mut self,
        query: &mut FlightQuery<'a>,
        (links, [start, goal]): (LinkGraph, [Terminal; 2]),
        among_areas: Option<Pricing<'_, 'a>>,
    ) -> SearchResult<()> {
        let (pricing, is_priced) = (among_areas.unwrap_or((1.0, &by_length)), links.waypoints.any_priced());
        self.stops.gather(links, (start, Some(goal)), if is_priced { Among::All } else { Among::Linked });
        self.bound(query, links, pricing.0);
        let may_use_portals = among_areas.is_none() && !is_priced && self.stops.all.len() > FEW_STOPS;
        let result = may_use_portals.then(|| self.find_among_many(query, links)).flatten();
        let result = result.or_else(|| self.try_flights(query, links, pricing, MAX_WORK));
        self.is_cut_short = result.is_none();
        if self.is_cut_short && self.hops.is_empty() {
            self.hops.push(Hop { node: self.stops.goal, link: None });
        }
        result.unwrap_or(Ok(()))
    }

    /// Visits each waypoint whose cheapest route costs at most `max_cost`, with that cost. It fails if one may be missing.
    pub fn flood<'a>(
        &mut self,
        query: &mut FlightQuery<'a>,
        (links, start, among): (LinkGraph, Terminal, Among),
        (pricing @ (rate, _), max_cost): (Pricing<'_, 'a>, f64),
        visit: &mut dyn FnMut(u32, f64),
    ) -> SearchResult<()> {
        self.stops.gather(links, (start, None), among);
        let (ways, search) =
            (Airways { links, stops: &self.stops, direction: Direction::Forward, rate }, &mut self.search);
        let (max_work, mut doubted) = (query.work() + MAX_WORK, Vec::new());
        search.begin(&ways);
        // Each hop was rounded up, by less than a unit.
        while search.frontier() <= (max_cost + metres(ways.stops.all.len() as u64)).min(f64::MAX) {
            let closed = search.step(&ways, |flight, to_beat| {
                let cost = price(query, ways.stops, pricing, flight, to_beat);
                doubted.extend((cost == Err(NoRoute::LimitReached)).then_some(flight[1]));
                cost.unwrap_or(f64::INFINITY)
            });
            if let Some((stop, slot)) = closed.and_then(|stop| Some((stop, ways.stops[stop].waypoint?))) {
                let label = search.tree.label(stop);
                if metres(label.cost.saturating_sub(label.hops.into())) <= max_cost {
                    visit(slot, metres(label.cost));
                }
            }
            if charge(query, search) > max_work {
                return Err(NoRoute::LimitReached);
            }
        }
        doubted.iter().all(|&stop| search.tree.is_closed(stop)).then_some(()).ok_or(NoRoute::LimitReached)
    }

    /// Sets each stop's least cost, by Dijkstra's search with every flight straight, as far as the goal.
    fn bound(&mut self, query: &mut FlightQuery, links: LinkGraph, rate: f64) {
        self.least_rate = links.least_rate(rate);
        self.bounds.begin(&Airways { links, stops: &self.stops, direction: Direction::Forward, rate });
        self.extend_bounds(query, (links, rate), 0.0);
    }

    /// Goes on up to a cost.
    fn extend_bounds(&mut self, query: &mut FlightQuery, (links, rate): (LinkGraph, f64), cost: f64) {
        let (Self { stops, bounds, least_rate, .. }, max_work) = (self, query.work() + MAX_WORK);
        let ways = Airways { links, stops, direction: Direction::Forward, rate };
        while (!bounds.tree.is_closed(stops.goal) || bounds.frontier() < cost) && charge(query, bounds) <= max_work {
            bounds.step(&ways, |[from, to], _| rate * ways.stops[from].at.distance(ways.stops[to].at));
        }
        let (start, frontier) = (stops[stops.start].at, bounds.frontier());
        for (index, stop) in (0..).zip(&mut stops.all) {
            stop.least_cost = match bounds.tree.is_closed(index) {
                true => metres(bounds.tree.label(index).cost),
                false => frontier.max(*least_rate * start.distance(stop.at)),
            };
        }
    }

    /// `None` if it takes more than an allowance of work. `hops` is then the best so far, or empty.
    fn try_flights<'a>(
        &mut self,
        query: &mut FlightQuery<'a>,
        links: LinkGraph,
        pricing @ (rate, _): Pricing<'_, 'a>,
        allowance: usize,
    ) -> Option<SearchResult<()>> {
        let (Self { stops, search, hops, .. }, max_work) = (self, query.work() + allowance);
        let (ways, mut why) = (Airways { links, stops, direction: Direction::Backward, rate }, NoRoute::Unreachable);
        search.begin(&ways);
        while !search.tree.is_closed(stops.start) && search.frontier().is_finite() && charge(query, search) <= max_work
        {
            search.step(&ways, |flight, to_beat| match price(query, stops, pricing, flight, to_beat) {
                Err(NoRoute::LimitReached) => (why = NoRoute::LimitReached, f64::INFINITY).1,
                cost => cost.unwrap_or(f64::INFINITY),
            });
        }
        hops.clear();
        let mut stop = stops.start;
        while search.tree.is_reached(stop) && stop != stops.goal {
            let label = search.tree.label(stop);
            stop = label.parent;
            hops.push(Hop { node: stop, link: label.edge });
        }
        search.tree.is_closed(stops.start).then_some(Ok(())).or(search.frontier().is_infinite().then_some(Err(why)))
    }

    /// `None` if it takes a search for each flight that might help after all.
    fn find_among_many(&mut self, query: &mut FlightQuery, links: LinkGraph) -> Option<SearchResult<()>> {
        let [start, goal] = [self.stops.start, self.stops.goal].map(|end| self.stops[end]);
        let mut upper_bound = f64::INFINITY;
        // Where no link beats the straight line, the direct flight is the one to beat.
        if goal.least_cost >= start.at.distance(goal.at) {
            self.hops.clear();
            self.hops.push(Hop { node: self.stops.goal, link: None });
        } else if let Some(result) = self.try_flights(query, links, (1.0, &by_length), ALLOWANCE) {
            return Some(result);
        }
        if !self.hops.is_empty() {
            upper_bound = self.cost_of(query, links, &self.hops);
        }
        if upper_bound <= CLEARLY * goal.least_cost {
            return Some(Ok(()));
        }
        // Links that cost their length are many ways to be about as good, and only a clear gain is worth finding.
        let to_beat = if self.least_rate < 1.0 { upper_bound } else { upper_bound / CLEARLY };
        self.extend_bounds(query, (links, 1.0), to_beat);
        let Self { stops, bounds, least_rate, rival, .. } = self;
        let (search, guide) = (&mut query.scratch.planner.portal_search, (&bounds.hubs[..], *least_rate));
        let result = search.choose_links(&mut query.space.read_bsp(), (links, stops), guide, to_beat, rival);
        query.scratch.planner.work += search.work();
        match result {
            Ok(()) if self.cost_of(query, links, &self.rival) < upper_bound => {
                std::mem::swap(&mut self.hops, &mut self.rival);
                return Some(Ok(()));
            }
            Err(Halt::Unreachable) if upper_bound == f64::INFINITY && !query.space.obstacles.is_close(start.at) => {
                return Some(Err(NoRoute::Unreachable));
            }
            Err(Halt::OutOfWork) => return None,
            _ => {}
        }
        upper_bound.is_finite().then_some(Ok(()))
    }

    /// With each flight searched for by itself. It is infinite if one is not found.
    fn cost_of(&self, query: &mut FlightQuery, links: LinkGraph, hops: &[Hop]) -> f64 {
        let mut last = self.stops.start;
        let cost = |hop: &Hop| {
            let ends = [std::mem::replace(&mut last, hop.node), hop.node].map(|end| self.stops[end].at);
            hop.link.map_or_else(|| query.length(ends).unwrap_or(f64::INFINITY), |link| links.link_cost(link))
        };
        hops.iter().map(cost).sum()
    }
}

fn by_length(query: &mut FlightQuery, ends: [DVec3; 2], _: Option<f64>) -> SearchResult<f64> {
    query.length(ends)
}

/// Among many stops only a direct flight is priced with care, so that no link makes a route dearer.
fn price<'a>(
    query: &mut FlightQuery<'a>,
    stops: &Stops,
    pricing: Pricing<'_, 'a>,
    ends @ [from, to]: [u32; 2],
    to_beat: f64,
) -> SearchResult<f64> {
    let is_direct = from == stops.start && [to, NONE].contains(&stops.goal);
    pricing.1(query, ends.map(|end| stops[end].at), (stops.all.len() > FEW_STOPS && !is_direct).then_some(to_beat))
}

/// Adds a search's own work to the query's, and returns that.
#[inline]
fn charge(query: &mut FlightQuery, search: &mut LinkSearch) -> usize {
    query.add_work(search.pairs / PAIRS_PER_WORK);
    search.pairs %= PAIRS_PER_WORK;
    query.work()
}
