//! A tick. Each agent reads the others as they were before the step, so the order and the threads change nothing.

use glam::{DVec3, Vec3};

use super::agent::Agent;
use super::body::{Body, Role, Space};
use super::edit_log::{EditLog, reach};
use super::footing::within_world;
use super::grid::Grid;
use super::level::{Asker, Level};
use super::pack::Packs;
use super::review::{PERIOD, Urgency};
use super::{Crowd, Duty, walls};
use crate::api::agent::{AgentState, Goal};
use crate::api::answer::Reason;
use crate::base::geometry::{Bounds, to_f32};
use crate::base::id::Store;

/// A longer tick is taken in several steps, up to this many.
const LONGEST_STEP: f32 = 0.035;
const MAX_STEPS: f32 = 64.0;
/// A tick reviews the routes to at most this many goals, or in a larger crowd enough to review all twice in a period.
const MIN_GOALS: usize = 160;
/// This many more routes to one goal cost about as much as the first, since they share the planner's caches.
const SHARERS: usize = 8;
/// A crowd this small can afford a new route for each agent after every edit.
const SMALL_CROWD: usize = 8;
/// A thread takes at least this many agents at a time, which pays for waking it.
const MIN_SHARE: usize = 128;
/// The seconds of stillness after which an agent sleeps.
const SLEEP_TIME: f32 = 0.1;

/// What every agent may read in a step.
pub struct Context<'a, L> {
    pub level: &'a L,
    pub ids: &'a Store<()>,
    pub bodies: &'a [Body],
    pub grid: &'a Grid,
    pub log: &'a EditLog,
    pub packs: &'a Packs,
    pub clock: f64,
    pub tick: u64,
    pub is_small: bool,
    pub is_first_step: bool,
}

/// The agents and their duties, and the rest of a crowd as a context.
macro_rules! split {
    ($crowd:expr, $level:expr, $is_first_step:expr) => {{
        let Crowd { agents, duties, ids, bodies, grid, log, packs, clock, ticks, .. } = $crowd;
        let (clock, tick, is_small) = (*clock, *ticks, ids.len() <= SMALL_CROWD);
        (
            agents,
            duties,
            Context {
                level: $level,
                ids,
                bodies,
                grid,
                log,
                packs,
                clock,
                tick,
                is_small,
                is_first_step: $is_first_step,
            },
        )
    }};
}

impl Crowd {
    pub fn tick(&mut self, seconds: f32, level: &impl Level) {
        if seconds == 0.0 {
            return;
        }
        (self.ticks, self.clock) = (self.ticks + 1, self.clock + f64::from(seconds));
        // Long enough after the last edit for every route to have been reviewed.
        if self.calm_seconds > 2.0 * PERIOD {
            return;
        }
        self.calm_seconds += f64::from(seconds);
        self.log.begin_tick(self.ticks, self.clock);
        self.meet_edits(seconds, level);
        self.pick_reviews(seconds, level);
        self.give_berths(seconds);
        let steps = (seconds / LONGEST_STEP).ceil().clamp(1.0, MAX_STEPS);
        for step in 0..steps as u32 {
            self.step([seconds / steps, seconds], [step == 0, step + 1 == steps as u32], level);
        }
        self.log.end_tick();
    }

    /// Wakes the agents near edited obstacles, and moves those that are carried or swept along.
    fn meet_edits(&mut self, seconds: f32, level: &impl Level) {
        let Self { agents, duties, bodies, grid, log, floors, widest, .. } = self;
        floors.clear();
        for (index, edit) in (0..).zip(&log.fresh) {
            let (swept, motion) = (edit.bounds(), edit.motion());
            // A jump is two edits, far apart.
            let parts = match [edit.before, edit.after].map(|placement| placement.map(|placement| placement.bounds)) {
                [Some(before), Some(after)] if !before.grown(2.0 + 30.0 * f64::from(seconds)).overlaps(&after) => {
                    [before, after]
                }
                _ => [swept, Bounds::EMPTY],
            };
            for (bounds, space) in parts
                .iter()
                .filter(|part| **part != Bounds::EMPTY)
                .flat_map(|part| [(part, Space::Level), (part, Space::Upright)])
            {
                let near = bounds.grown(((2.0 * walls::REACH + 1.0) * *widest).into());
                grid.each_in(space, [near.low, near.high].map(|corner| corner.as_dvec3()), |slot| {
                    let body = &bodies[slot as usize];
                    let reach = reach(body) + f64::from((2.0 * walls::REACH + 1.0) * body.scale());
                    if ((body.at - bounds.centre()).abs() - bounds.half()).cmpgt(reach).any() {
                        return true;
                    }
                    let agent = &mut agents[slot as usize];
                    if agent.traits.kinds[1].meets(edit.kinds) && !agent.traits.is_orphan {
                        let casts = level.casts(agent.options.profile);
                        if agent.walls.keep_off(&agent.body, &bounds.grown(casts.influence() + 0.02))
                            && agent.stranded.is_none()
                        {
                            return true;
                        }
                        agent.disturb();
                        duties[slot as usize] = Duty::Awake;
                        if let Some(motion) = motion.as_ref().filter(|_| {
                            index >= agent.edits_seen && agent.traits.has_sight && agent.state != AgentState::Link
                        }) && agent.meet((edit, motion), seconds, casts, log)
                        {
                            agent.floor = edit.id;
                        }
                    }
                    true
                });
            }
            floors.extend(motion.map(|motion| (edit.id, motion)));
        }
    }

