//! Shortest routes by corners, and the caches that make them fast. No cache changes an answer.

mod field;
mod goals;
mod landmarks;
mod regions;
mod tangents;
mod taut_search;

use std::sync::Arc;

use field::Field;
use glam::DVec2;
use goals::{Goals, Tally};
use landmarks::Landmarks;
use regions::Regions;
use tangents::{RowScratch, Tangents};
pub use taut_search::sight_corners;
use taut_search::{FirstHop, Sighting, TautSearch};

use super::mesh::{Mesh, Spot};
use crate::budget::Budget;
use crate::geometry::{Bounds, flat};
use crate::search::frontier::{Frontier, NONE, metres, units_below};

/// A search that has closed this many corners checks whether its start is shut in a small room.
const LONG_SEARCH: usize = 512;
/// The two sweeps of a search cost about as much as closing this many corners.
const SWEEP_EFFORT: usize = 24;

pub struct Router {
    pub tangents: Tangents,
    pub regions: Regions,
    landmarks: Landmarks,
    goals: Box<Goals>,
    budget: Arc<Budget>,
}

#[derive(Default)]
pub struct RouterScratch {
    pub rows: RowScratch,
    frontier: Frontier,
    sightings: Vec<Sighting>,
    /// By corner, its place in `sightings`. An old entry is told by the sighting there being another corner's.
    sighting_places: Vec<u32>,
    tally: Tally,
}

impl Router {
    pub fn new(mesh: &Mesh, budget: &Arc<Budget>) -> Self {
        Self {
            tangents: Tangents::new(mesh, budget),
            regions: Regions::default(),
            landmarks: Landmarks::new(budget),
            goals: Goals::new(budget),
            budget: budget.clone(),
        }
    }

    /// `corners` came, went or changed, and sight is as it was outside `regions`.
    pub fn update(&mut self, mesh: &Mesh, corners: impl Iterator<Item = u32>, regions: &[Bounds]) {
        self.tangents.update(mesh, corners, regions);
        self.regions.clear();
        self.goals.clear();
        self.landmarks = Landmarks::new(&self.budget);
    }

    pub fn prepare(&self, mesh: &Mesh, scratch: &mut RouterScratch) {
        self.tangents.prepare(mesh, &mut scratch.rows);
        self.landmarks.build(mesh, &self.tangents, &mut scratch.rows, usize::MAX);
    }

    /// The length of the shortest route between two free spots. `bend` hears its turns in order, until it returns false.
    pub fn route(
        &self,
        mesh: &Mesh,
        scratch: &mut RouterScratch,
        start: &Spot,
        goal: &Spot,
        bend: impl FnMut(DVec2) -> bool,
    ) -> Option<f64> {
        if start.sees(goal.at, false) {
            return Some(start.at.distance(goal.at));
        }
        if self.regions.are_apart(mesh, start, goal) {
            return None;
        }
        if let Some(field) = self.goals.field(goal.at) {
            let first = field.first_hop(mesh, start, &mut scratch.rows.cones);
            return follow(mesh, start, goal, first, |corner| field.label(corner).parent, bend);
        }
        let (first, closed) = self.search(mesh, scratch, start, goal);
        let Some(length) = follow(mesh, start, goal, first, |corner| scratch.frontier.label(corner).parent, bend)
        else {
            self.regions.settle(mesh, start, goal, usize::MAX);
            return None;
        };
        let RouterScratch { rows, frontier, tally, .. } = scratch;
        if self.landmarks.table().is_none() {
            self.landmarks.pay(mesh, &self.tangents, rows, closed);
        }
        let enough = mesh.corner_slots() / 2 + 4 * SWEEP_EFFORT;
        // One long search is no sign that others will follow.
        let effort = (closed + SWEEP_EFFORT).min(enough - 1);
        let make = |allowance| Field::new(mesh, &self.tangents, frontier, rows, goal, allowance);
        self.goals.note_search(goal.at, tally, effort, enough, Field::bytes_for(mesh), make);
        Some(length)
    }

    /// A* from the goal. Returns the start's first hop, and how many corners were closed.
    fn search(&self, mesh: &Mesh, scratch: &mut RouterScratch, start: &Spot, goal: &Spot) -> (FirstHop, usize) {
        let RouterScratch { rows, frontier, sightings, sighting_places, .. } = scratch;
        sightings.clear();
        sighting_places.resize(sighting_places.len().max(mesh.corner_slots()), 0);
        sight_corners(mesh, start, &mut rows.cones, |sighting| {
            sighting_places[sighting.corner as usize] = sightings.len() as u32;
            sightings.push(sighting);
        });
        let (mut best, mut closed) = (FirstHop::NO_ROUTE, 0);
        if sightings.is_empty() {
            return (best, closed);
        }
        let by_landmarks = self.landmarks.table().map(|table| table.estimate_toward(sightings));
        let estimate = |corner: u32, at: DVec2| {
            units_below(at.distance(start.at)).max(by_landmarks.as_ref().map_or(0, |estimate| estimate(corner)))
        };
        let mut search = TautSearch::new(mesh, &self.tangents, frontier, rows, goal, estimate);
        while let Some(corner) = search.close_next(best.cost) {
            let place = sighting_places[corner as usize] as usize;
            if let Some(sighting) = sightings.get(place).filter(|sighting| sighting.corner == corner) {
                best.consider(mesh, sighting, search.frontier.label(corner));
            }
            search.expand(corner, best.cost);
            closed += 1;
            if closed == LONG_SEARCH && self.regions.settle(mesh, start, goal, 128) {
                break;
            }
        }
        (best, closed)
    }
}

#[inline]
fn follow(
    mesh: &Mesh,
    start: &Spot,
    goal: &Spot,
    first: FirstHop,
    next: impl Fn(u32) -> u32,
    mut bend: impl FnMut(DVec2) -> bool,
) -> Option<f64> {
    let (mut before, mut corner) = (start.at, first.corner);
    while corner != NONE {
        let at = mesh.corner(corner).at;
        corner = next(corner);
        let after = if corner == NONE { goal.at } else { mesh.corner(corner).at };
        if flat::turn(before, at, after) != 0.0 && !bend(at) {
            break;
        }
        before = at;
    }
    (first.corner != NONE).then(|| metres(first.cost))
}
