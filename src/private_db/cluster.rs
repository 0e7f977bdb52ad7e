//! The cluster on disk, and what its files say.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rustix::process::Pid;

pub(super) struct Cluster {
    dir: PathBuf,
}

/// What `postmaster.pid` says. It outlives a killed PostgreSQL, so it proves nothing by itself.
pub(super) struct PidFile {
    pub(super) pid: Pid,
    pub(super) ready: bool,
    pub(super) data_dir: PathBuf,
    pub(super) socket: PathBuf,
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
}
