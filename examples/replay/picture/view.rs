//! Where the picture is seen from.

use glam::{DVec2, DVec3, Vec3};
use navi::{Motion, ObstacleId, Plane, Point};

use super::Trace;
use crate::obstacle::Form;
use crate::scene::{Kind, Scene};

pub struct View {
    plane: Plane,
    /// With a planar profile, the picture shows only what blocks it.
    pub slab: Option<Slab>,
}

pub struct Slab {
    pub heights: [f64; 2],
    pub layers: u32,
    pub ignored: Vec<ObstacleId>,
}

impl View {
    /// Follows the profile of the last route or, with no route, the last profile.
    pub fn choose(scene: &Scene, traces: &[Trace]) -> Self {
        let last_used = traces.iter().rev().find_map(Trace::profile);
        let profile = scene.profiles.iter().rev().find(|(id, _)| last_used.is_none_or(|used| used == Some(*id)));
        let (plane, profile) = match profile.map(|(_, profile)| (profile.motion, profile)) {
            Some((Motion::Xz, profile)) => (Plane::Xz, profile),
            Some((Motion::Xy | Motion::Side, profile)) => (Plane::Xy, profile),
            _ => return Self { plane: if is_upright(scene) { Plane::Xy } else { Plane::Xz }, slab: None },
        };
        let depth = if profile.motion == Motion::Side { 0.0 } else { profile.height };
        let heights = [profile.level, profile.level + depth].map(f64::from);
        Self { plane, slab: Some(Slab { heights, layers: profile.layers, ignored: profile.ignored.clone() }) }
    }

    /// Rightward, upward on the page, and along the plane's normal, which is called height here.
    pub fn turn(&self, point: DVec3) -> DVec3 {
        if self.plane == Plane::Xy { point } else { DVec3::new(point.x, point.z, point.y) }
    }

    pub fn flatten(&self, point: Point) -> DVec2 {
        self.turn(Vec3::from(point).as_dvec3()).truncate()
    }

    pub fn caption(&self) -> &'static str {
        if self.plane == Plane::Xy { "from the front, Y up" } else { "from above, Z up" }
    }
}

/// Whether the scene is a 2D game's: its outlines are all in XY, or it is a map of waypoints that differ in Y and not Z.
fn is_upright(scene: &Scene) -> bool {
    let (mut planes, mut waypoints) = (Vec::new(), Vec::new());
    for thing in scene.things() {
        match &thing.kind {
            Kind::Obstacle(obstacle) => planes.push(match obstacle.form {
                Form::Polygon { plane, .. } | Form::Chain { plane, .. } => plane,
                _ => Plane::Xz,
            }),
            Kind::Waypoint { at, .. } => waypoints.push(at),
            Kind::Link { .. } | Kind::Agent { .. } => {}
        }
    }
    let varies = |axis: usize| waypoints.iter().any(|at| at[axis] != waypoints[0][axis]);
    if planes.is_empty() { varies(1) && !varies(2) } else { planes.iter().all(|&plane| plane == Plane::Xy) }
}
