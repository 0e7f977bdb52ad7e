//! Starts PostgreSQL's programs on a cluster directory.

use std::fs::{self, File, Permissions};
use std::io::{Read, Seek, SeekFrom};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use anyhow::Context;
use rustix::io::{FdFlags, fcntl_setfd};

use super::account::Account;
use super::cluster::Cluster;
use super::lock::LockedDir;

/// The rest of our environment holds secrets, and `PG…` variables that were meant for other databases.
const INHERITED_VARIABLES: [&str; 3] = ["PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];
const MAX_LOG_BYTES: u64 = 10 << 20;

pub(super) struct Launcher {
    bin: PathBuf,
    account: Option<Account>,
    log: PathBuf,
}

/// What one program writes to the log.
pub(super) struct Output(File);

impl Launcher {
    pub(super) fn new(postgres: &Path, cluster: &Cluster) -> anyhow::Result<Self> {
        // `postgres` may be a link from a directory that lacks its fellows.
        let postgres = postgres.canonicalize()?;
        let bin = postgres.parent().context("PostgreSQL's programs are in no directory")?.to_owned();
        Ok(Self { bin, account: Account::for_root(&postgres, cluster.dir())?, log: cluster.log() })
    }

    pub(super) fn command(&self, name: &str) -> Command {
        let program = self.bin.join(name);
        let mut command = self.account.map_or_else(|| Command::new(&program), |account| account.command(&program));
        let inherited = INHERITED_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?)));
        command.env_clear().envs(inherited).env("LC_ALL", "C").env("TZ", "UTC").current_dir("/");
        command
    }

    pub(super) fn spawn(&self, command: &mut Command, dir: &LockedDir) -> anyhow::Result<(Child, Output)> {
        // This directory's mode is all that keeps other users from the socket.
        dir.handle.set_permissions(Permissions::from_mode(0o700)).context("cannot make the database private")?;
        if let Some(account) = self.account {
            account
                .take_over(&dir.path.join("."))
                .with_context(|| format!("cannot change the owner of {}", dir.path.display()))?;
        }
        let (log, output) = self.open_log().with_context(|| format!("cannot write {}", self.log.display()))?;
        command.env("PGDATA", self.way_to(dir)).stdout(log.try_clone()?).stderr(log);
        fcntl_setfd(&dir.handle, FdFlags::empty())?;
        let child = command.spawn();
        fcntl_setfd(&dir.handle, FdFlags::CLOEXEC)?;
        Ok((child.with_context(|| format!("cannot run {}", command.get_program().display()))?, output))
    }

    /// Root's helper account comes in by the open directory, so the directories above it can stay closed.
    fn way_to(&self, dir: &LockedDir) -> PathBuf {
        let by_handle = PathBuf::from(format!("/proc/self/fd/{}", dir.handle.as_raw_fd()));
        if self.account.is_some() && by_handle.exists() { by_handle } else { dir.path.clone() }
    }

    fn open_log(&self) -> std::io::Result<(File, Output)> {
        if fs::metadata(&self.log).is_ok_and(|log| log.len() > MAX_LOG_BYTES) {
            fs::rename(&self.log, self.log.with_extension("log.old"))?;
        }
        let writer = File::options().append(true).create(true).mode(0o600).open(&self.log)?;
        let mut reader = File::open(&self.log)?;
        reader.seek(SeekFrom::End(0))?;
        Ok((writer, Output(reader)))
    }
}

impl Output {
    pub(super) fn last_lines(&mut self) -> String {
        let mut bytes = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut bytes) {
            return format!("(its log is unreadable: {error})");
        }
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
        lines[lines.len().saturating_sub(10)..].join("\n")
    }
}
