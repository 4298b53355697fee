//! Queries on a map that does not change.

use std::time::{Duration, Instant};

use glam::Vec2;
use navi::{Query, Route, Status};

use crate::map::{Loaded, Map, Trip, flatten};
use crate::sampler::Sampler;
use crate::support::report::Amount::Seconds;
use crate::support::report::{Row, Target};
use crate::support::{cpu_seconds, wall_seconds};
use crate::{Bench, Result};

/// What an agent covers in a frame at 5 m/s and 60 frames a second.
pub const FRAME_STRIDE: f32 = 5.0 / 60.0;

const NEW_ROUTE: &str = "A new route, after `prepare`";
pub const ROUTE: Row = Row::versus(NEW_ROUTE, "Detour", Target::FasterOnAverage(4.0));
const ROUTE_POLYANYA: Row = Row::versus(NEW_ROUTE, "polyanya", Target::FasterOnAverage(5.0));
const UNPREPARED: Row = Row::versus("A new route, with no `prepare`", "polyanya", Target::Faster(1.0));
const PREPARE: Row = Row::versus("`prepare`", "Detour's build", Target::AtMost(10.0));
pub const LOAD: Row = Row::versus("Load and first answer", "Detour's build and query", Target::FasterOnAverage(3.0));
const FIRST_ASKERS: Row = Row::versus("The next point, for a goal's first ten askers", "Detour's query", Target::None);
pub const SHARED: Row =
    Row::versus("The next point toward a shared goal", "Detour's query", Target::FasterOnAverage(10.0));
const WELL_KNOWN: Row =
    Row::versus("The same, once each goal has had 2,000 askers", "Detour's query", Target::FasterOnAverage(10.0));
pub const FOLLOW: Row = Row::versus("The next point a frame later", "Detour's query", Target::FasterOnAverage(20.0));
const FOLLOW_IN_TURN: Row = Row { work: "The same, with all agents in turn and a goal for each", ..FOLLOW };
const BATCH: Row = Row::versus("A route in a batch on two threads", "one thread", Target::FasterOnAverage(1.8));

/// The least of each time over up to five trials, as the peers give their fastest pass. Each trial makes its own world.
pub fn fastest<const N: usize>(mut trial: impl FnMut() -> [f64; N]) -> [f64; N] {
    let (start, mut best) = (Instant::now(), [f64::NAN; N]);
    for _ in (0..5).take_while(|&done| done == 0 || start.elapsed() < Duration::from_secs(1)) {
        let times = trial();
        best = std::array::from_fn(|index| best[index].min(times[index]));
    }
    best
}

/// The mean time of a route, which must be the shortest for its time to count.
fn time_routes(map: &Map, loaded: &mut Loaded, first: usize) -> f64 {
    let trips = &map.trips[first..];
    let mut outcomes = Vec::with_capacity(trips.len());
    let seconds = cpu_seconds(|| outcomes.extend(trips.iter().map(|&trip| loaded.path(trip).outcome)));
    for (index, outcome) in (first..).zip(outcomes) {
        let shortest = map.lengths.get(index).copied().unwrap_or(outcome.length);
        let is_right = outcome.status == Status::Found && (outcome.length - shortest).abs() <= 1e-3 * shortest + 1e-3;
        assert!(is_right, "{}: path {index} is {shortest} m long, but Navi gave {outcome:?}", map.name);
    }
    seconds / trips.len() as f64
}

pub fn time_next_points(loaded: &Loaded, trips: &[Trip]) -> f64 {
    let mut found = 0;
    let seconds =
        cpu_seconds(|| found = trips.iter().filter(|&&trip| loaded.next(trip).outcome.status == Status::Found).count());
    assert_eq!(found, trips.len(), "every goal can be reached");
    seconds / trips.len() as f64
}

pub fn new_route(Bench { map, peers, report }: &mut Bench) -> Result<()> {
    let (detour, polyanya) = (peers.detour(map)?, peers.polyanya(map)?.map(|times| times.query));
    let [prepare, route] = fastest(|| {
        let mut loaded = map.load(0.0);
        [cpu_seconds(|| loaded.world.prepare()), time_routes(map, &mut loaded, 0)]
    });
    let [unprepared] = fastest(|| {
        let mut loaded = map.load(0.0);
        // The first answer has a row of its own, beside the peer's build.
        loaded.path(map.trips[0]);
        [time_routes(map, &mut loaded, 1)]
    });
    report.add(ROUTE, &map.name, Seconds(route), detour.map(|times| times.query));
    report.add(ROUTE_POLYANYA, &map.name, Seconds(route), polyanya);
    report.add(UNPREPARED, &map.name, Seconds(unprepared), polyanya);
    report.add(PREPARE, &map.name, Seconds(prepare), detour.map(|times| times.build));
    Ok(())
}

