//! The ground of a side view: floors on columns a grid cell apart, the steps between them, and the leaps.
//!
//! Columns are probed a chunk at a time when a query first needs them, and dropped when an edit comes near.

use std::cell::RefCell;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::tiled::config::{CRACK, WalkConfig, height_slack, lift};
use super::tiled::faces::{Facet, Round, each_face, height_on};
use super::tiled::ground_query::GroundQuery;
use crate::base::geometry::Bounds;
use crate::collision::{ENDLESS, ObstacleChange};

const CHUNK: i32 = 64;
/// A one-way platform is jumped up through at one column in this many.
const THROUGH_EVERY: i32 = 4;

#[derive(Clone, Copy)]
pub struct Floor {
    pub height: f64,
    pub has_room: bool,
    pub is_gentle: bool,
    is_one_way: bool,
}

/// The highest first.
pub type Floors = SmallVec<[Floor; 4]>;

/// A gentle floor with room, on a column.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stand {
    pub column: i32,
    height: u32,
}

impl Stand {
    fn new(column: i32, floor: &Floor) -> Self {
        Self { column, height: (floor.height as f32).to_bits() }
    }

    pub fn height(self) -> f64 {
        f32::from_bits(self.height).into()
    }
}

pub struct Chunk {
    /// Sorted, each with the next to its left and to its right.
    stands: Vec<(Stand, [Option<Stand>; 2])>,
    /// Sorted. One end of each is a ledge of this chunk.
    leaps: Vec<[Stand; 2]>,
}

impl Chunk {
    pub fn index(column: i32) -> i32 {
        column.div_euclid(CHUNK)
    }

    pub fn first_column(index: i32) -> i32 {
        index * CHUNK
    }

    pub fn stands(&self) -> impl Iterator<Item = Stand> {
        self.stands.iter().map(|entry| entry.0)
    }

    pub fn steps(&self, stand: Stand) -> [Option<Stand>; 2] {
        self.stands.binary_search_by_key(&stand, |entry| entry.0).map_or([None; 2], |index| self.stands[index].1)
    }

    pub fn landings(&self, from: Stand) -> impl Iterator<Item = Stand> {
        let leaps = self.leaps[self.leaps.partition_point(|leap| leap[0] < from)..].iter();
        leaps.take_while(move |leap| leap[0] == from).map(|leap| leap[1])
    }
}

#[derive(Default)]
pub struct Chunks {
    by_index: FxHashMap<i32, Arc<Chunk>>,
    bytes: usize,
}

impl Chunks {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn get(&self, index: i32) -> Option<Arc<Chunk>> {
        self.by_index.get(&index).cloned()
    }

    pub fn insert(&mut self, index: i32, chunk: Arc<Chunk>) {
        self.bytes += Self::size(&chunk);
        self.bytes -= self.by_index.insert(index, chunk).map_or(0, |old| Self::size(&old));
    }

    pub fn forget(&mut self, changes: &[ObstacleChange], config: &WalkConfig) {
        for Bounds { low, high } in changes.iter().flat_map(|change| [change.before, change.after]).flatten() {
            let ends = [f64::from(low.x) - reach(config), f64::from(high.x) + reach(config)];
            let [first, last] = ends.map(|x| Chunk::index((x / config.cell_size).floor() as i32));
            let indices: Vec<i32> = match (last - first) as usize > self.by_index.len() {
                true => self.by_index.keys().copied().filter(|index| (first..=last).contains(index)).collect(),
                false => (first..=last).collect(),
            };
            self.bytes -= indices
                .iter()
                .filter_map(|index| self.by_index.remove(index))
                .map(|old| Self::size(&old))
                .sum::<usize>();
        }
    }

    fn size(chunk: &Chunk) -> usize {
        128 + size_of_val(&chunk.stands[..]) + size_of_val(&chunk.leaps[..])
    }
}

/// How far along X an obstacle can alter a chunk.
pub fn reach(config: &WalkConfig) -> f64 {
    f64::from(config.widest_border() + 2) * config.cell_size + 2.0 * config.fringe() + config.leap_reach()[0]
}

/// Exact questions about the plane `z = level`.
#[derive(Clone, Copy)]
pub struct SideGround<'a> {
    pub ground: GroundQuery<'a>,
    pub level: f64,
}

