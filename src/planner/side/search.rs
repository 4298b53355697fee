//! A* over the stands of a side view, by steps, leaps and authored links.

use std::ops::Range;

use glam::DVec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SideSurface;
use crate::base::NONE;
use crate::base::geometry::section;
use crate::build::side::{Chunk, Stand};
use crate::links::{Direction, LinkGraph};
use crate::search::cost::{metres, units, units_below};
use crate::search::{Label, NearestReachable, NoRoute, SearchResult, SearchTree, Visited};

/// A search stops when it has reached this many, which at the least is 5 km of ground and as a rule 80.
pub const MAX_STANDS: usize = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Via {
    #[default]
    Step,
    Leap,
    Link(u32),
}

/// An end of a search, or a waypoint. It need not be at a stand, nor be free.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub at: DVec3,
    pub waypoint: Option<u32>,
    anchors: [Option<Stand>; 2],
}

/// One thread's working memory. The stops are the first nodes, and the stands follow as they are reached.
#[derive(Default)]
pub struct Scratch {
    pub(super) tree: SearchTree<Via>,
    pub(super) stops: Vec<Stop>,
    stops_beside: FxHashMap<Stand, SmallVec<[u32; 2]>>,
    pub(super) of_waypoints: Visited<u32>,
    stands: Vec<Stand>,
    nodes: FxHashMap<Stand, u32>,
    pub(super) points: Vec<DVec3>,
    pub(super) landings: Vec<usize>,
}

/// Where a search is bound, and the least that a metre toward it costs.
pub(super) type Aim = Option<(DVec3, f64)>;

