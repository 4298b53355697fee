//! Distances from a few far corners to all the others, which bound the rest of a route far better than a straight line.
//!
//! They hold until the next edit. `prepare` builds them at once, and otherwise searches in a quiet world each pay for a
//! small slice. They only guide a search, so no answer depends on them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use wide::f32x8;

use super::tangents::{RowScratch, Tangents};
use super::taut_search::Sighting;
use crate::budget::{Allowance, Budget};
use crate::plane::mesh::Mesh;
use crate::search::frontier::NONE;

const COUNT: usize = 16;
/// Distances are whole numbers that stop here, so f32 holds them and their sums exactly.
const FAR: u32 = 1 << 22;
/// The most corners that one query settles for the landmarks.
const SLICE: usize = 256;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Distances([f32; COUNT]);

impl Distances {
    #[inline]
    fn halves(&self) -> [f32x8; 2] {
        std::array::from_fn(|half| f32x8::from_array(std::array::from_fn(|lane| self.0[8 * half + lane])))
    }
}

/// Each link's cost is rounded down to `1 << shift` units, which makes the estimate exactly consistent.
pub struct Table {
    distances: Vec<Distances>,
    shift: u32,
}

impl Table {
    /// A bound on the cost from a corner to the point that has these sightings.
    #[inline]
    pub fn estimate_toward(&self, sightings: &[Sighting]) -> impl Fn(u32) -> u64 + use<'_> {
        let (mut least, mut most) = ([f32x8::splat(FAR as f32); 2], [f32x8::ZERO; 2]);
        for sighting in sightings {
            let leg = f32x8::splat((sighting.cost >> self.shift).min(FAR.into()) as f32);
            for (half, distances) in self.distances[sighting.corner as usize].halves().into_iter().enumerate() {
                (least[half], most[half]) =
                    (least[half].fast_min(distances + leg), most[half].fast_max(distances - leg));
            }
        }
        move |corner| {
            let [first, second] = self.distances[corner as usize].halves();
            let bounds =
                (least[0] - first).fast_max(first - most[0]).fast_max((least[1] - second).fast_max(second - most[1]));
            let bounds = bounds.to_array().map(|bound| bound as i32);
            (bounds.into_iter().fold(0, i32::max) as u64) << self.shift
        }
    }
}

pub struct Landmarks {
    table: OnceLock<Table>,
    builder: Mutex<Option<Builder>>,
    /// Corners that searches have closed since the last edit.
    effort: AtomicUsize,
    allowance: Allowance,
}

impl Landmarks {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self {
            table: OnceLock::new(),
            builder: Mutex::new(None),
            effort: AtomicUsize::new(0),
            allowance: Allowance::new(budget),
        }
    }

    #[inline]
    pub fn table(&self) -> Option<&Table> {
        self.table.get()
    }

    /// Called by a search that went without. Once the world has been quiet for a while, it does as much again.
    pub fn pay(&self, mesh: &Mesh, tangents: &Tangents, scratch: &mut RowScratch, closed: usize) {
        if self.effort.fetch_add(closed, Relaxed) > 4 * mesh.corner_slots() + 256 {
            self.build(mesh, tangents, scratch, closed.min(SLICE));
        }
    }

    pub fn build(&self, mesh: &Mesh, tangents: &Tangents, scratch: &mut RowScratch, steps: usize) {
        let Some(mut builder) = self.builder.try_lock().filter(|_| self.table().is_none()) else { return };
        if builder.is_none() && self.allowance.take(mesh.corner_slots() * size_of::<Distances>()) {
            *builder = Some(Builder::new(mesh));
        }
        if let Some(done) = builder.take_if(|builder| builder.advance(mesh, tangents, scratch, steps)) {
            _ = self.table.set(done.table);
        }
    }
}

/// Dijkstra's search, once to find the separate groups of corners and then once for each landmark. Every group gets
/// landmarks of its own, each the corner farthest from the earlier ones.
struct Builder {
    table: Table,
    passes_done: usize,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    distances: Vec<u32>,
    to_nearest_landmark: Vec<u32>,
    /// By corner, the first corner of its group.
    groups: Vec<u32>,
    ungrouped: Vec<u32>,
}

impl Builder {
    fn new(mesh: &Mesh) -> Self {
        let count = mesh.corner_slots();
        let spread =
            crate::geometry::Bounds::of_points(mesh.corners().map(|(_, corner)| corner.at.as_vec2().extend(0.0)));
        // Routes up to eight times the map's width stay below `FAR`.
        let width = (2.0 * spread.half().max_element()).clamp(1.0, 1e6) as u32;
        Self {
            table: Table {
                distances: vec![Distances([0.0; COUNT]); count],
                shift: width.next_power_of_two().ilog2() + 5,
            },
            passes_done: 0,
            queue: BinaryHeap::new(),
            distances: vec![u32::MAX; count],
            to_nearest_landmark: vec![u32::MAX; count],
            groups: vec![NONE; count],
            ungrouped: mesh.corners().map(|(index, _)| index).collect(),
        }
    }

    /// True when the table is whole.
    fn advance(&mut self, mesh: &Mesh, tangents: &Tangents, scratch: &mut RowScratch, steps: usize) -> bool {
        for _ in 0..steps {
            if let Some(Reverse((distance, corner))) = self.queue.pop() {
                if distance == self.distances[corner as usize] {
                    (0..2).for_each(|side| self.relax(corner, tangents.row(mesh, corner, side, scratch)));
                }
            } else if let Some(corner) = self.ungrouped.pop() {
                if self.groups[corner as usize] == NONE {
                    self.reach(corner, 0, corner);
                }
            } else if self.finish_pass() {
                return true;
            }
        }
        false
    }

    fn relax(&mut self, corner: u32, tangents: &[super::tangents::Tangent]) {
        let (so_far, group) = (u64::from(self.distances[corner as usize]), self.groups[corner as usize]);
        for tangent in tangents {
            let distance = (so_far + (tangent.cost >> self.table.shift)).min(FAR.into()) as u32;
            if distance < self.distances[tangent.to as usize] {
                self.reach(tangent.to, distance, group);
            }
        }
    }

    fn reach(&mut self, corner: u32, distance: u32, group: u32) {
        (self.distances[corner as usize], self.groups[corner as usize]) = (distance, group);
        self.queue.push(Reverse((distance, corner)));
    }

    fn finish_pass(&mut self) -> bool {
        let mut farthest = vec![None; self.groups.len()];
        for (corner, &group) in self.groups.iter().enumerate().filter(|(_, group)| **group != NONE) {
            let distance = std::mem::replace(&mut self.distances[corner], u32::MAX);
            let nearest = &mut self.to_nearest_landmark[corner];
            if let Some(landmark) = self.passes_done.checked_sub(1) {
                self.table.distances[corner].0[landmark] = distance as f32;
                *nearest = distance.min(*nearest);
            }
            farthest[group as usize] = farthest[group as usize].max(Some((distance.min(*nearest), corner as u32)));
        }
        for (_, corner) in farthest.into_iter().flatten() {
            self.reach(corner, 0, self.groups[corner as usize]);
        }
        self.passes_done += 1;
        self.passes_done > COUNT
    }
}
