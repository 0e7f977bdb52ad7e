//! The limit: `pgbench` doing the least that a durable move needs, for several matches in each statement.
//!
//! That is one read by key, and then one guarded update and one insert. It has no HTTP, rules, tokens, names, clocks
//! or notices, and makes and packs no match.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Contender;
use crate::load::{Latencies, Throughput};
use crate::postgres::{Database, program, scratch_file};
use crate::process::{Usage, output_of};

/// The texts are as long as a classic match's state and log entry.
const TABLES: &str = "
    CREATE TABLE games (id uuid PRIMARY KEY, revision integer NOT NULL, state text NOT NULL) WITH (fillfactor = 50);
    CREATE TABLE moves (game uuid, seq integer, entry text NOT NULL, PRIMARY KEY (game, seq));
    INSERT INTO games SELECT gen_random_uuid(), 1, repeat('s', 500) FROM generate_series(1, 10000);
    ANALYZE games;
    ALTER DATABASE pgbench SET plan_cache_mode = force_generic_plan";

/// A client finds its matches once, and counts for itself from then on.
const SCRIPT: &str = r"\if :revision = 0
SELECT array_agg(id) AS ids, 1 AS revision, repeat('s', 490) AS state, repeat('e', 130) AS entry
FROM (SELECT id FROM games ORDER BY id OFFSET :client_id::integer * :batch::integer LIMIT :batch::integer) own \gset
\endif
SELECT id, revision, state FROM games WHERE id = ANY (:ids::uuid[]);
WITH written AS (UPDATE games SET revision = revision + 1, state = :state::text || revision
                 WHERE id = ANY (:ids::uuid[]) AND revision = :revision RETURNING id, revision)
INSERT INTO moves SELECT id, revision, :entry FROM written;
\set revision :revision + 1
";
/// The server keeps its table of moves small too.
const START_AGAIN: &str = "TRUNCATE moves; UPDATE games SET revision = 1 WHERE revision <> 1";
const TRIAL_SECONDS: usize = 2;

pub struct Pgbench {
    database: Database,
    /// As many moves are under way at once as at the server: so many clients, times the batch.
    under_way: usize,
    pub batch: usize,
    /// The moves a second at each batch size.
    pub trials: Vec<(usize, f64)>,
}

impl Pgbench {
    pub fn at_its_best(under_way: usize) -> Result<Self> {
        let mut pgbench = Self { database: Database::create("pgbench")?, under_way, batch: 1, trials: Vec::new() };
        pgbench.database.sql(TABLES)?;
        fs::write(scratch_file("moves.sql")?, SCRIPT)?;
        while pgbench.batch <= under_way {
            let rate = pgbench.play(TRIAL_SECONDS)?.rate();
            pgbench.trials.push((pgbench.batch, rate));
            pgbench.batch *= 2;
        }
        pgbench.batch = pgbench.trials.iter().max_by(|a, b| a.1.total_cmp(&b.1)).context("no trial was run")?.0;
        Ok(pgbench)
    }
}

impl Contender for Pgbench {
    fn play(&mut self, seconds: usize) -> Result<Throughput> {
        let (samples, clients) = (scratch_file("latencies")?, self.under_way / self.batch);
        let threads = std::thread::available_parallelism()?.get().min(clients);
        fs::create_dir(&samples)?;
        let summary = output_of(
            program("pgbench")?
                .args(["--protocol=prepared", "--no-vacuum", "--define=revision=0", "--log", "--sampling-rate=0.2"])
                .args([format!("--client={clients}"), format!("--jobs={threads}"), format!("--time={seconds}")])
                .args([&format!("--define=batch={}", self.batch), "--file=../moves.sql", &self.database.url])
                .current_dir(&samples),
        )?;
        let batches = figure(&summary, "number of transactions actually processed: ")?;
        let (commands, logged) = (batches as usize * self.batch, self.database.count("moves")?);
        ensure!(logged == commands, "pgbench made {commands} moves, but logged {logged}");
        self.database.sql(START_AGAIN)?;

        let mut latencies = Latencies::default();
        for file in fs::read_dir(&samples)? {
            for line in fs::read_to_string(file?.path())?.lines() {
                let microseconds = line.split(' ').nth(2).context("unknown line in pgbench's log")?;
                latencies.0.push(Duration::from_micros(microseconds.parse()?));
            }
        }
        fs::remove_dir_all(samples)?;
        Ok(Throughput { commands, seconds: batches / figure(&summary, "tps = ")?, latencies })
    }

    fn cpu_seconds(&self) -> Result<[f64; 2]> {
        Ok([0.0, Usage::of(std::process::id())?.ended_children_cpu_seconds])
    }
}

fn figure(summary: &str, label: &str) -> Result<f64> {
    let figure = summary.lines().find_map(|line| line.strip_prefix(label)?.split(' ').next()?.parse().ok());
    figure.with_context(|| format!("pgbench did not print `{label}`: {summary}"))
}
