//! The way to the cluster's Unix socket.

use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::{DirBuilderExt, symlink};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::cluster::Cluster;

pub(super) const PORT: &str = "5432";
pub(super) const SOCKET_NAME: &str = ".s.PGSQL.5432";
/// The longest socket path that every Unix takes.
const MAX_PATH_BYTES: usize = 103;

pub(super) struct Socket {
    path: PathBuf,
    url: String,
    _shortcut: Option<Shortcut>,
}

impl Socket {
    pub(super) fn of(cluster: &Cluster) -> anyhow::Result<Self> {
        // Clients take a comma for the start of another host.
        let fits = |dir: &&str| dir.len() + 1 + SOCKET_NAME.len() <= MAX_PATH_BYTES && !dir.contains(',');
        if let Some(dir) = cluster.dir().to_str().filter(fits) {
            return Ok(Self::in_dir(dir, None));
        }
        let shortcut = Shortcut::to(cluster.dir())
            .context("the data directory's path does not suit a socket, and /tmp takes no link to it")?;
        Ok(Self::in_dir(&shortcut.link(), Some(shortcut)))
    }

    fn in_dir(dir: &str, shortcut: Option<Shortcut>) -> Self {
        let host = dir.replace('\\', r"\\").replace('\'', r"\'");
        let url = format!("host='{host}' port={PORT} user=ludo dbname=ludo sslmode=disable");
        Self { path: Path::new(dir).join(SOCKET_NAME), url, _shortcut: shortcut }
    }

    pub(super) fn url(&self) -> &str {
        &self.url
    }

    pub(super) fn is_listening(&self) -> bool {
        UnixStream::connect(&self.path).is_ok()
    }
}

/// A short link to the cluster, in a closed directory of its own.
struct Shortcut {
    dir: String,
    /// systemd leaves a locked directory alone when it clears old files out of `/tmp`.
    _lock: File,
}

impl Shortcut {
    fn to(target: &Path) -> std::io::Result<Self> {
        let dir = format!("/tmp/ludo-server-{:016x}", rand::random::<u64>());
        DirBuilder::new().mode(0o700).create(&dir)?;
        let lock = File::open(&dir)?;
        lock.lock_shared()?;
        let shortcut = Self { dir, _lock: lock };
        symlink(target, shortcut.link())?;
        Ok(shortcut)
    }

    fn link(&self) -> String {
        format!("{}/postgres", self.dir)
    }
}

impl Drop for Shortcut {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.link());
        let _ = fs::remove_dir(&self.dir);
    }
}
