//! Keeps proving that players can get through, and lets the clocks run only while they can.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::LOOK;
use crate::health::{Proof, SELF_CHECK_AGENT};
use crate::metrics::Metrics;
use crate::play::Referee;
use crate::store::{Beat, Heartbeat, StoreError};

const SELF_CHECK_PATIENCE: Duration = Duration::from_secs(4);
/// While all is well. The check writes a file, which some hosts log.
const CHECK_DISK_EVERY: Duration = Duration::from_secs(60);

pub(crate) struct Vigil {
    /// The one that requests use, since theirs is the way to check.
    pub referee: Referee,
    pub heartbeat: Heartbeat,
    pub listening_on: Option<SocketAddr>,
    pub metrics: Arc<Metrics>,
}

impl Vigil {
    /// Before the first request.
    pub async fn begin(&self) -> Result<(), StoreError> {
        if self.heartbeat.beat(Beat::Serving).await? {
            self.referee.health.signs().note_outage(Instant::now());
        }
        Ok(())
    }

    /// Runs until dropped. The two loops are apart, so that a check that hangs does not keep the clocks from being held.
    pub async fn run(&self) {
        tokio::join!(self.keep_beating(), self.keep_checking());
    }

    async fn keep_beating(&self) {
        let mut was_troubled = false;
        loop {
            let began = Instant::now();
            let (beat, cause) = {
                let mut signs = self.referee.health.signs();
                (signs.next_beat(began), signs.troubled_because(began).map(str::to_owned))
            };
            match &cause {
                Some(cause) if !was_troubled => tracing::warn!(cause, "moves may not get through, so clocks stand"),
                None if was_troubled => tracing::info!("moves get through again"),
                _ => {}
            }
            was_troubled = cause.is_some();
            self.metrics.clocks_held.set((beat != Beat::Serving).into());
            let beaten = self.heartbeat.beat(beat).await;
            self.note("heartbeat", Proof::Heartbeat, began, beaten.map(drop).map_err(Into::into));
            sleep(LOOK).await;
        }
    }

    async fn keep_checking(&self) {
        let (mut can_call_itself, mut disk_is_due) = (false, Instant::now());
        loop {
            let began = Instant::now();
            let checks_disk = began >= disk_is_due || self.referee.health.signs().troubled_because(began).is_some();
            if checks_disk {
                disk_is_due = began + CHECK_DISK_EVERY;
            }
            let (called, rehearsed) = tokio::join!(self.call_itself(), self.rehearse(checks_disk));
            // A firewall may keep a server from its own port, so the call counts only once it has worked.
            can_call_itself |= called.is_ok();
            let called = if can_call_itself { called.context("the server takes no new connection") } else { Ok(()) };
            self.note("checks", Proof::Path, began, called.and(rehearsed.map_err(Into::into)));
            self.referee.bells.live_clocks.notify_one();
            sleep(LOOK).await;
        }
    }

    async fn rehearse(&self, checks_disk: bool) -> Result<(), StoreError> {
        self.referee.store.rehearse_move().await?;
        if checks_disk { self.referee.store.check_disk_room().await } else { Ok(()) }
    }

    async fn call_itself(&self) -> anyhow::Result<()> {
        let address = reachable(self.listening_on.context("it has no address")?);
        let request = format!(
            "GET /healthz HTTP/1.1\r\nhost: localhost\r\nuser-agent: {SELF_CHECK_AGENT}\r\nconnection: close\r\n\r\n"
        );
        let call = async {
            let (mut socket, mut reply) = (TcpStream::connect(address).await?, Vec::new());
            socket.write_all(request.as_bytes()).await?;
            socket.read_to_end(&mut reply).await?;
            ensure!(reply.starts_with(b"HTTP/1.1 200"), "its own request was refused");
            Ok(())
        };
        timeout(SELF_CHECK_PATIENCE, call).await?
    }

    fn note(&self, job: &str, proof: Proof, began: Instant, result: anyhow::Result<()>) {
        self.metrics.count_failures(job, result.is_err().into());
        self.referee.health.signs().note_try(proof, began, result.map_err(|error| format!("{error:#}")));
    }
}

fn reachable(listening_on: SocketAddr) -> SocketAddr {
    match listening_on.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, listening_on.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, listening_on.port()).into(),
        _ => listening_on,
    }
}
