//! A real PostgreSQL that the server runs for itself when it is given no `DATABASE_URL`.
//!
//! The data directory holds `postgres/` (the cluster, with its only socket), `postgres.log` and `server.lock`.
//! Who is using what is always told by file locks, which end with their process, and never by a stored pid.

mod account;
mod cluster;
mod launcher;
mod lock;
mod postmaster;
mod programs;
mod setup;
mod socket;
mod supervisor;

use std::fs::{DirBuilder, File, TryLockError};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};

use cluster::Cluster;
use lock::POLL;
pub(crate) use programs::{newest_program, program_for_server};
use socket::Socket;
use supervisor::Supervisor;

/// A server that was killed a moment ago may not have let go of its lock yet.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);
const ATTACH_PATIENCE: Duration = Duration::from_secs(60);

/// A running private database. Dropping it stops PostgreSQL, unless another process started it.
pub(crate) struct PrivateDb {
    // Dropped in this order: PostgreSQL has stopped before the next server can take the lock.
    _owned: Option<(Supervisor, File)>,
    socket: Socket,
}

impl PrivateDb {
    /// Starts the database in `data_dir`, creating it if need be, and blocks until it accepts connections.
    pub(crate) fn start(data_dir: &Path) -> anyhow::Result<Self> {
        ensure!(!data_dir.as_os_str().is_empty(), "the data directory (LUDO_DATA_DIR) is an empty path");
        let created = DirBuilder::new().recursive(true).mode(0o700).create(data_dir);
        created.with_context(|| format!("cannot create the data directory {}", data_dir.display()))?;
        let cluster = Cluster::in_data_dir(data_dir)?;
        let deadline = Instant::now() + LOCK_PATIENCE;
        while Instant::now() < deadline {
            if let Some(lock) = try_lock(data_dir)? {
                return Self::own(cluster, lock);
            }
            std::thread::sleep(POLL);
        }
        bail!(
            "another ludo-server is already using the data directory {}: stop it, or set LUDO_DATA_DIR to another \
             directory. Servers that share a database need DATABASE_URL",
            data_dir.display()
        )
    }

    /// Uses the database of a running server and leaves it running, or else starts it. Never creates one.
    pub(crate) fn start_or_attach(data_dir: &Path) -> anyhow::Result<Self> {
        let cluster = Cluster::in_data_dir(data_dir)?;
        ensure!(
            cluster.major_version()?.is_some(),
            "there is no database in {} yet: set LUDO_DATA_DIR or DATABASE_URL as it is set for the server",
            data_dir.display()
        );
        let deadline = Instant::now() + ATTACH_PATIENCE;
        while Instant::now() < deadline {
            if let Some(lock) = try_lock(data_dir)? {
                return Self::own(cluster, lock);
            }
            let socket = Socket::of(&cluster)?;
            if cluster.pid_file().is_some_and(|file| file.ready) && socket.is_listening() {
                return Ok(Self { _owned: None, socket });
            }
            std::thread::sleep(POLL);
        }
        bail!("the server that uses {} has no working database; see {}", data_dir.display(), cluster.log().display())
    }

    /// A connection string for tokio-postgres and libpq alike. It holds while this value lives.
    pub(crate) fn url(&self) -> &str {
        self.socket.url()
    }

    fn own(cluster: Cluster, lock: File) -> anyhow::Result<Self> {
        let socket = Socket::of(&cluster)?;
        let launcher = cluster.prepare()?;
        Ok(Self { _owned: Some((Supervisor::start(cluster, launcher)?, lock)), socket })
    }
}

/// Where the private database lives unless `LUDO_DATA_DIR` says otherwise.
pub(crate) fn default_data_dir() -> anyhow::Result<PathBuf> {
    let base = dirs::data_local_dir().context("this user has no home directory: set LUDO_DATA_DIR or DATABASE_URL")?;
    Ok(base.join("ludo-server"))
}

fn try_lock(data_dir: &Path) -> anyhow::Result<Option<File>> {
    let path = data_dir.join("server.lock");
    let file = File::options().append(true).create(true).mode(0o600).open(&path);
    let file = file.with_context(|| format!("cannot write to the data directory {}", data_dir.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock {}", path.display())),
    }
}
