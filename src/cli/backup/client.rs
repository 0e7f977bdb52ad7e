//! Runs PostgreSQL's client programs.

use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, ensure};
use serde::de::DeserializeOwned;

use crate::private_db::newest_program;
use crate::store::Libpq;

pub(super) struct Client(Libpq);

impl Client {
    pub fn new(url: &str) -> anyhow::Result<Self> {
        Libpq::new(url).map(Self)
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        self.0.point(command.env("PGCLIENTENCODING", "UTF8"));
        command
    }

    pub fn psql(&self) -> anyhow::Result<Command> {
        let mut psql = self.command(&newest_program("psql")?);
        // Terse errors quote no rows, which hold secrets.
        psql.args(["--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse"]);
        Ok(psql)
    }

    /// The one row of `query`, with its columns as fields.
    pub fn row<T: DeserializeOwned>(&self, query: &str) -> anyhow::Result<T> {
        let query = format!("SELECT to_json(answer) FROM ({query}) answer");
        let answer = run(self.psql()?.args(["--tuples-only", "--no-align", "--command", &query]));
        Ok(serde_json::from_str(&answer.context("cannot read the database")?)?)
    }
}

pub(super) fn run(command: &mut Command) -> anyhow::Result<String> {
    succeeded(command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?)
}

pub(super) fn succeeded(output: Output) -> anyhow::Result<String> {
    ensure!(output.status.success(), "{} ({})", String::from_utf8_lossy(&output.stderr).trim(), output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
