//! A reply as a line of JSON.

use std::io::{self, Write};

use navi::{AgentSnapshot, AgentState, Leap, Outcome, Point, Problem, Reason, Status, WaypointId};
use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

use crate::ask::Reply;
use crate::scene::{Handle, Scene};

#[derive(Serialize)]
pub struct Timing {
    pub ns: u128,
    pub edit_ns: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batch: Option<usize>,
}

pub fn print(out: &mut impl Write, scene: &Scene, reply: &Reply, timing: Option<Timing>) -> io::Result<()> {
    let goal = if let Reply::AnyOf(_, goal) = reply { *goal } else { None };
    print_line(out, &Line { answer: Answer::new(scene, reply), goal, timing })
}

/// A quiet tick has no agents to print.
pub fn print_tick(out: &mut impl Write, agents: Option<&[AgentSnapshot]>, timing: Option<Timing>) -> io::Result<()> {
    let answer = agents.map_or(Answer::Quiet {}, |agents| Answer::Tick {
        at: agents.iter().map(|agent| agent.position).collect(),
        state: agents.iter().map(|agent| state_word(agent.state)).collect(),
        reason: (agents.iter().any(|agent| agent.outcome.reason.is_some()))
            .then(|| agents.iter().map(|agent| Ending::from(agent.outcome).reason).collect()),
    });
    print_line(out, &Line { answer, goal: None, timing })
}

fn state_word(state: AgentState) -> &'static str {
    match state {
        AgentState::Idle => "idle",
        AgentState::Waiting => "waiting",
        AgentState::Moving => "moving",
        AgentState::Link => "link",
        AgentState::Arrived => "arrived",
        AgentState::NoRoute => "no_route",
        _ => "other",
    }
}

fn print_line(out: &mut impl Write, line: &Line) -> io::Result<()> {
    line.serialize(&mut Serializer::with_formatter(&mut *out, Short))?;
    writeln!(out)
}

/// Prints the fewest digits that read back as the same `f32`, and a whole number with no `.0`.
struct Short;

impl Formatter for Short {
    fn write_f32<W: ?Sized + Write>(&mut self, out: &mut W, value: f32) -> io::Result<()> {
        if value.fract() == 0.0 { write!(out, "{value}") } else { CompactFormatter.write_f32(out, value) }
    }
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    answer: Answer<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<usize>,
    #[serde(flatten)]
    timing: Option<Timing>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a> {
    Cast {
        blocked: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        by: Option<&'a str>,
    },
    Path {
        #[serde(flatten)]
        ending: Ending,
        points: Vec<Point>,
        via: Vec<&'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        links: Vec<LinkLeg<'a>>,
        length: f32,
        cost: f32,
    },
    Next {
        #[serde(flatten)]
        ending: Ending,
        point: Point,
        #[serde(skip_serializing_if = "is_false")]
        by_link: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        link: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<&'static str>,
    },
    Nearest {
        waypoint: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<Point>,
    },
    Within {
        waypoints: Vec<WaypointCost<'a>>,
    },
    Problems {
        problems: Vec<WaypointFault<'a>>,
    },
    Tick {
        at: Vec<Point>,
        state: Vec<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<Vec<Option<&'static str>>>,
    },
    Finding {
        point: Option<Point>,
        #[serde(skip_serializing_if = "Option::is_none")]
        distance: Option<f32>,
        blocked: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        normal: Option<Point>,
        #[serde(skip_serializing_if = "Option::is_none")]
        by: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        reason: Option<&'static str>,
    },
    Costs {
        costs: Vec<Option<f32>>,
    },
    Range {
        rings: Vec<Vec<Point>>,
    },
    Quiet {},
}

#[derive(Serialize)]
struct Ending {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "is_false")]
    start_moved: bool,
    #[serde(skip_serializing_if = "is_false")]
    goal_moved: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum LinkLeg<'a> {
    Authored { leg: usize, id: Option<&'a str> },
    Leap { leg: usize, kind: &'static str },
}

fn leap_word(leap: Leap) -> &'static str {
    if leap == Leap::Drop { "drop" } else { "jump" }
}

/// A waypoint by its id, or else by its position.
#[derive(Default, Serialize)]
struct Mention<'a> {
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<Point>,
}

#[derive(Serialize)]
struct WaypointCost<'a> {
    #[serde(flatten)]
    waypoint: Mention<'a>,
    cost: f32,
}

