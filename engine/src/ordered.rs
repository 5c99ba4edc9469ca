//! Works on several threads and hands over the results in order, so that no output depends on `--jobs`.
//!
//! No thread only writes: whichever completes the next batch hands it over. A thread that gets far ahead waits, which
//! bounds the results held in memory. Each thread keeps a state of its own, which a work-stealing pool would not allow.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, scope};

use nullrtc_passes::STACK_SIZE;

use crate::error::{Error, Result};

/// Neighbours need the same declarations, which each thread resolves for itself.
const LARGEST_BATCH: usize = 128;
const RESULTS_AHEAD_PER_THREAD: usize = 512;

/// Runs `work` on `0..count`, and `take` on each result in order. The first error in that order ends the run.
pub(crate) fn for_each<State, T: Send>(
    count: usize,
    jobs: usize,
    start: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, usize) -> Result<T> + Sync,
    take: impl FnMut(usize, T) -> Result<()> + Send,
) -> Result<()> {
    let threads = jobs.min(count).max(1);
    let queue = Mutex::new(Queue { started: 0, taken: 0, done: BTreeMap::new(), take: Some(take), failure: None });
    let moved = Condvar::new();
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);

    let work_on = || {
        let mut state = start();
        let mut queue = lock();
        loop {
            let reach = threads * RESULTS_AHEAD_PER_THREAD;
            let is_far_ahead = |queue: &mut Queue<T, _>| queue.failure.is_none() && queue.started > queue.taken + reach;
            queue = moved.wait_while(queue, is_far_ahead).unwrap_or_else(PoisonError::into_inner);
            // Batches shrink towards the end, so that all threads finish together.
            let size = ((count - queue.started) / threads / 4).clamp(1, LARGEST_BATCH);
            let batch = queue.started..count.min(queue.started + size);
            if batch.is_empty() || queue.failure.is_some() {
                return;
            }
            queue.started = batch.end;
            drop(queue);
            let results = batch.clone().map(|index| work(&mut state, index)).collect();
            queue = lock();
            queue.done.insert(batch.start, results);
            queue = hand_over(queue, lock, &moved);
        }
    };
    scope(|scope| {
        // Where no further thread can be had, those that run do all the work.
        (1..threads).for_each(|_| drop(Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work_on)));
        work_on();
    });
    lock().failure.take().map_or(Ok(()), Err)
}

/// A job also works on the thread that starts it, which therefore needs the stack that planning does.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    scope(|scope| {
        let thread = Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        let outcome = thread.map_err(Error::Thread)?.join();
        Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

struct Queue<T, Take> {
    started: usize,
    taken: usize,
    /// Batches, by their first index.
    done: BTreeMap<usize, Result<Vec<T>>>,
    /// Absent while a thread uses it.
    take: Option<Take>,
    failure: Option<Error>,
}

fn hand_over<'q, T, Take: FnMut(usize, T) -> Result<()>>(
    mut queue: MutexGuard<'q, Queue<T, Take>>,
    lock: impl Fn() -> MutexGuard<'q, Queue<T, Take>>,
    moved: &Condvar,
) -> MutexGuard<'q, Queue<T, Take>> {
    let Some(mut take) = queue.take.take() else { return queue };
    while let (first, None) = (queue.taken, &queue.failure)
        && let Some(batch) = queue.done.remove(&first)
    {
        drop(queue);
        let end = batch.and_then(|batch| batch.into_iter().try_fold(first, |at, it| take(at, it).map(|()| at + 1)));
        queue = lock();
        match end {
            Ok(end) => queue.taken = end,
            Err(failure) => queue.failure = Some(failure),
        }
        moved.notify_all();
    }
    queue.take = Some(take);
    queue
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order() {
        for (count, jobs) in [(0, 4), (1, 4), (5000, 1), (5000, 7)] {
            let mut seen = Vec::new();
            let take = |index, square| {
                seen.push((index, square));
                Ok(())
            };
            for_each(count, jobs, || (), |(), index| Ok(index * index), take).unwrap();
            assert_eq!(seen, Vec::from_iter((0..count).map(|index| (index, index * index))));
        }
    }

    #[test]
    fn the_first_error_in_order_wins() {
        let work =
            |(): &mut (), index| if index % 700 == 699 { Err(Error::NoInput(format!("{index}"))) } else { Ok(()) };
        assert!(
            matches!(for_each(50_000, 5, || (), work, |_, ()| Ok(())), Err(Error::NoInput(first)) if first == "699")
        );
    }
}
