//! The ground of a side view as a surface. A walker there goes left or right, and [`search`] adds its leaps.

mod planner;
mod search;

use std::sync::Arc;

use glam::DVec3;
pub use planner::SidePlanner;
pub use search::Scratch;
use smallvec::SmallVec;

use super::priced::Surfaced;
use super::{Boundary, Depenetration, Scene, Surface};
use crate::api::profile::Profile;
use crate::base::budget::{CacheLease, MemoryBudget, SharedCache};
use crate::base::geometry::{Bounds, section, to_f32, to_f64};
use crate::build::side::{self, Chunk, Chunks, SideGround, Stand};
use crate::build::tiled::config::WalkConfig;
use crate::build::tiled::ground_query::GroundQuery;
use crate::collision::{ENDLESS, ObstacleChange};
use crate::search::{NoRoute, SearchResult};
use crate::waypoints::Sight;

/// In grid cells: how far a way out is looked for, from inside a solid and otherwise.
const WAY_OUT: [f64; 2] = [1024.0, 64.0];

pub struct SideCache {
    config: WalkConfig,
    chunks: SharedCache<Chunks>,
}

impl SideCache {
    pub fn new(profile: &Profile, budget: &Arc<MemoryBudget>) -> Self {
        Self { config: WalkConfig::new(profile), chunks: SharedCache::new(budget, Chunks::bytes) }
    }

    pub fn update(&mut self, changes: &[ObstacleChange]) {
        self.chunks.lease().write().forget(changes, &self.config);
    }

    pub fn influence(&self, bounds: Bounds) -> Bounds {
        let reach = DVec3::new(side::reach(&self.config), ENDLESS, ENDLESS);
        Bounds::new(bounds.low.as_dvec3() - reach, bounds.high.as_dvec3() + reach)
    }
}

pub struct SideSurface<'a> {
    scene: &'a Scene<'a>,
    side: SideGround<'a>,
    chunks: CacheLease<'a, Chunks>,
    /// The last few that were used, by their index.
    recent: [Option<(i32, Arc<Chunk>)>; 8],
    /// Working memory.
    points: &'a mut Vec<DVec3>,
}

impl<'a> SideSurface<'a> {
    pub fn new(cache: &'a SideCache, scene: &'a Scene<'a>, points: &'a mut Vec<DVec3>) -> Self {
        let ground = GroundQuery { blockers: scene.blockers, config: &cache.config };
        let side = SideGround { ground, level: scene.profile.level.into() };
        Self { scene, side, chunks: cache.chunks.lease(), recent: Default::default(), points }
    }

