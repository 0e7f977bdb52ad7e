//! `ludo-server restore`.

use std::io::{self, BufReader, BufWriter, Write};
use std::process::{Output, Stdio};
use std::thread;

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::archive::{Archive, damaged};
use super::client::{Client, succeeded};
use super::rows::copy_rows;
use crate::store::{Migrations, TELLTALE_TABLE};

/// Loads a backup and runs `then_sql`, in one transaction: all of it happens, or none.
pub(crate) fn restore(url: &str, archive: &Archive, then_sql: &str) -> anyhow::Result<()> {
    let client = Client::new(url)?;
    check_target(&client)?;
    let mut psql = client.psql()?.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let input = psql.stdin.take().context("psql has no input")?;
    let (fed, applied) = thread::scope(|scope| {
        let feeder = scope.spawn(|| feed(archive, BufWriter::new(input), then_sql));
        let applied = psql.wait_with_output();
        (feeder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), applied)
    });
    // When one side fails the other does too, so name the cause first. A broken pipe means that psql left.
    let applied = succeeded(applied?);
    if let Ok(read) = &fed {
        succeeded(read.clone()).with_context(|| damaged(&archive.name))?;
    }
    applied.context("the restore failed")?;
    Ok(fed.map(drop)?)
}

#[derive(Deserialize)]
struct Target {
    encoding: String,
    /// In the schema that would get our tables, and wherever the server would find them now.
    relations: Vec<String>,
}

/// Should a server create its tables after this check, our own `CREATE TABLE` fails.
fn check_target(client: &Client) -> anyhow::Result<()> {
    let Target { encoding, relations } = client.row(&format!(
        "SELECT current_setting('server_encoding') AS encoding, array(
            SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE nspname = current_schema() OR c.oid = to_regclass('{TELLTALE_TABLE}')
        ) AS relations"
    ))?;
    ensure!(
        encoding == "UTF8",
        "the database's encoding is {encoding}, which cannot hold every name: restore into one made with \
         CREATE DATABASE NAME ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0"
    );
    let taken: Vec<_> = Migrations::all().relations().into_iter().filter(|name| relations.contains(name)).collect();
    ensure!(
        taken.is_empty(),
        "the database is not empty, and a restore overwrites nothing: restore into a new database, schema or \
         LUDO_DATA_DIR, before any server starts on it. It already has {}",
        taken.join(", ")
    );
    Ok(())
}

/// Writes the script, and commits only if all of the backup was read. Returns how `pg_restore` ended.
fn feed(archive: &Archive, mut psql: impl Write, then_sql: &str) -> io::Result<Output> {
    psql.write_all(include_bytes!("before_tables.sql"))?;
    psql.write_all(archive.migrations.script().as_bytes())?;
    psql.write_all(include_bytes!("before_rows.sql"))?;
    let mut source = archive.rows()?.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let copied = source.stdout.take().map_or(Ok(()), |script| copy_rows(BufReader::new(script), &mut psql));
    let read = source.wait_with_output()?;
    copied?;
    if read.status.success() {
        write!(psql, "RESET client_encoding;\n:ludo_resume\n{then_sql}\n;\nANALYZE :ludo_tables;\nCOMMIT;\n")?;
        psql.flush()?;
    }
    Ok(read)
}
