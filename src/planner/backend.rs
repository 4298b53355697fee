//! What each kind of motion keeps about the obstacles between queries.

use glam::DVec3;

use super::open_air::OpenAir;
use super::planar::PlanarSurface;
use super::side::{SideCache, SideSurface};
use super::unobstructed::Unobstructed;
use super::walk::{self, WalkSurface};
use super::{Scene, Surface};
use crate::api::profile::Motion;
use crate::base::Plane;
use crate::base::geometry::Bounds;
use crate::build::planar::{Demand, MoverPolicy, PlanarNavMesh, Slab, Window};
use crate::build::tiled::config::WalkConfig;
use crate::build::tiled::mesh::TiledNavMesh;
use crate::collision::ObstacleChange;
use crate::flight::FlightCache;
use crate::navmesh::{MeshChanges, NavMesh};
use crate::route::Router;

pub enum Backend {
    Unobstructed(Unobstructed),
    OpenAir,
    Flight(FlightCache),
    Side(Box<SideCache>),
    /// With corners, these two have a router.
    Plane(Box<PlanarNavMesh>, Option<Box<Router>>),
    Ground(Box<TiledNavMesh>, Option<Box<Router>>),
}

/// One thread's working memory for any surface.
#[derive(Default)]
pub struct SurfaceScratch {
    pub points: Vec<DVec3>,
    pub walk: walk::Scratch,
    pub demand: Demand,
}

impl SurfaceScratch {
    /// Whether the last query found something missing.
    #[inline]
    pub fn has_demand(&self) -> bool {
        self.demand.is_raised() || self.walk.demand.is_raised()
    }
}

impl Backend {
    /// With `is_lazy`, a router's plane reads no obstacle until a query demands it.
    pub fn new(Scene { profile, blockers, budget, .. }: Scene, is_lazy: bool) -> Self {
        let level = f64::from(profile.level);
        let unobstructed = |plane: Option<Plane>| {
            Self::Unobstructed(Unobstructed { plane: plane.zip(Some(level)), is_unknown: profile.sight })
        };
        let router = || profile.corners.then(|| Router::new(budget).into());
        let planar = |plane| {
            let slab = Slab { plane, low: level, high: level + f64::from(profile.height) };
            let window = if is_lazy && profile.corners { Window::NOTHING } else { Window::EVERYTHING };
            let navmesh =
                profile.sight.then(|| PlanarNavMesh::new(slab, profile.radius.into(), blockers, window)).flatten();
            navmesh.map_or_else(|| unobstructed(Some(plane)), |navmesh| Self::Plane(navmesh.into(), router()))
        };
        match profile.motion {
            Motion::Xz => planar(Plane::Xz),
            Motion::Xy => planar(Plane::Xy),
            Motion::Side if !profile.sight => unobstructed(Some(Plane::Xy)),
            Motion::Side => Self::Side(SideCache::new(profile, budget).into()),
            _ if !profile.sight => unobstructed(None),
            Motion::Walk => Self::Ground(TiledNavMesh::new(WalkConfig::new(profile), budget).into(), router()),
            Motion::Fly if profile.corners => Self::Flight(FlightCache::new(profile, budget)),
            Motion::Fly => Self::OpenAir,
        }
    }

    /// Catches up with edits, and meets a demand. It may add to the changes. `None` means that it must be made anew.
    pub fn update(
        &mut self,
        scene: Scene,
        (changes, demand): (&mut Vec<ObstacleChange>, &Demand),
        scratch: &mut SurfaceScratch,
    ) -> Option<MeshChanges> {
        match self {
            Self::Plane(navmesh, router) => {
                let policy = MoverPolicy {
                    can_demand: router.is_some(),
                    keeps_overlay: !changes.is_empty()
                        && router.as_mut().is_some_and(|router| router.take_has_built_field()),
                };
                return navmesh.update(scene.blockers, (changes, demand), policy).ok();
            }
            Self::Ground(ground, _) => {
                return Some(ground.update(
                    (scene.blockers, scene.workers, scene.tiles),
                    changes,
                    &mut scratch.walk.demand,
                ));
            }
            _ if changes.is_empty() => {}
            Self::Unobstructed(_) => return None,
            Self::OpenAir => {}
            Self::Flight(cache) => cache.update(changes),
            Self::Side(cache) => cache.update(changes),
        }
        Some(MeshChanges::default())
    }

    /// Demands all that queries would otherwise demand bit by bit.
    pub fn demand_everything(&self, scene: Scene, scratch: &mut SurfaceScratch) {
        match self {
            Self::Plane(..) => scratch.demand = Demand::everything(),
            // With room to spare, so that the next queries do not tip it over the budget.
            Self::Ground(..) => scratch.walk.demand.raise_everything(scene.budget.limit() / 2),
            _ => {}
        }
    }

    pub fn router(&mut self) -> Option<(&mut Router, &NavMesh)> {
        match self {
            Self::Plane(navmesh, Some(router)) => Some((router, navmesh.mesh())),
            Self::Ground(ground, Some(router)) => Some((router, &ground.mesh)),
            _ => None,
        }
    }

    /// Whether obstacles carry the agent, and do not only block it.
    pub fn has_ground(&self) -> bool {
        matches!(self, Self::Ground(..) | Self::Side(_))
    }

    /// Where an obstacle with these bounds can alter a line of sight, or the place of a projected point.
    pub fn influence(&self, scene: Scene, bounds: Bounds) -> Bounds {
        match self {
            Self::Plane(navmesh, _) => navmesh.influence(bounds),
            Self::Ground(ground, _) => ground.influence(bounds),
            Self::Side(cache) => cache.influence(bounds),
            _ => bounds.grown(scene.profile.radius.into()),
        }
    }

    #[inline]
    pub fn with_surface<T>(
        &self,
        scene: Scene,
        scratch: &mut SurfaceScratch,
        job: impl FnOnce(&mut dyn Surface) -> T,
    ) -> T {
        let blockers = scene.blockers;
        match self {
            Self::Unobstructed(surface) => job(&mut { *surface }),
            Self::OpenAir | Self::Flight(_) => job(&mut OpenAir::new(blockers, scene.profile.radius.into())),
            Self::Side(cache) => job(&mut SideSurface::new(cache, &scene, &mut scratch.points)),
            Self::Plane(navmesh, _) => job(&mut PlanarSurface::new(navmesh, blockers, &mut scratch.demand)),
            Self::Ground(ground, _) => job(&mut WalkSurface::new(ground, blockers, &mut scratch.walk)),
        }
    }
}
