//! Any surface, with areas on it: closed ones stop the agent as walls do, and the others price its legs.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::weighted::{Space, border_margin};
use super::{Barrier, Boundary, Clearing, Depenetration, Scene, Sides, Surface};
use crate::api::profile::{Motion, Profile};
use crate::base::geometry::flat::nearest_on_edge;
use crate::base::geometry::{Bounds, position_epsilon, to_f32, to_f64};
use crate::base::limits::MAX_COORDINATE;
use crate::build::border::{each_edge, is_prism};
use crate::build::section::Slab;
use crate::collision::Tariff;
use crate::search::{NoRoute, SearchResult};
use crate::waypoints::Sight;

/// A border is looked for straight out of each area nearby, and in this many other directions.
const DIRECTIONS: u32 = 32;

pub trait Surfaced {
    fn surface(&mut self) -> &mut dyn Surface;
}

impl Surfaced for &mut dyn Surface {
    fn surface(&mut self) -> &mut dyn Surface {
        *self
    }
}

pub struct Priced<'a, S> {
    pub inner: S,
    scene: &'a Scene<'a>,
}

impl<'a, S: Surfaced> Priced<'a, S> {
    #[inline]
    pub fn new(inner: S, scene: &'a Scene<'a>) -> Self {
        Self { inner, scene }
    }

    /// With its areas, if any matter.
    #[inline]
    pub fn surface(&mut self) -> &mut dyn Surface {
        if self.scene.tariff.is_some() { self } else { self.inner.surface() }
    }

