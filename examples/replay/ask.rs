//! Puts questions to the world, singly or in batches.

use std::time::{Duration, Instant};

use glam::Vec3;
use navi::{
    Cast, Hit, NextPoint, Place, Point, ProfileId, Query, Reached, Route, Verdict, WaypointId, WaypointProblem, World,
};

use crate::fault::Result;
use crate::inquiry::Inquiry;
use crate::scene::Scene;
use crate::script::{Goals, Question, Trip};

/// A question, with its names looked up.
pub enum Request {
    AnyHit(Cast),
    FirstHit(Cast),
    Path(Query),
    Next(Query),
    Nearest(Point, Option<ProfileId>),
    Within(Place, f32, Option<ProfileId>),
    Problems(Option<ProfileId>),
    /// A path or a next point, to the cheapest of some goals. Its own goal is the nearest of them, in case none is reached.
    AnyOf(Box<Request>, Vec<Place>),
    Inquiry(Inquiry<Place>, Option<ProfileId>),
}

pub enum Reply {
    AnyHit(bool),
    FirstHit(Option<Hit>),
    Path(Route),
    Next(NextPoint),
    Nearest(Option<WaypointId>),
    Within(Vec<Reached>),
    Problems(Vec<WaypointProblem>),
    AnyOf(Box<Reply>, Option<usize>),
    Finding(Verdict),
    Costs(Vec<f32>),
    Range(Vec<Vec<Point>>),
}

pub struct TimedReply {
    pub reply: Reply,
    /// In a batch, an equal share of the batch's time.
    pub time: Duration,
    /// How many requests were in its batch.
    pub batch: Option<usize>,
}

impl Request {
    pub fn new(question: Question, scene: &Scene) -> Result<Self> {
        let travel = |trip: Trip, request: fn(Query) -> Self| -> Result<Self> {
            let from = scene.place("from", &trip.from)?;
            let mut query = Query::new(from, from);
            (query.profile, query.partial) = (scene.profile(trip.profile.as_deref())?, trip.partial);
            match &trip.to {
                Goals::One(goal) => {
                    query.to = scene.place("to", goal)?;
                    Ok(request(query))
                }
                Goals::AnyOf(goals) => {
                    let goals = scene.places("any_of", goals)?;
                    let apart = |goal: &Place| Vec3::from(scene.position(*goal)).distance(scene.position(from).into());
                    query.to = goals.iter().copied().min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or(from);
                    Ok(Self::AnyOf(request(query).into(), goals))
                }
            }
        };
        Ok(match question {
            Question::Cast { cast, any: true } => Self::AnyHit(cast),
            Question::Cast { cast, any: false } => Self::FirstHit(cast),
            Question::Path(trip) => travel(trip, Self::Path)?,
            Question::Next(trip) => travel(trip, Self::Next)?,
            Question::Inquiry { inquiry, profile } => {
                Self::Inquiry(inquiry.look_up(scene)?, scene.profile(profile.as_deref())?)
            }
            Question::Nearest { at, profile } => Self::Nearest(at, scene.profile(profile.as_deref())?),
            Question::Within { from, cost, profile } => {
                Self::Within(scene.place("from", &from)?, cost, scene.profile(profile.as_deref())?)
            }
            Question::Problems { profile } => Self::Problems(scene.profile(profile.as_deref())?),
        })
    }
}