    /// Chooses who may search in this tick: first those with no route, then those who have waited longest.
    fn pick_reviews(&mut self, seconds: f32, level: &impl Level) {
        let (mut queue, floors) = (std::mem::take(&mut self.queue), std::mem::take(&mut self.floors));
        let (agents, duties, context) = split!(&mut *self, level, true);
        let carries_goals = !floors.is_empty();
        queue.clear();
        for (agent, duty) in agents.iter_mut().zip(duties.iter_mut()).filter(|(_, duty)| **duty != Duty::Vacant) {
            if *duty == Duty::Asleep && !carries_goals {
                continue;
            } else if carries_goals
                && let Some((&id, motion)) = agent.plan.goal_floor.and_then(|id| floors.get_key_value(&id))
            {
                agent.carry_goal(motion, agent.is_carried && agent.floor == id);
                *duty = Duty::Awake;
            }
            agent.plan.is_goal_fresh = false;
            agent.track_goal(&context);
            if *duty != Duty::Awake
                && (agent.stirs(&context) || agent.role() != agent.body.role || agent.state == AgentState::Waiting)
            {
                *duty = Duty::Awake;
            }
            let is_due = context.clock >= agent.plan.due || context.is_small;
            if (agent.plan.urgency != Urgency::Routine || is_due)
                && (agent.is_reviewed() || agent.is_unsettled && agent.goal.is_some())
            {
                if agent.plan.urgency != Urgency::Routine || agent.is_outdated(&context) {
                    let due =
                        if agent.corridor.points().is_empty() { agent.phase(level) - 1.0 } else { agent.plan.due };
                    queue.push((due, agent.body.slot));
                } else if !context.is_small {
                    agent.schedule_review(&context);
                }
            }
        }
        let goals = MIN_GOALS.max((2.0 * context.ids.len() as f64 * f64::from(seconds) / PERIOD) as usize);
        if queue.len() > goals {
            let aim = |slot: u32| agents[slot as usize].aim.as_vec3().to_array().map(f32::to_bits);
            let rank = |&(due, slot): &(f64, u32)| {
                (due >= 0.0, agents[slot as usize].plan.urgency, due.abs().to_bits(), aim(slot), slot)
            };
            let (mut left, mut last) = (SHARERS * goals, None);
            if queue.len() > left {
                queue.select_nth_unstable_by_key(left, rank);
                queue.truncate(left);
            }
            queue.sort_unstable_by_key(rank);
            queue.retain(|&(_, slot)| {
                let is_served = left > 0;
                left = left.saturating_sub(if last.replace(aim(slot)) == Some(aim(slot)) { 1 } else { SHARERS });
                is_served
            });
        }
        queue.iter().for_each(|&(_, slot)| duties[slot as usize] = Duty::Searching);
        (self.queue, self.floors) = (queue, floors);
    }

    /// `seconds` are those of the step and of the whole tick.
    fn step(&mut self, [seconds, whole]: [f32; 2], [is_first, is_last]: [bool; 2], level: &impl Level) {
        let busy = self.duties.iter().filter(|&&duty| duty >= Duty::Awake).count();
        let share = if busy < 2 * MIN_SHARE { usize::MAX / 2 } else { MIN_SHARE };
        let (agents, duties, context) = split!(&mut *self, level, is_first);
        level.workers().share(duties, agents, share, || {
            let (mut asker, context) = (level.asker(), &context);
            move |&duty: &Duty, agent: &mut Agent| {
                if duty >= Duty::Awake {
                    agent.begin_step([seconds, whole], (duty == Duty::Searching, is_last), context, &mut asker);
                }
            }
        });

        let Self { agents, duties, contacts, queues, .. } = self;
        contacts.clear();
        for slot in 0..agents.len() {
            if duties[slot] >= Duty::Awake && agents[slot].step.is_taken {
                contacts.add(&agents[slot], agents, |slot| duties[slot as usize] = Duty::Roused);
                queues.add(&agents[slot]);
            }
        }
        contacts.solve(agents);

        level.workers().share(duties, agents, share, || {
            let mut asker = level.asker();
            move |&duty: &Duty, agent: &mut Agent| {
                if duty >= Duty::Awake && agent.step.is_taken {
                    agent.end_step([seconds, whole], is_last, level, &mut asker);
                }
            }
        });
        queues.admit(agents);
        self.publish(is_last);
    }

