//! The questions of game AI.

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use super::World;
use super::batch::check_all;
use super::query_context::QueryContext;
use crate::api::answer::Route;
use crate::api::query::Place;
use crate::api::question::{Finding, Question, Verdict};
use crate::base::Point;
use crate::base::error::{Error, Result};
use crate::base::geometry::{to_f32, to_f64};
use crate::base::id::ProfileId;
use crate::base::limits::{MAX_GOALS, check_coordinates, check_count, check_size};
use crate::collision::Tariff;
use crate::planner::{ProfileQuery, ProfileState, Purpose, Target};

impl World {
    /// Answers a question for an agent with this profile. Having no answer is no error.
    pub fn ask(&self, question: &Question, profile: Option<ProfileId>) -> Result<Verdict> {
        self.check_question(question)?;
        Ok(self.answer(&mut QueryContext::new(self), self.profile_state(profile)?, question))
    }

    /// [`ask`](Self::ask) for each question, on all cores. On an error nothing is written.
    pub fn ask_batch(&self, questions: &[(Question, Option<ProfileId>)], verdicts: &mut [Verdict]) -> Result<()> {
        self.batch(
            questions,
            verdicts,
            |(question, profile)| self.check_question(question).and_then(|()| self.profile_state(*profile)),
            |context, state, (question, _), verdict| *verdict = self.answer(context, state, question),
        )
    }

    /// The cost of the cheapest route to each goal, or infinity where there is none. It is refused if a search stops at
    /// its limit of work before it can tell. On an error nothing is written.
    pub fn costs(
        &self,
        from: impl Into<Place>,
        goals: &[Place],
        profile: Option<ProfileId>,
        costs: &mut [f32],
    ) -> Result<()> {
        let (from, state) = (self.target("from", from.into())?, self.profile_state(profile)?);
        check_some("goals", goals.len())?;
        check_all(goals, costs, |&goal| self.target("goals", goal))?;
        let mut found: SmallVec<[Option<f32>; 256]> = smallvec![None; goals.len()];
        self.batch(
            goals,
            &mut found,
            |&goal| self.target("goals", goal),
            |context, &to, _, found| {
                *found = context.ask(state, |query, route| match query.cost(from, to, route) {
                    None if query.has_hit_limit && query.is_limit_of_work() => None,
                    cost => Some(cost.map_or(f32::INFINITY, |cost| cost as f32)),
                });
            },
        )?;
        if let Some(index) = found.iter().position(Option::is_none) {
            return Err(Error::past_work_limit("goals").in_item(index));
        }
        costs.iter_mut().zip(found.into_iter().flatten()).for_each(|(cost, found)| *cost = found);
        Ok(())
    }

    /// The outline of all that a route reaches for no more than `cost`, as closed rings. An outer ring has what it
    /// encloses on its left in the plane, and so has a hole. In the air, and without corners, there are none.
    pub fn range(&self, from: impl Into<Place>, cost: f32, profile: Option<ProfileId>) -> Result<Vec<Vec<Point>>> {
        check_size("cost", cost, f32::MAX)?;
        let (from, state) = (self.target("from", from.into())?, self.profile_state(profile)?);
        let rings = QueryContext::new(self).ask(state, |query, _| query.range(from, cost.into()));
        let rings = rings.map_err(|_| Error::past_work_limit("cost"))?;
        Ok(rings.into_iter().map(|ring| ring.into_iter().map(to_f32).collect()).collect())
    }

    fn check_question(&self, question: &Question) -> Result<()> {
        match *question {
            Question::Sample { at, within } | Question::Edge { at, within } => {
                check_coordinates("at", &at).and_then(|()| check_size("within", within, f32::INFINITY))
            }
            Question::Ray { from, to } => check_coordinates("from", &from).and_then(|()| check_coordinates("to", &to)),
            Question::Reach { from, to } => self.target("from", from).and_then(|_| self.target("to", to)).map(drop),
            Question::Random { from, cost, .. } => {
                self.target("from", from).and_then(|_| check_size("cost", cost, f32::MAX))
            }
            Question::Cheapest { from, goals } => {
                self.target("from", from).and_then(|_| check_some("goals", goals.len()))?;
                goals.iter().try_for_each(|&goal| self.target("goals", goal).map(drop))
            }
            Question::Flee { from, threats, cost } | Question::Hide { from, threats, cost } => {
                self.target("from", from).and_then(|_| check_some("threats", threats.len()))?;
                check_coordinates("threats", threats.as_flattened()).and_then(|()| check_size("cost", cost, f32::MAX))
            }
        }
    }

    /// For a question that has been checked.
    fn answer(&self, context: &mut QueryContext, state: &ProfileState, question: &Question) -> Verdict {
        let target = |place: Place| -> Option<Target> { self.target("from", place).ok() };
        let points = |points: &[Point]| points.iter().copied().map(to_f64).collect::<Vec<DVec3>>();
        let is_local = matches!(question, Question::Sample { .. } | Question::Edge { .. } | Question::Ray { .. });
        let purpose = if is_local { Purpose::Look } else { Purpose::Search };
        let find = |query: &mut ProfileQuery, route: &mut Route| match *question {
            Question::Sample { at, within } => query.sample(to_f64(at), within.into()),
            Question::Edge { at, within } => query.edge(to_f64(at), within.into()),
            Question::Ray { from, to } => query.ray(to_f64(from), to_f64(to)),
            Question::Reach { from, to } => query.reach(target(from)?, target(to)?, route),
            Question::Random { from, cost, seed } => query.random(target(from)?, cost.into(), seed, route),
            Question::Cheapest { from, goals } => {
                query.cheapest(target(from)?, |index| target(*goals.get(index)?), route)
            }
            Question::Flee { from, threats, cost } => query.flee(target(from)?, &points(threats), cost.into(), route),
            Question::Hide { from, threats, cost } => query.hide(target(from)?, &points(threats), cost.into(), route),
        };
        let (finding, is_limit_reached) =
            context.ask_for(purpose, state, |query, route| (find(query, route), query.has_hit_limit));
        let tag_at = |point| Tariff::new(&self.space, &[1.0; 32], 0).tag_at(to_f64(point)).into();
        Verdict { finding: finding.map(|finding| Finding { tag: tag_at(finding.point), ..finding }), is_limit_reached }
    }
}

fn check_some(argument: &'static str, count: usize) -> Result<()> {
    if count == 0 {
        Err(Error::invalid(argument, "must hold at least one"))
    } else {
        check_count(argument, count, MAX_GOALS)
    }
}
