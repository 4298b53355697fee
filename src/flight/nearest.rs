//! Finds how near a goal that it cannot reach a flyer can get.
//!
//! Cells are taken by their distance from the goal, and each is flooded against a flood from the flyer until the two
//! meet or one runs dry. So the work is that of the smaller side, whichever of the two is shut in.

use glam::DVec3;

use super::airspace::Chart;
use super::anchor::anchors;
use super::atlas::{Node, ROOT};
use super::flood::Flood;
use super::marks::Marks;
use super::queue::Queue;
use super::rounded;

/// The search settles for the best so far after queueing this much.
const MOST_WORK: usize = 100_000;

#[derive(Default)]
pub struct Nearest {
    /// Nodes, each with a distance that none of it is nearer than, and whether that is its own.
    candidates: Queue<(u32, f64, bool)>,
    own: Flood,
    other: Flood,
    cut_off: Marks,
    best: Option<DVec3>,
}

impl Nearest {
    pub fn find(&mut self, chart: &mut Chart, sources: &[DVec3], goal: DVec3) -> Option<DVec3> {
        self.own.begin(goal);
        for &source in sources {
            anchors(chart, source).iter().for_each(|anchor| self.own.add(anchor.cell));
        }
        self.other.begin(*sources.first()?);
        self.cut_off.clear();
        self.candidates.clear();
        self.candidates.push(0.0, (ROOT, 0.0, false));
        self.best = None;
        // Cells a little farther than the best are looked at too, so that ties do not depend on where the flyer is.
        while self.candidates.least() <= self.best.map_or(f64::MAX, |best| best.distance(goal) * (1.0 + 1e-6))
            && let Some((node, bound, is_exact)) = self.candidates.pop()
            && self.has_time()
        {
            match chart.node(node) {
                &Node::Split(cut, [outside, inside]) => {
                    for (child, beyond) in [(outside, cut.height(goal)), (inside, -cut.height(goal))] {
                        self.candidates.push(bound.max(beyond), (child, bound.max(beyond), false));
                    }
                }
                Node::Free(shape) if !is_exact => {
                    self.candidates.push(shape.nearest(goal).distance(goal), (node, bound, true));
                }
                Node::Free(_) => {
                    if !self.try_cell(chart, node, goal) {
                        break;
                    }
                }
                _ => {}
            }
        }
        self.best
    }

    fn has_time(&self) -> bool {
        self.candidates.work() + self.own.work() + self.other.work() < MOST_WORK
    }

    /// Offers the cell if the flyer can reach it. False when the flyer's own flood has ended.
    fn try_cell(&mut self, chart: &mut Chart, cell: u32, goal: DVec3) -> bool {
        if self.cut_off.get(cell).is_some() {
            return true;
        }
        let mut is_joined = self.own.has_seen(cell) || self.other.has_seen(cell);
        self.other.add(cell);
        while !is_joined {
            let Some(own) = self.own.next(chart).filter(|_| self.has_time()) else { return false };
            self.offer(chart, own, goal);
            let Some(other) = self.other.next(chart) else { return true };
            self.cut_off.set(other, 0);
            is_joined = self.own.has_seen(other) || self.other.has_seen(own);
        }
        self.offer(chart, cell, goal);
        true
    }

    fn offer(&mut self, chart: &mut Chart, cell: u32, goal: DVec3) {
        let Node::Free(shape) = chart.node(cell) else { return };
        let (point, key) = (rounded(shape.nearest(goal)), |point: DVec3| (point.distance(goal), point.to_array()));
        self.best = self.best.filter(|&best| key(best) <= key(point)).or(Some(point));
    }
}
