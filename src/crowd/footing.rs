//! What the moving world does to an agent: floors carry it, walls push it, and when crushed it comes out on a free side.

use glam::{DAffine3, DVec3, Vec3};

use super::agent::Agent;
use super::body::Space;
use super::edit_log::EditLog;
use super::level::{Asker, Level};
use super::walls::Fence;
use crate::api::agent::Goal;
use crate::api::answer::Reason;
use crate::base::geometry::to_f32;
use crate::base::limits::MAX_COORDINATE;
use crate::planner::{BodyCasts, Depenetration, ObstacleEdit};

/// An obstacle that goes farther in a tick than this many metres, plus this many a second, was put there: it has swept
/// nothing on its way.
const JUMP: (f64, f64) = (2.0, 30.0);
/// A way out is looked for in this many directions, on rings that widen by a quarter each.
const DIRECTIONS: u32 = 16;
const RINGS: i32 = 24;

pub fn within_world(point: DVec3) -> DVec3 {
    point.clamp(DVec3::splat((-MAX_COORDINATE).into()), DVec3::splat(MAX_COORDINATE.into()))
}

impl Agent {
    /// For an obstacle near it that has moved. Returns whether that is its floor.
    pub fn meet(
        &mut self,
        (edit, motion): (&ObstacleEdit, &DAffine3),
        seconds: f32,
        casts: BodyCasts,
        log: &EditLog,
    ) -> bool {
        let (at, is_fresh) = (self.body.at, |slot| log.is_fresh(slot));
        let carried = within_world(motion.transform_point3(at));
        // A host may have carried the body itself, as by making it a child of the platform.
        let (told, is_hosted) = (self.hosted.proposed, self.options.host_driven && !self.hosted.is_obedient);
        if is_hosted
            && 2.0 * motion.transform_point3(told).distance(at) < told.distance(at)
            && casts.stands_on(edit.slot, at)
        {
            return false;
        } else if !self.is_carried && casts.stands_on(edit.slot, carried) {
            self.is_carried = true;
            if !casts.crosses(at, carried, is_fresh) {
                (self.body.at, self.start) = (carried, self.start + (carried - at));
                self.arrival.place += (carried - at).as_vec3();
            }
            self.momentum = self.body.space.flat(motion.transform_vector3(self.momentum.as_dvec3()).as_vec3());
            self.plan.stray(at.distance(carried) as f32 * f32::from(self.plan.goal_floor != Some(edit.id)));
            return true;
        }
        (self.is_swept, self.hosted.sweep) = (true, (carried - at).as_vec3());
        // As the obstacle sees it, the agent has come from `carried`. If that took it in or through, it is put back.
        let from = at + self.body.space.flat((carried - at).as_vec3()).as_dvec3();
        if at.distance(from) <= JUMP.0 + JUMP.1 * f64::from(seconds)
            && let Some(clear) = casts.last_clear(edit.slot, from, at)
        {
            let pushed = clear.move_towards(from, self.body.radius.into());
            if !casts.crosses(at, pushed, |slot| slot == edit.slot) {
                self.body.at = pushed;
            }
        }
        false
    }

    /// How much farther a wall will have pushed it by the time that bodies which lag have made their moves.
    #[inline]
    pub fn coming_sweep(&self) -> Vec3 {
        if !self.is_swept || self.options.lead_time == 0.0 {
            return Vec3::ZERO;
        }
        (self.hosted.sweep * (self.step.span / self.hosted.seconds.max(1e-6))).clamp_length_max(self.body.radius)
    }

    /// For one beside a wall that has moved. Contacts must not count on pushing it back.
    fn lean_on_sweep(&mut self, asker: &mut impl Asker) {
        let mut push = -self.body.way_to(self.start);
        // Physics may have done the last push, so the next is found by trying the wall's move again.
        if self.options.lead_time > 0.0 {
            let next = within_world(self.body.at - self.body.space.flat(self.hosted.sweep).as_dvec3());
            self.hosted.sweep = match asker.ask(self.options.profile, |query| query.footing(next)) {
                Some((on, Depenetration::Moved(free))) => self.body.space.flat((free - on).as_vec3()),
                _ => Vec3::ZERO,
            };
            push += self.hosted.sweep;
        }
        self.met = push.try_normalize().map(|normal| Fence { normal, gap: 0.0 });
    }

