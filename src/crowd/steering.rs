//! One step of one agent: the move that it would like, and after contacts the move that it makes.

use glam::{DVec3, Vec3};

use super::agent::Agent;
use super::avoidance::Company;
use super::body::Role;
use super::level::{Asker, Level};
use super::review::Urgency;
use super::tick::Context;
use super::walls::{Fence, Fences};
use crate::api::agent::AgentState;
use crate::base::geometry::position_epsilon;
use crate::base::limits::MAX_COORDINATE;

/// One that has no speed of its own can still be pushed at this many radii a second.
const PUSHED_SPEED: f32 = 4.0;
/// Slower than this, in radii a second, a push is none.
const CREEP: f32 = 0.02;

/// Contacts begin from this part of their last push. From nothing, a press would have to build up anew in each step, and
/// a dense crowd would tremble.
const WARM_START: f32 = 0.8;

/// One that is jostled keeps this part of its velocity in a step, until it is down to this part of its speed.
const INERTIA: (f32, f32) = (0.15, 0.03);

/// A sidestep is cut to what walls leave of it in this many seconds.
const DODGE_TIME: f32 = 0.07;

/// A step under way.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub displacement: Vec3,
    /// The longest that it may be.
    pub limit: f32,
    /// The part of it that is its own doing, and the velocity that contacts added to the last one.
    own: Vec3,
    push: Vec3,
    /// The seconds that it is for.
    pub span: f32,
    /// A bit for each neighbour that it may touch.
    pub contacts: u16,
    /// It has been steered in this step.
    pub is_taken: bool,
    /// The fences are all that it could meet.
    pub is_fenced: bool,
    pub is_driven: bool,
    /// It is close to the mouth of a link.
    pub wants_link: bool,
    pub fences: Fences,
}

impl Agent {
    /// `seconds` have passed, and the move is for `span` seconds.
    pub fn steer(&mut self, [seconds, span]: [f32; 2], context: &Context<impl Level>, asker: &mut impl Asker) {
        let (speed, scale) = (self.options.speed, self.body.scale());
        let is_commanded = std::mem::take(&mut self.shove.1);
        if !is_commanded {
            self.shove.0 = self.shove.0.move_towards(Vec3::ZERO, self.options.acceleration * seconds);
        }
        let shove = self.body.space.flat(self.shove.0);
        let top_speed = if speed > 0.0 { speed.max(self.momentum.length()) } else { PUSHED_SPEED * scale };
        let pushed = self.body.way_to(self.start).length() * f32::from(context.is_first_step);
        self.step.limit = ((top_speed + shove.length()) * span - pushed).max(0.25 * top_speed * span);
        (self.step.span, self.step.is_taken, self.step.wants_link) = (span, true, false);
        self.neighbours.age(seconds, &self.body, top_speed, (context.grid, context.bodies));
        let last_fences = self.step.fences;
        self.step.fences.clear();
        if self.stranded.is_some() {
            (self.step.displacement, self.step.limit, self.step.contacts, self.step.is_driven) = Default::default();
            return;
        } else if self.crossing.is_some() && self.cross(seconds, asker) {
            self.step.own = self.step.displacement;
            self.step.contacts = self.survey(Vec3::ZERO, span, context.bodies).contacts;
            return;
        }
        if self.state == AgentState::Moving {
            let skipped = self.corridor.advance(&self.body, self.momentum.length() * span);
            self.plan.stray(if skipped > scale { scale } else { 0.0 });
            self.look_ahead(seconds, asker);
            self.check_berth(asker);
        }
        let course = if is_commanded { None } else { self.course(shove) };
        self.body.role = self.role();
        let preferred = course.map_or(Vec3::ZERO, |course| course.direction * course.speed);
        let mut company = self.survey(preferred, span, context.bodies);
        // Speed spent on stepping into a wall is lost, and two who did so at a door's jambs would hold it shut.
        company.sidestep = last_fences.deflect(company.sidestep.clamp_length_max(speed) * DODGE_TIME) / DODGE_TIME;
        self.body.oncoming = company.oncoming;
        let course = course.filter(|course| !self.settle_down(course, &company, seconds, context, asker));
        let own = match course {
            Some(course) => self.pursue(&course, &company, [seconds, span], context),
            None => {
                self.momentum =
                    company.limit(self.momentum.move_towards(Vec3::ZERO, self.options.acceleration * seconds));
                self.momentum * span
            }
        };
        let push = if company.contacts == 0 { Vec3::ZERO } else { self.step.push * (WARM_START * span) };
        self.step.own = own + shove * span;
        self.step.is_driven = course.is_some() || own != Vec3::ZERO || shove != Vec3::ZERO;
        self.step.contacts = company.contacts;
        self.step.displacement = self.with_inertia(self.step.own + push);
        self.fence(asker);
    }

