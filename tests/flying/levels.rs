//! Random levels in a closed hall: clutter, walls with windows, rooms, tunnels and hills.

use fastrand::Rng;
use glam::{Quat, Vec3};
use navi::{Plane, Pose};

pub use crate::common::between;
use crate::geometry::{Body, halves};

/// The inside of the hall, from the origin.
pub const HALL: Vec3 = Vec3::new(20.0, 8.0, 16.0);

#[derive(Clone, Default)]
pub struct Level {
    pub obstacles: Vec<(Body, Pose)>,
}

pub fn in_hall(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * HALL
}

pub fn any_pose(rng: &mut Rng) -> Pose {
    Pose::new(in_hall(rng).into(), [(); 4].map(|()| between(rng, -1.0, 1.0)))
}

pub fn any_body(rng: &mut Rng) -> Body {
    let points = [(); 8].map(|()| [(); 3].map(|()| between(rng, -2.5, 2.5)));
    let outline = [0, 1, 2].map(|index| [points[index][0], points[index][1]]);
    match rng.u8(..12) {
        0..5 => Body::cuboid([between(rng, 0.0, 0.6), between(rng, 0.5, 3.0), between(rng, 0.5, 3.0)]),
        5 | 6 => Body::capsule(between(rng, 0.3, 2.0), 0.0),
        7 => Body::capsule(between(rng, 0.1, 1.0), between(rng, 0.5, 3.0)),
        8 => Body::convex(&points),
        9 => Body::mesh([[0, 1, 2], [1, 2, 3], [2, 3, 4], [5, 5, 6]].map(|face| face.map(|at| points[at])).into()),
        10 => Body::prism(outline),
        _ => Body::chain(Plane::Xy, &outline, 0.2),
    }
}

impl Level {
    /// The kind of level goes round with the seed.
    pub fn random(seed: u64) -> Self {
        let (mut level, rng) = (Self::default(), &mut Rng::with_seed(seed));
        level.room(Vec3::ZERO, HALL);
        match seed % 5 {
            0 => level.clutter(30, rng),
            1 => [5.0, 10.0, 15.0].into_iter().for_each(|x| level.wall_with_windows(0, x, 0.2, rng)),
            2 => {
                for (axis, at) in [(0, 7.0), (0, 13.0), (1, 4.0), (2, 8.0)] {
                    level.wall_with_windows(axis, at, 0.0, rng);
                }
            }
            3 => {
                [4.0, 12.0].into_iter().for_each(|x| level.wall_with_windows(0, x, 4.0, rng));
                level.clutter(6, rng);
            }
            _ => {
                let heights: Vec<f32> = (0..81).map(|_| between(rng, -1.0, 6.0)).collect();
                let holes: Vec<bool> = (0..64).map(|_| rng.u8(..12) == 0).collect();
                level.obstacles.push((Body::heightfield([HALL.x, HALL.z], &heights, &holes), Pose::IDENTITY));
                level.clutter(6, rng);
            }
        }
        level
    }

    pub fn alone(body: Body) -> Self {
        Self { obstacles: vec![(body, Pose::IDENTITY)] }
    }

    /// The same level, turned about the origin and then moved.
    pub fn placed(&self, turn: Quat, shift: Vec3) -> Self {
        let placed = |pose: &Pose| {
            let rotation = turn * Quat::from_array(pose.rotation).normalize();
            Pose::new((turn * Vec3::from(pose.position) + shift).into(), rotation.to_array())
        };
        Self { obstacles: self.obstacles.iter().map(|(body, pose)| (body.clone(), placed(pose))).collect() }
    }

    pub fn block(&mut self, low: Vec3, high: Vec3) {
        self.obstacles.push((Body::cuboid(((high - low) / 2.0).into()), Pose::at(low.midpoint(high).into())));
    }

    /// Six walls round this inside.
    pub fn room(&mut self, low: Vec3, high: Vec3) {
        for axis in Vec3::AXES {
            self.block(low - 0.5, (high + 0.5) * (1.0 - axis) + low * axis);
            self.block((low - 0.5) * (1.0 - axis) + high * axis, high + 0.5);
        }
    }

    pub fn clutter(&mut self, count: usize, rng: &mut Rng) {
        self.obstacles.extend((0..count).map(|_| (any_body(rng), any_pose(rng))));
    }

    /// Panels across the hall, some left out. Without thickness they are one triangle mesh.
    fn wall_with_windows(&mut self, axis: usize, at: f32, thickness: f32, rng: &mut Rng) {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let [us, vs] = [u, v].map(|side| {
            let cuts =
                std::iter::successors(Some(-0.1), |&cut| (cut < HALL[side]).then(|| cut + between(rng, 0.7, 3.5)));
            cuts.collect::<Vec<f32>>()
        });
        let mut triangles = Vec::new();
        for (us, vs) in us.windows(2).flat_map(|us| vs.windows(2).map(move |vs| (us, vs))) {
            let corner = |i: usize, j: usize| Vec3::AXES[axis] * at + Vec3::AXES[u] * us[i] + Vec3::AXES[v] * vs[j];
            if rng.u8(..7) == 0 {
                continue;
            } else if thickness > 0.0 {
                self.block(corner(0, 0), corner(1, 1) + Vec3::AXES[axis] * thickness);
            } else {
                triangles.extend(halves([corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)].map(Into::into)));
            }
        }
        if !triangles.is_empty() {
            self.obstacles.push((Body::mesh(triangles), Pose::IDENTITY));
        }
    }
}
