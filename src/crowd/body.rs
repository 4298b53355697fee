//! What agents know of each other, and which of two goes first.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use crate::api::profile::{Motion, Profile};
use crate::base::NONE;

/// Of two with equal priority, one that is wider by this factor goes first.
const MUCH_WIDER: f32 = 1.4;

/// The directions in which an agent moves.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Space {
    /// No agent has this slot.
    #[default]
    Vacant,
    /// On the ground, or in a level plane.
    Level,
    /// In the plane of a 2D game, where depth counts for nothing.
    Upright,
    Air,
}

impl Space {
    /// Without the part that an agent does not steer in.
    #[inline]
    pub fn flat(self, vector: Vec3) -> Vec3 {
        match self {
            Self::Level => vector.with_y(0.0),
            Self::Upright => vector.with_z(0.0),
            _ => vector,
        }
    }

    /// As seen from above, or from the front in a 2D game.
    #[inline]
    pub fn plan(self, point: DVec3) -> DVec2 {
        if self == Self::Upright { point.xy() } else { point.xz() }
    }

    #[inline]
    pub fn lift(self, u: f32, v: f32) -> Vec3 {
        if self == Self::Upright { Vec3::new(u, v, 0.0) } else { Vec3::new(u, 0.0, v) }
    }

    /// To the right of a direction, with unit length. It is opposite for opposite directions.
    #[inline]
    pub fn right_of(self, direction: Vec3) -> Vec3 {
        let plan = self.plan(direction.as_dvec3()).as_vec2();
        self.lift(plan.y, -plan.x).normalize_or(Vec3::X * 1.0_f32.copysign(direction.y))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// It has no goal, or has been paused.
    #[default]
    Standing,
    Going,
    /// It has arrived, or is as near as it can get.
    Settled,
    /// It has the use of a link, and nobody moves it.
    Crossing,
}

#[derive(Clone, Copy, Default)]
pub struct Body {
    pub at: DVec3,
    pub velocity: Vec3,
    /// Toward its next corner, with unit length, while it is going.
    pub heading: Vec3,
    /// Where its route ends.
    pub end: Vec3,
    /// How much of its route is left.
    pub remaining: f32,
    pub radius: f32,
    /// How many it has coming toward it, or has heard of from those in front.
    pub oncoming: f32,
    /// How far it reaches below and above its routed point.
    pub extent: [f32; 2],
    pub ignored_groups: u32,
    pub slot: u32,
    /// The slot of the agent that it follows, or `NONE`.
    pub quarry: u32,
    pub group: u8,
    pub priority: u8,
    pub space: Space,
    pub role: Role,
    /// It has given up behind something that will not move.
    pub is_blocked: bool,
    /// In a side view there is no way round, so agents pass through each other.
    pub is_aloof: bool,
}

impl Body {
    pub fn new(slot: u32) -> Self {
        Self { slot, quarry: NONE, ..Self::default() }
    }

    pub fn measure(&mut self, profile: &Profile) {
        (self.radius, self.is_aloof) = (profile.radius, profile.motion == Motion::Side);
        (self.space, self.extent) = match profile.motion {
            Motion::Fly => (Space::Air, [profile.radius; 2]),
            Motion::Xy => (Space::Upright, [0.0; 2]),
            Motion::Xz | Motion::Walk | Motion::Side => (Space::Level, [0.0, profile.height]),
        };
    }

    /// The length that its tolerances are in proportion to.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.radius.max(0.02)
    }

    /// The way to a point, in the directions that it moves in.
    #[inline]
    pub fn way_to(&self, point: DVec3) -> Vec3 {
        self.space.flat((point - self.at).as_vec3())
    }

    /// The way to another. `None` if they are on different floors, or each ignores the other.
    #[inline]
    pub fn offset_to(&self, other: &Self) -> Option<Vec3> {
        let offset = (other.at - self.at).as_vec3();
        if self.ignores(other) && other.ignores(self) || self.is_aloof || other.is_aloof {
            return None;
        }
        match (self.space, other.space) {
            (Space::Air, Space::Air) => Some(offset),
            (Space::Upright, Space::Upright) => Some(offset.with_z(0.0)),
            (Space::Level | Space::Air, Space::Level | Space::Air) => {
                let is_level =
                    offset.y <= self.extent[1] + other.extent[0] && -offset.y <= other.extent[1] + self.extent[0];
                is_level.then_some(offset.with_y(0.0))
            }
            _ => None,
        }
    }

    #[inline]
    pub fn ignores(&self, other: &Self) -> bool {
        self.ignored_groups >> other.group & 1 != 0
    }

    /// Whether the other cannot push it.
    #[inline]
    pub fn stands_firm(&self, other: &Self) -> bool {
        self.priority == 0
            || self.role == Role::Crossing
            || self.ignores(other)
            || other.quarry == self.slot && self.quarry != other.slot
    }

    /// Whether it goes before another at this offset. Of two that are both going, just one does.
    #[inline]
    pub fn precedes(&self, other: &Self, offset: Vec3) -> bool {
        if self.priority != other.priority {
            return self.priority < other.priority;
        } else if self.radius > MUCH_WIDER * other.radius || other.radius > MUCH_WIDER * self.radius {
            return self.radius > other.radius;
        } else if self.role != Role::Going || other.role != Role::Going {
            return self.role == Role::Going;
        }
        // In a stream the one in front goes first. Between streams, the winner gets nearer its goal and so stays the winner.
        let lead = if self.heading.dot(other.heading) > 0.0 {
            -offset.dot(self.heading + other.heading)
        } else {
            other.remaining - self.remaining
        };
        lead > 0.0 || lead == 0.0 && self.slot < other.slot
    }
}
