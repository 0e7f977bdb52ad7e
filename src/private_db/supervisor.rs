//! Keeps PostgreSQL running for as long as the server needs it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::cluster::Cluster;
use super::launcher::Launcher;
use super::postmaster::Postmaster;

const CHECK_EVERY: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

/// Dropping it stops PostgreSQL, and waits for that.
pub(super) struct Supervisor {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Supervisor {
    pub(super) fn start(cluster: Cluster, launcher: Launcher) -> anyhow::Result<Self> {
        let postmaster = Postmaster::start(&cluster, &launcher)?;
        tracing::info!(directory = %cluster.dir().display(), "the private database is running");
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("private-db".into())
            .spawn(move || supervise(postmaster, &cluster, &launcher, &stopped))?;
        Ok(Self { stop, thread: Some(thread) })
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn supervise(postmaster: Postmaster, cluster: &Cluster, launcher: &Launcher, stopped: &Receiver<()>) {
    let mut running = Some(postmaster);
    let mut pause = CHECK_EVERY;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        if let Some(status) = running.as_mut().and_then(Postmaster::exit_status) {
            tracing::error!(%status, log = %cluster.log().display(), "the private database stopped; restarting it");
            running = None;
        }
        if running.is_none() {
            match Postmaster::start(cluster, launcher) {
                Ok(postmaster) => (running, pause) = (Some(postmaster), CHECK_EVERY),
                Err(error) => {
                    tracing::error!(error = format!("{error:#}"), "cannot restart the private database");
                    pause = (pause * 2).min(LONGEST_PAUSE);
                }
            }
        }
    }
}
