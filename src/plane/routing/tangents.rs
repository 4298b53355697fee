//! The tangent links between corners, swept when a search first needs them and mended after edits.
//!
//! Each side of each corner has a row, which knows how far its sweep reached. An edit finds the rows that reached it,
//! and puts in doubt only the angles under which they saw it. The next search sweeps that thin cone again.

use std::sync::{Arc, OnceLock};

use glam::DVec2;
use parking_lot::Mutex;

use crate::budget::{Allowance, Budget};
use crate::geometry::Bounds;
use crate::plane::mesh::{Cone, Corner, Edge, Mesh, Vertex, Viewer, angle};
use crate::plane::outline::flat_bounds;
use crate::search::frontier::{NONE, units};
use crate::tree::{LiveTree, Tree};

#[derive(Clone, Copy)]
pub struct Tangent {
    pub to: u32,
    pub angle: u32,
    pub cost: u64,
}

struct Row {
    /// By offset, so that the taut ones come first.
    tangents: Box<[Tangent]>,
    reach: Bounds,
}

impl Row {
    fn bytes(&self) -> usize {
        32 + size_of_val(&*self.tangents)
    }
}

#[derive(Default)]
struct Slot {
    current: OnceLock<Row>,
    /// An earlier row, right but for a range of offsets.
    doubted: Option<Box<(Row, [u32; 2])>>,
}

impl Slot {
    fn reach(&self) -> Option<Bounds> {
        self.current.get().or(self.doubted.as_ref().map(|doubted| &doubted.0)).map(|row| row.reach)
    }
}

#[derive(Default)]
pub struct RowScratch {
    pub cones: Vec<Cone>,
    tangents: Vec<Tangent>,
}

pub struct Tangents {
    /// By twice the corner plus the side.
    slots: Vec<Slot>,
    reaches: LiveTree,
    /// Rows that queries have made since the last edit, which `reaches` may not know yet.
    unlisted: Mutex<Vec<u32>>,
    allowance: Allowance,
}

impl Tangents {
    pub fn new(mesh: &Mesh, budget: &Arc<Budget>) -> Self {
        let slots = (0..2 * mesh.corner_slots()).map(|_| Slot::default()).collect();
        Self { slots, reaches: LiveTree::default(), unlisted: Mutex::default(), allowance: Allowance::new(budget) }
    }

    #[inline]
    pub fn row<'a>(&'a self, mesh: &Mesh, corner: u32, side: usize, scratch: &'a mut RowScratch) -> &'a [Tangent] {
        match self.slots[2 * corner as usize + side].current.get() {
            Some(row) => &row.tangents,
            None => self.sweep_row(mesh, corner, side, scratch),
        }
    }

    #[inline(never)]
    fn sweep_row<'a>(&self, mesh: &Mesh, index: u32, side: usize, scratch: &'a mut RowScratch) -> &'a [Tangent] {
        let (corner, slot) = (mesh.corner(index), &self.slots[2 * index as usize + side]);
        let (old, range) =
            slot.doubted.as_ref().map_or((&[][..], [0, corner.width]), |doubted| (&doubted.0.tangents, doubted.1));
        let offset = |tangent: &Tangent| corner.offset(side, tangent.angle);
        let tangents = &mut scratch.tangents;
        tangents.clear();
        tangents.extend(old.iter().take_while(|tangent| offset(tangent) < range[0]));
        let first = tangents.len();
        let mut collector = Collector { mesh, corner, side, range, tangents, low: corner.at, high: corner.at };
        mesh.sweep_from_corner(corner, Some((side, range)), &mut scratch.cones, &mut collector);
        let reach = flat_bounds(collector.low, collector.high).grown(0.01).union(slot.reach().unwrap_or(Bounds::EMPTY));
        tangents[first..].sort_unstable_by_key(offset);
        tangents.extend(old.iter().skip_while(|tangent| offset(tangent) <= range[1]));
        if self.allowance.take(32 + size_of_val(&tangents[..])) {
            match slot.current.set(Row { tangents: tangents[..].into(), reach }) {
                Ok(()) => self.unlisted.lock().push(2 * index + side as u32),
                Err(twin) => self.allowance.give_back(twin.bytes()),
            }
        }
        tangents
    }

    /// Sweeps every row, and lists them so that the first edit need not.
    pub fn prepare(&self, mesh: &Mesh, scratch: &mut RowScratch) {
        for (corner, _) in mesh.corners() {
            (0..2).for_each(|side| _ = self.row(mesh, corner, side, scratch));
        }
        if !self.reaches.is_built() && self.slots.iter().all(|slot| slot.doubted.is_none()) {
            self.unlisted.lock().clear();
        }
        listed(&self.reaches, &self.slots);
    }

    /// `corners` came, went or changed, and sight is as it was outside `regions`.
    pub fn update(&mut self, mesh: &Mesh, corners: impl Iterator<Item = u32>, regions: &[Bounds]) {
        let Self { slots, reaches, unlisted, allowance } = self;
        slots.resize_with(2 * mesh.corner_slots(), Slot::default);
        let release = |row: Option<Row>| row.iter().for_each(|row| allowance.give_back(row.bytes()));
        for index in unlisted.get_mut().drain(..) {
            let slot = &mut slots[index as usize];
            let old = slot.doubted.take().map(|doubted| doubted.0);
            if old.as_ref().map(|row| row.reach) != slot.reach() {
                reaches.set(index, slot.reach());
            }
            release(old);
        }
        for index in corners.flat_map(|corner| [2 * corner, 2 * corner + 1]) {
            let Slot { current, doubted } = std::mem::take(&mut slots[index as usize]);
            release(current.into_inner());
            release(doubted.map(|doubted| doubted.0));
            reaches.set(index, None);
        }
        let tree = listed(reaches, slots);
        for region in regions {
            tree.each_in(region, |index| {
                let Some([low, high]) = offsets_toward(mesh.corner(index / 2), index as usize % 2, region) else {
                    return;
                };
                let slot = &mut slots[index as usize];
                match (slot.current.take(), &mut slot.doubted) {
                    (Some(row), doubted) => *doubted = Some(Box::new((row, [low, high]))),
                    (None, Some(doubted)) => doubted.1 = [doubted.1[0].min(low), doubted.1[1].max(high)],
                    (None, None) => {}
                }
            });
        }
    }
}

