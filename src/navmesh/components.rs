//! Connected components of the free triangles. Each is flood-filled when first needed.

use glam::DVec2;
use parking_lot::RwLock;

use super::{Edge, NavMesh, Wall};
use crate::base::NONE;
use crate::base::geometry::{Bounds, flat};

/// Walls that a flood fill meets in a row lie near each other, so one box round each run of them prunes well.
const RUN: usize = 32;

#[derive(Default)]
pub struct Components(RwLock<Labels>);

#[derive(Default)]
struct Labels {
    by_face: Vec<u32>,
    components: Vec<Component>,
}

#[derive(Default)]
struct Component {
    walls: Vec<Wall>,
    runs: Vec<Bounds>,
    /// As corners.
    waypoints: Vec<u32>,
    has_frontier: bool,
    is_provisional: bool,
}

impl Components {
    pub fn clear(&mut self) {
        let labels = self.0.get_mut();
        labels.by_face.clear();
        labels.components.clear();
    }

    /// The component of a free face. `None` if it is not yet known and has more than `max_faces`.
    pub fn label(&self, mesh: &NavMesh, face: usize, max_faces: usize) -> Option<u32> {
        let known = |labels: &Labels| labels.by_face.get(face).copied().filter(|&label| label != NONE);
        let label = known(&self.0.read());
        if label.is_some() || max_faces == 0 {
            return label;
        }
        let mut labels = self.0.write();
        known(&labels).or_else(|| labels.flood_fill(mesh, face, max_faces))
    }

    /// Whether it may go on past the mesh, and whether it has a provisional face.
    pub fn doubts(&self, mesh: &NavMesh, component: u32) -> [bool; 2] {
        let Component { has_frontier, is_provisional, .. } = self.0.read().components[component as usize];
        [has_frontier || is_provisional && mesh.may_hide_ways, is_provisional]
    }

    pub fn each_waypoint(&self, component: u32, visit: impl FnMut(u32)) {
        self.0.read().components[component as usize].waypoints.iter().copied().for_each(visit);
    }

    /// Visits each wall of a component whose squared distance from a point may be within the limit. `visit` returns the
    /// new limit.
    pub fn each_wall_near(&self, component: u32, point: DVec2, mut limit: f64, mut visit: impl FnMut(&Wall) -> f64) {
        let labels = self.0.read();
        let Component { walls, runs, .. } = &labels.components[component as usize];
        let distance = |run: usize| runs[run].distance_squared(point.extend(0.0));
        let nearest = (0..runs.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        for run in nearest.into_iter().chain(0..runs.len()) {
            if distance(run) <= limit {
                walls.iter().skip(run * RUN).take(RUN).for_each(|wall| limit = visit(wall));
            }
        }
    }
}

impl Labels {
    fn flood_fill(&mut self, mesh: &NavMesh, first: usize, max_faces: usize) -> Option<u32> {
        let (label, mut component) = (self.components.len() as u32, Component::default());
        self.by_face.resize(mesh.faces.len(), NONE);
        self.by_face[first] = label;
        let (mut faces, mut pending) = (vec![first], vec![first]);
        while let Some(face) = pending.pop() {
            for edge in (0..3).map(|index| Edge::new(face, index)) {
                let beyond = mesh.twin(edge);
                if beyond.is_wall() {
                    let [from, to] = mesh.ends(edge);
                    component.walls.push(Wall { from, to });
                    component.has_frontier |= beyond == Edge::FRONTIER;
                } else if std::mem::replace(&mut self.by_face[beyond.face()], label) != label {
                    faces.push(beyond.face());
                    pending.push(beyond.face());
                }
            }
            component.is_provisional |= mesh.faces[face].is_provisional;
            if mesh.faces[face].has_waypoints {
                component.waypoints.extend(mesh.free_waypoints_in(face).map(|(corner, _)| corner));
            }
            if faces.len() > max_faces {
                faces.iter().for_each(|&face| self.by_face[face] = NONE);
                return None;
            }
        }
        let bounds = |run: &[Wall]| {
            run.iter().fold(Bounds::EMPTY, |bounds, wall| bounds.union(flat::bounds(wall.from, wall.to)))
        };
        component.runs = component.walls.chunks(RUN).map(bounds).collect();
        self.components.push(component);
        Some(label)
    }
}
