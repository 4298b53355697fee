//! Exact questions about one place, put to the obstacles themselves.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::config::{CRACK, WalkConfig, height_slack};
use super::faces::{Round, each_face, height_on, top_of};
use super::rims::Rims;
use crate::base::geometry::{Bounds, position_epsilon};
use crate::collision::{Blockers, ENDLESS, Obstacle};

/// Grid cells between the places where a short way is tried.
pub const SAMPLING: f64 = 0.5;
/// After this many gentle samples in a row, a steep one begins a new step.
const TREAD_SAMPLES: u32 = 3;

/// What a point is set on.
#[derive(Clone, Copy)]
pub struct Footing {
    pub height: f64,
    /// The top of what leaves no headroom there, if anything does and that top is within the walker's height.
    pub lid: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct GroundQuery<'a> {
    pub blockers: Blockers<'a>,
    pub config: &'a WalkConfig,
}

impl GroundQuery<'_> {
    /// Visits the height of each surface within `reach` over or under the point. Of a convex solid, only the top.
    /// Each reaches `margin` past its edges.
    fn each_surface(&self, point: DVec3, reach: f64, margin: f64, mut visit: impl FnMut(f64)) {
        let half = DVec3::new(CRACK, reach, CRACK);
        let (at, near) = (point.xz(), Bounds::new(point - half, point + half));
        let mut offer = |height: f64| {
            if (height - point.y).abs() <= reach {
                visit(f64::from(height as f32));
            }
        };
        self.blockers.each_in(&near, |_, obstacle| {
            if let Some(round) = Round::of(obstacle) {
                round.vertical_ray(at).into_iter().for_each(|(_, top, _)| offer(top));
            } else if obstacle.is_convex() {
                offer(top_of(obstacle, at, margin));
            } else {
                each_face(obstacle, &near, |face| height_on(face, at, margin).into_iter().for_each(&mut offer));
            }
        });
    }

    /// The heights of the surfaces over or under a place between two heights, the lowest first. Of those that lie within
    /// a step of each other, only the highest counts.
    pub fn surfaces(&self, at: DVec2, [low, high]: [f64; 2]) -> SmallVec<[f64; 8]> {
        let [low, high] = [low.max(-ENDLESS), high.min(ENDLESS)];
        let (mut heights, middle) = (SmallVec::<[f64; 8]>::new(), DVec3::new(at.x, 0.5 * (low + high), at.y));
        self.each_surface(middle, 0.5 * (high - low), CRACK, |height| heights.push(height));
        heights.sort_unstable_by(|a, b| b.total_cmp(a));
        heights.dedup_by(|lower, higher| *higher - *lower <= self.config.step.min(0.5 * self.config.height));
        heights.reverse();
        heights
    }

    /// The floor that a character with its pivot at the point would stand on.
    pub fn floor(&self, point: DVec3) -> Option<Footing> {
        let WalkConfig { height, step, .. } = *self.config;
        let (reach, cover) = (height.max(step), step.min(0.5 * height));
        let mut heights = SmallVec::<[f64; 32]>::new();
        self.each_surface(point, reach + cover, CRACK, |height| heights.push(height));
        // A pivot is more often over its floor than under it.
        let misfit = |height: f64| (point.y - height).max(3.0 * (height - point.y));
        let near = heights.iter().copied().filter(|height| (height - point.y).abs() <= reach);
        let mut floor = near.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)).then(b.total_cmp(&a)))?;
        // What lies just over a floor, as a rug or a stair does, is the floor.
        let known_up_to = point.y + reach + cover;
        // A leg may also run a step under its own ground, where the floor below has no headroom.
        let feet = if point.y + cover < floor + height { point.y } else { floor };
        loop {
            let slack = f64::from(height_slack(floor as f32));
            let most = (feet + cover).max(floor + step.min(0.9 * height)) + slack;
            let covers = |most: f64| {
                let may_be_any = most > known_up_to || heights.iter().any(|&top| top > floor && top <= most);
                may_be_any.then(|| self.cover(point.with_y(floor), most))?
            };
            match covers(most) {
                Some(higher) => floor = higher,
                None => return Some(Footing { height: floor, lid: covers(floor + height - slack) }),
            }
        }
    }

    /// For a settled point, which may be over a gap: the top of what leaves no headroom there, if that is within the
    /// walker's height.
    pub fn lid(&self, point: DVec3) -> Option<f64> {
        self.cover(point, point.y + self.config.height - f64::from(height_slack(point.y as f32)))
    }

    /// The highest surface right over the point, up to a height. One that ends a crack's width away is not over it.
    fn cover(&self, point: DVec3, up_to: f64) -> Option<f64> {
        let (reach, mut highest) = (0.5 * (up_to - point.y), point.y);
        self.each_surface(point + DVec3::Y * reach, reach, 2.0 * position_epsilon(point), |height| {
            highest = highest.max(height)
        });
        (highest > point.y).then_some(highest)
    }

    /// The highest surface within `reach` over or under the point.
    pub fn surface(&self, point: DVec3, reach: f64) -> Option<f64> {
        let mut highest: Option<f64> = None;
        self.each_surface(point, reach, CRACK, |height| {
            highest = Some(highest.map_or(height, |other| other.max(height)))
        });
        highest
    }

    /// The highest surface between two heights.
    pub fn surface_between(&self, point: DVec3, [low, high]: [f64; 2]) -> Option<f64> {
        (low < high).then(|| self.surface(point.with_y(0.5 * (low + high)), 0.5 * (high - low)))?
    }

    /// The same, or else the level of a narrow gap there.
    pub fn ground_between(&self, point: DVec3, heights: [f64; 2]) -> Option<f64> {
        let gap = || (heights[0] < heights[1]).then(|| Rims::around(*self, point.xz(), heights).gap())?;
        self.surface_between(point, heights).or_else(gap)
    }

    /// As [`surface`](Self::surface), but a narrow gap is ground too.
    pub fn ground(&self, point: DVec3, reach: f64) -> Option<f64> {
        let (surface, dip) = (self.surface(point, reach), self.config.dip());
        if surface.is_some_and(|height| point.y - height <= dip) {
            return surface;
        }
        let heights = [surface.map_or(point.y - reach, |bottom| bottom + self.config.lip()), point.y + reach];
        Rims::around(*self, point.xz(), heights).gap().or(surface)
    }

    /// Whether a settled point has a surface over it, up to a height.
    pub fn is_roofed(&self, point: DVec3, up_to: f64) -> bool {
        let slack = f64::from(height_slack(point.y as f32));
        self.cover(point + DVec3::Y * slack, up_to.min(point.y + 0.9 * self.config.height) + slack).is_some()
    }

    /// The exact height of walkable ground, from an estimate that is off by `error` or a step.
    pub fn refine(&self, estimate: DVec3, error: f64) -> f64 {
        let WalkConfig { height, step, gradient, cell_size, .. } = *self.config;
        let reach = (error + step.max(gradient * cell_size) + 0.01 * height).min(0.6 * height);
        self.ground(estimate, reach).unwrap_or(estimate.y)
    }

    /// The body is a capsule from a step above the feet to the head. These are the heights of its ends, and its radius.
    pub fn body(&self) -> ([f64; 2], f64) {
        let WalkConfig { radius, height, step, .. } = *self.config;
        let knee = step.min(0.5 * height);
        let girth = radius.min(0.5 * (height - knee));
        // A rounded foot must clear the slope that it stands on.
        let lift = (knee + girth).max(girth * (1.0 + self.config.gradient * self.config.gradient).sqrt()) + CRACK;
        let top = height - girth - CRACK;
        ([lift.min(top), top], girth)
    }

    /// Whether `hit` holds for any obstacle that touches the body.
    pub fn any_touching(&self, feet: DVec3, hit: impl FnMut(u32, &Obstacle) -> bool) -> bool {
        let (ends, girth) = self.body();
        self.any_in_way(ends.map(|height| feet + DVec3::Y * height), girth, hit)
    }

    pub fn is_blocked(&self, ends: [DVec3; 2], radius: f64) -> bool {
        self.any_in_way(ends, radius, |_, _| true)
    }

    fn any_in_way(&self, [a, b]: [DVec3; 2], radius: f64, mut hit: impl FnMut(u32, &Obstacle) -> bool) -> bool {
        self.blockers.any_along(a, b, radius, |slot, obstacle| {
            !(obstacle.is_one_way && self.config.is_side_view)
                && obstacle.touches_between(a, b, radius)
                && hit(slot, obstacle)
        })
    }

    /// The slot of the first obstacle that the body touches on a level way, within this many half cells. The mesh ends a
    /// little before the body touches anything, and at a drop it touches nothing.
    pub fn first_ahead(&self, feet: DVec3, toward: DVec3, half_cells: i32) -> Option<u32> {
        (0..=half_cells).find_map(|count| {
            let feet = feet.move_towards(toward.with_y(feet.y), 0.5 * self.config.cell_size * f64::from(count));
            let mut first: Option<(u64, u32)> = None;
            self.any_touching(feet, |slot, _| {
                let found = (self.blockers.space.obstacles().id(slot), slot);
                first = Some(first.map_or(found, |first| first.min(found)));
                false
            });
            first.map(|(_, slot)| slot)
        })
    }

    pub fn is_crowded(&self, feet: DVec3) -> bool {
        self.any_touching(feet, |_, _| true)
    }

    /// The point of the body that must not pass through a surface.
    pub fn knee(&self, feet: DVec3) -> DVec3 {
        feet + DVec3::Y * (self.config.step + 2.0 * CRACK).min(0.9 * self.config.height)
    }

    pub fn is_in_solid(&self, feet: DVec3) -> bool {
        let knee = self.knee(feet);
        self.blockers.any_along(knee, knee, 0.0, |_, obstacle| {
            obstacle.shape.is_solid() && obstacle.touches(knee, DVec3::ZERO, 0.0)
        })
    }

    /// From inside a solid the way may lead through solids. From on a surface it may lead to either side.
    pub fn crosses_surface(&self, from: DVec3, to: DVec3, in_solid: bool) -> bool {
        let (from, to) = (self.knee(from), self.knee(to));
        self.blockers.any_along(from, to, 0.0, |_, obstacle| {
            let on_it = obstacle.touches(from, DVec3::ZERO, 0.0);
            let from = from.move_towards(to, if on_it { 8.0 * obstacle.placement.skin } else { 0.0 });
            !(in_solid && obstacle.shape.is_solid() || obstacle.is_one_way && self.config.is_side_view)
                && obstacle.touches_between(from, to, 0.0)
        })
    }

    /// The places strictly between the ends of a short way, from `to` back. An agent that moves along the way is then
    /// judged by the same places on each frame, so what it may begin it may finish.
    pub fn samples(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = DVec3> {
        self.samples_every(SAMPLING, from, to)
    }

    pub fn samples_every(&self, cells: f64, from: DVec3, to: DVec3) -> impl DoubleEndedIterator<Item = DVec3> + use<> {
        let t = cells * self.config.cell_size / from.xz().distance(to.xz());
        (1..t.recip().ceil() as u32).map(move |count| to.lerp(from, t * f64::from(count)))
    }

    /// The highest climb over steep ground on a short straight way, unless a wall, a drop or a cliff is in it.
    pub fn climb_between(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let WalkConfig { step, gradient, cell_size, .. } = *self.config;
        let slack = f64::from(height_slack(to.y as f32));
        let gentle_rise = gradient * SAMPLING * cell_size + 0.2 * slack;
        let reach = gentle_rise.max(step) + slack;
        (!self.crosses_surface(from, to, false)).then_some(())?;
        let (mut last, mut climbed, mut tread, mut highest) = (to.y, 0.0, 0, 0.0_f64);
        for point in self.samples(from, to).map(Some).chain([None]) {
            let height = match point {
                Some(point) => self.ground(point.with_y(last), reach)?,
                None => self.ground(from, reach).map(|_| from.y).filter(|height| (height - last).abs() <= reach)?,
            };
            let rise = height - std::mem::replace(&mut last, height);
            if rise.abs() <= gentle_rise {
                tread += 1;
            } else {
                (climbed, tread) = (if tread < TREAD_SAMPLES { climbed + rise } else { rise }, 0);
                highest = highest.max(climbed.abs() - slack);
            }
        }
        Some(highest)
    }

    pub fn can_walk_between(&self, from: DVec3, to: DVec3) -> bool {
        self.climb_between(from, to).is_some_and(|climb| climb <= self.config.step)
    }

    /// For a short way that can be walked, with room at both ends.
    pub fn has_room_between(&self, from: DVec3, to: DVec3) -> bool {
        let ((ends, girth), mut last) = (self.body(), to);
        self.samples(from, to).map(|point| point.with_y(self.refine(point, 0.0))).chain([from]).all(|feet| {
            // Between two samples it may brush a corner.
            let stride = [std::mem::replace(&mut last, feet), feet];
            let brushes = |height: f64| self.is_blocked(stride.map(|end| end + DVec3::Y * height), girth);
            !ends.into_iter().any(brushes) && (feet == from || !self.is_crowded(feet))
        })
    }
}