    /// Shows the others what each has done, and lets those that are still sleep.
    fn publish(&mut self, is_last: bool) {
        for (agent, duty) in self.agents.iter_mut().zip(&mut self.duties).filter(|(_, duty)| **duty >= Duty::Awake) {
            let is_still = std::mem::take(&mut agent.step.is_taken) && is_last && agent.still_seconds > SLEEP_TIME;
            (agent.body.role, agent.body.is_blocked) = (agent.role(), agent.halted == Some(Reason::Blocked));
            agent.step.displacement = Vec3::ZERO;
            self.bodies[agent.body.slot as usize] = agent.body;
            self.grid.update(&agent.body);
            agent.arrival.count_in(&mut self.packs);
            *duty = if is_still && *duty != Duty::Roused { agent.duty_at_rest() } else { Duty::Awake };
            self.calm_seconds = 0.0;
        }
    }
}

impl Agent {
    fn begin_step(
        &mut self,
        [seconds, whole]: [f32; 2],
        (may_search, is_last): (bool, bool),
        context: &Context<impl Level>,
        asker: &mut impl Asker,
    ) {
        if context.is_first_step && self.options.host_driven {
            self.hear_host(whole);
        }
        if self.is_unsettled {
            self.find_footing(context.level, context.log, asker);
        }
        if may_search && self.is_reviewed() {
            self.review(context, asker);
        }
        self.stirs(context);
        // A move that the host makes must be one straight line.
        if !self.options.host_driven {
            self.steer([seconds, seconds.max(1e-9)], context, asker);
        } else if is_last {
            self.steer([whole, whole.max(self.options.lead_time).max(1e-9)], context, asker);
        }
    }

    fn hear_host(&mut self, seconds: f32) {
        let moved = (self.hosted.at - std::mem::replace(&mut self.hosted.before, self.hosted.at)).as_vec3();
        self.velocity = (moved - self.hosted.carried) / self.hosted.seconds.max(1e-6);
        self.hosted.seconds = seconds;
        self.plan.travelled += moved.length();
        self.note_progress(moved);
        self.still_seconds *= f32::from(moved == Vec3::ZERO);
    }

    fn end_step(&mut self, [seconds, whole]: [f32; 2], is_last: bool, level: &impl Level, asker: &mut impl Asker) {
        let (from, seen) = (self.body.at, self.body.velocity);
        let seconds = if self.options.host_driven { whole } else { seconds };
        self.advance(level, asker);
        let is_moving = self.step.is_driven || self.body.at != self.start || self.is_carried;
        self.still_seconds = if is_moving { 0.0 } else { self.still_seconds + seconds };
        self.queued_seconds = if self.step.wants_link { self.queued_seconds + seconds } else { 0.0 };
        if self.options.host_driven {
            let carried = if self.is_carried { self.start - self.hosted.at } else { DVec3::ZERO };
            self.hosted.carried = carried.as_vec3();
            // Being put on its surface, or out of a wall, is no velocity.
            self.hosted.desired = (self.body.at - from).as_vec3() / self.step.span;
            self.hosted.proposed =
                within_world(self.body.at + carried * f64::from(self.step.span / whole.max(1e-9) - 1.0));
            self.is_unsettled |=
                self.body.space.flat((from - self.hosted.at).as_vec3()) != Vec3::ZERO && !self.hosted.is_obedient;
            // A body that lags would stay in a wall for as long as that pushes it.
            if self.is_swept && self.options.lead_time > 0.0 {
                self.hosted.at += self.body.space.flat((from - self.start).as_vec3()).as_dvec3();
            }
            // A move that rounding swallows is made all the same, or a slow one far from the origin would never add up.
            if to_f32(self.hosted.proposed) == to_f32(self.hosted.at) {
                self.hosted.at = self.hosted.proposed;
            }
            self.body.at = self.hosted.at;
            if !self.hosted.is_obedient {
                // Physics moves a body in fits, so the others see its speed smoothed.
                self.body.velocity = seen.lerp(self.velocity, seconds / (seconds + 0.05));
            }
        } else {
            self.plan.travelled += from.distance(self.body.at) as f32;
            self.note_progress((self.body.at - from).as_vec3());
            if is_last {
                self.velocity = (self.body.at - self.start).as_vec3() / whole.max(1e-9);
            }
        }
        if is_last {
            (self.start, self.edits_seen, self.walls.room) = (self.body.at, 0, None);
            (self.is_carried, self.is_swept) = (false, false);
            if self.still_seconds > SLEEP_TIME {
                (self.velocity, self.body.velocity) = (Vec3::ZERO, Vec3::ZERO);
            }
        }
    }

    fn duty_at_rest(&self) -> Duty {
        let is_fixed = matches!(self.goal, Some(Goal::Point(_))) && self.arrival.stands_alone() && !self.is_reviewed();
        match self.goal {
            _ if self.body.role == Role::Crossing || self.is_unsettled || self.arrival.is_returning => Duty::Awake,
            Some(_) if !is_fixed => Duty::Watching,
            _ => Duty::Asleep,
        }
    }
}
