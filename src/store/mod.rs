//! Everything in PostgreSQL. The only user of diesel.

mod accounts;
mod audit;
mod commit;
pub(crate) mod connect;
mod due;
mod error;
mod listen;
mod lists;
mod log;
mod matches;
mod migrate;
mod notices;
mod packing;
mod pool;
mod records;
mod schema;
mod sessions;
mod settle;
mod statement;
mod tls;
mod webhooks;

pub(crate) use accounts::{NameKeys, Player};
pub(crate) use audit::Evidence;
pub(crate) use commit::{Commit, IdempotencyKey, Write};
pub(crate) use connect::Connector;
pub(crate) use error::StoreError;
pub(crate) use listen::Listener;
pub(crate) use lists::{Cursor, Listing};
pub(crate) use log::RawLog;
pub(crate) use matches::{Caller, Loaded, UNRATE_RUNNING_MATCHES};
pub(crate) use pool::Store;
pub(crate) use records::Record;
pub(crate) use webhooks::{Delivery, Webhook};
