//! Everything that one profile derives from the world, and how it catches up with edits.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::backend::{Backend, SurfaceScratch};
use super::backlog::Backlog;
use super::flight::{self, FlightPlanner};
use super::graph_planner::{self, GraphPlanner};
use super::mesh_planner::MeshPlanner;
use super::planar::PlanarSurface;
use super::priced::Priced;
use super::projection::Projection;
use super::side::{self, SidePlanner, SideSurface};
use super::walk::{WalkPlanner, WalkSurface};
use super::weighted::{self, WeightedPlanner};
use super::{Planner, ProfileQuery, Scene};
use crate::build::planar::Demand;
use crate::collision::ObstacleChange;
use crate::links::{LinkGraph, ProjectedWaypoint, ProjectedWaypoints};
use crate::navmesh::MeshChanges;
use crate::route::{LinkEdits, RouteCounts, Router, RouterScratch};
use crate::waypoints::GraphCache;

pub struct ProfileIndex {
    backend: Backend,
    projection: Projection,
    waypoints: ProjectedWaypoints,
    /// Made on first use, since a profile that turns anywhere has none.
    graph: OnceLock<GraphCache>,
    backlog: Backlog,
}

/// The edits since the index was last current.
#[derive(Default)]
pub struct Edits {
    pub obstacles: Vec<ObstacleChange>,
    /// The slots of the waypoints that changed, or gained or lost a link.
    pub waypoints: Vec<u32>,
    pub any_link_switched: bool,
    pub any_area: bool,
    pub demand: Demand,
}

impl Edits {
    pub fn clear(&mut self) {
        self.obstacles.clear();
        self.waypoints.clear();
        (self.any_link_switched, self.any_area) = (false, false);
        self.demand.clear();
    }
}

/// What a query may use.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Search,
    /// The surface and the links, but no router.
    Look,
}

/// One thread's working memory. Once it has grown, a query allocates nothing.
#[derive(Default)]
pub struct PlannerScratch {
    purpose: Purpose,
    surface: SurfaceScratch,
    graph: graph_planner::Scratch,
    router: RouterScratch,
    flight: flight::Scratch,
    side: side::Scratch,
    weighted: weighted::Scratch,
    slots: Vec<u32>,
    replaced: Vec<(u32, ProjectedWaypoint)>,
}

impl PlannerScratch {
    pub fn route_counts(&self) -> RouteCounts {
        self.router.counts
    }

    /// What the last query found missing.
    #[inline]
    pub fn demand(&mut self) -> &mut Demand {
        &mut self.surface.demand
    }

    /// Forgets what the last query demanded, and what that cost.
    #[inline]
    pub fn begin_query(&mut self, purpose: Purpose) {
        self.purpose = purpose;
        self.surface.walk.demand.clear();
    }
}

impl ProfileIndex {
    /// With `is_lazy`, it may leave obstacles unread until a query demands them.
    pub fn new(scene: Scene, is_lazy: bool, scratch: &mut PlannerScratch) -> Self {
        let (backend, mut projection, mut waypoints) =
            (Backend::new(scene, is_lazy), Projection::default(), ProjectedWaypoints::default());
        scratch.demand().clear();
        scene.budget.fit_level(scene.blockers.space.face_count());
        waypoints.grow(scene.network.waypoints.slot_count());
        backend.with_surface(scene, &mut scratch.surface, |surface| {
            for slot in 0..scene.network.waypoints.slot_count() as u32 {
                waypoints.set(slot, projection.project(scene, surface, backend.has_ground(), slot));
            }
        });
        let mut index = Self { backend, projection, waypoints, graph: OnceLock::new(), backlog: Backlog::default() };
        index.adopt_mesh(scene, MeshChanges { is_new_mesh: true, ..MeshChanges::default() }, scratch);
        index
    }

    /// Puts the waypoints in a new mesh, and meets what they demand.
    fn adopt_mesh(&mut self, scene: Scene, changes: MeshChanges, scratch: &mut PlannerScratch) {
        scratch.slots.clear();
        self.update_router(scene, changes, &mut Edits::default(), scratch);
        if scratch.surface.has_demand() {
            let waypoints = (0..scene.network.waypoints.slot_count() as u32).collect();
            let demand = std::mem::take(scratch.demand());
            self.update(scene, &mut Edits { waypoints, demand, ..Edits::default() }, scratch);
        }
    }

    /// What its tiles take, and when one was last used.
    pub fn footprint(&self) -> Option<(usize, u32)> {
        if let Backend::Ground(ground, _) = &self.backend { Some(ground.footprint()) } else { None }
    }

