//! The throw-away PostgreSQL that `scripts/bench` has started.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::options::from_script;
use crate::process::{family_cpu_seconds, output_of};

#[derive(Clone)]
pub struct Database {
    pub name: String,
    pub url: String,
}

/// A file beside the cluster, which is removed with it.
pub fn scratch_file(name: &str) -> Result<PathBuf> {
    Ok(PathBuf::from(from_script("TEST_POSTGRES")?).join(name))
}

pub fn program(name: &str) -> Result<Command> {
    Ok(Command::new(PathBuf::from(from_script("LUDO_PG_BIN")?).join(name)))
}

pub fn cpu_seconds() -> Result<f64> {
    let lock = fs::read_to_string(scratch_file("data/postmaster.pid")?)?;
    family_cpu_seconds(lock.lines().next().context("PostgreSQL is not running")?.parse()?)
}

impl Database {
    pub fn create(name: &str) -> Result<Self> {
        Self::from_template(name, "template1")
    }

    /// Nobody may be connected to `template`.
    pub fn from_template(name: &str, template: &str) -> Result<Self> {
        let url = from_script("TEST_DATABASE_URL")?;
        let (cluster, first) = url.rsplit_once('/').context("TEST_DATABASE_URL names no database")?;
        let created = Self { name: name.to_owned(), url: format!("{cluster}/{name}") };
        Self { name: first.to_owned(), url }.sql(&format!("CREATE DATABASE {name} TEMPLATE {template}"))?;
        Ok(created)
    }

    /// Prints rows bare, with `|` between the columns.
    pub fn psql(&self) -> Result<Command> {
        let mut psql = program("psql")?;
        psql.args(["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--set=ON_ERROR_STOP=1", &self.url]);
        Ok(psql)
    }

    pub fn sql(&self, sql: &str) -> Result<String> {
        output_of(self.psql()?.args(["--command", sql]))
    }

    pub fn count(&self, rows: &str) -> Result<usize> {
        Ok(self.sql(&format!("SELECT count(*) FROM {rows}"))?.parse()?)
    }

    /// Waits until the server has done the work that follows from moves.
    pub fn await_settled(&self) -> Result<()> {
        let start = Instant::now();
        while start.elapsed().as_secs() < 120 {
            if self.count("(SELECT FROM settlements UNION ALL SELECT FROM outbox) work")? == 0 {
                return Ok(());
            }
            sleep(Duration::from_millis(10));
        }
        bail!("the server has not caught up with its background work in two minutes")
    }
}
