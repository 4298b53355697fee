//! Checks that the cells know every tight gap that a route by tangents takes.
//!
//! Tangents may find a gap from one place and miss it from the next. If the cells do not lead through it either, an agent
//! would turn back there, or lose its route.

use glam::DVec3;
use smallvec::SmallVec;

use super::FreeSpace;
use super::obstacles::InflatedObstacles;
use super::part::Approach;
use super::plan::THOROUGH;
use super::portal_search::PortalSearch;

/// How far it looks each way for the end of a squeeze, in steps of about the flyer's width.
const MAX_STEPS: u32 = 32;
/// Of the parts that are close to a leg, only so many of the nearest are looked at.
const MAX_PROBES: usize = 32;

#[derive(Default)]
pub struct SqueezeCheck {
    /// How far along the route each is.
    squeezes: Vec<f64>,
    search: PortalSearch,
    points: Vec<DVec3>,
}

impl SqueezeCheck {
    /// Whether the cells join the route's points before and after each squeeze, by a way that is about as short.
    pub fn passes(&mut self, space: &mut FreeSpace, route: &[DVec3], work: &mut usize) -> bool {
        let (obstacles, mut flown, mut checked) = (space.obstacles, 0.0, f64::NEG_INFINITY);
        self.squeezes.clear();
        for leg in route.windows(2) {
            each_squeeze(&obstacles, [leg[0], leg[1]], |at| self.squeezes.push(flown + leg[0].distance(at)));
            flown += leg[0].distance(leg[1]);
        }
        self.squeezes.sort_unstable_by(f64::total_cmp);
        let (reach, max_work) = (obstacles.radius + 2.0 * obstacles.tolerance(), *work + THOROUGH.max_work);
        for &squeeze in &self.squeezes {
            if squeeze < checked || *work >= max_work {
                continue;
            }
            // A squeeze may be long, and is noted only where it is tightest.
            let [first, last] = [-reach, reach].map(|step| {
                let mut places = (1..MAX_STEPS).map(|count| (squeeze + step * f64::from(count)).clamp(0.0, flown));
                let is_past = |&place: &f64| !is_squeezed(&obstacles, [point_along(route, place); 2]);
                places.clone().find(is_past).or(places.next_back()).unwrap_or(squeeze)
            });
            let ends = [first, last].map(|place| point_along(route, place));
            checked = last - 0.5 * reach;
            if !has_wide_bypass(&obstacles, ends) {
                self.points.clear();
                let limits = (THOROUGH, last - first + reach);
                let result = self.search.find(&mut space.read_bsp(), ends, limits, &mut self.points);
                *work += self.search.work();
                if result.is_err() {
                    return false;
                }
            }
        }
        true
    }
}

fn is_squeezed(obstacles: &InflatedObstacles, leg: [DVec3; 2]) -> bool {
    let mut is_any = false;
    each_squeeze(obstacles, leg, |_| is_any = true);
    is_any
}

/// Whether a line with room to spare runs close beside the one between two points, as where a route cuts across the
/// narrow end of a wedge. The cells are sure to have that, so none need be built.
fn has_wide_bypass(obstacles: &InflatedObstacles, [from, to]: [DVec3; 2]) -> bool {
    let (u, v) = (to - from).normalize_or(DVec3::X).any_orthonormal_pair();
    let (roomy, sides) = (obstacles.padded(0.5 * obstacles.tolerance()), [u, -u, v, -v, u + v, u - v, v - u, -u - v]);
    let is_wide = |leg: [DVec3; 2]| obstacles.is_clear(leg[0], leg[1]) && !is_squeezed(obstacles, leg);
    let mut offsets =
        [1.0, 2.0, 4.0, 8.0].into_iter().flat_map(|count| sides.map(|side| side * (count * obstacles.tolerance())));
    is_wide([from; 2])
        && is_wide([to; 2])
        && offsets.any(|offset| {
            roomy.is_clear(from + offset, to + offset) && is_wide([from, from + offset]) && is_wide([to + offset, to])
        })
}

/// Visits the places where a leg has less than a tolerance of room, between one part and whatever faces that.
fn each_squeeze(obstacles: &InflatedObstacles, [from, to]: [DVec3; 2], mut visit: impl FnMut(DVec3)) {
    // For each part: the room, the place on the leg, and the point a tolerance out from the part there.
    let (half, mut probes) = (0.5 * obstacles.tolerance(), SmallVec::<[[f64; 7]; 2 * MAX_PROBES]>::new());
    let keep_nearest = |probes: &mut SmallVec<[[f64; 7]; 2 * MAX_PROBES]>| {
        probes.sort_unstable_by_key(|probe| probe.map(f64::to_bits));
        probes.truncate(MAX_PROBES);
    };
    obstacles.padded(half).each_along(from, to, |part| {
        let Approach { on_segment: at, on_core } = part.approach(from, to);
        let across = on_core + (at - on_core).normalize_or_zero() * (part.reach + half);
        if probes.len() == probes.inline_size() {
            keep_nearest(&mut probes);
        }
        probes.push([
            (at.distance(on_core) - part.reach + half).max(0.0),
            at.x,
            at.y,
            at.z,
            across.x,
            across.y,
            across.z,
        ]);
    });
    keep_nearest(&mut probes);
    for probe in &probes {
        let [at, across] = [1, 4].map(|first| DVec3::from_slice(&probe[first..]));
        if !obstacles.is_clear(across, across) {
            visit(at);
        }
    }
}

fn point_along(route: &[DVec3], distance: f64) -> DVec3 {
    let mut left = distance.max(0.0);
    for leg in route.windows(2) {
        if left < leg[0].distance(leg[1]) {
            return leg[0].move_towards(leg[1], left);
        }
        left -= leg[0].distance(leg[1]);
    }
    route[route.len() - 1]
}
