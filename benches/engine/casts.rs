//! Any-hit line casts among boxes, beside parry and PhysX.

use std::f32::consts::TAU;
use std::hint::black_box;

use fastrand::Rng;
use glam::{Quat, Vec2, Vec3};
use navi::{Cast, ObstacleId, Point, Pose, Shape, World};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Cuboid;

use crate::support::report::{Row, Target};
use crate::support::{between, cpu_seconds};
use crate::{Bench, physx};

const WORK: &str = "An any-hit line cast";
const PHYSX: Row = Row::versus(WORK, "PhysX", Target::Faster(1.5));
const PARRY: Row = Row::versus(WORK, "parry", Target::Faster(2.0));

const CASTS: usize = 20_000;

/// A box that stands on the ground.
pub struct Block {
    pub half: Point,
    pub pose: Pose,
}

/// A square of ground round the origin.
#[derive(Clone, Copy)]
pub struct Field {
    pub side: f32,
}

impl Field {
    pub fn point(self, rng: &mut Rng, height: f32) -> Point {
        [self.side * (rng.f32() - 0.5), height, self.side * (rng.f32() - 0.5)]
    }

    /// Anywhere, and turned any way about Y.
    pub fn block(self, rng: &mut Rng, half: Point) -> Block {
        Block { half, pose: Pose::new(self.point(rng, half[1]), Quat::from_rotation_y(rng.f32() * TAU).to_array()) }
    }
}

pub fn world_of(blocks: &[Block]) -> (World, Vec<ObstacleId>) {
    let mut world = World::new();
    let add = |block: &Block| world.add_obstacle(&Shape::cuboid(block.half).unwrap(), block.pose, 0).unwrap();
    let ids = blocks.iter().map(add).collect();
    (world, ids)
}

/// A peer's time counts only if it did the same work. Grazing casts may differ.
pub fn assert_agrees(peer: &str, blocked: usize, blocks: &[Block], casts: &[Cast]) {
    let (world, _) = world_of(blocks);
    let ours = casts.iter().filter(|cast| world.is_blocked(cast).unwrap()).count();
    assert!(ours.abs_diff(blocked) <= casts.len() / 500, "{peer} finds {blocked} casts blocked, and Navi {ours}");
}

/// One box to each 100 m², and casts of 5 to 50 m, about half of them blocked.
fn scene(boxes: usize) -> (Vec<Block>, Vec<Cast>) {
    let (rng, field) = (&mut Rng::with_seed(1), Field { side: 10.0 * (boxes as f32).sqrt() });
    let block = |_| {
        let half = [0.25, 0.5, 0.25].map(|least| between(rng, least, 3.0));
        field.block(rng, half)
    };
    let blocks = (0..boxes).map(block).collect();
    let casts = std::iter::repeat_with(|| {
        let heights = [between(rng, 0.5, 4.0), between(rng, 0.5, 4.0)];
        let (from, reach) = (field.point(rng, heights[0]), Vec2::from_angle(rng.f32() * TAU) * between(rng, 5.0, 50.0));
        Cast::new(from, [from[0] + reach.x, heights[1], from[2] + reach.y])
    });
    (blocks, casts.filter(|cast| cast.to[0].abs().max(cast.to[2].abs()) <= field.side / 2.0).take(CASTS).collect())
}

struct Parry {
    boxes: Vec<(Cuboid, parry3d::math::Pose)>,
    tree: Bvh,
}

impl Parry {
    fn new(blocks: &[Block]) -> Self {
        let pose = |pose: Pose| parry3d::math::Pose::from_parts(pose.position.into(), Quat::from_array(pose.rotation));
        let boxes: Vec<_> = blocks.iter().map(|block| (Cuboid::new(block.half.into()), pose(block.pose))).collect();
        let leaves: Vec<_> = boxes.iter().map(|(cuboid, pose)| cuboid.aabb(pose)).collect();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves), boxes }
    }

    fn hit(&self, leaf: u32, ray: &Ray, most: f32) -> Option<f32> {
        let (cuboid, pose) = &self.boxes[leaf as usize];
        cuboid.cast_ray(pose, ray, most, true)
    }

    fn any_hit(&self, cast: &Cast) -> bool {
        let ray = ray(cast);
        self.tree.leaves(|node| node.cast_ray(&ray, 1.0) <= 1.0).any(|leaf| self.hit(leaf, &ray, 1.0).is_some())
    }

    fn nearest_hit(&self, cast: &Cast) -> bool {
        let ray = ray(cast);
        self.tree.cast_ray(&ray, 1.0, |leaf, best| self.hit(leaf, &ray, best)).is_some()
    }
}

fn ray(cast: &Cast) -> Ray {
    Ray::new(cast.from.into(), Vec3::from(cast.to) - Vec3::from(cast.from))
}

/// Goes round and round the casts, as PhysX's harness does. No caster remembers an answer.
fn time_casts(casts: &[Cast], times: usize, is_blocked: impl Fn(&Cast) -> bool) -> f64 {
    cpu_seconds(|| _ = black_box(casts.iter().cycle().take(times).filter(|cast| is_blocked(cast)).count()))
}

pub fn measure(bench: &mut Bench) {
    for boxes in [30, 1_000, 10_000] {
        let (group, (blocks, casts)) = (format!("cast/{boxes} boxes"), scene(boxes));
        let world = || {
            let (mut world, _) = world_of(&blocks);
            world.prepare();
            world
        };
        let navi = bench.time((&group, "navi"), world, |world, times| {
            time_casts(&casts, times, |cast| world.is_blocked(cast).unwrap())
        });

        let parry = || {
            let parry = Parry::new(&blocks);
            for is_blocked in [Parry::any_hit, Parry::nearest_hit] {
                assert_agrees("parry", casts.iter().filter(|cast| is_blocked(&parry, cast)).count(), &blocks, &casts);
            }
            parry
        };
        let any = bench.time((&group, "parry, any hit"), parry, |parry, times| {
            time_casts(&casts, times, |cast| parry.any_hit(cast))
        });
        let nearest = bench.time((&group, "parry, nearest hit"), parry, |parry, times| {
            time_casts(&casts, times, |cast| parry.nearest_hit(cast))
        });

        let case = format!("{boxes} boxes");
        bench.add(PHYSX, &case, navi, navi.and_then(|_| physx::time(&blocks, &casts)));
        bench.add(PARRY, &case, navi, any.into_iter().chain(nearest).reduce(f64::min));
    }
}