    /// Keeps this many bytes of its tiles, and those that its links end in.
    pub fn shed(&mut self, scene: Scene, bytes: usize, scratch: &mut PlannerScratch) {
        if let Backend::Ground(ground, router) = &mut self.backend {
            router.iter_mut().for_each(|router| **router = Router::new(scene.budget));
            let changes = ground.shed(bytes, scene.budget);
            self.adopt_mesh(scene, changes, scratch);
        }
    }

    /// Leaves `edits` empty.
    pub fn update(&mut self, scene: Scene, edits: &mut Edits, scratch: &mut PlannerScratch) {
        scene.budget.fit_level(scene.blockers.space.face_count());
        loop {
            self.apply(scene, edits, scratch);
            edits.clear();
            if !scratch.surface.has_demand() {
                return;
            }
            // Some waypoint's place depends on an obstacle that the mesh lacked.
            std::mem::swap(&mut edits.demand, scratch.demand());
            edits.waypoints.clone_from(&scratch.slots);
        }
    }

    /// Meets the last query's demand.
    pub fn meet_demand(&mut self, scene: Scene, scratch: &mut PlannerScratch) {
        self.update(scene, &mut Edits { demand: std::mem::take(scratch.demand()), ..Edits::default() }, scratch);
    }

    fn apply(&mut self, scene: Scene, edits: &mut Edits, scratch: &mut PlannerScratch) {
        let Some(changes) = self.backend.update(scene, (&mut edits.obstacles, &edits.demand), &mut scratch.surface)
        else {
            return *self = Self::new(scene, false, scratch);
        };
        if let Backend::Ground(ground, _) = &mut self.backend {
            edits.waypoints.extend(ground.mesh.take_displaced_waypoints());
        }
        self.reproject(scene, edits, scratch);
        let links = links(scene, &self.waypoints);
        // What is closed blocks sight.
        if edits.any_area && scene.profile.closed_tags != 0 {
            self.graph.take();
        }
        if let Some(graph) = self.graph.get_mut().filter(|_| !edits.demand.is_raised()) {
            let influence = |bounds: Option<_>| Some(self.backend.influence(scene, bounds?));
            let influences = edits.obstacles.iter().map(|change| [change.before, change.after].map(influence));
            graph.update(links, scene.budget, (influences, self.backend.has_ground()), &scratch.replaced);
        }
        self.update_router(scene, changes, edits, scratch);
    }

    fn update_router(&mut self, scene: Scene, changes: MeshChanges, edits: &mut Edits, scratch: &mut PlannerScratch) {
        let (links, Edits { waypoints, any_link_switched, .. }) = (links(scene, &self.waypoints), edits);
        match &mut self.backend {
            Backend::Plane(navmesh, Some(router)) => {
                let edits = LinkEdits { waypoints, any_link_switched: *any_link_switched };
                router.update(navmesh.mesh_mut(), links, changes, edits);
            }
            // A waypoint that stays where it was may still have another place in the mesh.
            Backend::Ground(ground, Some(router)) => {
                let (slots, key) = (&mut scratch.slots, |at: glam::DVec3| at.as_vec3().to_array().map(f32::to_bits));
                let mut surface = WalkSurface::new(ground, scene.blockers, &mut scratch.surface.walk);
                let mut locations = FxHashMap::default();
                for slot in router.waypoints_to_locate(links, slots, changes.is_new_mesh) {
                    let location = surface.location(links.position(slot));
                    waypoints.extend((!router.is_waypoint_at(&ground.mesh, slot, &location)).then_some(slot));
                    locations.insert(key(links.position(slot)), location);
                }
                slots.extend(&*waypoints);
                let may_wait = scratch.purpose == Purpose::Look && locations.is_empty() && !router.has_waypoints();
                let changes = self.backlog.add(changes, may_wait);
                let edits = LinkEdits { waypoints, any_link_switched: *any_link_switched };
                router.update((&mut ground.mesh, |_: &_, at| locations[&key(at)]), links, changes, edits);
            }
            _ => {}
        }
    }