pub fn ask_alone(world: &World, request: &Request) -> Result<TimedReply> {
    /// Room for a usual route, so that growing the buffer is not timed.
    const ROUTE_POINTS: usize = 128;
    let mut route = Route::default();
    route.points.reserve(ROUTE_POINTS);
    let mut reached = Vec::new();

    let start = Instant::now();
    let reply = match *request {
        Request::AnyOf(ref trip, ref goals) => {
            let (Request::Path(mut query) | Request::Next(mut query)) = **trip else {
                unreachable!("only trips have goals")
            };
            let cheapest = world.ask(&navi::Question::Cheapest { from: query.from, goals }, query.profile)?.finding;
            query.to = cheapest.map_or(query.to, |cheapest| goals[cheapest.goal]);
            let reply = match **trip {
                Request::Path(_) => world.path(&query, &mut route).map(|()| Reply::Path(route))?,
                _ => Reply::Next(world.next(&query)?),
            };
            Reply::AnyOf(reply.into(), cheapest.map(|cheapest| cheapest.goal))
        }
        Request::Inquiry(Inquiry::Costs { from, ref goals }, profile) => {
            let mut costs = vec![0.0; goals.len()];
            world.costs(from, goals, profile, &mut costs).map(|()| Reply::Costs(costs))?
        }
        Request::Inquiry(Inquiry::Range { from, cost }, profile) => Reply::Range(world.range(from, cost, profile)?),
        Request::Inquiry(ref inquiry, profile) => {
            let (question, profile) = inquiry.question(profile).expect("the rest have one answer");
            Reply::Finding(world.ask(&question, profile)?)
        }
        Request::AnyHit(cast) => Reply::AnyHit(world.is_blocked(&cast)?),
        Request::FirstHit(cast) => Reply::FirstHit(world.cast(&cast)?),
        Request::Path(query) => world.path(&query, &mut route).map(|()| Reply::Path(route))?,
        Request::Next(query) => Reply::Next(world.next(&query)?),
        Request::Nearest(at, profile) => Reply::Nearest(world.nearest_waypoint(at, profile)?),
        Request::Within(from, cost, profile) => {
            world.waypoints_within(from, cost, profile, &mut reached).map(|()| Reply::Within(reached))?
        }
        Request::Problems(profile) => Reply::Problems(world.waypoint_problems(profile)?),
    };
    Ok(TimedReply { reply, time: start.elapsed(), batch: None })
}

/// Answers the requests that have a batch form. The rest are left as `None`, to be asked alone, and so is all of a
/// batch that is refused: the answers before a bad line are still due.
pub fn ask_in_batches(world: &World, requests: &[Request]) -> Vec<Option<TimedReply>> {
    let mut batches = Batches { requests, replies: requests.iter().map(|_| None).collect() };
    batches.run(
        |request| if let Request::AnyHit(cast) = request { Some(*cast) } else { None },
        |casts, blocked| world.is_blocked_batch(casts, blocked),
        Reply::AnyHit,
    );
    batches.run(
        |request| if let Request::Path(query) = request { Some(*query) } else { None },
        |queries, routes| world.path_batch(queries, routes),
        Reply::Path,
    );
    batches.run(
        |request| if let Request::Next(query) = request { Some(*query) } else { None },
        |queries, points| world.next_batch(queries, points),
        Reply::Next,
    );
    batches.run(
        |request| if let Request::Inquiry(inquiry, profile) = request { inquiry.question(*profile) } else { None },
        |questions, verdicts| world.ask_batch(questions, verdicts),
        Reply::Finding,
    );
    batches.replies
}

struct Batches<'a> {
    requests: &'a [Request],
    replies: Vec<Option<TimedReply>>,
}

impl<'a> Batches<'a> {
    fn run<In, Out: Clone + Default>(
        &mut self,
        pick: impl Fn(&'a Request) -> Option<In>,
        answer: impl Fn(&[In], &mut [Out]) -> std::result::Result<(), navi::Error>,
        wrap: impl Fn(Out) -> Reply,
    ) {
        let (places, inputs): (Vec<usize>, Vec<In>) =
            self.requests.iter().enumerate().filter_map(|(place, request)| Some((place, pick(request)?))).unzip();
        let mut outputs = vec![Out::default(); inputs.len()];
        let start = Instant::now();
        if inputs.len() < 2 || answer(&inputs, &mut outputs).is_err() {
            return;
        }
        let time = start.elapsed() / inputs.len() as u32;
        for (place, output) in places.into_iter().zip(outputs) {
            self.replies[place] = Some(TimedReply { reply: wrap(output), time, batch: Some(inputs.len()) });
        }
    }
}
