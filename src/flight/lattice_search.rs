//! Multi-resolution A* (Du, Islam and Likhachev 2020) from both ends, over the centres of an octree's cubes.
//!
//! Casts join the centres, so its work follows the width of a passage and not the triangles of its walls. Each size of
//! cube has an open list, and they take turns: large cubes cover the distance while small ones try narrow places. It
//! keeps nothing between queries, and its failure shows nothing.

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;

use super::obstacles::InflatedObstacles;
use super::plan::THOROUGH;
use super::rounded;
use crate::base::NONE;
use crate::base::geometry::Bounds;
use crate::base::limits::MAX_COORDINATE;
use crate::search::OpenList;

/// Cubes run from 1/32 m, at level 0, to 65,536 m.
const LEVELS: u8 = 22;
/// Its work before it settles for the best route so far, and before it gives up. Each cube counts, and at one cube in
/// `SAMPLING` so does each part nearby, since those are what a cast costs.
const MIN_WORK: usize = 2_000;
const MAX_WORK: usize = 300_000;
const SAMPLING: usize = 17;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cube {
    index: IVec3,
    level: u8,
}

impl Cube {
    /// Steps under this lead to a cube of the same size. This one leads to its parent, and the next 8 to its eighths.
    const UP: u8 = 27;

    fn side(level: u8) -> f64 {
        f64::from(1 << level) / 32.0
    }

    fn level_of(side: f64) -> u8 {
        (0..LEVELS - 1).find(|&level| Self::side(level) >= side).unwrap_or(LEVELS - 1)
    }

    fn centre(self) -> DVec3 {
        rounded((self.index.as_dvec3() + 0.5) * Self::side(self.level))
    }

    fn after(self, step: u8) -> Self {
        let offset =
            |place: u8, edge: u8| IVec3::from([1, edge, edge * edge].map(|unit| i32::from(place / unit % edge)));
        match step {
            ..Self::UP => Self { index: self.index + offset(step, 3) - 1, ..self },
            Self::UP => Self { index: self.index >> 1, level: self.level + 1 },
            _ => Self { index: 2 * self.index + offset(step - Self::UP - 1, 2), level: self.level - 1 },
        }
    }
}

/// A cube that has been reached. An end has one node for each level, with the cube that it lies in.
#[derive(Clone, Copy)]
struct Node {
    cube: Cube,
    at: DVec3,
    /// From its end, which is 0 for the start and 1 for the goal.
    length: f64,
    end: u8,
    before: u32,
}

#[derive(Default)]
pub struct LatticeSearch {
    ends: [DVec3; 2],
    nodes: Vec<Node>,
    /// `NONE` for a cube whose centre is blocked.
    of_cubes: FxHashMap<Cube, u32>,
    /// By end and level, the steps that have yet to be cast: the bits of an estimate, a node and a step from it.
    open: [[OpenList<(u32, u32, u8)>; LEVELS as usize]; 2],
    finest: u8,
    /// The length of the best route so far, and its last node from each end.
    best: (f64, [u32; 2]),
    pub work: usize,
}

impl LatticeSearch {
    /// Appends a clear route between two free points, with both of them, if it finds one. With `has_rival`, it soon gives up.
    pub fn find(
        &mut self,
        obstacles: &InflatedObstacles,
        ends: [DVec3; 2],
        has_rival: bool,
        route: &mut Vec<DVec3>,
    ) -> bool {
        self.run(obstacles, ends, 2, if has_rival { f64::MAX } else { f64::INFINITY });
        let [from_start, from_goal] = self.best.1.map(|last| {
            let node = |index: u32| self.nodes.get(index as usize);
            std::iter::successors(node(last), move |last| node(last.before)).map(|node| node.at)
        });
        route.extend(from_start);
        route.reverse();
        route.extend(from_goal);
        route.dedup();
        !route.is_empty()
    }