impl SideSurface<'_> {
    fn step_cost(&self, ends @ [from, to]: [DVec3; 2]) -> f64 {
        self.scene.tariff.map_or_else(|| from.distance(to), |tariff| tariff.cost(ends))
    }

    pub(super) fn set_stops(&mut self, places: impl IntoIterator<Item = (DVec3, Option<u32>)>) {
        self.scratch.stops.clear();
        self.scratch.stops_beside.clear();
        self.scratch.of_waypoints.clear();
        for (node, (at, waypoint)) in (0..).zip(places) {
            let anchors = if self.has_room(at) { self.anchors(at) } else { [None; 2] };
            let Scratch { stops, stops_beside, of_waypoints, .. } = self.scratch;
            stops.push(Stop { at, waypoint, anchors });
            anchors.into_iter().flatten().for_each(|stand| stops_beside.entry(stand).or_default().push(node));
            waypoint.into_iter().for_each(|slot| of_waypoints.insert(slot, node));
        }
    }

    /// Closes nodes, the least cost plus estimate first, until `visit` returns true. It hears each with its cost.
    pub(super) fn search(
        &mut self,
        roots: Range<u32>,
        (links, aim): (Option<LinkGraph>, Aim),
        mut visit: impl FnMut(&Self, u32, f64) -> bool,
    ) -> SearchResult<()> {
        self.scratch.tree.begin(0);
        self.scratch.stands.clear();
        self.scratch.nodes.clear();
        roots.for_each(|root| self.scratch.tree.open(root, Label::default(), 0));
        while let Some((node, _)) = self.scratch.tree.pop() {
            if !self.scratch.tree.close(node) {
                continue;
            } else if visit(self, node, metres(self.scratch.tree.label(node).cost)) {
                return Ok(());
            } else if self.scratch.stands.len() > MAX_STANDS {
                return Err(NoRoute::LimitReached);
            }
            self.closed += 1;
            match self.stand(node) {
                Some(stand) => self.leave_stand(node, stand, aim),
                None => self.leave_stop(node, links, aim),
            }
        }
        Ok(())
    }

    fn leave_stand(&mut self, node: u32, stand: Stand, aim: Aim) {
        let (side, config, here) = (self.side, self.config(), self.side.point(stand));
        for next in self.steps(stand).into_iter().flatten().map(|next| self.node(next)).collect::<SmallVec<[u32; 2]>>()
        {
            self.offer_step([node, next], aim);
        }
        for stop in self.stops_beside(stand) {
            self.offer_step([node, stop], aim);
        }
        let Some(reach) = config.leaps.then(|| (config.leap_reach()[0] / config.cell_size) as i32) else { return };
        for index in Chunk::index(stand.column - reach)..=Chunk::index(stand.column + reach) {
            for landing in self.chunk(index).landings(stand).collect::<SmallVec<[Stand; 4]>>() {
                let (there, next) = (side.point(landing), self.node(landing));
                if self.scene.tariff.is_none_or(|tariff| tariff.is_open(there)) {
                    self.offer([node, next], (self.scene.profile.leap_cost([here, there]), Via::Leap), aim);
                }
            }
        }
    }

    fn leave_stop(&mut self, node: u32, links: Option<LinkGraph>, aim: Aim) {
        let Stop { waypoint, anchors, .. } = self.scratch.stops[node as usize];
        for stand in anchors.into_iter().flatten() {
            let next = self.node(stand);
            self.offer_step([node, next], aim);
            // With no stand between two stops, the way is straight.
            for other in self.stops_beside(stand) {
                if self.scratch.stops[other as usize].anchors == anchors {
                    self.offer_step([node, other], aim);
                }
            }
        }
        let Some((links, slot)) = links.zip(waypoint) else { return };
        let mut ways: SmallVec<[_; 4]> = links.open_links(slot, Direction::Forward).collect();
        ways.sort_unstable_by_key(|(way, _)| links.link_order(Some(way.link)));
        for (way, cost) in ways {
            if let Some(&other) = self.scratch.of_waypoints.get(way.other) {
                self.offer([node, other], (cost, Via::Link(way.link)), aim);
            }
        }
    }

    fn offer_step(&mut self, nodes: [u32; 2], aim: Aim) {
        if !self.scratch.tree.is_closed(nodes[1]) {
            self.offer(nodes, (self.step_cost(nodes.map(|node| self.point(node))), Via::Step), aim);
        }
    }

    fn offer(&mut self, [from, to]: [u32; 2], (cost, via): (f64, Via), aim: Aim) {
        let (point, tree) = (self.point(to), &mut self.scratch.tree);
        let label = tree.label(from).extended(from, units(cost), via);
        if cost < f64::INFINITY && !tree.is_closed(to) && tree.compare(to, &label).is_lt() {
            tree.open(to, label, aim.map_or(0, |(goal, rate)| units_below(rate * point.distance(goal))));
        }
    }

    fn stops_beside(&self, stand: Stand) -> SmallVec<[u32; 2]> {
        self.scratch.stops_beside.get(&stand).cloned().unwrap_or_default()
    }

    fn node(&mut self, stand: Stand) -> u32 {
        let Scratch { stops, stands, nodes, .. } = self.scratch;
        *nodes.entry(stand).or_insert_with(|| {
            stands.push(stand);
            (stops.len() + stands.len() - 1) as u32
        })
    }

    fn stand(&self, node: u32) -> Option<Stand> {
        (node as usize).checked_sub(self.scratch.stops.len()).map(|index| self.scratch.stands[index])
    }

    fn point(&self, node: u32) -> DVec3 {
        self.stand(node).map_or_else(|| self.scratch.stops[node as usize].at, |stand| self.side.point(stand))
    }

    /// The cost of the cheapest route. Appends the points between its ends.
    pub(super) fn route(&mut self, from: DVec3, to: DVec3, bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        self.scratch.landings.clear();
        self.set_stops([(from, None), (to, None)]);
        (self.scratch.stops[1].anchors != [None; 2]).then_some(()).ok_or(NoRoute::Unreachable)?;
        self.search(0..1, (None, Some((to, self.scene.least_factor()))), |_, node, _| node == 1)?;
        let (mut node, mut own) =
            (self.scratch.tree.is_closed(1).then_some(1).ok_or(NoRoute::Unreachable)?, Vec::new());
        let (bends, mut walks, mut cost) = (bends.unwrap_or(&mut own), vec![Vec::new()], 0.0);
        while node != NONE {
            let (label, point) = (self.scratch.tree.label(node), self.point(node));
            walks.last_mut().into_iter().for_each(|walk| walk.push(point));
            walks.extend((label.edge == Via::Leap).then(Vec::new));
            node = label.parent;
        }
        let mut takeoff = None;
        for mut walk in walks.into_iter().rev() {
            walk.reverse();
            walk.dedup();
            section::simplify(&mut walk, 0.5 * self.config().cell_size);
            cost += walk
                .windows(2)
                .map(|leg| {
                    self.scene.tariff.map_or(leg[0].distance(leg[1]), |tariff| tariff.stated_cost([leg[0], leg[1]]))
                })
                .sum::<f64>();
            if let Some(takeoff) = takeoff {
                cost += self.scene.profile.leap_cost([takeoff, walk[0]]);
                self.scratch.landings.push(bends.len());
            }
            bends.extend(&walk[usize::from(takeoff.is_none())..]);
            takeoff = walk.last().copied();
        }
        // The goal is left out, unless a leap leads right to it.
        if bends.last() == Some(&to) && self.scratch.landings.last() != Some(&(bends.len() - 1)) {
            bends.pop();
        }
        Ok(cost)
    }

    pub(super) fn nearest_reached(&mut self, sources: &[DVec3], goal: DVec3) -> NearestReachable {
        let mut point = None::<DVec3>;
        self.set_stops(sources.iter().map(|&source| (source, None)));
        let result = self.search(0..sources.len() as u32, (None, None), |surface, node, _| {
            if let Some(here) = surface.stand(node).map(|stand| surface.side.point(stand)) {
                point = point.filter(|best| best.distance(goal) <= here.distance(goal)).or(Some(here));
            }
            false
        });
        NearestReachable { point, is_limit_reached: result.is_err() }
    }

    /// Each stretch of ground within a cost, from left to right and back.
    pub(super) fn stretches(&mut self, start: DVec3, max_cost: f64) -> SearchResult<Vec<Vec<DVec3>>> {
        let (mut reached, mut rings) = (std::collections::BTreeSet::new(), Vec::new());
        self.set_stops([(start, None)]);
        self.search(0..1, (None, None), |surface, node, cost| {
            reached.extend(surface.stand(node).filter(|_| cost <= max_cost));
            cost > max_cost
        })?;
        while let Some(mut stand) = reached.pop_first() {
            let mut ring = vec![self.side.point(stand)];
            while let Some(next) = self.steps(stand)[1].filter(|next| reached.remove(next)) {
                ring.push(self.side.point(next));
                stand = next;
            }
            section::simplify(&mut ring, 0.5 * self.config().cell_size);
            rings.push(ring.iter().chain(ring.iter().skip(1).rev().skip(1)).copied().collect());
        }
        Ok(rings)
    }
}