    fn config(&self) -> &'a WalkConfig {
        self.side.ground.config
    }

    fn chunk(&mut self, index: i32) -> &Arc<Chunk> {
        let (recent, chunks, side) = (&mut self.recent[index as usize % 8], &self.chunks, self.side);
        recent.take_if(|recent| recent.0 != index);
        let find = || {
            let known = chunks.read().get(index);
            known.unwrap_or_else(|| {
                let chunk = Arc::new(side.chunk(index));
                if !chunks.is_overdrawn() {
                    chunks.write().insert(index, chunk.clone());
                }
                chunk
            })
        };
        &recent.get_or_insert_with(|| (index, find())).1
    }

    fn steps(&mut self, stand: Stand) -> [Option<Stand>; 2] {
        self.chunk(Chunk::index(stand.column)).steps(stand)
    }

    /// The first stands to the left and to the right of a point with room. One may be right under it.
    fn anchors(&self, point: DVec3) -> [Option<Stand>; 2] {
        let (side, cell_size) = (self.side, self.config().cell_size);
        let nearest = (point.x / cell_size).round() as i32;
        let offset = point.x - side.at(f64::from(nearest) * cell_size, 0.0).x;
        let firsts = [(nearest - i32::from(offset < 0.0), -1), (nearest + i32::from(offset > 0.0), 1)];
        firsts.map(|(first, sign)| side.step(point, [first, sign], |column| side.column(column)))
    }

    fn has_room(&self, point: DVec3) -> bool {
        self.side.floors(point.x).iter().any(|floor| floor.height == point.y && (floor.has_room || !floor.is_gentle))
    }

    /// Walks straight from a free point, and lists the points on the way, both ends included. Returns whether it gets there.
    fn walk(&mut self, from: DVec3, x: f64, points: &mut Vec<DVec3>) -> bool {
        let (side, way) = (self.side, usize::from(x > from.x));
        let (mut next, mut last) = (self.anchors(from)[way], from);
        points.push(from);
        while let Some(stand) = next.filter(|&stand| (x - side.point(stand).x) * (x - from.x) > 0.0) {
            (last, next) = (side.point(stand), self.steps(stand)[way]);
            points.extend((last != from).then_some(last));
        }
        let floors = side.floors(x);
        let end = side.onto(last, x, &floors).map(|floor| side.at(x, floor.height));
        let is_near = next.is_some() || (x - last.x).abs() <= self.config().cell_size;
        let end = end.filter(|&end| is_near && self.is_free(end) && side.is_clear(last, end));
        points.extend(end.filter(|&end| end != last));
        end.is_some()
    }

    /// The stand nearest a point of those within a distance along X that are accepted.
    fn nearest_stand(&mut self, point: DVec3, reach: f64, accepts: impl Fn(DVec3) -> bool) -> Option<DVec3> {
        let (side, size, level) = (self.side, self.config().tile_size(), self.scene.blockers.space.tree().bounds());
        let index = |x: f64| Chunk::index((x / side.ground.config.cell_size).floor() as i32);
        let [first, last] =
            [(point.x - reach).max(level.low.x.into()), (point.x + reach).min(level.high.x.into())].map(index);
        let (own, mut best) = (index(point.x).max(first).min(last), None::<DVec3>);
        for count in (0..=last.saturating_sub(first)).take(search::MAX_NODES / 64) {
            if best.is_some_and(|best| best.distance(point) < f64::from(count - 1) * size) {
                break;
            }
            for index in [own - count, own + count]
                .into_iter()
                .take(1 + usize::from(count > 0))
                .filter(|index| (first..=last).contains(index))
            {
                for at in self.chunk(index).stands().map(|stand| side.point(stand)) {
                    if (at.x - point.x).abs() <= reach
                        && best.is_none_or(|best| at.distance(point) < best.distance(point))
                        && accepts(at)
                    {
                        best = Some(at);
                    }
                }
            }
        }
        best
    }
}

impl Surfaced for SideSurface<'_> {
    fn surface(&mut self) -> &mut dyn Surface {
        self
    }
}

impl Sight for SideSurface<'_> {
    fn line_of_sight(&mut self, a: DVec3, b: DVec3) -> bool {
        let ([from, to], mut points) = (if a.x <= b.x { [a, b] } else { [b, a] }, Vec::new());
        self.is_free(from)
            && self.walk(from, to.x, &mut points)
            && points.last().is_some_and(|end| (end.y - to.y).abs() <= self.config().dip())
    }

    fn legs_bend(&self) -> bool {
        true
    }

    fn leg(&mut self, from: DVec3, to: DVec3, bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        let mut points = vec![from];
        self.line_of_sight(from, to).then(|| self.drape(from, to, &mut points)).ok_or(NoRoute::Unreachable)?;
        bends.into_iter().for_each(|bends| bends.extend(&points[1..]));
        points.push(to);
        Ok(section::length(&points))
    }
}

