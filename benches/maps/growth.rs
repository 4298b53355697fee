//! How the costs grow from a generated map to one with ten times the obstacles.

use fastrand::Rng;
use glam::Vec2;

use crate::edits::{shifts, time_shifts};
use crate::map::{Map, Obstacle, Trip};
use crate::routes::{fastest, time_first_answer};
use crate::support::report::Amount::{Bytes, Seconds};
use crate::support::report::{Report, Row, Target};
use crate::support::{between, cpu_seconds, peak_bytes};

const NEAR_LINEAR: Row = Row::versus("Ten times the obstacles: the whole map", "a tenth of it", Target::AtMost(15.0));
const NEAR_CONSTANT: Row = Row::versus("Ten times the obstacles: a local edit", "a tenth of it", Target::AtMost(2.0));

/// 1,444 boxes, about as many as `brc202d` has.
pub const SMALL: Rooms = Rooms { columns: 15, rows: 12 };
const LARGE: Rooms = Rooms { columns: 45, rows: 40 };

const ROOM: f32 = 16.0;

/// A grid of rooms, with a door in each wall and four crates that may overlap. All lies on whole metres.
pub struct Rooms {
    columns: usize,
    rows: usize,
}

impl Rooms {
    pub fn generate(&self) -> Map {
        let mut rng = Rng::with_seed(1);
        let room = |index: usize| Vec2::new((index % self.columns) as f32, (index / self.columns) as f32) * ROOM;
        let mut obstacles = Vec::new();
        let mut add =
            |a: Vec2, b: Vec2| obstacles.push(Obstacle::Box { centre: a.midpoint(b), half: (b - a).abs() / 2.0 });

        let size = Vec2::new(self.columns as f32, self.rows as f32) * ROOM;
        for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
            add(-Vec2::ONE, (size + 1.0) * along);
            add(size * across - along, size + 1.0);
            for corner in (0..self.columns * self.rows).map(room) {
                let door = f32::from(rng.u8(2..12));
                add(corner, corner + along * door + across);
                add(corner + along * (door + 3.0), corner + along * ROOM + across);
                for _ in 0..2 {
                    let mut whole = |low, high| Vec2::new(rng.u8(low..high).into(), rng.u8(low..high).into());
                    let low = corner + whole(3, 12);
                    add(low, low + whole(1, 4));
                }
            }
        }

        // No crate stands in the strip along a room's first wall.
        let mut place =
            |index| (room(index) + Vec2::new(between(&mut rng, 1.5, 15.5), between(&mut rng, 1.5, 2.5))).into();
        let mut rooms = Rng::with_seed(2);
        let trips = (0..200).map(|_| [(); 2].map(|()| place(rooms.usize(..self.columns * self.rows))));
        let trips = trips.map(|[from, to]| Trip { from, to }).collect();
        Map { name: format!("{} generated boxes", obstacles.len()), obstacles, trips, lengths: Vec::new() }
    }
}

pub fn measure(report: &mut Report) {
    let [small, large] = [SMALL, LARGE].map(|rooms| Costs::of(&rooms.generate()));
    report.add(NEAR_LINEAR, "load and first answer", Seconds(large.first_answer), Some(small.first_answer));
    report.add(NEAR_LINEAR, "load and `prepare`", Seconds(large.prepare), Some(small.prepare));
    report.add(NEAR_LINEAR, "peak memory in those", Bytes(large.bytes), Some(small.bytes));
    report.add(NEAR_CONSTANT, "shift a box, then a route near it", Seconds(large.shift), Some(small.shift));
}

struct Costs {
    first_answer: f64,
    prepare: f64,
    bytes: f64,
    shift: f64,
}

impl Costs {
    fn of(map: &Map) -> Self {
        let shifts = shifts(map, true);
        let [prepare, bytes, shift] = fastest(|| {
            let (mut loaded, mut prepare) = (None, 0.0);
            let bytes = peak_bytes(|| {
                prepare = cpu_seconds(|| loaded = Some(map.load(0.0).prepared()));
                loaded.as_mut().unwrap().path(map.trips[0]);
            });
            [prepare, bytes, time_shifts(&mut loaded.unwrap(), &shifts)]
        });
        Self { first_answer: time_first_answer(map), prepare, bytes, shift }
    }
}
