//! The baseline: A* over a baked grid of voxels, each joined to its 26 neighbours.

use glam::{IVec3, Mat3, Vec3};
use pathfinding::prelude::astar;

use crate::RADIUS;
use crate::scene::{Scene, Solid};

/// The widest spacing that is sure to find the openings that Navi is sure to: a ball of Navi's tolerance, 0.45 radii,
/// holds a cube of this side.
const SPACING: f32 = 0.9 * RADIUS / 1.732;
/// The cost of a step along one, two and three axes.
const STEPS: [u32; 4] = [0, 1000, 1414, 1732];
/// As in Navi's search. Without it, A* wades through the grid's many equal routes.
const HASTE: f32 = 1.02;

pub struct Voxels {
    size: IVec3,
    blocked: Vec<u64>,
}

impl Voxels {
    pub fn bake(scene: &Scene) -> Self {
        let size = cell(scene.size) + 1;
        let mut voxels = Self { size, blocked: vec![0; (size.element_product() as usize).div_ceil(64)] };
        scene.solids.iter().for_each(|solid| voxels.stamp(solid, span(solid)));
        voxels
    }

    /// Catches up with a solid that has been moved to `now`.
    pub fn shift(&mut self, scene: &Scene, before: &Solid, now: &Solid) {
        let (low, high) = span(before);
        self.indices(low, high).for_each(|(_, index)| self.blocked[index / 64] &= !(1 << (index % 64)));
        for solid in scene.solids.iter().filter(|solid| solid.at.distance(before.at) < solid.half.length() + 8.0) {
            let (own_low, own_high) = span(solid);
            self.stamp(solid, (low.max(own_low), high.min(own_high)));
        }
        self.stamp(now, span(now));
    }

    pub fn is_free(&self, cell: IVec3) -> bool {
        let is_set = |index: usize| self.blocked[index / 64] >> (index % 64) & 1 == 1;
        cell.cmpge(IVec3::ZERO).all() && cell.cmplt(self.size).all() && !is_set(index(self.size, cell))
    }

    /// The length of a route, not smoothed.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let goal = cell(to);
        let neighbours = |&here: &IVec3| {
            let steps = (0..27).map(|step| IVec3::new(step % 3, step / 3 % 3, step / 9) - 1);
            let steps = steps.map(move |step| (here + step, STEPS[step.abs().element_sum() as usize]));
            steps.filter(|&(next, cost)| cost > 0 && self.is_free(next))
        };
        let left = |here: &IVec3| {
            let mut sides = (*here - goal).abs().as_uvec3().to_array();
            sides.sort_unstable();
            let cost = sides[0] * STEPS[3] + (sides[1] - sides[0]) * STEPS[2] + (sides[2] - sides[1]) * STEPS[1];
            (cost as f32 * HASTE) as u32
        };
        astar(&cell(from), neighbours, left, |&here| here == goal).map(|route| route.1 as f32 * SPACING / 1000.0)
    }

    fn stamp(&mut self, solid: &Solid, (low, high): (IVec3, IVec3)) {
        let (to_local, reach) = (Mat3::from_quat(solid.turn).transpose(), solid.rounding + RADIUS);
        for (cell, index) in self.indices(low, high) {
            let beyond = (to_local * (cell.as_vec3() * SPACING - solid.at)).abs() - solid.half;
            self.blocked[index / 64] |=
                u64::from(beyond.max(Vec3::ZERO).length_squared() <= reach * reach) << (index % 64);
        }
    }

    fn indices(&self, low: IVec3, high: IVec3) -> impl Iterator<Item = (IVec3, usize)> + use<> {
        let (size, low, high) = (self.size, low.max(IVec3::ZERO), high.min(self.size - 1));
        let rows = (low.z..high.z + 1).flat_map(move |z| (low.y..high.y + 1).map(move |y| (y, z)));
        let cells = rows.flat_map(move |(y, z)| (low.x..high.x + 1).map(move |x| IVec3::new(x, y, z)));
        cells.map(move |cell| (cell, index(size, cell)))
    }
}

pub fn cell(point: Vec3) -> IVec3 {
    (point / SPACING).round().as_ivec3()
}

fn index(size: IVec3, cell: IVec3) -> usize {
    ((cell.z * size.y + cell.y) * size.x + cell.x) as usize
}

fn span(solid: &Solid) -> (IVec3, IVec3) {
    let reach = Mat3::from_quat(solid.turn).abs() * solid.half + solid.rounding + RADIUS;
    (cell(solid.at - reach), cell(solid.at + reach))
}