    /// For the floor under its goal, when that has moved.
    pub fn carry_goal(&mut self, motion: &DAffine3, is_aboard: bool) {
        let carry = |point: DVec3| within_world(motion.transform_point3(point));
        if !self.plan.is_goal_fresh {
            self.aim = carry(self.aim);
            self.goal = Some(Goal::Point(to_f32(self.aim)));
        }
        if is_aboard {
            self.corridor.carry(carry);
            (self.plan.aimed_at, self.arrival.aim) =
                (carry(self.plan.aimed_at), carry(self.arrival.aim.as_dvec3()).as_vec3());
        }
    }

    /// Puts it on its surface, and clear of obstacles.
    pub fn find_footing(&mut self, level: &impl Level, log: &EditLog, asker: &mut impl Asker) {
        self.is_unsettled = false;
        if self.traits.is_orphan || self.crossing.is_some_and(|crossing| crossing.is_under_way) {
            return;
        }
        let (at, profile, is_placed) = (self.body.at, self.options.profile, self.plan.is_placed);
        let footing = asker.ask(profile, |query| query.footing(at));
        // One whose floor has gone does not drop onto the next one down.
        let drop = f64::from(self.body.extent[1]) * if self.options.host_driven { f64::INFINITY } else { 0.5 };
        let footing = footing.filter(|(on, _)| !(is_placed && self.traits.is_walker && at.y - on.y > drop));
        let Some((on, way_out)) = footing else { return self.strand(Reason::StartOffGround) };
        // The surface rounds to f32, which may swallow a slow move whole.
        let on = on + self.body.space.flat((at - on).as_vec3()).as_dvec3();
        let casts = level.casts(profile);
        let free = match way_out {
            Depenetration::Free | Depenetration::Snapped(_) => Some(on),
            Depenetration::Moved(free) if !is_placed || !casts.crosses(on, free, |slot| log.is_fresh(slot)) => {
                Some(free)
            }
            _ => self.way_out(on, casts, log, asker),
        };
        self.body.at = free.unwrap_or(on);
        if !is_placed {
            self.start = self.body.at;
        }
        if self.is_swept {
            self.lean_on_sweep(asker);
        }
        self.plan.is_placed = true;
        self.plan.stray(on.distance(self.body.at) as f32);
        if on.distance(self.body.at) > self.body.scale().into() {
            self.neighbours.forget();
        }
        if free.is_none() {
            self.strand(Reason::StartIsolated);
        } else if self.stranded.take().is_some() {
            self.restart();
        }
    }

    /// The nearest free place found that is not across anything still.
    fn way_out(&self, from: DVec3, casts: BodyCasts, log: &EditLog, asker: &mut impl Asker) -> Option<DVec3> {
        let space = self.body.space;
        let directions = (0..DIRECTIONS).map(|index| {
            let (sine, cosine) = libm::sincosf(std::f32::consts::TAU * index as f32 / DIRECTIONS as f32);
            space.lift(cosine, sine).as_dvec3()
        });
        let directions = directions.chain([DVec3::Y, DVec3::NEG_Y].into_iter().filter(|_| space == Space::Air));
        let distances = (0..RINGS).scan(f64::from(0.5 * self.body.scale().max(0.2)), |distance, _| {
            Some(std::mem::replace(distance, *distance * 1.25))
        });
        let is_open = |to: DVec3| !casts.crosses(from, to, |slot| log.is_fresh(slot));
        distances
            .flat_map(|distance| directions.clone().map(move |direction| within_world(from + direction * distance)))
            .find_map(|to| {
                let (on, way_out) =
                    is_open(to).then(|| asker.ask(self.options.profile, |query| query.footing(to)))??;
                way_out.place(on).filter(|&free| free.distance(to) <= f64::from(self.body.scale()) && is_open(free))
            })
    }
}
