//! A profile's state, and its answers. [`backend`] picks a [`Surface`] and a [`Planner`] for its motion, and the rest
//! works through those two alone.

mod backend;
mod backlog;
mod body_casts;
mod ends;
mod flight;
mod graph_planner;
mod index;
mod local;
mod mesh_planner;
mod open_air;
mod path_builder;
mod planar;
mod priced;
mod projection;
mod query;
mod questions;
mod side;
mod sides;
mod slide;
mod state;
mod unobstructed;
mod walk;
mod weighted;

pub use body_casts::{BodyCasts, Kinds, ObstacleEdit};
use ends::End;
pub use ends::Target;
use glam::DVec3;
pub use index::{PlannerScratch, Purpose};
pub use local::{Barrier, Clearing, OpenLink};
use path_builder::PathBuilder;
pub use path_builder::next_point;
pub use query::{PathExtent, ProfileQuery, Request};
pub use sides::Sides;
use smallvec::SmallVec;
pub use state::{ProfileState, Scene, WorldParts};
pub use walk::OpenGround;

use crate::links::Direction;
use crate::search::{NearestReachable, SearchResult};
use crate::waypoints::Sight;

/// Where a point goes to be clear of obstacles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depenetration {
    Free,
    /// It keeps its clearance, but lies where the mesh's outline is wider than the true margin. Users are not told.
    Snapped(DVec3),
    Moved(DVec3),
    Trapped,
}

impl Depenetration {
    pub fn place(self, point: DVec3) -> Option<DVec3> {
        match self {
            Self::Free => Some(point),
            Self::Snapped(place) | Self::Moved(place) => Some(place),
            Self::Trapped => None,
        }
    }
}

/// A place on the boundary of where an agent can be.
#[derive(Clone, Copy)]
pub struct Boundary {
    pub point: DVec3,
    /// Of unit length, toward the free side.
    pub normal: DVec3,
    /// The slot of the obstacle or the area that is there, if that is known.
    pub solid: Option<u32>,
}

/// Where one profile's agent can be, and how it moves about there, for one thread.
pub trait Surface: Sight {
    /// Puts a point in the plane, or on the ground. `None` when there is no ground near it. The rest take such points.
    fn project(&mut self, point: DVec3) -> Option<DVec3> {
        Some(point)
    }

    /// Whether something has been demanded, so that the query's answer will not be used.
    fn is_void(&mut self) -> bool {
        false
    }

    fn is_free(&mut self, point: DVec3) -> bool {
        self.depenetrate(point) == Depenetration::Free
    }

    fn depenetrate(&mut self, point: DVec3) -> Depenetration;

    /// For a point as it was asked for: free places on other sides of what it is in, about as near as the nearest.
    fn other_sides(&mut self, _point: DVec3, _sides: Sides) -> SmallVec<[DVec3; 6]> {
        SmallVec::new()
    }

    /// Where an agent comes free that heads from such a point for one of those places. `None` if it would be stranded.
    fn first_footing(&mut self, _point: DVec3, side: DVec3) -> Option<DVec3> {
        Some(side)
    }

    /// Whether a settled point lies on the straight way by which every route ends at a free goal.
    fn is_on_last_leg(&mut self, _point: DVec3, _goal: DVec3) -> bool {
        false
    }

    /// The slot of the first obstacle in the way between two points, which may be the same.
    fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32>;

    /// The free place nearest any point, if one is within a distance of it.
    fn nearest_place(&mut self, point: DVec3, within: f64) -> Option<DVec3> {
        let point = self.project(point)?;
        self.depenetrate(point).place(point).filter(|free| free.distance(point) <= within)
    }

    /// The boundary nearest a free point, if one is within a distance of it.
    fn nearest_boundary(&mut self, point: DVec3, within: f64) -> Option<Boundary>;

    /// Heads straight from a free point for any other. It comes to a place, or else to a boundary.
    fn ray(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary>;

    /// For a walker: the heights of the surfaces within `reach` over or under any point.
    fn floors(&mut self, _point: DVec3, _reach: f64) -> SmallVec<[f64; 8]> {
        SmallVec::new()
    }

    /// For a walker's straight way that is clear: appends the points between its ends.
    fn drape(&mut self, _from: DVec3, _to: DVec3, _points: &mut Vec<DVec3>) {}

    /// Whether a frame's move is safe. It may allow more than line of sight does, so that an agent can hug corners.
    fn can_slide(&mut self, from: DVec3, to: DVec3) -> bool {
        self.line_of_sight(from, to)
    }

    /// Visits the walls within `reach` of a free point, in any order and perhaps with others.
    fn barriers_near(&mut self, _point: DVec3, _reach: f64, _visit: &mut dyn FnMut(Barrier)) -> Clearing {
        Clearing::default()
    }

    /// Where a frame's move ends, if the surface can follow its own walls.
    fn slide(&mut self, _from: DVec3, _displacement: DVec3) -> Option<DVec3> {
        None
    }
}

/// The wanted waypoints whose cheapest routes cost at most `max_cost`.
#[derive(Clone, Copy)]
pub struct Within<'a> {
    pub start: &'a End,
    pub max_cost: f64,
    pub is_wanted: &'a dyn Fn(u32) -> bool,
}

/// Hears a waypoint's slot, and what the route to it costs.
pub type VisitCost<'a> = dyn FnMut(u32, f64) + 'a;

/// Finds routes over a surface and its links, for one thread.
pub trait Planner {
    fn surface(&mut self) -> &mut dyn Surface;

    /// Adds to `path` what lies between the two free places.
    fn route(&mut self, start: &End, goal: &End, extent: PathExtent, path: &mut PathBuilder) -> SearchResult<()>;

    /// Appends the waypoints that a route reaches. For an agent that turns anywhere, returns its nearest
    /// place to `goal`.
    fn nearest_reachable(&mut self, start: &End, goal: DVec3, waypoints: &mut Vec<u32>) -> NearestReachable;

    fn costs_within(&mut self, within: Within, visit: &mut VisitCost) -> SearchResult<()>;

    /// Drops the free places whose routes cost clearly more, where that is quicker than a route to each.
    fn cull(&mut self, _start: &End, _max_cost: f64, _places: &mut Vec<DVec3>) {}

    /// Whether a route joins two ends, if that can be told with no search.
    fn connects(&mut self, _start: &End, _goal: &End) -> Option<bool> {
        None
    }

    /// No route to a free point costs less, if the planner knows more than the straight line tells.
    fn lower_bound(&mut self, _start: &End, _to: DVec3) -> Option<f64> {
        None
    }

    /// The rings round all that a route reaches for no more than `max_cost`.
    fn range(&mut self, _start: &End, _max_cost: f64) -> SearchResult<Vec<Vec<DVec3>>> {
        Ok(Vec::new())
    }

    /// Whether the routes of this query have together taken all the work that a question may.
    fn is_spent(&self) -> bool {
        false
    }

    /// Whether nothing leaves an end, or going backward enters it. An agent that turns anywhere can always move about.
    fn is_isolated(&mut self, _end: &End, _direction: Direction) -> bool {
        false
    }
}
