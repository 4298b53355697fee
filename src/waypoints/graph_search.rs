//! Best-first search over the graph: A*, Dijkstra or a plain flood.
//!
//! Among waypoints that all may see each other, it is A* with partial expansion (Yoshizumi and others, 2000). A node is
//! expanded in bands: first the links that promise a route little dearer than its own estimate, and the others only
//! if the search gets that far. Most are never cast.

use std::cmp::Ordering;
use std::num::NonZeroU32;

use glam::DVec3;

use super::visibility::{Estimates, Row, Scan, ScanTable};
use super::{Graph, Node};
use crate::base::geometry::position_epsilon;
use crate::links::Direction;
use crate::search::cost::{metres, units, units_below};
use crate::search::landmarks::{LandmarkTable, TargetRange};
use crate::search::{Label, SearchTree};

/// Its edge is the slot of an authored link, or `None` for sight.
pub type NodeLabel = Label<Option<LinkSlot>>;

/// A slot plus one, so that a label takes 24 bytes.
#[derive(Clone, Copy)]
pub struct LinkSlot(NonZeroU32);

impl LinkSlot {
    pub fn get(self) -> u32 {
        self.0.get() - 1
    }
}

/// Marks a queue entry that stands for a closed node's next band.
const NEXT_BAND: u32 = 1 << 31;
/// A band is this fraction of the straight-line estimate wide, plus a fraction of the detour that the search
/// has come to.
const BAND_OF_DISTANCE: f32 = 0.03;
const BAND_OF_DETOUR: f32 = 0.5;
/// The relative error allowed for in the f32 estimates of a scan.
const SCAN_ERROR: f64 = 4e-6;

#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    /// The cheapest way between the root and this node.
    Cheapest(Node),
    /// The cheapest way to every node that costs no more than this.
    Within(f64),
    /// Any way to every node.
    Anywhere,
}

#[derive(Default)]
pub struct Scratch {
    pub tree: SearchTree<Option<LinkSlot>>,
    estimates: Estimates,
    /// By node, where its next band starts.
    band_starts: Vec<f32>,
    pub waypoints: Vec<(Node, u32)>,
}

pub struct GraphSearch<'s, 'g> {
    pub graph: &'s mut Graph<'g>,
    scratch: &'s mut Scratch,
    direction: Direction,
    until: Until,
    target_at: DVec3,
    /// The least cost of a metre toward the target.
    rate: f64,
    landmarks: Option<(&'g LandmarkTable, TargetRange)>,
    least_sight_rate: f64,
    root_estimate: f32,
    is_scanning: bool,
    legs_bend: bool,
}

impl<'s, 'g> GraphSearch<'s, 'g> {
    pub fn new(
        graph: &'s mut Graph<'g>,
        scratch: &'s mut Scratch,
        root: Node,
        direction: Direction,
        until: Until,
    ) -> Self {
        let (target_at, rate) = match until {
            Until::Cheapest(target) => (graph.position(target), graph.least_rate()),
            _ => (DVec3::ZERO, 0.0),
        };
        let landmarks = match (until, graph.landmarks().and_then(|landmarks| landmarks.table())) {
            (Until::Cheapest(target), Some(table)) => Some((table, table.range([(target, 0)].into_iter()))),
            _ => None,
        };
        scratch.tree.begin(graph.waypoint_count() as usize + 2);
        scratch.estimates.clear();
        let least_sight_rate = if direction == Direction::Forward { graph.least_sight_rate() } else { 0.0 };
        let mut search = Self {
            legs_bend: graph.sight.legs_bend(),
            graph,
            scratch,
            direction,
            until,
            target_at,
            rate,
            landmarks,
            least_sight_rate,
            root_estimate: 0.0,
            is_scanning: false,
        };
        let heuristic = search.heuristic(root);
        search.root_estimate = metres(heuristic) as f32;
        search.scratch.tree.open(root, Label::default(), heuristic);
        search
    }

