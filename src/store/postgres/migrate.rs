//! Brings the schema up to date, while other servers go on taking moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, anyhow};
use diesel::connection::{InstrumentationEvent, SimpleConnection};
use diesel::migration::{self, MigrationSource};
use diesel::pg::Pg;
use diesel::sql_types::Text;
use diesel::{Connection, QueryResult, RunQueryDsl};
use diesel_async::AsyncPgConnection;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};
use tokio_postgres::error::SqlState;

use super::{Connector, indexes};
use crate::store::matches::ALLOW_COMPACT_LOGS;

type BlockingConnection = AsyncConnectionWrapper<AsyncPgConnection>;

const MIGRATIONS: EmbeddedMigrations = embed_migrations!();

/// The pause between tries at a lock doubles from the first of these to the second.
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// All of it ends with the transaction, so it also holds behind a transaction pooler.
const TAKE_TURN: &str = "
    -- A server that has waited for its turn must see what the one before it did.
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SET LOCAL statement_timeout = 0;
    SET LOCAL lock_timeout = 0;
    SELECT set_config(name, '0', true) FROM pg_settings WHERE name = 'transaction_timeout';
    -- A server that freezes or is cut off half-way loses its locks.
    SET LOCAL idle_in_transaction_session_timeout = '10s';
    SELECT pg_advisory_xact_lock(hashtext('ludo migrations'));
    -- Moves queue behind a wait for a lock. In a deadlock, this side gives up before PostgreSQL picks a victim.
    SELECT set_config('lock_timeout', least(100, setting::int / 10 + 1)::text, true)
    FROM pg_settings WHERE name = 'deadlock_timeout'";

/// Every move begins by reading `clock`. With that locked first, moves under way finish, and new ones wait without
/// holding a table that the migration needs. Otherwise a move and the migration could each wait for the other.
const HOLD_NEW_MOVES: &str = "LOCK TABLE clock";

/// Names the connections whose transactions have held one of our tables for longer than a move does.
/// PostgreSQL may hide the age of another role's transaction.
const LOCK_HOLDERS: &str = "(
    SELECT coalesce(string_agg(DISTINCT format('%s (pid %s)',
        coalesce(nullif(a.application_name, ''), a.backend_type, a.usename), a.pid), ', '), 'short transactions')
    FROM pg_locks l JOIN pg_stat_activity a USING (pid) JOIN pg_class c ON c.oid = l.relation
    WHERE l.granted AND a.datname = current_database()
        AND c.relnamespace = to_regnamespace(quote_ident(current_schema()))
        AND coalesce(a.xact_start < now() - interval '100 ms', true))";

impl Connector {
    /// Applies what is missing, and names it. Servers that start together take turns. Indexes of tables that are
    /// already in use follow in the background.
    pub async fn migrate(&self) -> anyhow::Result<Vec<String>> {
        let (client, connection) = self.connect().await.context("cannot connect to the database")?;
        let connection = AsyncPgConnection::try_from_client_and_connection(client, connection).await?;
        let migrated = tokio::task::spawn_blocking(move || apply_between_moves(connection.into())).await?;
        let migrated = migrated.map_err(|error| anyhow!("cannot migrate the database: {error}"))?;
        if !migrated.unknown.is_empty() {
            tracing::warn!(
                migrations = migrated.unknown.join(", "),
                "a later version has migrated this database: upgrade this server too"
            );
        }
        if !migrated.was_empty {
            tokio::spawn(indexes::build_missing(self.clone()));
        }
        Ok(migrated.applied)
    }
}

struct Migrated {
    was_empty: bool,
    applied: Vec<String>,
    /// In the database, but not in this binary.
    unknown: Vec<String>,
}

/// Tries until it gets its locks, and holds none between tries.
fn apply_between_moves(mut connection: BlockingConnection) -> migration::Result<Migrated> {
    let lock_refused = watch_for_refused_locks(&mut connection);
    let (mut pause, mut reported) = (FIRST_PAUSE, String::new());
    loop {
        match connection.transaction(apply) {
            Err(_) if lock_refused.swap(false, Ordering::Relaxed) => {}
            outcome => return outcome,
        }
        let holders = lock_holders(&mut connection).unwrap_or_else(|error| format!("unknown: {error}"));
        if holders != reported {
            tracing::warn!(held_by = holders, "the migration waits for a table that is in use, and will try again");
            reported = holders;
        }
        std::thread::sleep(pause);
        pause = LONGEST_PAUSE.min(pause * 2);
    }
}

fn apply(connection: &mut BlockingConnection) -> migration::Result<Migrated> {
    connection.batch_execute(TAKE_TURN)?;
    let (known, earlier) = (MigrationSource::<Pg>::migrations(&MIGRATIONS)?, connection.applied_migrations()?);
    // Another program that uses diesel may list its own migrations in the same table.
    let (ours, unknown): (Vec<_>, Vec<_>) =
        earlier.iter().partition(|&version| known.iter().any(|known| known.name().version() == *version));
    let was_empty = ours.is_empty();
    if !was_empty && connection.has_pending_migration(MIGRATIONS)? {
        connection.batch_execute(HOLD_NEW_MOVES)?;
    }
    let applied = connection.run_pending_migrations(MIGRATIONS)?.iter().map(ToString::to_string).collect();
    if was_empty {
        connection.batch_execute(&indexes::for_empty_tables())?;
        // No older release has used this database, so none has to read it.
        connection.batch_execute(ALLOW_COMPACT_LOGS)?;
    }
    let later = unknown.into_iter().filter(|unknown| !was_empty && ours.iter().all(|ours| ours < unknown));
    Ok(Migrated { was_empty, applied, unknown: later.map(ToString::to_string).collect() })
}

/// The error of a migration hides its SQLSTATE, and its text is in the database's language. So statements are watched.
fn watch_for_refused_locks(connection: &mut BlockingConnection) -> Arc<AtomicBool> {
    const REFUSALS: [SqlState; 2] = [SqlState::LOCK_NOT_AVAILABLE, SqlState::T_R_DEADLOCK_DETECTED];
    let refused = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&refused);
    connection.set_instrumentation(move |event: InstrumentationEvent<'_>| {
        if let InstrumentationEvent::FinishQuery { error: Some(diesel::result::Error::DatabaseError(_, info)), .. } =
            event
            && info.sqlstate().is_some_and(|state| REFUSALS.iter().any(|refusal| refusal.code() == state.as_str()))
        {
            flag.store(true, Ordering::Relaxed);
        }
    });
    refused
}

fn lock_holders(connection: &mut BlockingConnection) -> QueryResult<String> {
    // In a transaction, since a pooler may send the preparing and the running of a lone statement different ways.
    connection.transaction(|connection| diesel::select(diesel::dsl::sql::<Text>(LOCK_HOLDERS)).get_result(connection))
}