/// The mean over several first trips, since a near goal may need less of the map than a far one.
pub fn time_first_answer(map: &Map) -> f64 {
    const FIRST_TRIPS: usize = 9;
    let time = |&trip| {
        let mut loaded = None;
        cpu_seconds(|| assert_eq!(loaded.insert(map.load(0.0)).path(trip).outcome.status, Status::Found))
    };
    fastest(|| [map.trips[..FIRST_TRIPS].iter().map(time).sum::<f64>() / FIRST_TRIPS as f64])[0]
}

pub fn first_answer(Bench { map, peers, report }: &mut Bench) -> Result<()> {
    let detour = peers.detour(map)?.map(|times| times.build + times.query);
    report.add(LOAD, &map.name, Seconds(time_first_answer(map)), detour);
    Ok(())
}

pub fn shared_goal(Bench { map, peers, report }: &mut Bench) -> Result<()> {
    let detour = peers.detour(map)?.map(|times| times.query);
    let goals: Vec<[f32; 2]> = map.trips[..10].iter().map(|trip| trip.to).collect();
    let trips = Sampler::for_points(map).trips_toward(&goals, 24_100);
    let (first, rest) = trips.split_at(100);
    let (later, rest) = rest.split_at(2_000);
    let (many, settled) = rest.split_at(20_000);
    let [first, later, _, settled] = fastest(|| {
        let loaded = map.load(0.0).prepared();
        [first, later, many, settled].map(|trips| time_next_points(&loaded, trips))
    });
    report.add(FIRST_ASKERS, &map.name, Seconds(first), detour);
    report.add(SHARED, &map.name, Seconds(later), detour);
    report.add(WELL_KNOWN, &map.name, Seconds(settled), detour);
    Ok(())
}

pub fn following_agent(Bench { map, peers, report }: &mut Bench) -> Result<()> {
    const FRAMES: usize = 60;
    let detour = peers.detour(map)?.map(|times| times.query);
    // An agent that arrived would ask the same question twice.
    let is_far = |trip: &Trip| Vec2::from(trip.from).distance(trip.to.into()) > FRAME_STRIDE * (FRAMES + 2) as f32;
    let agents: Vec<Trip> = map.trips.iter().copied().filter(is_far).collect();

    for (row, at_once) in [(FOLLOW, 1), (FOLLOW_IN_TURN, agents.len())] {
        let [seconds] = fastest(|| {
            let loaded = map.load(0.0).prepared();
            let frame = |group: &mut [Trip]| {
                for agent in group {
                    let next = loaded.next(*agent);
                    assert_eq!(next.outcome.status, Status::Found);
                    agent.from = Vec2::from(agent.from).move_towards(flatten(next.point), FRAME_STRIDE).into();
                }
            };
            let time_group = |group: &mut [Trip]| {
                frame(group);
                cpu_seconds(|| (0..FRAMES).for_each(|_| frame(group)))
            };
            [agents.clone().chunks_mut(at_once).map(time_group).sum::<f64>() / (agents.len() * FRAMES) as f64]
        });
        report.add(row, &map.name, Seconds(seconds), detour);
    }
    Ok(())
}

pub fn two_threads(Bench { map, report, .. }: &mut Bench) -> Result<()> {
    let trips = Sampler::for_points(map).trips(4_000);
    let mut routes = vec![Route::default(); trips.len()];
    let mut time = |threads| {
        let mut loaded = map.load(0.0).prepared();
        loaded.world.set_threads(threads).unwrap();
        let queries: Vec<Query> = trips.iter().map(|&trip| loaded.query(trip)).collect();
        // A short batch of other queries starts the threads.
        let warm_up: Vec<Query> = map.trips.iter().map(|&trip| loaded.query(trip)).collect();
        loaded.world.path_batch(&warm_up, &mut vec![Route::default(); warm_up.len()]).unwrap();
        routes.iter_mut().for_each(|route| route.points.reserve(64));
        wall_seconds(|| loaded.world.path_batch(&queries, &mut routes).unwrap()) / trips.len() as f64
    };
    let [one, two] = fastest(|| [time(1), time(2)]);
    assert!(routes.iter().all(|route| route.outcome.status == Status::Found));
    report.add(BATCH, &map.name, Seconds(two), Some(one));
    Ok(())
}
