//! A world's own threads. None outlives the world, because the Unity Editor never unloads a plugin.

#[cfg(feature = "threads")]
pub use threaded::Workers;

fn work_alone<Item, Answer>(items: &[Item], answers: &mut [Answer], mut work: impl FnMut(&Item, &mut Answer)) {
    items.iter().zip(answers).for_each(|(item, answer)| work(item, answer));
}

#[cfg(not(feature = "threads"))]
pub struct Workers;

#[cfg(not(feature = "threads"))]
impl Workers {
    pub fn new(_count: usize) -> Self {
        Self
    }

    pub fn share<Item, Answer, Work: FnMut(&Item, &mut Answer)>(
        &self,
        items: &[Item],
        answers: &mut [Answer],
        _min_share: usize,
        new_worker: impl Fn() -> Work,
    ) {
        work_alone(items, answers, new_worker());
    }
}

#[cfg(feature = "threads")]
mod threaded {
    use std::sync::OnceLock;
    use std::thread::{self, JoinHandle};

    use parking_lot::Mutex;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    use super::work_alone;

    pub struct Workers {
        /// The caller counts as one. 0 is one for each core.
        count: usize,
        /// `None` inside when the caller works alone, by choice or because the system refused threads.
        helpers: OnceLock<Option<ThreadPool>>,
        handles: Mutex<Vec<JoinHandle<()>>>,
        /// Held by the one job that has the helpers. Any other works alone, since they may be waiting for its locks.
        turn: Mutex<()>,
    }

    impl Workers {
        pub fn new(count: usize) -> Self {
            Self { count, helpers: OnceLock::new(), handles: Mutex::default(), turn: Mutex::default() }
        }

        /// Each thread makes one worker, and takes small shares of the items until none is left.
        pub fn share<Item: Sync, Answer: Send, Work: FnMut(&Item, &mut Answer)>(
            &self,
            items: &[Item],
            answers: &mut [Answer],
            min_share: usize,
            new_worker: impl Fn() -> Work + Sync,
        ) {
            let turn = (items.len() >= 2 * min_share).then(|| self.turn.try_lock()).flatten();
            let Some(helpers) = turn.as_ref().and_then(|_| self.helpers()) else {
                return work_alone(items, answers, new_worker());
            };
            let helper_count = helpers.current_num_threads().min(items.len() / min_share - 1);
            let share = min_share.max(items.len() / (64 * (helper_count + 1)));
            let shares = Mutex::new(items.chunks(share).zip(answers.chunks_mut(share)));
            let take_shares = || {
                let mut work = new_worker();
                while let Some((items, answers)) = {
                    let mut shares = shares.lock();
                    shares.next()
                } {
                    work_alone(items, answers, &mut work);
                }
            };
            helpers.in_place_scope(|scope| {
                (0..helper_count).for_each(|_| scope.spawn(|_| take_shares()));
                take_shares();
            });
        }

        fn helpers(&self) -> Option<&ThreadPool> {
            let start = || {
                let count = if self.count == 0 { thread::available_parallelism().ok()?.get() } else { self.count };
                let builder = ThreadPoolBuilder::new().num_threads(Some(count - 1).filter(|&helpers| helpers > 0)?);
                let spawn = |helper: rayon::ThreadBuilder| {
                    self.handles.lock().push(thread::Builder::new().name("navi".into()).spawn(|| helper.run())?);
                    Ok(())
                };
                builder.spawn_handler(spawn).build().ok()
            };
            self.helpers.get_or_init(start).as_ref()
        }
    }

    impl Drop for Workers {
        fn drop(&mut self) {
            // Dropping the pool only asks its threads to stop.
            self.helpers.take();
            self.handles.get_mut().drain(..).for_each(|handle| drop(handle.join()));
        }
    }
}
