//! Weighted A* over tangent points that are made only for the obstacles that casts meet: a lazily built, incomplete
//! visibility graph. It keeps nothing between queries, and its failure shows nothing.

use glam::DVec3;

use super::obstacles::InflatedObstacles;
use super::rounded;
use super::tangents::tangent_points;
use crate::base::NONE;
use crate::collision::shape::ShapeKind;
use crate::collision::{Obstacle, midpoint_form};
use crate::search::NodePool;

/// A route may be this many times the straight line before it is smoothed.
const MAX_DETOUR: f64 = 1.7;
const HEURISTIC_WEIGHT: f64 = 1.3;
/// The effort that it may spend without getting nearer the goal. A try costs 1, and more by the fraction of the
/// straight line that it adds: wide detours are a sign of walls and rooms, which the portal search is better at.
const PATIENCE: f64 = 256.0;
const COST_OF_DETOUR: f64 = 100.0;
/// The whole cost of a try at a height field, which has no rooms and makes many cells.
const COST_AMONG_HILLS: f64 = 0.5;
const MAX_TRIES: usize = 4096;
/// How deeply it looks for tangents round what blocks the leg to another tangent point.
const MAX_DEPTH: u8 = 2;

#[derive(Clone, Copy)]
struct Turn {
    at: DVec3,
    /// From the start.
    length: f64,
    before: u32,
}

#[derive(Default)]
pub struct TangentSearch {
    /// Turns whose legs have yet to be cast, each with its depth.
    open: NodePool<(Turn, u8)>,
    turns: Vec<Turn>,
    goal: DVec3,
    max_length: f64,
}

impl TangentSearch {
    /// Appends a clear route between two free points, with both of them, if it finds one.
    pub fn find(&mut self, obstacles: &InflatedObstacles, start: DVec3, goal: DVec3, route: &mut Vec<DVec3>) -> bool {
        (self.goal, self.max_length) = (goal, MAX_DETOUR * start.distance(goal));
        self.turns.clear();
        self.open.clear();
        let (mut nearest, mut patience) = (f64::INFINITY, PATIENCE);
        let mut is_among_hills = false;
        let mut next = Some((Turn { at: start, length: 0.0, before: NONE }, 0));
        for _ in 0..MAX_TRIES {
            let Some((turn, depth)) = next.filter(|_| patience > 0.0) else { break };
            let whole = |turn: &Turn| (turn.length + turn.at.distance(goal)) / start.distance(goal);
            let detour = whole(&turn) - self.turns.get(turn.before as usize).map_or(1.0, whole);
            patience -= if is_among_hills { COST_AMONG_HILLS } else { 1.0 + COST_OF_DETOUR * detour };
            if self.is_reached(obstacles, &turn, depth) {
                self.turns.push(turn);
                let Some(blocker) = early_blocker(obstacles, turn.at, goal) else {
                    let turns = std::iter::successors(Some(&turn), |turn| self.turns.get(turn.before as usize));
                    route.extend([goal].into_iter().chain(turns.map(|turn| turn.at)));
                    route.reverse();
                    return true;
                };
                is_among_hills = matches!(blocker.shape, ShapeKind::Field(_));
                self.expand(obstacles, blocker, self.turns.len() as u32 - 1, goal, 0);
                if turn.at.distance(goal) < nearest {
                    (nearest, patience) = (turn.at.distance(goal), PATIENCE);
                }
            }
            next = self.open.pop();
        }
        false
    }

    /// How many turns the last search queued.
    pub fn work(&self) -> usize {
        self.open.work()
    }

    fn is_reached(&mut self, obstacles: &InflatedObstacles, turn: &Turn, depth: u8) -> bool {
        let Some(before) = self.turns.get(turn.before as usize) else { return true };
        // Several tangents may lead to one corner.
        let near = 0.5 * obstacles.tolerance();
        if self.turns.iter().rev().any(|earlier| earlier.at.distance_squared(turn.at) < near * near) {
            return false;
        }
        let Some(blocker) = first_blocker(obstacles, before.at, turn.at) else { return true };
        if depth < MAX_DEPTH && blocker.shape.is_solid() {
            self.expand(obstacles, blocker, turn.before, turn.at, depth + 1);
        }
        false
    }

    /// Queues ways round an obstacle that lies between a turn and `to`.
    fn expand(&mut self, obstacles: &InflatedObstacles, obstacle: &Obstacle, turn: u32, to: DVec3, depth: u8) {
        let (part, from) = (obstacles.bounding_part(obstacle), self.turns[turn as usize].at);
        tangent_points(&part, from, to, |at| self.push(turn, at, depth));
        // A bounding box says little about a hill or a level, so try beside the place where it is met.
        if !matches!(obstacle.shape, ShapeKind::Box { .. } | ShapeKind::Round { .. }) && depth == 0 {
            let (along, span) = (to - from).normalize_and_length();
            let met = from + along * (span * clear_fraction(obstacles, obstacle, from, to));
            let across = along.cross(DVec3::Y).try_normalize().unwrap_or(DVec3::X);
            for side in [across.cross(along), across, -across, along.cross(across)] {
                [0.03, 0.12].into_iter().for_each(|fraction| self.push(turn, met + side * (fraction * span), depth));
            }
        }
    }

    fn push(&mut self, before: u32, at: DVec3, depth: u8) {
        let (last, at) = (self.turns[before as usize], rounded(at));
        let (leg, left) = (last.at.distance(at), at.distance(self.goal));
        if leg > 1e-3 && last.length + leg + left <= self.max_length {
            let turn = Turn { at, length: last.length + leg, before };
            self.open.push(turn.length + HEURISTIC_WEIGHT * left, (turn, depth));
        }
    }
}

/// Looks near first, since a long line through clutter meets much that does not matter yet.
fn early_blocker<'a>(obstacles: &InflatedObstacles<'a>, from: DVec3, to: DVec3) -> Option<&'a Obstacle> {
    first_blocker(obstacles, from, from.lerp(to, 0.15)).or_else(|| first_blocker(obstacles, from, to))
}

/// Of the obstacles in the way, the one whose bounding box is nearest.
pub fn first_blocker<'a>(obstacles: &InflatedObstacles<'a>, from: DVec3, to: DVec3) -> Option<&'a Obstacle> {
    let (middle, half_delta) = midpoint_form(from, to);
    let mut first: Option<((f64, _), &Obstacle)> = None;
    obstacles.blockers.any_along(from, to, obstacles.radius, |slot, obstacle| {
        let may_be_first =
            first.is_none_or(|((least, _), _)| obstacle.placement.bounds.distance_squared(from) <= least);
        if may_be_first && obstacle.touches(middle, half_delta, obstacles.reach(obstacle)) {
            let key = (
                obstacles.bounding_part(obstacle).nearest(from).distance_squared(from),
                obstacles.blockers.space.rank(slot),
            );
            first = first.filter(|first| first.0 < key).or(Some((key, obstacle)));
        }
        false
    });
    first.map(|first| first.1)
}

/// Bisects for the fraction of the way that is clear of an obstacle.
fn clear_fraction(obstacles: &InflatedObstacles, obstacle: &Obstacle, from: DVec3, to: DVec3) -> f64 {
    (1..=6).fold(0.0, |clear, halvings| {
        let farther = clear + 1.0 / f64::from(1 << halvings);
        if obstacle.touches_between(from.lerp(to, clear), from.lerp(to, farther), obstacles.reach(obstacle)) {
            clear
        } else {
            farther
        }
    })
}
