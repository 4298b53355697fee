//! Puts questions to the world, singly or in batches.

use std::time::{Duration, Instant};

use navi::{Cast, Hit, NextPoint, Place, Point, ProfileId, Query, Reached, Route, WaypointId, WaypointProblem, World};

use crate::fault::Result;
use crate::scene::Scene;
use crate::script::{Question, Trip};

/// A question, with its names looked up.
#[derive(Clone, Copy)]
pub enum Request {
    AnyHit(Cast),
    FirstHit(Cast),
    Path(Query),
    Next(Query),
    Nearest(Point, Option<ProfileId>),
    Within(Place, f32, Option<ProfileId>),
    Problems(Option<ProfileId>),
}

pub enum Reply {
    AnyHit(bool),
    FirstHit(Option<Hit>),
    Path(Route),
    Next(NextPoint),
    Nearest(Option<WaypointId>),
    Within(Vec<Reached>),
    Problems(Vec<WaypointProblem>),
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
        let query = |trip: Trip| -> Result<Query> {
            let mut query = Query::new(scene.place("from", &trip.from)?, scene.place("to", &trip.to)?);
            query.profile = scene.profile(trip.profile.as_deref())?;
            query.partial = trip.partial;
            Ok(query)
        };
        Ok(match question {
            Question::Cast { cast, any: true } => Self::AnyHit(cast),
            Question::Cast { cast, any: false } => Self::FirstHit(cast),
            Question::Path(trip) => Self::Path(query(trip)?),
            Question::Next(trip) => Self::Next(query(trip)?),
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
        |request| if let Request::AnyHit(cast) = request { Some(cast) } else { None },
        |casts, blocked| world.is_blocked_batch(casts, blocked),
        Reply::AnyHit,
    );
    batches.run(
        |request| if let Request::Path(query) = request { Some(query) } else { None },
        |queries, routes| world.path_batch(queries, routes),
        Reply::Path,
    );
    batches.run(
        |request| if let Request::Next(query) = request { Some(query) } else { None },
        |queries, points| world.next_batch(queries, points),
        Reply::Next,
    );
    batches.replies
}

struct Batches<'a> {
    requests: &'a [Request],
    replies: Vec<Option<TimedReply>>,
}

impl Batches<'_> {
    fn run<In, Out: Clone + Default>(
        &mut self,
        pick: impl Fn(Request) -> Option<In>,
        answer: impl Fn(&[In], &mut [Out]) -> std::result::Result<(), navi::Error>,
        wrap: impl Fn(Out) -> Reply,
    ) {
        let (places, inputs): (Vec<usize>, Vec<In>) =
            self.requests.iter().enumerate().filter_map(|(place, &request)| Some((place, pick(request)?))).unzip();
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
