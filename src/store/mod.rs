//! Everything in PostgreSQL. The only user of diesel.

mod audit;
mod cursor;
mod error;
mod matches;
mod notices;
mod players;
mod postgres;
mod schema;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use audit::Evidence;
pub(crate) use cursor::Cursor;
pub(crate) use error::StoreError;
pub(crate) use matches::{Commit, Due, IdempotencyKey, Listing, Loaded, RawLog, UNRATE_RUNNING_MATCHES, Write};
use matches::{batched_commit, look_up};
pub(crate) use notices::{Delivery, Webhook};
pub(crate) use players::{NameKeys, Player, Record, StoredPlayer};
use postgres::{Batcher, Pool, PoolUse, Statement};
pub(crate) use postgres::{Connector, Libpq, Listener, Migrations, TELLTALE_TABLE, VERSIONS_TABLE};

use crate::game::{Caller, MatchId};

#[derive(Clone)]
pub(crate) struct Store {
    pool: Pool,
    lookups: Arc<Batcher<(MatchId, Option<Caller>), look_up::LookupRow>>,
    commits: Arc<Batcher<batched_commit::BatchedCommit, ()>>,
}

impl Store {
    /// Connects only when first used, and waits for each answer for as long as `patience`.
    pub fn new(connector: &Connector, connections: usize, patience: Duration) -> anyhow::Result<Self> {
        let pool = Pool::new(connector, connections, patience)?;
        let (reading, writing, longest) = (pool.clone(), pool.clone(), pool.longest_wait());
        Ok(Self {
            lookups: Batcher::start(longest, move |asked| look_up::look_up_all(reading.clone(), asked)).into(),
            commits: Batcher::start(longest, move |all| batched_commit::commit_all(writing.clone(), all)).into(),
            pool,
        })
    }

    pub fn pool_use(&self) -> PoolUse {
        self.pool.usage()
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.pool.execute(Statement::new("SELECT FROM heartbeat")).await.map(drop)
    }
}
