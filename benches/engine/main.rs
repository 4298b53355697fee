//! Casts, routes by sight and routes by links, under criterion. docs/benchmarks.md has the method.

mod arena;
mod casts;
mod physx;
mod roads;
mod scale;
#[path = "../support/mod.rs"]
mod support;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use crate::support::cpu_seconds;
use crate::support::report::Amount::Seconds;
use crate::support::report::{Report, Row};

struct Bench {
    criterion: Criterion,
    report: Report,
}

impl Bench {
    /// Runs one benchmark, unless the command line leaves it out. `run` does the work a given number of times and
    /// returns the seconds that count. The result is the mean of all runs, criterion's warm-up included, so that work
    /// which is put off or done only now and then is counted.
    fn time<S>(
        &mut self,
        (group, name): (&str, &str),
        set_up: impl Fn() -> S,
        mut run: impl FnMut(&mut S, usize) -> f64,
    ) -> Option<f64> {
        let (mut state, mut seconds, mut count) = (None, 0.0, 0);
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            let state = state.get_or_insert_with(&set_up);
            bencher.iter_custom(|times| {
                let taken = run(state, times as usize);
                (seconds, count) = (seconds + taken, count + times);
                Duration::from_secs_f64(taken)
            });
        });
        (count > 0).then(|| seconds / count as f64)
    }

    /// The same, for work that takes a new input each time. Making the inputs is not timed.
    fn time_each<S, I>(
        &mut self,
        id: (&str, &str),
        set_up: impl Fn() -> S,
        mut input: impl FnMut() -> I,
        mut work: impl FnMut(&mut S, &I),
    ) -> Option<f64> {
        /// Few enough inputs to stay in the processor's cache, and enough to hide the clock's own cost.
        const AT_ONCE: usize = 4096;
        self.time(id, set_up, |state, times| {
            let time_some = |done: usize| {
                let inputs: Vec<I> = (0..AT_ONCE.min(times - done)).map(|_| input()).collect();
                cpu_seconds(|| inputs.iter().for_each(|input| work(state, input)))
            };
            (0..times).step_by(AT_ONCE).map(time_some).sum()
        })
    }

    /// Reports a time, if it was taken.
    fn add(&mut self, row: Row, case: &str, navi: Option<f64>, baseline: Option<f64>) {
        if let Some(seconds) = navi {
            self.report.add(row, case, Seconds(seconds), baseline);
        }
    }
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let mut bench = Bench { criterion, report: Report::default() };
    casts::measure(&mut bench);
    arena::measure(&mut bench);
    scale::measure(&mut bench);
    roads::measure(&mut bench);
    bench.criterion.final_summary();
    bench.report.print();
}