impl Surface for SideSurface<'_> {
    fn project(&mut self, point: DVec3) -> Option<DVec3> {
        let (config, point) = (self.config(), to_f64(to_f32(point)));
        // A pivot is more often over its floor than under it, and may be a little past its ledge.
        let misfit = |(height, aside): (f64, f64)| (point.y - height).max(3.0 * (height - point.y)) + 5.0 * aside.abs();
        let mut best = None;
        for aside in [0.0, 0.25, -0.25, 1.0, -1.0].map(|part| part * config.overhang()) {
            if best.is_none_or(|best| misfit(best) > misfit((point.y, aside)) + config.step) {
                let floors = self.side.floors(point.x + aside).into_iter().map(|floor| (floor.height, aside));
                let floors = floors.filter(|floor| (floor.0 - point.y).abs() <= config.height.max(config.step));
                best = best.into_iter().chain(floors).min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)));
            }
        }
        best.map(|(height, _)| self.side.at(point.x, height))
    }

    fn is_free(&mut self, point: DVec3) -> bool {
        self.has_room(point) && self.anchors(point) != [None; 2]
    }

    fn depenetrate(&mut self, point: DVec3) -> Depenetration {
        if self.is_free(point) {
            return Depenetration::Free;
        }
        let (ground, config) = (self.side.ground, self.config());
        let (in_solid, is_steep) = (
            ground.is_in_solid(point),
            self.side.floors(point.x).iter().any(|floor| floor.height == point.y && !floor.is_gentle),
        );
        let is_level = |to: DVec3| {
            (to.y - point.y).abs() <= config.step + config.gradient * (to.x - point.x).abs().min(config.fringe())
        };
        let reach = WAY_OUT[usize::from(!in_solid)] * config.cell_size;
        let exit = self.nearest_stand(point, reach, |to| {
            !is_steep && is_level(to) && !ground.crosses_surface(point, to, in_solid)
        });
        exit.map_or(Depenetration::Trapped, Depenetration::Moved)
    }

    fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32> {
        let stop = if self.is_free(from) { self.ray(from, to).err()?.point } else { from };
        self.side.ground.first_ahead(stop, to.with_z(stop.z), 4)
    }

    fn nearest_place(&mut self, point: DVec3, within: f64) -> Option<DVec3> {
        let point = to_f64(to_f32(point)).with_z(self.side.level);
        let floors = self.side.floors(point.x).into_iter().map(|floor| point.with_y(floor.height));
        let floors: SmallVec<[DVec3; 4]> =
            floors.filter(|&at| at.distance(point) <= within && self.is_free(at)).collect();
        let under = floors.into_iter().min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        let reach = under.map_or(within, |under| under.distance(point) - self.config().cell_size);
        (reach >= 0.0).then(|| self.nearest_stand(point, reach, |at| at.distance(point) <= reach)).flatten().or(under)
    }

    fn nearest_boundary(&mut self, point: DVec3, within: f64) -> Option<Boundary> {
        let stops = [-within, within].map(|way| self.ray(point, point + DVec3::X * way.clamp(-ENDLESS, ENDLESS)).err());
        let stops = stops.into_iter().flatten().filter(|stop| stop.point.distance(point) <= within);
        stops.min_by(|a, b| a.point.distance(point).total_cmp(&b.point.distance(point)))
    }

    fn ray(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary> {
        let mut points = std::mem::take(self.points);
        points.clear();
        let (is_there, point) = (self.walk(from, to_f64(to_f32(to)).x, &mut points), points[points.len() - 1]);
        *self.points = points;
        is_there.then_some(point).ok_or(Boundary { point, normal: DVec3::X * (from.x - to.x).signum(), solid: None })
    }

    fn floors(&mut self, point: DVec3, reach: f64) -> SmallVec<[f64; 8]> {
        self.side
            .floors(point.x)
            .iter()
            .map(|floor| floor.height)
            .filter(|height| (height - point.y).abs() <= reach)
            .collect()
    }

    fn drape(&mut self, from: DVec3, to: DVec3, points: &mut Vec<DVec3>) {
        let mut ground = Vec::new();
        self.walk(from, to.x, &mut ground);
        section::simplify(&mut ground, 0.5 * self.config().cell_size);
        points.extend(ground.iter().skip(1).filter(|point| point.x != to.x));
    }

    fn slide(&mut self, from: DVec3, displacement: DVec3) -> Option<DVec3> {
        self.is_free(from).then(|| self.ray(from, from + displacement).unwrap_or_else(|stop| stop.point))
    }
}
