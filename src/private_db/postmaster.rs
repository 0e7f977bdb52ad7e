//! One run of PostgreSQL.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use rustix::process::{Pid, Signal, kill_process};

use super::cluster::Cluster;
use super::launcher::Launcher;
use super::lock::POLL;
use super::socket::PORT;

/// On the command line these outrank `postgresql.conf`, which is otherwise the operator's to tune.
const SETTINGS: [&str; 7] = [
    "listen_addresses=",
    // Relative, so the socket lies in the cluster's closed directory however long the path to that is.
    "unix_socket_directories=.",
    "unix_socket_permissions=0700",
    "fsync=on",
    "synchronous_commit=on",
    "full_page_writes=on",
    "log_checkpoints=off",
];
/// On macOS a plain `fsync` leaves data in the drive's cache, where a power cut loses it.
const MACOS_SETTING: &str = "wal_sync_method=fsync_writethrough";
const STOP_PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Postmaster {
    process: Child,
    watchdog: Option<Child>,
}

impl Postmaster {
    /// Blocks until PostgreSQL accepts connections. Recovery from a crash takes as long as it takes.
    pub(super) fn start(cluster: &Cluster, launcher: &Launcher) -> anyhow::Result<Self> {
        let dir = cluster.reclaim()?;
        let mut command = launcher.command("postgres");
        command
            .args(["-p", PORT])
            .args(settings(std::env::consts::OS).flat_map(|setting| ["-c", setting]))
            .stdin(Stdio::null());
        // In a group of its own, Ctrl-C does not reach it: the server drains first, and then stops it.
        let (process, mut output) = launcher.spawn(command.process_group(0), &dir)?;
        let mut postmaster = Self { process, watchdog: None };
        postmaster.watchdog = Some(watchdog(postmaster.process.id()).context("cannot run /bin/sh")?);
        while !cluster.pid_file().is_some_and(|file| file.ready) {
            if let Some(status) = postmaster.exit_status() {
                bail!("the private database did not start ({status}):\n{}", output.last_lines());
            }
            std::thread::sleep(POLL);
        }
        Ok(postmaster)
    }

    pub(super) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().ok().flatten()
    }

    fn stop_with(&mut self, signal: Signal) -> bool {
        // Until we have collected its status, the pid cannot be anybody else's.
        if self.exit_status().is_none() {
            let _ = kill_process(Pid::from_child(&self.process), signal);
        }
        let deadline = Instant::now() + STOP_PATIENCE;
        while self.exit_status().is_none() && Instant::now() < deadline {
            std::thread::sleep(POLL);
        }
        self.exit_status().is_some()
    }
}

impl Drop for Postmaster {
    fn drop(&mut self) {
        // A fast shutdown, then an immediate one. Neither loses a commit.
        if !self.stop_with(Signal::INT) && !self.stop_with(Signal::QUIT) {
            tracing::error!(pid = self.process.id(), "the private database does not stop");
        }
        if let Some(watchdog) = &mut self.watchdog {
            let _ = watchdog.kill();
            let _ = watchdog.wait();
        }
    }
}

fn settings(os: &str) -> impl Iterator<Item = &'static str> {
    SETTINGS.into_iter().chain((os == "macos").then_some(MACOS_SETTING))
}

/// Stops PostgreSQL if we end without doing so (killed, or the terminal closed), which closes this shell's input.
fn watchdog(postmaster: u32) -> std::io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", r#"read -r line; kill -s INT "$1""#, "ludo-server-watchdog", &postmaster.to_string()])
        .env_clear()
        .current_dir("/")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
}

#[cfg(test)]
mod tests {
    use super::settings;

    /// PostgreSQL on Linux refuses to start with it.
    #[test]
    fn only_macos_writes_through_the_drives_cache() {
        let writes_through = |os| settings(os).any(|setting| setting == "wal_sync_method=fsync_writethrough");
        assert_eq!(["macos", "linux"].map(writes_through), [true, false]);
    }
}
