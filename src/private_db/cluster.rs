//! The cluster on disk: making it, and taking it back from whatever a killed server left behind.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};

use super::launcher::{Launcher, LockedDir};
use super::socket::{SOCKET_NAME, Socket};
use super::{POLL, program, programs};

const LEFTOVER_PATIENCE: Duration = Duration::from_secs(120);

/// The server is no superuser, so no query of its own can touch a file or run a program.
const SETUP_SQL: &str = "CREATE ROLE ludo LOGIN;\nCREATE DATABASE ludo OWNER ludo;\n";

pub(super) struct Cluster {
    dir: PathBuf,
}

/// What `postmaster.pid` says. It outlives a killed PostgreSQL, so it proves nothing by itself.
pub(super) struct PidFile {
    pub(super) pid: Pid,
    pub(super) ready: bool,
    data_dir: PathBuf,
    socket: PathBuf,
}

impl Cluster {
    pub(super) fn in_data_dir(data_dir: &Path) -> anyhow::Result<Self> {
        let data_dir = std::path::absolute(data_dir).context("the data directory (LUDO_DATA_DIR) is not a path")?;
        Ok(Self { dir: data_dir.join("postgres") })
    }

    pub(super) fn dir(&self) -> &Path {
        &self.dir
    }

    pub(super) fn log(&self) -> PathBuf {
        self.dir.with_extension("log")
    }

    /// `None` if there is no cluster yet.
    pub(super) fn major_version(&self) -> anyhow::Result<Option<u32>> {
        let path = self.dir.join("PG_VERSION");
        match fs::read_to_string(&path) {
            Ok(text) => text.trim().parse().map(Some).with_context(|| format!("{} is damaged", path.display())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    pub(super) fn pid_file(&self) -> Option<PidFile> {
        let bytes = fs::read(self.dir.join("postmaster.pid")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let [pid, data_dir, _started, port, socket_dir, .., status] = lines[..] else { return None };
        Some(PidFile {
            pid: Pid::from_raw(pid.parse().ok().filter(|&pid| pid > 1)?)?,
            ready: status == "ready",
            data_dir: data_dir.into(),
            socket: Path::new(data_dir).join(socket_dir).join(format!(".s.PGSQL.{port}")),
        })
    }

    /// Finds the programs that this cluster needs, and creates it if there is none.
    pub(super) fn prepare(&self) -> anyhow::Result<Launcher> {
        if let Some(major) = self.major_version()? {
            return Launcher::new(&programs::postgres_for_cluster(major)?, self);
        }
        ensure!(
            !fs::read_dir(&self.dir).is_ok_and(|mut entries| entries.next().is_some()),
            "{} holds files but no database: move them away, or set LUDO_DATA_DIR to another directory",
            self.dir.display()
        );
        let postgres = program("postgres").context("without DATABASE_URL the server runs PostgreSQL itself")?;
        let launcher = Launcher::new(&postgres, self)?;
        self.create(&launcher).with_context(|| format!("cannot create a database in {}", self.dir.display()))?;
        Ok(launcher)
    }

    /// Builds the cluster aside and renames it, so that a half-made one is never taken for a database.
    fn create(&self, launcher: &Launcher) -> anyhow::Result<()> {
        tracing::info!(directory = %self.dir.display(), "creating a private database");
        let draft = self.dir.with_extension("unfinished");
        if draft.exists() {
            let _finished = lock(&draft, || {})?;
            fs::remove_dir_all(&draft)?;
        }
        fs::create_dir(&draft)?;
        let draft = lock(&draft, || {})?;
        let initdb = ["--username=postgres", "--encoding=UTF8", "--locale=C", "--data-checksums"];
        run(launcher, &draft, "initdb", &[&initdb[..], &["--auth-local=trust", "--auth-host=reject"]].concat(), "")?;
        run(launcher, &draft, "postgres", &["--single", "-c", "exit_on_error=on", "postgres"], SETUP_SQL)?;
        fs::rename(&draft.path, &self.dir)?;
        Ok(File::open(self.dir.with_file_name("."))?.sync_all()?)
    }

    /// Ends whatever still runs on the cluster, and clears the files that would keep PostgreSQL from starting.
    pub(super) fn reclaim(&self) -> anyhow::Result<LockedDir> {
        let socket = Socket::of(self)?;
        let locked = lock(&self.dir, || {
            // Only a live postmaster listens, and a live one has written its own pid.
            if socket.is_listening()
                && let Some(file) = self.pid_file()
            {
                let _ = kill_process(file.pid, Signal::INT);
            }
        })?;
        if let Some(file) = self.pid_file()
            && file.data_dir.canonicalize().ok() == self.dir.canonicalize().ok()
            && std::os::unix::net::UnixStream::connect(&file.socket).is_ok()
        {
            bail!("a PostgreSQL that was started by hand (pid {}) is using {}: stop it", file.pid, self.dir.display());
        }
        // PostgreSQL would believe these if their pid has since gone to another process.
        for name in ["postmaster.pid", &format!("{SOCKET_NAME}.lock")] {
            let path = self.dir.join(name);
            if path.exists() {
                fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        Ok(locked)
    }
}

/// Waits until no process is left on the directory, calling `hurry` meanwhile.
fn lock(path: &Path, hurry: impl Fn()) -> anyhow::Result<LockedDir> {
    let handle = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let deadline = Instant::now() + LEFTOVER_PATIENCE;
    while Instant::now() < deadline {
        match handle.try_lock() {
            Ok(()) => return Ok(LockedDir { path: path.to_owned(), handle }),
            Err(TryLockError::WouldBlock) => hurry(),
            Err(TryLockError::Error(error)) => bail!("cannot lock {}: {error}", path.display()),
        }
        std::thread::sleep(POLL);
    }
    bail!("PostgreSQL processes of an earlier run are still using {}, and do not stop", path.display())
}

fn run(launcher: &Launcher, dir: &LockedDir, name: &str, args: &[&str], input: &str) -> anyhow::Result<()> {
    let (mut child, mut output) = launcher.spawn(launcher.command(name).args(args).stdin(Stdio::piped()), dir)?;
    let written = child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(input.as_bytes()));
    let status = child.wait()?;
    ensure!(status.success(), "`{name}` failed ({status}):\n{}", output.last_lines());
    Ok(written?)
}
