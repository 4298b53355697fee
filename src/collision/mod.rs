//! The obstacles, and whether a sphere can go straight from one point to another.

mod change;
mod depenetration;
mod obstacle;
pub mod shape;

pub use change::ObstacleChange;
pub use depenetration::{depenetration_reach, nearest_free_point};
use glam::DVec3;
pub use obstacle::{ENDLESS, Obstacle, Placement};

use crate::base::bvh::{Bvh, DynamicBvh, Ray};
use crate::base::geometry::Bounds;
use crate::base::id::Store;

#[derive(Default)]
pub struct CollisionWorld {
    obstacles: Store<Obstacle>,
    /// The obstacles that are switched on.
    tree: DynamicBvh,
    face_count: usize,
    revisions: u64,
}

impl CollisionWorld {
    pub fn obstacles(&self) -> &Store<Obstacle> {
        &self.obstacles
    }

    /// A measure of the level's size: about how many triangles its obstacles come to.
    pub fn face_count(&self) -> usize {
        self.face_count
    }

    pub fn add(&mut self, obstacle: Obstacle) -> u32 {
        self.face_count += obstacle.shape.face_count();
        let slot = self.obstacles.insert(obstacle);
        self.edit(slot, |_| {});
        slot
    }

    /// Adds a part after `last`, which is the last so far of its obstacle.
    pub fn add_part(&mut self, last: u32, obstacle: Obstacle) -> u32 {
        let part = self.obstacles[last].part + 1;
        self.face_count += obstacle.shape.face_count();
        let slot = self.obstacles.insert_under(self.obstacles.id(last), Obstacle { part, ..obstacle });
        self.obstacles[last].next_part = Some(slot);
        self.edit(slot, |_| {});
        slot
    }

    /// An obstacle's parts, from the one in the slot `first`.
    pub fn parts(&self, first: u32) -> impl Iterator<Item = &Obstacle> {
        std::iter::successors(Some(&self.obstacles[first]), |part| part.next_part.map(|slot| &self.obstacles[slot]))
    }

    /// Breaks ties between slots whatever the earlier edits: by registration, and then by part.
    pub fn rank(&self, slot: u32) -> (u64, u32) {
        (self.obstacles.id(slot), self.obstacles[slot].part)
    }

    pub fn edit(&mut self, slot: u32, edit: impl FnOnce(&mut Obstacle)) {
        let obstacle = &mut self.obstacles[slot];
        self.face_count -= obstacle.shape.face_count();
        edit(obstacle);
        self.revisions += 1;
        obstacle.revision = self.revisions;
        self.face_count += obstacle.shape.face_count();
        self.tree.set(slot, obstacle.on.then_some(obstacle.placement.bounds));
    }

    pub fn remove(&mut self, slot: u32) {
        self.face_count -= self.obstacles[slot].shape.face_count();
        self.obstacles.remove(slot);
        self.tree.set(slot, None);
    }

    #[inline]
    pub fn tree(&self) -> &Bvh {
        let active = || self.obstacles.iter().filter(|(_, obstacle)| obstacle.on);
        self.tree.get(|| active().map(|(slot, obstacle)| (slot, obstacle.placement.bounds)))
    }
}

/// The obstacles that block one cast or one profile.
#[derive(Clone, Copy)]
pub struct Blockers<'a> {
    pub space: &'a CollisionWorld,
    pub layers: u32,
    /// Sorted ids.
    pub ignored: &'a [u64],
}

impl<'a> Blockers<'a> {
    /// The obstacle in a slot, if it is there, switched on and one of these.
    #[inline]
    pub fn get(&self, slot: u32) -> Option<&'a Obstacle> {
        self.space.obstacles.get(slot).filter(|obstacle| {
            obstacle.on
                && self.layers >> obstacle.layer & 1 != 0
                && (self.ignored.is_empty() || self.ignored.binary_search(&self.space.obstacles.id(slot)).is_err())
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &'a Obstacle)> {
        self.space.obstacles.iter().filter(|&(slot, _)| self.get(slot).is_some())
    }

    /// The order of visits depends on earlier edits, so no answer may depend on it.
    pub fn each_in(&self, bounds: &Bounds, mut visit: impl FnMut(u32, &'a Obstacle)) {
        self.space.tree().each_in(bounds, |slot| {
            if let Some(obstacle) = self.get(slot) {
                visit(slot, obstacle);
            }
        });
    }

    /// Whether `hit` holds for any obstacle that may lie within `radius` of the segment.
    #[inline]
    pub fn any_along(&self, a: DVec3, b: DVec3, radius: f64, mut hit: impl FnMut(u32, &'a Obstacle) -> bool) -> bool {
        let ray = Ray::new(a, b, DVec3::splat(radius));
        self.space.tree().any_along(&ray, |slot| self.get(slot).is_some_and(|obstacle| hit(slot, obstacle)))
    }

    #[inline]
    pub fn block(&self, a: DVec3, b: DVec3, radius: f64) -> bool {
        let (middle, half_delta) = midpoint_form(a, b);
        self.any_along(a, b, radius, |_, obstacle| obstacle.touches(middle, half_delta, radius))
    }

    /// The slot of the first obstacle that the sphere touches, and the fraction of the way at which it does.
    pub fn first_hit(&self, a: DVec3, b: DVec3, radius: f64) -> Option<(u32, f64)> {
        let (middle, half_delta) = midpoint_form(a, b);
        let mut first: Option<(f64, (u64, u32), u32)> = None;
        self.any_along(a, b, radius, |slot, obstacle| {
            if obstacle.touches(middle, half_delta, radius)
                && let Some(t) = first_touch(obstacle, a, b, radius, first.map_or(1.0, |first| first.0))
            {
                let hit = (t, self.space.rank(slot), slot);
                first = first.filter(|first| *first < hit).or(Some(hit));
            }
            false
        });
        first.map(|(t, _, slot)| (slot, t))
    }
}

/// A segment as `middle ± half_delta`, with the same bits from either end.
#[inline]
pub fn midpoint_form(a: DVec3, b: DVec3) -> (DVec3, DVec3) {
    let half_delta = (b - a) * 0.5;
    let leading = if half_delta.x != 0.0 {
        half_delta.x
    } else if half_delta.y != 0.0 {
        half_delta.y
    } else {
        half_delta.z
    };
    ((a + b) * 0.5, half_delta * 1.0_f64.copysign(leading))
}

/// Bisects for where a sphere first touches an obstacle that it is known to touch, unless that is after `latest`.
fn first_touch(obstacle: &Obstacle, a: DVec3, b: DVec3, radius: f64, latest: f64) -> Option<f64> {
    const PRECISION: f64 = 1e-4;
    let placement = &obstacle.placement;
    let (start, along) = (placement.local_point(a), placement.axes.mul_transpose_vec3(b - a));
    let (mut clear, mut t, length) = (0.0, 1.0, along.length());
    while t * length > PRECISION {
        t *= 0.5;
        let half_delta = along * (t * 0.5);
        if !obstacle.shape.touches(start + along * clear + half_delta, half_delta, radius, placement.skin) {
            clear += t;
            if clear > latest {
                return None;
            }
        }
    }
    Some(clear)
}
