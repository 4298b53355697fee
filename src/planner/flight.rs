//! Flight with automatic corners.

use glam::DVec3;

use super::open_air::OpenAir;
use super::weighted::{border_margin, fly_cheaply};
use super::{Barrier, Boundary, Clearing, Depenetration, Scene, Surface};
use crate::collision::{Blockers, Tariff};
use crate::flight::{FlightCache, FlightQuery};
use crate::search::{NearestReachable, SearchResult};
use crate::waypoints::Sight;

pub struct Flight<'a> {
    pub query: FlightQuery<'a>,
    pub open_air: OpenAir<'a>,
    pub scene: &'a Scene<'a>,
}

impl Flight<'_> {
    /// The shortest route, with both its ends.
    fn shortest(&mut self, from: DVec3, to: DVec3) -> SearchResult<Vec<DVec3>> {
        let mut route = vec![from];
        self.query.route(from, to, Some(&mut route))?;
        route.push(to);
        Ok(route)
    }

    fn cheapest(&mut self, tariff: Tariff, from: DVec3, to: DVec3) -> SearchResult<(f64, Vec<DVec3>)> {
        let (mut route, Scene { profile, blockers, budget, .. }) = (self.shortest(from, to)?, *self.scene);
        let shun = |areas: u32| {
            let (blockers, radius) = (Blockers { areas, ..blockers }, f64::from(profile.radius));
            // An end may be nearer to an area than the radius.
            let ends = [from, to].map(|end| OpenAir::new(blockers, radius).depenetrate(end).place(end));
            let (cache, mut points) = (FlightCache::new(profile, budget), vec![from]);
            let [Some(first), Some(last)] = ends else { return Vec::new() };
            points.push(first);
            let found = self.query.among(&cache, blockers).route(first, last, Some(&mut points));
            points.extend([last, to]);
            points.dedup();
            let is_clear = || !points.windows(2).any(|leg| self.scene.blockers.block(leg[0], leg[1], radius));
            if found.is_ok() && is_clear() { points } else { Vec::new() }
        };
        Ok((fly_cheaply((blockers, profile.radius.into()), tariff, &mut route, shun)?, route))
    }
}

impl Sight for Flight<'_> {
    fn line_of_sight(&mut self, a: DVec3, b: DVec3) -> bool {
        self.open_air.line_of_sight(a, b)
    }

    fn legs_bend(&self) -> bool {
        true
    }

    fn leg(&mut self, from: DVec3, to: DVec3, bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        let Some(tariff) = self.scene.tariff else { return self.query.route(from, to, bends) };
        let (cost, route) = self.cheapest(tariff, from, to)?;
        bends.into_iter().for_each(|bends| bends.extend(&route[1..route.len() - 1]));
        Ok(cost)
    }

    fn nearest_reachable(&mut self, sources: &[DVec3], goal: DVec3) -> NearestReachable {
        let nearest = self.query.nearest_reachable(sources, goal);
        let Some(tariff) = self.scene.tariff.filter(Tariff::closes) else { return nearest };
        // Where something closed cuts that off, the agent goes as far toward it as it may.
        let end = nearest.point.unwrap_or(goal);
        let ends = sources.iter().filter_map(|&source| {
            let route = self.shortest(source, end).ok()?;
            let border = || tariff.spend(&route, f64::MAX);
            let short =
                || (1..6).map(|count| border().move_towards(source, f64::from(1 << (2 * count)) * border_margin(end)));
            self.cheapest(tariff, source, end)
                .map_or_else(|_| short().find(|&at| tariff.is_open(at) && self.open_air.is_free(at)), |_| Some(end))
        });
        NearestReachable { point: ends.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal))), ..nearest }
    }
}

impl Surface for Flight<'_> {
    fn is_free(&mut self, point: DVec3) -> bool {
        self.open_air.is_free(point)
    }

    fn depenetrate(&mut self, point: DVec3) -> Depenetration {
        self.open_air.depenetrate(point)
    }

    fn barriers_near(&mut self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> Clearing {
        self.open_air.barriers_near(point, reach, visit)
    }

    fn nearest_boundary(&mut self, point: DVec3, within: f64) -> Option<Boundary> {
        self.open_air.nearest_boundary(point, within)
    }

    fn ray(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary> {
        self.open_air.ray(from, to)
    }

    fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32> {
        self.open_air.first_obstacle(from, to)
    }
}
