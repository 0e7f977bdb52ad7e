//! Sending webhooks, at least once each, with back-off for a day.

use std::cell::RefCell;
use std::collections::HashMap;

use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;

use super::{Backlog, LOOK, Worker};
use crate::store::{Delivery, StoreError};
use crate::webhook::Secret;

/// A host with so many attempts under way gets no more, so that one which hangs holds up no other.
const A_HOST: usize = 32;
const GIVE_UP_AFTER_SECONDS: f64 = 24.0 * 3600.0;

/// 2 s, 6 s, 18 s and so on, up to an hour. None once a day has passed.
fn pause_seconds(attempts: i32, age_seconds: f64) -> Option<f64> {
    (age_seconds < GIVE_UP_AFTER_SECONDS).then(|| (2.0 * 3_f64.powi(attempts - 1)).min(3600.0))
}

/// Attempts under way, by host.
#[derive(Default)]
struct InFlight(RefCell<HashMap<String, usize>>);

impl InFlight {
    fn room(&self) -> usize {
        crate::files::for_webhooks().saturating_sub(self.0.borrow().values().sum())
    }

    fn busy_hosts(&self) -> Vec<String> {
        self.0.borrow().iter().filter(|&(_, &count)| count >= A_HOST).map(|(host, _)| host.clone()).collect()
    }

    fn begin(&self, host: &str) {
        *self.0.borrow_mut().entry(host.to_owned()).or_default() += 1;
    }

    fn end(&self, host: &str) {
        let mut hosts = self.0.borrow_mut();
        match hosts.get_mut(host) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(hosts.remove(host)),
        }
    }
}

impl Worker {
    pub(super) async fn deliver_webhooks(&self) {
        let (in_flight, bell) = (InFlight::default(), &self.referee.bells.deliveries);
        let (queue, mut queued) = mpsc::unbounded_channel();
        let claim = async || {
            let room = in_flight.room().min(A_HOST);
            let claimed = self.referee.store.claim_deliveries(room, in_flight.busy_hosts()).await?;
            self.report_lag("webhooks", claimed.iter().map(|delivery| delivery.lag_seconds));
            if !claimed.is_empty() {
                bell.notify_one();
            }
            for delivery in claimed {
                in_flight.begin(&delivery.host);
                queue.send(delivery).ok();
            }
            Ok::<_, StoreError>(Backlog::Empty)
        };
        let attempt = async |delivery: Delivery| {
            let host = delivery.host.clone();
            if let Err(error) = self.attempt(delivery).await {
                tracing::warn!(%error, "cannot record an attempt at a webhook");
            }
            in_flight.end(&host);
            bell.notify_one();
        };
        tokio::join!(
            self.repeat("webhooks", bell, LOOK, claim),
            stream::poll_fn(|context| queued.poll_recv(context)).for_each_concurrent(None, &attempt),
        );
    }

    async fn attempt(&self, delivery: Delivery) -> Result<(), StoreError> {
        let Delivery { id, url, secret, body, attempts, age_seconds, .. } = delivery;
        let sent = match Secret::parse(&secret) {
            Ok(secret) => self
                .sender
                .send(&url, &secret, &format!("msg_{}", id.simple()), body)
                .await
                .map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        let pause = pause_seconds(attempts, age_seconds).filter(|_| sent.is_err());
        let outcome = match (&sent, pause) {
            (Ok(()), _) => "delivered",
            (Err(_), Some(_)) => "failed",
            (Err(_), None) => "given_up",
        };
        self.metrics.webhooks.with_label_values(&[outcome]).inc();
        if let Err(error) = sent {
            tracing::info!(delivery = %id, attempts, outcome, error, "a webhook was not delivered");
        }
        match pause {
            Some(seconds) => self.referee.store.retry_delivery(id, seconds).await,
            None => self.referee.store.end_delivery(id).await,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_back_off_and_go_on_for_a_day() {
        let (mut pauses, mut age) = (Vec::new(), 0.0);
        while let Some(pause) = pause_seconds(pauses.len() as i32 + 1, age) {
            pauses.push(pause);
            age += pause;
        }
        assert_eq!(pauses[..9], [2.0, 6.0, 18.0, 54.0, 162.0, 486.0, 1458.0, 3600.0, 3600.0]);
        assert!((24.0..25.0).contains(&(age / 3600.0)));
    }
}
