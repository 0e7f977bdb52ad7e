//! Talking to PostgreSQL: connections, statements and migrations. Nothing here knows a match or a player.

mod batch;
mod connect;
mod conninfo;
mod indexes;
mod libpq;
mod listen;
mod migrate;
mod pool;
mod startup;
mod statement;
mod tls;

pub(super) use batch::Batcher;
pub(crate) use connect::Connector;
pub(crate) use conninfo::ConnInfo;
pub(crate) use listen::Listener;
pub(super) use pool::{Pool, PoolUse};
pub(super) use statement::{Count, Id, Statement};
