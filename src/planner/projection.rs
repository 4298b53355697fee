//! Puts waypoints where one profile's agent meets them, and remembers which obstacles could move them again.

use glam::DVec3;

use super::{Depenetration, Scene, Surface};
use crate::base::bvh::BoundsMap;
use crate::base::geometry::{Bounds, position_epsilon, to_f32, to_f64};
use crate::collision::depenetration_reach;
use crate::links::ProjectedWaypoint;

#[derive(Default)]
pub struct Projection {
    /// For each waypoint that an obstacle could move, what that obstacle's influence must touch.
    watched: BoundsMap,
}

impl Projection {
    /// Appends the waypoints that an obstacle with this influence could move.
    pub fn affected(&self, influence: &Bounds, slots: &mut Vec<u32>) {
        self.watched.each_in(influence, |slot| slots.push(slot));
    }

    /// `has_ground` says that every waypoint rests on the obstacles.
    pub fn project(
        &mut self,
        scene: Scene,
        surface: &mut dyn Surface,
        has_ground: bool,
        slot: u32,
    ) -> ProjectedWaypoint {
        let (profile, links) = (scene.profile, &scene.network.links);
        let Some(waypoint) =
            scene.network.waypoints.get(slot).filter(|waypoint| waypoint.on && profile.is_open(waypoint.tag))
        else {
            self.watched.set(slot, None);
            return ProjectedWaypoint::UNUSABLE;
        };
        let authored = to_f64(waypoint.at);
        let projected = surface.project(authored);
        let given = to_f64(to_f32(projected.unwrap_or(authored)));
        let (mut at, mut reach) = (given, has_ground.then_some(0.0));
        if let Some(neighbour) = links.neighbours(slot).next().filter(|_| profile.sight) {
            // One that links lead on from, and that lies deep in an obstacle, is a tunnel's and stays there.
            let (radius, leads_on) =
                (f64::from(profile.radius), links.neighbours(slot).any(|other| other != neighbour));
            let max_move = if leads_on { 2.0 * radius + 0.2 } else { 1e6 };
            let free = projected.and_then(|_| free_place(surface, given));
            let distance = free.map_or(max_move, |free| free.distance(given).min(max_move));
            at = free.filter(|free| free.distance(given) < max_move).unwrap_or(given);
            reach = Some(if distance == 0.0 { 0.0 } else { depenetration_reach(distance, radius) + 1.0 });
        }
        self.watched.set(slot, reach.map(|reach| Bounds::around(given, reach)));
        ProjectedWaypoint { at: at.as_vec3(), factor: profile.factor(waypoint.tag).abs() as f32 }
    }
}

/// The nearest free place that is still free once it is rounded to f32.
fn free_place(surface: &mut dyn Surface, given: DVec3) -> Option<DVec3> {
    let free = surface.depenetrate(given).place(given)?;
    let outward = (free - given).normalize_or_zero() * position_epsilon(free);
    let mut places = [0.0, 1.0, 4.0, 16.0].into_iter().map(|extra| to_f64(to_f32(free + outward * extra)));
    places.find(|&place| place == given && free == given || surface.depenetrate(place) == Depenetration::Free)
}
