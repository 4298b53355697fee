//! The straight-line heuristic in a world with shortcuts: links and priced lines of sight that cost less than their
//! length.
//!
//! It is the cost of the cheapest route if there were no obstacles, by Dijkstra's search over the shortcuts alone. So a
//! teleport lowers it only round its exit, and only for a start from which it is the cheaper way there.

use glam::DVec2;

use super::graph::RouteGraph;
use crate::links::Direction;
use crate::search::cost::{units, units_below};

/// Past this many useful shortcuts, the rest are bounded together.
const MAX_EXITS: usize = 32;

pub struct Shortcuts {
    pub list: Vec<Shortcut>,
    /// Nothing costs less than this for each metre.
    least_rate: f64,
}

pub struct Shortcut {
    pub entry: DVec2,
    pub exit: DVec2,
    pub cost: u64,
    /// The cost of each metre on the way to the entry.
    pub approach_rate: f64,
}

impl Shortcuts {
    pub fn new(graph: &RouteGraph) -> Self {
        let (mut list, mut least_rate) = (Vec::new(), 1.0_f64);
        for corner in graph.waypoints.corners() {
            let (entry, factor) = (graph.mesh.corner(corner).at, graph.factor(corner));
            if factor < 1.0 {
                list.push(Shortcut { entry, exit: entry, cost: 0, approach_rate: factor });
                least_rate = least_rate.min(factor);
            }
            for (other, _, cost) in graph.open_links(corner, Direction::Forward) {
                let exit = graph.mesh.corner(other).at;
                if cost < entry.distance(exit) {
                    list.push(Shortcut { entry, exit, cost: units(cost), approach_rate: 1.0 });
                    least_rate = least_rate.min(cost / entry.distance(exit));
                }
            }
        }
        Self { list, least_rate }
    }
}

/// A consistent bound on the cost from one start to any point.
#[derive(Clone, Default)]
pub struct OpenSpaceBound {
    start: DVec2,
    /// The exits that are cheaper to reach by their shortcut, with that cost, the cheapest first.
    exits: Vec<(DVec2, u64)>,
    /// When there were too many: the least cost of any other exit, and the least cost of a metre.
    overflow: Option<(u64, f64)>,
}

impl OpenSpaceBound {
    /// `costs` is working memory: for each shortcut, the cost to its exit by it, and by the others.
    #[inline]
    pub fn reset(&mut self, start: DVec2, shortcuts: &Shortcuts, costs: &mut Vec<[u64; 2]>) {
        (self.start, self.overflow) = (start, None);
        self.exits.clear();
        costs.clear();
        costs.resize(shortcuts.list.len(), [u64::MAX; 2]);
        let mut last = (start, 0_u64);
        loop {
            let mut next = (DVec2::ZERO, u64::MAX);
            for (shortcut, [by_it, by_others]) in shortcuts.list.iter().zip(&mut *costs) {
                let approach = units_below(last.0.distance(shortcut.entry) * shortcut.approach_rate);
                *by_it = (*by_it).min(last.1.saturating_add(approach + shortcut.cost));
                *by_others = (*by_others).min(last.1 + units_below(last.0.distance(shortcut.exit)));
                if *by_it < next.1.min(*by_others) {
                    next = (shortcut.exit, *by_it);
                }
            }
            if next.1 == u64::MAX {
                return;
            } else if self.exits.len() == MAX_EXITS {
                self.overflow = Some((next.1, shortcuts.least_rate));
                return;
            }
            self.exits.push(next);
            last = next;
        }
    }

    /// The greater of the bound and `floor`, which saves work when `floor` is high.
    #[inline]
    pub fn at_least(&self, floor: u64, point: DVec2) -> u64 {
        let distance = point.distance(self.start);
        let mut bound = units_below(distance);
        for &(exit, cost) in &self.exits {
            if bound <= floor.max(cost) {
                break;
            }
            bound = bound.min(cost + units_below(exit.distance(point)));
        }
        self.overflow.map_or(bound, |(cost, rate)| bound.min(cost).max(units_below(distance * rate))).max(floor)
    }

    /// Whether a shortcut may beat the straight line to a point.
    #[inline]
    pub fn is_lowered_at(&self, point: DVec2) -> bool {
        !self.exits.is_empty() && self.at_least(0, point) < units_below(point.distance(self.start))
    }
}