    /// Adds to the edited waypoints those that obstacles have moved, and lists what each was before.
    fn reproject(&mut self, scene: Scene, edits: &mut Edits, scratch: &mut PlannerScratch) {
        let (Self { backend, projection, waypoints, .. }, PlannerScratch { surface, slots, replaced, .. }) =
            (self, scratch);
        slots.clone_from(&edits.waypoints);
        for bounds in edits.obstacles.iter().flat_map(|change| [change.before, change.after]).flatten() {
            projection.affected(&backend.influence(scene, bounds), slots);
        }
        for list in [&mut *slots, &mut edits.waypoints] {
            list.sort_unstable();
            list.dedup();
        }
        replaced.clear();
        waypoints.grow(scene.network.waypoints.slot_count());
        backend.with_surface(scene, surface, |surface| {
            for &slot in slots.iter() {
                let before = waypoints.set(slot, projection.project(scene, surface, backend.has_ground(), slot));
                if before != waypoints[slot] || edits.waypoints.binary_search(&slot).is_ok() {
                    replaced.push((slot, before));
                }
            }
        });
        edits.waypoints.clear();
        edits.waypoints.extend(replaced.iter().map(|&(slot, _)| slot));
    }

    /// Builds now what queries would otherwise build bit by bit.
    pub fn prepare(&mut self, scene: Scene, scratch: &mut PlannerScratch) {
        self.backend.demand_everything(scene, &mut scratch.surface);
        if scratch.surface.has_demand() || !self.backlog.is_empty() {
            self.meet_demand(scene, scratch);
        }
        let links = links(scene, &self.waypoints);
        if let Some((router, mesh)) = self.backend.router() {
            router.prepare(mesh, links, &mut scratch.router);
        } else if !scene.profile.turns_anywhere() {
            self.with_graph(&scene, (&mut scratch.surface, &mut scratch.graph), |planner| planner.prepare());
        }
    }

    /// `None` if it has raised a demand instead, or must first catch up.
    #[inline]
    pub fn query<T>(
        &self,
        scene: Scene,
        scratch: &mut PlannerScratch,
        job: impl FnOnce(&mut ProfileQuery) -> T,
    ) -> Option<T> {
        if let Backend::Plane(navmesh, _) = &self.backend
            && navmesh.note_query()
        {
            scratch.demand().settle = true;
            return None;
        } else if scratch.purpose == Purpose::Search && !self.backlog.is_empty() {
            return None;
        }
        Some(self.run(scene, scratch, job)).filter(|_| !scratch.surface.has_demand())
    }

    #[inline]
    fn run<T>(&self, scene: Scene, scratch: &mut PlannerScratch, job: impl FnOnce(&mut ProfileQuery) -> T) -> T {
        let (links, waypoints, weighted, scene) =
            (links(scene, &self.waypoints), &mut scratch.slots, &mut scratch.weighted, &scene);
        let query = |planner: &mut dyn Planner| {
            job(&mut ProfileQuery { links, scene, planner, waypoints, has_hit_limit: false })
        };
        match &self.backend {
            Backend::Plane(navmesh, Some(router)) => {
                let surface = PlanarSurface::new(navmesh, scene.blockers, &mut scratch.surface.demand);
                let (graph, scratch) = (router.graph(navmesh.mesh(), links), &mut scratch.router);
                let terrain = MeshPlanner { surface, router, graph, scratch, trusts_components: false };
                query(&mut WeightedPlanner::new(terrain, scene, weighted))
            }
            Backend::Ground(ground, Some(router)) => {
                let surface = WalkSurface::new(ground, scene.blockers, &mut scratch.surface.walk);
                let (graph, scratch) = (router.graph(&ground.mesh, links), &mut scratch.router);
                query(&mut WeightedPlanner::new(WalkPlanner { surface, router, graph, scratch }, scene, weighted))
            }
            Backend::Flight(cache) => query(&mut FlightPlanner::new(cache, links, scene, &mut scratch.flight)),
            Backend::Side(cache) if scene.profile.corners => {
                let surface = SideSurface::new(cache, scene, &mut scratch.surface.points);
                query(&mut SidePlanner::new(surface, links, scene, &mut scratch.side))
            }
            _ => self.with_graph(scene, (&mut scratch.surface, &mut scratch.graph), |planner| query(planner)),
        }
    }

    #[inline]
    fn with_graph<T>(
        &self,
        scene: &Scene,
        (surface, scratch): (&mut SurfaceScratch, &mut graph_planner::Scratch),
        job: impl FnOnce(&mut GraphPlanner) -> T,
    ) -> T {
        let links = links(*scene, &self.waypoints);
        let cache = self.graph.get_or_init(|| GraphCache::new(links, scene.budget));
        self.backend.with_surface(*scene, surface, |surface| {
            job(&mut GraphPlanner { surface: Priced::new(surface, scene).surface(), links, cache, scratch })
        })
    }
}

#[inline]
fn links<'a>(scene: Scene<'a>, waypoints: &'a ProjectedWaypoints) -> LinkGraph<'a> {
    LinkGraph { profile: scene.profile, network: scene.network, waypoints }
}
