//! A benchmark's parameters.

use std::env;

use anyhow::{Context, Result, ensure};
use pico_args::Arguments;

pub struct Options(Arguments);

impl Options {
    /// The benchmark's name, and its options.
    pub fn from_command_line() -> Result<(String, Self)> {
        let mut arguments = Arguments::from_env();
        Ok((arguments.subcommand()?.context("name a benchmark")?, Self(arguments)))
    }

    pub fn count(&mut self, flag: &'static str, default: usize) -> Result<usize> {
        let count = self.0.opt_value_from_str(flag).context(flag)?.unwrap_or(default);
        ensure!(count > 0, "{flag} takes 1 or more");
        Ok(count)
    }

    pub fn text(&mut self, flag: &'static str) -> Result<Option<String>> {
        self.0.opt_value_from_str(flag).context(flag)
    }

    /// This server's program, and the one that `--beside` names.
    pub fn binaries(&mut self) -> Result<Vec<(&'static str, String)>> {
        let other = self.text("--beside")?.map(|binary| ("other", binary));
        Ok([("this", from_script("LUDO_SERVER_BIN")?)].into_iter().chain(other).collect())
    }

    pub fn switch(&mut self, flag: &'static str) -> bool {
        self.0.contains(flag)
    }

    pub fn refuse_others(self) -> Result<()> {
        let others = self.0.finish();
        ensure!(others.is_empty(), "unknown options {others:?}: see scripts/bench --help");
        Ok(())
    }
}

pub fn from_script(variable: &str) -> Result<String> {
    env::var(variable).with_context(|| format!("{variable} is not set: run this through scripts/bench"))
}
