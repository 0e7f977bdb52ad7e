//! One round of each job that needs only the database.

use futures_util::{StreamExt, stream};

use super::{Backlog, Worker};
use crate::game::{MatchId, PlayerId};
use crate::live::Topic;
use crate::play::PlayError;
use crate::store::{Due, StoreError};

const MATCH_BATCH: u32 = 32;
/// Some matches wait for the database while others think.
const MATCHES_AT_ONCE: usize = 4;
const NOTICE_BATCH: u32 = 1000;
const SETTLEMENT_BATCH: u32 = 64;

impl Worker {
    pub(super) async fn wake_matches(&self, job: &'static str, due: Due) -> Result<Backlog, StoreError> {
        let claims = self.referee.store.claim_due_matches(due, MATCH_BATCH).await?;
        self.report_lag(job, claims.iter().map(|claim| claim.lag_seconds));
        let wake = async |id| self.note_failure(job, id, self.referee.wake(id).await);
        stream::iter(&claims).for_each_concurrent(MATCHES_AT_ONCE, |claim| wake(MatchId(claim.id))).await;
        Ok(Backlog::if_full(claims.len(), MATCH_BATCH))
    }

    pub(super) async fn dispatch_notices(&self) -> Result<Backlog, StoreError> {
        let dispatched = self.referee.store.dispatch_notices(NOTICE_BATCH).await?;
        self.report_lag("notices", dispatched.iter().map(|notice| notice.lag_seconds));
        for notice in &dispatched {
            self.referee.hub.publish(Topic::Player(PlayerId(notice.player_id)), notice.id);
        }
        if dispatched.iter().any(|notice| notice.any_webhooks) {
            self.referee.bells.deliveries.notify_one();
        }
        Ok(Backlog::if_full(dispatched.len(), NOTICE_BATCH))
    }

    pub(super) async fn settle_matches(&self) -> Result<Backlog, StoreError> {
        let claims = self.referee.store.claim_settlements(SETTLEMENT_BATCH).await?;
        self.report_lag("settlements", claims.iter().map(|claim| claim.lag_seconds));
        let ids: Vec<_> = claims.iter().map(|claim| MatchId(claim.id)).collect();
        for (id, error) in self.referee.settle(&ids).await {
            self.note_failure("settlements", id, Err(error));
        }
        Ok(Backlog::if_full(claims.len(), SETTLEMENT_BATCH))
    }

    pub(super) async fn purge(&self) -> Result<Backlog, StoreError> {
        Ok(if self.referee.store.purge_expired().await? { Backlog::More } else { Backlog::Empty })
    }

    /// One match that fails holds up no other. It falls due again when its claim lapses.
    fn note_failure(&self, job: &'static str, id: MatchId, outcome: Result<(), PlayError>) {
        if let Err(error) = outcome {
            self.metrics.worker_failures.with_label_values(&[job]).inc();
            tracing::warn!(job, match_id = %id, %error, "a match could not be dealt with");
        }
    }
}
