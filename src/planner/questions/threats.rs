//! Where to flee to, and where to hide. Both judge the routes to an even spread of places, the most promising first.

use glam::{DVec2, DVec3};

use super::found;
use crate::api::answer::{Outcome, Reason, Route, RoutePoint};
use crate::api::profile::Motion;
use crate::api::question::Finding;
use crate::base::geometry::distance::nearest_on_segment;
use crate::base::geometry::{Bounds, to_f32, to_f64};
use crate::base::limits::MAX_COORDINATE;
use crate::collision::Obstacle;
use crate::planner::weighted::ROUTES_PER_FLOOD;
use crate::planner::{End, PathExtent, ProfileQuery, Request, Target, Within};

/// How many places are spread round the start, and behind how many of the nearest obstacles one is added.
const SPREAD: u32 = 192;
const MAX_COVER: usize = 128;
/// Each metre that a route comes nearer to a threat than it starts counts this many times.
const CAUTION: f64 = 3.0;
/// A route is tried for cover at this many places.
const LOOKS: f64 = 32.0;
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// The places that are still to be judged, the next one last.
struct Candidates {
    places: Vec<DVec3>,
    judged: usize,
}

impl Candidates {
    fn new(mut places: Vec<DVec3>) -> Self {
        places.reverse();
        Self { places, judged: 0 }
    }

    /// The next that may be within a cost.
    fn next(&mut self, query: &mut ProfileQuery, start: &End, max_cost: f64) -> Option<DVec3> {
        if self.judged == ROUTES_PER_FLOOD {
            query.planner.cull(start, max_cost, &mut self.places);
        }
        self.judged += 1;
        while let Some(place) = self.places.pop().filter(|_| !query.planner.surface().is_void() && !query.is_spent()) {
            if query.least_cost(start, &End::at_point(place)) <= max_cost {
                return Some(place);
            }
        }
        None
    }
}

