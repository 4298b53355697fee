//! Casts of an agent's body against the true shapes: what carries it, what has swept over it, and what it may not cross.

use glam::{DAffine3, DVec3};

use super::{OpenGround, Scene};
use crate::api::profile::{Motion, Profile};
use crate::base::geometry::{Bounds, bisect};
use crate::build::tiled::config::WalkConfig;
use crate::collision::{Blockers, Obstacle, Placement};

/// Feet this near a surface stand on it.
const SOLE: f64 = 0.1;

/// An obstacle's slot that was edited since the last tick.
#[derive(Clone, Copy)]
pub struct ObstacleEdit {
    pub slot: u32,
    pub id: u64,
    /// Where it was at the last tick, if it was switched on.
    pub before: Option<Placement>,
    pub after: Option<Placement>,
    /// What it has been.
    pub kinds: Kinds,
}

/// A bit for each layer of obstacles, and one for each tag of areas.
#[derive(Clone, Copy, Default)]
pub struct Kinds(u64);

impl Kinds {
    pub fn of(solid: &Obstacle) -> Self {
        Self(1 << solid.area.map_or(solid.layer, |tag| 32 + tag))
    }

    /// Those that can alter a profile's routes, and those that can stop its agents. An area that costs nothing extra
    /// may still cover another.
    pub fn that_matter(profile: &Profile) -> [Self; 2] {
        [profile.priced_tags(), profile.closed_tags]
            .map(|tags| Self(u64::from(profile.layers) | if tags == 0 { 0 } else { u64::MAX << 32 }))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_area(self) -> bool {
        self.0 >> 32 != 0
    }
}

impl ObstacleEdit {
    /// Holds it as it was and as it is.
    pub fn bounds(&self) -> Bounds {
        [self.before, self.after].iter().flatten().fold(Bounds::EMPTY, |all, placement| all.union(placement.bounds))
    }

    /// What takes a point that was fixed to it to where it is now. `None` unless it has moved, and for an area.
    pub fn motion(&self) -> Option<DAffine3> {
        let (before, after) =
            self.before.zip(self.after).filter(|(before, after)| before.pose != after.pose && !self.kinds.is_area())?;
        let turn = after.axes * before.axes.transpose();
        Some(DAffine3::from_mat3_translation(turn, after.origin - turn * before.origin))
    }
}

#[derive(Clone, Copy)]
pub struct BodyCasts<'a> {
    pub profile: &'a Profile,
    blockers: Blockers<'a>,
}

impl<'a> BodyCasts<'a> {
    pub(super) fn new(Scene { profile, blockers, .. }: Scene<'a>) -> Self {
        Self { profile, blockers }
    }

    /// An obstacle that is farther from the body's centre, along some axis that it steers in, makes no barrier there.
    pub fn influence(&self) -> f64 {
        if !self.profile.is_walker() {
            return 1.05 * f64::from(self.profile.radius);
        }
        let config = WalkConfig::new(self.profile);
        config.sampled_radius + 2.5 * config.cell_size
    }

    /// Where a walker's move ends, if it meets no edge.
    #[inline]
    pub fn step_on(&self, ground: OpenGround, from: DVec3, displacement: DVec3) -> Option<DVec3> {
        ground.step(self.blockers, from, displacement)
    }

    /// Whether feet at this point stand on the obstacle in a slot.
    pub fn stands_on(&self, slot: u32, feet: DVec3) -> bool {
        self.profile.is_walker() && self.blockers.get(slot).is_some_and(|floor| self.supports(floor, feet))
    }

    /// The id of the first registered obstacle that feet at this point stand on.
    pub fn floor(&self, feet: DVec3) -> Option<u64> {
        let mut first: Option<u64> = None;
        if self.profile.is_walker() {
            self.blockers.each_in(&Bounds::around(feet, 2.0 * SOLE), |slot, floor| {
                let id = self.blockers.space.obstacles().id(slot);
                if first.is_none_or(|first| id < first) && self.supports(floor, feet) {
                    first = Some(id);
                }
            });
        }
        first
    }

    /// How far the body's axis gets from one point toward another before it meets the obstacle in a slot, if it does.
    pub fn last_clear(&self, slot: u32, from: DVec3, to: DVec3) -> Option<DVec3> {
        let obstacle = self.blockers.get(slot).filter(|obstacle| self.is_wall(obstacle))?;
        let meets = |to: DVec3| self.axis().any(|up| obstacle.touches_between(from + up, to + up, 0.0));
        (meets(to) && !meets(from)).then(|| from.lerp(to, bisect(15, |t| !meets(from.lerp(to, t)))))
    }

    /// Whether the body's axis meets an obstacle between two points. Those that it starts in do not count, nor those
    /// whose slots are `passable`.
    pub fn crosses(&self, from: DVec3, to: DVec3, passable: impl Fn(u32) -> bool) -> bool {
        let starts_in = |obstacle: &Obstacle| self.axis().any(|up| obstacle.touches(from + up, DVec3::ZERO, 0.0));
        self.axis().any(|up| {
            self.blockers.any_along(from + up, to + up, 0.0, |slot, obstacle| {
                !passable(slot)
                    && self.is_wall(obstacle)
                    && obstacle.touches_between(from + up, to + up, 0.0)
                    && !starts_in(obstacle)
            })
        })
    }

    fn is_wall(&self, obstacle: &Obstacle) -> bool {
        !(obstacle.is_one_way && self.profile.motion == Motion::Side)
    }

    fn supports(&self, floor: &Obstacle, feet: DVec3) -> bool {
        let (reach, sole) = (SOLE.min(0.5 * f64::from(self.profile.radius)), DVec3::Y * SOLE);
        floor.touches_between(feet, feet - sole, reach) && !floor.touches(feet + sole, DVec3::ZERO, 0.0)
    }

    /// Offsets from the routed point, spread over the part of the body that walls block.
    fn axis(&self) -> impl Iterator<Item = DVec3> + use<> {
        let (height, step) = (f64::from(self.profile.height), f64::from(self.profile.step));
        let (up, low, high) = match self.profile.motion {
            Motion::Fly => (DVec3::Y, 0.0, 0.0),
            Motion::Xz => (DVec3::Y, 0.0, height),
            Motion::Xy => (DVec3::Z, 0.0, height),
            Motion::Walk | Motion::Side => (DVec3::Y, (step + 0.02).min(0.9 * height), 0.9 * height),
        };
        (0..if high > low { 5 } else { 1 }).map(move |part| up * (low + (high - low) * f64::from(part) / 4.0))
    }
}
