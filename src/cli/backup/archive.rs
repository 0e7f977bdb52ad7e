//! A backup that is about to be restored.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};

use super::client::run;
use crate::private_db::newest_program;
use crate::store::{Migrations, TELLTALE_TABLE, VERSIONS_TABLE};

pub(crate) struct Archive {
    /// What to call it in a message.
    pub name: String,
    /// How many tables in it are not ours. The first release backed those up too.
    pub foreign_tables: usize,
    pub(super) migrations: Migrations,
    reader: Reader,
    schema: String,
    /// Our tables, and the sequences beside them.
    wanted: Vec<String>,
}

impl Archive {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let piped = path == "-" || path == "/dev/stdin";
        let name = if piped { "standard input".to_owned() } else { path.display().to_string() };
        ensure!(!piped || !io::stdin().is_terminal(), "name the backup's file, or pipe it in");
        let file = if piped { spool(io::stdin()) } else { open_file(path) };
        let file = file.with_context(|| format!("cannot read {name}"))?;
        let reader = Reader { file, pg_restore: newest_program("pg_restore")? };

        let contents =
            run(reader.command()?.arg("--list")).with_context(|| format!("{name} is not a readable backup"))?;
        let tables = entries(&contents, "TABLE DATA");
        let schema = match schemas_of_ours(&tables)[..] {
            [schema] => schema,
            [] => bail!("{name} is not a backup of Ludo Server"),
            ref several => bail!(
                "{name} holds Ludo Server's tables in several schemas ({}): load it with pg_restore, and then run \
                 `ludo-server after-restore` on each",
                several.join(", ")
            ),
        };
        let versions = reader.versions(schema).with_context(|| damaged(&name))?;
        let migrations =
            Migrations::applied(&versions).with_context(|| format!("{name} needs a later release of Ludo Server"))?;

        let ours = migrations.relations();
        let is_ours = |table: &str| name_in(schema, table).is_some_and(|table| ours.contains(table));
        let sequences = entries(&contents, "SEQUENCE SET").into_iter().filter_map(|entry| name_in(schema, entry));
        Ok(Self {
            foreign_tables: tables.iter().filter(|table| !is_ours(table)).count(),
            wanted: ours.into_iter().chain(sequences.map(str::to_owned)).collect(),
            schema: schema.to_owned(),
            name,
            migrations,
            reader,
        })
    }

    /// Prints the SQL that loads our rows.
    pub(super) fn rows(&self) -> io::Result<Command> {
        self.reader.rows(&self.schema, &self.wanted)
    }
}

pub(super) fn damaged(name: &str) -> String {
    format!("{name} is cut short or damaged; nothing was restored")
}

struct Reader {
    file: File,
    pg_restore: PathBuf,
}

impl Reader {
    fn command(&self) -> io::Result<Command> {
        (&self.file).rewind()?;
        let mut command = Command::new(&self.pg_restore);
        command.arg("--format=custom").stdin(self.file.try_clone()?);
        Ok(command)
    }

    fn rows(&self, schema: &str, relations: &[String]) -> io::Result<Command> {
        let mut command = self.command()?;
        command.args(["--data-only", "--no-owner", "--file=-", "--schema", schema]);
        command.args(relations.iter().flat_map(|relation| ["--table", relation]));
        Ok(command)
    }

    fn versions(&self, schema: &str) -> anyhow::Result<Vec<String>> {
        let script = run(&mut self.rows(schema, &[VERSIONS_TABLE.to_owned()])?)?;
        let rows = script.lines().filter_map(|line| line.split_once('\t'));
        Ok(rows.map(|(version, _)| version.to_owned()).collect())
    }
}

fn open_file(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    match file.metadata()? {
        kind if kind.is_file() => Ok(file),
        kind if kind.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => spool(file),
    }
}

/// A backup is read several times, and a pipe only once. The copy has no name, so it goes when we do.
fn spool(mut pipe: impl Read) -> io::Result<File> {
    let explain = |error: io::Error| io::Error::other(format!("copying it to a temporary file (see TMPDIR): {error}"));
    let mut copy = tempfile::tempfile().map_err(explain)?;
    io::copy(&mut pipe, &mut copy).map_err(explain)?;
    Ok(copy)
}

/// What follows the kind in each line like `3478; 0 16384 KIND SCHEMA NAME OWNER`. Any of the three may hold spaces,
/// but the name of a relation of ours does not.
fn entries<'a>(contents: &'a str, kind: &str) -> Vec<&'a str> {
    contents.lines().filter_map(|line| line.splitn(4, ' ').nth(3)?.strip_prefix(kind)?.strip_prefix(' ')).collect()
}

fn name_in<'a>(schema: &str, entry: &'a str) -> Option<&'a str> {
    entry.strip_prefix(schema)?.strip_prefix(' ')?.split(' ').next()
}

fn schemas_of_ours<'a>(tables: &[&'a str]) -> Vec<&'a str> {
    let schemas = tables.iter().filter_map(|table| Some(table.split_once(&format!(" {TELLTALE_TABLE} "))?.0));
    schemas.filter(|schema| tables.iter().any(|table| name_in(schema, table) == Some(VERSIONS_TABLE))).collect()
}
