//! What falls due: deadlines, the server's own moves, notices, webhooks and settlements. Every server runs all of
//! it, and any job can be cut off at any point: what it had claimed falls due again.

mod deliveries;
mod jobs;
mod players;

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use crate::metrics::Metrics;
use crate::play::Referee;
use crate::store::{Due, Store};
use crate::webhook::Sender;

/// How often a job looks for work that no bell has announced. The `outage_ms` function counts on the heartbeat's.
const LOOK: Duration = Duration::from_millis(500);
const LOOK_FOR_EXPIRED: Duration = Duration::from_secs(60);
/// Under load, work gathers for this long and is done in one round.
const GATHER: Duration = Duration::from_millis(20);

pub(crate) struct Worker {
    pub referee: Referee,
    /// A connection of its own, so that a busy server is not taken for one that is down.
    pub pulse: Store,
    pub sender: Sender,
    pub metrics: Arc<Metrics>,
}

/// Whether a round left work waiting.
#[derive(PartialEq)]
enum Backlog {
    Empty,
    More,
}

impl Backlog {
    fn if_full(taken: usize, batch: u32) -> Self {
        if taken >= batch as usize { Self::More } else { Self::Empty }
    }
}

impl Worker {
    /// Runs until dropped.
    pub async fn run(&self) {
        let (bells, no_bell) = (&self.referee.bells, Notify::new());
        tokio::join!(
            self.repeat("heartbeat", &no_bell, LOOK, async || self.pulse.beat().await.map(|()| Backlog::Empty)),
            self.repeat("clocks", &no_bell, LOOK, async || self.wake_matches("clocks", Due::Clock).await),
            self.repeat("bots", &bells.bots, LOOK, async || self.wake_matches("bots", Due::Play).await),
            self.repeat("notices", &bells.outbox, LOOK, async || self.dispatch_notices().await),
            self.repeat("settlements", &bells.settlements, LOOK, async || self.settle_matches().await),
            self.repeat("purge", &no_bell, LOOK_FOR_EXPIRED, async || self.purge().await),
            self.deliver_webhooks(),
            self.look_after_players(),
        );
    }

    async fn repeat<E: Display>(
        &self,
        job: &'static str,
        bell: &Notify,
        look: Duration,
        round: impl AsyncFn() -> Result<Backlog, E>,
    ) {
        let mut failing = false;
        loop {
            let outcome = round().await;
            match &outcome {
                // An outage is logged once, not twice a second.
                Err(error) if !failing => tracing::warn!(job, %error, "background work is failing"),
                Ok(_) if failing => tracing::info!(job, "background work has recovered"),
                _ => {}
            }
            failing = outcome.is_err();
            self.metrics.worker_failures.with_label_values(&[job]).inc_by(failing.into());
            if !outcome.is_ok_and(|backlog| backlog == Backlog::More) {
                sleep(GATHER).await;
                timeout(look, bell.notified()).await.ok();
            }
        }
    }

    fn report_lag(&self, job: &str, lags: impl Iterator<Item = f64>) {
        self.metrics.worker_lag.with_label_values(&[job]).set(lags.fold(0.0, f64::max));
    }
}
