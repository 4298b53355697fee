//! Reads a route off its corners' labels, and tests it against obstacles that the search did not see.

use glam::DVec2;

use super::graph::RouteGraph;
use super::taut_search::{CornerLabel, FirstHop};
use crate::base::NONE;
use crate::base::geometry::flat::orient2d;
use crate::navmesh::{LegCheck, OverlayView};
use crate::search::cost::{metres, units};

/// A point of a route between its ends.
#[derive(Clone, Copy)]
pub enum Hop {
    /// Its index, and whether the route turns there.
    Corner(u32, bool),
    /// Its slot, and that of the link that leads to it.
    Waypoint(u32, Option<u32>),
}

#[derive(Clone, Copy)]
pub struct Totals {
    pub length: f64,
    pub cost: f64,
}

/// The obstacles that a route may have missed, since neither the mesh nor its view of the overlay has them.
pub trait UnseenObstacles {
    /// Changes whenever they do. `None` if there are none.
    fn generation(&self, view: OverlayView) -> Option<u32>;

    fn check_leg(&mut self, view: OverlayView, from: DVec2, to: DVec2) -> LegCheck;
}

/// The worst of what is in a route's way. It is tested up to the first corner that `is_checked`.
#[inline]
pub fn check(
    graph: &RouteGraph,
    [start, goal]: [DVec2; 2],
    first: FirstHop,
    (label, is_checked): (impl Fn(u32) -> CornerLabel, impl Fn(u32) -> bool),
    unseen: &mut impl UnseenObstacles,
) -> LegCheck {
    let (mut from, mut index, mut is_link, mut worst) = (start, first.corner, false, LegCheck::Clear);
    loop {
        let to = if index == NONE { goal } else { graph.mesh.corner(index).at };
        // A buried waypoint at an end of the route stands for that end, and has no leg to it.
        if !is_link && from != to {
            worst = worst.max(unseen.check_leg(graph.view, from, to));
        }
        if index == NONE || is_checked(index) {
            return worst;
        }
        let label = label(index);
        (from, index, is_link) = (to, label.parent, label.edge.link().is_some());
    }
}

/// `visit` hears the hops in order, until it returns false.
#[inline]
pub fn follow(
    graph: &RouteGraph,
    [start, goal]: [DVec2; 2],
    first: FirstHop,
    label: impl Fn(u32) -> CornerLabel,
    mut visit: impl FnMut(Hop) -> bool,
) -> Option<Totals> {
    if first.corner == NONE {
        return (first.cost < u64::MAX).then(|| Totals { length: start.distance(goal), cost: start.distance(goal) });
    }
    let (mut before, mut index, mut link, mut is_wanted) = (start, first.corner, None, true);
    let (mut length, mut is_measured) = (0, false);
    while index != NONE && (is_wanted || !is_measured) {
        let (corner, label) = (graph.mesh.corner(index), label(index));
        if !is_measured {
            is_measured = !label.edge.has_toll;
            length += units(before.distance(corner.at)) + if is_measured { label.cost } else { 0 };
        }
        if is_wanted {
            let after = if label.parent == NONE { goal } else { graph.mesh.corner(label.parent).at };
            is_wanted = match corner.waypoint() {
                Some(slot) => visit(Hop::Waypoint(slot, link)),
                None => visit(Hop::Corner(index, !label.edge.is_plain() || orient2d(before, corner.at, after) != 0.0)),
            };
        }
        (before, index, link) = (corner.at, label.parent, label.edge.link());
    }
    Some(Totals { length: metres(length), cost: metres(first.cost) })
}
