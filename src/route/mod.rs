//! The router: cheapest routes over a navmesh and its links, and the caches that make them fast.
//!
//! No cache changes an answer. Each is built once the work that it would have saved is about its own cost.

mod cached_search;
mod chains;
mod counts;
mod distance_field;
mod follow;
mod goal_cache;
mod graph;
mod heuristic;
mod moving_goals;
mod query;
mod reachability;
mod row;
mod shortcuts;
mod strip;
mod tangents;
mod taut_search;
#[cfg(test)]
mod tests;
mod viewpoints;
mod visible;
mod watched_cone;
mod waypoint_corners;

use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, OnceLock};

use chains::{Arrivals, Chains};
pub use counts::RouteCounts;
pub use follow::{Hop, UnseenObstacles};
use glam::{DVec2, DVec3};
use goal_cache::GoalCache;
pub use graph::{Endpoint, RouteGraph};
use heuristic::{StartBounds, UndirectedGraph};
use moving_goals::MovingGoals;
pub use reachability::Reach;
use reachability::{Closure, Reachability};
use row::RowScratch;
use shortcuts::{Shortcut, Shortcuts};
use strip::StripRecord;
use tangents::TangentGraph;
use taut_search::Leg;
use visible::VisibleCorner;
use waypoint_corners::WaypointCorners;

use crate::base::budget::MemoryBudget;
use crate::links::{Direction, LinkGraph};
use crate::navmesh::{Components, MeshChanges, MeshLocation, NavMesh};
use crate::search::cost::metres;
use crate::search::landmarks::Landmarks;
use crate::search::{SearchTree, Visited};

pub struct Router {
    waypoints: WaypointCorners,
    tangents: TangentGraph,
    shortcuts: OnceLock<Shortcuts>,
    chains: OnceLock<Chains>,
    landmarks: Landmarks,
    reachability: Reachability,
    goals: GoalCache,
    moving_goals: MovingGoals,
    has_built_field: AtomicBool,
    /// Rises when routes are far from straight, and falls when they are not. At 0, landmarks are not worth their upkeep.
    detours: AtomicU32,
    strips: StripRecord,
    /// Counts updates.
    edits: u32,
    budget: Arc<MemoryBudget>,
}

/// One thread's working memory.
#[derive(Default)]
pub struct RouterScratch {
    rows: RowScratch,
    tree: SearchTree<Leg>,
    bounds: StartBounds,
    shortcut_costs: Vec<[u64; 2]>,
    first_corners: Vec<VisibleCorner>,
    /// By corner, its index in `first_corners`.
    first_indices: Visited<u32>,
    closed: Vec<u32>,
    closure: Closure,
    other_closure: Closure,
    arrivals: Vec<Option<Arrivals>>,
    pub counts: RouteCounts,
}

/// What has happened to the waypoints and links since the router last heard.
#[derive(Clone, Copy, Default)]
pub struct LinkEdits<'a> {
    /// The slots of the waypoints that changed, or gained or lost a link.
    pub waypoints: &'a [u32],
    pub any_link_switched: bool,
}

impl Router {
    /// Its first [`update`](Self::update) must be for a new mesh.
    pub fn new(budget: &Arc<MemoryBudget>) -> Self {
        Self {
            waypoints: WaypointCorners::default(),
            tangents: TangentGraph::new(0, budget),
            shortcuts: OnceLock::new(),
            chains: OnceLock::new(),
            landmarks: Landmarks::new(budget),
            reachability: Reachability::default(),
            goals: GoalCache::new(budget),
            moving_goals: MovingGoals::default(),
            has_built_field: AtomicBool::new(false),
            detours: AtomicU32::new(query::DETOUR_CREDIT),
            strips: StripRecord::default(),
            edits: 0,
            budget: budget.clone(),
        }
    }

    /// Whether goals have been dear enough for fields since this was last asked.
    pub fn take_has_built_field(&mut self) -> bool {
        std::mem::take(self.has_built_field.get_mut())
    }

    /// `locate` finds the face under a waypoint.
    pub fn update(
        &mut self,
        (mesh, locate): (&mut NavMesh, impl Fn(&NavMesh, DVec3) -> MeshLocation),
        links: LinkGraph,
        mut changes: MeshChanges,
        edits: LinkEdits,
    ) {
        self.edits = self.edits.wrapping_add(1);
        let were_linked = !self.waypoints.is_empty();
        let was_corner = edits.waypoints.iter().any(|&slot| self.waypoints.corner(slot).is_some());
        self.waypoints.update((mesh, locate), links, edits.waypoints.iter().copied(), &mut changes);
        let has_new_ways = changes.is_new_mesh || !changes.regions.is_empty() || was_corner;
        let has_new_landmarks =
            (has_new_ways || !changes.overlay.is_empty()) && self.update_graph(mesh, links, &changes, edits);
        if has_new_ways {
            self.reachability.clear();
            self.chains.take();
            self.moving_goals.forget_viewpoints();
        }
        if has_new_ways || has_new_landmarks || were_linked && edits.any_link_switched {
            self.goals.clear();
        } else if changes.overlay.any_removed {
            self.goals.forget_overlay();
        }
        if !edits.waypoints.is_empty() || edits.any_link_switched {
            self.shortcuts.take();
        }
    }

