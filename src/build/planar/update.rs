//! Catches a plane up with edits and demands: which obstacles are carved, which are loose, and which are overlaid.

use super::delaunay::CrossedWalls;
use super::outline::Difference;
use super::triangulation::Triangulation;
use super::{Demand, PlanarNavMesh};
use crate::base::geometry::flat;
use crate::build::section;
use crate::collision::{Blockers, ObstacleChange};
use crate::navmesh::MeshChanges;

/// More new obstacles than this at once are a part of the level, and are carved at once.
const MAX_SPAWNS: usize = 256;
/// One that is not convex and was in the way is carved at once for this many moves, which saves taking it out first.
const CARVED_LEASE: u32 = 32;
/// Meeting a demand costs about as much as testing this many queries against the loose obstacles.
const DEMAND_EFFORT: usize = 16;

/// What the planner can do with loose obstacles.
#[derive(Clone, Copy)]
pub struct MoverPolicy {
    /// Its queries may raise demands. Otherwise what is not convex is carved at once.
    pub can_demand: bool,
    /// It is likely to need again all that were lately in the way, and would redo much work for each.
    pub keeps_overlay: bool,
}

/// Slots to act on.
#[derive(Default)]
struct Work {
    uncarve: Vec<u32>,
    carve: Vec<u32>,
    overlay: Vec<u32>,
    changes: MeshChanges,
}

impl PlanarNavMesh {
    /// After an error it must be made anew, and then walls far from the changes may move too.
    pub fn update(
        &mut self,
        blockers: Blockers,
        (edits, demand): (&[ObstacleChange], &Demand),
        policy: MoverPolicy,
    ) -> Result<MeshChanges, CrossedWalls> {
        if self.free_space.inflation.extra_skin > 0 && !edits.is_empty() {
            return Err(CrossedWalls);
        }
        let mut work = Work::default();
        self.sort_edits(blockers, edits, policy, &mut work);
        if demand.is_raised() {
            self.sort_demand(blockers, demand, &mut work);
        }
        loop {
            self.carve(blockers, &mut work)?;
            work.overlay.retain(|&slot| self.loose.get(slot).is_some_and(|loose| loose.overlay.is_none()));
            let mut wanted = work.overlay.clone();
            wanted.sort_unstable();
            work.carve.extend(wanted.iter().filter(|&&slot| !self.can_overlay(blockers, slot, &wanted)));
            if work.carve.is_empty() {
                break;
            }
        }
        let Self { triangulation: Triangulation { mesh, grid, .. }, loose, free_space, .. } = self;
        for slot in work.overlay {
            if let Some(loose) = loose.get_mut(slot).filter(|loose| loose.overlay.is_none()) {
                let points = loose.shape(&free_space.inflation, blockers).map(|shape| &shape.points);
                let add =
                    |points| mesh.add_overlay(points, |mesh, at| grid.locate(mesh, at), &mut work.changes.overlay);
                loose.overlay = points.map(|points| &points[..]).map(add);
            }
        }
        Ok(work.changes)
    }

    fn sort_edits(&mut self, blockers: Blockers, edits: &[ObstacleChange], policy: MoverPolicy, work: &mut Work) {
        let inflation = self.free_space.inflation;
        let is_loading = edits.iter().filter(|edit| edit.before.is_none()).count() > MAX_SPAWNS;
        for &ObstacleChange { slot, before, .. } in edits {
            if let Some(loose) = self.loose.get_mut(slot) {
                let mesh = &mut self.triangulation.mesh;
                loose
                    .overlay
                    .take()
                    .into_iter()
                    .for_each(|index| mesh.remove_overlay(index, &mut work.changes.overlay));
            } else if before.is_some() && self.free_space.has(slot) {
                work.uncarve.push(slot);
            }
            let lease = self.carved_leases.remove(&slot).filter(|_| blockers.get(slot).is_some());
            self.carved_leases.extend(lease.filter(|&moves| moves > 1).map(|moves| (slot, moves - 1)));
            let is_leased = lease.is_some();
            let obstacle = blockers.get(slot).filter(|obstacle| section::may_meet(obstacle, inflation.slab));
            let place = obstacle.map(|obstacle| (inflation.flat_bounds(&obstacle.placement.bounds), obstacle));
            let Some((bounds, obstacle)) = place.filter(|(bounds, _)| self.window.overlaps(bounds)) else {
                self.loose.remove(slot);
                continue;
            };
            let is_convex = obstacle.is_convex();
            if is_loading && before.is_none() || !is_convex && (is_leased || !policy.can_demand) {
                work.carve.push(slot);
            } else if self.loose.set(slot, bounds, is_convex).has_lease() && policy.keeps_overlay {
                work.overlay.push(slot);
            }
        }
    }

