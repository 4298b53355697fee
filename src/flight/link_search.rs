//! The cheapest chain of flights and authored links, by A* with lazy edges (Cohen, Phillips and Likhachev 2014): a
//! flight counts as a straight line until it is the best that is left to try, and is searched for only then.

use glam::DVec3;

use super::stops::Stops;
use crate::base::NONE;
use crate::links::{Direction, LinkGraph};
use crate::search::cost::{units, units_below};
use crate::search::{NoRoute, OpenList, SearchResult};

const MAX_QUEUED: usize = 1 << 18;

/// The way on from a stop.
#[derive(Clone, Copy)]
pub struct Onward {
    pub stop: u32,
    /// The slot of the link, or `None` for a flight.
    pub link: Option<u32>,
}

/// Its order is the one that breaks ties between routes.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    estimate: u64,
    hops: u32,
    next: u32,
    link: Option<(u64, u32)>,
    stop: u32,
    /// From the stop to the goal, less a flight that has yet to be searched for.
    cost: u64,
    is_known: bool,
}

#[derive(Default)]
pub struct LinkSearch {
    open: OpenList<Candidate>,
    /// By stop, once it is closed. The goal's leads to `NONE`.
    pub onward: Vec<Option<Onward>>,
}

impl LinkSearch {
    /// Searches from the goal. `fly` gives a flight's cost, or `None` to call the search off, as too many candidates do.
    pub fn find(
        &mut self,
        (links, stops, rate): (LinkGraph, &Stops, f64),
        mut fly: impl FnMut([DVec3; 2]) -> Option<SearchResult<f64>>,
    ) -> Option<SearchResult<()>> {
        let (mut why, mut queued) = (NoRoute::Unreachable, 0);
        let estimate = |stop: u32, cost: u64| cost.saturating_add(units_below(stops.bounds[stop as usize].cost));
        self.onward.clear();
        self.onward.resize(stops.all.len(), None);
        self.open.clear();
        self.open.push(Candidate { stop: stops.goal, next: NONE, is_known: true, ..Candidate::default() });
        while let Some(candidate @ Candidate { hops, next, link, stop, cost, .. }) = self.open.pop() {
            let here = stops.all[stop as usize];
            if self.onward[stop as usize].is_some() {
                continue;
            } else if !candidate.is_known {
                match fly([here.at, stops.all[next as usize].at])? {
                    Ok(flight) => {
                        let cost = cost.saturating_add(units(flight));
                        self.open.push(Candidate { estimate: estimate(stop, cost), cost, is_known: true, ..candidate });
                    }
                    Err(NoRoute::LimitReached) => why = NoRoute::LimitReached,
                    Err(NoRoute::Unreachable) => {}
                }
                continue;
            }
            self.onward[stop as usize] = Some(Onward { stop: next, link: link.map(|link| link.1) });
            if stop == stops.start {
                return Some(Ok(()));
            }
            let by = Candidate { hops: hops + 1, next: stop, link: None, ..candidate };
            for (stop, link, toll) in stops.links(links, stop, Direction::Backward) {
                let (cost, link) = (cost.saturating_add(units(toll)), Some((links.network.links.id(link), link)));
                self.open.push(Candidate { estimate: estimate(stop, cost), link, stop, cost, ..by });
            }
            // Two flights in a row gain nothing.
            if link.is_some() || next == NONE {
                for (stop, other) in (0..).zip(&stops.all) {
                    if other.is_exit && self.onward[stop as usize].is_none() {
                        let least = cost.saturating_add(units(rate * other.at.distance(here.at)));
                        self.open.push(Candidate { estimate: estimate(stop, least), stop, is_known: false, ..by });
                    }
                }
                queued = Some(queued + stops.all.len()).filter(|&queued| queued <= MAX_QUEUED)?;
            }
        }
        Some(Err(why))
    }
}
