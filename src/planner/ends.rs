//! Where a query's start and goal really are.

use glam::DVec3;

use super::{Depenetration, Surface};
use crate::api::answer::Reason;
use crate::base::geometry::{same_place, to_f32, to_f64};
use crate::links::{Direction, LinkGraph, Terminal};

/// A start or a goal whose id has been checked.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Point(DVec3),
    Waypoint(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub struct End {
    /// Where it was asked to be, projected.
    pub given: DVec3,
    /// Where the search takes it to be: clear of obstacles, unless it is a waypoint that an authored link
    /// leaves or enters.
    pub free: DVec3,
    pub moved: bool,
    /// The waypoint that it names or stands for.
    pub waypoint: Option<u32>,
    /// The waypoint that lies at `free`, if the search is to take it for that.
    pub anchor: Option<u32>,
}

impl End {
    pub fn at_point(free: DVec3) -> Self {
        Self { given: free, free, moved: false, waypoint: None, anchor: None }
    }

    pub fn at_waypoint(links: &LinkGraph, slot: u32) -> Self {
        Self { waypoint: Some(slot), anchor: Some(slot), ..Self::at_point(links.position(slot)) }
    }

    pub fn terminal(&self) -> Terminal {
        (self.free, self.anchor)
    }

    /// `leaving` is forward for a start and backward for a goal. With `by_links`, a buried waypoint that has authored
    /// links is joined by those, instead of being moved.
    #[inline]
    pub fn resolve(
        links: &LinkGraph,
        surface: &mut dyn Surface,
        target: Target,
        leaving: Direction,
        by_links: bool,
    ) -> Result<Self, Reason> {
        let is_start = leaving == Direction::Forward;
        let isolated = if is_start { Reason::StartIsolated } else { Reason::GoalIsolated };
        let (asked, waypoint) = match target {
            Target::Waypoint(slot) if !links.waypoints[slot].is_usable() => return Err(isolated),
            Target::Waypoint(slot) => (to_f64(links.network.waypoints[slot].at), Some(slot)),
            Target::Point(point) => (point, None),
        };
        let projected = surface.project(asked);
        let mut given = projected.unwrap_or(asked);
        let nearest = |point| links.waypoints.nearest(point, &links.network.waypoints);
        if !links.profile.sight {
            return Ok(Self::at_waypoint(links, waypoint.or_else(|| nearest(given)).ok_or(isolated)?));
        }
        if let Some(slot) = waypoint {
            given = to_f64(to_f32(given));
            // A link's end that has been moved onto free ground.
            if given != links.position(slot) {
                return Ok(Self { given, moved: true, ..Self::at_waypoint(links, slot) });
            }
        }
        let depenetration = projected.map(|_| surface.depenetrate(given));
        let anchor = match depenetration {
            Some(Depenetration::Free) => waypoint,
            _ if by_links && links.has_open_links() => {
                // An agent that a link has led into a tunnel asks again from there, by position.
                let under = waypoint.or_else(|| is_start.then(|| nearest(given))?);
                under.filter(|&slot| same_place(given, links.position(slot)) && links.has_link(slot, leaving))
            }
            _ => None,
        };
        if let Some(slot) = anchor {
            return Ok(Self::at_waypoint(links, slot));
        }
        let depenetration =
            depenetration.ok_or(if is_start { Reason::StartOffGround } else { Reason::GoalOffGround })?;
        let free = depenetration.place(given).ok_or(isolated)?;
        Ok(Self { given, free, moved: matches!(depenetration, Depenetration::Moved(_)), waypoint, anchor: None })
    }
}