    /// In a throng it slows down before it is carried back, and those who press on it must wait for that.
    #[inline]
    pub fn with_inertia(&self, displacement: Vec3) -> Vec3 {
        let (last, span) = (self.body.velocity, self.step.span);
        let (squared, slow) = (last.length_squared(), INERTIA.1 * self.options.speed);
        let lacking = INERTIA.0 * squared * span - displacement.dot(last);
        let is_jostled = self.body.role == Role::Going && self.step.contacts != 0 && self.shove.0 == Vec3::ZERO;
        if lacking > 0.0 && is_jostled && squared > slow * slow {
            displacement + last * (lacking / squared)
        } else {
            displacement
        }
    }

    /// Where it wants to go, if anywhere.
    #[inline]
    fn course(&mut self, shove: Vec3) -> Option<Course> {
        let corner = self.corner()?;
        let (direction, distance) = self.body.way_to(corner).normalize_and_length();
        let (options, scale) = (&self.options, self.body.scale());
        (self.body.heading, self.body.remaining) = (direction, distance + self.corridor.beyond());
        self.body.end = self.corridor.end + self.drift();
        let is_wanted = self.state == AgentState::Moving || self.arrival.is_returning;
        // It does not set off until it has stopped sliding backward.
        if !is_wanted || options.paused || shove.dot(direction) < 0.0 {
            return None;
        }
        let room = (self.body.remaining - self.stopping_distance()).max(0.0);
        let mut speed = options.speed;
        if options.braking || self.arrival.is_returning {
            speed = speed.min((2.0 * options.acceleration * room).sqrt());
        }
        // The legs round a corner are short, and stopping at each would slow it.
        let mut reach =
            room.min(if self.corridor.points().len() > 1 { distance + 0.5 * self.body.radius } else { distance });
        if self.corridor.link_ahead().is_some() {
            let queue = 3.0 * scale;
            self.step.wants_link = distance <= 2.0 * queue + 2.0 * speed * self.step.span && room > distance;
            if room > distance {
                reach = (distance - queue).max(0.0);
                speed =
                    if self.step.wants_link { speed.min((2.0 * options.acceleration * reach).sqrt()) } else { speed };
            }
        } else if self.corridor.points().len() == 1 && self.corridor.rest.is_some() {
            self.plan.hasten(Urgency::Now);
        }
        Some(Course { direction, speed, room, reach })
    }

    /// Updates its momentum, and returns its move.
    #[inline]
    fn pursue(
        &mut self,
        course: &Course,
        company: &Company,
        [seconds, span]: [f32; 2],
        context: &Context<impl Level>,
    ) -> Vec3 {
        let (top_speed, change) = (self.options.speed, self.options.acceleration * seconds);
        let heading = match self.way_to_berth(course, seconds).filter(|_| !company.has_rivals) {
            _ if self.arrival.is_backing_out() => (company.way_aside - course.direction).normalize_or_zero(),
            Some(heading) => heading,
            None => self.way_round_pack(course, company, context),
        };
        let wanted = heading * course.speed + self.body.space.flat(company.sidestep).clamp_length_max(course.speed);
        let wanted = self.body.space.flat(company.limit(wanted.clamp_length_max(course.speed)));
        let (direction, speed) = wanted.normalize_and_length();
        let direction = if speed > 1e-6 { direction } else { course.direction };
        let along = self.momentum.dot(direction);
        let (drift, drifting) = (self.momentum - direction * along).normalize_and_length();
        let along = along + (speed - along).clamp(-change, change);
        // Drift is held to what can be lost in half the way to the end, so that momentum never leads into an orbit.
        let most = (self.options.acceleration * self.body.remaining).min(top_speed * top_speed - along * along);
        let drifting = (drifting - change).min(most.max(0.0).sqrt());
        let momentum = direction * along + if drifting > 0.0 { drift * drifting } else { Vec3::ZERO };
        self.momentum = self.body.space.flat(company.limit(momentum));
        let ahead = self.momentum.dot(course.direction) * span;
        if ahead > course.reach { course.direction * course.reach } else { self.momentum * span }
    }

