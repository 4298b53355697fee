//! The nearest point of free space: for a start or goal in an obstacle's margin, and for the end of a partial route.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::PlanarSurface;
use crate::base::geometry::distance::nearest_on_segment;
use crate::base::geometry::flat;
use crate::base::limits::MAX_COORDINATE;
use crate::build::planar::{Core, Probe};
use crate::collision::depenetration_reach;
use crate::navmesh::{Components, Wall};
use crate::planner::Depenetration;

/// How far off a wall a point is put. It is far less than a skin, and far more than the rounding of a crossing.
/// Four times this is well within `position_epsilon`, so an agent on a corner snaps to what counts as the same place.
const OFF_WALL: f64 = 1.0 / 131_072.0;
/// A quarter of the thinnest skin.
const HAIR: f64 = 6e-5;
/// A point this near an obstacle's true shape is on it.
const TOUCHING: f64 = 1e-6;
/// Lengths are compared in whole numbers of this, since what cuts a wall far away may turn it by a rounding.
const TIE: f64 = 1.0 / 16_777_216.0;
/// Among more corners of surfaces than half this many, no way past them is looked for.
const MAX_HEADINGS: usize = 256;
/// Farther than any two points are apart.
const ANYWHERE: f64 = 1e6;

/// The best point so far, by the distance of its wall and then by its coordinates.
struct Nearest {
    target: DVec2,
    limit: f64,
    best: Option<(DVec2, Wall, [f64; 3])>,
}

impl Nearest {
    fn within(target: DVec2, distance: f64) -> Self {
        Self { target, limit: distance * distance, best: None }
    }

    /// Returns the new limit.
    #[inline]
    fn offer(&mut self, probe: &Probe, wall: &Wall, mut accept: impl FnMut(DVec2) -> bool) -> f64 {
        // A wall along an axis may be cut anywhere by the tiles behind it, and that must not show.
        let is_along_axis = wall.from.cmpeq(wall.to).any();
        let nearest = |from: DVec2, to: DVec2| match is_along_axis {
            true => self.target.clamp(from.min(to), from.max(to)),
            false => nearest_on_segment(self.target.extend(0.0), from.extend(0.0), to.extend(0.0)).truncate(),
        };
        let on_wall = nearest(wall.from, wall.to);
        let distance = on_wall.distance_squared(self.target);
        if distance > self.limit {
            return self.limit;
        }
        // Keep away from the wall's ends, and come nearer to it where the next wall meets it at a sharp angle.
        let length = wall.from.distance(wall.to);
        let along = (wall.to - wall.from) / length;
        let inset = along * (4.0 * OFF_WALL).min(0.5 * length);
        let places = is_along_axis.then_some(on_wall).into_iter().chain([nearest(wall.from + inset, wall.to - inset)]);
        let points =
            places.flat_map(|at| [1.0, 16.0, 256.0, 4096.0].map(|nearer| at + along.perp() * (OFF_WALL / nearer)));
        let mut points = points.filter(|point| point.abs().max_element() <= MAX_COORDINATE.into());
        // Such a cut would show where the nearer part of the wall is not accepted.
        let goes_on_nearer = |free: DVec2| {
            let (beyond, nudge) = (along.dot(self.target - on_wall), 16.0 * OFF_WALL);
            beyond.abs() > nudge && probe.locate(free + along * nudge.copysign(beyond)).is_some()
        };
        if let Some(free) = points.find(|&point| probe.locate(point).is_some())
            && let key = [distance.sqrt(), free.x, free.y].map(|length| (length / TIE).round())
            && self.best.is_none_or(|(.., best)| key < best)
            && !(is_along_axis && goes_on_nearer(free))
            && accept(free)
        {
            let reach = (key[0] + 0.5) * TIE;
            (self.limit, self.best) = (reach * reach, Some((free, *wall, key)));
        }
        self.limit
    }

    /// The corners of a box outside which no obstacle could change the result.
    fn depends_on(&self) -> [DVec2; 2] {
        let reach = self.limit.sqrt() + 1e-3;
        let slanted = self.best.map(|(_, wall, _)| wall).filter(|wall| wall.from.cmpne(wall.to).all());
        let [from, to] = slanted.map_or([self.target; 2], |wall| [wall.from, wall.to]);
        [(self.target - reach).min(from.min(to)), (self.target + reach).max(from.max(to))]
    }
}

