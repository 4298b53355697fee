//! The places where a route with links can begin or end a flight, each with a lower bound on its cost from the start.

use glam::DVec3;

use crate::links::{Direction, LinkGraph, Terminal};
use crate::search::{NodePool, Visited};

#[derive(Clone, Copy)]
pub struct Stop {
    pub at: DVec3,
    pub waypoint: Option<u32>,
    /// Whether a flight may begin here.
    pub is_exit: bool,
}

/// A place, and what it costs to get there if no obstacle is in the way.
#[derive(Clone, Copy)]
pub struct Beacon {
    pub at: DVec3,
    pub cost: f64,
}

#[derive(Default)]
pub struct Stops {
    /// The waypoints as they were registered, then the ends that are none.
    pub all: Vec<Stop>,
    pub start: u32,
    pub goal: u32,
    /// By stop.
    pub bounds: Vec<Beacon>,
    /// The start and the exits that links beat the straight line to, cheapest first. Any place is bounded by one of them.
    pub beacons: Vec<Beacon>,
    /// No link or flight costs less for each metre between its ends.
    pub least_rate: f64,
    of_waypoints: Visited<u32>,
    open: NodePool<(u32, f64)>,
    nearer: Vec<u32>,
}

impl Stops {
    pub fn gather(&mut self, links: LinkGraph, ends: [Terminal; 2]) {
        let has_link = |slot, direction| links.open_links(slot, direction).next().is_some();
        self.all.clear();
        self.all.extend(links.waypoints.usable().filter_map(|(slot, waypoint)| {
            let is_exit = ends[0].1 == Some(slot) || has_link(slot, Direction::Backward);
            let is_entrance = ends[1].1 == Some(slot) || has_link(slot, Direction::Forward);
            let stop = Stop { at: waypoint.at.as_dvec3(), waypoint: Some(slot), is_exit };
            (is_exit || is_entrance).then_some(stop)
        }));
        self.all.sort_unstable_by_key(|stop| stop.waypoint.map(|slot| links.network.waypoints.id(slot)));
        self.of_waypoints.clear();
        for (index, slot) in (0..).zip(self.all.iter().filter_map(|stop| stop.waypoint)) {
            self.of_waypoints.insert(slot, index);
        }
        [self.start, self.goal] = [0, 1].map(|end| {
            ends[end].1.and_then(|slot| self.of_waypoints.get(slot).copied()).unwrap_or_else(|| {
                self.all.push(Stop { at: ends[end].0, waypoint: None, is_exit: end == 0 });
                self.all.len() as u32 - 1
            })
        });
    }

    /// The other stop, the slot and the cost of each link that leaves a stop, or going backward enters it.
    pub fn links(&self, links: LinkGraph, stop: u32, direction: Direction) -> impl Iterator<Item = (u32, u32, f64)> {
        let open = self.all[stop as usize].waypoint.into_iter().flat_map(move |slot| links.open_links(slot, direction));
        open.filter_map(|(link, cost)| Some((*self.of_waypoints.get(link.other)?, link.link, cost)))
    }

    /// Whether a route that costs no more than this may begin a flight at a stop.
    pub fn may_lead_on(&self, stop: u32, upper_bound: f64) -> bool {
        let (Beacon { at, cost }, goal) = (self.bounds[stop as usize], self.all[self.goal as usize].at);
        self.all[stop as usize].is_exit && cost + self.least_rate * at.distance(goal) <= upper_bound
    }

    /// Dijkstra's search with every flight straight, at `rate` a metre. Two such in a row gain nothing, so only the
    /// stops that links lead to are queued.
    pub fn bound(&mut self, links: LinkGraph, rate: f64) {
        let (mut open, mut bounds) = (std::mem::take(&mut self.open), std::mem::take(&mut self.bounds));
        self.beacons.clear();
        bounds.clear();
        bounds.extend(self.all.iter().map(|stop| Beacon { at: stop.at, cost: f64::INFINITY }));
        bounds[self.start as usize].cost = 0.0;
        let mut least_rate = rate;
        open.clear();
        open.push(0.0, (self.start, 0.0));
        while let Some((exit, cost)) = open.pop() {
            let here = bounds[exit as usize];
            if cost > here.cost {
                continue;
            }
            self.beacons.push(here);
            self.nearer.clear();
            self.nearer.push(exit);
            for (stop, there) in (0..).zip(&mut bounds) {
                let (gain, squared) = (there.cost - cost, rate * rate * here.at.distance_squared(there.at));
                if gain * gain.abs() > squared {
                    there.cost = there.cost.min(cost + squared.sqrt());
                    self.nearer.push(stop);
                }
            }
            for &stop in &self.nearer {
                for (other, _, toll) in self.links(links, stop, Direction::Forward) {
                    let cost = bounds[stop as usize].cost + toll;
                    // Every link is met from the start, whose flights reach all stops.
                    if exit == self.start {
                        least_rate =
                            least_rate.min(toll / bounds[stop as usize].at.distance(bounds[other as usize].at));
                    }
                    if cost < bounds[other as usize].cost {
                        bounds[other as usize].cost = cost;
                        open.push(cost, (other, cost));
                    }
                }
            }
        }
        self.beacons.sort_unstable_by_key(|beacon| (beacon.cost.to_bits(), beacon.at.to_array().map(f64::to_bits)));
        (self.open, self.bounds, self.least_rate) = (open, bounds, least_rate);
    }
}
