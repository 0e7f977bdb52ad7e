//! Requests that arrive together share one statement. Most of a small statement's cost is in starting and committing
//! it, so under load this halves PostgreSQL's work. Nothing waits for company: a lone request goes at once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, mpsc, oneshot};

use crate::store::StoreError;

/// Statements under way at once. Requests gather only while all are busy.
const IN_FLIGHT: usize = 2;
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
            while let Ok(lane) = Arc::clone(&lanes).acquire_owned().await
                && queued.recv_many(&mut jobs, MAX_BATCH).await > 0
            {
                let (inputs, senders): (Vec<_>, Vec<_>) = jobs.drain(..).filter(|job| !job.1.is_closed()).unzip();
                if !inputs.is_empty() {
                    let running = run(inputs);
                    tokio::spawn(async move {
                        answer(senders, running.await);
                        drop(lane);
                    });
                }
            }
        });
        Self { queue, patience }
    }

    /// None if the statement gave no row for this input.
    pub async fn submit(&self, input: I) -> Result<Option<O>, StoreError> {
        let (sender, receiver) = oneshot::channel();
        self.queue.send((input, sender)).ok();
        let answered = tokio::time::timeout(self.patience, receiver).await.ok().and_then(Result::ok);
        answered.unwrap_or_else(|| Err(StoreError::silence()))
    }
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

    #[tokio::test]
    async fn a_failure_reaches_everyone_in_its_run() {
        let failing = Batcher::<u32, ()>::start(Duration::MAX, async |_| Err(StoreError::Duplicate));
        let answers = join_all([1, 2].map(|number| failing.submit(number))).await;
        assert!(answers.iter().all(|answer| matches!(answer, Err(StoreError::Duplicate))));
    }
}
