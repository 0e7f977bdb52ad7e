//! Time: the heartbeat, matches that fall due, and rows that expire.

use super::settle::Claim;
use crate::store::postgres::Statement;
use crate::store::{Store, StoreError};

/// How many rows of each table one purge takes.
const PURGE_BATCH: usize = 5000;

/// What has fallen due in a match. Each has a queue of its own, so that busy bots delay no deadline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Due {
    Clock,
    /// The server's own rolls and moves.
    Play,
}

impl Store {
    /// Says that a server is up, and records the outage before it, if there was one.
    pub async fn beat(&self) -> Result<(), StoreError> {
        let beat =
            "UPDATE heartbeat SET downtime_ms = downtime_ms + outage_ms(beat_at), beat_at = greatest(beat_at, now())";
        self.pool.execute(Statement::new(beat)).await.map(drop)
    }

    /// The claim only spares other servers the work, and lapses after three seconds: what makes a deadline fire once
    /// is the revision that its commit names.
    pub async fn claim_due_matches(&self, due: Due, limit: u32) -> Result<Vec<Claim>, StoreError> {
        let claim = Statement::new(
            "WITH time AS (SELECT uptime_ms FROM clock), \
             due AS (SELECT id, wake_at FROM matches WHERE wake_at <= (SELECT uptime_ms FROM time) \
                     AND (status = 'playing' AND awaited_player IS NULL) = ? \
                     ORDER BY wake_at LIMIT ? FOR UPDATE SKIP LOCKED), \
             claimed AS (UPDATE matches SET wake_at = (SELECT uptime_ms FROM time) + 3000 \
                         WHERE id = ANY (ARRAY(SELECT id FROM due))) \
             SELECT id, (uptime_ms - wake_at)::float8 / 1000 AS lag_seconds FROM due, time ORDER BY wake_at",
        );
        self.pool.rows(claim.bind(due == Due::Play).bind(i64::from(limit))).await
    }

    /// Deletes expired notices, idempotency keys and sessions. True if there may be more.
    pub async fn purge_expired(&self) -> Result<bool, StoreError> {
        let mut more = false;
        for table in ["notices", "idempotency_keys", "sessions"] {
            let purge = Statement::new("DELETE FROM")
                .sql(table)
                .sql("WHERE ctid = ANY (ARRAY(SELECT ctid FROM")
                .sql(table)
                .sql("WHERE expires_at < now() ORDER BY expires_at LIMIT ? FOR UPDATE SKIP LOCKED))");
            more |= self.pool.execute(purge.bind(PURGE_BATCH as i64)).await? == PURGE_BATCH;
        }
        Ok(more)
    }
}
