//! The packs of agents that rest round a shared goal: how large each is, and how lopsided.

use std::num::NonZeroU32;

use glam::{I16Vec2, I64Vec2, Vec2};
use rustc_hash::FxHashMap;

/// Names a place that agents gather at: the id of what they follow, or with the top bit set a cubic metre.
pub type Place = u64;

/// An agent's part in a pack. Whole numbers keep the sums exact as agents come and go.
#[derive(Clone, Copy, PartialEq)]
pub struct Member {
    place: Place,
    /// Its squared radius in square millimetres, and its offset from the goal in centimetres.
    area: NonZeroU32,
    offset: I16Vec2,
}

impl Member {
    pub fn new(place: Place, radius: f32, offset: Vec2) -> Self {
        let area = NonZeroU32::MIN.saturating_add((radius * radius * 1e6) as u32);
        Self { place, area, offset: (offset * 100.0).as_i16vec2() }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Pack {
    area: i64,
    moment: I64Vec2,
}

impl Pack {
    /// Or with a sign of -1, takes it away.
    pub fn add(&mut self, member: Member, sign: i64) {
        let area = sign * i64::from(member.area.get());
        self.area += area;
        self.moment = self.moment.wrapping_add(member.offset.as_i64vec2() * area);
    }

    /// The sum of its members' squared radii.
    pub fn area(&self) -> f32 {
        self.area as f32 * 1e-6
    }

    /// From the goal, as seen from above.
    pub fn centroid(&self) -> Vec2 {
        self.moment.as_vec2() / (100.0 * self.area as f32)
    }
}

#[derive(Default)]
pub struct Packs(FxHashMap<Place, Pack>);

impl Packs {
    pub fn reserve(&mut self, agents: usize) {
        self.0.reserve(agents.saturating_sub(self.0.len()));
    }

    #[inline]
    pub fn at(&self, place: Place) -> Option<&Pack> {
        self.0.get(&place)
    }

    /// Counts an agent that has joined or left one.
    #[inline]
    pub fn update(&mut self, counted: &mut Option<Member>, member: Option<Member>) {
        if *counted != member {
            std::mem::replace(counted, member).into_iter().for_each(|old| self.add(old, -1));
            member.into_iter().for_each(|new| self.add(new, 1));
        }
    }

    fn add(&mut self, member: Member, sign: i64) {
        let pack = self.0.entry(member.place).or_default();
        pack.add(member, sign);
        if pack.area == 0 {
            self.0.remove(&member.place);
        }
    }
}
