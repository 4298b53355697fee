//! Point location in the BSP tree. A free point close to an obstacle may lie in a leaf that counts as solid.

use glam::{DVec3, IVec3};
use smallvec::SmallVec;

use super::bsp::{BspReader, Node};
use super::rounded;

/// How often the search for a cell in sight doubles its distance, from one tolerance.
const WIDENINGS: i32 = 10;
/// It looks toward the shell of a lattice this many steps out: in 26 directions, and from a crevice in 1,538.
const SHELLS: [i32; 2] = [1, 8];

/// A point of a free cell, in sight of the point that it stands for.
#[derive(Clone, Copy)]
pub struct CellPoint {
    pub cell: u32,
    pub at: DVec3,
}

pub type CellPoints = SmallVec<[CellPoint; 64]>;

/// The cell that holds a point, or else the nearest that it sees.
pub fn locate(bsp: &mut BspReader, point: DVec3) -> CellPoints {
    let mut found = CellPoints::from_iter(bsp.cell_at(point).map(|cell| CellPoint { cell, at: point }));
    if !found.is_empty() || !bsp.obstacles.is_clear(point, point) {
        return found;
    }
    for (shell, widening) in SHELLS.into_iter().flat_map(|shell| (0..WIDENINGS).map(move |widening| (shell, widening)))
    {
        look(bsp, point, directions(shell), widening, &mut found);
        if !found.is_empty() {
            break;
        }
    }
    found
}

/// Those, and the cells that it sees along a tight passage, where the nearest may be a sliver that leads nowhere.
pub fn locate_in_passage(bsp: &mut BspReader, point: DVec3) -> CellPoints {
    let mut normals = SmallVec::<[_; 32]>::new();
    bsp.obstacles.padded(bsp.obstacles.tolerance()).each_along(point, point, |part| {
        let (normal, distance) = (point - part.nearest(point)).normalize_and_length();
        normals.push((distance - part.reach, normal));
    });
    normals.sort_unstable_by(|a, b| {
        a.0.total_cmp(&b.0).then(a.1.to_array().map(f64::to_bits).cmp(&b.1.to_array().map(f64::to_bits)))
    });
    let nearest = || normals.iter().take(4).map(|wall| wall.1);
    // Along each wall, and along the crease between two.
    let along =
        |normal: DVec3| nearest().chain(directions(1)).filter_map(move |other| normal.cross(other).try_normalize());
    let mut found = locate(bsp, point);
    (0..WIDENINGS / 2).for_each(|widening| look(bsp, point, nearest().flat_map(along), widening, &mut found));
    found
}

fn directions(shell: i32) -> impl Iterator<Item = DVec3> {
    let side = 2 * shell + 1;
    let lattice =
        (0..side.pow(3)).map(move |index| IVec3::new(index % side, index / side % side, index / side / side) - shell);
    lattice.filter(move |step| step.abs().max_element() == shell).map(move |step| step.as_dvec3() / f64::from(shell))
}

fn look(
    bsp: &mut BspReader,
    point: DVec3,
    directions: impl Iterator<Item = DVec3>,
    widening: i32,
    found: &mut CellPoints,
) {
    // It leaves room for the cells that are farther off.
    let (distance, most) =
        (bsp.obstacles.tolerance() * f64::from(1 << widening), found.len().midpoint(found.inline_size()));
    for probe in directions.map(|direction| rounded(point + direction * distance)) {
        if found.len() < most
            && bsp.obstacles.is_clear(point, probe)
            && let Some(cell) = bsp.cell_at(probe)
            && found.iter().all(|located| located.cell != cell)
            && let Node::Free(shape) = bsp.node(cell)
        {
            let nearest = rounded(shape.nearest(point));
            found.push(CellPoint { cell, at: if bsp.obstacles.is_clear(point, nearest) { nearest } else { probe } });
        }
    }
}
