//! Free space in 3D, by sphere casts.

use glam::DVec3;

use super::{Barrier, Boundary, Clearing, Depenetration, Surface};
use crate::base::geometry::position_epsilon;
use crate::collision::{Blockers, midpoint_form, nearest_free_point};
use crate::waypoints::Sight;

pub struct OpenAir<'a> {
    blockers: Blockers<'a>,
    radius: f64,
    /// A search casts many lines from one point, and one wall tends to stop several in a row.
    last_blocker: Option<&'a crate::collision::Obstacle>,
}

impl<'a> OpenAir<'a> {
    pub fn new(blockers: Blockers<'a>, radius: f64) -> Self {
        Self { blockers, radius, last_blocker: None }
    }
}

impl Sight for OpenAir<'_> {
    fn line_of_sight(&mut self, a: DVec3, b: DVec3) -> bool {
        let ((middle, half_delta), radius) = (midpoint_form(a, b), self.radius);
        if self.last_blocker.is_some_and(|obstacle| obstacle.touches(middle, half_delta, radius)) {
            return false;
        }
        !self.blockers.any_along(a, b, radius, |_, obstacle| {
            let blocks = obstacle.touches(middle, half_delta, radius);
            if blocks {
                self.last_blocker = Some(obstacle);
            }
            blocks
        })
    }
}

impl Surface for OpenAir<'_> {
    fn is_free(&mut self, point: DVec3) -> bool {
        !self.blockers.block(point, point, self.radius)
    }

    fn depenetrate(&mut self, point: DVec3) -> Depenetration {
        if self.is_free(point) {
            return Depenetration::Free;
        }
        nearest_free_point(self.blockers, point, self.radius).map_or(Depenetration::Trapped, Depenetration::Moved)
    }

    fn nearest_boundary(&mut self, point: DVec3, within: f64) -> Option<Boundary> {
        let (contact, radius) = (self.blockers.nearest_contact(point, within + self.radius)?, self.radius);
        Some(Boundary {
            point: point - contact.normal * (contact.distance - radius - 8.0 * position_epsilon(point)).max(0.0),
            normal: contact.normal,
            solid: None,
        })
    }

    fn ray(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary> {
        let Some((slot, t)) = self.blockers.first_hit(from, to, self.radius) else { return Ok(to) };
        let point = from.lerp(to, t).move_towards(from, 2.0 * position_epsilon(to));
        let contact = self.blockers.space.obstacles()[slot].nearest_contact(point, self.radius + 0.1);
        Err(Boundary {
            point,
            normal: contact.map_or((from - to).normalize_or(DVec3::Y), |contact| contact.normal),
            solid: Some(slot),
        })
    }

    /// It lists none, and tells how much open air there is.
    fn barriers_near(&mut self, point: DVec3, reach: f64, _: &mut dyn FnMut(Barrier)) -> Clearing {
        let is_open = |reach: &f64| !self.blockers.block(point, point, self.radius + reach);
        Clearing { reach: [reach, reach / 4.0].into_iter().find(is_open).unwrap_or(0.0), ground: None }
    }

    fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32> {
        self.blockers.first_hit(from, to, self.radius).map(|hit| hit.0)
    }
}