    fn sort_demand(&mut self, blockers: Blockers, demand: &Demand, work: &mut Work) {
        if let Some(wanted) = demand.window.filter(|wanted| !self.window.contains(wanted)) {
            let Self { window, free_space, loose, .. } = self;
            *window = window.grown_to(wanted, &free_space.inflation, blockers);
            window.each_obstacle(&free_space.inflation, blockers, |slot| {
                work.carve.extend((!free_space.has(slot) && loose.get(slot).is_none()).then_some(slot));
            });
        }
        let is_concave = |slot: &&u32| self.loose.get(**slot).is_some_and(|loose| !loose.is_convex);
        self.carved_leases
            .extend(demand.overlay.iter().chain(&demand.carve).filter(is_concave).map(|&slot| (slot, CARVED_LEASE)));
        for &slot in &demand.overlay {
            self.loose.get_mut(slot).into_iter().for_each(|loose| loose.renew_lease());
            work.overlay.push(slot);
        }
        // Another thread may have had the same demand.
        work.carve.extend(demand.carve.iter().filter(|&&slot| self.loose.get(slot).is_some()));
        if demand.carve_all {
            work.carve.extend(self.loose.iter().map(|loose| loose.slot));
        }
        if demand.settle {
            self.loose.settle(&mut work.carve);
        } else {
            self.loose.note_queries(DEMAND_EFFORT);
        }
    }

    /// Empties the overlay, and lists what was in it to be put back.
    fn lift_overlay(&mut self, work: &mut Work) {
        if self.mesh().overlay.len() == 0 {
            return;
        }
        let overlaid: Vec<_> = self.loose.iter().filter_map(|loose| Some((loose.slot, loose.overlay?))).collect();
        for (slot, index) in overlaid {
            self.triangulation.mesh.remove_overlay(index, &mut work.changes.overlay);
            self.loose.get_mut(slot).into_iter().for_each(|loose| loose.overlay = None);
            work.overlay.push(slot);
        }
    }

    /// `joining` are the sorted slots that are to be overlaid with it.
    fn can_overlay(&self, blockers: Blockers, slot: u32, joining: &[u32]) -> bool {
        let (inflation, tree) = (&self.free_space.inflation, self.loose.tree());
        let Some((shape, tree)) = self.loose.get(slot).and_then(|loose| loose.shape(inflation, blockers)).zip(tree)
        else {
            return false;
        };
        let grazes_loose = |index| {
            let other = self.loose.at(index);
            other.slot != slot
                && (other.overlay.is_some() || joining.binary_search(&other.slot).is_ok())
                && other.shape(inflation, blockers).is_some_and(|other| shape.piece.grazes(&other.piece))
        };
        !self.free_space.tree().any_in(&shape.piece.bounds, |index| shape.piece.grazes(self.free_space.piece(index)))
            && !tree.any_in(&shape.piece.bounds, grazes_loose)
    }

    /// Empties the lists of what to carve and to uncarve.
    fn carve(&mut self, blockers: Blockers, work: &mut Work) -> Result<(), CrossedWalls> {
        if work.carve.len() + work.uncarve.len() == 0 {
            return Ok(());
        }
        self.lift_overlay(work);
        work.carve.sort_unstable();
        work.carve.dedup();
        work.carve.iter().for_each(|&slot| self.loose.remove(slot));
        let (uncarve, carve) = (std::mem::take(&mut work.uncarve), std::mem::take(&mut work.carve));
        let Difference { removed, added, regions } = self.free_space.update(blockers, &uncarve, &carve);
        let changes = &mut work.changes;
        if removed.len() + added.len() > 256 + self.triangulation.wall_count() / 2 {
            drop((removed, added, regions));
            self.triangulation = Triangulation::new(self.free_space.walls())?;
            *changes = MeshChanges { is_new_mesh: true, ..MeshChanges::default() };
        } else if removed.len() + added.len() > 0 {
            self.triangulation.edit(&removed, &added, |corner, at| {
                changes.corners.push(corner);
                // Cutting a long wall can turn the corner at its far end by a hair.
                let point = flat::bounds(at, at);
                if regions.len() > 64 || !regions.iter().any(|region| region.grown(1e-3).contains(&point)) {
                    changes.regions.push(point);
                }
            })?;
            changes.regions.extend(regions);
        }
        Ok(())
    }
}
