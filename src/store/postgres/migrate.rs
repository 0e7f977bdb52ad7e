//! Brings the schema up to date.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use diesel::connection::SimpleConnection;
use diesel::{Connection, migration};
use diesel_async::AsyncPgConnection;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};
use tokio_postgres::error::SqlState;

use super::Connector;

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();

/// A database that starts along with the server gets this long to come up.
const WAIT_FOR_DATABASE: Duration = Duration::from_secs(5);

impl Connector {
    /// Applies what is missing, and names it. Servers that start together take turns.
    pub async fn migrate(&self) -> anyhow::Result<Vec<String>> {
        let began = Instant::now();
        let (client, connection) = loop {
            match self.connect().await {
                Err(error) if may_pass(&error) && began.elapsed() < WAIT_FOR_DATABASE => {
                    tokio::time::sleep(Duration::from_millis(200)).await;
                }
                result => break result.context("cannot connect to the database")?,
            }
        };
        let connection = AsyncPgConnection::try_from_client_and_connection(client, connection).await?;
        let applied = tokio::task::spawn_blocking(move || apply(connection.into())).await?;
        applied.map_err(|error| anyhow!("cannot migrate the database: {error}"))
    }
}

fn may_pass(error: &super::connect::ConnectError) -> bool {
    error.code().is_none_or(|code| *code == SqlState::CANNOT_CONNECT_NOW)
}

/// One transaction with its own lock, which also holds behind a transaction pooler.
fn apply(mut connection: AsyncConnectionWrapper<AsyncPgConnection>) -> migration::Result<Vec<String>> {
    connection.transaction(|connection| {
        connection.batch_execute("SELECT pg_advisory_xact_lock(hashtext('ludo migrations'))")?;
        Ok(connection.run_pending_migrations(MIGRATIONS)?.iter().map(ToString::to_string).collect())
    })
}
