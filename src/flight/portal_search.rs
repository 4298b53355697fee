//! Weighted A* over the portals between cells, at any angle in the manner of Lazy Theta* (Nash, Koenig and Tovey
//! 2010): a successor is queued as if its parent's last turn saw it, and that line is cast only when it is popped.
//! Unlike there, a cell may be entered a few times, at different points.
//!
//! It runs from the goal, so that as an agent moves only the near end of the search changes. It can follow links too.

use std::cmp::Reverse;

use glam::DVec3;
use smallvec::SmallVec;

use super::bsp::{BspReader, PortalOwner};
use super::flood::FloodFill;
use super::locate::{CellPoint, locate, locate_in_passage};
use super::plan::THOROUGH;
use super::rounded;
use super::stops::Stops;
use crate::base::NONE;
use crate::links::{Direction, Hop, LinkGraph};
use crate::search::{NodePool, Visited};

/// A cell is entered again only for a gain of this fraction of the distance that is left, and only so often.
const MIN_GAIN: f64 = 0.02;
const MAX_VISITS: u32 = 6;
/// The flood from the start, which notices that it is shut in, takes one step for so many visits.
const VISITS_PER_FLOOD_STEP: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub heuristic_weight: f64,
    /// How many portals it may queue.
    pub max_work: usize,
    /// What it may cost to cut the cells that it enters along triangles, whether or not they are cached.
    pub max_detail: usize,
    /// Whether to look for the start's cells along a tight passage.
    pub is_in_passage: bool,
}

/// A place, and what it costs to get there if no obstacle is in the way. Any other place is bounded by one of them.
#[derive(Clone, Copy)]
struct Beacon {
    at: DVec3,
    cost: f64,
}

/// Why it found no route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Unreachable,
    /// There is none under the upper bound.
    TooLong,
    OutOfWork,
}

/// A point where a way turns.
#[derive(Clone, Copy)]
struct Turn {
    at: DVec3,
    /// From the goal, and the least that is left to the start.
    length: f64,
    left: f64,
    before: u32,
    /// What it lies on, if anything.
    portal: u32,
}

/// A way into a cell.
#[derive(Clone, Copy)]
struct Visit {
    entry: Turn,
    /// The cell's visit before this one.
    earlier: u32,
    count: u32,
}

/// What a way leads to.
#[derive(Clone, Copy)]
enum Target {
    Portal(u32),
    /// A stop, by the point that stands for it in the cell. With no links, the start is the only one.
    Exit(u32),
}

#[derive(Clone, Copy)]
enum Successor {
    /// From a visit. `seen_from` is the turn that it comes straight from, once a cast has shown that.
    Flight { visit: u32, target: Target, at: DVec3, seen_from: u32 },
    /// Back along a link, to its first stop.
    Link { stop: u32, length: f64, onward: Hop },
}

type Network<'a> = Option<(LinkGraph<'a>, &'a Stops)>;

#[derive(Default)]
pub struct PortalSearch {
    open: NodePool<Successor>,
    /// Where a flight ends, `before` is `NONE` and `portal` is the stop.
    turns: Vec<Turn>,
    visits: Vec<Visit>,
    last_visits: Visited<u32>,
    flood: FloodFill,
    effort: Effort,
    detail: usize,
    /// The start, and the exits that links beat the straight line to, cheapest first.
    beacons: Vec<Beacon>,
    /// The stops that flights may begin at, in the order of their cells.
    exits: Vec<(CellPoint, u32)>,
    /// By stop, once it is reached. The goal's leads to `NONE`.
    onward: Vec<Option<Hop>>,
}

