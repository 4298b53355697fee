//! Best-first search from a goal over tangent links, turning only where the route stays taut.
//!
//! Every route comes from this one search, run with an estimate toward a start or without one for a whole field. A
//! consistent estimate changes only the order in which corners are closed, so all agree on every label.

use std::cmp::Ordering;

use glam::DVec2;

use super::tangents::{RowScratch, Tangents};
use crate::geometry::flat;
use crate::plane::mesh::{Cone, HALF_TURN, Mesh, Spot, Vertex, angle};
use crate::search::frontier::{Frontier, Label, NONE, units};

/// A corner that a point sees on a tangent.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub corner: u32,
    /// From the point toward the corner.
    pub angle: u32,
    pub cost: u64,
}

#[inline]
pub fn sight_corners(mesh: &Mesh, spot: &Spot, cones: &mut Vec<Cone>, mut visit: impl FnMut(Sighting)) {
    mesh.sweep_from_spot(spot, cones, &mut |vertex: &Vertex| {
        if vertex.corner != NONE {
            let along = vertex.at - spot.at;
            let angle = angle(along);
            if mesh.corner(vertex.corner).is_tangent(angle) {
                visit(Sighting { corner: vertex.corner, angle, cost: units(along.length()) });
            }
        }
    });
}

/// The best first corner so far of a route from a start.
#[derive(Clone, Copy)]
pub struct FirstHop {
    pub corner: u32,
    pub cost: u64,
    hops: u32,
}

impl FirstHop {
    pub const NO_ROUTE: Self = Self { corner: NONE, cost: u64::MAX, hops: 0 };

    /// `label` is the sighted corner's.
    #[inline]
    pub fn consider(&mut self, mesh: &Mesh, sighting: &Sighting, label: &Label) {
        let cost = label.cost + sighting.cost;
        if cost <= self.cost && mesh.corner(sighting.corner).is_taut(label.via, sighting.angle ^ HALF_TURN) {
            let order = (cost, label.hops)
                .cmp(&(self.cost, self.hops))
                .then_with(|| corner_order(mesh, sighting.corner, self.corner));
            if order.is_lt() {
                *self = Self { corner: sighting.corner, cost, hops: label.hops };
            }
        }
    }
}

/// A label's parent is the next corner toward the goal, or `NONE` for the goal. Its `via` is the angle from there.
pub struct TautSearch<'a, Estimate> {
    mesh: &'a Mesh,
    tangents: &'a Tangents,
    pub frontier: &'a mut Frontier,
    rows: &'a mut RowScratch,
    estimate: Estimate,
}

impl<'a, Estimate: Fn(u32, DVec2) -> u64> TautSearch<'a, Estimate> {
    #[inline]
    pub fn new(
        mesh: &'a Mesh,
        tangents: &'a Tangents,
        frontier: &'a mut Frontier,
        rows: &'a mut RowScratch,
        goal: &Spot,
        estimate: Estimate,
    ) -> Self {
        frontier.begin(mesh.corner_slots());
        sight_corners(mesh, goal, &mut rows.cones, |Sighting { corner, angle, cost }| {
            frontier.open(corner, Label::ROOT.extended(NONE, cost, angle), estimate(corner, mesh.corner(corner).at));
        });
        Self { mesh, tangents, frontier, rows, estimate }
    }

    /// Closes the next corner, unless no route through it can cost `most` or less.
    #[inline]
    pub fn close_next(&mut self, most: u64) -> Option<u32> {
        loop {
            let (corner, _) = self.frontier.pop().filter(|&(_, estimate)| estimate <= most)?;
            if self.frontier.close(corner) {
                return Some(corner);
            }
        }
    }

    #[inline]
    pub fn expand(&mut self, index: u32, most: u64) {
        let (corner, label) = (self.mesh.corner(index), *self.frontier.label(index));
        let (side, widest) = corner.onward(label.via);
        for tangent in self.tangents.row(self.mesh, index, side, self.rows) {
            if corner.offset(side, tangent.angle) > widest {
                break;
            }
            let onward = label.extended(index, tangent.cost, tangent.angle);
            match self.frontier.compare(tangent.to, &onward) {
                Ordering::Less => {
                    let remaining = (self.estimate)(tangent.to, self.mesh.corner(tangent.to).at);
                    if onward.cost + remaining <= most {
                        self.frontier.open(tangent.to, onward, remaining);
                    }
                }
                Ordering::Equal if corner_order(self.mesh, index, self.frontier.label(tangent.to).parent).is_lt() => {
                    self.frontier.relabel(tangent.to, onward);
                }
                _ => {}
            }
        }
    }
}

fn corner_order(mesh: &Mesh, a: u32, b: u32) -> Ordering {
    flat::order(mesh.corner(a).at, mesh.corner(b).at)
}