    /// Brings the tangents and the landmarks up to date. Returns whether the landmarks start afresh.
    fn update_graph(&mut self, mesh: &NavMesh, links: LinkGraph, changes: &MeshChanges, edits: LinkEdits) -> bool {
        let Self { tangents, landmarks, waypoints, budget, .. } = self;
        let is_mostly_new = changes.is_new_mesh || changes.corners.len() > 256 + mesh.corner_slots() / 2;
        // With prices, any line of sight may be taken, and no row tells which of those are new.
        let is_lost = is_mostly_new
            || tangents.has_refused()
            || links.waypoints.any_priced()
            || !changes.regions.is_empty() && landmarks.is_worn(mesh.corner_slots())
            || !landmarks.begin_edit(mesh.corner_slots());
        if is_lost {
            *landmarks = Landmarks::new(budget);
        }
        if is_mostly_new {
            *tangents = TangentGraph::new(mesh.corner_slots(), budget);
        } else {
            changes.corners.iter().chain(&changes.overlay.corners).for_each(|&corner| landmarks.replace_node(corner));
            tangents.update(mesh, changes, |corner| landmarks.recheck(corner));
            edits
                .waypoints
                .iter()
                .filter_map(|&slot| waypoints.corner(slot))
                .for_each(|corner| landmarks.recheck(corner));
        }
        is_lost
    }

    #[inline]
    pub fn graph<'a>(&'a self, mesh: &'a NavMesh, links: LinkGraph<'a>) -> RouteGraph<'a> {
        RouteGraph {
            mesh,
            links,
            tangents: &self.tangents,
            waypoints: &self.waypoints,
            view: mesh.overlay.view(),
            strip: None,
        }
    }

    /// Builds now what queries would otherwise build bit by bit.
    pub fn prepare(&mut self, mesh: &NavMesh, links: LinkGraph, scratch: &mut RouterScratch) {
        // Sized now, so that the first route does not pay for that.
        scratch.tree.begin(mesh.corner_slots());
        scratch.first_indices.reserve(mesh.corner_slots());
        self.goals.prepare();
        let graph = &self.graph(mesh, links);
        let has_all_rows = mesh.corners().all(|(index, corner)| {
            corner.sides().for_each(|side| _ = graph.row(index, side, &mut scratch.rows));
            !self.tangents.has_refused()
        });
        // Without rows, or with prices, each landmark takes a sweep from every corner. Searches must earn that.
        if has_all_rows && !links.waypoints.any_priced() {
            self.landmarks.finish(&mut UndirectedGraph { graph, rows: &mut scratch.rows });
        }
        self.tangents.prepare_for_edits(mesh);
    }

    /// No route to the point costs less.
    pub fn lower_bound(&self, graph: &RouteGraph, scratch: &mut RouterScratch, start: &Endpoint, to: DVec2) -> f64 {
        self.bound_open_space(graph, scratch, start);
        metres(scratch.bounds.open_space.at_least(0, to))
    }

    /// The components that a route from `start` can end in, and the waypoints' corners that it can end at.
    pub fn reachable<'a>(
        &'a self,
        graph: &RouteGraph,
        scratch: &'a mut RouterScratch,
        start: &Endpoint,
    ) -> (&'a Components, &'a Closure) {
        self.reachability.close_over(graph, start, Direction::Forward, usize::MAX, &mut scratch.closure);
        (&self.reachability.components, &scratch.closure)
    }

    /// For the start that [`reachable`](Self::reachable) was last asked about. `locate` finds a free place in the face.
    pub fn reach(
        &self,
        graph: &RouteGraph,
        scratch: &mut RouterScratch,
        face: usize,
        locate: impl FnOnce() -> MeshLocation,
    ) -> Reach {
        let RouterScratch { closure, other_closure, .. } = scratch;
        if self.reachability.holds(graph, closure, face) {
            return Reach::Yes;
        }
        let is_shut = !closure.has_frontier
            || self.reachability.is_any_enclosed(
                graph,
                &[(&Endpoint::Free(locate()), Direction::Backward)],
                other_closure,
            );
        if is_shut { Reach::No } else { Reach::Unknown }
    }

    /// Whether the mesh and the links join two ends. Once their components are known, it takes no search.
    pub fn connects(&self, graph: &RouteGraph, scratch: &mut RouterScratch, ends: [&Endpoint; 2]) -> bool {
        !self.reachability.is_cut_off(graph, ends, usize::MAX, &mut scratch.closure)
    }

    /// For ends with no route: whether that is so whatever lies past the mesh's frontier.
    pub fn is_enclosed(&self, graph: &RouteGraph, scratch: &mut RouterScratch, [start, goal]: [&Endpoint; 2]) -> bool {
        let ends = [(goal, Direction::Backward), (start, Direction::Forward)];
        self.reachability.is_any_enclosed(graph, &ends, &mut scratch.other_closure)
    }

    /// The links and the priced lines of sight that cost less than their length.
    #[inline]
    pub fn shortcuts(&self, graph: &RouteGraph) -> &[Shortcut] {
        &self.shortcuts.get_or_init(|| Shortcuts::new(graph)).list
    }

    /// Of the `edited` waypoints and any others, those that the next update will locate.
    pub fn waypoints_to_locate(&self, links: LinkGraph, edited: &[u32], is_new_mesh: bool) -> Vec<u32> {
        let slots = self.waypoints.with_all_if_new(links, edited.iter().copied(), is_new_mesh);
        slots.filter(|&slot| WaypointCorners::is_wanted(links, slot)).collect()
    }

    pub fn has_waypoints(&self) -> bool {
        !self.waypoints.is_empty()
    }

    pub fn is_waypoint_at(&self, mesh: &NavMesh, slot: u32, location: &MeshLocation) -> bool {
        self.waypoints.corner(slot).is_some_and(|corner| mesh.is_waypoint_at(corner, location))
    }
}
