//! What the server sends to PostgreSQL for each command of a real match, read from PostgreSQL's log.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};

use crate::postgres::{Database, scratch_file};
use crate::server::Server;
use crate::table::{CLASSIC, Table};

pub struct Statement {
    pub sql: String,
    /// `$1` first. None is NULL.
    pub values: Vec<Option<String>>,
}

impl Statement {
    fn shape(&self) -> (&str, usize) {
        (&self.sql, self.values.iter().flatten().filter(|value| *value == "{}").count())
    }
}

pub struct Recording {
    /// Every command but the last, whose statements cannot be told from those that settle the match.
    pub commands: Vec<Vec<Statement>>,
}

impl Recording {
    pub fn make(database: &Database) -> Result<Self> {
        database.sql(&format!("ALTER DATABASE {} SET log_statement = 'all'", database.name))?;
        let server = Server::on(database)?;
        let mut table = Table::open(&server, CLASSIC)?;
        let only_this_match = format!("{{{}}}", table.game.id);
        let mut log = File::open(scratch_file("log")?)?;
        log.seek(SeekFrom::End(0))?;
        let mut commands = Vec::new();
        while !table.game.is_over() {
            table.command()?;
            // A statement is logged before it runs, so those of the command are all there.
            let mut statements = parse(&io::read_to_string(&mut log)?)?;
            statements.retain(|statement| statement.values.iter().flatten().any(|value| *value == only_this_match));
            ensure!(!statements.is_empty(), "PostgreSQL logged no statement for a command");
            commands.push(statements);
        }
        commands.pop();
        database.sql(&format!("ALTER DATABASE {} RESET log_statement", database.name))?;
        Ok(Self { commands })
    }

    /// For each different series of statements and empty parameters: the command with the median payload, and how many there were.
    pub fn kinds(&self) -> Vec<(&[Statement], usize)> {
        let mut kinds: HashMap<Vec<(&str, usize)>, Vec<&[Statement]>> = HashMap::new();
        for command in &self.commands {
            kinds.entry(command.iter().map(Statement::shape).collect()).or_default().push(command);
        }
        let payload = |command: &&[Statement]| -> usize {
            command.iter().flat_map(|statement| &statement.values).flatten().map(String::len).sum()
        };
        let typical = kinds.into_values().map(|mut commands| {
            commands.sort_by_key(payload);
            (commands[commands.len() / 2], commands.len())
        });
        typical.collect()
    }
}

/// The statements that have parameters. PostgreSQL logs those on the next line, in the same write.
fn parse(log: &str) -> Result<Vec<Statement>> {
    let log = log.replace("\n\t", " ");
    let lines: Vec<_> = log.lines().collect();
    let pairs = lines.windows(2).filter_map(|pair| {
        let (_name, sql) = pair[0].split_once("LOG:  execute ")?.1.split_once(": ")?;
        let (_label, values) = pair[1].split_once("DETAIL:  ")?.1.split_once(": ")?;
        Some((sql, values))
    });
    pairs.map(|(sql, values)| Ok(Statement { sql: sql.to_owned(), values: parse_values(values)? })).collect()
}

/// From `$1 = 'it''s', $2 = NULL`.
fn parse_values(list: &str) -> Result<Vec<Option<String>>> {
    let mut quoted = false;
    let items = list.split(|letter| {
        quoted ^= letter == '\'';
        letter == ',' && !quoted
    });
    let value = |item: &str| {
        let (_, value) = item.split_once(" = ").with_context(|| format!("unknown parameter in the log: {item}"))?;
        Ok(value.strip_prefix('\'').and_then(|value| value.strip_suffix('\'')).map(|text| text.replace("''", "'")))
    };
    items.map(value).collect()
}
