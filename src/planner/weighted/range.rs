//! The outline of all that lies within a cost: the union of what each turning point reaches in a straight line with what
//! is left of that cost.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, IVec2, Vec2Swizzles};
use i_overlay::core::overlay_rule::OverlayRule;
use rustc_hash::FxHashMap;

use super::WeightedPlanner;
use super::medium::{Space, Spot, Terrain};
use super::search::{MAX_LEGS, Node, Search, SeenWall};
use crate::base::geometry::Bounds;
use crate::base::{NONE, Plane};
use crate::build::tiled::clip;
use crate::links::Direction;
use crate::navmesh::angle;
use crate::planner::End;
use crate::search::{NoRoute, SearchResult};

/// A flood's sites are far apart, so a route that it finds may cost this many times the cheapest.
const FLOOD_ROUGHNESS: f64 = 1.1;
/// A star has a ray in this many directions, and one beside each end of a wall.
const RAYS: u32 = 96;
/// In radians.
const BESIDE: f64 = 1e-5;
/// A ring is a sliver between two stars if its area is under this part of all the others'.
const LEAST_AREA: f64 = 1e-4;

/// Anticlockwise round its origin.
struct Star {
    points: Vec<DVec3>,
    bounds: Bounds,
}

impl<'a, T: Terrain<'a>> WeightedPlanner<'a, T> {
    /// Closes all that is within a cost, for `read` to look at.
    pub(super) fn flood<R>(
        &mut self,
        start: &End,
        max_cost: f64,
        read: impl FnOnce(&mut Search<'_, 'a, T>) -> R,
    ) -> SearchResult<R> {
        let from = self.terrain.inner.end(start, false).ok_or(NoRoute::Unreachable)?;
        let unit = self.scene.tariff.map_or(1.0, |tariff| tariff.typical());
        // As far as there and back.
        let mut region = self.region([from.1; 2], 2.0 * max_cost, 2.0 * max_cost / unit);
        region.include_exits(&self.scratch.links);
        let (mut search, _) = self.prepare(&region, region.space == Space::Ground)?;
        let root = search.add_end(from);
        search.begin(root, NONE, Direction::Forward, max_cost);
        while search.next(false).is_some() {}
        let result = (search.meter.legs < MAX_LEGS).then(|| read(&mut search));
        result.filter(|_| search.meter.legs < MAX_LEGS).ok_or(NoRoute::LimitReached)
    }

    /// Drops those whose places cost clearly more.
    pub(super) fn cull_by<I: Copy>(
        &mut self,
        start: &End,
        max_cost: f64,
        items: &mut Vec<I>,
        place: impl Fn(I) -> DVec3,
    ) {
        if self.scene.tariff.is_some() {
            _ = self.flood(start, FLOOD_ROUGHNESS * max_cost, |search| {
                // Outside the region, the mesh is as earlier queries have left it.
                items.retain(|&item| {
                    search.region.holds(search.region.space.plane().flatten(place(item)))
                        && search.terrain.spot(place(item)).is_none_or(|spot| search.reaches(&spot))
                });
            });
        }
    }

    pub(super) fn outline(&mut self, start: &End, max_cost: f64) -> SearchResult<Vec<Vec<DVec3>>> {
        let (space, height) = (self.terrain.inner.space(), f64::from(self.scene.profile.height));
        let stars: Vec<Star> = self.flood(start, max_cost, |search| {
            search.scratch.closed.clone().into_iter().filter_map(|node| search.star(node, max_cost)).collect()
        })?;
        let mut floors: Vec<Vec<Star>> = Vec::new();
        for star in stars.into_iter().filter(|star| star.points.len() > 2) {
            let is_over = |other: &Star| {
                let shared = star.bounds.intersection(other.bounds);
                shared.low.x < shared.high.x
                    && shared.low.z < shared.high.z
                    && f64::from(shared.low.y - shared.high.y) > 0.5 * height
            };
            match floors.iter_mut().find(|floor| space != Space::Ground || !floor.iter().any(is_over)) {
                Some(floor) => floor.push(star),
                None => floors.push(vec![star]),
            }
        }
        Ok(floors.iter().flat_map(|stars| union(stars, space.plane())).collect())
    }
}

