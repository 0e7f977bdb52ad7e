//! Making a cluster, and taking it back from whatever a killed server left behind.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;

use anyhow::{Context, bail, ensure};
use rustix::process::{Signal, kill_process};

use super::cluster::Cluster;
use super::launcher::Launcher;
use super::lock::{LockedDir, lock};
use super::programs::{self, program};
use super::socket::{SOCKET_NAME, Socket};

/// The server is no superuser, so no query of its own can touch a file or run a program.
const SETUP_SQL: &str = "CREATE ROLE ludo LOGIN;\nCREATE DATABASE ludo OWNER ludo;\n";

impl Cluster {
    /// Finds the programs that this cluster needs, and creates it if there is none.
    pub(super) fn prepare(&self) -> anyhow::Result<Launcher> {
        if let Some(major) = self.major_version()? {
            return Launcher::new(&programs::postgres_for_cluster(major)?, self);
        }
        ensure!(
            !fs::read_dir(self.dir()).is_ok_and(|mut entries| entries.next().is_some()),
            "{} holds files but no database: move them away, or set LUDO_DATA_DIR to another directory",
            self.dir().display()
        );
        let postgres = program("postgres").context("without DATABASE_URL the server runs PostgreSQL itself")?;
        let launcher = Launcher::new(&postgres, self)?;
        self.create(&launcher).with_context(|| format!("cannot create a database in {}", self.dir().display()))?;
        Ok(launcher)
    }

    /// Builds the cluster aside and renames it, so that a half-made one is never taken for a database.
    fn create(&self, launcher: &Launcher) -> anyhow::Result<()> {
        tracing::info!(directory = %self.dir().display(), "creating a private database");
        let draft = self.dir().with_extension("unfinished");
        if draft.exists() {
            let _finished = lock(&draft, || {})?;
            fs::remove_dir_all(&draft)?;
        }
        fs::create_dir(&draft)?;
        let draft = lock(&draft, || {})?;
        let initdb = ["--username=postgres", "--encoding=UTF8", "--locale=C", "--data-checksums"];
        run(launcher, &draft, "initdb", &[&initdb[..], &["--auth-local=trust", "--auth-host=reject"]].concat(), "")?;
        run(launcher, &draft, "postgres", &["--single", "-c", "exit_on_error=on", "postgres"], SETUP_SQL)?;
        fs::rename(&draft.path, self.dir())?;
        Ok(File::open(self.dir().with_file_name("."))?.sync_all()?)
    }

    /// Ends whatever still runs on the cluster, and clears the files that would keep PostgreSQL from starting.
    pub(super) fn reclaim(&self) -> anyhow::Result<LockedDir> {
        let socket = Socket::of(self)?;
        let locked = lock(self.dir(), || {
            // Only a live postmaster listens, and a live one has written its own pid.
            if socket.is_listening()
                && let Some(file) = self.pid_file()
            {
                let _ = kill_process(file.pid, Signal::INT);
            }
        })?;
        if let Some(file) = self.pid_file()
            && file.data_dir.canonicalize().ok() == self.dir().canonicalize().ok()
            && std::os::unix::net::UnixStream::connect(&file.socket).is_ok()
        {
            bail!(
                "a PostgreSQL that was started by hand (pid {}) is using {}: stop it",
                file.pid,
                self.dir().display()
            );
        }
        // PostgreSQL would believe these if their pid has since gone to another process.
        for name in ["postmaster.pid", &format!("{SOCKET_NAME}.lock")] {
            let path = self.dir().join(name);
            if path.exists() {
                fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        Ok(locked)
    }
}

fn run(launcher: &Launcher, dir: &LockedDir, name: &str, args: &[&str], input: &str) -> anyhow::Result<()> {
    let (mut child, mut output) = launcher.spawn(launcher.command(name).args(args).stdin(Stdio::piped()), dir)?;
    let written = child.stdin.take().map_or(Ok(()), |mut stdin| stdin.write_all(input.as_bytes()));
    let status = child.wait()?;
    ensure!(status.success(), "`{name}` failed ({status}):\n{}", output.last_lines());
    Ok(written?)
}
