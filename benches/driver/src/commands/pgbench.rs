//! `pgbench` on the statements of a recorded match, in the same mix. Each client writes to a match of its own.
//! It is spared all else that the server does: making matches, handing out notices, and packing logs.
//! Unlike the server, it cannot gather the commands of several clients into one statement.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Contender;
use super::recording::{Recording, Statement};
use crate::load::{Latencies, Throughput};
use crate::postgres::{Database, program, scratch_file};
use crate::process::{Usage, output_of};
use crate::server::Server;
use crate::table::{CLASSIC, Table};

/// A client finds its match once, and counts for itself from then on.
const BEFORE: &str = r"\if :version = 0
SELECT id AS match, revision, version FROM matches WHERE status = 'playing' ORDER BY id OFFSET :client_id LIMIT 1 \gset
\endif
\set version :version + 1
";
const AFTER: &str = "\\set revision :revision + 1\n";
/// The server keeps these small too.
const EMPTY_QUEUES: &str = "TRUNCATE log_entries, outbox";

pub struct Pgbench {
    database: Database,
    arguments: Vec<String>,
}

impl Pgbench {
    pub fn prepare(clients: usize) -> Result<Self> {
        let database = Database::create("pgbench")?;
        let recording = Recording::make(&database)?;
        Table::several(clients, &Server::on(&database)?, CLASSIC)?;
        // No server beats here, and the clock's view has more to do during an outage.
        database.sql("UPDATE heartbeat SET beat_at = now() + interval '1 day'")?;
        database.sql(EMPTY_QUEUES)?;

        let threads = std::thread::available_parallelism()?.get().min(clients);
        let mut arguments = vec![format!("--client={clients}"), format!("--jobs={threads}")];
        for (kind, (statements, weight)) in recording.kinds().into_iter().enumerate() {
            let mut script = BEFORE.to_owned();
            for statement in statements {
                script += &translate(statement, &mut arguments)?;
            }
            let file = scratch_file(&format!("command-{kind}.sql"))?;
            fs::write(&file, script + AFTER)?;
            arguments.push(format!("--file={}@{weight}", file.display()));
        }
        Ok(Self { database, arguments })
    }
}

impl Contender for Pgbench {
    fn play(&mut self, seconds: usize) -> Result<Throughput> {
        let samples = scratch_file("latencies")?;
        fs::create_dir(&samples)?;
        let summary = output_of(
            program("pgbench")?
                .args(["--protocol=prepared", "--no-vacuum", "--define=version=0", "--log", "--sampling-rate=0.2"])
                .args(&self.arguments)
                .args([&format!("--time={seconds}"), &self.database.url])
                .current_dir(&samples),
        )?;
        let commands = figure(&summary, "number of transactions actually processed: ")? as usize;
        let logged = self.database.count("log_entries")?;
        ensure!(logged == commands, "pgbench ran {commands} commands, but wrote {logged} log entries");
        self.database.sql(EMPTY_QUEUES)?;

        let mut latencies = Latencies::default();
        for file in fs::read_dir(&samples)? {
            for line in fs::read_to_string(file?.path())?.lines() {
                let microseconds = line.split(' ').nth(2).context("unknown line in pgbench's log")?;
                latencies.0.push(Duration::from_micros(microseconds.parse()?));
            }
        }
        fs::remove_dir_all(samples)?;
        Ok(Throughput { commands, seconds: commands as f64 / figure(&summary, "tps = ")?, latencies })
    }

    fn cpu_seconds(&self) -> Result<[f64; 2]> {
        Ok([0.0, Usage::of(std::process::id())?.ended_children_cpu_seconds])
    }
}

fn figure(summary: &str, label: &str) -> Result<f64> {
    let figure = summary.lines().find_map(|line| line.strip_prefix(label)?.split(' ').next()?.parse().ok());
    figure.with_context(|| format!("pgbench did not print `{label}`: {summary}"))
}

/// Puts a variable in the place of each parameter, and defines in `arguments` those that keep their recorded value.
fn translate(statement: &Statement, arguments: &mut Vec<String>) -> Result<String> {
    // The first parameters are arrays, which the statement names as it unnests them.
    let names = statement.sql.split_once("WITH ORDINALITY").and_then(|(_, rest)| rest.split(['(', ')']).nth(1));
    let columns: Vec<_> = names.context("a statement of a command has an unknown form")?.split(", ").collect();
    let mut parts = statement.sql.split('$');
    let mut sql = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number: usize = part[..part.len() - rest.len()].parse()?;
        let value = statement.values.get(number - 1).and_then(Option::as_ref).context("a parameter was not logged")?;
        let variable = match columns.get(number - 1).copied() {
            Some("id") => "ARRAY[:match::uuid]".to_owned(),
            Some(counter @ ("revision" | "version")) => format!("ARRAY[:{counter}::bigint]"),
            _ => {
                let name = format!("value{}", arguments.len());
                arguments.push(format!("--define={name}={value}"));
                format!(":{name}")
            }
        };
        sql.extend([&variable, rest]);
    }
    Ok(sql + ";\n")
}
