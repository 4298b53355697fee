//! The questions of game AI.

use std::ops::Range;

use super::geometry::NaviVec3;
use super::obstacles::NaviObstacle;
use super::pointers::{Buffer, Growable, Items, Out, check_count, read_growable, slice};
use super::profiles::NaviProfile;
use super::registry::ask;
use super::requests::{place, profile_or_default};
use super::scratch::{Scratch, room, with_scratch};
use super::status::{Failure, NaviStatus, Result, guard};
use super::waypoints::NaviWaypoint;
use super::worlds::NaviWorld;
use crate::limits::MAX_GOALS;
use crate::{ObstacleId, Place, Point, ProfileId, Question, Verdict};

/// The nearest place to `from`, within `limit` metres, where the agent can be.
pub const NAVI_ASK_SAMPLE: u32 = 0;
/// The nearest place to `from`, within `limit` metres, where a wall, a drop or a closed area stops the agent.
pub const NAVI_ASK_EDGE: u32 = 1;
/// How far the agent gets by heading straight from `from` for `to`.
pub const NAVI_ASK_RAY: u32 = 2;
/// Is answered if a route leads from `from` to `to`. As a rule that takes no search.
pub const NAVI_ASK_REACH: u32 = 3;
/// A place, chosen by `seed`, whose route from `from` costs no more than `limit`.
pub const NAVI_ASK_RANDOM: u32 = 4;
/// The one of `points` with the cheapest route from `from`.
pub const NAVI_ASK_CHEAPEST: u32 = 5;
/// A place far from the threats in `points`, whose route costs no more than `limit` and does not lead past one.
pub const NAVI_ASK_FLEE: u32 = 6;
/// The cheapest place, for no more than `limit`, that none of the threats in `points` sees.
pub const NAVI_ASK_HIDE: u32 = 7;

/// In `NaviFinding.flags`: the question has an answer. Without it the other fields are 0.
pub const NAVI_FINDING_FOUND: u32 = 1;
/// In `NaviFinding.flags`: something stops the agent at `point`.
pub const NAVI_FINDING_BLOCKED: u32 = 2;
/// In `NaviFinding.flags`: some search stopped at its limit of work, so an answer or a better one may have been missed.
pub const NAVI_FINDING_SEARCH_LIMIT: u32 = 4;

/// A question. Fields that its kind does not name are ignored.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NaviQuestion {
    pub struct_size: u32,
    /// One of `NAVI_ASK_*`.
    pub kind: u32,
    pub from: NaviVec3,
    pub to: NaviVec3,
    /// Unless 0, a route's start is this waypoint. A sample, an edge and a ray ignore it.
    pub from_waypoint: NaviWaypoint,
    /// Unless 0, the goal of `NAVI_ASK_REACH` is this waypoint.
    pub to_waypoint: NaviWaypoint,
    /// The kind of agent.
    pub profile: NaviProfile,
    pub seed: u64,
    /// A distance or a cost.
    pub limit: f32,
    pub point_count: u32,
    /// Goals, or threats.
    pub points: *const NaviVec3,
    /// Null, or `point_count` waypoints. Each that is not 0 is a goal in place of its point.
    pub waypoints: *const NaviWaypoint,
}

// SAFETY: numbers and pointers with no gaps, the size first.
unsafe impl Growable for NaviQuestion {
    const FIRST_SIZE: usize = 72 + 2 * size_of::<usize>();
}

/// The answer to a question. What does not apply to it is 0.
#[repr(C)]
pub struct NaviFinding {
    /// `NAVI_FINDING_*` bits.
    pub flags: u32,
    pub point: NaviVec3,
    /// For a sample, an edge and a ray: how far `point` is. Otherwise the cost of its route, but for `NAVI_ASK_REACH`.
    pub distance: f32,
    /// Of what stops the agent: of unit length, and toward the free side.
    pub normal: NaviVec3,
    /// The obstacle or the closed area that does. A drop has none.
    pub obstacle: NaviObstacle,
    /// The index of the cheapest goal.
    pub goal: u32,
    /// The tag of the area that `point` is in, which is 0 outside them all.
    pub tag: u32,
    pub reserved: [u32; 4],
}

impl From<&Verdict> for NaviFinding {
    fn from(verdict: &Verdict) -> Self {
        let finding = verdict.finding.unwrap_or_default();
        Self {
            flags: if verdict.finding.is_some() { NAVI_FINDING_FOUND } else { 0 }
                | if finding.is_blocked { NAVI_FINDING_BLOCKED } else { 0 }
                | if verdict.is_limit_reached { NAVI_FINDING_SEARCH_LIMIT } else { 0 },
            point: finding.point.into(),
            distance: finding.distance,
            normal: finding.normal.into(),
            obstacle: finding.obstacle.map_or(0, ObstacleId::to_bits),
            goal: finding.goal as u32,
            tag: finding.tag,
            reserved: [0; 4],
        }
    }
}

/// The points of one or more questions, copied from the caller.
#[derive(Default)]
pub(super) struct Lists {
    goals: Vec<Place>,
    points: Vec<Point>,
}

impl Lists {
    pub(super) fn len(&self) -> usize {
        self.points.len()
    }

    fn clear(&mut self) {
        self.goals.clear();
        self.points.clear();
    }

    /// # Safety
    /// The question's arrays are null or valid for its count.
    unsafe fn append(&mut self, question: &NaviQuestion) -> Result<Range<usize>> {
        let count = if question.kind >= NAVI_ASK_CHEAPEST { question.point_count } else { 0 };
        let waypoint_count = if question.waypoints.is_null() { 0 } else { count };
        // SAFETY: the same contract.
        let (points, waypoints) = unsafe {
            (
                slice("points", question.points, count, MAX_GOALS)?,
                slice("waypoints", question.waypoints, waypoint_count, MAX_GOALS)?,
            )
        };
        let first = self.len();
        check_count("points", first + points.len(), MAX_GOALS << 8)?;
        self.points.extend(points.iter().map(|&point| Point::from(point)));
        let waypoints = waypoints.iter().copied().chain(std::iter::repeat(0));
        self.goals.extend(points.iter().zip(waypoints).map(|(&point, waypoint)| place(point, waypoint)));
        Ok(first..self.len())
    }

