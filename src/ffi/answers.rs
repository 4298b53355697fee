//! The answers that a caller gets.

use super::geometry::NaviVec3;
use super::links::NaviLink;
use super::obstacles::NaviObstacle;
use super::waypoints::NaviWaypoint;
use crate::{
    Hit, Leap, LinkId, NextPoint, ObstacleId, Outcome, Problem, Reached, Reason, Route, RoutePoint, Status, StepResult,
    WaypointId, WaypointProblem,
};

/// There is no route.
pub const NAVI_ROUTE_NONE: u32 = 0;
/// The route ends at the goal, or at its moved place.
pub const NAVI_ROUTE_FOUND: u32 = 1;
/// The goal cannot be reached, and the route ends near it.
pub const NAVI_ROUTE_PARTIAL: u32 = 2;

/// The goal was reached.
pub const NAVI_REASON_NONE: u32 = 0;
/// The start reaches nothing.
pub const NAVI_REASON_START_ISOLATED: u32 = 1;
/// Nothing reaches the goal.
pub const NAVI_REASON_GOAL_ISOLATED: u32 = 2;
/// Each is joined to something, but not to the other.
pub const NAVI_REASON_DISCONNECTED: u32 = 3;
/// A walker's start has no ground near it.
pub const NAVI_REASON_START_OFF_GROUND: u32 = 4;
/// A walker's goal has no ground near it.
pub const NAVI_REASON_GOAL_OFF_GROUND: u32 = 5;
/// The search stopped at its limit of work, so there may be a route all the same, or a cheaper one than was found.
pub const NAVI_REASON_SEARCH_LIMIT: u32 = 6;
/// The waypoint or the agent that an agent followed has been removed.
pub const NAVI_REASON_TARGET_REMOVED: u32 = 7;
/// An agent's profile has been removed.
pub const NAVI_REASON_PROFILE_REMOVED: u32 = 8;
/// An agent has a route, but is held up by something that does not make way.
pub const NAVI_REASON_BLOCKED: u32 = 9;

/// In `NaviOutcome.flags`: the start was inside an obstacle or its margin, and the route first leads out of it.
pub const NAVI_OUTCOME_START_MOVED: u32 = 1;
/// In `NaviOutcome.flags`: the goal was inside an obstacle or its margin, and the nearest free point stands for it.
pub const NAVI_OUTCOME_GOAL_MOVED: u32 = 2;

/// In `NaviNextPoint.flags`: the point is the end of the route.
pub const NAVI_NEXT_IS_LAST: u32 = 1;

/// No leap.
pub const NAVI_LEAP_NONE: u32 = 0;
/// A leap across a gap, or up.
pub const NAVI_LEAP_JUMP: u32 = 1;
/// A leap down by more than a step.
pub const NAVI_LEAP_DROP: u32 = 2;

/// The waypoint is inside an obstacle or its margin, or off the ground, so it gets no sight links.
pub const NAVI_PROBLEM_BURIED: u32 = 1;
/// No link, by sight or authored, joins the waypoint to anything.
pub const NAVI_PROBLEM_ISOLATED: u32 = 2;

/// What a route and a next point both tell.
#[repr(C)]
pub struct NaviOutcome {
    /// One of `NAVI_ROUTE_*`.
    pub status: u32,
    /// One of `NAVI_REASON_*`. More may be added.
    pub reason: u32,
    /// `NAVI_OUTCOME_*` bits.
    pub flags: u32,
    /// The length of the whole route.
    pub length: f32,
    /// The cost of the whole route: its length, unless links or tags say otherwise.
    pub cost: f32,
}

impl From<&Outcome> for NaviOutcome {
    #[inline]
    fn from(outcome: &Outcome) -> Self {
        Self {
            status: match outcome.status {
                Status::None => NAVI_ROUTE_NONE,
                Status::Found => NAVI_ROUTE_FOUND,
                Status::Partial => NAVI_ROUTE_PARTIAL,
            },
            reason: match outcome.reason {
                None => NAVI_REASON_NONE,
                Some(Reason::StartIsolated) => NAVI_REASON_START_ISOLATED,
                Some(Reason::GoalIsolated) => NAVI_REASON_GOAL_ISOLATED,
                Some(Reason::Disconnected) => NAVI_REASON_DISCONNECTED,
                Some(Reason::StartOffGround) => NAVI_REASON_START_OFF_GROUND,
                Some(Reason::GoalOffGround) => NAVI_REASON_GOAL_OFF_GROUND,
                Some(Reason::SearchLimit) => NAVI_REASON_SEARCH_LIMIT,
                Some(Reason::TargetRemoved) => NAVI_REASON_TARGET_REMOVED,
                Some(Reason::ProfileRemoved) => NAVI_REASON_PROFILE_REMOVED,
                Some(Reason::Blocked) => NAVI_REASON_BLOCKED,
            },
            flags: flag(outcome.start_moved, NAVI_OUTCOME_START_MOVED)
                | flag(outcome.goal_moved, NAVI_OUTCOME_GOAL_MOVED),
            length: outcome.length,
            cost: outcome.cost,
        }
    }
}

/// A whole route, whose points are in the caller's buffer.
#[repr(C)]
pub struct NaviRoute {
    pub outcome: NaviOutcome,
    /// The index of its first point in the buffer, which is 0 except in a batch.
    pub first_point: u32,
    /// How many points it has, start and end included, even if the buffer holds fewer. 0 when there is no route.
    pub point_count: u32,
    pub reserved: [u32; 3],
}

