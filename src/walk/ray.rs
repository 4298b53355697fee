//! Walks straight from cell to cell.

use glam::DVec2;

use super::anchor::Spot;
use super::drape::Trail;
use super::survey::Survey;
use super::tile::{WALL, edges};

/// Where a straight walk ended.
pub struct Landing {
    pub cell: u32,
    pub at: DVec2,
    pub is_blocked: bool,
}

/// Notes in `trail` each cell that it enters.
pub fn walk(survey: &mut Survey, from: Spot, to: DVec2, trail: &mut Trail) -> Landing {
    let (mut cell, along) = (from.cell, to - from.at);
    loop {
        survey.open(cell);
        // A vertex on the line counts as right of it, in every cell alike.
        let is_left = |at: DVec2| along.perp_dot(at - from.at) > 0.0;
        let exit = edges(&survey.atlas().cell(cell).ring).find(|(a, b)| !is_left(a.at) && is_left(b.at));
        let Some((a, b)) = exit.filter(|(a, b)| (b.at - a.at).perp_dot(to - a.at) < 0.0) else {
            return Landing { cell, at: to, is_blocked: false };
        };
        if a.across == WALL {
            return Landing { cell, at: from.at + along * share_at(from.at, to, [a.at, b.at]), is_blocked: true };
        }
        cell = a.across;
        trail.enter(cell, [a.at, b.at]);
    }
}

/// The share of the way at which a line meets an edge that it is known to cross or touch.
pub fn share_at(from: DVec2, to: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let (gap, pace) = ((b - a).perp_dot(a - from), (b - a).perp_dot(to - from));
    if pace == 0.0 { 0.0 } else { (gap / pace).clamp(0.0, 1.0) }
}