    fn closed(&self) -> Option<Tariff<'a>> {
        self.scene.tariff.filter(Tariff::closes)
    }

    fn is_open(&self, point: DVec3) -> bool {
        self.closed().is_none_or(|tariff| tariff.is_open(point))
    }

    /// The points of a straight way, which on the ground may be more than its ends.
    fn straight(&mut self, from: DVec3, to: DVec3) -> Vec<DVec3> {
        let mut points = vec![from];
        if self.scene.profile.is_walker() {
            self.inner.surface().drape(from, to, &mut points);
        }
        points.push(to);
        points
    }

    /// For a way that no wall is in.
    fn is_open_along(&mut self, from: DVec3, to: DVec3) -> bool {
        let Some(tariff) = self.closed() else { return true };
        let Profile { step, radius, .. } = *self.scene.profile;
        let is_straight = !self.scene.profile.is_walker() || from.distance(to) <= (step + radius).into();
        tariff.is_open(to)
            && if is_straight { tariff.cost([from, to]) } else { tariff.cost_along(&self.straight(from, to)) }
                < f64::INFINITY
    }

    /// The first place on a straight way where it is open, or with `is_open` false closed, and that area's slot.
    fn first_span(&mut self, tariff: Tariff, [from, to]: [DVec3; 2], is_open: bool) -> Option<(DVec3, [u32; 2])> {
        let end = self.inner.surface().ray(from, to).unwrap_or_else(|stop| stop.point);
        let mut before = crate::base::NONE;
        self.straight(from, end).windows(2).find_map(|leg| {
            let least = if is_open { 2.0 * border_margin(from) / leg[0].distance(leg[1]) } else { 0.0 };
            tariff.spans([leg[0], leg[1]]).iter().find_map(|span| {
                let areas = [std::mem::replace(&mut before, span.area), span.area];
                (span.factor.is_finite() == is_open && span.ends[1] - span.ends[0] >= least)
                    .then(|| (leg[0].lerp(leg[1], span.ends[0]), areas))
            })
        })
    }

    /// The nearest such place found by heading straight from a point, up to a distance, and the way there.
    fn nearest_span(&mut self, tariff: Tariff, point: DVec3, within: f64, is_open: bool) -> Option<(DVec3, DVec3)> {
        let (space, mut best) = (self.scene.space(), None::<(DVec3, DVec3)>);
        let extent = self.scene.blockers.space.area_tree().bounds();
        let within = within
            .min(space.steered((point - extent.centre()).abs() + extent.half()).length() + 1.0)
            .min(MAX_COORDINATE.into());
        let mut reach = within.min(1.0);
        loop {
            for heading in self.headings(tariff, point, reach) {
                let most = best.map_or(reach, |best| best.0.distance(point) - 1e-6);
                let found = self.first_span(tariff, [point, point + heading * most], is_open);
                best = found.map(|(at, _)| (at, heading)).filter(|found| found.0.distance(point) <= most).or(best);
            }
            if best.is_some() || reach >= within {
                return best;
            }
            reach = within.min(4.0 * reach);
        }
    }

    fn headings(&self, tariff: Tariff, point: DVec3, reach: f64) -> SmallVec<[DVec3; 64]> {
        let (space, mut headings) = (self.scene.space(), SmallVec::<[DVec3; 64]>::new());
        if self.scene.profile.motion == Motion::Side {
            return [DVec3::X, DVec3::NEG_X][..].into();
        }
        for slot in
            tariff.areas(reach * reach, |bounds: &Bounds| bounds.distance_squared(point)).into_iter().rev().take(8)
        {
            headings.extend(
                space.border_normal(tariff.area(slot), point, reach).into_iter().flat_map(|normal| [normal, -normal]),
            );
        }
        let round =
            (0..DIRECTIONS).map(|index| DVec2::from(libm::sincos(TAU * f64::from(index) / f64::from(DIRECTIONS))));
        headings.extend(round.map(|heading| space.plane().lift(heading, 0.0)));
        headings.extend([DVec3::Y, DVec3::NEG_Y].into_iter().filter(|_| space == Space::Air));
        headings
    }

    /// For a point that no obstacle is near.
    fn way_out(&mut self, tariff: Tariff, point: DVec3) -> Option<DVec3> {
        let (border, heading) = self.nearest_span(tariff, point, f64::INFINITY, true)?;
        // On rough ground the border may lie a little farther on.
        [1.0, 4.0, 16.0, 64.0, 256.0].into_iter().find_map(|margins| {
            let beyond = self.inner.surface().project(border + heading * (margins * border_margin(border)))?;
            Some(to_f64(to_f32(beyond))).filter(|&beyond| self.is_free(beyond))
        })
    }

    /// For a move that meets a closed area before any wall.
    fn slide_along_border(&mut self, from: DVec3, displacement: DVec3) -> Option<DVec3> {
        let (tariff, target) = (self.closed()?, from + displacement);
        self.first_span(tariff, [from, target], false).filter(|_| tariff.is_open(from))?;
        let Boundary { point, normal, .. } = self.ray(from, target).err()?;
        let to = point + (target - point).reject_from_normalized(normal) + normal * 2.0 * position_epsilon(from);
        self.project(to).map(|to| to_f64(to_f32(to))).filter(|&to| self.can_slide(from, to))
    }

    /// Visits the borders of the closed areas near a point, unless those may not be where the agent is stopped.
    fn list_borders(&mut self, tariff: Tariff, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> bool {
        let (space, is_closed) = (self.scene.space(), |slot: &u32| tariff.of_area(*slot) == f64::INFINITY);
        let mut near = tariff.areas(4.0 * reach * reach, |bounds| bounds.distance_squared(point));
        near.drain(..near.iter().position(is_closed).unwrap_or(near.len()));
        let is_plain = |slot: &u32| is_closed(slot) && tariff.area(*slot).shape.is_solid();
        if space == Space::Air || tariff.base() == f64::INFINITY || !near.iter().all(is_plain) {
            return false;
        }
        let (plane, mut borders) = (space.plane(), SmallVec::<[Barrier; 8]>::new());
        let (at, level) = (plane.flatten(point), plane.split(point).z);
        for area in near.iter().map(|&slot| tariff.area(slot)) {
            let (first, clearance) = (borders.len(), area.placement.skin + 0.25 * border_margin(point));
            each_edge(area, Slab { plane, low: level, high: level }, |[from, to], radius| {
                let is_near = nearest_on_edge(from, to, at).distance(at) < reach + radius;
                borders.extend(is_near.then_some(Barrier { from, to, margin: radius + clearance }));
            });
            // The ground may lead under it or over it.
            let is_on_it = |border: &Barrier| {
                let (foot, bounds) = (nearest_on_edge(border.from, border.to, at), area.reach());
                let ground = self.project(plane.lift(foot.move_towards(at, border.margin), level));
                ground.is_none_or(|ground| {
                    ground.y == level
                        || is_prism(area, plane) && (bounds.low.y..bounds.high.y).contains(&(ground.y as f32))
                })
            };
            if space == Space::Ground && !borders[first..].iter().all(is_on_it) {
                return false;
            }
        }
        borders.into_iter().for_each(visit);
        true
    }

    fn short_of(&mut self, border: DVec3, from: DVec3) -> DVec3 {
        let point = border.move_towards(from, border_margin(border));
        self.inner.surface().project(point).unwrap_or(point)
    }
}

impl<S: Surfaced> Sight for Priced<'_, S> {
    fn line_of_sight(&mut self, a: DVec3, b: DVec3) -> bool {
        self.inner.surface().line_of_sight(a, b) && self.is_open(a) && self.is_open_along(a, b)
    }

    fn legs_bend(&self) -> bool {
        true
    }

    fn least_factor(&self) -> f64 {
        self.scene.least_factor()
    }

    fn leg(&mut self, from: DVec3, to: DVec3, bends: Option<&mut Vec<DVec3>>) -> SearchResult<f64> {
        let Some(tariff) = self.scene.tariff else { return self.inner.surface().leg(from, to, bends) };
        let (mut own, mut last) = (Vec::new(), from);
        let bends = bends.unwrap_or(&mut own);
        let first = bends.len();
        self.inner.surface().leg(from, to, Some(bends))?;
        let cost =
            bends[first..].iter().chain([&to]).map(|&at| tariff.cost([std::mem::replace(&mut last, at), at])).sum();
        Some(cost).filter(|&cost| cost < f64::INFINITY).ok_or(NoRoute::Unreachable)
    }
}