    /// Closes one more node, whose label is then final. `None` when all that can be reached are closed.
    pub fn next(&mut self) -> Option<(Node, NodeLabel)> {
        loop {
            let (entry, _) = self.scratch.tree.pop()?;
            if entry & NEXT_BAND != 0 {
                let node = entry & !NEXT_BAND;
                self.scan_band(node, self.scratch.band_starts[node as usize], self.scratch.band_starts[node as usize]);
            } else if self.scratch.tree.close(entry) {
                self.scratch.estimates.set_cost_to_beat(entry, f32::NEG_INFINITY);
                if self.until != Until::Cheapest(entry) {
                    self.expand(entry);
                }
                return Some((entry, self.scratch.tree.label(entry)));
            }
        }
    }

    fn expand(&mut self, node: Node) {
        let label = self.scratch.tree.label(node);
        for (link, cost) in self.graph.links.open_links(node, self.direction) {
            self.offer(link.other, label.extended(node, units(cost), NonZeroU32::new(link.link + 1).map(LinkSlot)));
        }
        let Some(visibility) = self.graph.visibility() else { return };
        if let Until::Cheapest(target) = self.until
            && !self.graph.is_waypoint(target)
            && let Some(length) = self.try_sight(node, target, None)
            && self.graph.factor(node) * length <= self.rate * self.graph.position(node).distance(self.target_at)
        {
            // Nothing beats a straight line at the least rate.
            return;
        }
        if let Some(table) = visibility.table() {
            self.begin_scanning(table);
            let estimate = metres(label.cost + self.heuristic(node));
            self.scan_band(node, f32::NEG_INFINITY, estimate as f32);
        } else {
            let row = self.graph.row(node);
            self.graph.waypoints_near(node, row, &mut self.scratch.waypoints);
            self.try_waypoints(node, row);
        }
    }

    fn begin_scanning(&mut self, table: &ScanTable) {
        if !std::mem::replace(&mut self.is_scanning, true) {
            table.begin(&mut self.scratch.estimates, self.target_at.as_vec3(), self.rate as f32);
            let node_count = self.graph.waypoint_count() as usize + 2;
            self.scratch.band_starts.resize(self.scratch.band_starts.len().max(node_count), 0.0);
        }
    }

    /// Tries the waypoints whose estimates run from `start` to a band's width above `estimate`.
    fn scan_band(&mut self, node: Node, start: f32, estimate: f32) {
        let Some(table) = self.graph.visibility().and_then(|visibility| visibility.table()) else { return };
        let (origin, cost) = (self.graph.position(node), metres(self.scratch.tree.label(node).cost));
        let rate = if self.direction == Direction::Backward {
            self.graph.factor(node) * self.graph.least_factor
        } else {
            self.least_sight_rate
        };
        let end = match self.until {
            Until::Cheapest(_) => {
                let width = BAND_OF_DISTANCE * self.root_estimate + BAND_OF_DETOUR * (estimate - self.root_estimate);
                estimate + width.max(0.01)
            }
            Until::Within(most) => (most * (1.0 + SCAN_ERROR) + 1e-3) as f32,
            Until::Anywhere => f32::INFINITY,
        };
        let scan = Scan {
            origin: origin.as_vec3(),
            cost_so_far: (cost * (1.0 - SCAN_ERROR) - rate * position_epsilon(origin)) as f32,
            cost_per_metre: (rate * (1.0 - SCAN_ERROR)) as f32,
            max_length: (self.graph.max_link * (1.0 + SCAN_ERROR) + position_epsilon(origin)) as f32,
            band: (start, end),
        };
        let row = self.graph.row(node);
        let next = table.scan(&scan, row, &self.scratch.estimates, |slot| self.scratch.waypoints.push((slot, slot)));
        self.try_waypoints(node, row);
        if next < f32::INFINITY && matches!(self.until, Until::Cheapest(_)) {
            self.scratch.band_starts[node as usize] = next;
            let least = f64::from(next) * (1.0 - SCAN_ERROR) - self.rate * position_epsilon(self.target_at) - 1e-6;
            self.scratch.tree.queue(units_below(least), 0, node | NEXT_BAND);
        }
    }

