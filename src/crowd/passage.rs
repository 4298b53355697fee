//! A leg of a route that is not walked.

use crate::api::answer::{Leap, RoutePoint};
use crate::base::id::LinkId;

#[derive(Clone, Copy)]
pub enum Passage {
    Link(LinkId),
    /// With the bits of its ends, mixed.
    Leap(Leap, u64),
}

/// Tells one passage from another, whichever way it is taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lane(bool, u64);

impl Passage {
    pub fn between(from: &RoutePoint, to: &RoutePoint) -> Option<Self> {
        let mix = |point: &RoutePoint| {
            point.position.iter().fold(0_u64, |key, part| {
                (key ^ u64::from(part.to_bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
            })
        };
        to.link.map(Self::Link).or(to.leap.map(|leap| Self::Leap(leap, mix(from).wrapping_add(mix(to)))))
    }

    pub fn link(self) -> Option<LinkId> {
        if let Self::Link(id) = self { Some(id) } else { None }
    }

    pub fn leap(self) -> Option<Leap> {
        if let Self::Leap(leap, _) = self { Some(leap) } else { None }
    }

    pub fn lane(self) -> Lane {
        match self {
            Self::Link(id) => Lane(false, id.to_bits()),
            Self::Leap(_, key) => Lane(true, key),
        }
    }
}
