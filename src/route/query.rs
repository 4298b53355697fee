//! One route: straight if it can be, then from its goal's cache, and else by a search that may earn the goal a cache.

use std::sync::atomic::Ordering::Relaxed;

use glam::DVec2;

use super::cached_search::{CachedSearch, SEARCH_SLACK};
use super::chains::Chains;
use super::distance_field::DistanceField;
use super::follow::{Hop, Totals, UnseenObstacles, check, follow};
use super::goal_cache::{Cached, GoalRecord};
use super::graph::{Endpoint, RouteGraph};
use super::heuristic::{AltHeuristic, UndirectedGraph};
use super::moving_goals::Lineage;
use super::shortcuts::Shortcuts;
use super::strip::Strip;
use super::taut_search::{CornerLabel, FirstHop, TautSearch};
use super::viewpoints::Viewpoints;
use super::watched_cone::WATCH_SLACK;
use super::{Router, RouterScratch};
use crate::base::budget::Reservation;
use crate::navmesh::{LegCheck, OverlayView};
use crate::search::cost::units;
use crate::search::landmarks::LandmarkTable;

/// A search that has closed this many corners checks whether its start is shut in a small room.
const LONG_SEARCH: usize = 512;
/// One that closes this many before it finds a route is kept, since keeping it costs next to nothing beside that.
const DEAR_SEARCH: usize = 4096;
/// The two sweeps of a search cost about as much as closing this many corners, and this many more for each first corner.
const SWEEP_EFFORT: usize = 24;
const CORNER_EFFORT: usize = 2;
/// A start this near the last one for its goal is taken to be the same agent's, moving on.
const STRIDE: f32 = 2.0;
/// A route is far from straight if it costs more than this times the distance, plus this.
const DETOUR: (f64, f64) = (1.05, 4.0);
/// After this many routes in a row that are not, the straight line is taken for as good an estimate as the landmarks.
pub const DETOUR_CREDIT: u32 = 128;
/// The credit of two detours in a row. So few pay for no repair, which would sweep every row that an edit has touched.
const STRAY_DETOURS: u32 = DETOUR_CREDIT / 4;

struct Trip<'a, U, V> {
    router: &'a Router,
    graph: &'a RouteGraph<'a>,
    start: &'a Endpoint,
    goal: &'a Endpoint,
    ends: [DVec2; 2],
    is_in_sight: bool,
    unseen: &'a mut U,
    visit: V,
}

struct Searched {
    first: FirstHop,
    /// How far past the best route it went.
    slack: u64,
    /// Some of the overlay was near the goal.
    is_overlay_near: bool,
}

/// `None` when a cache cannot tell. Inside it, `None` when there is no route to give.
type Answer = Option<Option<Totals>>;

impl Router {
    /// The cheapest route. `visit` hears its hops in order, until it returns false. `None` if there is none, or if it
    /// met an unseen obstacle.
    pub fn route(
        &self,
        graph: &RouteGraph,
        (scratch, unseen): (&mut RouterScratch, &mut impl UnseenObstacles),
        [start, goal]: [&Endpoint; 2],
        visit: impl FnMut(Hop) -> bool,
    ) -> Option<Totals> {
        let ends = [graph.position(start), graph.position(goal)];
        let is_in_sight =
            matches!((start, goal), (Endpoint::Free(start), Endpoint::Free(goal)) if graph.line_of_sight(start, goal));
        scratch.counts.with_overlay += u64::from(graph.view != OverlayView::BARE);
        let mut trip = Trip { router: self, graph, start, goal, ends, is_in_sight, unseen, visit };
        if is_in_sight {
            self.bound_open_space(graph, scratch, start);
            if !scratch.bounds.open_space.is_lowered_at(ends[1]) {
                return trip.answer(graph, trip.straight(), |_| CornerLabel::default())?;
            }
        } else if let Some(effort) = self.reachability.effort_before_search()
            && self.reachability.is_cut_off(graph, [start, goal], effort, &mut scratch.closure)
        {
            return None;
        }
        let key = self.goals.key(goal);
        if let Some(answer) = self.goals.read(&key).and_then(|record| trip.by_field(&record, scratch)) {
            return answer;
        }
        let Some(mut record) = self.goals.write(&key) else { return trip.by_search(None, scratch) };
        if let Some(answer) = trip.by_cached_search(&mut record, scratch) {
            return answer;
        }
        if record.searches == 0
            && !matches!(record.cache, Cached::Field(_))
            && let Some((mut lineage, abandoned)) = self.moving_goals.take_lineage(ends[1].as_vec2())
        {
            abandoned.iter().for_each(|key| self.goals.drop_cache(key));
            if !graph.links.waypoints.any_priced() {
                lineage
                    .viewpoints
                    .get_or_insert_with(|| Viewpoints::new(Reservation::new(&self.budget)).into())
                    .prune();
            }
            trip.build_field(&mut record, scratch, lineage);
            scratch.counts.inherited_fields += 1;
            if let Some(answer) = trip.by_field(&record, scratch) {
                return answer;
            }
        }
        trip.by_search(Some(&mut record), scratch)
    }

