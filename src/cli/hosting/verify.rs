//! `ludo-server verify`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use tempfile::SpooledTempFile;

use crate::replay::{Verified, verify_file};

/// The longest match that the rules allow, indented and in UTF-16, fits with room to spare.
const MAX_BYTES: u64 = 512 << 20;
const TOO_LARGE: &str = "it is larger than 512 MiB, which no replay is";
/// How much of a pipe is kept in memory. More goes to a temporary file.
const HELD_BYTES: usize = 16 << 20;

pub(super) fn run(file: Option<&Path>) -> anyhow::Result<()> {
    let verdict = match file {
        Some(path) if path != "-" => check_file(path).with_context(|| format!("cannot read {}", path.display()))?,
        None if io::stdin().is_terminal() => bail!("name the replay's file, or pipe it in"),
        _ => check_pipe(io::stdin()).context("cannot read standard input")?,
    };
    let verified = verdict.map_err(anyhow::Error::msg)?;
    match verified.places {
        Some(places) => println!(
            "OK: all {} events follow from the seed and the rules. Places by seat: {places:?}",
            verified.events
        ),
        None => println!("OK: the match was cancelled before any roll."),
    }
    Ok(())
}

fn check_file(path: &Path) -> anyhow::Result<Result<Verified, String>> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return check_pipe(file);
    }
    ensure!(metadata.len() <= MAX_BYTES, TOO_LARGE);
    Ok(verify_file(file))
}

/// A replay is read twice, and a pipe only once.
fn check_pipe(pipe: impl Read) -> anyhow::Result<Result<Verified, String>> {
    let mut copy = SpooledTempFile::new(HELD_BYTES);
    ensure!(io::copy(&mut pipe.take(MAX_BYTES + 1), &mut copy)? <= MAX_BYTES, TOO_LARGE);
    Ok(verify_file(copy))
}