fn listed<'a>(reaches: &'a LiveTree, slots: &[Slot]) -> &'a Tree {
    reaches.get(|| (0..).zip(slots).filter_map(|(index, slot)| Some((index, slot.reach()?))))
}

/// The range of offsets on one side under which a corner sees the bounds, if any.
fn offsets_toward(corner: &Corner, side: usize, bounds: &Bounds) -> Option<[u32; 2]> {
    const MARGIN: f64 = 1e-3;
    let (low, high) =
        (bounds.low.truncate().as_dvec2() - corner.at - MARGIN, bounds.high.truncate().as_dvec2() - corner.at + MARGIN);
    if low.max_element() <= MARGIN && high.min_element() >= -MARGIN {
        return Some([0, corner.width]);
    }
    let offsets = [low, low.with_x(high.x), high, high.with_x(low.x)].map(|point| corner.offset(side, angle(point)));
    let from_first = offsets.map(|offset| i64::from(offset.wrapping_sub(offsets[0]) as i32));
    let (least, most) = from_first.iter().fold((0, 0), |(least, most), &turn| (turn.min(least), turn.max(most)));
    // The wedge and the bounds each span under half a turn, so they can meet on only one lap.
    [0, 1 << 32].into_iter().find_map(|lap| {
        let first = i64::from(offsets[0]) - lap;
        let (low, high) = ((first + least - 8).max(0), (first + most + 8).min(corner.width.into()));
        (low <= high).then_some([low as u32, high as u32])
    })
}

struct Collector<'a> {
    mesh: &'a Mesh,
    corner: &'a Corner,
    side: usize,
    range: [u32; 2],
    tangents: &'a mut Vec<Tangent>,
    low: DVec2,
    high: DVec2,
}

impl Viewer for Collector<'_> {
    #[inline]
    fn vertex(&mut self, vertex: &Vertex) {
        (self.low, self.high) = (self.low.min(vertex.at), self.high.max(vertex.at));
        if vertex.corner != NONE {
            let along = vertex.at - self.corner.at;
            let angle = angle(along);
            let is_in_range = (self.range[0]..=self.range[1]).contains(&self.corner.offset(self.side, angle));
            if is_in_range && self.mesh.corner(vertex.corner).is_tangent(angle) {
                self.tangents.push(Tangent { to: vertex.corner, angle, cost: units(along.length()) });
            }
        }
    }

    #[inline]
    fn wall(&mut self, wall: &Edge, right: DVec2, left: DVec2) {
        let (from, to) = (wall.from().data().at, wall.to().data().at);
        for (ray, end) in [(left - self.corner.at, from), (right - self.corner.at, to)] {
            let (part, whole) = (ray.perp_dot(self.corner.at - from), ray.perp_dot(to - from));
            // Where the ray runs nearly along the wall the division is unsound, and the wall's end is a safe bound.
            let is_sound = whole * whole > 1e-12 * ray.length_squared() * from.distance_squared(to);
            let hit = if is_sound { from + (to - from) * (part / whole) } else { end };
            (self.low, self.high) = (self.low.min(hit), self.high.max(hit));
        }
    }
}
