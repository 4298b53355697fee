//! Memory, and the cases that defeat caches.

use glam::Vec2;
use navi::{Plane, Pose, Shape, Status};

use crate::edits::{shifts, time_shifts};
use crate::map::{Loaded, Map, Trip, lift, rectangle};
use crate::routes::time_next_points;
use crate::sampler::Sampler;
use crate::support::report::Amount::{Bytes, Seconds};
use crate::support::report::{Row, Target};
use crate::support::{cpu_seconds, peak_bytes};
use crate::{Bench, Result};

const MEMORY: Row = Row::alone("Peak memory, caches included", Target::UnderMegabytes(64.0));
const HARD_MEMORY: Row = Row { work: "Peak memory over those three cases", ..MEMORY };
const UNREACHABLE: Row = Row::alone("A partial route toward a goal that cannot be reached", Target::None);
const NEW_GOALS: Row = Row::alone("The next point, with a new goal on every call", Target::None);
const HUGE_OBSTACLE: Row = Row::alone("Move an obstacle as large as the map, then a new route", Target::None);

/// Through loading, `prepare`, a thousand goals, shared goals and edits.
fn peak_memory(map: &Map) -> f64 {
    let mut sampler = Sampler::for_points(map);
    let goals: Vec<[f32; 2]> = map.trips.iter().take(100).map(|trip| trip.to).collect();
    let trips = [sampler.trips(1_000), sampler.trips_toward(&goals, 2_000)].concat();
    let shifts = shifts(map, false);
    peak_bytes(|| {
        let mut loaded = map.load(0.0).prepared();
        time_next_points(&loaded, &trips);
        time_shifts(&mut loaded, &shifts[..100]);
    })
}

pub fn memory(Bench { map, report, .. }: &mut Bench) -> Result<()> {
    report.add(MEMORY, &map.name, Bytes(peak_memory(map)), None);
    Ok(())
}

pub fn hard_cases(Bench { map, report, .. }: &mut Bench) -> Result<()> {
    let mut sampler = Sampler::for_points(map);
    // It stays NaN if no peak can be measured.
    let mut bytes = f64::NAN;
    for (row, case) in [
        (UNREACHABLE, walled_in_goal(map, &mut sampler)),
        (NEW_GOALS, new_goals(&mut sampler)),
        (HUGE_OBSTACLE, pillars(map)),
    ] {
        let (seconds, peak) = case.run(map);
        report.add(row, &map.name, Seconds(seconds), None);
        bytes = bytes.max(peak);
    }
    report.add(HARD_MEMORY, &map.name, Bytes(bytes), None);
    Ok(())
}

struct HardCase {
    /// The rings of one more obstacle, or none.
    rings: Vec<Vec<[f32; 2]>>,
    /// How far it moves before each trip.
    drift: Vec2,
    trips: Vec<Trip>,
    /// Ask for the whole route, and not the next point alone.
    whole_route: bool,
    /// What the answers must be, if that is known.
    status: Option<Status>,
}

impl HardCase {
    /// The mean time of a call, and the peak memory. The last answer must be a fresh world's.
    fn run(&self, map: &Map) -> (f64, f64) {
        let pose = |calls: usize| Pose::at(lift(self.drift * calls as f32));
        let load = |calls| {
            let mut loaded = map.load(0.0);
            let shape = (!self.rings.is_empty()).then(|| Shape::polygon(Plane::Xz, &self.rings).unwrap());
            (shape.map(|shape| loaded.world.add_obstacle(&shape, pose(calls), 0).unwrap()), loaded)
        };
        let ask = |loaded: &mut Loaded, trip| {
            if self.whole_route { loaded.path(trip).outcome } else { loaded.next(trip).outcome }
        };

        let (mut seconds, mut outcomes) = (0.0, Vec::with_capacity(self.trips.len()));
        let peak = peak_bytes(|| {
            let (obstacle, mut loaded) = load(0);
            loaded.world.prepare();
            seconds = cpu_seconds(|| {
                for (calls, &trip) in (1..).zip(&self.trips) {
                    if let Some(obstacle) = obstacle.filter(|_| self.drift != Vec2::ZERO) {
                        loaded.world.move_obstacle(obstacle, pose(calls)).unwrap();
                    }
                    outcomes.push(ask(&mut loaded, trip));
                }
            });
        });
        let calls = self.trips.len();
        assert!(self.status.is_some() || outcomes.iter().any(|outcome| outcome.status == Status::Found));
        assert_eq!(outcomes[calls - 1], ask(&mut load(calls).1, self.trips[calls - 1]), "on {}", map.name);
        assert!(
            self.status.is_none_or(|status| outcomes.iter().all(|outcome| outcome.status == status)),
            "on {}",
            map.name
        );
        (seconds / calls as f64, peak)
    }
}

fn walled_in_goal(map: &Map, sampler: &mut Sampler) -> HardCase {
    let goal = Sampler::new(map, 1.0).place();
    let mut trips = sampler.trips_toward(&[goal.into()], 200);
    trips.retain(|trip| goal.distance(trip.from.into()) > 1.0);
    let rings = [0.6, 0.5].map(|half| rectangle(goal, Vec2::splat(half))).into();
    HardCase { rings, drift: Vec2::ZERO, trips, whole_route: true, status: Some(Status::Partial) }
}

fn new_goals(sampler: &mut Sampler) -> HardCase {
    let from = sampler.place().into();
    let trips = (0..1_000).map(|_| Trip { from, to: sampler.place().into() }).collect();
    HardCase { rings: Vec::new(), drift: Vec2::ZERO, trips, whole_route: false, status: Some(Status::Found) }
}

/// One polygon of 16 by 16 pillars, from corner to corner of the map.
fn pillars(map: &Map) -> HardCase {
    let (low, high) = map.bounds();
    let centres = (0..256).map(|index| low + (high - low) * Vec2::new((index % 16) as f32, (index / 16) as f32) / 15.0);
    let rings = centres.map(|centre| rectangle(centre, Vec2::splat(0.3))).collect();
    HardCase { rings, drift: Vec2::new(0.08, 0.06), trips: map.trips[..20].into(), whole_route: true, status: None }
}