impl<S: Surfaced> Surface for Priced<'_, S> {
    fn is_void(&mut self) -> bool {
        self.inner.surface().is_void()
    }

    fn project(&mut self, point: DVec3) -> Option<DVec3> {
        self.inner.surface().project(point)
    }

    fn is_free(&mut self, point: DVec3) -> bool {
        self.is_open(point) && self.inner.surface().is_free(point)
    }

    fn depenetrate(&mut self, point: DVec3) -> Depenetration {
        let way_out = self.inner.surface().depenetrate(point);
        match way_out.place(point).zip(self.closed()).filter(|&(free, tariff)| !tariff.is_open(free)) {
            Some((free, tariff)) => self.way_out(tariff, free).map_or(Depenetration::Trapped, Depenetration::Moved),
            None => way_out,
        }
    }

    fn other_sides(&mut self, point: DVec3, sides: Sides) -> SmallVec<[DVec3; 6]> {
        self.inner.surface().other_sides(point, sides).into_iter().filter(|&side| self.is_open(side)).collect()
    }

    fn first_footing(&mut self, point: DVec3, side: DVec3) -> Option<DVec3> {
        self.inner.surface().first_footing(point, side).map(|first| if self.is_open(first) { first } else { side })
    }

    fn is_on_last_leg(&mut self, point: DVec3, goal: DVec3) -> bool {
        self.inner.surface().is_on_last_leg(point, goal)
            && self.closed().is_none_or(|tariff| tariff.cost([point, goal]) < f64::INFINITY)
    }

    fn first_obstacle(&mut self, from: DVec3, to: DVec3) -> Option<u32> {
        self.inner.surface().first_obstacle(from, to)
    }

    fn nearest_place(&mut self, point: DVec3, within: f64) -> Option<DVec3> {
        let place = self.inner.surface().nearest_place(point, within)?;
        let Some(tariff) = self.closed().filter(|tariff| !tariff.is_open(place)) else { return Some(place) };
        self.way_out(tariff, place).filter(|open| open.distance(point) <= within)
    }

    fn nearest_boundary(&mut self, point: DVec3, within: f64) -> Option<Boundary> {
        let wall = self.inner.surface().nearest_boundary(point, within);
        let within = wall.map_or(within, |wall| wall.point.distance(point));
        let border = self.closed().and_then(|tariff| self.nearest_span(tariff, point, within, false));
        border.and_then(|(at, heading)| self.ray(point, at + heading).err()).or(wall)
    }

    fn ray(&mut self, from: DVec3, to: DVec3) -> Result<DVec3, Boundary> {
        let border = self.closed().and_then(|tariff| Some((tariff, self.first_span(tariff, [from, to], false)?)));
        let Some((tariff, (at, [before, after]))) = border else { return self.inner.surface().ray(from, to) };
        let (area, back) = (
            Some(tariff.later(before, after)).filter(|&slot| slot != crate::base::NONE),
            self.scene.space().steered(from - to),
        );
        let normal = area.and_then(|slot| self.scene.space().border_normal(tariff.area(slot), at, 1.0));
        let normal = normal.map_or(back.normalize_or(DVec3::X), |normal| normal * normal.dot(back).signum());
        Err(Boundary { point: self.short_of(at, from), normal, solid: area })
    }

    fn floors(&mut self, point: DVec3, reach: f64) -> SmallVec<[f64; 8]> {
        self.inner.surface().floors(point, reach)
    }

    fn drape(&mut self, from: DVec3, to: DVec3, points: &mut Vec<DVec3>) {
        self.inner.surface().drape(from, to, points);
    }

    fn can_slide(&mut self, from: DVec3, to: DVec3) -> bool {
        self.inner.surface().can_slide(from, to) && self.is_open_along(from, to)
    }

    fn barriers_near(&mut self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Barrier)) -> Clearing {
        let (clearing, space) = (self.inner.surface().barriers_near(point, reach, visit), self.scene.space());
        // On a slope a move is longer than it is in plan.
        let stretch = if space == Space::Ground { 2.0 } else { 1.0 };
        let Some(tariff) = self.closed() else { return clearing };
        match tariff.room(point, stretch * reach, |way| space.steered(way)) / stretch {
            room if room >= reach => clearing,
            // With no ground known, each move on it is still checked.
            _ if self.list_borders(tariff, point, reach, visit) => Clearing { ground: None, ..clearing },
            room => Clearing { reach: clearing.reach.min(room), ..clearing },
        }
    }

    fn slide(&mut self, from: DVec3, displacement: DVec3) -> Option<DVec3> {
        let end = self.inner.surface().slide(from, displacement).filter(|&to| self.is_open_along(from, to));
        end.or_else(|| self.slide_along_border(from, displacement))
    }
}