impl PortalSearch {
    /// Appends a clear route between two free points, with both of them.
    pub fn find(
        &mut self,
        bsp: &mut BspReader,
        [start, goal]: [DVec3; 2],
        (effort, upper_bound): (Effort, f64),
        route: &mut Vec<DVec3>,
    ) -> Result<(), Halt> {
        self.begin(effort, [Beacon { at: start, cost: 0.0 }], goal);
        for point in if effort.is_in_passage { locate_in_passage } else { locate }(bsp, start) {
            self.exits.push((point, 0));
            self.flood.add(point.cell);
        }
        self.exits.sort_unstable_by_key(|exit| exit.0.cell);
        self.enter_at(bsp, (goal, NONE), 0.0);
        let last = self.run(bsp, None, upper_bound)?;
        let turns = std::iter::successors(last.as_ref(), |turn| self.turns.get(turn.before as usize));
        route.extend([start].into_iter().chain(turns.map(|turn| turn.at)));
        route.dedup();
        Ok(())
    }

    /// Fills `hops` with a chain of flights and links. No metre of one costs less than `least_rate`.
    pub fn choose_links(
        &mut self,
        bsp: &mut BspReader,
        (links, stops): (LinkGraph, &Stops),
        (hubs, least_rate): (&[u32], f64),
        upper_bound: f64,
        hops: &mut Vec<Hop>,
    ) -> Result<(), Halt> {
        let goal = stops[stops.goal].at;
        self.begin(THOROUGH, hubs.iter().map(|&hub| Beacon { at: stops[hub].at, cost: stops[hub].least_cost }), goal);
        self.onward.resize(stops.all.len(), None);
        for (index, stop) in (0..).zip(&stops.all) {
            if stop.is_exit && stop.least_cost + least_rate * stop.at.distance(goal) <= upper_bound {
                self.exits.extend(locate(bsp, stop.at).into_iter().map(|point| (point, index)));
            }
        }
        self.exits.sort_unstable_by_key(|exit| (exit.0.cell, exit.1));
        let onward = Hop { node: NONE, link: None };
        self.open.push(0.0, Successor::Link { stop: stops.goal, length: 0.0, onward });
        self.run(bsp, Some((links, stops)), upper_bound)?;
        let onward = |stop: u32| self.onward[stop as usize].filter(|_| stop != stops.goal);
        hops.clear();
        hops.extend(std::iter::successors(onward(stops.start), |last| onward(last.node)));
        Ok(())
    }

    /// How many portals the last search queued.
    pub fn work(&self) -> usize {
        self.open.work() + self.flood.work()
    }

    /// Whether most of its work went on following triangles.
    pub fn was_among_triangles(&self) -> bool {
        2 * self.detail > self.open.work()
    }

    fn begin(&mut self, effort: Effort, beacons: impl IntoIterator<Item = Beacon>, goal: DVec3) {
        self.open.clear();
        self.turns.clear();
        self.visits.clear();
        self.last_visits.clear();
        self.exits.clear();
        self.onward.clear();
        self.flood.begin(goal);
        self.beacons.clear();
        self.beacons.extend(beacons);
        (self.effort, self.detail) = (effort, 0);
    }

    /// The last turn of the way to the start, unless that is by a link.
    fn run(&mut self, bsp: &mut BspReader, network: Network, upper_bound: f64) -> Result<Option<Turn>, Halt> {
        let mut is_joined = upper_bound.is_finite() || network.is_some();
        while self.open.work() < self.effort.max_work && self.detail < self.effort.max_detail {
            if self.open.least() > upper_bound {
                return Err(Halt::TooLong);
            }
            let (stop, length, onward) = match self.open.pop().ok_or(Halt::Unreachable)? {
                Successor::Link { stop, length, onward } => (stop, length, onward),
                Successor::Flight { visit, target, at, seen_from } => {
                    let Some(way) = self.verify(bsp, (visit, target, at, seen_from)) else { continue };
                    let Target::Exit(stop) = target else {
                        self.visit(bsp, bsp.portals().portal(way.portal).node, way);
                        if !is_joined && self.visits.len().is_multiple_of(VISITS_PER_FLOOD_STEP) {
                            is_joined = self.last_visits.contains(self.flood.next(bsp).ok_or(Halt::Unreachable)?);
                        }
                        continue;
                    };
                    if network.is_none() {
                        return Ok(Some(way));
                    }
                    let turns = std::iter::successors(Some(&way), |turn| self.turns.get(turn.before as usize));
                    (stop, way.length, Hop { node: turns.last().map_or(NONE, |end| end.portal), link: None })
                }
            };
            if network.is_some_and(|network| self.reach(bsp, network, (stop, length), onward)) {
                return Ok(None);
            }
        }
        Err(Halt::OutOfWork)
    }

