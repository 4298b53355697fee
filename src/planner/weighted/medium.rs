//! What a weighted search needs of a motion, and what a straight leg costs there.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use crate::base::Plane;
use crate::base::geometry::{position_epsilon, section};
use crate::build::tiled::leap::Leap;
use crate::build::tiled::mesh::Detour;
use crate::collision::{Obstacle, Tariff};
use crate::navmesh::MeshLocation;
use crate::planner::priced::Surfaced;
use crate::planner::{End, PathBuilder, PathExtent};
use crate::route::{Endpoint, Hop, RouteGraph};
use crate::search::{NearestReachable, SearchResult};

/// A free place. In the air its location means nothing.
#[derive(Clone, Copy)]
pub struct Spot {
    pub point: DVec3,
    pub location: MeshLocation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    /// With its level.
    Flat(Plane, f64),
    Ground,
    Air,
}

impl Space {
    /// The plane in which borders are drawn.
    #[inline]
    pub fn plane(self) -> Plane {
        if let Self::Flat(plane, _) = self { plane } else { Plane::Xz }
    }

    /// Out of an area, at its border nearest a point, if that is within `reach`. Paint has none that is of use.
    pub fn border_normal(self, area: &Obstacle, point: DVec3, reach: f64) -> Option<DVec3> {
        // Halfway up the area, since its bottom may be the nearest face on the ground.
        let to_middle = area.reach().centre() - point;
        let contact = area
            .shape
            .is_solid()
            .then(|| area.nearest_contact(point + to_middle - self.steered(to_middle), reach))??;
        self.steered(contact.normal).try_normalize()
    }

    /// Without the part in which a bend cannot be moved.
    pub fn steered(self, vector: DVec3) -> DVec3 {
        if self == Self::Air { vector } else { self.plane().lift(self.plane().flatten(vector), 0.0) }
    }
}

/// A point of a route between its ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Corner(u32),
    /// Any other place on foot.
    Bend(DVec3),
    /// A leap leads there.
    Landing(DVec3),
    /// Its slot, and that of the link that leads to it.
    Waypoint(u32, Option<u32>),
}

impl From<Hop> for Turn {
    #[inline]
    fn from(hop: Hop) -> Self {
        match hop {
            Hop::Corner(corner, _) => Self::Corner(corner),
            Hop::Waypoint(slot, link) => Self::Waypoint(slot, link),
        }
    }
}

/// How far a bend keeps from the border of an area, so that rounding never takes an agent across.
#[inline]
pub fn border_margin(point: DVec3) -> f64 {
    1e-3 + 10.0 * position_epsilon(point)
}

/// It demands nothing, and is asked only about what has been required.
pub trait Medium {
    fn space(&self) -> Space;

    /// On the ground: the heights of the floors at a place, between two heights.
    fn floors(&self, _at: DVec2, _heights: [f64; 2]) -> SmallVec<[f64; 8]> {
        SmallVec::new()
    }

    /// For a point that is in the plane or on a floor.
    fn spot(&self, point: DVec3) -> Option<Spot>;

    /// Where heading straight for a point leads, if nothing is in the way.
    fn moved(&self, from: &Spot, to: DVec3) -> Option<Spot>;

    fn sees(&self, from: &Spot, to: &Spot) -> bool;

    /// How many more legs the relief of one this long counts as.
    fn effort(&self, _length: f64) -> usize {
        0
    }

    /// On the ground: appends the ground between two spots that see each other. Returns how far a leg may be from it.
    fn relief(&mut self, _from: &Spot, _to: &Spot, _points: &mut Vec<DVec3>) -> f64 {
        0.0
    }
}

/// A navmesh with its router.
pub trait Terrain<'a>: Medium + Surfaced {
    /// As a [`Planner`](crate::planner::Planner)'s, for the shortest route in plan.
    fn route(&mut self, start: &End, goal: &End, extent: PathExtent, path: &mut PathBuilder) -> SearchResult<()>;

    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable;

    fn lower_bound(&mut self, start: &End, to: DVec3) -> f64;

    fn connects(&mut self, start: &End, goal: &End) -> Option<bool>;

    fn graph(&self) -> RouteGraph<'a>;

    fn end(&mut self, end: &End, is_goal: bool) -> Option<(Endpoint, DVec3)>;

    /// The point of a corner of the walls.
    fn corner_point(&self, corner: u32) -> DVec3;

    /// Whether the mesh is as it should be all over a detour.
    fn require(&mut self, detour: &Detour) -> bool;

    /// Whether all that a detour holds could be visited.
    fn each_leap(&mut self, _detour: &Detour, _visit: &mut dyn FnMut(&Leap)) -> bool {
        true
    }

    fn is_level(&self, _spot: &Spot) -> bool {
        true
    }

    /// Visits the places on walls, and right over or under a point, that are within a distance of it.
    fn each_place_near(&mut self, point: DVec3, within: f64, visit: &mut dyn FnMut(Spot));

    /// Adds to `path` what lies between two free places.
    fn follow(&mut self, ends: [DVec3; 2], turns: &[Turn], path: &mut PathBuilder);
}

/// Prices legs, and counts them as a measure of a query's work.
pub struct Meter<'a> {
    pub tariff: Option<Tariff<'a>>,
    pub points: &'a mut Vec<DVec3>,
    pub legs: usize,
    /// The ground is taken to be gentle, so a leg that passes no area costs as its straight line does.
    pub is_gentle: bool,
}

impl Meter<'_> {
    /// For two spots that see each other. It is infinite across anything closed, and leaves the leg in `points`.
    #[inline]
    pub fn cost(&mut self, medium: &mut impl Medium, from: &Spot, to: &Spot) -> f64 {
        self.legs += 1;
        self.points.clear();
        self.points.push(from.point);
        if self.is_gentle && self.tariff.is_some_and(|tariff| !tariff.is_in_plan_of([from.point, to.point])) {
            self.points.push(to.point);
            return from.point.distance(to.point) * self.tariff.map_or(1.0, |tariff| tariff.base());
        }
        self.legs += medium.effort(from.point.distance(to.point));
        let tolerance = medium.relief(from, to, self.points);
        self.points.push(to.point);
        if self.points.len() > 2 {
            // A closed area may be thinner than the tolerance.
            let may_close = |tariff: &Tariff| tariff.closes_near(self.points, 0.0);
            if self.tariff.filter(may_close).is_some_and(|tariff| tariff.cost_along(self.points) == f64::INFINITY) {
                return f64::INFINITY;
            }
            section::simplify(self.points, tolerance);
        }
        self.tariff.map_or_else(|| section::length(self.points), |tariff| tariff.cost_along(self.points))
    }

    pub fn cost_if_seen(&mut self, medium: &mut impl Medium, from: &Spot, to: &Spot) -> f64 {
        if medium.sees(from, to) { self.cost(medium, from, to) } else { f64::INFINITY }
    }
}
