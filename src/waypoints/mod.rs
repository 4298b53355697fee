//! Routes from waypoint to waypoint, by sight and by authored links: shortest and greedy. Nothing here knows a shape.

mod all_pairs;
mod cache;
mod graph;
mod graph_search;
mod greedy;
mod reachability;
mod shortest;
mod table_lookup;
mod visibility;

pub use cache::GraphCache;
use glam::DVec3;
pub use graph::{Graph, Node};
pub use reachability::{costs_within, is_isolated, reachable};

use crate::api::profile::Strategy;
use crate::links::Hop;
use crate::search::{NoRoute, SearchResult};

/// How an agent gets from one node to the next with no link. Every answer must be a function of the obstacles as they
/// are now: never of earlier edits, of slots, or of what is cached.
pub trait Sight {
    /// Whether the agent can go straight between two points. It is symmetric, and false if either is not free.
    fn line_of_sight(&mut self, a: DVec3, b: DVec3) -> bool;

    /// Whether a [`leg`](Self::leg) can cost other than the straight line.
    fn legs_bend(&self) -> bool {
        false
    }

    /// No metre of a leg costs less.
    fn least_factor(&self) -> f64 {
        1.0
    }

    /// The cost of the leg between two points, which outside areas is its length. Appends the points between them.
    fn leg(&mut self, from: DVec3, to: DVec3, _bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        self.line_of_sight(from, to).then(|| from.distance(to)).ok_or(NoRoute::Unreachable)
    }
}

/// One thread's working memory. Once it has grown, a query allocates nothing.
#[derive(Default)]
pub struct GraphScratch {
    main: graph_search::Scratch,
    flood: graph_search::Scratch,
    greedy: greedy::Scratch,
    lookup: table_lookup::Scratch,
    /// The nodes of the last route, after its start.
    pub hops: Vec<Hop>,
}

/// Fills `scratch.hops`.
pub fn find(graph: &mut Graph, scratch: &mut GraphScratch, [start, goal]: [Node; 2]) -> SearchResult<()> {
    scratch.hops.clear();
    let is_greedy = graph.links.profile.strategy == Strategy::Greedy;
    match if is_greedy { greedy::find } else { shortest::find }(graph, scratch, start, goal) {
        true => Ok(()),
        false if graph.has_hit_limit => Err(NoRoute::LimitReached),
        false => Err(NoRoute::Unreachable),
    }
}

/// Builds now what queries would otherwise build bit by bit.
pub fn prepare(graph: &mut Graph, scratch: &mut GraphScratch) {
    graph.prepare();
    table_lookup::prepare(graph, scratch);
}
