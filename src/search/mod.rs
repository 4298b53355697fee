//! The parts that every best-first search here is made of. They know nothing of what their nodes stand for.

pub mod cost;
pub mod landmarks;
mod open_list;
mod tree;
mod visited;

use glam::DVec3;
pub use open_list::{NodePool, OpenList};
pub use tree::{Label, SearchTree};
pub use visited::Visited;

/// Why a search ended without a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoRoute {
    /// It has shown that there is none.
    Unreachable,
    /// It stopped at its limit of work, and has shown nothing.
    LimitReached,
}

pub type SearchResult<T> = Result<T, NoRoute>;

/// The place nearest a goal that is out of reach.
#[derive(Clone, Copy, Default)]
pub struct NearestReachable {
    pub point: Option<DVec3>,
    /// The search stopped at its limit of work. The point can be reached, but a nearer one may be too.
    pub is_limit_reached: bool,
}
