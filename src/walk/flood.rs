//! Searches that go from cell to cell with no regard to length: what is joined to what, and what is nearest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, DVec3};

use super::anchor::{Spot, nearest_in, nearest_on_edge};
use super::atlas::Atlas;
use super::survey::Survey;
use super::tile::{WALL, edges};

/// Two places count as apart once this many cells have been tried, which bounds time and memory in any world.
pub const MOST_CELLS: usize = 1 << 19;
/// The most that one frame's move looks at.
const MOST_NEARBY: usize = 256;
/// The search for the nearest place ends when this many cells in a row have held no nearer one.
const PATIENCE: usize = 1 << 13;

/// Cells in the order in which they were reached, and those that are still to be opened, least score first.
#[derive(Default)]
struct Front {
    cells: Vec<u32>,
    queue: BinaryHeap<Reverse<u64>>,
}

#[derive(Default)]
pub struct Flood {
    fronts: [Front; 2],
    /// By cell, `round` plus the front that has reached it.
    marks: Vec<u64>,
    round: u64,
}

impl Flood {
    fn begin(&mut self) {
        self.round += 2;
        for front in &mut self.fronts {
            front.cells.clear();
            front.queue.clear();
        }
    }

    /// Returns whether the other front has been there.
    #[inline]
    fn reach(&mut self, side: usize, cell: u32, score: impl FnOnce() -> f64) -> bool {
        if self.marks.len() <= cell as usize {
            self.marks.resize(cell as usize + 1, 0);
        }
        let (mark, front) = (&mut self.marks[cell as usize], &mut self.fronts[side]);
        if *mark < self.round {
            *mark = self.round + side as u64;
            front.queue.push(Reverse(u64::from((score() as f32).to_bits()) << 32 | front.cells.len() as u64));
            front.cells.push(cell);
        }
        *mark != self.round + side as u64
    }

    fn pop(&mut self, side: usize) -> Option<u32> {
        let front = &mut self.fronts[side];
        front.queue.pop().map(|entry| front.cells[entry.0 as u32 as usize])
    }

    pub fn joins(&mut self, survey: &mut Survey, ends: [Spot; 2]) -> bool {
        known_to_join(survey.atlas(), ends).unwrap_or_else(|| self.meet(survey, ends, MOST_CELLS))
    }

    pub fn joins_nearby(&mut self, survey: &mut Survey, ends: [Spot; 2]) -> bool {
        self.meet(survey, ends, MOST_NEARBY)
    }

    /// Each end heads for the other in turn, so that one which is shut in costs only its own ground.
    fn meet(&mut self, survey: &mut Survey, ends: [Spot; 2], most_cells: usize) -> bool {
        self.begin();
        if (0..2).any(|side| self.reach(side, ends[side].cell, || 0.0)) {
            return true;
        }
        for side in [0, 1].into_iter().cycle().take(most_cells) {
            let Some(cell) = self.pop(side) else {
                survey.add(|atlas| {
                    if !atlas.islands.contains_key(&ends[side].cell) {
                        atlas.islands.extend(self.fronts[side].cells.iter().map(|&cell| (cell, ends[side].cell)));
                    }
                });
                return false;
            };
            survey.open(cell);
            for (a, b) in edges(&survey.atlas().cell(cell).ring).filter(|(a, _)| a.across != WALL) {
                if self.reach(side, a.across, || a.at.midpoint(b.at).distance_squared(ends[1 - side].at)) {
                    return true;
                }
            }
        }
        false
    }

    /// The place nearest `goal` on the ground that the cells are part of.
    pub fn nearest(&mut self, survey: &mut Survey, sources: &[u32], goal: DVec3) -> Option<Spot> {
        let gait = survey.probe.gait;
        let target = gait.plan(goal);
        let distance = |atlas: &Atlas, cell: u32| {
            let at = nearest_in(&atlas.cell(cell).outline, target);
            let rise = atlas.cell(cell).relief.at(at).0 - goal.y;
            (at.distance_squared(target) * gait.spacing * gait.spacing + rise * rise, at.x, at.y)
        };
        self.begin();
        for &cell in sources {
            self.reach(0, cell, || distance(survey.atlas(), cell).0);
        }
        let (mut best, mut idle) = (None, 0);
        for _ in 0..MOST_CELLS {
            let Some(cell) = self.pop(0).filter(|_| idle < PATIENCE) else { break };
            let key = distance(survey.atlas(), cell);
            idle += 1;
            if best.is_none_or(|(least, _)| key < least) {
                (best, idle) = (Some((key, cell)), 0);
            }
            survey.open(cell);
            for vertex in survey.atlas().cell(cell).ring.iter().filter(|vertex| vertex.across != WALL) {
                self.reach(0, vertex.across, || distance(survey.atlas(), vertex.across).0);
            }
        }
        best.map(|(_, cell)| Spot::nearest(survey.atlas(), cell, target))
    }

    /// The place nearest `target` that can be reached without leaving the circle between it and `from`.
    pub fn nearest_in_circle(&mut self, survey: &mut Survey, from: Spot, target: DVec2) -> Spot {
        // A route leaves out a corner that is within the tolerance of its start.
        let gait = survey.probe.gait;
        let margin = 2.0 * gait.tolerance(gait.place(from.at, 0.0)) / gait.spacing;
        let (centre, radius) = (from.at.midpoint(target), 0.5 * from.at.distance(target) + margin);
        let mut best = (f64::INFINITY, from.cell);
        self.begin();
        self.reach(0, from.cell, || 0.0);
        for _ in 0..MOST_NEARBY {
            let Some(cell) = self.pop(0) else { break };
            survey.open(cell);
            let ring = &survey.atlas().cell(cell).ring;
            let distance = nearest_in(ring, target).distance_squared(target);
            if distance < best.0 {
                best = (distance, cell);
            }
            for (a, b) in edges(ring) {
                if a.across != WALL && nearest_on_edge(a.at, b.at, centre).distance(centre) <= radius {
                    self.reach(0, a.across, || nearest_on_edge(a.at, b.at, target).distance_squared(target));
                }
            }
        }
        Spot::nearest(survey.atlas(), best.1, target)
    }
}

/// What earlier floods have shown.
pub fn known_to_join(atlas: &Atlas, ends: [Spot; 2]) -> Option<bool> {
    let [a, b] = ends.map(|end| atlas.islands.get(&end.cell));
    a.or(b).map(|_| a == b)
}
