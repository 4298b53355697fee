//! The graph that one query searches: the waypoints and the query's two ends, joined by authored links and by sight.

use std::cmp::Ordering;

use glam::DVec3;

use super::visibility::{Row, VisibilityCache};
use super::{GraphCache, Sight};
use crate::links::LinkGraph;
use crate::search::cost::units;
use crate::search::landmarks::{LandmarkGraph, Landmarks};
use crate::search::{NoRoute, SearchResult};

/// Waypoint slots come first, then the start and the goal.
pub type Node = u32;

pub struct Graph<'a> {
    pub(super) links: LinkGraph<'a>,
    pub(super) cache: &'a GraphCache,
    pub(super) sight: &'a mut dyn Sight,
    pub(super) max_link: f64,
    /// That of the sight.
    pub(super) least_factor: f64,
    /// Where the start node and the goal node are.
    end_positions: [DVec3; 2],
    /// The search for some leg stopped at its limit, so a route may have been missed.
    pub has_hit_limit: bool,
}

impl<'a> Graph<'a> {
    #[inline]
    pub fn new(links: LinkGraph<'a>, cache: &'a GraphCache, sight: &'a mut dyn Sight) -> Self {
        let (max_link, least_factor) = (links.profile.link_limit(), sight.least_factor());
        Self { links, cache, sight, max_link, least_factor, end_positions: [DVec3::ZERO; 2], has_hit_limit: false }
    }

    /// The node of the start, for `side` 0, or of the goal. It is the waypoint, if there is one.
    #[inline]
    pub fn end_node(&mut self, side: usize, waypoint: Option<u32>, at: DVec3) -> Node {
        self.end_positions[side] = at;
        waypoint.unwrap_or(self.waypoint_count() + side as u32)
    }

    #[inline]
    pub(super) fn waypoint_count(&self) -> u32 {
        self.links.waypoints.all().len() as u32
    }

    #[inline]
    pub fn is_waypoint(&self, node: Node) -> bool {
        node < self.waypoint_count()
    }

    #[inline(always)]
    pub fn position(&self, node: Node) -> DVec3 {
        match self.links.waypoints.all().get(node as usize) {
            Some(waypoint) => waypoint.at.as_dvec3(),
            None => self.end_positions[(node - self.waypoint_count()) as usize],
        }
    }

    /// On the cost of a sight link that enters the node.
    #[inline]
    pub fn factor(&self, node: Node) -> f64 {
        self.links.waypoints.all().get(node as usize).map_or(1.0, |waypoint| waypoint.factor.into())
    }

    /// The order that breaks ties: waypoints as they were registered, then the ends.
    pub(super) fn order(&self, a: Node, b: Node) -> Ordering {
        let key = |node| if self.is_waypoint(node) { self.links.network.waypoints.id(node) } else { u64::MAX };
        key(a).cmp(&key(b))
    }

    /// No sight link costs less than this a metre.
    pub(super) fn least_sight_rate(&self) -> f64 {
        let factors = self.links.profile.tag_costs.iter().filter(|_| self.links.waypoints.any_priced());
        f64::from(factors.fold(1.0_f32, |least, &factor| if factor < least { factor } else { least }))
            * self.least_factor
    }

    /// No link of any kind costs less than this a metre.
    pub(super) fn least_rate(&self) -> f64 {
        let sight = if self.links.profile.sight { self.least_sight_rate() } else { 1e6 };
        if self.links.has_open_links() { sight.min(self.cache.least_link_rate.0) } else { sight }
    }

    #[inline]
    pub(super) fn visibility(&self) -> Option<&'a VisibilityCache> {
        self.cache.visibility.as_ref()
    }

    /// Only without sight, where the authored links are all that there is.
    #[inline]
    pub(super) fn landmarks(&self) -> Option<&'a Landmarks> {
        self.cache.visibility.is_none().then_some(&self.cache.landmarks)
    }

    /// What a node remembers of its sight of waypoints.
    #[inline]
    pub(super) fn row(&self, node: Node) -> Option<&'a Row> {
        self.visibility().filter(|_| self.is_waypoint(node))?.row(node, self.links.waypoints)
    }

    /// The cost of the sight link from one node to another.
    pub(super) fn leg(&mut self, from: Node, to: Node) -> SearchResult<f64> {
        let (a, b) = (self.position(from), self.position(to));
        if !self.links.profile.sight || a.distance(b) > self.max_link {
            return Err(NoRoute::Unreachable);
        }
        self.sight.leg(a, b, None).inspect_err(|&why| self.has_hit_limit |= why == NoRoute::LimitReached)
    }

    /// Appends the usable waypoints within `max_link` of a node, itself included, each with its place in `row`.
    pub(super) fn waypoints_near(&self, node: Node, row: Option<&Row>, near: &mut Vec<(Node, u32)>) {
        let (at, waypoints, Some(visibility)) = (self.position(node), self.links.waypoints, self.visibility()) else {
            return;
        };
        if visibility.table().is_some() {
            let within =
                waypoints.usable().filter(|(_, waypoint)| waypoint.at.as_dvec3().distance(at) <= self.max_link);
            near.extend(within.map(|(slot, _)| (slot, slot)));
        } else if let Some(row) = row {
            near.extend(row.targets.iter().copied().zip(0..));
        } else {
            waypoints.each_within(at, self.max_link, |slot| near.push((slot, 0)));
        }
    }

    /// Finishes the landmarks, or casts every pair of waypoints unless most would never be asked for.
    pub(super) fn prepare(&mut self) {
        const MAX_CASTS: usize = 1 << 20;
        if let Some(landmarks) = self.landmarks() {
            return landmarks.finish(&mut self.links);
        }
        let (mut near, mut casts) = (Vec::new(), 0);
        for (node, _) in self.links.waypoints.usable() {
            let Some(row) = self.row(node).filter(|_| casts < MAX_CASTS) else { return };
            self.waypoints_near(node, Some(row), &mut near);
            casts += near.len();
            near.drain(..).for_each(|(other, place)| _ = row.get_or_cast(place, || self.leg(node, other)));
        }
    }
}

impl LandmarkGraph for LinkGraph<'_> {
    const PATIENCE: usize = 1;
    const PACE: usize = 8;

    fn node_count(&self) -> usize {
        self.waypoints.all().len()
    }

    fn nodes(&self) -> Vec<u32> {
        self.waypoints.usable().map(|(slot, _)| slot).collect()
    }

    /// As if the links made a square grid, judged from a sample.
    fn width(&self) -> f64 {
        let sample = self.waypoints.usable().step_by(self.node_count() / 256 + 1);
        let costs = sample.flat_map(|(slot, _)| self.undirected_links(slot));
        let (total, count) = costs.fold((0.0, 1.0), |(total, count), (_, cost)| (total + cost, count + 1.0));
        2.0 * total / count * (self.node_count() as f64).sqrt()
    }

    fn each_link(&mut self, node: u32, mut visit: impl FnMut(u32, u64)) {
        self.undirected_links(node).for_each(|(other, cost)| visit(other, units(cost)));
    }
}