#[derive(Serialize)]
struct WaypointFault<'a> {
    #[serde(flatten)]
    waypoint: Mention<'a>,
    problem: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<&'a str>,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl<'a> Answer<'a> {
    fn new(scene: &'a Scene, reply: &Reply) -> Self {
        let mention = |waypoint: WaypointId| {
            let id = scene.id(Handle::Waypoint(waypoint));
            Mention { id, at: id.is_none().then(|| scene.position(waypoint.into())) }
        };
        match reply {
            &Reply::AnyHit(blocked) => Self::Cast { blocked, by: None },
            Reply::FirstHit(hit) => {
                Self::Cast { blocked: hit.is_some(), by: hit.and_then(|hit| scene.id(Handle::Obstacle(hit.obstacle))) }
            }
            Reply::Path(route) => Self::Path {
                ending: route.outcome.into(),
                points: route.points.iter().map(|point| point.position).collect(),
                via: route.points.iter().filter_map(|point| scene.id(Handle::Waypoint(point.waypoint?))).collect(),
                links: (route.points.iter().skip(1).enumerate())
                    .filter_map(|(leg, end)| match end.link {
                        Some(link) => Some(LinkLeg::Authored { leg, id: scene.id(Handle::Link(link)) }),
                        None => Some(LinkLeg::Leap { leg, kind: leap_word(end.leap?) }),
                    })
                    .collect(),
                length: route.outcome.length,
                cost: route.outcome.cost,
            },
            Reply::Next(next) => Self::Next {
                ending: next.outcome.into(),
                point: next.point,
                by_link: next.link.is_some() || next.leap.is_some(),
                kind: next.leap.map(leap_word),
                link: next.link.and_then(|link| scene.id(Handle::Link(link))),
            },
            Reply::AnyOf(trip, _) => Self::new(scene, trip),
            &Reply::Finding(navi::Verdict { finding: found, is_limit_reached, .. }) => Self::Finding {
                point: found.map(|found| found.point),
                distance: found.map(|found| found.distance),
                blocked: found.is_some_and(|found| found.is_blocked),
                normal: found.filter(|found| found.is_blocked).map(|found| found.normal),
                by: found.and_then(|found| scene.id(Handle::Obstacle(found.obstacle?))),
                reason: is_limit_reached.then(|| reason_word(Reason::SearchLimit)),
            },
            Reply::Costs(costs) => {
                Self::Costs { costs: costs.iter().map(|&cost| cost.is_finite().then_some(cost)).collect() }
            }
            Reply::Range(rings) => Self::Range { rings: rings.clone() },
            Reply::Nearest(waypoint) => {
                let Mention { id, at } = waypoint.map(mention).unwrap_or_default();
                Self::Nearest { waypoint: id, at }
            }
            Reply::Within(reached) => Self::Within {
                waypoints: reached
                    .iter()
                    .map(|r| WaypointCost { waypoint: mention(r.waypoint), cost: r.cost })
                    .collect(),
            },
            Reply::Problems(problems) => Self::Problems {
                problems: (problems.iter())
                    .map(|found| WaypointFault {
                        waypoint: mention(found.waypoint),
                        problem: match found.problem {
                            Problem::Buried => "buried",
                            Problem::Isolated => "isolated",
                            _ => "other",
                        },
                        by: found.obstacle.and_then(|obstacle| scene.id(Handle::Obstacle(obstacle))),
                    })
                    .collect(),
            },
        }
    }
}

fn reason_word(reason: Reason) -> &'static str {
    match reason {
        Reason::StartIsolated => "start_isolated",
        Reason::GoalIsolated => "goal_isolated",
        Reason::Disconnected => "disconnected",
        Reason::StartOffGround => "start_off_ground",
        Reason::GoalOffGround => "goal_off_ground",
        Reason::SearchLimit => "search_limit",
        Reason::TargetRemoved => "target_removed",
        Reason::ProfileRemoved => "profile_removed",
        Reason::Blocked => "blocked",
        _ => "other",
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        let status = match outcome.status {
            Status::Found => "found",
            Status::Partial => "partial",
            _ => "none",
        };
        let reason = outcome.reason.map(reason_word);
        Self { status, reason, start_moved: outcome.start_moved, goal_moved: outcome.goal_moved }
    }
}
