//! The shortest route in plan over the cells: A* over beams of straight lines, which turn only at corners.
//!
//! The method is that of Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh" (2017). Because
//! the route is the shortest, its rest is the route from any point on it, so an agent never changes its mind.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::anchor::Spot;
use super::atlas::Atlas;
use super::drape::Trail;
use super::flood::{Flood, known_to_join};
use super::guide::Guide;
use super::survey::Survey;
use super::tile::{Vertex, WALL, edge, edges};

const NONE: u32 = u32::MAX;
/// A search that gets this far first makes sure that there is a route, which costs far less than finding none.
const BEAMS_BEFORE_FLOOD: usize = 1024;
/// A search that gets this far starts again with a guide, and its route may not be the shortest.
const MOST_EXACT_BEAMS: usize = 1 << 18;
/// In lattice steps: longer than any route that the guide knows.
const OUT_OF_THE_WAY: f64 = 1e8;
const MOST_BEAMS: usize = 1 << 21;

/// The start, or a corner that a route turns at.
#[derive(Clone, Copy)]
struct Root {
    at: DVec2,
    cost: f64,
    height: f32,
    parent: u32,
    /// A shorter way here has been found since.
    is_beaten: bool,
}

/// The directions between two from a root. A side that is zero is open.
#[derive(Clone, Copy, Default)]
struct Cone {
    right: DVec2,
    left: DVec2,
}

/// The lines from a root that enter a cell through one edge.
#[derive(Clone, Copy)]
struct Beam {
    cone: Cone,
    root: u32,
    cell: u32,
    parent: u32,
    /// In the ring of the parent's cell.
    edge: u32,
    /// Whether its right side and its left side graze a corner at an end of that edge.
    grazes: [bool; 2],
}

#[derive(Default)]
pub struct Beams {
    roots: Vec<Root>,
    /// By the bits of a corner's place, the best root there.
    best_roots: FxHashMap<[u64; 3], u32>,
    beams: Vec<Beam>,
    /// The bits of an estimate, then a beam. The least may be held back, which spares the heap most of its work.
    queue: BinaryHeap<Reverse<u64>>,
    held: Option<u64>,
    goal: DVec2,
    goal_cell: u32,
    guide: Guide,
    is_guided: bool,
}

impl Beams {
    /// Notes the route in `trail`, if there is one.
    pub fn search(&mut self, survey: &mut Survey, flood: &mut Flood, ends: [Spot; 2], trail: &mut Trail) -> bool {
        if known_to_join(survey.atlas(), ends) == Some(false) {
            return false;
        }
        self.is_guided = false;
        self.begin(ends);
        let mut arrival = self.advance(survey, BEAMS_BEFORE_FLOOD);
        if arrival.is_none() && self.is_under_way() && flood.joins(survey, ends) {
            arrival = self.advance(survey, MOST_EXACT_BEAMS);
            if arrival.is_none() && self.is_under_way() {
                self.guide.spread(survey, ends);
                self.is_guided = true;
                self.begin(ends);
                arrival = self.advance(survey, MOST_BEAMS);
            }
        }
        arrival.inspect(|&(beam, root)| self.retrace(survey.atlas(), beam, root, trail)).is_some()
    }

    fn is_under_way(&self) -> bool {
        self.held.is_some() || !self.queue.is_empty()
    }

    /// Goes on until it has sent `most` beams. Returns the beam and the root that see the goal.
    fn advance(&mut self, survey: &mut Survey, most: usize) -> Option<(u32, u32)> {
        while self.beams.len() < most {
            let index = self.pop()?;
            let Beam { root, cell, .. } = self.beams[index as usize];
            if !self.roots[root as usize].is_beaten {
                survey.open(cell);
                if let Some(root) = self.expand(survey.atlas(), index) {
                    return Some((index, root));
                }
            }
        }
        None
    }