    /// Goes on from a stop, unless it is the start.
    fn reach(
        &mut self,
        bsp: &mut BspReader,
        (links, stops): (LinkGraph, &Stops),
        (stop, length): (u32, f64),
        onward: Hop,
    ) -> bool {
        if self.onward[stop as usize].is_some() {
            return false;
        }
        self.onward[stop as usize] = Some(onward);
        // Of equal successors the last comes first.
        let mut inward: SmallVec<[_; 8]> = stops.links(links, stop, Direction::Backward).collect();
        inward.sort_unstable_by_key(|inward| Reverse(links.link_order(Some(inward.1))));
        for (other, link, toll) in inward {
            let estimate = length + toll + self.effort.heuristic_weight * stops[other].least_cost;
            let onward = Hop { node: stop, link: Some(link) };
            self.open.push(estimate, Successor::Link { stop: other, length: length + toll, onward });
        }
        if onward.link.is_some() || stop == stops.goal {
            self.enter_at(bsp, (stops[stop].at, stop), length);
        }
        stop == stops.start
    }

    /// Visits the cells of a stop at which flights end.
    fn enter_at(&mut self, bsp: &mut BspReader, (at, stop): (DVec3, u32), length: f64) {
        let end = self.turns.len() as u32;
        self.turns.push(Turn { at, length, left: 0.0, before: NONE, portal: stop });
        for CellPoint { cell, at } in locate(bsp, at) {
            self.visit(bsp, cell, self.child(end, at, NONE));
        }
    }

    fn visit(&mut self, bsp: &mut BspReader, cell: u32, entry: Turn) {
        let (visit, earlier) = (self.visits.len() as u32, self.last_visits.get(cell).copied().unwrap_or(NONE));
        let count = self.visits.get(earlier as usize).map_or(1, |earlier| earlier.count + 1);
        self.visits.push(Visit { entry, earlier, count });
        self.last_visits.insert(cell, visit);
        self.detail += if count == 1 { bsp.enter(cell) } else { 0 };
        self.push_successors(bsp, visit, PortalOwner::Cell(cell));
        let first = self.exits.partition_point(|exit| exit.0.cell < cell);
        for &(CellPoint { at, .. }, stop) in self.exits[first..].iter().take_while(|exit| exit.0.cell == cell) {
            let estimate = self.estimate(&self.child(entry.before, at, NONE));
            self.open.push(estimate, Successor::Flight { visit, target: Target::Exit(stop), at, seen_from: NONE });
        }
    }

    /// Queues each portal as if the visit's last turn saw it.
    fn push_successors(&mut self, bsp: &mut BspReader, visit: u32, owner: PortalOwner) {
        let entry = self.visits[visit as usize].entry;
        let aim = self.beacon(entry.at).0;
        for portal in bsp.portals_of(owner) {
            let node = bsp.portals().portal(portal).node;
            if self.last_visits.get(node).is_some_and(|&last| self.visits[last as usize].count >= MAX_VISITS) {
                continue;
            }
            let way = self.through(bsp, entry.before, portal, aim);
            if !self.is_dominated(node, &way) {
                let successor =
                    Successor::Flight { visit, target: Target::Portal(portal), at: way.at, seen_from: NONE };
                self.open.push(self.estimate(&way), successor);
            }
        }
    }

    /// The way from a turn to the best point of a portal. `aim` is a guess at the beacon that it heads for.
    #[inline]
    fn through(&self, bsp: &BspReader, before: u32, portal: u32, aim: DVec3) -> Turn {
        self.child(before, bsp.portals().polygon(portal).shortest_via(self.turns[before as usize].at, aim), portal)
    }