impl SideGround<'_> {
    pub fn point(&self, stand: Stand) -> DVec3 {
        self.at(f64::from(stand.column) * self.ground.config.cell_size, stand.height())
    }

    pub fn at(&self, x: f64, height: f64) -> DVec3 {
        lift(DVec2::new(x, self.level), height)
    }

    /// A narrow gap is as high as its lower side.
    pub fn floors(&self, x: f64) -> Floors {
        let (config, mut floors) = (self.ground.config, self.tops(x));
        // The two sides are looked for a little more than a gap apart.
        for [left, right] in
            [[1.0, 4.0], [2.0, 3.0], [3.0, 2.0], [4.0, 1.0]].map(|parts| parts.map(|part| 0.25 * part * config.gap()))
        {
            let mut beyond = None;
            for side in self.tops(x - left).into_iter().filter(|side| side.is_gentle) {
                let is_level = |floor: &Floor, most: f64| (floor.height - side.height).abs() <= most;
                if !floors.iter().any(|floor| is_level(floor, config.dip().max(config.gradient * config.gap()))) {
                    let others = beyond.get_or_insert_with(|| self.tops(x + right));
                    let other = others.iter().find(|other| other.is_gentle && is_level(other, config.step));
                    floors.extend(other.map(|other| Floor { height: other.height.min(side.height), ..side }));
                }
            }
        }
        floors.sort_unstable_by(|a, b| {
            b.height.total_cmp(&a.height).then((b.is_gentle, a.is_one_way).cmp(&(a.is_gentle, b.is_one_way)))
        });
        floors.dedup_by(|lower, higher| higher.height - lower.height <= config.step.min(0.5 * config.height));
        floors.iter_mut().for_each(|floor| floor.has_room = !self.ground.is_crowded(self.at(x, floor.height)));
        floors
    }

    /// The surfaces with nothing of their own obstacle just over them.
    fn tops(&self, x: f64) -> Floors {
        let (at, mut tops) = (DVec2::new(x, self.level), Floors::new());
        let column = Bounds::new(DVec3::new(x - CRACK, -ENDLESS, at.y), DVec3::new(x + CRACK, ENDLESS, at.y));
        self.ground.blockers.each_in(&column, |_, obstacle| {
            let mut offer = |height: f64, gradient: f64| {
                let above = DVec3::new(x, height + (1.0 + gradient) * (CRACK + 2.0 * obstacle.placement.skin), at.y);
                if !(obstacle.shape.is_solid() && obstacle.touches(above, DVec3::ZERO, 0.0)) {
                    let (height, is_gentle) = (f64::from(height as f32), gradient <= self.ground.config.gradient);
                    tops.push(Floor { height, has_room: false, is_gentle, is_one_way: obstacle.is_one_way });
                }
            };
            if let Some(round) = Round::of(obstacle) {
                return round.vertical_ray(at).into_iter().for_each(|(_, top, gradient)| offer(top, gradient));
            }
            each_face(obstacle, &column, |face| {
                if let Some((height, facet)) = height_on(face, at, 0.5 * obstacle.placement.skin).zip(Facet::new(face))
                {
                    offer(height, facet.gradient.x.abs());
                }
            });
        });
        tops
    }

    /// The floor that a walker comes to from a point beside it, whether it has room there or not.
    pub fn onto<'f>(&self, from: DVec3, x: f64, floors: &'f [Floor]) -> Option<&'f Floor> {
        let config = self.ground.config;
        let reach = config.step.max(config.gradient * (x - from.x).abs().min(1.25 * config.cell_size));
        floors.iter().find(|floor| (floor.height - from.y).abs() <= reach + f64::from(height_slack(from.y as f32)))
    }

    /// For two points with room that are a step apart. A thin wall may still stand between them.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        let (top, [_, head]) = (from.y.max(to.y), self.ground.body().0);
        let heights = [self.ground.knee(DVec3::ZERO).y, head];
        !heights.into_iter().any(|height| self.ground.is_blocked([from, to].map(|end| end.with_y(top + height)), 0.0))
    }

    /// The first stand that a walker comes to from a point, trying the columns from `first` on. It passes over steep
    /// ground that is within a step.
    pub fn step(&self, from: DVec3, [first, sign]: [i32; 2], floors: impl Fn(i32) -> Floors) -> Option<Stand> {
        for column in (0..self.ground.config.bevel_run()).map(|count| first + sign * count) {
            let x = f64::from(column) * self.ground.config.cell_size;
            let floor = *self.onto(from, x, &floors(column)).filter(|floor| floor.has_room || !floor.is_gentle)?;
            if floor.is_gentle {
                return self.is_clear(from, self.at(x, floor.height)).then(|| Stand::new(column, &floor));
            }
        }
        None
    }

    pub fn column(&self, column: i32) -> Floors {
        self.floors(f64::from(column) * self.ground.config.cell_size)
    }

    pub fn chunk(&self, index: i32) -> Chunk {
        let known = RefCell::new(FxHashMap::<i32, Floors>::default());
        let floors = |column: i32| known.borrow_mut().entry(column).or_insert_with(|| self.column(column)).clone();
        let stands = |column: i32| floors(column).into_iter().filter(|floor| floor.has_room && floor.is_gentle);
        let mut chunk = Chunk { stands: Vec::new(), leaps: Vec::new() };
        for (column, floor) in
            (index * CHUNK..(index + 1) * CHUNK).flat_map(|column| stands(column).map(move |floor| (column, floor)))
        {
            let (stand, config) = (Stand::new(column, &floor), self.ground.config);
            let steps = [-1, 1].map(|sign| self.step(self.point(stand), [column + sign, sign], floors));
            chunk.stands.push((stand, steps));
            for sign in [-1, 1].into_iter().filter(|&sign| config.leaps && steps[usize::from(sign > 0)].is_none()) {
                let columns =
                    (1..=(config.leap_reach()[0] / config.cell_size) as i32).map(|count| column + sign * count);
                let landings = columns.flat_map(|column| stands(column).map(move |floor| Stand::new(column, &floor)));
                self.add_leaps(stand, sign, landings, &mut chunk.leaps);
            }
            if config.leaps && floor.is_one_way && column % THROUGH_EVERY == 0 {
                let below = floors(column).into_iter().find(|other| other.height < floor.height - config.step);
                let below =
                    below.filter(|below| below.has_room && below.is_gentle).map(|below| Stand::new(column, &below));
                let fits = |&below: &Stand| {
                    self.ground.allows_rise(floor.height - below.height(), floor.height)
                        && self.ground.is_clear_to_leap([below, stand].map(|end| self.point(end)))
                };
                chunk.leaps.extend(below.filter(fits).map(|below| [below, stand]));
            }
        }
        chunk.stands.sort_unstable();
        chunk.leaps.sort_unstable();
        chunk
    }

    /// To the nearest place on each floor. The `landings` come nearest first.
    fn add_leaps(&self, ledge: Stand, sign: i32, landings: impl Iterator<Item = Stand>, leaps: &mut Vec<[Stand; 2]>) {
        let (ground, from, mut reached) = (self.ground, self.point(ledge), SmallVec::<[Stand; 4]>::new());
        let Some(firm) = ground.ledge(from, DVec2::X * f64::from(sign)) else { return };
        for landing in landings {
            let to = self.point(landing);
            // A one-way ledge is no obstacle, and a drop must not go down through it all the same.
            let is_past = (to.x - from.x).abs() > firm + if to.y < from.y { ground.config.radius } else { 0.0 };
            let goes_on = |last: &&mut Stand| {
                (last.column - landing.column).abs() == 1 && (last.height() - to.y).abs() <= ground.config.step
            };
            if let Some(last) = reached.iter_mut().find(goes_on) {
                *last = landing;
            } else if let Some(mut leap) = is_past.then(|| ground.leap([from, to])).flatten() {
                // The way back would be down through a platform, unless it is from a ledge, which has leaps of its own.
                leap.ways[1] &= to.y <= from.y + ground.config.step;
                reached.push(landing);
                leaps.extend(
                    [[ledge, landing], [landing, ledge]]
                        .into_iter()
                        .zip(leap.ways)
                        .filter(|way| way.1)
                        .map(|way| way.0),
                );
            }
        }
    }
}
