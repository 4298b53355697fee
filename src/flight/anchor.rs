//! Joins a free point to the atlas. One that hugs an obstacle may lie in a part that was given up as solid.

use glam::DVec3;
use smallvec::SmallVec;

use super::airspace::Chart;
use super::atlas::Node;
use super::rounded;

/// How often the search for a cell in sight doubles its distance, from one tolerance.
const WIDENINGS: i32 = 10;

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
    for widening in 0..WIDENINGS {
        let distance = chart.sky.tolerance() * f64::from(1 << widening);
        for index in 0..27 {
            let direction = DVec3::new(f64::from(index % 3), f64::from(index / 3 % 3), f64::from(index / 9)) - 1.0;
            let probe = rounded(point + direction * distance);
            if chart.sky.is_clear(point, probe)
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