    /// The nearest point to `goal` that it gets to from a free point.
    pub fn approach(&mut self, obstacles: &InflatedObstacles, start: DVec3, goal: DVec3) -> DVec3 {
        self.run(obstacles, [start, goal], 1, f64::INFINITY);
        let reached = self.nodes.iter().map(|node| node.at);
        reached.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal))).unwrap_or(start)
    }

    /// Searches from the first end alone, or from both.
    fn run(&mut self, obstacles: &InflatedObstacles, ends: [DVec3; 2], end_count: u8, upper_bound: f64) {
        self.nodes.clear();
        self.of_cubes.clear();
        self.open.as_flattened_mut().iter_mut().for_each(OpenList::clear);
        (self.ends, self.best, self.work) = (ends, (upper_bound, [NONE; 2]), 0);
        self.finest = Cube::level_of(0.75 * obstacles.tolerance());
        for (end, at) in (0..end_count).zip(ends) {
            for level in self.finest..=Cube::level_of(ends[0].distance(ends[1])).max(self.finest) {
                let cube = Cube { index: (at / Cube::side(level)).floor().as_ivec3(), level };
                self.nodes.push(Node { cube, at, length: 0.0, end, before: NONE });
                self.queue(obstacles, 0..Cube::UP);
            }
        }
        let (mut levels, max_work) = ([0; 2], MAX_WORK / 2 * usize::from(end_count));
        while self.work < if self.best.0.is_finite() { MIN_WORK } else { max_work } {
            let end = self.nodes.len() % usize::from(end_count);
            let mut in_turn = (1..=LEVELS).map(|ahead| (levels[end] + ahead) % LEVELS);
            let Some(level) = in_turn.find(|&level| self.advance(obstacles, end, level)) else { return };
            (levels[end], self.work) = (level, self.work + 1);
            // The period is odd, so that both ends have their turn.
            if self.nodes.len().is_multiple_of(SAMPLING) {
                obstacles.any_in(&Bounds::around(self.nodes[self.nodes.len() - 1].at, obstacles.tolerance()), |_| {
                    self.work += 1;
                    self.work >= max_work
                });
            }
        }
    }

    /// Reaches one more cube from an open list, if it can.
    fn advance(&mut self, obstacles: &InflatedObstacles, end: usize, level: u8) -> bool {
        while let Some((estimate, before, step)) = self.open[end][usize::from(level)].pop() {
            let last = self.nodes[before as usize];
            let (cube, is_too_long) = (last.cube.after(step), f64::from(f32::from_bits(estimate)) >= self.best.0);
            if is_too_long || self.is_known(obstacles, before, cube) {
                continue;
            }
            let at = cube.centre();
            if !obstacles.is_clear(last.at, at) {
                self.of_cubes.extend((!obstacles.is_clear(at, at)).then_some((cube, NONE)));
                continue;
            }
            self.of_cubes.insert(cube, self.nodes.len() as u32);
            self.nodes.push(Node { cube, at, length: last.length + last.at.distance(at), before, ..last });
            // In open air it only goes on to the cube of twice the size.
            let is_open = obstacles.is_open(at, Cube::side(level));
            let eighths = Cube::UP + 1..Cube::UP + if is_open || level == self.finest { 1 } else { 9 };
            let across = 0..if is_open { 0 } else { Cube::UP };
            self.queue(obstacles, across.chain((level + 1 < LEVELS).then_some(Cube::UP)).chain(eighths));
            return true;
        }
        false
    }

    /// Queues steps from the last node.
    fn queue(&mut self, obstacles: &InflatedObstacles, steps: impl Iterator<Item = u8>) {
        let (node, last) = (self.nodes.len() as u32 - 1, self.nodes[self.nodes.len() - 1]);
        for step in steps {
            let cube = last.cube.after(step);
            let (at, other_end) = (cube.centre(), self.ends[usize::from(1 - last.end)]);
            if !self.is_known(obstacles, node, cube) && at.abs().max_element() < MAX_COORDINATE.into() {
                let estimate = last.length + last.at.distance(at) + THOROUGH.heuristic_weight * at.distance(other_end);
                self.open[usize::from(last.end)][usize::from(cube.level)].push((
                    (estimate as f32).to_bits(),
                    node,
                    step,
                ));
            }
        }
    }

    /// Whether a cube is blocked or has been reached. If that was from the other end, a step to it may be a route.
    #[inline]
    fn is_known(&mut self, obstacles: &InflatedObstacles, from: u32, cube: Cube) -> bool {
        let Some(&node) = self.of_cubes.get(&cube) else { return false };
        let here = &self.nodes[from as usize];
        if let Some(there) = self.nodes.get(node as usize).filter(|there| there.end != here.end) {
            let length = here.length + here.at.distance(there.at) + there.length;
            if length < self.best.0 && obstacles.is_clear(here.at, there.at) {
                self.best = (length, if here.end == 0 { [from, node] } else { [node, from] });
            }
        }
        true
    }
}