    #[inline]
    fn landmark_table(&self, graph: &RouteGraph, scratch: &mut RouterScratch) -> Option<&LandmarkTable> {
        let graph = &mut UndirectedGraph { graph, rows: &mut scratch.rows };
        match self.detours.load(Relaxed) {
            0 => None,
            1..=STRAY_DETOURS => self.landmarks.table(),
            _ => self.landmarks.repaired_table(graph),
        }
    }

    /// Returns whether landmarks are worth having.
    fn note_detour(&self, cost: u64, [start, goal]: [DVec2; 2]) -> bool {
        let old = self.detours.load(Relaxed);
        let is_detour = cost > units(DETOUR.0 * start.distance(goal) + DETOUR.1);
        let new = if is_detour { DETOUR_CREDIT.min(old + DETOUR_CREDIT / 8) } else { old.saturating_sub(1) };
        if new != old {
            self.detours.store(new, Relaxed);
        }
        new > STRAY_DETOURS
    }

    #[inline]
    pub(super) fn bound_open_space(&self, graph: &RouteGraph, scratch: &mut RouterScratch, start: &Endpoint) {
        let shortcuts = self.shortcuts.get_or_init(|| Shortcuts::new(graph));
        scratch.bounds.open_space.reset(graph.position(start), shortcuts, &mut scratch.shortcut_costs);
    }
}