    /// The length of a route through a cell, given the length from the start by way of it to any place.
    #[inline]
    fn estimate(&self, cell: u32, length_to: impl Fn(DVec2) -> f64) -> f64 {
        if !self.is_guided {
            return length_to(self.goal);
        }
        self.guide.sign(cell).map_or(OUT_OF_THE_WAY + length_to(self.goal), |sign| length_to(sign.at) + sign.distance)
    }

    fn begin(&mut self, [start, goal]: [Spot; 2]) {
        // Clearing a table takes time by its capacity, which one long search may have made large.
        if self.best_roots.capacity() > 64 * self.roots.len() + 1024 {
            self.roots.iter().for_each(|root| _ = self.best_roots.remove(&key(root.at, root.height)));
        } else {
            self.best_roots.clear();
        }
        self.roots.clear();
        self.beams.clear();
        self.queue.clear();
        (self.held, self.goal, self.goal_cell) = (None, goal.at, goal.cell);
        self.roots.push(Root { at: start.at, cost: 0.0, height: 0.0, parent: NONE, is_beaten: false });
        self.push(
            Beam { cone: Cone::default(), root: 0, cell: start.cell, parent: NONE, edge: 0, grazes: [false; 2] },
            0.0,
        );
    }

    #[inline]
    fn push(&mut self, beam: Beam, estimate: f64) {
        let entry = u64::from((estimate as f32).to_bits()) << 32 | u64::from(!(self.beams.len() as u32));
        self.beams.push(beam);
        if let Some(held) = self.held.replace(self.held.map_or(entry, |held| held.min(entry))) {
            self.queue.push(Reverse(held.max(entry)));
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        let entry = match self.held.take() {
            Some(held) => match self.queue.peek_mut() {
                Some(mut top) if top.0 < held => std::mem::replace(&mut top.0, held),
                _ => held,
            },
            None => self.queue.pop()?.0,
        };
        Some(!(entry as u32))
    }

    /// Returns the root that sees the goal, if the beam has arrived.
    fn expand(&mut self, atlas: &Atlas, index: u32) -> Option<u32> {
        let beam = self.beams[index as usize];
        let (ring, origin) = (&*atlas.cell(beam.cell).ring, self.roots[beam.root as usize].at);
        let came_from = self.beams.get(beam.parent as usize).map_or(WALL, |parent| parent.cell);
        let has_arrived = |cone: Cone, origin, goal| beam.cell == self.goal_cell && cone.contains(goal - origin);
        if has_arrived(beam.cone, origin, self.goal) {
            return Some(beam.root);
        }
        self.shine(ring, index, came_from, beam.root, beam.cone);
        for side in (0..2).filter(|&side| beam.grazes[side]) {
            let ends = edge(&atlas.cell(came_from).ring, beam.edge as usize);
            let corner = if side == 0 { ends.0 } else { ends.1 };
            let ray = corner.at - origin;
            let lit =
                if side == 0 { Cone { right: ray, ..Cone::default() } } else { Cone { left: ray, ..Cone::default() } };
            if ring.iter().any(|vertex| !lit.contains(vertex.at - corner.at))
                && let Some(root) = self.turn(beam.root, corner)
            {
                let shadow = Cone { right: lit.left, left: lit.right };
                if beam.cell == self.goal_cell && shadow.contains(self.goal - corner.at) {
                    return Some(root);
                }
                self.shine(ring, index, came_from, root, shadow);
            }
        }
        None
    }

    /// Sends a cone on through each edge of a cell that it meets.
    #[inline]
    fn shine(&mut self, ring: &[Vertex], parent: u32, came_from: u32, root: u32, cone: Cone) {
        let Root { at: origin, cost, .. } = self.roots[root as usize];
        for (edge, (a, b)) in (0..).zip(edges(ring)) {
            if a.across == WALL || a.across == came_from || a.leads_nowhere && a.across != self.goal_cell {
                continue;
            }
            let (to_a, to_b) = (a.at - origin, b.at - origin);
            let beam = Beam { cone: Cone::default(), root, cell: a.across, parent, edge, grazes: [false; 2] };
            let facing = to_a.perp_dot(to_b);
            if facing == 0.0 && cone.contains(to_a) && cone.contains(to_b) {
                self.pass_edge_on(beam, if to_a.length_squared() < to_b.length_squared() { a } else { b });
            }
            let (right_a, right_b) = (cone.right.perp_dot(to_a), cone.right.perp_dot(to_b));
            let (left_a, left_b) = (to_a.perp_dot(cone.left), to_b.perp_dot(cone.left));
            if facing <= 0.0 || right_b <= 0.0 && cone.right != DVec2::ZERO || left_a <= 0.0 && cone.left != DVec2::ZERO
            {
                continue;
            }
            let (sees_a, sees_b) = (right_a >= 0.0, left_b >= 0.0);
            let cone =
                Cone { right: if sees_a { to_a } else { cone.right }, left: if sees_b { to_b } else { cone.left } };
            let estimate = self.estimate(a.across, |to| cost + cone.least_way([to_a, to_b], to - origin));
            self.push(Beam { cone, grazes: [sees_a && a.is_corner, sees_b && b.is_corner], ..beam }, estimate);
        }
    }

    /// An edge in line with the root is crossed by turning at its nearer end.
    fn pass_edge_on(&mut self, beam: Beam, nearer: &Vertex) {
        let is_root = nearer.at == self.roots[beam.root as usize].at;
        let root =
            if is_root { Some(beam.root) } else { nearer.is_corner.then(|| self.turn(beam.root, nearer)).flatten() };
        if let Some(root) = root {
            let estimate = self.estimate(beam.cell, |to| self.roots[root as usize].cost + nearer.at.distance(to));
            self.push(Beam { root, ..beam }, estimate);
        }
    }

    /// A new root, unless the corner has been reached by a way as short.
    fn turn(&mut self, parent: u32, corner: &Vertex) -> Option<u32> {
        let (from, root) = (self.roots[parent as usize], self.roots.len() as u32);
        let cost = from.cost + from.at.distance(corner.at);
        match self.best_roots.entry(key(corner.at, corner.height)) {
            Entry::Occupied(best) if self.roots[*best.get() as usize].cost <= cost + 1e-6 => return None,
            Entry::Occupied(mut best) => self.roots[best.insert(root) as usize].is_beaten = true,
            Entry::Vacant(place) => _ = place.insert(root),
        }
        self.roots.push(Root { at: corner.at, cost, height: corner.height, parent, is_beaten: false });
        Some(root)
    }

    fn retrace(&self, atlas: &Atlas, last: u32, mut root: u32, trail: &mut Trail) {
        let mut beam = &self.beams[last as usize];
        loop {
            while root != beam.root {
                let Root { at, height, parent, .. } = self.roots[root as usize];
                trail.turn(at, height);
                root = parent;
            }
            let Some(parent) = self.beams.get(beam.parent as usize) else { return trail.reverse() };
            let (a, b) = edge(&atlas.cell(parent.cell).ring, beam.edge as usize);
            trail.enter(beam.cell, [a.at, b.at]);
            beam = parent;
        }
    }
}

fn key(at: DVec2, height: f32) -> [u64; 3] {
    [at.x.to_bits(), at.y.to_bits(), height.to_bits().into()]
}

impl Cone {
    #[inline]
    fn contains(&self, offset: DVec2) -> bool {
        self.right.perp_dot(offset) >= 0.0 && offset.perp_dot(self.left) >= 0.0
    }

    /// The length of the shortest way to the goal through the part of an edge that lies in the cone.
    #[inline]
    fn least_way(&self, [a, b]: [DVec2; 2], goal: DVec2) -> f64 {
        let along = b - a;
        let behind = along.perp_dot(goal - a);
        let goal = if behind > 0.0 { goal - along.perp() * (2.0 * behind / along.length_squared()) } else { goal };
        let side = match (self.right.perp_dot(goal) < 0.0, goal.perp_dot(self.left) < 0.0) {
            (true, _) => self.right,
            (_, true) => self.left,
            _ => return goal.length(),
        };
        let end = side * (a.perp_dot(along) / side.perp_dot(along));
        end.length() + end.distance(goal)
    }
}