    /// Checks the line of sight that was assumed: how the successor really gets to its target. `None` when it is
    /// dominated, or has been queued again.
    fn verify(
        &mut self,
        bsp: &mut BspReader,
        (visit, target, at, seen_from): (u32, Target, DVec3, u32),
    ) -> Option<Turn> {
        let (entry, is_seen) = (self.visits[visit as usize].entry, seen_from != NONE);
        let before = if is_seen { seen_from } else { entry.before };
        let way = match target {
            Target::Exit(stop) if self.onward.get(stop as usize).is_some_and(Option::is_some) => return None,
            Target::Exit(_) => self.child(before, at, NONE),
            Target::Portal(portal) if !bsp.portals().portal(portal).is_into_cell => {
                self.push_successors(bsp, visit, PortalOwner::Portal(portal));
                return None;
            }
            Target::Portal(portal) => Some(self.child(before, rounded(at), portal))
                .filter(|way| !self.is_dominated(bsp.portals().portal(portal).node, way))?,
        };
        if is_seen || bsp.obstacles.is_clear(self.turns[before as usize].at, way.at) {
            return Some(way);
        }
        let turn = self.turn_toward(bsp, entry, way.at);
        self.turns.push(turn);
        let seen_from = self.turns.len() as u32 - 1;
        let way = match target {
            Target::Portal(portal) => self.through(bsp, seen_from, portal, self.beacon(way.at).0),
            Target::Exit(_) => self.child(seen_from, at, NONE),
        };
        self.open.push(self.estimate(&way), Successor::Flight { visit, target, at: way.at, seen_from });
        None
    }

    /// A turn on the portal by which a cell was entered. The cell is convex, so the turn sees all of it.
    fn turn_toward(&self, bsp: &BspReader, entry: Turn, target: DVec3) -> Turn {
        if entry.portal == NONE {
            return entry;
        }
        let from = self.turns[entry.before as usize].at;
        let at = rounded(bsp.portals().polygon(entry.portal).shortest_via(from, target));
        let gain = entry.at.distance(from) + entry.at.distance(target) - at.distance(from) - at.distance(target);
        let turn = self.child(entry.before, at, entry.portal);
        if gain > 0.1 * MIN_GAIN * turn.left && bsp.obstacles.is_clear(from, at) { turn } else { entry }
    }

    /// The beacon by which a point is nearest the start, and the least cost that way.
    #[inline]
    fn beacon(&self, point: DVec3) -> (DVec3, f64) {
        let mut best = (self.beacons[0].at, point.distance(self.beacons[0].at));
        for beacon in &self.beacons[1..] {
            let (gain, squared) = (best.1 - beacon.cost, beacon.at.distance_squared(point));
            if gain <= 0.0 {
                break;
            } else if squared < gain * gain {
                best = (beacon.at, beacon.cost + squared.sqrt());
            }
        }
        best
    }

    #[inline]
    fn child(&self, before: u32, at: DVec3, portal: u32) -> Turn {
        let turn = &self.turns[before as usize];
        Turn { at, length: turn.length + turn.at.distance(at), left: self.beacon(at).1, before, portal }
    }

    #[inline]
    fn estimate(&self, way: &Turn) -> f64 {
        way.length + self.effort.heuristic_weight * way.left
    }

    /// Whether an earlier way into the cell gets to the same place about as soon.
    #[inline]
    fn is_dominated(&self, cell: u32, way: &Turn) -> bool {
        let Some(last) = self.last_visits.get(cell).map(|&last| &self.visits[last as usize]) else { return false };
        let most = way.length + MIN_GAIN * way.left;
        last.count >= MAX_VISITS
            || std::iter::successors(Some(last), |visit| self.visits.get(visit.earlier as usize))
                .any(|visit| visit.entry.length + visit.entry.at.distance(way.at) <= most)
    }
}