impl NaviRoute {
    #[inline]
    pub(super) fn new(route: &Route, first_point: usize) -> Self {
        Self {
            outcome: (&route.outcome).into(),
            first_point: first_point as u32,
            point_count: route.points.len() as u32,
            reserved: [0; 3],
        }
    }
}

/// A point on a route.
#[repr(C)]
pub struct NaviRoutePoint {
    pub position: NaviVec3,
    /// One of `NAVI_LEAP_*`: the leap that leads here from the point before.
    pub leap: u32,
    /// The waypoint that it is, or 0.
    pub waypoint: NaviWaypoint,
    /// The authored link that leads here from the point before, or 0.
    pub link: NaviLink,
}

impl From<&RoutePoint> for NaviRoutePoint {
    #[inline]
    fn from(point: &RoutePoint) -> Self {
        Self {
            position: point.position.into(),
            leap: leap_code(point.leap),
            waypoint: point.waypoint.map_or(0, WaypointId::to_bits),
            link: point.link.map_or(0, LinkId::to_bits),
        }
    }
}

/// Where to head now.
#[repr(C)]
pub struct NaviNextPoint {
    pub outcome: NaviOutcome,
    /// Short of the route's end, this is never where the agent stands. With no route it is the start.
    pub point: NaviVec3,
    /// The waypoint that it is, or 0.
    pub waypoint: NaviWaypoint,
    /// The authored link that leads there, or 0. Finish the link before asking again.
    pub link: NaviLink,
    /// `NAVI_NEXT_*` bits.
    pub flags: u32,
    /// One of `NAVI_LEAP_*`: the leap that leads there. Finish it before asking again.
    pub leap: u32,
    pub reserved: [u32; 2],
}

impl From<&NextPoint> for NaviNextPoint {
    #[inline]
    fn from(next: &NextPoint) -> Self {
        Self {
            outcome: (&next.outcome).into(),
            point: next.point.into(),
            waypoint: next.waypoint.map_or(0, WaypointId::to_bits),
            link: next.link.map_or(0, LinkId::to_bits),
            flags: flag(next.is_last, NAVI_NEXT_IS_LAST),
            leap: leap_code(next.leap),
            reserved: [0; 2],
        }
    }
}

/// The result of one frame's move.
#[repr(C)]
pub struct NaviStepResult {
    /// Where to head from `position`.
    pub next: NaviNextPoint,
    /// Where the move ended: in the profile's plane or on the ground, and never past an obstacle.
    pub position: NaviVec3,
    pub reserved: [u32; 5],
}

impl From<&StepResult> for NaviStepResult {
    #[inline]
    fn from(stepped: &StepResult) -> Self {
        Self { next: (&stepped.next).into(), position: stepped.position.into(), reserved: [0; 5] }
    }
}

/// The first obstacle that a cast meets.
#[repr(C)]
pub struct NaviHit {
    /// 0 when nothing was met. Of two that are met at once, the one added first.
    pub obstacle: NaviObstacle,
    /// How far the cast went before it touched; 0 if it starts touching or meets nothing.
    pub distance: f32,
    pub reserved: [u32; 5],
}

impl From<Option<Hit>> for NaviHit {
    #[inline]
    fn from(hit: Option<Hit>) -> Self {
        let (obstacle, distance) = hit.map_or((0, 0.0), |hit| (hit.obstacle.to_bits(), hit.distance));
        Self { obstacle, distance, reserved: [0; 5] }
    }
}

/// A waypoint that can be reached.
#[repr(C)]
pub struct NaviReached {
    pub waypoint: NaviWaypoint,
    /// The cost of the cheapest route to it.
    pub cost: f32,
    pub reserved: u32,
}

impl From<&Reached> for NaviReached {
    fn from(reached: &Reached) -> Self {
        Self { waypoint: reached.waypoint.to_bits(), cost: reached.cost, reserved: 0 }
    }
}

/// A waypoint that cannot do its job for some profile.
#[repr(C)]
pub struct NaviWaypointProblem {
    pub waypoint: NaviWaypoint,
    /// The obstacle that buries it, or 0.
    pub obstacle: NaviObstacle,
    /// One of `NAVI_PROBLEM_*`. More may be added.
    pub problem: u32,
    pub reserved: u32,
}

impl From<&WaypointProblem> for NaviWaypointProblem {
    fn from(found: &WaypointProblem) -> Self {
        Self {
            waypoint: found.waypoint.to_bits(),
            obstacle: found.obstacle.map_or(0, ObstacleId::to_bits),
            problem: match found.problem {
                Problem::Buried => NAVI_PROBLEM_BURIED,
                Problem::Isolated => NAVI_PROBLEM_ISOLATED,
            },
            reserved: 0,
        }
    }
}

#[inline]
pub(super) fn leap_code(leap: Option<Leap>) -> u32 {
    match leap {
        None => NAVI_LEAP_NONE,
        Some(Leap::Jump) => NAVI_LEAP_JUMP,
        Some(Leap::Drop) => NAVI_LEAP_DROP,
    }
}

#[inline]
fn flag(set: bool, bit: u32) -> u32 {
    if set { bit } else { 0 }
}
