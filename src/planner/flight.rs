//! Flight with automatic corners.

use glam::DVec3;

use super::open_air::OpenAir;
use super::weighted::{border_margin, fly_cheaply};
use super::{Barrier, Boundary, Clearing, Depenetration, Scene, Surface};
use crate::base::NONE;
use crate::collision::{Blockers, Tariff};
use crate::flight::{FlightCache, FlightQuery, Pricing};
use crate::links::{LinkGraph, Terminal};
use crate::search::{MAX_WORK_OF_LEGS, NearestReachable, NoRoute, SearchResult};
use crate::waypoints::{Hop, Sight};

pub struct Flight<'a> {
    pub query: FlightQuery<'a>,
    pub open_air: OpenAir<'a>,
    pub scene: &'a Scene<'a>,
}

/// The shortest route, with both its ends.
fn shortest(query: &mut FlightQuery, [from, to]: [DVec3; 2]) -> SearchResult<Vec<DVec3>> {
    let mut route = vec![from];
    query.route(from, to, Some(&mut route))?;
    route.push(to);
    Ok(route)
}

fn cheapest(
    query: &mut FlightQuery,
    scene: &Scene,
    tariff: Tariff,
    ends: [DVec3; 2],
) -> SearchResult<(f64, Vec<DVec3>)> {
    let (mut route, mut work) = (shortest(query, ends)?, 0);
    let shun = |areas| shunning(query, scene, areas, ends);
    let cost = fly_cheaply((scene.blockers, scene.profile.radius.into()), tariff, (&mut route, &mut work), shun);
    query.add_work(work);
    Ok((cost?, route))
}

/// The shortest route that keeps out of the areas with these tags, but for an end that is in one.
fn shunning(query: &mut FlightQuery, scene: &Scene, areas: u32, ends: [DVec3; 2]) -> SearchResult<Vec<DVec3>> {
    let (blockers, radius) = (Blockers { areas, ..scene.blockers }, f64::from(scene.profile.radius));
    let outside = ends.map(|end| match (Blockers { layers: 0, ..blockers }).block(end, end, 0.0) {
        true => OpenAir::new(blockers, radius).depenetrate(end).place(end),
        false => Some(end),
    });
    let [Some(first), Some(last)] = outside else { return Err(NoRoute::LimitReached) };
    let (cache, is_moved) = (FlightCache::new(scene.profile, scene.budget), [first, last] != ends);
    let between = query.route_among(&cache, blockers, [first, last]);
    let between = between.map_err(|why| if is_moved { NoRoute::LimitReached } else { why })?;
    let mut points = [&ends[..1], between, &ends[1..]].concat();
    points.dedup();
    let is_clear = !points.windows(2).any(|leg| scene.blockers.block(leg[0], leg[1], radius));
    is_clear.then_some(points).ok_or(NoRoute::LimitReached)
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
        let (cost, route) = cheapest(&mut self.query, self.scene, tariff, [from, to])?;
        bends.into_iter().for_each(|bends| bends.extend(&route[1..route.len() - 1]));
        Ok(cost)
    }

    fn straight_cost(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        self.query.straight_cost(self.scene.tariff, [from, to])
    }

    fn work(&mut self) -> usize {
        self.query.work()
    }

    fn hops(&mut self, links: LinkGraph, ends: [Terminal; 2], hops: &mut Vec<Hop>) -> Option<SearchResult<()>> {
        // A waypoint with a price may be worth a visit for its own sake.
        if links.waypoints.any_priced() {
            return None;
        }
        let scene = self.scene;
        let price =
            scene.tariff.map(|tariff| move |query: &mut FlightQuery, ends| Ok(cheapest(query, scene, tariff, ends)?.0));
        let pricing = scene.tariff.zip(price.as_ref()).map(|(tariff, price)| -> Pricing { (tariff, price) });
        self.query.chain(links, ends, pricing, |waypoint, link| hops.push(Hop { node: waypoint.unwrap_or(NONE), link }))
    }

    fn nearest_reachable(&mut self, sources: &[DVec3], goal: DVec3) -> NearestReachable {
        let nearest = self.query.nearest_reachable(sources, goal);
        let Some(tariff) = self.scene.tariff.filter(Tariff::closes) else { return nearest };
        // Where something closed cuts that off, the agent goes as far toward it as it may.
        let end = nearest.point.unwrap_or(goal);
        let (mut point, max_work) = (None::<DVec3>, self.query.work() + MAX_WORK_OF_LEGS);
        for &source in sources {
            if self.query.work() > max_work {
                return NearestReachable { point, is_limit_reached: true };
            }
            let Ok(route) = shortest(&mut self.query, [source, end]) else { continue };
            if cheapest(&mut self.query, self.scene, tariff, [source, end]).is_ok() {
                return NearestReachable { point: Some(end), ..nearest };
            }
            let border = tariff.spend(&route, f64::MAX);
            let mut short =
                (1..6).map(|count| border.move_towards(source, f64::from(1 << (2 * count)) * border_margin(end)));
            let short = short.find(|&at| tariff.is_open(at) && self.open_air.is_free(at));
            point = point.into_iter().chain(short).min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)));
        }
        NearestReachable { point, ..nearest }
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
