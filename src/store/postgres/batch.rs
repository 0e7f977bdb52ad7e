//! Requests that arrive together share one statement. Most of a small statement's cost is in starting and committing
//! it, so under load this saves most of PostgreSQL's work. A request waits for company only while a statement is under
//! way: a lone one goes at once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::timeout;

use crate::store::StoreError;

/// The most statements under way at once.
const IN_FLIGHT: usize = 4;
/// Requests wait for the latest statement to end, unless it takes this long, as with a distant database, or until they
/// are `ENOUGH` to be worth one of their own.
const GATHER: Duration = Duration::from_millis(5);
const ENOUGH: usize = 12;
const MAX_BATCH: usize = 128;

type Job<I, O> = (I, oneshot::Sender<Result<Option<O>, StoreError>>);

pub(in crate::store) struct Batcher<I, O> {
    queue: mpsc::UnboundedSender<Job<I, O>>,
    patience: Duration,
}

impl<I: Send + 'static, O: Send + 'static> Batcher<I, O> {
    /// `run` gives each output with the index of its input. It serves until the batcher is dropped.
    pub fn start<F>(patience: Duration, run: impl Fn(Vec<I>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Vec<(usize, O)>, StoreError>> + Send + 'static,
    {
        let (queue, mut queued) = mpsc::unbounded_channel::<Job<I, O>>();
        tokio::spawn(async move {
            let (lanes, mut jobs) = (Arc::new(Semaphore::new(IN_FLIGHT)), Vec::new());
            while gather(&mut queued, &mut jobs, 1).await
                && let Ok(lane) = Arc::clone(&lanes).acquire_owned().await
            {
                jobs.extend(std::iter::from_fn(|| queued.try_recv().ok()).take(MAX_BATCH - jobs.len()));
                let (inputs, senders): (Vec<_>, Vec<_>) = jobs.drain(..).filter(|job| !job.1.is_closed()).unzip();
                if inputs.is_empty() {
                    continue;
                }
                let running = run(inputs);
                let latest = tokio::spawn(async move {
                    answer(senders, running.await);
                    drop(lane);
                });
                tokio::select! {
                    _ = timeout(GATHER, latest) => {}
                    _ = gather(&mut queued, &mut jobs, ENOUGH) => {}
                }
            }
        });
        Self { queue, patience }
    }

    /// None if the statement gave no row for this input.
    pub async fn submit(&self, input: I) -> Result<Option<O>, StoreError> {
        let (sender, receiver) = oneshot::channel();
        self.queue.send((input, sender)).ok();
        let answered = timeout(self.patience, receiver).await.ok().and_then(Result::ok);
        answered.unwrap_or_else(|| Err(StoreError::silence()))
    }
}

/// Waits until there are so many jobs. False if no more can come.
async fn gather<J>(queued: &mut mpsc::UnboundedReceiver<J>, jobs: &mut Vec<J>, wanted: usize) -> bool {
    while jobs.len() < wanted {
        if queued.recv_many(jobs, wanted).await == 0 {
            return false;
        }
    }
    true
}

fn answer<O>(
    senders: Vec<oneshot::Sender<Result<Option<O>, StoreError>>>,
    outcome: Result<Vec<(usize, O)>, StoreError>,
) {
    let mut answers: Vec<_> = senders.iter().map(|_| outcome.as_ref().map(|_| None).map_err(Clone::clone)).collect();
    for (index, output) in outcome.into_iter().flatten() {
        answers[index] = Ok(Some(output));
    }
    for (sender, answer) in senders.into_iter().zip(answers) {
        sender.send(answer).ok();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn inputs_that_arrive_together_share_a_run_and_each_gets_its_own_answer() {
        let halves = Batcher::start(Duration::MAX, async |numbers: Vec<u32>| {
            let even = numbers.iter().enumerate().rev().filter(|(_, number)| number.is_multiple_of(2));
            Ok(even.map(|(index, number)| (index, (number / 2, numbers.len()))).collect())
        });
        let answers = join_all([8, 3, 2].map(|number| halves.submit(number))).await;
        assert_eq!(answers.into_iter().map(Result::unwrap).collect::<Vec<_>>(), [Some((4, 3)), None, Some((1, 3))]);
        assert_eq!(halves.submit(6).await.unwrap(), Some((3, 1)));
    }

    /// Each run lasts a second, and answers with when it began and how many it served.
    async fn runs_of(arrivals_ms: &[u64]) -> Vec<(u128, usize)> {
        let start = tokio::time::Instant::now();
        let slow = Batcher::start(Duration::MAX, move |inputs: Vec<()>| async move {
            let run = (start.elapsed().as_millis(), inputs.len());
            tokio::time::sleep(Duration::from_secs(1)).await;
            Ok((0..inputs.len()).map(|index| (index, run)).collect())
        });
        let arrive = async |&ms: &u64| {
            tokio::time::sleep(Duration::from_millis(ms)).await;
            slow.submit(()).await.unwrap().unwrap()
        };
        let mut runs = join_all(arrivals_ms.iter().map(arrive)).await;
        runs.dedup();
        runs
    }

    #[tokio::test(start_paused = true)]
    async fn requests_gather_behind_a_statement_for_a_moment_or_until_they_are_enough() {
        assert_eq!(runs_of(&[0, 1, 2, 4, 100]).await, [(0, 1), (5, 3), (100, 1)]);
        assert_eq!(runs_of(&[&[0, 1][..], &[2; ENOUGH - 1]].concat()).await, [(0, 1), (2, ENOUGH)]);
        let last = runs_of(&[0, 10, 20, 30, 40, 50]).await.split_off(IN_FLIGHT);
        assert_eq!(last, [(1000, 2)], "every lane was taken");
    }

    #[tokio::test]
    async fn a_failure_reaches_everyone_in_its_run() {
        let failing = Batcher::<u32, ()>::start(Duration::MAX, async |_| Err(StoreError::Duplicate));
        let answers = join_all([1, 2].map(|number| failing.submit(number))).await;
        assert!(answers.iter().all(|answer| matches!(answer, Err(StoreError::Duplicate))));
    }
}