    fn try_waypoints(&mut self, node: Node, row: Option<&Row>) {
        while let Some((other, place)) = self.scratch.waypoints.pop() {
            self.try_sight(node, other, row.map(|row| (row, place)));
        }
    }

    /// Casts only if the link could improve `other`. Returns its length if it is there.
    fn try_sight(&mut self, node: Node, other: Node, memory: Option<(&Row, u32)>) -> Option<f64> {
        let ends = [self.graph.position(node), self.graph.position(other)];
        let straight = ends[0].distance(ends[1]);
        let label = self.by_sight(node, other, straight * self.graph.least_factor);
        if straight > self.graph.max_link || self.judge(other, &label).is_gt() {
            return None;
        }
        let (from, to) = if self.direction == Direction::Forward { (node, other) } else { (other, node) };
        let length = match memory {
            Some((row, place)) if !row.get_or_cast(place, || self.graph.leg(from, to)) => return None,
            _ if self.legs_bend => self.graph.leg(from, to).ok()?,
            Some(_) => straight,
            None => self.graph.sight.line_of_sight(ends[0], ends[1]).then_some(straight)?,
        };
        self.offer(
            other,
            if length == straight * self.graph.least_factor { label } else { self.by_sight(node, other, length) },
        );
        Some(length)
    }

    #[inline]
    fn by_sight(&self, node: Node, other: Node, length: f64) -> NodeLabel {
        let entered = if self.direction == Direction::Forward { other } else { node };
        self.scratch.tree.label(node).extended(node, units(length * self.graph.factor(entered)), None)
    }

    #[inline]
    fn judge(&self, node: Node, label: &NodeLabel) -> Ordering {
        match self.until {
            Until::Anywhere if self.scratch.tree.is_reached(node) => Ordering::Greater,
            // Each hop was rounded up, by less than a unit.
            Until::Within(most) if metres(label.cost.saturating_sub(label.hops.into())) > most => Ordering::Greater,
            _ if self.scratch.tree.is_closed(node) => Ordering::Greater,
            _ => self.scratch.tree.compare(node, label),
        }
    }

    #[inline]
    fn offer(&mut self, node: Node, label: NodeLabel) {
        match self.judge(node, &label) {
            Ordering::Less => {
                let heuristic = self.heuristic(node);
                self.scratch.tree.open(node, label, heuristic);
                self.graph.links.network.links.prefetch(node, self.direction);
                if self.is_scanning {
                    let to_beat = if self.until == Until::Anywhere { f64::NEG_INFINITY } else { metres(label.cost) };
                    self.scratch.estimates.set_cost_to_beat(node, (to_beat * (1.0 + SCAN_ERROR)) as f32);
                }
            }
            Ordering::Equal if self.wins_tie(node, &label) => self.scratch.tree.relabel(node, label),
            _ => {}
        }
    }

    /// The earlier parent wins. From one parent, sight comes first, then authored links as they were registered.
    #[cold]
    fn wins_tie(&mut self, node: Node, label: &NodeLabel) -> bool {
        let (old, order) =
            (self.scratch.tree.label(node), |link| self.graph.links.link_order(Option::map(link, LinkSlot::get)));
        self.graph.order(label.parent, old.parent).then(order(label.edge).cmp(&order(old.edge))).is_lt()
    }

    #[inline(always)]
    fn heuristic(&mut self, node: Node) -> u64 {
        let straight = units_below(self.graph.position(node).distance(self.target_at) * self.rate);
        self.landmarks.as_ref().map_or(straight, |(table, range)| table.bound(node, range).max(straight))
    }
}
