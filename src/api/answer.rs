//! The answers that a world gives.

use crate::base::Point;
use crate::base::id::{LinkId, ObstacleId, WaypointId};

/// Whether a query reached its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The route ends at the goal, or at its moved place.
    Found,
    /// The goal cannot be reached, and the route ends near it.
    Partial,
    /// There is no route.
    #[default]
    None,
}

/// Why a goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The start reaches nothing.
    StartIsolated,
    /// Nothing reaches the goal.
    GoalIsolated,
    /// Each is joined to something, but not to the other.
    Disconnected,
    /// A walker's start has no ground near it.
    StartOffGround,
    /// A walker's goal has no ground near it.
    GoalOffGround,
    /// The search stopped at its limit of work, so there may be a route, or a nearer end for a partial one.
    SearchLimit,
    /// The waypoint or the agent that an agent followed has been removed.
    TargetRemoved,
    /// An agent's profile has been removed.
    ProfileRemoved,
    /// An agent has a route, but is held up by something that does not make way.
    Blocked,
}

/// What a route and a next point both tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether the goal was reached.
    pub status: Status,
    /// Why not. A route that was found has none, but for `SearchLimit` if a cheaper one could not be ruled out.
    pub reason: Option<Reason>,
    /// The start was inside an obstacle or its margin, and the route first leads out of it.
    pub start_moved: bool,
    /// The goal was inside an obstacle or its margin, and the nearest free point stands for it.
    pub goal_moved: bool,
    /// The length of the whole route.
    pub length: f32,
    /// The cost of the whole route: its length, unless links or tags say otherwise.
    pub cost: f32,
}

/// A link that a walker has found for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Leap {
    /// Across a gap, or up.
    Jump,
    /// Down by more than a step.
    Drop,
}

/// A point on a route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RoutePoint {
    /// Where it is.
    pub position: Point,
    /// The waypoint that it is, if any.
    pub waypoint: Option<WaypointId>,
    /// The authored link that leads here from the point before, if any.
    pub link: Option<LinkId>,
    /// The leap that leads here from the point before, if any.
    pub leap: Option<Leap>,
}

/// A whole route. Reuse one across queries to avoid allocation.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// How the query ended.
    pub outcome: Outcome,
    /// From the start to the end, both included. Empty when there is no route.
    pub points: Vec<RoutePoint>,
}

/// Where to head now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NextPoint {
    /// How the query ended.
    pub outcome: Outcome,
    /// Short of the route's end, this is never where the agent stands. With no route it is the start.
    pub point: Point,
    /// The waypoint that it is, if any.
    pub waypoint: Option<WaypointId>,
    /// The authored link that leads there, if any. Finish the link before asking again.
    pub link: Option<LinkId>,
    /// The leap that leads there, if any. Finish it before asking again.
    pub leap: Option<Leap>,
    /// The point is the end of the route.
    pub is_last: bool,
}

/// The result of a [`Step`](crate::Step).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StepResult {
    /// Where the move ended: in the profile's plane or on the ground, and never past an obstacle.
    pub position: Point,
    /// Where to head from there.
    pub next: NextPoint,
}

/// The first obstacle that a cast meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Of two that are met at once, the one registered first.
    pub obstacle: ObstacleId,
    /// How far the cast went before it touched; 0 if it starts touching.
    pub distance: f32,
}

/// A waypoint that can be reached, and at what cost.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reached {
    /// The waypoint.
    pub waypoint: WaypointId,
    /// The cost of the cheapest route to it.
    pub cost: f32,
}

/// What is wrong with a waypoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// It is inside an obstacle or its margin, or off the ground, so it gets no sight links.
    Buried,
    /// No link, by sight or authored, joins it to anything.
    Isolated,
}

/// A waypoint that cannot do its job for some profile.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaypointProblem {
    /// The waypoint.
    pub waypoint: WaypointId,
    /// What is wrong.
    pub problem: Problem,
    /// The obstacle that buries it, if one does.
    pub obstacle: Option<ObstacleId>,
}
