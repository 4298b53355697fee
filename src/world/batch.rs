//! Many queries in one call, on all cores. Each answer is what the single query gives.

use super::World;
use super::queries::check_cast;
use super::query_context::QueryContext;
use crate::api::answer::{NextPoint, Route, StepResult};
use crate::api::query::{Cast, Query, Step};
use crate::base::error::{Error, Result};

/// A thread takes at least this many at a time, which pays for waking it.
const MIN_QUERIES: usize = 16;
const MIN_CASTS: usize = 512;

impl World {
    /// [`is_blocked`](Self::is_blocked) for each cast. On an error nothing is written.
    pub fn is_blocked_batch(&self, casts: &[Cast], blocked: &mut [bool]) -> Result<()> {
        check_all(casts, blocked, check_cast)?;
        self.workers
            .share(casts, blocked, MIN_CASTS, || |cast: &Cast, blocked: &mut bool| *blocked = self.blocks(cast));
        Ok(())
    }

    /// [`path`](Self::path) for each query. On an error nothing is written.
    pub fn path_batch(&self, queries: &[Query], routes: &mut [Route]) -> Result<()> {
        self.batch(queries, routes, |query| self.checked(query), |context, query, _, route| context.path(query, route))
    }

    /// [`next`](Self::next) for each query. On an error nothing is written.
    pub fn next_batch(&self, queries: &[Query], answers: &mut [NextPoint]) -> Result<()> {
        self.batch(
            queries,
            answers,
            |query| self.checked(query),
            |context, query, _, answer| *answer = context.next(query),
        )
    }

    /// [`step`](Self::step) for each agent. Agents do not block each other. On an error nothing is written.
    pub fn step_batch(&self, steps: &[Step], answers: &mut [StepResult]) -> Result<()> {
        self.batch(
            steps,
            answers,
            |step| self.checked_step(step),
            |context, query, step, answer| *answer = context.step(query, step.displacement),
        )
    }

    pub(super) fn batch<Item: Sync, Checked, Answer: Send>(
        &self,
        items: &[Item],
        answers: &mut [Answer],
        check: impl Fn(&Item) -> Result<Checked> + Sync,
        answer: impl Fn(&mut QueryContext, &Checked, &Item, &mut Answer) + Sync,
    ) -> Result<()> {
        check_all(items, answers, &check)?;
        self.workers.share(items, answers, MIN_QUERIES, || {
            let mut context = QueryContext::with_overdraft(self);
            let (check, answer) = (&check, &answer);
            move |item: &Item, place: &mut Answer| {
                // Checking again is cheaper than storing the results.
                if let Ok(checked) = check(item) {
                    answer(&mut context, &checked, item, place);
                }
            }
        });
        QueryContext::repay_overdraft(self);
        Ok(())
    }
}

pub(super) fn check_all<Item, Answer, Checked>(
    items: &[Item],
    answers: &[Answer],
    check: impl Fn(&Item) -> Result<Checked>,
) -> Result<()> {
    if items.len() != answers.len() {
        let cause = format!("must have one place for each of {} items, but has {}", items.len(), answers.len());
        return Err(Error::invalid("answers", cause));
    }
    items.iter().enumerate().try_for_each(|(index, item)| check(item).map(drop).map_err(|error| error.in_item(index)))
}