impl<U: UnseenObstacles, V: FnMut(Hop) -> bool> Trip<'_, U, V> {
    fn straight(&self) -> FirstHop {
        if self.is_in_sight {
            FirstHop::straight(units(self.ends[0].distance(self.ends[1])))
        } else {
            FirstHop::NO_ROUTE
        }
    }

    /// A cache of an earlier view has no route between ends that saw each other then.
    fn is_usable(&self, view: OverlayView) -> bool {
        let (Endpoint::Free(start), Endpoint::Free(goal)) = (self.start, self.goal) else { return true };
        view == self.graph.view || self.is_in_sight || !RouteGraph { view, ..*self.graph }.line_of_sight(start, goal)
    }

    /// Gives out the route if no unseen obstacle is in its way.
    #[inline]
    fn answer(&mut self, graph: &RouteGraph, first: FirstHop, label: impl Fn(u32) -> CornerLabel) -> Answer {
        let worst = match self.unseen.generation(graph.view) {
            Some(_) if first.cost < u64::MAX => check(graph, self.ends, first, (&label, |_| false), self.unseen),
            _ => LegCheck::Clear,
        };
        self.answer_if_clear(graph, (first, worst), label)
    }

    #[inline]
    fn answer_if_clear(
        &mut self,
        graph: &RouteGraph,
        (first, worst): (FirstHop, LegCheck),
        label: impl Fn(u32) -> CornerLabel,
    ) -> Answer {
        match worst {
            LegCheck::Clear => Some(follow(graph, self.ends, first, label, &mut self.visit)),
            LegCheck::Overlaid => None,
            LegCheck::Missing => Some(None),
        }
    }

    #[inline]
    fn by_field(&mut self, record: &GoalRecord, scratch: &mut RouterScratch) -> Answer {
        let (Cached::Field(field), graph) = (&record.cache, &RouteGraph { view: record.view, ..*self.graph }) else {
            return None;
        };
        let first = self
            .is_usable(record.view)
            .then(|| field.first_hop(graph, self.start, &mut scratch.rows, self.straight()))?;
        let worst =
            if first.cost < u64::MAX { field.check(graph, self.ends, first, self.unseen) } else { LegCheck::Clear };
        field.note_use();
        scratch.counts.by_kept_field += u64::from(worst == LegCheck::Clear && record.made_at != self.router.edits);
        self.answer_if_clear(graph, (first, worst), |corner| *field.label(corner))
    }

    fn by_cached_search(&mut self, record: &mut GoalRecord, scratch: &mut RouterScratch) -> Answer {
        let graph = &RouteGraph { view: record.view, ..*self.graph };
        let (Cached::Search(cache), Endpoint::Free(start), false) = (&mut record.cache, self.start, self.is_in_sight)
        else {
            return None;
        };
        let table = cache.needs_landmarks().then(|| self.router.landmark_table(self.graph, scratch)).flatten();
        let first = self.is_usable(graph.view).then(|| cache.first_hop(graph, table, start, &mut scratch.rows))??;
        let answer = self.answer(graph, first, |corner| cache.label(corner).copied().unwrap_or_default());
        scratch.counts.by_kept_search += u64::from(answer.flatten().is_some() && record.made_at != self.router.edits);
        answer
    }

    fn by_search(&mut self, mut record: Option<&mut GoalRecord>, scratch: &mut RouterScratch) -> Option<Totals> {
        let (Self { router, graph, start, goal, is_in_sight, .. }, at) = (&*self, self.ends[0].as_vec2());
        let (router, graph, ends) = (*router, *graph, [*start, *goal]);
        if !is_in_sight {
            router.bound_open_space(graph, scratch, start);
        }
        let last_start = record.as_mut().map(|record| std::mem::replace(&mut record.last_start, at));
        let is_moving_on = !is_in_sight && last_start.is_some_and(|last| last.distance(at) < STRIDE);
        let slack = if is_moving_on { SEARCH_SLACK } else { 0 };
        let table = router.landmark_table(graph, scratch);
        let Searched { first, slack, is_overlay_near } =
            self.search_in_strip(scratch, table, slack).unwrap_or_else(|| self.search(graph, scratch, table, slack));
        scratch.counts.by_search += 1;
        scratch.counts.by_kept_landmarks += u64::from(table.is_some_and(|table| table.version() > 0));
        if first.cost == u64::MAX && router.reachability.is_cut_off(graph, ends, usize::MAX, &mut scratch.closure) {
            return None;
        }
        let totals = self.answer(graph, first, |corner| scratch.tree.label(corner)).flatten();
        if totals.is_none() && first.cost < u64::MAX {
            // The query will run again, which is no sign of an agent that moves on.
            record.iter_mut().zip(last_start).for_each(|(record, last)| record.last_start = last);
            return None;
        }
        if let Some(record) = record {
            let closed_up_to = (slack > 0 && totals.is_some()).then(|| first.cost + slack);
            self.learn(scratch, record, (table, is_overlay_near), closed_up_to);
        }
        if router.note_detour(first.cost, self.ends) {
            router.landmarks.build_slice(&mut UndirectedGraph { graph, rows: &mut scratch.rows }, scratch.closed.len());
        }
        totals
    }

    /// `None` unless it has tried, and found the route.
    #[inline]
    fn search_in_strip(
        &self,
        scratch: &mut RouterScratch,
        table: Option<&LandmarkTable>,
        slack: u64,
    ) -> Option<Searched> {
        let is_plain = !self.is_in_sight
            && !self.graph.links.waypoints.any_priced()
            && self.router.shortcuts(self.graph).is_empty();
        let mut strips = Strip::each(self.ends).peekable();
        (is_plain && strips.peek().is_some() && self.router.strips.is_worth_trying()).then_some(())?;
        let found = strips.find_map(|strip| {
            let found = self.search(&RouteGraph { strip: Some(&strip), ..*self.graph }, scratch, table, slack);
            (found.first.cost.saturating_add(found.slack) <= strip.limit).then_some(found)
        });
        self.router.strips.note(found.is_some());
        found
    }

    /// Searches until nothing within `slack` of the best route is left, and lists the corners that it closes.
    fn search(
        &self,
        graph: &RouteGraph,
        scratch: &mut RouterScratch,
        table: Option<&LandmarkTable>,
        mut slack: u64,
    ) -> Searched {
        let RouterScratch { rows, tree, bounds, first_corners, first_indices, closed, closure, .. } = scratch;
        let (mut best, most) = (self.straight(), graph.strip.map_or(u64::MAX, |strip| strip.limit));
        let limit = |best: &FirstHop, slack: u64| best.cost.saturating_add(slack).min(most);
        first_indices.clear();
        closed.clear();
        graph.list_first_corners(&mut rows.sweeper, self.start, None, first_corners);
        if first_corners.is_empty() {
            return Searched { first: best, slack, is_overlay_near: true };
        }
        (0..).zip(&*first_corners).for_each(|(index, seen)| first_indices.insert(seen.corner, index));
        bounds.landmarks = table.map(|table| table.range(first_corners.iter().map(|seen| (seen.corner, seen.cost))));
        let heuristic = AltHeuristic { mesh: graph.mesh, table, start: bounds };
        let mut search = TautSearch::new(graph, tree, rows, self.goal, heuristic, limit(&best, slack));
        while let Some(corner) = search.close_next(limit(&best, slack)) {
            if let Some(&index) = first_indices.get(corner) {
                best.consider(graph, &first_corners[index as usize], &search.tree.label(corner), || true);
            }
            search.expand(corner, rows, limit(&best, slack));
            closed.push(corner);
            let ends = [self.start, self.goal];
            if closed.len() == LONG_SEARCH && self.router.reachability.is_cut_off(graph, ends, 128, closure) {
                break;
            } else if closed.len() == DEAR_SEARCH && best.cost == u64::MAX {
                slack = slack.max(WATCH_SLACK);
            }
        }
        Searched { first: best, slack, is_overlay_near: search.is_overlay_near }
    }

    /// Makes the cache that the last search has shown to be worth its cost. It closed all up to `closed_up_to`, if the
    /// same agent is likely to ask again.
    fn learn(
        &self,
        scratch: &mut RouterScratch,
        record: &mut GoalRecord,
        (table, is_overlay_near): (Option<&LandmarkTable>, bool),
        closed_up_to: Option<u64>,
    ) {
        let (graph, RouterScratch { tree, bounds, closed, first_corners, .. }) = (self.graph, &*scratch);
        // One or two long searches are no sign that others will follow.
        let enough = graph.mesh.corner_slots() / 4 + 8 * SWEEP_EFFORT;
        record.effort += (closed.len() + SWEEP_EFFORT + CORNER_EFFORT * first_corners.len()).min(enough * 2 / 5) as u32;
        record.searches += 1;
        if record.effort as usize >= enough {
            let lineage = Lineage::new(record.searches);
            self.build_field(record, scratch, lineage);
        } else if let (Some(closed_up_to), Cached::Nothing | Cached::Search(_)) = (closed_up_to, &record.cache) {
            let is_patched =
                |&corner: &u32| (0..2).any(|side| graph.tangents.row(corner, side).is_some_and(|row| row.is_patched()));
            // One that met none of the overlay outlives it.
            let is_bare = graph.view == OverlayView::BARE
                || !(is_overlay_near || graph.tangents.has_refused() || closed.iter().any(is_patched));
            (record.view, record.made_at) = (if is_bare { OverlayView::BARE } else { graph.view }, self.router.edits);
            let heuristic = AltHeuristic { mesh: graph.mesh, table, start: bounds };
            self.router.goals.fill(record, CachedSearch::bytes_for(closed), |reservation| {
                Cached::Search(CachedSearch::new(closed, tree, &heuristic, closed_up_to, reservation).into())
            });
        }
    }

    fn build_field(&self, record: &mut GoalRecord, scratch: &mut RouterScratch, lineage: Lineage) {
        let (Self { router, graph, goal, .. }, key) = (self, record.key);
        let askers = record.searches;
        (record.effort, record.searches, record.view, record.made_at) = (0, 0, graph.view, router.edits);
        router.has_built_field.store(true, Relaxed);
        router.goals.fill(record, DistanceField::bytes_for(graph.mesh), |reservation| {
            let chains = router.chains.get_or_init(|| Chains::new(graph.mesh));
            let field = DistanceField::new(graph, chains, scratch, (goal, lineage.viewpoints.clone()), reservation);
            field.uses.store(askers, Relaxed);
            router.moving_goals.track(self.ends[1].as_vec2(), key, field.uses.clone(), lineage);
            Cached::Field(field.into())
        });
    }
}
