//! Chooses among the searches for a chain of flights and authored links.
//!
//! While flights are easy, the [`LinkSearch`] tries few of them. Among walls nearly every link looks promising to it,
//! so there one portal search that follows links chooses them instead. Where no link beats the straight line, that
//! search looks only for a chain that is cheaper than the direct flight.

use glam::DVec3;

use super::FlightQuery;
use super::link_search::{LinkSearch, Onward};
use super::plan::{CLEARLY, FlightPlanner, THOROUGH};
use super::portal_search::Halt;
use super::stops::Stops;
use crate::base::geometry::section::length;
use crate::collision::Tariff;
use crate::links::{LinkGraph, Terminal};
use crate::search::{MAX_WORK_OF_LEGS, NoRoute, SearchResult};

/// With no more stops than this, all flights that might help are searched for, however hard.
const FEW_STOPS: usize = 6;
/// Bounding more than this would take longer than it saves.
const MAX_STOPS: usize = 4_096;
/// The work that all the easy flights together may take.
const ALLOWANCE: usize = 2_000;

/// The areas, and what the cheapest flight among them costs.
pub type Pricing<'p, 'a> = (Tariff<'p>, &'p dyn Fn(&mut FlightQuery<'a>, [DVec3; 2]) -> SearchResult<f64>);

#[derive(Default)]
pub struct Scratch {
    stops: Stops,
    search: LinkSearch,
}

impl<'a> FlightQuery<'a> {
    /// Visits the waypoint of each stop after the start, and the link that leads to it. `None` if there are too many.
    pub fn chain(
        &mut self,
        links: LinkGraph,
        ends: [Terminal; 2],
        pricing: Option<Pricing<'_, 'a>>,
        mut visit: impl FnMut(Option<u32>, Option<u32>),
    ) -> Option<SearchResult<()>> {
        let mut scratch = std::mem::take(&mut self.scratch.chain);
        scratch.stops.gather(links, ends);
        let result =
            (scratch.stops.all.len() <= MAX_STOPS).then(|| self.search_chain(links, &mut scratch, pricing)).flatten();
        if let (Some(Ok(())), Scratch { stops, search }) = (result, &scratch) {
            hops(stops, &search.onward).for_each(|(_, hop)| visit(stops.all[hop.stop as usize].waypoint, hop.link));
        }
        self.scratch.chain = scratch;
        result
    }

    fn search_chain(
        &mut self,
        links: LinkGraph,
        Scratch { stops, search }: &mut Scratch,
        pricing: Option<Pricing<'_, 'a>>,
    ) -> Option<SearchResult<()>> {
        let (rate, before) = (pricing.map_or(1.0, |(tariff, _)| tariff.least().min(1.0)), self.work());
        stops.bound(links, rate);
        if pricing.is_none()
            && stops.all.len() > FEW_STOPS
            && let Some(result) = self.search_among_many(links, stops, search)
        {
            return Some(result);
        }
        search.find((links, stops, rate), |ends @ [from, to]| {
            Some(match pricing {
                _ if self.work() - before > MAX_WORK_OF_LEGS => {
                    self.straight_cost(pricing.map(|(tariff, _)| tariff), ends).ok_or(NoRoute::LimitReached)
                }
                Some((_, price)) => price(self, ends),
                None => self.route(from, to, None),
            })
        })
    }

    /// `None` if it takes a search for each flight that might help after all.
    fn search_among_many(
        &mut self,
        links: LinkGraph,
        stops: &Stops,
        search: &mut LinkSearch,
    ) -> Option<SearchResult<()>> {
        let ([from, to], least) =
            ([stops.start, stops.goal].map(|end| stops.all[end as usize].at), stops.bounds[stops.goal as usize].cost);
        let (mut upper_bound, before) = (f64::INFINITY, self.work());
        if least >= from.distance(to) {
            upper_bound = self.route(from, to, None).unwrap_or(upper_bound);
        } else if let Some(result) = search.find((links, stops, 1.0), |ends| {
            let allowance = ALLOWANCE.checked_sub(self.work() - before)?;
            Some(self.plan(ends, Some(allowance))?.map(length))
        }) {
            return Some(result);
        }
        if upper_bound > CLEARLY * least {
            let FlightPlanner { portal_search, work, .. } = &mut self.scratch.planner;
            // Links that cost their length are many ways to be about as good, and only a clear gain is worth finding.
            let limits = (THOROUGH, if stops.least_rate < 1.0 { upper_bound } else { upper_bound / CLEARLY });
            let result = portal_search.choose_links(&mut self.space.read_bsp(), links, stops, limits);
            *work += portal_search.work();
            search.onward.clone_from(&portal_search.onward);
            match result {
                Ok(()) if self.cost_of(links, stops, &search.onward) < upper_bound => return Some(Ok(())),
                Err(Halt::Unreachable) if upper_bound == f64::INFINITY && !self.space.obstacles.is_close(from) => {
                    return Some(Err(NoRoute::Unreachable));
                }
                Err(Halt::OutOfWork) => return None,
                _ => {}
            }
        }
        search.onward.resize(stops.all.len(), None);
        search.onward[stops.start as usize] = Some(Onward { stop: stops.goal, link: None });
        upper_bound.is_finite().then_some(Ok(()))
    }

    /// Of a chain, with each of its flights searched for by itself. It is infinite if one is not found.
    fn cost_of(&mut self, links: LinkGraph, stops: &Stops, onward: &[Option<Onward>]) -> f64 {
        let cost = |(stop, Onward { stop: next, link }): (u32, Onward)| match link {
            Some(link) => links.link_cost(link),
            None => self.route(stops.all[stop as usize].at, stops.all[next as usize].at, None).unwrap_or(f64::INFINITY),
        };
        hops(stops, onward).map(cost).sum()
    }
}

/// Each stop of a chain but the goal, with the way on from it.
fn hops(stops: &Stops, onward: &[Option<Onward>]) -> impl Iterator<Item = (u32, Onward)> {
    let hop = |stop: u32| Some(stop).zip(onward[stop as usize]).filter(|_| stop != stops.goal);
    std::iter::successors(hop(stops.start), move |last| hop(last.1.stop))
}
