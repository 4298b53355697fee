//! The obstacles and the areas, and whether a sphere can go straight from one point to another.

mod change;
mod depenetration;
mod obstacle;
pub mod shape;
mod tariff;

pub use change::ObstacleChange;
pub use depenetration::{depenetration_reach, nearest_free_point};
use glam::DVec3;
pub use obstacle::{ENDLESS, Obstacle, Placement};
use shape::Contact;
pub use tariff::{Allowance, Span, Tariff};

use crate::base::bvh::{Bvh, DynamicBvh, Ray};
use crate::base::geometry::Bounds;
use crate::base::id::Store;

#[derive(Default)]
pub struct CollisionWorld {
    obstacles: Store<Obstacle>,
    /// The obstacles that are switched on, and the areas.
    tree: DynamicBvh,
    area_tree: DynamicBvh,
    /// By tag, how many areas are switched on, and a bit for each that has any.
    area_counts: [u32; 32],
    area_tags: u32,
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

    #[inline]
    pub fn add(&mut self, obstacle: Obstacle) -> u32 {
        let slot = self.obstacles.insert(obstacle);
        self.enter(slot);
        slot
    }

    /// Adds a part after `last`, which is the last so far of its obstacle.
    pub fn add_part(&mut self, last: u32, obstacle: Obstacle) -> u32 {
        let part = self.obstacles[last].part + 1;
        let slot = self.obstacles.insert_under(self.obstacles.id(last), Obstacle { part, ..obstacle });
        self.obstacles[last].next_part = Some(slot);
        self.enter(slot);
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

    /// An obstacle stays an obstacle, and an area an area.
    pub fn edit(&mut self, slot: u32, edit: impl FnOnce(&mut Obstacle)) {
        self.count(slot, -1);
        edit(&mut self.obstacles[slot]);
        self.enter(slot);
    }

    pub fn remove(&mut self, slot: u32) {
        self.count(slot, -1);
        self.tree_of(slot).set(slot, None);
        self.obstacles.remove(slot);
    }

    #[inline]
    pub fn tree(&self) -> &Bvh {
        self.tree.get(|| self.active(false))
    }

    #[inline]
    pub fn area_tree(&self) -> &Bvh {
        self.area_tree.get(|| self.active(true))
    }

    /// A bit for the tag of each area that is switched on.
    #[inline]
    pub fn area_tags(&self) -> u32 {
        self.area_tags
    }

    fn active(&self, are_areas: bool) -> impl Iterator<Item = (u32, Bounds)> {
        let active = self.obstacles.iter().filter(move |(_, solid)| solid.on && solid.area.is_some() == are_areas);
        active.map(|(slot, solid)| (slot, solid.reach()))
    }

    fn tree_of(&mut self, slot: u32) -> &mut DynamicBvh {
        if self.obstacles[slot].area.is_some() { &mut self.area_tree } else { &mut self.tree }
    }

    /// For one that is new, or has just been edited.
    fn enter(&mut self, slot: u32) {
        self.count(slot, 1);
        self.revisions += 1;
        let obstacle = &mut self.obstacles[slot];
        obstacle.revision = self.revisions;
        let bounds = obstacle.on.then(|| obstacle.reach());
        self.tree_of(slot).set(slot, bounds);
    }

    fn count(&mut self, slot: u32, sign: i8) {
        let obstacle = &self.obstacles[slot];
        self.face_count = self.face_count.wrapping_add_signed(isize::from(sign) * obstacle.shape.face_count() as isize);
        if let Some(tag) = obstacle.area.filter(|_| obstacle.on) {
            let count = &mut self.area_counts[usize::from(tag)];
            *count = count.wrapping_add_signed(sign.into());
            self.area_tags = self.area_tags & !(1 << tag) | u32::from(*count > 0) << tag;
        }
    }
}

/// The obstacles that block one cast or one profile.
#[derive(Clone, Copy)]
pub struct Blockers<'a> {
    pub space: &'a CollisionWorld,
    pub layers: u32,
    /// Sorted ids.
    pub ignored: &'a [u64],
    /// A bit for each tag whose areas are obstacles too.
    pub areas: u32,
}

impl<'a> Blockers<'a> {
    /// The obstacle in a slot, if it is there, switched on and one of these.
    #[inline]
    pub fn get(&self, slot: u32) -> Option<&'a Obstacle> {
        self.space.obstacles.get(slot).filter(|obstacle| {
            obstacle.on
                && obstacle.area.map_or(self.layers >> obstacle.layer, |tag| self.areas >> tag) & 1 != 0
                && (self.ignored.is_empty() || self.ignored.binary_search(&self.space.obstacles.id(slot)).is_err())
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &'a Obstacle)> {
        self.space.obstacles.iter().filter(|&(slot, _)| self.get(slot).is_some())
    }

    /// The order of visits depends on earlier edits, so no answer may depend on it.
    pub fn each_in(&self, bounds: &Bounds, mut visit: impl FnMut(u32, &'a Obstacle)) {
        self.any_in(bounds, |slot, obstacle| {
            visit(slot, obstacle);
            false
        });
    }

    #[inline]
    pub fn any_in(&self, bounds: &Bounds, mut hit: impl FnMut(u32, &'a Obstacle) -> bool) -> bool {
        self.trees().any(|tree| tree.any_in(bounds, |slot| self.get(slot).is_some_and(|obstacle| hit(slot, obstacle))))
    }

    #[inline]
    fn trees(&self) -> impl Iterator<Item = &'a Bvh> {
        (0..1 + usize::from(self.areas != 0))
            .map(|index| if index == 0 { self.space.tree() } else { self.space.area_tree() })
    }

    /// Whether `hit` holds for any obstacle that may lie within `radius` of the segment.
    #[inline]
    pub fn any_along(&self, a: DVec3, b: DVec3, radius: f64, mut hit: impl FnMut(u32, &'a Obstacle) -> bool) -> bool {
        let ray = Ray::new(a, b, DVec3::splat(radius));
        self.trees().any(|tree| tree.any_along(&ray, |slot| self.get(slot).is_some_and(|obstacle| hit(slot, obstacle))))
    }

    #[inline]
    pub fn block(&self, a: DVec3, b: DVec3, radius: f64) -> bool {
        let (middle, half_delta) = midpoint_form(a, b);
        self.any_along(a, b, radius, |_, obstacle| obstacle.touches(middle, half_delta, radius))
    }

    /// The nearest part of any of them, if that is nearer to `point` than `reach`.
    pub fn nearest_contact(&self, point: DVec3, reach: f64) -> Option<Contact> {
        // A mesh offers every triangle within reach, so the reach starts small.
        let mut reaches = std::iter::successors(Some(reach.min(1.0)), |&last| {
            (last < reach.min(ENDLESS)).then(|| reach.min(2.0 * last))
        });
        reaches.find_map(|reach| {
            let mut nearest: Option<((f64, _), Contact)> = None;
            self.each_in(&Bounds::around(point, reach), |slot, obstacle| {
                let found = obstacle
                    .nearest_contact(point, reach)
                    .map(|contact| ((contact.distance, self.space.rank(slot)), contact));
                nearest = nearest.filter(|nearest| found.is_none_or(|found| nearest.0 < found.0)).or(found);
            });
            Some(nearest?.1)
        })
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
