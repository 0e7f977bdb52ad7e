//! The heartbeat, which decides whether the clocks of all matches run.

use std::time::{Duration, Instant};

use diesel::QueryableByName;
use diesel::sql_types::Bool;

use super::postgres::{Pool, Statement};
use super::{Connector, Store, StoreError};

/// What a server says of itself, twice a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beat {
    /// Players get through here, so the clocks run.
    Serving,
    /// Stops the clocks whatever other servers say, as of this long ago. No stretch of time is given back twice.
    Holding(Duration),
    /// Leaves the clocks to other servers. With none serving, they stand.
    Absent,
}

pub(crate) struct Heartbeat {
    /// A connection of its own, so that it can still hold the clocks when requests have taken all others.
    own: Pool,
    /// For when PostgreSQL has no connection left to give.
    spare: Pool,
}

#[derive(QueryableByName)]
struct Beaten {
    #[diesel(sql_type = Bool)]
    gave_back: bool,
}

impl Heartbeat {
    pub fn new(connector: &Connector, store: &Store, patience: Duration) -> anyhow::Result<Self> {
        Ok(Self {
            own: Pool::new(connector, 1, patience)?.cancelling_at_once(),
            spare: store.pool.share(1, patience).cancelling_at_once(),
        })
    }

    /// Also records the outage before it, if there was one. True if it gave time back.
    pub async fn beat(&self, beat: Beat) -> Result<bool, StoreError> {
        let began = Instant::now();
        let beaten: Beaten = match self.own.row(beat.statement()).await {
            Ok(beaten) => beaten,
            Err(error) => self.spare.row(beat.statement()).await.map_err(|_| error)?,
        };
        self.spare.note_durable_write(began);
        Ok(beaten.gave_back)
    }
}

impl Beat {
    fn statement(self) -> Statement<'static> {
        let write = match self {
            Self::Serving => Statement::new(
                "UPDATE heartbeat SET downtime_ms = downtime_ms + outage_ms(beat_at), \
                     beat_at = greatest(beat_at, now()), \
                     held_until = CASE WHEN outage_ms(beat_at) > 0 THEN now() ELSE held_until END",
            ),
            Self::Holding(look_back) => Statement::new(
                "UPDATE heartbeat SET downtime_ms = downtime_ms + greatest(outage_ms(beat_at), \
                         (least(?, extract(epoch FROM now() - held_until)::float8) * 1000)::bigint), \
                     beat_at = greatest(beat_at, now()), held_until = greatest(held_until, now())",
            )
            .bind(look_back.as_secs_f64()),
            // It still shows whether writes become durable.
            Self::Absent => Statement::new("UPDATE heartbeat SET beat_at = beat_at"),
        };
        // Only a beat that gives time back sets `held_until`.
        write.sql("RETURNING held_until = now() AS gave_back")
    }
}
