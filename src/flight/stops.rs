//! The places where a route with links can begin or end a flight.

use glam::DVec3;

use crate::base::NONE;
use crate::links::{Direction, LinkGraph, Terminal};
use crate::search::Visited;

#[derive(Clone, Copy)]
pub struct Stop {
    pub at: DVec3,
    pub waypoint: Option<u32>,
    /// On the cost of a flight that ends here.
    pub factor: f64,
    /// Whether a flight may begin here.
    pub is_exit: bool,
    /// No route from the start costs less.
    pub least_cost: f64,
}

/// Which waypoints are stops.
#[derive(Clone, Copy, PartialEq)]
pub enum Among {
    /// Those with links. No other can shorten a route, unless it has a price.
    Linked,
    All,
}

#[derive(Default)]
pub struct Stops {
    /// The waypoints as they were registered, then the ends that are none.
    pub all: Vec<Stop>,
    pub start: u32,
    /// `NONE` in a flood.
    pub goal: u32,
    /// Some stop has a factor, so two flights in a row may be cheaper than one.
    pub is_priced: bool,
    of_waypoints: Visited<u32>,
}

impl Stops {
    pub fn gather(&mut self, links: LinkGraph, (start, goal): (Terminal, Option<Terminal>), among: Among) {
        let is_priced = among == Among::All && links.waypoints.any_priced();
        let stop = |(at, waypoint): Terminal, factor, is_exit| Stop { at, waypoint, factor, is_exit, least_cost: 0.0 };
        self.all.clear();
        self.all.extend(links.waypoints.usable().filter_map(|(slot, waypoint)| {
            let is_exit = is_priced || start.1 == Some(slot) || links.has_link(slot, Direction::Backward);
            let is_goal = goal.is_some_and(|goal| goal.1 == Some(slot));
            let factor = if is_priced { waypoint.factor.into() } else { 1.0 };
            (is_exit || among == Among::All || is_goal || links.has_link(slot, Direction::Forward))
                .then(|| stop((waypoint.at.as_dvec3(), Some(slot)), factor, is_exit))
        }));
        self.all.sort_unstable_by_key(|stop| stop.waypoint.map(|slot| links.network.waypoints.id(slot)));
        self.of_waypoints.clear();
        for (index, slot) in (0..).zip(self.all.iter().filter_map(|stop| stop.waypoint)) {
            self.of_waypoints.insert(slot, index);
        }
        let mut index = |end: Terminal, is_exit| {
            end.1.and_then(|slot| self.of_waypoints.get(slot).copied()).unwrap_or_else(|| {
                self.all.push(stop((end.0, None), 1.0, is_exit));
                self.all.len() as u32 - 1
            })
        };
        (self.start, self.goal) = (index(start, true), goal.map_or(NONE, |goal| index(goal, false)));
        self.is_priced = is_priced;
    }

    /// The other stop, the slot and the cost of each link that leaves a stop, or going backward enters it.
    pub fn links(&self, links: LinkGraph, stop: u32, direction: Direction) -> impl Iterator<Item = (u32, u32, f64)> {
        let open = self[stop].waypoint.into_iter().flat_map(move |slot| links.open_links(slot, direction));
        open.filter_map(|(link, cost)| Some((*self.of_waypoints.get(link.other)?, link.link, cost)))
    }
}

impl std::ops::Index<u32> for Stops {
    type Output = Stop;

    #[inline]
    fn index(&self, stop: u32) -> &Stop {
        &self.all[stop as usize]
    }
}
