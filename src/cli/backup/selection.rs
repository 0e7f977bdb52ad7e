//! Tells `pg_dump` which part of a database is ours.

use std::process::Command;

use anyhow::Context;
use serde::Deserialize;

use super::client::Client;
use crate::private_db::program_for_server;
use crate::store::{Migrations, VERSIONS_TABLE};

/// The first version whose `pg_dump` can leave extensions out.
const CAN_OMIT_EXTENSIONS: u32 = 14;

#[derive(Deserialize)]
struct Survey {
    major: u32,
    schema: Option<String>,
    other_schemas: Vec<String>,
    has_extensions: bool,
    /// The tables, views and sequences in our schema.
    relations: Vec<Relation>,
    /// What `pg_dump` has no way to exclude: functions and types in our schema by name, and anything else as "".
    definitions: Vec<String>,
}

#[derive(Deserialize)]
struct Relation {
    name: String,
    /// For the sequence of a column, the column's table. Otherwise the same as `name`.
    table: String,
}

#[derive(Deserialize)]
struct Applied {
    versions: Vec<String>,
}

/// A `pg_dump` that writes our objects alone.
///
/// Where it can, it names what to leave out, so that the archive has our functions too and `pg_restore` can load it
/// unaided. Otherwise it names our tables, which is all that our own restore needs.
pub(super) fn pg_dump(client: &Client) -> anyhow::Result<Command> {
    let survey: Survey = client.row(include_str!("survey.sql"))?;
    let schema = survey.schema.as_deref().context(
        "the database has no tables of Ludo Server on its search_path: set DATABASE_URL or LUDO_DATA_DIR as it is set \
         for the server",
    )?;
    let mut pg_dump = client.command(&program_for_server("pg_dump", survey.major)?);
    pg_dump.args(["--format=custom", "--encoding=UTF8", "--no-blobs", "--no-publications", "--no-subscriptions"]);
    pg_dump.args(survey.other_schemas.iter().map(|other| format!("--exclude-schema={}", quoted(other))));
    if survey.major >= CAN_OMIT_EXTENSIONS {
        // Naming the built-in extension leaves out all others.
        pg_dump.arg("--extension=plpgsql");
    }

    let applied: Applied = client.row(&format!("SELECT array(SELECT version FROM {VERSIONS_TABLE}) AS versions"))?;
    if let Err(cause) = Migrations::applied(&applied.versions) {
        eprintln!("warning: {cause}, so the backup takes all of the schema {schema}, and needs a later release");
        return Ok(pg_dump);
    }
    // Not only those applied: a server may migrate before pg_dump takes its snapshot.
    let migrations = Migrations::all();
    let (our_relations, our_definitions) = (migrations.relations(), migrations.functions_and_types());
    let can_exclude_the_rest = survey.definitions.iter().all(|name| our_definitions.contains(name))
        && (survey.major >= CAN_OMIT_EXTENSIONS || !survey.has_extensions);
    let pattern = |name: &str| format!("{}.{}", quoted(schema), quoted(name));
    if can_exclude_the_rest {
        let theirs = survey.relations.iter().filter(|relation| !our_relations.contains(&relation.table));
        pg_dump.args(theirs.map(|relation| format!("--exclude-table={}", pattern(&relation.name))));
    } else {
        pg_dump.args(our_relations.iter().map(|name| format!("--table={}", pattern(name))));
    }
    Ok(pg_dump)
}

/// A pattern that matches this name alone.
fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