    /// Lists the walls that the step could meet.
    #[inline]
    fn fence(&mut self, asker: &mut impl Asker) {
        let (body, limit) = (&self.body, self.step.limit);
        self.step.is_fenced = self.walls.cover(body, limit);
        if !self.step.is_fenced && self.walls.are_left_behind(body, limit) {
            self.walls = asker.ask(self.options.profile, |query| self.walls.read(body, query));
            self.step.is_fenced = self.walls.cover(body, limit);
        }
        // A walker's goal may lie a little outside the edges of the ground, where only the surface knows the way.
        self.step.is_fenced &= !(self.traits.is_walker
            && self.step.is_driven
            && body.remaining < 3.0 * body.scale()
            && self.corridor.points().len() <= 2);
        if self.step.is_fenced {
            self.walls.fence(body, (self.step.displacement, limit), &mut self.step.fences);
        } else if let Some(fence) = self.met {
            self.step.fences.push(fence);
        }
    }

    /// Makes the move that contacts have left it.
    pub fn advance(&mut self, level: &impl Level, asker: &mut impl Asker) {
        let (from, Step { limit, span, is_driven, .. }) = (self.body.at, self.step);
        let (wanted, creep) = (self.step.displacement, CREEP * self.body.scale() * span);
        self.step.push = (wanted - self.step.own) / span;
        if self.body.role == Role::Crossing {
            self.body.at += wanted.as_dvec3();
            self.body.velocity = wanted.clamp_length_max(self.options.speed * span) / span;
            return;
        } else if !is_driven && wanted.length() <= creep {
            self.body.velocity = Vec3::ZERO;
            return;
        }
        let asked = self.step.fences.confine(wanted.clamp_length_max(limit));
        let bounds = DVec3::splat(MAX_COORDINATE.into());
        self.body.at = if self.step.is_fenced && !self.traits.is_walker {
            (from + asked.as_dvec3()).clamp(-bounds, bounds)
        } else {
            self.slide(asked, level, asker)
        };
        // What a wall leaves of a push may be creep too.
        if !is_driven && self.body.at.distance(from) <= creep.into() {
            self.body.at = from;
        }
        if !self.step.is_fenced && self.traits.is_walker {
            self.walls.doubt(&self.body);
        }
        let made = self.body.space.flat((self.body.at - from).as_vec3());
        self.body.velocity = made / span;
        let (away, lost) = (made - wanted.clamp_length_max(limit)).normalize_and_length();
        if lost > 0.01 * made.length() && lost > 1e-6 {
            // A wall takes the part of its momentum that it stopped.
            self.momentum -= away * (self.momentum.dot(away) - self.body.velocity.dot(away).min(0.0)).min(0.0);
        }
        let ahead = made.dot(self.body.heading);
        let is_hindered = lost > 0.5 * wanted.length();
        self.plan.stray(if is_hindered { self.body.scale() } else { (made - self.body.heading * ahead).length() });
    }

    /// Has the surface make the move, and remembers what stopped it.
    fn slide(&mut self, displacement: Vec3, level: &impl Level, asker: &mut impl Asker) -> DVec3 {
        let (from, target) = (self.body.at, self.body.at + displacement.as_dvec3());
        let (profile, displacement) = (self.options.profile, displacement.as_dvec3());
        let ground = self.walls.ground.filter(|_| self.step.is_fenced && self.step.fences.is_empty());
        let end = ground.and_then(|ground| level.casts(profile).step_on(ground, from, displacement));
        let end = end.unwrap_or_else(|| asker.ask(profile, |query| query.slide_on(from, displacement)));
        let (normal, short) = self.body.space.flat((end - target).as_vec3()).normalize_and_length();
        let rounding = 2.0 * position_epsilon(from) as f32;
        // The fence is put a little into the wall, so that it is met again for as long as it is pressed on.
        self.met = (short > rounding).then_some(Fence { normal, gap: 0.1 * self.step.limit + 2.0 * rounding });
        // The surface rounds to f32, which may swallow a slow move whole.
        let lost = self.body.space.flat((target - end).as_vec3()).as_dvec3();
        if lost.abs().max_element() <= 2.4e-7 * from.abs().max_element() { end + lost } else { end }
    }
}

#[derive(Clone, Copy)]
pub struct Course {
    /// Toward the next corner.
    pub direction: Vec3,
    pub speed: f32,
    /// How much farther it must go in all, and how far it may in this step.
    pub room: f32,
    pub reach: f32,
}
