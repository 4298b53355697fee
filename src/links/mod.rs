//! Authored waypoints and links, and the graph that they make for one profile.

mod adjacency;
mod projected;

pub use adjacency::{AdjacentLink, Links};
use glam::DVec3;
pub use projected::{ProjectedWaypoint, ProjectedWaypoints};

use crate::api::profile::Profile;
use crate::base::Point;
use crate::base::id::Store;

pub struct Waypoint {
    pub at: Point,
    pub tag: u8,
    pub on: bool,
}

/// What users author.
#[derive(Default)]
pub struct Network {
    pub waypoints: Store<Waypoint>,
    pub links: Links,
}

/// A start or a goal: its place, and the waypoint that it is.
pub type Terminal = (DVec3, Option<u32>);

/// The way to the next node of a route.
#[derive(Clone, Copy)]
pub struct Hop {
    /// As its search numbers them.
    pub node: u32,
    /// The slot of the authored link that leads there, if one does.
    pub link: Option<u32>,
}

/// Which way a search follows links.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Backward,
}

/// The network as one profile meets it.
#[derive(Clone, Copy)]
pub struct LinkGraph<'a> {
    pub profile: &'a Profile,
    pub network: &'a Network,
    pub waypoints: &'a ProjectedWaypoints,
}

impl<'a> LinkGraph<'a> {
    #[inline]
    pub fn position(&self, waypoint: u32) -> DVec3 {
        self.waypoints[waypoint].at.as_dvec3()
    }

    /// Whether a link with an open tag is switched on.
    #[inline]
    pub fn has_open_links(&self) -> bool {
        self.network.links.tags_on() & !self.profile.closed_tags != 0
    }

    /// Whether some link, or the price of some waypoint, may make a route cheaper than the shortest way.
    #[inline]
    pub fn has_shortcuts(&self) -> bool {
        self.has_open_links() || self.waypoints.any_priced()
    }

    /// The links that the profile may take from a waypoint, or going backward into it, with their costs.
    #[inline]
    pub fn open_links(
        &self,
        waypoint: u32,
        direction: Direction,
    ) -> impl Iterator<Item = (&'a AdjacentLink, f64)> + use<'a> {
        self.links(waypoint, direction).filter(|(link, _)| link.on)
    }

    /// Whether there is any of those.
    #[inline]
    pub fn has_link(&self, waypoint: u32, direction: Direction) -> bool {
        self.open_links(waypoint, direction).next().is_some()
    }

    /// The open links, and the ones that it may take once they are switched on.
    #[inline]
    pub fn links(
        &self,
        waypoint: u32,
        direction: Direction,
    ) -> impl Iterator<Item = (&'a AdjacentLink, f64)> + use<'a> {
        let graph = *self;
        let is_usable = move |link: &&AdjacentLink| {
            graph.profile.is_open(link.tag) && graph.waypoints[link.other].is_usable() && link.other != waypoint
        };
        let links = self.network.links.adjacent(waypoint, direction).iter().filter(is_usable);
        links.map(move |link| (link, graph.cost(waypoint, link)))
    }

    /// By the link's slot.
    pub fn link_cost(&self, link: u32) -> f64 {
        self.cost(self.network.links.ends(link)[0], self.network.links.first_listing(link))
    }

    #[inline]
    fn cost(&self, waypoint: u32, link: &AdjacentLink) -> f64 {
        let length = || self.position(link.other).distance(self.position(waypoint));
        link.cost().map_or_else(length, f64::from) * self.profile.factor(link.tag)
    }

    /// The other end and the cost of each link as landmarks measure it: both ways, and switched on or not. So switching
    /// or removing a link leaves their bounds true.
    pub fn undirected_links(&self, waypoint: u32) -> impl Iterator<Item = (u32, f64)> + use<'a> {
        let links = self.links(waypoint, Direction::Forward).chain(self.links(waypoint, Direction::Backward));
        links.map(|(link, cost)| (link.other, cost))
    }

    /// No metre between the ends of a route costs less, where one by sight costs at least `rate` before a waypoint's factor.
    pub fn least_rate(&self, rate: f64) -> f64 {
        self.waypoints.usable().fold(rate, |least, (slot, waypoint)| {
            let of_link =
                |(link, cost): (&AdjacentLink, f64)| cost / self.position(slot).distance(self.position(link.other));
            let links = self.open_links(slot, Direction::Forward);
            links.map(of_link).fold(least.min(rate * f64::from(waypoint.factor)), f64::min)
        })
    }

    /// What breaks ties between links: the order in which they were added, after `None`.
    pub fn link_order(&self, link: Option<u32>) -> Option<u64> {
        link.map(|link| self.network.links.id(link))
    }
}
