//! Everything in PostgreSQL. The only user of diesel.

mod accounts;
mod audit;
mod batch;
mod commit;
pub(crate) mod connect;
mod due;
mod error;
mod listen;
mod lists;
mod log;
mod look_up;
mod matches;
mod migrate;
mod notices;
mod ordinary;
mod packing;
mod pool;
mod records;
mod schema;
mod sessions;
mod settle;
mod statement;
mod tls;
mod webhooks;

use std::sync::Arc;
use std::time::Duration;

use batch::Batcher;
use pool::Pool;

pub(crate) use accounts::{NameKeys, Player};
pub(crate) use audit::Evidence;
pub(crate) use commit::{Commit, IdempotencyKey, Write};
pub(crate) use connect::Connector;
pub(crate) use due::Due;
pub(crate) use error::StoreError;
pub(crate) use listen::Listener;
pub(crate) use lists::{Cursor, Listing};
pub(crate) use log::RawLog;
pub(crate) use matches::{Caller, Loaded, UNRATE_RUNNING_MATCHES};
pub(crate) use records::Record;
pub(crate) use webhooks::{Delivery, Webhook};

#[derive(Clone)]
pub(crate) struct Store {
    pool: Pool,
    lookups: Arc<Batcher<(crate::game::MatchId, Option<Caller>), look_up::LookupRow>>,
    ordinary_commits: Arc<Batcher<ordinary::OrdinaryCommit, ()>>,
}

impl Store {
    /// Connects only when first used, and waits for each answer for as long as `patience`.
    pub fn new(connector: &Connector, connections: usize, patience: Duration) -> anyhow::Result<Self> {
        let pool = Pool::new(connector, connections, patience)?;
        let (reading, writing, longest) = (pool.clone(), pool.clone(), pool.longest_wait());
        Ok(Self {
            lookups: Batcher::start(longest, move |asked| look_up::look_up_all(reading.clone(), asked)).into(),
            ordinary_commits: Batcher::start(longest, move |all| ordinary::commit_all(writing.clone(), all)).into(),
            pool,
        })
    }

    pub fn pool_use(&self) -> pool::PoolUse {
        self.pool.usage()
    }

    pub async fn ping(&self) -> Result<(), StoreError> {
        self.pool.execute(statement::Statement::new("SELECT FROM heartbeat")).await.map(drop)
    }
}