impl PlanarSurface<'_> {
    /// For a point that is not free: the nearest free point that is not across a surface.
    pub(super) fn nearest_free(&mut self, point: DVec2) -> Depenetration {
        let (navmesh, probe, radius) = (self.navmesh, self.probe, self.navmesh.radius());
        let search = |surface: &mut Self, farthest: f64, is_barred: &dyn Fn(DVec2) -> bool| {
            let mut nearest = Nearest::within(point, farthest);
            probe.each_wall_near(point, nearest.limit, |wall| nearest.offer(&probe, wall, |free| !is_barred(free)));
            let [low, high] = nearest.depends_on();
            probe.require(low, high, surface.demand);
            nearest.best.map(|(free, ..)| free)
        };
        // An agent that follows a wall is on the outline but for rounding. So near it, no true margin is touched.
        if let Some(free) = search(self, HAIR, &|_| false) {
            return Depenetration::Snapped(navmesh.lift(free));
        }
        let is_solid =
            |core: &Core| probe.blockers.get(core.obstacle).is_some_and(|obstacle| obstacle.shape.is_solid());
        let mut in_solid = probe.filled_by(point).is_some();
        let (mut is_too_near, mut under) = (in_solid, SmallVec::<[u32; 4]>::new());
        probe.any_core_along(point, point, |core| {
            is_too_near = is_too_near || core.touches(point, point, radius + TOUCHING);
            if core.touches(point, point, TOUCHING) {
                in_solid |= is_solid(&core);
                under.push(core.obstacle);
            }
            false
        });
        // A point inside a solid may leave through other solids, as through a row of tiles. Nothing else is crossed.
        // One on a surface may leave it, and may not come back to cross another part of it.
        let may_cross = |core: &Core, to: DVec2| {
            in_solid && is_solid(core)
                || under.contains(&core.obstacle)
                    && place_before(core, point, to).is_none_or(|before| {
                        probe.any_core_along(before, before, |other| {
                            other.obstacle == core.obstacle && other.touches(before, before, TOUCHING)
                        })
                    })
        };
        let crosses = |to: DVec2| {
            probe.any_core_along(point, to, |core| !may_cross(&core, to) && core.touches(point, to, TOUCHING))
        };
        // From a margin alone the way out is near, and a trapped point should not try every wall of the map.
        let farthest = if in_solid || !under.is_empty() { ANYWHERE } else { 64.0 * (radius + 0.1) };
        let Some(free) = search(self, farthest, &crosses) else { return Depenetration::Trapped };
        // Coming out of one solid and going into the next is a last resort: that one may be a thin wall.
        let hops = |to: DVec2| {
            in_solid && probe.any_core_along(point, to, |core| gap_before(&probe, &core, point, to).is_some())
        };
        let mut gaps = SmallVec::<[DVec2; 4]>::new();
        if in_solid {
            probe.any_core_along(point, free, |core| (gaps.extend(gap_before(&probe, &core, point, free)), false).1);
        }
        let without_hop = (!gaps.is_empty()).then(|| {
            // An agent that stops in a gap on its way must not be shut in there, if any other way will do.
            let strands =
                gaps.iter().any(|&gap| probe.locate(gap).is_none() && self.nearest_free(gap) == Depenetration::Trapped);
            let farthest = if strands { ANYWHERE } else { depenetration_reach(point.distance(free), radius) };
            search(self, farthest, &|to| crosses(to) || hops(to))
        });
        let mut free = without_hop.flatten().unwrap_or(free);
        if in_solid {
            let is_open = |to: DVec2| !crosses(to) && !hops(to);
            free = past_a_surface(&probe, point, point.distance(free), is_solid, is_open).unwrap_or(free);
        }
        let free = navmesh.lift(free);
        if is_too_near { Depenetration::Moved(free) } else { Depenetration::Snapped(free) }
    }

    /// The point nearest `goal` on the boundary of any of these components, if it is nearer than `start`.
    pub fn nearest_on_walls(
        &mut self,
        components: &Components,
        labels: &[u32],
        [start, goal]: [DVec3; 2],
    ) -> Option<DVec3> {
        let (probe, target) = (self.probe, self.navmesh.flatten(goal));
        let mut nearest = Nearest::within(target, start.distance(goal));
        for &label in labels {
            components.each_wall_near(label, target, nearest.limit, |wall| nearest.offer(&probe, wall, |_| true));
        }
        // The components know only what is carved.
        let [low, high] = nearest.depends_on();
        probe.require_in_mesh(&flat::bounds(low, high), self.demand);
        nearest.best.map(|(point, ..)| self.navmesh.lift(point))
    }
}

/// The nearest free point within a distance that is just past a corner of a surface. Such a surface may hide the nearest
/// part of a wall, and leave the next nearest in sight.
fn past_a_surface(
    probe: &Probe,
    point: DVec2,
    within: f64,
    is_solid: impl Fn(&Core) -> bool,
    is_open: impl Fn(DVec2) -> bool,
) -> Option<DVec2> {
    let (mut headings, mut best) = (Vec::new(), None::<([f64; 3], DVec2)>);
    probe.each_core_in(point - within, point + within, |core| {
        for &corner in core.points.iter().filter(|corner| corner.distance(point) < within && !is_solid(&core)) {
            let aside = (corner - point).perp().normalize_or_zero() * (core.convex_radius + core.skin);
            headings.extend([aside, -aside].map(|aside| (corner + aside - point).normalize_or_zero()));
        }
    });
    (1..=MAX_HEADINGS).contains(&headings.len()).then_some(())?;
    probe.each_wall_near(point, within * within, |wall| {
        let along = wall.to - wall.from;
        for &heading in &headings {
            let [distance, t] = [along, heading].map(|way| (wall.from - point).perp_dot(way) / heading.perp_dot(along));
            let free = point + heading * distance + along.perp().normalize() * OFF_WALL;
            let key = [distance, free.x, free.y].map(|length| (length / TIE).round());
            if (0.0..within - HAIR).contains(&distance)
                && (0.0..=1.0).contains(&t)
                && best.is_none_or(|best| key < best.0)
                && probe.locate(free).is_some()
                && is_open(free)
            {
                best = Some((key, free));
            }
        }
        within * within
    });
    best.map(|best| best.1)
}

/// The place from which the way between two points goes into a core.
fn place_before(core: &Core, from: DVec2, to: DVec2) -> Option<DVec2> {
    Some(from.lerp(to, core.first_touch(from, to, TOUCHING)?).move_towards(from, 4.0 * core.skin))
}

/// The same, if that is outside every obstacle.
fn gap_before(probe: &Probe, core: &Core, from: DVec2, to: DVec2) -> Option<DVec2> {
    place_before(core, from, to).filter(|&before| {
        probe.filled_by(before).is_none()
            && !probe.any_core_along(before, before, |other| other.touches(before, before, TOUCHING))
    })
}
