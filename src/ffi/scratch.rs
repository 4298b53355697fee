//! Each thread's buffers for the Rust side of arrays, so that a warm call allocates nothing.

use std::cell::Cell;

use super::questions::Lists;
use crate::{
    AgentId, AgentSnapshot, Cast, Goal, NextPoint, ObstacleId, Point, Pose, Query, Reached, Route, Step, StepResult,
    Verdict, WaypointId,
};

/// After a call with more items than this, the buffers are freed: its work dwarfs an allocation.
const MAX_ITEMS_KEPT: usize = 1 << 17;

#[derive(Default)]
pub(super) struct Scratch {
    pub(super) obstacle_moves: Vec<(ObstacleId, Pose)>,
    pub(super) waypoint_moves: Vec<(WaypointId, Point)>,
    pub(super) casts: Vec<Cast>,
    pub(super) queries: Vec<Query>,
    pub(super) steps: Vec<Step>,
    pub(super) blocked: Vec<bool>,
    pub(super) route: Route,
    pub(super) routes: Vec<Route>,
    pub(super) next_points: Vec<NextPoint>,
    pub(super) stepped: Vec<StepResult>,
    pub(super) reached: Vec<Reached>,
    pub(super) lists: Lists,
    pub(super) verdicts: Vec<Verdict>,
    pub(super) costs: Vec<f32>,
    pub(super) orders: Vec<(AgentId, Option<Goal>)>,
    pub(super) reports: Vec<(AgentId, Point)>,
    pub(super) agents: Vec<AgentId>,
    pub(super) snapshots: Vec<AgentSnapshot>,
}

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// Lends the buffers to a call with `count` items.
#[inline]
pub(super) fn with_scratch<T>(count: usize, call: impl FnOnce(&mut Scratch) -> T) -> T {
    // A thread that is ending has lost its own, but may still call.
    let mut scratch = SCRATCH.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let result = call(&mut scratch);
    if count.max(scratch.route.points.len()).max(scratch.reached.len()).max(scratch.lists.len()) <= MAX_ITEMS_KEPT {
        let _ = SCRATCH.try_with(|kept| kept.set(Some(scratch)));
    }
    result
}

/// The first `count` values. Later ones are kept, with whatever they have allocated.
pub(super) fn room<T: Default>(values: &mut Vec<T>, count: usize) -> &mut [T] {
    if values.len() < count {
        values.resize_with(count, T::default);
    }
    &mut values[..count]
}
