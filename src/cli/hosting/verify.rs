//! `ludo-server verify`.

use std::io::{IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, bail};

use crate::replay::verify_file;

/// The longest match that the rules allow, indented and in UTF-16, fits with room to spare.
const MAX_BYTES: u64 = 512 << 20;

pub(super) fn run(file: Option<&Path>) -> anyhow::Result<()> {
    let bytes = match file {
        Some(path) if path != "-" => {
            std::fs::File::open(path).and_then(read).with_context(|| format!("cannot read {}", path.display()))?
        }
        None if std::io::stdin().is_terminal() => bail!("name the replay's file, or pipe it in"),
        _ => read(std::io::stdin()).context("cannot read standard input")?,
    };
    let verified = verify_file(&bytes).map_err(anyhow::Error::msg)?;
    match verified.places {
        Some(places) => println!(
            "OK: all {} events follow from the seed and the rules. Places by seat: {places:?}",
            verified.events
        ),
        None => println!("OK: the match was cancelled before any roll."),
    }
    Ok(())
}

fn read(source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(std::io::Error::other("it is larger than 512 MiB, which no replay is"));
    }
    Ok(bytes)
}
