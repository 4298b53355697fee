//! The cheapest chains of flights and authored links, by A* with lazy edges (Cohen, Phillips and Likhachev 2014): a
//! flight counts as a straight line until it is the best that is left to try, and is searched for only then.

use rustc_hash::FxHashSet;

use super::stops::Stops;
use crate::base::NONE;
use crate::links::{Direction, LinkGraph};
use crate::search::cost::{metres, units, units_below};
use crate::search::{Label, SearchTree};

/// Marks a queue entry that closes a stop. One without it tries a flight, and so comes first on a tie.
const CLOSING: u32 = 1 << 31;

/// The least cost by a flight that has yet to be searched for, its hops, and the hub at its other end.
type Untried = (u64, u32, u32);
const NO_FLIGHT: Untried = (i64::MAX as u64, 0, NONE);

/// What one search runs over.
#[derive(Clone, Copy)]
pub struct Airways<'a> {
    pub links: LinkGraph<'a>,
    pub stops: &'a Stops,
    /// Forward is from the start, with no estimate. Backward is from the goal, guided by the stops' least costs.
    pub direction: Direction,
    /// No metre of a flight costs less, but for the factor of the stop that it ends at.
    pub rate: f64,
}

impl Airways<'_> {
    /// The ends of the flight between a closed stop and another, as it is flown.
    #[inline]
    fn flight(&self, hub: u32, other: u32) -> [u32; 2] {
        if self.direction == Direction::Forward { [hub, other] } else { [other, hub] }
    }

    #[inline]
    fn estimate(&self, stop: u32) -> u64 {
        if self.direction == Direction::Forward { 0 } else { units_below(self.stops[stop].least_cost) }
    }
}

#[derive(Default)]
pub struct LinkSearch {
    /// An edge is the slot of a link, or `None` for a flight.
    pub tree: SearchTree<Option<u32>>,
    /// The closed stops that flights go on from, the cheapest first. Two flights in a row gain nothing as a rule.
    pub hubs: Vec<u32>,
    /// By stop, only the best, so that memory does not grow with the pairs.
    untried: Vec<Untried>,
    tried: FxHashSet<[u32; 2]>,
    /// How many pairs of stops it has looked at.
    pub pairs: usize,
}

impl LinkSearch {
    pub fn begin(&mut self, ways: &Airways) {
        let root = if ways.direction == Direction::Forward { ways.stops.start } else { ways.stops.goal };
        self.tree.begin(ways.stops.all.len());
        self.hubs.clear();
        self.tried.clear();
        self.pairs = 0;
        self.untried.clear();
        self.untried.resize(ways.stops.all.len(), NO_FLIGHT);
        self.offer(ways, root, Label::default());
    }

    /// No chain through a stop that is still open costs less. It is infinite when there is none.
    #[inline]
    pub fn frontier(&self) -> f64 {
        self.tree.least().map_or(f64::INFINITY, metres)
    }

    /// Closes one stop and returns it, or else tries one flight. `fly` is given its stops and what it must cost less than to be
    /// of use, and returns its cost.
    #[inline]
    pub fn step(&mut self, ways: &Airways, fly: impl FnOnce([u32; 2], f64) -> f64) -> Option<u32> {
        let (entry, estimate) = self.tree.pop()?;
        let stop = entry & !CLOSING;
        if entry == stop {
            let (least, _, hub) = self.untried[stop as usize];
            if hub != NONE && estimate == least + ways.estimate(stop) {
                self.try_flight(ways, stop, fly);
            }
            return None;
        }
        self.tree.close(stop).then(|| self.expand(ways, stop)).map(|()| stop)
    }

    fn expand(&mut self, ways: &Airways, stop: u32) {
        let label = self.tree.label(stop);
        self.untried[stop as usize] = (0, 0, NONE);
        for (other, link, toll) in ways.stops.links(ways.links, stop, ways.direction) {
            self.offer(ways, other, label.extended(stop, units(toll), Some(link)));
        }
        if label.edge.is_some() || label.parent == NONE || ways.stops.is_priced {
            self.hubs.push(stop);
            self.pairs += ways.stops.all.len();
            for (other, there) in (0..).zip(&ways.stops.all) {
                if there.is_exit || ways.direction == Direction::Forward {
                    self.propose(ways, (stop, &label), other);
                }
            }
        }
    }

    #[inline(always)]
    fn propose(&mut self, ways: &Airways, (hub, label): (u32, &Label<Option<u32>>), stop: u32) {
        let ([from, to], best) = (ways.flight(hub, stop).map(|end| &ways.stops[end]), &mut self.untried[stop as usize]);
        let (rate, squared) = (ways.rate * to.factor, from.at.distance_squared(to.at));
        let gain = metres(best.0) - metres(label.cost);
        if gain * gain.abs() >= rate * rate * squared {
            let way = label.extended(hub, units(rate * squared.sqrt()), None);
            if (way.cost, way.hops, hub) < *best {
                *best = (way.cost, way.hops, hub);
                self.tree.queue(way.cost + ways.estimate(stop), way.hops, stop);
            }
        }
    }

    fn try_flight(&mut self, ways: &Airways, stop: u32, fly: impl FnOnce([u32; 2], f64) -> f64) {
        let (least, _, hub) = self.untried[stop as usize];
        let (flight, known) = (ways.flight(hub, stop), |stop| metres(self.tree.label(stop).cost));
        let to_beat = if self.tree.is_reached(stop) { known(stop) - known(hub) } else { f64::INFINITY };
        let factor = ways.stops[flight[1]].factor;
        let cost = fly(flight, to_beat / factor) * factor;
        if cost < f64::INFINITY {
            let way = self.tree.label(hub).extended(hub, units(cost), None);
            self.offer(ways, stop, way);
            if way.cost <= least {
                return;
            }
        }
        self.tried.insert([hub, stop]);
        (self.untried[stop as usize], self.pairs) = (NO_FLIGHT, self.pairs + self.hubs.len());
        for index in 0..self.hubs.len() {
            let hub = self.hubs[index];
            if !self.tried.contains(&[hub, stop]) {
                self.propose(ways, (hub, &self.tree.label(hub)), stop);
            }
        }
    }

    /// On a tie the earlier stop wins, and from one stop a flight, then the links as they were registered.
    fn offer(&mut self, ways: &Airways, stop: u32, label: Label<Option<u32>>) {
        let order = |label: &Label<_>| (label.parent, ways.links.link_order(label.edge));
        let wins = self.tree.compare(stop, &label).then_with(|| order(&label).cmp(&order(&self.tree.label(stop))));
        if wins.is_lt() && !self.tree.is_closed(stop) {
            self.tree.relabel(stop, label);
            self.tree.queue(label.cost + ways.estimate(stop), label.hops, stop | CLOSING);
        }
    }
}
