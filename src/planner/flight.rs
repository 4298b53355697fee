//! Flight with automatic corners.

use glam::DVec3;

use super::open_air::OpenAir;
use super::{Barrier, Clearing, Depenetration, Surface};
use crate::flight::FlightQuery;
use crate::search::{NearestReachable, SearchResult};
use crate::waypoints::Sight;

pub struct Flight<'a> {
    pub query: FlightQuery<'a>,
    pub open_air: OpenAir<'a>,
}

impl Sight for Flight<'_> {
    fn line_of_sight(&mut self, a: DVec3, b: DVec3) -> bool {
        self.open_air.line_of_sight(a, b)
    }

    fn legs_bend(&self) -> bool {
        true
    }

    fn leg(&mut self, from: DVec3, to: DVec3, bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        self.query.route(from, to, bends)
    }

    fn nearest_reachable(&mut self, sources: &[DVec3], goal: DVec3) -> NearestReachable {
        self.query.nearest_reachable(sources, goal)
    }
}

impl Surface for Flight<'_> {
    fn depenetrate(&mut self, point: DVec3) -> Depenetration {
        self.open_air.depenetrate(point)
    }

    fn barriers_near(&mut self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> Clearing {
        self.open_air.barriers_near(point, reach, visit)
    }

    fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32> {
        self.open_air.first_obstacle(from, to)
    }
}
