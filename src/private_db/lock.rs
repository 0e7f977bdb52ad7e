//! The lock that tells whether any process is left on a cluster.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

/// The pause between two looks at another process.
pub(super) const POLL: Duration = Duration::from_millis(20);
const LEFTOVER_PATIENCE: Duration = Duration::from_secs(120);

/// A locked cluster directory. Every process started on it inherits the lock, which so lasts until the last of them
/// has ended, however it ends.
pub(super) struct LockedDir {
    pub(super) path: PathBuf,
    pub(super) handle: File,
}

/// Waits until no process is left on the directory, calling `hurry` meanwhile.
pub(super) fn lock(path: &Path, hurry: impl Fn()) -> anyhow::Result<LockedDir> {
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
