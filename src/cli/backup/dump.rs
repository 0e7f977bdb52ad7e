//! `ludo-server backup`.

use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, bail, ensure};
use rustix::process::Signal;

use super::client::{Client, run, succeeded};
use super::selection::pg_dump;

pub(crate) enum Destination<'a> {
    /// Replaced only by a whole backup, which only its owner can read.
    File(&'a Path),
    Fifo(&'a Path),
    StandardOutput,
}

impl<'a> Destination<'a> {
    pub fn named(path: &'a Path) -> anyhow::Result<Self> {
        if path == "-" || path == "/dev/stdout" {
            ensure!(!io::stdout().is_terminal(), "a backup is not for a terminal: name a file, or redirect the output");
            return Ok(Self::StandardOutput);
        }
        match fs::metadata(path).map(|metadata| metadata.file_type()) {
            Ok(kind) if kind.is_fifo() => Ok(Self::Fifo(path)),
            // Renaming over a device or a directory would do harm or fail late.
            Ok(kind) if !kind.is_file() => bail!("{} is not a regular file", path.display()),
            _ => Ok(Self::File(path)),
        }
    }
}

/// Writes a consistent copy of our part of the database.
pub(crate) fn dump(url: &str, destination: &Destination) -> anyhow::Result<()> {
    let mut pg_dump = pg_dump(&Client::new(url)?)?;
    match destination {
        Destination::File(path) => write_file(&mut pg_dump, path),
        Destination::Fifo(path) => {
            let fifo = File::options().write(true).open(path);
            write_pipe(pg_dump.stdout(fifo.with_context(|| format!("cannot write {}", path.display()))?))
        }
        Destination::StandardOutput => write_pipe(pg_dump.stdout(io::stdout())),
    }
}

fn write_pipe(pg_dump: &mut Command) -> anyhow::Result<()> {
    let output = pg_dump.output().context("cannot run pg_dump")?;
    ensure!(output.status.signal() != Some(Signal::PIPE.as_raw()), "the pipe was closed before the backup's end");
    succeeded(output).map(drop)
}

fn write_file(pg_dump: &mut Command, file: &Path) -> anyhow::Result<()> {
    let file = file.canonicalize().or_else(|_| std::path::absolute(file))?;
    let draft_path = file.with_added_extension(format!("{:08x}.partial", rand::random::<u32>()));
    let cannot_write = || format!("cannot write {}", file.display());
    let draft =
        File::options().write(true).create_new(true).mode(0o600).open(&draft_path).with_context(cannot_write)?;
    let written = run(pg_dump.stdout(draft.try_clone()?))
        .and_then(|_| publish(&draft, &draft_path, &file).with_context(cannot_write));
    if written.is_err() {
        let _ = fs::remove_file(&draft_path);
    }
    written
}

fn publish(draft: &File, draft_path: &Path, file: &Path) -> io::Result<()> {
    draft.sync_all()?;
    fs::rename(draft_path, file)?;
    File::open(file.with_file_name("."))?.sync_all()
}
