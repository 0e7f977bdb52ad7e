//! Talking to PostgreSQL: connections, statements and migrations. Nothing here knows a match or a player.

mod batch;
mod certificate;
mod connect;
mod connect_error;
mod connections;
mod conninfo;
mod fitness;
mod handshake;
mod hosts;
mod indexes;
mod libpq;
mod listen;
mod migrate;
mod migration_scripts;
mod parameters;
mod passfile;
mod pool;
mod pooler;
mod require_auth;
mod role;
mod startup;
mod statement;
mod stream;
mod tls;
mod verifier;

pub(super) use batch::Batcher;
pub(crate) use connect::Connector;
pub(crate) use libpq::Libpq;
pub(crate) use listen::Listener;
pub(crate) use migration_scripts::{Migrations, TELLTALE_TABLE, VERSIONS_TABLE};
pub(super) use pool::{Pool, PoolUse};
pub(super) use statement::{Count, Id, Statement};