impl<'a, T: Terrain<'a>> Search<'_, 'a, T> {
    fn star(&mut self, node: Node, max_cost: f64) -> Option<Star> {
        let (from, left) = (self.look_round(node)?, max_cost - self.cost(node));
        let (origin, corner) = (from.location.at, self.wall_corner(node));
        let (mut walls, first) =
            (self.scratch.walls.clone(), corner.map_or(0, |corner| corner.wedges()[0].wrapping_sub(1 << 20)));
        let middle = |wall: &SeenWall| wall.cone.iter().map(|toward| (toward - origin).normalize_or_zero()).sum();
        walls.sort_unstable_by_key(|wall| angle(middle(wall)).wrapping_sub(first));
        let (most, mut points) = (left / self.region.least_rate(), Vec::from_iter(corner.map(|_| from.point)));
        for (index, wall) in walls.iter().enumerate() {
            let [right, left_side] = wall.cone.map(|toward| libm::atan2((toward - origin).y, (toward - origin).x));
            let (turn, step) = (left_side - right + if left_side < right { TAU } else { 0.0 }, TAU / f64::from(RAYS));
            if !(2.0 * BESIDE..0.75 * TAU).contains(&turn) {
                continue;
            }
            let heading = |angle: f64| DVec2::from(libm::sincos(angle)).yx();
            // Where the triangles have merely split a cone, there is no ray.
            let is_edge = |angle: f64, other: usize| {
                let (other, reach) =
                    (&walls[other % walls.len()], |wall: &SeenWall| wall.distance(origin, heading(angle)));
                other.ends != wall.ends && reach(wall).min(reach(other)) < most
            };
            let even = ((right / step).floor() as i32 + 1..=((right + turn) / step).floor() as i32)
                .map(|count| f64::from(count) * step);
            let [start, end] = [(right + BESIDE, index + walls.len() - 1), (right + turn - BESIDE, index + 1)];
            let [start, end] = [start, end].map(|(angle, other)| is_edge(angle, other).then_some(angle));
            for heading in start.into_iter().chain(even).chain(end).map(heading) {
                points.push(self.farthest(
                    &from,
                    heading * (wall.distance(origin, heading) - 1e-4).clamp(0.0, most),
                    left,
                ));
            }
        }
        Some(Star { bounds: Bounds::of_points(points.iter().map(|point| point.as_vec3())), points })
    }

    /// How far along a clear way it gets for a cost.
    fn farthest(&mut self, from: &Spot, way: DVec2, cost: f64) -> DVec3 {
        let end = from.point + self.region.space.plane().lift(way, 0.0);
        match self.terrain.moved(from, end) {
            Some(to) => _ = self.meter.cost(self.terrain, from, &to),
            None => *self.meter.points = vec![from.point, end],
        }
        let unpriced = |points: &[DVec3]| {
            let walk =
                |(left, at): (f64, DVec3), &to: &DVec3| ((left - at.distance(to)).max(0.0), at.move_towards(to, left));
            points.iter().fold((cost, points[0]), walk).1
        };
        self.meter.tariff.map_or_else(|| unpriced(self.meter.points), |tariff| tariff.spend(self.meter.points, cost))
    }
}

/// Outer rings run anticlockwise in the plane, and holes clockwise.
fn union(stars: &[Star], plane: Plane) -> Vec<Vec<DVec3>> {
    let bounds = stars.iter().fold(Bounds::EMPTY, |all, star| all.union(star.bounds));
    let (centre, scale) =
        (plane.flatten(stars[0].points[0]), (f64::from(1 << 27) / bounds.half().max_element()).min(4096.0));
    let fixed = |point: &DVec3| ((plane.flatten(*point) - centre) * scale).round().as_ivec2();
    let points = stars.iter().flat_map(|star| &star.points);
    let heights: FxHashMap<IVec2, f64> = points.map(|point| (fixed(point), plane.split(*point).z)).collect();
    let mut rings = cascaded_union(stars, &fixed);
    let area = |ring: &Vec<IVec2>| {
        crate::build::tiled::edges(ring).map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum::<f64>()
    };
    let (largest, sliver) = (rings.iter().map(area).fold(0.0, f64::max), 0.01 * scale * scale);
    rings.retain(|ring| area(ring).abs() > (LEAST_AREA * largest).min(sliver));
    let lift = |ring: Vec<IVec2>| {
        // Where two stars cross, the height is that of the point before.
        let mut height =
            ring.iter().rev().find_map(|at| heights.get(at).copied()).unwrap_or(plane.split(stars[0].points[0]).z);
        let mut place = |at: &IVec2| {
            height = heights.get(at).copied().unwrap_or(height);
            plane.lift(centre + at.as_dvec2() / scale, height)
        };
        ring.iter().map(&mut place).collect()
    };
    rings.into_iter().map(lift).collect()
}

/// By halves, so that inner edges go early. All at once, each star would cross every other.
fn cascaded_union(stars: &[Star], fixed: &impl Fn(&DVec3) -> IVec2) -> Vec<Vec<IVec2>> {
    let parts: Vec<Vec<IVec2>> = match stars.split_at(stars.len() / 2) {
        (first, second) if stars.len() > 4 => [cascaded_union(first, fixed), cascaded_union(second, fixed)].concat(),
        _ => stars.iter().map(|star| star.points.iter().map(fixed).collect()).collect(),
    };
    clip(&parts, &[], OverlayRule::Subject).concat()
}
