//! What can be reached from a node.

use super::graph_search::{GraphSearch, Scratch, Until};
use super::{Graph, GraphScratch, Node};
use crate::links::Direction;
use crate::search::cost::metres;
use crate::search::{NoRoute, SearchResult};

/// Whether the goal is sure to be out of reach, looking at no more than `effort` nodes.
pub fn is_cut_off(graph: &mut Graph, scratch: &mut Scratch, start: Node, goal: Node, effort: usize) -> bool {
    let mut search = GraphSearch::new(graph, scratch, start, Direction::Forward, Until::Anywhere);
    for _ in 0..effort {
        let Some((node, _)) = search.next() else { return true };
        if node == goal || !search.graph.is_waypoint(goal) && search.graph.leg(node, goal).is_ok() {
            break;
        }
    }
    false
}

/// Appends the waypoints that any route reaches.
pub fn reachable(graph: &mut Graph, scratch: &mut GraphScratch, start: Node, waypoints: &mut Vec<u32>) {
    let count = graph.waypoint_count();
    let mut search = GraphSearch::new(graph, &mut scratch.flood, start, Direction::Forward, Until::Anywhere);
    waypoints.extend(std::iter::from_fn(|| search.next()).map(|(node, _)| node).filter(|&node| node < count));
}

/// Visits each waypoint whose cheapest route costs at most `max_cost`, with that cost.
pub fn costs_within(
    graph: &mut Graph,
    scratch: &mut GraphScratch,
    start: Node,
    max_cost: f64,
    visit: &mut dyn FnMut(u32, f64),
) -> SearchResult<()> {
    let mut search = GraphSearch::new(graph, &mut scratch.main, start, Direction::Forward, Until::Within(max_cost));
    while let Some((node, label)) = search.next() {
        if search.graph.is_waypoint(node) {
            visit(node, metres(label.cost));
        }
    }
    if graph.has_hit_limit { Err(NoRoute::LimitReached) } else { Ok(()) }
}

/// Whether it is sure that no link leaves the node, or going backward enters it.
pub fn is_isolated(graph: &mut Graph, scratch: &mut GraphScratch, node: Node, direction: Direction) -> bool {
    if graph.links.has_link(node, direction) {
        return false;
    }
    let near = &mut scratch.flood.waypoints;
    graph.waypoints_near(node, None, near);
    !near.drain(..).any(|(other, _)| other != node && graph.leg(node, other).is_ok()) && !graph.has_hit_limit
}
