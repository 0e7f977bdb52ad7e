//! Everything in PostgreSQL. The only user of diesel.

mod audit;
mod cursor;
mod error;
mod expiry;
mod heartbeat;
mod mail;
mod matches;
mod moderation;
mod notices;
mod players;
mod postgres;
mod probes;
mod queue;
mod schema;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use audit::Evidence;
pub(crate) use cursor::Cursor;
pub(crate) use error::StoreError;
pub(crate) use heartbeat::{Beat, Heartbeat};
pub(crate) use mail::{
    Addressee, Again, Clearance, Email, LinkRequest, MailHistory, MailPurpose, NewEmail, NewLink, Outgoing, Reminder,
};
pub(crate) use matches::{
    Change, Changes, Codec, Commit, Due, Excerpt, IdempotencyKey, Listing, Loaded, MarkedRow, Offer, RatingTrail,
    RawLog, Reach, Repacked, UNRATE_RUNNING_MATCHES, WantedExcerpt, Write,
};
use matches::{batched_commit, look_up};
pub(crate) use moderation::{Complaint, Day, Dossier, Filed, Report, ReportFilter, Search};
pub(crate) use notices::{
    Delivery, Device, Hosts, Message, Push, PushPlan, PushSubscription, SiteDelivery, Subscribing, Webhook,
};
pub(crate) use players::{
    Account, Admission, Blocked, Credential, Identity, Link, LinkedIdentity, Linking, NameKeys, NewAccount, Player,
    Preferences, Proof, Record, Renaming, StoredPlayer, export,
};
use postgres::{Batcher, Pool, PoolUse};
pub(crate) use postgres::{Connector, Libpq, Listener, Migrations, TELLTALE_TABLE, VERSIONS_TABLE};
pub(crate) use queue::{Bookmark, Claim};

use crate::game::{Caller, MatchId};

#[derive(Clone)]
pub(crate) struct Store {
    pool: Pool,
    lookups: Arc<Batcher<(MatchId, Option<Caller>), look_up::LookupRow>>,
    commits: Arc<Batcher<batched_commit::BatchedCommit, ()>>,
    attempts: Arc<Batcher<notices::Attempt, ()>>,
    site_attempts: Arc<Batcher<notices::Attempt, ()>>,
    push_attempts: Arc<Batcher<notices::Attempt, ()>>,
}

impl Store {
    /// Connects only when first used, and waits for each answer for as long as `patience`.
    pub fn new(connector: &Connector, connections: usize, patience: Duration) -> anyhow::Result<Self> {
        Ok(Self::on(Pool::new(connector, connections, patience)?))
    }

    /// A store on the same connections, which uses up to `connections` of them at once.
    pub fn share(&self, connections: usize, patience: Duration) -> Self {
        Self::on(self.pool.share(connections, patience))
    }

    fn on(pool: Pool) -> Self {
        let (reading, writing, longest) = (pool.clone(), pool.clone(), pool.longest_wait());
        Self {
            lookups: Batcher::start(longest, move |asked| look_up::look_up_all(reading.clone(), asked)).into(),
            commits: Batcher::start(longest, move |all| batched_commit::commit_all(writing.clone(), all)).into(),
            attempts: notices::record_attempts(pool.clone(), "deliveries").into(),
            site_attempts: notices::record_attempts(pool.clone(), "site_deliveries").into(),
            push_attempts: notices::record_attempts(pool.clone(), "pushes").into(),
            pool,
        }
    }

    pub fn pool_use(&self) -> PoolUse {
        self.pool.usage()
    }
}
