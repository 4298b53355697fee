//! Joins a free point to the atlas. One that hugs an obstacle may lie in a part that was given up as solid.

use glam::{DVec3, IVec3};
use smallvec::SmallVec;

use super::airspace::Chart;
use super::atlas::Node;
use super::rounded;

/// How often the search for a cell in sight doubles its distance, from one tolerance.
const WIDENINGS: i32 = 10;
/// It looks toward the shell of a lattice this many steps out: in 26 directions, and from a crevice in 1,538.
const SHELLS: [i32; 2] = [1, 8];

/// A point of a free cell, in sight of the point that it stands for.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub cell: u32,
    pub at: DVec3,
}

pub type Anchors = SmallVec<[Anchor; 27]>;

pub fn anchors(chart: &mut Chart, point: DVec3) -> Anchors {
    let mut anchors = Anchors::new();
    if let Some(cell) = chart.cell_at(point) {
        anchors.push(Anchor { cell, at: point });
        return anchors;
    }
    for (shell, widening) in SHELLS.into_iter().flat_map(|shell| (0..WIDENINGS).map(move |widening| (shell, widening)))
    {
        let (spacing, side) = (chart.sky.tolerance() * f64::from(1 << widening) / f64::from(shell), 2 * shell + 1);
        let lattice =
            (0..side.pow(3)).map(|index| IVec3::new(index % side, index / side % side, index / side / side) - shell);
        for step in lattice.filter(|step| step.abs().max_element() == shell) {
            let probe = rounded(point + step.as_dvec3() * spacing);
            if anchors.len() < anchors.inline_size()
                && chart.sky.is_clear(point, probe)
                && let Some(cell) = chart.cell_at(probe)
                && anchors.iter().all(|anchor| anchor.cell != cell)
                && let Node::Free(shape) = chart.node(cell)
            {
                let nearest = rounded(shape.nearest(point));
                anchors.push(Anchor { cell, at: if chart.sky.is_clear(point, nearest) { nearest } else { probe } });
            }
        }
        if !anchors.is_empty() {
            break;
        }
    }
    anchors
}