impl ProfileQuery<'_> {
    pub fn flee(&mut self, from: Target, threats: &[DVec3], max_cost: f64, route: &mut Route) -> Option<Finding> {
        let start = self.start(from)?;
        let threats: Vec<DVec3> = threats.iter().map(|&threat| self.scene.placed(threat)).collect();
        let room = |a: DVec3, b: DVec3| {
            threats.iter().map(|&at| nearest_on_segment(at, a, b).distance(at)).fold(f64::MAX, f64::min)
        };
        let (first, mut places) = (room(start.free, start.free), self.spread(&start, max_cost));
        places.sort_by(|a, b| room(*b, *b).total_cmp(&room(*a, *a)));
        let mut places = Candidates::new(places);
        let mut best = (first, found(start.free, start.given.distance(start.free)));
        while let Some(place) = places.next(self, &start, max_cost) {
            if room(place, place) <= best.0 {
                break;
            } else if let Some(cost) = self.whole_route(from, place, route).filter(|&cost| cost <= max_cost) {
                let legs = route.points.windows(2).filter(|leg| leg[1].link.is_none());
                let nearest =
                    legs.map(|leg| room(to_f64(leg[0].position), to_f64(leg[1].position))).fold(first, f64::min);
                let score = room(place, place) - CAUTION * (first - nearest);
                best = if score > best.0 { (score, found(place, cost)) } else { best };
            } else if route.outcome.reason == Some(Reason::SearchLimit) {
                break;
            }
        }
        Some(best.1)
    }

    pub fn hide(&mut self, from: Target, threats: &[DVec3], max_cost: f64, route: &mut Route) -> Option<Finding> {
        let (start, eyes) = (self.start(from)?, threats.iter().map(|&threat| self.eye(threat)).collect::<Vec<_>>());
        let mut places = vec![start.free];
        places.extend(self.spread(&start, max_cost));
        places.extend(self.cover(&start, max_cost, eyes.iter().sum::<DVec3>() / eyes.len() as f64));
        places.retain(|&place| self.is_hidden(place, &eyes));
        places.sort_by(|a, b| a.distance(start.free).total_cmp(&b.distance(start.free)));
        let (mut places, mut best) = (Candidates::new(places), None::<(f64, DVec3)>);
        route.outcome = Outcome::default();
        // A place's route may come into cover much sooner.
        let most = |best: Option<(f64, DVec3)>| best.map_or(max_cost, |best| (1.5 * best.0).min(max_cost));
        while let Some(place) = places.next(self, &start, most(best)) {
            if route.outcome.reason == Some(Reason::SearchLimit) {
                break;
            } else if self.whole_route(from, place, route).is_some() {
                let sooner = self.first_cover(&route.points, &eyes).unwrap_or(place);
                let cost = self.cost(from, Target::Point(sooner), route).filter(|&cost| cost <= max_cost);
                best = best.into_iter().chain(cost.map(|cost| (cost, sooner))).min_by(|a, b| a.0.total_cmp(&b.0));
            }
        }
        best.map(|(cost, place)| found(place, cost))
    }

    fn whole_route(&mut self, from: Target, to: DVec3, route: &mut Route) -> Option<f64> {
        self.route(&Request { from, to: Target::Point(to), partial: false, extent: PathExtent::Whole }, route);
        (!route.points.is_empty()).then_some(route.outcome.cost.into())
    }

    /// Free places on Vogel's spiral, or on its like in a ball or along a line. Without corners, the waypoints too.
    fn spread(&mut self, start: &End, max_cost: f64) -> Vec<DVec3> {
        let (links, axes, mut places) = (self.links, self.axes(), Vec::new());
        if !links.profile.turns_anywhere() {
            let within = Within { start, max_cost, is_wanted: &|_| true };
            self.has_hit_limit |=
                self.planner.costs_within(within, &mut |slot, _| places.push(links.position(slot))).is_err();
            places.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap_or(std::cmp::Ordering::Equal));
        }
        for (centre, radius) in self.balls(start, max_cost).into_iter().take(if links.profile.sight { 8 } else { 0 }) {
            for index in (0..SPREAD).map(f64::from) {
                let (part, round) =
                    ((index + 0.5) / f64::from(SPREAD), DVec2::from(libm::sincos(GOLDEN_ANGLE * index)));
                let offset = match links.profile.motion {
                    Motion::Side => DVec3::X * (2.0 * part - 1.0),
                    Motion::Fly => {
                        let up = 2.0 * (index * std::f64::consts::SQRT_2).fract() - 1.0;
                        (round * (1.0 - up * up).sqrt()).extend(up) * libm::cbrt(part)
                    }
                    _ => DVec3::new(round.x, round.y, round.y) * axes * part.sqrt(),
                };
                self.add_places(centre + offset * radius, [radius, radius / f64::from(SPREAD).sqrt()], &mut places);
            }
        }
        places
    }

    /// The free place within `snap` of a point, or of each floor there that is within `rise` of it.
    fn add_places(&mut self, point: DVec3, [rise, snap]: [f64; 2], places: &mut Vec<DVec3>) {
        let (surface, limit) = (self.planner.surface(), DVec3::splat(MAX_COORDINATE.into()));
        let mut heights = surface.floors(point, rise);
        heights.extend(heights.is_empty().then_some(point.y));
        for point in heights.into_iter().map(|height| to_f64(to_f32(point.with_y(height).clamp(-limit, limit)))) {
            places.extend(surface.nearest_place(point, snap).map(|place| to_f64(to_f32(place))));
        }
    }

    /// Places behind the nearest obstacles, which may be too small for the spread to find.
    fn cover(&mut self, start: &End, max_cost: f64, eye: DVec3) -> Vec<DVec3> {
        let (blockers, radius, reach) =
            (self.scene.blockers, f64::from(self.links.profile.radius), self.balls(start, max_cost)[0].1);
        let (axes, mut near, mut places) = (self.axes(), Vec::new(), Vec::new());
        blockers.each_in(&Bounds::around(start.free, reach), |slot, obstacle| {
            near.push((
                obstacle.placement.bounds.distance_squared(start.free).to_bits(),
                blockers.space.rank(slot),
                obstacle.placement.bounds,
            ));
        });
        near.sort_unstable_by_key(|near| (near.0, near.1));
        for (.., bounds) in near.into_iter().take(if self.links.profile.sight { MAX_COVER } else { 0 }) {
            let away = ((bounds.centre() - eye) * axes).normalize_or_zero();
            let behind = bounds.centre() + away * (bounds.half().dot(away.abs()) + 1.5 * radius + 0.05);
            let point = start.free + (behind - start.free) * axes;
            if point.distance(start.free) <= reach {
                self.add_places(point, [reach, radius + 0.1], &mut places);
            }
        }
        places
    }

    /// From the agent's point to its head, or in a plane to the middle of what blocks it.
    fn head(&self) -> DVec3 {
        let height = f64::from(self.links.profile.height);
        match self.links.profile.motion {
            Motion::Fly => DVec3::ZERO,
            Motion::Xz => DVec3::Y * 0.5 * height,
            Motion::Xy => DVec3::Z * 0.5 * height,
            Motion::Walk | Motion::Side => DVec3::Y * 0.9 * height,
        }
    }

    /// One that is far from any ground sees from where it is.
    fn eye(&mut self, threat: DVec3) -> DVec3 {
        let under = self.planner.surface().floors(threat, self.links.profile.height.into());
        let feet = under
            .into_iter()
            .filter(|&height| height <= threat.y + f64::from(self.links.profile.step))
            .reduce(f64::max);
        match feet {
            None if self.links.profile.is_walker() => self.scene.placed(threat),
            _ => self.scene.placed(threat.with_y(feet.unwrap_or(threat.y))) + self.head(),
        }
    }

    /// Whether its head, both its sides and a walker's waist are out of sight. What an eye is inside hides nothing from it.
    fn is_hidden(&self, place: DVec3, eyes: &[DVec3]) -> bool {
        let (head, profile) = (place + self.head(), self.links.profile);
        eyes.iter().all(|&eye| {
            let across = if profile.motion == Motion::Xy { DVec3::Z } else { DVec3::Y };
            let aside = (head - eye).cross(across).normalize_or_zero() * self.axes() * f64::from(profile.radius);
            let waist = if profile.is_walker() { place.midpoint(head) } else { head };
            [head, head + aside, head - aside, waist].into_iter().all(|part| {
                let hides = |obstacle: &Obstacle| {
                    obstacle.touches_between(eye, part, 0.0) && !obstacle.touches(eye, DVec3::ZERO, 0.0)
                };
                self.scene.blockers.any_along(eye, part, 0.0, |_, obstacle| hides(obstacle))
            })
        })
    }

    fn first_cover(&mut self, points: &[RoutePoint], eyes: &[DVec3]) -> Option<DVec3> {
        let length: f64 = points.windows(2).map(|leg| to_f64(leg[0].position).distance(to_f64(leg[1].position))).sum();
        let has_sight = self.links.profile.sight;
        for leg in points.windows(2).filter(|leg| leg[1].link.is_none() && leg[1].leap.is_none() && has_sight) {
            let [from, to] = [leg[0].position, leg[1].position].map(to_f64);
            let count = (LOOKS * from.distance(to) / length.max(1e-9)).ceil().max(1.0);
            let mut hidden = |t: f64| {
                let place = to_f64(to_f32(self.planner.surface().project(from.lerp(to, t))?));
                (self.is_hidden(place, eyes) && self.planner.surface().is_free(place)).then_some(place)
            };
            if let Some((mut t, mut place)) =
                (0..=count as u32).map(|look| f64::from(look) / count).find_map(|t| Some((t, hidden(t)?)))
            {
                for back in [0.5, 0.25, 0.125, 0.0625].map(|part| part / count) {
                    (t, place) =
                        (t >= back).then(|| hidden(t - back)).flatten().map_or((t, place), |sooner| (t - back, sooner));
                }
                return Some(place);
            }
        }
        None
    }
}
