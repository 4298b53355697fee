//! What an agent that keeps its route asks about its surroundings. None of it searches.

use glam::{DVec2, DVec3};

use super::{Depenetration, OpenGround, ProfileQuery};
use crate::base::geometry::{to_f32, to_f64};
use crate::base::id::LinkId;
use crate::build::tiled::config::WalkConfig;
use crate::build::tiled::ground_query::GroundQuery;

/// A segment in the plane of motion that an agent's centre must keep a distance from. One with no margin is the
/// edge of the ground, which lies on its left.
#[derive(Clone, Copy)]
pub struct Barrier {
    pub from: DVec2,
    pub to: DVec2,
    pub margin: f64,
}

/// What is known round a point, beside its barriers.
#[derive(Clone, Copy, Default)]
pub struct Clearing {
    /// Nothing else is in the way within this distance, which is 0 if the surface cannot tell.
    pub reach: f64,
    /// For a walker, if it is all of one kind that far. No answer may depend on whether it is known.
    pub ground: Option<OpenGround>,
}

/// An authored link that the profile may take.
#[derive(Clone, Copy)]
pub struct OpenLink {
    pub ends: [DVec3; 2],
    pub is_teleport: bool,
}

impl ProfileQuery<'_> {
    /// See [`Surface::barriers_near`](super::Surface::barriers_near).
    pub fn barriers_near(&mut self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> Clearing {
        self.planner.surface().barriers_near(point, reach, visit)
    }

    /// As [`slide`](Self::slide), from a point that is already in the plane or on the ground.
    #[inline]
    pub fn slide_on(&mut self, from: DVec3, displacement: DVec3) -> DVec3 {
        let end = self.planner.surface().slide(to_f64(to_f32(from)), displacement);
        end.unwrap_or_else(|| self.slide(from, displacement))
    }

    /// The point in the plane or on the ground, and its way out of obstacles. `None` with no ground near it.
    pub fn footing(&mut self, point: DVec3) -> Option<(DVec3, Depenetration)> {
        let surface = self.planner.surface();
        surface.project(point).map(|point| (point, surface.depenetrate(point)))
    }

    /// Where an agent comes to by heading straight for a point, if nothing is in its way.
    pub fn straight_to(&mut self, from: DVec3, to: DVec3) -> Option<DVec3> {
        let surface = self.planner.surface();
        let (from, to) = surface.project(from).zip(surface.project(to))?;
        surface.can_slide(from, to).then_some(to)
    }

    /// Whether a route's cost may differ from its length for the waypoints that it passes.
    pub fn prices_waypoints(&self) -> bool {
        self.links.waypoints.any_priced()
    }

    /// Whether a route may cost less than its length.
    pub fn has_shortcuts(&self) -> bool {
        self.links.has_shortcuts() || self.scene.least_factor() < 1.0 || self.links.profile.leaps()
    }

    /// What areas add to the length of a straight line that is clear.
    pub fn toll(&self, ends: [DVec3; 2]) -> f64 {
        self.scene.tariff.map_or(0.0, |tariff| tariff.cost(ends) - ends[0].distance(ends[1]))
    }

    /// Whether a leap that a route had can still be taken.
    pub fn can_leap(&self, ends: [DVec3; 2]) -> bool {
        let ground = GroundQuery { blockers: self.scene.blockers, config: &WalkConfig::new(self.links.profile) };
        // The mesh may bridge a little more than a gap.
        let has_floor =
            |end: DVec3| ground.is_near_ground(end) && self.scene.tariff.is_none_or(|tariff| tariff.is_open(end));
        ends.into_iter().all(has_floor) && ground.is_clear_to_leap(ends)
    }

    /// Whether something has come into a leap, between two places of the walker's feet.
    pub fn blocks_flight(&self, leap: [DVec3; 2], [from, to]: [DVec3; 2]) -> bool {
        let ground = GroundQuery { blockers: self.scene.blockers, config: &WalkConfig::new(self.links.profile) };
        ground.blocks_axis([from, to]) && !ground.blocks_axis([from; 2]) && !ground.is_clear_to_leap(leap)
    }

    /// Whether a waypoint that has no link can be part of a route.
    pub fn uses_lone_waypoints(&self) -> bool {
        !self.links.profile.turns_anywhere() || self.links.waypoints.any_priced()
    }

    /// `None` once it is removed, switched off or closed.
    pub fn open_link(&self, id: LinkId) -> Option<OpenLink> {
        let (graph, links) = (self.links, &self.links.network.links);
        let slot = links.slot(id.to_bits())?;
        let (listing, ends) = (links.first_listing(slot), links.ends(slot));
        let is_open = listing.on
            && graph.profile.is_open(listing.tag)
            && ends.iter().all(|&end| graph.waypoints[end].is_usable());
        is_open
            .then(|| OpenLink { ends: ends.map(|end| graph.position(end)), is_teleport: listing.cost() == Some(0.0) })
    }
}
