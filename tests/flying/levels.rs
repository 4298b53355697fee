//! Random levels in a closed hall: clutter, walls with windows, rooms, tunnels and hills.

use fastrand::Rng;
use glam::{Quat, Vec3};
use navi::{Cast, Plane, Pose, Profile, ProfileId, Shape, World};

/// The inside of the hall, from the origin.
pub const HALL: Vec3 = Vec3::new(20.0, 8.0, 16.0);

#[derive(Clone, Default)]
pub struct Level {
    pub obstacles: Vec<(Shape, Pose)>,
}

pub use crate::common::between;

pub fn in_hall(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.f32(), rng.f32(), rng.f32()) * HALL
}

pub fn free_point(world: &World, radius: f32, rng: &mut Rng) -> Vec3 {
    std::iter::repeat_with(|| in_hall(rng)).find(|&point| is_clear(world, point, point, radius)).unwrap()
}

pub fn is_clear(world: &World, from: Vec3, to: Vec3, radius: f32) -> bool {
    !world.is_blocked(&Cast::new(from.into(), to.into()).with_radius(radius)).unwrap()
}

pub fn flyer(world: &mut World, radius: f32) -> ProfileId {
    world.add_profile(&Profile::flying(radius)).unwrap()
}

pub fn any_pose(rng: &mut Rng) -> Pose {
    Pose::new(in_hall(rng).into(), [(); 4].map(|()| between(rng, -1.0, 1.0)))
}

pub fn any_shape(rng: &mut Rng) -> Shape {
    let mut cloud = |count| (0..count).map(|_| [(); 3].map(|()| between(rng, -2.5, 2.5))).collect::<Vec<_>>();
    let points = cloud(8);
    let outline: Vec<[f32; 2]> = points[..3].iter().map(|point| [point[0], point[1]]).collect();
    match rng.u8(..12) {
        0..5 => Shape::cuboid([between(rng, 0.0, 0.6), between(rng, 0.5, 3.0), between(rng, 0.5, 3.0)]),
        5 | 6 => Shape::sphere(between(rng, 0.3, 2.0)),
        7 => Shape::capsule(between(rng, 0.1, 1.0), between(rng, 0.5, 3.0)),
        8 => Shape::convex(&points),
        9 => Shape::mesh(&points, &[[0, 1, 2], [1, 2, 3], [2, 3, 4], [5, 5, 6]]),
        10 => Shape::polygon(Plane::Xz, &[outline]),
        _ => Shape::chain(Plane::Xy, &outline, false).and_then(|chain| chain.rounded(0.2)),
    }
    .unwrap()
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
                level
                    .obstacles
                    .push((Shape::heightfield([HALL.x, HALL.z], 9, &heights, &holes).unwrap(), Pose::IDENTITY));
                level.clutter(6, rng);
            }
        }
        level
    }

    pub fn world(&self) -> World {
        let mut world = World::new();
        for (shape, pose) in &self.obstacles {
            world.add_obstacle(shape, *pose, 0).unwrap();
        }
        world
    }

    /// The same level, turned about the origin and then moved.
    pub fn placed(&self, turn: Quat, shift: Vec3) -> Self {
        let placed = |pose: &Pose| {
            let rotation = turn * Quat::from_array(pose.rotation).normalize();
            Pose::new((turn * Vec3::from(pose.position) + shift).into(), rotation.to_array())
        };
        Self { obstacles: self.obstacles.iter().map(|(shape, pose)| (shape.clone(), placed(pose))).collect() }
    }

    pub fn block(&mut self, low: Vec3, high: Vec3) {
        self.obstacles.push((Shape::cuboid(((high - low) / 2.0).into()).unwrap(), Pose::at(low.midpoint(high).into())));
    }

    /// Six walls round this inside.
    pub fn room(&mut self, low: Vec3, high: Vec3) {
        for axis in Vec3::AXES {
            self.block(low - 0.5, (high + 0.5) * (1.0 - axis) + low * axis);
            self.block((low - 0.5) * (1.0 - axis) + high * axis, high + 0.5);
        }
    }

    fn clutter(&mut self, count: usize, rng: &mut Rng) {
        self.obstacles.extend((0..count).map(|_| (any_shape(rng), any_pose(rng))));
    }

    /// Panels across the hall, some left out. Without thickness they are one triangle mesh.
    fn wall_with_windows(&mut self, axis: usize, at: f32, thickness: f32, rng: &mut Rng) {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let [us, vs] = [u, v].map(|side| {
            let cuts =
                std::iter::successors(Some(-0.1), |&cut| (cut < HALL[side]).then(|| cut + between(rng, 0.7, 3.5)));
            cuts.collect::<Vec<f32>>()
        });
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for (us, vs) in us.windows(2).flat_map(|us| vs.windows(2).map(move |vs| (us, vs))) {
            let corner = |i: usize, j: usize| Vec3::AXES[axis] * at + Vec3::AXES[u] * us[i] + Vec3::AXES[v] * vs[j];
            if rng.u8(..7) == 0 {
                continue;
            } else if thickness > 0.0 {
                self.block(corner(0, 0), corner(1, 1) + Vec3::AXES[axis] * thickness);
            } else {
                let first = vertices.len() as u32;
                vertices.extend([corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)].map(<[f32; 3]>::from));
                triangles.extend([[first, first + 1, first + 2], [first, first + 3, first + 2]]);
            }
        }
        if !triangles.is_empty() {
            self.obstacles.push((Shape::mesh(&vertices, &triangles).unwrap(), Pose::IDENTITY));
        }
    }
}
