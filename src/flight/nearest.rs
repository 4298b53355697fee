//! Finds how near a flyer can get to a goal that it cannot reach.
//!
//! A best-first nearest-neighbour search of the BSP tree (Hjaltason and Samet 1999) gives cells by their distance from
//! the goal. A bidirectional flood fill tests each, so the work is that of the smaller side, whichever is shut in.

use glam::DVec3;

use super::bsp::{BspReader, Node, ROOT};
use super::flood::FloodFill;
use super::locate::locate;
use super::obstacles::InflatedObstacles;
use super::rounded;
use crate::base::geometry::position_epsilon;
use crate::search::NodePool;

/// The search settles for the best so far after queueing this much.
const MAX_WORK: usize = 50_000;

#[derive(Default)]
pub struct NearestSearch {
    /// Nodes, each with a distance that none of it is nearer than, and whether that is its own.
    candidates: NodePool<(u32, f64, bool)>,
    own: FloodFill,
    other: FloodFill,
    /// Among the cells that the flyer's own flood has filled.
    best: Option<DVec3>,
}

impl NearestSearch {
    pub fn find(&mut self, bsp: &mut BspReader, sources: &[DVec3], goal: DVec3) -> Option<DVec3> {
        self.own.begin(goal);
        for &start in sources {
            locate(bsp, start).iter().for_each(|located| self.own.add(located.cell));
        }
        self.other.begin(*sources.first()?);
        self.candidates.clear();
        self.candidates.push(0.0, (ROOT, 0.0, false));
        self.best = None;
        while let Some((node, bound, is_exact)) = self.candidates.pop().filter(|_| self.has_work_left()) {
            match bsp.node(node) {
                &Node::Split(cut, [outside, inside]) => {
                    for (child, beyond) in [(outside, cut.height(goal)), (inside, -cut.height(goal))] {
                        self.candidates.push(bound.max(beyond), (child, bound.max(beyond), false));
                    }
                }
                Node::Free(shape) if !is_exact => {
                    self.candidates.push(shape.nearest(goal).distance(goal), (node, bound, true));
                }
                Node::Free(shape) => {
                    let point = rounded(shape.nearest(goal));
                    match self.is_reachable(bsp, node, goal) {
                        Some(true) => return Some(advance_toward(&bsp.obstacles, point, goal)),
                        Some(false) => {}
                        None => break,
                    }
                }
                _ => {}
            }
        }
        self.best.map(|point| advance_toward(&bsp.obstacles, point, goal))
    }

    pub fn has_work_left(&self) -> bool {
        self.candidates.work() + self.own.work() + self.other.work() < MAX_WORK
    }

    /// `None` when it is not, or not yet, and the flyer's own flood has ended.
    fn is_reachable(&mut self, bsp: &mut BspReader, cell: u32, goal: DVec3) -> Option<bool> {
        if self.other.has_seen(cell) {
            return Some(false);
        }
        self.other.add(cell);
        while !self.own.has_seen(cell) {
            let own = self.own.next(bsp).filter(|_| self.has_work_left())?;
            self.offer(bsp, own, goal);
            let Some(other) = self.other.next(bsp) else { return Some(false) };
            if self.own.has_seen(other) || self.other.has_seen(own) {
                break;
            }
        }
        Some(true)
    }

    fn offer(&mut self, bsp: &mut BspReader, cell: u32, goal: DVec3) {
        let Node::Free(shape) = bsp.node(cell) else { return };
        let (point, key) = (rounded(shape.nearest(goal)), |point: DVec3| (point.distance(goal), point.to_array()));
        self.best = self.best.filter(|&best| key(best) <= key(point)).or(Some(point));
    }
}

/// Goes on toward the goal through the room that the BSP tree counts as solid.
fn advance_toward(obstacles: &InflatedObstacles, mut point: DVec3, goal: DVec3) -> DVec3 {
    let careful = obstacles.padded(16.0 * position_epsilon(point));
    for halvings in 0..6 {
        let nearer = rounded(point.move_towards(goal, obstacles.tolerance() / f64::from(1 << halvings)));
        if careful.is_clear(point, nearer) {
            point = nearer;
        }
    }
    point
}
