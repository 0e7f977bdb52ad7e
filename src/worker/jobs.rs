//! One round of each job that needs only the database.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::sleep;

use super::{Backlog, Worker};
use crate::game::{MatchId, PlayerId};
use crate::live::Topic;
use crate::play::{PlayError, Referee};
use crate::store::{Bookmark, Due, StoreError};

/// Most of a clock's time goes in waiting for the database, and those that wait together share their statements.
const CLOCK_BATCH: u32 = 64;
/// Bots think, one after another, and all must be done before their claims lapse.
const PLAY_BATCH: u32 = 32;
const NOTICE_BATCH: u32 = 1000;
const SETTLEMENT_BATCH: u32 = 64;
/// A round costs about as much as this many notices. After one that had them, the next lets more gather.
const MANY_NOTICES: usize = 10;
const GATHER_NOTICES: Duration = Duration::from_millis(80);
/// Settling one match costs about as much as settling several.
const GATHER_SETTLEMENTS: Duration = Duration::from_millis(200);

impl Worker {
    pub(super) async fn wake_matches(
        &self,
        referee: &Referee,
        job: &'static str,
        due: Due,
        bookmark: &mut Bookmark,
    ) -> Result<Backlog, StoreError> {
        let (due_for, batch) = match due {
            Due::Play => (Duration::ZERO, PLAY_BATCH),
            Due::LiveClock | Due::SlowClock => (referee.health.signs().in_doubt_for(Instant::now()), CLOCK_BATCH),
        };
        let claims = referee.store.claim_due_matches(due, due_for, batch, bookmark).await?;
        self.metrics.report_lag(job, claims.iter().map(|claim| claim.lag_seconds));
        let wake = async |id| self.note_failure(job, id, referee.wake(id).await);
        join_all(claims.iter().map(|claim| wake(MatchId(claim.id)))).await;
        Ok(Backlog::if_full(claims.len(), batch))
    }

    pub(super) async fn spare_stuck_turns(&self) -> Result<Backlog, StoreError> {
        let turns = self.referee.health.signs().stuck.still_trying(Instant::now());
        if !turns.is_empty() {
            self.referee.store.put_off_deadlines(&turns).await?;
        }
        Ok(Backlog::Empty)
    }

    pub(super) async fn dispatch_notices(&self, bookmark: &mut Bookmark) -> Result<Backlog, StoreError> {
        let dispatched = self.referee.store.dispatch_notices(NOTICE_BATCH, bookmark).await?;
        self.metrics.report_lag("notices", dispatched.iter().map(|notice| notice.lag_seconds));
        for notice in &dispatched {
            self.referee.hub.publish(Topic::Player(PlayerId(notice.player_id)), notice.id);
        }
        if !dispatched.is_empty() {
            self.referee.bells.site_webhook.notify_one();
        }
        if dispatched.iter().any(|notice| notice.any_webhooks) {
            self.referee.bells.deliveries.notify_one();
        }
        if (MANY_NOTICES..NOTICE_BATCH as usize).contains(&dispatched.len()) {
            sleep(GATHER_NOTICES).await;
        }
        Ok(Backlog::if_full(dispatched.len(), NOTICE_BATCH))
    }

    pub(super) async fn settle_matches(&self, bookmark: &mut Bookmark) -> Result<Backlog, StoreError> {
        let claims = self.referee.store.claim_settlements(SETTLEMENT_BATCH, bookmark).await?;
        self.metrics.report_lag("settlements", claims.iter().map(|claim| claim.lag_seconds));
        let ids: Vec<_> = claims.iter().map(|claim| MatchId(claim.id)).collect();
        for (id, error) in self.referee.settle(&ids).await {
            self.note_failure("settlements", id, Err(error));
        }
        if (1..SETTLEMENT_BATCH as usize).contains(&claims.len()) {
            sleep(GATHER_SETTLEMENTS).await;
        }
        Ok(Backlog::if_full(claims.len(), SETTLEMENT_BATCH))
    }

    pub(super) async fn purge(&self) -> Result<Backlog, StoreError> {
        let given_up = self.referee.store.purge_deliveries().await?;
        if given_up > 0 {
            self.metrics.webhooks.with_label_values(&["given_up"]).inc_by(given_up);
            tracing::warn!(given_up, "webhooks were not delivered within a day");
        }
        let given_up = self.referee.store.purge_pushes().await?;
        if given_up > 0 {
            self.metrics.pushes.with_label_values(&["given_up"]).inc_by(given_up);
            tracing::warn!(given_up, "pushes were not delivered within a day");
        }
        self.referee.store.purge_expired().await.map(|()| Backlog::Empty)
    }

    /// One match that fails holds up no other. It falls due again when its claim lapses.
    fn note_failure(&self, job: &'static str, id: MatchId, outcome: Result<(), PlayError>) {
        if let Err(error) = outcome {
            self.metrics.count_failures(job, 1);
            tracing::warn!(job, match_id = %id, %error, "a match could not be dealt with");
        }
    }
}