    fn convert(&self, asked: &NaviQuestion, own: Range<usize>) -> Result<(Question<'_>, Option<ProfileId>)> {
        let (at, from, limit) = (asked.from.into(), place(asked.from, asked.from_waypoint), asked.limit);
        let question = match asked.kind {
            NAVI_ASK_SAMPLE => Question::Sample { at, within: limit },
            NAVI_ASK_EDGE => Question::Edge { at, within: limit },
            NAVI_ASK_RAY => Question::Ray { from: at, to: asked.to.into() },
            NAVI_ASK_REACH => Question::Reach { from, to: place(asked.to, asked.to_waypoint) },
            NAVI_ASK_RANDOM => Question::Random { from, cost: limit, seed: asked.seed },
            NAVI_ASK_CHEAPEST => Question::Cheapest { from, goals: &self.goals[own] },
            NAVI_ASK_FLEE => Question::Flee { from, threats: &self.points[own], cost: limit },
            NAVI_ASK_HIDE => Question::Hide { from, threats: &self.points[own], cost: limit },
            other => return Err(Failure::invalid("kind", format_args!("must be one of NAVI_ASK_*, but is {other}"))),
        };
        Ok((question, profile_or_default(asked.profile)))
    }
}

/// Answers a question. Having no answer is no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_ask(
    world: NaviWorld,
    question: *const NaviQuestion,
    finding: *mut NaviFinding,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (asked, finding) = unsafe { (read_growable("question", question)?, Out::new("finding", finding)?) };
        with_scratch(1, |Scratch { lists, .. }| {
            lists.clear();
            // SAFETY: the header's contract.
            let own = unsafe { lists.append(&asked) }?;
            let (question, profile) = lists.convert(&asked, own)?;
            finding.write((&ask(world, |world| world.ask(&question, profile))?).into())
        })
    })
}

/// `navi_ask` for `count` questions, on all cores. `findings` has room for `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_ask_batch(
    world: NaviWorld,
    questions: *const NaviQuestion,
    count: u32,
    findings: *mut NaviFinding,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (items, results) =
            unsafe { (Items::new("questions", questions, count)?, Buffer::new("findings", findings, count)?) };
        with_scratch(items.len(), |Scratch { lists, verdicts, .. }| {
            let (mut read, mut questions) = (Vec::new(), Vec::new());
            lists.clear();
            // SAFETY: the header's contract.
            items.convert_into(&mut read, |asked| Ok((asked, unsafe { lists.append(&asked) }?)))?;
            for (index, (asked, own)) in read.into_iter().enumerate() {
                questions.push(lists.convert(&asked, own).map_err(|failure| failure.in_item(index))?);
            }
            let verdicts = room(verdicts, items.len());
            ask(world, |world| world.ask_batch(&questions, verdicts))?;
            results.fill_from(verdicts)
        })
    })
}

/// For a `NAVI_ASK_CHEAPEST` question, writes the cost of the route to each of its goals, or infinity where there is none.
/// `costs` has room for its `point_count`. It is refused if a search stops at its limit of work before it can tell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_ask_costs(
    world: NaviWorld,
    question: *const NaviQuestion,
    costs: *mut f32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let asked = unsafe { read_growable("question", question) }?;
        with_scratch(1, |Scratch { lists, costs: found, .. }| {
            lists.clear();
            // SAFETY: the header's contract.
            let (own, results) = unsafe { (lists.append(&asked)?, Buffer::new("costs", costs, asked.point_count)?) };
            let (Question::Cheapest { from, goals }, profile) = lists.convert(&asked, own)? else {
                return Err(Failure::invalid("kind", "must be NAVI_ASK_CHEAPEST"));
            };
            let found = room(found, goals.len());
            ask(world, |world| world.costs(from, goals, profile, found))?;
            results.fill(found.len(), found.iter().copied())
        })
    })
}

/// A point on the outline of a range.
#[repr(C)]
pub struct NaviRingPoint {
    pub position: NaviVec3,
    /// The index of its ring. The points of a ring follow one another, and its last is joined to its first.
    pub ring: u32,
}

/// Finds the outline of all that a route from the question's start reaches for no more than its `limit`, and sets
/// `count` to the number of its points. The question's kind is ignored. A ring has the range on its left. A
/// `limit` that takes in more than one search may cover gives `NAVI_ERROR_LIMIT_EXCEEDED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navi_ask_range(
    world: NaviWorld,
    question: *const NaviQuestion,
    points: *mut NaviRingPoint,
    capacity: u32,
    count: *mut u32,
) -> NaviStatus {
    guard(|| {
        // SAFETY: the header's contract.
        let (asked, results, count) = unsafe {
            (read_growable("question", question)?, Buffer::new("points", points, capacity)?, Out::new("count", count)?)
        };
        let (from, profile) = (place(asked.from, asked.from_waypoint), profile_or_default(asked.profile));
        let rings = ask(world, |world| world.range(from, asked.limit, profile))?;
        let total = rings.iter().map(Vec::len).sum();
        count.write(total as u32)?;
        let numbered = (0..).zip(&rings).flat_map(|(ring, points)| points.iter().map(move |&point| (ring, point)));
        results.fill(total, numbered.map(|(ring, point)| NaviRingPoint { position: point.into(), ring }))
    })
}
